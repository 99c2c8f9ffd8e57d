//! Saving the open document and leaving it, without losing an edit.

use std::path::{Path, PathBuf};

use super::state::App;
use crate::base::text::sentence;
use crate::catalog::proposal::Proposal;
use crate::system::files;
use crate::system::project::OtherVersion;
use crate::system::save::{self, InPlace};
use crate::upstream::eigent::Entry;
use crate::window::state::dialog::{Dialog, Leave};
use crate::window::state::loading::Queue;
use crate::window::state::notice::Notice;
use crate::window::state::open::deployment::{Deployment, SetupChoices};
use crate::window::state::open::document::OpenDocument;
use crate::window::state::open::draft::DraftKeeper;
use crate::window::state::open::outside::{self, Followed, Resolution};
use crate::window::state::open::session::{Disk, Session};
use crate::window::state::prompt::{Prompt, PromptKind, VersionKind};
use crate::window::state::references::NamedCatalog;
use crate::window::state::review::Review;
use crate::window::state::saving::{PendingSave, Saved, is_own_file};
use crate::window::state::scene::Page;

impl App {
    pub(super) fn leave(&mut self, leave: Leave) {
        if !self.document.session.is_unsaved() {
            return self.leave_without_asking(leave);
        }
        self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Unsaved(_)));
        self.dialogs.push(Dialog::Unsaved(leave));
    }

    pub(super) fn leave_without_asking(&mut self, leave: Leave) {
        self.document.draft.clear();
        let Leave::Switch { mut session, addition, claim } = leave else {
            self.may_quit = true;
            return;
        };
        let rules = self.machine.rules();
        if session.rules != rules {
            session.set_rules(&rules);
        }
        if let Some(path) = &session.path {
            self.machine.change_settings(|settings| settings.remember(path));
            session.name = self.machine.name_of(path);
        }
        let draft = DraftKeeper::start(self.machine.host.folders.as_ref(), claim, &self.jobs);
        let old = std::mem::replace(&mut self.document, OpenDocument::new(*session, draft, &self.jobs));
        self.hold_override_against(&old.session);
        self.loads.cancel(Queue::OtherVersions);
        self.machine.change_settings(|settings| {
            if settings.left_off.file != self.document.session.path {
                (settings.left_off.file, settings.left_off.baseline) =
                    (self.document.session.path.clone(), Default::default());
            }
        });
        self.dialogs
            .retain(|dialog| matches!(dialog, Dialog::Recover(..) | Dialog::Message(_)));
        match addition {
            Some(entry) if self.document.session.document.takes_entries() => self.offer_override(entry),
            Some(_) => self.fail(Notice::new("The override wasn't added", "this file has no list of models")),
            None => {}
        }
    }

    /// An override is most likely meant for the catalog that was open just before it.
    fn hold_override_against(&mut self, old: &Session) {
        let is_deployable =
            old.document.is_catalog() && !old.is_unsaved() && old.checked.accepted().is_some();
        if !self.document.session.document.is_catalog() && is_deployable && !old.is_built_in() {
            self.references.set_behind_override(Some(NamedCatalog {
                name: old.name.clone(),
                checked: old.checked.clone(),
            }));
        }
    }

    pub(super) fn offer_override(&mut self, entry: Box<Entry>) {
        if self.document.session.document.takes_entries() {
            let note = "As a catalog entry it has another digest, so tasks that started with the override resume only while they still carry it.";
            self.apply_and_review(Proposal::put([*entry]), vec![note.into()]);
        } else {
            self.ask(PromptKind::CatalogFor(entry), None);
        }
    }

    pub(super) fn ask(&mut self, purpose: PromptKind, then: Option<Leave>) {
        let session = &self.document.session;
        let beside = |name: &str| match &session.path {
            Some(path) => path.with_file_name(name),
            None => std::path::absolute(name).unwrap_or_default(),
        };
        let suggested = match &purpose {
            PromptKind::Compare(VersionKind::Git) => "HEAD".into(),
            PromptKind::Journal => self
                .references
                .journals
                .last()
                .cloned()
                .unwrap_or_else(|| self.machine.configuration.journal.clone()),
            PromptKind::SaveAs if let Some(path) = &session.path => path.clone(),
            PromptKind::SaveAs if session.document.is_catalog() => beside("model_capabilities.json"),
            PromptKind::SaveAs => beside("override.json"),
            PromptKind::Export { name, .. } => beside(name),
            PromptKind::EigentFolder(_) => self.machine.settings.eigent_folder.clone().unwrap_or_default(),
            _ => PathBuf::new(),
        };
        self.dialogs
            .push(Dialog::Prompt { prompt: Prompt::new(purpose, suggested.display().to_string()), then });
    }

    pub(super) fn save(&mut self, then: Option<Leave>) {
        match self.document.session.path.clone() {
            Some(path) => self.save_to(path, then),
            None => self.ask(PromptKind::SaveAs, then),
        }
    }

    /// Closes the prompt if a file can be at this path, and gives where the prompt was to lead.
    fn take_destination(&mut self, path: &Path) -> Option<Option<Leave>> {
        if path.is_dir() || !path.parent().is_some_and(Path::is_dir) {
            let why =
                if path.is_dir() { "that is a folder. Add a file name" } else { "its folder doesn't exist" };
            self.fail(Notice::new(format!("Can't save {}", self.machine.name_of(path)), why));
            return None;
        }
        match self.dialogs.pop_if(|dialog| matches!(dialog, Dialog::Prompt { .. })) {
            Some(Dialog::Prompt { then, .. }) => Some(then),
            _ => Some(None),
        }
    }

    pub(super) fn save_as(&mut self, path: PathBuf) {
        if let Some(then) = self.take_destination(&path) {
            self.save_to(path, then);
        }
    }

    fn save_to(&mut self, path: PathBuf, then: Option<Leave>) {
        match self.prepare_save(path) {
            Some(save) if save.needs_a_yes() => self.ask_to_save(save, then),
            Some(save) => self.write(save, then),
            None => {}
        }
    }

    /// Save in the Review sheet is the yes, unless a fresh look finds what the sheet didn't show.
    pub(super) fn save_as_reviewed(&mut self) {
        let Some(path) = self.document.session.path.clone() else { return self.save(None) };
        let shown = self.document.session.judgement.sentences.clone();
        let Some(save) = self.prepare_save(path) else { return };
        if save.needs_a_yes() && (save.overwrites || save.judgement.sentences != shown) {
            self.ask_to_save(save, None);
        } else {
            self.write(save, None);
        }
    }

    fn ask_to_save(&mut self, save: Box<PendingSave>, then: Option<Leave>) {
        self.close_review();
        self.dialogs.push(Dialog::Review {
            review: Box::new(Review { save: Some(save), ..Review::default() }),
            then,
        });
    }

    /// `None` if the file has changed on disk, which the user sees first. The watcher can be late.
    fn prepare_save(&mut self, path: PathBuf) -> Option<Box<PendingSave>> {
        if is_own_file(&self.document.session, &path) && !self.is_up_to_date(&path) {
            return None;
        }
        // A yes must not rest on what was deployed a moment ago.
        let mut wanted = self.wanted();
        if wanted.path.is_none() {
            wanted.baseline.take_if(|it| *it == OtherVersion::Opened);
        }
        let found = Deployment::read(&wanted, &self.machine.host.eigent);
        let elsewhere =
            SetupChoices { path: Some(path.clone()), baseline: Some(OtherVersion::Opened), ..wanted };
        let target = (!is_own_file(&self.document.session, &path))
            .then(|| Deployment::read(&elsewhere, &self.machine.host.eigent).setup);
        let (name, read) = (self.machine.name_of(&path), files::read(&path));
        Some(Box::new(PendingSave::new(path, name, read, &self.document.session, &found, target.as_ref())))
    }

    fn is_up_to_date(&mut self, path: &Path) -> bool {
        let read = Some(files::read(path)).filter(|read| outside::is_news(&self.document.session, read));
        let followed = read.map(|read| self.document.change(|session| outside::follow(session, read)));
        if matches!(self.document.session.disk, Disk::Conflict(_)) {
            self.review_conflict();
            return false;
        }
        let has_changed = followed.is_some_and(|followed| followed != Followed::Noted);
        if has_changed {
            self.not_saved();
        }
        !has_changed
    }

    fn not_saved(&mut self) {
        let text = "the file has just changed on disk, and that change is now in the editor. Look it over and save again";
        self.fail(Notice::new("Not saved yet", text));
    }

    pub(super) fn write(&mut self, mut plan: Box<PendingSave>, then: Option<Leave>) {
        match plan.write(self.document.session.document.text()) {
            Saved::Done => {
                self.machine.change_settings(|settings| settings.remember(&plan.path));
                self.tell(format!("Saved {}", plan.name));
                self.document.change(|session| session.agreement.add(&plan.plan));
                self.explain_deploying();
                self.document.mark_saved(plan.path, plan.name, &self.jobs);
                then.into_iter().for_each(|leave| self.leave_without_asking(leave));
            }
            Saved::Overtaken => self.save_to(plan.path, then),
            Saved::NeedsInPlace(obstacle) => {
                plan.obstacle = Some(obstacle);
                self.ask_to_save(plan, then);
            }
            Saved::Failed(error) => {
                let text = "Your edits are still here. Save as… can put them elsewhere";
                self.fail(Notice::new(
                    format!("Can't save {}", plan.name),
                    format!("{} {text}", sentence(error)),
                ));
            }
        }
    }

    /// After the first save of a new file, and after the first save ever.
    fn explain_deploying(&mut self) {
        let session = &self.document.session;
        let is_news = session.path.is_none() || !self.machine.settings.has_explained_deploying;
        if is_news
            && session.document.is_catalog()
            && !session.checked.report.is_rejected()
            && !session.use_here.is_this()
        {
            self.document.view.shows_how_to_deploy = true;
            self.machine.change_settings(|settings| settings.has_explained_deploying = true);
        }
    }

    pub(super) fn export(&mut self, path: PathBuf, text: String) {
        if let Some(Dialog::Prompt { prompt, .. }) = self.dialogs.last_mut()
            && path.exists()
            && !path.is_dir()
        {
            prompt.in_the_way = Some(path);
        } else if self.take_destination(&path).is_some() {
            self.write_export(&path, &text);
        }
    }

    pub(super) fn write_export(&mut self, path: &Path, text: &str) {
        let name = self.machine.name_of(path);
        match save::write(path, text, InPlace::Allow) {
            Ok(_) => self.tell(format!("Saved {name}")),
            Err(error) => self.fail(Notice::new(format!("Can't save {name}"), error.to_string())),
        }
    }

    pub(super) fn review_conflict(&mut self) {
        match Resolution::of(&self.document.session) {
            Some(resolution) if resolution.choices.is_empty() => self.resolve(&resolution),
            Some(resolution) => self.dialogs.push(Dialog::Conflict(resolution)),
            None if self.document.session.document.is_broken() => {
                let text = "the two sides aren't whole catalogs, so they can't be merged by entry. Fix it on the JSON tab";
                self.fail(Notice::new("Can't resolve this conflict", text));
            }
            None => {}
        }
    }

    pub(super) fn resolve(&mut self, resolution: &Resolution) {
        self.document.change(|session| resolution.apply(session));
        self.page = Page::Catalog;
        self.tell(resolution.outcome() + " Nothing is saved yet.");
    }

    pub(super) fn follow_disk(&mut self) {
        let Some(followed) = self.document.follow_disk(&self.jobs) else { return };
        followed.notice().into_iter().for_each(|notice| self.tell(notice));
        // What the user was about to confirm is no longer what would happen.
        let is_outdated =
            |dialog: &Dialog| matches!(dialog, Dialog::Conflict(_)) || dialog.is_asking_to_save();
        let was_saving = self.dialogs.iter().any(Dialog::is_asking_to_save);
        if self.dialogs.iter().any(is_outdated) {
            self.dialogs.retain(|dialog| !is_outdated(dialog));
            if was_saving && followed != Followed::Noted { self.not_saved() } else { self.review_conflict() }
        }
    }
}
