//! The API key that Verify sends, and the environment variable that it can come from. The types here keep the
//! key from being printed, stored or repeated by accident.

use std::fmt;

use foldhash::HashSet;

use crate::base::error::ErrorMessage;
use crate::base::redact::{MASK, Shown};

/// A word gives the key away if it shares this many characters in a row with it.
const PIECE_LENGTH: usize = 5;
/// How many characters of the key's start or end give it away beside a star, as in `abcd****wxyz`.
const STARRED_EDGE_LENGTH: usize = 4;
/// A longer "variable name" may be a key that was given by mistake.
const MAX_USUAL_VARIABLE_LENGTH: usize = 40;

/// An API key of printable ASCII, which is never empty. It has no `Display` and no `Serialize` on purpose,
/// and its `Debug` shows only a mask.
#[derive(Clone)]
pub struct ApiKey(String);

/// Why a text can't be used as a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum KeyError {
    #[error("the key is empty")]
    Empty,
    #[error("the key has a space, a line break or an unusual character in it. Copy it again")]
    Malformed,
}

impl ApiKey {
    pub fn new(typed: &str) -> Result<Self, KeyError> {
        let key = typed.trim();
        if key.is_empty() {
            return Err(KeyError::Empty);
        }
        if !key.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(KeyError::Malformed);
        }
        Ok(Self(key.to_owned()))
    }

    /// The key itself. Use it for a request's header, and for nothing else.
    pub(super) fn expose(&self) -> &str {
        &self.0
    }

    /// Masks each word of `text` that has a piece of the key in it. Looking for the whole key isn't enough,
    /// because endpoints repeat it cut short, starred or escaped.
    pub(super) fn mask_in(&self, text: &str) -> String {
        let key = self.0.to_ascii_lowercase();
        let piece_length = key.len().min(PIECE_LENGTH);
        let pieces: HashSet<&[u8]> = key.as_bytes().windows(piece_length).collect();
        let edge_length = key.len().min(STARRED_EDGE_LENGTH);
        let starred_start = format!("{}*", &key[..edge_length]);
        let starred_end = format!("*{}", &key[key.len() - edge_length..]);

        let mut words = Vec::new();
        for word in text.split_whitespace() {
            let unescaped = word.to_ascii_lowercase().replace('\\', "");
            let has_piece = unescaped.as_bytes().windows(piece_length).any(|piece| pieces.contains(piece));
            let has_starred_edge = unescaped.contains(&starred_start) || unescaped.contains(&starred_end);
            words.push(if has_piece || has_starred_edge { MASK } else { word });
        }
        words.join(" ")
    }
}

impl fmt::Debug for ApiKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(MASK)
    }
}

/// The name of the environment variable that holds a key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyVariable(String);

impl KeyVariable {
    /// Returns `None` for a text that no shell takes as a variable's name. Such a text is often the key
    /// itself.
    pub fn new(name: &str) -> Option<Self> {
        let has_valid_start = name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_');
        let has_valid_characters = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if !has_valid_start || !has_valid_characters {
            return None;
        }
        Some(Self(name.to_owned()))
    }

    pub fn shown(&self) -> Shown {
        Shown::new(&self.0)
    }

    /// Reads the key from the environment.
    pub fn read(&self) -> Result<ApiKey, ErrorMessage> {
        let name = self.name_for_errors();
        let Some(value) = std::env::var_os(&self.0) else {
            return Err(format!("the environment variable {name} isn't set").into());
        };
        ApiKey::new(&value.to_string_lossy())
            .map_err(|error| format!("in the environment variable {name}, {error}").into())
    }

    /// An error repeats the name only if it looks like a usual variable, in case it is the key itself.
    fn name_for_errors(&self) -> &str {
        let has_lowercase = self.0.bytes().any(|byte| byte.is_ascii_lowercase());
        if has_lowercase || self.0.len() > MAX_USUAL_VARIABLE_LENGTH {
            return "that was named";
        }
        &self.0
    }
}

impl Default for KeyVariable {
    fn default() -> Self {
        Self("API_KEY".to_owned())
    }
}
