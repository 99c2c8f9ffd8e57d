//! Masks the secrets in a parsed JSON value. A value is masked whole if it is under a key such as `api_key`,
//! at any depth. Every other string is searched for secrets, and so is every key.

use serde_json::{Map, Value};

use super::credentials::{mask_credentials, mask_credentials_in_sentence, mask_known_credentials, mask_path};
use super::private::mask_private;
use super::secret_names::is_secret_key;
use super::spans::MASK;

/// The keys under which a report of Modelcap's has its own sentences.
const SENTENCE_KEYS: [&str; 9] =
    ["error", "fix", "message", "notes", "notices", "reply", "summary", "text", "why"];
/// The keys under which a report nests its sentences, such as `files`. Under any other key the text may be a
/// user's JSON that the report quotes, so it is never taken for a sentence of ours.
const SECTION_KEYS: [&str; 9] =
    ["commits", "cures", "diagnostics", "entries", "files", "findings", "others", "plan", "warnings"];

/// How much is masked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hide {
    /// Only credentials. This is for our own output, where names, ids and paths must stay usable.
    Credentials,
    /// Also whatever looks random, and the hosts and folders that identify someone. This is for settings
    /// that a user or a customer has pasted.
    Identity,
}

/// The key that a value stands under. The items of a list stand under the list's key.
#[derive(Clone, Copy)]
struct ParentKey<'a> {
    name: &'a str,
    /// Whether this key, or any key further out, names a secret.
    is_secret: bool,
    /// Whether the value is a part of a report's own structure, and not of any JSON that the report quotes.
    is_in_report: bool,
}

/// A copy of `value` with its secrets masked. A secret's key stays, because its presence can matter.
pub fn mask_json(value: &Value, hide: Hide) -> Value {
    mask_value(value, ParentKey { name: "", is_secret: false, is_in_report: false }, hide)
}

/// Like [`mask_json`], for what a command prints. In its own sentences, an ordinary word after a colon stays:
/// in "team-key: The catalog is invalid", "The" isn't taken for the value of a key.
pub(super) fn mask_report(report: &Value) -> Value {
    mask_value(report, ParentKey { name: "", is_secret: false, is_in_report: true }, Hide::Credentials)
}

fn mask_value(value: &Value, parent: ParentKey, hide: Hide) -> Value {
    if parent.is_secret && is_masked_whole(value, parent.name, hide) {
        return MASK.into();
    }
    match value {
        Value::Null | Value::Bool(_) | Value::Number(_) => value.clone(),
        Value::String(text) => Value::String(mask_string(text, parent, hide)),
        Value::Array(items) => items.iter().map(|item| mask_value(item, parent, hide)).collect(),
        Value::Object(members) => Value::Object(mask_members(members, parent, hide)),
    }
}

/// Whether the mask takes the place of a whole value that is under a secret's key.
fn is_masked_whole(value: &Value, key: &str, hide: Hide) -> bool {
    if hide == Hide::Identity {
        // In pasted settings even a list or an object is masked whole. Only null, true and false stay.
        return matches!(value, Value::Number(_) | Value::String(_) | Value::Array(_) | Value::Object(_));
    }
    match value {
        // A number under a bare `tokens` is a count.
        Value::Number(_) => key != "tokens",
        Value::String(text) => {
            // A bare `key` often holds the name of a setting, as in `"key": "default_effort"`.
            let names_a_setting = key == "key" && looks_like_setting_name(text);
            !text.is_empty() && !names_a_setting
        }
        // Lists and objects keep their shape, and the values inside them are masked.
        Value::Null | Value::Bool(_) | Value::Array(_) | Value::Object(_) => false,
    }
}

fn looks_like_setting_name(text: &str) -> bool {
    text.bytes()
        .all(|byte| byte.is_ascii_lowercase() || matches!(byte, b'.' | b'_'))
}

/// Masks the secrets inside a string. The key tells what kind of string it is. A path or an id may look
/// random, so only known kinds of credential are masked there. In a sentence of ours, an ordinary word after
/// a colon isn't taken for a secret.
fn mask_string(text: &str, parent: ParentKey, hide: Hide) -> String {
    let key = parent.name;
    if hide == Hide::Identity {
        mask_private(text)
    } else if key == "path" || key == "journal" {
        mask_path(text)
    } else if key == "id" || key.ends_with("_id") {
        mask_known_credentials(text)
    } else if parent.is_in_report && SENTENCE_KEYS.contains(&key) {
        mask_credentials_in_sentence(text)
    } else {
        mask_credentials(text)
    }
}

fn mask_members(members: &Map<String, Value>, parent: ParentKey, hide: Hide) -> Map<String, Value> {
    let mut masked = Map::with_capacity(members.len());
    for (name, value) in members {
        let is_private_address = hide == Hide::Identity && names_an_address(name);
        let is_secret = parent.is_secret || is_secret_key(name) || is_private_address;
        let masked_name = match hide {
            Hide::Credentials => mask_credentials(name),
            Hide::Identity => mask_private(name),
        };
        let is_report_key = SECTION_KEYS.contains(&name.as_str()) || SENTENCE_KEYS.contains(&name.as_str());
        let is_in_report = parent.is_in_report && is_report_key;
        masked.insert(masked_name, mask_value(value, ParentKey { name, is_secret, is_in_report }, hide));
    }
    masked
}

/// Whether a key of this name holds a server's address, or a header that is sent to it.
fn names_an_address(key: &str) -> bool {
    const ENDINGS: [&str; 7] = ["header", "url", "uri", "endpoint", "host", "api_base", "proxy"];
    let key = key.to_ascii_lowercase();
    ENDINGS.iter().any(|ending| key.ends_with(ending))
}
