//! Works out the step of a fix that changes the customer's catalog: what has changed, how the customer gets
//! those changes, and what they do to interrupted tasks.
//!
//! The fix has been tried on a copy of the customer's setup: `trial.setup` is the changed copy, and
//! `trial.customer.setup` is what they run today. A task resumes only while its model's *digest*, a
//! fingerprint of the entry and the top-level revision, is the same as when it started.
//!
//! A customer's first catalog has to repeat Eigent's built-in entries. The revision of one of them isn't
//! public, so our version has a *placeholder* there. Its digest therefore differs from the real entry's.

use serde_json::Value;

use super::trial_setup::TrialSetup;
use crate::base::redact::{Hide, mask_json};
use crate::catalog::plan::{Baseline, BaselineVersion, ResumeRisk, TaskImpact};
use crate::catalog::proposal::{self, Proposal};
use crate::system::setup::Setup;
use crate::tools::explain::customer::Customer;
use crate::tools::explain::fix::{
    Attachment, CatalogChange, CatalogDelivery, FixCost, NEW_CATALOG_NAME, TaskCounts,
};
use crate::upstream::eigent::{Entry, PLACEHOLDER_REVISION, Scope};

/// How the trial's catalog differs from the one that it started with.
pub fn changes(trial: &TrialSetup) -> Vec<CatalogChange> {
    let old_catalog = &trial.original_catalog;
    let new_catalog = &trial.setup.catalog;

    let mut changes = Vec::new();
    if old_catalog.revision != new_catalog.revision {
        changes.push(CatalogChange::Revision {
            before: old_catalog.revision.clone(),
            after: new_catalog.revision.clone(),
        });
    }

    let mut restored_built_ins = Vec::new();
    for scope in &trial.touched_scopes {
        match (old_catalog.get(scope), new_catalog.get(scope)) {
            (None, Some(entry)) if trial.setup.rules.built_in().get(scope) == Some(entry) => {
                restored_built_ins.push(Entry::clone(entry));
            }
            (None, Some(entry)) => {
                changes.push(CatalogChange::Added(Entry::clone(entry), trial.entry_source.clone()))
            }
            (Some(_), None) => changes.push(CatalogChange::Removed(scope.clone())),
            (Some(before), Some(after)) if before != after => {
                changes
                    .push(CatalogChange::Edited { before: Entry::clone(before), after: Entry::clone(after) });
            }
            _ => {}
        }
    }
    if !restored_built_ins.is_empty() {
        changes.push(CatalogChange::BuiltIns(restored_built_ins));
    }
    changes
}

/// How the customer gets the changes: as an attached file, or as edits to make by hand. Returns `None` if
/// Eigent would reject the changed file, or if the reply would have to mask a part of an entry.
pub fn delivery(trial: &TrialSetup, changes: &[CatalogChange]) -> Option<CatalogDelivery> {
    if !changes.iter().flat_map(CatalogChange::written_entries).all(can_be_shown) {
        return None;
    }
    let their_file_name = trial.customer.evidence.catalog.as_ref().map(|file| file.name.clone());
    // Without the catalog's text, there is no file to attach.
    let Some(document) = &trial.original_document else {
        return Some(CatalogDelivery::ByHand(their_file_name));
    };

    let vetted = proposal_for(changes)
        .vet(document, &trial.setup.rules, &trial.setup.models)
        .ok()?;
    let text = vetted.splice().applied_to(document.text());
    match their_file_name {
        Some(name) => Some(CatalogDelivery::Corrected(Attachment { name, text })),
        None => Some(CatalogDelivery::New(Attachment { name: NEW_CATALOG_NAME.into(), text })),
    }
}

/// The proposal that makes these changes in a catalog's text.
fn proposal_for(changes: &[CatalogChange]) -> Proposal {
    let mut steps = Vec::new();
    for change in changes {
        match change {
            CatalogChange::Revision { after, .. } => {
                steps.push(proposal::ProposalStep::Revision(after.clone()))
            }
            CatalogChange::Removed(scope) => steps.push(proposal::ProposalStep::Remove(scope.clone().into())),
            CatalogChange::Added(..) | CatalogChange::Edited { .. } | CatalogChange::BuiltIns(_) => {
                steps.extend(change.written_entries().iter().cloned().map(proposal::ProposalStep::Put));
            }
        }
    }
    Proposal { steps, ..Proposal::default() }
}

/// Whether the reply can quote the entry whole. With a part masked, Eigent would reject it or never match it.
pub fn can_be_shown(entry: &Entry) -> bool {
    holds_no_secret(&entry.to_value())
}

pub fn holds_no_secret(value: &Value) -> bool {
    mask_json(value, Hide::Credentials) == *value
}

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
    let their_machine =
        Setup::from_facts(&trial.setup.rules, &trial.setup.models, trial.customer.evidence.interrupted_tasks);
    // The plan compares the changed catalog with the baseline, which is the catalog that they have today.
    let baseline = Baseline::deployed(BaselineVersion::of_catalog(&trial.original_catalog));
    let plan = their_machine.review(baseline, &*trial.setup.catalog);

    let mut cost = match plan.resume_risk() {
        // An entry is changed or removed, which blocks whatever tasks it has.
        ResumeRisk::Known | ResumeRisk::IfThereAreAny => FixCost::BlocksResume,
        // An entry is added, which matters only if the model has been used without one.
        ResumeRisk::IfAlreadyUsed => FixCost::MayBlockResume,
        ResumeRisk::None => FixCost::None,
    };
    // The plan has the placeholder on both sides, and so sees no change. But their Eigent has the real entry.
    let has_placeholder =
        matches!(delivery, CatalogDelivery::New(_)) && has_placeholder_for_model_in_use(trial);
    if has_placeholder {
        cost = cost.max(FixCost::MayBlockResume);
    }

    let entries_at_risk = plan.entries.iter().filter(|entry| entry.resume_risk != ResumeRisk::None);
    let scopes_at_risk = entries_at_risk.map(|entry| entry.scope().clone()).collect();
    let tasks = plan.interrupted_tasks.as_ref().map(|tasks| TaskCounts {
        unblocks: tasks.count(TaskImpact::is_unblocked),
        blocks: tasks.newly_blocked().len(),
    });
    EffectOnResume { cost, scopes_at_risk, has_placeholder, tasks }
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

/// Whether no task on these models runs on the customer's unchanged setup, so that none can be finished
/// first.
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
