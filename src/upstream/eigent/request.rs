//! How Eigent builds the request for a provider, once a task has started.
//!
//! Eigent starts from the model's configuration, which the user knows as Model Parameters. It takes every
//! effort out of the configuration, chooses the effort to send, and writes that effort where the transport
//! expects it. For example, `{"reasoning_effort": "low"}` becomes `{"reasoning": {"effort": "low"}}` on
//! Responses.

mod adjustment;
mod choose;
mod config;
mod failure;
mod pin;
mod reasoning;
#[cfg(test)]
mod tests;

pub use config::Config;
pub use failure::BuildFailure;
pub use pin::PinnedEffort;

use serde_json::{Value, json};

use self::adjustment::Adjustment;
use self::choose::EffortChooser;
use self::config::check_structure;
use self::reasoning::ReasoningSettings;
use super::{Capability, Catalog, Effort, ModelChoice, Rules};

/// A request as Eigent hands it to the client library.
#[derive(Clone, Debug, PartialEq)]
pub struct BuiltRequest {
    /// The efforts and the transport that Eigent has found for the model.
    pub capability: Capability,
    /// The configuration, with the effort in its place.
    pub config: Config,
    /// The effort in `config`. It can be any text, since an unknown model's effort is passed through.
    pub config_effort: Option<String>,
    /// What Eigent did to the configuration that it was given.
    pub adjustments: Vec<Adjustment>,
}

/// The result of [`build`] as `modelcap query request` prints it.
pub fn to_value(result: &Result<BuiltRequest, BuildFailure>) -> Value {
    match result {
        Ok(built) => {
            json!({"outcome": "built", "transport": built.capability.transport, "config": built.config})
        }
        Err(failure) => json!({"outcome": "rejected", "reason": failure.reason()}),
    }
}

/// Builds the request for one agent.
///
/// `catalog` is `None` when Eigent rejects the file. `effort` is what the user asked for, and `pin` is the
/// effort and the transport that Eigent fixed when the task started. An agent with a model of its own has
/// neither.
pub fn build(
    catalog: Option<&Catalog>,
    choice: &ModelChoice,
    config: &Config,
    effort: Option<Effort>,
    pin: Option<&PinnedEffort>,
    rules: &Rules,
) -> Result<BuiltRequest, BuildFailure> {
    check_structure(config)?;
    let mut config = config.clone();
    let reasoning = ReasoningSettings::take_from(&mut config);

    // Eigent looks the model up again, with the pinned transport as `api_mode`, the setting that asks for a
    // transport.
    let pinned_transport = pin.and_then(|pin| pin.transport.as_deref());
    let mut choice = choice.clone();
    if let Some(transport) = pinned_transport {
        choice.api_mode = Value::from(transport);
    }
    let has_effort = pin.is_some_and(PinnedEffort::has_effort) || effort.is_some() || reasoning.has_effort();
    let capability = rules.resolve(catalog, &choice, has_effort).map_err(BuildFailure::Rejected)?;
    // `api_mode` doesn't always win. For example, an entry may name another transport for requests with
    // tools.
    if pinned_transport.is_some_and(|pinned| pinned != capability.transport.as_str()) {
        return Err(BuildFailure::TransportMismatch);
    }

    let chooser = EffortChooser {
        capability: &capability,
        reasoning: &reasoning,
        is_cloud: choice.cloud,
        release: rules.release(),
    };
    let config_effort = chooser.choose(effort, pin)?;

    let adjustments = reasoning.write_to(&mut config, capability.transport, config_effort.as_deref())?;
    Ok(BuiltRequest { capability, config, config_effort, adjustments })
}
