//! The error type for failures that are only ever shown to the user.
//!
//! An error that a caller has to tell apart from others is an enum in its own module.

use std::fmt::{self, Display};
use std::path::Path;

use serde::Serialize;

use crate::base::redact::{Show, Shown};

/// Why something failed, as a phrase in lower case and without a full stop. Its secrets are masked already.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ErrorMessage(Shown);

impl ErrorMessage {
    /// Masks `cause` and puts it on one line.
    pub fn new(cause: impl Display) -> Self {
        Self(Shown::new(cause.to_string()))
    }

    /// A failure to do something to a file, such as "can't read models.json: it is a folder".
    pub fn cannot(verb: &str, path: &Path, cause: impl Display) -> Self {
        Self::new(cause).for_file(verb, path)
    }

    /// Like [`Self::cannot`], for a cause that is an `ErrorMessage` already.
    pub fn for_file(self, verb: &str, path: &Path) -> Self {
        self.context(format!("can't {verb} {}", path.display()))
    }

    /// Puts `context` and a colon in front. `context` is masked apart from the message. Otherwise a context
    /// that ends in a name like `team-key` would make the message's first word look like a secret.
    pub fn context(self, context: impl Show) -> Self {
        Self(Shown::labelled(context, self.0))
    }

    /// Appends our own words, which have to bring their own space or punctuation.
    pub fn followed_by(self, words: &'static str) -> Self {
        Self(self.0 + words)
    }

    /// The message with a capital letter and a full stop.
    pub fn to_sentence(&self) -> Shown {
        self.0.clone().into_sentence()
    }
}

impl From<String> for ErrorMessage {
    fn from(text: String) -> Self {
        Self(Shown::new(text))
    }
}

impl From<&'static str> for ErrorMessage {
    fn from(text: &'static str) -> Self {
        Self(Shown::from(text))
    }
}

impl From<Shown> for ErrorMessage {
    fn from(text: Shown) -> Self {
        Self(text.on_one_line())
    }
}

impl Show for ErrorMessage {
    fn shown(&self) -> Shown {
        self.0.clone()
    }
}

impl Display for ErrorMessage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for ErrorMessage {}
