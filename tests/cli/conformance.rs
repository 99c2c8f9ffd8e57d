//! Runs the cases in `tests/conformance/` through the program. Each case has an `input`, and in `expect` the
//! answer that Modelcap must give for it.

use serde_json::{Value, json};

use crate::{Scratch, conformance_cases, items_where, strings_at};

/// Asks `query KIND` every question in `ENGINE/KIND.jsonl`, and compares the answers.
fn assert_query_conforms(engine: &str, kind: &str) {
    let cases = conformance_cases(&format!("{engine}/{kind}.jsonl"));
    let questions: String = cases.iter().map(|case| format!("{}\n", case["input"])).collect();

    let ran = Scratch::new().pipe(&format!("query {kind}"), &questions);

    let answers = ran.json_lines();
    assert_eq!(answers.len(), cases.len(), "{kind}");
    for (case, mut answer) in cases.iter().zip(answers) {
        // `expect` leaves out the notes. Where a case has `observed`, that is the first note.
        let notes = answer.as_object_mut().unwrap().remove("notes").unwrap_or_default();
        if !case["observed"].is_null() {
            assert_eq!(notes[0], case["observed"], "{}", case["id"]);
        }
        assert_eq!(answer, case["expect"], "{}", case["id"]);
    }
    assert_eq!(ran.status, 0, "{kind}");
}

#[test]
fn every_query_gets_its_expected_answer() {
    for kind in ["resolve", "request", "wire", "resume"] {
        assert_query_conforms("eigent", kind);
    }
    for kind in ["profile", "call"] {
        assert_query_conforms("deuz", kind);
    }
}

#[test]
fn every_file_gets_eigents_verdict() {
    let scratch = Scratch::new();
    for case in conformance_cases("eigent/validate.jsonl") {
        let id = &case["id"];
        let kind = case["input"]["kind"].as_str().unwrap();
        let text = case["input"]["text"].as_str().unwrap();
        let is_valid = case["expect"]["valid"] == true;

        let ran = scratch.pipe(&format!("check - --format json --kind {kind}"), text);

        assert_eq!(ran.status, if is_valid { 0 } else { 1 }, "{id}");
        assert_eq!(ran.json()["files"][0]["valid"], is_valid, "{id}");
        // That code is the last resort, for a rejected entry in which no rule finds a fault.
        assert!(!ran.out.contains("invalid-entry"), "{id} has no reason");
    }
}

/// Asserts that a catalog has no other error than two entries for one model.
#[track_caller]
fn assert_only_errors_are_duplicates(scratch: &Scratch, text: &str) {
    let answer = scratch.pipe("check - --format json --kind catalog", text).json();
    let errors = items_where(&answer["files"][0]["diagnostics"], "severity", "error");
    for code in strings_at(&errors, "code") {
        assert_eq!(code, "duplicate-entry", "{answer}");
    }
}

#[test]
fn the_exported_schema_gives_eigents_verdict_but_for_repeated_names() {
    let scratch = Scratch::new();
    let mut compiler = boon::Compiler::new();
    let mut schemas = boon::Schemas::new();
    compiler.add_resource("urn:catalog", scratch.run("schema").json()).unwrap();
    let catalog_schema = compiler.compile("urn:catalog", &mut schemas).unwrap();
    let entry_schema = compiler.compile("urn:catalog#/$defs/entry", &mut schemas).unwrap();

    let mut agreements = 0;
    for case in conformance_cases("eigent/validate.jsonl") {
        let text = case["input"]["text"].as_str().unwrap();
        let Ok(value) = serde_json::from_str::<Value>(text) else { continue };
        let schema = if case["input"]["kind"] == "catalog" { catalog_schema } else { entry_schema };

        let schema_accepts = schemas.validate(&value, schema).is_ok();
        let eigent_accepts = case["expect"]["valid"] == true;

        if schema_accepts && !eigent_accepts {
            assert_only_errors_are_duplicates(&scratch, text);
        } else {
            assert_eq!(schema_accepts, eigent_accepts, "{}", case["id"]);
            agreements += 1;
        }
    }
    assert!(agreements > 100, "{agreements}");
}

/// Asserts the digest that a built-in entry has for a request without tools.
#[track_caller]
fn assert_digest(platform: &str, model: &str, hash: &str) {
    let question = json!({"platform": platform, "model": model, "tools": false});
    let answer = Scratch::new().pipe("query resolve", &question.to_string()).json();
    assert_eq!(answer["digest"], format!("modelcap_{hash}"));
}

#[test]
fn the_built_in_catalog_gives_the_digests_that_eigents_tests_pin() {
    assert_digest(
        "openai",
        "gpt-6-astra",
        "771b7c57cf6ad8af6b71de109c8d64846869f2d749366713dcf1effa8427e0c2",
    );
    assert_digest("azure", "gpt-6-astra", "7b279ce664615947033118b66c4787dbc40a961ae5713f63489cd643dd691d8e");
    assert_digest("openai", "gpt-6-luna", "d5d22d79638549ce3b8ad67c63bd1d6eb784b1d9e1d6eec1c98fa373c84afc86");
    assert_digest("azure", "gpt-6-luna", "e417cbf8c459285e7200b85416d634e87c8ce0ca2aeae92fe542df6216a9f29c");
}

#[test]
fn every_pasted_error_gets_its_cause() {
    let scratch = Scratch::new();
    for case in conformance_cases("errors.jsonl") {
        let id = &case["id"];
        let command = match case["input"]["catalog"].as_str() {
            Some(catalog) => format!("explain --format json --catalog {catalog}"),
            None => "explain --format json".to_owned(),
        };

        let ran = scratch.pipe(&command, case["input"]["text"].as_str().unwrap());

        assert_eq!(ran.status, 0, "{id}");
        let answer = ran.json();
        for (key, expected) in case["expect"].as_object().unwrap() {
            assert_eq!(&answer[key], expected, "{id} {key}");
        }
        // The made-up keys and addresses in the cases contain these.
        ran.assert_hides("FAKE").assert_hides("example.com");
    }
}
