//! Text that is fit to show. Output takes this type, so masking cannot be forgotten.

use std::fmt;
use std::ops::{Add, AddAssign, Deref};
use std::path::Path;

use serde::Serialize;
use serde_json::Value;

use super::{Hide, anonymous, credentials, known_credentials, scrubbed};
use crate::base::text::{escape, sentence};

/// A name is whole up to this many characters, which is more than Eigent allows.
const NAME_CHARS: usize = 300;
/// How many of them come from the end of a longer name, where its region is.
const NAME_END_CHARS: usize = 60;

/// Has no credential and no character that would steer a terminal. It never goes back into a document.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Shown(String);

impl Shown {
    /// One line. Digests and file paths are left alone.
    pub fn new(text: impl AsRef<str>) -> Self {
        Self(escape::plain(credentials(text.as_ref())))
    }

    /// Keeps its line breaks.
    pub fn lines(text: impl AsRef<str>) -> Self {
        Self(escape::plain_lines(&credentials(text.as_ref())))
    }

    /// One line that also hides whose it is: hosts and home folders.
    pub fn anonymous(text: impl AsRef<str>) -> Self {
        Self(escape::plain(anonymous(text.as_ref())))
    }

    pub fn anonymous_lines(text: impl AsRef<str>) -> Self {
        Self(escape::plain_lines(&anonymous(text.as_ref())))
    }

    /// A name of any length, at a cost that does not grow with it.
    pub fn name(text: impl AsRef<str>) -> Self {
        let text = text.as_ref();
        if text.len() <= NAME_CHARS || text.chars().nth(NAME_CHARS).is_none() {
            return Self::new(text);
        }
        // Far more is masked than is kept, so that the cut does not leave half a key unrecognised.
        let reach = 8 * NAME_CHARS;
        let start = credentials(&text[..text.floor_char_boundary(reach)]);
        if text.len() <= reach && start.chars().nth(NAME_CHARS).is_none() {
            return Self(escape::plain(start));
        }
        let end = credentials(&text[text.ceil_char_boundary(text.len().saturating_sub(reach))..]);
        let start: String = start.chars().take(NAME_CHARS - NAME_END_CHARS - 1).collect();
        let from = end.char_indices().nth_back(NAME_END_CHARS - 1).map_or(0, |(at, _)| at);
        Self(escape::plain(format!("{start}…{}", &end[from..])))
    }

    /// Something that looks random by nature, such as a Run's id or a git revision.
    pub fn id(text: impl AsRef<str>) -> Self {
        Self(escape::plain(known_credentials(text.as_ref())))
    }

    pub fn path(path: &Path) -> Self {
        Self(escape::plain(super::path(&path.to_string_lossy())))
    }

    /// One line that parses to `value`, but for its credentials.
    pub fn json(value: &Value) -> Self {
        Self(escape::json(&scrubbed(value, Hide::Credentials).to_string()))
    }

    pub fn pretty_json(value: &Value) -> Self {
        Self(escape::json(&format!("{:#}", scrubbed(value, Hide::Credentials))))
    }

    pub fn join(
        parts: impl IntoIterator<Item = impl std::borrow::Borrow<Self>>,
        separator: &'static str,
    ) -> Self {
        let mut joined = String::new();
        for (at, part) in parts.into_iter().enumerate() {
            joined.extend([if at == 0 { "" } else { separator }, part.borrow()]);
        }
        Self(joined)
    }

    /// "`label`: `text`", with each part masked by itself.
    ///
    /// Use this, not `format!`, after a name that the user chose. Masked as one string, "team-key: The catalog"
    /// looks like a key and its value, and "The" would be hidden.
    pub fn labelled(label: impl Show, text: impl Show) -> Self {
        label.shown().on_one_line() + ": " + &text.shown()
    }

    /// With a capital letter and a full stop.
    pub fn into_sentence(self) -> Self {
        Self(sentence(self.0))
    }

    /// With its line breaks written out.
    pub fn on_one_line(self) -> Self {
        Self(escape::plain(self.0))
    }

    /// With `margin` before each line.
    pub fn indented(&self, margin: &'static str) -> Self {
        Self(
            self.0
                .lines()
                .map(|line| [margin, line].concat())
                .collect::<Vec<_>>()
                .join("\n"),
        )
    }

    /// One line of Markdown prose, safe in a table cell too.
    pub fn markdown(&self) -> Self {
        Self(escape::markdown(self))
    }

    /// A Markdown code block that nothing inside can close.
    pub fn fenced(&self, language: &'static str) -> Self {
        let longest = self.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest.max(2) + 1);
        Self(format!("{fence}{language}\n{}\n{fence}", self.trim_end_matches('\n')))
    }

    /// A message or property of a GitHub workflow command.
    pub fn workflow(&self, is_property: bool) -> Self {
        Self(escape::workflow(self, is_property))
    }
}

/// What tables and widgets take. Plain text is masked on its way in, and what is [`Shown`] already stays as it is.
pub trait Show {
    fn shown(&self) -> Shown;
}

impl Show for str {
    fn shown(&self) -> Shown {
        Shown::lines(self)
    }
}

impl Show for String {
    fn shown(&self) -> Shown {
        Shown::lines(self)
    }
}

impl Show for Shown {
    fn shown(&self) -> Shown {
        self.clone()
    }
}

impl<T: Show + ?Sized> Show for &T {
    fn shown(&self) -> Shown {
        T::shown(self)
    }
}

/// The program's own words.
impl From<&'static str> for Shown {
    fn from(text: &'static str) -> Self {
        Self(text.to_owned())
    }
}

impl AddAssign<&Self> for Shown {
    fn add_assign(&mut self, more: &Self) {
        self.0 += more;
    }
}

impl AddAssign<&'static str> for Shown {
    fn add_assign(&mut self, more: &'static str) {
        self.0 += more;
    }
}

impl<T> Add<T> for Shown
where
    Self: AddAssign<T>,
{
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        self += more;
        self
    }
}

impl Deref for Shown {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl AsRef<str> for Shown {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl PartialEq<&str> for Shown {
    fn eq(&self, other: &&str) -> bool {
        self.0 == *other
    }
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
