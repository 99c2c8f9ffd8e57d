//! `explain` on the made-up support tickets in `tests/conformance/tickets/`. Each ticket is a folder of files
//! that a customer sent, and a line in `tickets.jsonl` with the expected answer, which a model labelled.

use rusqlite::Connection;
use serde::Deserialize;
use serde_json::Value;

use crate::{Scratch, conformance};

/// A line of `tickets.jsonl`.
#[derive(Deserialize)]
struct Ticket {
    id: String,
    input: TicketInput,
    /// The expected answer. Every key but `cause` may be missing, and is then not checked.
    expect: Value,
}

/// What `explain` is given for a ticket.
#[derive(Deserialize)]
struct TicketInput {
    /// The names of the files in the ticket's folder.
    files: Vec<String>,
    /// The flags that a support engineer would add after reading the ticket.
    #[serde(default)]
    told: Vec<String>,
}

/// Copies one of a ticket's files, and returns the copy's name. A file `NAME.sql` becomes the database
/// `NAME`.
fn unpack(scratch: &Scratch, ticket_id: &str, file: &str) -> String {
    let bytes = std::fs::read(conformance(&format!("tickets/{ticket_id}/{file}"))).unwrap();
    let Some(database_name) = file.strip_suffix(".sql") else {
        scratch.write(file, bytes);
        return file.to_owned();
    };

    let database = Connection::open(scratch.path(database_name)).unwrap();
    database.execute_batch(str::from_utf8(&bytes).unwrap()).unwrap();
    database_name.to_owned()
}

/// Reads an expectation that may be a list of strings, one string, or missing.
fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::Array(items) => items.iter().filter_map(Value::as_str).collect(),
        Value::String(text) => vec![text],
        _ => Vec::new(),
    }
}

#[test]
fn every_ticket_gets_its_cause_and_its_fix() {
    let tickets = std::fs::read_to_string(conformance("tickets/tickets.jsonl")).unwrap();
    for line in tickets.lines() {
        let Ticket { id, input, expect } = serde_json::from_str(line).unwrap();
        let scratch = Scratch::new();
        let files: Vec<_> = input.files.iter().map(|file| unpack(&scratch, &id, file)).collect();
        let without_flags = format!("explain {} --format json", files.join(" "));
        let with_flags = format!("{without_flags} {}", input.told.join(" "));
        let with_flags = with_flags.trim_end();

        let answer = scratch.run(with_flags).json();
        assert_answer_fits(&answer, &expect, &id);

        if let Some(expected_entries) = expect["saved"].as_object() {
            assert_eq!(scratch.run(&format!("{with_flags} --save-catalog saved.json")).status, 0, "{id}");
            let catalog = serde_json::from_str(&scratch.read("saved.json")).unwrap();
            for (model, expected) in expected_entries {
                assert_saved_entry_fits(&catalog, model, expected, &id);
            }
        }

        assert_eq!(scratch.run(&without_flags).json()["cause"], answer["cause"], "{id}, with no flags");
    }
}

fn assert_answer_fits(answer: &Value, expect: &Value, ticket_id: &str) {
    let context = format!("{ticket_id}: {answer:#}");

    let cause = answer["cause"].as_str().unwrap();
    assert!(strings(&expect["cause"]).contains(&cause), "{context}");
    if !expect["model"].is_null() {
        assert_eq!(answer["model"], expect["model"], "{context}");
    }

    let reply = answer["reply"].as_str().unwrap().to_lowercase();
    for words in strings(&expect["reply_has"]) {
        assert!(reply.contains(&words.to_lowercase()), "the reply lacks {words:?} in {context}");
    }
    for words in strings(&expect["reply_lacks"]) {
        assert!(!reply.contains(&words.to_lowercase()), "the reply has {words:?} in {context}");
    }

    let fixes = answer["cures"].as_array().unwrap();
    let first_fix_in_reply = fixes.iter().find(|fix| fix["in_reply"] == true).unwrap();
    if !expect["frees"].is_null() {
        assert_eq!(first_fix_in_reply["frees"], expect["frees"], "{context}");
    }
}

/// `expected` is null if the model must have no entry. Otherwise it may give the transport that `tools` use,
/// and the efforts that the entry `sends`.
fn assert_saved_entry_fits(catalog: &Value, model: &str, expected: &Value, ticket_id: &str) {
    let entries = catalog["models"].as_array().unwrap();
    let Some(entry) = entries.iter().find(|entry| entry["model_type"] == model) else {
        assert!(expected.is_null(), "{ticket_id}: {model} has no entry");
        return;
    };
    assert!(!expected.is_null(), "{ticket_id}: {model} has an entry");

    if !expected["tools"].is_null() {
        let tools_transport = entry["tools_transport"].as_str().or(entry["default_transport"].as_str());
        assert_eq!(tools_transport, expected["tools"].as_str(), "{ticket_id}: {entry}");
    }
    if !expected["sends"].is_null() {
        let mapping = entry["provider_mapping"].as_object().unwrap();
        let mut sent_efforts: Vec<_> = mapping.values().filter_map(Value::as_str).collect();
        sent_efforts.dedup();
        assert_eq!(sent_efforts, strings(&expected["sends"]), "{ticket_id}: {entry}");
    }
}

/// A call that failed because of the parameter `seed`. All of the customer's own content is marked PRIVATE.
const FAILED_CALL: &str = r#"
    CREATE TABLE model_invocations (run_id, started_at, provider, model, transport, thinking_effort, status,
                                    error_code, error_message, request_json, response_json);
    INSERT INTO model_invocations VALUES (
        'r', 1798611300, 'openai', 'gpt-6-astra', 'responses', 'high', 'failed', NULL,
        'AsyncResponses.create() got an unexpected keyword argument "seed"',
        '{"messages": [{"content": "PRIVATE Max effort is rejected"}],
          "model_config_dict": {"seed": 1, "stop": ["x"], "instructions": "PRIVATE", "tools": ["PRIVATE"],
                                "reasoning": {"effort": "high"}}}',
        '"PRIVATE"');"#;

const LATER_CALL_THAT_WORKED: &str = "
    INSERT INTO model_invocations (started_at, provider, model, status)
    VALUES (1798611400, 'openai', 'gpt-6-astra', 'completed')";

#[test]
fn the_journals_model_calls_give_the_model_and_its_parameters_and_never_a_message() {
    let scratch = Scratch::new();
    unpack(&scratch, "streamed", "journal.sql");
    let journal = Connection::open(scratch.path("journal")).unwrap();
    journal.execute_batch(FAILED_CALL).unwrap();

    let ran = scratch.run("explain journal --format json");

    let answer = ran.json();
    assert_eq!(answer["cause"], "client_refused");
    assert_eq!(answer["model"], "gpt-6-astra");
    // The error names only `seed`, so `stop` comes from the recorded parameters.
    let first_fix = answer["cures"][0]["text"].as_str().unwrap();
    assert!(first_fix.contains("seed") && first_fix.contains("stop"), "{first_fix}");
    assert!(!ran.out.contains("PRIVATE"), "{answer:#}");

    // After a call that worked, the earlier failure no longer counts as a cause.
    journal.execute_batch(LATER_CALL_THAT_WORKED).unwrap();
    assert_eq!(scratch.run("explain journal --format json").json()["cause"], "unrecognized");
}
