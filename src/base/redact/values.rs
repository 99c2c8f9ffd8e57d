//! Masks the secrets in a parsed JSON value.
//!
//! For example, `{"api_key": "abc", "note": "use sk-proj-abcd"}` becomes
//! `{"api_key": "[masked]", "note": "use [masked]"}`. A value is masked whole if it is under a *secret's key*
//! such as `api_key`, at any depth. Every other string is searched for secrets, and so is every key.
//!
//! How much is masked depends on where the JSON comes from, which is its `Origin`. That can change on the way
//! down. In the report `{"files": [{"message": "…", "request": {"message": "…"}}]}`, the first message is a
//! sentence of ours. The second is under `request`, which is no section of a report, so it is quoted data.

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

/// A copy of `value` with its secrets masked. A secret's key stays, because its presence can matter.
pub fn mask_json(value: &Value, hide: Hide) -> Value {
    let origin = match hide {
        Hide::Credentials => Origin::Data,
        Hide::Identity => Origin::Pasted,
    };
    mask_value(value, Context::at_top(origin))
}

/// Like [`mask_json`], for a report, which is the JSON that a command prints.
pub(super) fn mask_report(report: &Value) -> Value {
    mask_value(report, Context::at_top(Origin::Report))
}

/// Where a value comes from, in the order from the least masking to the most.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    /// A report's own structure. It is masked like `Data`, except that in a sentence such as "team-key: The
    /// catalog is invalid", "The" isn't taken for the value of a key.
    Report,
    /// Any other JSON in our output, including what a report quotes. Only credentials are masked.
    Data,
    /// Settings that someone has pasted. What looks random or identifies them is masked too.
    Pasted,
}

/// What is known about a value from the keys around it.
#[derive(Clone, Copy)]
struct Context<'a> {
    /// The nearest key. The items of a list stand under the list's key.
    key: &'a str,
    /// Whether this key, or any key further out, is a secret's. In pasted settings an address counts as one.
    is_under_secret_key: bool,
    origin: Origin,
}

impl Context<'_> {
    fn at_top(origin: Origin) -> Self {
        Self { key: "", is_under_secret_key: false, origin }
    }

    /// The context of the value under `key`, in an object that has this context.
    fn under<'key>(&self, key: &'key str) -> Context<'key> {
        let is_private_address = self.origin == Origin::Pasted && names_an_address(key);
        let is_under_secret_key = self.is_under_secret_key || is_secret_key(key) || is_private_address;
        let origin = match self.origin {
            Origin::Report if SECTION_KEYS.contains(&key) || SENTENCE_KEYS.contains(&key) => Origin::Report,
            Origin::Report | Origin::Data => Origin::Data,
            Origin::Pasted => Origin::Pasted,
        };
        Context { key, is_under_secret_key, origin }
    }
}

fn mask_value(value: &Value, context: Context) -> Value {
    if context.is_under_secret_key && is_masked_whole(value, context) {
        return MASK.into();
    }
    match value {
        Value::Null | Value::Bool(_) | Value::Number(_) => value.clone(),
        Value::String(text) => Value::String(mask_string(text, context)),
        Value::Array(items) => items.iter().map(|item| mask_value(item, context)).collect(),
        Value::Object(members) => Value::Object(mask_members(members, context)),
    }
}

/// Whether the mask takes the place of a whole value that is under a secret's key.
fn is_masked_whole(value: &Value, context: Context) -> bool {
    match value {
        Value::Null | Value::Bool(_) => false,
        // In pasted settings everything else is, even a list or an object.
        _ if context.origin == Origin::Pasted => true,
        // A number under a bare `tokens` is a count.
        Value::Number(_) => context.key != "tokens",
        Value::String(text) => {
            // A bare `key` often holds the name of a setting, as in `"key": "default_effort"`.
            let names_a_setting = context.key == "key" && looks_like_setting_name(text);
            !text.is_empty() && !names_a_setting
        }
        // Lists and objects keep their shape, and the values inside them are masked.
        Value::Array(_) | Value::Object(_) => false,
    }
}

fn looks_like_setting_name(text: &str) -> bool {
    text.bytes()
        .all(|byte| byte.is_ascii_lowercase() || matches!(byte, b'.' | b'_'))
}

/// Masks the secrets inside a string. Its key tells what kind of string it is.
fn mask_string(text: &str, context: Context) -> String {
    let key = context.key;
    if context.origin == Origin::Pasted {
        // This masks the most: credentials, random text, hosts and home folders.
        mask_private(text)
    } else if key == "path" || key == "journal" {
        // A folder's name may look random, and has to stay readable.
        mask_path(text)
    } else if key == "id" || key.ends_with("_id") {
        // An id is random by nature, so only a key of a known format is masked.
        mask_known_credentials(text)
    } else if context.origin == Origin::Report && SENTENCE_KEYS.contains(&key) {
        mask_credentials_in_sentence(text)
    } else {
        mask_credentials(text)
    }
}

/// Masks the keys and the values of an object.
fn mask_members(members: &Map<String, Value>, context: Context) -> Map<String, Value> {
    let mut masked = Map::with_capacity(members.len());
    for (key, value) in members {
        let mut masked_key = match context.origin {
            Origin::Report | Origin::Data => mask_credentials(key),
            Origin::Pasted => mask_private(key),
        };
        // Two keys may be masked alike, and neither member may be lost.
        if masked.contains_key(&masked_key) {
            masked_key = format!("{masked_key} ({})", masked.len() + 1);
        }
        masked.insert(masked_key, mask_value(value, context.under(key)));
    }
    masked
}

/// Whether a key of this name holds a server's address, or a header that is sent to it.
fn names_an_address(key: &str) -> bool {
    const ENDINGS: [&str; 7] = ["header", "url", "uri", "endpoint", "host", "api_base", "proxy"];
    let key = key.to_ascii_lowercase();
    ENDINGS.iter().any(|ending| key.ends_with(ending))
}
