//! A *proposal*, which is a set of changes to the open file, and the steps that it can consist of.
//!
//! A proposal is only a description. Nothing is checked or changed until `Proposal::vet` tries it on a
//! document. The file is a catalog or an *override*, a single entry that takes the catalog's place for one
//! model.

use std::sync::Arc;

use crate::base::text::count;
use crate::catalog::document::{Edit, EntryId, EntryText};
use crate::upstream::eigent::{Entry, Scope};

/// The entry that a step is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EntryRef {
    /// The entry with this platform and model.
    Named(Scope),
    /// The entry with this id. That also reaches an entry that has no names, or shares them with another.
    Id(EntryId),
}

impl From<Scope> for EntryRef {
    fn from(scope: Scope) -> Self {
        Self::Named(scope)
    }
}

impl From<EntryId> for EntryRef {
    fn from(id: EntryId) -> Self {
        Self::Id(id)
    }
}

/// What a step writes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EntryContent {
    /// An entry's values. They take the layout of the entry that they replace, or of a neighbour.
    Entry(Arc<Entry>),
    /// Text that goes in byte for byte.
    Text(EntryText),
}

/// Where [`ProposalStep::Write`] puts an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// In place of this entry.
    Over(EntryId),
    After(EntryId),
    /// At the start of the list.
    First,
}

/// One change in a proposal.
#[derive(Clone, Debug, PartialEq)]
pub enum ProposalStep {
    /// Appends an entry. No other entry may have its platform and model.
    Add(Entry),
    /// Replaces the entry that has the same platform and model, or appends it if there is none.
    Put(Entry),
    /// Replaces the one entry of an override file.
    Override(Entry),
    Remove(EntryRef),
    /// Gives an entry another model name. Its revision stays as it is.
    Rename {
        target: EntryRef,
        model: String,
        /// Whether the old entry stays, with the renamed one as a copy behind it.
        keeps_old: bool,
    },
    /// Makes these edits to an entry, in order.
    Edit(EntryRef, Arc<[Edit]>),
    /// Writes an entry at an exact place.
    Write(Placement, EntryContent),
    /// Sets the catalog's top-level revision.
    Revision(String),
}

/// Changes that are applied together or not at all. Each step sees the result of those before it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Proposal {
    /// The name of the undo step, such as "Add 3 entries". It holds no text from a file.
    pub label: String,
    pub steps: Vec<ProposalStep>,
}

impl Proposal {
    /// A proposal whose label is `verb` and the number of steps, such as "Add 3 entries".
    pub(super) fn counted(verb: &str, steps: impl IntoIterator<Item = ProposalStep>) -> Self {
        let steps: Vec<_> = steps.into_iter().collect();
        let label = format!("{verb} {}", count(steps.len(), "entry", "entries"));
        Self { label, steps }
    }

    pub fn add(entries: impl IntoIterator<Item = Entry>) -> Self {
        Self::counted("Add", entries.into_iter().map(ProposalStep::Add))
    }

    /// Adds each entry, or replaces the one that has the same platform and model.
    pub fn put(entries: impl IntoIterator<Item = Entry>) -> Self {
        Self::counted("Set", entries.into_iter().map(ProposalStep::Put))
    }

    /// Replaces the one entry of an override file.
    pub fn replace_override(entry: Entry) -> Self {
        Self { label: "Change the override".to_owned(), steps: vec![ProposalStep::Override(entry)] }
    }

    pub fn remove(targets: impl IntoIterator<Item = impl Into<EntryRef>>) -> Self {
        Self::counted("Remove", targets.into_iter().map(|target| ProposalStep::Remove(target.into())))
    }

    /// Gives an entry another model name. With `keeps_old`, the old entry stays and a copy gets the name.
    pub fn rename(target: impl Into<EntryRef>, model: &str, keeps_old: bool) -> Self {
        let step = ProposalStep::Rename { target: target.into(), model: model.to_owned(), keeps_old };
        Self::counted("Rename", [step])
    }

    /// Makes the same edits, in order, to every target.
    pub fn edit(
        targets: impl IntoIterator<Item = impl Into<EntryRef>>,
        edits: impl Into<Arc<[Edit]>>,
    ) -> Self {
        let edits = edits.into();
        let steps = targets
            .into_iter()
            .map(|target| ProposalStep::Edit(target.into(), edits.clone()));
        Self::counted("Change", steps)
    }

    /// Sets the catalog's top-level revision.
    pub fn revision(revision: &str) -> Self {
        Self {
            label: "Set the top-level revision".to_owned(),
            steps: vec![ProposalStep::Revision(revision.to_owned())],
        }
    }

    /// The same steps under another label.
    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }
}
