//! Reads what a customer sends, such as a paste, a log, a zip or a journal, into the items of a case.
//!
//! Start at `input`. Each [`CaseItem`] is read and searched only once, when it is added, so that explaining
//! the case again costs little.

// From a file or a paste to items.
mod archive;
mod bytes;
mod case_item;
mod input;
mod journal_item;
pub(super) mod limits;
mod progress;
mod text_kind;

// Finding and counting the errors in a text.
mod echoes;
mod failures;
mod line_index;
mod log;
mod log_line;
mod missing_responses;
mod records;
mod search;
mod serial_numbers;
mod tally;
mod timestamps;

// What else a text gives away.
mod clues;
mod mentioned_names;

pub use case_item::{CaseItem, CaseItemContent, CaseItemKind};
pub use clues::Clues;
pub use input::{read_file, read_path};
pub use limits::{MAX_PASTE, Unreadable};
pub use log::Log;
pub use log_line::LogLine;
pub use mentioned_names::MentionedNames;
