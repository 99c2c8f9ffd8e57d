//! The platform that a name which CAMEL does not know was probably meant to be.

use crate::upstream::camel::{Client, known_platforms};
use crate::upstream::eigent::{names, platforms};

/// What other tools call Eigent's platforms, without punctuation.
const OTHER_NAMES: [(&str, &str); 17] = [
    ("google", "gemini"),
    ("googleai", "gemini"),
    ("vertex", "gemini"),
    ("vertexai", "gemini"),
    ("claude", "anthropic"),
    ("bedrock", "aws-bedrock"),
    ("aws", "aws-bedrock"),
    ("amazonbedrock", "aws-bedrock"),
    ("bedrockconverse", "aws-bedrock-converse"),
    ("azureopenai", "azure"),
    ("azureai", "azure"),
    ("dashscope", "tongyi-qianwen"),
    ("alibaba", "tongyi-qianwen"),
    ("kimi", "moonshot"),
    ("glm", "zhipuai"),
    ("baidu", "qianfan"),
    ("togetherai", "together"),
];

/// No platform's name is near this long, and the distance is quadratic.
const LONGEST: usize = 40;

/// The name as an entry must have it, which is the one after aliasing.
pub fn nearest_platform(name: &str) -> Option<&'static str> {
    let typed = Some(letters(name)).filter(|typed| (1..=LONGEST).contains(&typed.len()))?;
    let offered =
        platforms::OFFERED.iter().flat_map(|offered| [(offered.id, offered.id), (offered.label, offered.id)]);
    let spellings =
        offered.chain(OTHER_NAMES).chain(names::ALIASES).chain(known_platforms().map(|id| (id, id)));
    // Two edits would turn any short name into any other.
    let allowed = (typed.len() / 3).min(2);
    let distance = |(spelling, platform): (&str, &'static str)| {
        let spelling = letters(spelling);
        let is_near = spelling.len().abs_diff(typed.len()) <= allowed;
        let edits =
            is_near.then(|| strsim::osa_distance(&typed, &spelling)).filter(|edits| *edits <= allowed)?;
        Some((edits, names::alias(platform)))
    };
    let found = spellings.filter_map(distance).min_by_key(|(edits, _)| *edits);
    found.map(|(_, platform)| platform).filter(|platform| Client::of(platform) != Client::Unknown)
}

fn letters(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).take(LONGEST + 1).map(|c| c.to_ascii_lowercase()).collect()
}
