//! Seeded properties: wrappers change no answer, and no text causes a panic.

use fastrand::Rng;
use serde_json::json;

use super::*;
use crate::cases;

fn each_line(text: &str, mut change: impl FnMut(&str) -> String) -> String {
    text.lines().map(&mut change).collect::<Vec<_>>().join("\n")
}

fn wrapped(text: &str, rng: &mut Rng) -> String {
    let (width, at_words) = (rng.usize(30..120), rng.bool());
    let indent = if rng.bool() { "\n" } else { "\r\n    " };
    each_line(text, |line| {
        let mut rows = vec![String::new()];
        for piece in line.split_inclusive(|c| c == ' ' || !at_words) {
            if rows.last().unwrap().len() + piece.len() > width {
                rows.push(String::new());
            }
            *rows.last_mut().unwrap() += piece;
        }
        rows.join(indent)
    })
}

fn rewrapped(text: &str, rng: &mut Rng) -> String {
    match rng.u8(0..9) {
        0 => json!(text).to_string(),
        1 => json!({"log": text}).to_string(),
        2 => format!(
            "'{}'",
            text.replace('\\', r"\\")
                .replace('\'', r"\'")
                .replace('\n', r"\n")
                .replace('\r', "")
        ),
        3 => format!("On Monday, Ann wrote:\n{}", each_line(text, |line| format!("> {line}"))),
        4 => each_line(text, |line| format!("2026-11-02 09:14:{:02} ERROR worker: {line}", rng.u8(0..60))),
        5 => each_line(text, |line| format!("backend-1  | {line}")),
        6 => each_line(text, |line| format!("Nov 02 09:14:07 box eigent[412]: {line}")),
        7 => each_line(text, |line| format!("\x1b[31m{line}\x1b[0m")),
        _ => text.replace('\'', "’").replace('"', "”"),
    }
}

#[test]
fn wrappers_change_no_answer() {
    // A name in a sentence is not expected to outlive a line break in its middle.
    let is_in_sentence = |it: &Vector| {
        pasted(&it.text).only().facts.model.is_some_and(|model| {
            matches!(model.origin, FactOrigin::Piece(_))
                && !it.text.contains("Model:")
                && !it.text.contains("model_type")
        })
    };
    let vectors: Vec<_> = vectors().into_iter().filter(|vector| !is_in_sentence(vector)).collect();
    assert_none(cases(900).filter_map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let vector = &vectors[seed as usize % vectors.len()];
        let mut text =
            if rng.u8(0..4) == 0 { rewrapped(&vector.text, &mut rng) } else { vector.text.clone() };
        if rng.bool() && !text.contains('\x1b') {
            text = wrapped(&text, &mut rng);
        }
        for _ in 0..rng.u8(0..3) {
            text = rewrapped(&text, &mut rng);
        }
        fault(vector, &text)
    }));
}

#[test]
fn no_mutation_causes_a_panic() {
    let (vectors, base, edited) = (vectors(), catalog("base.json"), catalog("edited.json"));
    let scraps = [
        "\\",
        "\\u",
        "\\u00e9",
        "\\x",
        "\x1b[",
        "\n",
        "\n> ",
        "\"",
        "'",
        "é",
        "İ",
        "😀",
        "│",
        "\0",
        "{",
        "}",
        "[",
        ":",
        "api_key=",
        "Bearer ",
        "://",
        "@",
        "modelcap_",
        "model=",
        "param: ",
        "C:\\Users\\",
        "&quot;",
        "sk-",
        "%",
        "不",
        "不支持",
        "。",
        "<",
        "model ",
    ];
    for seed in cases(500) {
        let mut rng = Rng::with_seed(seed);
        let mut text = rng.choice(&vectors).unwrap().text.clone();
        for _ in 0..rng.u8(1..8) {
            let start = text.floor_char_boundary(rng.usize(..=text.len()));
            let end = text.floor_char_boundary(start + rng.choice([0, 0, 1, 9, 900]).unwrap());
            let other = &rng.choice(&vectors).unwrap().text;
            let spliced = &other[other.floor_char_boundary(rng.usize(..other.len()))..];
            text.replace_range(
                start..end,
                if rng.u8(0..5) == 0 { spliced } else { rng.choice(scraps).unwrap() },
            );
        }
        let mut case = pasted(&text)
            .with(edited.clone())
            .with(base.clone())
            .under(rng.choice(Vec::from_iter(Release::all())).unwrap());
        case.chosen.symptom = rng.choice(Symptom::ALL).copied().filter(|_| rng.u8(0..4) == 0);
        let (platform, model) = rng.choice([("", ""), ("openai", "orchid-three"), ("azure", &text)]).unwrap();
        for explanation in case.clone().on(platform, model).all() {
            assert!(!explanation.fixes.is_empty() && explanation.to_json().is_object(), "{explanation:?}");
        }
        for line in case.pieces()[0].log().iter().flat_map(|log| log.lines(0..99)) {
            assert!(line.highlight.is_none_or(|span| line.text.get(span).is_some()));
        }
    }
}

#[test]
fn a_log_prefix_is_known_after_a_greeting_and_an_escaped_line_break() {
    let text = "Ann wrote to us:\napi-1 | {\\n 'message': 'The thinki\napi-1 | ng budget (9) is invalid.'}";
    assert_eq!(pasted(text).only().cause, Cause::ThinkingBudgetOutOfRange);
}

#[test]
fn an_escaped_quote_may_have_been_curled() {
    assert_eq!(pasted(r"unsupported thinking effort \’minimal\’").only().effort().unwrap(), "minimal");
}
