//! Describes which catalog and which journal (its database of tasks) Eigent uses on this machine.
//!
//! Each is named by an environment variable, which several `.env` files may set too. Those files also hold
//! API keys, so no other variable's value is kept here. `loader.rs` fills these types in.

use std::fmt;
use std::path::{Path, PathBuf};

use super::dotenv::IgnoredLine;
use crate::system::paths;

/// The variable that names a catalog to use in place of the built-in one.
pub const CATALOG_VARIABLE: &str = "EIGENT_MODEL_CAPABILITY_CATALOG";

/// What Eigent's variables amount to, once its backend has loaded every `.env` file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Configuration {
    pub catalog: CatalogChoice,
    /// The places that set the catalog variable to another value, which loses to a stronger one.
    pub outranked: Vec<SetIn>,
    /// The `.env` files that something is wrong with.
    pub faults: Vec<(PathBuf, EnvFault)>,
    /// The path of Eigent's journal, whether or not it exists.
    pub journal: PathBuf,
    /// The path of `~/.eigent/.env`, whether or not it exists.
    pub env_file: PathBuf,
}

impl Configuration {
    /// Every catalog that may be in use, where `None` is the built-in one. It is empty if that isn't known.
    pub fn candidates(&self) -> &[Option<CatalogSetting>] {
        match &self.catalog {
            CatalogChoice::Known(setting) => std::slice::from_ref(setting),
            CatalogChoice::ByUser(settings) => settings,
            CatalogChoice::Unknown => &[],
        }
    }

    /// The files that Eigent may be reading in place of its built-in catalog.
    pub fn catalog_files(&self) -> impl Iterator<Item = PathBuf> {
        self.candidates().iter().flatten().filter_map(|setting| setting.file.clone())
    }

    /// Whether Eigent is set to read the catalog at `path`, whoever is signed in.
    pub fn uses(&self, path: &Path) -> bool {
        let CatalogChoice::Known(Some(setting)) = &self.catalog else {
            return false;
        };
        setting.file.as_ref().is_some_and(|file| paths::real(file) == paths::real(path))
    }
}

/// Which catalog Eigent uses. A `None` in place of a setting means the built-in catalog.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CatalogChoice {
    Known(Option<CatalogSetting>),
    /// It depends on who is signed in, since several users have a `.env` that leads to a different catalog.
    ByUser(Vec<Option<CatalogSetting>>),
    /// A `.env` file couldn't be read, and nothing else sets the variable.
    Unknown,
}

/// One value that the catalog variable is set to.
#[derive(Clone, PartialEq, Eq)]
pub struct CatalogSetting {
    /// The value as Eigent reads it, with any secret that got into it masked.
    pub shown: String,
    pub set_in: SetIn,
    /// The file that Eigent opens. `None` if the value is empty, or is relative to a
    /// backend that wasn't found.
    pub file: Option<PathBuf>,
    /// If `file` doesn't exist, an existing file that the value was evidently meant to name.
    pub intended_file: Option<PathBuf>,
}

impl CatalogSetting {
    /// The path to print. A path that leads to no file may hold a secret, so the masked value is used then.
    pub fn shown_path(&self) -> PathBuf {
        match &self.file {
            Some(file) if file.exists() => file.clone(),
            _ => PathBuf::from(&self.shown),
        }
    }
}

/// Leaves out the paths, which may hold a secret.
impl fmt::Debug for CatalogSetting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} in {:?}", self.shown, self.set_in)
    }
}

/// Where a variable is set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SetIn {
    Environment,
    File { path: PathBuf, line: usize },
}

impl fmt::Display for SetIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Environment => f.write_str("the environment"),
            Self::File { path, line } => write!(f, "{}, line {line}", path.display()),
        }
    }
}

/// What is wrong with a `.env` file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EnvFault {
    NotUtf8,
    /// The file can't be read, for this reason.
    Unreadable(String),
    /// A line names the catalog variable but doesn't set it.
    Ignored(IgnoredLine),
}
