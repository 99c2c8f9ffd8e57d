//! What Eigent's two variables are once its backend has loaded every `.env`. No other value leaves this file.

use std::fmt;
use std::path::{Path, PathBuf};

use super::dotenv::{Dotenv, IgnoredLine, Value, Variables};
use super::machine::{EigentHome, listed, name_of};
use crate::base::redact::MASK;
use crate::system::files::{self, ReadError};
use crate::system::paths;

pub const CATALOG_VARIABLE: &str = "EIGENT_MODEL_CAPABILITY_CATALOG";
const JOURNAL_VARIABLE: &str = "EIGENT_RUN_JOURNAL_PATH";
const MAX_FILE_BYTES: u64 = 1 << 20;
/// What people and editors call a spare `.env`, and nobody's email address starts with.
const SPARE_ENDINGS: [&str; 10] =
    ["bak", "backup", "old", "orig", "save", "swp", "tmp", "example", "sample", "template"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SetIn {
    Environment,
    File { path: PathBuf, line: usize },
}

/// One value of the catalog's variable.
#[derive(Clone, PartialEq, Eq)]
pub struct CatalogSetting {
    /// The value as Eigent reads it, but for any secret that it took in.
    pub shown: String,
    pub set_in: SetIn,
    /// The file that Eigent opens. `None` if the value is empty, or relative to a backend that was not found.
    pub file: Option<PathBuf>,
    /// If there is no such file: one that exists and that the value was evidently meant to name.
    pub meant: Option<PathBuf>,
}

impl CatalogSetting {
    /// The path to print. That of a file that is not there may hold a secret.
    pub fn shown_path(&self) -> PathBuf {
        self.file
            .clone()
            .filter(|file| file.exists())
            .unwrap_or_else(|| self.shown.clone().into())
    }
}

impl fmt::Debug for CatalogSetting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} in {:?}", self.shown, self.set_in)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CatalogChoice {
    /// `None` means the built-in catalog.
    Known(Option<CatalogSetting>),
    /// Several users have a `.env` of their own, and they lead to different catalogs.
    ByUser(Vec<Option<CatalogSetting>>),
    /// Nothing that could be read sets the variable, but a file could not be read.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EnvFault {
    NotUtf8,
    Unreadable(String),
    Ignored(IgnoredLine),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Configuration {
    pub catalog: CatalogChoice,
    /// Where the variable is set too, to another value that loses.
    pub outranked: Vec<SetIn>,
    pub faults: Vec<(PathBuf, EnvFault)>,
    pub journal: PathBuf,
    /// `~/.eigent/.env`, whether or not it exists.
    pub env_file: PathBuf,
}

impl Configuration {
    pub(super) fn read(machine: &EigentHome, backend: Option<&Path>, env_text: Option<&str>) -> Self {
        let mut loader =
            Loader { machine, backend, variables: machine.environment.clone(), faults: Vec::new() };
        let env_file = machine.folder().join(".env");
        let beside_backend = backend.into_iter().flat_map(|backend| backend.ancestors().take(2));
        let beside_backend =
            beside_backend.flat_map(|folder| [".env", ".env.development"].map(|name| folder.join(name)));
        // From the weakest to the strongest.
        let mut settings = Vec::new();
        for path in [env_file.clone()].into_iter().chain(beside_backend) {
            let given = env_text
                .filter(|_| path == env_file)
                .map(|text| Dotenv::parse(text, &loader.variables));
            let Some(file) = given.or_else(|| loader.load(&path)) else { continue };
            settings.extend(loader.setting_in(&file, &path));
            loader.variables.extend(file.variables());
        }
        loader.variables.extend(machine.environment.clone());
        let inherited = machine.environment.get(CATALOG_VARIABLE);
        settings.extend(inherited.map(|value| loader.setting(value, &value.text, SetIn::Environment)));

        let mut choices = Vec::new();
        for path in listed(&machine.folder()).iter().filter(|path| is_users_file(path)) {
            let own = loader.load(path).and_then(|file| loader.setting_in(&file, path));
            choices.push(own.or_else(|| settings.last().cloned()));
        }
        let value = |choice: &Option<CatalogSetting>| choice.as_ref().map(|setting| setting.shown.clone());
        choices.sort_by_key(value);
        choices.dedup_by_key(|choice| value(choice));
        let wins =
            |setting: &CatalogSetting| choices.iter().flatten().any(|chosen| chosen.shown == setting.shown);
        let strongest = settings.last().cloned();
        settings.retain(|setting| {
            !wins(setting) && (!choices.is_empty() || value(&strongest).as_ref() != Some(&setting.shown))
        });
        let catalog = match choices.len() {
            0 | 1 => match choices.pop().unwrap_or(strongest) {
                None if loader.has_unread_file() => CatalogChoice::Unknown,
                setting => CatalogChoice::Known(setting),
            },
            _ => CatalogChoice::ByUser(choices),
        };
        let outranked = settings.into_iter().map(|setting| setting.set_in).collect();
        Self { catalog, outranked, journal: loader.journal(), faults: loader.faults, env_file }
    }

    /// Every catalog that may be in use. `None` stands for the built-in one.
    pub fn candidates(&self) -> &[Option<CatalogSetting>] {
        match &self.catalog {
            CatalogChoice::Known(only) => std::slice::from_ref(only),
            CatalogChoice::ByUser(several) => several,
            CatalogChoice::Unknown => &[],
        }
    }

    /// The replacement catalogs that Eigent may be reading.
    pub fn catalog_files(&self) -> impl Iterator<Item = PathBuf> {
        self.candidates().iter().flatten().filter_map(|setting| setting.file.clone())
    }

    /// Whether Eigent is set to read this file, whoever is signed in.
    pub fn uses(&self, path: &Path) -> bool {
        matches!(&self.catalog, CatalogChoice::Known(Some(CatalogSetting { file: Some(file), .. })) if paths::real(file) == paths::real(path))
    }
}

fn is_users_file(path: &Path) -> bool {
    let user = name_of(path)
        .strip_prefix(".env.")
        .filter(|user| !user.is_empty() && !user.ends_with('~'));
    user.and_then(|user| user.rsplit('.').next())
        .is_some_and(|ending| !SPARE_ENDINGS.contains(&ending))
        && path.is_file()
}

struct Loader<'a> {
    machine: &'a EigentHome,
    backend: Option<&'a Path>,
    variables: Variables,
    faults: Vec<(PathBuf, EnvFault)>,
}

impl Loader<'_> {
    fn load(&mut self, path: &Path) -> Option<Dotenv> {
        // Python decodes it strictly, and keeps a byte-order mark as a character.
        let file = match files::read_bytes(path, MAX_FILE_BYTES).map(String::from_utf8) {
            Err(ReadError::Missing | ReadError::Folder) => return None,
            Err(why) => Err(EnvFault::Unreadable(why.to_string())),
            Ok(Ok(text)) if !text.contains('\0') => Ok(Dotenv::parse(&text, &self.variables)),
            Ok(_) => Err(EnvFault::NotUtf8),
        };
        let fault = match &file {
            Ok(file) => file.ignored_line(CATALOG_VARIABLE).map(EnvFault::Ignored),
            Err(fault) => Some(fault.clone()),
        };
        self.faults.extend(fault.map(|fault| (path.to_owned(), fault)));
        file.ok()
    }

    fn has_unread_file(&self) -> bool {
        self.faults.iter().any(|(_, fault)| !matches!(fault, EnvFault::Ignored(_)))
    }

    fn setting_in(&self, file: &Dotenv, path: &Path) -> Option<CatalogSetting> {
        let set = file.get(CATALOG_VARIABLE)?;
        Some(self.setting(&set.value, &set.written, SetIn::File { path: path.to_owned(), line: set.line }))
    }

    fn setting(&self, value: &Value, written: &str, set_in: SetIn) -> CatalogSetting {
        // Eigent neither trims the value nor expands a tilde.
        let file = self.opened_as(Path::new(&value.text)).filter(|_| !value.text.is_empty());
        let is_lost = !file.as_ref().is_some_and(|file| file.is_file()) && value.text == value.shown;
        let meant = [&value.text, written]
            .into_iter()
            .filter(|_| is_lost)
            .find_map(|text| self.meant_by(text));
        let shown = match value.shown.split_once('=') {
            // `echo KEY=… >>` joins its line to a last one that has no line break.
            Some((path, _)) if !file.as_ref().is_some_and(|file| file.exists()) => format!("{path}={MASK}"),
            _ => value.shown.clone(),
        };
        CatalogSetting { shown, set_in, file, meant }
    }

    fn opened_as(&self, path: &Path) -> Option<PathBuf> {
        if path.is_absolute() { Some(path.to_owned()) } else { Some(self.backend?.join(path)) }
    }

    /// The file that a shell would find, or that lies beside `~/.eigent/.env`.
    fn meant_by(&self, text: &str) -> Option<PathBuf> {
        let text = text.trim().trim_matches(['"', '\'', '“', '”']);
        let from_home = ["$HOME", "%USERPROFILE%"]
            .iter()
            .find_map(|home| Some(format!("~{}", text.strip_prefix(home)?)));
        let path =
            paths::with_home(Path::new(from_home.as_deref().unwrap_or(text)), Some(&self.machine.home));
        Some(self.machine.folder().join(path)).filter(|path| path.is_file())
    }

    fn journal(&self) -> PathBuf {
        let set = self
            .variables
            .get(JOURNAL_VARIABLE)
            .map(|value| value.shown.trim())
            .filter(|text| !text.is_empty());
        let Some(text) = set else { return self.machine.folder().join("run-journal.sqlite3") };
        let path = paths::with_home(Path::new(text), Some(&self.machine.home));
        self.opened_as(&path).unwrap_or(path)
    }
}

impl fmt::Display for SetIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Environment => f.write_str("the environment"),
            Self::File { path, line } => write!(f, "{}, line {line}", path.display()),
        }
    }
}
