//! A fact is one labelled value in a report, such as "Endpoint: Responses".

use super::tone::Tone;
use crate::base::redact::Shown;

/// The two names of a fact, a column or a section: one for programs and one for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name {
    /// The key in JSON output. Scripts rely on it, so it must never change.
    pub id: &'static str,
    /// The text that people read. It may be reworded.
    pub label: &'static str,
}

impl Name {
    pub const fn new(id: &'static str, label: &'static str) -> Self {
        Self { id, label }
    }
}

/// A labelled value, ready to be shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    pub name: Name,
    pub value: Shown,
    pub tone: Tone,
    /// Whether `value` only says that the real value isn't known.
    pub is_unknown: bool,
    /// Whether the value comes from a claim: something that the user states about a model, such as that it
    /// takes tools, and that nobody has checked.
    pub is_claimed: bool,
    /// Whether the value is a URL from Modelcap's own data. Markdown doesn't escape it, so it stays a link.
    pub is_link: bool,
}

impl Fact {
    /// A fact with a label but no id, for a report whose facts don't go into JSON.
    pub fn labelled(label: &'static str, value: Shown) -> Self {
        Self {
            name: Name::new("", label),
            value,
            tone: Tone::Plain,
            is_unknown: false,
            is_claimed: false,
            is_link: false,
        }
    }

    /// The value, followed by "(claimed)" if it comes from a claim.
    pub fn text(&self) -> Shown {
        if self.is_claimed { self.value.clone() + " (claimed)" } else { self.value.clone() }
    }
}
