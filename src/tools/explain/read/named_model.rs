//! Finds the name of the model that an error is about, in its message or in the text around it. For example,
//! an address with `/deployments/team-east/` in front of the message gives `team-east`.
//!
//! The patterns are matched against compact text, which has no spaces, quotes or capitals, but remembers what
//! was removed in front of each byte. Their examples are shown as a program prints them, and a name is
//! returned as it was written.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::compact::{CompactText, is_word_byte};
use super::surroundings::Surroundings;
use crate::base::text::byte_regex;

/// LiteLLM ends an error with "Received Model Group=team-east".
const MODEL_GROUP_LABEL: &str = "modelgroup=";

/// A label that comes after a message: `modelId: …`, `, for model=…` or `{"model": …`.
static LABEL_AFTER_MESSAGE: LazyLock<Regex> =
    LazyLock::new(|| byte_regex("model(id|group)[:=]|,formodel=|\\{model:"));

/// A label that comes before a message: `model=…`, `model_type: …`, or `/deployments/…` in an Azure address.
static LABEL_BEFORE_MESSAGE: LazyLock<Regex> =
    LazyLock::new(|| byte_regex("model(_type|_name|_id)?[:=]|/deployments/"));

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

/// How many compact bytes the message's sentence is followed backwards.
const SENTENCE_REACH_BEFORE: usize = 80;
/// How many compact bytes the message's sentence is followed forwards.
const SENTENCE_REACH_AFTER: usize = 160;
/// How many compact bytes before the message are searched for a tag.
const TAG_REACH: usize = 160;
/// A tag with more slashes than this is a file's path or an address.
const MAX_SLASHES_IN_TAG: usize = 2;
/// How many bytes of a name may come before its family, like the `acme/` of `acme/gpt-5`.
const MAX_PREFIX_BYTES: usize = 60;

/// The model group in an error from the gateway LiteLLM. It is the name that Eigent asked for.
pub fn model_group(surroundings: &Surroundings) -> Option<String> {
    let offset = surroundings.after.find(MODEL_GROUP_LABEL)?;
    surroundings
        .text
        .name_after(surroundings.message.end + offset + MODEL_GROUP_LABEL.len())
}

/// The model that the message names, or else one that the log names beside it.
pub fn in_or_near_message(surroundings: &Surroundings) -> Option<String> {
    in_sentence(surroundings)
        .or_else(|| labelled_after_message(surroundings))
        .or_else(|| labelled_before_message(surroundings))
        .or_else(|| tag_before_message(surroundings))
}

/// The first model that is named in the message's own sentence.
pub fn in_sentence(surroundings: &Surroundings) -> Option<String> {
    let sentence = sentence_start(surroundings)..sentence_end(surroundings);
    names_in(surroundings.text, sentence).next()
}

fn labelled_after_message(surroundings: &Surroundings) -> Option<String> {
    let first_label = surroundings
        .text
        .matches(&LABEL_AFTER_MESSAGE, surroundings.after_span())
        .next()?;
    name_after_label(surroundings.text, first_label.end)
}

/// Of several names, this gives the one nearest to the message.
fn labelled_before_message(surroundings: &Surroundings) -> Option<String> {
    let labels = surroundings.text.matches(&LABEL_BEFORE_MESSAGE, surroundings.before_span());
    labels.filter_map(|label| name_after_label(surroundings.text, label.end)).last()
}

fn name_after_label(text: &CompactText, label_end: usize) -> Option<String> {
    let mut name = text.name_after(label_end)?;

    // In `/deployments/team-east/chat/completions`, the name is only the next part of the address.
    let is_in_address = text.byte_before(label_end) == b'/';
    if is_in_address && let Some(slash) = name.find('/') {
        name.truncate(slash);
    }

    // A logger's `model:step:88` and the prose after "this model:" aren't names.
    let before_colon = name.split(':').next()?;
    let has_digit_or_dash =
        before_colon.contains(|character: char| character.is_ascii_digit() || character == '-');
    if has_digit_or_dash && starts_with_letter(&name) { Some(name) } else { None }
}

/// The last name that heads the error as a tag, like `[acme/gpt-5]`, and isn't just mentioned before it.
fn tag_before_message(surroundings: &Surroundings) -> Option<String> {
    let end = surroundings.message.start;
    let start = end - surroundings.before.len().min(TAG_REACH);
    names_in(surroundings.text, start..end)
        .filter(|name| is_tag(name, surroundings.before))
        .last()
}

/// Whether the text before the message has `name` with `]`, `)` or `:` right after it.
fn is_tag(name: &str, before_message: &str) -> bool {
    let name = name.to_lowercase();
    if name.matches('/').count() > MAX_SLASHES_IN_TAG {
        return false;
    }
    [']', ')', ':']
        .iter()
        .any(|closer| before_message.contains(&format!("{name}{closer}")))
}

fn sentence_start(surroundings: &Surroundings) -> usize {
    let text = surroundings.text;
    let earliest = surroundings.message.start - surroundings.before.len().min(SENTENCE_REACH_BEFORE);
    for index in (earliest..surroundings.message.start).rev() {
        let removed_after = text.removed_before(index + 1);
        // A sentence also starts after a label, such as "Error: ", and with a capital on a new line.
        let ends_label = text.byte(index) == b':' && !removed_after.is_empty() && !removed_after.has_break;
        let ends_line = removed_after.has_break && text.is_capital(index + 1);
        if ends_sentence(text, index) || ends_label || ends_line {
            return index + 1;
        }
    }
    earliest
}

fn sentence_end(surroundings: &Surroundings) -> usize {
    // The remainder is the part of the text after the message that still belongs to the same error.
    let latest = surroundings.message.end + surroundings.remainder().len().min(SENTENCE_REACH_AFTER);
    (surroundings.message.end..latest)
        .find(|&index| ends_sentence(surroundings.text, index))
        .unwrap_or(latest)
}

/// A sentence ends at its punctuation, at a brace, or where its error object goes on with `, "type":`.
fn ends_sentence(text: &CompactText, index: usize) -> bool {
    text.is_full_stop(index) || b"{}!".contains(&text.byte(index)) || text.tail(index).starts_with(",type:")
}

/// Each name in `span` that follows the word "model", or has a known family in it.
fn names_in(text: &CompactText, span: Range<usize>) -> impl Iterator<Item = String> {
    text.matches_at_word_start(&NAME_SIGN, span)
        .filter_map(|sign| name_at_sign(text, sign))
}

/// The name that a match of [`NAME_SIGN`] points to.
fn name_at_sign(text: &CompactText, sign: Range<usize>) -> Option<String> {
    // Either kind of sign is ignored if it stands too deep inside a long word or path.
    let start = start_of_name(text, sign.start)?;

    let is_the_word_model = text.tail(sign.start).starts_with("model");
    if is_the_word_model { name_after_word_model(text, sign.end) } else { name_with_family(text, start) }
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

/// Goes back from `inside` to where the name around it starts. It is `None` if that is too far for a name.
fn start_of_name(text: &CompactText, inside: usize) -> Option<usize> {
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

fn starts_with_letter(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
}
