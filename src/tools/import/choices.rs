//! What a person has ticked and confirmed, and the one proposal that comes of it.

use std::sync::Arc;

use foldhash::HashMap;

use super::drift;
use super::row::{entry_for, recording_base};
use super::{GroupKey, Import, Row, RowStatus};
use crate::base::text::count;
use crate::catalog::plan::{Baseline, Plan, Version};
use crate::catalog::proposal::{Base, Proposal, Step};
use crate::system::setup::Setup;
use crate::upstream::eigent::{Catalog, Entry, Scope};
use crate::upstream::models::Models;

/// Keyed by name, so that it outlives an [`Import`] that is made again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    /// A tick for one status is none for another: a row that was new must not change an entry later.
    ticked: HashMap<Scope, Tick>,
    /// The template that was confirmed for each group that needs review.
    confirmed: HashMap<GroupKey, Base>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tick {
    Add,
    Update,
}

impl Tick {
    fn of(row: &Row) -> Self {
        if row.entry.is_some() { Self::Update } else { Self::Add }
    }
}

impl Choices {
    pub fn is_ticked(&self, row: &Row) -> bool {
        self.ticked.get(row.scope()) == Some(&Tick::of(row)) && self.can_tick(row)
    }

    pub fn can_tick(&self, row: &Row) -> bool {
        row.proposed.is_some() || self.template(row).is_some()
    }

    /// Ticking a row that has an entry updates that for its base.
    pub fn tick(&mut self, row: &Row, is_ticked: bool) {
        if is_ticked && self.can_tick(row) {
            self.ticked.insert(row.scope().clone(), Tick::of(row));
        } else {
            self.ticked.remove(row.scope());
        }
    }

    /// Ticks every row that can be added. An existing entry changes only by a tick of its own.
    pub fn tick_all<'a>(&mut self, rows: impl IntoIterator<Item = &'a Row>) {
        rows.into_iter()
            .filter(|row| Tick::of(row) == Tick::Add)
            .for_each(|row| self.tick(row, true));
    }

    pub fn untick_all(&mut self) {
        self.ticked.clear();
    }

    /// Takes `template` for a group's rows, whatever its own names, and ticks them. `None` takes that back.
    pub fn confirm(&mut self, import: &Import, key: &GroupKey, template: Option<Base>) {
        match template {
            Some(template) => self.confirmed.insert(key.clone(), template),
            None => self.confirmed.remove(key),
        };
        for row in import
            .rows
            .iter()
            .filter(|row| row.status() == RowStatus::NeedsReview && row.group_key() == *key)
        {
            self.tick(row, true);
        }
    }

    pub fn confirmed(&self, key: &GroupKey) -> Option<&Base> {
        self.confirmed.get(key)
    }

    fn template(&self, row: &Row) -> Option<&Base> {
        if row.status() == RowStatus::NeedsReview { self.confirmed(&row.group_key()) } else { None }
    }

    /// What ticking the row would write.
    pub fn entry(&self, row: &Row, models: &Models) -> Option<Entry> {
        if row.proposed.is_some() {
            return row.proposed.clone();
        }
        let base = self.template(row)?;
        let fresh = entry_for(row.scope(), base, models);
        let entry = match &row.entry {
            // Nothing is known of this model's transports but what was just confirmed.
            Some(old) => drift::updated(old, &fresh, base, row.serving.route, |_| true),
            None => fresh,
        };
        Some(recording_base(entry, row, models))
    }
}

impl Import {
    /// The ticked rows as one step.
    pub fn proposal(&self, choices: &Choices) -> Proposal {
        let step = |row| {
            let entry = choices.entry(row, &self.models)?;
            Some(if Tick::of(row) == Tick::Add { Step::Add(entry) } else { Step::Put(entry) })
        };
        let steps: Vec<_> = self.rows.iter().filter(|row| choices.is_ticked(row)).filter_map(step).collect();
        Proposal { label: format!("Import {}", count(steps.len(), "deployment", "deployments")), steps }
    }

    /// The review of every row that can be ticked, whether or not it is. `catalog` is the one that the rows were held against.
    pub fn review(&self, choices: &Choices, catalog: &Catalog, setup: &Setup) -> Plan {
        let entries: Vec<_> = self
            .rows
            .iter()
            .filter_map(|row| choices.entry(row, &self.models))
            .map(Arc::new)
            .collect();
        let replaced = entries.iter().filter_map(|entry| catalog.get(&entry.scope)).cloned();
        let before = Version::of_catalog(&Catalog::new(catalog.revision.clone(), replaced));
        let after = Catalog::new(catalog.revision.clone(), entries);
        setup
            .with_models(self.models.clone())
            .review(Baseline::previous_step(before), &after)
    }
}
