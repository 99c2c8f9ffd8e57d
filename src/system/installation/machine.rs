//! The user's home folder and environment variables, which are the starting point for finding Eigent.

use std::path::{Path, PathBuf};

use super::dotenv::{self, Value, Variables};

/// A user's home folder, with all else that is needed to look for Eigent. Making one touches no file.
#[derive(Clone, Default)]
pub struct EigentHome {
    pub(super) home: PathBuf,
    pub(super) environment: Variables,
    /// The folders outside the home folder in which applications are kept.
    pub(super) application_folders: Vec<PathBuf>,
}

impl EigentHome {
    /// The home folder and environment of the running program.
    pub fn for_current_user() -> Self {
        let mut environment = Variables::new();
        for (name, value) in std::env::vars_os() {
            let name = dotenv::system_name(&name.to_string_lossy());
            environment.insert(name, Value::plain(&value.to_string_lossy()));
        }
        Self {
            home: std::env::home_dir().unwrap_or_default(),
            environment,
            // A running AppImage is mounted in the temporary folder.
            application_folders: vec!["/Applications".into(), "/opt".into(), std::env::temp_dir()],
        }
    }

    /// A home folder with no environment variables and no applications outside it, for tests and benchmarks.
    #[cfg(any(test, feature = "gui"))]
    pub fn isolated(home: &Path) -> Self {
        Self { home: home.to_owned(), ..Self::default() }
    }

    /// The home folder itself.
    pub fn path(&self) -> &Path {
        &self.home
    }

    /// The folder `~/.eigent`.
    pub fn eigent_folder(&self) -> PathBuf {
        self.home.join(".eigent")
    }

    /// The folder that an environment variable names. `None` unless it is set to an absolute path.
    pub(super) fn folder_from_variable(&self, name: &str) -> Option<PathBuf> {
        let value = self.environment.get(name)?;
        let folder = PathBuf::from(&value.text);
        if folder.is_absolute() { Some(folder) } else { None }
    }
}

/// The paths of everything in a folder, sorted by name. The list is empty if the folder can't be read.
pub(super) fn list_folder(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = folder.read_dir() else {
        return Vec::new();
    };
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// The last part of a path. It is empty if there is none, or if it isn't Unicode.
pub(super) fn file_name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}
