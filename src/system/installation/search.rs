//! Finds an installed Eigent or a source checkout, and works out which rules it follows.
//!
//! Eigent's releases behave differently. A [`Rules`] value holds one release's behaviour and the built-in
//! catalog that goes with it.
//!
//! The *backend* is Eigent's Python code. The built-in catalog is a file in it.

use std::path::{Path, PathBuf};

use super::machine::EigentHome;
use super::places;
use super::version::InstalledVersion;
use crate::base::text::Encoding;
use crate::system::files::{self, ReadError};
use crate::system::paths;
use crate::upstream::eigent::{Basis, Release, Rules};

/// What was found of Eigent on this machine. Any part may be missing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Installation {
    /// The folder in which the user said that Eigent is.
    pub named_folder: Option<PathBuf>,
    /// The folder with Eigent's Python code.
    pub backend: Option<PathBuf>,
    /// The folder in which Eigent's desktop app keeps the user's data.
    pub user_data: Option<PathBuf>,
    pub version: Option<InstalledVersion>,
    pub built_in: Option<InstalledCatalog>,
    /// Eigent's log file.
    pub log: Option<PathBuf>,
}

/// The built-in catalog that came with an installation.
#[derive(Clone, Debug, PartialEq)]
pub enum InstalledCatalog {
    Valid {
        path: PathBuf,
        /// The rules of the oldest release that can have shipped this catalog, with the catalog in them.
        rules: Rules,
    },
    /// The file isn't a catalog that Eigent would accept.
    Invalid { path: PathBuf },
    /// The operating system couldn't read the file.
    Unreadable { path: PathBuf, why: String },
}

impl InstalledCatalog {
    pub fn path(&self) -> &Path {
        match self {
            Self::Valid { path, .. } | Self::Invalid { path } | Self::Unreadable { path, .. } => path,
        }
    }

    /// `None` if the backend has no built-in catalog.
    fn read(backend: &Path) -> Option<Self> {
        let path = places::built_in_catalog_path(backend);
        let file = match files::read(&path) {
            Ok(file) if file.encoding == Encoding::Utf8 => file,
            Err(ReadError::Missing) => return None,
            Err(ReadError::Io(error)) => return Some(Self::Unreadable { path, why: error.to_string() }),
            Ok(_) | Err(_) => return Some(Self::Invalid { path }),
        };
        match Rules::of_built_in(&file.text) {
            Some(rules) => Some(Self::Valid { path, rules }),
            None => Some(Self::Invalid { path }),
        }
    }
}

impl Installation {
    /// If the user named a `folder`, the backend is looked for only there.
    pub(super) fn find(home: &EigentHome, folder: Option<&Path>) -> Self {
        let folder = folder.map(|folder| paths::absolute(folder.to_owned()));
        let backend = match &folder {
            Some(folder) => places::backend_near(folder),
            None => places::installed_backend(home),
        };
        let user_data = places::user_data(home);
        let version = InstalledVersion::find(home, backend.as_deref(), user_data.as_deref());
        let log = places::log_file(home, user_data.as_deref());
        let built_in = backend.as_deref().and_then(InstalledCatalog::read);
        Self { named_folder: folder, backend, user_data, version, built_in, log }
    }

    /// Whether there is any trace of Eigent.
    pub fn is_found(&self) -> bool {
        self.backend.is_some() || self.user_data.is_some() || self.version.is_some()
    }

    /// The installed release. That is the release of the stated version, unless the built-in catalog proves a
    /// later one.
    pub fn release(&self) -> Option<Release> {
        let stated = self.version.as_ref().map(|version| version.release);
        let proven = self.rules_from_built_in().map(Rules::release);
        match (stated, proven) {
            (Some(stated), Some(proven)) => Some(stated.max(proven)),
            _ => stated.or(proven),
        }
    }

    /// The rules of the release that the user chose, or else of the installed one, or else of the newest.
    pub fn rules(&self, chosen: Option<Release>) -> Rules {
        if let Some(release) = chosen {
            return self.with_installed_catalog(Rules::of(release).with_basis(Basis::Chosen));
        }
        let Some(release) = self.release() else {
            return Rules::newest().clone();
        };

        let mut rules = Rules::of(release).with_basis(Basis::Installed);
        if let Some(version) = &self.version {
            // This adds a warning if the version is newer than any that Modelcap knows.
            rules = rules.with_caveat_for(&version.text);
        }
        self.with_installed_catalog(rules)
    }

    /// Puts the installed built-in catalog into `rules`, if they are the rules of the installed release.
    pub fn with_installed_catalog(&self, rules: Rules) -> Rules {
        if self.release() != Some(rules.release()) {
            return rules;
        }
        let Some(installed) = self.rules_from_built_in() else {
            return rules;
        };
        rules.with_built_in(installed.built_in_text()).unwrap_or(rules)
    }

    /// The rules that were derived from the installed built-in catalog, if that is valid.
    fn rules_from_built_in(&self) -> Option<&Rules> {
        match &self.built_in {
            Some(InstalledCatalog::Valid { rules, .. }) => Some(rules),
            _ => None,
        }
    }
}
