//! Fixes for an interrupted task that won't resume, which is called *blocked*.
//!
//! A task resumes only with the model and the catalog that it started with. The best fix is a *way back* to
//! them, which is tried on a *trial*, a copy of the customer's setup. For example, a task started under
//! revision `r6`, and the customer has since raised that to `r7`. The fix sets it back to `r6`. The last
//! resort is a new message, which gives the task up.
//!
//! The [`Planner`] collects the fixes, and *observations*, which become sentences of the reply. A task is
//! known by its [`StoredModel`], which is what Eigent's database of tasks, the *journal*, records of its
//! model.

use super::deliver::Purpose;
use super::lost_task::advise_without_way_back;
use super::model_switch::{ModelSwitch, model_switch};
use super::planner::Planner;
use super::undoing::{undo_catalog_changes, way_back_as_fix};
use crate::tools::explain::blocked_tasks::{blocked_tasks, is_blocked};
use crate::tools::explain::causes::NamedAdvice;
use crate::tools::explain::fix::{CustomerStep, Fix, FixCost, FixQuality, UpdateBenefit};
use crate::tools::explain::observation::SetupObservation;
use crate::upstream::eigent::resume::StoredModel;

/// Offers the fixes for a task whose model or entry has changed since it started.
pub fn offer_fixes(planner: &mut Planner) {
    let customer = planner.customer;
    let journal_tasks = customer.evidence.interrupted_tasks.unwrap_or_default();
    let blocked_tasks = blocked_tasks(customer);
    let mut trial = planner.new_trial();

    // Selecting the earlier model is a step by itself. It needs no change to the trial's catalog.
    match model_switch(planner, journal_tasks, &blocked_tasks) {
        // The error itself says that the model has changed.
        ModelSwitch::Diagnosed(original) => trial.last_steps.push(CustomerStep::SelectModel(original)),
        // Only the customer's words say so, and the reply has to explain that it matters.
        ModelSwitch::Reported(original) => {
            planner.observations.push(SetupObservation::SwitchedModel);
            trial.last_steps.push(CustomerStep::SelectModel(original));
        }
        // The general advice for this cause says all that we can.
        ModelSwitch::FromUnknownModel => return,
        ModelSwitch::NoSignOfSwitch => {}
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
    // An update is more trouble than an edit, so it ranks as `Partial`, below the way back. `is_simulated`
    // says that the tasks were seen to resume.
    if frees_every_task && let Some(fix) = trial.to_fix(FixQuality::Partial, Purpose::Resume) {
        planner.add_fix(Fix { is_simulated: true, ..fix });
    }
}
