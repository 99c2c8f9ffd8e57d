//! One open file, and all that belongs to it.

pub mod deployment;
pub mod document;
pub mod draft;
pub mod editing;
pub mod entry_list;
pub mod excerpt;
pub mod history;
pub mod outside;
pub mod selection;
pub mod session;
pub mod source;
#[cfg(test)]
mod tests;
