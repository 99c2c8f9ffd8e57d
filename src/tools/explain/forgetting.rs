//! Explains the complaint that a model forgets its task after the first tool call.
//!
//! On the Responses API, Eigent sends only the tool's result, and relies on the server to have stored the
//! conversation. Some servers store none, and then no error is printed. The setting `"store": false` makes
//! Eigent send everything each time.

use super::cause::Cause;
use super::customer::Customer;
use super::detail::Detail;
use super::diagnosis::Diagnosis;
use super::failure_search::can_simulate;
use super::simulation_failure::at_provider;
use crate::upstream::camel::Endpoint;
use crate::upstream::platforms;
use crate::upstream::wire::ProviderFailure;

/// A diagnosis if the model is on the Responses API of a server that keeps no conversation, or may keep none.
pub(super) fn why_model_forgets(customer: &Customer) -> Option<Diagnosis> {
    if !can_simulate(customer) {
        return None;
    }
    let setup = &customer.setup;
    let platform = &setup.choice.platform;
    // `Silent` means that no error is printed.
    let certain = Diagnosis { detail: Detail::Silent, ..at_provider(Cause::ResponsesNotStored) };
    let probable = Diagnosis { probable: true, ..certain.clone() };

    if !customer.knows_entry() {
        // Without the customer's entry, it isn't known whether the model is on the Responses API. But nothing
        // else is known to make a model forget on such a server.
        return if platforms::forgets_responses(platform) { Some(probable) } else { None };
    }

    let simulation = setup.simulation(customer.effort());
    let failures = simulation.provider_failures();
    if failures.iter().any(|failure| matches!(failure, ProviderFailure::TaskLost(_))) {
        return Some(certain);
    }

    let is_on_responses = simulation
        .request()
        .is_some_and(|request| request.endpoint == Endpoint::Responses);
    // `serving` is what is known of the deployment that the request goes to.
    let serving = setup.models.serving_for_request(Some(&setup.catalog), &setup.choice);
    let is_storage_unknown = serving.keeps_responses(platform).is_none() && !setup.has_parameter("store");
    if is_on_responses && is_storage_unknown { Some(probable) } else { None }
}
