//! Turns the user's [`Choices`] in an import into an edit of the catalog, and judges how safe that is.
//!
//! Each of the import's rows is one deployment from the team's lists, and the user ticks those to write.

use std::sync::Arc;

use super::choices::{Choices, Tick};
use super::comparison::Import;
use crate::base::text::count;
use crate::catalog::plan::{Baseline, BaselineVersion, Plan};
use crate::catalog::proposal::{Proposal, ProposalStep};
use crate::system::setup::Setup;
use crate::upstream::eigent::Catalog;

impl Import {
    /// One proposal that writes all the ticked rows.
    pub fn proposal(&self, choices: &Choices) -> Proposal {
        let mut steps = Vec::new();
        for row in self.rows.iter().filter(|row| choices.is_ticked(row)) {
            let Some(entry) = choices.entry(row, &self.models) else {
                continue;
            };
            steps.push(match Tick::for_row(row) {
                Tick::Add => ProposalStep::Add(entry),
                Tick::Update => ProposalStep::Put(entry),
            });
        }
        Proposal { label: format!("Import {}", count(steps.len(), "deployment", "deployments")), steps }
    }

    /// Judges whether it would be safe to write every row that can be ticked, ticked or not. `catalog` is the
    /// one that this import was made with, and `setup` has the releases and interrupted tasks to judge by.
    pub fn review(&self, choices: &Choices, catalog: &Catalog, setup: &Setup) -> Plan {
        let new_entries: Vec<_> = self
            .rows
            .iter()
            .filter_map(|row| choices.entry(row, &self.models))
            .map(Arc::new)
            .collect();
        let old_entries = new_entries.iter().filter_map(|entry| catalog.get(&entry.scope)).cloned();

        // The two catalogs have only the entries that would change.
        let before = Catalog::new(catalog.revision.clone(), old_entries);
        let after = Catalog::new(catalog.revision.clone(), new_entries);
        // With `previous_step`, the plan doesn't blame this import for what earlier edits did.
        let baseline = Baseline::previous_step(BaselineVersion::of_catalog(&before));
        setup.with_models(self.models.clone()).review(baseline, &after)
    }
}
