//! Fixes that rest on a customer's error alone. They are the fallback for when simulating the customer's task
//! has given no fix.
//!
//! Some are the advice that `causes.toml` lists for the error's cause. Others follow from what the error
//! names: if it says that the cap on output tokens is at most 8192, the fix sets `max_tokens` to 8192 in
//! *Model Parameters*, the box in Eigent's settings whose JSON goes into each request.

use super::deliver::Purpose;
use super::goal::Goal;
use super::parameters::edit_for_client_error;
use super::planner::Planner;
use super::trial_setup::TrialSetup;
use crate::tools::explain::causes::{Advice, Condition};
use crate::tools::explain::diagnosis::{Cause, Detail, Diagnosis};
use crate::tools::explain::fix::{CustomerStep, FixCost, Fulfilment, ParameterEdit, UpdateBenefit};
use crate::tools::explain::simulation_failure::is_key_from_entry;
use crate::tools::explain::their_catalog::CatalogUse;
use crate::upstream::platforms;

/// Offers the advice for the cause. If there is a fix already, only the advice marked `always` is offered.
pub fn offer_advice(planner: &mut Planner) {
    let had_fix = planner.has_fix();
    if !had_fix {
        offer_from_error_details(planner);
    }

    for advice in planner.diagnosis.advice() {
        let is_needed = advice.always || !had_fix;
        if !is_needed || !condition_holds(&advice.when, planner) {
            continue;
        }
        // A trial is a copy of the customer's setup.
        let mut trial = planner.new_trial();
        trial.raise_cost_to(advice.cost);
        match &advice.text {
            Some(template) => offer_text(planner, trial, advice, template),
            None => {
                make_advised_edits(&mut trial, advice);
                offer_if_edited(planner, trial, advice.fulfilment);
            }
        }
    }
}

/// Whether the case meets each part of the condition that is set.
fn condition_holds(condition: &Condition, planner: &Planner) -> bool {
    let customer = planner.customer;
    let platform = customer.setup.scope().platform;
    let has_catalog_and_firm_names = customer.catalog_use == CatalogUse::Theirs && customer.has_firm_names();
    let has_journal = customer.evidence.interrupted_tasks.is_some();

    let rejecter_fits = condition
        .by
        .is_none_or(|required| planner.diagnosis.rejected_by == Some(required));
    let platform_fits = condition.platform.as_deref().is_none_or(|required| required == &*platform)
        && condition.not_platform.as_deref().is_none_or(|excluded| excluded != &*platform);
    let files_fit = condition
        .has_catalog_and_firm_names
        .is_none_or(|required| required == has_catalog_and_firm_names)
        && condition.has_journal.is_none_or(|required| required == has_journal);
    let model_fits = condition
        .may_take_effort
        .is_none_or(|required| required == customer.may_take_effort);
    rejecter_fits && platform_fits && files_fit && model_fits
}

/// Offers advice that is only a text. It changes nothing in the setup, so there is nothing for
/// `repair_and_offer` to simulate. `offer_step` won't do either, as it would drop the trial's other steps.
fn offer_text(planner: &mut Planner, mut trial: TrialSetup, advice: &Advice, template: &str) {
    if advice.in_parameters && trial.eigent_lacks_model_parameters() {
        trial
            .first_steps
            .insert(0, CustomerStep::Update(UpdateBenefit::HasModelParameters));
    }
    trial
        .last_steps
        .push(CustomerStep::Advice(trial.diagnosis.fill_template(template, model_name(&trial))));

    if let Some(fix) = trial.to_fix(advice.fulfilment, Purpose::RunTasks) {
        planner.add_fix(fix);
    }
}

/// Removes, renames and sets the keys of Model Parameters that the advice names.
fn make_advised_edits(trial: &mut TrialSetup, advice: &Advice) {
    let are_parameters_known = trial.customer.facts.parameters.is_some();
    for key_template in &advice.remove {
        let key = trial.diagnosis.fill_template(key_template, model_name(trial)).to_string();
        // If we have seen Model Parameters and they lack the key, it comes from somewhere else.
        if are_parameters_known && !trial.setup.has_parameter(&key) {
            continue;
        }
        let edit = match &advice.rename_to {
            Some(new_key) => ParameterEdit::Rename { from: key, to: new_key.clone() },
            None => ParameterEdit::Remove(key),
        };
        trial.edit_parameters(edit);
    }

    for (key, value) in &advice.set {
        trial.edit_parameters(ParameterEdit::Set(key.clone(), value.clone()));
    }
}

/// The name of the customer's model, if the case shows it.
fn model_name<'a>(trial: &TrialSetup<'a>) -> Option<&'a str> {
    trial.customer.facts.model.as_ref().map(|model| model.value.as_str())
}

/// Offers what follows from the platform, the key or the limit that the error names.
fn offer_from_error_details(planner: &mut Planner) {
    let diagnosis = planner.diagnosis;
    let mut trial = planner.new_trial();
    match diagnosis.cause {
        Cause::ClientRejected if diagnosis.detail == Detail::UnknownPlatform => {
            // This fix is one step that needs no trial. The trial stays unedited, so it isn't offered below.
            let meant_platform = diagnosis.platform.as_deref().and_then(platforms::nearest_platform);
            planner.offer_step(CustomerStep::Platform(meant_platform), Fulfilment::Wanted, FixCost::None);
        }
        Cause::ClientRejected => {
            // A key that Eigent adds because of the model's entry can't be edited in Model Parameters.
            if let Some(key) = &diagnosis.field
                && !is_key_from_entry(key)
            {
                trial.edit_parameters(edit_for_client_error(key, planner.customer.client()));
            }
        }
        Cause::OutputCapTooLarge => {
            if let Some(edit) = edit_for_output_cap(diagnosis) {
                trial.edit_parameters(edit);
            }
        }
        _ => {}
    }
    offer_if_edited(planner, trial, Fulfilment::Wanted);
}

/// The edit that lowers the cap on output tokens to the limit in the error, if the error gives one.
fn edit_for_output_cap(diagnosis: &Diagnosis) -> Option<ParameterEdit> {
    let limit: u64 = diagnosis.limit.as_ref()?.parse().ok()?;
    let key = match diagnosis.field.as_deref() {
        // Eigent's client library, CAMEL, renames `max_tokens` for the Responses API, so `max_tokens` is what
        // the customer wrote.
        Some("max_output_tokens") | None => "max_tokens",
        Some(field) => field,
    };
    Some(ParameterEdit::Set(key.to_owned(), limit.into()))
}

/// Offers the trial if it edits Model Parameters.
fn offer_if_edited(planner: &mut Planner, trial: TrialSetup, fulfilment: Fulfilment) {
    if !trial.parameter_edits.is_empty() {
        planner.repair_and_offer(trial, fulfilment, Goal::RunsAt(planner.customer.effort()));
    }
}
