//! What an answer is made of: sentences, facts, tables and code. The same blocks are written as text or Markdown
//! here, and drawn as widgets by the window.

mod table;
#[cfg(test)]
mod tests;
mod writing;

use std::fmt::Display;

use serde::{Deserialize, Serialize};
use serde_json::Value;
pub use table::Table;
pub use writing::{Markup, written};

use crate::base::redact::{Show, Shown};

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    /// A Markdown heading of some level. Plain text does without it.
    Title(usize, Shown),
    /// A verdict, and the sentences that qualify it.
    Summary(Vec<Shown>),
    /// One paragraph.
    Lines(Vec<Shown>),
    /// One paragraph, with a dash before each line.
    List(Vec<Shown>),
    Notes(Vec<Note>),
    Facts(Vec<Fact>),
    Table(Table),
    /// Text to copy, under the line that leads to it if there is one.
    Code {
        lead: Option<Shown>,
        language: &'static str,
        text: Shown,
    },
    Json(Name, Value),
    /// One line of JSON whose exact bytes matter.
    Verbatim(Name, Shown),
    /// Belongs to the numbered step before it.
    Indented(Box<Block>),
    Section(Shown, Vec<Block>),
}

impl Block {
    pub fn line(text: impl Show) -> Self {
        Self::Lines(vec![text.shown()])
    }

    pub fn code(language: &'static str, text: Shown) -> Self {
        Self::Code { lead: None, language, text }
    }

    pub fn notes(tone: Tone, texts: impl IntoIterator<Item = impl Show>) -> Self {
        Self::Notes(texts.into_iter().map(|text| Note::new(tone, text)).collect())
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Self::Summary(lines) | Self::Lines(lines) | Self::List(lines) => lines.is_empty(),
            Self::Notes(notes) => notes.is_empty(),
            Self::Facts(facts) => facts.is_empty(),
            Self::Table(table) => table.rows.is_empty(),
            Self::Code { text, .. } => text.is_empty(),
            _ => false,
        }
    }
}

/// The id is a JSON key and never changes. The label may be reworded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name {
    pub id: &'static str,
    pub label: &'static str,
}

pub const fn name(id: &'static str, label: &'static str) -> Name {
    Name { id, label }
}

/// What a colour means. A word or an icon always says the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tone {
    Plain,
    /// Also for what is not known, which must not look like a verdict.
    Neutral,
    Accent,
    Good,
    Warn,
    Bad,
}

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub text: Shown,
    pub tone: Tone,
}

impl Note {
    pub fn new(tone: Tone, text: impl Show) -> Self {
        Self { text: text.shown().on_one_line(), tone }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    pub name: Name,
    pub value: Shown,
    pub tone: Tone,
    /// It rests on the user's word alone.
    pub is_claimed: bool,
    /// An address from the program's own data, which may stay live in Markdown.
    pub is_link: bool,
}

impl Fact {
    pub fn new(id: &'static str, label: &'static str, value: impl Display) -> Self {
        Self { name: name(id, label), ..Self::labelled(label, Shown::new(value.to_string())) }
    }

    /// For a fact that has no place in JSON.
    pub fn labelled(label: &'static str, value: Shown) -> Self {
        Self { name: name("", label), value, tone: Tone::Plain, is_claimed: false, is_link: false }
    }

    pub fn toned(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    pub fn known(id: &'static str, label: &'static str, value: Option<impl Display>) -> Self {
        value.map_or_else(
            || Self::new(id, label, "unknown").toned(Tone::Neutral),
            |value| Self::new(id, label, value),
        )
    }

    /// The value as it is to be read.
    pub fn text(&self) -> Shown {
        self.value.clone() + if self.is_claimed { " (claimed)" } else { "" }
    }
}
