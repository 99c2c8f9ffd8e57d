//! Fixes that rest on a customer's error alone: the advice that `causes.toml` lists for the error's cause,
//! and what follows from the key or limit that the error names.
//!
//! They are the fallback for when simulating the customer's *setup* (their model, catalog and settings) has
//! given no fix. The *case* is all that the customer sent. A fix is made on a *draft*, a copy of the setup.
//! Its *merit* is how much of the customer's wish it grants, and its *harm* is what it costs them. *Model
//! Parameters* is the box in Eigent's settings whose JSON goes into each request.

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
        let mut draft = planner.new_draft();
        draft.raise_harm_to(advice.harm);
        match &advice.text {
            Some(template) => offer_text(planner, draft, advice, template),
            None => {
                make_advised_edits(&mut draft, advice);
                offer_if_edited(planner, draft, advice.merit);
            }
        }
    }
}

/// Whether the case meets each part of the condition that is set.
fn condition_holds(condition: &Condition, planner: &Planner) -> bool {
    let situation = planner.situation;
    let platform = situation.setup.scope().platform;
    // The case has the catalog that Eigent reads, and the names of the platform and the model are sure.
    let has_catalog = situation.catalog_use == CatalogUse::Theirs && situation.has_firm_names();
    let has_journal = situation.evidence.interrupted_tasks.is_some();

    condition
        .by
        .is_none_or(|required| planner.diagnosis.rejected_by == Some(required))
        && condition.platform.as_deref().is_none_or(|required| required == &*platform)
        && condition.not_platform.as_deref().is_none_or(|excluded| excluded != &*platform)
        && condition.has_catalog.is_none_or(|required| required == has_catalog)
        && condition.has_journal.is_none_or(|required| required == has_journal)
        && condition
            .may_reason
            .is_none_or(|required| required == situation.may_take_effort)
}

/// Offers advice that is only a text. It changes nothing in the setup, so it can't be simulated.
fn offer_text(planner: &mut Planner, mut draft: TrialSetup, advice: &Advice, template: &str) {
    if advice.in_parameters && draft.eigent_lacks_model_parameters() {
        draft
            .first_steps
            .insert(0, CustomerStep::Update(UpdateBenefit::HasModelParameters));
    }
    draft
        .last_steps
        .push(CustomerStep::Advice(draft.diagnosis.fill_template(template, model_name(&draft))));

    if let Some(fix) = draft.to_fix(advice.merit, Purpose::RunTasks) {
        planner.add_fix(fix);
    }
}

/// Removes, renames and sets the keys of Model Parameters that the advice names.
fn make_advised_edits(draft: &mut TrialSetup, advice: &Advice) {
    let are_parameters_known = draft.situation.facts.parameters.is_some();
    for key_template in &advice.remove {
        let key = draft.diagnosis.fill_template(key_template, model_name(draft)).to_string();
        // If we have seen Model Parameters and they lack the key, it comes from somewhere else.
        if are_parameters_known && !draft.setup.has_parameter(&key) {
            continue;
        }
        let edit = match &advice.rename_to {
            Some(new_key) => ParameterEdit::Rename { from: key, to: new_key.clone() },
            None => ParameterEdit::Remove(key),
        };
        draft.edit_parameters(edit);
    }

    for (key, value) in &advice.set {
        draft.edit_parameters(ParameterEdit::Set(key.clone(), value.clone()));
    }
}

/// The name of the customer's model, if the case shows it.
fn model_name<'a>(draft: &TrialSetup<'a>) -> Option<&'a str> {
    draft.situation.facts.model.as_ref().map(|model| model.value.as_str())
}

/// Offers what follows from the platform, the key or the limit that the error names.
fn offer_from_error_details(planner: &mut Planner) {
    let diagnosis = planner.diagnosis;
    let mut draft = planner.new_draft();
    match diagnosis.cause {
        Cause::ClientRejected if diagnosis.detail == Detail::UnknownPlatform => {
            let meant_platform = diagnosis.platform.as_deref().and_then(platforms::nearest_platform);
            planner.offer_step(CustomerStep::Platform(meant_platform), Fulfilment::Wanted, FixCost::None);
        }
        Cause::ClientRejected => {
            // A key that Eigent adds because of the model's entry can't be edited in Model Parameters.
            if let Some(key) = &diagnosis.field
                && !is_key_from_entry(key)
            {
                draft.edit_parameters(edit_for_client_error(key, planner.situation.client()));
            }
        }
        Cause::OutputCapTooLarge => {
            if let Some(edit) = edit_for_output_cap(diagnosis) {
                draft.edit_parameters(edit);
            }
        }
        _ => {}
    }
    offer_if_edited(planner, draft, Fulfilment::Wanted);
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

/// Offers the draft if it edits Model Parameters.
fn offer_if_edited(planner: &mut Planner, draft: TrialSetup, merit: Fulfilment) {
    if !draft.parameter_edits.is_empty() {
        planner.repair_and_offer(draft, merit, Goal::RunsAt(planner.situation.effort()));
    }
}
