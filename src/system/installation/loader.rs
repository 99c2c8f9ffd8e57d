//! Loads Eigent's `.env` files as its Python backend does, to find out which catalog and which journal (its
//! database of tasks) it uses.
//!
//! If several places set a variable, the later one in this list wins:
//!
//! 1. `~/.eigent/.env`
//! 2. `.env` and `.env.development` in the backend's folder, and then in its parent.
//! 3. The real environment.
//! 4. The signed-in user's `~/.eigent/.env.NAME`. Modelcap can't tell who is signed in, so it considers every
//!    user's file.
//!
//! The first three are *common* to all users. A *setting* is a value of the catalog variable, with the place
//! that gives it. For example, `~/.eigent/.env` sets `/a.json`, and the only user's file sets `/b.json`. The
//! catalog is then `/b.json`, and the line in `~/.eigent/.env` is reported as *outranked*.

use std::path::{Path, PathBuf};

use super::dotenv::{Dotenv, Variables};
use super::env_paths::PathResolver;
use super::machine::{EigentHome, file_name, list_folder};
use super::variables::{CATALOG_VARIABLE, CatalogChoice, CatalogSetting, Configuration, EnvFault, SetIn};
use crate::system::files::{self, ReadError};

const JOURNAL_VARIABLE: &str = "EIGENT_RUN_JOURNAL_PATH";
const MAX_FILE_BYTES: u64 = 1024 * 1024;
/// The endings that people and editors give a spare copy, as in `.env.bak`. Nobody's email address starts
/// with one of these, so such a file isn't taken for a user's.
const SPARE_COPY_ENDINGS: [&str; 10] =
    ["bak", "backup", "old", "orig", "save", "swp", "tmp", "example", "sample", "template"];

/// Reads the configuration. `backend` is the folder with Eigent's Python code, if it was found. If `env_text`
/// is given, it is used in place of what `~/.eigent/.env` holds.
pub fn read_configuration(
    home: &EigentHome,
    backend: Option<&Path>,
    env_text: Option<&str>,
) -> Configuration {
    let env_file = home.eigent_folder().join(".env");
    let resolver = PathResolver { home, backend };
    let mut loader = Loader { home, resolver, variables: home.environment.clone(), faults: Vec::new() };

    let common_settings = loader.load_common_settings(&env_file, env_text);
    let strongest_common = common_settings.last();
    let winners = loader.load_winners(strongest_common);

    Configuration {
        outranked: outranked_places(common_settings, &winners),
        catalog: loader.catalog_choice(winners),
        journal: loader.resolver.journal_path(loader.variables.get(JOURNAL_VARIABLE)),
        faults: loader.faults,
        env_file,
    }
}

/// The setting that is in effect for a user. `None` if nothing sets the variable for them, so that they get
/// the built-in catalog.
type Winner = Option<CatalogSetting>;

/// Loads one file after another, and keeps what has been learnt from them.
struct Loader<'a> {
    home: &'a EigentHome,
    /// Turns a variable's value into the path that Eigent opens.
    resolver: PathResolver<'a>,
    /// The variables so far, which a `${NAME}` in a later file can refer to.
    variables: Variables,
    faults: Vec<(PathBuf, EnvFault)>,
}

impl Loader<'_> {
    /// Loads the common files and the real environment, and returns their settings with the strongest last.
    fn load_common_settings(&mut self, env_file: &Path, env_text: Option<&str>) -> Vec<CatalogSetting> {
        let mut settings = Vec::new();
        for path in common_files(env_file, self.resolver.backend) {
            let file = match env_text {
                Some(text) if path == env_file => Some(Dotenv::parse(text, &self.variables)),
                _ => self.load_file(&path),
            };
            let Some(file) = file else { continue };
            if let Some(setting) = self.setting_in_file(&file, &path) {
                settings.push(setting);
            }
            self.variables.extend(file.variables());
        }

        // The real environment wins over all of those files.
        self.variables.extend(self.home.environment.clone());
        if let Some(value) = self.home.environment.get(CATALOG_VARIABLE) {
            settings.push(self.resolver.catalog_setting(value, &value.text, SetIn::Environment));
        }
        settings
    }

    /// Loads each user's file, and returns the different winners, of which there is at least one. `common`
    /// wins for a user whose file has no setting, and for everybody if there are no users' files.
    fn load_winners(&mut self, common: Option<&CatalogSetting>) -> Vec<Winner> {
        let mut winners = Vec::new();
        for path in list_folder(&self.home.eigent_folder()) {
            if is_users_env_file(&path) {
                let users_setting = self.load_file(&path).and_then(|file| self.setting_in_file(&file, &path));
                winners.push(users_setting.or_else(|| common.cloned()));
            }
        }
        if winners.is_empty() {
            winners.push(common.cloned());
        }

        winners.sort_by_key(shown_value);
        winners.dedup_by_key(|winner| shown_value(winner));
        winners
    }

    /// Says which catalog Eigent uses. With several winners, that depends on who is signed in.
    fn catalog_choice(&self, mut winners: Vec<Winner>) -> CatalogChoice {
        if winners.len() > 1 {
            return CatalogChoice::ByUser(winners);
        }
        match winners.pop().flatten() {
            // No setting was found, but a file that couldn't be read may have one.
            None if self.has_unreadable_file() => CatalogChoice::Unknown,
            winner => CatalogChoice::Known(winner),
        }
    }

    /// Reads and parses a `.env` file, and records anything that is wrong with it.
    fn load_file(&mut self, path: &Path) -> Option<Dotenv> {
        let text = match read_env_text(path) {
            Ok(Some(text)) => text,
            Ok(None) => return None,
            Err(fault) => {
                self.faults.push((path.to_owned(), fault));
                return None;
            }
        };

        let file = Dotenv::parse(&text, &self.variables);
        if let Some(line) = file.ignored_line(CATALOG_VARIABLE) {
            self.faults.push((path.to_owned(), EnvFault::Ignored(line)));
        }
        Some(file)
    }

    fn has_unreadable_file(&self) -> bool {
        self.faults
            .iter()
            .any(|(_, fault)| matches!(fault, EnvFault::NotUtf8 | EnvFault::Unreadable(_)))
    }

    fn setting_in_file(&self, file: &Dotenv, path: &Path) -> Option<CatalogSetting> {
        let assignment = file.get(CATALOG_VARIABLE)?;
        let set_in = SetIn::File { path: path.to_owned(), line: assignment.line };
        Some(self.resolver.catalog_setting(&assignment.value, &assignment.written, set_in))
    }
}

/// The `.env` files that Eigent loads for every user, with the strongest last.
fn common_files(env_file: &Path, backend: Option<&Path>) -> Vec<PathBuf> {
    let mut paths = vec![env_file.to_owned()];
    if let Some(backend) = backend {
        let backend_and_parent = backend.ancestors().take(2);
        for folder in backend_and_parent {
            paths.push(folder.join(".env"));
            paths.push(folder.join(".env.development"));
        }
    }
    paths
}

/// The places of the common settings whose value is in effect for nobody.
fn outranked_places(common_settings: Vec<CatalogSetting>, winners: &[Winner]) -> Vec<SetIn> {
    common_settings
        .into_iter()
        .filter(|setting| winners.iter().flatten().all(|winner| winner.shown != setting.shown))
        .map(|setting| setting.set_in)
        .collect()
}

/// Reads a `.env` file as Python does: strictly as UTF-8, with a byte-order mark kept as a character.
/// Returns `None` if there is no such file.
fn read_env_text(path: &Path) -> Result<Option<String>, EnvFault> {
    let bytes = match files::read_bytes(path, MAX_FILE_BYTES) {
        Ok(bytes) => bytes,
        Err(ReadError::Missing | ReadError::Folder) => return Ok(None),
        Err(error) => return Err(EnvFault::Unreadable(error.to_string())),
    };
    match String::from_utf8(bytes) {
        Ok(text) if !text.contains('\0') => Ok(Some(text)),
        _ => Err(EnvFault::NotUtf8),
    }
}

/// Whether this is a file such as `.env.ada`, which Eigent names after the start of a user's email address.
fn is_users_env_file(path: &Path) -> bool {
    let Some(user) = file_name(path).strip_prefix(".env.") else {
        return false;
    };
    let ending = user.rsplit('.').next().unwrap_or(user);
    let is_spare_copy = user.ends_with('~') || SPARE_COPY_ENDINGS.contains(&ending);
    !user.is_empty() && !is_spare_copy && path.is_file()
}

/// What winners are told apart by, which is the value with any secret masked.
fn shown_value(winner: &Winner) -> Option<String> {
    winner.as_ref().map(|setting| setting.shown.clone())
}
