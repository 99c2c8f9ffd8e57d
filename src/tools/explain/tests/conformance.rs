//! Tests that the samples in `tests/conformance` get the answers that are recorded with them.
//!
//! A "vector" is one sample error with its expected answer.

use std::sync::atomic::AtomicBool;

use serde_json::{Value, json};

use super::support::{CONFORMANCE_FOLDER, assert_no_faults, case_of, diagnoses, pasted};
use super::vectors::{Vector, all_vectors, check_answer, first_wrong_key};
use crate::tools::explain::read::find_by_rules_alone;
use crate::tools::explain::{CaseItem, Cause, read_path};

#[test]
fn every_vector_passes() {
    let mut faults = Vec::new();
    for vector in all_vectors() {
        if let Err(fault) = check_answer(&vector, &vector.text) {
            faults.push(fault);
        }
    }
    assert_no_faults(&faults);
}

/// Whether the general rules for reading an error must get this vector right without any known wording. That
/// holds for nearly all errors of providers and gateways, and for texts that have no cause.
fn must_be_read_without_wordings(vector: &Vector) -> bool {
    let cause = &vector.expected["cause"];
    if cause == "unrecognized" {
        return true;
    }

    let is_exempt =
        cause == "responses_not_stored" || cause == "no_effect" || vector.text.contains("***.enabled");
    !is_exempt && pasted(&vector.text).only_explanation().diagnosis.is_from_provider_or_gateway()
}

#[test]
fn a_providers_vectors_are_also_read_from_their_facts_alone() {
    let mut faults = Vec::new();
    for vector in all_vectors().into_iter().filter(must_be_read_without_wordings) {
        let cause = match find_by_rules_alone(&vector.text).first() {
            Some(diagnosis) => diagnosis.cause,
            None => Cause::Unrecognized,
        };
        if vector.expected["cause"] != json!(cause) {
            faults.push(format!("{cause:?} in {}", vector.text));
        }
    }
    assert_no_faults(&faults);
}

#[test]
fn a_log_lists_each_error_once_and_the_last_first() {
    let some_vectors = &all_vectors()[9..20];
    let texts: Vec<&str> = some_vectors.iter().map(|vector| vector.text.as_str()).collect();
    let log_with_each_twice = texts.repeat(2).join("\n");

    let explanations = pasted(&log_with_each_twice).explanations();

    let mut causes: Vec<_> = explanations.iter().map(|explanation| json!(explanation.cause)).collect();
    let mut expected: Vec<_> = some_vectors
        .iter()
        .rev()
        .map(|vector| vector.expected["cause"].clone())
        .collect();
    causes.dedup();
    expected.dedup();
    assert_eq!(causes, expected);
    assert!(explanations.iter().all(|explanation| explanation.places.len() >= 2));
}

/// One of the files that were recorded from a running Eigent.
fn recorded_file(name: &Value) -> CaseItem {
    let path = format!("{CONFORMANCE_FOLDER}/running/{}", name.as_str().unwrap());
    let is_cancelled = AtomicBool::new(false);
    let mut items = read_path(path.as_ref(), &is_cancelled, &mut |_progress| {}).unwrap();
    items.remove(0)
}

#[test]
fn every_log_of_a_running_backend_is_read() {
    let samples = std::fs::read_to_string(format!("{CONFORMANCE_FOLDER}/running/logs.jsonl")).unwrap();

    let mut faults = Vec::new();
    for line in samples.lines() {
        let sample: Value = serde_json::from_str(line).unwrap();
        let log = recorded_file(&sample["input"]["log"]);
        let catalog = recorded_file(&sample["input"]["catalog"]);

        let explanations = case_of([log, catalog]).explanations();

        let wrong_key = first_wrong_key(&explanations[0].to_json(), &sample["expect"]);
        if wrong_key.is_some() || explanations.len() > 1 {
            let facts = &explanations[0].facts;
            faults.push(format!(
                "{}: {wrong_key:?} of {:?}, {facts:?}",
                sample["id"],
                diagnoses(&explanations)
            ));
        }
    }
    assert_no_faults(&faults);
}
