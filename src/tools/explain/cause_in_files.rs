//! Finds what is wrong in the files that a customer sent, even if they complain of nothing. For example,
//! their catalog has a typo, so Eigent rejects it, and the diagnosis is `InvalidCatalog`.
//!
//! The customer's `setup` is their release, catalog and model settings, as far as the files show them.

use super::blocked::why_resume_fails;
use super::cause::Cause;
use super::customer::Customer;
use super::diagnosis::Diagnosis;
use super::failure_search::{Sought, simulated_failure};
use super::simulation_failure::at_admission;

/// A diagnosis if Eigent rejects the customer's catalog, or their override: the one entry that takes the
/// catalog's place for a model. Either fails at *admission*, where Eigent decides whether a task starts.
pub(super) fn unloadable_file(customer: &Customer) -> Option<Diagnosis> {
    let setup = &customer.setup;
    if setup.is_catalog_rejected {
        return Some(at_admission(Cause::InvalidCatalog));
    }
    if !setup.rules.release().reads_catalogs {
        return None;
    }

    let override_file = customer.evidence.override_file.as_ref()?;
    if override_file.is_rejected() {
        return Some(at_admission(Cause::InvalidOverride));
    }
    // The setup takes an override only if the override names the setup's platform and model. So if those two
    // names are certain, an override that was left out is for another model.
    if customer.is_sure_of_platform_and_model() && !setup.has_override() {
        return Some(at_admission(Cause::OverrideScopeMismatch));
    }
    None
}

/// What the customer's files show to be wrong, though nobody has complained of anything.
pub fn cause_in_files(customer: &Customer) -> Option<Diagnosis> {
    if let Some(diagnosis) = unloadable_file(customer) {
        return Some(diagnosis);
    }
    if let Some(diagnosis) = changed_digest(customer) {
        return Some(diagnosis);
    }

    if customer.evidence.catalog.is_some() { cause_in_their_catalog(customer) } else { None }
}

/// What is wrong with a catalog that the customer sent, although it loads.
fn cause_in_their_catalog(customer: &Customer) -> Option<Diagnosis> {
    let setup = &customer.setup;

    // The model has an entry, and even a request at the Default effort fails before it is sent.
    let default_effort = None;
    let has_failing_entry =
        setup.entry().is_some() && setup.simulation(default_effort).fails_before_sending();
    if has_failing_entry && let Some(diagnosis) = simulated_failure(Sought::AnyFailure, None, customer) {
        return Some(diagnosis);
    }
    // Their release of Eigent ignores the catalog.
    if !setup.rules.release().reads_catalogs {
        return Some(Diagnosis { cause: Cause::NoEffect, probable: true, ..Diagnosis::default() });
    }
    None
}

/// A diagnosis if a task won't resume because its model's digest has changed. The digest is a fingerprint of
/// the model's entry and the catalog's revision, which a task stores when it starts.
pub(super) fn changed_digest(customer: &Customer) -> Option<Diagnosis> {
    why_resume_fails(customer).filter(|diagnosis| diagnosis.cause == Cause::ResumeCapabilityChanged)
}
