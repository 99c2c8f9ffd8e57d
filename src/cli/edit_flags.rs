//! The flags of `modelcap set`, and the edits to an entry that they stand for.
//!
//! An entry lists the thinking *efforts* that its model supports, and what each is sent as: `--map max=xhigh`
//! sends `xhigh` when a task asks for `max`. It also declares *transports*, the APIs that may carry its
//! requests.

use serde_json::{Value, json};

use crate::base::text::join;
use crate::catalog::document::Edit;
use crate::upstream::eigent::{Effort, Field, Transport};

// What `set` does to each entry. At least one of these flags is required.
#[derive(clap::Args)]
#[group(required = true, multiple = true)]
#[command(next_help_heading = "Changes")]
pub(super) struct EditFlags {
    /// Send this effort as asked. If max was sent as high, adding xhigh sends max as xhigh too
    #[arg(long, value_name = "EFFORT", value_delimiter = ',', value_parser = parse_effort)]
    add_effort: Vec<Effort>,
    /// Stop supporting this effort. If it is the default, the nearest one takes over
    #[arg(long, value_name = "EFFORT", value_delimiter = ',', value_parser = parse_effort)]
    remove_effort: Vec<Effort>,
    /// Send a supported effort as another, such as max=xhigh
    #[arg(long, value_name = "ASKED=SENT", value_delimiter = ',', value_parser = parse_mapping)]
    map: Vec<EffortMapping>,
    /// The effort of a task that asks for none
    #[arg(long, value_name = "EFFORT", value_parser = parse_effort)]
    default_effort: Option<Effort>,
    /// Declare this transport too: chat_completions or responses
    #[arg(long, value_name = "TRANSPORT", value_parser = parse_transport)]
    add_transport: Option<Transport>,
    /// Stop declaring this transport. What used it moves to the other
    #[arg(long, value_name = "TRANSPORT", value_parser = parse_transport)]
    remove_transport: Option<Transport>,
    /// The declared transport that requests use unless something chooses another
    #[arg(long, value_name = "TRANSPORT", value_parser = parse_transport)]
    default_transport: Option<Transport>,
    /// The declared transport for requests with tools, or none
    #[arg(long, value_name = "TRANSPORT", value_parser = parse_tools_transport)]
    tools_transport: Option<Edit>,
}

/// One value of `--map`, such as `max=xhigh`.
#[derive(Clone)]
struct EffortMapping {
    asked: Effort,
    sent: Effort,
}

impl EditFlags {
    /// The edits in the order in which to apply them. Additions come before removals, so that no list is ever
    /// empty. A flag that names a value comes after both, so that nothing overwrites that value.
    pub(super) fn in_order(&self) -> Vec<Edit> {
        let mut edits = Vec::new();
        for &effort in &self.add_effort {
            let is_mapped_to_another =
                self.map.iter().any(|mapping| mapping.asked == effort && mapping.sent != effort);
            if is_mapped_to_another {
                // `--add-effort max --map max=high` only makes `max` supported here. It is mapped further
                // down.
                edits.push(Edit::AddEffort(effort));
            } else {
                edits.push(Edit::SendAsAsked(effort));
            }
        }
        for &effort in &self.remove_effort {
            edits.push(Edit::RemoveEffort(effort));
        }
        for mapping in &self.map {
            edits.push(Edit::SendAs(mapping.asked, mapping.sent));
        }
        if let Some(effort) = self.default_effort {
            edits.push(Edit::Set(Field::DefaultEffort, json!(effort)));
        }

        if let Some(transport) = self.add_transport {
            edits.push(Edit::AddTransport(transport));
        }
        if let Some(transport) = self.remove_transport {
            edits.push(Edit::RemoveTransport(transport));
        }
        if let Some(transport) = self.default_transport {
            edits.push(Edit::Set(Field::DefaultTransport, json!(transport)));
        }
        if let Some(edit) = &self.tools_transport {
            edits.push(edit.clone());
        }
        edits
    }
}

fn parse_effort(word: &str) -> Result<Effort, String> {
    Effort::parse(word.trim()).ok_or_else(|| format!("the efforts are {}", join(Effort::ALL)))
}

fn parse_mapping(pair: &str) -> Result<EffortMapping, String> {
    let (asked, sent) = pair.split_once('=').ok_or("expected ASKED=SENT, such as max=xhigh")?;
    Ok(EffortMapping { asked: parse_effort(asked)?, sent: parse_effort(sent)? })
}

fn parse_transport(word: &str) -> Result<Transport, String> {
    Transport::parse(word).ok_or_else(|| format!("the transports are {}", join(Transport::ALL)))
}

/// Parses `--tools-transport` into the edit that sets that field, or that clears it for "none".
fn parse_tools_transport(word: &str) -> Result<Edit, String> {
    if word == "none" || word == "null" {
        return Ok(Edit::Set(Field::ToolsTransport, Value::Null));
    }
    let transport = parse_transport(word).map_err(|message| message + ", or none")?;
    Ok(Edit::Set(Field::ToolsTransport, json!(transport)))
}
