//! `modelcap set`, `remove` and `rename`. They leave revisions alone.

pub mod write;

use std::path::PathBuf;

use serde_json::{Value, json};
use write::{Flags, Writing};

use super::input;
use super::output::{CommandResult, Output};
use crate::base::error::ErrorMessage;
use crate::base::text::join;
use crate::catalog::document::{Document, Edit, EntryId};
use crate::catalog::impact::{Bases, Pattern};
use crate::catalog::proposal::Proposal;
use crate::cli::change::write::WriteKind;
use crate::system::setup::Setup;
use crate::upstream::eigent::{Effort, Field, Scope, Transport};

#[derive(clap::Args)]
pub struct Matching {
    /// The catalog to change
    pub file: PathBuf,
    /// PLATFORM/MODEL or base:MODEL, with * and ?. Quote it, or the shell may expand it
    #[arg(required = true, value_name = "PATTERN", value_parser = Pattern::parse)]
    patterns: Vec<Pattern>,
}

#[derive(clap::Args)]
#[group(required = true, multiple = true)]
#[command(next_help_heading = "Changes")]
struct Edits {
    /// Send this effort as asked, whether it was missing or clamped. Clamps to the nearest effort follow
    #[arg(long, value_name = "EFFORT", value_delimiter = ',', value_parser = effort)]
    add_effort: Vec<Effort>,
    /// Stop supporting this effort. If it is the default, the nearest one takes over
    #[arg(long, value_name = "EFFORT", value_delimiter = ',', value_parser = effort)]
    remove_effort: Vec<Effort>,
    /// Send a supported effort as another, such as max=xhigh
    #[arg(long, value_name = "ASKED=SENT", value_delimiter = ',', value_parser = mapping)]
    map: Vec<Edit>,
    /// The effort of a task that asks for none
    #[arg(long, value_name = "EFFORT", value_parser = effort)]
    default_effort: Option<Effort>,
    /// Declare this transport too: chat_completions or responses
    #[arg(long, value_name = "TRANSPORT", value_parser = transport)]
    add_transport: Option<Transport>,
    /// Stop declaring this transport. What used it moves to the other
    #[arg(long, value_name = "TRANSPORT", value_parser = transport)]
    remove_transport: Option<Transport>,
    /// The declared transport that requests use unless something chooses another
    #[arg(long, value_name = "TRANSPORT", value_parser = transport)]
    default_transport: Option<Transport>,
    /// The declared transport for requests with tools, or none
    #[arg(long, value_name = "TRANSPORT", value_parser = tools_transport)]
    tools_transport: Option<Edit>,
}

#[derive(clap::Args)]
#[command(override_usage = "modelcap set <FILE> <PATTERN>... <CHANGE>... [OPTIONS]")]
pub struct Set {
    #[command(flatten)]
    pub matching: Matching,
    #[command(flatten)]
    edits: Edits,
    #[command(flatten)]
    flags: Flags,
}

#[derive(clap::Args)]
pub struct Remove {
    #[command(flatten)]
    pub matching: Matching,
    #[command(flatten)]
    flags: Flags,
}

#[derive(clap::Args)]
pub struct Rename {
    /// The catalog to change
    pub file: PathBuf,
    #[arg(value_name = "PLATFORM/MODEL", value_parser = input::scope)]
    entry: Scope,
    /// The new model name. The platform stays
    new_name: String,
    /// Keep the entry under its old name too, so that its tasks can resume
    #[arg(long)]
    keep_old: bool,
    #[command(flatten)]
    flags: Flags,
}

pub fn set(args: &Set, setup: &Setup, out: &mut Output) -> CommandResult {
    let propose = |document: &Document| {
        Ok(Proposal::edit(args.matching.targets(document, setup)?, args.edits.in_order()))
    };
    Writing { path: &args.matching.file, flags: &args.flags, kind: WriteKind::Changed, setup }
        .run(propose, out)
}

pub fn remove(args: &Remove, setup: &Setup, out: &mut Output) -> CommandResult {
    let propose = |document: &Document| Ok(Proposal::remove(args.matching.targets(document, setup)?));
    Writing { path: &args.matching.file, flags: &args.flags, kind: WriteKind::Removed, setup }
        .run(propose, out)
}

pub fn rename(args: &Rename, setup: &Setup, out: &mut Output) -> CommandResult {
    let propose = |document: &Document| {
        let entry = |scope: &Scope| document.find(scope)?.reading.entry();
        let both = entry(&args.entry).zip(entry(&Scope::new(&args.entry.platform, &args.new_name)));
        // A first run that held back the removal has left both names.
        Ok(
            match both.filter(|(old, new)| {
                old.scope != new.scope && old.renamed(&new.platform, &new.model) == ***new
            }) {
                Some(_) if args.flags.may_be_second_run() && !args.keep_old => {
                    Proposal::remove([args.entry.clone()])
                }
                _ => Proposal::rename(args.entry.clone(), &args.new_name, args.keep_old),
            },
        )
    };
    Writing { path: &args.file, flags: &args.flags, kind: WriteKind::Renamed, setup }.run(propose, out)
}

impl Matching {
    /// Each match once, in the file's order.
    fn targets(&self, document: &Document, setup: &Setup) -> Result<Vec<EntryId>, ErrorMessage> {
        let catalog = document.preview();
        let bases = Bases::for_patterns(&self.patterns, setup.models(), vec![&catalog])?;
        let (slots, mut is_matched) = (document.slots(), vec![false; document.slots().len()]);
        for pattern in &self.patterns {
            let matches = |index: &usize| {
                slots[*index]
                    .reading
                    .scope()
                    .is_some_and(|scope| pattern.matches(scope, &bases))
            };
            // A script may pass thousands of plain names, which must not each cost a pass over the file.
            let found: Vec<_> = match pattern.literal() {
                Some(scope) => document.position(scope).into_iter().collect(),
                None => (0..slots.len()).filter(matches).collect(),
            };
            if found.is_empty() {
                return Err(format!(
                    "nothing was written. {pattern} matches no entry of {}",
                    self.file.display()
                )
                .into());
            }
            found.into_iter().for_each(|index| is_matched[index] = true);
        }
        Ok(slots
            .iter()
            .zip(is_matched)
            .filter(|(_, is_matched)| *is_matched)
            .map(|(slot, _)| slot.id)
            .collect())
    }
}

impl Edits {
    /// Additions come first, so that no list is ever empty, and what names a value comes last, so that it stands.
    fn in_order(&self) -> Vec<Edit> {
        let mut edits = Vec::new();
        for &effort in &self.add_effort {
            let is_clamped = self
                .map
                .iter()
                .any(|edit| matches!(edit, Edit::Map(asked, sent) if *asked == effort && *sent != effort));
            edits.push(if is_clamped { Edit::Effort(effort, true) } else { Edit::SendAsAsked(effort) });
        }
        edits.extend(self.remove_effort.iter().map(|&effort| Edit::Effort(effort, false)));
        edits.extend(self.map.iter().cloned());
        edits.extend(self.default_effort.map(|effort| Edit::Set(Field::DefaultEffort, json!(effort))));
        edits.extend(self.add_transport.map(|transport| Edit::Transport(transport, true)));
        edits.extend(self.remove_transport.map(|transport| Edit::Transport(transport, false)));
        edits.extend(
            self.default_transport
                .map(|transport| Edit::Set(Field::DefaultTransport, json!(transport))),
        );
        edits.extend(self.tools_transport.clone());
        edits
    }
}

fn effort(word: &str) -> Result<Effort, String> {
    Effort::parse(word.trim()).ok_or_else(|| format!("the efforts are {}", join(Effort::ALL)))
}

fn mapping(pair: &str) -> Result<Edit, String> {
    let (asked, sent) = pair.split_once('=').ok_or("expected ASKED=SENT, such as max=xhigh")?;
    Ok(Edit::Map(effort(asked)?, effort(sent)?))
}

fn transport(word: &str) -> Result<Transport, String> {
    Transport::parse(word).ok_or_else(|| format!("the transports are {}", join(Transport::ALL)))
}

fn tools_transport(word: &str) -> Result<Edit, String> {
    let value = match word {
        "none" | "null" => Value::Null,
        _ => json!(transport(word).map_err(|known| known + ", or none")?),
    };
    Ok(Edit::Set(Field::ToolsTransport, value))
}
