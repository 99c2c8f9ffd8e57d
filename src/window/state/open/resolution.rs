//! Merges two versions of the open file, with the user's choices where they conflict.
//!
//! For example, the user and `git pull` have both changed one entry's efforts. A [`Resolution`] then has one
//! conflict, whose *sides* are the two versions of it. Once the user has chosen a side, [`Resolution::apply`]
//! puts the merged text in the window.

use std::sync::Arc;

use super::disk::Disk;
use super::session::Session;
use crate::base::json::Node;
use crate::catalog::document::{Conflict, Document, Merge, Side};
use crate::system::files::Text;
use crate::window::state::line_diff::{DiffLine, diff};

/// Only this many conflicts are shown with both of their sides. The others are resolved all at once.
const MAX_CONFLICTS_SHOWN: usize = 30;

/// A merge whose conflicts the user is resolving. It is of the edits with the file on disk, or of the two
/// sides of git's conflict markers.
pub struct Resolution {
    pub merge: Merge,
    /// The side that wins each conflict. `None` until the user has chosen.
    pub choices: Vec<Option<Side>>,
    /// How the two sides differ, for each of the first [`MAX_CONFLICTS_SHOWN`] conflicts.
    pub differences: Vec<Vec<DiffLine>>,
    /// The file that conflicts with the edits. `None` for git's markers.
    pub on_disk: Option<Arc<Text>>,
    /// Whether that file isn't valid JSON.
    pub is_disk_broken: bool,
}

impl Resolution {
    /// `None` if the session has no conflict of either kind.
    pub fn of(session: &Session) -> Option<Self> {
        let (merge, on_disk) = match &session.disk {
            Disk::Conflict(file) => (merge_with_edits(session, file), Some(file.clone())),
            _ => (Merge::of_markers(session.document.text())?, None),
        };
        Some(Self {
            is_disk_broken: on_disk.as_ref().is_some_and(|file| Node::parse(&file.text).is_err()),
            differences: merge.conflicts.iter().take(MAX_CONFLICTS_SHOWN).map(diff_of_sides).collect(),
            choices: merge.conflicts.iter().map(first_choice).collect(),
            merge,
            on_disk,
        })
    }

    /// A sentence about how the conflicts were resolved.
    pub fn summary(&self) -> String {
        let chosen: Vec<_> = self.choices.iter().flatten().copied().collect();
        self.merge.summary(&chosen)
    }

    /// Puts the result into the session. Does nothing unless every conflict has a side.
    pub fn apply(&self, session: &mut Session) {
        let Some(choices) = self.choices.iter().copied().collect::<Option<Vec<_>>>() else { return };
        let text = self.merge.text(&choices);
        match &self.on_disk {
            Some(file) => session.take_from_disk(file, &text),
            None => session.set_text(&text, "Resolve git's conflict"),
        };
    }
}

/// The side that starts as chosen. Without the base, which is the common ancestor, an entry that only one
/// side has may be that side's addition, so it starts as kept. Nothing else is chosen for the user.
fn first_choice(conflict: &Conflict) -> Option<Side> {
    if conflict.has_base { None } else { conflict.only_side_with_entry() }
}

fn diff_of_sides(conflict: &Conflict) -> Vec<DiffLine> {
    let mine = conflict.source(Side::Mine).unwrap_or_default();
    let theirs = conflict.source(Side::Theirs).unwrap_or_default();
    diff(&mine, &theirs)
}

/// A three-way merge of the edits and the file, from the text that was last saved.
pub(super) fn merge_with_edits(session: &Session, file: &Text) -> Merge {
    Merge::new(&Document::from_shared_text(&session.saved), &session.document, &Document::new(&*file.text))
}
