//! The errors of reading Eigent's journal, or a report of `modelcap doctor` that serves as one.
//!
//! The journal is Eigent's SQLite database of tasks. Doctor's report is JSON that lists the interrupted tasks
//! of the machine on which it was made.

use std::io;

use rusqlite::ErrorCode;

use crate::system::files::ReadError;

/// The first version of the journal's schema that stores a task's environment.
const OLDEST_SCHEMA: i64 = 6;
/// The last version of the schema that Modelcap is known to read.
const NEWEST_SCHEMA: i64 = 42;

/// Why a journal gave no tasks. The messages are shown to the user.
#[derive(Debug, thiserror::Error)]
pub enum JournalError {
    #[error("there is no such file")]
    Missing,
    #[error("this folder holds no run journal, and no JSON report of doctor's")]
    EmptyFolder,
    #[error("this is no run journal: it isn't an SQLite database")]
    NotDatabase,
    #[error("this database is no run journal: it has no table of tasks")]
    NotJournal,
    /// The tables lack something that is needed. It holds the journal's schema version.
    #[error(
        "this journal has schema version {0}, whose layout Modelcap can't read \
         (it knows {OLDEST_SCHEMA} to {NEWEST_SCHEMA})"
    )]
    Schema(i64),
    /// A report of doctor's is unusable. The words say why, as in "lists no tasks".
    #[error("this report {0}. Make it again there, with `modelcap doctor --format json`")]
    Report(&'static str),
    #[error(
        "this report couldn't read its machine's journal. There, `modelcap doctor --format json` says why"
    )]
    NoTasks,
    #[error("another program keeps the journal locked. Try again, or close that program")]
    Locked,
    #[error("SQLite can't read it: {0}")]
    Sqlite(rusqlite::Error),
    #[error(transparent)]
    Io(io::Error),
    /// A report's file can't be read as text.
    #[error(transparent)]
    File(ReadError),
}

impl From<rusqlite::Error> for JournalError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::NotDatabase,
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Locked,
            _ => Self::Sqlite(error),
        }
    }
}

impl From<io::Error> for JournalError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::NotFound { Self::Missing } else { Self::Io(error) }
    }
}
