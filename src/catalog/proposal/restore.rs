//! Makes the [`Proposal`]s (lists of edits, not applied yet) that take entries back to a *baseline*, which is
//! an earlier version of the file.
//!
//! For example, after `azure/east` is renamed to `azure/west`, [`Proposal::restore`] with either [`Scope`]
//! (platform and model) undoes the rename. `holding_back` has a similar proposal for the changes that need
//! approval.

use super::restorer::{Renames, Restorer};
use super::steps::{Proposal, ProposalStep};
use crate::catalog::document::Document;
use crate::catalog::impact::{Comparison, EntryChange};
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

    /// Reverts the *cosmetic* edits. Those alter no request, as when an entry's efforts are only put in
    /// another order. But they alter its digest, the hash that an interrupted task needs unchanged to resume.
    ///
    /// The file's top-level revision is part of every digest, so a change to it is cosmetic too.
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
        if let Some(revisions) = comparison.changed_top_level_revision() {
            steps.push(ProposalStep::Revision(revisions.before.clone()));
        }
        Self { label: "Revert edits that change only a digest".to_owned(), steps }
    }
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
