//! Fixes that rest on a customer's error alone. They are the fallback for when simulating the customer's task
//! has given no fix.
//!
//! Some are the advice that `causes.toml` lists for the error's cause. Others follow from what the error
//! names: if it says that the cap on output tokens is at most 8192, the fix sets `max_tokens` to 8192 in
//! *Model Parameters*, the box in Eigent's settings whose JSON goes into each request.
//!
//! Each fix is made on a *trial*, a copy of the customer's setup that records the changes made to it. Its
//! [`FixQuality`] says how good a fix it is, and the best one goes into the reply.

use super::deliver::Purpose;
use super::goal::Goal;
use super::parameters::edit_for_client_error;
use super::planner::Planner;
use super::trial_setup::TrialSetup;
use crate::tools::explain::cause::Cause;
use crate::tools::explain::causes::{Advice, Condition};
use crate::tools::explain::detail::Detail;
use crate::tools::explain::diagnosis::Diagnosis;
use crate::tools::explain::fix::{CustomerStep, FixCost, FixQuality, UpdateBenefit};
use crate::tools::explain::parameter_edit::ParameterEdit;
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
        if is_needed && condition_holds(&advice.when, planner) {
            offer_listed_advice(planner, advice);
        }
    }
}

/// Offers what follows from the platform, the key or the limit that the error names.
fn offer_from_error_details(planner: &mut Planner) {
    let diagnosis = planner.diagnosis;
    let edit = match diagnosis.cause {
        Cause::ClientRejected if diagnosis.detail == Detail::UnknownPlatform => {
            let meant_platform = diagnosis.platform.as_deref().and_then(platforms::nearest_platform);
            planner.offer_step(CustomerStep::Platform(meant_platform), FixQuality::Complete, FixCost::None);
            return;
        }
        Cause::ClientRejected => edit_for_rejected_key(planner),
        Cause::OutputCapTooLarge => edit_for_output_cap(diagnosis),
        _ => None,
    };
    if let Some(edit) = edit {
        let mut trial = planner.new_trial();
        trial.edit_parameters(edit);
        offer_if_edited(planner, trial, FixQuality::Complete);
    }
}

/// The edit to the key that Eigent's client library rejects, if the error names one.
fn edit_for_rejected_key(planner: &Planner) -> Option<ParameterEdit> {
    let key = planner.diagnosis.field.as_ref()?;
    // A key that Eigent adds because of the model's entry can't be edited in Model Parameters.
    if is_key_from_entry(key) {
        return None;
    }
    Some(edit_for_client_error(key, planner.customer.client()))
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

/// Whether the customer's case meets the condition. A part that is `None` is met by any case.
fn condition_holds(condition: &Condition, planner: &Planner) -> bool {
    let customer = planner.customer;
    let platform = customer.setup.scope().platform;
    let has_catalog_and_sure_names =
        customer.catalog_use == CatalogUse::Theirs && customer.is_sure_of_platform_and_model();
    let has_journal = customer.evidence.interrupted_tasks.is_some();
    let fits = |required: Option<bool>, actual: bool| required.is_none_or(|required| required == actual);

    // `by` is who rejected the task: Eigent, a gateway or the provider.
    let fits_rejecter = condition.by.is_none() || condition.by == planner.diagnosis.rejected_by;
    let is_on = |name: &str| name == &*platform;
    let fits_platform = condition.platform.as_deref().is_none_or(is_on)
        && !condition.not_platform.as_deref().is_some_and(is_on);

    fits_rejecter
        && fits_platform
        && fits(condition.has_catalog_and_sure_names, has_catalog_and_sure_names)
        && fits(condition.has_journal, has_journal)
        // Some models take no effort at all.
        && fits(condition.may_take_effort, customer.may_take_effort)
}

/// Offers one piece of advice from `causes.toml`, which is either a text or edits to Model Parameters.
fn offer_listed_advice(planner: &mut Planner, advice: &Advice) {
    let mut trial = planner.new_trial();
    trial.raise_cost_to(advice.cost);
    match &advice.text {
        Some(template) => offer_text(planner, trial, advice, template),
        None => {
            make_advised_edits(&mut trial, advice);
            offer_if_edited(planner, trial, advice.quality);
        }
    }
}

/// Offers the trial's steps followed by the text. A text changes nothing in the setup, so it isn't simulated.
fn offer_text(planner: &mut Planner, mut trial: TrialSetup, advice: &Advice, template: &str) {
    // Advice about Model Parameters is of no use until their Eigent has that box.
    if advice.in_parameters && trial.eigent_lacks_model_parameters() {
        trial
            .first_steps
            .insert(0, CustomerStep::Update(UpdateBenefit::HasModelParameters));
    }
    trial
        .last_steps
        .push(CustomerStep::Advice(trial.diagnosis.fill_template(template, model_name(&trial))));

    if let Some(fix) = trial.to_fix(advice.quality, Purpose::RunTasks) {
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
        // If we haven't, the error shows that they have the key. The simulation needs it too, to see whether
        // the new name works.
        if !are_parameters_known && advice.rename_to.is_some() {
            let any_cap = 4096;
            trial.setup.parameters.insert(key.clone(), any_cap.into());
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

/// If the trial edits Model Parameters, mends whatever else fails in it and offers it.
fn offer_if_edited(planner: &mut Planner, trial: TrialSetup, quality: FixQuality) {
    if !trial.parameter_edits.is_empty() {
        planner.repair_and_offer(trial, quality, Goal::TaskRunsAt(planner.customer.effort()));
    }
}
