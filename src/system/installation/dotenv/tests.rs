//! Tests that `.env` files are read as python-dotenv reads them, and that no secret shows in a value.

use super::value::MAX_VALUE_BYTES;
use super::*;

const KEY: &str = "EIGENT_MODEL_CAPABILITY_CATALOG";

/// Parses a file in an environment that has only `HOME`.
fn parse(text: &str) -> Dotenv {
    let environment = Variables::from([("HOME".to_owned(), Value::plain("/home/user"))]);
    Dotenv::parse(text, &environment)
}

fn value_of<'a>(file: &'a Dotenv, key: &str) -> Option<&'a str> {
    file.get(key).map(|assignment| assignment.value.text.as_str())
}

/// A path that is full of characters with a special meaning in a `.env` file.
fn random_path(seed: u64) -> String {
    let starts = ["/", r"C:\", r"\\nas\team\", r"\\?\UNC\nas\"];
    let pieces = [
        "a", "n", "é", " ", "\\", "/", "'", "\"", "#", " #", "$", "${", "}", "${HOME}", ":-", "=", "\n",
        "\r", "~",
    ];

    let mut random = fastrand::Rng::with_seed(seed);
    let mut path = random.choice(starts).unwrap().to_owned();
    let piece_count = random.usize(..10);
    for _ in 0..piece_count {
        path += random.choice(pieces).unwrap();
    }
    path
}

/// The expected values of these cases come from running python-dotenv.
#[test]
fn every_conformance_case_holds() {
    for line in include_str!("../../../../tests/conformance/eigent/dotenv.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let file = parse(case["input"]["text"].as_str().unwrap());
        assert_eq!(value_of(&file, KEY), case["expect"]["value"].as_str(), "{case}");
    }
}

#[test]
fn the_line_for_any_path_reads_back_among_other_lines() {
    for seed in crate::property_test_seeds(2000) {
        let path = random_path(seed);
        let line = assignment_line(KEY, &path);

        let file = parse(&format!("A='a'\n{line}\r\nB='b'\nC=\"c\"\n"));

        assert_eq!(value_of(&file, KEY), Some(path.as_str()), "{line}");
        assert!(file.get("B").is_some());
        assert!(file.get("C").is_some());
        assert_eq!(file.ignored_line(KEY), None);
    }
}

#[test]
fn a_line_that_sets_nothing_is_named_with_its_mistake() {
    let cases = [
        ("\u{feff}K=a", Some(IgnoredLine { line: 1, mistake: LineMistake::ByteOrderMark })),
        ("K=a\r\n\r\nK", Some(IgnoredLine { line: 3, mistake: LineMistake::NoValue })),
        ("K=a\nexport K='b' c", Some(IgnoredLine { line: 2, mistake: LineMistake::Malformed })),
        ("A=\"\nK=a\n\"", Some(IgnoredLine { line: 2, mistake: LineMistake::InsideQuotes })),
        ("K: a", None),
        ("# K=a\nKK=b", None),
    ];
    for (text, expected) in cases {
        assert_eq!(parse(text).ignored_line("K"), expected, "{text}");
    }
}

#[test]
fn no_secret_of_another_line_is_shown() {
    let through_references = "MY_TOKEN=hunter2\nA=${MY_TOKEN}\nK=/a/${A}";
    let through_stray_quote = "K='/a\nOTHER=hunter2\nB='";
    for text in [through_references, through_stray_quote] {
        let file = parse(text);
        let value = &file.get("K").unwrap().value;
        assert!(value.text.contains("hunter2"));
        assert!(!value.shown.contains("hunter2"));
    }
}

#[test]
fn lines_that_double_each_other_stay_small() {
    let file = parse(&format!("K=é\n{}", "K=${K}${K}a\n".repeat(100)));
    assert!(value_of(&file, "K").unwrap().len() <= MAX_VALUE_BYTES);
}
