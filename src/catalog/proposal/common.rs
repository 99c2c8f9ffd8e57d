//! Many entries seen as one, for editing them together.

use crate::catalog::document::{Document, EntryId};
use crate::catalog::impact::behaves_like;
use crate::upstream::eigent::{Effort, Entry, Transport};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shared<T> {
    Same(T),
    Mixed,
}

impl<T: PartialEq> Shared<T> {
    /// `None` without values.
    fn of(mut values: impl Iterator<Item = T>) -> Option<Self> {
        let first = values.next()?;
        Some(if values.all(|value| value == first) { Self::Same(first) } else { Self::Mixed })
    }
}

/// A default, a mapping or a choice of transport can be set on all only if all have that effort or transport.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Common {
    pub count: usize,
    pub default_effort: Shared<Effort>,
    pub default_transport: Shared<Transport>,
    pub tools_transport: Shared<Option<Transport>>,
    supports: [Shared<bool>; Effort::ALL.len()],
    sent: [Option<Shared<Effort>>; Effort::ALL.len()],
    declares: [Shared<bool>; Transport::ALL.len()],
}

impl Common {
    /// `None` without entries.
    pub fn of<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Option<Self> {
        let entries: Vec<_> = entries.into_iter().collect();
        let each = || entries.iter();
        let whether = |has: &dyn Fn(&Entry) -> bool| {
            Shared::of(each().map(|entry| has(entry))).unwrap_or(Shared::Mixed)
        };
        Some(Self {
            count: entries.len(),
            default_effort: Shared::of(each().map(|entry| entry.default_effort))?,
            default_transport: Shared::of(each().map(|entry| entry.default_transport))?,
            tools_transport: Shared::of(each().map(|entry| entry.tools_transport))?,
            supports: Effort::ALL.map(|effort| whether(&|entry| entry.efforts.contains(&effort))),
            sent: Effort::ALL.map(|effort| Shared::of(each().filter_map(|entry| entry.mapping.get(effort)))),
            declares: Transport::ALL.map(|transport| whether(&|entry| entry.transports.contains(&transport))),
        })
    }

    pub fn supports(&self, effort: Effort) -> Shared<bool> {
        self.supports[effort as usize]
    }

    /// Among those that support it. `None` if none does.
    pub fn sent(&self, effort: Effort) -> Option<Shared<Effort>> {
        self.sent[effort as usize]
    }

    pub fn declares(&self, transport: Transport) -> Shared<bool> {
        self.declares[transport as usize]
    }
}

/// The entries that behave like `entry`, on any platform, in the file's order.
pub fn family(document: &Document, entry: &Entry) -> Vec<EntryId> {
    let slots = document.slots().iter();
    slots
        .filter(|slot| slot.reading.entry().is_some_and(|other| behaves_like(entry, other)))
        .map(|slot| slot.id)
        .collect()
}
