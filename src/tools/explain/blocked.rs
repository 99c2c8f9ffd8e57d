//! Which of the customer's tasks won't resume, and why.

use super::finding::{Cause, Diagnosis, RejectedBy};
use super::situation::Situation;
use super::symptom::Symptom;
use super::task_setup::TaskSetup;
use super::their_catalog::CatalogUse;
use super::ticket::Message;
use crate::catalog::impact::Comparison;
use crate::upstream::eigent::resume::{Attempt, Pinned, Task, Verdict};
use crate::upstream::eigent::{ModelChoice, Release, Scope, UNCONFIRMED_REVISION, admit};

/// `None` if the case doesn't show it.
pub fn cause(situation: &Situation) -> Option<Diagnosis> {
    let found = |cause, probable| Diagnosis {
        cause,
        probable,
        rejected_by: Some(RejectedBy::Resume),
        ..Diagnosis::default()
    };
    if !blocked(situation).is_empty() {
        return Some(found(Cause::ResumeCapabilityChanged, situation.evidence.runs.is_none()));
    }
    let Some(runs) = situation.evidence.runs.filter(|runs| !runs.is_empty()) else {
        let has_switched = situation
            .evidence
            .written_today(|it| it.model_before_switch(&situation.setup.catalog));
        return has_switched.map(|_| found(Cause::ResumeModelChanged, true));
    };
    let selected = situation.facts.scope();
    let newest = situation
        .evidence
        .history
        .and_then(|history| history.tasks.first())
        .map(|task| &task.scope);
    let is_left = |other: &Scope| runs.iter().all(|run| run.scope().as_ref() != Some(other));
    let has_moved_on = selected.as_ref().is_some_and(is_left) || newest.is_some_and(is_left);
    // With the catalog ruled out, the model in their settings is what remains.
    let is_ruled_out =
        situation.catalog_use != CatalogUse::Unseen && runs.iter().all(|run| !run.unresolved_tool_call);
    (has_moved_on || is_ruled_out).then(|| found(Cause::ResumeModelChanged, !has_moved_on))
}

pub fn is_blocked(pinned: &Pinned, setup: &TaskSetup) -> bool {
    let catalog = if setup.is_catalog_rejected { None } else { Some(&*setup.catalog) };
    pinned.predict(catalog, &setup.rules) == Some(Verdict::Blocked)
}

/// What each task that won't resume started with, those on the case's model alone if there are any.
pub fn blocked(situation: &Situation) -> Vec<Pinned> {
    let setup = &situation.setup;
    let can_be_judged = |run: &Task| {
        let entry = run.scope().and_then(|scope| setup.catalog.get(&scope).cloned());
        let is_placeholder = entry.is_some_and(|entry| entry.revision == UNCONFIRMED_REVISION);
        match situation.catalog_use {
            _ if run.attempt().is_none() => true,
            CatalogUse::Theirs => true,
            CatalogUse::Unseen => situation.env_trouble.is_some(),
            // Their Eigent has the real entry, of which ours is only a placeholder.
            CatalogUse::BuiltIn | CatalogUse::Assumed => !is_placeholder,
        }
    };
    let mut all: Vec<_> = match situation.evidence.runs {
        Some(runs) => runs
            .iter()
            .filter(|run| can_be_judged(run))
            .map(|run| run.pinned.clone())
            .collect(),
        None if has_updated_from_old(situation) => {
            vec![Pinned::OlderDigest { scope: situation.facts.scope() }]
        }
        None => under_earlier_catalog(situation),
    };
    all.retain(|pinned| is_blocked(pinned, setup));
    let is_meant = |pinned: &Pinned| matches!(pinned, Pinned::Attempt(it) if situation.facts.scope() == Some(it.scope()));
    all.sort_by_key(|pinned| !is_meant(pinned));
    all
}

/// Whether they write of an update from an Eigent whose digests the newer ones don't compute.
fn has_updated_from_old(situation: &Situation) -> bool {
    let earlier = situation.evidence.written_today(Message::earlier_version);
    let is_asked = situation
        .facts
        .symptom
        .as_ref()
        .is_some_and(|it| it.value == Symptom::CannotResume);
    is_asked
        && earlier
            .and_then(|(version, _)| Release::of_found_version(&version))
            .is_some_and(|it| !it.reads_catalogs)
}

/// With no journal: a task on the case's model, or else on each model that the change is known to affect.
fn under_earlier_catalog(situation: &Situation) -> Vec<Pinned> {
    let (Some(earlier), Some(now)) = (&situation.evidence.earlier, &situation.evidence.catalog) else {
        return Vec::new();
    };
    let rules = &situation.setup.rules;
    let choices = situation.facts.selection().map(|choice| vec![choice]).unwrap_or_else(|| {
        let comparison = Comparison::new(earlier.checked, now.checked, rules);
        let blocking = comparison.changes().iter().filter(|change| change.blocks());
        blocking.map(|change| ModelChoice::of_scope(change.scope())).collect()
    });
    let started = |choice: &ModelChoice| {
        let admission = admit(Some(&earlier.checked.preview), choice, None, rules).ok()?;
        Some(Pinned::Attempt(Attempt::new(choice, &admission)))
    };
    choices.iter().filter_map(started).collect()
}
