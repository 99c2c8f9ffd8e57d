//! Loads `wordings.toml`, which holds the errors that Explain can recognise in a customer's text, and
//! compiles its patterns once. A *wording* is a message whose words are known:
//!
//! ```toml
//! [[wording]]
//! means = { cause = "invalid_effort_name" }
//! by = "admission"
//! patterns = ["unsupported thinking effort {quoted}"]
//! ```
//!
//! That table becomes one [`Wording`], and one [`WordingPattern`] for each of its patterns. A pattern is a
//! regular expression with *holes*, such as `{quoted}`, where a part of the message is read. The comments in
//! `wordings.toml` give the whole notation.

use std::sync::LazyLock;

use regex::bytes::Regex;
use serde::Deserialize;

use super::fields::SettingKind;
use super::holes::compile;
use super::tags::Tag;
use crate::tools::explain::cause::Cause;
use crate::tools::explain::detail::Detail;
use crate::tools::explain::detail::OtherTopic;
use crate::tools::explain::diagnosis::RejectedBy;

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
    /// What the message says beyond its cause.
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
    /// A field of the request, such as `top_p`, is rejected. Which field it is decides the cause.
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

/// Gives a cause to a clause whose wording isn't known, by the words that the clause has. A [`Tag`]
/// stands for a meaning, so "not supported" and "unknown" are both `Unsupported`.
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
    pub required_groups: Vec<Vec<Tag>>,
    /// The clause must have none of these tags.
    #[serde(default, rename = "lacks")]
    pub forbidden_tags: Vec<Tag>,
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
