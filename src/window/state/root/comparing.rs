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
use crate::upstream::eigent::Rules;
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
            // The dialog stays open until this has been read, so that it can show an error.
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
        let reader = self.version_reader(&source, &file);
        let read = move |_worker: &LoadWorker<App>| {
            // Before the file existed, Eigent used its built-in catalog.
            Ok(reader.read()?.unwrap_or_else(|| BaselineVersion::built_in(&reader.rules)))
        };

        Load::new("compare with", &source.label(), read, move |app: &mut Self, version| {
            if app.check_comparable(&version, file) {
                app.make_names_distinct(&source);
                app.document.baseline = Some(source);
            }
        })
    }

    /// Reads `source`, and opens the dialog that compares it with the open file and takes entries from it.
    fn promotion_load(&self, source: OtherVersion, file: Option<PathBuf>, kind: PromotionKind) -> Load<Self> {
        let reader = self.version_reader(&source, &file);
        let read = move |_worker: &LoadWorker<App>| {
            reader.read()?.ok_or(ErrorMessage::from("it doesn't have this file"))
        };

        Load::new("compare with", &source.label(), read, move |app: &mut Self, mut version| {
            if !app.check_comparable(&version, file) {
                return;
            }
            app.make_names_distinct(&source);
            if let OtherVersion::File(path) = &source {
                version.label = app.machine.name_of(path);
            }
            let dialog = PromoteDialog::new(&app.document.session, version, kind);
            app.dialogs.push(Dialog::Promote(Box::new(dialog)));
        })
    }

    fn version_reader(&self, source: &OtherVersion, file: &Option<PathBuf>) -> VersionReader {
        VersionReader {
            source: source.clone(),
            file: file.clone(),
            rules: self.document.session.rules.clone(),
        }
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

    /// Two files that are both called `team.json` are shown as `old/team.json` and `new/team.json`. This
    /// tells the machine of the other file, so that its `name_of` adds those folders, and names the open file
    /// again.
    fn make_names_distinct(&mut self, source: &OtherVersion) {
        let OtherVersion::File(path) = source else { return };
        self.machine.note_consulted(path);
        if let Some(own_path) = &self.document.session.path {
            let own_name = self.machine.name_of(own_path);
            self.document.change(|session| session.name = own_name);
        }
    }
}

/// What a worker thread needs to read another version of `file`.
struct VersionReader {
    source: OtherVersion,
    file: Option<PathBuf>,
    rules: Rules,
}

impl VersionReader {
    /// `None` if that version doesn't have the file.
    fn read(&self) -> Result<Option<BaselineVersion>, ErrorMessage> {
        self.source.read(self.file.as_deref(), &self.rules)
    }
}
