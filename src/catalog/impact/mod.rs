//! Two catalogs compared: which digests move, why, and what Resume does.
//!
//! Typed values are compared, and only a digest that is shown gets hashed.

mod change;
mod comparison;

mod pattern;

#[cfg(test)]
pub mod tests;
mod verdicts;
mod words;

pub use change::{BeforeAfter, ChangeKind, DigestCause, EntryChange, behaves_like, is_never_matched};
pub use comparison::{ComparedFile, Comparison, InvalidEntry, Presence};
pub use pattern::{Bases, Pattern};
