//! Turns a [`TrialSetup`] into a [`Fix`]: the steps for the customer, in the order in which to take them. For
//! example: update Eigent, save the attached catalog, and add a line to `.env`.
//!
//! `self.customer.setup` is the release, catalog and model settings that the customer runs today, and
//! `self.setup` is the copy with the trial's changes. A fix counts as *simulated* if a simulated task shows
//! the problem on the first, and is known to work on the second.

use super::catalog_step::{self, can_be_shown, holds_no_secret};
use super::goal::Goal;
use super::trial_setup::TrialSetup;
use crate::catalog::document::next_revision;
use crate::tools::explain::facts::FactOrigin;
use crate::tools::explain::fix::{
    CatalogChange, CatalogDelivery, CatalogStep, CustomerStep, EntrySource, Fix, FixCost, Fulfilment,
    MissingInfo, ParameterEdit, UpdateBenefit,
};
use crate::tools::explain::material::CaseItemKind;
use crate::tools::explain::their_catalog::CatalogUse;
use crate::upstream::eigent::Entry;
use crate::upstream::eigent::request::Config;

/// What a fix is for. A change to the catalog is worded differently for each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It lets new tasks run as the customer wants.
    RunTasks,
    /// It lets an interrupted task resume.
    Resume,
}

impl TrialSetup<'_> {
    /// Checks and completes a repaired trial, and makes a fix of it. Returns `None` if the task would still
    /// fail, or if [`Self::to_fix`] returns `None`.
    pub fn finish(&mut self, fulfilment: Fulfilment, goal: Goal) -> Option<Fix> {
        let goal = self.goal_after_last_steps(goal);
        // A simulation needs the names of a platform and a model, and a catalog that Eigent loads.
        let can_simulate = self.customer.has_names() && !self.setup.is_catalog_rejected;
        if can_simulate && self.has_to_pass_simulation() && self.setup.simulation(goal.effort()).fails() {
            return None;
        }

        if self.changes_entries() {
            self.note_doubts_about_entry();
            self.raise_revision_of_edited_entry();
            self.restore_built_ins_if_all_are_lacking();
        }

        let is_simulated = can_simulate && self.is_simulated(goal);
        let fix = self.to_fix(fulfilment, Purpose::RunTasks)?;
        Some(Fix { is_simulated, ..fix })
    }

    /// If a step tells the customer to choose an effort, the task has to run at that effort instead.
    fn goal_after_last_steps(&self, goal: Goal) -> Goal {
        for step in &self.last_steps {
            if let CustomerStep::ChooseEffort(effort) = step {
                return Goal::RunsAt(*effort);
            }
        }
        goal
    }

    /// Whether the trial is dropped if the simulated task still fails. That applies only where the cause
    /// lies in the catalog, and the trial has nothing else to offer.
    fn has_to_pass_simulation(&self) -> bool {
        // First steps are needed whatever the simulation says, and so is correcting the flaws in their file.
        let has_step_needed_anyway = !self.first_steps.is_empty() || !self.flaws.is_empty();
        let helps_anyway = has_step_needed_anyway || self.has_ended_with_advice();
        self.diagnosis.depends_on_catalog() && !helps_anyway
    }

    /// Records what we would have to know to be sure that the changed entry is the right one.
    fn note_doubts_about_entry(&mut self) {
        if !self.customer.has_firm_names() {
            self.limit_fulfilment_to(Fulfilment::Guess);
            self.missing.extend([MissingInfo::Platform, MissingInfo::Model]);
        }
        if !self.customer.knows_entry() {
            self.missing.push(MissingInfo::Catalog);
        }
    }

    /// Gives the model's catalog entry its next revision, such as `a.2` after `a.1`, if the trial edits it.
    fn raise_revision_of_edited_entry(&mut self) {
        if !self.setup.has_override()
            && let Some(before) = self.original_catalog.get(&self.setup.scope())
            && let Some(after) = self.setup.entry()
            && **before != after
        {
            let revision = next_revision(&before.revision);
            self.put_entry(Entry { revision, ..after });
        }
    }

    /// A customer's catalog replaces Eigent's built-in one. If it has none of the built-in entries, and the
    /// reply attaches a changed copy anyway, that copy gets them back.
    fn restore_built_ins_if_all_are_lacking(&mut self) {
        let entries = self.original_catalog.entries();
        let has_built_in_entry = entries.iter().any(|entry| self.setup.rules.ships_entry_for(&entry.scope));
        let attaches_changed_catalog = !self.touched_scopes.is_empty() && self.original_document.is_some();
        if !has_built_in_entry && attaches_changed_catalog {
            self.restore_built_in_entries();
        }
    }

    /// Whether the problem shows before the changes and is gone after them, with nothing assumed on the way.
    fn is_simulated(&self, goal: Goal) -> bool {
        self.does_their_setup_show_problem(goal)
            && goal.is_known_to_work(&self.setup)
            && !self.rests_on_assumption()
            && !self.has_unchecked_parameters()
            && !self.has_step_outside_setup()
    }

    fn does_their_setup_show_problem(&self, goal: Goal) -> bool {
        let their_setup = &self.customer.setup;
        if their_setup.simulation(self.failing_effort).fails() {
            return true;
        }
        // A task that runs still shows the problem if the complaint is that its effort isn't sent.
        goal == Goal::SendsEffort && !goal.is_met(their_setup)
    }

    /// Whether the cause, the model's name, its present entry or the efforts of its new one are uncertain.
    fn rests_on_assumption(&self) -> bool {
        // A near miss is the customer's own entry under nearly the right names.
        let are_efforts_known = matches!(self.entry_source, EntrySource::Known | EntrySource::NearMiss(_));
        self.diagnosis.probable
            || self.customer.is_name_doubtful
            || !self.customer.knows_entry()
            || !are_efforts_known
    }

    /// Whether the simulation can't tell what comes of Model Parameters after the trial's edits.
    fn has_unchecked_parameters(&self) -> bool {
        let edits = &self.parameter_edits;
        // Every edit but `Set` removes, renames or moves a key that is there already.
        let changes_existing_key = edits.iter().any(|edit| !matches!(edit, ParameterEdit::Set(..)));
        // We can't tell what a key holds if we haven't seen their Model Parameters.
        let changes_unseen_key = changes_existing_key && self.customer.facts.parameters.is_none();
        // Eigent's client library passes `extra_body` on unchecked.
        let moves_key_past_client = edits.iter().any(|edit| matches!(edit, ParameterEdit::IntoExtraBody(_)));
        // A doubtful sampling key is one such as `temperature` that is sent, but that the provider may
        // reject.
        changes_unseen_key || moves_key_past_client || self.setup.doubtful_sampling_key().is_some()
    }

    /// Whether a step is advice or a change to `.env`, which the copy of the setup can't reflect.
    fn has_step_outside_setup(&self) -> bool {
        let mut steps = self.first_steps.iter().chain(&self.last_steps);
        steps.any(|step| matches!(step, CustomerStep::Advice(_) | CustomerStep::Env(_)))
    }

    /// Makes a fix of the trial as it is, without checking that it works. Returns `None` if the trial has no
    /// step, or has one that can't be written down.
    pub fn to_fix(&self, fulfilment: Fulfilment, purpose: Purpose) -> Option<Fix> {
        let mut fix = Fix {
            steps: self.first_steps.clone(),
            // Fulfilments are ordered best first, so this takes the worse of the two.
            fulfilment: fulfilment.max(self.fulfilment_limit),
            cost: self.cost,
            is_simulated: false,
            is_in_reply: false,
            tasks: None,
            system: self.customer.facts.system,
        };

        let changes = catalog_step::changes(self);
        if !changes.is_empty() || !self.flaws.is_empty() {
            let delivery = catalog_step::delivery(self, &changes)?;
            self.add_catalog_steps(&mut fix, changes, delivery, purpose);
        }
        if self.changes_override() {
            let new_override = self.setup.entry().filter(can_be_shown)?;
            fix.steps.push(CustomerStep::Override(new_override));
            // The journal, Eigent's database of tasks, can't show whether a task that carried an override
            // will resume, so the worst is assumed.
            fix.cost = FixCost::BlocksResume;
        }
        if !self.parameter_edits.is_empty() {
            self.add_parameter_steps(&mut fix);
        }
        fix.steps.extend(self.last_steps.iter().cloned());

        if fix.steps.is_empty() {
            return None;
        }
        if fix.fulfilment == Fulfilment::GivesUp {
            fix.cost = fix.cost.max(FixCost::GivesUp);
        }
        Some(fix)
    }

    /// Adds the step that changes the catalog, with what it does to interrupted tasks. A customer's first
    /// catalog also needs a line in `.env`.
    fn add_catalog_steps(
        &self,
        fix: &mut Fix,
        changes: Vec<CatalogChange>,
        delivery: CatalogDelivery,
        purpose: Purpose,
    ) {
        let effect = catalog_step::effect_on_resume(self, &delivery);
        fix.cost = fix.cost.max(effect.cost);
        fix.tasks = effect.tasks;

        let is_first_catalog = matches!(delivery, CatalogDelivery::New(_));
        let step = CatalogStep {
            flaws: self.flaws.clone(),
            changes,
            delivery,
            is_for_resume: purpose == Purpose::Resume,
            is_all_failing: catalog_step::fails_every_task_at_present(self.customer, &effect.scopes_at_risk),
            at_risk: effect.scopes_at_risk,
            // A placeholder is the revision that Modelcap makes up for a built-in entry.
            has_placeholder: effect.has_placeholder,
        };

        // The case doesn't show that they have no catalog, so they are asked to check first.
        if is_first_catalog && self.customer.catalog_use == CatalogUse::Assumed {
            fix.steps.push(CustomerStep::CheckForCatalog);
        }
        fix.steps.push(CustomerStep::Catalog(Box::new(step)));
        if is_first_catalog {
            fix.steps.push(CustomerStep::AddEnvLine);
        }
    }

    /// Adds the step that edits Model Parameters. If their Eigent has none, the fix starts with an update.
    fn add_parameter_steps(&self, fix: &mut Fix) {
        let starts_with_update = matches!(fix.steps.first(), Some(CustomerStep::Update(_)));
        if self.eigent_lacks_model_parameters() && !starts_with_update {
            fix.steps.insert(0, CustomerStep::Update(UpdateBenefit::HasModelParameters));
        }
        fix.steps.push(CustomerStep::Parameters {
            edits: self.parameter_edits.clone(),
            whole: self.whole_parameters(),
        });
    }

    /// The whole of Model Parameters after the edits, for the customer to paste. It is `None` unless we have
    /// seen what they typed there, and it holds no secret.
    fn whole_parameters(&self) -> Option<Config> {
        let origin = &self.customer.facts.parameters.as_ref()?.origin;
        let journal_name = self.customer.evidence.item_name(CaseItemKind::Journal);
        // The journal has the parameters only as Eigent rebuilt them, and not as the customer typed them.
        let is_rebuilt_from_journal = matches!(origin, FactOrigin::Item(name) if Some(name) == journal_name);

        let parameters = &self.setup.parameters;
        if is_rebuilt_from_journal || !holds_no_secret(&parameters.clone().into()) {
            return None;
        }
        Some(parameters.clone())
    }
}
