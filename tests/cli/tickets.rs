//! The conformance tickets, whose answers are model-labelled.

use serde_json::Value;

use crate::{Scratch, conformance};

/// Copies the ticket's files, and returns their names.
fn unpack(id: &str, files: &Value, scratch: &Scratch) -> Vec<String> {
    let unpack = |name: &Value| {
        let name = name.as_str().unwrap();
        let bytes = std::fs::read(conformance(&format!("tickets/{id}/{name}"))).unwrap();
        let Some(stem) = name.strip_suffix(".sql") else {
            scratch.write(name, bytes);
            return name.to_owned();
        };
        rusqlite::Connection::open(scratch.path(stem))
            .unwrap()
            .execute_batch(str::from_utf8(&bytes).unwrap())
            .unwrap();
        stem.to_owned()
    };
    files.as_array().unwrap().iter().map(unpack).collect()
}

fn texts(list: &Value) -> Vec<&str> {
    list.as_array()
        .map_or(Vec::from_iter(list.as_str()), |all| all.iter().filter_map(Value::as_str).collect())
}

fn check_saved(saved: &Value, expected: &Value, id: &str) {
    for (model, wanted) in expected.as_object().unwrap() {
        let entry = saved["models"]
            .as_array()
            .unwrap()
            .iter()
            .find(|entry| entry["model_type"] == **model);
        assert_eq!(entry.is_some(), !wanted.is_null(), "{id}: {model}");
        let Some(entry) = entry else { continue };
        let tools = entry["tools_transport"].as_str().or(entry["default_transport"].as_str());
        assert!(wanted["tools"].is_null() || wanted["tools"].as_str() == tools, "{id}: {entry}");
        let mut sent: Vec<_> = entry["provider_mapping"]
            .as_object()
            .unwrap()
            .values()
            .filter_map(Value::as_str)
            .collect();
        sent.dedup();
        assert!(wanted["sends"].is_null() || texts(&wanted["sends"]) == sent, "{id}: {entry}");
    }
}

#[test]
fn every_ticket_gets_its_cause_and_its_fix() {
    for line in std::fs::read_to_string(conformance("tickets/tickets.jsonl")).unwrap().lines() {
        let (ticket, scratch) = (serde_json::from_str::<Value>(line).unwrap(), Scratch::new());
        let (id, expect) = (ticket["id"].as_str().unwrap(), &ticket["expect"]);
        let untold =
            format!("explain {} --format json", unpack(id, &ticket["input"]["files"], &scratch).join(" "));
        let told = format!("{untold} {}", texts(&ticket["input"]["told"]).join(" "));

        let answer = scratch.run(told.trim()).json();
        assert!(texts(&expect["cause"]).contains(&answer["cause"].as_str().unwrap()), "{id}: {answer:#}");
        assert!(expect["model"].is_null() || expect["model"] == answer["model"], "{id}: {answer:#}");
        let has =
            |words: &&str| answer["reply"].as_str().unwrap().to_lowercase().contains(&words.to_lowercase());
        assert!(
            texts(&expect["reply_has"]).iter().all(has) && !texts(&expect["reply_lacks"]).iter().any(has),
            "{id}: {answer:#}"
        );
        let lead = answer["cures"]
            .as_array()
            .unwrap()
            .iter()
            .find(|fix| fix["in_reply"] == true)
            .unwrap();
        assert!(expect["frees"].is_null() || expect["frees"] == lead["frees"], "{id}: {answer:#}");
        if !expect["saved"].is_null() {
            assert_eq!(scratch.run(&format!("{} --save-catalog saved.json", told.trim())).status, 0, "{id}");
            check_saved(&serde_json::from_str(&scratch.read("saved.json")).unwrap(), &expect["saved"], id);
        }
        assert_eq!(scratch.run(&untold).json()["cause"], answer["cause"], "{id}, with no flags");
    }
}

#[test]
fn the_journals_model_calls_give_the_model_and_its_parameters_and_never_a_message() {
    let scratch = Scratch::new();
    unpack("streamed", &serde_json::json!(["journal.sql"]), &scratch);
    let calls = r#"
        CREATE TABLE model_invocations (run_id, started_at, provider, model, transport, thinking_effort, status,
                                        error_code, error_message, request_json, response_json);
        INSERT INTO model_invocations VALUES ('r', 1798611300, 'openai', 'gpt-6-astra', 'responses', 'high', 'failed', NULL,
            'AsyncResponses.create() got an unexpected keyword argument "seed"',
            '{"messages": [{"content": "PRIVATE Max effort is rejected"}], "model_config_dict":
              {"seed": 1, "stop": ["x"], "instructions": "PRIVATE", "tools": ["PRIVATE"], "reasoning": {"effort": "high"}}}',
            '"PRIVATE"');"#;
    let journal = rusqlite::Connection::open(scratch.path("journal")).unwrap();
    journal.execute_batch(calls).unwrap();
    let ran = scratch.run("explain journal --format json");
    let answer = ran.json();
    assert_eq!([&answer["cause"], &answer["model"]], ["client_refused", "gpt-6-astra"]);
    assert!(
        answer["cures"][0]["text"].as_str().unwrap().contains("seed and stop")
            && !ran.out.contains("PRIVATE"),
        "{answer:#}"
    );

    // A later call that worked makes that failure history.
    let later = "INSERT INTO model_invocations (started_at, provider, model, status) VALUES (1798611400, 'openai', 'gpt-6-astra', 'completed')";
    journal.execute_batch(later).unwrap();
    assert_eq!(scratch.run("explain journal --format json").json()["cause"], "unrecognized");
}
