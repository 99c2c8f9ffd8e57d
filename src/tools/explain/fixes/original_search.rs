//! Tests a guess at the entry and the catalog's revision that an interrupted task started with.
//!
//! The task's record, an [`Attempt`], has only a *digest*, which is a hash of those two.

use std::sync::Arc;

use super::revision_guesses::with_lower_numbers;
use crate::upstream::eigent::resume::Attempt;
use crate::upstream::eigent::{Capability, Entry};

/// The parts of a catalog that give a task's digest.
pub(super) struct Original {
    pub(super) catalog_revision: String,
    pub(super) entry: Entry,
}

/// Checks whether the entry gives the task's digest under one of these catalog revisions.
pub(super) fn try_entry(attempt: &Attempt, entry: Entry, catalog_revisions: &[String]) -> Option<Original> {
    let entry = Arc::new(entry);
    for revision in catalog_revisions {
        if Capability::of_entry(&entry, Some(revision), attempt.transport).digest() == attempt.digest {
            return Some(Original { catalog_revision: revision.clone(), entry: Entry::clone(&entry) });
        }
    }
    None
}

/// The two revisions just before this one: `r7` gives `r6` and `r5`.
pub(super) fn likeliest_earlier_revisions(revision: &str) -> impl Iterator<Item = String> {
    const NUMBERS_BACK: usize = 2;
    with_lower_numbers(revision).into_iter().take(NUMBERS_BACK)
}
