//! The file that is open, and everything that belongs to it.
//!
//! Start at `document`, which holds it all, and at `session`, which has the text and what is derived from it.

pub mod deployed;
mod deployed_sources;
pub mod deployed_watcher;
pub mod disk;
pub mod document;
pub mod draft;
pub mod editing;
mod entry_filter;
pub mod entry_list;
pub mod excerpt;
pub mod history;
pub mod navigation;
pub mod outside;
pub mod proposing;
pub mod recovery;
pub mod resolution;
mod selecting;
pub mod selection;
pub mod session;
mod session_baseline;
mod session_disk;
mod session_entries;
pub mod source;
#[cfg(test)]
mod tests;
pub mod use_here;
