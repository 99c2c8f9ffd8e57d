//! A catalog's commits: what each did, which one blocked each Run, and the way back.

mod restore;
mod timeline;
mod words;

pub use restore::{Choice, Restoration};
pub use timeline::{History, Milestone};
