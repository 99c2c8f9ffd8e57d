//! Two catalogs compared: which digests move, why, and what Resume does.
//!
//! Typed values are compared, and only a digest that is shown gets hashed.

mod change;
mod comparison;
mod groups;
mod pattern;
mod runs;
#[cfg(test)]
pub mod tests;
mod verdicts;
mod words;

pub use change::{BeforeAfter, Cause, ChangeKind, EntryChange, behaves_like};
pub use comparison::{Comparison, InvalidEntry, Presence, Risk, Version};
pub use groups::Group;
pub use pattern::Pattern;
pub use runs::{JOURNAL_CAVEAT, RunImpact, RunsImpact};
