//! Tells a catalog or an override from a file of another kind, by the keys that it has.
//!
//! The file may be badly broken, since users open files to repair them. So this reads tokens instead of
//! parsing JSON, and forgives misspelt keys.
//!
//! A catalog has a list of entries under `models`. An *override* is a single entry, either bare or *wrapped*
//! in a provider's settings: `{"extra_params": {"model_capability": {…}}}`. A [`Field`] is a key of an entry.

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

/// An object with this many keys that only an entry has is no catalog, even if it has `models`.
const ENTRY_KEYS_THAT_OUTWEIGH_MODELS: usize = 3;

/// Only this much of a file is read. A file that shows no entry by then is taken for something else.
const MAX_SCANNED_BYTES: usize = 256 * 1024;

/// What a file that Modelcap can edit holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Catalog,
    /// One entry with nothing around it.
    Override,
    /// An override inside a provider's settings, which may hold credentials.
    WrappedOverride,
}

impl FileKind {
    /// What an object is read as, judging by its keys. In doubt it is a catalog.
    pub fn of_keys(has_key: impl Fn(&str) -> bool) -> Self {
        let entry_only_keys =
            Field::ALL.into_iter().map(Field::key).filter(|key| !CATALOG_KEYS.contains(key));
        let entry_key_count = entry_only_keys.filter(|key| has_key(key)).count();

        if has_key("models") && entry_key_count < ENTRY_KEYS_THAT_OUTWEIGH_MODELS {
            Self::Catalog
        } else if has_key(OVERRIDE_KEY) || has_key(EXTRA_PARAMS_KEY) {
            Self::WrappedOverride
        } else if entry_key_count > 0 {
            Self::Override
        } else {
            Self::Catalog
        }
    }

    /// What a text is read as. The text need not be valid JSON.
    pub fn of_text(text: &str) -> Self {
        ScannedKeys::scan(text).file_kind()
    }
}

/// Like [`FileKind::of_text`], but returns `None` unless the text was meant as a catalog or an override.
pub fn recognised_kind(text: &str) -> Option<FileKind> {
    let keys = ScannedKeys::scan(text);
    let has_entry = looks_like_entry(&keys.top_level_fields) || looks_like_entry(&keys.nested_fields);
    if has_entry || keys.looks_like_empty_catalog() { Some(keys.file_kind()) } else { None }
}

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

/// The keys of a text's outer object, and of the places where an entry belongs.
#[derive(Default)]
struct ScannedKeys<'a> {
    /// The keys of the outer object, as they are spelt.
    top_level: Vec<&'a str>,
    /// The keys of an entry that the outer object has.
    top_level_fields: BTreeSet<Field>,
    /// The keys of an entry that occur in the list of models or in a wrapped override.
    nested_fields: BTreeSet<Field>,
    /// Whether the list of models has anything in it.
    has_items_in_models: bool,
}

impl<'a> ScannedKeys<'a> {
    fn scan(text: &'a str) -> Self {
        let text = &text[..text.floor_char_boundary(MAX_SCANNED_BYTES)];
        let mut tokens = tokens(text).filter(|token| !is_noise(token, text)).peekable();
        let mut keys = Self::default();

        // Pasted text may lack the opening brace, and start at a quoted key. Prose or a list is another kind
        // of file.
        let has_opening_brace = tokens.next_if(|token| token.kind == TokenKind::Mark('{')).is_some();
        if !has_opening_brace && tokens.peek().is_none_or(|token| token.kind != TokenKind::Quoted) {
            return keys;
        }

        // `path` has the key of each bracket that is open, and "" for an item of a list. Inside an entry of a
        // catalog it is `["models", ""]`.
        let mut path: Vec<&str> = Vec::new();
        // The key whose value comes next, or "" if there is none.
        let mut pending_key = "";
        while let Some(token) = tokens.next() {
            let is_in_models = is_inside_models(&path);
            if is_in_models && token.kind != TokenKind::Mark(']') {
                keys.has_items_in_models = true;
            }

            let is_text = matches!(token.kind, TokenKind::Quoted | TokenKind::Word);
            let is_key = is_text && tokens.next_if(|next| next.kind == TokenKind::Mark(':')).is_some();
            if is_key {
                pending_key = without_quotes(&text[token.span]);
                keys.record(pending_key, &path);
            } else if matches!(token.kind, TokenKind::Mark('{' | '[')) {
                path.push(pending_key);
                pending_key = "";
            } else if matches!(token.kind, TokenKind::Mark('}' | ']')) {
                path.pop();
            } else {
                pending_key = "";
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
            [_] | [_, ""] if is_inside_models(path) => &mut self.nested_fields,
            _ => return,
        };
        if let Some(guess) = closest_word(key, &Field::ALL, Field::key) {
            fields.insert(guess.meant);
        }
    }

    /// Whether the text has an empty `models`, another key of a catalog, and nothing foreign but `$schema`.
    fn looks_like_empty_catalog(&self) -> bool {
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

    fn file_kind(&self) -> FileKind {
        FileKind::of_keys(|key| self.top_level.contains(&key))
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
