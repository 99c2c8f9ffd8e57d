//! What each kind of agent inherits from its task.

use serde_json::json;

use super::*;
use crate::upstream::eigent::{Source, Transport};

fn provider(model: &str, config: Value, extra_params: Value) -> Provider {
    let object = |value: Value| value.as_object().cloned().unwrap_or_default();
    let (config, extra_params) = (object(config), object(extra_params));
    Provider { platform: "openai".into(), model: model.into(), config, extra_params, ..Provider::default() }
}

fn with_override() -> Provider {
    let entry = Rules::newest().built_in().entries()[0].renamed("openai", "mine");
    provider("mine", json!({}), json!({"model_capability": entry, "api_mode": "responses"}))
}

fn build_custom(task: &Provider, custom: &Custom) -> Result<Built, BuildFailure> {
    task.customised(custom)
        .build_custom(Some(Rules::newest().built_in()), true, Rules::newest())
}

fn own_key() -> Custom {
    Custom { own_key: true, ..Custom::default() }
}

#[test]
fn the_merge_is_one_level_deep_and_skips_client_settings() {
    let extra = json!({
        "a": 1, "b": 1, "c": {"x": 1}, "blank": " ", "unset": null, "zero": 0, "timeout": 5,
        "api_mode": "responses", "model_config_dict": {"b": 2, "c": {"y": 2}},
    });
    let merged = provider("m", json!({"c": {"z": 3}}), extra).merged();
    assert_eq!(json!(merged), json!({"a": 1, "b": 2, "c": {"z": 3}, "zero": 0}));
}

#[test]
fn tools_in_the_configuration_select_the_tools_transport() {
    let transport = |tools| {
        let task = provider("gpt-6-luna", json!({"extra_body": {"tools": tools}}), json!({}));
        task.build_custom(Some(Rules::newest().built_in()), false, Rules::newest())
            .unwrap()
            .capability
            .transport
    };
    assert_eq!([transport(json!([])), transport(json!([{}]))], [Transport::Chat, Transport::Responses]);
}

#[test]
fn a_custom_agent_sends_only_the_effort_in_its_configuration() {
    let task = provider("gpt-6-luna", json!({"reasoning_effort": "low"}), json!({}));
    assert_eq!(build_custom(&task, &own_key()).unwrap().sent.as_deref(), Some("low"));
    let emptied = Custom { config: json!({}), ..Custom::default() };
    assert!(emptied.is_custom());
    assert_eq!(build_custom(&task, &emptied).unwrap().sent, None);
}

#[test]
fn an_inherited_override_is_lost_when_a_name_or_the_url_differs() {
    let resolved = |custom| build_custom(&with_override(), &custom).unwrap().capability;
    assert_eq!(resolved(own_key()).source, Source::Override);
    assert_eq!(resolved(Custom { url: Url::Same, ..own_key() }).source, Source::Override);
    assert_eq!(resolved(Custom { url: Url::Other, ..own_key() }).source, Source::Unknown);
    let recased = resolved(Custom { model: Some("Mine".into()), ..own_key() });
    assert_eq!((recased.source, recased.transport), (Source::Unknown, Transport::Responses));
}

#[test]
fn an_own_override_is_kept_and_must_match() {
    let extra_params = json!(with_override().extra_params);
    let custom = Custom { model: Some("other".into()), extra_params, ..Custom::default() };
    let failure = build_custom(&with_override(), &custom).unwrap_err();
    assert_eq!(failure.reason(), "model_capability_override_scope_mismatch");
}

#[test]
fn codex_follows_the_key_and_cloud_follows_the_url() {
    let task = Provider { codex: true, cloud: true, ..with_override() };
    let flags = |custom| {
        let agent = task.customised(&custom);
        (agent.codex, agent.cloud)
    };
    assert_eq!(flags(own_key()), (false, true));
    assert_eq!(flags(Custom { url: Url::Other, ..Custom::default() }), (true, false));
}

#[test]
fn a_custom_agents_blank_api_mode_is_ignored() {
    let custom = Custom { extra_params: json!({"api_mode": " "}), ..Custom::default() };
    assert_eq!(build_custom(&with_override(), &custom).unwrap().capability.transport, Transport::Chat);
}
