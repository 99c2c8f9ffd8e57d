//! The labelled values that answers are made of.

use std::fmt::Display;

use crate::deuz::Support;
use crate::{escape, redact};

/// How to colour a value. The value says the same in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Yes,
    No,
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    pub label: &'static str,
    pub value: String,
    pub tone: Tone,
}

impl Fact {
    pub(super) fn new(label: &'static str, value: impl Display) -> Self {
        Self { label, value: value.to_string(), tone: Tone::Plain }
    }

    pub(super) fn toned(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    pub(super) fn known(label: &'static str, value: Option<impl Display>) -> Self {
        value
            .map_or_else(|| Self::new(label, "unknown").toned(Tone::Unknown), |value| Self::new(label, value))
    }

    pub(super) fn support(label: &'static str, support: Support) -> Self {
        Self::new(label, support).toned(match support {
            Support::Supported => Tone::Yes,
            Support::Unsupported => Tone::No,
            Support::Unknown => Tone::Unknown,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    pub title: &'static str,
    pub facts: Vec<Fact>,
}

/// A user's text, fit for a sentence: masked, on one line, and short.
pub(super) fn shown(text: &str) -> String {
    const MAX_CHARS: usize = 120;
    let masked = redact::credentials(text);
    match masked.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => escape::plain(&masked[..end]) + "…",
        None => escape::plain(&masked),
    }
}
