//! Sums up several entries, so that the user can edit them together in one form.
//!
//! If one entry's default effort is `low` and another's is `high`, the form gets `Mixed` for that setting. If
//! both have `low`, it gets `Same(Low)`.

use crate::catalog::document::{Document, EntryId};
use crate::catalog::impact::behaves_like;
use crate::upstream::eigent::{Effort, Entry, Transport};

/// One setting across several entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SameOrMixed<T> {
    /// Every entry has this value.
    Same(T),
    Mixed,
}

impl<T: PartialEq> SameOrMixed<T> {
    /// `None` if there are no values.
    fn of(mut values: impl Iterator<Item = T>) -> Option<Self> {
        let first = values.next()?;
        if values.all(|value| value == first) { Some(Self::Same(first)) } else { Some(Self::Mixed) }
    }
}

/// The settings of several entries, each with its value if the entries agree on it.
///
/// A default, a mapping or a choice of transport can be set on all of the entries only if they all have that
/// effort or transport. [`Self::supports`] and [`Self::declares`] tell whether they do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommonSettings {
    /// The number of entries.
    pub count: usize,
    pub default_effort: SameOrMixed<Effort>,
    pub default_transport: SameOrMixed<Transport>,
    pub tools_transport: SameOrMixed<Option<Transport>>,
    // These arrays are in the order of `Effort::ALL` and `Transport::ALL`.
    supports: [SameOrMixed<bool>; Effort::ALL.len()],
    sent: [Option<SameOrMixed<Effort>>; Effort::ALL.len()],
    declares: [SameOrMixed<bool>; Transport::ALL.len()],
}

impl CommonSettings {
    /// `None` if there are no entries.
    pub fn of<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Option<Self> {
        let entries: Vec<_> = entries.into_iter().collect();
        Some(Self {
            count: entries.len(),
            default_effort: SameOrMixed::of(entries.iter().map(|entry| entry.default_effort))?,
            default_transport: SameOrMixed::of(entries.iter().map(|entry| entry.default_transport))?,
            tools_transport: SameOrMixed::of(entries.iter().map(|entry| entry.tools_transport))?,
            supports: Effort::ALL.map(|effort| all_support(&entries, effort)),
            sent: Effort::ALL.map(|effort| all_send_as(&entries, effort)),
            declares: Transport::ALL.map(|transport| all_declare(&entries, transport)),
        })
    }

    /// Whether the entries support this effort.
    pub fn supports(&self, effort: Effort) -> SameOrMixed<bool> {
        self.supports[effort as usize]
    }

    /// What this effort is sent as, by the entries that support it. `None` if none of them does.
    pub fn sent(&self, effort: Effort) -> Option<SameOrMixed<Effort>> {
        self.sent[effort as usize]
    }

    /// Whether the entries declare this transport.
    pub fn declares(&self, transport: Transport) -> SameOrMixed<bool> {
        self.declares[transport as usize]
    }
}

fn all_support(entries: &[&Entry], effort: Effort) -> SameOrMixed<bool> {
    let answers = entries.iter().map(|entry| entry.efforts.contains(&effort));
    SameOrMixed::of(answers).unwrap_or(SameOrMixed::Mixed)
}

fn all_send_as(entries: &[&Entry], effort: Effort) -> Option<SameOrMixed<Effort>> {
    let sent_efforts = entries.iter().filter_map(|entry| entry.mapping.get(effort));
    SameOrMixed::of(sent_efforts)
}

fn all_declare(entries: &[&Entry], transport: Transport) -> SameOrMixed<bool> {
    let answers = entries.iter().map(|entry| entry.transports.contains(&transport));
    SameOrMixed::of(answers).unwrap_or(SameOrMixed::Mixed)
}

/// The entries with the same efforts, mapping, defaults and transports as `entry`, on any platform.
/// They are in the file's order.
pub fn entries_behaving_like(document: &Document, entry: &Entry) -> Vec<EntryId> {
    let mut ids = Vec::new();
    for written_entry in document.written_entries() {
        if let Some(other) = written_entry.parsed.entry()
            && behaves_like(entry, other)
        {
            ids.push(written_entry.id);
        }
    }
    ids
}
