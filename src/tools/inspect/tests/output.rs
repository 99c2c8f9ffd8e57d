//! Tests of comparisons, and of what must never reach an answer's output. Every secret here contains "hush".

use serde_json::{Value, json};

use super::{answer, ask, entry_for, with_responses_override};
use crate::base::report::Markup;
use crate::tools::inspect::side_by_side::ComparedRow;
use crate::tools::inspect::value::with_commas;
use crate::tools::inspect::{Answer, Question, QuestionFiles, SideBySide, Topic};
use crate::upstream::eigent::Effort;
use crate::upstream::eigent::agent::AgentUrl;

fn find_row<'a>(comparison: &'a SideBySide, topic: Topic, id: &str) -> &'a ComparedRow {
    comparison
        .rows
        .iter()
        .find(|row| row.topic == topic && row.name.id == id)
        .unwrap()
}

#[test]
fn a_comparison_marks_what_differs() {
    let question = with_responses_override(ask("openai", "o3", "max"));
    let comparison = SideBySide::new(&[answer(&question), answer(&question.without_override())]);
    assert_eq!(comparison.headings, ["openai/o3 with the override", "openai/o3 without it"]);

    let max = find_row(&comparison, Topic::Grid, "max");
    assert_eq!(max.cells, ["max (fails at the provider)", "high (clamped)"]);
    assert!(max.differs);
    assert!(!find_row(&comparison, Topic::Grid, "low").differs);
    assert!(find_row(&comparison, Topic::Wire, "endpoint").differs);

    let json = comparison.to_json();
    let max_json = json["rows"]
        .as_array()
        .unwrap()
        .iter()
        .find(|row| row["fact"] == "max")
        .unwrap();
    assert_eq!(max_json["values"], json!(["max (fails at the provider)", "high (clamped)"]));
    assert_eq!(max_json["differs"], true);
}

#[test]
fn digits_are_grouped_in_threes() {
    assert_eq!(
        [0, 999, 1000, 128_000, 1_048_576].map(with_commas),
        ["0", "999", "1,000", "128,000", "1,048,576"]
    );
}

/// A `/chat` body with this override, a custom agent, and a secret in every place that can hold one.
fn chat_body_with_secrets(capability_override: &Value) -> Value {
    let private_params = json!({
        "api_key": "hush",
        "default_headers": {"X-Team": "hush"},
        "azure_ad_token": "hush",
        "base_url": "hush.example",
        "model_config_dict": {
            "extra_headers": {"a": "hush"},
            "hooks": ["https://hush.example"],
            "max_tokens": 5,
        },
    });
    let custom_agent =
        json!({"api_key": "hush", "api_url": "https://hush.example", "extra_params": private_params});

    let mut extra_params = private_params;
    extra_params["api_mode"] = json!("responses");
    extra_params["model_capability"] = capability_override.clone();

    json!({
        "model_platform": "z.ai",
        "model_type": "glm-5.3",
        "thinking_effort": "ultra",
        "question": "hush",
        "api_key": "hush",
        "api_url": "https://hush.example/eigent-proxy",
        "extra_params": extra_params,
        "model_config_dict": {
            "extra_body": {"password": "hush", "note": "sk-hush0123456789abcdefABCDEF0123456789"},
        },
        "new_agents": [{"custom_model_config": null}, {"custom_model_config": custom_agent}],
    })
}

#[test]
fn a_chat_body_loses_its_secrets_and_keeps_its_meaning() {
    let capability_override = json!(entry_for("zhipuai", "glm-5.3"));
    let question = Question::from_chat(&chat_body_with_secrets(&capability_override)).unwrap();
    assert!(!format!("{question:?}").contains("hush"), "{question:?}");

    assert!(question.cloud);
    assert!(question.custom.own_key);
    assert_eq!(question.custom.url, AgentUrl::Other);
    assert_eq!(question.api_mode, "responses");
    assert_eq!(question.capability_override, capability_override);

    let answer = answer(&question);
    assert_eq!(answer.eigent.simulation.admission.unwrap().provider_effort, Some(Effort::Max));
    assert_eq!(answer.eigent.agent_config["max_tokens"], 5);
}

#[test]
fn a_chat_body_must_be_an_object() {
    assert!(Question::from_chat(&json!([1])).is_err());
}

/// The answer as text, Markdown, JSON, a short answer and a comparison, all in one string.
fn every_format(answer: &Answer) -> String {
    let comparison = SideBySide::new(std::slice::from_ref(answer));
    let outputs = [
        answer.full_text(Markup::Text).to_string(),
        answer.full_text(Markup::Markdown).to_string(),
        answer.to_json().to_string(),
        answer.short_text(&QuestionFiles::default(), Markup::Markdown).to_string(),
        comparison.full_text(Markup::Text).to_string(),
        comparison.to_json().to_string(),
    ];
    outputs.concat()
}

#[test]
fn a_key_that_is_typed_into_any_field_is_masked() {
    let key = "AIzaHush0123456789abcdefABCDEF012345678";
    let config = json!({"api_key": "hush", "reasoning_effort": key, "extra_body": {"reasoning": {key: 1}}});

    let in_names_and_config = Question { config, api_mode: json!("responses"), ..Question::new(key, key) };
    let in_api_mode_too = Question { api_mode: json!(key), ..in_names_and_config.clone() };
    let in_effort = ask("openai", "o3", key);

    for question in [in_names_and_config, in_api_mode_too, in_effort] {
        let text = every_format(&answer(&question));
        assert!(!text.to_lowercase().contains("hush"), "{text}");
    }
}

#[test]
fn markup_and_terminal_codes_in_names_are_escaped() {
    let answer = answer(&ask("a|b", "<b>\u{1b}[2J\n# x", "@ann"));
    assert!(!answer.full_text(Markup::Text).contains('\u{1b}'));
    assert!(answer.full_text(Markup::Markdown).starts_with("## a\\|b/&lt;b&gt;"));
}
