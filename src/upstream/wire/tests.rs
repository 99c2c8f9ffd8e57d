//! Tests of what the provider does with a request, and of what the conformance cases leave out.

use std::sync::Arc;

use serde_json::{Value, json};

use super::*;
use crate::upstream::camel::Endpoint;
use crate::upstream::eigent::Transport::{Chat, Responses};
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Catalog, Effort, Entry, ModelChoice, Rules, Transport};
use crate::upstream::models::Models;
use crate::upstream::platforms::{self, Client, nearest_platform};

/// A copy of the built-in entry for `gpt-6-astra`, which has all five efforts and both transports.
fn astra_entry_for(platform: &str, model: &str) -> Entry {
    Rules::newest().built_in().entries()[0].renamed(platform, model)
}

fn to_config(object: Value) -> Config {
    object.as_object().unwrap().clone()
}

fn simulations_of(entry: &Entry) -> EntrySimulations {
    EntrySimulations::of(entry, Rules::newest(), Models::built_in())
}

fn grid_of(entry: &Entry, parameters: Value) -> EffortGrid {
    let catalog = Catalog::new("r".into(), [Arc::new(entry.clone())]);
    let choice = ModelChoice::of_scope(&entry.scope);
    EffortGrid::with_config(
        Some(&catalog),
        &choice,
        &to_config(parameters),
        Rules::newest(),
        Models::built_in(),
    )
}

/// The simulation of a task that asks for no effort, with an empty catalog.
fn send_with_empty_catalog(choice: &ModelChoice, parameters: Value) -> Simulation {
    send(Some(&Catalog::default()), choice, &to_config(parameters), None, Rules::newest(), Models::built_in())
}

/// The simulation of a task on `name`, which is `platform/model` and has no entry.
fn simulation_without_entry(name: &str, api_mode: Transport, parameters: Value) -> Simulation {
    let (platform, model) = name.split_once('/').unwrap();
    let choice = ModelChoice { api_mode: json!(api_mode), ..ModelChoice::new(platform, model) };
    send_with_empty_catalog(&choice, parameters)
}

/// A short form of an arrival, for the tables below.
fn abbreviate(arrival: TaskResult) -> &'static str {
    match arrival {
        TaskResult::Works(_) => "works",
        TaskResult::NotKnown(_) => "?",
        TaskResult::Rejected => "422",
        TaskResult::Fails => "fails",
    }
}

#[test]
fn the_provider_fails_an_entry_only_where_the_sources_say_so() {
    // Each case has a model, its transport for tools, and how a task ends at each effort from low to max.
    let cases = [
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
    ];
    for (name, tools_transport, expected) in cases {
        let (platform, model) = name.split_once('/').unwrap();
        let entry = Entry { tools_transport: Some(tools_transport), ..astra_entry_for(platform, model) };

        let arrivals = simulations_of(&entry).task_results.map(abbreviate);
        assert_eq!(arrivals.join(" "), expected, "{name} on {tools_transport}");
    }
}

#[test]
fn the_provider_can_fail_a_model_without_an_entry_too() {
    let cases = [
        ("openai/gpt-4o", Chat, json!({}), "works"),
        ("openai/gpt-4o", Chat, json!({"extra_body": {"reasoning_effort": "high"}}), "fails"),
        ("openai/gpt-5.5", Chat, json!({}), "fails"),
        ("azure/gpt-5.6-terra", Chat, json!({}), "works"),
        ("azure/gpt-6-luna", Chat, json!({}), "fails"),
        ("azure/east", Chat, json!({}), "?"),
        ("ollama/gpt-oss", Responses, json!({}), "fails"),
        ("ollama/gpt-oss", Responses, json!({"store": false}), "works"),
    ];
    for (name, api_mode, parameters, expected) in cases {
        let simulation = simulation_without_entry(name, api_mode, parameters);
        assert_eq!(abbreviate(simulation.task_result()), expected, "{name}");
    }
}

#[test]
fn eigent_cloud_is_a_gateway_whatever_the_platform() {
    let choice = ModelChoice { cloud: true, ..ModelChoice::new("openai", "gpt-5.5") };
    let simulation = send_with_empty_catalog(&choice, json!({}));
    assert!(matches!(simulation.task_result(), TaskResult::NotKnown(_)));
}

#[test]
fn a_fitted_entry_is_valid_and_works_unless_no_entry_can() {
    for platform in platforms::all().map(|row| row.name) {
        if Client::of_platform(platform) == Client::Unknown {
            continue;
        }
        let with_both_transports = astra_entry_for(platform, "m");
        let with_only_responses = Entry {
            transports: vec![Responses],
            default_transport: Responses,
            ..with_both_transports.clone()
        };

        for before in [with_both_transports, with_only_responses] {
            let FittedEntry { entry: after, left_out } = fit_transports(&before, Models::built_in());

            assert_eq!(Entry::from_value(&after.to_value()).as_ref(), Some(&after));
            assert_eq!(
                simulations_of(&after).client_trouble.is_some(),
                why_no_entry_helps(platform).is_some(),
                "{platform}"
            );
            assert_eq!(left_out.is_empty(), after == before);
        }
    }
}

#[test]
fn claudes_effort_comes_only_from_model_parameters() {
    let entry = fit_transports(&astra_entry_for("anthropic", "m"), Models::built_in()).entry;

    let without_parameters = grid_of(&entry, json!({}));
    let column = without_parameters.with_tools();
    assert_eq!(column.simulation(Some(Effort::Max)).outcome(), EffortOutcome::Dropped);
    assert_eq!(column.endpoint(), Some(Endpoint::Messages));

    let parameters = serde_json::from_str(&claude_parameters("max")).unwrap();
    let with_parameters = grid_of(&entry, parameters);
    let simulation = with_parameters.with_tools().simulation(Some(Effort::Max));
    assert_eq!(simulation.outcome(), EffortOutcome::FromParameters);
    assert_eq!(simulation.effort_sent_to_provider(), Some("max"));
}

/// The expected values were recorded from CAMEL's real clients.
#[test]
fn rarer_parameters_fail_as_they_did_in_camel() {
    let with_format = json!({"stop": [], "response_format": {"type": "json_object"}});

    let on_responses = simulation_without_entry("openai/m", Responses, with_format.clone());
    assert_eq!(on_responses.client_failure().unwrap().failing_keys(), ["response_format", "stop"]);
    assert!(on_responses.error().unwrap().starts_with("AttributeError"));

    let on_chat = simulation_without_entry("openai/m", Chat, with_format);
    assert_eq!(on_chat.request().unwrap().untried, ["response_format"]);

    let on_groq = simulation_without_entry("groq/m", Chat, json!({"top_k": 1}));
    assert!(on_groq.fails_before_sending());
}

/// The expected values were recorded from CAMEL's real clients.
#[test]
fn rarer_parameters_are_dropped_as_they_were_in_camel() {
    let on_groq = simulation_without_entry("groq/m", Responses, json!({"n": 1, "max_tokens": 1}));
    assert_eq!(on_groq.request().unwrap().dropped, ["n"]);

    let on_deepseek = simulation_without_entry("deepseek/deepseek-reasoner", Chat, json!({"logprobs": true}));
    assert_eq!(on_deepseek.request().unwrap().dropped, ["logprobs"]);

    let on_converse =
        simulation_without_entry("aws-bedrock-converse/m", Responses, json!({"top_k": null, "stop": "x"}));
    assert_eq!(on_converse.request().unwrap().dropped, ["stop", "top_k"]);
}

#[test]
fn only_what_works_on_chat_completions_is_broken_by_responses() {
    let parameters = json!({"stop": [], "top_k": 1, "seed": 1, "max_tokens": 1, "reasoning_effort": "low"});
    let broken = broken_by_responses(&ModelChoice::new("azure", "m"), &to_config(parameters));
    assert_eq!(broken, ["stop", "seed"]);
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
    assert_eq!(nearest_platform("acme"), None);
    assert_eq!(nearest_platform(" "), None);
}
