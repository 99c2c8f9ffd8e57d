//! The kinds of block that a report is made of. Their text is [`Shown`], which means that it's masked
//! already.

use serde_json::Value;

use super::fact::{Fact, Name};
use super::table::Table;
use super::tone::Tone;
use crate::base::redact::{Show, Shown};

/// One paragraph, list, table or other piece of a report.
#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    /// A Markdown heading, with its level and its text. Level 2 gives `## Text`. Plain text leaves it out.
    Title(usize, Shown),
    /// A verdict, followed by the sentences that qualify it.
    Summary(Vec<Shown>),
    /// The lines of one paragraph.
    Lines(Vec<Shown>),
    /// The items of a list, which are written with a dash before each.
    List(Vec<Shown>),
    Notes(Vec<Note>),
    Facts(Vec<Fact>),
    Table(Table),
    /// Text for the reader to copy.
    Code {
        /// The line that introduces the text, such as "For the whole answer:".
        lead: Option<Shown>,
        /// The language of the Markdown code block, such as "sh". It may be empty.
        language: &'static str,
        text: Shown,
    },
    /// A labelled JSON value, which is masked and pretty-printed when it's shown.
    Json(Name, Value),
    /// A labelled line of JSON that isn't reformatted, because its exact bytes matter.
    Verbatim(Name, Shown),
    /// A block that is indented because it belongs to the numbered step before it.
    Indented(Box<Block>),
    /// A title and the blocks under it.
    Section(Shown, Vec<Block>),
}

impl Block {
    /// A paragraph of one line.
    pub fn line(text: impl Show) -> Self {
        Self::Lines(vec![text.shown()])
    }

    /// Text to copy, with no line to introduce it.
    pub fn code(language: &'static str, text: Shown) -> Self {
        Self::Code { lead: None, language, text }
    }

    /// Whether the block has nothing to show. A table with a heading but no rows counts as empty.
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Summary(lines) | Self::Lines(lines) | Self::List(lines) => lines.is_empty(),
            Self::Notes(notes) => notes.is_empty(),
            Self::Facts(facts) => facts.is_empty(),
            Self::Table(table) => table.rows.is_empty(),
            Self::Code { text, .. } => text.is_empty(),
            Self::Title(..) | Self::Json(..) | Self::Verbatim(..) | Self::Indented(_) | Self::Section(..) => {
                false
            }
        }
    }
}

/// A remark of one line, with the tone in which the window draws it.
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
