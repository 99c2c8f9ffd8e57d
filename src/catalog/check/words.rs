//! Guessing which of Eigent's words was meant, and deciding what a message may repeat.

use crate::base::json::Node;
use crate::base::redact;
use crate::base::redact::source::{Role, SourceToken};
use crate::base::text::{Guess, closest};
use crate::upstream::eigent::{Effort, Field, Transport};

/// Nothing longer is a slip for one of Eigent's words.
const LONGEST: usize = 64;

/// Whether a key is one that an entry has, at any level.
pub fn is_own_key(key: &str) -> bool {
    Field::from_key(key).is_some() || Effort::parse(key).is_some() || Transport::parse(key).is_some()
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
    if written.len() > LONGEST {
        return false;
    }
    is_own_key(written)
        || ["", "1", "1.0", "none", "minimal", "default", "auto", "null", "provider_default"]
            .contains(&written)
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
    is_own_key(key) || (key.len() <= 32 && is_name && !redact::holds_credential(key))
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

/// Whether a part of a file is known to be no credential, and so may stand in a log or a draft.
pub fn is_harmless(piece: &SourceToken) -> bool {
    let is_name =
        matches!(Field::from_key(piece.key), Some(Field::Platform | Field::Model | Field::Revision));
    match piece.role {
        Role::Key => is_identifier(piece.text),
        Role::Value if is_name => !piece.text.contains("://"),
        Role::Value => (!piece.is_quoted && piece.text.len() <= 4) || is_vocabulary(piece.text),
        Role::Secret => false,
        Role::Comment | Role::ConflictMarker => true,
    }
}
