//! Makes the labels by which a recovery draft, the copy of unsaved work on disk, refers to a value that it
//! doesn't store, such as an API key. When the draft is recovered, the value is looked up by its label.
//!
//! A *key label* is a hash of the value's JSON key, such as `1a2b3c4d`. A *value label* adds `#` and a short
//! hash of the value itself, as in `1a2b3c4d#5e6f70`. Neither depends on a position, so the value is found
//! wherever it has moved to in the file. Labels are stored in drafts, so their form must not change.

use foldhash::HashMap;
use sha2::{Digest, Sha256};

use super::sensitive::{TextKind, is_sensitive};
use crate::base::redact::source::{Role, SourceToken, source_tokens};
use crate::catalog::check::is_entry_key;

const KEY_HASH_BYTES: usize = 4;
/// Three bytes tell a file's values apart, and are too few to guess a value from.
const VALUE_HASH_BYTES: usize = 3;

/// The values of one text, by their labels.
pub(super) type ValuesByLabel<'a> = HashMap<String, &'a str>;

/// The label that names a value by its key alone. It finds the value even after that has changed on
/// disk.
pub(super) fn key_label(token: &SourceToken) -> String {
    short_hash(token.key, KEY_HASH_BYTES)
}

/// The label that tells apart several values under the same key.
pub(super) fn value_label(token: &SourceToken) -> String {
    format!("{}#{}", key_label(token), short_hash(token.text, VALUE_HASH_BYTES))
}

/// Finds every value in `text` that a draft may refer to. A label that fits two different values is left out.
pub(super) fn values_by_label(text: &str) -> ValuesByLabel<'_> {
    let mut values = ValuesByLabel::default();
    let mut ambiguous_labels = Vec::new();
    for token in source_tokens(text) {
        if !may_be_referred_to(&token) {
            continue;
        }
        for label in labels_of(&token) {
            match values.get(&label) {
                Some(&earlier_value) if earlier_value != token.text => ambiguous_labels.push(label),
                Some(_) => {}
                None => {
                    values.insert(label, token.text);
                }
            }
        }
    }

    for label in &ambiguous_labels {
        values.remove(label);
    }
    values
}

/// Whether any draft could have left this value out.
fn may_be_referred_to(token: &SourceToken) -> bool {
    // A user may open a catalog or, by mistake, a provider's settings. Drafts leave out the most from
    // settings.
    let is_withheld_by_strictest_rule = is_sensitive(token, TextKind::Settings);
    // `"api_key": ""` holds nothing to withhold now, but may have had a value when the draft was made. All
    // that is under a secret's key has a span, even an empty one.
    let is_under_secrets_key = !token.secret_spans().is_empty();
    is_withheld_by_strictest_rule || is_under_secrets_key
}

/// The labels under which a token can be found.
fn labels_of(token: &SourceToken) -> Vec<String> {
    // The `abc` of `"api_key": "abc"` gets both labels. The `east` of `"model_type": "east"` gets no key
    // label, because every catalog entry has a `model_type`.
    let is_value_with_key = token.role != Role::Key && !token.key.is_empty();
    if is_value_with_key && !is_entry_key(token.key) {
        vec![key_label(token), value_label(token)]
    } else {
        vec![value_label(token)]
    }
}

/// The first bytes of a text's SHA-256, in hexadecimal.
fn short_hash(text: &str, byte_count: usize) -> String {
    let hash = Sha256::digest(text);
    hash[..byte_count].iter().map(|byte| format!("{byte:02x}")).collect()
}
