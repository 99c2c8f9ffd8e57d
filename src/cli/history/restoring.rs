//! `modelcap history --restore`, which takes entries back to earlier versions so that interrupted tasks
//! resume again. The tasks come from *journals*, which are the machines' databases of tasks.
//!
//! A [`Restoration`] has a *choice* for each entry that could go back. Say that an old version of
//! `azure/east` would rescue three tasks. It is chosen by default, unless another task needs today's version.
//! `--take azure/east` chooses it even then. `--revision` also takes the catalog's top-level revision back.

use super::args::Args;
use super::report::BEST_VERSION;
use crate::base::error::ErrorMessage;
use crate::base::text::join_at_most;
use crate::catalog::check::CheckedCatalog;
use crate::catalog::impact::BaseLookup;
use crate::cli::writing::{CatalogWriter, WriteKind, WriteOutcome};
use crate::system::setup::Setup;
use crate::tools::history::CatalogHistory;
use crate::tools::history::Restoration;

/// How many entries the error about uncommitted edits names.
const MAX_UNCOMMITTED_NAMES: usize = 10;

/// What came of `--restore`.
pub(super) struct Written {
    pub(super) outcome: WriteOutcome,
    /// The versions that were chosen while the file was locked, if it got that far.
    pub(super) restoration: Option<Restoration>,
}

/// Chooses the earlier versions to go back to, and writes them.
pub(super) struct Restorer<'a> {
    pub(super) args: &'a Args,
    pub(super) history: &'a CatalogHistory,
    /// Which model each deployment runs, for a pattern such as `--take base:gpt-5`.
    pub(super) bases: &'a BaseLookup<'a>,
    /// The [`CatalogWriter`] adds the journals itself.
    pub(super) setup_without_journals: &'a Setup,
}

impl Restorer<'_> {
    /// Works out the restoration of the `current` file, with the choices that `--revision` and `--take` make.
    pub(super) fn choose_versions(&self, current: &CheckedCatalog) -> Restoration {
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
    pub(super) fn check_patterns_match(&self, restoration: &Restoration) -> Result<(), ErrorMessage> {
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

    /// Writes the earlier versions to the catalog.
    pub(super) fn write(&self) -> Result<Written, ErrorMessage> {
        let args = self.args;
        // The history also shows which of this machine's own tasks started on the file. Adding them keeps the
        // write from blocking one, even if the user named only other machines' journals.
        let setup = &self.setup_without_journals.with_traced_tasks(&self.history.own_tasks);
        let writer = CatalogWriter { path: &args.file, flags: &args.flags, kind: WriteKind::Restored, setup };

        let mut restoration = None;
        let outcome = writer.write(|locked_document| {
            // The file may have changed since it was read, so the versions are chosen again.
            let current = CheckedCatalog::of(locked_document, setup.rules());
            let chosen = restoration.insert(self.choose_versions(&current));
            self.check_no_edits_lost(chosen, &current)?;
            Ok(chosen.proposal())
        })?;
        Ok(Written { outcome, restoration })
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
