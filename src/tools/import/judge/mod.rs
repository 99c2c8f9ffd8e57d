//! Decides the state of each deployment in an import, and the entry to propose for it.
//!
//! The deployments come from the team's *lists*, such as what Azure prints of an account. A list also says
//! which model a deployment runs, its *base*. This file makes the row, and skips a deployment that needs no
//! entry, such as an embedding model. The others go to `first_entry` or to `existing_entry`.
//!
//! A *template* is the known model, or the existing entry, from which a new entry is made.

mod existing_entry;
mod first_entry;
mod update;

use super::base_evidence::moved_from;
use super::drift::Drift;
use super::row::{Row, RowState};
use super::templates::{TemplateError, Templates};
use crate::catalog::proposal::StartingPoint;
use crate::upstream::eigent::{Catalog, Entry, Rules};
use crate::upstream::inventory::{ListedName, SkipReason};
use crate::upstream::model_name;
use crate::upstream::models::{BaseOrigin, Models};
use crate::upstream::wire::SimulationCache;

/// Compares deployments with one catalog.
pub struct RowJudge<'a> {
    catalog: &'a Catalog,
    templates: Templates<'a>,
    rules: &'a Rules,
    models: &'a Models,
    /// Remembers what becomes of an entry's simulated requests, since many entries behave alike.
    simulations: SimulationCache,
}

/// What is decided for one deployment.
struct Decision {
    state: RowState,
    proposed: Option<Entry>,
}

impl Decision {
    fn without_proposal(state: RowState) -> Self {
        Self { state, proposed: None }
    }
}

impl<'a> RowJudge<'a> {
    pub fn new(
        catalog: &'a Catalog,
        deployments: &[ListedName],
        rules: &'a Rules,
        models: &'a Models,
    ) -> Self {
        let templates = Templates::new(catalog, deployments, rules, models);
        Self { catalog, templates, rules, models, simulations: SimulationCache::default() }
    }

    /// Judges one deployment. `listed` is what the team's lists say about it.
    pub fn row(&mut self, mut listed: ListedName) -> Row {
        let entry = self.catalog.get(&listed.scope).cloned();
        let revision = entry.as_ref().map(|entry| &*entry.revision);
        // `serving` is what the deployment runs, going by the lists, `modelcap.toml` and the entry together.
        let serving = self.models.serving(&listed.scope, revision);
        // The entry's revision can name the base, as `runs_gpt-6-luna_1` does. It wins only where the lists
        // name none, or just repeat the deployment's name ("`fast` runs `fast`"). Such a base is then
        // dropped.
        let is_base_from_revision =
            serving.base.as_ref().is_some_and(|base| base.origin == BaseOrigin::Revision);
        if is_base_from_revision {
            listed.bases.clear();
        }
        let is_built_in = self.rules.ships_entry_for(&listed.scope);

        // The state and the proposal are decided from the other fields, so they are filled in last.
        let not_decided_yet = RowState::NoTemplate;
        let mut row = Row { listed, serving, state: not_decided_yet, proposed: None, entry, is_built_in };
        let decision = self.decide(&row);
        row.state = decision.state;
        row.proposed = decision.proposed;
        row
    }

    fn decide(&mut self, row: &Row) -> Decision {
        if let Some(skip) = row.listed.skip {
            return Decision::without_proposal(self.state_when_lists_skip(row, skip));
        }

        let (_platform, name) = row.scope().written();
        if model_name::is_home_path(name) {
            return Decision::without_proposal(RowState::Skipped(SkipReason::HomePath));
        }
        match &row.entry {
            Some(entry) => self.decide_with_entry(row, entry),
            None => self.decide_without_entry(row),
        }
    }

    /// The state of a deployment that, going by the lists, needs no entry.
    fn state_when_lists_skip(&self, row: &Row, skip: SkipReason) -> RowState {
        // The entry was made for a chat model, and the deployment has since moved to another kind, such as an
        // embedding model. That takes no effort, so the user is told to remove the entry.
        if skip == SkipReason::NoChatModel
            && let Some(entry) = &row.entry
            && let Some(_earlier_base) = moved_from(row, entry, self.models)
        {
            return RowState::SendsNeedlessEffort;
        }
        RowState::Skipped(skip)
    }
}

/// What both `first_entry` and `existing_entry` ask.
impl RowJudge<'_> {
    /// How tasks on this entry are known to fail, in Eigent's client or at the provider.
    fn known_failure(&mut self, entry: &Entry) -> Option<Drift> {
        Drift::of_simulations(self.simulations.simulations_of(entry, self.rules, self.models))
    }

    /// The deployment's model if an entry can be made from that, or else the catalog's entry for its base.
    fn template_of_base(&self, row: &Row) -> Result<StartingPoint, TemplateError> {
        if let Some(model) = &row.serving.model
            && !model.certain_efforts().is_empty()
            && !model.is_out_of_reach_on(&row.scope().platform)
        {
            return Ok(StartingPoint::Model(model.clone()));
        }
        self.templates.entry_of_base(&row.listed).map(StartingPoint::Entry)
    }
}
