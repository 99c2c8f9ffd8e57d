//! Decides from the name of a field, header or variable whether it holds a secret. `api_key` and
//! `Authorization` do, but `max_tokens` and `prompt_cache_key` don't.
//!
//! Most rules look at the folded name, which has only the ASCII letters and digits, in lower case.

/// Folded names that hold a secret only as they are, and not as the end of a longer name.
const SECRET_NAMES: [&str; 8] =
    ["key", "auth", "sig", "pwd", "pass", "bearer", "tokens", "azureadtokenprovider"];

/// A folded name that ends in one of these holds a secret.
const SECRET_ENDINGS: [&str; 24] = [
    "apikey",
    "apikeys",
    "accesskey",
    "accesskeyid",
    "secretkey",
    "privatekey",
    "subscriptionkey",
    "masterkey",
    "accountkey",
    "openaikey",
    "token",
    "accesstokens",
    "secret",
    "secrets",
    "password",
    "passwords",
    "passwd",
    "passphrase",
    "authorization",
    "headers",
    "cookie",
    "credential",
    "credentials",
    "signature",
];

/// The ways to write "key" as the last word of a name, before folding. `monkey` ends in none of them.
const KEY_AS_LAST_WORD: [&str; 5] = ["_key", "-key", "Key", "_KEY", "-KEY"];

/// The same for "pass", as in `DB_PASS`.
const PASS_AS_LAST_WORD: [&str; 3] = ["_pass", "Pass", "_PASS"];

/// The endings of folded names whose last word is "key", but which hold no secret.
const HARMLESS_KEY_ENDINGS: [&str; 5] =
    ["cachekey", "missingkey", "unknownkey", "duplicatekey", "unquotedkey"];

/// Whether a field, header or variable of this name holds a secret.
pub fn is_secret_key(name: &str) -> bool {
    let folded: String = name
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .map(|c| c.to_ascii_lowercase())
        .collect();
    if SECRET_NAMES.contains(&folded.as_str()) || ends_with_any(name, &PASS_AS_LAST_WORD) {
        return true;
    }
    if ends_with_any(name, &KEY_AS_LAST_WORD) && !ends_with_any(&folded, &HARMLESS_KEY_ENDINGS) {
        return true;
    }

    let is_custom_header = name.starts_with("x-") || name.starts_with("X-");
    if is_custom_header && ends_with_any(&folded, &["key", "auth"]) {
        return true;
    }

    // A name such as `input_cost_per_token` holds a price.
    let is_rate = folded.ends_with("pertoken");
    !is_rate && ends_with_any(&folded, &SECRET_ENDINGS)
}

#[inline]
fn ends_with_any(name: &str, endings: &[&str]) -> bool {
    endings.iter().any(|ending| name.ends_with(ending))
}
