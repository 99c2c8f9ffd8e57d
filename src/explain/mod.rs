//! A pasted error turned into a cause, cures and a reply. Imports eigent, redact and escape.
//!
//! [`read`] runs once per paste. [`answer`] is redone when the catalog or the picked model changes.

mod answer;
mod context;
mod edits;
mod explanation;
mod finding;
mod provider;
mod read;
mod refusal;
mod resume;
mod silence;
mod squeezed;
mod strict;
mod surroundings;
mod templates;
#[cfg(test)]
mod tests;

pub use answer::answer;
pub use context::Context;
pub use explanation::{Cure, Edit, Explanation};
pub use finding::{Cause, Finding};
pub use read::{MAX_PASTE, TooLong, read};
pub use silence::no_effect;
