//! Writes down a *trial*, a changed copy of the customer's setup, as the steps of a [`Fix`].
//!
//! For example, a trial that gives a model an entry, for a customer who has no catalog yet, becomes "save the
//! attached catalog" and "add a line to `.env`". The steps always come in this order:
//!
//! 1. the trial's first steps, such as updating Eigent;
//! 2. the catalog;
//! 3. the *override*, one entry that takes the catalog's place for a model;
//! 4. *Model Parameters*, the box in Eigent's settings whose JSON goes into each request;
//! 5. the trial's last steps, such as choosing an effort.
//!
//! `self.customer` is what the customer sent, and `self.setup` is the changed copy.

use super::catalog_step::{self, can_be_shown};
use super::resume_effect::{effect_on_resume, fails_every_task_at_present};
use super::trial_setup::TrialSetup;
use crate::tools::explain::fix::{
    CatalogChange, CatalogDelivery, CatalogStep, CustomerStep, Fix, FixCost, FixQuality,
};
use crate::tools::explain::their_catalog::CatalogUse;

/// What a fix is for. A change to the catalog is worded differently for each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It lets new tasks run as the customer wants.
    RunTasks,
    /// It lets an interrupted task resume.
    Resume,
}

impl TrialSetup<'_> {
    /// Makes a fix of the trial as it is, without checking that it works. `quality` says how good a fix the
    /// caller takes it for. Returns `None` if the trial has no step, or has one that can't be written down.
    pub fn to_fix(&self, quality: FixQuality, purpose: Purpose) -> Option<Fix> {
        let mut fix = Fix {
            steps: self.first_steps.clone(),
            // A change in the trial may have limited the quality, for example by resting on a guess.
            quality: FixQuality::worse_of(quality, self.quality_limit),
            cost: self.cost,
            is_simulated: false,
            is_in_reply: false,
            tasks: None,
            system: self.customer.facts.system,
        };

        let changes = catalog_step::changes(self);
        // The flaws are the errors in the file that the customer sent, which the fix corrects too.
        if !changes.is_empty() || !self.flaws.is_empty() {
            // An attached file, or edits to make by hand. There is neither if Eigent would reject the changed
            // file, or if an entry holds a secret.
            let delivery = catalog_step::delivery(self, &changes)?;
            self.add_catalog_steps(&mut fix, changes, delivery, purpose);
        }
        if self.changes_override() {
            // The entry that applies to a model with an override is that override.
            let new_override = self.setup.entry().filter(can_be_shown)?;
            fix.steps.push(CustomerStep::Override(new_override));
            // The journal can't show whether a task that carried an override will resume, so the worst is
            // assumed.
            fix.raise_cost_to(FixCost::BlocksResume);
        }
        if !self.parameter_edits.is_empty() {
            self.add_parameter_steps(&mut fix);
        }
        fix.steps.extend(self.last_steps.iter().cloned());

        if fix.steps.is_empty() {
            return None;
        }
        if fix.quality == FixQuality::LastResort {
            fix.raise_cost_to(FixCost::GivesUp);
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
        let effect = effect_on_resume(self, &delivery);
        fix.raise_cost_to(effect.cost);
        fix.tasks = effect.tasks;

        let is_first_catalog = matches!(delivery, CatalogDelivery::New(_));
        let step = CatalogStep {
            flaws: self.flaws.clone(),
            changes,
            delivery,
            is_for_resume: purpose == Purpose::Resume,
            // The customer is told to finish the tasks on the models `at_risk` first, unless all of them
            // fail.
            is_all_failing: fails_every_task_at_present(self.customer, &effect.scopes_at_risk),
            at_risk: effect.scopes_at_risk,
            // They are also warned if the file has a made-up revision for a built-in entry that they may use.
            has_placeholder: effect.has_placeholder,
        };

        // We only assume that they have no catalog yet, so they are asked to check first.
        if is_first_catalog && self.customer.catalog_use == CatalogUse::Assumed {
            fix.steps.push(CustomerStep::CheckForCatalog);
        }
        fix.steps.push(CustomerStep::Catalog(Box::new(step)));
        if is_first_catalog {
            fix.steps.push(CustomerStep::AddEnvLine);
        }
    }
}

impl Fix {
    /// A fix names only its highest cost. Losing interrupted tasks is higher than giving up a setting.
    fn raise_cost_to(&mut self, cost: FixCost) {
        self.cost = self.cost.max(cost);
    }
}
