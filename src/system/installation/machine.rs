//! The user's home folder and environment.

use std::path::{Path, PathBuf};

use super::dotenv::{self, Value, Variables};

/// What is needed to look for Eigent. Making one touches no file.
#[derive(Clone, Default)]
pub struct EigentHome {
    pub(super) home: PathBuf,
    pub(super) environment: Variables,
    /// Where applications are kept outside the home folder.
    pub(super) application_folders: Vec<PathBuf>,
}

impl EigentHome {
    pub fn of_user() -> Self {
        let variables = std::env::vars_os().map(|(name, value)| {
            (dotenv::system_name(&name.to_string_lossy()), Value::plain(&value.to_string_lossy()))
        });
        Self {
            home: std::env::home_dir().unwrap_or_default(),
            environment: variables.collect(),
            // A running AppImage is mounted in the temporary folder.
            application_folders: vec!["/Applications".into(), "/opt".into(), std::env::temp_dir()],
        }
    }

    /// A machine that has nothing but this home folder.
    #[cfg(any(test, feature = "gui"))]
    pub fn at(home: &Path) -> Self {
        Self { home: home.to_owned(), ..Self::default() }
    }

    pub fn path(&self) -> &Path {
        &self.home
    }

    /// `~/.eigent`.
    pub fn folder(&self) -> PathBuf {
        self.home.join(".eigent")
    }

    pub(super) fn folder_in(&self, variable: &str) -> Option<PathBuf> {
        Some(PathBuf::from(&self.environment.get(variable)?.text)).filter(|folder| folder.is_absolute())
    }
}

/// What a folder holds, in the order of the names. Nothing if it cannot be listed.
pub(super) fn listed(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    paths
}

pub(super) fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}
