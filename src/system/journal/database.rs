//! Opening a journal without changing it, leaving files beside it, or holding up a running Eigent.

use std::fmt::Write;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use crate::system::paths;

/// The first schema version that stores environments.
const OLDEST_SCHEMA: i64 = 6;
const MAGIC: &[u8] = b"SQLite format 3\0";
/// Where the header has a 2 for a database in WAL mode.
const WAL_FLAG_AT: usize = 18;
const LOCKLESS_SYSTEM: &str = if cfg!(windows) { "win32-none" } else { "unix-none" };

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
    #[error(
        "this journal has schema version {0}, whose layout Modelcap can't read (it knows {OLDEST_SCHEMA} to 42)"
    )]
    Schema(i64),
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
    #[error(transparent)]
    File(crate::system::files::ReadError),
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

pub fn is_database(path: &Path) -> bool {
    header(path).is_ok_and(|header| header.starts_with(MAGIC))
}

fn header(path: &Path) -> Result<Vec<u8>, JournalError> {
    if !path.metadata()?.is_file() {
        return Err(JournalError::NotDatabase);
    }
    let mut header = Vec::new();
    File::open(path)?.take(WAL_FLAG_AT as u64 + 1).read_to_end(&mut header)?;
    Ok(header)
}

/// A connection inside one read transaction, so that every query sees the same moment.
pub fn open(path: &Path) -> Result<Connection, JournalError> {
    let path = paths::real(path);
    let has = |ending: &str| {
        let mut name = path.clone().into_os_string();
        name.push(ending);
        Path::new(&name).exists()
    };
    let is_wal = header(&path)?.get(WAL_FLAG_AT) == Some(&2);
    let connect = |options: &str| {
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
        Connection::open_with_flags(format!("{}?mode=ro{options}", uri(&path)), flags)
    };
    // A running Eigent has both files. Without them, SQLite would make them, or fail in a read-only folder.
    let database = match (has("-wal"), has("-shm")) {
        (false, _) if is_wal => connect("&immutable=1")?,
        (true, false) => {
            // In this mode the WAL's index is built in memory. No lock is really taken.
            let database = connect(&format!("&vfs={LOCKLESS_SYSTEM}"))?;
            database.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
            database.pragma_update(None, "locking_mode", "exclusive")?;
            database
        }
        _ => connect("")?,
    };
    database.busy_timeout(Duration::from_secs(5))?;
    database.execute_batch("BEGIN")?;
    if database.table_exists(None::<&str>, "runs")? { Ok(database) } else { Err(JournalError::NotJournal) }
}

fn uri(path: &Path) -> String {
    let mut uri = String::from("file:");
    for &byte in path.as_os_str().as_encoded_bytes() {
        if byte.is_ascii_alphanumeric() || byte == b'/' {
            uri.push(char::from(byte));
        } else {
            let _ = write!(uri, "%{byte:02x}");
        }
    }
    uri
}
