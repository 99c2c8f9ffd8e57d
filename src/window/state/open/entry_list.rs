//! The list of entries on the Catalog page: which rows it has, and what a click on a row selects.
//!
//! For example, a file with two entries, from which a third was removed, has the rows `File`, `Entry(0)`,
//! `Entry(1)` and a `Removed`. A click on `Entry(0)` and a Shift-click on `Entry(1)` select both entries.
//!
//! The *baseline* is the earlier version with which the open file is compared. A selection's *lead* is the
//! row that has the keyboard, and its *anchor* is the row from which Shift extends it.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::entry_filter::entry_matches;
use super::selection::{Selected, Selection};
use super::session::Session;
use crate::base::text::WordFilter;
use crate::catalog::document::EntryId;
use crate::catalog::impact::ChangeKind;
use crate::window::state::memo::{Memo, Stamp};

/// A row of the list. Unless the list is grouped, its rows are sorted in this type's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ListRow {
    /// The row for the catalog's own settings.
    File,
    /// An entry, by its index among the document's entries, valid or not.
    Entry(usize),
    /// An entry that only the baseline has, by its index among the comparison's changes.
    Removed(usize),
    /// A heading over this many entries, which run the same model.
    Group(usize),
}

/// How a click or a key changes the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// Without a modifier: selects only this row.
    Only,
    /// With Ctrl: adds this row to the selection, or takes it out.
    Toggle,
    /// With Shift: every row from the selection's anchor to this one.
    Range,
}

#[derive(Default)]
pub struct EntryList {
    pub filter: String,
    /// Whether the entries that run the same model are listed together, under a heading.
    pub is_grouped: bool,
    /// The rows, cached by the session's version number, `filter` and `is_grouped`.
    rows: Memo<(Stamp, String, bool), Vec<ListRow>>,
}

impl EntryList {
    /// The row for the catalog's settings unless there is a filter, then the entries that match, and then the
    /// removed entries.
    pub fn rows(&self, session: &Session) -> Rc<Vec<ListRow>> {
        self.rows
            .get((session.stamp, self.filter.clone(), self.is_grouped), || self.make_rows(session))
    }

    fn make_rows(&self, session: &Session) -> Vec<ListRow> {
        let filter = WordFilter::new(&self.filter);
        let mut rows = Vec::new();
        if filter.is_empty() {
            rows.push(ListRow::File);
        }

        let all_indexes = 0..session.document.written_entries().len();
        let indexes =
            all_indexes.filter(|&index| filter.is_empty() || entry_matches(&filter, session, index));
        if self.is_grouped {
            rows.extend(grouped_rows(session, indexes));
        } else {
            rows.extend(indexes.map(ListRow::Entry));
        }

        rows.extend(removed_rows(session, &filter));
        rows
    }

    /// The index of the row for `selected`, or `None` if the filter hides it.
    pub fn position(&self, session: &Session, selected: &Selected) -> Option<usize> {
        let rows = self.rows(session);
        let Selected::Entry(id) = selected else {
            // Headings are passed over, since `selected` gives `Selected::File` for them too.
            return rows.iter().position(|row| {
                matches!(row, ListRow::File | ListRow::Removed(_)) && row.selected(session) == *selected
            });
        };
        let wanted = ListRow::Entry(session.document.index_of(*id)?);
        if self.is_grouped {
            rows.iter().position(|row| *row == wanted)
        } else {
            // Without groups the rows are sorted, and there may be thousands.
            rows.binary_search(&wanted).ok()
        }
    }

    /// The entries that the filter lets through.
    pub fn ids(&self, session: &Session) -> Vec<EntryId> {
        entry_ids(&self.rows(session), session)
    }

    /// The selected entries that the filter lets through. No command touches an entry that the filter hides.
    pub fn targets(&self, session: &Session, selection: &Selection) -> Vec<EntryId> {
        if self.filter.is_empty() {
            return selection
                .written_entries(session)
                .iter()
                .map(|written_entry| written_entry.id)
                .collect();
        }
        self.ids(session).into_iter().filter(|id| selection.contains(*id)).collect()
    }

    /// Changes the selection for a click or a key on the row at `index`.
    pub fn pick(&self, session: &Session, selection: &mut Selection, index: usize, how: Pick) {
        let rows = self.rows(session);
        let Some(&row) = rows.get(index) else { return };
        let already_selected = self.targets(session, selection);

        if let ListRow::Group(size) = row {
            let members = entry_ids(&rows[index + 1..=index + size], session);
            let kept = if how == Pick::Only { Vec::new() } else { already_selected };
            return select_group(selection, &members, kept);
        }

        let anchor_index = self.position(session, &selection.anchor);
        match (how, row.id(session), anchor_index) {
            (Pick::Toggle, Some(id), _) => toggle_entry(selection, id, already_selected),
            (Pick::Range, Some(id), Some(anchor_index)) => {
                selection.lead = Selected::Entry(id);
                let rows_between = &rows[anchor_index.min(index)..=anchor_index.max(index)];
                selection.set(&entry_ids(rows_between, session));
            }
            // A plain click, a row that isn't an entry, or Shift while the anchor has no row.
            _ => *selection = Selection::of(row.selected(session)),
        }
    }
}

impl ListRow {
    /// `None` unless the row is an entry of the document.
    pub fn id(self, session: &Session) -> Option<EntryId> {
        match self {
            Self::Entry(index) => Some(session.document.written_entries()[index].id),
            _ => None,
        }
    }

    /// What is selected when this row is. A heading gives `Selected::File`.
    pub fn selected(self, session: &Session) -> Selected {
        match self {
            Self::File | Self::Group(_) => Selected::File,
            Self::Entry(index) => Selected::Entry(session.document.written_entries()[index].id),
            Self::Removed(index) => Selected::Removed(session.comparison().changes()[index].scope().clone()),
        }
    }
}

/// The entries at these indexes under a heading for each model. Those whose model isn't known come last.
fn grouped_rows(session: &Session, indexes: impl Iterator<Item = usize>) -> Vec<ListRow> {
    let mut by_model: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    let mut unknown = Vec::new();
    for index in indexes {
        match base_name(session, index) {
            Some(model) => by_model.entry(model).or_default().push(index),
            None => unknown.push(index),
        }
    }

    let mut groups: Vec<_> = by_model.into_values().collect();
    if !unknown.is_empty() {
        groups.push(unknown);
    }
    let mut rows = Vec::new();
    for group in groups {
        rows.push(ListRow::Group(group.len()));
        rows.extend(group.into_iter().map(ListRow::Entry));
    }
    rows
}

/// The name of the model that the entry at `index` runs, if that is known.
pub fn base_name(session: &Session, index: usize) -> Option<String> {
    let serving = session.serving(&session.document.written_entries()[index]);
    serving.base.map(|base| base.name)
}

/// The rows for the entries that only the baseline has, and that match the filter.
fn removed_rows(session: &Session, filter: &WordFilter) -> Vec<ListRow> {
    let mut rows = Vec::new();
    // `changed_or_removed` is the first part of `changes`, so an index into one fits the other.
    for (index, change) in session.comparison().changed_or_removed().iter().enumerate() {
        let entry = change.entry();
        if change.kind() == ChangeKind::Removed && filter.matches(&[&entry.platform, &entry.model, "removed"])
        {
            rows.push(ListRow::Removed(index));
        }
    }
    rows
}

/// Selects the `members` under a heading, as well as the entries in `kept`. The first member becomes the lead
/// and the anchor.
fn select_group(selection: &mut Selection, members: &[EntryId], mut kept: Vec<EntryId>) {
    kept.retain(|id| !members.contains(id));
    kept.extend(members);
    let first_member = members.first().map_or(Selected::File, |id| Selected::Entry(*id));
    *selection = Selection::of(first_member);
    selection.set(&kept);
}

/// Deselects the entry if it is among `selected_ids`, unless it is the only one. Otherwise adds it, as the
/// lead and the anchor.
fn toggle_entry(selection: &mut Selection, id: EntryId, mut selected_ids: Vec<EntryId>) {
    if selected_ids.contains(&id) {
        selected_ids.retain(|other| *other != id);
    } else {
        selected_ids.push(id);
        *selection = Selection::of(Selected::Entry(id));
    }
    // `set` keeps the anchor, and ignores an empty list.
    selection.set(&selected_ids);
}

fn entry_ids(rows: &[ListRow], session: &Session) -> Vec<EntryId> {
    rows.iter().filter_map(|row| row.id(session)).collect()
}
