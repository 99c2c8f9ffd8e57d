//! Opens Eigent's journal without changing it, leaving files beside it, or holding up a running Eigent.
//!
//! The journal is an SQLite database, usually in WAL mode. In that mode the newest changes are in a *log*
//! beside it, `NAME-wal`, and `NAME-shm` is the log's *index*. A running Eigent has both, but a copied
//! journal may not.

use std::fmt::Write;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use super::error::JournalError;
use crate::system::paths;

/// Every SQLite database starts with these bytes.
const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";
/// The byte at this offset is [`WAL_MODE`] if the database is in WAL mode.
const MODE_OFFSET: usize = 18;
const WAL_MODE: u8 = 2;

const LOG_SUFFIX: &str = "-wal";
const INDEX_SUFFIX: &str = "-shm";

/// The name of SQLite's file layer that takes no locks.
const LOCKLESS_VFS: &str = if cfg!(windows) { "win32-none" } else { "unix-none" };
/// How long to wait for a program that has locked the journal.
const BUSY_TIMEOUT: Duration = Duration::from_secs(5);

/// Whether the file starts like an SQLite database.
pub fn is_database(path: &Path) -> bool {
    read_header(path).is_ok_and(|header| header.starts_with(SQLITE_MAGIC))
}

/// The files that change when a journal does: the database itself, and the log that a running Eigent writes
/// to.
pub fn database_and_log(path: &Path) -> [PathBuf; 2] {
    [path.to_owned(), with_suffix(&paths::real(path), LOG_SUFFIX)]
}

/// Opens a journal for reading. The connection is inside one transaction, so every query sees the same
/// moment.
pub fn open(path: &Path) -> Result<Connection, JournalError> {
    let path = paths::real(path);
    let is_wal_mode = read_header(&path)?.get(MODE_OFFSET) == Some(&WAL_MODE);
    let has_log = with_suffix(&path, LOG_SUFFIX).exists();
    let has_index = with_suffix(&path, INDEX_SUFFIX).exists();

    // Left to itself, SQLite would create a missing log or index, or fail in a read-only folder.
    let database = if is_wal_mode && !has_log {
        connect(&path, "&immutable=1")?
    } else if has_log && !has_index {
        connect_with_index_in_memory(&path)?
    } else {
        connect(&path, "")?
    };

    database.busy_timeout(BUSY_TIMEOUT)?;
    database.execute_batch("BEGIN")?;
    if !has_table(&database, "runs")? {
        return Err(JournalError::NotJournal);
    }
    Ok(database)
}

pub fn has_table(database: &Connection, table: &str) -> rusqlite::Result<bool> {
    database.table_exists(None::<&str>, table)
}

/// Opens the database read-only. `more_parameters` is added to the end of its URI.
fn connect(path: &Path, more_parameters: &str) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    Connection::open_with_flags(format!("{}?mode=ro{more_parameters}", file_uri(path)), flags)
}

/// In exclusive locking mode, SQLite builds the log's index in memory. With the lockless file layer, no lock
/// is really taken.
fn connect_with_index_in_memory(path: &Path) -> rusqlite::Result<Connection> {
    let database = connect(path, &format!("&vfs={LOCKLESS_VFS}"))?;
    // Closing the connection must not move the log's changes into the database.
    database.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    database.pragma_update(None, "locking_mode", "exclusive")?;
    Ok(database)
}

/// The file's first bytes, up to and including the one at [`MODE_OFFSET`].
fn read_header(path: &Path) -> Result<Vec<u8>, JournalError> {
    if !path.metadata()?.is_file() {
        return Err(JournalError::NotDatabase);
    }
    let mut header = Vec::new();
    File::open(path)?.take(MODE_OFFSET as u64 + 1).read_to_end(&mut header)?;
    Ok(header)
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    PathBuf::from(name)
}

/// The path as a `file:` URI, with everything but letters, digits and slashes percent-encoded.
fn file_uri(path: &Path) -> String {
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
