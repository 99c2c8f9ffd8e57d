//! Decides which parts of a document may be credentials, and so are withheld from a recovery draft, the copy
//! of unsaved work that is kept on disk.
//!
//! A document is read as tokens (keys, values and comments), which works even if its JSON is broken. How
//! strict the decision is depends on the [`TextKind`]. An *override* is a single entry, which may stand alone
//! or inside Eigent's provider settings.

use crate::base::redact::source::{Role, SourceToken, source_tokens};
use crate::catalog::check::{is_entry_key, is_safe_to_repeat};
use crate::upstream::eigent::recognised_kind;

/// These keys occur in Eigent's provider settings, around an override.
const SETTINGS_KEYS: [&str; 2] = ["model_capability", "extra_params"];

/// What a text is, as far as credentials go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TextKind {
    /// A catalog, a bare override or an empty text. Only what looks like a credential is withheld.
    Catalog,
    /// Provider settings, or any other text. Any value there may be a credential, so only what is known to be
    /// safe is stored.
    Settings,
}

/// Whether a text is of the kind [`TextKind::Settings`].
pub(super) fn may_hold_settings(text: &str) -> bool {
    if SETTINGS_KEYS.iter().any(|key| text.contains(key)) {
        return true;
    }
    // This role means that the token stands under a key such as `api_key`.
    if source_tokens(text).any(|token| token.role == Role::Secret) {
        return true;
    }
    // `recognised_kind` recognises a catalog or an override.
    let is_catalog_or_empty = text.trim().is_empty() || recognised_kind(text).is_some();
    !is_catalog_or_empty
}

/// Whether a token has to be withheld from a text of this kind.
pub(super) fn is_sensitive(token: &SourceToken, kind: TextKind) -> bool {
    if token.role == Role::Secret {
        return !token.text.is_empty();
    }
    if kind == TextKind::Settings && !is_safe_among_settings(token) {
        return true;
    }
    // Even a token in a safe place may have a credential's format, such as a key pasted as a model's name.
    !token.secret_spans().is_empty()
}

fn is_safe_among_settings(token: &SourceToken) -> bool {
    let is_value_of_entry = token.role == Role::Value && is_entry_key(token.key);
    let is_number = !token.is_quoted && token.text.parse::<f64>().is_ok();
    // With a quote missing, the punctuation between values is read as text.
    let is_punctuation = !token.text.contains(char::is_alphanumeric);
    is_value_of_entry || is_number || is_punctuation || is_safe_to_repeat(token)
}
