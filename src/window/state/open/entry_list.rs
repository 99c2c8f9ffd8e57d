//! The list of entries on the Catalog page: its filter, its rows, and what a click on a row selects.
//!
//! For example, the filter `azure new` leaves the entries on Azure that the *baseline* lacks. That is the
//! earlier version with which the open file is compared.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::selection::{Selected, Selection};
use super::session::Session;
use crate::base::report::Severity;
use crate::base::text::WordFilter;
use crate::catalog::document::EntryId;
use crate::catalog::impact::{ChangeKind, Pattern};
use crate::upstream::eigent::{Entry, Transport};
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
    pub is_grouped: bool,
    /// The cached rows. The key is the session's stamp, which changes with it, then `filter` and
    /// `is_grouped`.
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

        // `changed_or_removed` is the first part of `changes`, so an index into one fits the other.
        for (index, change) in session.comparison().changed_or_removed().iter().enumerate() {
            let entry = change.entry();
            if change.kind() == ChangeKind::Removed
                && filter.matches(&[&entry.platform, &entry.model, "removed"])
            {
                rows.push(ListRow::Removed(index));
            }
        }
        rows
    }

    /// The index of the row for `selected`, or `None` if the filter hides it.
    pub fn position(&self, session: &Session, selected: &Selected) -> Option<usize> {
        let rows = self.rows(session);
        match selected {
            Selected::Entry(id) => {
                let wanted = ListRow::Entry(session.document.index_of(*id)?);
                if self.is_grouped {
                    rows.iter().position(|row| *row == wanted)
                } else {
                    // Without groups the rows are sorted, and there may be thousands.
                    rows.binary_search(&wanted).ok()
                }
            }
            // The catalog's own row, or that of a removed entry.
            _ => rows.iter().position(|row| {
                matches!(row, ListRow::File | ListRow::Removed(_)) && row.selected(session) == *selected
            }),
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
    ///
    /// A selection's `lead` is its current row, and its `anchor` is the row from which Shift extends it.
    pub fn pick(&self, session: &Session, selection: &mut Selection, index: usize, how: Pick) {
        let rows = self.rows(session);
        let Some(&row) = rows.get(index) else { return };
        let mut selected_ids = self.targets(session, selection);

        // A heading selects the entries under it. With Ctrl or Shift, the earlier selection stays too.
        if let ListRow::Group(size) = row {
            let members = entry_ids(&rows[index + 1..=index + size], session);
            if how == Pick::Only {
                selected_ids.clear();
            }
            selected_ids.retain(|id| !members.contains(id));
            selected_ids.extend(&members);

            let first_member = members.first().map_or(Selected::File, |id| Selected::Entry(*id));
            *selection = Selection::of(first_member);
            selection.set(&selected_ids);
            return;
        }

        let anchor_index = self.position(session, &selection.anchor);
        match (how, row.id(session), anchor_index) {
            // Ctrl on a selected entry deselects it. The anchor stays.
            (Pick::Toggle, Some(id), _) if selected_ids.contains(&id) => {
                selected_ids.retain(|other| *other != id);
                selection.set(&selected_ids);
            }
            // Ctrl on another entry adds it, and makes it both the lead and the anchor.
            (Pick::Toggle, Some(id), _) => {
                selected_ids.push(id);
                *selection = Selection::of(Selected::Entry(id));
                selection.set(&selected_ids);
            }
            // Shift selects from the anchor to this entry, which becomes the lead.
            (Pick::Range, Some(id), Some(anchor_index)) => {
                selection.lead = Selected::Entry(id);
                let rows_between = &rows[anchor_index.min(index)..=anchor_index.max(index)];
                selection.set(&entry_ids(rows_between, session));
            }
            // Anything else selects this row alone.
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

    /// What is selected when this row is.
    pub fn selected(self, session: &Session) -> Selected {
        match self {
            Self::File | Self::Group(_) => Selected::File,
            Self::Entry(index) => Selected::Entry(session.document.written_entries()[index].id),
            Self::Removed(index) => Selected::Removed(session.comparison().changes()[index].scope().clone()),
        }
    }
}

fn entry_ids(rows: &[ListRow], session: &Session) -> Vec<EntryId> {
    rows.iter().filter_map(|row| row.id(session)).collect()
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

/// Whether each word of the filter is a part of the entry's names, or is one of its tags.
fn entry_matches(filter: &WordFilter, session: &Session, index: usize) -> bool {
    let (platform, model) = session.document.written_entries()[index].parsed.names();
    filter.matches_with_tags(&[platform, model], |word| has_tag(session, index, word))
}

/// Whether the entry has a tag: a word such as `new`, `error`, an effort or a transport, or a pattern for the
/// model that it runs, such as `base:gpt-6-*`. A tag has to be typed whole, or `high` would also find
/// `xhigh`.
fn has_tag(session: &Session, index: usize, tag: &str) -> bool {
    let written_entry = &session.document.written_entries()[index];
    if tag.starts_with("base:") {
        let (Ok(pattern), Some(scope)) = (Pattern::parse(tag), written_entry.parsed.scope()) else {
            return false;
        };
        return pattern.matches(scope, &session.bases());
    }
    match tag {
        "new" | "changed" => session
            .change_of(written_entry)
            .is_some_and(|change| badge(change.kind()) == tag),
        "error" | "errors" => session.worst_severity(index) == Some(Severity::Error),
        "warning" | "warnings" => session.worst_severity(index) == Some(Severity::Warning),
        _ => written_entry
            .parsed
            .entry()
            .is_some_and(|entry| has_effort_or_transport(entry, tag)),
    }
}

fn has_effort_or_transport(entry: &Entry, name: &str) -> bool {
    let name = if name == "chat" { Transport::Chat.as_str() } else { name };
    entry.efforts.iter().any(|effort| effort.as_str() == name)
        || entry.transports.iter().any(|transport| transport.as_str() == name)
}

/// The name of the model that the entry at `index` runs, if that is known.
pub fn base_name(session: &Session, index: usize) -> Option<String> {
    let serving = session.serving(&session.document.written_entries()[index]);
    serving.base.map(|base| base.name)
}

/// The word on a row's badge.
pub fn badge(kind: ChangeKind) -> &'static str {
    if kind == ChangeKind::Added { "new" } else { kind.as_str() }
}
