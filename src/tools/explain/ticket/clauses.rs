//! Splits a customer's message into clauses, each of which says one thing.
//!
//! "Max fails, but High works" has two clauses, so that what fails isn't mixed up with what works. JSON and
//! printed errors are left out, because they aren't the customer's words.

use std::sync::LazyLock;

use regex::Regex;

use crate::base::text::regex;

/// A printed error, to the end of its line: "Error code: 400 - …" or "openai.BadRequestError: …".
static PRINTED_ERROR: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?m)(Error code: |HTTP [45]\d\d|\S*\w(Error|Exception): ).*$"));

/// A line that starts with a capital, which is the group. Any other line break may just be a wrap.
static CAPITAL_ON_NEW_LINE: LazyLock<Regex> = LazyLock::new(|| regex(r"\n(\p{Lu})"));

/// A few words on what works at the end of a sentence. In "Max fails, High works", the group is "High works".
static CLOSING_ASIDE: LazyLock<Regex> = LazyLock::new(|| {
    let separator = r"(?:,| and| though| -) ";
    let few_words = r"(?:[\w.-]+ ){1,4}";
    let works = r"(?:works?|is fine|are fine|is ok)(?: fine| well| ok)?";
    let sentence_end = r"(?:[.!;)]|$)";
    regex(&format!("(?im){separator}({few_words}{works}{sentence_end})"))
});

/// What ends a clause: punctuation, an empty line, the bullet of a list, or a word such as "but".
static CLAUSE_END: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"[.!?;]+\s|[。！？；]|\n\s*\n|\n\s*[-*•]|(?i:,? (but|while|whereas|aber|mais|pero) )")
});

/// The clauses of a message, each on one line. None of them is empty.
pub fn split_into_clauses(text: &str) -> Vec<String> {
    let prose = without_json(text).replace('’', "'");

    // Each of these puts a full stop where a clause ends without one.
    let prose = PRINTED_ERROR.replace_all(&prose, ".");
    let prose = CAPITAL_ON_NEW_LINE.replace_all(&prose, ". $1");
    let prose = CLOSING_ASIDE.replace_all(&prose, ". $1");

    let clauses = CLAUSE_END.split(&prose).map(|clause| clause.trim().replace('\n', " "));
    clauses.filter(|clause| !clause.is_empty()).collect()
}

/// The text without whatever stands in braces. A brace that is never closed takes the rest of the text.
fn without_json(text: &str) -> String {
    let mut outside = String::new();
    let mut depth = 0_usize;
    for character in text.chars() {
        match character {
            '{' => depth += 1,
            '}' if depth > 0 => depth -= 1,
            _ if depth == 0 => outside.push(character),
            _ => {}
        }
    }
    outside
}
