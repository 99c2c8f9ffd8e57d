//! Changing `modelcap.toml`. Its comments, its rows and every other key stay as they are.

use std::path::{Path, PathBuf};

use toml_edit::{Array, DocumentMut, InlineTable, Value};

use super::files::{ReadError, Text};
use super::paths;
use super::project::{FILE_NAME, OtherVersion, Project, VERSION};
use super::save::{self, Decision, InPlace};

/// What to put into the file.
#[derive(Default)]
pub struct ProjectEdit {
    pub deployed: Option<OtherVersion>,
    /// It replaces the list of releases.
    pub release: Option<String>,
    pub accepted: Option<PathBuf>,
    /// Each of these joins its list, unless it is there.
    pub journals: Vec<PathBuf>,
    pub inventories: Vec<PathBuf>,
    pub no_entry: Vec<String>,
}

impl ProjectEdit {
    /// Changes a catalog's project file, which is made if need be, and gives its path.
    pub fn write(&self, catalog: &Path) -> Result<PathBuf, String> {
        let path = Project::of(catalog)?.file.unwrap_or_else(|| catalog.with_file_name(FILE_NAME));
        let decide = |read| match self.applied(read, &path) {
            Ok(text) => Decision::write(text, Ok(())),
            Err(why) => Decision::leave(Err(why)),
        };
        save::update(&path, InPlace::Allow, decide).map_err(|error| error.to_string())?.outcome?;
        Ok(path)
    }

    fn applied(&self, read: Result<Text, ReadError>, path: &Path) -> Result<String, String> {
        let text = match read {
            Err(ReadError::Missing) => format!("version = {VERSION}\n"),
            read => read.map_err(|error| error.to_string())?.text,
        };
        let project = Project::parse(&text, path)?;
        let mut file: DocumentMut =
            text.parse().map_err(|error: toml_edit::TomlError| error.message().to_owned())?;
        let relative = |other: &PathBuf| paths::relative(other, path.parent().unwrap_or(path));

        match &self.deployed {
            Some(OtherVersion::Git(revision)) => set(&mut file, "deployed", revision.into()),
            Some(OtherVersion::File(other)) => {
                set(&mut file, "deployed", InlineTable::from_iter([("file", relative(other))]).into())
            }
            _ => {}
        }
        if let Some(release) = &self.release {
            set(&mut file, "eigent", Array::from_iter([release]).into());
        }
        let listed = project.inventory_files().unwrap_or(project.inventories);
        extend(&mut file, "journals", missing(&self.journals, &project.journals).map(relative));
        extend(&mut file, "inventories", missing(&self.inventories, &listed).map(relative));
        if let Some(accepted) = &self.accepted {
            set(&mut file, "accepted", relative(accepted).into());
        }
        extend(&mut file, "no_entry", self.no_entry.iter().cloned());

        let edited = file.to_string();
        Ok(if text.contains("\r\n") { edited.replace("\r\n", "\n").replace('\n', "\r\n") } else { edited })
    }
}

fn missing<'a>(wanted: &'a [PathBuf], known: &'a [PathBuf]) -> impl Iterator<Item = &'a PathBuf> {
    wanted.iter().filter(|path| known.iter().all(|known| paths::real(known) != paths::real(path)))
}

/// A comment after the old value stays.
fn set(file: &mut DocumentMut, key: &str, mut value: Value) {
    if let Some(old) = file.get(key).and_then(|item| item.as_value()) {
        *value.decor_mut() = old.decor().clone();
    }
    file[key] = value.into();
}

fn extend(file: &mut DocumentMut, key: &str, texts: impl Iterator<Item = String>) {
    for text in texts {
        let list = file.entry(key).or_insert_with(|| Array::new().into()).as_array_mut();
        if let Some(list) = list.filter(|list| list.iter().all(|known| known.as_str() != Some(&text))) {
            list.push(text);
        }
    }
}
