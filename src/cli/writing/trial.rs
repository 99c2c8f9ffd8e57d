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

/// One trial of a change to a catalog. It touches no file.
pub struct ChangeTrial<'a> {
    path: &'a Path,
    /// What the command does to entries. It is displayed as a word, as in "nothing was added".
    kind: WriteKind,
    flags: &'a WriteFlags,
    /// What the change is judged by: Eigent's rules, the known models and the interrupted tasks.
    setup: &'a Setup,
    /// One checker serves the whole trial, because it remembers the entries that it has checked.
    checker: Checker,
    /// The file as this command found it. Plans compare with this and not with the deployed catalog, so
    /// that this command isn't blamed for earlier edits.
    before: Arc<BaselineVersion>,
    /// The catalog with whatever has been applied so far.
    document: Document,
}

impl<'a> ChangeTrial<'a> {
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
        let mut warnings = self.propose_and_apply(propose)?;
        if let Some(warning) = self.placeholder_warning() {
            warnings.lines.push(Shown::new(warning));
        }

        let mut plan_output = self.plan_so_far();
        if plan_output.plan.is_rejected {
            return self.refuse_rejected_result();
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

    /// Applies what `propose` returns. That is tried even on a file that Eigent rejects, since it may be the
    /// fix, such as removing the invalid entry.
    fn propose_and_apply(
        &mut self,
        propose: impl FnOnce(&Document) -> Result<Proposal, ErrorMessage>,
    ) -> Result<Warnings, ErrorMessage> {
        let applied = propose(&self.document).and_then(|proposal| self.apply(&proposal));
        // If Eigent rejects the file, its errors are the likely cause of this one: "there is no such entry"
        // may just mean that the entry can't be read. So nothing is applied, and `run` reports the file's
        // errors.
        if applied.is_err() && self.was_rejected_before() {
            return Ok(Warnings::default());
        }
        applied
    }

    /// Whether Eigent rejects the file as this command found it.
    fn was_rejected_before(&self) -> bool {
        self.before.checked.report.is_rejected()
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

    /// A new file starts as Modelcap's copy of Eigent's built-in catalog. Where Eigent isn't installed, one
    /// model's `revision` in that copy is a placeholder, so its interrupted tasks won't resume. This says so.
    fn placeholder_warning(&self) -> Option<String> {
        let is_new_file = self.before.is_built_in;
        if !is_new_file {
            return None;
        }
        // If every machine gets the file through `modelcap use`, that puts the real entry in.
        if self.setup.journals().is_every_machine_guarded() {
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
    fn plan_so_far(&mut self) -> PlanOutput {
        let report = self.checker.run(&self.document, self.setup.rules());
        self.plan_for(CheckedCatalog::new(&self.document, report))
    }

    /// The plan for going from the file as it was to `after`, with the approval that the command gives.
    fn plan_for(&self, after: CheckedCatalog) -> PlanOutput {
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

    /// Ends a trial whose result Eigent would reject. If the change is to blame, that is an error. If the
    /// file was rejected before, the outcome describes the file as it is on disk.
    fn refuse_rejected_result(&self) -> Result<WriteOutcome, ErrorMessage> {
        if !self.was_rejected_before() {
            return Err(format!("nothing was {}. Eigent would reject the result.", self.kind).into());
        }
        Ok(WriteOutcome {
            path: self.path.to_owned(),
            kind: self.kind,
            ending: Ending::Rejected,
            document: self.before.document.clone(),
            plan_output: self.plan_for(self.before.checked.clone()),
            warnings: Warnings::default(),
        })
    }

    /// Undoes the changes that need approval, for `--only-safe`. Returns the plan for those that are left.
    fn hold_back_unsafe_changes(&mut self, requested_plan: Plan) -> Result<PlanOutput, ErrorMessage> {
        let undo = Proposal::revert_unapproved(&requested_plan, &self.document);
        self.apply(&undo)?;

        let mut plan_output = self.plan_so_far();
        plan_output.requested_plan = Some(requested_plan);
        Ok(plan_output)
    }

    /// Whether the document is to be written, and if not, why not.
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
}
