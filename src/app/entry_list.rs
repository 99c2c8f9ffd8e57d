//! The rows of the entry list.

use super::{Selected, Session};
use crate::eigent::{Scope, names};
use crate::impact::ChangeKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListRow {
    /// An index into the document's slots.
    Entry(usize),
    /// An index into the impact's changes.
    Removed(usize),
}

#[derive(Default)]
pub struct EntryList {
    pub filter: String,
    rows: Vec<ListRow>,
    made_for: (u64, String),
}

impl EntryList {
    /// The entries that have every word of the filter, in the file's order, and then the removed ones.
    pub fn rows(&mut self, session: &Session) -> &[ListRow] {
        if (self.made_for.0, &self.made_for.1) != (session.version, &self.filter) {
            self.made_for = (session.version, self.filter.clone());
            let filter = names::lower(&self.filter);
            let words: Vec<_> = filter.split([' ', '/']).filter(|word| !word.is_empty()).collect();
            let matches = |scope: Option<&Scope>| {
                words
                    .iter()
                    .all(|word| scope.is_some_and(|s| s.model.contains(word) || s.platform.contains(word)))
            };
            let slots = session.document.slots().iter().enumerate();
            let entries = slots.filter(|(_, slot)| words.is_empty() || matches(slot.reading.scope()));
            let changes = session.impact.flagged().iter().enumerate();
            let removed =
                changes.filter(|(_, c)| c.kind() == ChangeKind::Removed && matches(Some(&c.entry().scope)));
            self.rows.clear();
            self.rows.extend(entries.map(|(index, _)| ListRow::Entry(index)));
            self.rows.extend(removed.map(|(index, _)| ListRow::Removed(index)));
        }
        &self.rows
    }
}

impl ListRow {
    pub fn selection(self, session: &Session) -> Selected {
        match self {
            Self::Entry(index) => Selected::Entry(session.document.slots()[index].id),
            Self::Removed(index) => Selected::Removed(session.impact.changes[index].entry().scope.clone()),
        }
    }
}
