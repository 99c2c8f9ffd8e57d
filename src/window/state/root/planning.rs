//! Keeping what is deployed up to date, and acting on the plan.

use std::path::Path;

use super::state::App;
use crate::base::text::{count, some_of};
use crate::catalog::proposal::Proposal;
use crate::system::accepted::AcceptedFile;
use crate::system::project::{FILE_NAME, OtherVersion, Project};
use crate::upstream::eigent::Basis;
use crate::window::state::Page;
use crate::window::state::dialog::Dialog;
use crate::window::state::loading::{LoadRequest, Use};
use crate::window::state::notice::Notice;
use crate::window::state::open::deployment::Wanted;
use crate::window::state::open::document::{Navigation, ReportTab};
use crate::window::state::open::editing::Operation;

impl App {
    pub(super) fn wanted(&self) -> Wanted {
        let session = &self.document.session;
        Wanted {
            path: session.path.clone(),
            is_catalog: !session.opened.checked.is_override,
            baseline: self.document.baseline.clone(),
            journals: self.references.journals.clone(),
            rules: session.rules.clone(),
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
            if found.project.inventories != self.document.session.found.project.inventories {
                let lists = found
                    .project
                    .inventory_files()
                    .unwrap_or_default()
                    .into_iter()
                    .map(LoadRequest::Inventory);
                self.pending.restoring.start(lists.collect(), &self.document.session.rules, &self.jobs);
            }
            self.document.change(|session| session.set_found(found));
        }
    }

    /// Only while it is on show, since it reads every commit.
    pub(super) fn follow_history(&mut self) {
        let document = &mut self.document;
        // A dialog may be about one of its versions.
        if self.page == Page::Edit
            && document.place.report_tab == Some(ReportTab::History)
            && self.dialogs.is_empty()
        {
            document.history.poll(&document.session, &self.jobs);
        }
    }

    /// A version that has to be read is chosen only once it has been.
    pub(super) fn plan_against(&mut self, source: Option<OtherVersion>) {
        if let Some(source) = source.clone().filter(|source| *source != OtherVersion::Opened) {
            return self.load_version(source, Use::Baseline);
        }
        self.dialogs.pop();
        (self.document.baseline, self.pending.other_versions) = (source, Default::default());
        self.navigate(Navigation::Report(Some(ReportTab::Plan)));
    }

    pub(super) fn keep_only_safe(&mut self) {
        let session = &self.document.session;
        let proposal = Proposal::only_safe(&session.plan, &session.document);
        self.tell("Took back the harmful changes. Undo brings them back, for later.");
        self.operate(Operation::Propose(proposal));
    }

    /// The lines are for CI, which knows the deployed version and not this disk.
    pub(super) fn record(&mut self) {
        let session = self.document.session.clone();
        let (Some(catalog), found) = (&session.path, &session.found) else { return };
        let path = found.project.accepted.clone().unwrap_or_else(|| catalog.with_file_name("accepted.txt"));
        let plan = session.plan_against(session.deployed(found, false));
        if let Some(gap) = plan.deployed.gaps.first() {
            return self.fail(Notice::new("Nothing was recorded", gap));
        }
        let recorded = AcceptedFile::new(&path, Some(&found.source)).and_then(|file| {
            file.record(&Vec::from_iter(
                plan.accept_lines(&file.name_of(catalog)).into_iter().map(|(_, line)| line),
            ))
        });
        let name = self.machine.name_of(&path);
        match recorded {
            Ok(0) => self.tell(format!("{name} accepts these changes already")),
            Ok(lines) => self.tell(format!("Recorded {} in {name}", count(lines, "change", "changes"))),
            Err(why) => self.fail(Notice::new("Nothing was recorded", why)),
        }
    }

    pub(super) fn needs_no_entry(&mut self, patterns: &[String]) {
        let no_file = format!("{FILE_NAME} goes beside the catalog, so save that first");
        let catalog = self.document.session.path.clone().ok_or(no_file);
        match catalog.and_then(|catalog| Project::add_no_entry(&catalog, patterns)) {
            Ok(path) => self.tell(format!(
                "Added {} to no_entry in {}",
                some_of(patterns, 2),
                self.machine.name_of(&path)
            )),
            Err(why) => self.fail(Notice::new(format!("Cannot write {FILE_NAME}"), why)),
        }
        self.document.deployment = Default::default();
    }

    /// What the project says already stays, unless something else has been chosen here.
    pub(super) fn write_project(&mut self) {
        let session = self.document.session.clone();
        let Some(catalog) = &session.path else { return };
        let mut project = match Project::of(catalog) {
            Ok(project) => project,
            Err(why) => return self.fail(Notice::new(format!("Mend {FILE_NAME} first"), why)),
        };
        let chosen = self
            .document
            .baseline
            .clone()
            .filter(|it| matches!(it, OtherVersion::File(_) | OtherVersion::Git(_)));
        project.deployed = chosen.or(project.deployed);
        let rules = &session.rules;
        if rules.basis() == Basis::Chosen || rules.basis() == Basis::Installed && project.releases.is_empty()
        {
            project.releases = vec![(rules.release().version.to_owned(), rules.clone())];
        }
        let inventories = self.pages.importer.paths().iter().flatten();
        let listed = project.inventory_files().unwrap_or_default();
        project.inventories.extend(inventories.filter(|path| !listed.contains(path)).cloned());
        let journals = self.references.journals.iter().filter(|path| !project.journals.contains(path));
        project.journals.extend(Vec::from_iter(journals.cloned()));
        let path = project.file.clone().unwrap_or_else(|| catalog.with_file_name(FILE_NAME));
        project.accepted =
            project.accepted.or(Some(catalog.with_file_name("accepted.txt")).filter(|path| path.exists()));
        let text = project.text(path.parent().unwrap_or(Path::new("")));
        if path.exists() {
            self.dialogs.push(Dialog::Overwrite { path, text })
        } else {
            self.write_export(&path, &text)
        }
    }
}
