//! Reads Eigent's *journal*, the SQLite database of its tasks, and never writes to it.
//!
//! The journal says which tasks may resume, which have failed, and which model and effort each one used. A
//! JSON report of `modelcap doctor` can serve as the journal of another machine.

mod columns;
mod database;
mod environment;
mod error;
mod failures;
mod folder;
mod history;
mod named;
mod reports;
mod tasks;

pub use database::{files_of, is_database};
pub use error::JournalError;
pub use failures::failures;
pub use history::{CallEnd, History, ModelCall, TaskRecord, history};
pub use named::{NamedJournals, read_all};
pub use tasks::read;

#[cfg(test)]
mod tests;
