//! Finds the fixes for the cause of a customer's problem.
//!
//! Each fix starts as a `Draft`, a copy of the customer's setup that is changed until their task would get
//! through. The `Planner` collects the results.
//!
//! The *setup* is the customer's Eigent release, catalog and model settings, and *following* it means
//! simulating a task on it. The *goal* is what a fix has to achieve, such as a task that works at one effort.
//! A fix's [`Fulfilment`] is how much of their wish the customer gets, and its *harm* is what it costs them. For
//! both, less is better. The *reply* is the message that goes back to the customer.

mod advice;
mod catalog_step;
mod deliver;
mod effort;
mod effort_edits;
mod files;
mod goal;
mod no_effect;
mod parameters;
mod planner;
mod register;
mod repair;
mod resume;
mod trial_setup;
mod way_back;

use planner::Planner;

use super::diagnosis::{Cause, Diagnosis};
use super::fix::{Fix, Fulfilment, MissingInfo};
use super::observation::SetupObservation;
use super::reconstructed_setup::ReconstructedSetup;

/// Returns the fixes, the best first, and what following the customer's setup has shown about the cause.
/// A request for more information counts as a fix, and comes last.
pub fn find_fixes<'a>(
    diagnosis: &'a Diagnosis,
    situation: &'a ReconstructedSetup<'a>,
) -> (Vec<Fix>, Vec<SetupObservation>) {
    let mut planner = Planner::new(diagnosis, situation);
    if diagnosis.depends_on_catalog() || situation.setup.is_catalog_rejected {
        // This corrects their `.env` and catalog file in `planner.start`, the draft that fixes start from.
        files::load_their_catalog(&mut planner);
    }
    offer_fixes_from_setup(&mut planner);

    let has_fix_from_setup = planner.has_fix();
    advice::offer_advice(&mut planner);
    if !has_fix_from_setup {
        planner.ask_for_all(diagnosis.asks());
    }
    if planner.fixes.iter().all(|fix| fix.merit == Fulfilment::Guess) {
        planner.ask_for(MissingInfo::Log);
    }

    let mut fixes = planner.fixes;
    fixes.sort_by_key(|fix| (fix.merit, fix.harm));
    choose_for_reply(&mut fixes);
    (fixes, planner.insights)
}

/// Offers the fixes that come from following the customer's own setup.
fn offer_fixes_from_setup(planner: &mut Planner) {
    let cause = planner.diagnosis.cause;
    // Eigent showed only a general notice, so there is no error to reproduce.
    if cause == Cause::DetailsHidden {
        resume::offer_fix_for_open_tool_call(planner);
        return;
    }
    if cause.is_about_resume() {
        resume::offer_fixes(planner);
        return;
    }

    let goal = planner.goal();
    planner.start.failing_effort = goal.effort();
    if planner.is_loading_catalog_enough(goal) {
        files::offer_loading_catalog(planner, goal);
        return;
    }

    match cause {
        Cause::NoEffect => no_effect::offer_fixes(planner),
        Cause::InvalidOverride | Cause::OverrideScopeMismatch => files::offer_override_fixes(planner),
        Cause::UnsupportedEffort | Cause::EffortForUnknownModel => effort::offer_fixes(planner, goal),
        _ => {
            // Mending the simulated task helps only if it fails as the customer's task does.
            if planner.is_reproduced(goal) {
                planner.repair_and_offer(planner.new_draft(), Fulfilment::Wanted, goal);
            }
        }
    }
}

/// Puts into the reply the first of the sorted fixes that is better than a guess, and every request.
fn choose_for_reply(fixes: &mut [Fix]) {
    let best_index = fixes.iter().position(|fix| fix.merit < Fulfilment::Guess);
    for (index, fix) in fixes.iter_mut().enumerate() {
        fix.is_in_reply = Some(index) == best_index || fix.merit == Fulfilment::Request;
    }
}
