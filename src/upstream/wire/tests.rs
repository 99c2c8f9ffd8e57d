//! The quick verdict on an entry against the whole trip, and what the conformance cases leave out.

use std::sync::Arc;

use serde_json::{Value, json};

use super::*;
use crate::upstream::camel::Endpoint;
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Catalog, Effort, Entry, ModelChoice, Rules, Transport};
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
    )
}

#[test]
fn an_entrys_trouble_is_the_worst_of_its_grid() {
    let platforms = platforms::all()
        .map(|row| row.name)
        .chain(["google"])
        .filter(|platform| platforms::alias(platform) == *platform);
    for platform in platforms {
        for default_transport in Transport::ALL {
            for tools_transport in [None, Some(Transport::Chat), Some(Transport::Responses)] {
                let entry = Entry { default_transport, tools_transport, ..copy(platform) };
                let outcomes = grid(&entry, json!({})).columns.map(|column| column.trip(None).outcome());
                let worst = outcomes[0].max(outcomes[1]);
                match trouble(&entry) {
                    None => assert!(matches!(worst, Outcome::Default | Outcome::NotEstablished), "{entry:?}"),
                    Some(ClientTrouble::UnknownPlatform { .. }) => assert_eq!(outcomes, [Outcome::Fails; 2]),
                    Some(ClientTrouble::Fails { every_task, .. }) => {
                        assert_eq!((worst, every_task), (Outcome::Fails, outcomes[1] == worst), "{entry:?}");
                    }
                    Some(ClientTrouble::EffortDropped { every_task, .. }) => {
                        assert_eq!(
                            (worst, every_task),
                            (Outcome::Dropped, outcomes[1] == worst),
                            "{entry:?}"
                        );
                    }
                }
            }
        }
    }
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
            let Fitted { entry: after, left_out } = fitted(&entry);
            assert_eq!(Entry::from_value(&after.to_value()).as_ref(), Some(&after));
            assert_eq!(trouble(&after).is_some(), no_entry_helps(platform).is_some(), "{platform}");
            assert_eq!(left_out.is_empty(), after == entry);
        }
    }
}

#[test]
fn claudes_effort_comes_only_from_model_parameters() {
    let entry = fitted(&copy("anthropic")).entry;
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
        send(Some(&Catalog::default()), &selection, &config(parameters), None, Rules::newest())
    };
    let format = json!({"stop": [], "response_format": {"type": "json_object"}});
    let failed = trip("openai", "m", "responses", format.clone());
    assert_eq!(failed.client_failure().unwrap().keys(), ["response_format", "stop"]);
    assert!(failed.error().unwrap().starts_with("AttributeError"));
    assert_eq!(
        trip("openai", "m", "chat_completions", format).request().unwrap().untried,
        ["response_format"]
    );
    assert!(trip("groq", "m", "chat_completions", json!({"top_k": 1})).fails());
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
