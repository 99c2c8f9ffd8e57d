//! Stores drafts as JSON files in the data folder's `drafts/`, and finds those that a crash left behind.
//!
//! Each `NAME.json` has a `NAME.lock` beside it. A window holds that lock for as long as the draft is its
//! own, so a draft whose lock is free is an *orphan*: its window is gone.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::error::ErrorMessage;
use crate::base::text::now;
use crate::system::own::{self, Folders};

/// The version of the draft format.
const VERSION: u32 = 1;
const MICROSECONDS_PER_SECOND: f64 = 1e6;

/// One document's unsaved edits. The field names are the keys in the draft's file.
///
/// The texts hold no credentials. `withheld::store` takes those out, and `withheld::restore` puts them back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// The document's file, or `None` if it was never saved.
    pub path: Option<PathBuf>,
    /// The name to show for the document.
    pub name: String,
    /// When the draft was made, in Unix seconds.
    pub written_at: f64,
    /// Whether the texts are an override alone, without the settings around it, which may hold credentials.
    /// Only the first release wrote such drafts.
    pub is_entry_only: bool,
    /// The text that the edits started from. It is needed to merge them if the file has changed since.
    pub saved: Arc<String>,
    /// The text with the edits.
    pub edited: Arc<String>,
    /// The text as it was opened, if the file has been saved since.
    #[serde(default)]
    pub opened: Option<Arc<String>>,
}

/// The sole right to one draft file. It lasts until this is dropped or the process ends.
#[derive(Debug)]
pub struct DraftLock {
    draft_path: PathBuf,
    _locked_file: File,
}

impl DraftLock {
    /// Locks a new file name, made of the time and the process id. Such names sort by age.
    pub(super) fn new_file(folders: &Folders) -> io::Result<Self> {
        let folder = drafts_folder(folders);
        own::create_folder(&folder)?;
        let microseconds = now() * MICROSECONDS_PER_SECOND;
        Self::acquire(folder.join(format!("{microseconds:.0}-{}.json", std::process::id())))
    }

    /// Fails at once if somebody else has the lock.
    fn acquire(draft_path: PathBuf) -> io::Result<Self> {
        let file = File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(lock_path(&draft_path))?;
        file.try_lock()?;
        Ok(Self { draft_path, _locked_file: file })
    }

    pub(super) fn write(&self, draft: &Draft) -> io::Result<()> {
        own::write(&self.draft_path, VERSION, draft)
    }

    /// Deletes the draft and its lock file.
    pub fn discard(self) {
        let _ = fs::remove_file(&self.draft_path);
        let _ = fs::remove_file(lock_path(&self.draft_path));
    }
}

/// The drafts that no running window owns.
#[derive(Default)]
pub struct Orphans {
    /// The oldest is first. Each is locked, so that no second window offers to recover it.
    pub drafts: Vec<(DraftLock, Draft)>,
    /// One error for each draft that can't be read. Those drafts stay on disk.
    pub errors: Vec<ErrorMessage>,
}

/// Finds and locks the orphans. Fails if the folder of drafts can't be listed.
pub fn lock_orphans(folders: &Folders) -> Result<Orphans, ErrorMessage> {
    let folder = drafts_folder(folders);
    let paths = draft_paths(&folder).map_err(|error| ErrorMessage::cannot("list", &folder, error))?;

    let mut orphans = Orphans::default();
    for path in paths {
        match lock_if_orphan(&path) {
            Ok(orphan) => orphans.drafts.extend(orphan),
            Err(error) => orphans.errors.push(error),
        }
    }
    Ok(orphans)
}

/// Locks and reads one draft. `None` if a running window owns it, or if it is gone or damaged.
fn lock_if_orphan(path: &Path) -> Result<Option<(DraftLock, Draft)>, ErrorMessage> {
    let draft_lock = match DraftLock::acquire(path.to_owned()) {
        Ok(draft_lock) => draft_lock,
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Ok(None),
        Err(error) => return Err(ErrorMessage::cannot("lock", path, error)),
    };
    let Some(draft) = own::read(path, VERSION)? else {
        // The lock file guards nothing now.
        let _ = fs::remove_file(lock_path(path));
        return Ok(None);
    };
    Ok(Some((draft_lock, draft)))
}

/// The paths of all drafts in `folder`, oldest first.
fn draft_paths(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let files = match fs::read_dir(folder) {
        Ok(files) => files,
        Err(error) if own::is_absent(&error) => return Ok(Vec::new()),
        Err(error) => return Err(error),
    };
    let mut paths = Vec::new();
    for file in files {
        let path = file?.path();
        if path.extension().is_some_and(|extension| extension == "json") {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

fn drafts_folder(folders: &Folders) -> PathBuf {
    folders.data.join("drafts")
}

fn lock_path(draft_path: &Path) -> PathBuf {
    draft_path.with_extension("lock")
}
