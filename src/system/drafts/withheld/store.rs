//! Takes the credentials out of a document's texts, so that they can be stored in a draft from which unsaved
//! edits are recovered.
//!
//! For example, `"api_key": "sk-123"` is stored as `"api_key": "\0saved:1a2b3c4d\0"`. What replaces the
//! credential is a *note*, which is a [`WithheldValue`] as text. Its *label*, here `1a2b3c4d`, lets recovery
//! find the value in the user's saved file.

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
    let is_saved_since_opening = opened != saved;

    // In a provider's settings any value may be a credential, so far more is withheld than in a catalog. If
    // any text holds settings, all of them are treated with that care.
    let has_settings = may_hold_settings(saved)
        || may_hold_settings(edited)
        || (is_saved_since_opening && may_hold_settings(opened));
    let kind = if has_settings { TextKind::Settings } else { TextKind::Catalog };

    let withholder = Withholder::new(saved, kind);
    StoredTexts {
        opened: if is_saved_since_opening { Some(withholder.withhold(opened)) } else { None },
        saved: withholder.withhold(saved),
        edited: withholder.withhold(edited),
        // This is true only in an older format of drafts, which is still read.
        is_entry_only: false,
    }
}

/// Writes notes into any of a document's three texts, given what its saved text has.
struct Withholder<'a> {
    kind: TextKind,
    /// What each label finds in the saved text.
    saved_values: ValuesByLabel<'a>,
    /// The label of each value that is withheld from the saved text.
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
            // `key_label` is a hash of the value's JSON key, and `value_label` adds a hash of the value to
            // tell apart several values under one key. The key's label is the better one, since it still fits
            // after the value has changed on disk. But `saved_values` lacks it if the key has different
            // values in the text, or if the token is no setting, such as a value of a catalog entry.
            let label_of_key = key_label(token);
            let label =
                if saved_values.contains_key(&label_of_key) { label_of_key } else { value_label(token) };
            saved_labels.insert(token.text, label);
        }
        Self { kind, saved_values, saved_labels }
    }

    /// Returns `text` with a note in the place of each token that is withheld.
    fn withhold(&self, text: &str) -> Arc<String> {
        let withheld_tokens: Vec<_> = source_tokens(text)
            .filter(|token| is_sensitive(token, self.kind) || self.is_moved_value(token))
            .collect();
        let all_withheld: HashSet<&str> = withheld_tokens.iter().map(|token| token.text).collect();

        let mut splices = Vec::new();
        for token in &withheld_tokens {
            let withheld_value = self.describe_withheld(token, &all_withheld);
            splices.push(Splice::new(token.span.clone(), withheld_value.to_note()));
        }
        // A note's delimiter that occurs in the text itself has to be escaped.
        for (offset, delimiter) in text.match_indices(DELIMITER) {
            // A delimiter inside a withheld token is left to the note, since only one of two overlapping
            // splices would be applied.
            let next_token = withheld_tokens.partition_point(|token| token.span.end <= offset);
            let is_withheld = withheld_tokens
                .get(next_token)
                .is_some_and(|token| token.span.contains(&offset));
            if !is_withheld {
                splices.push(Splice::new(offset..offset + delimiter.len(), ESCAPED_DELIMITER));
            }
        }
        Arc::new(Splice::combined(text, splices).applied_to(text))
    }

    /// Whether the token repeats a value that is withheld from the saved text. Such a value stays withheld
    /// when an edit moves it, unless it becomes a key or a value of a catalog entry.
    fn is_moved_value(&self, token: &SourceToken) -> bool {
        token.role != Role::Key
            && token.text.len() >= MIN_MOVED_VALUE_BYTES
            && !is_entry_key(token.key)
            && self.saved_labels.contains_key(token.text)
    }

    /// Says whether a withheld token can be recovered, and by which label. `all_withheld` has the text of
    /// every token that is withheld from the same text.
    fn describe_withheld(&self, token: &SourceToken, all_withheld: &HashSet<&str>) -> WithheldValue {
        let label_of_key = key_label(token);
        let saved_under_key = self.saved_values.get(&label_of_key).copied();

        // The saved text has this value under the same key.
        if saved_under_key == Some(token.text) {
            return WithheldValue::Saved { label: label_of_key };
        }
        // The saved text has this value, but the key doesn't lead to it.
        if let Some(label) = self.saved_labels.get(token.text) {
            return WithheldValue::Saved { label: label.clone() };
        }
        // The value was typed over the saved value, and is lost. The saved value can come back in its place,
        // unless it has moved elsewhere in this text.
        if let Some(saved_value) = saved_under_key
            && !all_withheld.contains(saved_value)
        {
            return WithheldValue::Lost { label: label_of_key };
        }
        // The empty label means that nothing comes back.
        WithheldValue::Lost { label: String::new() }
    }
}
