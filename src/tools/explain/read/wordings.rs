//! `wordings.toml`, read and compiled once.

use std::sync::LazyLock;

use regex::bytes::Regex;
use serde::Deserialize;

use super::fields::{FIELDS, LEVELS, SettingKind};
use super::words::Word;
use crate::base::text::byte_regex;
use crate::tools::explain::finding::{Cause, Detail, OtherTopic, RejectedBy};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Meaning {
    Cause(Cause),
    Hint(Cause),
    Field,
    Value,
    Nothing,
}

#[derive(Deserialize)]
pub struct Wording {
    pub means: Meaning,
    pub by: Option<RejectedBy>,
    #[serde(default)]
    pub detail: Detail,
    pub patterns: Vec<String>,
}

#[derive(Deserialize)]
pub struct Topic {
    pub about: OtherTopic,
    patterns: Vec<String>,
}

#[derive(Deserialize)]
pub struct Rule {
    pub cause: Cause,
    #[serde(default)]
    pub detail: Detail,
    pub of: Option<Vec<SettingKind>>,
    pub has: Vec<Vec<Word>>,
    #[serde(default)]
    pub lacks: Vec<Word>,
}

#[derive(Default, Deserialize)]
pub struct Wordings {
    wording: Vec<Wording>,
    topic: Vec<Topic>,
    pub notice: Vec<Wording>,
    pub rule: Vec<Rule>,
}

pub const SOURCE: &str = include_str!("wordings.toml");

/// A test shows that it parses.
pub static WORDINGS: LazyLock<Wordings> = LazyLock::new(|| toml::from_str(SOURCE).unwrap_or_default());

/// One for each pattern, in the file's order.
pub static COMPILED: LazyLock<Vec<(&Wording, Regex)>> = LazyLock::new(|| {
    let each =
        |wording: &'static Wording| wording.patterns.iter().map(move |pattern| (wording, compiled(pattern)));
    WORDINGS.wording.iter().flat_map(each).collect()
});

pub static TOPICS: LazyLock<Vec<(OtherTopic, Regex)>> = LazyLock::new(|| {
    WORDINGS
        .topic
        .iter()
        .map(|topic| (topic.about, compiled(&topic.patterns.join("|"))))
        .collect()
});

/// Every repeat is bounded, which keeps a search for all matches linear.
fn compiled(pattern: &str) -> Regex {
    static ANY_FIELD: LazyLock<String> = LazyLock::new(|| {
        // "Thinking" stands in too many sentences for a pattern to tell what is said of it.
        let named = FIELDS
            .iter()
            .filter(|field| !matches!(field.setting, SettingKind::Thinking | SettingKind::ThinkingType));
        let mut fields: Vec<_> =
            named.flat_map(|field| field.spellings()).map(|it| regex::escape(&it)).collect();
        fields.sort_by_key(|spelling| std::cmp::Reverse(spelling.replace('\\', "").len()));
        fields.dedup();
        fields.join("|")
    });
    let holes = [
        ("{effort}", "effort", "[a-z0-9_.-]{1,20}?"),
        ("{level}", "effort", &LEVELS.join("|")),
        ("{field}", "field", &ANY_FIELD),
        ("{model}", "model", "[a-z0-9_.:/@-]{1,120}?"),
        ("{digest}", "digest", "modelcap_[0-9a-f]{8,64}"),
        ("{list}", "list", ""),
        ("{quoted}", "quoted", ""),
        ("{name}", "name", ""),
        ("{key}", "key", ""),
        ("{platform}", "platform", ""),
    ];
    let mut source = pattern.to_lowercase().replace([' ', '\''], "").replace('…', ".{0,60}?");
    for (n, (hole, group, body)) in holes.into_iter().enumerate() {
        // A hole may occur in several alternatives, and each group needs a name of its own.
        while let Some(at) = source.find(hole) {
            source.replace_range(at..at + hole.len(), &format!("(?P<{group}_{n}_{at}>{body})"));
        }
    }
    byte_regex(&source)
}
