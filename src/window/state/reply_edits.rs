//! What the support engineer has changed in the reply to a customer, on the Explain page.
//!
//! Explain proposes several fixes for an error, and puts the best in the reply. The engineer can tick others,
//! or rewrite the text by hand. [`Shown`] is text whose secrets are masked.

use std::collections::BTreeSet;

use crate::base::redact::Shown;

/// What the engineer has changed in the reply to one error.
#[derive(Default)]
pub struct ReplyEdits {
    /// The fixes that were ticked or unticked. They are known by their text, so that a tick doesn't pass to
    /// another fix when the list changes.
    pub(super) toggled: BTreeSet<Shown>,
    /// Set once the engineer types into the reply. It stays until they discard it.
    pub rewritten: Option<Rewritten>,
}

/// A reply that the engineer has edited by hand.
pub struct Rewritten {
    /// The generated reply that the edits started from.
    pub source: String,
    pub text: String,
}
