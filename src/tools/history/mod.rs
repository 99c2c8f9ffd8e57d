//! A catalog's commits: what each did, which one blocked each Run, and the way back.

mod merged;
mod own_tasks;
mod restore;
mod timeline;
mod verdicts;
mod versions;
mod words;

pub use restore::{Choice, Restoration};
pub use timeline::{History, Milestone};
