//! Which entries are selected.

use std::sync::Arc;

use foldhash::HashSet;

use super::session::Session;
use crate::catalog::document::{EntryId, Slot};
use crate::upstream::eigent::{Entry, Scope};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Selected {
    /// What stands around the entries.
    File,
    Entry(EntryId),
    /// An entry that only the baseline has.
    Removed(Scope),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Selection {
    /// Where the keyboard is.
    pub lead: Selected,
    /// Where a range starts.
    pub anchor: Selected,
    /// Empty, or two entries or more with the lead among them.
    many: HashSet<EntryId>,
}

impl Selection {
    pub fn of(lead: Selected) -> Self {
        Self { anchor: lead.clone(), lead, many: HashSet::default() }
    }

    pub fn first(session: &Session) -> Self {
        Self::of(
            session
                .document
                .slots()
                .first()
                .map_or(Selected::File, |slot| Selected::Entry(slot.id)),
        )
    }

    /// Selects just these. The lead stays if it is among them.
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

    /// In the file's order.
    pub fn slots<'a>(&self, session: &'a Session) -> Vec<&'a Slot> {
        if !self.is_many() {
            return Vec::from_iter(self.slot(session));
        }
        session
            .document
            .slots()
            .iter()
            .filter(|slot| self.many.contains(&slot.id))
            .collect()
    }

    pub fn slot<'a>(&self, session: &'a Session) -> Option<&'a Slot> {
        session.document.slot(self.lead_id()?)
    }

    /// The lead, if it is a valid entry.
    pub fn entry<'a>(&self, session: &'a Session) -> Option<&'a Arc<Entry>> {
        self.slot(session)?.reading.entry()
    }

    /// The lead as it is, or as it was before it was removed.
    pub fn entry_or_removed<'a>(&self, session: &'a Session) -> Option<&'a Arc<Entry>> {
        match &self.lead {
            Selected::Removed(scope) => session.baseline().checked.preview.get(scope),
            _ => self.entry(session),
        }
    }

    /// Lets go of whatever the document no longer has.
    pub fn follow(&mut self, session: &Session) {
        if self.is_many() {
            let left: Vec<_> = self.slots(session).iter().map(|slot| slot.id).collect();
            self.many.clear();
            self.set(&left);
        }
        let document = &session.document;
        *self = match &self.lead {
            Selected::Entry(id) if document.slot(*id).is_none() => Self::first(session),
            Selected::Removed(scope) => match document.find(scope) {
                Some(slot) => Self::of(Selected::Entry(slot.id)),
                None if session.comparison().find(scope).is_some() => return,
                None => Self::first(session),
            },
            Selected::File if !document.is_catalog() => Self::first(session),
            _ => return,
        };
    }
}
