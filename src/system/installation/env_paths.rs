//! Turns the value of one of Eigent's variables into the path that Eigent opens.
//!
//! For example, Eigent doesn't expand the tilde in a catalog variable of `~/team.json`, so it looks for a
//! folder named `~` in its backend. The home folder's `team.json`, if it exists, is then the *intended* file.
//!
//! A [`Value`] has two forms: `text` is what Eigent reads, and `shown` is that text with any secret masked.

use std::path::{Path, PathBuf};

use super::dotenv::Value;
use super::machine::EigentHome;
use super::variables::{CatalogSetting, SetIn};
use crate::base::redact::MASK;
use crate::system::paths;

/// The folders that a path in a variable can start from.
pub struct PathResolver<'a> {
    pub home: &'a EigentHome,
    /// The folder with Eigent's Python code, if it was found.
    pub backend: Option<&'a Path>,
}

impl PathResolver<'_> {
    /// Works out which file a value of the catalog variable names. `written` is the value before escapes and
    /// variables were replaced.
    pub fn catalog_setting(&self, value: &Value, written: &str, set_in: SetIn) -> CatalogSetting {
        // Eigent neither trims the value nor expands a tilde.
        let file = if value.text.is_empty() { None } else { self.resolve(Path::new(&value.text)) };

        let names_a_file = file.as_ref().is_some_and(|file| file.is_file());
        let holds_secret = value.text != value.shown;
        // Guess which file was meant only if the value names none. A guess could reveal a masked secret.
        let intended_file = if names_a_file || holds_secret {
            None
        } else {
            self.guess_intended_file(&value.text)
                .or_else(|| self.guess_intended_file(written))
        };

        let shown = mask_appended_secret(&value.shown, file.as_deref());
        CatalogSetting { shown, set_in, file, intended_file }
    }

    /// The path of Eigent's journal (its database of tasks), given the value of the variable that names it.
    /// If that is unset or blank, the path is the default one.
    pub fn journal_path(&self, value: Option<&Value>) -> PathBuf {
        let Some(value) = value.filter(|value| !value.text.trim().is_empty()) else {
            return self.home.eigent_folder().join("run-journal.sqlite3");
        };
        let path = self.expand_and_resolve(&value.text);
        // A path that leads nowhere is only shown, and may hold a secret that the value refers to.
        if path.is_file() { path } else { self.expand_and_resolve(&value.shown) }
    }

    /// Eigent trims the journal's path and expands its tilde, unlike the catalog's.
    fn expand_and_resolve(&self, text: &str) -> PathBuf {
        let path = paths::expand_tilde(Path::new(text.trim()), Some(self.home.path()));
        self.resolve(&path).unwrap_or(path)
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
}

/// Masks whatever follows a `=` in `shown`, unless `file`, the path that the whole value names, exists.
///
/// If a `.env` file doesn't end in a line break, `echo KEY=secret >> .env` appends to the last line's value.
fn mask_appended_secret(shown: &str, file: Option<&Path>) -> String {
    let path_exists = file.is_some_and(Path::exists);
    match shown.split_once('=') {
        Some((before_equals, _)) if !path_exists => format!("{before_equals}={MASK}"),
        _ => shown.to_owned(),
    }
}
