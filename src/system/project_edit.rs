//! Changes `modelcap.toml`, a team's project file, and keeps its comments and every other key as they are.
//!
//! Besides plain keys, the file has `[[model]]` rows. Each says what a model supports, or one deployment of
//! it, in which case the row has a name such as `azure/prod-luna-eu`.

use std::path::{Path, PathBuf};

use toml_edit::{Array, ArrayOfTables, Decor, DocumentMut, InlineTable, Table, TomlError, Value};

use super::files::{ReadError, Text};
use super::paths;
use super::project::{FILE_NAME, OtherVersion, Project, VERSION};
use super::save::{self, Decision, InPlace};
use crate::base::error::ErrorMessage;
use crate::upstream::eigent::Effort;
use crate::upstream::models::{ModelRow, Models};

/// The changes to make to a project file. A field that is left at its default changes nothing.
#[derive(Default)]
pub struct ProjectEdit {
    /// The new deployed version of the catalog. Only a git revision or a file can be written.
    pub deployed: Option<OtherVersion>,
    /// The version of Eigent to write as the only item of the `eigent` list, which names the releases in use.
    pub release: Option<String>,
    /// The new path of the accepted file, which lists the changes to entries that the team has agreed to
    /// although they keep interrupted tasks from resuming.
    pub accepted: Option<PathBuf>,
    /// The journals (Eigent's databases of tasks) to add, unless they are listed already.
    pub journals: Vec<PathBuf>,
    /// The inventories (lists of the team's deployments) to add, unless they are listed already or a listed
    /// pattern matches them.
    pub inventories: Vec<PathBuf>,
    /// The names to add to the list of models and deployments that need no catalog entry.
    pub no_entry: Vec<String>,
    /// Rows for single deployments. Each is merged into the row that its deployment has, or else is added.
    pub rows: Vec<ModelRow>,
}

impl ProjectEdit {
    /// Changes a catalog's project file and returns its path. A missing one is made beside the catalog.
    pub fn write(&self, catalog: &Path) -> Result<PathBuf, ErrorMessage> {
        let existing_path = Project::for_catalog(catalog)?.file;
        let path = existing_path.unwrap_or_else(|| catalog.with_file_name(FILE_NAME));

        // `InPlace::Allow` lets the file be overwritten where it can't be replaced by a new one.
        let updated = save::update(&path, InPlace::Allow, |contents| self.decide(contents, &path))
            .map_err(ErrorMessage::new)?;
        // The error above is from saving, and this one is from the edit itself.
        updated.outcome?;
        Ok(path)
    }

    /// Decides what [`Self::write`] does. If the edit fails, the file is left alone.
    fn decide(&self, contents: Result<Text, ReadError>, path: &Path) -> Decision<Result<(), ErrorMessage>> {
        match self.edited_text(contents, path) {
            Ok(text) => Decision::write(text, Ok(())),
            Err(error) => Decision::leave(Err(error)),
        }
    }

    /// The new text for the project file at `path`, given its current contents.
    fn edited_text(&self, contents: Result<Text, ReadError>, path: &Path) -> Result<String, ErrorMessage> {
        let old_text = match contents {
            Ok(file) => file.text,
            Err(ReadError::Missing) => format!("version = {VERSION}\n"),
            Err(error) => return Err(ErrorMessage::new(error)),
        };
        let project = Project::parse(&old_text, path)?;
        let mut document: DocumentMut =
            old_text.parse().map_err(|error: TomlError| error.message().to_owned())?;

        self.edit_keys(&mut document, &project, path.parent().unwrap_or(path));
        for row in &self.rows {
            add_or_update_row(&mut document, row, &project.models)?;
        }

        // A file that Modelcap couldn't read back is never written.
        let new_text = document.to_string();
        Project::parse(&new_text, path)?;

        let has_windows_line_breaks = old_text.contains("\r\n");
        if has_windows_line_breaks {
            return Ok(new_text.replace("\r\n", "\n").replace('\n', "\r\n"));
        }
        Ok(new_text)
    }

    /// Makes every change but those to `[[model]]` rows. Paths are written relative to `folder`.
    fn edit_keys(&self, document: &mut DocumentMut, project: &Project, folder: &Path) {
        match &self.deployed {
            Some(OtherVersion::Git(revision)) => set_value(document, "deployed", revision.into()),
            Some(OtherVersion::File(path)) => {
                let table = InlineTable::from_iter([("file", paths::relative(path, folder))]);
                set_value(document, "deployed", table.into());
            }
            Some(OtherVersion::Opened | OtherVersion::BuiltIn) | None => {}
        }
        if let Some(release) = &self.release {
            set_value(document, "eigent", Array::from_iter([release]).into());
        }

        for journal in &self.journals {
            if !is_listed(journal, &project.journals) {
                add_to_list(document, "journals", &paths::relative(journal, folder));
            }
        }
        // The project lists patterns. If they can't be expanded to files, they are compared as they are.
        let listed_inventories = project.inventory_files().unwrap_or_else(|_| project.inventories.clone());
        for inventory in &self.inventories {
            if !is_listed(inventory, &listed_inventories) {
                add_to_list(document, "inventories", &paths::relative(inventory, folder));
            }
        }

        if let Some(accepted) = &self.accepted {
            set_value(document, "accepted", paths::relative(accepted, folder).into());
        }
        for name in &self.no_entry {
            add_to_list(document, "no_entry", name);
        }
    }
}

/// Whether one of the listed paths leads to the same file as `path`.
fn is_listed(path: &Path, listed_paths: &[PathBuf]) -> bool {
    listed_paths.iter().any(|listed| paths::real(listed) == paths::real(path))
}

/// Sets a key, and keeps the spacing and any comment around its old value.
fn set_value(table: &mut Table, key: &str, mut value: Value) {
    if let Some(old_value) = table.get(key).and_then(|item| item.as_value()) {
        *value.decor_mut() = old_value.decor().clone();
    }
    table[key] = value.into();
}

/// Appends `text` to the list under `key`, unless it is there already. A missing list is created.
fn add_to_list(document: &mut DocumentMut, key: &str, text: &str) {
    let item = document.entry(key).or_insert_with(|| Array::new().into());
    let Some(list) = item.as_array_mut() else { return };
    if !list.iter().any(|value| value.as_str() == Some(text)) {
        list.push(text);
    }
}

/// Writes the keys of `new_row` into each `[[model]]` row for the same deployment, or into a new row.
fn add_or_update_row(
    document: &mut DocumentMut,
    new_row: &ModelRow,
    models: &Models,
) -> Result<(), ErrorMessage> {
    let item = document.entry("model").or_insert_with(|| ArrayOfTables::new().into());
    let Some(rows) = item.as_array_of_tables_mut() else {
        return Err("its models aren't written as [[model]] rows".into());
    };

    if !rows.iter().any(|row| is_for_same_deployment(row, new_row)) {
        rows.push(Table::from_iter([("name", &new_row.name)]));
    }
    for row in rows.iter_mut() {
        if is_for_same_deployment(row, new_row) {
            update_row(row, new_row, models);
        }
    }
    Ok(())
}

fn is_for_same_deployment(row: &Table, new_row: &ModelRow) -> bool {
    let name = string_value(row, "name").unwrap_or_default();
    let named_row = ModelRow { name: name.to_owned(), ..ModelRow::default() };
    named_row.deployment() == new_row.deployment()
}

fn update_row(row: &mut Table, new_row: &ModelRow, models: &Models) {
    let new_values = new_row.toml_values();
    for outdated_key in outdated_keys(row, new_row, models) {
        let gets_new_value = new_values.iter().any(|(key, _)| *key == outdated_key);
        if !gets_new_value {
            comment_out(row, outdated_key);
        }
    }
    for (key, value) in new_values {
        set_value(row, key, value);
    }
}

/// The keys of a deployment's old row that can't stay beside those of its new row. For example, new `efforts`
/// outdate the old `disputed` and `other_efforts` too. If the deployment now runs another model, all the keys
/// below are outdated.
fn outdated_keys(old_row: &Table, new_row: &ModelRow, models: &Models) -> Vec<&'static str> {
    // `while_it_runs` names the model that the deployment ran when the row was written.
    let runs_another_model = match (string_value(old_row, "while_it_runs"), &new_row.while_it_runs) {
        (Some(old_model), Some(new_model)) => !models.is_same_model(old_model, new_model),
        _ => false,
    };
    let old_default = string_value(old_row, "default").and_then(Effort::parse);
    let lacks_old_default = match (old_default, &new_row.efforts) {
        (Some(old_default), Some(new_efforts)) => !new_efforts.contains(&old_default),
        _ => false,
    };

    let mut keys = Vec::new();
    if runs_another_model || new_row.efforts.is_some() {
        keys.extend(["efforts", "disputed", "other_efforts"]);
    }
    if runs_another_model || lacks_old_default {
        keys.push("default");
    }
    if runs_another_model || new_row.tools.is_some() || new_row.responses_only.is_some() {
        keys.extend(["tools", "tools_without_effort", "responses_only"]);
    }
    keys
}

fn string_value<'a>(row: &'a Table, key: &str) -> Option<&'a str> {
    row.get(key)?.as_str()
}

/// Turns a key of a row into a comment above the row's `name`, along with the comments that it had.
///
/// Somebody may have written that line by hand, so it is kept for them to read.
fn comment_out(row: &mut Table, key: &str) {
    let Some((removed_key, value)) = row.remove_entry(key) else { return };
    let Some(mut name_key) = row.key_mut("name") else { return };

    // A value may run over several lines, and each of them needs its own `#`.
    let comment = format!("# {} ={value}", removed_key.get()).replace('\n', "\n# ");
    let above_removed_key = text_above(removed_key.leaf_decor());
    let above_name = text_above(name_key.leaf_decor());
    let new_prefix = format!("{above_removed_key}{comment}\n{above_name}");
    name_key.leaf_decor_mut().set_prefix(new_prefix);
}

/// The comments and blank lines in front of a key. `toml_edit` keeps them in the key's "decor".
fn text_above(decor: &Decor) -> &str {
    decor.prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default()
}
