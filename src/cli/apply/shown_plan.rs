//! Chooses the plan that `modelcap use` shows, which says what a change of catalog does to tasks.
//!
//! A [`Rollout`] has two plans. `requested_plan` covers all that was asked for, and `plan` only the part that
//! needn't wait for an interrupted task. If it has a `stop`, nothing was changed.

use crate::base::redact::Shown;
use crate::cli::plan_output::PlanOutput;
use crate::tools::apply::Rollout;

/// What all formats share: the plan to show, and the sentence that says how much of it goes ahead.
pub(super) fn plan_output(rollout: &Rollout) -> PlanOutput {
    let (plan, sentence) = match &rollout.stop {
        Some(_) => (&rollout.requested_plan, Shown::from("Nothing goes ahead.")),
        None if rollout.waits.is_empty() => (&rollout.plan, Shown::from("It all goes ahead.")),
        None => (&rollout.plan, Shown::new(rollout.waits.headline())),
    };

    let mut output = PlanOutput::new(plan.clone(), rollout.report.clone());
    output.outcome_sentence = Some(sentence);
    output
}
