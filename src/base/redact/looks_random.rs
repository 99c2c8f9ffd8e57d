//! Judges whether a word looks like random characters, and not like a name that someone chose.
//!
//! The main sign is that it is *jumbled*: it keeps changing between digits, capitals and small letters.
//! `x7Kq2mZ9` is jumbled, and `DeploymentName2` isn't.
use super::scan::runs;

/// The length of the shortest key that has no prefix such as `sk-`. Shorter words aren't worth judging.
pub(super) const MIN_KEY_LENGTH: usize = 32;

/// Whether a word is long, jumbled, and has both capitals and small letters. Its alphabet isn't checked.
pub(super) fn looks_like_base64(word: &[u8]) -> bool {
    const MIN_LENGTH: usize = 40;
    let has_both_cases = word.iter().any(u8::is_ascii_uppercase) && word.iter().any(u8::is_ascii_lowercase);
    word.len() >= MIN_LENGTH && has_both_cases && is_jumbled(word)
}

/// Whether a word of letters and digits looks random. It does if it is all hexadecimal, if it is jumbled, or
/// if it has a digit and less than a third of it is readable.
pub(super) fn looks_random(word: &[u8]) -> bool {
    /// A run of at least this many small letters counts as readable.
    const MIN_READABLE_RUN: usize = 4;

    if word.iter().all(u8::is_ascii_hexdigit) || is_jumbled(word) {
        return true;
    }
    let readable_bytes: usize = runs(word, |byte| byte.is_ascii_lowercase())
        .map(|run| run.len())
        .filter(|&length| length >= MIN_READABLE_RUN)
        .sum();
    let has_digit = word.iter().any(u8::is_ascii_digit);
    has_digit && is_under_a_third(readable_bytes, word.len())
}

/// Whether the word has at least one change of class for every three bytes, which is more than a name has.
fn is_jumbled(word: &[u8]) -> bool {
    let change_count = word.windows(2).filter(|pair| changes_class(pair[0], pair[1])).count();
    !is_under_a_third(change_count, word.len())
}

/// Whether two neighbours go from a digit to a letter, from a letter to a digit, or from a small letter to a
/// capital.
fn changes_class(first: u8, second: u8) -> bool {
    if !first.is_ascii_alphanumeric() || !second.is_ascii_alphanumeric() {
        return false;
    }
    let is_digit_beside_letter = first.is_ascii_digit() != second.is_ascii_digit();
    is_digit_beside_letter || (first.is_ascii_lowercase() && second.is_ascii_uppercase())
}

fn is_under_a_third(part: usize, whole: usize) -> bool {
    part * 3 < whole
}
