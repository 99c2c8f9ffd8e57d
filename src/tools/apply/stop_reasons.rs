//! The reasons why `modelcap use` writes nothing at all, instead of applying the safe part of a change.
//!
//! That command writes *the copy*, a catalog file, and points Eigent's `.env` at it. A [`Switch`] is that
//! pending write. A *personal* entry is one that only this machine has, and a [`Scope`] is an entry's
//! platform and model.

use super::approval::EntryApproval;
use super::judging::Judge;
use super::request::ApplyRequest;
use super::stop::{StopReason, stronger_setting};
use super::waiting::Waits;
use crate::catalog::check::ProblemReport;
use crate::catalog::plan::Plan;
use crate::system::applied::Switch;
use crate::upstream::eigent::Scope;

impl Judge<'_> {
    /// A reason to stop that concerns the whole copy or the machine. `report` has the copy's problems.
    pub(super) fn stop_for_machine(&self, report: &ProblemReport, switch: &Switch) -> Option<StopReason> {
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
        if needs_journal && let Some(why) = self.setup.local_journal_error() {
            return Some(StopReason::UnknownTasks(why.to_string()));
        }
        None
    }
}

/// The entries that `request` adds for this machine only, if they are known to fail and aren't approved.
pub(super) fn failing_personal_entries(
    request: &ApplyRequest,
    plan: &Plan,
    approval: &EntryApproval,
) -> Vec<Scope> {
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

/// A reason to stop that concerns single entries:
///
/// - `unapproved_removals` would vanish because the user has named another team's file than last time, which
///   may well be a mistake.
/// - `failing` are new personal entries that are known to fail.
/// - `waits` are the changes that are put off, mostly because a task needs the old entry. If that entry is
///   one of Eigent's built-in ones, and Eigent's files weren't found, it can't be put into the copy.
pub(super) fn stop_for_entries(
    unapproved_removals: &[Scope],
    failing: &[Scope],
    waits: &Waits,
) -> Option<StopReason> {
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
