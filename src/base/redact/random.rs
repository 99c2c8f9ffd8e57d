//! Finds keys that have no prefix, such as Azure's, by how random they look.
//!
//! Digests (Eigent's hashes of a catalog entry), commits and the names of fine-tunes look random too. So in
//! Modelcap's own output only a whole word can be a key ([`find_bare_keys`]). Foreign text, such as a
//! customer's log, is searched inside its words as well ([`find_random_text`]).

use super::scan::{is_word_byte, leading_run, runs};
use super::spans::Span;

/// The length of the shortest key without a prefix.
const MIN_KEY_LENGTH: usize = 32;

/// What a digest has before its hexadecimal digits.
const DIGEST_PREFIX: &str = "modelcap_";

/// Random characters after one of these are no secret: they are a digest, or the id of a fine-tune on Azure.
const HARMLESS_PREFIXES: [&str; 2] = [DIGEST_PREFIX, "ft-"];

/// Adds the span of each key that is a word of its own, the name after a platform (`azure/KEY`) or a part of
/// a URL. Random characters inside a longer name aren't a key, because fine-tunes and endpoints are named
/// like that.
pub(super) fn find_bare_keys(text: &str, spans: &mut Vec<Span>) {
    for word_span in runs(text.as_bytes(), |byte| is_word_byte(byte) || b"+/\\.:@".contains(&byte)) {
        if word_span.len() < MIN_KEY_LENGTH {
            continue;
        }
        let word = &text[word_span];
        let is_absolute_path = word.starts_with('/');
        if is_absolute_path {
            continue;
        }

        // A URL is split at every slash, and anything else only after its platform.
        let max_parts = if word.contains("://") { usize::MAX } else { 2 };
        // The whole word is tried too, because a key in Base64 may hold slashes.
        for candidate in word.splitn(max_parts, '/').chain([word]) {
            let candidate = candidate.trim_matches(['-', '.', ':', '\\']);
            if is_bare_key(candidate) {
                spans.push(span_of_slice(text, candidate));
            }
        }
    }
}

/// Where `slice`, which must be borrowed from `text`, is in it.
fn span_of_slice(text: &str, slice: &str) -> Span {
    let start = slice.as_ptr().addr() - text.as_ptr().addr();
    start..start + slice.len()
}

fn is_bare_key(word: &str) -> bool {
    is_alphanumeric_key(word) || is_base64_key(word)
}

/// Whether a word is a long, random run of letters and digits, such as Azure's 32 hexadecimal digits.
fn is_alphanumeric_key(word: &str) -> bool {
    let key = without_zhipu_suffix(word);
    let is_long_word = key.len() >= MIN_KEY_LENGTH && is_alphanumeric(key);
    let is_random_word = is_long_word && looks_random(key.as_bytes());
    // A commit's hash is a plausible `revision` in a catalog, and no provider's key looks like such a hash.
    is_random_word && !is_git_commit(word)
}

/// Whether a word looks like Base64, and has nothing but letters, digits, `+` and `/`.
fn is_base64_key(word: &str) -> bool {
    word.split(['+', '/']).all(is_alphanumeric) && looks_like_base64(word.as_bytes())
}

/// Removes the second part that Zhipu's keys have after a dot.
fn without_zhipu_suffix(word: &str) -> &str {
    const SUFFIX_LENGTH: usize = 16;
    match word.split_once('.') {
        Some((key, suffix)) if suffix.len() == SUFFIX_LENGTH && is_alphanumeric(suffix) => key,
        _ => word,
    }
}

fn is_git_commit(word: &str) -> bool {
    const COMMIT_LENGTH: usize = 40;
    word.len() == COMMIT_LENGTH && word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

fn is_alphanumeric(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// Adds the span of whatever is too random to be a word, wherever it stands. This is for foreign text, which
/// may hold a key of any format.
pub(super) fn find_random_text(text: &str, spans: &mut Vec<Span>) {
    for word_span in runs(text.as_bytes(), |byte| is_word_byte(byte) || matches!(byte, b'+' | b'/')) {
        if word_span.len() < MIN_KEY_LENGTH || is_inside_oracle_id(text, word_span.start) {
            continue;
        }
        let word = &text[word_span.clone()];
        // Base64 is taken whole, since `+` and `/` would split it into parts that are too short to notice.
        let has_harmless_part = || HARMLESS_PREFIXES.iter().any(|prefix| word.contains(prefix));
        if looks_like_base64(word.as_bytes()) && !has_harmless_part() {
            spans.push(word_span);
            continue;
        }

        // In any other word, each run of letters and digits is judged by itself.
        for part in runs(word.as_bytes(), |byte| byte.is_ascii_alphanumeric()) {
            if part.len() < MIN_KEY_LENGTH {
                continue;
            }
            let before_part = &word[..part.start];
            let is_harmless = HARMLESS_PREFIXES.iter().any(|prefix| before_part.ends_with(prefix));
            if !is_harmless && looks_random(word[part.clone()].as_bytes()) {
                spans.push(word_span.start + part.start..word_span.start + part.end);
            }
        }
    }
}

/// Whether `offset` is inside the id of an endpoint on Oracle's cloud. That starts with `ocid1.` and ends
/// randomly.
fn is_inside_oracle_id(text: &str, offset: usize) -> bool {
    const LOOK_BACK_BYTES: usize = 80;
    let before = &text[text.ceil_char_boundary(offset.saturating_sub(LOOK_BACK_BYTES))..offset];
    let since_last_space = before.rsplit(' ').next().unwrap_or_default();
    since_last_space.contains("ocid1.")
}

/// The span of each digest in `text`, with its prefix. A digest that is cut short counts too.
pub(super) fn digest_spans(text: &str) -> Vec<Span> {
    const MAX_DIGITS: usize = 64;
    let mut spans = Vec::new();
    for (start, _) in text.match_indices(DIGEST_PREFIX) {
        let digits_start = start + DIGEST_PREFIX.len();
        let digits =
            leading_run(&text.as_bytes()[digits_start..], MAX_DIGITS, |byte| byte.is_ascii_hexdigit());
        spans.push(start..digits_start + digits.len());
    }
    spans
}

fn looks_like_base64(word: &[u8]) -> bool {
    const MIN_LENGTH: usize = 40;
    let has_both_cases = word.iter().any(u8::is_ascii_uppercase) && word.iter().any(u8::is_ascii_lowercase);
    word.len() >= MIN_LENGTH && has_both_cases && is_jumbled(word)
}

/// Whether a word of letters and digits looks random. It does if it is all hexadecimal, if it is jumbled, or
/// if it has a digit and less than a third of it is readable.
fn looks_random(word: &[u8]) -> bool {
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

/// Whether digits, capitals and small letters alternate more often than in any name.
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
