//! The open text, its history, and everything that is derived from each version of it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::baseline::{Baseline, OtherVersion};
use crate::base::json::Splice;
use crate::base::redact::Shown;
use crate::base::report::Severity;
use crate::base::text::Encoding;
use crate::catalog::check::{Checked, Checker, Code, Problem};
use crate::catalog::document::{Document, History, Slot, Typing};
use crate::catalog::impact::{ChangeKind, Comparison, EntryChange};
use crate::system::files::Text;
use crate::upstream::eigent::Rules;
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
    pub baseline: Arc<Baseline>,
    /// The baseline against the document.
    pub comparison: Comparison,
    /// Digests that the baseline does not flag, but that differ from the file on disk, which Eigent may be using.
    pub since_saved: Vec<EntryChange>,
    pub disk: Disk,
    pub stamp: Stamp,
    /// The file's text as we last read or wrote it.
    pub saved: Arc<String>,
    /// The entries of that text.
    pub on_disk: Checked,
    pub opened: Arc<Baseline>,
    pub history: History,
    /// What `saved` started as.
    first_saved: Arc<String>,
    is_edited: bool,
    checker: Checker,
}

pub fn file_name(path: &Path) -> Shown {
    Shown::path(Path::new(path.file_name().unwrap_or(path.as_os_str())))
}

impl Session {
    pub fn new(name: Shown, path: Option<PathBuf>, document: Document, rules: &Rules) -> Self {
        let baseline =
            Arc::new(Baseline::new(OtherVersion::Opened, "as opened".into(), document.clone(), rules));
        let saved = document.shared_text().clone();
        let mut session = Self {
            name,
            path,
            rules: rules.clone(),
            checked: Checked::default(),
            opened: baseline.clone(),
            baseline,
            comparison: Comparison::empty(rules),
            since_saved: Vec::new(),
            on_disk: Checked::default(),
            disk: Disk::Same,
            stamp: Stamp::default(),
            saved: saved.clone(),
            first_saved: saved,
            history: History::default(),
            is_edited: false,
            checker: Checker::default(),
            document,
        };
        session.derive();
        session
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
        self.comparison.find(&slot.reading.entry()?.scope)
    }

    /// The removal that renaming this entry amounts to.
    pub fn renamed_from(&self, slot: &Slot) -> Option<&EntryChange> {
        let before = self.baseline.document.slot(slot.id)?.reading.scope()?;
        self.comparison.find(before).filter(|change| change.kind() == ChangeKind::Removed)
    }

    /// An entry's own problems, also where there are too many in the file to list.
    pub fn problems_of(&self, slot: &Slot) -> Vec<Problem> {
        let index = self.document.index_of(slot.id);
        index
            .map(|index| self.checked.report.of_entry(&self.document, index, &self.rules))
            .unwrap_or_default()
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

    pub fn set_baseline(&mut self, baseline: Arc<Baseline>) {
        self.baseline = baseline;
        self.derive();
    }

    pub fn set_rules(&mut self, rules: &Rules) {
        if self.baseline.source == OtherVersion::BuiltIn {
            let (label, document) = (self.baseline.label.clone(), Document::new(rules.built_in_text()));
            self.baseline = Arc::new(Baseline::new(OtherVersion::BuiltIn, label, document, rules));
        }
        (self.rules, self.checker) = (rules.clone(), Checker::default());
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
        if self.is_built_in() {
            // The warning is about deploying a copy, so it waits for the first save.
            report.forget_warning(Code::UnconfirmedRevision, &self.document);
        }
        self.checked = Checked::new(&self.document, report);
        if self.opened.document.is_broken() && !self.document.is_broken() {
            let (label, document) = ("as first mended".into(), self.document.clone());
            let first_whole = Arc::new(Baseline::new(OtherVersion::Opened, label, document, &self.rules));
            if Arc::ptr_eq(&self.opened, &self.baseline) {
                self.baseline = first_whole.clone();
            }
            self.opened = first_whole;
        }
        let was_never_whole = self.document.is_broken() && self.document.slots().is_empty();
        self.comparison = match was_never_whole {
            true => Comparison::empty(&self.rules),
            false => Comparison::new(&self.baseline.checked, &self.checked, &self.rules),
        };
        self.is_edited = self.document.text() != *self.saved;
        if !self.is_edited {
            self.on_disk = self.checked.clone();
        }
        // While the file on disk is the baseline, comparing with it again would say nothing new.
        let is_baseline_saved =
            self.baseline.source == OtherVersion::Opened && Arc::ptr_eq(&self.saved, &self.first_saved);
        self.since_saved = match self.is_edited && self.path.is_some() && !is_baseline_saved {
            true => self.unflagged(&Comparison::new(&self.on_disk, &self.checked, &self.rules)),
            false => Vec::new(),
        };
        self.stamp = Stamp::default();
    }

    /// The digests that replacing a file would change, less those that the baseline flags.
    pub fn unflagged(&self, against_file: &Comparison) -> Vec<EntryChange> {
        let is_new = |change: &&EntryChange| {
            self.comparison.find(change.scope()).is_none_or(|known| known.kind() == ChangeKind::Added)
        };
        against_file.existing().iter().filter(is_new).cloned().collect()
    }
}
