//! Writes the *project*, which is the `modelcap.toml` beside the catalog, with the team's settings. It is
//! written at once, and Undo doesn't apply.
//!
//! For example, after `add_to_no_entry("prod-*")` the project's `no_entry` list has `prod-*`. Each method
//! fills in a [`ProjectEdit`] with only what is to change.

use super::accepting::ACCEPTED_FILE_NAME;
use super::state::App;
use crate::base::redact::Shown;
use crate::base::text::join_at_most;
use crate::system::project::{FILE_NAME, Project};
use crate::system::project_edit::ProjectEdit;
use crate::upstream::eigent::{Release, Rules};
use crate::upstream::models::ModelRow;
use crate::window::state::notice::Notice;

impl App {
    /// Adds a name to the project's `no_entry` list, which has the models and deployments that need no entry.
    pub(super) fn add_to_no_entry(&mut self, pattern: &str) {
        let edit = ProjectEdit { no_entry: vec![pattern.to_owned()], ..ProjectEdit::default() };
        if let Some(file) = self.edit_project(&edit) {
            self.tell(format!("Added {pattern} to no_entry in {file}"));
        }
    }

    /// Adds `[[model]]` rows to the project. They describe the deployments, so they hold whether or not the
    /// catalog is saved.
    pub(super) fn record_model_facts(&mut self, rows: Vec<ModelRow>) {
        if rows.is_empty() {
            return;
        }
        let max_names_shown = 2;
        let names = join_at_most(rows.iter().map(|row| &row.name), max_names_shown);
        if let Some(file) = self.edit_project(&ProjectEdit { rows, ..ProjectEdit::default() }) {
            self.tell(format!("Recorded {names} in {file}"));
        }
    }

    /// Saves what was chosen in the window: the version to compare with, the release of Eigent, the journals
    /// (Eigent's databases of tasks) and the lists of deployments. The rest of the project file stays.
    pub(super) fn write_project(&mut self) {
        let session = self.document.session.clone();
        let Some(catalog_path) = &session.path else { return };
        // This is the project as it was last read.
        let project = session.deployed.setup.project();
        // A release replaces the project's whole `eigent` list, and `None` leaves the list alone.
        let release = self.release_to_write(project);
        let mut edit = ProjectEdit {
            // The project's key `deployed` names the version to compare with.
            deployed: self.document.baseline.clone(),
            release: release.map(|release| self.version_standing_for(release)),
            journals: self.references.journals.clone(),
            inventories: self.pages.importer.paths(),
            ..ProjectEdit::default()
        };
        // The list of approved breaking changes is read only if the project names it.
        let accepted = catalog_path.with_file_name(ACCEPTED_FILE_NAME);
        if project.accepted.is_none() && accepted.exists() {
            edit.accepted = Some(accepted);
        }
        if let Some(file) = self.edit_project(&edit) {
            self.tell(format!("Saved {file}"));
        }
    }

    /// Writes the edit, and returns the name of the file. On failure it shows why, and returns `None`.
    fn edit_project(&mut self, edit: &ProjectEdit) -> Option<Shown> {
        let written = match &self.document.session.path {
            Some(catalog_path) => edit.write(catalog_path),
            None => Err(format!("{FILE_NAME} goes beside the catalog, so save that first").into()),
        };
        // The window judges edits by the project, so it reads that again.
        self.reread_deployed_state();
        match written {
            Ok(path) => Some(self.machine.name_of(&path)),
            Err(why) => {
                self.fail(Notice::new(format!("Can't write {FILE_NAME}"), why));
                None
            }
        }
    }

    /// The chosen release if the project doesn't list it, or the installed one if the project lists none.
    fn release_to_write(&self, project: &Project) -> Option<Release> {
        if let Some(chosen) = self.machine.chosen_release() {
            let is_listed = project.releases.iter().any(|(_, rules)| rules.release() == chosen);
            return if is_listed { None } else { Some(chosen) };
        }
        if !project.releases.is_empty() {
            return None;
        }
        self.machine.installation.release().filter(|release| release.reads_catalogs)
    }

    /// How to name a release in the project. A release is a group of Eigent's versions with the same rules,
    /// so any of them will do. The installed version is preferred, if it belongs to the release.
    fn version_standing_for(&self, release: Release) -> String {
        if let Some(installed) = &self.machine.installation.version
            && Release::of_version(&installed.text) == Ok(release)
        {
            return installed.text.clone();
        }
        // For the newest release, `release.version` may be one that nobody runs, so "newest" is written.
        let is_newest = Rules::of(release).upgraded().is_none();
        let version = if is_newest { "newest" } else { release.version };
        version.to_owned()
    }
}
