//! What can be proposed.

use std::sync::Arc;

use crate::base::text::count;
use crate::catalog::document::{Edit, EntryId, EntryText};
use crate::upstream::eigent::{Entry, Scope};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EntryRef {
    Named(Scope),
    /// Also reaches an entry that has no names, or shares them with another.
    Slot(EntryId),
}

impl From<Scope> for EntryRef {
    fn from(scope: Scope) -> Self {
        Self::Named(scope)
    }
}

impl From<EntryId> for EntryRef {
    fn from(id: EntryId) -> Self {
        Self::Slot(id)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EntryContent {
    /// Takes the layout of what it replaces, or of its neighbour.
    Entry(Arc<Entry>),
    /// Goes in byte for byte.
    Text(EntryText),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    Over(EntryId),
    After(EntryId),
    First,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// Appends an entry whose names must be free.
    Add(Entry),
    /// Replaces the entry of these names, or else appends it.
    Put(Entry),
    /// Replaces the one entry of an override file.
    Override(Entry),
    Remove(EntryRef),
    /// The revision stays as it is.
    Rename {
        target: EntryRef,
        model: String,
        keeps_old: bool,
    },
    Edit(EntryRef, Arc<[Edit]>),
    Write(Placement, EntryContent),
    /// The top-level revision.
    Revision(String),
}

/// Each step sees the result of those before it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Proposal {
    /// Names the undo step, such as "Add 3 entries". It holds nothing from a file.
    pub label: String,
    pub steps: Vec<Step>,
}

impl Proposal {
    /// Labelled with `verb` and the number of steps.
    pub(super) fn counted(verb: &str, steps: impl IntoIterator<Item = Step>) -> Self {
        let steps: Vec<_> = steps.into_iter().collect();
        Self { label: format!("{verb} {}", count(steps.len(), "entry", "entries")), steps }
    }

    pub fn add(entries: impl IntoIterator<Item = Entry>) -> Self {
        Self::counted("Add", entries.into_iter().map(Step::Add))
    }

    pub fn put(entries: impl IntoIterator<Item = Entry>) -> Self {
        Self::counted("Set", entries.into_iter().map(Step::Put))
    }

    pub fn overriding(entry: Entry) -> Self {
        Self { label: "Change the override".to_owned(), steps: vec![Step::Override(entry)] }
    }

    pub fn remove(targets: impl IntoIterator<Item = impl Into<EntryRef>>) -> Self {
        Self::counted("Remove", targets.into_iter().map(|target| Step::Remove(target.into())))
    }

    pub fn rename(target: impl Into<EntryRef>, model: &str, keeps_old: bool) -> Self {
        Self::counted("Rename", [Step::Rename { target: target.into(), model: model.to_owned(), keeps_old }])
    }

    /// The same edits, in order, on every target.
    pub fn edit(
        targets: impl IntoIterator<Item = impl Into<EntryRef>>,
        edits: impl Into<Arc<[Edit]>>,
    ) -> Self {
        let edits = edits.into();
        Self::counted("Change", targets.into_iter().map(|target| Step::Edit(target.into(), edits.clone())))
    }

    pub fn revision(revision: &str) -> Self {
        Self {
            label: "Set the top-level revision".to_owned(),
            steps: vec![Step::Revision(revision.to_owned())],
        }
    }

    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }
}
