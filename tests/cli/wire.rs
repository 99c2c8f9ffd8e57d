//! `query` tells scripts what Eigent does with a request, up to what is sent on the wire. The answer depends
//! on the release: 1.0.4 reads no catalog, 1.0.5 is strict about efforts, and later ones are more lenient.

mod inspect;

use serde_json::{Value, json};

use crate::Scratch;

/// Asks `query KIND` one question about this release of Eigent.
fn ask(kind: &str, release: &str, question: &Value) -> Value {
    let mut question = question.clone();
    question["eigent"] = json!(release);
    Scratch::new().pipe(&format!("query {kind}"), &question.to_string()).json()
}

/// A list of what the answer has under `key` on 1.0.4, on 1.0.5 and on the newest release.
fn by_release(kind: &str, question: &Value, key: &str) -> Value {
    // A version may be written with a "v".
    let releases = ["1.0.4", "v1.0.5", "1.0.8"];
    releases
        .iter()
        .map(|release| ask(kind, release, question)[key].clone())
        .collect()
}

#[test]
fn catalogs_and_overrides_are_read_from_1_0_5() {
    let team_catalog = concat!(env!("CARGO_MANIFEST_DIR"), "/catalogs/team.json");
    let in_catalog = json!({"catalog": team_catalog, "platform": "openai", "model": "gpt-6-luna"});
    assert_eq!(by_release("resolve", &in_catalog, "source"), json!(["unknown_model", "catalog", "catalog"]));

    // A note says which releases ignore the catalog.
    let ignored = ask("resolve", "1.0.4", &in_catalog);
    let note = ignored["notes"][0].as_str().unwrap();
    assert!(note.contains("1.0.4") && note.contains("catalog"), "{note}");

    // A release that reads neither can't fail on them.
    let broken_override = json!({"override": {}, "platform": "openai", "model": "o3"});
    let broken_catalog = json!({"catalog": "invalid-duplicate.json", "platform": "openai", "model": "o3"});
    for question in [broken_override, broken_catalog] {
        assert_eq!(by_release("wire", &question, "outcome"), json!(["sent", "rejected", "rejected"]));
    }
}

#[test]
fn each_release_has_its_own_built_in_entries() {
    let astra = json!({"platform": "azure", "model": "gpt-6-astra"});
    let sol = json!({"platform": "azure", "model": "gpt-6-sol"});

    assert_eq!(by_release("resolve", &astra, "source"), json!(["unknown_model", "catalog", "catalog"]));
    assert_eq!(by_release("resolve", &sol, "source"), json!(["unknown_model", "unknown_model", "catalog"]));
}

#[test]
fn only_1_0_5_rejects_an_effort_for_an_unknown_model() {
    let with_effort = json!({"platform": "ollama", "model": "m", "effort": "high"});
    let without_effort = json!({"platform": "ollama", "model": "m"});

    assert_eq!(
        by_release("resolve", &with_effort, "code"),
        json!([null, "unsupported_thinking_effort", null])
    );
    assert_eq!(by_release("request", &with_effort, "reason"), json!([null, "unknown_model", null]));
    assert_eq!(ask("resolve", "1.0.5", &without_effort)["outcome"], "admitted");
}

#[test]
fn only_1_0_5_does_not_clamp_a_legacy_model() {
    let gpt_5_at = |effort| json!({"platform": "openai", "model": "gpt-5", "effort": effort});

    assert_eq!(by_release("wire", &gpt_5_at("xhigh"), "effort"), json!(["high", null, "high"]));
    assert_eq!(ask("wire", "1.0.5", &gpt_5_at("max"))["code"], "unsupported_thinking_effort");
    assert_eq!(ask("wire", "1.0.5", &gpt_5_at("high"))["effort"], "high");
}

#[test]
fn on_1_0_5_an_unknown_models_parameter_fails_on_any_endpoint() {
    let question = json!({"platform": "ollama", "model": "m", "model_config": {"reasoning_effort": "low"}});

    assert_eq!(ask("wire", "1.0.5", &question)["reason"], "effort_not_admitted");
    assert_eq!(ask("request", "1.0.5", &question)["reason"], "unknown_model");
    assert_eq!(ask("wire", "1.0.6", &question)["effort"], "low");
}

#[test]
fn the_digest_is_the_same_from_1_0_5_and_an_older_one_ends_with_the_upgrade() {
    let luna = json!({"platform": "openai", "model": "gpt-6-luna"});
    let digest = "modelcap_7f06a647ccd653a6e2febebe7947a945e363906b681202f8cde8412113a6d2a1";
    assert_eq!(by_release("resolve", &luna, "digest"), json!([null, digest, digest]));

    assert_eq!(resume_verdicts_of_task_started_on("1.0.3"), json!(["resumes", "blocked", "blocked"]));
    assert_eq!(resume_verdicts_of_task_started_on("1.0.5"), json!(["blocked", "resumes", "resumes"]));
}

fn resume_verdicts_of_task_started_on(release: &str) -> Value {
    let question = json!({
        "attempt": {"platform": "openai", "model": "o3", "eigent": release},
        "current": {"platform": "openai", "model": "o3"},
    });
    by_release("resume", &question, "verdict")
}

/// The exception lets a task resume although its model has gained an entry, if its transport stays the same.
#[test]
fn only_the_newest_has_resumes_exception() {
    let scratch = Scratch::new();
    let mut catalog: Value = serde_json::from_str(&scratch.read("base.json")).unwrap();
    let entry = &mut catalog["models"][0];
    entry["model_type"] = json!("new");
    entry["tools_transport"] = Value::Null;
    let task = json!({"platform": entry["model_platform"], "model": "new"});
    scratch.write("new.json", catalog.to_string());
    let question = json!({"before": "base.json", "after": "new.json", "attempt": task, "current": task});

    let ask_on = |release| scratch.pipe(&format!("query resume --eigent {release}"), &question.to_string());

    assert_eq!(ask_on("1.0.4").json()["verdict"], "resumes");
    assert_eq!(ask_on("1.0.5").json()["verdict"], "blocked");
    assert_eq!(ask_on("1.0.7").json()["verdict"], "resumes_by_exception");
}

#[test]
fn an_unknown_version_names_the_known_ones() {
    for version in [json!("next"), json!(1.05)] {
        let question = json!({"platform": "openai", "model": "o3", "eigent": version});

        let ran = Scratch::new().pipe("query resolve", &question.to_string());

        assert_eq!(ran.status, 2);
        assert!(ran.out.contains("1.0.5"), "{}", ran.out);
    }
}

#[test]
fn a_client_that_was_not_tried_is_not_guessed() {
    let answer = ask("wire", "newest", &json!({"platform": "cohere", "model": "m"}));

    assert_eq!(answer["outcome"], "not_established");
}

#[test]
fn a_line_may_have_one_mebibyte_and_no_more() {
    const MEBIBYTE: usize = 1 << 20;
    let question = r#"{"platform": "openai", "model": "o3"}"#;
    let line_of_length = |bytes: usize| format!("{question}{}\r\n", " ".repeat(bytes - question.len()));
    let input = [line_of_length(MEBIBYTE), line_of_length(MEBIBYTE + 1), line_of_length(99)].concat();

    let ran = Scratch::new().pipe("query resolve", &input);

    assert_eq!(ran.status, 2);
    assert_eq!(ran.out.lines().count(), 1, "only the first line is answered");
    assert!(ran.err.contains("1 MiB"), "{}", ran.err);
}

#[test]
fn no_answer_repeats_a_credential() {
    let key = "sk-proj-Hush0123456789abcdefABCDEF0123456789";
    let config =
        json!({"api_key": "hush", "extra_headers": {"Authorization": "Bearer hush"}, "note": key, key: 1});
    let key_as_effort = json!({"reasoning_effort": key});

    assert_no_hush("request", &json!({"platform": "openai", "model": "m", "model_config": config}));
    assert_no_hush("wire", &json!({"platform": "openai", "model": "m", "model_config": config}));
    assert_no_hush("wire", &json!({"platform": "anthropic", "model": "m", "model_config": config}));
    assert_no_hush("wire", &json!({"platform": "openai", "model": "m", "model_config": key_as_effort}));
    assert_no_hush("wire", &json!({"platform": key, "model": key}));
    assert_no_hush("resolve", &json!({"platform": "openai", "model": "m", "tools": key}));
    assert_no_hush("resolve", &json!({"platform": "openai", "model": "m", "catalog": key}));
    assert_no_hush("profile", &json!({"provider": key, "model": key, "protocol": "anthropic"}));
}

/// Every credential in the question has the word "hush" in it, so the answer must not.
#[track_caller]
fn assert_no_hush(kind: &str, question: &Value) {
    let answer = ask(kind, "newest", question).to_string();
    assert!(!answer.to_lowercase().contains("hush"), "{answer}");
}
