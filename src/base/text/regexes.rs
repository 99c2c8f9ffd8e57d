//! Compiles all of the program's regular expressions.
//!
//! The patterns are our own, so one that doesn't compile is a bug. It panics, which fails any test that
//! reaches it.

/// How much of a typed text is searched for. A longer pattern could take minutes.
const MAX_LITERAL_CHARS: usize = 500;

pub fn regex(pattern: &str) -> regex::Regex {
    regex::Regex::new(pattern).expect("the program's own patterns compile")
}

/// A pattern for bytes. Its classes and word boundaries know only ASCII, because Unicode's are slow.
pub fn byte_regex(pattern: &str) -> regex::bytes::Regex {
    regex::bytes::RegexBuilder::new(pattern)
        .unicode(false)
        .build()
        .expect("the program's own patterns compile")
}

/// A pattern that finds a text that the user typed, by its first [`MAX_LITERAL_CHARS`] characters.
pub fn literal_regex(text: &str, ignores_case: bool) -> regex::Regex {
    let start: String = text.chars().take(MAX_LITERAL_CHARS).collect();
    regex::RegexBuilder::new(&regex::escape(&start))
        .case_insensitive(ignores_case)
        .build()
        .expect("a short, escaped text compiles")
}

#[cfg(test)]
#[test]
fn a_typed_text_of_any_length_is_found() {
    let typed = "größe-".repeat(40_000);
    let ignores_case = true;
    assert!(literal_regex(&typed, ignores_case).is_match(&typed.replace('g', "G")));
}
