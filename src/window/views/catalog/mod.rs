//! The Catalog page, where the open file is edited. Start with `page`, which lays out the other parts.

mod digest_warning;
mod editor;
mod entry_form;
mod entry_list;
mod entry_row;
mod find_bar;
mod form;
mod page;
mod problems;
mod profile;
mod runs_model;
mod settings_form;
mod several_entries;
mod source;
mod source_painting;

pub use page::{is_searching, show};
