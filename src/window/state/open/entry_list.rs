//! The rows of the entry list.

use std::rc::Rc;

use super::selection::{Selected, Selection};
use super::session::Session;
use crate::base::report::Severity;
use crate::base::text::WordFilter;
use crate::catalog::document::EntryId;
use crate::catalog::impact::{ChangeKind, Pattern};
use crate::upstream::eigent::Entry;

use crate::window::state::memo::{Memo, Stamp};

/// Unless they are grouped, rows are listed in this type's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ListRow {
    File,
    /// An index into the document's slots.
    Entry(usize),
    /// An index into the comparison's changes.
    Removed(usize),
    /// It stands over this many entries, which run the same model.
    Group(usize),
}

/// How a click or a key takes a row into the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Only,
    Toggle,
    /// Every row from the anchor to this one.
    Range,
}

#[derive(Default)]
pub struct EntryList {
    pub filter: String,
    pub is_grouped: bool,
    rows: Memo<(Stamp, String, bool), Vec<ListRow>>,
}

impl EntryList {
    /// The file's own settings unless there is a filter, the entries that match, and then the removed ones.
    pub fn rows(&self, session: &Session) -> Rc<Vec<ListRow>> {
        self.rows.get((session.stamp, self.filter.clone(), self.is_grouped), || {
            let filter = WordFilter::new(&self.filter);
            let entries = 0..session.document.slots().len();
            let removed = session.comparison().existing().iter().enumerate().filter(|(_, change)| {
                let entry = change.entry();
                change.kind() == ChangeKind::Removed
                    && filter.matches(&[&entry.platform, &entry.model, "removed"])
            });
            let mut rows = Vec::from_iter(filter.is_empty().then_some(ListRow::File));
            let entries = entries.filter(|index| filter.is_empty() || matches(&filter, session, *index));
            if self.is_grouped {
                let mut by_base = Vec::from_iter(entries.map(|index| (base(session, index), index)));
                by_base.sort_by(|(a, _), (b, _)| (a.is_none(), a).cmp(&(b.is_none(), b)));
                for group in by_base.chunk_by(|a, b| a.0 == b.0) {
                    rows.push(ListRow::Group(group.len()));
                    rows.extend(group.iter().map(|(_, index)| ListRow::Entry(*index)));
                }
            } else {
                rows.extend(entries.map(ListRow::Entry));
            }
            rows.extend(removed.map(|(index, _)| ListRow::Removed(index)));
            rows
        })
    }

    pub fn position(&self, session: &Session, selected: &Selected) -> Option<usize> {
        let rows = self.rows(session);
        match selected {
            Selected::Entry(id) if self.is_grouped => {
                let row = ListRow::Entry(session.document.index_of(*id)?);
                rows.iter().position(|other| *other == row)
            }
            Selected::Entry(id) => rows.binary_search(&ListRow::Entry(session.document.index_of(*id)?)).ok(),
            _ => rows.iter().position(|row| {
                !matches!(row, ListRow::Entry(_) | ListRow::Group(_)) && row.selected(session) == *selected
            }),
        }
    }

    /// The entries that the filter lets through.
    pub fn ids(&self, session: &Session) -> Vec<EntryId> {
        self.rows(session).iter().filter_map(|row| row.id(session)).collect()
    }

    /// The selected entries that are in view. No command touches one that the filter hides.
    pub fn targets(&self, session: &Session, selection: &Selection) -> Vec<EntryId> {
        if self.filter.is_empty() {
            return selection.slots(session).iter().map(|slot| slot.id).collect();
        }
        self.ids(session).into_iter().filter(|id| selection.contains(*id)).collect()
    }

    pub fn pick(&self, session: &Session, selection: &mut Selection, index: usize, how: Pick) {
        let rows = self.rows(session);
        let Some(row) = rows.get(index) else { return };
        let mut ids = self.targets(session, selection);
        match (how, row.id(session), self.position(session, &selection.anchor)) {
            _ if let ListRow::Group(size) = *row => {
                let members =
                    Vec::from_iter(rows[index + 1..].iter().take(size).filter_map(|row| row.id(session)));
                ids.retain(|id| how != Pick::Only && !members.contains(id));
                *selection = Selection::of(members.first().map_or(Selected::File, |id| Selected::Entry(*id)));
                ids.extend(members);
            }
            (Pick::Toggle, Some(id), _) if ids.contains(&id) => ids.retain(|other| *other != id),
            (Pick::Toggle, Some(id), _) => {
                ids.push(id);
                *selection = Selection::of(Selected::Entry(id));
            }
            (Pick::Range, Some(id), Some(anchor)) => {
                ids = rows[anchor.min(index)..=anchor.max(index)]
                    .iter()
                    .filter_map(|row| row.id(session))
                    .collect();
                selection.lead = Selected::Entry(id);
            }
            _ => return *selection = Selection::of(row.selected(session)),
        }
        selection.set(&ids);
    }
}

/// A name matches by any part. An effort, a transport or a badge must be typed whole, or `high` would find `xhigh`.
fn matches(filter: &WordFilter, session: &Session, index: usize) -> bool {
    let slot = &session.document.slots()[index];
    let (platform, model) = slot.reading.names();
    let is_trait = |entry: &Entry, word: &str| {
        entry.efforts.iter().any(|effort| effort.as_str() == word)
            || entry
                .transports
                .iter()
                .any(|transport| transport.as_str().split('_').next() == Some(word))
            || entry.transports.iter().any(|transport| transport.as_str() == word)
    };
    filter.matches_or(&[platform, model], |word| match word {
        _ if word.starts_with("base:") => {
            let matches = |(pattern, scope): (Pattern, _)| pattern.matches(scope, &session.bases());
            Pattern::parse(word).ok().zip(slot.reading.scope()).is_some_and(matches)
        }
        "new" | "changed" => session.change_of(slot).is_some_and(|change| badge(change.kind()) == word),
        "error" | "errors" => session.health(index) == Some(Severity::Error),
        "warning" | "warnings" => session.health(index) == Some(Severity::Warning),
        _ => slot.reading.entry().is_some_and(|entry| is_trait(entry, word)),
    })
}

/// The model that the entry at `index` runs, if that is known.
pub fn base(session: &Session, index: usize) -> Option<String> {
    Some(session.serving(&session.document.slots()[index]).base?.name)
}

pub fn badge(kind: ChangeKind) -> &'static str {
    if kind == ChangeKind::Added { "new" } else { kind.as_str() }
}

impl ListRow {
    pub fn id(self, session: &Session) -> Option<EntryId> {
        if let Self::Entry(index) = self { Some(session.document.slots()[index].id) } else { None }
    }

    pub fn selected(self, session: &Session) -> Selected {
        match self {
            Self::File | Self::Group(_) => Selected::File,
            Self::Entry(index) => Selected::Entry(session.document.slots()[index].id),
            Self::Removed(index) => Selected::Removed(session.comparison().changes()[index].scope().clone()),
        }
    }
}
