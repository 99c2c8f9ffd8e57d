//! The Review sheet, a dialog that shows what the edits to the open file would do. `sheet` draws its frame,
//! and each of the other modules draws one tab.

mod changes;
mod history;
mod json;
mod laptops;
mod sheet;
mod tasks;

pub use sheet::show;
