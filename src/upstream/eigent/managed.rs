//! Managed agents: a preview, off by default, that takes far less than a task does.

use serde_json::Value;

use super::agent::Provider;
use super::request::Config;
use super::{Catalog, Effort, ModelChoice, Rules, Source, Transport, settle};

const PARAMETERS: [&str; 10] = [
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

const EXTRA_PARAMS: [&str; 3] = ["api_mode", "timeout", "max_retries"];

/// In the order that Eigent checks. Between the second and the third it refuses a URL that is not plain https.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ManagedRejection {
    Platform,
    Transport,
    Parameters(Vec<String>),
    ExtraParams(Vec<String>),
    Effort(Effort),
    /// Model Parameters have a `reasoning_effort` other than this admitted one.
    Conflict(Effort),
}

impl ManagedRejection {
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

/// A managed agent resolves with tools, and without Codex, an override or Cloud.
pub fn selection(provider: &Provider) -> ModelChoice {
    ModelChoice { codex: false, cloud: false, capability_override: Value::Null, ..provider.selection(true) }
}

/// `None` also if the model does not resolve, which fails as it does for a task.
pub fn refusal(
    catalog: Option<&Catalog>,
    provider: &Provider,
    effort: Option<Effort>,
    rules: &Rules,
) -> Option<ManagedRejection> {
    let capability = rules.resolve(catalog, &selection(provider), true).ok()?;
    let outside = |given: &Config, allowed: &[&str]| {
        let keys: Vec<_> = given.keys().filter(|key| !allowed.contains(&key.as_str())).cloned().collect();
        Some(keys).filter(|keys| !keys.is_empty())
    };
    let of_settings = (provider.platform != "openai")
        .then_some(ManagedRejection::Platform)
        .or((capability.transport != Transport::Chat).then_some(ManagedRejection::Transport))
        .or_else(|| outside(&provider.config, &PARAMETERS).map(ManagedRejection::Parameters))
        .or_else(|| outside(&provider.extra_params, &EXTRA_PARAMS).map(ManagedRejection::ExtraParams));
    of_settings.or_else(|| {
        let requested = effort.unwrap_or(capability.default_effort);
        let is_known = capability.source != Source::Unknown;
        let Some(admission) = settle(capability, effort, rules).ok().filter(|admission| !admission.remapped)
        else {
            return Some(ManagedRejection::Effort(requested));
        };
        let given = provider.config.get("reasoning_effort").filter(|_| is_known)?;
        admission
            .sent
            .filter(|sent| given != sent.as_str())
            .map(ManagedRejection::Conflict)
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_check_has_its_code_and_the_first_wins() {
        let code = |platform: &str, model: &str, config: Value, extra_params: Value, effort| {
            let object = |value: Value| value.as_object().cloned().unwrap_or_default();
            let provider = Provider {
                platform: platform.into(),
                model: model.into(),
                codex: true,
                cloud: true,
                config: object(config),
                extra_params: object(extra_params),
            };
            let rules = Rules::newest();
            refusal(Some(rules.built_in()), &provider, Some(effort), rules)
                .map_or("", |refusal| refusal.code())
        };
        let (none, max) = (|| Value::Null, Effort::Max);
        let with_override = || json!({"model_capability": {}});
        let low = || json!({"reasoning_effort": "low"});
        assert_eq!(code("azure", "o3", json!({"stop": []}), none(), max), "agent_profile_unsupported");
        assert_eq!(code("openai", "gpt-6-luna", none(), none(), max), "agent_profile_unsupported");
        assert_eq!(
            code("openai", "o3", json!({"stop": []}), with_override(), max),
            "model_parameter_unsupported"
        );
        assert_eq!(code("openai", "o3", none(), with_override(), max), "model_constructor_unsupported");
        assert_eq!(code("openai", "o3", low(), none(), max), "model_effort_unsupported");
        assert_eq!(code("openai", "o3", low(), none(), Effort::High), "model_effort_conflict");
        assert_eq!(code("openai", "o3", low(), json!({"timeout": 5}), Effort::Low), "");
        assert_eq!(code("openai", "mystery", low(), none(), max), "");
    }
}
