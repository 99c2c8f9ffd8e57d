//! The one scrubber of JSON values.

use serde_json::Value;

use super::{MASK, credentials, foreign, is_secret_key, known_credentials, path};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hide {
    /// For our own output, where names, ids and paths must stay usable.
    Credentials,
    /// For someone's settings: also whatever looks random, and the hosts and folders that say whose they are.
    Identity,
}

/// A copy with masked values. The keys stay, since a key's presence can matter.
pub fn scrubbed(value: &Value, hide: Hide) -> Value {
    under("", false, value, hide)
}

fn under(key: &str, is_secret: bool, value: &Value, hide: Hide) -> Value {
    // A bare `key` is as often the name of a setting, and `tokens` a count.
    let names_a_setting =
        |text: &str| key == "key" && text.bytes().all(|b| b.is_ascii_lowercase() || b"._".contains(&b));
    let masked_text = |text: &str| match key {
        _ if hide == Hide::Identity => foreign(text),
        "path" | "journal" => path(text),

        _ if key == "id" || key.ends_with("_id") => known_credentials(text),
        _ => credentials(text),
    };
    match value {
        Value::Null | Value::Bool(_) => value.clone(),
        _ if is_secret && hide == Hide::Identity => MASK.into(),
        Value::Number(_) if is_secret && key != "tokens" => MASK.into(),
        Value::String(text) if is_secret && !text.is_empty() && !names_a_setting(text) => MASK.into(),
        Value::String(text) => masked_text(text).into(),
        Value::Array(items) => items.iter().map(|item| under(key, is_secret, item, hide)).collect(),
        Value::Object(members) => {
            let member = |(key, inner): (&String, _)| {
                let is_secret =
                    is_secret || is_secret_key(key) || (hide == Hide::Identity && names_an_address(key));
                let shown = if hide == Hide::Identity { foreign(key) } else { credentials(key) };
                (shown, under(key, is_secret, inner, hide))
            };
            Value::Object(members.iter().map(member).collect())
        }
        Value::Number(_) => value.clone(),
    }
}

fn names_an_address(key: &str) -> bool {
    let key = key.to_ascii_lowercase();
    ["header", "url", "uri", "endpoint", "host", "api_base", "proxy"]
        .iter()
        .any(|ending| key.ends_with(ending))
}
