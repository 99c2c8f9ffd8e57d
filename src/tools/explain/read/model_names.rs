//! Picks out the words of a text that are models' names. "Try model acme-1 or acme/gpt-5" gives `acme-1`,
//! which follows the word "model", and `acme/gpt-5`, which has a known *family* in it (`gpt-`). Either of
//! those is a *sign* of a name.
//!
//! Signs are searched for in compact text, which has no spaces, quotes or capitals, but remembers what was
//! removed in front of each byte. A name is returned as it was written.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::compact::{CompactText, is_word_byte};
use crate::base::text::byte_regex;

/// Text which shows that a model's name follows it or contains it.
static NAME_SIGN: LazyLock<Regex> = LazyLock::new(|| {
    byte_regex(concat!(
        // The word in front of a name: "model acme-1", "models/acme-1"
        r"models?[/:=,]?|",
        // A known family inside a name: "gpt-5", "acme/qwen3"
        r"gpt-|o[134]-|claude-|gemini-|gemma|grok-|deepseek-|qwen|qwq|glm-|kimi-|minimax-|llama|doubao-|",
        r"(mi|magi|code|dev)stral-",
    ))
});

/// The endings of the model names that have no digit, such as `deepseek-reasoner`.
const ENDINGS_WITHOUT_VERSION: [&str; 3] = ["-latest", "-reasoner", "-chat"];

/// How many bytes of a name may come before its family, like the `acme/` of `acme/gpt-5`.
const MAX_PREFIX_BYTES: usize = 60;

/// Each name in `span` that follows the word "model", or has a known family in it.
pub fn names_in(text: &CompactText, span: Range<usize>) -> impl Iterator<Item = String> {
    text.matches_at_word_start(&NAME_SIGN, span)
        .filter_map(|sign| name_at_sign(text, sign))
}

/// The name that a match of [`NAME_SIGN`] points to.
fn name_at_sign(text: &CompactText, sign: Range<usize>) -> Option<String> {
    // Either kind of sign is ignored if it stands too deep inside a long word or path.
    let word_start = start_of_word(text, sign.start)?;

    let is_the_word_model = text.tail(sign.start).starts_with("model");
    if is_the_word_model { name_after_word_model(text, sign.end) } else { name_with_family(text, word_start) }
}

/// Where the word or path around the byte `inside` starts. It is `None` if that is too far back for a name.
fn start_of_word(text: &CompactText, inside: usize) -> Option<usize> {
    for index in (inside.saturating_sub(MAX_PREFIX_BYTES)..=inside).rev() {
        let removed = text.removed_before(index);
        let previous = text.byte_before(index);
        let follows_name_byte = is_word_byte(previous) || b"-/.@".contains(&previous);
        if removed.has_space || removed.has_quote || !follows_name_byte {
            return Some(index);
        }
    }
    None
}

/// The `acme-1` of "model acme-1".
fn name_after_word_model(text: &CompactText, word_end: usize) -> Option<String> {
    // "model" may be only the start of a longer word, such as `model_type`.
    if !text.is_word_edge(word_end) {
        return None;
    }
    as_model_name(&text.name_after(word_end)?)
}

/// The name that begins at `start` and has a known family in it, such as `acme/gpt-5`.
fn name_with_family(text: &CompactText, start: usize) -> Option<String> {
    let name = as_model_name(&text.name_at(start)?)?;
    // "gpt-5 models" is a family, and not one model.
    let after_name = text.as_str().get(start + name.len()..).unwrap_or_default();
    if after_name.starts_with("models") { None } else { Some(name) }
}

/// The word without the `models/` that Gemini puts in front, if it has the shape of a model's name.
fn as_model_name(word: &str) -> Option<String> {
    let name = word.strip_prefix("models/").unwrap_or(word);
    let has_version = name.contains(|character: char| character.is_ascii_digit())
        || ENDINGS_WITHOUT_VERSION.iter().any(|ending| name.ends_with(ending));
    let is_prose_or_identifier = name.contains([' ', '_']);
    let is_api_path = name.starts_with("v1");

    if has_version && starts_with_letter(name) && !is_prose_or_identifier && !is_api_path {
        Some(name.to_owned())
    } else {
        None
    }
}

pub fn starts_with_letter(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
}
