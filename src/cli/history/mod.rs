//! `modelcap history`: lists a catalog's commits, and shows which one keeps each interrupted task from
//! resuming.
//!
//! It also works out a *restoration*: for each entry, the earlier version that lets the most tasks resume.
//! That is only advice, unless `--restore` is given.
//!
//! The tasks come from *journals*, which are Eigent's databases of tasks, or reports on them from other
//! machines. A [`Setup`] holds the journals and all else that a change to the catalog is judged by.

mod json;
mod report;
mod text;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use json::HistoryJson;
use report::{BEST_VERSION, HistoryReport};

use super::output::{CommandResult, Output, Status};
use super::writing::{CatalogWriter, WriteFlags, WriteKind, WriteOutcome};
use crate::base::error::ErrorMessage;
use crate::base::text::join_at_most;
use crate::catalog::check::CheckedCatalog;
use crate::catalog::document::Document;
use crate::catalog::impact::{BaseLookup, Pattern};
use crate::system::files::{self, MAX_BYTES};
use crate::system::setup::Setup;
use crate::tools::history::{CatalogHistory, Restoration};
use crate::upstream::eigent::FileKind;

/// How many entries the error about uncommitted edits names.
const MAX_UNCOMMITTED_NAMES: usize = 10;

#[derive(clap::Args)]
#[command(mut_arg("only_safe", |flag| flag.hide(true)))]
pub struct Args {
    /// A catalog in a git repository
    pub file: PathBuf,
    /// Restore the entries that let the most tasks resume
    #[arg(long)]
    restore: bool,
    /// With --restore: take the earlier top-level revision too
    #[arg(long, requires = "restore")]
    revision: bool,
    /// With --restore: for these entries, take the version that lets the most tasks resume, even if others
    /// then won't
    #[arg(long, value_name = "PATTERN", value_parser = Pattern::parse, requires = "restore")]
    take: Vec<Pattern>,
    #[command(flatten)]
    flags: WriteFlags,
}

pub fn run(args: &Args, base_setup: &Setup, out: &mut Output) -> CommandResult {
    // The history is read with the journals. `restore` gets `base_setup`, since its writer adds them itself.
    let setup_with_journals = args.flags.add_journals(base_setup, &args.file)?;
    let (document, history) = read_file_and_history(&args.file, &setup_with_journals)?;
    if args.restore && !history.has_journals() {
        let message = "--restore goes by the interrupted tasks, so it needs a --journal, \
                       or `journals` in modelcap.toml";
        return Err(message.into());
    }

    let catalog = document.preview();
    // A pattern such as `base:gpt-5` needs to know which model each deployment runs.
    let bases = BaseLookup::for_patterns(&args.take, base_setup.models(), vec![&catalog])?;
    let mut restoration =
        choose_versions(args, &history, &CheckedCatalog::of(&document, base_setup.rules()), &bases);
    check_patterns_match(args, &restoration, &bases)?;

    let mut write_outcome = None;
    if args.restore {
        write_outcome = Some(restore(args, &history, &bases, base_setup, &mut restoration)?);
    }

    let report = HistoryReport { history, restoration, write_outcome };
    match args.flags.format.markup() {
        Some(markup) => out.blocks(&text::blocks(&report, markup), markup),
        None => out.json(&HistoryJson::new(&report)),
    }
    Ok(exit_status(&report, &setup_with_journals))
}

/// Reads the catalog as it is on disk, and its commits.
fn read_file_and_history(path: &Path, setup: &Setup) -> Result<(Document, CatalogHistory), ErrorMessage> {
    let cannot_read = |error| ErrorMessage::cannot("read", path, error);
    let text = files::read_within(path, MAX_BYTES).map_err(cannot_read)?;
    let document = text.clone().into_document(Some(FileKind::Catalog)).map_err(cannot_read)?;

    // The result is `None` only if the progress callback stops the reading, which this one never does.
    let history = CatalogHistory::read(path, text, setup, &mut |_progress| ControlFlow::Continue(()))
        .map_err(|error| ErrorMessage::cannot("read the history of", path, error))?
        .ok_or("it was stopped")?;
    Ok((document, history))
}

/// Works out the restoration of the `current` file, with the choices that `--revision` and `--take` make.
fn choose_versions(
    args: &Args,
    history: &CatalogHistory,
    current: &CheckedCatalog,
    bases: &BaseLookup,
) -> Restoration {
    let mut restoration = Restoration::new(history, current);
    restoration.restores_revision = args.revision;
    for choice in restoration.choices_mut() {
        if args.take.iter().any(|pattern| pattern.matches(&choice.scope, bases)) {
            choice.chosen_index = Some(BEST_VERSION);
        }
    }
    restoration
}

/// Fails if a pattern of `--take` has no effect.
fn check_patterns_match(
    args: &Args,
    restoration: &Restoration,
    bases: &BaseLookup,
) -> Result<(), ErrorMessage> {
    for pattern in &args.take {
        if !restoration.choices().iter().any(|choice| pattern.matches(&choice.scope, bases)) {
            let reason = "matches no entry that has a version to go back to";
            return Err(format!("nothing was restored. {pattern} {reason}").into());
        }
    }
    Ok(())
}

/// Writes the earlier versions to the catalog. The file may have changed since it was read, so `restoration`
/// is worked out again once the file is locked.
fn restore(
    args: &Args,
    history: &CatalogHistory,
    bases: &BaseLookup,
    base_setup: &Setup,
    restoration: &mut Restoration,
) -> Result<WriteOutcome, ErrorMessage> {
    // The writer adds the journals to the setup itself. It also needs this machine's tasks that started on a
    // version of the file, since those may be in no journal that was named.
    let setup = &base_setup.with_traced_tasks(&history.own_tasks);
    let writer = CatalogWriter { path: &args.file, flags: &args.flags, kind: WriteKind::Restored, setup };
    writer.write(|document| {
        let current = CheckedCatalog::of(document, setup.rules());
        *restoration = choose_versions(args, history, &current, bases);

        let uncommitted = restoration.uncommitted_edits_lost(history, &current);
        if !uncommitted.is_empty() && !args.flags.dry_run {
            let names = join_at_most(uncommitted, MAX_UNCOMMITTED_NAMES);
            let message = format!(
                "nothing was restored. Your edits to {names} aren't committed, and would be lost. \
                 Commit or discard them first"
            );
            return Err(message.into());
        }
        Ok(restoration.proposal())
    })
}

/// Blocked tasks are a finding only with `--restore`, and only if some may still be blocked after it.
fn exit_status(report: &HistoryReport, setup_with_journals: &Setup) -> Status {
    let history = &report.history;
    // No commit was found to blame for some blocked tasks, and it may be one that this shallow clone lacks.
    if history.is_cut_short && !history.unexplained_tasks.is_empty() {
        return Status::CouldNotRun;
    }
    let Some(outcome) = &report.write_outcome else { return Status::Clean };

    // A machine whose report can't be read may have tasks that are still blocked.
    let has_unreadable_report = !setup_with_journals.journals().unreadable().is_empty();
    // A write falls short if any part of it was stopped or held back.
    Status::finding_if(
        outcome.falls_short() || has_unreadable_report || history.still_blocks(&outcome.resulting_catalog()),
    )
}
