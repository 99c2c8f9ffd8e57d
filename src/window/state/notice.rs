//! What the window has to say in a dialog of its own, mostly when something did not work.

use std::fmt::Display;

use crate::base::redact::Shown;
use crate::base::text::sentence;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub title: Shown,
    pub text: Shown,
}

impl Notice {
    pub fn new(title: impl AsRef<str>, cause: impl Display) -> Self {
        Self { title: Shown::new(title), text: Shown::new(sentence(cause)) }
    }
}
