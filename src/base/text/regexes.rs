//! The program's own regular expressions. One that does not compile is a bug, and stops the test that reaches it.

pub fn regex(source: &str) -> regex::Regex {
    regex::Regex::new(source).expect("the program's own patterns compile")
}

/// Without Unicode's classes and word edges, which are slow.
pub fn byte_regex(source: &str) -> regex::bytes::Regex {
    regex::bytes::RegexBuilder::new(source)
        .unicode(false)
        .build()
        .expect("the program's own patterns compile")
}

/// Finds a text that the user typed, by its first 500 characters. A longer pattern could take minutes.
pub fn literal_regex(text: &str, ignores_case: bool) -> regex::Regex {
    let start: String = text.chars().take(500).collect();
    let mut builder = regex::RegexBuilder::new(&regex::escape(&start));
    builder
        .case_insensitive(ignores_case)
        .build()
        .expect("a short, escaped text compiles")
}

#[cfg(test)]
#[test]
fn a_typed_text_of_any_length_is_found() {
    let long = "größe-".repeat(40_000);
    assert!(literal_regex(&long, true).is_match(&long.replace('g', "G")));
}
