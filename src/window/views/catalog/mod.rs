//! The Catalog page.

mod entries;
mod file_form;
mod find;
mod flags;
mod form;
mod many;
mod page;
mod problems;
mod profile;
mod runs_model;
mod source;

pub use page::{is_searching, show};
