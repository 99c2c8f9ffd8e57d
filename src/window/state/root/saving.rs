//! Saves the open document.
//!
//! A save is first *prepared* from freshly read files, with a *plan* that says what it does to Eigent's
//! tasks. If it needs no approval, it is written at once. Otherwise the Review sheet asks first. For example,
//! "Save as" onto another file that exists opens the sheet, and writes only once the user agrees.
//!
//! Throughout, `then` is what follows a successful save, such as quitting.

use std::path::{Path, PathBuf};

use super::state::App;
use crate::base::text::sentence;
use crate::system::files;
use crate::system::project::OtherVersion;
use crate::system::setup::Setup;
use crate::window::state::dialog::{Dialog, NextDocument};
use crate::window::state::notice::Notice;
use crate::window::state::open::deployed::{DeployedState, SetupChoices};
use crate::window::state::prompt::PromptKind;
use crate::window::state::review::Review;
use crate::window::state::saving::{PendingSave, SaveOutcome, is_open_file};

impl App {
    /// Saves to the open file, or asks for a path if the document has none.
    pub(super) fn save(&mut self, then: Option<NextDocument>) {
        match self.document.session.path.clone() {
            Some(path) => self.save_to(path, then),
            None => self.open_prompt(PromptKind::SaveAs, then),
        }
    }

    /// Takes the path from the "Save as" prompt. If no file can be there, the prompt stays open.
    pub(super) fn save_as(&mut self, path: PathBuf) {
        if self.check_destination(&path) {
            let then = self.close_prompt();
            self.save_to(path, then);
        }
    }

    fn save_to(&mut self, path: PathBuf, then: Option<NextDocument>) {
        let Some(save) = self.prepare_save(path) else { return };
        if save.needs_approval() {
            self.ask_to_save(save, then);
        } else {
            self.write_save(save, then);
        }
    }

    /// Saves from the Review sheet, which approves what the sheet showed. The user is asked again only if the
    /// fresh plan says something else, or if the save would overwrite other text.
    pub(super) fn save_as_reviewed(&mut self) {
        let Some(path) = self.document.session.path.clone() else { return self.save(None) };
        let reviewed_sentences = self.document.session.judgement.sentences.clone();
        let Some(save) = self.prepare_save(path) else { return };
        let has_unreviewed_effects = save.overwrites || save.judgement.sentences != reviewed_sentences;
        if save.needs_approval() && has_unreviewed_effects {
            self.ask_to_save(save, None);
        } else {
            self.write_save(save, None);
        }
    }

    /// Works out what saving to `path` would do. Returns `None` if the open file has changed on disk, which
    /// the user is then told.
    ///
    /// The baseline (the version that the plan compares with) and the setup (`modelcap.toml` and Eigent's
    /// databases of tasks) are read again, so that an approval never rests on old facts.
    fn prepare_save(&mut self, path: PathBuf) -> Option<Box<PendingSave>> {
        let is_open_file = is_open_file(&self.document.session, &path);
        if is_open_file && !self.check_unchanged_on_disk(&path) {
            return None;
        }

        let choices = self.choices_for_saving();
        let deployed = DeployedState::read(&choices, &self.machine.host.eigent);
        let other_setup = if is_open_file { None } else { Some(self.read_setup_around(&path, choices)) };

        let name = self.machine.name_of(&path);
        let read = files::read(&path);
        let save =
            PendingSave::new(path, name, read, &self.document.session, &deployed, other_setup.as_ref());
        Some(Box::new(save))
    }

    /// The user's choices of baseline, databases and release of Eigent, as they hold for a save.
    fn choices_for_saving(&self) -> SetupChoices {
        let mut choices = self.setup_choices();
        let has_no_file_yet = choices.path.is_none();
        if has_no_file_yet && choices.baseline == Some(OtherVersion::Opened) {
            // An example is compared with its own text as it was opened, but no task has started under that
            // text. With `None`, `modelcap.toml`, git or this machine decides the baseline.
            choices.baseline = None;
        }
        choices
    }

    /// Reads the setup for a path other than the open file's, which may belong to another project.
    fn read_setup_around(&self, path: &Path, choices: SetupChoices) -> Setup {
        // Only the setup is wanted. `Opened` is a baseline that needs nothing read from disk or git.
        let choices_at_path =
            SetupChoices { path: Some(path.to_owned()), baseline: Some(OtherVersion::Opened), ..choices };
        DeployedState::read(&choices_at_path, &self.machine.host.eigent).setup
    }

    /// Opens the Review sheet, which asks the user to approve the save.
    fn ask_to_save(&mut self, save: Box<PendingSave>, then: Option<NextDocument>) {
        self.close_review();
        let review = Box::new(Review { save: Some(save), ..Review::default() });
        self.dialogs.push(Dialog::Review { review, then });
    }

    /// Writes a save that is approved or needs no approval.
    pub(super) fn write_save(&mut self, mut save: Box<PendingSave>, then: Option<NextDocument>) {
        match save.write(self.document.session.document.text()) {
            SaveOutcome::Done => self.after_document_saved(*save, then),
            // Another program wrote the file after the save was prepared, so the save starts over.
            SaveOutcome::FileChanged => self.save_to(save.path, then),
            // The file can't be replaced in one step, so the user is asked before it is written in place.
            SaveOutcome::NeedsInPlace(obstacle) => {
                save.obstacle = Some(obstacle);
                self.ask_to_save(save, then);
            }
            SaveOutcome::Failed(error) => {
                let text =
                    format!("{} Your edits are still here. Save as… can put them elsewhere", sentence(error));
                self.fail(Notice::new(format!("Can't save {}", save.name), text));
            }
        }
    }

    /// Records a successful save, tells the user, and goes on to `then`.
    fn after_document_saved(&mut self, save: PendingSave, then: Option<NextDocument>) {
        self.machine.change_settings(|settings| settings.remember_file(&save.path));
        self.tell(format!("Saved {}", save.name));
        // The user has approved this plan, so later saves don't ask about it again.
        self.document.change(|session| session.agreement.add(&save.plan));
        // This comes before `mark_saved`, since it knows a new file by its having no path yet.
        self.explain_deploying();
        self.document.mark_saved(save.path, save.name, &self.jobs);
        if let Some(next_document) = then {
            self.leave_without_asking(next_document);
        }
    }

    /// Shows the banner that says how Eigent comes to use a saved catalog. It appears after the first save of
    /// a new file, and after the user's first save ever.
    fn explain_deploying(&mut self) {
        let session = &self.document.session;
        let is_first_save = session.path.is_none() || !self.machine.settings.has_explained_deploying;
        let is_valid_catalog = session.document.is_catalog() && !session.checked.report.is_rejected();
        let does_eigent_use_it = session.use_here.is_open_file();
        if is_first_save && is_valid_catalog && !does_eigent_use_it {
            self.document.view.shows_how_to_deploy = true;
            self.machine.change_settings(|settings| settings.has_explained_deploying = true);
        }
    }
}
