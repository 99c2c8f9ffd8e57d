//! The parts of an answer's section, whose facts and cells are still typed values. For people, each part
//! becomes a report [`Block`]. The JSON for scripts is written from the parts, so it doesn't depend on how a
//! block looks.
//!
//! An answer is what Inspect works out about one model, and it has a section for each topic. A `Name` is a
//! JSON key together with a label for people. A `Tone` is the meaning of a colour, such as a warning.

use serde_json::Value;

use super::value::AnswerValue;
use crate::base::redact::{Show, Shown};
use crate::base::report::{Block, Fact, Name, Note, Table, Tone};

/// One piece of what an answer says about a topic.
pub enum Part {
    Notes(Vec<Note>),
    Facts(Vec<AnswerFact>),
    Table(AnswerTable),
    /// A named JSON value, such as the body of a reply.
    Json(Name, Value),
    /// A named line of JSON whose exact bytes matter.
    Verbatim(Name, Shown),
}

impl Part {
    /// Notes that all have the same tone.
    pub fn notes(tone: Tone, texts: impl IntoIterator<Item = impl Show>) -> Self {
        Self::Notes(texts.into_iter().map(|text| Note::new(tone, text)).collect())
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Self::Notes(notes) => notes.is_empty(),
            Self::Facts(facts) => facts.is_empty(),
            Self::Table(table) => table.rows.is_empty(),
            Self::Json(..) | Self::Verbatim(..) => false,
        }
    }

    /// The part as people see it.
    pub fn into_block(self) -> Block {
        match self {
            Self::Notes(notes) => Block::Notes(notes),
            Self::Facts(facts) => Block::Facts(facts.iter().map(AnswerFact::to_report_fact).collect()),
            Self::Table(table) => Block::Table(table.into_report_table()),
            Self::Json(name, value) => Block::Json(name, value),
            Self::Verbatim(name, json) => Block::Verbatim(name, json),
        }
    }
}

/// A named, typed value in an answer.
#[derive(Clone, Debug, PartialEq)]
pub struct AnswerFact {
    pub name: Name,
    pub value: AnswerValue,
    pub tone: Tone,
    /// Whether the value comes from a capability that the user stated for the model, and not from the table
    /// of Deuz, the TypeScript library that Inspect also answers for.
    pub is_claimed: bool,
}

impl AnswerFact {
    /// A fact with the JSON key `id`. An unknown value gets the neutral tone, so that it isn't taken for a
    /// verdict.
    pub fn new(id: &'static str, label: &'static str, value: impl Into<AnswerValue>) -> Self {
        let value = value.into();
        let tone = if value == AnswerValue::Unknown { Tone::Neutral } else { Tone::Plain };
        Self { name: Name::new(id, label), value, tone, is_claimed: false }
    }

    /// A fact that is unknown if `value` is `None`.
    pub fn or_unknown(id: &'static str, label: &'static str, value: Option<AnswerValue>) -> Self {
        Self::new(id, label, value.unwrap_or(AnswerValue::Unknown))
    }

    pub fn with_tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    /// The fact as people see it.
    pub fn to_report_fact(&self) -> Fact {
        Fact {
            name: self.name,
            value: self.value.text(),
            tone: self.tone,
            is_unknown: self.value == AnswerValue::Unknown,
            is_claimed: self.is_claimed,
            is_link: matches!(self.value, AnswerValue::Link(_)),
        }
    }
}

/// A table of typed values. Each row has one value for each column.
pub struct AnswerTable {
    pub columns: &'static [Name],
    pub rows: Vec<Vec<AnswerValue>>,
    /// The indexes of the rows that apply to the user's question.
    pub highlighted_rows: Vec<usize>,
}

impl AnswerTable {
    /// An empty table with these columns.
    pub fn new(columns: &'static [Name]) -> Self {
        Self { columns, rows: Vec::new(), highlighted_rows: Vec::new() }
    }

    fn into_report_table(self) -> Table {
        let mut table = Table::named(self.columns);
        for row in &self.rows {
            table = table.row(row.iter().map(AnswerValue::text));
        }
        table.marked_rows = self.highlighted_rows;
        table
    }
}
