//! How good or bad something in a report is. The window's theme turns a [`Tone`] into a colour.

use serde::{Deserialize, Serialize};

/// The meaning of a colour. Colour is never the only signal: a word or an icon always says the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tone {
    /// Ordinary text.
    Plain,
    /// Neither good nor bad. What isn't known has this tone too, because it must not look like a verdict.
    Neutral,
    /// Highlighted, without being good or bad.
    Accent,
    Good,
    Warn,
    Bad,
}

/// How serious a problem is. The variants are ordered from the mildest to the worst.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    Note,
    Warning,
    Error,
}

impl Severity {
    /// The name in lower case, such as "warning".
    pub fn as_str(self) -> &'static str {
        self.into()
    }

    pub fn tone(self) -> Tone {
        match self {
            Self::Note => Tone::Neutral,
            Self::Warning => Tone::Warn,
            Self::Error => Tone::Bad,
        }
    }
}
