//! The typed value of a fact or a table cell in one of Inspect's answers, and the text that people see for
//! it.
//!
//! The text here may be reworded freely. Scripts get their own spelling of the same values from
//! `json::spelling`.
//!
//! An answer is about Eigent and about Deuz, a TypeScript library that calls the same models. A *clamp* is a
//! rule by which Deuz sends another value than the one asked for.

use std::fmt::Display;

use crate::base::redact::Shown;
use crate::base::text::join;
use crate::upstream::camel::Endpoint;
use crate::upstream::deuz::{Clamp, Handling, Level, Match};
use crate::upstream::eigent::{CapabilitySource, Transport};
use crate::upstream::wire::{EffortOutcome, Simulation};

/// The `from` of a clamp that applies to every value of its setting.
const ANY_VALUE: &str = "*";

/// The value of one fact or cell.
#[derive(Clone, Debug, PartialEq)]
pub enum AnswerValue {
    /// The value isn't known.
    Unknown,
    YesNo(bool),
    /// A name or a code whose spelling isn't Modelcap's to change, such as `max` or `reasoning_effort`.
    Word(Shown),
    /// Several such names. They aren't masked until they are written.
    Words(Vec<String>),
    /// A URL from Modelcap's own data.
    Link(&'static str),
    /// A number of tokens.
    Tokens(u64),
    /// An explanation in prose, which scripts get as it's worded.
    Sentence(Shown),
    Phrase(Phrase),
    /// A value with another that qualifies it, as in "medium (only a placeholder)".
    Qualified {
        value: Box<Self>,
        qualifier: Box<Self>,
    },

    /// The alias or other spelling that the user typed for an effort.
    TypedAs(Shown),
    /// An effort that Eigent sends, and the request's field that carries it.
    EffortInField {
        effort: Shown,
        field: &'static str,
    },
    /// Where Eigent finds a model's efforts.
    Source(CapabilitySource),
    /// The API that Eigent asks its client library to use.
    Transport(Transport),
    /// The API that the client library really calls.
    Endpoint(Endpoint),
    /// What Eigent and its client do with an effort.
    Outcome(EffortOutcome),
    /// How a request ends, including a failure at the provider.
    Ending(Box<Simulation>),
    /// A cell in the grid of all efforts: the effort that a request sends, and how the request ends.
    GridCell(Box<Simulation>),

    /// How closely a row of Deuz's table matches the model.
    Match(Match),
    /// What Deuz does with `temperature` and `topP`.
    Sampling(Handling),
    /// Deuz sends the effort `none` as this effort, which is the model's lowest.
    LowestEffort(Level),
    /// All the changes that Deuz makes to one setting.
    Clamps(Vec<Clamp>),
}

/// A value that is one of Modelcap's own fixed phrases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phrase {
    // What Eigent finds and sends.
    LookupFails,
    Nothing,
    NoEndpointCalled,
    DefaultEffortSent,

    // Qualifiers of an effort.
    DefaultEffort,
    /// Eigent records this effort but doesn't send it.
    Placeholder,
    FromConfiguration,
    CustomAgent,

    // The first cells of the grid's rows.
    TransportRow,
    NoEffortRow,
    EndpointRow,

    // Where a near miss is from. A near miss is a similar model name that the user may have meant.
    InCatalog,
    InDeuzTable,

    // When one of Deuz's clamps applies.
    AnyValue,
    WhileThinking,
    Always,

    // What Deuz does with the effort `none`.
    NoneLeftToModel,
    NoneSent,
    NoneTurnsThinkingOff,
    NoneThinksBetweenTools,
    NoneDropped,

    // What Deuz's profile of a model (all that it knows about the model) says where it has no value.
    NoEffortField,
    NoOutputCap,
    AnyProtocol,
}

impl AnswerValue {
    pub fn word(word: impl Display) -> Self {
        Self::Word(Shown::new(word.to_string()))
    }

    pub fn words(words: impl IntoIterator<Item = impl Display>) -> Self {
        Self::Words(words.into_iter().map(|word| word.to_string()).collect())
    }

    pub fn sentence(text: impl AsRef<str>) -> Self {
        Self::Sentence(Shown::new(text))
    }

    pub fn qualified_by(self, qualifier: impl Into<Self>) -> Self {
        Self::Qualified { value: Box::new(self), qualifier: Box::new(qualifier.into()) }
    }

    /// The text that people see, in the window and in text and Markdown output.
    pub fn text(&self) -> Shown {
        match self {
            Self::Unknown => "unknown".into(),
            Self::YesNo(true) => "yes".into(),
            Self::YesNo(false) => "no".into(),
            Self::Word(text) | Self::Sentence(text) => text.clone(),
            Self::Words(words) => Shown::new(join(words)),
            Self::Link(url) => Shown::new(url),
            Self::Tokens(count) => Shown::new(with_commas(*count)) + " tokens",
            Self::Phrase(phrase) => phrase.label().into(),
            Self::Qualified { value, qualifier } => value.text() + " (" + &qualifier.text() + ")",

            Self::TypedAs(typed) => Shown::from("typed as \"") + typed + "\"",
            Self::EffortInField { effort, field } => effort.clone() + " in " + *field,
            Self::Source(source) => source.label().into(),
            Self::Transport(transport) => transport.label().into(),
            Self::Endpoint(endpoint) => endpoint.label().into(),
            Self::Outcome(outcome) => outcome.label().into(),
            Self::Ending(simulation) => simulation.label().into(),
            Self::GridCell(simulation) => simulation.cell_text(),

            Self::Match(Match::Exact) => "exact".into(),
            Self::Match(Match::Family) => "family (Claude 5 or later)".into(),
            Self::Match(Match::Fallback) => "fallback".into(),
            Self::Sampling(Handling::Sent) => "sent".into(),
            Self::Sampling(Handling::Stripped) => "stripped".into(),
            Self::Sampling(Handling::StrippedWhileThinking) => "stripped while thinking".into(),
            Self::LowestEffort(level) => Shown::from(level.as_str()) + ", the lowest effort",
            Self::Clamps(clamps) => Shown::join(clamps.iter().map(clamp_text), ", "),
        }
    }
}

impl From<Phrase> for AnswerValue {
    fn from(phrase: Phrase) -> Self {
        Self::Phrase(phrase)
    }
}

impl Phrase {
    pub fn label(self) -> &'static str {
        match self {
            Self::LookupFails => "none",
            Self::Nothing => "nothing",
            Self::NoEndpointCalled => "none is called",
            Self::DefaultEffortSent => "the default effort is sent",
            Self::DefaultEffort => "the default, since none was asked for",
            Self::Placeholder => "only a placeholder",
            Self::FromConfiguration => "from the configuration",
            Self::CustomAgent => "a custom agent",
            Self::TransportRow => "transport",
            Self::NoEffortRow => "no effort",
            Self::EndpointRow => "really calls",
            Self::InCatalog => "catalog",
            Self::InDeuzTable => "Deuz table",
            Self::AnyValue => "any value",
            Self::WhileThinking => "while thinking",
            Self::Always => "always",
            Self::NoneLeftToModel => "nothing is sent, so the model decides",
            Self::NoneSent => "none, where the protocol can say so",
            Self::NoneTurnsThinkingOff => "thinking is turned off",
            Self::NoneThinksBetweenTools => "thinking only between tools",
            Self::NoneDropped => "dropped, with a warning",
            Self::NoEffortField => "no effort is sent",
            Self::NoOutputCap => "omitted, so the provider decides",
            Self::AnyProtocol => "not restricted",
        }
    }
}

/// The value that a clamp changes.
pub fn clamped_value(clamp: &Clamp) -> AnswerValue {
    if clamp.from == ANY_VALUE { Phrase::AnyValue.into() } else { AnswerValue::word(&clamp.from) }
}

/// One clamp, such as "max → xhigh" or "any value → dropped while thinking".
fn clamp_text(clamp: &Clamp) -> Shown {
    let change = clamped_value(clamp).text() + " → " + &Shown::new(&clamp.to);
    // The only condition that a clamp can have is that the model is thinking.
    if clamp.when.is_some() { change + " " + Phrase::WhileThinking.label() } else { change }
}

/// A number with a comma between each three digits, such as "128,000".
pub fn with_commas(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        let digits_left = digits.len() - index;
        if index > 0 && digits_left.is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}
