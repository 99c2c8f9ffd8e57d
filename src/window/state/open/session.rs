//! The open document's text and undo history, with all that is worked out from them.
//!
//! After each change to the text, [`Session::derive`] finds its problems and makes its *plan*. The plan says
//! what the text would do to tasks, compared with a *baseline*, which is usually the version that is
//! deployed. For example, once an entry's efforts are edited, the plan may say that an interrupted task
//! won't resume.
//!
//! The methods that answer questions about single entries are in `session_entries`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::deployment::DeployedState;
use super::use_here::UseHere;
use crate::base::json::Splice;
use crate::base::redact::Shown;
use crate::base::text::Encoding;
use crate::catalog::check::{CheckedCatalog, Checker, Code};
use crate::catalog::document::{Document, TypingTarget, UndoHistory};
use crate::catalog::impact::{ComparedFile, Comparison};
use crate::catalog::plan::{Agreement, Baseline, BaselineVersion, Judgement, Plan};
use crate::system::files::Text;
use crate::system::project::OtherVersion;
use crate::system::setup::Setup;
use crate::upstream::eigent::Rules;
use crate::upstream::models::Models;
use crate::window::state::memo::Stamp;

/// How the file on disk compares with the text that Modelcap last read or wrote.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Disk {
    Same,
    Missing,
    Unreadable(String),
    /// The file holds this text now, which conflicts with the unsaved edits.
    Conflict(Arc<Text>),
}

#[derive(Clone)]
pub struct Session {
    pub name: Shown,
    /// Always absolute. `None` for an example or a copy that hasn't been saved yet.
    pub path: Option<PathBuf>,
    pub document: Document,
    pub history: UndoHistory,
    /// The rules of the Eigent release that the document is checked by.
    pub rules: Rules,
    /// The baseline, `modelcap.toml` and Eigent's databases of tasks, as a worker last read them.
    pub deployed: DeployedState,

    /// The document's problems and its valid entries.
    pub checked: CheckedCatalog,
    pub plan: Arc<Plan>,
    /// The plan's verdict, in words.
    pub judgement: Judgement,
    /// Whether this machine's Eigent uses the open file.
    pub use_here: UseHere,
    /// A version number for caches, which changes whenever anything in the session does. `Stamp::default()`
    /// gives a new one each time.
    pub stamp: Stamp,
    /// Changes with the text and the rules, but not with what is deployed.
    pub document_stamp: Stamp,

    pub disk: Disk,
    /// The file's text as Modelcap last read or wrote it.
    pub saved: Arc<String>,
    /// That text, parsed and checked.
    pub on_disk: Arc<BaselineVersion>,
    /// The file as it was when it was opened.
    pub opened: Arc<BaselineVersion>,
    /// The breaking changes that the user has approved by saving, so that they aren't asked twice.
    pub agreement: Agreement,
    /// Whether the file opened with broken syntax, and `opened` is instead its first version that parsed.
    opened_broken: bool,
    /// Whether the text differs from `saved`.
    is_edited: bool,
    /// Finds the document's problems.
    pub(super) checker: Checker,
}

impl Session {
    pub fn new(name: Shown, path: Option<PathBuf>, document: Document, rules: &Rules) -> Self {
        let opened = Arc::new(BaselineVersion::new(OtherVersion::Opened.label(), document.clone(), rules));
        // Nothing is known yet of what is deployed. `derive`, below, replaces this first plan.
        let pending = DeployedState::pending(rules);
        let plan = Arc::new(pending.setup.review(Baseline::deployed(opened.clone()), &opened.checked));
        let mut session = Self {
            name,
            path,
            rules: rules.clone(),
            checked: CheckedCatalog::default(),
            judgement: plan.judgement(),
            plan,
            deployed: pending,
            agreement: Agreement::default(),
            use_here: UseHere::NoEigent,
            on_disk: opened.clone(),
            opened,
            disk: Disk::Same,
            stamp: Stamp::default(),
            document_stamp: Stamp::default(),
            saved: document.shared_text().clone(),
            opened_broken: false,
            history: UndoHistory::default(),
            is_edited: false,
            checker: for_the_window(Checker::default()),
            document,
        };
        session.derive();
        session
    }

    /// Works out everything that depends on the text again.
    pub fn derive(&mut self) {
        self.check_document();
        self.replace_opened_if_broken();
        self.is_edited = self.document.text() != *self.saved;
        if !self.is_edited {
            self.note_on_disk(self.document.clone(), Some(self.checked.clone()));
        }
        self.document_stamp = Stamp::default();
        self.replan();
    }

    fn check_document(&mut self) {
        let report = self.checker.run(&self.document, &self.rules);
        self.checked = CheckedCatalog::new(&self.document, report);
    }

    /// Lets the first version that parses take the place of a broken `opened`, which is no use as a baseline.
    fn replace_opened_if_broken(&mut self) {
        if self.opened.document.is_broken() && !self.document.is_broken() {
            self.opened =
                Arc::new(BaselineVersion::new("the file as first fixed", self.document.clone(), &self.rules));
            self.opened_broken = true;
        }
    }

    /// Records what the file on disk holds. Passing `checked` saves checking the document again.
    pub fn note_on_disk(&mut self, document: Document, checked: Option<CheckedCatalog>) {
        const LABEL: &str = "the file on disk";
        let version = match checked {
            Some(checked) if !document.is_broken() => {
                BaselineVersion::already_checked(LABEL, document, checked)
            }
            // `new` checks the document itself, and first repairs a slip such as a stray comma.
            _ => BaselineVersion::new(LABEL, document, &self.rules),
        };
        self.on_disk = Arc::new(version);
    }

    /// Makes the plan again, without checking the text again.
    fn replan(&mut self) {
        self.plan = Arc::new(self.review(&self.deployed.setup, self.current_baseline()));
        self.judgement = self.plan.judgement();
        self.use_here = UseHere::of(&self.deployed, &self.checked, &self.on_disk.checked);
        self.stamp = Stamp::default();
    }

    /// The baseline for the session's own plan.
    fn current_baseline(&self) -> Baseline {
        let baseline = self.baseline_in(&self.deployed, self.is_edited);
        // Until the built-in catalog is edited or saved it replaces nothing. Clearing the baseline's
        // `is_built_in` leaves out the plan's cautions for a file that replaces the built-in catalog.
        let is_untouched_built_in = self.is_built_in() && !self.is_edited;
        if is_untouched_built_in && baseline.first().is_built_in {
            let version = BaselineVersion { is_built_in: false, ..BaselineVersion::clone(baseline.first()) };
            return Baseline::deployed(version);
        }
        baseline
    }

    /// The plan for saving the document.
    pub fn review(&self, setup: &Setup, baseline: Baseline) -> Plan {
        setup.review(baseline, ComparedFile::once_saved(&self.checked))
    }

    /// The baseline for a plan: the deployed version, or the file as opened if there is none. If the document
    /// is edited and Eigent may be reading its file, the file on disk counts too. A *gap* is a sentence about
    /// something that couldn't be read, and keeps the plan from being called safe.
    pub fn baseline_in(&self, deployed: &DeployedState, is_edited: bool) -> Baseline {
        let deployed_version = deployed.baseline.version.as_ref();
        let main_version = deployed_version.unwrap_or(&self.opened);
        let mut baseline =
            Baseline::deployed(main_version.clone()).with_gaps(deployed.baseline.read_failure.clone());
        if deployed_version.is_none() && self.opened_broken {
            baseline = baseline.with_gaps([
                "The file opened with broken syntax, so what it held before isn't known.".into(),
            ]);
        }
        if is_edited && self.may_tasks_use_text_on_disk(deployed, main_version) {
            baseline = baseline.with_other_versions([self.on_disk.clone()]);
        }
        baseline
    }

    /// Whether tasks may have started under the text on disk, as well as under `main_version`.
    fn may_tasks_use_text_on_disk(&self, deployed: &DeployedState, main_version: &BaselineVersion) -> bool {
        // With no deployed version to go by, the open file itself may be the one that Eigent reads.
        let eigent_may_read_file = self.path.is_some()
            && (deployed.baseline.version.is_none() || deployed.setup.is_read_directly_here());
        let on_disk = &self.on_disk.document;
        eigent_may_read_file && !on_disk.is_broken() && on_disk.text() != main_version.document.text()
    }

    /// Edits the text as an undo step named `label`, and returns whether it changed. Steps with the same
    /// `typing` are joined into one.
    pub fn splice(&mut self, splice: &Splice, label: &str, typing: Option<TypingTarget>) -> bool {
        let changed = self.history.apply(&mut self.document, splice, label, typing);
        if changed {
            self.derive();
        }
        changed
    }

    /// Replaces the whole text as an undo step named `label`, and returns whether it changed.
    pub fn set_text(&mut self, text: &str, label: &str) -> bool {
        self.splice(&Splice::between(self.document.text(), text), label, None)
    }

    /// Takes in a new reading of what is deployed.
    pub fn set_deployed(&mut self, deployed: DeployedState) {
        let checker = for_the_window(deployed.setup.checker());
        self.deployed = deployed;
        self.share_entry_ids_with_baseline();

        if checker.agrees_with(&self.checker) {
            self.replan();
        } else {
            self.checker = checker;
            self.derive();
        }
    }

    /// Gives the baseline the `opened` document, if both have the same text. Its entries then have the same
    /// ids as the open document's, by which a renamed entry can be traced.
    fn share_entry_ids_with_baseline(&mut self) {
        if let Some(version) = &mut self.deployed.baseline.version
            && version.document.text() == self.opened.document.text()
        {
            *version = Arc::new(BaselineVersion {
                document: self.opened.document.clone(),
                checked: self.opened.checked.clone(),
                label: version.label.clone(),
                ..**version
            });
        }
    }

    pub fn set_rules(&mut self, rules: &Rules) {
        self.rules = rules.clone();
        self.checker = for_the_window(self.deployed.setup.checker());
        self.derive();
    }

    /// Records that the text has been written to `path`, which is always done in plain UTF-8.
    pub fn mark_saved(&mut self, path: PathBuf, name: Shown) {
        self.path = Some(path);
        self.name = name;
        self.disk = Disk::Same;
        self.saved = self.document.shared_text().clone();
        self.document.encoding = Encoding::Utf8;
        self.history.end_typing();
        self.derive();
    }

    pub fn models(&self) -> &Models {
        self.deployed.setup.models()
    }

    /// The version that the document is compared with, and that Revert goes back to.
    pub fn baseline(&self) -> &BaselineVersion {
        self.plan.baseline().first()
    }

    /// How the document differs from the baseline.
    pub fn comparison(&self) -> &Comparison {
        self.plan.comparison()
    }

    /// Whether closing would lose text.
    pub fn is_unsaved(&self) -> bool {
        self.is_edited || matches!(self.disk, Disk::Missing | Disk::Unreadable(_))
    }

    pub fn is_edited(&self) -> bool {
        self.is_edited
    }

    /// Whether saving would do anything. It also converts a file to plain UTF-8.
    pub fn can_save(&self) -> bool {
        self.is_unsaved() || self.path.is_none() || self.document.encoding != Encoding::Utf8
    }

    /// Whether this is Eigent's built-in catalog, not yet saved to a file.
    pub fn is_built_in(&self) -> bool {
        self.path.is_none() && *self.saved == self.rules.built_in_text()
    }
}

/// The last part of a path.
pub fn file_name(path: &Path) -> Shown {
    Shown::path(Path::new(path.file_name().unwrap_or(path.as_os_str())))
}

/// Leaves out the warning that a built-in entry's revision is a placeholder for Eigent's real one. In the
/// window, the entry's form and the Apply dialog mention that instead.
fn for_the_window(checker: Checker) -> Checker {
    checker.ignoring(Code::UnconfirmedRevision)
}
