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

use std::path::{Path, PathBuf};

use super::dotenv::{Dotenv, Value, Variables};
use super::machine::{EigentHome, file_name, list_folder};
use super::variables::{CATALOG_VARIABLE, CatalogChoice, CatalogSetting, Configuration, EnvFault, SetIn};
use crate::base::redact::MASK;
use crate::system::files::{self, ReadError};
use crate::system::paths;

const JOURNAL_VARIABLE: &str = "EIGENT_RUN_JOURNAL_PATH";
const MAX_FILE_BYTES: u64 = 1024 * 1024;
/// The endings that people and editors give a spare copy, as in `.env.bak`. Nobody's email address starts
/// with one of these, so such a file isn't taken for a user's.
const SPARE_COPY_ENDINGS: [&str; 10] =
    ["bak", "backup", "old", "orig", "save", "swp", "tmp", "example", "sample", "template"];

/// Reads the configuration. If `env_text` is given, it is used in place of what `~/.eigent/.env` holds.
pub fn read_configuration(
    home: &EigentHome,
    backend: Option<&Path>,
    env_text: Option<&str>,
) -> Configuration {
    let env_file = home.eigent_folder().join(".env");
    let mut loader = Loader { home, backend, variables: home.environment.clone(), faults: Vec::new() };

    let common_settings = loader.load_common_settings(&env_file, env_text);
    let mut winning_settings = loader.load_winning_settings(common_settings.last());

    // A setting is outranked if its value is in effect for nobody.
    let mut outranked = Vec::new();
    for setting in common_settings {
        let has_winning_value = winning_settings.iter().flatten().any(|winner| winner.shown == setting.shown);
        if !has_winning_value {
            outranked.push(setting.set_in);
        }
    }

    // Several winners mean that the catalog depends on who is signed in.
    let catalog = if winning_settings.len() > 1 {
        CatalogChoice::ByUser(winning_settings)
    } else {
        match winning_settings.pop().flatten() {
            // No setting was found, but a file that couldn't be read may have one.
            None if loader.has_unreadable_file() => CatalogChoice::Unknown,
            setting => CatalogChoice::Known(setting),
        }
    };
    let journal = loader.journal_path();
    Configuration { catalog, outranked, faults: loader.faults, journal, env_file }
}

/// What has been learnt from the files that were loaded so far.
struct Loader<'a> {
    home: &'a EigentHome,
    /// The folder with Eigent's Python code, if it was found.
    backend: Option<&'a Path>,
    /// The variables so far, which a `${NAME}` in a later file can refer to.
    variables: Variables,
    faults: Vec<(PathBuf, EnvFault)>,
}

impl Loader<'_> {
    /// Loads the sources that apply to every user, and returns their catalog settings with the
    /// strongest last.
    fn load_common_settings(&mut self, env_file: &Path, env_text: Option<&str>) -> Vec<CatalogSetting> {
        let mut paths = vec![env_file.to_owned()];
        if let Some(backend) = self.backend {
            let backend_and_parent = backend.ancestors().take(2);
            for folder in backend_and_parent {
                paths.push(folder.join(".env"));
                paths.push(folder.join(".env.development"));
            }
        }

        let mut settings = Vec::new();
        for path in paths {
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
            settings.push(self.catalog_setting(value, &value.text, SetIn::Environment));
        }
        settings
    }

    /// Loads each user's file, and returns every different setting that is in effect for somebody.
    ///
    /// `common` applies wherever no user's file sets the variable. The list is never empty, and a `None` in
    /// it means the built-in catalog.
    fn load_winning_settings(&mut self, common: Option<&CatalogSetting>) -> Vec<Option<CatalogSetting>> {
        let mut winning_settings = Vec::new();
        for path in list_folder(&self.home.eigent_folder()) {
            if is_users_env_file(&path) {
                let users_setting = self.load_file(&path).and_then(|file| self.setting_in_file(&file, &path));
                winning_settings.push(users_setting.or_else(|| common.cloned()));
            }
        }
        if winning_settings.is_empty() {
            winning_settings.push(common.cloned());
        }

        winning_settings.sort_by_key(shown_value);
        winning_settings.dedup_by_key(|winner| shown_value(winner));
        winning_settings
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
        Some(self.catalog_setting(&assignment.value, &assignment.written, set_in))
    }

    /// Works out which file a value names. `written` is the value before escapes and variables were replaced.
    fn catalog_setting(&self, value: &Value, written: &str, set_in: SetIn) -> CatalogSetting {
        // Eigent neither trims the value nor expands a tilde.
        let file = if value.text.is_empty() { None } else { self.resolve(Path::new(&value.text)) };

        let names_a_file = file.as_ref().is_some_and(|file| file.is_file());
        // `text` is what Eigent reads, and `shown` is that text with any secret masked.
        let holds_secret = value.text != value.shown;
        // Guess which file was meant only if the value names none. A guess could reveal a masked secret.
        let intended_file = if names_a_file || holds_secret {
            None
        } else {
            self.guess_intended_file(&value.text)
                .or_else(|| self.guess_intended_file(written))
        };

        // If the file doesn't end in a line break, `echo KEY=secret >> .env` appends to the last line's
        // value. So whatever follows a `=` is masked, unless the whole value is an existing path.
        let path_exists = file.as_ref().is_some_and(|file| file.exists());
        let shown = match value.shown.split_once('=') {
            Some((before_equals, _)) if !path_exists => format!("{before_equals}={MASK}"),
            _ => value.shown.clone(),
        };
        CatalogSetting { shown, set_in, file, intended_file }
    }

    /// The path that Eigent opens. A relative one starts in the backend's folder, so it
    /// needs a known backend.
    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        if path.is_absolute() {
            return Some(path.to_owned());
        }
        self.backend.map(|backend| backend.join(path))
    }

    /// The existing file that `text` would name if it were unquoted and expanded as in a shell, with a
    /// relative path starting in `~/.eigent`.
    fn guess_intended_file(&self, text: &str) -> Option<PathBuf> {
        let text = text.trim().trim_matches(['"', '\'', '“', '”']);
        let after_home_variable = text.strip_prefix("$HOME").or_else(|| text.strip_prefix("%USERPROFILE%"));
        let with_tilde = match after_home_variable {
            Some(rest) => format!("~{rest}"),
            None => text.to_owned(),
        };

        let expanded = paths::expand_tilde(Path::new(&with_tilde), Some(self.home.path()));
        let path = self.home.eigent_folder().join(expanded);
        if path.is_file() { Some(path) } else { None }
    }

    /// The path that `JOURNAL_VARIABLE` names, or the default one if that is unset or blank.
    fn journal_path(&self) -> PathBuf {
        // The masked text is used, so a secret that the value refers to doesn't get into the path.
        let text = match self.variables.get(JOURNAL_VARIABLE) {
            Some(value) => value.shown.trim(),
            None => "",
        };
        if text.is_empty() {
            return self.home.eigent_folder().join("run-journal.sqlite3");
        }
        let path = paths::expand_tilde(Path::new(text), Some(self.home.path()));
        self.resolve(&path).unwrap_or(path)
    }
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

fn shown_value(setting: &Option<CatalogSetting>) -> Option<String> {
    setting.as_ref().map(|setting| setting.shown.clone())
}
