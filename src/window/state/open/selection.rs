//! Which rows of the entry list are selected.
//!
//! One row is always the *lead*, which has the keyboard. Several rows can be selected only if they are all
//! entries.

use std::sync::Arc;

use foldhash::HashSet;

use super::session::Session;
use crate::catalog::document::{EntryId, WrittenEntry};
use crate::upstream::eigent::{Entry, Scope};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Selected {
    /// The catalog's own settings, such as its top-level revision.
    File,
    Entry(EntryId),
    /// The platform and model of an entry that only the baseline has, which is the earlier version of the
    /// file that the edits are compared with.
    Removed(Scope),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Selection {
    pub lead: Selected,
    /// The row from which Shift extends the selection.
    pub anchor: Selected,
    /// Empty if only the lead is selected. Otherwise all the selected entries, including the lead.
    many: HashSet<EntryId>,
}

impl Selection {
    pub fn of(lead: Selected) -> Self {
        Self { anchor: lead.clone(), lead, many: HashSet::default() }
    }

    /// The document's first entry, or its settings if it has no entry.
    pub fn first(session: &Session) -> Self {
        match session.document.written_entries().first() {
            Some(entry) => Self::of(Selected::Entry(entry.id)),
            None => Self::of(Selected::File),
        }
    }

    /// Selects just these entries. The lead stays if it is among them. An empty list changes nothing.
    pub fn set(&mut self, ids: &[EntryId]) {
        let Some(&first) = ids.first() else { return };
        if !self.lead_id().is_some_and(|lead| ids.contains(&lead)) {
            self.lead = Selected::Entry(first);
        }
        self.many = if ids.len() > 1 { ids.iter().copied().collect() } else { HashSet::default() };
    }

    pub fn lead_id(&self) -> Option<EntryId> {
        if let Selected::Entry(id) = self.lead { Some(id) } else { None }
    }

    pub fn is_many(&self) -> bool {
        !self.many.is_empty()
    }

    pub fn contains(&self, id: EntryId) -> bool {
        self.lead_id() == Some(id) || self.many.contains(&id)
    }

    /// The selected entries, in the file's order.
    pub fn written_entries<'a>(&self, session: &'a Session) -> Vec<&'a WrittenEntry> {
        if !self.is_many() {
            return self.written_entry(session).into_iter().collect();
        }
        session
            .document
            .written_entries()
            .iter()
            .filter(|entry| self.many.contains(&entry.id))
            .collect()
    }

    /// The lead, if it is an entry of the document, whether valid or not.
    pub fn written_entry<'a>(&self, session: &'a Session) -> Option<&'a WrittenEntry> {
        session.document.written_entry(self.lead_id()?)
    }

    /// The lead, if it is a valid entry.
    pub fn entry<'a>(&self, session: &'a Session) -> Option<&'a Arc<Entry>> {
        self.written_entry(session)?.parsed.entry()
    }

    /// The lead as it is, or as it was before it was removed.
    pub fn entry_or_removed<'a>(&self, session: &'a Session) -> Option<&'a Arc<Entry>> {
        match &self.lead {
            Selected::Removed(scope) => session.baseline().checked.valid_entries.get(scope),
            _ => self.entry(session),
        }
    }

    /// Brings the selection up to date after an edit, so that it holds nothing that the list no longer has.
    pub fn follow(&mut self, session: &Session) {
        if self.is_many() {
            let remaining: Vec<_> = self.written_entries(session).iter().map(|entry| entry.id).collect();
            self.many.clear();
            self.set(&remaining);
        }

        // A removed entry that has come back is selected as the entry that it is now.
        let document = &session.document;
        if let Selected::Removed(scope) = &self.lead
            && let Some(entry) = document.find(scope)
        {
            *self = Self::of(Selected::Entry(entry.id));
            return;
        }

        let has_row = match &self.lead {
            Selected::File => document.is_catalog(),
            Selected::Entry(id) => document.written_entry(*id).is_some(),
            // A removed entry has a row for as long as the comparison with the baseline lists it.
            Selected::Removed(scope) => session.comparison().find(scope).is_some(),
        };
        if !has_row {
            *self = Self::first(session);
        }
    }
}
