//! Fixes for a rejected effort when the failure can't be simulated, so that there is only the error to go by.
//!
//! For example, if the error rejects `max` and lists `low`, `medium` and `high`, the fix is to choose `high`.
//! *Model Parameters* is the box in Eigent's settings whose JSON goes into each request.

use super::goal::Goal;
use super::planner::Planner;
use super::trial_setup::TrialSetup;
use crate::tools::explain::cause::Cause;
use crate::tools::explain::fix::{CustomerStep, FixCost, FixQuality, MissingInfo};
use crate::tools::explain::parameter_edit::ParameterEdit;
use crate::upstream::eigent::Effort;
use crate::upstream::platforms::Client;

/// Offers one fix, in the place where the rejected effort was set: Model Parameters or Eigent's effort menu.
pub fn fix_from_error_alone(planner: &mut Planner) {
    let diagnosis = planner.diagnosis;
    if diagnosis.cause != Cause::UnsupportedEffort {
        return;
    }
    // These are the efforts that the error lists as accepted, or else those that it doesn't rule out.
    let efforts_left = planner.customer.efforts_left(diagnosis).unwrap_or_default();
    // If the error names none of Eigent's efforts, the highest effort that is left counts as the nearest.
    let nearest = diagnosis.rejected_effort().unwrap_or(Effort::Max).nearest(&efforts_left);

    // The client for `anthropic` drops Eigent's effort, so one that got past it is from Model Parameters.
    let got_past_anthropic_client =
        planner.customer.client() == Some(Client::Anthropic) && diagnosis.is_from_provider_or_gateway();
    if got_past_anthropic_client && let Some(nearest) = nearest {
        replace_effort_in_parameters(planner, nearest);
        return;
    }

    // A word that Eigent's menu lacks, such as `minimal`, was written into Model Parameters by hand.
    let is_hand_written = diagnosis.effort.as_deref().is_some_and(|word| Effort::parse(word).is_none());
    if is_hand_written {
        remove_effort_from_parameters(planner);
        return;
    }

    if let Some(nearest) = nearest {
        choose_in_menu(planner, nearest);
    }
}

fn replace_effort_in_parameters(planner: &mut Planner, effort: Effort) {
    let mut trial = planner.new_trial();
    trial.set_effort_in_parameters(effort);
    offer_edit(planner, trial);
}

fn remove_effort_from_parameters(planner: &mut Planner) {
    let mut trial = planner.new_trial();
    trial.edit_parameters(ParameterEdit::Remove("reasoning_effort".to_owned()));
    offer_edit(planner, trial);
}

/// Offers the edit that was made in `trial`, a copy of the customer's setup. That copy can't show their
/// error, but it can show that the edit breaks nothing else.
fn offer_edit(planner: &mut Planner, trial: TrialSetup) {
    planner.repair_and_offer(trial, FixQuality::Complete, Goal::TASK_RUNS_AT_DEFAULT);
}

fn choose_in_menu(planner: &mut Planner, effort: Effort) {
    planner.offer_step(CustomerStep::ChooseEffort(Some(effort)), FixQuality::Partial, FixCost::None);
    // With the answers to these, a lasting fix can follow.
    planner.ask_for_all(&[MissingInfo::Platform, MissingInfo::Model, MissingInfo::Catalog]);
}
