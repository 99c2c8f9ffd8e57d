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

pub use database::{database_and_log, is_database};
pub use error::JournalError;
pub use failures::read_failures;
pub use history::{ModelCall, ModelCallOutcome, PastTasks, TaskRecord, read_history};
pub use named::{NamedJournals, read_named};
pub use tasks::read_tasks;

#[cfg(test)]
mod tests;
