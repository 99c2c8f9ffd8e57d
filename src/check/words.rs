//! Guessing which of Eigent's words was meant, and deciding what a message may repeat.

use crate::eigent::{Effort, Field, Transport};
use crate::json::Node;
use crate::redact;

#[derive(Clone, Copy)]
pub struct Guess<T> {
    pub meant: T,
    /// Only case, padding, separators or a known alias differ.
    pub is_certain: bool,
}

pub fn closest<T: Copy>(
    written: &str,
    among: &[T],
    spelling: impl Fn(T) -> &'static str,
) -> Option<Guess<T>> {
    let bare =
        |text: &str| text.to_lowercase().replace(|c: char| c.is_whitespace() || "_-./".contains(c), "");
    let written = bare(Some(written).filter(|text| text.len() <= 64)?);
    let distances = among.iter().map(|&word| (strsim::osa_distance(&written, &bare(spelling(word))), word));
    let (distance, meant) = distances.min_by_key(|(distance, _)| *distance)?;
    (distance <= (spelling(meant).len() / 3).min(3)).then_some(Guess { meant, is_certain: distance == 0 })
}

pub fn effort(written: &str) -> Option<Guess<Effort>> {
    let alias = Effort::requested(&written.replace('-', "_")).map(|meant| Guess { meant, is_certain: true });
    alias.or_else(|| closest(written, &Effort::ALL, Effort::as_str))
}

pub fn transport(written: &str) -> Option<Guess<Transport>> {
    let short = matches!(written, "chat" | "completions")
        .then_some(Guess { meant: Transport::Chat, is_certain: false });
    short.or_else(|| closest(written, &Transport::ALL, Transport::as_str))
}

/// Whether a value is one of Eigent's words, or so near to one that it is no credential.
pub fn is_vocabulary(written: &str) -> bool {
    ["", "1", "1.0", "none", "minimal", "default", "auto", "null", "provider_default"].contains(&written)
        || effort(written).is_some()
        || transport(written).is_some()
        || closest(written, &Transport::ALL, Transport::parameter).is_some()
}

/// Whether a key looks like the name of a setting.
pub fn is_identifier(key: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphabetic() || "_-$. ".contains(c);
    // A name such as `context_128k` has one short number; a token scatters its digits or mixes its case.
    let unplain = key.trim_matches(is_plain);
    let has_short_number = unplain.len() <= 3
        && unplain.bytes().all(|byte| byte.is_ascii_digit())
        && !key.bytes().any(|byte| byte.is_ascii_uppercase());
    let is_name = unplain.is_empty() || has_short_number;
    Field::from_key(key).is_some() || (key.len() <= 32 && is_name && redact::credential_spans(key).is_empty())
}

/// The subject of a sentence about a value.
pub fn this_value(node: Node) -> String {
    match node.as_str() {
        Some(text) if is_vocabulary(&text) => format!("{text:?}"),
        _ => "This value".to_owned(),
    }
}

pub fn this_key(key: &str) -> String {
    if is_identifier(key) { format!("{key:?}") } else { "This key".to_owned() }
}
