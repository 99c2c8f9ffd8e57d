//! Decides the state of each deployment in an import, and the entry to propose for it.
//!
//! A deployment's *base* is the model that it runs. An entry's revision can record the base that it was made
//! for, and the deployment has *moved* if it runs another now. For example, if the team's list says that
//! `east` runs gpt-5.5 and its entry has the revision `runs_gpt-6-luna_1`, the state is
//! `Differs(Drift::Moved)`, and an updated entry is proposed. A *template* is the known model or existing
//! entry that a new entry is made from, and a *drift* is a way in which an entry doesn't suit its base.

use super::base_evidence::{
    is_made_for_base, lists_disagree_on_base, moved_from, seems_made_for_a_known_model, takes_no_effort,
};
use super::drift::{self, Drift};
use super::row::{Row, RowState};
use super::templates::{TemplateError, Templates};
use crate::base::redact;
use crate::catalog::document::first_revision;
use crate::catalog::proposal::StartingPoint;
use crate::upstream::eigent::{Catalog, Entry, Field, ModelChoice, Rules};
use crate::upstream::inventory::{ListedName, SkipReason};
use crate::upstream::model_name;
use crate::upstream::models::{BaseOrigin, Models};
use crate::upstream::wire::{self, ProviderFailure, SimulationCache};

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
        // The revision supplies the base only if the lists name none, or merely repeat the deployment's own
        // name. Such a name is no real base, so it is dropped.
        if serving.base.as_ref().is_some_and(|base| base.origin == BaseOrigin::Revision) {
            listed.bases.clear();
        }
        let is_built_in = self.rules.ships_entry_for(&listed.scope);

        // The state and the proposal are decided from the other fields, so they are filled in last.
        let mut row =
            Row { listed, serving, state: RowState::NoTemplate, proposed: None, entry, is_built_in };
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
        // A deployment that has moved to something other than a chat model must lose its entry.
        if skip == SkipReason::NoChatModel
            && let Some(entry) = &row.entry
            && moved_from(row, entry, self.models).is_some()
        {
            return RowState::SendsNeedlessEffort;
        }
        RowState::Skipped(skip)
    }

    /// Proposes a first entry for the deployment, or says why it gets none.
    fn decide_without_entry(&mut self, row: &Row) -> Decision {
        if takes_no_effort(row, self.models) {
            return Decision::without_proposal(RowState::Skipped(SkipReason::TakesNoEffort));
        }
        let (_platform, name) = row.scope().written();
        if is_unusable_name(name) {
            return Decision::without_proposal(RowState::UnusableName);
        }

        match self.template_of_base(row) {
            Ok(template) => {
                let entry = row.with_base_recorded(row.fresh_entry(&template, self.models), self.models);
                self.propose_new(row, template, entry)
            }
            Err(why_no_template) => self.copy_sibling(row, why_no_template),
        }
    }

    /// The last resort for a first entry: a copy of the entry of another deployment of the same base.
    fn copy_sibling(&mut self, row: &Row, why_no_template: TemplateError) -> Decision {
        let Some(sibling) = self.templates.entry_of_siblings(&row.listed) else {
            return Decision::without_proposal(match why_no_template {
                TemplateError::Missing => RowState::NoTemplate,
                TemplateError::Conflicting => RowState::ConflictingTemplates,
            });
        };
        let is_sibling_made_for_base = is_made_for_base(row, &sibling, self.models);
        let template = StartingPoint::Entry(sibling);
        let mut entry = row.fresh_entry(&template, self.models);
        // The copy is no more certain to suit the base than the sibling is.
        if is_sibling_made_for_base {
            entry = row.with_base_recorded(entry, self.models);
        }
        self.propose_new(row, template, entry)
    }

    /// Proposes a new entry, unless that would fail at the provider.
    fn propose_new(&mut self, row: &Row, template: StartingPoint, entry: Entry) -> Decision {
        if let Some(Drift::FailsAtProvider(failure)) = self.known_failure(&entry) {
            let works_without_entry = self.works_today(row);
            return Decision::without_proposal(RowState::NoEntryWorks { failure, works_without_entry });
        }
        Decision { state: RowState::New { template }, proposed: Some(entry) }
    }

    /// Whether a task may work under the catalog as it is, which means that it isn't known to fail. The task
    /// has no effort and no Model Parameters (the user's own JSON for each request).
    fn works_today(&self, row: &Row) -> bool {
        let choice = ModelChoice::of_scope(row.scope());
        let model_parameters = Default::default();
        let no_effort = None;
        let simulation =
            wire::send(Some(self.catalog), &choice, &model_parameters, no_effort, self.rules, self.models);
        !simulation.fails()
    }

    /// Leaves the deployment's entry as it is, proposes an update, or says why a person has to look.
    fn decide_with_entry(&mut self, row: &Row, entry: &Entry) -> Decision {
        let earlier_base = moved_from(row, entry, self.models);
        // The deployment has moved, and its `[[model]]` row in `modelcap.toml` isn't tied to one base. That
        // row may still describe the earlier base, so nothing can be concluded from it.
        if let Some(earlier_base) = &earlier_base
            && self.models.has_row_for_any_base(row.scope())
        {
            return Decision::without_proposal(RowState::ModelRowInDoubt {
                earlier_base: earlier_base.clone(),
            });
        }

        let findings = EntryFindings {
            earlier_base,
            failure: self.known_failure(entry),
            is_made_for_base: is_made_for_base(row, entry, self.models),
        };
        // A gateway may turn an effort into something that its model does take. So an entry stays if it was
        // made for this base and isn't known to fail.
        let is_entry_trusted = findings.is_made_for_base && findings.failure.is_none();
        if takes_no_effort(row, self.models) && !is_entry_trusted {
            return Decision::without_proposal(RowState::SendsNeedlessEffort);
        }
        if lists_disagree_on_base(&row.listed) {
            // Without one base to compare with, no move can be shown.
            return Decision::without_proposal(RowState::UnprovenEntry { earlier_base: None });
        }

        let Ok(template) = self.template_of_base(row) else {
            return self.decide_for_unknown_base(row, entry, findings);
        };
        match findings.first_drift(row, entry, &template) {
            Some(drift) => self.propose_update(row, entry, &template, drift),
            None => Decision::without_proposal(RowState::Registered),
        }
    }

    /// Decides about an entry where there is no template to compare it with.
    fn decide_for_unknown_base(&mut self, row: &Row, entry: &Entry, findings: EntryFindings) -> Decision {
        if findings.earlier_base.is_some() {
            let earlier_base = findings.earlier_base;
            return Decision::without_proposal(RowState::UnprovenEntry { earlier_base });
        }
        if let Some(failure) = findings.failure {
            // The entry is all that is known about the model, so it is its own template.
            let template = StartingPoint::Entry(entry.clone().into());
            return self.propose_update(row, entry, &template, failure);
        }

        // A deployment that has its model's own name, and so is no alias, can't have moved.
        let may_have_moved = row.listed.is_alias()
            && !findings.is_made_for_base
            && seems_made_for_a_known_model(entry, self.rules, self.models);
        if may_have_moved {
            return Decision::without_proposal(RowState::UnprovenEntry { earlier_base: None });
        }
        Decision::without_proposal(RowState::Registered)
    }

    /// Proposes the smallest update that makes `old` suit `template`, unless that would fail at the provider.
    fn propose_update(&mut self, row: &Row, old: &Entry, template: &StartingPoint, drift: Drift) -> Decision {
        let fresh = row.fresh_entry(template, self.models);
        // First only the mapping changes, to send no effort that `fresh` doesn't. The transports change too
        // if that isn't enough.
        let mut updated = drift::clamped_like(old, &fresh);
        let is_still_wrong = self.known_failure(&updated).is_some()
            || drift::has_wrong_transport(&updated, template, row.serving.route);
        if is_still_wrong {
            updated = drift::with_transports_of(updated, &fresh);
        }
        if matches!(drift, Drift::Moved { .. }) {
            // The earlier base must leave the revision even if the new one can't be recorded.
            updated.revision = first_revision(&updated.model);
            updated = row.with_base_recorded(updated, self.models);
        }

        // Where the base needs Responses and the server stores no responses, only Model Parameters help.
        if let Some(Drift::FailsAtProvider(failure_after_update)) = self.known_failure(&updated) {
            return no_update_works(drift, failure_after_update);
        }
        Decision { state: RowState::Differs(drift), proposed: Some(updated) }
    }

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

/// What is known about a deployment's entry before it is compared with a template.
struct EntryFindings {
    /// The base that the deployment has moved from, if it has moved.
    earlier_base: Option<String>,
    /// How tasks on the entry are known to fail.
    failure: Option<Drift>,
    /// Whether its revision says that it was chosen for today's base, or was made by `modelcap verify`.
    is_made_for_base: bool,
}

impl EntryFindings {
    /// The first of three reasons to update the entry: a move, a failure, or a mismatch with the template.
    fn first_drift(self, row: &Row, entry: &Entry, template: &StartingPoint) -> Option<Drift> {
        if let Some(earlier_base) = self.earlier_base {
            return Some(Drift::Moved { earlier_base });
        }
        if self.failure.is_some() {
            return self.failure;
        }
        // An entry that wasn't made for this base may use efforts or a transport that the base doesn't take.
        let may_not_suit_base = row.listed.base().is_some() && !self.is_made_for_base;
        if may_not_suit_base { Drift::beyond_base(entry, template, row.serving.route) } else { None }
    }
}

/// The decision where even the updated entry fails. The user is told how the entry fails today, if it does.
fn no_update_works(drift: Drift, failure_after_update: ProviderFailure) -> Decision {
    let failure = match drift {
        Drift::FailsAtProvider(failure_today) => failure_today,
        _ => failure_after_update,
    };
    Decision::without_proposal(RowState::NoEntryWorks { failure, works_without_entry: false })
}

fn is_unusable_name(name: &str) -> bool {
    let is_too_long = name.chars().count() > Field::Model.max_chars();
    name.is_empty() || is_too_long || name.contains(char::is_control) || redact::holds_credential(name)
}
