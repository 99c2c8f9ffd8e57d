//! Finds whatever is too random to be a word, even inside a longer name. This is for text such as a
//! customer's log, which may hold a key of any format.
//!
//! If `HEX` is 32 hexadecimal digits, it is found in `my-model-HEX`. It isn't found in `modelcap_HEX`, which
//! is a *digest*: Eigent's fingerprint of a catalog entry, and no secret.

use super::looks_random::{MIN_KEY_LENGTH, looks_like_base64, looks_random};
use super::scan::{is_word_byte, leading_run, runs};
use super::spans::Span;

/// What a digest has before its hexadecimal digits.
const DIGEST_PREFIX: &str = "modelcap_";

/// Random characters after one of these are no secret: they are a digest, or the id of a fine-tune on Azure.
const HARMLESS_PREFIXES: [&str; 2] = [DIGEST_PREFIX, "ft-"];

/// Adds the span of each long stretch of random characters.
pub(super) fn find_random_text(text: &str, spans: &mut Vec<Span>) {
    // Here a word is a run of letters, digits, `-`, `_`, and the `+` and `/` of Base64.
    for word_span in runs(text.as_bytes(), |byte| is_word_byte(byte) || matches!(byte, b'+' | b'/')) {
        if word_span.len() < MIN_KEY_LENGTH || is_inside_oracle_id(text, word_span.start) {
            continue;
        }
        let word = &text[word_span.clone()];
        if is_base64_secret(word) {
            // It is taken whole, since `+` and `/` would split it into parts that are too short to notice.
            spans.push(word_span);
        } else {
            let word_start = word_span.start;
            spans.extend(random_parts(word).map(|part| word_start + part.start..word_start + part.end));
        }
    }
}

/// Whether `offset` is inside the id of an endpoint on Oracle's cloud. That starts with `ocid1.` and ends
/// randomly.
fn is_inside_oracle_id(text: &str, offset: usize) -> bool {
    const LOOK_BACK_BYTES: usize = 80;
    let before = &text[text.ceil_char_boundary(offset.saturating_sub(LOOK_BACK_BYTES))..offset];
    let since_last_space = before
        .rsplit(|c: char| c.is_whitespace() || c == ',')
        .next()
        .unwrap_or_default();
    since_last_space.contains("ocid1.")
}

fn is_base64_secret(word: &str) -> bool {
    let has_harmless_prefix = || (0..word.len()).any(|end| ends_with_harmless_prefix(&word[..end]));
    looks_like_base64(word.as_bytes()) && !has_harmless_prefix()
}

/// The runs of letters and digits in `word` that are long and random, and follow no harmless prefix. The
/// spans count from the start of the word.
fn random_parts(word: &str) -> impl Iterator<Item = Span> {
    runs(word.as_bytes(), |byte| byte.is_ascii_alphanumeric()).filter(move |part| {
        part.len() >= MIN_KEY_LENGTH
            && !ends_with_harmless_prefix(&word[..part.start])
            && looks_random(&word.as_bytes()[part.start..part.end])
    })
}

/// A prefix counts only as a word of its own, so the `ft-` of `microsoft-` doesn't.
fn ends_with_harmless_prefix(text: &str) -> bool {
    let mut texts_before_prefix = HARMLESS_PREFIXES.iter().filter_map(|prefix| text.strip_suffix(prefix));
    texts_before_prefix.any(|before| !before.ends_with(|c: char| c.is_ascii_alphabetic()))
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
