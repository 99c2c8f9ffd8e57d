//! Tries a proposed change on a catalog in memory, and decides whether it may be written.
//!
//! The change is judged by its [`Plan`], which says what it does to new and interrupted tasks. For example,
//! an edit that would keep a task from resuming ends as [`Ending::NeedsApproval`]. With `--allow-breaking` it
//! may be written, and with `--only-safe` that edit is undone and the rest may be written.

use std::path::Path;
use std::sync::Arc;

use super::flags::WriteFlags;
use super::outcome::{Ending, Warnings, WriteKind, WriteOutcome};
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::catalog::check::{CheckedCatalog, Checker};
use crate::catalog::document::Document;
use crate::catalog::plan::{Baseline, BaselineVersion, Gate, Plan};
use crate::catalog::proposal::{Proposal, ProposalError};
use crate::cli::plan_output::PlanOutput;
use crate::system::setup::Setup;
use crate::upstream::eigent::{PLACEHOLDER_MODEL, PLACEHOLDER_REVISION};

/// One attempt to change a catalog. It touches no file.
pub struct ChangeAttempt<'a> {
    path: &'a Path,
    kind: WriteKind,
    flags: &'a WriteFlags,
    setup: &'a Setup,
    /// One checker serves the whole attempt, because it remembers the entries that it has checked.
    checker: Checker,
    /// The file as this command found it. Plans compare with this and not with the deployed catalog, so
    /// that this command isn't blamed for earlier edits.
    before: Arc<BaselineVersion>,
    /// The catalog with whatever has been applied so far.
    document: Document,
}

impl<'a> ChangeAttempt<'a> {
    /// Starts from the `existing` file, or from the built-in catalog if there is no file yet.
    pub fn new(
        path: &'a Path,
        existing: Option<Document>,
        kind: WriteKind,
        flags: &'a WriteFlags,
        setup: &'a Setup,
    ) -> Self {
        let is_built_in = existing.is_none();
        let label = if is_built_in { "the built-in catalog" } else { "the file as it was" };
        let document = existing.unwrap_or_else(|| Document::new(setup.rules().built_in_text()));

        let mut checker = Checker::default();
        let checked = CheckedCatalog::new(&document, checker.run(&document, setup.rules()));
        let before = Arc::new(BaselineVersion {
            is_built_in,
            ..BaselineVersion::already_checked(label, document.clone(), checked)
        });
        Self { path, kind, flags, setup, checker, before, document }
    }

    /// Applies and judges what `propose` returns. An ending of `Written` tells the caller to save it.
    pub fn run(
        mut self,
        propose: impl FnOnce(&Document) -> Result<Proposal, ErrorMessage>,
    ) -> Result<WriteOutcome, ErrorMessage> {
        // A change is tried even on a file that Eigent rejects, since it may be the fix, such as removing the
        // invalid entry. If the change can't be applied to such a file, its error is dropped, and
        // `still_rejected` below reports the file's own errors.
        let was_rejected = self.before.checked.report.is_rejected();
        let applied = propose(&self.document).and_then(|proposal| self.apply(&proposal));
        let mut warnings = match applied {
            Ok(warnings) => warnings,
            Err(_) if was_rejected => Warnings::default(),
            Err(error) => return Err(error),
        };
        if let Some(warning) = self.placeholder_warning() {
            warnings.lines.push(Shown::new(warning));
        }

        let mut plan_output = self.check_and_review();
        if plan_output.plan.is_rejected {
            if was_rejected {
                return Ok(self.still_rejected());
            }
            return Err(format!("nothing was {}. Eigent would reject the result.", self.kind).into());
        }

        let needs_approval = plan_output.plan.unapproved_entries().next().is_some();
        if self.flags.only_safe && needs_approval {
            plan_output = self.hold_back_unsafe_changes(plan_output.plan)?;
        }

        Ok(WriteOutcome {
            path: self.path.to_owned(),
            kind: self.kind,
            ending: self.ending(&plan_output.plan),
            document: self.document,
            plan_output,
            warnings,
        })
    }

    /// Applies a proposal to the document, unless it would bring a new error.
    fn apply(&mut self, proposal: &Proposal) -> Result<Warnings, ErrorMessage> {
        let vetted = proposal
            .vet(&self.document, self.setup.rules(), self.setup.models())
            .map_err(|error| self.vetting_error(&error, proposal))?;

        // A splice is the replacement in the document's text that makes the change.
        let splice = if vetted.is_empty() { None } else { Some(vetted.splice()) };
        let warnings = Warnings { lines: vetted.warning_lines(), by_entry: vetted.warnings };
        if let Some(splice) = splice {
            self.document.apply(&splice);
        }
        Ok(warnings)
    }

    /// The message for a proposal that can't be applied. Among several entries, it names the duplicate.
    fn vetting_error(&self, error: &ProposalError, proposal: &Proposal) -> ErrorMessage {
        let reason = match error {
            ProposalError::Duplicate(scope) if proposal.steps.len() > 1 => {
                Shown::labelled(scope.shown(), error.to_string())
            }
            _ => Shown::new(error.to_string()),
        };
        ErrorMessage::from(Shown::new(format!("nothing was {}. ", self.kind)) + &reason)
    }

    /// Warns if a new file starts with the placeholder: a revision that Modelcap makes up for some built-in
    /// entries when it can't find Eigent's own. Tasks that started under Eigent's revision then won't resume.
    /// That is harmless if every machine takes the file by `modelcap use`, which guards interrupted tasks.
    fn placeholder_warning(&self) -> Option<String> {
        if !self.before.is_built_in || self.setup.journals().is_every_machine_guarded() {
            return None;
        }
        let entries = self.before.checked.valid_entries.entries();
        if !entries.iter().any(|entry| entry.revision == PLACEHOLDER_REVISION) {
            return None;
        }
        Some(format!(
            "Eigent's own files weren't found here, so the {PLACEHOLDER_MODEL} entries have a placeholder \
             revision. Finish interrupted tasks on {PLACEHOLDER_MODEL} before you use this file."
        ))
    }

    /// The plan for all that has been applied so far.
    fn check_and_review(&mut self) -> PlanOutput {
        let report = self.checker.run(&self.document, self.setup.rules());
        self.review(CheckedCatalog::new(&self.document, report))
    }

    /// The plan for going from the file as it was to `after`, with the approval that the command gives.
    fn review(&self, after: CheckedCatalog) -> PlanOutput {
        let mut plan = self.setup.review(Baseline::previous_step(self.before.clone()), &after);
        if self.flags.allow_breaking {
            plan.allow_all();
        } else if self.kind == WriteKind::Restored {
            // Asking to restore entries approves their changes, unless a change is harmful or removes an
            // entry.
            plan.allow_restoring();
        }
        PlanOutput::new(plan, after.report)
    }

    /// Undoes the changes that need approval, for `--only-safe`. Returns the plan for those that are left.
    fn hold_back_unsafe_changes(&mut self, requested_plan: Plan) -> Result<PlanOutput, ErrorMessage> {
        let undo = Proposal::revert_waiting(&requested_plan, &self.document);
        self.apply(&undo)?;

        let mut plan_output = self.check_and_review();
        plan_output.requested_plan = Some(requested_plan);
        Ok(plan_output)
    }

    fn ending(&self, plan: &Plan) -> Ending {
        if self.document.text() == self.before.document.text() {
            Ending::Unchanged
        } else if plan.gate() == Gate::Stop {
            Ending::NeedsApproval
        } else if self.flags.dry_run {
            Ending::DryRun
        } else {
            Ending::Written
        }
    }

    /// The outcome for a rejected file that the change doesn't fix. It is about the file as it is on disk.
    fn still_rejected(&self) -> WriteOutcome {
        WriteOutcome {
            path: self.path.to_owned(),
            kind: self.kind,
            ending: Ending::Rejected,
            document: self.before.document.clone(),
            plan_output: self.review(self.before.checked.clone()),
            warnings: Warnings::default(),
        }
    }
}
