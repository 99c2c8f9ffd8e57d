//! Finds the fixes for the cause of a customer's problem.
//!
//! Each fix starts as a `TrialSetup`, a copy of the customer's *setup* (their Eigent release, catalog and
//! model settings), which is changed until a simulated task gets through. The `Planner` collects the results.
//! The fix that gives the customer most of what they wanted, at the least cost, goes into the reply to them.
//!
//! A fix's [`FixQuality`] says how much that is. From the best, it is `Complete`, `Partial`,
//! `LastResort`, `GeneralAdvice`, `Guess` or `OnlyAsks`. The *goal* is what a simulated task has to do, such
//! as run at `max`.

mod add_entry;
mod advice;
mod catalog_step;
mod deliver;
mod deliver_parameters;
mod edited_entry_search;
mod effort;
mod effort_edits;
mod effort_from_error;
mod effort_loss;
mod effort_menu;
mod effort_not_in_entry;
mod effort_without_entry;
mod files;
mod finish;
mod finish_entries;
mod goal;
mod goal_search;
mod guessed_entry;
mod lost_task;
mod mend_provider;
mod mend_unsent;
mod mended_file;
mod model_switch;
mod new_entry;
mod no_effect;
mod original_search;
mod override_file;
mod parameters;
mod planner;
mod proof;
mod repair;
mod reproduce;
mod resume;
mod resume_effect;
mod revision_guesses;
mod trial_setup;
mod undoing;
mod updating;
mod way_back;
mod worth_asking;

use planner::Planner;

use super::cause::Cause;
use super::customer::Customer;
use super::diagnosis::Diagnosis;
use super::fix::{Fix, FixQuality, MissingInfo};
use super::observation::SetupObservation;

/// Returns the fixes, the best first, and what simulating the customer's setup has shown about the cause.
/// A request for more information counts as a fix, and comes last.
pub fn find_fixes<'a>(
    diagnosis: &'a Diagnosis,
    customer: &'a Customer<'a>,
) -> (Vec<Fix>, Vec<SetupObservation>) {
    let mut planner = Planner::new(diagnosis, customer);
    if diagnosis.depends_on_catalog() || customer.setup.is_catalog_rejected {
        // This corrects their `.env` and catalog file in `planner.starting_trial`, the trial that fixes start
        // from.
        files::correct_env_and_catalog(&mut planner);
    }
    offer_fixes_from_setup(&mut planner);

    let has_fix_from_setup = planner.has_fix();
    advice::offer_advice(&mut planner);
    if !has_fix_from_setup {
        // `causes.toml` lists what to ask the customer for when this cause can't be simulated.
        planner.ask_for_all(diagnosis.asks());
    }
    if planner.fixes.iter().all(|fix| fix.quality == FixQuality::Guess) {
        planner.ask_for(MissingInfo::Log);
    }

    let mut fixes = planner.fixes;
    fixes.sort_by_key(|fix| (fix.quality, fix.cost));
    choose_for_reply(&mut fixes);
    (fixes, planner.observations)
}

/// Offers the fixes that come from simulating the customer's own setup.
fn offer_fixes_from_setup(planner: &mut Planner) {
    let cause = planner.diagnosis.cause;
    // Eigent showed only a general notice, so there is no error to reproduce.
    if cause == Cause::DetailsHidden {
        lost_task::offer_fix_for_open_tool_call(planner);
        return;
    }
    if cause.is_about_resume() {
        resume::offer_fixes(planner);
        return;
    }

    let goal = planner.goal();
    planner.starting_trial.failing_effort = goal.effort();
    if planner.are_file_corrections_enough(goal) {
        files::offer_loading_catalog(planner, goal);
        return;
    }

    match cause {
        Cause::NoEffect => no_effect::offer_fixes(planner),
        Cause::InvalidOverride | Cause::OverrideScopeMismatch => override_file::offer_override_fixes(planner),
        Cause::UnsupportedEffort | Cause::EffortForUnknownModel => effort::offer_fixes(planner, goal),
        _ => {
            // Mending the simulated task helps only if it fails as the customer's task does.
            if planner.simulation_fails_as_reported(goal) {
                planner.repair_and_offer(planner.new_trial(), FixQuality::Complete, goal);
            }
        }
    }
}

/// Puts into the reply the first of the sorted fixes that is better than a guess, and every request.
fn choose_for_reply(fixes: &mut [Fix]) {
    let best_index = fixes.iter().position(|fix| fix.quality.is_better_than_a_guess());
    for (index, fix) in fixes.iter_mut().enumerate() {
        fix.is_in_reply = Some(index) == best_index || fix.quality == FixQuality::OnlyAsks;
    }
}
