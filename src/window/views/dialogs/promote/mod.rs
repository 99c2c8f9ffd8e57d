//! The dialog that takes entries into the open catalog from another version of it.

mod dialog;
mod table;

pub use dialog::show;
