//! Names the files that Modelcap keeps in `~/.eigent/modelcap/`.
//!
//! The main one is the *copy*: the catalog that Modelcap writes for Eigent to read.

use std::path::{Path, PathBuf};

use crate::system::installation::EigentHome;
use crate::system::paths;

/// The name of Modelcap's folder inside `~/.eigent`.
pub const MODELCAP_FOLDER: &str = "modelcap";
/// The file name of the copy.
pub const COPY_NAME: &str = "model_capabilities.json";
/// Starts the name of a backup of a copy that somebody edited by hand, as in `edited-1.json`.
const BACKUP_PREFIX: &str = "edited-";

impl EigentHome {
    /// The path of the copy. It never changes, so Eigent needs a restart only when it is first pointed at it.
    pub fn copy_path(&self) -> PathBuf {
        self.modelcap_file(COPY_NAME)
    }

    /// The path of the record, which says what the copy is made of and how to undo each change.
    pub fn record_path(&self) -> PathBuf {
        self.modelcap_file("previous.json")
    }

    /// Where an undo leaves the catalog that it takes out of use.
    pub fn undone_path(&self) -> PathBuf {
        self.modelcap_file("undone.json")
    }

    /// The file that a program locks while it writes to Eigent's folder.
    pub(super) fn lock_path(&self) -> PathBuf {
        self.modelcap_file("lock")
    }

    /// The path of a numbered backup of a copy that somebody edited by hand.
    pub(super) fn backup_path(&self, number: usize) -> PathBuf {
        self.modelcap_file(&format!("{BACKUP_PREFIX}{number}.json"))
    }

    /// Whether `path` leads to the copy, or to one of its backups.
    pub fn is_copy_or_backup(&self, path: &Path) -> bool {
        let path = paths::real(path);
        let copy = paths::real(&self.copy_path());
        let has_backup_name = path
            .file_name()
            .is_some_and(|name| name.to_string_lossy().starts_with(BACKUP_PREFIX));
        let is_backup = has_backup_name && path.parent() == copy.parent();
        path == copy || is_backup
    }

    /// The absolute path of a file in Modelcap's folder.
    fn modelcap_file(&self, name: &str) -> PathBuf {
        let eigent_folder = std::path::absolute(self.eigent_folder()).unwrap_or_default();
        dunce::simplified(&eigent_folder).join(MODELCAP_FOLDER).join(name)
    }
}
