//! Decides what a recovery draft says in the place of a credential, which it must not store.
//!
//! If the saved file has the credential, the draft refers to it by a *label*. Say that the saved file is
//! `{"api_key": "sk-old"}`:
//!
//! | The edited text           | The draft says                                         |
//! | ------------------------- | ------------------------------------------------------ |
//! | `{"api_key": "sk-old"}`   | saved: take the file's value under `api_key`           |
//! | `{"note": "sk-old"}`      | the same, since the value has only moved               |
//! | `{"api_key": "sk-new"}`   | lost: put the file's value back, and tell the user     |
//! | `{"password": "hunter2"}` | lost: leave it empty, and tell the user                |
//!
//! A *key label* is a hash of the JSON key. In `"api_keys": ["a", "b"]` that would be ambiguous, so each of
//! the two gets a *value label*, which is a short hash that takes in the value too.

use foldhash::{HashMap, HashSet};

use super::labels::{ValuesByLabel, key_label, value_label, values_by_label};
use super::notes::WithheldValue;
use super::sensitive::{TextKind, is_sensitive};
use crate::base::redact::source::{Role, SourceToken, source_tokens};
use crate::catalog::check::is_entry_key;

/// Short values such as `true` occur everywhere. Only a longer one is taken for a credential that has moved.
const MIN_MOVED_VALUE_BYTES: usize = 6;

/// Finds the saved file's values by their labels, and its credentials' labels by their values.
pub(super) struct SavedCredentials<'a> {
    /// From each label to its value. A key that has several values has no key label here.
    by_label: ValuesByLabel<'a>,
    /// From each credential to the best label for it.
    label_by_value: HashMap<&'a str, String>,
}

impl<'a> SavedCredentials<'a> {
    pub fn new(saved_text: &'a str, kind: TextKind) -> Self {
        let credentials: Vec<_> =
            source_tokens(saved_text).filter(|token| is_sensitive(token, kind)).collect();
        let by_label =
            if credentials.is_empty() { ValuesByLabel::default() } else { values_by_label(saved_text) };

        let mut label_by_value = HashMap::default();
        for token in &credentials {
            // The key label is better, since it still fits after the value has changed on disk.
            let label_of_key = key_label(token);
            let label = if by_label.contains_key(&label_of_key) { label_of_key } else { value_label(token) };
            label_by_value.insert(token.text, label);
        }
        Self { by_label, label_by_value }
    }

    /// Whether the token is a credential that an edit has moved to a harmless place. It then stays withheld.
    /// A JSON key doesn't count, and nor does a field of a catalog entry, such as its model's name.
    pub fn is_moved_value(&self, token: &SourceToken) -> bool {
        if token.role == Role::Key || is_entry_key(token.key) {
            return false;
        }
        token.text.len() >= MIN_MOVED_VALUE_BYTES && self.label_by_value.contains_key(token.text)
    }

    /// What to say in the place of `token`. `all_withheld` has every credential of the text that it is in.
    pub fn note_for(&self, token: &SourceToken, all_withheld: &HashSet<&str>) -> WithheldValue {
        let label_of_key = key_label(token);
        let saved_under_key = self.by_label.get(&label_of_key).copied();

        if saved_under_key == Some(token.text) {
            return WithheldValue::Saved { label: label_of_key };
        }
        if let Some(label) = self.label_by_value.get(token.text) {
            return WithheldValue::Saved { label: label.clone() };
        }

        // If the user has moved the old value to another key, putting it back here too would double it.
        let can_put_old_value_back =
            saved_under_key.is_some_and(|old_value| !all_withheld.contains(old_value));
        WithheldValue::Lost { replaced_label: if can_put_old_value_back { Some(label_of_key) } else { None } }
    }
}
