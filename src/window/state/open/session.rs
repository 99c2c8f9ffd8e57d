//! The open document's text and undo history, with all that is worked out from them.
//!
//! After each change to the text, [`Session::derive`] finds its problems and makes its *plan*. The plan says
//! what the text would do to tasks, compared with a *baseline*, which is usually the version that is
//! deployed. For example, once an entry's efforts are edited, the plan may say that an interrupted task won't
//! resume.
//!
//! More methods are in `session_disk` (the saved file), `session_baseline` and `session_entries`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::deployed::DeployedState;
use super::disk::Disk;
use super::use_here::UseHere;
use crate::base::json::Splice;
use crate::base::redact::Shown;
use crate::catalog::check::{CheckedCatalog, Checker, Code};
use crate::catalog::document::{Document, TypingTarget, UndoHistory};
use crate::catalog::impact::{ComparedFile, Comparison};
use crate::catalog::plan::{Agreement, Baseline, BaselineVersion, Judgement, Plan};
use crate::system::project::OtherVersion;
use crate::system::setup::Setup;
use crate::upstream::eigent::Rules;
use crate::upstream::models::Models;
use crate::window::state::memo::Stamp;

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

    // What `derive` works out.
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

    // The file.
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
    pub(super) is_edited: bool,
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
        self.compare_with_saved();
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
