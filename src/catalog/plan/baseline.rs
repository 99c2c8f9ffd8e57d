//! What a change is compared with.

use std::sync::Arc;

use crate::base::redact::Shown;
use crate::catalog::check::Checked;
use crate::catalog::document::{Document, Slot};
use crate::upstream::eigent::{Catalog, Rules};

#[derive(Clone, Debug)]
pub struct Baseline {
    /// Never empty. The first is the one to go back to. The plan takes the worst result of them all.
    pub(super) versions: Vec<Arc<Version>>,
    /// What should be among them, and could not be read.
    pub(super) gaps: Vec<Shown>,
    /// Earlier edits may have left it unlike what is deployed, and the plan is not about those.
    pub(super) is_previous_step: bool,
    /// It is what one machine uses, and the reader is not editing it.
    pub(super) is_of_machine: bool,
    /// Eigent cannot load it, so no change stops anything that works.
    pub(super) is_failing: bool,
}

impl Baseline {
    /// What people are using.
    pub fn deployed(version: impl Into<Arc<Version>>) -> Self {
        Self {
            versions: vec![version.into()],
            gaps: Vec::new(),
            is_previous_step: false,
            is_of_machine: false,
            is_failing: false,
        }
    }

    /// The file just before one command or commit.
    pub fn previous_step(version: impl Into<Arc<Version>>) -> Self {
        Self { is_previous_step: true, ..Self::deployed(version) }
    }

    pub fn of_machine(version: impl Into<Arc<Version>>) -> Self {
        Self { is_of_machine: true, ..Self::deployed(version) }
    }

    /// What can be told of a machine's catalog that is missing or broken.
    pub fn failing(entries: &Catalog) -> Self {
        let version =
            Version { label: "this machine's broken catalog".into(), ..Version::of_catalog(entries) };
        Self { is_failing: true, ..Self::of_machine(version) }
    }

    /// Tasks may have started on these too.
    pub fn and(mut self, others: impl IntoIterator<Item = Arc<Version>>) -> Self {
        self.versions.extend(others);
        self
    }

    pub fn with_gaps(mut self, gaps: impl IntoIterator<Item = Shown>) -> Self {
        self.gaps.extend(gaps);
        self
    }

    /// With another version to go back to. The earlier ones still count.
    pub fn behind(mut self, first: Version) -> Self {
        self.versions.insert(0, first.into());
        self
    }

    pub fn first(&self) -> &Arc<Version> {
        &self.versions[0]
    }

    pub fn versions(&self) -> &[Arc<Version>] {
        &self.versions
    }
}

/// A version of the catalog on which tasks may have started.
#[derive(Clone, Debug)]
pub struct Version {
    pub label: Shown,
    pub document: Document,
    pub checked: Checked,
    /// It is Eigent's built-in catalog, so a stand-in revision in it means a real one that is not known.
    pub is_built_in: bool,
    /// Unix seconds.
    pub changed_at: Option<f64>,
}

impl Version {
    pub fn new(label: impl Into<Shown>, document: Document, rules: &Rules) -> Self {
        let (document, checked) = Checked::as_baseline(document, rules);
        Self::checked(label, document, checked)
    }

    pub fn checked(label: impl Into<Shown>, document: Document, checked: Checked) -> Self {
        Self { label: label.into(), document, checked, is_built_in: false, changed_at: None }
    }

    pub fn built_in(rules: &Rules) -> Self {
        Self {
            is_built_in: true,
            ..Self::new("the built-in catalog", Document::new(rules.built_in_text()), rules)
        }
    }

    /// For entries that are known without their text.
    pub fn of_catalog(catalog: &Catalog) -> Self {
        let checked = Checked { preview: catalog.clone(), ..Checked::default() };
        Self::checked("the catalog", Document::new(""), checked)
    }

    /// The past of an override that is new.
    pub fn no_override() -> Self {
        let mut version = Self::of_catalog(&Catalog::default());
        (version.label, version.checked.is_override) = ("no override".into(), true);
        version
    }

    /// This side of an entry: the one with its names, or the one that it was renamed from.
    pub fn slot_for(&self, slot: &Slot) -> Option<&Slot> {
        let named = slot.reading.scope().and_then(|scope| self.document.find(scope));
        named.or_else(|| self.document.slot(slot.id))
    }

    /// The same, if its entries can be told. Otherwise every entry would pass for an addition.
    pub fn readable(self) -> Result<Self, &'static str> {
        let document = &self.document;
        let is_named = || document.slots().iter().any(|slot| slot.reading.scope().is_some());
        let has_entries = !document.is_broken() && (document.takes_entries() || is_named());
        let why = "it is neither a catalog nor an override, so there is nothing to compare with";
        (has_entries || !self.checked.report.is_rejected()).then_some(self).ok_or(why)
    }
}
