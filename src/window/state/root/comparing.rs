//! Reading another version of the open file, to compare with it or to take entries from it.
//!
//! The *baseline* is the version that the open file's changes are compared with. *Promotion* is taking
//! entries from another version. A [`Load`] reads on a worker thread and then hands its result to the app,
//! and its [`Queue`] decides when it is cancelled.

use std::path::PathBuf;

use super::state::App;
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::catalog::plan::BaselineVersion;
use crate::catalog::proposal::PromotionKind;
use crate::system::project::OtherVersion;
use crate::window::state::dialog::Dialog;
use crate::window::state::loading::{Load, LoadWorker, Queue};
use crate::window::state::notice::Notice;
use crate::window::state::promoting::PromoteDialog;
use crate::window::state::review::ReviewTab;

impl App {
    /// Makes `source` the baseline. With `None`, Modelcap chooses one by itself.
    pub(super) fn compare_with(&mut self, source: Option<OtherVersion>) {
        match source {
            // These two need no reading, so the dialog that asked for the version can close at once.
            None | Some(OtherVersion::Opened) => {
                self.dialogs.pop();
                self.document.baseline = source;
                self.loads.cancel(Queue::OtherVersions);
                self.open_review(ReviewTab::Changes);
            }
            Some(source) => {
                let load = self.baseline_load(source, self.document.session.path.clone());
                self.start_loads(Queue::OtherVersions, vec![load.then(Self::show_review_if_no_dialog)]);
            }
        }
    }

    pub(super) fn take_entries_from(&mut self, source: OtherVersion, kind: PromotionKind) {
        let load = self.promotion_load(source, self.document.session.path.clone(), kind);
        self.start_loads(Queue::OtherVersions, vec![load]);
    }

    /// Opens a catalog, and offers it the installed Eigent's entries.
    pub(super) fn open_and_update(&mut self, path: PathBuf) {
        let entry_to_add = None;
        let open = self.document_load(path.clone(), entry_to_add).then(Self::show_opened_file);
        let update = self.promotion_load(OtherVersion::BuiltIn, Some(path), PromotionKind::Update);
        self.cancel_opening();
        self.start_loads(Queue::Opening, vec![open, update]);
    }

    /// Checks that `source` can be read for `file`, and only then makes it the baseline.
    pub(super) fn baseline_load(&self, source: OtherVersion, file: Option<PathBuf>) -> Load<Self> {
        let read = {
            let source = source.clone();
            let file = file.clone();
            let rules = self.document.session.rules.clone();
            move |_worker: &LoadWorker<App>| {
                let version = source.read(file.as_deref(), &rules)?;
                // Before the file existed, Eigent used its built-in catalog.
                Ok(version.unwrap_or_else(|| BaselineVersion::built_in(&rules)))
            }
        };
        Load::new("compare with", &source.label(), read, move |app: &mut Self, version| {
            if app.check_comparable(&version, file) {
                app.name_files_apart(&source);
                app.document.baseline = Some(source);
            }
        })
    }

    /// Reads `source`, and opens the dialog for choosing which of its entries to take.
    fn promotion_load(&self, source: OtherVersion, file: Option<PathBuf>, kind: PromotionKind) -> Load<Self> {
        let read = {
            let source = source.clone();
            let file = file.clone();
            let rules = self.document.session.rules.clone();
            move |_worker: &LoadWorker<App>| {
                let version = source.read(file.as_deref(), &rules)?;
                version.ok_or(ErrorMessage::from("it doesn't have this file"))
            }
        };
        Load::new("compare with", &source.label(), read, move |app: &mut Self, mut version| {
            if app.check_comparable(&version, file) {
                if let Some(name) = app.name_files_apart(&source) {
                    version.label = name;
                }
                let dialog = PromoteDialog::new(&app.document.session, version, kind);
                app.dialogs.push(Dialog::Promote(Box::new(dialog)));
            }
        })
    }

    /// Whether `version` can be compared with the open file. If they are of different kinds, the user is
    /// told. `read_for` is the file that was open when the reading began.
    fn check_comparable(&mut self, version: &BaselineVersion, read_for: Option<PathBuf>) -> bool {
        let session = &self.document.session;
        if read_for != session.path {
            return false;
        }
        if !version.is_built_in && version.document.is_catalog() != session.document.is_catalog() {
            let title = format!("Can't compare with {}", version.label);
            self.fail(Notice::new(title, "one is a catalog and the other an override"));
            return false;
        }
        true
    }

    /// If `source` is a file, returns the name to show for it. Two files that are both called `team.json` are
    /// shown as `old/team.json` and `new/team.json`, so the open file's name may change too.
    fn name_files_apart(&mut self, source: &OtherVersion) -> Option<Shown> {
        let OtherVersion::File(path) = source else { return None };
        self.machine.note_consulted(path);
        if let Some(own_path) = &self.document.session.path {
            let own_name = self.machine.name_of(own_path);
            self.document.change(|session| session.name = own_name);
        }
        Some(self.machine.name_of(path))
    }
}
