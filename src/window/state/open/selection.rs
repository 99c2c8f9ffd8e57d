//! Which rows of the entry list are selected.
//!
//! One row is always the *lead*, which has the keyboard. Several rows can be selected only if they are all
//! entries.
//!
//! A slot is an entry of the document, valid or not. A scope is an entry's platform and model. The baseline
//! is the earlier version of the file that the edits are compared with.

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
    /// An entry that only the baseline has.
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
        match session.document.slots().first() {
            Some(slot) => Self::of(Selected::Entry(slot.id)),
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
    pub fn slots<'a>(&self, session: &'a Session) -> Vec<&'a WrittenEntry> {
        if !self.is_many() {
            return self.slot(session).into_iter().collect();
        }
        session
            .document
            .slots()
            .iter()
            .filter(|slot| self.many.contains(&slot.id))
            .collect()
    }

    /// The lead, if it is an entry of the document, whether valid or not.
    pub fn slot<'a>(&self, session: &'a Session) -> Option<&'a WrittenEntry> {
        session.document.slot(self.lead_id()?)
    }

    /// The lead, if it is a valid entry.
    pub fn entry<'a>(&self, session: &'a Session) -> Option<&'a Arc<Entry>> {
        self.slot(session)?.parsed.entry()
    }

    /// The lead as it is, or as it was before it was removed.
    pub fn entry_or_removed<'a>(&self, session: &'a Session) -> Option<&'a Arc<Entry>> {
        match &self.lead {
            // `preview` is the catalog of the baseline's valid entries.
            Selected::Removed(scope) => session.baseline().checked.valid_entries.get(scope),
            _ => self.entry(session),
        }
    }

    /// Brings the selection up to date after an edit, so that it holds nothing that the list no longer has.
    pub fn follow(&mut self, session: &Session) {
        if self.is_many() {
            let remaining: Vec<_> = self.slots(session).iter().map(|slot| slot.id).collect();
            self.many.clear();
            self.set(&remaining);
        }

        // A removed entry that has come back is selected as the entry that it is now.
        let document = &session.document;
        if let Selected::Removed(scope) = &self.lead
            && let Some(slot) = document.find(scope)
        {
            *self = Self::of(Selected::Entry(slot.id));
            return;
        }

        let has_row = match &self.lead {
            Selected::File => document.is_catalog(),
            Selected::Entry(id) => document.slot(*id).is_some(),
            // A removed entry has a row for as long as the comparison with the baseline lists it.
            Selected::Removed(scope) => session.comparison().find(scope).is_some(),
        };
        if !has_row {
            *self = Self::first(session);
        }
    }
}
