//! Recognises Eigent's own words, and guesses which of them a misspelt word was meant as. They are an entry's
//! keys, the efforts, and the transports, which are the APIs that carry a request: Chat Completions and
//! Responses.

use super::finding::Finding;
use crate::base::text::{Guess, closest_word};
use crate::upstream::eigent::{Effort, Field, Transport};

/// The most bytes that a misspelling of one of Eigent's words can have.
const MAX_MISSPELLING_BYTES: usize = 64;

/// Text that people write by mistake for a version, an effort or a transport.
const COMMON_MISTAKES: &[&str] =
    &["", "1", "1.0", "none", "minimal", "default", "auto", "null", "provider_default"];

/// The result of reading a key or a value that should be an effort or a transport.
pub enum Spelling<T> {
    /// It is written as Eigent needs it.
    Exact(T),
    /// It is near to `meant`. The finding, which is the problem to report, has a fix that writes `meant`.
    Misspelt { meant: T, finding: Finding },
    /// It is near to nothing. The finding has no fix, because the right fix depends on where the word stands.
    Unknown(Finding),
}

/// Whether an entry can have this key, at its top level or inside its mapping or its transports.
pub fn is_entry_key(key: &str) -> bool {
    Field::from_key(key).is_some() || Effort::parse(key).is_some() || Transport::parse(key).is_some()
}

/// The effort that `written` may have been meant as.
pub fn guess_effort(written: &str) -> Option<Guess<Effort>> {
    // In a request Eigent forgives case, padding and aliases such as "ultra", so their meaning is certain.
    if let Some(meant) = Effort::parse_lenient(&written.replace('-', "_")) {
        return Some(Guess { meant, is_certain: true });
    }
    closest_word(written, &Effort::ALL, Effort::as_str)
}

/// The transport that `written` may have been meant as.
pub fn guess_transport(written: &str) -> Option<Guess<Transport>> {
    if matches!(written, "chat" | "completions") {
        return Some(Guess { meant: Transport::Chat, is_certain: false });
    }
    closest_word(written, &Transport::ALL, Transport::as_str)
}

/// Whether a value is one of Eigent's words, or so near to one that it can't be a credential. A message may
/// quote such a value. The words include each transport's parameter, such as `reasoning_effort`.
pub fn is_familiar(written: &str) -> bool {
    if written.len() > MAX_MISSPELLING_BYTES {
        return false;
    }
    is_entry_key(written)
        || COMMON_MISTAKES.contains(&written)
        || guess_effort(written).is_some()
        || guess_transport(written).is_some()
        || closest_word(written, &Transport::ALL, Transport::parameter).is_some()
}
