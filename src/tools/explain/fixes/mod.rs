//! The fixes for a cause. Each starts as a draft of the customer's setup, which `repair` takes on until nothing fails.

mod advice;
mod deliver;
mod draft;
mod effort;
mod files;
mod no_effect;
mod planner;
mod repair;
mod resume;
mod way_back;

use draft::Draft;
use planner::Planner;

use super::finding::{Cause, Diagnosis};
use super::fix::{Fix, Merit, Missing};
use super::insight::Insight;
use super::situation::Situation;

/// The fixes, the best first, and what the setup adds to the cause.
pub fn plan<'a>(finding: &'a Diagnosis, situation: &'a Situation<'a>) -> (Vec<Fix>, Vec<Insight>) {
    let start = Draft::new(finding, situation);
    let mut planner = Planner { finding, situation, start, fixes: Vec::new(), insights: Vec::new() };
    if finding.depends_on_catalog() || situation.setup.is_catalog_rejected {
        files::load_their_catalog(&mut planner);
    }
    fix_their_setup(&mut planner);
    let is_solved = planner.has_fix();
    advice::add(&mut planner, is_solved);
    if !is_solved {
        finding.asks().iter().for_each(|missing| planner.ask(*missing));
    }
    if planner.fixes.iter().all(|fix| fix.merit == Merit::Guess) {
        planner.ask(Missing::Log);
    }
    let Planner { mut fixes, insights, .. } = planner;
    fixes.sort_by_key(|fix| (fix.merit, fix.harm));
    let lead = fixes.iter().position(|fix| fix.merit < Merit::Guess);
    for (at, fix) in fixes.iter_mut().enumerate() {
        fix.is_in_reply = Some(at) == lead || fix.merit == Merit::Request;
    }
    (fixes, insights)
}

fn fix_their_setup(planner: &mut Planner) {
    let finding = planner.finding;
    if finding.cause.is_of_resume() || finding.cause == Cause::DetailsHidden {
        return resume::fix(planner);
    }
    let goal = planner.goal();
    planner.start.failed_at = goal.effort();
    if planner.is_loading_enough(goal) {
        return files::offer_loading(planner, goal);
    }
    match finding.cause {
        Cause::NoEffect => no_effect::fix(planner),
        Cause::InvalidOverride | Cause::OverrideScopeMismatch => files::fix_override(planner),
        Cause::UnsupportedEffort | Cause::EffortForUnknownModel => effort::fix(planner, goal),
        _ if planner.is_reproduced(goal) => {
            planner.offer(planner.start.clone(), Merit::Wanted, goal);
        }
        _ => {}
    }
}
