//! Keeping what is deployed up to date, and acting on the plan.

use super::other_files::list_load;
use super::state::App;
use crate::base::redact::Shown;
use crate::base::text::{count, some_of};

use crate::system::accepted::AcceptedFile;
use crate::system::project::{FILE_NAME, Project};
use crate::system::project_edit::ProjectEdit;
use crate::upstream::eigent::{Release, Rules};
use crate::upstream::models::ModelRow;
use crate::window::state::dialog::Dialog;
use crate::window::state::loading::Queue;
use crate::window::state::notice::Notice;
use crate::window::state::open::deployment::SetupChoices;
use crate::window::state::review::ReviewTab;

impl App {
    pub(super) fn wanted(&self) -> SetupChoices {
        let session = &self.document.session;
        SetupChoices {
            path: session.path.clone(),
            is_catalog: !session.opened.checked.is_override,
            baseline: self.document.baseline.clone(),
            journals: self.references.journals.clone(),
            release: self.machine.chosen_release(),
            eigent_folder: self.machine.settings.eigent_folder.clone(),
        }
    }

    pub(super) fn follow_deployment(&mut self) {
        if self.document.deployment.is_outdated() {
            self.machine.find_eigent_again();
            self.follow_rules();
        }
        let wanted = self.wanted();
        if let Some(found) = self.document.deployment.poll(wanted, &self.machine.host.eigent, &self.jobs) {
            // A pattern of the project's may have come to match another file.
            let known = &self.document.session.found.inventory_files;
            let new: Vec<_> = found
                .inventory_files
                .iter()
                .filter(|file| !known.contains(file))
                .cloned()
                .map(list_load)
                .collect();
            self.start_loads(Queue::LastRun, new);
            self.document.change(|session| session.set_found(found));
            self.follow_rules();
        }
    }

    /// Only while it is on show, since it reads every commit.
    pub(super) fn follow_history(&mut self) {
        if matches!(self.dialogs.last(), Some(Dialog::Review { review, .. }) if review.tab == ReviewTab::History)
        {
            self.document.history.poll(&self.document.session, &self.jobs);
        }
    }

    /// The lines are for CI, which knows the deployed version and not this disk.
    pub(super) fn record(&mut self) {
        let session = self.document.session.clone();
        let (Some(catalog), found) = (&session.path, &session.found) else { return };
        let named = found.setup.project().accepted.clone();
        let path = named.clone().unwrap_or_else(|| catalog.with_file_name("accepted.txt"));
        let plan = session.review(&found.setup, session.baseline_in(found, false));
        if let Some(gap) = plan.gaps().next() {
            return self.fail(Notice::new("Nothing was recorded", gap));
        }
        let recorded = AcceptedFile::new(&path, found.baseline.past.as_ref()).and_then(|file| {
            let lines = file.record(&plan.missing_lines(&file.name_of(catalog)))?;
            // Without this, nothing would read the file.
            if named.is_none() {
                ProjectEdit { accepted: Some(path.clone()), ..ProjectEdit::default() }.write(catalog)?;
            }
            Ok(lines)
        });
        self.document.deployment = Default::default();
        let name = self.machine.name_of(&path);
        match recorded {
            Ok(0) => self.tell(format!("{name} accepts these changes already")),
            Ok(lines) => self.tell(format!("Recorded {} in {name}", count(lines, "change", "changes"))),
            Err(why) => self.fail(Notice::new("Nothing was recorded", why)),
        }
    }

    /// `told` gets the file's name, and says what was done.
    fn edit_project(&mut self, edit: &ProjectEdit, told: impl FnOnce(Shown) -> String) {
        let written = match &self.document.session.path {
            Some(catalog) => edit.write(catalog),
            None => Err(format!("{FILE_NAME} goes beside the catalog, so save that first").into()),
        };
        match written {
            Ok(path) => self.tell(told(self.machine.name_of(&path))),
            Err(why) => self.fail(Notice::new(format!("Can't write {FILE_NAME}"), why)),
        }
        self.document.deployment = Default::default();
    }

    pub(super) fn needs_no_entry(&mut self, pattern: &str) {
        let edit = ProjectEdit { no_entry: vec![pattern.to_owned()], ..ProjectEdit::default() };
        self.edit_project(&edit, |file| format!("Added {pattern} to no_entry in {file}"));
    }

    /// They are facts about the deployments, so they hold whether or not the entries are saved.
    pub(super) fn record_rows(&mut self, rows: Vec<ModelRow>) {
        if rows.is_empty() {
            return;
        }
        let names: Vec<_> = rows.iter().map(|row| row.name.clone()).collect();
        let edit = ProjectEdit { rows, ..ProjectEdit::default() };
        self.edit_project(&edit, |file| format!("Recorded {} in {file}", some_of(&names, 2)));
    }

    /// What the project says already stays, unless something else has been chosen here.
    pub(super) fn write_project(&mut self) {
        let session = self.document.session.clone();
        let Some(catalog) = &session.path else { return };
        let project = session.found.setup.project();
        let accepted = catalog.with_file_name("accepted.txt");
        let edit = ProjectEdit {
            deployed: self.document.baseline.clone(),
            release: self.release_to_write(project),
            accepted: (project.accepted.is_none() && accepted.exists()).then_some(accepted),
            journals: self.references.journals.clone(),
            inventories: self.pages.importer.paths(),
            ..ProjectEdit::default()
        };
        self.edit_project(&edit, |file| format!("Saved {file}"));
    }

    /// The release that was chosen here, or else the installed one, unless the project has that covered.
    fn release_to_write(&self, project: &Project) -> Option<String> {
        let installation = &self.machine.installation;
        let release = match self.machine.chosen_release() {
            Some(chosen) if project.releases.iter().any(|(_, rules)| rules.release() == chosen) => {
                return None;
            }
            Some(chosen) => chosen,
            None if project.releases.is_empty() => {
                installation.release().filter(|release| release.reads_catalogs)?
            }
            None => return None,
        };
        let installed = installation
            .version
            .as_ref()
            .filter(|version| Release::of_version(&version.text) == Ok(release));
        Some(match installed {
            Some(version) => version.text.clone(),
            // Its row has the oldest version with these rules, which nobody may run.
            None if Rules::of(release).upgraded().is_none() => "newest".to_owned(),
            None => release.version.to_owned(),
        })
    }
}
