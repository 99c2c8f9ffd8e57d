//! Collects the keys of a text that may be a catalog, which lists *entries* that each describe one model, or
//! an *override*, which is a single entry. A [`Field`] is one of the keys that an entry has.
//!
//! Users open files to repair them, so this reads tokens instead of parsing JSON, and forgives misspelt keys.
//! For example, `{"modles": [{"model_type": ` has the top-level key `modles`, and one nested field.

use std::collections::BTreeSet;

use super::Field;
use crate::base::json::{Token, TokenKind, tokens};
use crate::base::text::closest_word;

/// The top-level keys of a catalog.
pub const CATALOG_KEYS: [&str; 3] = ["schema_version", "revision", "models"];

/// The key of `extra_params` that holds an override.
pub const OVERRIDE_KEY: &str = "model_capability";

/// The key of a provider's settings that holds the override, among other things.
pub const EXTRA_PARAMS_KEY: &str = "extra_params";

/// The keys of an entry that no other format is known to have.
const DISTINCTIVE_FIELDS: [Field; 3] = [Field::Efforts, Field::Mapping, Field::Transports];

/// An object with this many of an entry's keys is an entry, even if none of them is distinctive.
const FIELDS_THAT_PROVE_AN_ENTRY: usize = 4;

/// Only this much of a file is read. A file that shows no entry by then is taken for something else.
const MAX_SCANNED_BYTES: usize = 256 * 1024;

/// Stands for the key of a value that has none, such as an item of a list.
const NO_KEY: &str = "";

/// The keys of a text's outer object, and of the places where an entry belongs.
#[derive(Default)]
pub(super) struct ScannedKeys<'a> {
    /// The keys of the outer object, as they are spelt.
    top_level: Vec<&'a str>,
    /// The fields of the outer object, which is itself the entry in a bare override.
    top_level_fields: BTreeSet<Field>,
    /// The fields in the list of models, or under [`OVERRIDE_KEY`].
    nested_fields: BTreeSet<Field>,
    /// Whether the list of models has anything in it.
    has_items_in_models: bool,
}

impl<'a> ScannedKeys<'a> {
    /// Reads the start of `text`, until an entry is found in its list of models.
    pub fn scan(text: &'a str) -> Self {
        let text = &text[..text.floor_char_boundary(MAX_SCANNED_BYTES)];
        let mut tokens = tokens(text).filter(|token| !is_noise(token, text)).peekable();
        let mut keys = Self::default();

        // Pasted text may lack the opening brace, and start at a quoted key. Prose or a list is another kind
        // of file.
        let has_opening_brace = tokens.next_if(|token| token.kind == TokenKind::Mark('{')).is_some();
        if !has_opening_brace && tokens.peek().is_none_or(|token| token.kind != TokenKind::Quoted) {
            return keys;
        }

        let mut position = Position::default();
        while let Some(token) = tokens.next() {
            let is_in_models = is_inside_models(&position.path);
            keys.has_items_in_models |= is_in_models && token.kind != TokenKind::Mark(']');

            let is_text = matches!(token.kind, TokenKind::Quoted | TokenKind::Word);
            let is_key = is_text && tokens.next_if(|next| next.kind == TokenKind::Mark(':')).is_some();
            if is_key {
                let key = without_quotes(&text[token.span]);
                keys.record(key, &position.path);
                position.pending_key = key;
            } else {
                position.move_past(&token);
            }

            // An entry has been found, so the rest of a long catalog needn't be read.
            if is_in_models && keys.nested_fields.len() >= FIELDS_THAT_PROVE_AN_ENTRY {
                break;
            }
        }
        keys
    }

    /// Notes a key that was found at `path`, unless no entry belongs there.
    fn record(&mut self, key: &'a str, path: &[&str]) {
        let fields = match path {
            [] => {
                self.top_level.push(key);
                &mut self.top_level_fields
            }
            [OVERRIDE_KEY] | [EXTRA_PARAMS_KEY, OVERRIDE_KEY] => &mut self.nested_fields,
            // The key is directly under `models`, or in one of its items.
            [_] | [_, NO_KEY] if is_inside_models(path) => &mut self.nested_fields,
            _ => return,
        };
        if let Some(guess) = closest_word(key, &Field::ALL, Field::key) {
            fields.insert(guess.meant);
        }
    }

    /// Whether the outer object has this key, in exactly this spelling.
    pub fn has_at_top_level(&self, key: &str) -> bool {
        self.top_level.contains(&key)
    }

    /// Whether the text is an entry, or has one where an entry belongs.
    pub fn has_entry(&self) -> bool {
        looks_like_entry(&self.top_level_fields) || looks_like_entry(&self.nested_fields)
    }

    /// Whether the text has an empty `models`, another key of a catalog, and nothing foreign but `$schema`.
    pub fn looks_like_empty_catalog(&self) -> bool {
        if self.has_items_in_models {
            return false;
        }
        let mut catalog_keys = BTreeSet::new();
        for &key in &self.top_level {
            if key == "$schema" {
                continue;
            }
            let Some(catalog_key) = intended_catalog_key(key) else {
                return false;
            };
            catalog_keys.insert(catalog_key);
        }
        catalog_keys.contains("models") && catalog_keys.len() > 1
    }
}

/// Where the scan is in the nesting of objects and lists.
#[derive(Default)]
struct Position<'a> {
    /// The key of each open bracket inside the outer object. In a catalog's entry it is `["models", NO_KEY]`.
    path: Vec<&'a str>,
    /// The key whose value comes next, or [`NO_KEY`].
    pending_key: &'a str,
}

impl Position<'_> {
    /// Follows a token that isn't a key.
    fn move_past(&mut self, token: &Token) {
        match token.kind {
            TokenKind::Mark('{' | '[') => {
                self.path.push(self.pending_key);
                self.pending_key = NO_KEY;
            }
            TokenKind::Mark('}' | ']') => {
                self.path.pop();
            }
            _ => self.pending_key = NO_KEY,
        }
    }
}

/// Whether a token is something that often comes along with pasted JSON, such as a Markdown fence.
fn is_noise(token: &Token, text: &str) -> bool {
    matches!(token.kind, TokenKind::Comment | TokenKind::OddSpace | TokenKind::ConflictMarker(_))
        || text[token.span.clone()].starts_with("```")
}

fn is_inside_models(path: &[&str]) -> bool {
    path.first().is_some_and(|key| intended_catalog_key(key) == Some("models"))
}

/// Removes quotes of any kind, and other punctuation, from around a key. The `$` of `$schema` stays.
fn without_quotes(written: &str) -> &str {
    written.trim_matches(|c: char| !c.is_alphanumeric() && c != '$')
}

/// Whether an object with these fields is an entry.
///
/// A few keys alone prove nothing: `schema_version` and `revision` are common in other formats, and Eigent's
/// provider settings have `model_platform` and `model_type`.
fn looks_like_entry(fields: &BTreeSet<Field>) -> bool {
    let has_distinctive_field = DISTINCTIVE_FIELDS.iter().any(|field| fields.contains(field));
    fields.len() >= FIELDS_THAT_PROVE_AN_ENTRY || (has_distinctive_field && fields.len() > 1)
}

/// The catalog's key that was probably meant, such as "models" for "modles".
fn intended_catalog_key(written: &str) -> Option<&'static str> {
    closest_word(written, &CATALOG_KEYS, |key| key).map(|guess| guess.meant)
}
