//! Prints a plan, which says what a change to a catalog does to new and interrupted tasks. `diff`, `use` and
//! every command that writes a catalog share this, in all three formats.

mod blocks;
mod json;
mod summary;

pub use json::{EntryJson, PlanJson, TaskJson};
pub use summary::PlanOutput;
