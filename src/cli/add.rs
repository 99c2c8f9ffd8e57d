//! `modelcap add`: adds an entry for each name.
//!
//! `modelcap add models.json azure prod-eu --base gpt-6-luna` adds `azure/prod-eu` with the efforts of that
//! known model. With `--like`, the new entry starts as a copy of an existing one instead.

use std::path::PathBuf;

use serde::Serialize;

use super::input;
use super::output::{CommandResult, Output, Status};
use super::writing::{CatalogWriter, Ending, WriteFlags, WriteKind, WriteOutcome};
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::base::report::Block;
use crate::base::text::{join, join_at_most};
use crate::catalog::document::Document;
use crate::catalog::proposal::{NewEntry, Proposal, StartingPoint, starting_entry};
use crate::system::setup::Setup;
use crate::upstream::eigent::{Entry, Rules, Scope};
use crate::upstream::models::Models;
use crate::upstream::{platforms, wire};

/// How many of the added entries the summary names.
const MAX_NAMES: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    /// The catalog to change. If it is missing, it starts from the built-in one
    pub file: PathBuf,
    /// Such as openai, azure or ollama
    platform: String,
    /// One entry is added for each
    #[arg(required = true, value_name = "MODEL")]
    models: Vec<String>,
    /// The entry to copy, from FILE or else from the built-in catalog
    #[arg(long, value_name = "PLATFORM/MODEL", value_parser = input::parse_scope)]
    like: Option<Scope>,
    /// The known model that these deployments run [default: the one that each is named after]
    #[arg(long, value_name = "MODEL", conflicts_with = "like")]
    base: Option<String>,
    #[command(flatten)]
    flags: WriteFlags,
}

impl Args {
    /// The platform and model that the entry for `name` will have.
    fn scope_of(&self, name: &str) -> Scope {
        Scope::new(platforms::resolve_alias(self.platform.trim()), name)
    }
}

/// Where the new entries get their efforts from.
enum Source<'a> {
    /// The entry that `--like` names.
    Like(&'a Scope),
    /// The known model that each deployment runs, in the order of their names.
    KnownModels(Vec<StartingPoint>),
}

impl<'a> Source<'a> {
    fn of(args: &'a Args, models: &Models) -> Result<Self, ErrorMessage> {
        if let Some(like) = &args.like {
            return Ok(Self::Like(like));
        }
        let mut known_models = Vec::new();
        for name in &args.models {
            known_models.push(known_model(args, name, models)?);
        }
        Ok(Self::KnownModels(known_models))
    }
}

pub fn run(args: &Args, setup: &Setup, out: &mut Output) -> CommandResult {
    let source = Source::of(args, setup.models())?;
    if let Source::KnownModels(models) = &source
        && let Some(reason) = why_no_entry(args, models)
    {
        print_nothing_added(args, &reason, out);
        return Ok(Status::Finding);
    }

    let writer = CatalogWriter { path: &args.file, flags: &args.flags, kind: WriteKind::Added, setup };
    // The writer locks the file and calls the closure, perhaps again if another program saves meanwhile. The
    // entries of the last call are kept for the summary.
    let mut new_entries = Vec::new();
    let outcome = writer.write(|document| {
        new_entries = make_entries(args, &source, document, setup)?;
        Ok(propose_adding(&new_entries, document, &args.flags))
    })?;

    let mut summary = Vec::new();
    if let Some(headline) = headline(args, &source, &new_entries, &outcome) {
        summary.push(headline);
    }
    for note in NewEntry::distinct_notes(&new_entries) {
        summary.push(Shown::new(note.to_string()));
    }
    Ok(outcome.print(summary, args.flags.format, out))
}

/// One new entry for each name.
fn make_entries(
    args: &Args,
    source: &Source,
    document: &Document,
    setup: &Setup,
) -> Result<Vec<NewEntry>, ErrorMessage> {
    let starting_points = match source {
        Source::Like(like) => vec![entry_to_copy(args, like, document, setup.rules())?; args.models.len()],
        Source::KnownModels(models) => models.clone(),
    };
    let mut entries = Vec::new();
    for (name, start) in args.models.iter().zip(&starting_points) {
        entries.push(starting_entry(start, &args.platform, name, setup.models()));
    }
    Ok(entries)
}

/// The known model that a deployment runs: the one that `--base` names, or else the one that the project or
/// the deployment's own name points to.
fn known_model(args: &Args, name: &str, models: &Models) -> Result<StartingPoint, ErrorMessage> {
    if let Some(base_name) = &args.base {
        return match models.find_or_suggest(base_name) {
            Ok(model) => Ok(StartingPoint::Model(model.clone())),
            Err(unknown) => Err(format!("nothing was added. --base {unknown}").into()),
        };
    }
    let entry_revision = None;
    if let Some(model) = models.serving(&args.scope_of(name), entry_revision).model {
        return Ok(StartingPoint::Model(model));
    }
    match models.find_or_suggest(name) {
        Ok(model) => Ok(StartingPoint::Model(model.clone())),
        Err(unknown) => {
            let advice = "Name the model that it runs with --base, or copy an entry with --like";
            Err(format!("nothing was added. {unknown}. {advice}").into())
        }
    }
}

/// Finds the entry that `--like` names, in the file or else in the built-in catalog.
fn entry_to_copy(
    args: &Args,
    like: &Scope,
    document: &Document,
    rules: &Rules,
) -> Result<StartingPoint, ErrorMessage> {
    let in_file = document.find(like).and_then(|written_entry| written_entry.parsed.entry());
    let Some(entry) = in_file.or_else(|| rules.built_in().get(like)) else {
        let file = args.file.display();
        return Err(format!("neither {file} nor the built-in catalog has an entry {like}").into());
    };
    Ok(StartingPoint::Entry(entry.clone()))
}

/// Explains the first name that can have no entry, for example because its model takes no effort.
fn why_no_entry(args: &Args, starting_points: &[StartingPoint]) -> Option<String> {
    for (name, start) in args.models.iter().zip(starting_points) {
        let Some(reason) = start.why_no_entry() else { continue };
        // Eigent sends an effort to a name such as `gpt-5-mine` even without an entry, which needs a warning.
        let takes_no_effort = matches!(start, StartingPoint::Model(model) if model.takes_no_effort());
        if takes_no_effort && let Some(name_warning) = wire::legacy_name_warning(&args.scope_of(name)) {
            return Some(format!("{reason} {name_warning}"));
        }
        return Some(reason);
    }
    None
}

/// The JSON for a model that can have no entry. Its two lists are always empty.
#[derive(Default, Serialize)]
struct NothingAddedJson {
    written: bool,
    summary: Vec<Shown>,
    entries: Vec<()>,
    warnings: Vec<()>,
}

fn print_nothing_added(args: &Args, reason: &str, out: &mut Output) {
    let message = Shown::new(format!("Nothing was added. {reason}"));
    match args.flags.format.markup() {
        Some(markup) => out.blocks(&[Block::line(message)], markup),
        None => out.json(&NothingAddedJson { summary: vec![message], ..NothingAddedJson::default() }),
    }
}

/// Proposes the new entries. `--only-safe` may hold some back, and the user may then repeat the command. The
/// repeat skips the entries that are in the file already.
fn propose_adding(new_entries: &[NewEntry], document: &Document, flags: &WriteFlags) -> Proposal {
    let mut to_add = Vec::new();
    for new in new_entries {
        let is_written_already = flags.may_be_second_run() && has_identical_entry(document, &new.entry);
        if !is_written_already {
            to_add.push(new.entry.clone());
        }
    }
    Proposal::add(to_add)
}

fn has_identical_entry(document: &Document, entry: &Entry) -> bool {
    let existing = document
        .find(&entry.scope)
        .and_then(|written_entry| written_entry.parsed.entry());
    existing.is_some_and(|existing| existing.as_ref() == entry)
}

/// Says what was added, such as "Added azure/eu to models.json, like azure/us." `None` if nothing was.
fn headline(args: &Args, source: &Source, new_entries: &[NewEntry], outcome: &WriteOutcome) -> Option<Shown> {
    let verb = match outcome.ending {
        Ending::Written => "Added",
        Ending::DryRun => "Would add",
        Ending::Rejected | Ending::NeedsApproval | Ending::Unchanged => return None,
    };
    // The plan lists the entries that change, which leaves out those that were skipped.
    let added = new_entries
        .iter()
        .map(|new| &new.entry.scope)
        .filter(|scope| outcome.plan().find(scope).is_some());
    let mut line =
        Shown::new(format!("{verb} {} to ", join_at_most(added, MAX_NAMES))) + &Shown::path(&args.file);

    match source {
        Source::Like(like) => line = line + ", like " + &like.shown(),
        Source::KnownModels(models) => {
            if let Some(model) = models.first()
                && models.iter().all(|other| other == model)
            {
                line += &Shown::new(format!(", for {}, which takes {}", model.name(), join(model.efforts())));
            }
        }
    }
    Some(line + ".")
}
