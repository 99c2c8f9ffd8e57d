//! The sentences that explain a comparison to the user: why interrupted tasks do or don't resume after a
//! change, which value changed a digest, and why an invalid entry has no digest.
//!
//! A *digest* is a hash of a model's entry, and an interrupted task resumes only while its digest stays the
//! same.

use super::change::{DigestCause, EntryChange, VerdictReason};
use super::invalid::{InvalidEntry, Presence};
use crate::base::redact::Shown;

impl VerdictReason {
    fn sentence(self) -> &'static str {
        match self {
            Self::NotRead => "This release doesn't read it, so nothing changes until Eigent is upgraded.",
            Self::NeverMatched => {
                "Eigent never matches an entry under this platform alias, so no task uses it."
            }
            Self::ReplacesPlaceholder => {
                "This affects only tasks that started on the placeholder revision, if it was ever deployed."
            }
            Self::Cosmetic => "The digest changes, but no behaviour does.",
            Self::Behaviour => {
                "The digest changes, so tasks that were interrupted on the old entry won't resume."
            }
            Self::OverrideRemoved => "Without the override, the catalog or Eigent's fallbacks decide.",
            Self::FallsBackToLegacy => {
                "Without an entry, Eigent guesses from its name that it takes low, medium and high."
            }
            Self::FallsBackToUnknown => "Without an entry a model is unknown, and no effort is sent.",
            Self::OverrideAdded => "Tasks that used this model without the override won't resume with it.",
            Self::WasLegacy => {
                "Any tasks that started without an entry won't resume: \
                 Eigent guessed their efforts from the model's name."
            }
            Self::TransportMoves => {
                "Any tasks that started without an entry won't resume: \
                 they used Chat Completions, and tools now go to Responses."
            }
            Self::NoException => {
                "Any tasks that started without an entry won't resume: \
                 this release makes no exception for them."
            }
            Self::TransportStays => {
                "Any tasks that started without an entry still resume, since the transport stays the same."
            }
        }
    }
}

impl EntryChange {
    /// The reason for the verdict, in one sentence.
    pub fn note(&self) -> &'static str {
        self.reason().sentence()
    }
}

impl DigestCause {
    /// The cause on one line, such as "default_effort: medium → max", with any credential masked.
    pub fn shown(&self) -> Shown {
        let before = Shown::name(&self.before);
        let after = Shown::name(&self.after);
        Shown::from(self.key) + ": " + &before + " → " + &after
    }
}

impl InvalidEntry {
    /// Why the entry can't be compared, in one sentence.
    pub fn note(&self) -> &'static str {
        match (&self.presence.before, &self.presence.after) {
            (Presence::Invalid, Presence::Invalid) => "Eigent rejects it in both files, so it has no digest.",
            (Presence::Invalid, _) => {
                "Eigent rejects the earlier entry, so there is no digest to compare with."
            }
            _ => "Eigent rejects it as it is now, so it has no digest until it is fixed.",
        }
    }
}
