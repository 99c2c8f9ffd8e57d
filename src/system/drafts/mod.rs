//! Recovery drafts. A window locks its own, so a draft whose lock is free was left by a crash.

mod earlier;
pub mod keeper;
pub mod withheld;

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Folders, own};
use crate::base::text::now;

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// `None` if the document was never saved.
    pub path: Option<PathBuf>,
    pub name: String,
    /// Unix seconds.
    pub written_at: f64,
    /// The two texts are the override alone, since the settings around it may hold credentials.
    pub is_entry_only: bool,
    /// The text that the edits started from, for merging if the file has changed since.
    pub saved: Arc<String>,
    pub edited: Arc<String>,
    /// The file as it was opened, if it has been saved since.
    #[serde(default)]
    pub opened: Option<Arc<String>>,
}

/// The right to one draft file, held until this is dropped or the process ends.
#[derive(Debug)]
pub struct Claim {
    path: PathBuf,
    _lock: File,
}

impl Claim {
    fn take(path: PathBuf) -> io::Result<Self> {
        let lock = File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(path.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { path, _lock: lock })
    }

    pub(super) fn fresh(folders: &Folders) -> io::Result<Self> {
        let folder = folder(folders);
        own::create_folder(&folder)?;
        Self::take(folder.join(format!("{:.0}-{}.json", now() * 1e6, std::process::id())))
    }

    pub(super) fn write(&self, draft: &Draft) -> io::Result<()> {
        own::write(&self.path, VERSION, draft)
    }

    pub fn discard(self) {
        let _ = fs::remove_file(&self.path);
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

fn folder(folders: &Folders) -> PathBuf {
    folders.data.join("drafts")
}

/// Drafts that no running window owns, oldest first. Each is claimed, so that no second window offers it.
pub fn orphans(folders: &Folders) -> Vec<(Claim, Draft)> {
    let files = fs::read_dir(folder(folders))
        .into_iter()
        .flatten()
        .flatten()
        .map(|file| file.path());
    let mut paths: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|ending| ending == "json"))
        .collect();
    paths.sort();
    let adopt = |path| {
        let claim = Claim::take(path).ok()?;
        match own::read(&claim.path, VERSION) {
            Some(draft) => Some((claim, draft)),
            None => {
                let _ = fs::remove_file(claim.path.with_extension("lock"));
                None
            }
        }
    };
    paths.into_iter().filter_map(adopt).collect()
}
