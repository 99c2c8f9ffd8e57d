//! `query` and `inspect`: true to the wire, on each of Eigent's releases.

use serde_json::{Value, json};

use crate::Scratch;

const KEY: &str = "sk-proj-Hush0123456789abcdefABCDEF0123456789";

fn ask(topic: &str, eigent: &str, mut question: Value) -> Value {
    question["eigent"] = eigent.into();
    Scratch::new().pipe(&format!("query {topic}"), &question.to_string()).json()
}

/// One key of the answers on 1.0.4, 1.0.5 and the newest.
fn by_release(topic: &str, question: Value, key: &str) -> Value {
    ["1.0.4", "v1.0.5", "1.0.8"]
        .iter()
        .map(|eigent| ask(topic, eigent, question.clone())[key].take())
        .collect()
}

#[test]
fn catalogs_and_overrides_are_read_from_1_0_5() {
    let team = concat!(env!("CARGO_MANIFEST_DIR"), "/catalogs/team.json");
    let in_catalog = json!({"catalog": team, "platform": "openai", "model": "gpt-6-luna"});
    assert_eq!(
        by_release("resolve", in_catalog.clone(), "source"),
        json!(["unknown_model", "catalog", "catalog"])
    );
    assert!(
        ask("resolve", "1.0.4", in_catalog)["notes"][0]
            .as_str()
            .unwrap()
            .contains("do nothing")
    );
    for broken in [json!({"override": {}}), json!({"catalog": "invalid-duplicate.json"})] {
        let mut question = broken;
        (question["platform"], question["model"]) = ("openai".into(), "o3".into());
        assert_eq!(by_release("wire", question, "outcome"), json!(["sent", "rejected", "rejected"]));
    }
}

#[test]
fn each_release_has_its_own_built_in_entries() {
    let source = |model| by_release("resolve", json!({"platform": "azure", "model": model}), "source");
    assert_eq!(source("gpt-6-astra"), json!(["unknown_model", "catalog", "catalog"]));
    assert_eq!(source("gpt-6-sol"), json!(["unknown_model", "unknown_model", "catalog"]));
}

#[test]
fn only_1_0_5_refuses_an_effort_for_an_unknown_model() {
    let question = json!({"platform": "ollama", "model": "m", "effort": "high"});
    assert_eq!(
        by_release("resolve", question.clone(), "code"),
        json!([null, "unsupported_thinking_effort", null])
    );
    assert_eq!(by_release("request", question, "reason"), json!([null, "unknown_model", null]));
    assert_eq!(ask("resolve", "1.0.5", json!({"platform": "ollama", "model": "m"}))["outcome"], "admitted");
}

#[test]
fn only_1_0_5_does_not_clamp_a_legacy_model() {
    let question = |effort| json!({"platform": "openai", "model": "gpt-5", "effort": effort});
    assert_eq!(by_release("wire", question("xhigh"), "effort"), json!(["high", null, "high"]));
    assert_eq!(ask("wire", "1.0.5", question("max"))["code"], "unsupported_thinking_effort");
    assert_eq!(ask("wire", "1.0.5", question("high"))["effort"], "high");
}

#[test]
fn on_1_0_5_an_unknown_models_parameter_fails_on_any_endpoint() {
    let question = json!({"platform": "ollama", "model": "m", "model_config": {"reasoning_effort": "low"}});
    assert_eq!(ask("wire", "1.0.5", question.clone())["reason"], "effort_not_admitted");
    assert_eq!(ask("request", "1.0.5", question.clone())["reason"], "unknown_model");
    assert_eq!(ask("wire", "1.0.6", question)["effort"], "low");
}

#[test]
fn the_digest_is_the_same_from_1_0_5_and_an_older_one_ends_with_the_upgrade() {
    let luna = json!({"platform": "openai", "model": "gpt-6-luna"});
    let digest = "modelcap_7f06a647ccd653a6e2febebe7947a945e363906b681202f8cde8412113a6d2a1";
    assert_eq!(by_release("resolve", luna.clone(), "digest"), json!([null, digest, digest]));
    let started_on = |eigent| {
        let attempt = json!({"platform": "openai", "model": "o3", "eigent": eigent});
        by_release(
            "resume",
            json!({"attempt": attempt, "current": {"platform": "openai", "model": "o3"}}),
            "verdict",
        )
    };
    assert_eq!(started_on("1.0.3"), json!(["resumes", "blocked", "blocked"]));
    assert_eq!(started_on("1.0.5"), json!(["blocked", "resumes", "resumes"]));
}

#[test]
fn only_the_newest_has_resumes_exception() {
    let scratch = Scratch::new();
    let mut catalog: Value = serde_json::from_str(&scratch.read("base.json")).unwrap();
    let entry = catalog["models"][0].as_object_mut().unwrap();
    entry.extend([("model_type".to_owned(), json!("new")), ("tools_transport".to_owned(), Value::Null)]);
    let asked = json!({"platform": entry["model_platform"], "model": "new"});
    scratch.write("new.json", catalog.to_string());
    let question = json!({"before": "base.json", "after": "new.json", "attempt": asked, "current": asked});
    let verdict = |flag| {
        scratch
            .pipe(&format!("query resume --eigent {flag}"), &question.to_string())
            .json()["verdict"]
            .take()
    };
    assert_eq!(["1.0.4", "1.0.5", "1.0.7"].map(verdict), ["resumes", "blocked", "resumes_by_exception"]);
}

#[test]
fn an_unknown_version_names_the_known_ones() {
    for eigent in [json!("next"), json!(1.05)] {
        let question = json!({"platform": "openai", "model": "o3", "eigent": eigent});
        let ran = Scratch::new().pipe("query resolve", &question.to_string());
        assert!(ran.status == 2 && ran.out.contains("1.0.5"), "{}", ran.out);
    }
}

#[test]
fn a_client_that_was_not_tried_is_not_guessed() {
    assert_eq!(
        ask("wire", "newest", json!({"platform": "cohere", "model": "m"}))["outcome"],
        "not_established"
    );
}

#[test]
fn a_line_may_have_one_mebibyte_and_no_more() {
    let question = r#"{"platform": "openai", "model": "o3"}"#;
    let padded = |bytes: usize| format!("{question}{}\r\n", " ".repeat(bytes - question.len()));
    let ran =
        Scratch::new().pipe("query resolve", &[padded(1 << 20), padded((1 << 20) + 1), padded(99)].concat());
    assert_eq!((ran.status, ran.out.lines().count()), (2, 1));
    assert!(ran.err.contains("1 MiB"), "{}", ran.err);
}

#[test]
fn no_answer_repeats_a_credential() {
    let config =
        json!({"api_key": "hush", "extra_headers": {"Authorization": "Bearer hush"}, "note": KEY, KEY: 1});
    let questions = [
        ("request", json!({"platform": "openai", "model": "m", "model_config": config})),
        ("wire", json!({"platform": "openai", "model": "m", "model_config": config})),
        ("wire", json!({"platform": "anthropic", "model": "m", "model_config": config})),
        ("wire", json!({"platform": "openai", "model": "m", "model_config": {"reasoning_effort": KEY}})),
        ("wire", json!({"platform": KEY, "model": KEY})),
        ("resolve", json!({"platform": "openai", "model": "m", "tools": KEY})),
        ("resolve", json!({"platform": "openai", "model": "m", "catalog": KEY})),
        ("profile", json!({"provider": KEY, "model": KEY, "protocol": "anthropic"})),
    ];
    for (topic, question) in questions {
        let answer = ask(topic, "newest", question).to_string();
        assert!(!answer.to_lowercase().contains("hush"), "{answer}");
    }
}

#[test]
fn inspect_gives_1_for_a_failure_in_the_client_and_on_an_older_release() {
    let scratch = Scratch::new();
    let status = |arguments: &str| scratch.run(&format!("inspect {arguments}")).status;
    assert_eq!(status("gemini m --api-mode responses"), 1);
    assert_eq!(status("openai gpt-6-luna --config {\"seed\":1}"), 1);
    assert_eq!(status("anthropic claude-opus-5-5 --effort max"), 0);
    assert_eq!(
        ["1.0.4", "1.0.5", "1.0.6"].map(|it| status(&format!("openai o3 --effort max --eigent {it}"))),
        [0, 1, 0]
    );
    assert_eq!(status("openai o3 --compare openai/gpt-6-luna --compare Azure/m"), 1);
    assert_eq!(status("a b --compare a/1 --compare a/2 --compare a/3 --compare a/4"), 2);
}

#[cfg(unix)]
#[test]
fn a_short_answer_ends_with_a_command_that_gives_the_same_answer() {
    let scratch = Scratch::new();
    let questions = [
        "openai gpt-6-luna",
        "--effort=-x --eigent 1.0.5 --no-tools --cloud --catalog base.json -- azure -it's$(x)",
        "openai o3 --effort max --agent managed --config {\"stop\":[\"'\"]} --extra-params {\"timeout\":5}",
        "openai o3 --custom-agent {\"model\":\"m\",\"location\":\"cloud\",\"config\":{}} --api-mode responses",
        "openai o3 --agent custom --codex",
        "ollama m --deuz-claims {maxOutput:32_000} --deuz-options {toolChoice:'required',budgeted:true} --deuz-protocol responses",
    ];
    for question in questions {
        let short = scratch.run(&format!("inspect --short {question}")).out;
        let arguments = short.lines().last().unwrap().strip_prefix("modelcap").unwrap();
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("\"$0\"{arguments}"), env!("CARGO_BIN_EXE_modelcap")]);
        let again = shell.current_dir(scratch.path("")).output().unwrap().stdout;
        assert_eq!(
            String::from_utf8(again).unwrap(),
            scratch.run(&format!("inspect --full {question}")).out,
            "{short}"
        );
        assert!(short.lines().count() < 25, "{short}");
    }
}

#[test]
fn inspect_says_what_happens_after_the_first_request() {
    let scratch = Scratch::new();
    let inspect = |arguments: &str| scratch.run(&format!("inspect {arguments}"));
    let home = inspect("vllm /home/ada/qwen");
    assert!(home.status == 1 && home.out.contains("--served-model-name"), "{}", home.out);
    assert_eq!(inspect("vllm /models/qwen").status, 0);
    assert!(
        inspect("ollama qwen --api-mode responses")
            .out
            .contains("lost after its first tool call")
    );
    assert!(
        !inspect(r#"ollama qwen --api-mode responses --config {"store":false}"#)
            .out
            .contains("second turn")
    );
    assert!(
        inspect("lmstudio qwen --api-mode responses")
            .out
            .contains("Verify can test that")
    );
    assert!(!inspect("openai gpt-5.5 --codex").out.contains("are stored"));
    assert!(inspect("litellm x").out.contains("use the platform openai-compatible-model"));
    let elsewhere = inspect("openrouter openai/gpt-6-luna --format json").json()["provider"].take();
    assert_eq!(elsewhere["result"], "not_known", "the rule for tools is OpenAI's own");
}

#[test]
fn an_answer_as_text_fits_a_screen_unless_all_is_asked_for() {
    let scratch = Scratch::new();
    assert!(
        scratch
            .run("inspect openai gpt-6-luna --compare anthropic/claude-opus-5-5")
            .out
            .lines()
            .count()
            <= 40
    );
    assert!(
        scratch
            .run(r#"inspect openai gpt-6-astra --config {"temperature":0.2}"#)
            .out
            .contains("may reject")
    );
    for model in [
        "openai gpt-6-sol",
        "anthropic claude-opus-5-5",
        "azure gpt-6-lunna",
        "mistral magistral",
        "openai gpt-5.4 --agent custom",
        "ollama gpt-6-luna --eigent 1.0.4",
    ] {
        let [brief, full] =
            ["", " --full"].map(|flag| scratch.run(&format!("inspect {model} --effort max{flag}")));
        assert!(brief.out.lines().count() <= 40 && brief.out.contains("> max"), "{}", brief.out);
        assert!(
            full.out.contains("Deuz: limits")
                && (brief.status, brief.out.lines().next()) == (full.status, full.out.lines().next())
        );
    }
}
