//! Works out which of a customer's interrupted tasks won't resume, and why.
//!
//! When a task starts, Eigent stores a [`StoredModel`]: the model's [`Scope`] (platform and name), and a
//! *digest*, which is a hash of the model's entry and the catalog's revision. For example, if the customer
//! then edits that entry, the digest changes, the task is *blocked*, and the cause is
//! `ResumeCapabilityChanged`. If they select another model instead, the cause is `ResumeModelChanged`.
//!
//! The *case* is what the customer sent. It may include their *journal*, which is Eigent's database of tasks.
//! In a [`Customer`], `evidence` is the case as it was sent, `facts` is what was concluded from it,
//! such as the model in question, and `setup` is the release and the catalog to simulate.

use std::sync::Arc;

use super::customer::Customer;
use super::diagnosis::{Cause, Diagnosis, RejectedBy};
use super::symptom::Symptom;
use super::task_setup::TaskSetup;
use super::their_catalog::CatalogUse;
use super::ticket::Message;
use crate::catalog::impact::Comparison;
use crate::upstream::eigent::resume::{Attempt, ResumeVerdict, StoredModel, Task};
use crate::upstream::eigent::{ModelChoice, PLACEHOLDER_REVISION, Release, Scope, admit};

/// Why a task of the customer's won't resume. `None` if the case doesn't show it.
pub fn why_resume_fails(customer: &Customer) -> Option<Diagnosis> {
    let listed_tasks = customer.evidence.interrupted_tasks;
    if !blocked_tasks(customer).is_empty() {
        // If the case has no list of tasks, the blocked one is only assumed to exist.
        let certainty = if listed_tasks.is_some() { Certainty::Shown } else { Certainty::Probable };
        return Some(resume_diagnosis(Cause::ResumeCapabilityChanged, certainty));
    }

    let certainty = certainty_of_model_switch(customer, listed_tasks.unwrap_or_default())?;
    Some(resume_diagnosis(Cause::ResumeModelChanged, certainty))
}

/// How well the case supports a cause.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Certainty {
    /// The customer's own tasks show it.
    Shown,
    /// It is only inferred.
    Probable,
}

fn resume_diagnosis(cause: Cause, certainty: Certainty) -> Diagnosis {
    Diagnosis {
        cause,
        rejected_by: Some(RejectedBy::Resume),
        probable: certainty == Certainty::Probable,
        ..Diagnosis::default()
    }
}

/// How sure it is that a switch of models stops the resume, given that no task is known to be blocked. `None`
/// if a switch can't be blamed.
fn certainty_of_model_switch(customer: &Customer, tasks: &[Arc<Task>]) -> Option<Certainty> {
    if tasks.is_empty() {
        // With no task to look at, the customer's words are the only clue.
        return writes_of_model_switch(customer).then_some(Certainty::Probable);
    }
    if uses_another_model(customer, tasks) {
        return Some(Certainty::Shown);
    }
    if customer.catalog_use == CatalogUse::Unseen {
        // The case lacks their catalog, so that may still be what blocks the task.
        return None;
    }
    if tasks.iter().any(|task| task.unresolved_tool_call) {
        // A tool call that was left open can stop a resume too.
        return None;
    }
    // Every other cause is ruled out.
    Some(Certainty::Probable)
}

fn writes_of_model_switch(customer: &Customer) -> bool {
    let catalog = &customer.setup.catalog;
    customer
        .evidence
        .find_in_current_messages(|message| message.model_before_switch(catalog))
        .is_some()
}

/// Whether the customer has moved on to a model that no interrupted task is on. Both the model that the case
/// names and the model of the journal's newest task count.
fn uses_another_model(customer: &Customer, interrupted_tasks: &[Arc<Task>]) -> bool {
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

/// The stored model of each blocked task. Tasks on the model that the case is about come first.
pub fn blocked_tasks(customer: &Customer) -> Vec<StoredModel> {
    let mut tasks = tasks_to_judge(customer);
    tasks.retain(|stored_model| is_blocked(stored_model, &customer.setup));

    let case_model = customer.facts.scope();
    let is_on_case_model = |stored_model: &StoredModel| match stored_model {
        StoredModel::Attempt(attempt) => case_model == Some(attempt.scope()),
        _ => false,
    };
    tasks.sort_by_key(|stored_model| !is_on_case_model(stored_model));
    tasks
}

/// Whether a task that started with `stored_model` won't resume on this setup.
pub fn is_blocked(stored_model: &StoredModel, setup: &TaskSetup) -> bool {
    stored_model.predict(setup.loaded_catalog(), &setup.rules) == Some(ResumeVerdict::Blocked)
}

/// The stored models of the interrupted tasks. If the case doesn't list those, they are made up from what it
/// does show.
fn tasks_to_judge(customer: &Customer) -> Vec<StoredModel> {
    if let Some(listed_tasks) = customer.evidence.interrupted_tasks {
        return listed_tasks
            .iter()
            .filter(|task| can_be_judged(task, customer))
            .map(|task| task.stored_model.clone())
            .collect();
    }
    if has_updated_from_old_release(customer) {
        return vec![StoredModel::OlderDigest { scope: customer.facts.scope() }];
    }
    tasks_under_earlier_catalog(customer)
}

/// Whether the case shows enough of the customer's catalog to say if this task resumes.
fn can_be_judged(task: &Task, customer: &Customer) -> bool {
    // An `Attempt` is the usual kind of stored model. The other kinds don't depend on any entry.
    let Some(attempt) = task.attempt() else { return true };

    match customer.catalog_use {
        // Their Eigent reads the catalog that they sent.
        CatalogUse::Theirs => true,
        // They have a catalog that they didn't send. The task can be judged only if a mistake in their `.env`
        // keeps Eigent from reading that catalog.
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
fn has_updated_from_old_release(customer: &Customer) -> bool {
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
fn tasks_under_earlier_catalog(customer: &Customer) -> Vec<StoredModel> {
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
