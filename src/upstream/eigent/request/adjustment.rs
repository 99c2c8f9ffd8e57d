//! The changes that Eigent makes to a model's configuration when it builds a request, worded for the user.
//! An example is "thinking_effort is moved to reasoning_effort."

use std::fmt;

/// What happened at one place of the configuration, such as `extra_body.reasoning.effort`.
///
/// It names places only, and never holds one of the user's values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Adjustment {
    Added(&'static str),
    Moved { from: String, to: String },
    Overridden { place: String, by: &'static str },
    Dropped { place: String, because: &'static str },
}

impl fmt::Display for Adjustment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Added(place) => write!(f, "{place} is added."),
            Self::Moved { from, to } => write!(f, "{from} is moved to {to}."),
            Self::Overridden { place, by } => write!(f, "{place} is overridden by {by}."),
            Self::Dropped { place, because } => write!(f, "{place} is dropped, because {because}."),
        }
    }
}
