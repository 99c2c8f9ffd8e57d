//! The *baseline* is what a change is compared with: the earlier versions of the catalog that tasks may have
//! started on. A *plan* is the result, which says what the change does to tasks.
//!
//! There is usually one version. There are more where, for example, both the deployed catalog and the file on
//! disk are in use.

use std::sync::Arc;

use crate::base::redact::Shown;
use crate::catalog::check::CheckedCatalog;
use crate::catalog::document::{Document, WrittenEntry};
use crate::upstream::eigent::{Catalog, Rules};

/// The versions that a plan compares an edited file with.
#[derive(Clone, Debug)]
pub struct Baseline {
    /// This is never empty. The plan compares with every version, and takes the worst result. The first is
    /// the main one: the window shows its differences, and Revert restores its entries.
    pub(super) versions: Vec<Arc<BaselineVersion>>,
    /// A sentence for each thing that the baseline needs and that couldn't be read.
    pub(super) gaps: Vec<Shown>,
    /// Whether this is the file just before one command or commit. If an earlier edit has already kept a task
    /// from resuming, the plan then mentions that, but asks for no approval of it.
    pub(super) is_previous_step: bool,
    /// Whether this is the catalog that one machine uses, which `modelcap use` is about to replace. The plan
    /// then leaves out its advice on editing a catalog.
    pub(super) is_of_machine: bool,
    /// Whether Eigent can't load this catalog. No model works under it, so the plan counts no effort and no
    /// entry as lost.
    pub(super) fails_to_load: bool,
}

impl Baseline {
    /// The version that people are using.
    pub fn deployed(version: impl Into<Arc<BaselineVersion>>) -> Self {
        Self {
            versions: vec![version.into()],
            gaps: Vec::new(),
            is_previous_step: false,
            is_of_machine: false,
            fails_to_load: false,
        }
    }

    /// The file just before one command or commit.
    pub fn previous_step(version: impl Into<Arc<BaselineVersion>>) -> Self {
        Self { is_previous_step: true, ..Self::deployed(version) }
    }

    /// The catalog that one machine uses.
    pub fn of_machine(version: impl Into<Arc<BaselineVersion>>) -> Self {
        Self { is_of_machine: true, ..Self::deployed(version) }
    }

    /// A machine's catalog that is missing or broken. `entries` is whatever can still be read of it.
    pub fn of_broken_catalog(entries: &Catalog) -> Self {
        let mut version = BaselineVersion::of_catalog(entries);
        version.label = "this machine's broken catalog".into();
        Self { fails_to_load: true, ..Self::of_machine(version) }
    }

    /// Adds other versions that tasks may have started on too.
    pub fn with_other_versions(mut self, others: impl IntoIterator<Item = Arc<BaselineVersion>>) -> Self {
        self.versions.extend(others);
        self
    }

    /// Adds sentences about what couldn't be read. A plan with such a gap is never safe.
    pub fn with_gaps(mut self, gaps: impl IntoIterator<Item = Shown>) -> Self {
        self.gaps.extend(gaps);
        self
    }

    /// Makes `first` the main version. The other versions still count.
    pub fn with_main_version(mut self, first: BaselineVersion) -> Self {
        self.versions.insert(0, first.into());
        self
    }

    /// The main version.
    pub fn first(&self) -> &Arc<BaselineVersion> {
        &self.versions[0]
    }

    pub fn versions(&self) -> &[Arc<BaselineVersion>] {
        &self.versions
    }

    /// The valid entries of the first version.
    pub(super) fn first_catalog(&self) -> &Catalog {
        &self.first().checked.valid_entries
    }

    /// Whether the file is an override, which is one entry that takes the place of the catalog for one model.
    pub(super) fn is_override(&self) -> bool {
        self.first().checked.is_override
    }
}

/// A version of the catalog that tasks may have started on.
#[derive(Clone, Debug)]
pub struct BaselineVersion {
    /// What a sentence calls it, such as "the built-in catalog".
    pub label: Shown,
    pub document: Document,
    /// The document's problems and its valid entries.
    pub checked: CheckedCatalog,
    /// Whether this is Eigent's built-in catalog. Modelcap's copy of it may differ from the real one, because
    /// the `revision` of some entries isn't public.
    pub is_built_in: bool,
    /// When it last changed, in Unix seconds.
    pub changed_at: Option<f64>,
}

impl BaselineVersion {
    /// Checks `document`. If it has git's conflict markers, the side "ours" is used. A slip of syntax, such
    /// as a stray comma, is repaired.
    pub fn new(label: impl Into<Shown>, document: Document, rules: &Rules) -> Self {
        let (document, checked) = CheckedCatalog::as_baseline(document, rules);
        Self::already_checked(label, document, checked)
    }

    /// A version whose document has been checked already.
    pub fn already_checked(label: impl Into<Shown>, document: Document, checked: CheckedCatalog) -> Self {
        Self { label: label.into(), document, checked, is_built_in: false, changed_at: None }
    }

    pub fn built_in(rules: &Rules) -> Self {
        let document = Document::new(rules.built_in_text());
        Self { is_built_in: true, ..Self::new("the built-in catalog", document, rules) }
    }

    /// A version whose entries are known without their text.
    pub fn of_catalog(catalog: &Catalog) -> Self {
        let checked = CheckedCatalog { valid_entries: catalog.clone(), ..CheckedCatalog::default() };
        Self::already_checked("the catalog", Document::new(""), checked)
    }

    /// What a new override is compared with.
    pub fn no_override() -> Self {
        let mut version = Self::of_catalog(&Catalog::default());
        version.label = "no override".into();
        version.checked.is_override = true;
        version
    }

    /// Finds an entry of the edited document in this version, valid or not. It is matched by its scope, which
    /// is its platform and model, or else by its id, which survives a rename.
    pub fn matching_entry(&self, entry: &WrittenEntry) -> Option<&WrittenEntry> {
        let with_same_names = entry.parsed.scope().and_then(|scope| self.document.find(scope));
        with_same_names.or_else(|| self.document.written_entry(entry.id))
    }

    /// Fails if an error hides this version's entries, since every entry would then pass for an addition.
    pub fn require_readable(self) -> Result<Self, &'static str> {
        if self.checked.report.is_rejected() && !shows_its_entries(&self.document) {
            return Err("it is neither a catalog nor an override, so there is nothing to compare with");
        }
        Ok(self)
    }
}

/// Whether it can be told which entries a document has.
fn shows_its_entries(document: &Document) -> bool {
    if document.is_broken() {
        return false;
    }
    document.has_models_list()
        || document.written_entries().iter().any(|entry| entry.parsed.scope().is_some())
}
