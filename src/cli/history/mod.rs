//! `modelcap history`: lists a catalog's commits, and shows which one *blocks* each interrupted task, that
//! is, keeps it from resuming. The tasks come from *journals*: Eigent's databases of tasks, or reports on
//! them from other machines.
//!
//! For example, a task started on `azure/east`, and a later commit changed that entry. The command names the
//! commit, and works out a *restoration*: a choice of earlier versions of entries, here of `azure/east`, that
//! lets tasks resume. That is only advice, unless `--restore` is given, which writes it to the file.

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
// `--only-safe` comes with `WriteFlags`, but is of no use here, where only safe versions are chosen anyway.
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

/// `base_setup` is what a change to the catalog is judged by, such as Eigent's rules, without the journals.
pub fn run(args: &Args, base_setup: &Setup, out: &mut Output) -> CommandResult {
    let setup_with_journals = args.flags.with_journals_and_accepted(base_setup, &args.file)?;
    let (document, history) = read_file_and_history(&args.file, &setup_with_journals)?;
    check_restore_has_journals(args, &history)?;

    // For a pattern such as `--take base:gpt-5`, this finds out which model each entry runs.
    let valid_entries = document.valid_catalog();
    let bases = BaseLookup::for_patterns(&args.take, base_setup.models(), vec![&valid_entries])?;
    let restorer = Restorer { args, history: &history, bases: &bases, base_setup };

    let mut restoration = restorer.choose_versions(&CheckedCatalog::of(&document, base_setup.rules()));
    restorer.check_patterns_match(&restoration)?;
    let write_outcome = if args.restore { Some(restorer.write(&mut restoration)?) } else { None };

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

/// Chooses the earlier versions to go back to, and writes them.
struct Restorer<'a> {
    args: &'a Args,
    history: &'a CatalogHistory,
    /// Which model each deployment runs, for a pattern such as `--take base:gpt-5`.
    bases: &'a BaseLookup<'a>,
    /// It has no journals, because the [`CatalogWriter`] adds them itself.
    base_setup: &'a Setup,
}

impl Restorer<'_> {
    /// Works out the restoration of the `current` file, with the choices that `--revision` and `--take` make.
    fn choose_versions(&self, current: &CheckedCatalog) -> Restoration {
        let mut restoration = Restoration::new(self.history, current);
        restoration.restores_revision = self.args.revision;
        // A choice is one entry's earlier versions, and the index of the one to go back to.
        for choice in restoration.choices_mut() {
            if self.args.take.iter().any(|pattern| pattern.matches(&choice.scope, self.bases)) {
                choice.chosen_index = Some(BEST_VERSION);
            }
        }
        restoration
    }

    /// Fails if a pattern of `--take` has no effect.
    fn check_patterns_match(&self, restoration: &Restoration) -> Result<(), ErrorMessage> {
        for pattern in &self.args.take {
            if !restoration
                .choices()
                .iter()
                .any(|choice| pattern.matches(&choice.scope, self.bases))
            {
                let reason = "matches no entry that has a version to go back to";
                return Err(format!("nothing was restored. {pattern} {reason}").into());
            }
        }
        Ok(())
    }

    /// Writes the earlier versions to the catalog. The file may have changed since it was read, so
    /// `restoration` is replaced by one that is worked out while the file is locked.
    fn write(&self, restoration: &mut Restoration) -> Result<WriteOutcome, ErrorMessage> {
        let args = self.args;
        // The history also shows which of this machine's own tasks started on the file. Adding them keeps the
        // write from blocking one, even if the user named only other machines' journals.
        let setup = &self.base_setup.with_traced_tasks(&self.history.own_tasks);
        let writer = CatalogWriter { path: &args.file, flags: &args.flags, kind: WriteKind::Restored, setup };
        writer.write(|locked_document| {
            let current = CheckedCatalog::of(locked_document, setup.rules());
            *restoration = self.choose_versions(&current);
            self.check_no_edits_lost(restoration, &current)?;
            Ok(restoration.proposal())
        })
    }

    /// Fails if restoring would overwrite an entry that no commit has. A dry run overwrites nothing.
    fn check_no_edits_lost(
        &self,
        restoration: &Restoration,
        current: &CheckedCatalog,
    ) -> Result<(), ErrorMessage> {
        let uncommitted = restoration.uncommitted_edits_lost(self.history, current);
        if uncommitted.is_empty() || self.args.flags.dry_run {
            return Ok(());
        }
        let names = join_at_most(uncommitted, MAX_UNCOMMITTED_NAMES);
        let message = format!(
            "nothing was restored. Your edits to {names} aren't committed, and would be lost. \
             Commit or discard them first"
        );
        Err(message.into())
    }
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
