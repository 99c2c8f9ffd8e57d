//! The Review sheet.

mod changes;
mod history;
mod json;
mod sheet;
mod tasks;

pub use sheet::show;
