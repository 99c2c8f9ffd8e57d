//! An API key, kept so that it cannot be printed, stored or repeated by accident.

use std::fmt;

use crate::base::error::ErrorMessage;
use crate::base::redact::{MASK, Shown};

/// Has no `Display` and no `Serialize`.
#[derive(Clone)]
pub struct ApiKey(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum KeyError {
    #[error("the key is empty")]
    Empty,
    #[error("the key has a space, a line break or an unusual character in it. Copy it again")]
    Malformed,
}

impl ApiKey {
    pub fn new(typed: &str) -> Result<Self, KeyError> {
        match typed.trim() {
            "" => Err(KeyError::Empty),
            key if key.bytes().all(|byte| byte.is_ascii_graphic()) => Ok(Self(key.to_owned())),
            _ => Err(KeyError::Malformed),
        }
    }

    /// For the request's header, and nothing else.
    pub(super) fn expose(&self) -> &str {
        &self.0
    }

    /// Masks each word that has a piece of the key, since endpoints repeat it cut short, starred or escaped.
    pub(super) fn scrub(&self, text: &str) -> String {
        const PIECE: usize = 5;
        let key = self.0.to_ascii_lowercase();
        let length = key.len().min(PIECE);
        let pieces: foldhash::HashSet<_> = key.as_bytes().windows(length).collect();
        let (start, end) =
            (format!("{}*", &key[..length.min(4)]), format!("*{}", &key[key.len().saturating_sub(4)..]));
        let scrub = |word| {
            let plain = str::to_ascii_lowercase(word).replace('\\', "");
            let has_piece = plain.as_bytes().windows(length).any(|piece| pieces.contains(piece));
            if has_piece || plain.contains(&start) || plain.contains(&end) { MASK } else { word }
        };
        text.split_whitespace().map(scrub).collect::<Vec<_>>().join(" ")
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
    /// `None` for what no shell takes as a name, which is often the key itself.
    pub fn new(name: &str) -> Option<Self> {
        let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        is_name.then(|| Self(name.to_owned()))
    }

    pub fn shown(&self) -> Shown {
        Shown::new(&self.0)
    }

    /// The message leaves the name out unless it looks like one, in case it is the key.
    pub fn read(&self) -> Result<ApiKey, ErrorMessage> {
        let is_usual = self.0.len() <= 40 && !self.0.contains(|c: char| c.is_ascii_lowercase());
        let name = if is_usual { &self.0 } else { "that was named" };
        let value = std::env::var_os(&self.0).ok_or(format!("the environment variable {name} isn't set"))?;
        ApiKey::new(&value.to_string_lossy())
            .map_err(|error| format!("in the environment variable {name}, {error}").into())
    }
}

impl Default for KeyVariable {
    fn default() -> Self {
        Self("API_KEY".to_owned())
    }
}
