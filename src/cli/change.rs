//! `modelcap set`, `remove` and `rename`: the commands that change existing entries. They leave revisions
//! alone.
//!
//! Each one only proposes its change. [`CatalogWriter`] judges the proposal, writes it and prints the result.
//! For example, `modelcap set models.json 'azure/*' --default-effort low` proposes one edit to every Azure
//! entry.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::input;
use super::output::{CommandResult, Output};
use super::writing::{CatalogWriter, WriteFlags, WriteKind};
use crate::base::error::ErrorMessage;
use crate::base::text::join;
use crate::catalog::document::{Document, Edit, EntryId};
use crate::catalog::impact::{BaseLookup, Pattern};
use crate::catalog::proposal::Proposal;
use crate::system::setup::Setup;
use crate::upstream::eigent::{Effort, Field, Scope, Transport};

// A catalog, and the patterns that pick entries from it.
#[derive(clap::Args)]
pub struct Matching {
    /// The catalog to change
    pub file: PathBuf,
    /// PLATFORM/MODEL or base:MODEL, with * and ?. Quote it, or the shell may expand it
    #[arg(required = true, value_name = "PATTERN", value_parser = Pattern::parse)]
    patterns: Vec<Pattern>,
}

// What `set` does to each entry. At least one of these flags is required.
#[derive(clap::Args)]
#[group(required = true, multiple = true)]
#[command(next_help_heading = "Changes")]
struct EditFlags {
    /// Send this effort as asked, whether it was missing or clamped. Clamps to the nearest effort follow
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

#[derive(clap::Args)]
#[command(override_usage = "modelcap set <FILE> <PATTERN>... <CHANGE>... [OPTIONS]")]
pub struct SetArgs {
    #[command(flatten)]
    pub matching: Matching,
    #[command(flatten)]
    edits: EditFlags,
    #[command(flatten)]
    flags: WriteFlags,
}

#[derive(clap::Args)]
pub struct RemoveArgs {
    #[command(flatten)]
    pub matching: Matching,
    #[command(flatten)]
    flags: WriteFlags,
}

#[derive(clap::Args)]
pub struct RenameArgs {
    /// The catalog to change
    pub file: PathBuf,
    #[arg(value_name = "PLATFORM/MODEL", value_parser = input::parse_scope)]
    entry: Scope,
    /// The new model name. The platform stays
    new_name: String,
    /// Keep the entry under its old name too, so that its tasks can resume
    #[arg(long)]
    keep_old: bool,
    #[command(flatten)]
    flags: WriteFlags,
}

pub fn set(args: &SetArgs, setup: &Setup, out: &mut Output) -> CommandResult {
    let path = &args.matching.file;
    let writer = CatalogWriter { path, flags: &args.flags, kind: WriteKind::Changed, setup };
    writer.write_and_print(|document| propose_edits(args, document, setup), out)
}

pub fn remove(args: &RemoveArgs, setup: &Setup, out: &mut Output) -> CommandResult {
    let path = &args.matching.file;
    let writer = CatalogWriter { path, flags: &args.flags, kind: WriteKind::Removed, setup };
    writer.write_and_print(|document| Ok(Proposal::remove(args.matching.entries(document, setup)?)), out)
}

pub fn rename(args: &RenameArgs, setup: &Setup, out: &mut Output) -> CommandResult {
    let writer = CatalogWriter { path: &args.file, flags: &args.flags, kind: WriteKind::Renamed, setup };
    writer.write_and_print(|document| Ok(propose_rename(args, document)), out)
}

fn propose_edits(args: &SetArgs, document: &Document, setup: &Setup) -> Result<Proposal, ErrorMessage> {
    let entries = args.matching.entries(document, setup)?;
    Ok(Proposal::edit(entries, args.edits.in_order()))
}

fn propose_rename(args: &RenameArgs, document: &Document) -> Proposal {
    // The user may be repeating the command: with `--only-safe`, it may have added the new name, and held
    // back the removal of the old one. Then only that removal is left to do.
    if args.flags.may_be_second_run() && !args.keep_old && has_entry_under_both_names(args, document) {
        return Proposal::remove([args.entry.clone()]);
    }
    Proposal::rename(args.entry.clone(), &args.new_name, args.keep_old)
}

/// Whether the old and the new name are two entries that differ in nothing else.
fn has_entry_under_both_names(args: &RenameArgs, document: &Document) -> bool {
    let entry_named = |scope: &Scope| document.find(scope)?.parsed.entry();
    let new_scope = Scope::new(&args.entry.platform, &args.new_name);
    let Some(old) = entry_named(&args.entry) else { return false };
    let Some(new) = entry_named(&new_scope) else { return false };
    old.scope != new.scope && old.renamed(&new.platform, &new.model) == **new
}

impl Matching {
    /// The entries that the patterns match, each once and in the file's order. A pattern that matches
    /// nothing is an error.
    fn entries(&self, document: &Document, setup: &Setup) -> Result<Vec<EntryId>, ErrorMessage> {
        let catalog = document.valid_catalog();
        // The pattern `base:MODEL` matches the deployments that run that model, which `bases` looks up.
        let bases = BaseLookup::for_patterns(&self.patterns, setup.models(), vec![&catalog])?;

        let mut is_matched = vec![false; document.written_entries().len()];
        for pattern in &self.patterns {
            let indices = matching_indices(pattern, document, &bases);
            if indices.is_empty() {
                let file = self.file.display();
                return Err(format!("nothing was written. {pattern} matches no entry of {file}").into());
            }
            for index in indices {
                is_matched[index] = true;
            }
        }

        let mut ids = Vec::new();
        for (index, entry) in document.written_entries().iter().enumerate() {
            if is_matched[index] {
                ids.push(entry.id);
            }
        }
        Ok(ids)
    }
}

/// The positions in the file of the entries that one pattern matches.
fn matching_indices(pattern: &Pattern, document: &Document, bases: &BaseLookup) -> Vec<usize> {
    // A script may pass thousands of plain names, so each is looked up without a pass over the file.
    if let Some(scope) = pattern.literal() {
        return match document.position(scope) {
            Some(index) => vec![index],
            None => Vec::new(),
        };
    }

    let mut indices = Vec::new();
    for (index, entry) in document.written_entries().iter().enumerate() {
        if entry.parsed.scope().is_some_and(|scope| pattern.matches(scope, bases)) {
            indices.push(index);
        }
    }
    indices
}

impl EditFlags {
    /// The edits in the order in which to apply them. Additions come before removals, so that no list is ever
    /// empty. A flag that names a value comes after both, so that nothing overwrites that value.
    fn in_order(&self) -> Vec<Edit> {
        // The `bool` in `SupportEffort` and `DeclareTransport` is true to add, and false to remove.
        let mut edits = Vec::new();
        for &effort in &self.add_effort {
            let is_clamped = self.map.iter().any(|mapping| mapping.asked == effort && mapping.sent != effort);
            if is_clamped {
                // The effort only becomes supported here. `--map` says what it is sent as.
                edits.push(Edit::SupportEffort(effort, true));
            } else {
                edits.push(Edit::SendAsAsked(effort));
            }
        }
        for &effort in &self.remove_effort {
            edits.push(Edit::SupportEffort(effort, false));
        }
        for mapping in &self.map {
            edits.push(Edit::SendAs(mapping.asked, mapping.sent));
        }
        if let Some(effort) = self.default_effort {
            edits.push(Edit::Set(Field::DefaultEffort, json!(effort)));
        }

        if let Some(transport) = self.add_transport {
            edits.push(Edit::DeclareTransport(transport, true));
        }
        if let Some(transport) = self.remove_transport {
            edits.push(Edit::DeclareTransport(transport, false));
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
