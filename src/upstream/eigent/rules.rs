//! The Eigent that an answer is about. Every answer takes its rules as a value, so none can assume a release.

use std::fmt;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::resolve::resolve;
use super::{Capability, Catalog, ModelChoice, Rejection, Release, Scope, newer_version_caveat};

/// How Modelcap knows the release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    Assumed,
    Chosen,
    Installed,
    /// A customer's log or diagnostics state it.
    Case,
}

impl Basis {
    pub fn label(self) -> &'static str {
        match self {
            Self::Assumed => "assumed",
            Self::Chosen => "as chosen",
            Self::Installed => "as installed",
            Self::Case => "as the case shows",
        }
    }
}

/// A release with its built-in catalog. A clone is cheap.
#[derive(Clone, Debug)]
pub struct Rules {
    release: Release,
    basis: Basis,
    built_in: Arc<EmbeddedCatalog>,
    /// That the version is newer than any that is known, if it is.
    caveat: Option<Arc<str>>,
}

#[derive(Debug, Default)]
struct EmbeddedCatalog {
    text: String,
    catalog: Catalog,
}

impl EmbeddedCatalog {
    fn read(text: &str) -> Option<Arc<Self>> {
        let catalog = Catalog::from_value(&serde_json::from_str(text).ok()?)?;
        Some(Arc::new(Self { text: text.to_owned(), catalog }))
    }

    fn of(release: Release) -> Arc<Self> {
        static SHIPPED: LazyLock<Vec<Arc<EmbeddedCatalog>>> = LazyLock::new(|| {
            Release::all()
                .rev()
                .map(|release| EmbeddedCatalog::read(release.built_in).unwrap_or_default())
                .collect()
        });
        SHIPPED[release as usize].clone()
    }
}

impl Rules {
    /// What holds when nobody has named a release.
    pub fn newest() -> &'static Self {
        static NEWEST: LazyLock<Rules> =
            LazyLock::new(|| Rules::of(Release::Newest).known_by(Basis::Assumed));
        &NEWEST
    }

    /// A release that the user chose.
    pub fn of(release: Release) -> Self {
        Self { release, basis: Basis::Chosen, built_in: EmbeddedCatalog::of(release), caveat: None }
    }

    /// A version that the user typed.
    pub fn of_version(version: &str) -> Result<Self, String> {
        Ok(Self::of(Release::of_version(version)?).for_version(version))
    }

    /// The oldest release that can have shipped this built-in catalog. `None` if Eigent would refuse it.
    pub fn of_built_in(text: &str) -> Option<Self> {
        let built_in = EmbeddedCatalog::read(text)?;
        let has = |model| built_in.catalog.entries().iter().any(|entry| &*entry.scope.model == model);
        let release =
            Release::all().find(|release| release.reads_catalogs && release.new_model.is_none_or(has))?;
        Some(Self { built_in, ..Self::of(release) })
    }

    pub fn for_version(self, version: &str) -> Self {
        Self { caveat: newer_version_caveat(version).map(Arc::from), ..self }
    }

    /// The rules that an upgrade would bring. `None` if these are the newest.
    pub fn upgraded(&self) -> Option<Self> {
        (self.release < Release::Newest).then(|| Self::of(Release::Newest))
    }

    pub fn caveat(&self) -> Option<&str> {
        self.caveat.as_deref()
    }

    pub fn known_by(self, basis: Basis) -> Self {
        Self { basis, ..self }
    }

    /// With an installation's own built-in catalog. `None` if Eigent would refuse that text.
    pub fn with_built_in(&self, text: &str) -> Option<Self> {
        Some(Self { built_in: EmbeddedCatalog::read(text)?, ..self.clone() })
    }

    pub fn release(&self) -> Release {
        self.release
    }

    pub fn basis(&self) -> Basis {
        self.basis
    }

    pub fn built_in(&self) -> &Catalog {
        &self.built_in.catalog
    }

    /// Whether Eigent has an entry of its own for this, in this release or a later one.
    pub fn ships(&self, scope: &Scope) -> bool {
        [self, Self::newest()].iter().any(|rules| rules.built_in().get(scope).is_some())
    }

    pub fn built_in_text(&self) -> &str {
        &self.built_in.text
    }

    /// `catalog` is `None` when Eigent refuses the file. Admission always passes `has_effort`.
    pub fn resolve(
        &self,
        catalog: Option<&Catalog>,
        selection: &ModelChoice,
        has_effort: bool,
    ) -> Result<Capability, Rejection> {
        if self.release.reads_catalogs {
            return resolve(catalog, selection, has_effort);
        }
        let selection = ModelChoice { capability_override: Value::Null, ..selection.clone() };
        resolve(Some(&Catalog::default()), &selection, has_effort)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Eigent {} ({})", self.release.label, self.basis.label())
    }
}

impl Eq for Rules {}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        (self.release, self.basis, &self.caveat) == (other.release, other.basis, &other.caveat)
            && self.built_in.text == other.built_in.text
    }
}
