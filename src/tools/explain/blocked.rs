//! Works out which of the customer's interrupted tasks won't resume, and why.
//!
//! When a task starts, Eigent stores its model's names and *digest*, a fingerprint of the model's entry and
//! the catalog's revision. That is a [`StoredModel`]. If the customer then edits the entry or selects another
//! model, the task is blocked.
//!
//! The *case* is what the customer sent. It may include their *journal*, which is Eigent's database of tasks.

use std::sync::Arc;

use super::diagnosis::{Cause, Diagnosis, RejectedBy};
use super::reconstructed_setup::ReconstructedSetup;
use super::symptom::Symptom;
use super::task_setup::TaskSetup;
use super::their_catalog::CatalogUse;
use super::ticket::Message;
use crate::catalog::impact::Comparison;
use crate::upstream::eigent::resume::{Attempt, ResumeVerdict, StoredModel, Task};
use crate::upstream::eigent::{ModelChoice, PLACEHOLDER_REVISION, Release, Scope, admit};

/// Why a task of the customer's won't resume. `None` if the case doesn't show it.
pub fn why_resume_fails(customer: &ReconstructedSetup) -> Option<Diagnosis> {
    let evidence = customer.evidence;
    if !blocked_tasks(customer).is_empty() {
        // Without a journal, it is only assumed that such a task exists.
        let probable = evidence.interrupted_tasks.is_none();
        return Some(Diagnosis { probable, ..at_resume(Cause::ResumeCapabilityChanged) });
    }

    let probably_another_model = Diagnosis { probable: true, ..at_resume(Cause::ResumeModelChanged) };
    let tasks = evidence.interrupted_tasks.unwrap_or_default();
    if tasks.is_empty() {
        // With no task to look at, the only clue is whether the customer writes of a switch of models.
        let catalog = &customer.setup.catalog;
        let writes_of_switch = evidence
            .find_in_current_messages(|message| message.model_before_switch(catalog))
            .is_some();
        return if writes_of_switch { Some(probably_another_model) } else { None };
    }
    if uses_another_model(customer, tasks) {
        return Some(at_resume(Cause::ResumeModelChanged));
    }

    if customer.catalog_use == CatalogUse::Unseen {
        // The case lacks their catalog, so that may still be what blocks the task.
        return None;
    }
    if tasks.iter().any(|task| task.unresolved_tool_call) {
        // A tool call that was left open can stop a resume too, so the model can't be blamed.
        return None;
    }
    // Every other cause is ruled out.
    Some(probably_another_model)
}

fn at_resume(cause: Cause) -> Diagnosis {
    Diagnosis { cause, rejected_by: Some(RejectedBy::Resume), ..Diagnosis::default() }
}

/// Whether the customer has moved on to a model that no interrupted task is on. Both the model that the case
/// names and the model of the journal's newest task count.
fn uses_another_model(customer: &ReconstructedSetup, interrupted_tasks: &[Arc<Task>]) -> bool {
    let has_task_on =
        |scope: &Scope| interrupted_tasks.iter().any(|task| task.scope().as_ref() == Some(scope));

    if let Some(selected_model) = customer.facts.scope()
        && !has_task_on(&selected_model)
    {
        return true;
    }
    let newest_task = customer.evidence.past_tasks.and_then(|past| past.tasks.first());
    newest_task.is_some_and(|task| !has_task_on(&task.scope))
}

/// Whether a task that started with `stored_model` won't resume on this setup.
pub fn is_blocked(stored_model: &StoredModel, setup: &TaskSetup) -> bool {
    stored_model.predict(setup.loaded_catalog(), &setup.rules) == Some(ResumeVerdict::Blocked)
}

/// What each task that won't resume started with. Tasks on the case's model come first.
///
/// Without a journal, the tasks are made up from what the rest of the case shows.
pub fn blocked_tasks(customer: &ReconstructedSetup) -> Vec<StoredModel> {
    let mut tasks = match customer.evidence.interrupted_tasks {
        Some(interrupted_tasks) => interrupted_tasks
            .iter()
            .filter(|task| can_be_judged(task, customer))
            .map(|task| task.stored_model.clone())
            .collect(),
        None if has_updated_from_old_release(customer) => {
            vec![StoredModel::OlderDigest { scope: customer.facts.scope() }]
        }
        None => tasks_under_earlier_catalog(customer),
    };
    tasks.retain(|stored_model| is_blocked(stored_model, &customer.setup));

    let case_model = customer.facts.scope();
    let is_on_case_model = |stored_model: &StoredModel| match stored_model {
        StoredModel::Attempt(attempt) => case_model == Some(attempt.scope()),
        _ => false,
    };
    tasks.sort_by_key(|stored_model| !is_on_case_model(stored_model));
    tasks
}

/// Whether the case shows enough of the customer's catalog to say if this task resumes.
fn can_be_judged(task: &Task, customer: &ReconstructedSetup) -> bool {
    // A task that was stored without an `Attempt` doesn't depend on any entry.
    let Some(attempt) = task.attempt() else { return true };

    match customer.catalog_use {
        // Their Eigent reads the catalog that they sent.
        CatalogUse::Theirs => true,
        // They have a catalog that they didn't send. It doesn't matter if a mistake in their `.env` keeps
        // Eigent from reading it.
        CatalogUse::Unseen => customer.env_trouble.is_some(),
        // Their Eigent is known, or assumed, to read its built-in catalog.
        CatalogUse::BuiltIn | CatalogUse::Assumed => {
            // A placeholder stands in for a built-in entry's revision that isn't public. Their Eigent has the
            // real revision, and so a digest that Modelcap can't compute.
            let built_in_catalog = &customer.setup.catalog;
            let entry = built_in_catalog.get(&attempt.scope());
            entry.is_none_or(|entry| entry.revision != PLACEHOLDER_REVISION)
        }
    }
}

/// Whether the customer can't resume, and writes of an update from a release that read no catalogs. Later
/// releases don't compute the digests that such a release stored.
fn has_updated_from_old_release(customer: &ReconstructedSetup) -> bool {
    let symptom = customer.facts.symptom.as_ref().map(|symptom| symptom.value);
    if symptom != Some(Symptom::CannotResume) {
        return false;
    }

    let Some((version, _item_name)) = customer.evidence.find_in_current_messages(Message::earlier_version)
    else {
        return false;
    };
    Release::of_stated_version(&version).is_some_and(|release| !release.reads_catalogs)
}

/// Made-up tasks that started under the customer's earlier catalog: one on the case's model, or if that isn't
/// known, one on each model whose tasks the change between the two catalogs blocks.
fn tasks_under_earlier_catalog(customer: &ReconstructedSetup) -> Vec<StoredModel> {
    // `evidence` holds the files just as the customer sent them.
    let (Some(earlier), Some(current)) = (&customer.evidence.earlier_catalog, &customer.evidence.catalog)
    else {
        return Vec::new();
    };
    let rules = &customer.setup.rules;

    let choices = match customer.facts.model_choice() {
        Some(choice) => vec![choice],
        None => Comparison::new(earlier.checked, current.checked, rules)
            .changes()
            .iter()
            .filter(|change| change.blocks_resume())
            .map(|change| ModelChoice::of_scope(change.scope()))
            .collect(),
    };

    // `admit` simulates starting a task, here on the valid entries of the earlier catalog.
    let earlier_entries = &earlier.checked.valid_entries;
    let default_effort = None;
    let mut tasks = Vec::new();
    for choice in &choices {
        if let Ok(admission) = admit(Some(earlier_entries), choice, default_effort, rules) {
            tasks.push(StoredModel::Attempt(Attempt::new(choice, &admission)));
        }
    }
    tasks
}
