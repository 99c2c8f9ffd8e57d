//! The open document's text and undo history, with all that is worked out from them.
//!
//! After each change to the text, [`Session::derive`] finds its problems and makes its *plan*. The plan says
//! what the text would do to tasks, compared with a *baseline*, which is usually the version that is
//! deployed. For example, once an entry's efforts are edited, the plan may say that an interrupted task
//! won't resume.
//!
//! Besides the text in the window, a session keeps three other versions of the file: the one that was
//! `opened`, the one that was last `saved` or reloaded, and the one that is `deployed`. `session_baseline`
//! chooses the baseline among them, and `session_entries` answers questions about single entries.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::deployed::DeployedState;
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
    /// A version number for caches, which changes whenever anything in the session does.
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
    /// Whether the file's syntax has been repaired since it was opened. `opened` is then the repaired
    /// version.
    pub(super) had_broken_syntax: bool,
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
            stamp: Stamp::fresh(),
            document_stamp: Stamp::fresh(),
            saved: document.shared_text().clone(),
            had_broken_syntax: false,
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
        self.document_stamp = Stamp::fresh();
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
            self.had_broken_syntax = true;
        }
    }

    /// Records what the file on disk holds. Passing `checked` saves checking the document again.
    fn note_on_disk(&mut self, document: Document, checked: Option<CheckedCatalog>) {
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
        self.plan = Arc::new(self.review(&self.deployed.setup, self.baseline_to_show()));
        self.judgement = self.plan.judgement();
        self.use_here = UseHere::of(&self.deployed, &self.checked, &self.on_disk.checked);
        self.stamp = Stamp::fresh();
    }

    /// The plan for saving the document.
    pub fn review(&self, setup: &Setup, baseline: Baseline) -> Plan {
        setup.review(baseline, ComparedFile::once_saved(&self.checked))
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

    /// Takes in a `file` that another program has written. The window gets `text`, which is the file's text
    /// or a merge of it with the edits. Returns whether the window's text changed.
    pub(super) fn take_from_disk(&mut self, file: &Text, text: &str) -> bool {
        self.saved = file.text.clone().into();
        self.disk = Disk::Same;
        self.document.encoding = file.encoding;

        // `derive` renews `on_disk` only if there are no edits.
        let has_edits = text != file.text;
        if has_edits {
            let not_checked_yet = None;
            self.note_on_disk(Document::from_shared_text(&self.saved), not_checked_yet);
        }

        let has_changed = self.set_text(text, "Take a change from disk");
        if has_changed {
            self.history.mark_last_step_external();
        } else {
            // `set_text` hasn't called this.
            self.derive();
        }
        has_changed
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
