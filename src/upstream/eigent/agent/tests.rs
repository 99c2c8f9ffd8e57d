//! Tests of what a custom agent inherits from its task.

use serde_json::json;

use super::*;
use crate::upstream::eigent::{CapabilitySource, Rejection, Transport};

/// A task on the platform `openai`.
fn task_on(model: &str, config: Value, extra_params: Value) -> ProviderSettings {
    ProviderSettings {
        platform: "openai".into(),
        model: model.into(),
        config: config.as_object().unwrap().clone(),
        extra_params: extra_params.as_object().unwrap().clone(),
        ..ProviderSettings::default()
    }
}

/// A task on the model `mine`, with an override for it and with Responses as its `api_mode`.
fn task_with_override() -> ProviderSettings {
    let entry = Rules::newest().built_in().entries()[0].renamed("openai", "mine");
    task_on("mine", json!({}), json!({"model_capability": entry, "api_mode": "responses"}))
}

/// A custom agent that differs from its task only in its API key.
fn agent_with_own_key() -> CustomSettings {
    CustomSettings { own_key: true, ..CustomSettings::default() }
}

/// The request of a custom agent that has tools.
fn build_agent(task: &ProviderSettings, agent: &CustomSettings) -> Result<BuiltRequest, BuildFailure> {
    let rules = Rules::newest();
    let has_tools = true;
    task.customised(agent).build_custom(Some(rules.built_in()), has_tools, rules)
}

/// The transport of an agent whose only tools are those in its `extra_body`.
fn transport_with_configured_tools(tools: Value) -> Transport {
    let rules = Rules::newest();
    let has_tools = false;
    let task = task_on("gpt-6-luna", json!({"extra_body": {"tools": tools}}), json!({}));
    let built = task.build_custom(Some(rules.built_in()), has_tools, rules).unwrap();
    built.capability.transport
}

#[test]
fn the_merge_is_one_level_deep_and_skips_client_settings() {
    let extra_params = json!({
        "a": 1,
        "b": 1,
        "c": {"x": 1},
        "blank": " ",
        "unset": null,
        "zero": 0,
        "timeout": 5,
        "api_mode": "responses",
        "model_config_dict": {"b": 2, "c": {"y": 2}},
    });
    let merged = task_on("m", json!({"c": {"z": 3}}), extra_params).merged_config();
    assert_eq!(json!(merged), json!({"a": 1, "b": 2, "c": {"z": 3}, "zero": 0}));
}

#[test]
fn tools_in_the_configuration_select_the_tools_transport() {
    assert_eq!(transport_with_configured_tools(json!([])), Transport::Chat);
    assert_eq!(transport_with_configured_tools(json!([{}])), Transport::Responses);
}

#[test]
fn a_custom_agent_sends_only_the_effort_in_its_configuration() {
    let task = task_on("gpt-6-luna", json!({"reasoning_effort": "low"}), json!({}));

    let inheriting = build_agent(&task, &agent_with_own_key()).unwrap();
    assert_eq!(inheriting.config_effort.as_deref(), Some("low"));

    let with_empty_config = CustomSettings { config: json!({}), ..CustomSettings::default() };
    assert!(with_empty_config.is_custom());
    assert_eq!(build_agent(&task, &with_empty_config).unwrap().config_effort, None);
}

#[test]
fn an_inherited_override_is_lost_when_a_name_or_the_url_differs() {
    let capability_of = |agent| build_agent(&task_with_override(), &agent).unwrap().capability;

    assert_eq!(capability_of(agent_with_own_key()).source, CapabilitySource::Override);
    assert_eq!(
        capability_of(CustomSettings { url: AgentUrl::Same, ..agent_with_own_key() }).source,
        CapabilitySource::Override
    );
    assert_eq!(
        capability_of(CustomSettings { url: AgentUrl::Other, ..agent_with_own_key() }).source,
        CapabilitySource::Unknown
    );

    // Even a capital letter loses the override. The task's `api_mode` is still inherited.
    let capitalised = capability_of(CustomSettings { model: Some("Mine".into()), ..agent_with_own_key() });
    assert_eq!(capitalised.source, CapabilitySource::Unknown);
    assert_eq!(capitalised.transport, Transport::Responses);
}

#[test]
fn an_agents_own_override_is_kept_and_must_match() {
    let extra_params = json!(task_with_override().extra_params);
    let agent = CustomSettings { model: Some("other".into()), extra_params, ..CustomSettings::default() };

    let failure = build_agent(&task_with_override(), &agent).unwrap_err();
    assert!(matches!(failure, BuildFailure::Rejected(Rejection::ScopeMismatch { .. })));
    assert_eq!(failure.reason(), "model_capability_override_scope_mismatch");
}

#[test]
fn codex_follows_the_key_and_cloud_follows_the_url() {
    let task = ProviderSettings { codex: true, cloud: true, ..task_with_override() };

    let with_own_key = task.customised(&agent_with_own_key());
    assert!(!with_own_key.codex);
    assert!(with_own_key.cloud);

    let with_other_url =
        task.customised(&CustomSettings { url: AgentUrl::Other, ..CustomSettings::default() });
    assert!(with_other_url.codex);
    assert!(!with_other_url.cloud);
}

#[test]
fn a_custom_agents_blank_api_mode_is_ignored() {
    let agent = CustomSettings { extra_params: json!({"api_mode": " "}), ..CustomSettings::default() };
    let built = build_agent(&task_with_override(), &agent).unwrap();
    assert_eq!(built.capability.transport, Transport::Chat);
}
