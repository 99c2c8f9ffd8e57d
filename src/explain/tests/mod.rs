//! The conformance cases, whose answers are model-labelled, and what the other tests share.

mod cures;
mod phrasings;
mod properties;

use serde_json::Value;

use super::*;
use crate::eigent::{Catalog, Entry};
use crate::redact;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/conformance");

fn catalog(name: &str) -> Catalog {
    let text = std::fs::read_to_string(format!("{FOLDER}/eigent/catalogs/{name}")).unwrap();
    Catalog::from_value(&serde_json::from_str(&text).unwrap()).unwrap()
}

struct Vector {
    text: String,
    catalog: Option<Catalog>,
    expect: Value,
}

fn vectors() -> Vec<Vector> {
    let vector = |line: &str| {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = case["input"]["text"].as_str().unwrap().to_owned();
        Vector {
            text,
            catalog: case["input"]["catalog"].as_str().map(catalog),
            expect: case["expect"].clone(),
        }
    };
    std::fs::read_to_string(format!("{FOLDER}/errors.jsonl")).unwrap().lines().map(vector).collect()
}

fn explain(text: &str, context: &Context) -> Explanation {
    answer(&read(text).unwrap()[0], context)
}

/// Checks the answer to `text`, a form of the vector's own, and that nothing private comes out.
fn check(vector: &Vector, text: &str) {
    let findings = read(text).unwrap();
    assert_eq!(findings.len(), 1, "{text}\n{findings:?}");
    let explanation =
        answer(&findings[0], &Context { catalog: vector.catalog.as_ref(), ..Context::default() });
    let json = explanation.to_json();
    for (key, expected) in vector.expect.as_object().unwrap() {
        assert_eq!(&json[key], expected, "{key} of\n{text}");
    }
    assert!(!json.to_string().contains(redact::MASK), "{json}");
    assert_sound(&explanation);
    let shown = redact::text(text);
    let all = format!("{findings:?}{explanation:?}{json}{}{shown}", explanation.reply_markdown());
    for private in ["proj-FAKE", "api03-FAKE", &"0".repeat(24), "example"] {
        assert!(!all.contains(private), "{private} in\n{shown}\nfrom\n{text}");
    }
}

fn assert_sound(explanation: &Explanation) {
    assert!(explanation.why.ends_with('.') && !explanation.cures.is_empty(), "{explanation:?}");
    for cure in &explanation.cures {
        assert!(!cure.text.split([' ', ',', '.']).any(|word| word == "none"), "{cure:?}");
        if let Some(Edit::Put(entry) | Edit::PutOverride(entry)) = &cure.edit {
            assert_eq!(Entry::from_value(&entry.to_value()).as_ref(), Some(entry));
        }
    }
}

#[test]
fn every_vector_passes() {
    for vector in vectors() {
        check(&vector, &vector.text);
    }
}

#[test]
fn every_template_compiles() {
    assert_eq!(templates::compiled().len(), templates::TEMPLATES.len());
}

#[test]
fn a_log_lists_each_error_once_and_in_order() {
    let vectors = vectors();
    let log: Vec<_> = vectors.iter().chain(&vectors).map(|vector| vector.text.as_str()).collect();
    let findings = read(&log.join("\n")).unwrap();
    let mut expected: Vec<_> = vectors.iter().map(|vector| vector.expect["cause"].clone()).collect();
    expected.retain(|cause| cause != "unrecognized");
    expected.dedup();
    let mut causes: Vec<_> = findings.iter().map(|finding| serde_json::json!(finding.cause)).collect();
    causes.dedup();
    assert_eq!(causes[..12], expected[..12]);
    assert!(findings.iter().all(|finding| finding.times >= 2), "{findings:#?}");
}

#[test]
fn the_limit_is_named() {
    assert!(read(&" ".repeat(MAX_PASTE + 1)).unwrap_err().to_string().contains("1 MiB"));
    assert_eq!(read(&" ".repeat(MAX_PASTE)).unwrap()[0].cause, Cause::Unrecognized);
}
