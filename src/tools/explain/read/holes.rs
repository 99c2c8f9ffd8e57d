//! Compiles a pattern of `wordings.toml`, which is a regular expression with *holes* such as `{effort}`.
//!
//! Each hole becomes a named group. Spaces, quotes and capitals are dropped, as they are from the *compact*
//! text that is searched. So `Effort '{effort}' is bad` becomes `effort(?P<effort_1_6>none|minimal|…)isbad`.

use std::cmp::Reverse;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::fields::{EFFORT_WORDS, FIELDS, SettingKind};
use crate::base::text::byte_regex;

/// What a hole in a pattern captures.
#[derive(Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Hole {
    /// The rejected value. `{effort}` takes only an effort's name, and `{value}` any word.
    Effort,
    /// A known key of a request, such as `top_p`.
    Field,
    /// A model's name.
    Model,
    /// Eigent's hash of a model's entry.
    Digest,
    // The rest match no text. Each marks a position, from which the caller reads the value once the pattern
    // has matched. That suits a value with no fixed text after it, such as the model's name that ends
    // "…does not work with the specified model, {name}".
    /// The start of the accepted values.
    #[strum(serialize = "list")]
    ListStart,
    /// The start of an effort in quotes.
    #[strum(serialize = "quoted")]
    QuotedStart,
    /// The start of a model's name.
    #[strum(serialize = "name")]
    ModelStart,
    /// The start of a field's name, which needn't be a known one.
    #[strum(serialize = "key")]
    FieldStart,
    /// The start of a platform's name.
    #[strum(serialize = "platform")]
    PlatformStart,
}

impl Hole {
    /// How the names of this hole's groups start, such as `effort`.
    pub fn group_prefix(self) -> &'static str {
        self.into()
    }
}

/// Compiles a pattern for compact text, which has no spaces, quotes or capitals.
///
/// Every repeat has an upper bound, which keeps a search for all matches linear.
pub fn compile(pattern: &str) -> Regex {
    // Each row has a hole's notation, what the hole captures, and the regular expression that replaces it.
    let holes = [
        ("{value}", Hole::Effort, ANY_VALUE),
        ("{effort}", Hole::Effort, &EFFORT_WORDS.join("|")),
        ("{field}", Hole::Field, &ANY_FIELD),
        ("{model}", Hole::Model, ANY_MODEL),
        ("{digest}", Hole::Digest, ANY_DIGEST),
        ("{list}", Hole::ListStart, ""),
        ("{quoted}", Hole::QuotedStart, ""),
        ("{name}", Hole::ModelStart, ""),
        ("{key}", Hole::FieldStart, ""),
        ("{platform}", Hole::PlatformStart, ""),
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
