//! `modelcap history`: lists a catalog's commits, and shows which one *blocks* each interrupted task, that
//! is, keeps it from resuming. The tasks come from *journals*: Eigent's databases of tasks, or reports on
//! them from other machines.
//!
//! For example, a task started on `azure/east`, and a later commit changed that entry. The command names the
//! commit, and works out a *restoration*: a choice of earlier versions of entries, here of `azure/east`, that
//! lets tasks resume. That is only advice, unless `--restore` is given, which writes it to the file.

mod args;
mod json;
mod report;
mod restoring;
mod text;

use std::ops::ControlFlow;
use std::path::Path;

pub use args::Args;
use json::HistoryJson;
use report::HistoryReport;
use restoring::Restorer;

use super::output::{CommandResult, Output, Status};
use crate::base::error::ErrorMessage;
use crate::catalog::check::CheckedCatalog;
use crate::catalog::document::Document;
use crate::catalog::impact::BaseLookup;
use crate::system::files::{self, MAX_BYTES};
use crate::system::setup::Setup;
use crate::tools::history::CatalogHistory;
use crate::upstream::eigent::FileKind;

/// A `Setup` is what a change to the catalog is judged by, such as Eigent's rules.
pub fn run(args: &Args, setup_without_journals: &Setup, out: &mut Output) -> CommandResult {
    // Reading the history needs the journals now. Writing reads them afresh, so it gets the plain setup.
    let setup_with_journals = args.flags.with_journals_and_accepted(setup_without_journals, &args.file)?;
    let (document, history) = read_file_and_history(&args.file, &setup_with_journals)?;
    check_restore_has_journals(args, &history)?;

    // For a pattern such as `--take base:gpt-5`, this finds out which model each entry runs.
    let valid_entries = document.valid_catalog();
    let bases = BaseLookup::for_patterns(&args.take, setup_without_journals.models(), vec![&valid_entries])?;
    let restorer = Restorer { args, history: &history, bases: &bases, setup_without_journals };

    let mut restoration =
        restorer.choose_versions(&CheckedCatalog::of(&document, setup_without_journals.rules()));
    restorer.check_patterns_match(&restoration)?;
    let mut write_outcome = None;
    if args.restore {
        let written = restorer.write()?;
        // Writing chooses the versions again once the file is locked, unless it stops before that.
        restoration = written.restoration.unwrap_or(restoration);
        write_outcome = Some(written.outcome);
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

fn check_restore_has_journals(args: &Args, history: &CatalogHistory) -> Result<(), ErrorMessage> {
    if args.restore && !history.has_journals() {
        let message = "--restore goes by the interrupted tasks, so it needs a --journal, \
                       or `journals` in modelcap.toml";
        return Err(message.into());
    }
    Ok(())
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
