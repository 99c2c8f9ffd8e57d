//! How Eigent compares and aliases platform and model names.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::base::redact::{self, Shown};

/// The normalised names that identify an entry. Show them through [`Scope::masked`] or `Display`.
#[derive(Clone, Debug)]
pub struct Scope {
    pub platform: Arc<str>,
    pub model: Arc<str>,
    /// Only if it differs. A key that was pasted as a name cannot be recognised once it is lower-cased.
    spelling: Option<Arc<Spelling>>,
}

#[derive(Debug)]
struct Spelling {
    platform: String,
    model: String,
}

impl Scope {
    pub fn new(platform: &str, model: &str) -> Self {
        let (platform, model) = (strip(platform), strip(model));
        let is_lower = |name: &str| name.bytes().all(|b| b.is_ascii() && !b.is_ascii_uppercase());
        if is_lower(platform) && is_lower(model) {
            return Self { platform: platform.into(), model: model.into(), spelling: None };
        }
        let spelling = Some(Arc::new(Spelling { platform: platform.into(), model: model.into() }));
        Self { platform: lower(platform).into(), model: lower(model).into(), spelling }
    }

    /// The platform and the model in the case in which they were written.
    pub fn written(&self) -> (&str, &str) {
        self.spelling
            .as_ref()
            .map_or((&self.platform, &self.model), |as_typed| (&as_typed.platform, &as_typed.model))
    }

    /// The platform for a request that is to reach this scope. A key in its place keeps the case by which it is masked.
    pub fn requested_platform(&self) -> &str {
        Some(self.written().0)
            .filter(|written| redact::holds_credential(written))
            .unwrap_or(&self.platform)
    }

    /// The same names without credentials, for showing. It finds no entry.
    pub fn masked(&self) -> Self {
        let (platform, model) = self.written();
        let masked = |name| redact::normalised(name, lower).into();
        Self { platform: masked(platform), model: masked(model), spelling: None }
    }

    /// `platform/model`, however long the names are.
    pub fn shown(&self) -> Shown {
        let (platform, model) = self.written();
        let shown = |name| match self.spelling {
            None => Shown::name(name),
            Some(_) => Shown::new(lower(&Shown::name(name))),
        };
        shown(platform) + "/" + &shown(model)
    }

    fn key(&self) -> (&str, &str) {
        (&self.platform, &self.model)
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shown().fmt(f)
    }
}

impl Eq for Scope {}

impl PartialEq for Scope {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Ord for Scope {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for Scope {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Scope {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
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

/// Whether a request's `api_url` is Eigent Cloud.
pub fn is_cloud(api_url: &str) -> bool {
    api_url.contains("eigent-proxy") || api_url.contains("proxy.eigent.ai")
}
