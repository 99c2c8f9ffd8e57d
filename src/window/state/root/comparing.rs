//! Reading another version of the open file, to compare with it or to take entries from it.
//!
//! The *baseline* is the version that the open file's changes are compared with. *Promotion* is taking
//! entries from another version. A [`Load`] reads on a worker thread and then hands its result to the app,
//! and its [`Queue`] decides when it is cancelled.

use std::path::PathBuf;

use super::state::App;
use crate::base::error::ErrorMessage;
use crate::catalog::plan::BaselineVersion;
use crate::catalog::proposal::PromotionKind;
use crate::system::project::OtherVersion;
use crate::window::state::dialog::Dialog;
use crate::window::state::loading::{Load, Queue};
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
            move |_: &_| {
                let version = source.read(file.as_deref(), &rules)?;
                // Before the file existed, Eigent used its built-in catalog.
                Ok(version.unwrap_or_else(|| BaselineVersion::built_in(&rules)))
            }
        };
        Load::new("compare with", &source.label(), read, move |app: &mut Self, version| {
            if app.accept_version(version, &source, file).is_some() {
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
            move |_: &_| {
                let version = source.read(file.as_deref(), &rules)?;
                version.ok_or(ErrorMessage::from("it doesn't have this file"))
            }
        };
        Load::new("compare with", &source.label(), read, move |app: &mut Self, version| {
            if let Some(version) = app.accept_version(version, &source, file) {
                let dialog = PromoteDialog::new(&app.document.session, version, kind);
                app.dialogs.push(Dialog::Promote(Box::new(dialog)));
            }
        })
    }

    /// Returns `version` with the label that the window shows for it. `read_for` is the file that was open
    /// when the reading began. Returns `None` if another file is open by now, or if only one of the two is a
    /// catalog.
    fn accept_version(
        &mut self,
        mut version: BaselineVersion,
        source: &OtherVersion,
        read_for: Option<PathBuf>,
    ) -> Option<BaselineVersion> {
        let session = &self.document.session;
        if read_for != session.path {
            return None;
        }
        if !version.is_built_in && version.document.is_catalog() != session.document.is_catalog() {
            let title = format!("Can't compare with {}", version.label);
            self.fail(Notice::new(title, "one is a catalog and the other an override"));
            return None;
        }
        if let OtherVersion::File(path) = source {
            // `name_of` tells a file apart from the noted files of the same name.
            self.machine.note_consulted(path);
            version.label = self.machine.name_of(path);
            // If both files have the same name, the open one now needs its folder in its name too.
            if let Some(own_path) = &session.path {
                let name = self.machine.name_of(own_path);
                self.document.change(|session| session.name = name);
            }
        }
        Some(version)
    }
}
