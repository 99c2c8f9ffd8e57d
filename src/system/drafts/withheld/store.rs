//! *Withholds* the credentials from a recovery draft, which keeps the user's unsaved edits. A draft has three
//! texts: the file as it was `opened`, as it was last `saved`, and as it is `edited`.
//!
//! For example, `"api_key": "sk-123"` is stored as `"api_key": "\0saved:1a2b3c4d\0"`. What replaces the
//! credential is a *note*. Its *label*, here `1a2b3c4d`, lets recovery find the value in the saved file.
//! A *key label* like this one is a hash of the JSON key. A *value label* adds a hash of the value.
//!
//! The texts are read as *tokens* (keys, values and comments), which works even if their JSON is broken.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::labels::{ValuesByLabel, key_label, value_label, values_by_label};
use super::notes::{DELIMITER, ESCAPED_DELIMITER, WithheldValue};
use super::sensitive::{TextKind, is_sensitive, may_hold_settings};
use super::texts::{DraftTexts, StoredTexts};
use crate::base::json::Splice;
use crate::base::redact::source::{Role, SourceToken, source_tokens};
use crate::catalog::check::is_entry_key;

/// A value with fewer bytes isn't taken for a withheld one merely because it has the same text.
const MIN_MOVED_VALUE_BYTES: usize = 6;

/// Returns the texts as a draft may store them.
pub fn store(texts: DraftTexts<&Arc<String>>) -> StoredTexts {
    let DraftTexts { opened, saved, edited } = texts;
    let distinct_opened = if opened == saved { None } else { Some(opened.as_str()) };
    let kind = strictest_kind(distinct_opened, saved, edited);

    let withholder = Withholder::new(saved, kind);
    StoredTexts {
        opened: distinct_opened.map(|text| withholder.withhold(text)),
        saved: withholder.withhold(saved),
        edited: withholder.withhold(edited),
        // This is true only in an older format of drafts, which is still read.
        is_entry_only: false,
    }
}

/// Decides how much to withhold. In a catalog it is only what looks like a credential, but in a provider's
/// settings any value may be one. If any text holds settings, all of them are treated with that care.
fn strictest_kind(opened: Option<&str>, saved: &str, edited: &str) -> TextKind {
    if may_hold_settings(saved) || may_hold_settings(edited) || opened.is_some_and(may_hold_settings) {
        TextKind::Settings
    } else {
        TextKind::Catalog
    }
}

/// Writes notes into any of a document's three texts, given what its saved text has.
struct Withholder<'a> {
    kind: TextKind,
    /// From a label to the value that it finds in the saved text.
    saved_values: ValuesByLabel<'a>,
    /// The other way: from each value that is withheld from the saved text to its label.
    saved_labels: HashMap<&'a str, String>,
}

impl<'a> Withholder<'a> {
    fn new(saved_text: &'a str, kind: TextKind) -> Self {
        let withheld_tokens: Vec<_> =
            source_tokens(saved_text).filter(|token| is_sensitive(token, kind)).collect();
        let saved_values =
            if withheld_tokens.is_empty() { ValuesByLabel::default() } else { values_by_label(saved_text) };

        let mut saved_labels = HashMap::default();
        for token in &withheld_tokens {
            saved_labels.insert(token.text, best_label(token, &saved_values));
        }
        Self { kind, saved_values, saved_labels }
    }

    /// Returns `text` with a note in the place of each token that is withheld.
    fn withhold(&self, text: &str) -> Arc<String> {
        let withheld_tokens: Vec<_> = source_tokens(text)
            .filter(|token| is_sensitive(token, self.kind) || self.is_moved_value(token))
            .collect();
        let all_withheld: HashSet<&str> = withheld_tokens.iter().map(|token| token.text).collect();

        // A splice replaces one range of the text.
        let mut splices = Vec::new();
        for token in &withheld_tokens {
            let withheld_value = self.describe_withheld(token, &all_withheld);
            splices.push(Splice::new(token.span.clone(), withheld_value.to_note()));
        }
        for (offset, delimiter) in text.match_indices(DELIMITER) {
            // A NUL of the text itself is escaped, so that it isn't read as the start of a note. One inside a
            // withheld token goes with that token, since only one of two overlapping splices is applied.
            if !is_inside_any(&withheld_tokens, offset) {
                splices.push(Splice::new(offset..offset + delimiter.len(), ESCAPED_DELIMITER));
            }
        }
        Arc::new(Splice::combined(text, splices).applied_to(text))
    }

    /// Whether the token is a withheld value that an edit has moved, say from `api_key` to `note`. It then
    /// stays withheld. A key doesn't count, and nor does a field of a catalog entry, such as its model's
    /// name.
    fn is_moved_value(&self, token: &SourceToken) -> bool {
        if token.role == Role::Key || is_entry_key(token.key) {
            return false;
        }
        token.text.len() >= MIN_MOVED_VALUE_BYTES && self.saved_labels.contains_key(token.text)
    }

    /// Says whether a withheld token can be recovered, and by which label. `all_withheld` has the text of
    /// every token that is withheld from the same text.
    fn describe_withheld(&self, token: &SourceToken, all_withheld: &HashSet<&str>) -> WithheldValue {
        let label_of_key = key_label(token);
        let saved_under_key = self.saved_values.get(&label_of_key).copied();

        // The value hasn't been edited.
        if saved_under_key == Some(token.text) {
            return WithheldValue::Saved { label: label_of_key };
        }
        // The saved text has this value somewhere else, or among others under the same key.
        if let Some(label) = self.saved_labels.get(token.text) {
            return WithheldValue::Saved { label: label.clone() };
        }
        // The user typed `sk-new` over `sk-old`. The new value is lost, so recovery puts the old one back.
        // But if the user moved `sk-old` to another key, that would give them the same secret in two places.
        if let Some(old_value) = saved_under_key
            && !all_withheld.contains(old_value)
        {
            return WithheldValue::Lost { replaced_label: Some(label_of_key) };
        }
        WithheldValue::Lost { replaced_label: None }
    }
}

/// The label for a token of the saved text. The key label is better, since it still fits after the value has
/// changed on disk. But `saved_values` lacks it if the key has several values, or is a catalog entry's.
fn best_label(token: &SourceToken, saved_values: &ValuesByLabel) -> String {
    let label_of_key = key_label(token);
    if saved_values.contains_key(&label_of_key) { label_of_key } else { value_label(token) }
}

/// Whether the byte at `offset` is in one of the tokens, which must be in the order of the text.
fn is_inside_any(tokens: &[SourceToken], offset: usize) -> bool {
    let first_ending_later = tokens.partition_point(|token| token.span.end <= offset);
    tokens.get(first_ending_later).is_some_and(|token| token.span.contains(&offset))
}
