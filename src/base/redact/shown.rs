//! Text that is fit to show. All output takes a [`Shown`], so masking can't be forgotten.
//!
//! The constructors differ in how much they mask. The other methods join or format text that is masked
//! already, and don't mask it again.

use std::borrow::Borrow;
use std::fmt;
use std::ops::{Add, AddAssign, Deref};
use std::path::Path;

use serde::Serialize;
use serde_json::Value;

use super::credentials::{mask_credentials, mask_credentials_in_sentence, mask_known_credentials, mask_path};
use super::private::mask_credentials_and_places;
use super::values::{Hide, mask_json, mask_report};
use crate::base::text::{escape, sentence};

/// A name is shown whole up to this many characters, which is more than Eigent allows.
const MAX_NAME_CHARS: usize = 300;
/// How many characters are kept from the end of a longer name. Names often differ only there, as in `-eu` and
/// `-us`.
const NAME_END_CHARS: usize = 60;
/// How many characters are kept from the start of a longer name. One is left for the ellipsis.
const NAME_START_CHARS: usize = MAX_NAME_CHARS - NAME_END_CHARS - 1;
/// How many bytes at each end of a longer name are searched for credentials. It is far more than is kept, so
/// that the cut doesn't leave half a key unrecognised.
const NAME_SEARCH_BYTES: usize = 8 * MAX_NAME_CHARS;

/// Text with no credential in it, and no character that would steer a terminal.
/// It is only for showing, and never goes back into a document.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Shown(String);

impl Shown {
    /// Masks credentials, and escapes line breaks so that the text is one line. Digests and paths are left
    /// alone.
    pub fn new(text: impl AsRef<str>) -> Self {
        Self(escape::hidden_chars(mask_credentials(text.as_ref())))
    }

    /// For a sentence of Modelcap's that was a `Shown` before it was stored as a plain string, as in the
    /// report of `modelcap doctor`. It is masked again, but an ordinary word after a colon isn't taken for a
    /// key's value: in "team-key: The catalog is invalid", "The" stays.
    pub fn stored_sentence(sentence: &str) -> Self {
        Self(escape::hidden_chars(mask_credentials_in_sentence(sentence)))
    }

    /// Like [`Self::new`], but keeps line breaks.
    pub fn lines(text: impl AsRef<str>) -> Self {
        Self(escape::hidden_chars_in_lines(&mask_credentials(text.as_ref())))
    }

    /// Like [`Self::new`], but also masks what identifies someone: hosts, email addresses and home folders.
    pub fn anonymous(text: impl AsRef<str>) -> Self {
        Self(escape::hidden_chars(mask_credentials_and_places(text.as_ref())))
    }

    /// Like [`Self::anonymous`], but keeps line breaks.
    pub fn anonymous_lines(text: impl AsRef<str>) -> Self {
        Self(escape::hidden_chars_in_lines(&mask_credentials_and_places(text.as_ref())))
    }

    /// Like [`Self::new`], but leaves out the middle of a very long name. The cost doesn't grow with the
    /// length.
    pub fn name(text: impl AsRef<str>) -> Self {
        let text = text.as_ref();
        if is_short_name(text) {
            return Self::new(text);
        }

        let masked_start = mask_credentials(&text[..text.floor_char_boundary(NAME_SEARCH_BYTES)]);
        let masking_made_it_short = text.len() <= NAME_SEARCH_BYTES && is_short_name(&masked_start);
        if masking_made_it_short {
            return Self(escape::hidden_chars(masked_start));
        }
        let end_offset = text.ceil_char_boundary(text.len().saturating_sub(NAME_SEARCH_BYTES));
        let masked_end = mask_credentials(&text[end_offset..]);

        let start: String = masked_start.chars().take(NAME_START_CHARS).collect();
        let end = last_chars(&masked_end, NAME_END_CHARS);
        Self(escape::hidden_chars(format!("{start}…{end}")))
    }

    /// For text that looks random by nature, such as a task's id or a git revision. A credential in it is
    /// masked only if its prefix or the name in front of it gives it away.
    pub fn id(text: impl AsRef<str>) -> Self {
        Self(escape::hidden_chars(mask_known_credentials(text.as_ref())))
    }

    /// For a path, whose folders may look random without being keys.
    pub fn path(path: &Path) -> Self {
        Self(escape::hidden_chars(mask_path(&path.to_string_lossy())))
    }

    /// One line of JSON that parses to `value`, except that its credentials are masked.
    pub fn json(value: &Value) -> Self {
        let masked = mask_json(value, Hide::Credentials);
        Self(escape::json(&masked.to_string()))
    }

    /// Like [`Self::json`], for a command's whole output, which has sentences of Modelcap's in it.
    pub fn report_json(report: &Value) -> Self {
        Self(escape::json(&mask_report(report).to_string()))
    }

    /// Like [`Self::json`], but indented over several lines.
    pub fn pretty_json(value: &Value) -> Self {
        let masked = mask_json(value, Hide::Credentials);
        Self(escape::json(&format!("{masked:#}")))
    }

    pub fn join(parts: impl IntoIterator<Item = impl Borrow<Self>>, separator: &'static str) -> Self {
        let mut joined = String::new();
        for (index, part) in parts.into_iter().enumerate() {
            if index > 0 {
                joined += separator;
            }
            joined += &part.borrow().0;
        }
        Self(joined)
    }

    /// "`label`: `text`", with each part masked by itself.
    ///
    /// Use this, not `format!`, after a name that the user chose. Masked as one string, "team-key: The
    /// catalog" looks like a key and its value, and "The" would be hidden.
    pub fn labelled(label: impl Show, text: impl Show) -> Self {
        label.shown().on_one_line() + ": " + &text.shown()
    }

    /// Gives the text a capital letter and a full stop.
    pub fn into_sentence(self) -> Self {
        Self(sentence(self.0))
    }

    /// Writes each line break as `\n`.
    pub fn on_one_line(self) -> Self {
        Self(escape::hidden_chars(self.0))
    }

    /// Puts `margin` before each line.
    pub fn indented(&self, margin: &'static str) -> Self {
        let lines: Vec<_> = self.0.lines().map(|line| [margin, line].concat()).collect();
        Self(lines.join("\n"))
    }

    /// Escapes the text as one line of Markdown prose, which is safe in a table cell too.
    pub fn markdown(&self) -> Self {
        Self(escape::markdown(&self.0))
    }

    /// Puts the text in a Markdown code block. The fence is longer than any row of backticks in the text, so
    /// nothing inside can close it.
    pub fn fenced(&self, language: &'static str) -> Self {
        const MIN_FENCE_LENGTH: usize = 3;
        let most_backticks = self.0.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(MIN_FENCE_LENGTH.max(most_backticks + 1));
        let code = self.0.trim_end_matches('\n');
        Self(format!("{fence}{language}\n{code}\n{fence}"))
    }

    /// Escapes the text for a GitHub workflow command, either as a property's value or as the message.
    pub fn escaped_for_workflow(&self, is_property: bool) -> Self {
        if is_property {
            Self(escape::workflow_property(&self.0))
        } else {
            Self(escape::workflow_message(&self.0))
        }
    }
}

/// Whether a name has at most [`MAX_NAME_CHARS`] characters. This never reads further than that.
fn is_short_name(name: &str) -> bool {
    name.len() <= MAX_NAME_CHARS || name.chars().nth(MAX_NAME_CHARS).is_none()
}

/// The last `count` characters of `text`, or all of it if it has fewer.
fn last_chars(text: &str, count: usize) -> &str {
    match text.char_indices().rev().take(count).last() {
        Some((start, _)) => &text[start..],
        None => "",
    }
}

/// Text that tables and widgets accept. A plain string is masked on its way in, and a [`Shown`] stays as it
/// is.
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

/// A string literal is the program's own text, so it isn't masked.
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

/// `+` accepts what `+=` does: another `Shown` or a string literal, but no text that could be unmasked.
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
