//! Changes as a reviewer reads them: removals first, and each distinct change once.

use foldhash::HashMap;

use super::change::{DigestCause, EntryChange};
use super::comparison::Comparison;
use crate::upstream::eigent::resume::Verdict;

/// Changes of one kind, with the same causes, reason and verdict.
#[derive(Clone, Debug)]
pub struct ChangeGroup {
    /// Never empty.
    pub changes: Vec<EntryChange>,
    pub causes: Vec<DigestCause>,
}

impl ChangeGroup {
    /// It stands for them all.
    pub fn first(&self) -> &EntryChange {
        &self.changes[0]
    }
}

impl Comparison {
    /// Removals, then changes, then additions, with those that may block Runs first.
    pub fn groups_of<'a>(&self, changes: impl IntoIterator<Item = &'a EntryChange>) -> Vec<ChangeGroup> {
        let (mut groups, mut places) = (Vec::new(), HashMap::default());
        for change in changes {
            let key = (change.kind(), change.reason(), self.causes(change));
            let place = *places.entry(key).or_insert_with_key(|(.., causes)| {
                groups.push(ChangeGroup { changes: Vec::new(), causes: causes.clone() });
                groups.len() - 1
            });
            groups[place].changes.push(change.clone());
        }
        groups.sort_by_key(|group| (group.first().kind(), group.first().verdict() != Verdict::Blocked));
        groups
    }
}
