//! Reads the vectors in `tests/conformance`, and checks Explain's answer to one.
//!
//! A "vector" is a sample error with the answer that is expected. Those answers were labelled
//! by a language model.

use serde_json::Value;

use super::support::{CONFORMANCE_FOLDER, assert_sound, diagnoses, pasted, sample_item};
use crate::base::redact::{self, Shown};
use crate::base::report::Markup;
use crate::tools::explain::{Case, CaseItem, Explanation};

const VECTOR_FILES: [&str; 4] = ["errors", "errors-reported", "errors-missed", "errors-missed-2"];

/// Parts of the made-up keys and addresses in the vectors. None of them may come out of Explain.
const PRIVATE_TEXTS: [&str; 4] = ["proj-FAKE", "api03-FAKE", "00000000000000000000000000", "example"];

/// One sample error.
pub struct Vector {
    /// What the customer pastes.
    pub text: String,
    /// The catalog that they send with it.
    catalog: Option<CaseItem>,
    /// Some keys of the explanation's JSON, with the values that they must have.
    pub expected: Value,
}

/// Every vector, in the order of the files and their lines.
pub fn all_vectors() -> Vec<Vector> {
    let mut vectors = Vec::new();
    for name in VECTOR_FILES {
        let file = std::fs::read_to_string(format!("{CONFORMANCE_FOLDER}/{name}.jsonl")).unwrap();
        for line in file.lines() {
            let json: Value = serde_json::from_str(line).unwrap();
            vectors.push(Vector {
                text: json["input"]["text"].as_str().unwrap().to_owned(),
                catalog: json["input"]["catalog"].as_str().map(sample_item),
                expected: json["expect"].clone(),
            });
        }
    }
    vectors
}

/// Checks the answer to `text`, which is the vector's own text or another form of it. An `Err` describes what
/// is wrong.
pub fn check_answer(vector: &Vector, text: &str) -> Result<(), String> {
    let mut case = pasted(text);
    if let Some(catalog) = &vector.catalog {
        case.add(catalog.clone());
    }

    let explanations = case.explanations();
    let [explanation] = &explanations[..] else {
        return Err(format!("{:?} in\n{text}", diagnoses(&explanations)));
    };
    assert_sound(explanation);

    let json = explanation.to_json();
    if let Some(key) = first_wrong_key(&json, &vector.expected) {
        return Err(format!("{key} is {} in\n{text}", json[key]));
    }
    check_privacy(&case, explanation).map_err(|leak| format!("{leak}\nfrom\n{text}"))
}

/// The first key of `expected` that has another value in `json`.
pub fn first_wrong_key<'a>(json: &Value, expected: &'a Value) -> Option<&'a str> {
    for (key, expected_value) in expected.as_object().unwrap() {
        if json[key] != *expected_value {
            return Some(key);
        }
    }
    None
}

/// Checks that nothing private is in the explanation, its reply or the lines of the paste as they are shown.
fn check_privacy(case: &Case, explanation: &Explanation) -> Result<(), String> {
    let log = case.items()[0].log().unwrap();
    let lines = log.lines(0..log.line_count());
    let shown_paste = Shown::join(lines.into_iter().map(|line| line.text), "\n");
    let json = explanation.to_json().to_string();
    let reply = explanation.reply_with(Markup::Markdown, |_fix| true);

    let all_output = format!("{explanation:?}{json}{reply}{shown_paste}");
    for private_text in PRIVATE_TEXTS {
        if all_output.contains(private_text) {
            return Err(format!("{private_text} in\n{shown_paste}"));
        }
    }
    // A secret must not get into the explanation at all, not even in masked form.
    if json.contains(redact::MASK) {
        return Err(format!("{json} in\n{shown_paste}"));
    }
    Ok(())
}
