//! The Edit page.

mod changes;
mod entries;
mod file_form;
mod find;
mod flags;
mod form;
mod history;
mod many;
mod page;
mod plan;
mod problems;
mod profile;
mod report;
mod runs;
mod runs_model;
mod source;

pub use page::{is_searching, show};
