//! The provider's stage, and what the conformance cases leave out.

use std::sync::Arc;

use serde_json::{Value, json};

use super::*;
use crate::upstream::camel::Endpoint;
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Catalog, Effort, Entry, ModelChoice, Rules, Transport};
use crate::upstream::models::Models;
use crate::upstream::platforms;
use crate::upstream::platforms::nearest_platform;

fn copy(platform: &str) -> Entry {
    Rules::newest().built_in().entries()[0].renamed(platform, "m")
}

fn config(value: Value) -> Config {
    value.as_object().unwrap().clone()
}

fn grid(entry: &Entry, parameters: Value) -> Grid {
    let catalog = Catalog::new("r".into(), [Arc::new(entry.clone())]);
    Grid::with_config(
        Some(&catalog),
        &ModelChoice::of_scope(&entry.scope),
        &config(parameters),
        Rules::newest(),
        Models::built_in(),
    )
}

fn trouble(entry: &Entry) -> Option<ClientTrouble> {
    EntryTrips::of(entry, Rules::newest(), Models::built_in()).client
}

/// How a task ends on a model that has no entry, with these Model Parameters.
fn unregistered(name: &str, api_mode: Transport, parameters: Value) -> Trip {
    let (platform, model) = name.split_once('/').unwrap();
    let request = ModelChoice { api_mode: json!(api_mode), ..ModelChoice::new(platform, model) };
    send(Some(&Catalog::default()), &request, &config(parameters), None, Rules::newest(), Models::built_in())
}

/// A copy of Astra's entry with its tools on this transport.
fn registered(name: &str, tools: Transport) -> EntryTrips {
    let (platform, model) = name.split_once('/').unwrap();
    let entry = Entry { tools_transport: Some(tools), ..copy(platform).renamed(platform, model) };
    EntryTrips::of(&entry, Rules::newest(), Models::built_in())
}

fn word(arrival: Arrival) -> &'static str {
    match arrival {
        Arrival::Works(_) => "works",
        Arrival::NotKnown(_) => "?",
        Arrival::Rejected => "422",
        Arrival::Fails => "fails",
    }
}

#[test]
fn the_provider_fails_an_entry_only_where_the_sources_say_so() {
    use Transport::*;
    for (name, tools, expected) in [
        ("openai/gpt-4o", Responses, "fails fails fails fails fails"),
        ("azure/o3", Chat, "works works works fails fails"),
        ("azure/gpt-5.4", Chat, "fails fails fails fails fails"),
        ("azure/gpt-5.4", Responses, "works works works works fails"),
        ("openai/gpt-5.2-pro", Responses, "fails works works works fails"),
        ("openai/gpt-5.3-codex", Chat, "fails fails fails fails fails"),
        ("openai/gpt-6-sol", Responses, "works works works ? ?"),
        ("openai/gpt-7-nova", Chat, "fails fails fails fails fails"),
        ("openai/gpt-7-nova", Responses, "? ? ? ? ?"),
        ("azure/gpt-6-luna-east", Chat, "? ? ? ? ?"),
        ("deepseek/deepseek-v4-pro", Chat, "? ? works ? works"),
        ("openai-compatible-model/gpt-4o", Chat, "? ? ? ? ?"),
        ("openai-compatible-model/gpt-6-luna", Chat, "? ? ? ? ?"),
        ("openai-compatible-model/claude-haiku-4-5", Chat, "? ? ? ? ?"),
        ("ollama/gpt-oss:20b", Chat, "works works works ? ?"),
        ("ollama/gpt-oss:20b", Responses, "fails fails fails fails fails"),
    ] {
        assert_eq!(registered(name, tools).arrivals.map(word).join(" "), expected, "{name} on {tools}");
    }
}

#[test]
fn the_provider_has_a_say_without_an_entry_too() {
    use Transport::*;
    for (name, api_mode, parameters, expected) in [
        ("openai/gpt-4o", Chat, json!({}), "works"),
        ("openai/gpt-4o", Chat, json!({"extra_body": {"reasoning_effort": "high"}}), "fails"),
        ("openai/gpt-5.5", Chat, json!({}), "fails"),
        ("azure/gpt-5.6-terra", Chat, json!({}), "works"),
        ("azure/gpt-6-luna", Chat, json!({}), "fails"),
        ("azure/east", Chat, json!({}), "?"),
        ("ollama/gpt-oss", Responses, json!({}), "fails"),
        ("ollama/gpt-oss", Responses, json!({"store": false}), "works"),
    ] {
        assert_eq!(word(unregistered(name, api_mode, parameters).arrival()), expected, "{name}");
    }
}

#[test]
fn eigent_cloud_is_a_gateway_whatever_the_platform() {
    let request = ModelChoice { cloud: true, ..ModelChoice::new("openai", "gpt-5.5") };
    let trip =
        send(Some(&Catalog::default()), &request, &Config::new(), None, Rules::newest(), Models::built_in());
    assert_eq!(word(trip.arrival()), "?");
}

#[test]
fn a_fitted_entry_is_valid_and_works_unless_no_entry_can() {
    for platform in platforms::all()
        .map(|row| row.name)
        .filter(|name| platforms::Client::of(name) != platforms::Client::Unknown)
    {
        let only_responses = Entry {
            transports: vec![Transport::Responses],
            default_transport: Transport::Responses,
            ..copy(platform)
        };
        for entry in [copy(platform), only_responses] {
            let Fitted { entry: after, left_out } = fitted(&entry, Models::built_in());
            assert_eq!(Entry::from_value(&after.to_value()).as_ref(), Some(&after));
            assert_eq!(trouble(&after).is_some(), no_entry_helps(platform).is_some(), "{platform}");
            assert_eq!(left_out.is_empty(), after == entry);
        }
    }
}

#[test]
fn claudes_effort_comes_only_from_model_parameters() {
    let entry = fitted(&copy("anthropic"), Models::built_in()).entry;
    let [_, plain] = grid(&entry, json!({})).columns;
    assert_eq!(
        (plain.trip(Some(Effort::Max)).outcome(), plain.endpoint()),
        (Outcome::Dropped, Some(Endpoint::Messages))
    );
    let [_, cured] = grid(&entry, serde_json::from_str(&claude_parameters("max")).unwrap()).columns;
    let trip = cured.trip(Some(Effort::Max));
    assert_eq!((trip.outcome(), trip.sent()), (Outcome::FromParameters, Some("max")));
}

/// As recorded from the real clients, beyond the conformance cases.
#[test]
fn rarer_parameters_fare_as_they_did_in_camel() {
    let trip = |platform, model, api_mode, parameters| {
        let selection = ModelChoice { api_mode: json!(api_mode), ..ModelChoice::new(platform, model) };
        send(
            Some(&Catalog::default()),
            &selection,
            &config(parameters),
            None,
            Rules::newest(),
            Models::built_in(),
        )
    };
    let format = json!({"stop": [], "response_format": {"type": "json_object"}});
    let failed = trip("openai", "m", "responses", format.clone());
    assert_eq!(failed.client_failure().unwrap().keys(), ["response_format", "stop"]);
    assert!(failed.error().unwrap().starts_with("AttributeError"));
    assert_eq!(
        trip("openai", "m", "chat_completions", format).request().unwrap().untried,
        ["response_format"]
    );
    assert!(trip("groq", "m", "chat_completions", json!({"top_k": 1})).fails_before_sending());
    let dropped = |trip: Trip| trip.request().unwrap().dropped.join(" ");
    assert_eq!(dropped(trip("groq", "m", "responses", json!({"n": 1, "max_tokens": 1}))), "n");
    assert_eq!(
        dropped(trip("deepseek", "deepseek-reasoner", "chat_completions", json!({"logprobs": true}))),
        "logprobs"
    );
    assert_eq!(
        dropped(trip("aws-bedrock-converse", "m", "responses", json!({"top_k": null, "stop": "x"}))),
        "stop top_k"
    );
}

#[test]
fn only_what_works_today_is_broken_by_responses() {
    let parameters =
        config(json!({"stop": [], "top_k": 1, "seed": 1, "max_tokens": 1, "reasoning_effort": "low"}));
    assert_eq!(broken_by_responses(&ModelChoice::new("azure", "m"), &parameters), ["stop", "seed"]);
}

#[test]
fn a_wrong_platform_leads_to_the_name_that_an_entry_needs() {
    let cases = [
        ("antropic", "anthropic"),
        ("Azure", "azure"),
        ("google", "gemini"),
        ("bedrock", "aws-bedrock"),
        ("Azure OpenAI", "azure"),
        ("qwen", "tongyi-qianwen"),
        ("zai", "zhipuai"),
        ("sambanova", "samba-nova"),
        ("openai-compatible", "openai-compatible-model"),
    ];
    for (typed, meant) in cases {
        assert_eq!(nearest_platform(typed), Some(meant), "{typed}");
    }
    assert_eq!([nearest_platform("acme"), nearest_platform(" ")], [None, None]);
}
