use serde_json::{Value, json};

use crate::{Scratch, conformance};

fn cases(name: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(conformance(name)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_query_gets_its_expected_answer() {
    let scratch = Scratch::new();
    for (engine, kind) in [
        ("eigent", "resolve"),
        ("eigent", "request"),
        ("eigent", "wire"),
        ("eigent", "resume"),
        ("deuz", "profile"),
        ("deuz", "call"),
    ] {
        let cases = cases(&format!("{engine}/{kind}.jsonl"));
        let questions: String = cases.iter().map(|case| format!("{}\n", case["input"])).collect();
        let ran = scratch.pipe(&format!("query {kind}"), &questions);
        assert_eq!(ran.out.lines().count(), cases.len());
        for (case, line) in cases.iter().zip(ran.out.lines()) {
            let mut answer: Value = serde_json::from_str(line).unwrap();
            let notes = answer.as_object_mut().unwrap().remove("notes").unwrap_or_default();
            assert!(case["observed"].is_null() || case["observed"] == notes[0], "{}: {notes}", case["id"]);
            assert_eq!(answer, case["expect"], "{}", case["id"]);
        }
        assert_eq!(ran.status, 0);
    }
}

#[test]
fn every_file_gets_eigents_verdict() {
    let scratch = Scratch::new();
    for case in cases("eigent/validate.jsonl") {
        let (input, is_valid) = (&case["input"], case["expect"]["valid"] == true);
        let arguments = format!("check - --format json --kind {}", input["kind"].as_str().unwrap());
        let ran = scratch.pipe(&arguments, input["text"].as_str().unwrap());
        assert_eq!(
            (ran.status, &ran.json()["files"][0]["valid"]),
            (i32::from(!is_valid), &json!(is_valid)),
            "{}",
            case["id"]
        );
        assert!(!ran.out.contains("invalid-entry"), "{} has no reason", case["id"]);
    }
}

#[test]
fn the_exported_schema_gives_eigents_verdict_but_for_repeated_names() {
    let mut compiler = boon::Compiler::new();
    let mut schemas = boon::Schemas::new();
    compiler
        .add_resource("urn:catalog", Scratch::new().run("schema").json())
        .unwrap();
    let [catalog, entry] =
        ["urn:catalog", "urn:catalog#/$defs/entry"].map(|url| compiler.compile(url, &mut schemas).unwrap());
    let mut judged = 0;
    for case in cases("eigent/validate.jsonl") {
        let text = case["input"]["text"].as_str().unwrap();
        let Ok(value) = serde_json::from_str::<Value>(text) else { continue };
        let passes = schemas
            .validate(&value, if case["input"]["kind"] == "catalog" { catalog } else { entry })
            .is_ok();
        let is_valid = case["expect"]["valid"] == true;
        if passes && !is_valid {
            let ran = Scratch::new().pipe("check - --format json --kind catalog", text).json();
            let mut errors = ran["files"][0]["diagnostics"].as_array().unwrap().iter();
            assert!(errors.all(|it| it["severity"] != "error" || it["code"] == "duplicate-entry"), "{ran}");
        } else {
            assert_eq!(passes, is_valid, "{}", case["id"]);
            judged += 1;
        }
    }
    assert!(judged > 100, "{judged}");
}

#[test]
fn the_built_in_catalog_gives_the_digests_that_eigents_tests_pin() {
    let scratch = Scratch::new();
    for (platform, model, digest) in [
        ("openai", "gpt-6-astra", "771b7c57cf6ad8af6b71de109c8d64846869f2d749366713dcf1effa8427e0c2"),
        ("azure", "gpt-6-astra", "7b279ce664615947033118b66c4787dbc40a961ae5713f63489cd643dd691d8e"),
        ("openai", "gpt-6-luna", "d5d22d79638549ce3b8ad67c63bd1d6eb784b1d9e1d6eec1c98fa373c84afc86"),
        ("azure", "gpt-6-luna", "e417cbf8c459285e7200b85416d634e87c8ce0ca2aeae92fe542df6216a9f29c"),
    ] {
        let question = json!({"platform": platform, "model": model, "tools": false});
        assert_eq!(
            scratch.pipe("query resolve", &question.to_string()).json()["digest"],
            format!("modelcap_{digest}")
        );
    }
}

#[test]
fn every_pasted_error_gets_its_cause() {
    let scratch = Scratch::new();
    for case in cases("errors.jsonl") {
        let catalog = case["input"]["catalog"]
            .as_str()
            .map(|name| format!(" --catalog {name}"))
            .unwrap_or_default();
        let ran =
            scratch.pipe(&format!("explain --format json{catalog}"), case["input"]["text"].as_str().unwrap());
        for (key, expected) in case["expect"].as_object().unwrap() {
            assert_eq!(&ran.json()[key], expected, "{} {key}", case["id"]);
        }
        assert!(
            ran.status == 0 && !ran.out.contains("FAKE") && !ran.out.contains("example.com"),
            "{}",
            case["id"]
        );
    }
}
