//! What people depend on today.

use std::path::PathBuf;
use std::sync::Arc;

use crate::base::redact::Shown;
use crate::catalog::check::Checked;
use crate::catalog::document::{Document, Slot};
use crate::upstream::eigent::resume::Run;
use crate::upstream::eigent::{Basis, Catalog, Release, Rules};
use crate::upstream::models::Models;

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
        (has_entries || !self.checked.report.is_refused()).then_some(self).ok_or(why)
    }
}

#[derive(Clone, Debug)]
pub struct Journal {
    pub path: PathBuf,
    pub runs: Vec<Arc<Run>>,
    /// Unix seconds. `None` for this machine's own, which is never out of date.
    pub written_at: Option<f64>,
    /// Set if it is one of doctor's reports.
    pub laptop: Option<Laptop>,
}

#[derive(Clone, Debug)]
pub struct Laptop {
    pub name: String,
    /// `None` if no Eigent was found there.
    pub release: Option<Release>,
    /// Of the catalog that it uses. `None` if that could not be told.
    pub fingerprint: Option<String>,
}

impl Journal {
    pub fn of_runs(runs: &[Arc<Run>]) -> Self {
        Self { path: PathBuf::new(), runs: runs.to_vec(), written_at: None, laptop: None }
    }
}

#[derive(Clone, Debug)]
pub struct Deployed {
    /// Never empty. The first is the one to go back to. The plan takes the worst result of them all.
    pub versions: Vec<Arc<Version>>,
    /// Never empty.
    pub releases: Vec<Rules>,
    pub journals: Arc<[Journal]>,
    /// What could not be read. A plan that lacks anything is never safe.
    pub gaps: Vec<String>,
    pub models: Models,
}

impl Deployed {
    pub fn new(version: impl Into<Arc<Version>>, rules: &Rules) -> Self {
        Self { versions: vec![version.into()], ..Self::unknown(rules) }
    }

    /// It has no version yet, and needs one before it is planned against.
    pub fn unknown(rules: &Rules) -> Self {
        Self {
            versions: Vec::new(),
            releases: vec![rules.clone()],
            journals: [].into(),
            gaps: Vec::new(),
            models: Models::default(),
        }
    }

    /// The releases that laptops report count as in use.
    pub fn with_journals(mut self, journals: Arc<[Journal]>) -> Self {
        for release in journals.iter().filter_map(|journal| journal.laptop.as_ref()?.release) {
            if self.releases.iter().all(|known| known.release() != release) {
                self.releases.push(Rules::of(release).known_by(Basis::Installed));
            }
        }
        self.releases.sort_by_key(Rules::release);
        Self { journals, ..self }
    }

    pub fn baseline(&self) -> &Arc<Version> {
        &self.versions[0]
    }

    /// Takes in the releases, journals and gaps of another place that the same file goes to.
    pub fn include(&mut self, mut other: Self) {
        other.releases.retain(|rules| self.releases.iter().all(|known| known.release() != rules.release()));
        other.gaps.retain(|gap| !self.gaps.contains(gap));
        let is_new = |journal: &&Journal| self.journals.iter().all(|known| known.path != journal.path);
        self.journals = self.journals.iter().chain(other.journals.iter().filter(is_new)).cloned().collect();
        self.releases.extend(other.releases);
        self.releases.sort_by_key(Rules::release);
        self.gaps.extend(other.gaps);
    }

    /// The release in use under which fewest Runs resume.
    pub fn strictest(&self) -> &Rules {
        let lenience =
            |rules: &&Rules| (!rules.release().reads_catalogs, rules.release().has_resume_exception);
        self.releases.iter().min_by_key(lenience).unwrap_or(&self.releases[0])
    }

    pub fn runs(&self) -> impl Iterator<Item = &Arc<Run>> {
        self.journals.iter().flat_map(|journal| &journal.runs)
    }

    /// When the journal that is most out of date was written.
    pub(super) fn oldest_journal(&self) -> Option<f64> {
        self.journals.iter().filter_map(|journal| journal.written_at).reduce(f64::min)
    }
}
