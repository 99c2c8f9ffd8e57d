//! Finds out which version of Eigent is installed, from up to three sources.

use std::path::Path;

use super::machine::{EigentHome, file_name, list_folder};
use crate::system::files;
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
    pub(super) fn find(home: &EigentHome, backend: Option<&Path>, user_data: Option<&Path>) -> Option<Self> {
        backend
            .and_then(Self::from_checkout)
            .or_else(|| user_data.and_then(Self::from_version_file))
            .or_else(|| Self::from_python_environments(home))
    }

    fn from_checkout(backend: &Path) -> Option<Self> {
        let file = files::read_within(&backend.with_file_name("package.json"), MAX_FILE_BYTES).ok()?;
        let package: serde_json::Value = serde_json::from_str(&file.text).ok()?;
        Self::parse(package["version"].as_str()?, VersionSource::Checkout)
    }

    fn from_version_file(user_data: &Path) -> Option<Self> {
        let file = files::read_within(&user_data.join("version.txt"), MAX_FILE_BYTES).ok()?;
        Self::parse(&file.text, VersionSource::VersionFile)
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
