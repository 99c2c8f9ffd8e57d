//! Keeps credentials out of recovery drafts, and puts them back when a draft is recovered.
//!
//! [`store()`] *withholds* each value that may be a credential: it leaves a *note* in the value's place.
//! The note has a *label*, made of hashes, by which [`restore()`] finds the value in the user's file on disk.
//! So the only values that can't come back are those that the file doesn't have, such as a key that was typed
//! after the last save.

mod entry_only;
mod labels;
mod note_choice;
mod notes;
mod numbered_notes;
mod restore;
mod sensitive;
mod store;
mod texts;

pub use restore::restore;
pub use store::store;
pub use texts::{DraftTexts, RestoredTexts, StoredTexts};

#[cfg(test)]
mod tests;
