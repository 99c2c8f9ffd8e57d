//! Works out which of a customer's interrupted tasks are *blocked*, or won't resume.
//!
//! When a task starts, Eigent stores a [`StoredModel`]: the model's names, and a *digest*, which is a hash of
//! the model's entry and the catalog's revision. The task is blocked once that digest has changed.
//!
//! The *case* is what the customer sent. In a [`Customer`], `evidence` is the case as it was sent, `facts` is
//! what was concluded from it, and `setup` is the release and the catalog to simulate.

use super::customer::Customer;
use super::symptom::Symptom;
use super::task_setup::TaskSetup;
use super::their_catalog::CatalogUse;
use super::ticket::Message;
use crate::catalog::impact::Comparison;
use crate::upstream::eigent::resume::{Attempt, ResumeVerdict, StoredModel, Task};
use crate::upstream::eigent::{ModelChoice, PLACEHOLDER_REVISION, Release, admit};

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
        // Such a task has a digest in a format that no catalog can give.
        return vec![StoredModel::OlderDigest { scope: customer.facts.scope() }];
    }
    tasks_under_earlier_catalog(customer)
}

/// Whether the case shows enough of the customer's catalog to say if this task resumes.
fn can_be_judged(task: &Task, customer: &Customer) -> bool {
    // An `Attempt` is the usual kind of stored model. The other kinds don't depend on any entry.
    let Some(attempt) = task.attempt() else { return true };

    // Modelcap's copy of the built-in catalog has a placeholder where an entry's revision isn't public. Their
    // Eigent has the real revision, and so a digest that Modelcap can't compute.
    let entry = customer.setup.catalog.get(&attempt.scope());
    let is_built_in_digest_known = entry.is_none_or(|entry| entry.revision != PLACEHOLDER_REVISION);

    match customer.catalog_use {
        CatalogUse::Theirs => true,
        CatalogUse::BuiltIn | CatalogUse::Assumed => is_built_in_digest_known,
        // Their Eigent reads a catalog that they didn't send, so usually nothing can be said. But a mistake
        // in their `.env` may make every task fail, whatever its entry. Or it may make Eigent read the wrong
        // file, and the built-in catalog then stands in for that file.
        CatalogUse::Unseen => match &customer.env_trouble {
            Some(trouble) => trouble.fails_every_model() || is_built_in_digest_known,
            None => false,
        },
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
