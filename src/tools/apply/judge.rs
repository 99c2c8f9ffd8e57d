//! Turns a request to change this machine's catalog into a [`Rollout`], which says what would be written.
//! This file writes nothing.
//!
//! For example, the team's new file changes two entries, and an interrupted task needs the old version of
//! one. The rollout then takes the other change, and lists this one as waiting. It gets there in four steps:
//!
//! 1. `WantedStateFinder` works out what the machine would get if it had no interrupted tasks.
//! 2. `safe_step` holds back the changes that have to wait.
//! 3. `new_copy` makes the text of *the copy*, the catalog file that Modelcap writes for Eigent to read.
//! 4. The `stop_for_…` functions look for a reason to write nothing at all.
//!
//! A [`Switch`] is an unwritten change to the copy, to Modelcap's record of it and to Eigent's `.env`. A
//! [`Plan`] says what a change of catalog does to tasks. A [`Scope`] is an entry's platform and model.

use super::approval::{Approval, EntryApproval};
use super::editing::rewritten_as;
use super::in_use::InUse;
use super::judging::{Judge, Judged};
use super::personal::personal_entries;
use super::request::ApplyRequest;
use super::rollout::Rollout;
use super::safe_step::SafeStep;
use super::stop::{StopReason, stronger_setting};
use super::target::{WantedState, WantedStateFinder};
use super::waiting::Waits;
use crate::base::error::ErrorMessage;
use crate::base::text::Encoding;
use crate::catalog::check::{CheckedCatalog, ProblemReport};
use crate::catalog::document::Document;
use crate::catalog::plan::Plan;
use crate::system::applied::{AppliedState, Switch};
use crate::system::setup::{LocalEigent, Setup};
use crate::upstream::eigent::{Catalog, FileKind, Scope};

impl Rollout {
    /// Judges `request`, and reads the team's `modelcap.toml` to do so. A caller that has to read that file
    /// with another user's permissions builds the `Setup` itself, and calls [`Self::new`].
    pub fn for_machine(
        local: &LocalEigent,
        request: &ApplyRequest,
        approval: &Approval,
    ) -> Result<Self, ErrorMessage> {
        let project_file = request.project_file(local);
        let setup = Setup::for_rollout(project_file.as_deref()).for_machine(local);
        Self::new(request, approval, &setup)
    }

    /// Judges `request`. `setup` has the team's `modelcap.toml`, with this machine's release and tasks.
    pub fn new(request: &ApplyRequest, approval: &Approval, setup: &Setup) -> Result<Self, ErrorMessage> {
        // This is the copy and Modelcap's record of it, as they are before the request.
        let applied = AppliedState::read(&setup.local().home)?;
        let judge = Judge { setup, approval, in_use: InUse::find(setup, &applied) };
        let Judged { mut rollout, new_catalog } = match request {
            ApplyRequest::Undo => judge.undo(applied)?,
            _ => judge.apply(request, applied)?,
        };
        // No change waits for a very old task, but the user is told if one won't resume.
        rollout.abandoned = judge.abandoned_tasks_blocked_by(&new_catalog);
        Ok(rollout)
    }
}

/// The copy as it would be written.
struct NewCopy {
    text: String,
    /// Its problems.
    report: ProblemReport,
    /// What changes from the catalog in use to this copy.
    plan: Plan,
}

impl Judge<'_> {
    /// Judges any request other than an undo.
    fn apply(&self, request: &ApplyRequest, applied: AppliedState) -> Result<Judged, ErrorMessage> {
        let named_file = self.check_named_file(request);
        // These are the catalogs whose entries the patterns of `--accept` are matched against.
        let mut catalogs = Vec::new();
        if let Some(file) = &named_file {
            if file.report.is_rejected() {
                return Ok(self.reject(file, applied));
            }
            catalogs.push(&file.valid_entries);
        }
        catalogs.push(self.in_use.catalog());
        let approval = EntryApproval::new(self.approval, self.setup.models(), catalogs)?;

        // The wanted state is what the request would lead to if there were no interrupted tasks.
        let finder = WantedStateFinder {
            setup: self.setup,
            applied: &applied,
            in_use: &self.in_use,
            approval: &approval,
        };
        let wanted = finder.find(request)?;
        self.move_towards(wanted, request, applied, &approval)
    }

    /// Checks the catalog that the request brings with it, if there is one.
    fn check_named_file(&self, request: &ApplyRequest) -> Option<CheckedCatalog> {
        let ApplyRequest::Catalog { text, .. } = request else {
            return None;
        };
        let document = Document::read(text.clone(), Encoding::default(), Some(FileKind::Catalog));
        Some(CheckedCatalog::of(&document, self.setup.rules()))
    }

    /// The rollout of a file that Eigent would reject. It changes nothing.
    fn reject(&self, file: &CheckedCatalog, applied: AppliedState) -> Judged {
        let plan = self.setup.review(self.in_use.baseline(), file);
        let mut rollout = self.basic_rollout(plan, file.report.clone(), Switch::unchanged(applied));
        rollout.stop = Some(StopReason::Rejected);
        Judged { rollout, new_catalog: self.in_use.catalog().clone() }
    }

    /// The rollout that takes as much of `wanted` as the machine's tasks allow.
    fn move_towards(
        &self,
        wanted: WantedState,
        request: &ApplyRequest,
        applied: AppliedState,
        approval: &EntryApproval,
    ) -> Result<Judged, ErrorMessage> {
        let SafeStep { new_catalog, waits, mut requested_plan } = self.safe_step(&wanted, &applied, approval);
        let copy = self.new_copy(&wanted.team, &new_catalog);
        // The layers are what the copy is merged from: the team's file, and this machine's personal entries.
        let personal = personal_entries(&wanted.layers, &wanted.team.valid_catalog());
        let switch = applied.switch_to(&copy.text, wanted.layers, &self.setup.local().home)?;

        let unapproved_removals = wanted.unapproved_removals;
        let failing = failing_personal_entries(request, &requested_plan, approval);
        let stop = self
            .stop_for_machine(&copy.report, &switch)
            .or_else(|| stop_for_entries(&unapproved_removals, &failing, &waits));

        // Mark the requested changes as allowed, other than those that wait or are a reason to stop.
        requested_plan.allow_all_except(|scope| {
            waits.involves(scope) || unapproved_removals.contains(scope) || failing.contains(scope)
        });

        let rollout = Rollout {
            requested_plan,
            waits,
            stop,
            personal,
            made_personal: wanted.made_personal,
            shared_file: wanted.shared_file,
            ..self.basic_rollout(copy.plan, copy.report, switch)
        };
        Ok(Judged { rollout, new_catalog })
    }

    /// Makes the copy from the team's file, with the fewest edits that turn that into `new_catalog`.
    fn new_copy(&self, team_file: &Document, new_catalog: &Catalog) -> NewCopy {
        let text = rewritten_as(team_file, new_catalog);
        let checked = self.check_copy(&text);
        let mut plan = self.setup.review(self.in_use.baseline(), &checked);
        // A plan objects to each risky change until that is allowed. Whatever is left in the copy goes ahead.
        plan.allow_all();
        NewCopy { text, report: checked.report, plan }
    }

    /// Checks the new copy. The built-in entries are merged in already, so the warnings about them are off.
    fn check_copy(&self, text: &str) -> CheckedCatalog {
        let copy = Document::new(text);
        let checker = self.setup.checker();
        CheckedCatalog::new(&copy, checker.with_built_in_supplied().run(&copy, self.setup.rules()))
    }

    /// A reason to stop that concerns the whole copy or the machine. `report` has the copy's problems.
    fn stop_for_machine(&self, report: &ProblemReport, switch: &Switch) -> Option<StopReason> {
        if report.is_rejected() {
            return Some(StopReason::Rejected);
        }
        // A setting elsewhere may win over the line in `.env` that names the copy.
        if let Some(why) = stronger_setting(&self.configuration_after(switch), &self.setup.local().home) {
            return Some(StopReason::StrongerSetting(why));
        }
        // The journal, Eigent's database of tasks, has to be readable. But the tasks don't matter if the user
        // allows breaking them, or if Eigent can't load its catalog anyway.
        let needs_journal = !self.approval.allows_breaking && !self.in_use.is_broken;
        if needs_journal && let Some(why) = self.setup.local_journal_gap() {
            return Some(StopReason::UnknownTasks(why.to_string()));
        }
        None
    }
}

/// The entries that `request` adds for this machine only, if they are known to fail and aren't approved.
fn failing_personal_entries(request: &ApplyRequest, plan: &Plan, approval: &EntryApproval) -> Vec<Scope> {
    let ApplyRequest::AddPersonal(entries) = request else {
        return Vec::new();
    };
    let mut failing = Vec::new();
    for entry in entries {
        let fails = plan.find(&entry.scope).is_some_and(|change| change.breaks_new_tasks());
        if fails && !approval.may_fail_new_tasks(&entry.scope) {
            failing.push(entry.scope.clone());
        }
    }
    failing
}

/// A reason to stop that concerns single entries. `unapproved_removals` are those that a file from another
/// source would remove, and `failing` are new personal entries that are known to fail.
fn stop_for_entries(unapproved_removals: &[Scope], failing: &[Scope], waits: &Waits) -> Option<StopReason> {
    if !unapproved_removals.is_empty() {
        Some(StopReason::OtherSource(unapproved_removals.to_vec()))
    } else if !failing.is_empty() {
        Some(StopReason::PersonalEntryFails)
    } else if waits.has_unseen_built_in() {
        Some(StopReason::UnseenBuiltIn)
    } else {
        None
    }
}
