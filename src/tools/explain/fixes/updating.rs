//! Updates Eigent in a *trial*, which is a copy of a customer's setup on which a fix is tried.
//!
//! For example, they run 1.0.4, which reads no catalog. The fix then starts with the step "Update Eigent",
//! and the trial goes on under the newest release's rules, with its built-in catalog.

use std::sync::Arc;

use super::trial_setup::TrialSetup;
use crate::catalog::document::Document;
use crate::tools::explain::customer::Customer;
use crate::tools::explain::fix::{CustomerStep, FixCost, UpdateBenefit};
use crate::tools::explain::their_catalog::CatalogUse;
use crate::upstream::eigent::{Rules, lacks_model_parameters};

impl TrialSetup<'_> {
    /// Makes an update to the newest Eigent the first step. Returns `false` if the setup has the newest
    /// already. `benefit` is what the update brings the customer.
    pub fn update_eigent(&mut self, benefit: UpdateBenefit) -> bool {
        let is_updated = self.switch_to_newest_eigent();
        if is_updated {
            self.first_steps.insert(0, CustomerStep::Update(benefit));
        }
        is_updated
    }

    /// Puts the setup on the newest Eigent, without adding a step. Returns `false` if it is on that already.
    ///
    /// Call this before changing any entry, since the newest Eigent may bring another catalog.
    pub fn switch_to_newest_eigent(&mut self) -> bool {
        let Some(newest_rules) = self.setup.rules.upgraded() else {
            return false;
        };
        if !has_own_catalog(self.customer) {
            self.start_from_built_in_catalog(&newest_rules);
        }
        if !self.setup.rules.release().reads_catalogs {
            // A task resumes only if its digest, a fingerprint of its model's capability, is unchanged. An
            // Eigent that reads catalogs computes another kind of digest.
            self.raise_cost_to(FixCost::BlocksResume);
        }

        self.setup.rules = newest_rules;
        true
    }

    /// Whether the customer's Eigent is known to be too old to have Model Parameters.
    pub fn eigent_lacks_model_parameters(&self) -> bool {
        self.customer.facts.version.as_deref().is_some_and(lacks_model_parameters)
    }

    /// Switches to a release's built-in catalog. The *original* is what the fix's edits are compared with.
    /// This catalog comes with the update and is no edit, so it becomes the original.
    fn start_from_built_in_catalog(&mut self, rules: &Rules) {
        self.original_catalog = Arc::new(rules.built_in().clone());
        self.original_document = Some(Document::new(rules.built_in_text()));
        self.setup.catalog = self.original_catalog.clone();
    }
}

/// Whether the customer has a catalog of their own, whether or not their Eigent reads it today.
fn has_own_catalog(customer: &Customer) -> bool {
    let has_sent_one = customer.evidence.catalog.is_some();
    let has_one_that_they_did_not_send = customer.catalog_use == CatalogUse::Unseen;
    has_sent_one || has_one_that_they_did_not_send
}
