//! What a fix to a customer's catalog does to their interrupted tasks.
//!
//! A task resumes only while its model's entry and the top-level revision are as they were when it started.
//! The fix has been tried on a *trial*, in which `original_catalog` is their catalog before the fix and
//! `setup.catalog` is the one after.
//!
//! A customer's first catalog has to repeat Eigent's built-in entries. One of those has a revision that isn't
//! public, so we write a made-up one, the *placeholder*. That keeps the tasks on that model from resuming.

use super::trial_setup::TrialSetup;
use crate::catalog::plan::{Baseline, BaselineVersion, Plan, ResumeRisk, TaskImpact};
use crate::system::setup::Setup;
use crate::tools::explain::customer::Customer;
use crate::tools::explain::fix::{CatalogDelivery, FixCost, TaskCounts};
use crate::upstream::eigent::{PLACEHOLDER_REVISION, Scope};

/// What a change to the catalog does to interrupted tasks.
pub struct EffectOnResume {
    pub cost: FixCost,
    /// The models whose interrupted tasks may not resume afterwards.
    pub scopes_at_risk: Vec<Scope>,
    /// Whether the attached file brings the placeholder to a model that may have interrupted tasks.
    pub has_placeholder: bool,
    /// How many tasks are affected. It is `None` without a journal.
    pub tasks: Option<TaskCounts>,
}

/// Reviews the trial's changes to the catalog against the customer's interrupted tasks.
pub fn effect_on_resume(trial: &TrialSetup, delivery: &CatalogDelivery) -> EffectOnResume {
    let plan = review(trial);

    // The plan has the placeholder on both sides, and so sees no change. But their Eigent has the real entry.
    let has_placeholder =
        matches!(delivery, CatalogDelivery::New(_)) && has_placeholder_for_model_in_use(trial);

    let entries_at_risk = plan.entries.iter().filter(|entry| entry.resume_risk != ResumeRisk::None);
    EffectOnResume {
        cost: cost_of(plan.resume_risk(), has_placeholder),
        scopes_at_risk: entries_at_risk.map(|entry| entry.scope().clone()).collect(),
        has_placeholder,
        tasks: plan.interrupted_tasks.as_ref().map(|tasks| TaskCounts {
            unblocks: tasks.count(TaskImpact::is_unblocked),
            blocks: tasks.newly_blocked().len(),
        }),
    }
}

/// The same review that `modelcap diff` makes of an edit, but with the customer's release and tasks.
fn review(trial: &TrialSetup) -> Plan {
    let their_tasks = trial.customer.evidence.interrupted_tasks;
    let reviewer = Setup::from_facts(&trial.setup.rules, &trial.setup.models, their_tasks);
    let before = Baseline::deployed(BaselineVersion::of_catalog(&trial.original_catalog));
    reviewer.review(before, &*trial.setup.catalog)
}

fn cost_of(risk: ResumeRisk, has_placeholder: bool) -> FixCost {
    match risk {
        // An entry is changed or removed, which blocks whatever tasks it has.
        ResumeRisk::Known | ResumeRisk::IfThereAreAny => FixCost::BlocksResume,
        // An entry is added, which matters only if the model has been used without one.
        ResumeRisk::IfAlreadyUsed => FixCost::MayBlockResume,
        ResumeRisk::None if has_placeholder => FixCost::MayBlockResume,
        ResumeRisk::None => FixCost::None,
    }
}

/// Whether an entry has the placeholder revision, and the customer may have an interrupted task on its model.
fn has_placeholder_for_model_in_use(trial: &TrialSetup) -> bool {
    let entries = trial.setup.catalog.entries();
    entries.iter().any(|entry| {
        entry.revision == PLACEHOLDER_REVISION && may_have_interrupted_task(trial.customer, &entry.scope)
    })
}

/// Without the customer's list of interrupted tasks, any model may have one.
fn may_have_interrupted_task(customer: &Customer, scope: &Scope) -> bool {
    match customer.evidence.interrupted_tasks {
        Some(tasks) => tasks.iter().any(|task| task.scope().as_ref() == Some(scope)),
        None => true,
    }
}

/// Whether every task on these models fails on the customer's unchanged setup. They are normally told to
/// finish their tasks before they apply a fix, which would then be pointless.
pub fn fails_every_task_at_present(customer: &Customer, scopes: &[Scope]) -> bool {
    let their_setup = &customer.setup;
    if their_setup.is_catalog_rejected {
        return true;
    }
    // Only the model that the case is about can be simulated, and only if its platform and name are known.
    let is_only_their_model =
        customer.has_platform_and_model() && scopes.iter().all(|scope| *scope == their_setup.scope());
    let default_effort = None;
    is_only_their_model && their_setup.simulation(default_effort).fails()
}
