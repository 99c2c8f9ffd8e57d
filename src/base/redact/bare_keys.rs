//! Finds *bare keys*, which are API keys without a prefix such as `sk-`, by how random they look.
//!
//! If `KEY` is 32 hexadecimal digits, as Azure's keys are, it is found in `use KEY`, `azure/KEY` and
//! `https://host/KEY/chat`. It isn't found in `my-model-KEY`, because fine-tunes and endpoints have such
//! names, and those must stay readable.

use super::looks_random::{MIN_KEY_LENGTH, looks_like_base64, looks_random};
use super::scan::{is_word_byte, runs};
use super::spans::Span;

/// Adds the span of each bare key.
pub(super) fn find_bare_keys(text: &str, spans: &mut Vec<Span>) {
    // Here a word takes in the punctuation of a URL or a path.
    for word_span in runs(text.as_bytes(), |byte| is_word_byte(byte) || b"+/\\.:@".contains(&byte)) {
        if word_span.len() < MIN_KEY_LENGTH {
            continue;
        }
        let word = &text[word_span];
        let is_absolute_path = word.starts_with('/');
        if is_absolute_path {
            continue;
        }
        for candidate in candidates_in(word) {
            if is_alphanumeric_key(candidate) || is_base64_key(candidate) {
                spans.push(span_of_slice(text, candidate));
            }
        }
    }
}

/// The slices of a word that could be a key, without the punctuation around them.
fn candidates_in(word: &str) -> impl Iterator<Item = &str> {
    // A URL is split at every slash, and anything else only at the first, as in `azure/KEY`.
    let max_parts = if word.contains("://") { usize::MAX } else { 2 };
    // The whole word is tried too, because a key in Base64 may hold slashes.
    let parts_and_whole = word.splitn(max_parts, '/').chain([word]);
    parts_and_whole.map(|candidate| candidate.trim_matches(['-', '.', ':', '\\']))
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

/// Where `slice`, which must be borrowed from `text`, is in it.
fn span_of_slice(text: &str, slice: &str) -> Span {
    let start = slice.as_ptr().addr() - text.as_ptr().addr();
    start..start + slice.len()
}
