//! Finding an installed Eigent or a source checkout, and its release.
//!
//! Every system's places are tried on every system. That costs little, and a copied home folder works too.

use std::path::{Path, PathBuf};

use super::machine::{EigentHome, listed, name_of};
use crate::base::text::Encoding;
use crate::system::files::{self, ReadError};
use crate::upstream::eigent::{Basis, Release, Rules};

const BUILT_IN: [&str; 3] = ["app", "workspace_config", "model_capabilities.json"];
const MAX_SMALL_FILE_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Installation {
    /// The folder that the user named.
    pub pointed_at: Option<PathBuf>,
    pub backend: Option<PathBuf>,
    pub user_data: Option<PathBuf>,
    pub version: Option<InstalledVersion>,
    pub built_in: Option<InstalledCatalog>,
    pub log: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct InstalledVersion {
    pub text: String,
    pub release: Release,
    pub source: VersionSource,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VersionSource {
    Checkout,
    VersionFile,
    /// The name of a Python environment, which an earlier release may have left.
    Environment,
}

#[derive(Clone, Debug, PartialEq)]
pub enum InstalledCatalog {
    /// `rules` has this catalog, and the oldest release that can have shipped it.
    Valid {
        path: PathBuf,
        rules: Rules,
    },
    Invalid {
        path: PathBuf,
    },
    Unreadable {
        path: PathBuf,
        why: String,
    },
}

impl InstalledCatalog {
    pub fn path(&self) -> &Path {
        let (Self::Valid { path, .. } | Self::Invalid { path } | Self::Unreadable { path, .. }) = self;
        path
    }

    fn read(backend: &Path) -> Option<Self> {
        let path = backend.join(PathBuf::from_iter(BUILT_IN));
        let file = match files::read(&path) {
            Err(ReadError::Missing) => return None,
            Err(ReadError::Io(why)) => return Some(Self::Unreadable { path, why: why.to_string() }),
            file => file.ok().filter(|file| file.encoding == Encoding::Utf8),
        };
        Some(match file.and_then(|file| Rules::of_built_in(&file.text)) {
            Some(rules) => Self::Valid { path, rules },
            None => Self::Invalid { path },
        })
    }
}

impl Installation {
    pub(super) fn find(machine: &EigentHome, pointed_at: Option<&Path>) -> Self {
        let pointed_at =
            pointed_at.map(|folder| std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned()));
        let backend = match &pointed_at {
            Some(folder) => backend_in(folder).or_else(|| backend_around(folder)),
            None => applications(machine).iter().find_map(|application| backend_in(application)),
        };
        let user_data = user_data(machine);
        let of_checkout = backend.as_deref().and_then(checkout_version);
        let version = of_checkout
            .or_else(|| stated_version(user_data.as_deref()?))
            .or_else(|| hinted_version(machine));
        let logs = [
            Some(machine.home.join("Library/Logs/eigent")),
            user_data.as_ref().map(|data| data.join("logs")),
        ];
        let log = logs
            .into_iter()
            .flatten()
            .map(|folder| folder.join("main.log"))
            .find(|log| log.is_file());
        let built_in = backend.as_deref().and_then(InstalledCatalog::read);
        Self { pointed_at, backend, user_data, version, built_in, log }
    }

    pub fn is_found(&self) -> bool {
        self.backend.is_some() || self.user_data.is_some() || self.version.is_some()
    }

    fn shipped(&self) -> Option<&Rules> {
        match &self.built_in {
            Some(InstalledCatalog::Valid { rules, .. }) => Some(rules),
            _ => None,
        }
    }

    /// The stated version's release, unless the built-in catalog proves a later one.
    pub fn release(&self) -> Option<Release> {
        self.version
            .as_ref()
            .map(|version| version.release)
            .max(self.shipped().map(Rules::release))
    }

    /// The rules to answer by. The installed built-in catalog is used unless another release is chosen.
    pub fn rules(&self, chosen: Option<Release>) -> Rules {
        let Some(release) = chosen.or(self.release()) else { return Rules::newest().clone() };
        let rules =
            Rules::of(release).known_by(if chosen.is_some() { Basis::Chosen } else { Basis::Installed });
        let version = self.version.as_ref().filter(|_| chosen.is_none());
        self.with_own_catalog(rules.for_version(version.map_or("", |version| &version.text)))
    }

    /// With the installed built-in catalog, if these are the rules of the installed release.
    pub fn with_own_catalog(&self, rules: Rules) -> Rules {
        let shipped = self.shipped().filter(|_| self.release() == Some(rules.release()));
        shipped
            .and_then(|shipped| rules.with_built_in(shipped.built_in_text()))
            .unwrap_or(rules)
    }
}

fn applications(machine: &EigentHome) -> Vec<PathBuf> {
    let local = [machine.folder_in("LOCALAPPDATA"), Some(machine.home.join("AppData").join("Local"))];
    let programs = local.into_iter().flatten().map(|local| local.join("Programs"));
    let own = [machine.home.join("Applications"), machine.home.clone()];
    let folders = programs
        .chain(machine.folder_in("PROGRAMFILES"))
        .chain(machine.application_folders.clone())
        .chain(own);
    // Any extracted AppImage is called squashfs-root, so that one must prove to be Eigent.
    let is_eigent = |path: &PathBuf| match name_of(path) {
        "Eigent" | "Eigent.app" => true,
        "squashfs-root" => {
            path.join("eigent.desktop").exists() || backend_in(path).is_some_and(|at| has_catalog(&at))
        }
        name => name.to_lowercase().starts_with(".mount_eigent"),
    };
    folders.flat_map(|folder| listed(&folder)).filter(is_eigent).collect()
}

fn has_catalog(backend: &Path) -> bool {
    backend.join(PathBuf::from_iter(BUILT_IN)).exists()
}

fn backend_in(folder: &Path) -> Option<PathBuf> {
    let ways: [&[&str]; 4] = [&[], &["resources"], &["Resources"], &["Contents", "Resources"]];
    ways.iter()
        .map(|way| folder.join(PathBuf::from_iter(*way)).join("backend"))
        .find(|backend| backend.is_dir())
}

/// For a user who pointed too deep: at the backend, or at the catalog itself.
fn backend_around(path: &Path) -> Option<PathBuf> {
    path.ancestors()
        .find(|folder| path.exists() && has_catalog(folder))
        .map(Path::to_owned)
}

fn user_data(machine: &EigentHome) -> Option<PathBuf> {
    let named = ["XDG_CONFIG_HOME", "APPDATA"]
        .into_iter()
        .filter_map(|name| machine.folder_in(name));
    let usual: [&[&str]; 3] = [&["Library", "Application Support"], &["AppData", "Roaming"], &[".config"]];
    let usual = usual.map(|way| machine.home.join(PathBuf::from_iter(way)));
    named
        .chain(usual)
        .map(|folder| folder.join("eigent"))
        .find(|folder| folder.is_dir())
}

fn version(text: &str, source: VersionSource) -> Option<InstalledVersion> {
    let text = text.trim();
    let is_one_word =
        text.len() <= 40 && text.chars().all(|c| c.is_ascii_alphanumeric() || ".-+".contains(c));
    Some(InstalledVersion {
        release: Release::of_found_version(text).filter(|_| is_one_word)?,
        text: text.to_owned(),
        source,
    })
}

fn checkout_version(backend: &Path) -> Option<InstalledVersion> {
    let file = files::read_within(&backend.with_file_name("package.json"), MAX_SMALL_FILE_BYTES).ok()?;
    let package: serde_json::Value = serde_json::from_str(&file.text).ok()?;
    version(package["version"].as_str()?, VersionSource::Checkout)
}

fn stated_version(user_data: &Path) -> Option<InstalledVersion> {
    let file = files::read_within(&user_data.join("version.txt"), MAX_SMALL_FILE_BYTES).ok()?;
    version(&file.text, VersionSource::VersionFile)
}

fn hinted_version(machine: &EigentHome) -> Option<InstalledVersion> {
    let hint = |path: PathBuf| version(name_of(&path).strip_prefix("backend-")?, VersionSource::Environment);
    let numbers = |hint: &InstalledVersion| {
        Vec::from_iter(hint.text.split(['.', '-']).map(|part| part.parse::<u32>().ok()))
    };
    listed(&machine.folder().join("venvs"))
        .into_iter()
        .filter_map(hint)
        .max_by_key(numbers)
}
