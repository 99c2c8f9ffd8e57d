//! Seeded property tests: the way in which an error is wrapped changes no answer, and no text causes a panic.
//!
//! Both start from the "vectors", which are the sample errors in `tests/conformance` with their answers.

use fastrand::Rng;
use serde_json::json;

use super::support::{assert_no_faults, pasted, sample_item};
use super::vectors::{Vector, all_vectors, check_answer};
use crate::property_test_seeds;
use crate::tools::explain::{Cause, FactOrigin, Symptom};
use crate::upstream::eigent::Release;

/// Bits of text that mean something to the code that reads errors, and so are likely to simulation it up.
#[rustfmt::skip]
const TRICKY_FRAGMENTS: [&str; 34] = [
    "\\", "\\u", "\\u00e9", "\\x", "\x1b[", "\n", "\n> ", "\"", "'", "é", "İ", "😀", "│", "\0",
    "{", "}", "[", ":", "api_key=", "Bearer ", "://", "@", "modelcap_", "model=", "param: ",
    "C:\\Users\\", "&quot;", "sk-", "%", "不", "不支持", "。", "<", "model ",
];

/// True at random, about once in `times` calls.
fn once_in(times: u8, rng: &mut Rng) -> bool {
    rng.u8(0..times) == 0
}

fn map_lines(text: &str, change: impl FnMut(&str) -> String) -> String {
    let lines: Vec<String> = text.lines().map(change).collect();
    lines.join("\n")
}

/// Breaks the long lines at a random width, as a terminal or a mail program would.
fn with_line_breaks(text: &str, rng: &mut Rng) -> String {
    let width = rng.usize(30..120);
    let keeps_words_whole = rng.bool();
    let line_break = if rng.bool() { "\n" } else { "\r\n    " };

    map_lines(text, |line| {
        let chunks = line.split_inclusive(|c| c == ' ' || !keeps_words_whole);
        fill_rows(chunks, width).join(line_break)
    })
}

/// Joins the chunks into rows of at most `width` bytes. A longer chunk gets a row of its own.
fn fill_rows<'a>(chunks: impl Iterator<Item = &'a str>, width: usize) -> Vec<String> {
    let mut rows = Vec::new();
    let mut row = String::new();
    for chunk in chunks {
        if row.len() + chunk.len() > width {
            rows.push(std::mem::take(&mut row));
        }
        row.push_str(chunk);
    }
    rows.push(row);
    rows
}

/// Wraps the text in one of the ways in which errors arrive: as JSON, as a Python string, as a quote in a
/// mail, behind the prefixes of three kinds of log, in colour, or with a word processor's curly quotes.
fn in_random_wrapper(text: &str, rng: &mut Rng) -> String {
    match rng.u8(0..9) {
        0 => json!(text).to_string(),
        1 => json!({"log": text}).to_string(),
        2 => as_python_string(text),
        3 => format!("On Monday, Ann wrote:\n{}", map_lines(text, |line| format!("> {line}"))),
        4 => map_lines(text, |line| format!("2026-11-02 09:14:{:02} ERROR worker: {line}", rng.u8(0..60))),
        5 => map_lines(text, |line| format!("backend-1  | {line}")),
        6 => map_lines(text, |line| format!("Nov 02 09:14:07 box eigent[412]: {line}")),
        7 => map_lines(text, |line| format!("\x1b[31m{line}\x1b[0m")),
        _ => text.replace('\'', "’").replace('"', "”"),
    }
}

fn as_python_string(text: &str) -> String {
    let escaped = text
        .replace('\\', r"\\")
        .replace('\'', r"\'")
        .replace('\n', r"\n")
        .replace('\r', "");
    format!("'{escaped}'")
}

/// The text in up to three wrappers, and perhaps with its lines broken in between.
fn randomly_wrapped(original: &str, rng: &mut Rng) -> String {
    let mut text = original.to_owned();
    if once_in(4, rng) {
        text = in_random_wrapper(&text, rng);
    }

    let has_colours = text.contains('\x1b');
    if rng.bool() && !has_colours {
        text = with_line_breaks(&text, rng);
    }

    for _ in 0..rng.u8(0..3) {
        text = in_random_wrapper(&text, rng);
    }
    text
}

/// Whether the vector's model is read from a person's sentence, and not from an error or a labelled line.
fn names_model_in_sentence(vector: &Vector) -> bool {
    let model = pasted(&vector.text).only_explanation().facts.model;
    let is_from_text = model.is_some_and(|model| matches!(model.origin, FactOrigin::Item(_)));
    let is_labelled = vector.text.contains("Model:") || vector.text.contains("model_type");
    is_from_text && !is_labelled
}

#[test]
fn wrappers_change_no_answer() {
    // A name in a sentence is not expected to survive a line break in its middle.
    let mut vectors = all_vectors();
    vectors.retain(|vector| !names_model_in_sentence(vector));

    let mut faults = Vec::new();
    for seed in property_test_seeds(900) {
        let vector = &vectors[seed as usize % vectors.len()];
        let text = randomly_wrapped(&vector.text, &mut Rng::with_seed(seed));
        if let Err(fault) = check_answer(vector, &text) {
            faults.push(fault);
        }
    }
    assert_no_faults(&faults);
}

/// The text of a random vector, with a few spans replaced by tricky fragments or by the ends of
/// other vectors.
fn mutated_text(vectors: &[Vector], rng: &mut Rng) -> String {
    let mut text = rng.choice(vectors).unwrap().text.clone();

    for _ in 0..rng.u8(1..8) {
        let start = text.floor_char_boundary(rng.usize(..=text.len()));
        let length = rng.choice([0, 0, 1, 9, 900]).unwrap();
        let end = text.floor_char_boundary(start + length);

        let other_text = &rng.choice(vectors).unwrap().text;
        let end_of_other = &other_text[other_text.floor_char_boundary(rng.usize(..other_text.len()))..];
        let replacement = if once_in(5, rng) { end_of_other } else { rng.choice(TRICKY_FRAGMENTS).unwrap() };
        text.replace_range(start..end, replacement);
    }
    text
}

#[test]
fn no_mutation_causes_a_panic() {
    let vectors = all_vectors();
    let base_catalog = sample_item("base.json");
    let edited_catalog = sample_item("edited.json");
    let releases: Vec<Release> = Release::all().collect();

    for seed in property_test_seeds(500) {
        let rng = &mut Rng::with_seed(seed);
        let text = mutated_text(&vectors, rng);
        let release = *rng.choice(&releases).unwrap();
        let mut case = pasted(&text)
            .with(edited_catalog.clone())
            .with(base_catalog.clone())
            .under(release);

        let symptom = *rng.choice(Symptom::ALL).unwrap();
        if once_in(4, rng) {
            case = case.showing(symptom);
        }
        let (platform, model) = rng.choice([("", ""), ("openai", "orchid-three"), ("azure", &text)]).unwrap();
        case = case.on(platform, model);

        for explanation in case.explanations() {
            assert!(!explanation.fixes.is_empty(), "{explanation:?}");
            assert!(explanation.to_json().is_object(), "{explanation:?}");
        }

        // A highlight has to be a valid range of its line, or drawing it would panic.
        let Some(log) = case.items()[0].log() else { continue };
        for line in log.lines(0..99) {
            assert!(line.highlight.is_none_or(|span| line.text.get(span).is_some()));
        }
    }
}

#[test]
fn a_log_prefix_is_known_after_a_greeting_and_an_escaped_line_break() {
    let text = "Ann wrote to us:\napi-1 | {\\n 'message': 'The thinki\napi-1 | ng budget (9) is invalid.'}";
    assert_eq!(pasted(text).only_explanation().cause, Cause::ThinkingBudgetOutOfRange);
}

#[test]
fn an_escaped_quote_may_have_been_curled() {
    let explanation = pasted(r"unsupported thinking effort \’minimal\’").only_explanation();
    assert_eq!(explanation.rejected_effort().unwrap(), "minimal");
}
