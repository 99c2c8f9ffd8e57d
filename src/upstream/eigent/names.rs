//! How Eigent compares the names of platforms and models.
//!
//! Eigent normalises a name with Python's `strip().lower()`, which differs slightly from Rust's `trim` and
//! `to_lowercase`. A [`Scope`] is the pair of normalised names that identifies an entry.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::base::redact::{self, Shown};

/// The normalised platform and model that identify an entry. Only these two are compared and hashed.
///
/// A user may have pasted an API key as a name, so show a scope through [`Scope::masked`] or `Display`.
#[derive(Clone, Debug)]
pub struct Scope {
    pub platform: Arc<str>,
    pub model: Arc<str>,
    /// The names before lowercasing, or `None` if both are lowercase ASCII already. They are kept for
    /// masking, which can't recognise an API key once it is lowercased.
    spelling: Option<Arc<Spelling>>,
}

/// A scope's names without their padding, in the case in which they were written.
#[derive(Debug)]
struct Spelling {
    platform: String,
    model: String,
}

impl Scope {
    pub fn new(platform: &str, model: &str) -> Self {
        let platform = strip(platform);
        let model = strip(model);
        if is_lowercase_ascii(platform) && is_lowercase_ascii(model) {
            return Self { platform: platform.into(), model: model.into(), spelling: None };
        }

        let spelling = Spelling { platform: platform.into(), model: model.into() };
        Self {
            platform: lower(platform).into(),
            model: lower(model).into(),
            spelling: Some(Arc::new(spelling)),
        }
    }

    /// The platform and the model, in the case in which they were written.
    pub fn written(&self) -> (&str, &str) {
        match &self.spelling {
            Some(spelling) => (&spelling.platform, &spelling.model),
            None => (&self.platform, &self.model),
        }
    }

    /// The platform to put into a request for this scope.
    ///
    /// That is the normalised name, unless it holds an API key. A key keeps its case, so that masking still
    /// recognises it.
    pub fn requested_platform(&self) -> &str {
        let (written_platform, _) = self.written();
        if redact::holds_credential(written_platform) { written_platform } else { &self.platform }
    }

    /// The same names with credentials hidden. The result is for showing, not for looking up an entry.
    pub fn masked(&self) -> Self {
        let (platform, model) = self.written();
        Self {
            platform: redact::normalise_and_mask(platform, lower).into(),
            model: redact::normalise_and_mask(model, lower).into(),
            spelling: None,
        }
    }

    /// The masked text `platform/model`. A very long name is shortened.
    pub fn shown(&self) -> Shown {
        let (platform, model) = self.written();
        self.shown_name(platform) + "/" + &self.shown_name(model)
    }

    /// Masks one of this scope's written names, and lowercases it.
    fn shown_name(&self, written_name: &str) -> Shown {
        let masked = Shown::name(written_name);
        if self.spelling.is_none() {
            return masked;
        }
        // It is masked a second time, since a key may be recognisable only in lowercase.
        Shown::new(lower(&masked))
    }

    fn comparison_key(&self) -> (&str, &str) {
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
        self.comparison_key() == other.comparison_key()
    }
}

impl Ord for Scope {
    fn cmp(&self, other: &Self) -> Ordering {
        self.comparison_key().cmp(&other.comparison_key())
    }
}

impl PartialOrd for Scope {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Scope {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.comparison_key().hash(state);
    }
}

fn is_lowercase_ascii(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase())
}

/// Does what Python's `strip().lower()` does.
pub fn normalise(text: &str) -> String {
    lower(strip(text))
}

/// Does what Python's `strip()` does. Unlike `trim`, it also removes the four ASCII separator controls.
pub fn strip(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || ('\u{1c}'..='\u{1f}').contains(&c))
}

/// Does what Python 3.11's `lower()` does. That Python knows Unicode 14, so it leaves newer capitals alone.
pub fn lower(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }

    // Whole pieces are lowercased, not single characters, because the lowercase of "Σ" depends on its place.
    let mut lowered = String::with_capacity(text.len());
    for piece in text.split_inclusive(is_capital_after_unicode_14) {
        let ordinary_part = piece.strip_suffix(is_capital_after_unicode_14).unwrap_or(piece);
        let newer_capital = &piece[ordinary_part.len()..];
        lowered.push_str(&ordinary_part.to_lowercase());
        lowered.push_str(newer_capital);
    }
    lowered
}

/// Whether Rust lowercases this character although Python 3.11 doesn't.
fn is_capital_after_unicode_14(c: char) -> bool {
    matches!(
        u32::from(c),
        0x1C89 | 0xA7CB | 0xA7CC | 0xA7CE | 0xA7D2 | 0xA7D4 | 0xA7DA | 0xA7DC
            | 0x10D50..=0x10D65
            | 0x16EA0..=0x16EB8
    )
}

/// Whether a request's `api_url` points to Eigent Cloud.
pub fn is_cloud(api_url: &str) -> bool {
    api_url.contains("eigent-proxy") || api_url.contains("proxy.eigent.ai")
}
