//! Locks a catalog, has a command's proposal tried on its present text, and saves the result if it passes.
//!
//! A [`Proposal`] is the change that a command wants. A [`ChangeTrial`] applies it in memory, and judges
//! what it would do to the interrupted tasks in the *journals*, which are Eigent's databases of tasks.

use std::path::Path;

use super::flags::WriteFlags;
use super::outcome::{WriteKind, WriteOutcome};
use super::trial::ChangeTrial;
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::base::text::count;
use crate::catalog::document::Document;
use crate::catalog::proposal::Proposal;
use crate::cli::input;
use crate::cli::output::{CommandResult, Output};
use crate::system::files::ReadError;
use crate::system::save::Decision;
use crate::system::setup::Setup;
use crate::upstream::eigent::FileKind;

/// Writes one command's change to one catalog.
pub struct CatalogWriter<'a> {
    pub path: &'a Path,
    pub flags: &'a WriteFlags,
    /// What the command does to entries. It is displayed as a word such as "added".
    pub kind: WriteKind,
    /// The project around the catalog, without the journals. The writer reads those by itself.
    pub setup: &'a Setup,
}

impl CatalogWriter<'_> {
    /// Fails for any reason that would stop [`Self::write`] whatever is proposed. This is for `verify`, which
    /// shouldn't pay for requests and then be unable to save the result.
    pub fn check_ready(&self) -> Result<(), ErrorMessage> {
        self.setup_with_journals()?;
        input::check_writable(self.path)
    }

    /// Judges the change that `propose` returns, and writes it if it passes. This prints no report.
    ///
    /// `propose` is given the file as it is under the lock. It is called again if another program saves the
    /// file meanwhile.
    pub fn write(
        &self,
        mut propose: impl FnMut(&Document) -> Result<Proposal, ErrorMessage>,
    ) -> Result<WriteOutcome, ErrorMessage> {
        let setup = self.setup_with_journals()?;
        input::update(self.path, |on_disk| {
            let existing = match on_disk.and_then(|text| text.into_document(Some(FileKind::Catalog))) {
                Ok(document) => Some(document),
                // Only a command that adds entries may create the file.
                Err(ReadError::Missing) if self.kind == WriteKind::Added => None,
                Err(error) => return Err(ErrorMessage::cannot("read", self.path, error)),
            };

            let attempt = ChangeTrial::new(self.path, existing, self.kind, self.flags, &setup);
            let outcome = attempt.run(&mut propose)?;
            if outcome.is_written() {
                Ok(Decision::write(outcome.document.text().to_owned(), outcome))
            } else {
                Ok(Decision::leave(outcome))
            }
        })
    }

    /// Does [`Self::write`], and then prints the plan and how many changes were written.
    pub fn write_and_print(
        &self,
        propose: impl FnMut(&Document) -> Result<Proposal, ErrorMessage>,
        out: &mut Output,
    ) -> CommandResult {
        let outcome = self.write(propose)?;

        let mut summary = Vec::new();
        if outcome.is_written() {
            let plan = outcome.plan();
            // The plan lists the changes to valid entries and to invalid ones apart.
            let changes = count(plan.entries.len() + plan.invalid.len(), "change", "changes");
            summary.push(Shown::new(format!("Wrote {changes} to ")) + &Shown::path(self.path) + ".");
        }
        Ok(outcome.print(summary, self.flags.format, out))
    }

    /// Reads the journals, and fails if they don't tell enough about the interrupted tasks to go on.
    fn setup_with_journals(&self) -> Result<Setup, ErrorMessage> {
        let setup = self.flags.with_journals_and_accepted(self.setup, self.path)?;

        if !self.flags.allow_breaking
            && let Some(journal_error) = setup.local_journal_error()
        {
            let advice = "To go on without it, add --allow-breaking.";
            return Err(format!("nothing was {}. {journal_error} {advice}", self.kind).into());
        }

        // A machine is guarded if it takes the catalog through `modelcap use`, which protects its tasks.
        let can_tell_what_is_safe = setup.journals().has_any() || setup.journals().is_every_machine_guarded();
        if self.flags.only_safe && !can_tell_what_is_safe {
            let message = "--only-safe goes by the interrupted tasks, so it needs a --journal, \
                           or `journals` in modelcap.toml";
            return Err(message.into());
        }
        Ok(setup)
    }
}
