//! Loads `wordings.toml`, which holds the errors that Explain can recognise in a customer's text, and
//! compiles its patterns once.
//!
//! A pattern there is a regular expression with *holes*, such as `effort '{effort}' is not supported`. Each
//! hole becomes a named group here. A *field* is a key of a request, such as `top_p`, and a *digest* is
//! Eigent's hash of a model's entry. The comments in `wordings.toml` give the whole notation.

use std::cmp::Reverse;
use std::sync::LazyLock;

use regex::bytes::Regex;
use serde::Deserialize;

use super::fields::{EFFORT_WORDS, FIELDS, SettingKind};
use super::words::Word;
use crate::base::text::byte_regex;
use crate::tools::explain::diagnosis::{Cause, Detail, OtherTopic, RejectedBy};

pub const WORDINGS_TOML: &str = include_str!("wordings.toml");

/// The content of `wordings.toml`. It would be empty if the file didn't parse, which a test rules out.
pub static WORDINGS: LazyLock<Wordings> = LazyLock::new(|| toml::from_str(WORDINGS_TOML).unwrap_or_default());

/// The four kinds of table in `wordings.toml`, each in the file's order.
#[derive(Default, Deserialize)]
pub struct Wordings {
    #[serde(rename = "wording")]
    wordings: Vec<Wording>,
    #[serde(rename = "topic")]
    topics: Vec<Topic>,
    /// What Eigent's window shows in place of an error. Their patterns are plain phrases.
    #[serde(rename = "notice")]
    pub notices: Vec<Wording>,
    #[serde(rename = "rule")]
    pub rules: Vec<Rule>,
}

/// A message whose words are known.
#[derive(Deserialize)]
pub struct Wording {
    #[serde(rename = "means")]
    pub meaning: Meaning,
    /// Who prints this message. `None` stands for the provider.
    #[serde(rename = "by")]
    pub rejected_by: Option<RejectedBy>,
    #[serde(default)]
    pub detail: Detail,
    pub patterns: Vec<String>,
}

/// What it means when a wording is found.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Meaning {
    /// It is an error with this cause.
    Cause(Cause),
    /// It points to this cause, but counts only where the text has nothing better.
    Hint(Cause),
    /// A field is rejected, and which field it is decides the cause.
    Field,
    /// A field's value is rejected, and which field it is decides the cause.
    Value,
    /// It is no error. It only keeps a wording further down the file from matching the same words.
    Nothing,
}

/// An error about something other than efforts, such as a wrong key.
#[derive(Deserialize)]
struct Topic {
    about: OtherTopic,
    patterns: Vec<String>,
}

/// Gives a cause to a clause whose wording isn't known, by the words that the clause has.
#[derive(Deserialize)]
pub struct Rule {
    pub cause: Cause,
    #[serde(default)]
    pub detail: Detail,
    /// The kinds of field that the clause may reject. `None` allows any.
    #[serde(rename = "of")]
    pub field_kinds: Option<Vec<SettingKind>>,
    /// The clause must have a word from each of these groups.
    #[serde(rename = "has")]
    pub required_groups: Vec<Vec<Word>>,
    /// The clause must have none of these words.
    #[serde(default, rename = "lacks")]
    pub forbidden_words: Vec<Word>,
}

/// One compiled pattern of a wording.
pub struct WordingPattern {
    pub wording: &'static Wording,
    pub regex: Regex,
}

/// Every pattern of every wording, in the file's order.
pub static WORDING_PATTERNS: LazyLock<Vec<WordingPattern>> = LazyLock::new(|| {
    let mut compiled = Vec::new();
    for wording in &WORDINGS.wordings {
        for pattern in &wording.patterns {
            compiled.push(WordingPattern { wording, regex: compile(pattern) });
        }
    }
    compiled
});

/// All the patterns of a topic, compiled into one.
pub struct TopicPattern {
    pub topic: OtherTopic,
    pub regex: Regex,
}

/// The pattern of each topic, in the file's order.
pub static TOPIC_PATTERNS: LazyLock<Vec<TopicPattern>> = LazyLock::new(|| {
    let mut compiled = Vec::new();
    for topic in &WORDINGS.topics {
        compiled.push(TopicPattern { topic: topic.about, regex: compile(&topic.patterns.join("|")) });
    }
    compiled
});

/// What a hole in a pattern captures.
#[derive(Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Hole {
    Effort,
    Field,
    Model,
    Digest,
    // The rest match no text. Each marks a position, from which the caller reads the value once the pattern
    // has matched. That suits a value with no fixed text after it, such as the model's name that ends
    // "…does not work with the specified model, {name}".
    /// The start of the accepted values.
    List,
    /// The start of an effort in quotes.
    Quoted,
    /// The start of a model's name.
    Name,
    /// The start of a field's name, which needn't be a known one.
    Key,
    /// The start of a platform's name.
    Platform,
}

impl Hole {
    /// How the names of this hole's groups start.
    pub fn group_prefix(self) -> &'static str {
        self.into()
    }
}

/// What `…` in a pattern stands for.
const SHORT_GAP: &str = ".{0,60}?";
/// Any value that may be sent as an effort, such as `turbo` or `extra-high`.
const ANY_VALUE: &str = "[a-z0-9_.-]{1,20}?";
/// A model's name, such as `acme/fern-2:latest`.
const ANY_MODEL: &str = "[a-z0-9_.:/@-]{1,120}?";
/// A digest, which may be cut short: `modelcap_0123456789abcdef`.
const ANY_DIGEST: &str = "modelcap_[0-9a-f]{8,64}";

/// Any spelling of a known field, such as `top_p` or `topp`. The longest come first, so that they win.
static ANY_FIELD: LazyLock<String> = LazyLock::new(|| {
    let mut spellings = Vec::new();
    for field in FIELDS {
        // "Thinking" is also an everyday word in these messages, so it would cause false matches.
        if !matches!(field.kind, SettingKind::Thinking | SettingKind::ThinkingType) {
            spellings.extend(field.spellings());
        }
    }
    spellings.sort_by_key(|spelling| Reverse(spelling.len()));
    spellings.dedup();

    let escaped: Vec<String> = spellings.iter().map(|spelling| regex::escape(spelling)).collect();
    escaped.join("|")
});

/// Compiles a pattern for compact text, which has no spaces, quotes or capitals.
///
/// Every repeat has an upper bound, which keeps a search for all matches linear.
fn compile(pattern: &str) -> Regex {
    // Each row has a hole's notation, what the hole captures, and the regular expression that replaces it.
    let holes = [
        ("{value}", Hole::Effort, ANY_VALUE),
        ("{effort}", Hole::Effort, &EFFORT_WORDS.join("|")),
        ("{field}", Hole::Field, &ANY_FIELD),
        ("{model}", Hole::Model, ANY_MODEL),
        ("{digest}", Hole::Digest, ANY_DIGEST),
        ("{list}", Hole::List, ""),
        ("{quoted}", Hole::Quoted, ""),
        ("{name}", Hole::Name, ""),
        ("{key}", Hole::Key, ""),
        ("{platform}", Hole::Platform, ""),
    ];

    let mut source = pattern.to_lowercase().replace([' ', '\''], "").replace('…', SHORT_GAP);
    for (row, (notation, hole, body)) in holes.into_iter().enumerate() {
        while let Some(start) = source.find(notation) {
            // A hole may occur several times, and each group needs a name of its own, such as `effort_1_6`.
            let group = format!("(?P<{}_{row}_{start}>{body})", hole.group_prefix());
            source.replace_range(start..start + notation.len(), &group);
        }
    }
    byte_regex(&source)
}
