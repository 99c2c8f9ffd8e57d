//! Finds out which version of Eigent is installed, from up to three sources.

use std::io;
use std::path::Path;

use super::machine::{EigentHome, file_name, list_folder};
use crate::system::files::{self, ReadError};
use crate::system::own;
use crate::upstream::eigent::Release;

const MAX_FILE_BYTES: u64 = 1024 * 1024;
const MAX_VERSION_BYTES: usize = 40;

/// The version that an installation says it has.
#[derive(Clone, Debug, PartialEq)]
pub struct InstalledVersion {
    /// The version as it is written there, such as `1.0.5`.
    pub text: String,
    /// The release whose behaviour this version has.
    pub release: Release,
    pub source: VersionSource,
}

/// Where a version was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VersionSource {
    /// The `package.json` of a source checkout.
    Checkout,
    /// The `version.txt` in Eigent's user data.
    VersionFile,
    /// The name of a Python environment. This is only a hint, since an earlier release may have left it.
    PythonEnvironment,
}

impl InstalledVersion {
    /// Tries the sources from the most reliable to the least. `backend` is the folder of Eigent's Python
    /// backend, which in a source checkout is next to `package.json`. `user_data` is the app's data folder.
    ///
    /// The version is unknown if one of those files is there but can't be read, since a less reliable source
    /// may be about another Eigent.
    pub(super) fn find(home: &EigentHome, backend: Option<&Path>, user_data: Option<&Path>) -> Option<Self> {
        match Self::from_files(backend, user_data) {
            Ok(Some(version)) => Some(version),
            Ok(None) => Self::from_python_environments(home),
            Err(_unreadable) => None,
        }
    }

    fn from_files(backend: Option<&Path>, user_data: Option<&Path>) -> io::Result<Option<Self>> {
        if let Some(backend) = backend
            && let Some(package_json) = read_text(&backend.with_file_name("package.json"))?
            && let Some(version) = Self::from_package_json(&package_json)
        {
            return Ok(Some(version));
        }
        if let Some(user_data) = user_data
            && let Some(text) = read_text(&user_data.join("version.txt"))?
        {
            return Ok(Self::parse(&text, VersionSource::VersionFile));
        }
        Ok(None)
    }

    fn from_package_json(text: &str) -> Option<Self> {
        let package: serde_json::Value = serde_json::from_str(text).ok()?;
        Self::parse(package["version"].as_str()?, VersionSource::Checkout)
    }

    /// The highest version among folders such as `~/.eigent/venvs/backend-1.0.5`.
    fn from_python_environments(home: &EigentHome) -> Option<Self> {
        list_folder(&home.eigent_folder().join("venvs"))
            .iter()
            .filter_map(|folder| file_name(folder).strip_prefix("backend-"))
            .filter_map(|text| Self::parse(text, VersionSource::PythonEnvironment))
            .max_by_key(Self::sort_key)
    }

    /// `None` unless the text is one short word that names a version.
    fn parse(text: &str, source: VersionSource) -> Option<Self> {
        let text = text.trim();
        let is_one_word = text.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '.' | '-' | '+'));
        if !is_one_word || text.len() > MAX_VERSION_BYTES {
            return None;
        }
        let release = Release::of_stated_version(text)?;
        Some(Self { text: text.to_owned(), release, source })
    }

    /// The version's parts as numbers, so that 1.0.10 sorts after 1.0.9. A part that is no number sorts
    /// first.
    fn sort_key(&self) -> Vec<Option<u32>> {
        self.text.split(['.', '-']).map(|part| part.parse().ok()).collect()
    }
}

/// The text of a file. `None` if there is no such file, or if it isn't a small text file.
fn read_text(path: &Path) -> io::Result<Option<String>> {
    match files::read_within(path, MAX_FILE_BYTES) {
        Ok(file) => Ok(Some(file.text)),
        Err(ReadError::Io(error)) if !own::is_absent(&error) => Err(error),
        Err(_) => Ok(None),
    }
}
