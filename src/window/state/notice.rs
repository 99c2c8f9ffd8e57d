//! What the window has to say in a dialog of its own, mostly when something did not work.

use crate::base::redact::{Show, Shown};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub title: Shown,
    pub text: Shown,
}

impl Notice {
    pub fn new(title: impl AsRef<str>, cause: impl Show) -> Self {
        Self { title: Shown::new(title), text: cause.shown().on_one_line().into_sentence() }
    }

    pub fn on_one_line(self) -> Shown {
        self.title + ". " + &self.text
    }
}
