//! Tests of Deuz's side of an answer.

use serde_json::{Value, json};

use super::{answer, ask};
use crate::base::report::Markup;
use crate::tools::inspect::deuz_answer::DeuzEffort;
use crate::tools::inspect::difference::Difference;
use crate::tools::inspect::{Question, QuestionFiles, Topic, parse_claims};
use crate::upstream::deuz::{Effort, Mode, Protocol};

#[test]
fn the_engines_differ_on_astra_at_max() {
    let answer = answer(&ask("openai", "gpt-6-astra", "max"));
    let difference = Difference::Effort {
        asked: Some(Effort::Max),
        eigent: Some("max".to_owned()),
        deuz: Some(DeuzEffort::Word("xhigh")),
    };
    assert_eq!(answer.differences, [difference]);

    let json = answer.to_json();
    assert_eq!(json["differences"]["notes"], json!(["max is sent as max by Eigent and as xhigh by Deuz."]));

    let clamps = json["deuz"]["clamps"]["rows"].as_array().unwrap();
    let triggered: Vec<_> = clamps.iter().filter(|row| row["triggered"] == "yes").collect();
    assert_eq!(triggered.len(), 1);
    assert_eq!(triggered[0]["to"], "xhigh");
}

#[test]
fn deuz_is_asked_on_the_protocol_where_it_knows_the_model() {
    let gemini = answer(&Question::new("gemini", "gemini-3.1-pro-preview")).deuz.route;
    assert_eq!(gemini.protocol, Protocol::Native);
    assert_eq!(gemini.better_protocol, None);

    let openai = answer(&Question::new("openai", "gpt-6.1-sol")).deuz.route;
    assert_eq!(openai.protocol, Protocol::Responses);
    assert_eq!(openai.better_protocol, None);
}

#[test]
fn a_better_protocol_is_named_if_another_is_chosen_or_the_provider_lacks_it() {
    let mut question = Question::new("gemini", "gemini-3.1-pro-preview");
    question.deuz_protocol = Some(Protocol::Chat);
    let gemini = answer(&question).deuz.route;
    assert_eq!(gemini.protocol, Protocol::Chat);
    assert_eq!(gemini.better_protocol, Some(Protocol::Native));

    let azure = answer(&Question::new("azure", "gpt-6.1-sol")).deuz.route;
    assert_eq!(azure.protocol, Protocol::Chat);
    assert_eq!(azure.better_protocol, Some(Protocol::Responses));
}

#[test]
fn a_platform_is_translated_to_deuzs_provider() {
    assert_eq!(answer(&Question::new("aws-bedrock-converse", "m")).deuz.route.provider, "bedrock");
}

#[test]
fn every_capability_of_an_unknown_model_is_unknown() {
    let answer = answer(&ask("ollama", "mystery", "high"));

    let json = answer.to_json();
    let capabilities = json["deuz"]["capabilities"].as_object().unwrap();
    assert!(capabilities.values().all(|support| support == "unknown"));

    let mut section = answer.section(Topic::Capabilities).unwrap();
    assert_eq!(section.take_unknown().len(), capabilities.len());
    assert!(section.blocks.is_empty());
}

#[test]
fn a_claim_is_labelled_and_stays_with_its_model() {
    let mut question = ask("ollama", "mystery", "high");
    question.claims = parse_claims("{ tools: true, maxOutput: 32_000, usagePerChunk: true }").unwrap();

    let claimed = answer(&question);
    let json = claimed.to_json();
    assert_eq!(json["deuz"]["limits"]["claimed"], json!(["maximum_output", "default_output_cap"]));
    assert_eq!(json["deuz"]["limits"]["maximum_output"], "32,000 tokens");
    assert!(claimed.full_text(Markup::Text).contains("32,000 tokens (claimed)"));
    assert!(claimed.short_text(&QuestionFiles::default(), Markup::Text).contains("Claimed"));

    let other_model = answer(&question.about_model("anthropic", "claude-opus-5-5"));
    assert!(!other_model.full_text(Markup::Text).contains("claimed"));
}

#[test]
fn caveats_from_deuzs_manual_show_only_where_they_apply() {
    let full_text = |model| answer(&Question::new("anthropic", model)).full_text(Markup::Text);

    let haiku = full_text("claude-haiku-5-5");
    for caveat in ["doesn't think in that turn", "top_k", "strict"] {
        assert!(haiku.contains(caveat), "{caveat}");
    }
    assert!(full_text("claude-mystery").contains("maxOutputTokens on the call, or claim maxOutput"));
    assert!(!full_text("claude-opus-5-5").contains("placeholder of"));
}

#[test]
fn a_structured_call_needs_tools_off_and_shows_only_the_fields_that_are_sent() {
    let fields = |question: &Question| answer(question).to_json()["deuz"]["call"]["fields"].take();

    let mut question = Question::new("anthropic", "claude-opus-5-5");
    question.options.mode = Some(Mode::Tool);
    assert_eq!(fields(&question), Value::Null);

    question.tools = false;
    let expected = json!({"max_tokens": 128_000, "output_config": {"format": {"type": "json_schema"}}});
    assert_eq!(fields(&question), expected);
}
