//! Collects the fixes for one cause of a customer's problem. It also collects requests, such as "send us your
//! catalog", for whatever the *case* (the material that they sent) lacks.
//!
//! Each fix is made on a *trial*, a copy of the customer's model settings and catalog, and is judged by
//! simulating a task on that copy.
//!
//! There are three ways to offer a fix:
//!
//! - [`Planner::repair_and_offer`] takes a trial that has yet to be mended and simulated.
//! - [`Planner::offer_step`] takes a single step that needs no trial, such as choosing another platform.
//! - [`Planner::add_fix`] takes a finished [`Fix`], and doesn't simulate it. The other two end by calling it.

use super::goal::Goal;
use super::trial_setup::TrialSetup;
use crate::tools::explain::causes::NamedAdvice;
use crate::tools::explain::diagnosis::{Cause, Detail, Diagnosis};
use crate::tools::explain::fix::{
    CatalogChange, CustomerStep, EntrySource, Fix, FixCost, Fulfilment, MissingInfo,
};
use crate::tools::explain::material::CaseItemKind;
use crate::tools::explain::observation::SetupObservation;
use crate::tools::explain::reconstructed_setup::ReconstructedSetup;
use crate::tools::explain::simulation_failure::{all_failures, is_key_from_entry};
use crate::tools::explain::their_catalog::CatalogUse;
use crate::upstream::eigent::Scope;
use crate::upstream::wire::Simulation;

/// The search for the fixes of one cause.
pub struct Planner<'a> {
    /// The customer's error or symptom, with its cause.
    pub diagnosis: &'a Diagnosis,
    /// The customer's unchanged setup, with the evidence and the facts that it was built from.
    pub customer: &'a ReconstructedSetup<'a>,
    /// The trial that every fix starts from: the customer's setup once Eigent loads the catalog that they
    /// mean.
    pub base_trial: TrialSetup<'a>,
    /// The fixes and requests so far, in the order in which they were found.
    pub fixes: Vec<Fix>,
    /// What simulating the customer's setup has shown about the cause.
    pub observations: Vec<SetupObservation>,
}

impl<'a> Planner<'a> {
    pub fn new(diagnosis: &'a Diagnosis, customer: &'a ReconstructedSetup<'a>) -> Self {
        let base_trial = TrialSetup::new(diagnosis, customer);
        Self { diagnosis, customer, base_trial, fixes: Vec::new(), observations: Vec::new() }
    }

    pub fn new_trial(&self) -> TrialSetup<'a> {
        self.base_trial.clone()
    }

    /// What the fixes have to achieve. Mostly that is a task that runs at the effort that the customer chose,
    /// or at another effort if only that one fails as theirs did.
    pub fn goal(&self) -> Goal {
        let diagnosis = self.diagnosis;
        if diagnosis.cause == Cause::NoEffect {
            return Goal::SendsEffort;
        }
        // Eigent's error names the effort that was chosen. A provider's error names the effort that was sent,
        // which may be another, so the simulations are searched for the chosen one.
        if !diagnosis.is_from_endpoint() && diagnosis.rejected_effort().is_some() {
            return Goal::RunsAt(diagnosis.rejected_effort());
        }

        match self.simulation_that_fails_alike() {
            Some(simulation) => Goal::RunsAt(simulation.asked),
            None => Goal::RunsAt(self.customer.effort()),
        }
    }

    /// Simulates the customer's setup at each effort, and finds a task that fails as theirs did. The effort
    /// that they chose is preferred.
    fn simulation_that_fails_alike(&self) -> Option<Simulation> {
        let chosen_effort = self.customer.effort();
        let mut simulations: Vec<Simulation> = self.customer.setup.simulations().collect();
        if self.diagnosis.cause == Cause::UnsupportedEffort {
            // Try the highest effort first.
            simulations.reverse();
        }
        if chosen_effort.is_some() {
            // Move the chosen effort to the front.
            simulations.sort_by_key(|simulation| simulation.asked != chosen_effort);
        }

        simulations
            .into_iter()
            .find(|simulation| self.fails_with_same_cause_and_effort(simulation))
    }

    fn fails_with_same_cause_and_effort(&self, simulation: &Simulation) -> bool {
        let rejected_effort = self.diagnosis.rejected_effort();
        all_failures(simulation).iter().any(|failure| {
            let is_same_effort = rejected_effort.is_none() || failure.rejected_effort() == rejected_effort;
            failure.cause == self.diagnosis.cause && is_same_effort
        })
    }

    /// Whether a simulated task at the goal's effort fails as the customer's task does. Only then does
    /// mending the simulated task help them.
    pub fn is_reproduced(&self, goal: Goal) -> bool {
        let diagnosis = self.diagnosis;
        let setup = &self.base_trial.setup;
        // A simulation needs the names of the platform and the model, but an unknown platform fails with any
        // model.
        let can_simulate = self.customer.has_names() || diagnosis.detail == Detail::UnknownPlatform;
        if !can_simulate {
            return false;
        }

        // The client library's error names a key. The simulation can fail for that key only if an entry or
        // this setup's Model Parameters supply it.
        if diagnosis.cause == Cause::ClientRejected
            && let Some(key) = &diagnosis.field
        {
            let can_supply_key = is_key_from_entry(key) || setup.has_parameter(key);
            if !can_supply_key {
                return false;
            }
        }

        let simulation = setup.simulation(goal.effort());
        // A simulation never reports this cause, so any failure of a model without an entry counts as it.
        if diagnosis.cause == Cause::EffortForUnknownModel && setup.entry().is_none() && simulation.fails() {
            return true;
        }
        // `rejected_by` says who stopped the task, such as the provider, if anyone is known to have.
        all_failures(&simulation)
            .iter()
            .any(|failure| failure.rejected_by.is_some() && failure.cause == diagnosis.cause)
    }

    /// Whether, as far as can be told, Eigent only has to load the catalog that the customer means.
    pub fn is_loading_catalog_enough(&self, goal: Goal) -> bool {
        // The base trial's steps are those that make Eigent load that catalog.
        let may_loading_help = self.base_trial.has_steps() && self.diagnosis.depends_on_catalog();
        if !may_loading_help {
            return false;
        }
        // If the error is that the catalog is invalid, a catalog that loads ends it.
        if self.diagnosis.cause == Cause::InvalidCatalog {
            return true;
        }
        let can_simulate = self.customer.has_names() && self.customer.evidence.catalog.is_some();
        if !can_simulate {
            // Nothing can show that more is needed.
            return true;
        }
        goal.is_met(&self.base_trial.setup)
    }

    /// Whether there is a fix that is better than general advice, a guess or a request.
    pub fn has_fix(&self) -> bool {
        // Fulfilments are ordered best first, and `Otherwise` is that of general advice.
        self.fixes.iter().any(|fix| fix.fulfilment < Fulfilment::Otherwise)
    }

    /// Mends whatever would still fail in the trial, and offers it as a fix if it then gets the task through.
    /// Returns whether it was offered.
    pub fn repair_and_offer(&mut self, mut trial: TrialSetup, fulfilment: Fulfilment, goal: Goal) -> bool {
        trial.repair(goal);
        let fix = trial.finish(fulfilment, goal);
        // What the trial had to assume is worth asking about only while no earlier trial has given a fix.
        if !self.has_fix() {
            self.ask_for_all(&trial.missing);
        }
        let Some(fix) = fix else {
            return false;
        };

        for observation in observations_from_changes(&fix, &trial.setup.scope()) {
            if !self.observations.contains(&observation) {
                self.observations.push(observation);
            }
        }
        self.add_fix(fix);
        true
    }

    /// Adds the fix, unless there is one with the same steps.
    pub fn add_fix(&mut self, fix: Fix) {
        if self.fixes.iter().all(|other| other.steps != fix.steps) {
            self.fixes.push(fix);
        }
    }

    /// Offers a fix that has this one step.
    pub fn offer_step(&mut self, step: CustomerStep, fulfilment: Fulfilment, cost: FixCost) {
        self.add_fix(Fix {
            steps: vec![step],
            fulfilment,
            cost,
            is_simulated: false,
            is_in_reply: false,
            tasks: None,
            system: self.customer.facts.system,
        });
    }

    /// Offers a fix whose one step is this advice from `causes.toml`.
    pub fn advise(&mut self, name: NamedAdvice, fulfilment: Fulfilment, cost: FixCost) {
        self.offer_step(self.base_trial.advice_step(name), fulfilment, cost);
    }

    /// Asks the customer for a fact or a file, unless the case has it or it can't matter.
    pub fn ask_for(&mut self, missing: MissingInfo) {
        if missing == MissingInfo::Log && self.customer.evidence.has_log() {
            // The log that they sent didn't help, so we need a newer one.
            self.ask_for(MissingInfo::FreshLog);
        } else if self.is_worth_asking_for(missing) {
            self.offer_step(CustomerStep::Ask(missing), Fulfilment::Request, FixCost::None);
        }
    }

    pub fn ask_for_all(&mut self, all_missing: &[MissingInfo]) {
        for &missing in all_missing {
            self.ask_for(missing);
        }
    }

    fn is_worth_asking_for(&self, missing: MissingInfo) -> bool {
        let ReconstructedSetup { evidence, facts, catalog_use, setup, .. } = self.customer;
        let reads_catalogs = setup.rules.release().reads_catalogs;
        match missing {
            // The text of the error.
            MissingInfo::Message => match self.diagnosis.detail {
                // They sent a notice from Eigent's window, which shows nothing more.
                Detail::Notice(_) => false,
                // Eigent didn't start the task, and its log has only a status code.
                Detail::AdmissionRejected => true,
                _ => self.diagnosis.rejected_by.is_none(),
            },
            MissingInfo::Platform => !facts.is_platform_known(),
            MissingInfo::Model => facts.model.is_none() || self.customer.is_name_doubtful,
            // The model that runs behind a deployment's name. A doubtful name has to be settled first.
            MissingInfo::Base => facts.base.is_none() && !self.customer.is_name_doubtful,
            MissingInfo::Effort => facts.effort.is_none(),
            MissingInfo::Version => !facts.is_release_known(),
            MissingInfo::Parameters => facts.parameters.is_none(),
            MissingInfo::Catalog => {
                reads_catalogs && matches!(catalog_use, CatalogUse::Assumed | CatalogUse::Unseen)
            }
            MissingInfo::EarlierCatalog => evidence.earlier_catalog.is_none(),
            // The line of `.env` that names the catalog.
            MissingInfo::EnvLine => {
                let is_env_known =
                    evidence.doctor_report.is_some() || evidence.item_name(CaseItemKind::Env).is_some();
                reads_catalogs && *catalog_use == CatalogUse::Theirs && !is_env_known
            }
            MissingInfo::Override => evidence.override_file.is_none(),
            MissingInfo::Log | MissingInfo::FreshLog => true,
            MissingInfo::Journal => evidence.interrupted_tasks.is_none(),
        }
    }
}

/// What a fix's changes to the catalog reveal about why the customer's model had no entry.
fn observations_from_changes(fix: &Fix, their_model: &Scope) -> Vec<SetupObservation> {
    let Some(step) = fix.catalog_step() else {
        return Vec::new();
    };
    let mut observations = Vec::new();
    for change in &step.changes {
        match change {
            // Their catalog replaced the built-in one, and left out the built-in entry for their model.
            CatalogChange::BuiltIns(entries) if entries.iter().any(|entry| entry.scope == *their_model) => {
                observations.push(SetupObservation::BuiltInDropped);
            }
            // Their catalog has an entry under a name that is nearly their model's.
            CatalogChange::Added(_, EntrySource::NearMiss(scope)) => {
                observations.push(SetupObservation::NearMiss(scope.clone()))
            }
            _ => {}
        }
    }
    observations
}
