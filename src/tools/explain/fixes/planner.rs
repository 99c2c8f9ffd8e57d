//! Collects the fixes for one cause of a customer's problem. It also collects requests, such as "send us your
//! catalog", for whatever the *case* (the material that they sent) lacks.
//!
//! Each fix is made on a *trial*, a copy of the customer's model settings and catalog, and is judged by
//! simulating a task on that copy. For example, if `max` is rejected, `fixes` may end up with "choose
//! `high`" and "edit the entry". They are ranked later, by `FixQuality` (what the customer gets) and cost.
//!
//! There are three ways to offer a fix:
//!
//! - [`Planner::repair_and_offer`] takes a trial that has yet to be mended and simulated.
//! - [`Planner::offer_step`] takes a single step that needs no trial, such as choosing another platform.
//! - [`Planner::add_fix`] takes a finished [`Fix`], and doesn't simulate it. The other two end by calling it.

use super::goal::Goal;
use super::trial_setup::TrialSetup;
use super::worth_asking::is_worth_asking_for;
use crate::tools::explain::causes::NamedAdvice;
use crate::tools::explain::customer::Customer;
use crate::tools::explain::diagnosis::Diagnosis;
use crate::tools::explain::fix::{
    CatalogChange, CustomerStep, EntrySource, Fix, FixCost, FixQuality, MissingInfo,
};
use crate::tools::explain::observation::SetupObservation;
use crate::upstream::eigent::Scope;

/// The search for the fixes of one cause.
pub struct Planner<'a> {
    /// The customer's error or symptom, with its cause.
    pub diagnosis: &'a Diagnosis,
    /// The customer's unchanged setup, with the evidence and the facts that it was built from.
    pub customer: &'a Customer<'a>,
    /// The trial that every fix starts from: the customer's setup. Where their `.env` or their catalog file
    /// is in the way, it is already corrected.
    pub starting_trial: TrialSetup<'a>,
    /// The fixes and requests so far, in the order in which they were found.
    pub fixes: Vec<Fix>,
    /// What simulating the customer's setup has shown about the cause.
    pub observations: Vec<SetupObservation>,
}

impl<'a> Planner<'a> {
    pub fn new(diagnosis: &'a Diagnosis, customer: &'a Customer<'a>) -> Self {
        let starting_trial = TrialSetup::new(diagnosis, customer);
        Self { diagnosis, customer, starting_trial, fixes: Vec::new(), observations: Vec::new() }
    }

    pub fn new_trial(&self) -> TrialSetup<'a> {
        self.starting_trial.clone()
    }

    /// Whether there is a fix that is better than general advice, a guess or a request.
    pub fn has_fix(&self) -> bool {
        self.fixes.iter().any(|fix| fix.quality.is_specific())
    }

    /// Mends whatever would still fail in the trial, and offers it as a fix if a simulated task then meets
    /// `goal`, such as running at the effort `max`. Returns whether it was offered.
    pub fn repair_and_offer(&mut self, mut trial: TrialSetup, quality: FixQuality, goal: Goal) -> bool {
        trial.repair(goal);
        let fix = trial.finish(quality, goal);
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
    pub fn offer_step(&mut self, step: CustomerStep, quality: FixQuality, cost: FixCost) {
        self.add_fix(Fix {
            steps: vec![step],
            quality,
            cost,
            is_simulated: false,
            is_in_reply: false,
            tasks: None,
            system: self.customer.facts.system,
        });
    }

    /// Offers a fix whose one step is this advice from `causes.toml`.
    pub fn advise(&mut self, name: NamedAdvice, quality: FixQuality, cost: FixCost) {
        self.offer_step(self.starting_trial.advice_step(name), quality, cost);
    }

    /// Asks the customer for a fact or a file, unless the case has it or it can't matter.
    pub fn ask_for(&mut self, missing: MissingInfo) {
        if missing == MissingInfo::Log && self.customer.evidence.has_log() {
            // The log that they sent didn't help, so we need a newer one.
            self.ask_for(MissingInfo::FreshLog);
        } else if is_worth_asking_for(missing, self.diagnosis, self.customer) {
            self.offer_step(CustomerStep::Ask(missing), FixQuality::OnlyAsks, FixCost::None);
        }
    }

    pub fn ask_for_all(&mut self, all_missing: &[MissingInfo]) {
        for &missing in all_missing {
            self.ask_for(missing);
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
