//! The open text, its history, and everything that is derived from each version of it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::deployment::{Deployment, UseHere};
use crate::base::json::Splice;
use crate::base::redact::Shown;
use crate::base::report::Severity;
use crate::base::text::Encoding;
use crate::catalog::check::{Checked, Checker, Code, Problem};
use crate::catalog::document::{Document, EntryId, History, Slot, Typing};
use crate::catalog::impact::{Bases, ChangeKind, ComparedFile, Comparison, EntryChange};
use crate::catalog::plan::{Agreement, Baseline, Judgement, Plan, Version};
use crate::system::files::Text;
use crate::system::project::OtherVersion;
use crate::system::setup::Setup;
use crate::upstream::eigent::Rules;
use crate::upstream::models::{Models, Serving};
use crate::window::state::memo::Stamp;

/// The file on disk, compared with the text that we last read or wrote.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Disk {
    Same,
    Missing,
    Unreadable(String),
    /// It says this now, which clashes with unsaved edits.
    Conflict(Arc<Text>),
}

#[derive(Clone)]
pub struct Session {
    pub name: Shown,
    /// Absolute. `None` until an example is saved.
    pub path: Option<PathBuf>,
    pub document: Document,
    pub rules: Rules,
    pub checked: Checked,
    /// What the document would do to what is deployed.
    pub plan: Arc<Plan>,
    pub judgement: Judgement,
    pub found: Deployment,
    pub use_here: UseHere,
    pub disk: Disk,
    pub stamp: Stamp,
    /// As `stamp`, but it stays while only what is deployed changes.
    pub own_stamp: Stamp,
    /// The file's text as we last read or wrote it.
    pub saved: Arc<String>,
    /// That text as a version.
    pub on_disk: Arc<Version>,
    pub opened: Arc<Version>,
    pub history: History,
    /// What the user has said yes to in saving this file.
    pub agreement: Agreement,
    /// The file opened beyond repair, so `opened` is its first version that parses.
    was_mended: bool,
    is_edited: bool,
    checker: Checker,
}

pub fn file_name(path: &Path) -> Shown {
    Shown::path(Path::new(path.file_name().unwrap_or(path.as_os_str())))
}

impl Session {
    pub fn new(name: Shown, path: Option<PathBuf>, document: Document, rules: &Rules) -> Self {
        let opened = Arc::new(Version::new(OtherVersion::Opened.label(), document.clone(), rules));
        let found = Deployment::pending(rules);
        let plan = Arc::new(found.setup.review(Baseline::deployed(opened.clone()), &opened.checked));
        let mut session = Self {
            name,
            path,
            rules: rules.clone(),
            checked: Checked::default(),
            judgement: plan.judgement(),
            plan,
            found,
            agreement: Agreement::default(),
            use_here: UseHere::NoEigent,
            on_disk: opened.clone(),
            opened,
            disk: Disk::Same,
            stamp: Stamp::default(),
            own_stamp: Stamp::default(),
            saved: document.shared_text().clone(),
            was_mended: false,
            history: History::default(),
            is_edited: false,
            checker: Checker::default(),
            document,
        };
        session.derive();
        session
    }

    pub fn models(&self) -> &Models {
        self.found.setup.models()
    }

    pub fn bases(&self) -> Bases<'_> {
        Bases { models: self.models(), catalogs: vec![&self.checked.preview] }
    }

    /// What is known of the deployment that an entry is for, valid or not.
    pub fn serving(&self, slot: &Slot) -> Serving {
        let revision = slot.reading.entry().map(|entry| &*entry.revision);
        slot.reading
            .scope()
            .map(|scope| self.models().serving(scope, revision))
            .unwrap_or_default()
    }

    /// The version to go back to.
    pub fn baseline(&self) -> &Version {
        self.plan.baseline().first()
    }

    /// The baseline against the document.
    pub fn comparison(&self) -> &Comparison {
        self.plan.comparison()
    }

    /// The baseline's entry that this one was when the file was opened, whatever it is called now.
    pub fn former(&self, id: EntryId) -> Option<&Slot> {
        let baseline = &self.baseline().document;
        baseline
            .slot(id)
            .or_else(|| baseline.find(self.opened.document.slot(id)?.reading.scope()?))
    }

    /// Whether closing would lose text.
    pub fn is_unsaved(&self) -> bool {
        self.is_edited || matches!(self.disk, Disk::Missing | Disk::Unreadable(_))
    }

    pub fn is_edited(&self) -> bool {
        self.is_edited
    }

    pub fn can_save(&self) -> bool {
        self.is_unsaved() || self.path.is_none() || self.document.encoding != Encoding::Utf8
    }

    /// Whether this is the release's own catalog, and no copy of it yet.
    pub fn is_built_in(&self) -> bool {
        self.path.is_none() && *self.saved == self.rules.built_in_text()
    }

    /// What happened to an entry since the baseline.
    pub fn change_of(&self, slot: &Slot) -> Option<&EntryChange> {
        self.comparison().find(&slot.reading.entry()?.scope)
    }

    /// The removal that renaming this entry amounts to.
    pub fn renamed_from(&self, slot: &Slot) -> Option<&EntryChange> {
        let before = self.former(slot.id)?.reading.scope()?;
        self.comparison()
            .find(before)
            .filter(|change| change.kind() == ChangeKind::Removed)
    }

    /// An entry's own problems, also where there are too many in the file to list.
    pub fn problems_of(&self, slot: &Slot) -> Vec<Problem> {
        let index = self.document.index_of(slot.id);
        let mut problems = index
            .map(|index| self.checked.report.of_entry(&self.document, index, &self.rules, self.models()))
            .unwrap_or_default();
        problems.retain(|problem| problem.finding.code != Code::UnconfirmedRevision);
        problems
    }

    /// How bad the worst problem of the entry at `index` is.
    pub fn health(&self, index: usize) -> Option<Severity> {
        self.checked.report.severity_of(index)
    }

    /// Returns whether the text changed.
    pub fn splice(&mut self, splice: &Splice, label: &str, typing: Option<Typing>) -> bool {
        let changed = self.history.apply(&mut self.document, splice, label, typing);
        if changed {
            self.derive();
        }
        changed
    }

    pub fn set_text(&mut self, text: &str, label: &str) -> bool {
        self.splice(&Splice::between(self.document.text(), text), label, None)
    }

    pub fn set_found(&mut self, found: Deployment) {
        let checks_otherwise = !found.setup.checker().agrees_with(&self.checker);
        self.found = found;
        // Only the file's own entries can be told through a renaming.
        let opened = &self.opened;
        if let Some(version) = &mut self.found.baseline.version
            && version.document.text() == opened.document.text()
        {
            let (document, checked) = (opened.document.clone(), opened.checked.clone());
            *version = Arc::new(Version { document, checked, label: version.label.clone(), ..**version });
        }
        if checks_otherwise { self.set_rules(&self.rules.clone()) } else { self.replan() }
    }

    pub fn set_rules(&mut self, rules: &Rules) {
        (self.rules, self.checker) = (rules.clone(), self.found.setup.checker());
        self.derive();
    }

    pub fn mark_saved(&mut self, path: PathBuf, name: Shown) {
        (self.path, self.name, self.disk) = (Some(path), name, Disk::Same);
        (self.saved, self.document.encoding) = (self.document.shared_text().clone(), Encoding::Utf8);
        self.history.end_typing();
        self.derive();
    }

    pub fn derive(&mut self) {
        let mut report = self.checker.run(&self.document, &self.rules);
        // The entry's own form mentions the placeholder, and so does Apply where it matters.
        report.forget_warning(Code::UnconfirmedRevision, &self.document);
        self.checked = Checked::new(&self.document, report);
        if self.opened.document.is_broken() && !self.document.is_broken() {
            self.opened =
                Arc::new(Version::new("the file as first fixed", self.document.clone(), &self.rules));
            self.was_mended = true;
        }
        self.is_edited = self.document.text() != *self.saved;
        if !self.is_edited {
            self.note_on_disk(self.document.clone(), Some(self.checked.clone()));
        }
        self.own_stamp = Stamp::default();
        self.replan();
    }

    /// `checked` saves checking the document again.
    pub fn note_on_disk(&mut self, document: Document, checked: Option<Checked>) {
        const LABEL: &str = "the file on disk";
        self.on_disk = Arc::new(match checked.filter(|_| !document.is_broken()) {
            Some(checked) => Version::checked(LABEL, document, checked),
            None => Version::new(LABEL, document, &self.rules),
        });
    }

    fn replan(&mut self) {
        let mut baseline = self.baseline_in(&self.found, self.is_edited);
        // Until it is edited or saved, the built-in catalog replaces nothing.
        if self.is_built_in() && !self.is_edited && baseline.first().is_built_in {
            baseline = Baseline::deployed(Version { is_built_in: false, ..Version::clone(baseline.first()) });
        }
        self.plan = Arc::new(self.review(&self.found.setup, baseline));
        self.use_here = UseHere::of(&self.found, &self.checked, &self.on_disk.checked);
        (self.judgement, self.stamp) = (self.plan.judgement(), Stamp::default());
    }

    pub fn review(&self, setup: &Setup, baseline: Baseline) -> Plan {
        setup.review(baseline, ComparedFile::once_saved(&self.checked))
    }

    /// The version that was found, or else the file as opened. The file on disk counts too if Eigent may be reading it.
    pub fn baseline_in(&self, found: &Deployment, is_edited: bool) -> Baseline {
        let version = found.baseline.version.as_ref();
        let mut baseline =
            Baseline::deployed(version.unwrap_or(&self.opened).clone()).with_gaps(found.baseline.gap.clone());
        if version.is_none() && self.was_mended {
            baseline = baseline.with_gaps([
                "The file opened with broken syntax, so what it held before isn't known.".into(),
            ]);
        }
        let may_be_read = self.path.is_some() && (version.is_none() || found.setup.is_read_here());
        let on_disk = &self.on_disk.document;
        if may_be_read
            && is_edited
            && !on_disk.is_broken()
            && on_disk.text() != baseline.first().document.text()
        {
            baseline = baseline.and([self.on_disk.clone()]);
        }
        baseline
    }
}
