//! Takes the risky changes out of an edited catalog, and keeps the safe ones. This is what `--only-safe`
//! does.
//!
//! The [`Plan`] is the review of the edits, and says which of them need approval. For example, an edit adds
//! `azure/west` and removes `azure/east`. The removal needs approval, so the [`Proposal`] (a list of edits
//! that isn't applied yet) puts `azure/east` back from the *baseline*, which is the version before the edits.
//!
//! The file also has a top-level revision, which is part of every entry's *digest*. That is the hash which an
//! interrupted task needs unchanged to resume.

use super::restorer::{Renames, Restorer};
use super::steps::{Proposal, ProposalStep};
use crate::catalog::document::Document;
use crate::catalog::plan::{Plan, PlanEntry, ResumeRisk};

impl Proposal {
    /// Reverts the changes that the plan holds back until somebody approves them, and keeps the rest.
    /// The proposal has no steps if there are no such changes.
    pub fn revert_unapproved(plan: &Plan, document: &Document) -> Self {
        let mut steps = Vec::new();
        // A plan can compare with several versions, such as the deployed file and the one on disk. Each
        // change goes back to the version that it was compared with.
        for (version_index, version) in plan.baseline().versions().iter().enumerate() {
            let unapproved: Vec<&PlanEntry> = plan
                .unapproved_entries()
                .filter(|entry| entry.version_index == version_index)
                .collect();
            steps.extend(steps_to_revert(&unapproved, plan, &version.document, document));
        }
        Self { label: "Hold back what needs approval".to_owned(), steps }
    }
}

/// The steps that take the `unapproved` entries of a plan back to the `baseline` that they were compared
/// with.
fn steps_to_revert(
    unapproved: &[&PlanEntry],
    plan: &Plan,
    baseline: &Document,
    document: &Document,
) -> Vec<ProposalStep> {
    // An entry that needs approval only because of the top-level revision has no edit of its own to revert.
    let edited_entries = unapproved.iter().filter(|entry| entry.change.entry_itself_differs());
    // A rename is a removal and an addition. If only the removal needs approval, the new name can stay.
    let restorer = Restorer::new(baseline, document, Renames::Ignored);
    let mut steps = restorer.steps(edited_entries.map(|entry| entry.scope()));

    // The top-level revision is part of every digest, so tasks resume only if it goes back too.
    if let Some(entry) = unapproved.iter().find(|entry| may_block_tasks(entry))
        && let Some(revisions) = plan.comparison_of(entry).changed_top_level_revision()
    {
        steps.push(ProposalStep::Revision(revisions.before.clone()));
    }
    steps
}

/// Whether the change keeps interrupted tasks from resuming, and there may be such tasks.
fn may_block_tasks(entry: &PlanEntry) -> bool {
    entry.change.blocks_resume() && entry.resume_risk != ResumeRisk::None
}
