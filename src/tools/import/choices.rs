//! The user's choices in an import. Each [`Row`] is one deployment from the team's lists, and the user ticks
//! the rows to write. A row's `entry` is the one that the catalog has today, and `proposed` is the one that
//! Import suggests.
//!
//! A row *needs review* if Import can't tell which entry it should have. Such rows are grouped by the model
//! that they run. For example, if `east` and `west` both run an unknown `fern`, the user confirms one
//! *template* for both, which is the model or entry to make their entries from. Only then can they be ticked.

use foldhash::HashMap;

use super::comparison::Import;
use super::drift;
use super::group::GroupKey;
use super::row::{Row, RowStatus};
use crate::catalog::proposal::StartingPoint;
use crate::upstream::eigent::{Entry, Scope};
use crate::upstream::models::Models;

/// What the user has ticked and confirmed. It is kept by name, so it stays valid when the [`Import`] is made
/// again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    ticked: HashMap<Scope, Tick>,
    /// The template that was confirmed for each group that needs review.
    confirmed: HashMap<GroupKey, StartingPoint>,
}

/// What a tick was for. If the catalog gains the entry after the row was ticked for adding, the tick must not
/// overwrite that entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tick {
    Add,
    Update,
}

impl Tick {
    /// What a tick on this row means now.
    pub(super) fn for_row(row: &Row) -> Self {
        if row.entry.is_some() { Self::Update } else { Self::Add }
    }
}

impl Choices {
    pub fn is_ticked(&self, row: &Row) -> bool {
        self.ticked.get(row.scope()) == Some(&Tick::for_row(row)) && self.can_tick(row)
    }

    /// Whether there is an entry to write for the row.
    pub fn can_tick(&self, row: &Row) -> bool {
        row.proposed.is_some() || self.confirmed_template(row).is_some()
    }

    /// Ticks or unticks a row. For a row that has an entry, a tick means updating that entry.
    pub fn tick(&mut self, row: &Row, is_ticked: bool) {
        if is_ticked {
            self.tick_if_possible(row);
        } else {
            self.ticked.remove(row.scope());
        }
    }

    /// Ticks the row if there is an entry to write for it, and otherwise unticks it.
    fn tick_if_possible(&mut self, row: &Row) {
        if self.can_tick(row) {
            self.ticked.insert(row.scope().clone(), Tick::for_row(row));
        } else {
            self.ticked.remove(row.scope());
        }
    }

    /// Ticks every row that can be added. An existing entry changes only by a tick of its own.
    pub fn tick_all<'a>(&mut self, rows: impl IntoIterator<Item = &'a Row>) {
        for row in rows {
            if row.entry.is_none() {
                self.tick_if_possible(row);
            }
        }
    }

    pub fn untick_all(&mut self) {
        self.ticked.clear();
    }

    /// Confirms `template` for a group's rows, even if it isn't the model that the lists name, and ticks the
    /// rows. `None` withdraws the template, and unticks them.
    pub fn confirm(&mut self, import: &Import, key: &GroupKey, template: Option<StartingPoint>) {
        match template {
            Some(template) => self.confirmed.insert(key.clone(), template),
            None => self.confirmed.remove(key),
        };
        for row in &import.rows {
            if row.status() == RowStatus::NeedsReview && row.group_key() == *key {
                self.tick_if_possible(row);
            }
        }
    }

    /// The template that was confirmed for a group.
    pub fn confirmed(&self, key: &GroupKey) -> Option<&StartingPoint> {
        self.confirmed.get(key)
    }

    /// The template that was confirmed for the row's group, if the row needs review.
    fn confirmed_template(&self, row: &Row) -> Option<&StartingPoint> {
        if row.status() == RowStatus::NeedsReview { self.confirmed(&row.group_key()) } else { None }
    }

    /// The entry that ticking the row would write. `None` if the row can't be ticked.
    pub fn entry(&self, row: &Row, models: &Models) -> Option<Entry> {
        if row.proposed.is_some() {
            return row.proposed.clone();
        }

        let template = self.confirmed_template(row)?;
        let fresh = row.fresh_entry(template, models);
        let entry = match &row.entry {
            // The old entry stays, but sends only efforts that `fresh` sends. Its transports (the APIs that
            // it uses) are always replaced, because the template is all that is known about them.
            Some(old) => {
                let with_new_efforts = drift::clamped_like(old, &fresh);
                drift::with_transports_of(with_new_efforts, &fresh)
            }
            None => fresh,
        };
        // The entry's revision names the model that the deployment runs, so that a later import can see a
        // move to another model.
        Some(row.with_base_recorded(entry, models))
    }
}
