//! Finds the name of the model that an error is about. The *message* is the words that were recognised as an
//! error, and the name is looked for in these places, in order:
//!
//! ```text
//! in the message's sentence   … is not supported with model acme-1     gives acme-1
//! after a label behind it     … modelId: acme-1                        gives acme-1
//! after a label before it     /deployments/team-east/chat …            gives team-east
//! in a tag before it          [acme/gpt-5] Error: …                    gives acme/gpt-5
//! ```
//!
//! The patterns are matched against compact text, which has no spaces, quotes or capitals, but remembers what
//! was removed in front of each byte. Their examples are shown as a program prints them, and a name is
//! returned as it was written.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::compact::CompactText;
use super::model_names::{names_in, starts_with_letter};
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

/// How many compact bytes the message's sentence is followed backwards.
const SENTENCE_REACH_BEFORE: usize = 80;
/// How many compact bytes the message's sentence is followed forwards.
const SENTENCE_REACH_AFTER: usize = 160;
/// How many compact bytes before the message are searched for a tag.
const TAG_REACH: usize = 160;
/// A tag with more slashes than this is a file's path or an address.
const MAX_SLASHES_IN_TAG: usize = 2;

/// The model that the message names, or else one that the log names beside it.
pub fn in_or_near_message(surroundings: &Surroundings) -> Option<String> {
    in_sentence(surroundings)
        .or_else(|| labelled_after_message(surroundings))
        .or_else(|| labelled_before_message(surroundings))
        .or_else(|| tag_before_message(surroundings))
}

/// The model group in an error from the gateway LiteLLM. It is the name that Eigent asked for.
pub fn model_group(surroundings: &Surroundings) -> Option<String> {
    let offset = surroundings.after.find(MODEL_GROUP_LABEL)?;
    surroundings
        .text
        .name_after(surroundings.message.end + offset + MODEL_GROUP_LABEL.len())
}

/// The first model that is named in the message's own sentence.
pub fn in_sentence(surroundings: &Surroundings) -> Option<String> {
    let sentence = sentence_start(surroundings)..sentence_end(surroundings);
    names_in(surroundings.text, sentence).next()
}

/// Where the message's sentence starts, or the furthest that it is followed back.
fn sentence_start(surroundings: &Surroundings) -> usize {
    let message_start = surroundings.message.start;
    let earliest = message_start - surroundings.before.len().min(SENTENCE_REACH_BEFORE);
    (earliest..message_start)
        .rfind(|&index| is_last_before_sentence(surroundings.text, index))
        .map_or(earliest, |index| index + 1)
}

/// Whether a sentence starts right after the byte at `index`. It does after another sentence, after a heading
/// such as "Error: ", and with a capital on a new line.
fn is_last_before_sentence(text: &CompactText, index: usize) -> bool {
    let gap = text.removed_before(index + 1);
    let ends_heading = text.byte(index) == b':' && !gap.is_empty() && !gap.has_break;
    let ends_line = gap.has_break && text.is_capital(index + 1);
    ends_sentence(text, index) || ends_heading || ends_line
}

/// Where the message's sentence ends, or the furthest that it is followed.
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

/// The name after the first label that follows the message.
fn labelled_after_message(surroundings: &Surroundings) -> Option<String> {
    let first_label = surroundings
        .text
        .matches(&LABEL_AFTER_MESSAGE, surroundings.after_span())
        .next()?;
    name_after_label(surroundings.text, first_label.end)
}

/// The name after a label that precedes the message. Of several names, the nearest to the message wins.
fn labelled_before_message(surroundings: &Surroundings) -> Option<String> {
    let labels = surroundings.text.matches(&LABEL_BEFORE_MESSAGE, surroundings.before_span());
    labels.filter_map(|label| name_after_label(surroundings.text, label.end)).last()
}

/// The word that follows a label, if it could be a name. It needn't be of a known family of models.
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
