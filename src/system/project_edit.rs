//! Changing `modelcap.toml`. Its comments and every other key stay as they are.

use std::path::{Path, PathBuf};

use toml_edit::{Array, ArrayOfTables, Decor, DocumentMut, InlineTable, Table, Value};

use super::files::{ReadError, Text};
use super::paths;
use super::project::{FILE_NAME, OtherVersion, Project, VERSION};
use super::save::{self, Decision, InPlace};
use crate::base::error::ErrorMessage;
use crate::upstream::eigent::Effort;
use crate::upstream::models::{ModelRow, Models};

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
    /// Each is for one deployment, and joins the row that this has.
    pub rows: Vec<ModelRow>,
}

impl ProjectEdit {
    /// Changes a catalog's project file, which is made if need be, and gives its path.
    pub fn write(&self, catalog: &Path) -> Result<PathBuf, ErrorMessage> {
        let path = Project::of(catalog)?.file.unwrap_or_else(|| catalog.with_file_name(FILE_NAME));
        let decide = |read| match self.applied(read, &path) {
            Ok(text) => Decision::write(text, Ok(())),
            Err(why) => Decision::leave(Err(why)),
        };
        save::update(&path, InPlace::Allow, decide)
            .map_err(ErrorMessage::new)?
            .outcome?;
        Ok(path)
    }

    fn applied(&self, read: Result<Text, ReadError>, path: &Path) -> Result<String, ErrorMessage> {
        let text = match read {
            Err(ReadError::Missing) => format!("version = {VERSION}\n"),
            read => read.map_err(ErrorMessage::new)?.text,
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
        for row in &self.rows {
            put_row(&mut file, row, &project.models)?;
        }

        let edited = file.to_string();
        Project::parse(&edited, path)?;
        Ok(if text.contains("\r\n") { edited.replace("\r\n", "\n").replace('\n', "\r\n") } else { edited })
    }
}

fn missing<'a>(wanted: &'a [PathBuf], known: &'a [PathBuf]) -> impl Iterator<Item = &'a PathBuf> {
    wanted
        .iter()
        .filter(|path| known.iter().all(|known| paths::real(known) != paths::real(path)))
}

/// A comment after the old value stays.
fn set(file: &mut Table, key: &str, mut value: Value) {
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

fn put_row(file: &mut DocumentMut, row: &ModelRow, models: &Models) -> Result<(), ErrorMessage> {
    let rows = file.entry("model").or_insert_with(|| ArrayOfTables::new().into());
    let rows = rows
        .as_array_of_tables_mut()
        .ok_or("its models aren't written as [[model]] rows")?;
    let is_its_row = |table: &Table| {
        let name = table.get("name").and_then(|name| name.as_str()).unwrap_or_default();
        ModelRow { name: name.to_owned(), ..ModelRow::default() }.deployment() == row.deployment()
    };
    if !rows.iter().any(is_its_row) {
        rows.push(Table::from_iter([("name", &row.name)]));
    }
    for table in rows.iter_mut().filter(|table| is_its_row(table)) {
        let (outdated, keys) = (outdated_keys(table, row, models), row.keys());
        for old in outdated.into_iter().filter(|old| keys.iter().all(|(new, _)| new != old)) {
            comment_out(table, old);
        }
        for (key, value) in keys {
            set(table, key, value);
        }
    }
    Ok(())
}

/// The keys of a deployment's old row that can't stand beside the new one's.
fn outdated_keys(old: &Table, new: &ModelRow, models: &Models) -> Vec<&'static str> {
    let old_base = old.get("while_it_runs").and_then(|base| base.as_str());
    let has_moved = old_base
        .zip(new.while_it_runs.as_deref())
        .is_some_and(|(old, new)| !models.is_same_model(old, new));
    let mut keys = Vec::new();
    if has_moved || new.efforts.is_some() {
        keys.extend(["efforts", "disputed", "other_efforts"]);
    }
    let default = old.get("default").and_then(|default| Effort::parse(default.as_str()?));
    if has_moved
        || default
            .zip(new.efforts.as_ref())
            .is_some_and(|(default, efforts)| !efforts.contains(&default))
    {
        keys.push("default");
    }
    if has_moved || new.tools.is_some() || new.responses_only.is_some() {
        keys.extend(["tools", "tools_without_effort", "responses_only"]);
    }
    keys
}

/// Somebody may have written that line, so it stays to be read, with its comments, above the row's name.
fn comment_out(row: &mut Table, key: &str) {
    let Some((key, item)) = row.remove_entry(key) else { return };
    let text_above =
        |decor: &Decor| decor.prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default().to_owned();
    let line = format!("# {} ={item}", key.get()).replace('\n', "\n# ");
    if let Some(mut name) = row.key_mut("name") {
        let above = format!("{}{line}\n{}", text_above(key.leaf_decor()), text_above(name.leaf_decor()));
        name.leaf_decor_mut().set_prefix(above);
    }
}
