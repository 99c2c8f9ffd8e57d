//! An answer in words, as the window draws it and as every text format is written from it.

use std::fmt::Display;

use serde_json::Value;

use crate::base::redact::Shown;

/// The id is a JSON key and never changes. The label may be reworded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name {
    pub id: &'static str,
    pub label: &'static str,
}

pub(super) const fn name(id: &'static str, label: &'static str) -> Name {
    Name { id, label }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Eigent,
    Deuz,
}

impl Engine {
    pub fn name(self) -> Name {
        match self {
            Self::Eigent => name("eigent", "Eigent"),
            Self::Deuz => name("deuz", "Deuz"),
        }
    }
}

macro_rules! topics {
    ($($topic:ident = $engine:expr, $id:literal, $label:literal;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Topic { $($topic),+ }

        impl Topic {
            /// In the order of a full answer.
            pub const ALL: [Self; [$($id),+].len()] = [$(Self::$topic),+];

            /// `None` if it concerns both.
            pub fn engine(self) -> Option<Engine> {
                match self { $(Self::$topic => $engine),+ }
            }

            pub fn name(self) -> Name {
                match self { $(Self::$topic => name($id, $label)),+ }
            }
        }
    };
}

const EIGENT: Option<Engine> = Some(Engine::Eigent);
const DEUZ: Option<Engine> = Some(Engine::Deuz);

topics! {
    NearMisses = None, "near_misses", "Near misses";
    Differences = None, "differences", "Differences";
    Effort = EIGENT, "effort", "Effort";
    Wire = EIGENT, "wire", "On the wire";
    Rejection = EIGENT, "rejection", "Rejection";
    Remarks = EIGENT, "remarks", "Remarks";
    Grid = EIGENT, "grid", "Grid";
    GridWithoutOverride = EIGENT, "grid_without_the_override", "Grid without the override";
    Steps = EIGENT, "steps", "Steps";
    Request = EIGENT, "request", "Request";
    Digest = EIGENT, "digest", "Digest";
    Call = DEUZ, "call", "Call";
    Warnings = DEUZ, "warnings", "Warnings";
    Clamps = DEUZ, "clamps", "Clamps";
    Model = DEUZ, "model", "Model";
    Capabilities = DEUZ, "capabilities", "Capabilities";
    Levels = DEUZ, "effort", "Effort";
    Thinking = DEUZ, "thinking", "Thinking";
    Limits = DEUZ, "limits", "Limits";
    Sampling = DEUZ, "sampling_and_tools", "Sampling and tools";
    Caching = DEUZ, "caching", "Caching";
    Source = DEUZ, "source", "Source";
    Caveats = DEUZ, "caveats", "Caveats";
}

impl Topic {
    /// What Deuz knows about a model, whatever the call.
    pub const PROFILE: [Self; 8] = [
        Self::Model,
        Self::Capabilities,
        Self::Levels,
        Self::Thinking,
        Self::Limits,
        Self::Sampling,
        Self::Caching,
        Self::Source,
    ];

    /// "Deuz: limits".
    pub fn heading(self) -> Shown {
        let label = self.name().label;
        match self.engine() {
            Some(engine) => Shown::new(format!("{}: {}", engine.name().label, label.to_lowercase())),
            None => label.into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub topic: Topic,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Notes(Vec<Note>),
    Facts(Vec<Fact>),
    Table {
        columns: Vec<Name>,
        rows: Vec<TableRow>,
    },
    /// Masked already.
    Json(Name, Value),
    /// One line whose exact bytes matter.
    Verbatim(Name, Shown),
}

impl Block {
    pub(super) fn notes(tone: Tone, texts: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self::Notes(texts.into_iter().map(|text| Note::new(tone, text)).collect())
    }

    pub(super) fn is_empty(&self) -> bool {
        match self {
            Self::Notes(notes) => notes.is_empty(),
            Self::Facts(facts) => facts.is_empty(),
            Self::Table { rows, .. } => rows.is_empty(),
            Self::Json(..) | Self::Verbatim(..) => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableRow {
    pub cells: Vec<Shown>,
    /// The question at hand meets this row.
    pub is_marked: bool,
}

impl TableRow {
    pub(super) fn new(cells: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self { cells: cells.into_iter().map(Shown::name).collect(), is_marked: false }
    }
}

/// How to colour a text. The text says the same in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Yes,
    No,
    Warning,
    Unknown,
    /// An address from the program's own data, which may be live.
    Link,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub text: Shown,
    pub tone: Tone,
}

impl Note {
    pub(super) fn new(tone: Tone, text: impl AsRef<str>) -> Self {
        Self { text: Shown::new(text), tone }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    pub name: Name,
    pub value: Shown,
    pub tone: Tone,
    /// It rests on the user's claim, and not on Deuz's table.
    pub is_claimed: bool,
}

impl Fact {
    pub(super) fn new(id: &'static str, label: &'static str, value: impl Display) -> Self {
        Self {
            name: name(id, label),
            value: Shown::new(value.to_string()),
            tone: Tone::Plain,
            is_claimed: false,
        }
    }

    pub(super) fn toned(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    pub(super) fn known(id: &'static str, label: &'static str, value: Option<impl Display>) -> Self {
        match value {
            Some(value) => Self::new(id, label, value),
            None => Self::new(id, label, "unknown").toned(Tone::Unknown),
        }
    }

    /// The value as it is to be read.
    pub fn text(&self) -> Shown {
        self.value.clone() + if self.is_claimed { " (claimed)" } else { "" }
    }
}
