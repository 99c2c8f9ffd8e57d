//! Decides which of a file's keys and values may be repeated in a message, a log or a draft (the copy
//! of unsaved edits that is kept for recovery).
//!
//! Someone may have pasted a credential anywhere, so text is repeated only if it is known to be something
//! else.
//!
//! A value is *familiar* if it is one of Eigent's own words, such as an effort, or a near misspelling of one.

use super::vocabulary::{is_entry_key, is_familiar};
use crate::base::json::Node;
use crate::base::redact;
use crate::base::redact::source::{Role, SourceToken};
use crate::upstream::eigent::Field;

/// The most bytes in a key that is taken for a setting's name.
const MAX_SETTING_NAME_BYTES: usize = 32;
/// The most digits in the number that a setting's name may have, as in `context_128k`.
const MAX_SETTING_DIGITS: usize = 3;
/// The most bytes in a value without quotes, such as a small number, that is too short to be a credential.
const MAX_BARE_VALUE_BYTES: usize = 4;

/// The subject of a sentence about a value: the value in quotes if it may be repeated, or else "This value".
pub fn value_as_subject(value: Node) -> String {
    match value.as_str() {
        Some(text) if is_familiar(&text) => format!("{text:?}"),
        _ => "This value".to_owned(),
    }
}

/// The subject of a sentence about a key: the key in quotes if it may be repeated, or else "This key".
pub fn key_as_subject(key: &str) -> String {
    if is_setting_name(key) { format!("{key:?}") } else { "This key".to_owned() }
}

/// Whether a token of a file may stand in a log or a draft. The caller still has to hide any credential that
/// it recognises inside the token.
pub fn is_safe_to_repeat(token: &SourceToken) -> bool {
    match token.role {
        Role::Key => is_setting_name(token.text),
        Role::Value => is_safe_value(token),
        Role::Secret => false,
        Role::Comment | Role::ConflictMarker => true,
    }
}

fn is_safe_value(value: &SourceToken) -> bool {
    // The user chooses these three names freely, so anything but a URL passes.
    if matches!(Field::from_key(value.key), Some(Field::Platform | Field::Model | Field::Revision)) {
        return !value.text.contains("://");
    }
    let is_short_and_bare = !value.is_quoted && value.text.len() <= MAX_BARE_VALUE_BYTES;
    is_short_and_bare || is_familiar(value.text)
}

/// Whether a key looks like the name of a setting, and not like a credential.
fn is_setting_name(key: &str) -> bool {
    if is_entry_key(key) {
        return true;
    }
    if key.len() > MAX_SETTING_NAME_BYTES {
        return false;
    }

    // Trimming letters and separators leaves nothing of `maxTokens`, "128" of `context_128k` and "1b2" of
    // `a1b2c`.
    let rest = key.trim_matches(|c: char| c.is_ascii_alphabetic() || "_-$. ".contains(c));
    let is_only_words = rest.is_empty();
    // A name has at most one short number, whereas a credential scatters its digits or mixes them with
    // capitals.
    let has_one_short_number =
        rest.len() <= MAX_SETTING_DIGITS && rest.bytes().all(|byte| byte.is_ascii_digit());
    let has_capitals = key.bytes().any(|byte| byte.is_ascii_uppercase());

    let is_name = is_only_words || (has_one_short_number && !has_capitals);
    is_name && !redact::holds_credential(key)
}
