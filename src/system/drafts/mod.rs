//! Keeps unsaved edits on disk as drafts, so that they can be recovered after a crash.
//!
//! `file` stores and finds drafts, [`keeper`] writes one window's draft in the background, and [`withheld`]
//! keeps credentials out of a draft's texts.

mod file;
pub mod keeper;
pub mod withheld;

pub use file::{Draft, DraftLock, Orphans, lock_orphans};
