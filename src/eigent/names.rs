//! How Eigent compares and aliases platform and model names.

use std::fmt;
use std::sync::Arc;

/// The normalised names that identify an entry.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Scope {
    pub platform: Arc<str>,
    pub model: Arc<str>,
}

impl Scope {
    pub fn new(platform: &str, model: &str) -> Self {
        let shared = |name: &str| match strip(name) {
            name if name.bytes().all(|b| b.is_ascii() && !b.is_ascii_uppercase()) => name.into(),
            name => lower(name).into(),
        };
        Self { platform: shared(platform), model: shared(model) }
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.platform, self.model)
    }
}

/// Python's `strip().lower()`.
pub fn norm(text: &str) -> String {
    lower(strip(text))
}

/// Python's `strip()`, which also counts four separator controls as space.
pub fn strip(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || ('\u{1c}'..='\u{1f}').contains(&c))
}

/// Python 3.11's `lower()`. It knows Unicode 14, so it leaves later capitals alone.
pub fn lower(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut lowered = String::with_capacity(text.len());
    for piece in text.split_inclusive(is_later_capital) {
        let known = piece.strip_suffix(is_later_capital).unwrap_or(piece);
        lowered += &known.to_lowercase();
        lowered += &piece[known.len()..];
    }
    lowered
}

fn is_later_capital(c: char) -> bool {
    matches!(
        u32::from(c),
        0x1C89 | 0xA7CB | 0xA7CC | 0xA7CE | 0xA7D2 | 0xA7D4 | 0xA7DA | 0xA7DC
            | 0x10D50..=0x10D65
            | 0x16EA0..=0x16EB8
    )
}

const COMPATIBLE: &str = "openai-compatible-model";

/// Request spellings and the platform that each becomes. Entries are never aliased.
pub const ALIASES: [(&str, &str); 10] = [
    ("z.ai", "zhipuai"),
    ("ernie", "qianfan"),
    ("ant-ling", COMPATIBLE),
    ("apple-intelligence", COMPATIBLE),
    ("ModelArk", COMPATIBLE),
    ("grok", COMPATIBLE),
    ("llama.cpp", COMPATIBLE),
    ("meta", COMPATIBLE),
    ("nebius", COMPATIBLE),
    ("orcarouter", COMPATIBLE),
];

/// A request's platform after aliasing. The match is exact, before any trimming.
pub fn alias(platform: &str) -> &str {
    let found = ALIASES.iter().find(|(from, _)| *from == platform);
    found.map_or(platform, |(_, to)| to)
}

/// Whether a request's `api_url` is Eigent Cloud.
pub fn is_cloud(api_url: &str) -> bool {
    api_url.contains("eigent-proxy") || api_url.contains("proxy.eigent.ai")
}
