//! Decides what the window opens when it starts: the file from the command line, or else what was open when
//! the window last closed ([`LeftOff`]).
//!
//! Nothing is read here. Each `Load` reads its file in the background, and then puts the result into the app.

use std::path::PathBuf;

use super::other_files::{journal_load, list_load};
use super::state::App;
use crate::system::paths;
use crate::system::project::OtherVersion;
use crate::system::settings::Settings;
use crate::system::settings::{BaselineChoice, LeftOff};
use crate::window::state::jobs::Waker;
use crate::window::state::loading::{Load, Queue};
use crate::window::state::machine::{Host, Machine};
use crate::window::state::notice::Notice;
use crate::window::state::scene::Page;

impl App {
    /// Opens `file`. With no file, the app picks up where the user left off, or else opens the catalog that
    /// this machine uses.
    pub fn new(host: Host, file: Option<PathBuf>, waker: Waker) -> Self {
        let mut app = Self::with_stored_settings(host, waker);
        let left_off = app.machine.settings.left_off.clone();

        let mut automatic_loads = Vec::new();
        match file {
            Some(path) => app.open_named_file(paths::absolute(path), &left_off),
            None => automatic_loads = app.continue_last_run(&left_off),
        }
        automatic_loads.extend(left_off.journals.into_iter().map(journal_load));
        automatic_loads.extend(left_off.inventories.into_iter().map(list_load));
        app.start_loads(Queue::Automatic, automatic_loads);

        if let Some(folders) = app.machine.host.folders.clone() {
            // This offers to recover unsaved work.
            app.look_for_drafts(folders);
        }
        if let Some(question) = left_off.question {
            app.pages.inspector.restore(question);
        }
        app
    }

    /// The application with the user's settings, or else with the defaults and a message that says why.
    fn with_stored_settings(host: Host, waker: Waker) -> Self {
        match host.stored_settings() {
            Ok(settings) => Self::blank(Machine::new(host, settings), waker),
            Err(error) => {
                let mut app = Self::blank(Machine::new(host, Settings::default()), waker);
                let text = error.to_sentence() + " Modelcap uses the defaults, and leaves that file alone.";
                app.fail(Notice::new("Can't read your settings", text));
                app
            }
        }
    }

    /// Opens the file from the command line. If it was open last time too, it keeps its baseline, which is
    /// the version that its edits are compared with.
    fn open_named_file(&mut self, path: PathBuf, left_off: &LeftOff) {
        let was_open = left_off.file.as_ref() == Some(&path);
        let mut loads = vec![self.plain_document_load(path).then(Self::show_opened_file)];
        if was_open && let Some(baseline) = self.last_baseline_load(left_off) {
            loads.push(baseline.then(Self::show_review_if_no_dialog));
        }
        self.start_loads(Queue::Opening, loads);
    }

    /// Turns to the page that was showing, and returns the loads for its file.
    fn continue_last_run(&mut self, left_off: &LeftOff) -> Vec<Load<Self>> {
        let mut loads = Vec::new();
        let mut has_file = false;
        // A file that has gone is tried all the same, so that the user hears why it isn't open.
        if let Some(path) = &left_off.file {
            has_file = path.exists();
            loads.push(self.plain_document_load(path.clone()));
        }
        if !has_file
            && let Some(path) = &self.machine.catalog_in_use
            && path.is_file()
        {
            has_file = true;
            loads.push(self.plain_document_load(path.clone()));
        }
        loads.extend(self.last_baseline_load(left_off));

        let page = match Page::from_stored_name(&left_off.page) {
            Some(Page::Catalog) if !has_file => Page::Start,
            Some(page) => page,
            None => Page::Start,
        };
        self.turn_to(page);
        loads
    }

    /// The load that opens a file and adds no entry to it.
    fn plain_document_load(&self, path: PathBuf) -> Load<Self> {
        let entry_to_add = None;
        self.document_load(path, entry_to_add)
    }

    /// The load for the baseline that the user chose last time. `None` if they chose none.
    fn last_baseline_load(&self, left_off: &LeftOff) -> Option<Load<Self>> {
        let file = left_off.file.clone()?;
        let source = match left_off.baseline.clone() {
            BaselineChoice::Automatic => return None,
            BaselineChoice::BuiltIn => OtherVersion::BuiltIn,
            BaselineChoice::File(path) => OtherVersion::File(path),
            BaselineChoice::Git(revision) => OtherVersion::Git(revision),
        };
        Some(self.baseline_load(source, Some(file)))
    }
}
