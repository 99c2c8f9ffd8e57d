//! Fixes for an interrupted task that won't resume, which is called *blocked*.
//!
//! A task resumes only with the model and the catalog that it started with. Eigent's database of tasks, the
//! *journal*, records those as a `StoredModel`. Its usual kind, an `Attempt`, has a *digest*: a hash of the
//! model's entry and the catalog's revision. The best fix is a *way back* to them, which is tried on a
//! *trial*, a copy of the customer's setup. Its `first_steps` come before the change to the catalog, and its
//! `last_steps` after it.
//!
//! For example, a task started under revision `r6`, and the customer has since raised that to `r7`. The first
//! fix sets it back to `r6`. The last resort is to send a new message, which gives the task up.

use std::sync::Arc;

use super::deliver::Purpose;
use super::planner::Planner;
use super::trial_setup::TrialSetup;
use super::way_back;
use crate::tools::explain::blocked::{blocked_tasks, is_blocked};
use crate::tools::explain::causes::NamedAdvice;
use crate::tools::explain::customer::Customer;
use crate::tools::explain::diagnosis::{Cause, Detail, EigentNotice};
use crate::tools::explain::fix::{
    CustomerStep, Fix, FixCost, FixQuality, MissingInfo, TaskCounts, UpdateBenefit,
};
use crate::tools::explain::observation::SetupObservation;
use crate::tools::explain::task_setup::TaskSetup;
use crate::tools::explain::their_catalog::CatalogUse;
use crate::tools::explain::ticket::sole_value;
use crate::upstream::eigent::Scope;
use crate::upstream::eigent::resume::{StoredModel, Task};

/// The most blocked tasks for which a way back is searched.
const MAX_SEARCHES: usize = 20;

/// Offers the fixes for a task whose model or entry has changed since it started.
pub fn offer_fixes(planner: &mut Planner) {
    let customer = planner.customer;
    let journal_tasks = customer.evidence.interrupted_tasks.unwrap_or_default();
    let blocked_tasks = blocked_tasks(customer);
    let mut trial = planner.new_trial();

    match model_switch(planner, journal_tasks, &blocked_tasks) {
        ModelSwitch::Diagnosed(original) => trial.last_steps.push(CustomerStep::SelectModel(original)),
        ModelSwitch::Reported(original) => {
            planner.observations.push(SetupObservation::SwitchedModel);
            trial.last_steps.push(CustomerStep::SelectModel(original));
        }
        ModelSwitch::FromUnknownModel => return,
        ModelSwitch::NotShown => {}
    }
    let freed_count = undo_catalog_changes(&mut trial, &blocked_tasks);

    let Some(fix) = way_back_as_fix(&trial, freed_count) else {
        advise_without_way_back(planner, &blocked_tasks);
        return;
    };
    offer_way_back(planner, fix);
    offer_update(planner, &blocked_tasks);
    planner.advise(NamedAdvice::NewMessage, FixQuality::LastResort, FixCost::None);
}

/// Whether the customer has selected another model since the task started.
enum ModelSwitch {
    /// The diagnosis says so, and the task started with this model.
    Diagnosed(Scope),
    /// The diagnosis blames the entry, but no task is known and the customer writes that they switched from
    /// this model. Eigent compares digests before names, so a switch gets the error about an entry too.
    Reported(Scope),
    /// The diagnosis says so, but there is no telling which model to go back to.
    FromUnknownModel,
    NotShown,
}

fn model_switch(planner: &Planner, journal_tasks: &[Arc<Task>], blocked: &[StoredModel]) -> ModelSwitch {
    let original = || original_model(journal_tasks, planner.customer);
    if planner.diagnosis.cause == Cause::ResumeModelChanged {
        return original().map_or(ModelSwitch::FromUnknownModel, ModelSwitch::Diagnosed);
    }
    // Even without a journal, blocked tasks may have been inferred, as from an earlier catalog.
    let is_any_task_known = !journal_tasks.is_empty() || !blocked.is_empty();
    if is_any_task_known {
        return ModelSwitch::NotShown;
    }
    original().map_or(ModelSwitch::NotShown, ModelSwitch::Reported)
}

/// The model that the interrupted tasks started with, if that can be told.
fn original_model(tasks: &[Arc<Task>], customer: &Customer) -> Option<Scope> {
    if tasks.is_empty() {
        // Go by what the customer writes, such as "I switched from X to Y".
        let setup = &customer.setup;
        let (earlier, _item_name) = customer
            .evidence
            .find_in_current_messages(|message| message.model_before_switch(&setup.catalog))?;
        let platform = earlier.platform.unwrap_or(&setup.choice.platform);
        return Some(Scope::new(platform, &earlier.model));
    }

    // A scope is a platform with a model's name. `sole_value` gives one only if they are all the same.
    let scopes = tasks.iter().filter_map(|task| task.scope());
    if let Some(scope) = sole_value(scopes.clone()) {
        return Some(scope);
    }
    // The tasks are on several models. There may be just one besides the model that is selected at present.
    let selected = customer.facts.scope();
    sole_value(scopes.filter(|scope| Some(scope) != selected.as_ref()))
}

/// Takes the trial's catalog back to what the blocked tasks started with, one task after another. A change
/// that would block an already freed task again is left out. Returns how many tasks resume afterwards.
fn undo_catalog_changes(trial: &mut TrialSetup, blocked_tasks: &[StoredModel]) -> usize {
    // `Unseen` means that their Eigent reads a catalog of their own, which they didn't send.
    let is_catalog_known = trial.customer.catalog_use != CatalogUse::Unseen;
    let mut freed_tasks: Vec<&StoredModel> = Vec::new();
    let mut searches = 0;
    for task in blocked_tasks {
        let may_search = is_catalog_known && searches < MAX_SEARCHES;
        // Only an `Attempt` has a digest to search for. The change for an earlier task may have freed this
        // task already.
        if let StoredModel::Attempt(attempt) = task
            && is_blocked(task, &trial.setup)
            && may_search
        {
            searches += 1;
            if let Some(restored) = way_back::find(attempt, trial)
                && freed_tasks.iter().all(|freed| !is_blocked(freed, &restored.setup))
            {
                *trial = restored;
            }
        }
        if !is_blocked(task, &trial.setup) {
            freed_tasks.push(task);
        }
    }
    freed_tasks.len()
}

/// The trial as a fix, if it frees a task or has some other step that may.
fn way_back_as_fix(trial: &TrialSetup, freed_count: usize) -> Option<Fix> {
    if freed_count == 0 && trial.first_steps.is_empty() && trial.last_steps.is_empty() {
        return None;
    }
    let customer = trial.customer;
    // A `FixQuality` says how much of what the customer wanted a fix gives them.
    let mut fix = trial.to_fix(FixQuality::Complete, Purpose::Resume)?;
    // The fix counts as simulated only if a task was seen to resume, with no step needed beforehand (such as
    // correcting `.env`) and with a catalog that Eigent loads.
    fix.is_simulated = freed_count > 0 && trial.first_steps.is_empty() && !trial.setup.is_catalog_rejected;
    fix.tasks = customer
        .evidence
        .interrupted_tasks
        .map(|tasks| count_affected(tasks, &customer.setup, &trial.setup));
    Some(fix)
}

/// How many of the tasks are unblocked, and how many are blocked, by going from one setup to the other.
fn count_affected(tasks: &[Arc<Task>], before: &TaskSetup, after: &TaskSetup) -> TaskCounts {
    let mut counts = TaskCounts { unblocks: 0, blocks: 0 };
    for task in tasks {
        match (is_blocked(&task.stored_model, before), is_blocked(&task.stored_model, after)) {
            (true, false) => counts.unblocks += 1,
            (false, true) => counts.blocks += 1,
            _ => {}
        }
    }
    counts
}

/// Offers the fix, and notes for the explanation which changes to the catalog let the task resume.
fn offer_way_back(planner: &mut Planner, fix: Fix) {
    if let Some(step) = fix.catalog_step()
        && !step.changes.is_empty()
    {
        planner.observations.push(SetupObservation::ResumesAfter(step.changes.clone()));
    }
    planner.add_fix(fix);
}

/// Offers an update if that alone frees every blocked task. A newer Eigent lets a model gain an entry while
/// one of its tasks is interrupted.
fn offer_update(planner: &mut Planner, blocked_tasks: &[StoredModel]) {
    // An update from a release that reads no catalogs changes the kind of digest, which itself blocks tasks.
    if blocked_tasks.is_empty() || !planner.starting_trial.setup.rules.release().reads_catalogs {
        return;
    }
    let mut trial = planner.new_trial();
    if !trial.update_eigent(UpdateBenefit::ResumeException) {
        return;
    }
    let frees_every_task = blocked_tasks.iter().all(|task| !is_blocked(task, &trial.setup));
    if frees_every_task && let Some(fix) = trial.to_fix(FixQuality::NearestEffort, Purpose::Resume) {
        planner.add_fix(Fix { is_simulated: true, ..fix });
    }
}

/// Advises sending a new message, which gives the task up. If we know that the task is lost, that goes into
/// the reply as a last resort. If we know too little, it is only a guess, and stays out.
fn advise_without_way_back(planner: &mut Planner, blocked_tasks: &[StoredModel]) {
    let customer = planner.customer;
    let has_journal = customer.evidence.interrupted_tasks.is_some();
    let is_catalog_certain = matches!(customer.catalog_use, CatalogUse::Theirs | CatalogUse::BuiltIn);

    let quality = match blocked_tasks.first() {
        // Eigent 1.0.3 or 1.0.4 started the task, and no catalog gives a digest in their format.
        Some(StoredModel::OlderDigest { .. }) => {
            planner.observations.push(SetupObservation::StartedOnOlderEigent);
            FixQuality::LastResort
        }
        // We know which catalog their Eigent reads, and it doesn't give the digest. An earlier version might.
        Some(StoredModel::Attempt(attempt)) if customer.catalog_use != CatalogUse::Assumed => {
            planner.observations.push(SetupObservation::EntryChanged(attempt.scope()));
            planner.ask_for(MissingInfo::EarlierCatalog);
            FixQuality::LastResort
        }
        // The files show nothing wrong, so Eigent may be reading another catalog. Their `.env` says which.
        _ if has_journal && is_catalog_certain => {
            planner.ask_for(MissingInfo::EnvLine);
            FixQuality::LastResort
        }
        _ => FixQuality::Guess,
    };
    planner.advise(NamedAdvice::NewMessage, quality, FixCost::None);
}

/// Explains Eigent's general notice that Resume failed, if the journal shows a tool call that was cut off.
pub fn offer_fix_for_open_tool_call(planner: &mut Planner) {
    let is_resume_notice = planner.diagnosis.detail == Detail::Notice(EigentNotice::Resume);
    let tasks = planner.customer.evidence.interrupted_tasks.unwrap_or_default();
    if is_resume_notice && tasks.iter().any(|task| task.unresolved_tool_call) {
        planner.observations.push(SetupObservation::OpenToolCall);
        planner.advise(NamedAdvice::NewMessage, FixQuality::LastResort, FixCost::None);
    }
}
