//! Reads and writes Modelcap's own files, such as its settings and drafts.
//!
//! Each is a JSON object with a `version` key. On Unix, the files and their folders are created so that only
//! the user can read them.

use std::fs;
use std::io::{self, BufWriter, Write};
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::base::error::ErrorMessage;

#[cfg(unix)]
const PRIVATE_FILE_MODE: u32 = 0o600;
#[cfg(unix)]
const PRIVATE_FOLDER_MODE: u32 = 0o700;

/// The folders in which Modelcap keeps its own files.
#[derive(Clone, Debug)]
pub struct Folders {
    /// The folder for the settings.
    pub config: PathBuf,
    /// The folder for the drafts of unsaved edits.
    pub data: PathBuf,
}

impl Folders {
    /// The operating system's usual folders. `None` if the user's home folder isn't known.
    pub fn for_current_user() -> Option<Self> {
        let folders = directories::ProjectDirs::from("", "", "Modelcap")?;
        Some(Self { config: folders.config_dir().to_owned(), data: folders.data_local_dir().to_owned() })
    }
}

/// A file as it is stored: a `version` key, followed by the keys of the content.
#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// Reads a file that must have the given version. `None` means that `path` is free to be written: there was
/// no file, or it was damaged or had another version, and has been set aside.
///
/// After an error the file is still there, and may hold the user's data.
pub(super) fn read<T: DeserializeOwned>(path: &Path, version: u32) -> Result<Option<T>, ErrorMessage> {
    let bytes = match fs::read(path) {
        Ok(bytes) => bytes,
        Err(error) if is_absent(&error) => return Ok(None),
        Err(error) => return Err(ErrorMessage::cannot("read", path, error)),
    };
    match serde_json::from_slice::<Versioned<T>>(&bytes) {
        Ok(file) if file.version == version => Ok(Some(file.content)),
        _ => {
            set_aside(path).map_err(|error| ErrorMessage::cannot("set aside the damaged", path, error))?;
            Ok(None)
        }
    }
}

/// Whether the error says that there is nothing at the path.
pub(super) fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// Renames a file to the first free name of the form `settings.damaged-1`, `settings.damaged-2` and so on.
pub(super) fn set_aside(path: &Path) -> io::Result<()> {
    let mut number = 1;
    loop {
        let new_path = path.with_extension(format!("damaged-{number}"));
        if !new_path.exists() {
            return fs::rename(path, new_path);
        }
        number += 1;
    }
}

/// Replaces a file in one step, and creates its folder if that is missing.
pub(super) fn write(path: &Path, version: u32, content: &impl Serialize) -> io::Result<()> {
    create_folder(path.parent().unwrap_or(path))?;

    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut options = atomic_write_file::OpenOptions::new();
    #[cfg(unix)]
    options.mode(PRIVATE_FILE_MODE);
    let mut file = options.open(path)?;

    let mut writer = BufWriter::new(&mut file);
    serde_json::to_writer_pretty(&mut writer, &Versioned { version, content })?;
    writer.flush()?;
    drop(writer);

    file.commit()
}

/// Creates a folder that only the user can open, with any missing parents.
pub(super) fn create_folder(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    builder.mode(PRIVATE_FOLDER_MODE);
    builder.recursive(true).create(folder)
}

/// Creates an empty file that only the user can read, for content that will hold API keys.
/// Fails if the file exists.
pub(super) fn create_private(path: &Path) -> io::Result<()> {
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    options.mode(PRIVATE_FILE_MODE);
    options.write(true).create_new(true).open(path)?;
    Ok(())
}
