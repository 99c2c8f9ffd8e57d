//! The building blocks of a report: sentences, facts, tables and code. A report is a list of [`Block`]s. This
//! module writes such a list as plain text or Markdown, and the window draws the same list as widgets.

mod block;
mod fact;
mod table;
#[cfg(test)]
mod tests;
mod tone;
mod writing;

pub use block::{Block, Note};
pub use fact::{Fact, Name};
pub use table::Table;
pub use tone::{Severity, Tone};
pub use writing::{Markup, write_blocks};
