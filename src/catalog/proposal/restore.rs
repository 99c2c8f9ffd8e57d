//! Makes the [`Proposal`]s (lists of edits, not applied yet) that take entries back to a *baseline*, which is
//! an earlier version of the file.
//!
//! The three differ in which entries they take back: those that the user names, those that still need
//! approval, or those whose edit changes no request. For example, after `azure/east` is renamed to
//! `azure/west`, [`Proposal::restore`] with either [`Scope`] (platform and model) undoes the rename.

use super::restorer::{Renames, Restorer};
use super::steps::{Proposal, ProposalStep};
use crate::catalog::document::Document;
use crate::catalog::impact::{Comparison, EntryChange};
use crate::catalog::plan::{Plan, PlanEntry, ResumeRisk};
use crate::upstream::eigent::{Entry, Scope};

impl Proposal {
    /// Makes these scopes what they are in `baseline`: an added entry goes, a removed one returns to its
    /// place, and a renamed one gets its name back. The file's own earlier text returns byte for byte.
    pub fn restore<'a>(
        scopes: impl IntoIterator<Item = &'a Scope>,
        baseline: &Document,
        document: &Document,
    ) -> Self {
        let restorer = Restorer::new(baseline, document, Renames::Undone);
        Self::counted("Revert", restorer.steps(scopes))
    }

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

    /// Reverts the changes that alter no request, such as a new revision, but do alter a digest, the hash
    /// that an interrupted task needs unchanged to resume. The proposal has no steps if there are no such
    /// changes.
    pub fn undo_cosmetic(comparison: &Comparison) -> Self {
        let mut steps = Vec::new();
        for change in comparison.changed_or_removed() {
            let Some(old_entry) = entry_before_cosmetic_edit(change) else { continue };
            // An override is a file with only one entry, which has a step of its own to replace it.
            if comparison.compares_overrides() {
                steps.push(ProposalStep::Override(old_entry));
            } else {
                steps.push(ProposalStep::Put(old_entry));
            }
        }
        if let Some(revisions) = comparison.moved_revision() {
            steps.push(ProposalStep::Revision(revisions.before.clone()));
        }
        Self { label: "Revert edits that change only a digest".to_owned(), steps }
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
        && let Some(revisions) = plan.comparison_of(entry).moved_revision()
    {
        steps.push(ProposalStep::Revision(revisions.before.clone()));
    }
    steps
}

/// Whether the change keeps interrupted tasks from resuming, and there may be such tasks.
fn may_block_tasks(entry: &PlanEntry) -> bool {
    entry.change.blocks_resume() && entry.resume_risk != ResumeRisk::None
}

/// The entry as it was, if it has been edited in a way that alters no request.
fn entry_before_cosmetic_edit(change: &EntryChange) -> Option<Entry> {
    // `fields` is empty if only the top-level revision changes the digest. That has a step of its own.
    if change.fields.is_empty() || !change.is_cosmetic() {
        return None;
    }
    let old_entry = change.before()?;
    Some(Entry::clone(old_entry))
}
