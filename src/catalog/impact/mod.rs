//! Compares two versions of a catalog or an override: which digests change, why, and whether interrupted
//! tasks still resume. Start at `comparison`.
//!
//! A digest is a fingerprint of a model's entry and of the catalog's revision, and a task resumes only if its
//! digest is still the same. Hashing is slow, so entries are compared as typed values, and a digest is
//! computed only when it is needed.

mod change;
mod compared_file;
mod comparison;
mod invalid;
mod pattern;
mod verdicts;
mod words;

#[cfg(test)]
pub mod tests;

pub use change::{BeforeAfter, ChangeKind, DigestCause, EntryChange, behaves_like, is_never_matched};
pub use compared_file::ComparedFile;
pub use comparison::Comparison;
pub use invalid::{InvalidEntry, Presence};
pub use pattern::{BaseLookup, Pattern};
