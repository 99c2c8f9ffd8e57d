//! The checks that Eigent makes on a managed agent.
//!
//! Managed agents are a preview feature that is off by default. They accept far fewer platforms and settings
//! than an ordinary task does. For example, `stop` is rejected in Model Parameters, which are the user's JSON
//! settings for a request (`settings.config`).

use serde_json::Value;

use super::admission::settle_effort;
use super::agent::ProviderSettings;
use super::request::Config;
use super::{Capability, CapabilitySource, Catalog, Effort, ModelChoice, Rules, Transport};

/// The only keys that a managed agent's Model Parameters may have.
const ALLOWED_PARAMETERS: [&str; 10] = [
    "temperature",
    "top_p",
    "max_tokens",
    "max_completion_tokens",
    "seed",
    "frequency_penalty",
    "presence_penalty",
    "stream",
    "n",
    "reasoning_effort",
];

/// The only keys that a managed agent's `extra_params` may have.
const ALLOWED_EXTRA_PARAMS: [&str; 3] = ["api_mode", "timeout", "max_retries"];

/// Why Eigent rejects a managed agent. The variants are in the order in which Eigent checks.
///
/// After the transport, Eigent also rejects a URL that isn't plain https. That check isn't mirrored here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ManagedRejection {
    /// The platform isn't exactly `openai`.
    Platform,
    /// The transport isn't Chat Completions.
    Transport,
    /// Model Parameters have these keys, which aren't allowed.
    Parameters(Vec<String>),
    /// `extra_params` has these keys, which aren't allowed.
    ExtraParams(Vec<String>),
    /// The model lacks this effort.
    Effort(Effort),
    /// Eigent would send this effort, but Model Parameters have another `reasoning_effort`.
    Conflict(Effort),
}

impl ManagedRejection {
    /// Eigent's error code.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Platform | Self::Transport => "agent_profile_unsupported",
            Self::Parameters(_) => "model_parameter_unsupported",
            Self::ExtraParams(_) => "model_constructor_unsupported",
            Self::Effort(_) => "model_effort_unsupported",
            Self::Conflict(_) => "model_effort_conflict",
        }
    }
}

/// What a managed agent's model is looked up with. It always has tools. It never has a Codex subscription,
/// Eigent Cloud or an override, which is an entry that a request carries in place of the catalog's.
pub fn model_choice(settings: &ProviderSettings) -> ModelChoice {
    let has_tools = true;
    ModelChoice {
        codex: false,
        cloud: false,
        capability_override: Value::Null,
        ..settings.model_choice(has_tools)
    }
}

/// The first reason for which Eigent rejects a managed agent with these settings.
///
/// It is also `None` if looking up the model fails, because an ordinary task would fail in the same way.
pub fn rejection(
    catalog: Option<&Catalog>,
    settings: &ProviderSettings,
    effort: Option<Effort>,
    rules: &Rules,
) -> Option<ManagedRejection> {
    let capability = rules.resolve_for_task(catalog, &model_choice(settings)).ok()?;
    if settings.platform != "openai" {
        return Some(ManagedRejection::Platform);
    }
    if capability.transport != Transport::Chat {
        return Some(ManagedRejection::Transport);
    }

    let forbidden_parameters = forbidden_keys(&settings.config, &ALLOWED_PARAMETERS);
    if !forbidden_parameters.is_empty() {
        return Some(ManagedRejection::Parameters(forbidden_parameters));
    }
    let forbidden_extra_params = forbidden_keys(&settings.extra_params, &ALLOWED_EXTRA_PARAMS);
    if !forbidden_extra_params.is_empty() {
        return Some(ManagedRejection::ExtraParams(forbidden_extra_params));
    }

    effort_rejection(capability, effort, &settings.config, rules)
}

fn forbidden_keys(object: &Config, allowed: &[&str]) -> Vec<String> {
    object.keys().filter(|key| !allowed.contains(&key.as_str())).cloned().collect()
}

/// Rejects an effort that the model lacks, or one that differs from `reasoning_effort` in Model Parameters.
fn effort_rejection(
    capability: Capability,
    effort: Option<Effort>,
    config: &Config,
    rules: &Rules,
) -> Option<ManagedRejection> {
    // `settle_effort` decides as for an ordinary task, which may get the nearest effort in place of one that
    // the model lacks. A managed agent is rejected instead.
    let requested = effort.unwrap_or(capability.default_effort);
    let admission = match settle_effort(capability, effort, rules) {
        Ok(admission) if !admission.is_clamped_to_nearest => admission,
        _ => return Some(ManagedRejection::Effort(requested)),
    };

    let is_model_known = admission.capability.source != CapabilitySource::Unknown;
    if is_model_known
        && let Some(sent) = admission.provider_effort
        && let Some(configured) = config.get("reasoning_effort")
        && configured != sent.as_str()
    {
        return Some(ManagedRejection::Conflict(sent));
    }
    None
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// Settings on `openai`. They have Codex and Cloud turned on, which a managed agent must ignore.
    fn settings(model: &str, config: Value, extra_params: Value) -> ProviderSettings {
        ProviderSettings {
            platform: "openai".into(),
            model: model.into(),
            codex: true,
            cloud: true,
            config: config.as_object().unwrap().clone(),
            extra_params: extra_params.as_object().unwrap().clone(),
        }
    }

    fn rejection_code(settings: &ProviderSettings, effort: Effort) -> Option<&'static str> {
        let rules = Rules::newest();
        rejection(Some(rules.built_in()), settings, Some(effort), rules)
            .as_ref()
            .map(ManagedRejection::code)
    }

    /// Most of these settings would fail later checks too, so this also tests the order.
    #[test]
    fn each_check_has_its_code_and_the_first_wins() {
        let on_azure =
            ProviderSettings { platform: "azure".into(), ..settings("o3", json!({"stop": []}), json!({})) };
        assert_eq!(rejection_code(&on_azure, Effort::Max), Some("agent_profile_unsupported"));

        let on_responses = settings("gpt-6-luna", json!({}), json!({}));
        assert_eq!(rejection_code(&on_responses, Effort::Max), Some("agent_profile_unsupported"));

        let with_stop = settings("o3", json!({"stop": []}), json!({"model_capability": {}}));
        assert_eq!(rejection_code(&with_stop, Effort::Max), Some("model_parameter_unsupported"));

        let with_override = settings("o3", json!({}), json!({"model_capability": {}}));
        assert_eq!(rejection_code(&with_override, Effort::Max), Some("model_constructor_unsupported"));

        let with_low_effort = settings("o3", json!({"reasoning_effort": "low"}), json!({}));
        assert_eq!(rejection_code(&with_low_effort, Effort::Max), Some("model_effort_unsupported"));
        assert_eq!(rejection_code(&with_low_effort, Effort::High), Some("model_effort_conflict"));
    }

    #[test]
    fn a_configured_effort_passes_if_it_matches_or_the_model_is_unknown() {
        let matching = settings("o3", json!({"reasoning_effort": "low"}), json!({"timeout": 5}));
        assert_eq!(rejection_code(&matching, Effort::Low), None);

        let unknown_model = settings("mystery", json!({"reasoning_effort": "low"}), json!({}));
        assert_eq!(rejection_code(&unknown_model, Effort::Max), None);
    }
}
