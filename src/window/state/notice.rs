//! What the window has to say when something did not work.

use std::fmt::Display;

use crate::base::redact::Shown;
use crate::base::text::sentence;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FailureNotice {
    pub title: Shown,
    pub text: Shown,
}

impl FailureNotice {
    pub fn new(title: impl AsRef<str>, cause: impl Display) -> Self {
        Self { title: Shown::new(title), text: Shown::new(sentence(cause)) }
    }
}
