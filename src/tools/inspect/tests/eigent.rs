//! Tests of Eigent's side of an answer.

use serde_json::{Value, json};

use super::{answer, answer_from, answer_on, ask, built_in, with_chat_override, with_responses_override};
use crate::tools::inspect::remark::Remark;
use crate::tools::inspect::{Question, Topic, overrides};
use crate::upstream::eigent::agent::{AgentKind, AgentUrl};
use crate::upstream::eigent::{Entry, Release, Rules};
use crate::upstream::models::Models;
use crate::upstream::wire::{EffortOutcome, EigentResult};

#[test]
fn the_headline_says_how_an_effort_is_sent() {
    let cases = [
        (ask("openai", "gpt-6-luna", " Ultra"), "max is sent as asked on Responses"),
        (Question::new("openai", "gpt-6-luna"), "The default effort, medium, is sent as medium on Responses"),
        (
            ask("openai", "o3", "max"),
            "max is clamped to high on Chat Completions: from its name, Eigent guesses that it takes only \
             low, medium and high",
        ),
        (ask("openai", "mystery", "low"), "low is recorded but not sent: Eigent doesn't know this model"),
    ];
    for (question, headline) in cases {
        let answer = answer(&question);
        assert_eq!(answer.headline(), headline);
        assert!(!answer.fails(), "{headline}");
    }
}

#[test]
fn the_headline_says_why_a_task_is_rejected() {
    let cases = [
        (ask("openai", "gpt-6-sol", "max"), "max is rejected: its entry allows only low, medium and high"),
        (
            ask("openai", "o3", "none"),
            "\"none\" is rejected: Eigent's efforts are low, medium, high, xhigh and max",
        ),
    ];
    for (question, headline) in cases {
        let answer = answer(&question);
        assert_eq!(answer.headline(), headline);
        assert!(answer.fails(), "{headline}");
    }

    let with_rejected_catalog = answer_from(None, &Question::new("openai", "o3"));
    assert!(with_rejected_catalog.headline().starts_with("Every model is rejected"));
}

#[test]
fn a_rejection_has_its_body_and_an_unconfirmed_digest_is_marked() {
    let json = answer(&ask("openai", "gpt-6-sol", "max")).to_json();
    assert_eq!(json["eigent"]["rejection"]["http_422"]["detail"]["code"], "unsupported_thinking_effort");
    assert!(json["eigent"]["digest"]["notes"][0].as_str().unwrap().contains("placeholder"));
    assert_eq!(json["eigent"]["request"], Value::Null);
}

#[test]
fn the_payload_is_shown_as_it_is_hashed() {
    let answer = answer(&Question::new("azure", "gpt-6-astra"));
    assert_eq!(answer.to_json()["eigent"]["digest"]["payload"], answer.eigent.capability.unwrap().payload());
}

/// Checks a question's outcome, some words of its headline, and the JSON's `eigent.effort.sent`.
#[track_caller]
fn assert_sent(question: Question, outcome: EffortOutcome, in_headline: &str, sent: &str) {
    let answer = answer(&question);
    assert_eq!(answer.eigent.simulation.outcome(), outcome);
    assert_eq!(answer.fails(), outcome == EffortOutcome::Fails);
    assert!(answer.headline().contains(in_headline), "{}", answer.headline());
    assert_eq!(answer.to_json()["eigent"]["effort"]["sent"], sent);
}

#[test]
fn an_effort_counts_as_sent_only_if_the_client_sends_it() {
    let on_responses = |platform| with_responses_override(ask(platform, "m", "max"));
    let on_chat = |platform| with_chat_override(ask(platform, "m", "max"));

    let fails = "nothing (fails in the client)";
    assert_sent(on_responses("anthropic"), EffortOutcome::Fails, "has no Responses", fails);
    assert_sent(on_chat("mistral"), EffortOutcome::Fails, "takes no effort", fails);
    assert_sent(on_responses("Azure"), EffortOutcome::Fails, "Did you mean azure?", fails);

    assert_sent(
        on_chat("anthropic"),
        EffortOutcome::Dropped,
        "calls Messages",
        "nothing (dropped by the client)",
    );
    assert_sent(
        on_responses("cohere"),
        EffortOutcome::NotEstablished,
        "isn't established",
        "not established",
    );

    let in_converse_field = "max in additionalModelRequestFields.reasoning_effort";
    assert_sent(on_chat("aws-bedrock-converse"), EffortOutcome::AsAsked, "on Converse", in_converse_field);
}

#[test]
fn the_reason_for_a_client_failure_is_not_repeated_under_the_headline() {
    let answer = answer(&with_responses_override(ask("anthropic", "m", "max")));
    assert!(answer.headline().contains("has no Responses"));
    assert!(
        answer
            .unusual_notes()
            .iter()
            .all(|note| !note.text.contains("has no Responses"))
    );
}

/// The JSON's `eigent.wire` for the question with these Model Parameters.
fn wire_json(question: Question, config: Value) -> Value {
    answer(&Question { config, ..question }).to_json()["eigent"]["wire"].take()
}

#[test]
fn model_parameters_that_fail_on_responses_are_named() {
    let config = json!({"stop": ["x"], "seed": 1});

    let on_chat = wire_json(Question::new("azure", "m"), config.clone());
    let warning = on_chat["notes"][0].as_str().unwrap();
    assert!(warning.ends_with("would make every call fail on stop and seed."));

    let on_responses = wire_json(with_responses_override(Question::new("azure", "m")), config);
    assert_eq!(on_responses["failing"], "stop and seed");
    assert_eq!(on_responses["stage"], "call");
}

#[test]
fn model_parameters_that_the_client_drops_are_named() {
    let wire = wire_json(Question::new("openai", "o3"), json!({"temperature": 0}));
    assert_eq!(wire["dropped"], "temperature");
}

#[test]
fn a_note_says_that_responses_are_stored_unless_that_is_turned_off() {
    let question = Question::new("openai", "gpt-6-luna");
    assert!(wire_json(question.clone(), json!({})).to_string().contains("stored"));
    assert_eq!(wire_json(question, json!({"store": false}))["notes"], Value::Null);
}

#[test]
fn the_fix_for_claude_sends_the_effort() {
    let question = ask("anthropic", "claude-opus-5-5", "max");
    let fix = answer(&question).eigent.claude_fix.unwrap();
    assert_eq!(fix.model_efforts.len(), 5);
    assert!(!fix.needs_default_effort);
    assert!(!fix.needs_plain_model);

    let config = serde_json::from_str(&fix.parameters()).unwrap();
    let fixed = answer(&Question { config, ..question });
    assert_eq!(fixed.eigent.simulation.effort_sent_to_provider(), Some("max"));
    assert_eq!(fixed.eigent.claude_fix, None);
}

#[test]
fn the_fix_for_claude_says_what_else_it_needs() {
    let question = ask("anthropic", "claude-opus-5-5", "max");

    let with_override = answer(&with_responses_override(question.clone()));
    assert!(with_override.eigent.claude_fix.unwrap().needs_plain_model);

    let on_older_release = answer_on(Release::V1_0_5, &question);
    assert!(on_older_release.eigent.claude_fix.unwrap().needs_default_effort);

    let with_rejected_catalog = answer_from(None, &question);
    assert_eq!(with_rejected_catalog.eigent.claude_fix, None);
}

#[test]
fn one_line_says_where_releases_differ() {
    let notes = |model, effort| answer(&ask("openai", model, effort)).release_notes();

    assert_eq!(notes("o3", "max"), ["Releases differ: on 1.0.5, the task is rejected."]);
    assert!(notes("o3", "high").is_empty());

    let on_two_releases = "on 1.0.5, the task is rejected; on 1.0.4 or older, the task runs with no";
    assert!(notes("gpt-6-sol", "low")[0].contains(on_two_releases));
}

#[test]
fn a_release_without_catalogs_says_so_and_has_no_digest() {
    let answer = answer_on(Release::BeforeCatalogs, &ask("openai", "gpt-6-luna", "max"));
    assert!(answer.release_notes()[0].contains("do nothing"));
    assert!(answer.section(Topic::Digest).is_none());
    assert_eq!(answer.release_line(), "For Eigent 1.0.4 or older (as chosen)");
}

#[test]
fn a_configured_effort_passes_through_except_on_cloud() {
    let question =
        Question { config: json!({"thinking_effort": "minimal"}), ..ask("openai", "mystery", "high") };
    assert_eq!(answer(&question).eigent.simulation.effort_sent_to_provider(), Some("minimal"));

    let on_cloud = answer(&Question { cloud: true, ..question });
    assert!(matches!(on_cloud.eigent.simulation.eigent_result, EigentResult::NotBuilt(_)));
    assert!(on_cloud.headline().contains("Cloud"));
}

#[test]
fn model_parameters_must_be_an_object() {
    let question = Question { config: json!([]), ..ask("openai", "mystery", "high") };
    assert_eq!(
        answer(&question).eigent.simulation.eigent_result,
        EigentResult::Malformed("model_config_dict")
    );
}

#[test]
fn a_managed_agent_has_its_own_rejections() {
    let managed = |model| answer(&Question { agent: AgentKind::Managed, ..ask("openai", model, "max") });
    assert!(managed("o3").headline().starts_with("max is rejected for a managed agent"));
    assert_eq!(managed("gpt-6-luna").to_json()["eigent"]["rejection"]["code"], "agent_profile_unsupported");
}

#[test]
fn a_custom_agent_differs_from_its_task_once_it_has_a_setting() {
    let mut question = Question { agent: AgentKind::Custom, ..ask("openai", "o3", "max") };
    assert_eq!(answer(&question).eigent.simulation.outcome(), EffortOutcome::Clamped);

    question.custom.url = AgentUrl::Other;
    let answer = answer(&with_responses_override(question));
    assert!(answer.headline().starts_with("The custom agent sends no effort"));
    assert_eq!(answer.to_json()["eigent"]["effort"]["sent"], "nothing (a custom agent)");
    assert!(
        answer
            .eigent
            .remarks
            .contains(&Remark::CustomLosesOverride { has_own_extra_params: false })
    );
}

#[test]
fn the_headline_names_both_models_when_an_override_is_for_another() {
    let capability_override = json!(built_in().entries()[0]);
    let headline = answer(&Question { capability_override, ..Question::new("azure", "mine") }).headline();
    assert!(headline.contains("openai/gpt-6-astra"), "{headline}");
    assert!(headline.contains("azure/mine"), "{headline}");
}

#[test]
fn a_starting_override_sends_what_is_sent_without_it() {
    let in_catalog = Question::new("openai", "gpt-6-sol");
    let on_codex = Question { codex: true, ..Question::new("openai", "mystery") };

    for mut question in [in_catalog, on_codex] {
        let new_entry =
            overrides::starting_override(Some(built_in()), &question, Rules::newest(), Models::built_in());
        let entry = new_entry.unwrap().entry;
        let (parsed_entry, _) = Entry::from_plain_text(&overrides::entry_json(&entry)).unwrap();
        assert_eq!(parsed_entry, entry);

        let request: Value = serde_json::from_str(&overrides::request_json(&entry)).unwrap();
        question.extra_params = request["extra_params"].clone();
        let eigent = answer(&question).eigent;

        let columns_without_override = eigent.grid_without_override.unwrap().columns;
        for (with, without) in eigent.grid.columns.into_iter().zip(columns_without_override) {
            let with_override = with.capability.unwrap();
            let without_override = without.capability.unwrap();
            assert_eq!(with_override.transport, without_override.transport);
            assert_eq!(with_override.mapping.sent_efforts(), without_override.mapping.sent_efforts());
        }
    }
}
