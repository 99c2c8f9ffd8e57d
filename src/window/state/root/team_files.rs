//! Writes the two files that a team keeps beside its catalog. Both are written at once, and Undo doesn't
//! apply.
//!
//! - The *project* is `modelcap.toml`, which has the team's settings.
//! - The *accepted file* lists the breaking changes that the team has approved.

use std::path::Path;

use super::state::App;
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::base::text::{count, join_at_most};
use crate::catalog::plan::Plan;
use crate::system::accepted::AcceptedFile;
use crate::system::project::{FILE_NAME, Project};
use crate::system::project_edit::ProjectEdit;
use crate::upstream::eigent::{Release, Rules};
use crate::upstream::models::ModelRow;
use crate::window::state::notice::Notice;
use crate::window::state::open::deployment::DeployedState;

/// The accepted file's name, unless `modelcap.toml` gives another.
const ACCEPTED_FILE_NAME: &str = "accepted.txt";

impl App {
    /// Adds to the accepted file each breaking change between the deployed catalog and the open one.
    pub(super) fn record_accepted(&mut self) {
        let session = self.document.session.clone();
        let Some(catalog_path) = &session.path else { return };
        let deployed = &session.deployed;

        // The lines are for CI, which compares with the deployed version only. Passing `false` keeps the file
        // on this disk out of the comparison, even if the document is edited.
        let is_edited = false;
        let plan = session.review(&deployed.setup, session.baseline_in(deployed, is_edited));
        // A gap is something that the plan needed and couldn't read, so the plan may miss changes.
        if let Some(gap) = plan.gaps().next() {
            return self.fail(Notice::new("Nothing was recorded", gap));
        }

        let path = match &deployed.setup.project().accepted {
            Some(path) => path.clone(),
            None => catalog_path.with_file_name(ACCEPTED_FILE_NAME),
        };
        let recorded = write_accepted_lines(&path, catalog_path, &plan, deployed);
        self.read_deployment_again();

        let name = self.machine.name_of(&path);
        match recorded {
            Ok(0) => self.tell(format!("{name} accepts these changes already")),
            Ok(lines) => self.tell(format!("Recorded {} in {name}", count(lines, "change", "changes"))),
            Err(why) => self.fail(Notice::new("Nothing was recorded", why)),
        }
    }

    /// Adds a name to the project's `no_entry` list, which has the models and deployments that need no entry.
    pub(super) fn add_to_no_entry(&mut self, pattern: &str) {
        let edit = ProjectEdit { no_entry: vec![pattern.to_owned()], ..ProjectEdit::default() };
        if let Some(file) = self.edit_project(&edit) {
            self.tell(format!("Added {pattern} to no_entry in {file}"));
        }
    }

    /// Adds `[[model]]` rows to the project. They describe the deployments, so they hold whether or not the
    /// catalog is saved.
    pub(super) fn record_rows(&mut self, rows: Vec<ModelRow>) {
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
        let project = session.deployed.setup.project();
        let mut edit = ProjectEdit {
            deployed: self.document.baseline.clone(),
            release: self.release_to_write(project),
            journals: self.references.journals.clone(),
            inventories: self.pages.importer.paths(),
            ..ProjectEdit::default()
        };
        let accepted = catalog_path.with_file_name(ACCEPTED_FILE_NAME);
        if project.accepted.is_none() && accepted.exists() {
            edit.accepted = Some(accepted);
        }
        if let Some(file) = self.edit_project(&edit) {
            self.tell(format!("Saved {file}"));
        }
    }

    /// Returns the name of the file that was written. If that failed, it shows why and returns `None`.
    fn edit_project(&mut self, edit: &ProjectEdit) -> Option<Shown> {
        let written = match &self.document.session.path {
            Some(catalog_path) => edit.write(catalog_path),
            None => Err(format!("{FILE_NAME} goes beside the catalog, so save that first").into()),
        };
        self.read_deployment_again();
        match written {
            Ok(path) => Some(self.machine.name_of(&path)),
            Err(why) => {
                self.fail(Notice::new(format!("Can't write {FILE_NAME}"), why));
                None
            }
        }
    }

    /// The version that replaces the project's whole `eigent` list, or `None` to leave the list alone.
    fn release_to_write(&self, project: &Project) -> Option<String> {
        let release = self.release_missing_from(project)?;
        Some(self.version_standing_for(release))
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

    /// The chosen release if the project doesn't list it, or the installed one if the project lists none.
    fn release_missing_from(&self, project: &Project) -> Option<Release> {
        if let Some(chosen) = self.machine.chosen_release() {
            let is_listed = project.releases.iter().any(|(_, rules)| rules.release() == chosen);
            return if is_listed { None } else { Some(chosen) };
        }
        if !project.releases.is_empty() {
            return None;
        }
        self.machine.installation.release().filter(|release| release.reads_catalogs)
    }
}

/// Adds a line to the accepted file at `path` for each change in `plan` that needs one. Returns how many
/// lines were added.
fn write_accepted_lines(
    path: &Path,
    catalog_path: &Path,
    plan: &Plan,
    deployed: &DeployedState,
) -> Result<usize, ErrorMessage> {
    let file = AcceptedFile::new(path, deployed.baseline.requested_version.as_ref())?;
    let added = file.record(&plan.missing_accept_lines(&file.catalog_name(catalog_path)))?;
    // Nothing would read the file unless `modelcap.toml` names it.
    if deployed.setup.project().accepted.is_none() {
        ProjectEdit { accepted: Some(path.to_owned()), ..ProjectEdit::default() }.write(catalog_path)?;
    }
    Ok(added)
}
