//! The Eigent that an answer is about. Every answer takes its rules as a value, so none can assume a release.

use std::fmt;
use std::sync::{Arc, LazyLock};

use serde_json::Value;

use super::resolve::resolve;
use super::{Capability, Catalog, Rejection, Release, Scope, Selection};

/// How Modelcap knows the release.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Basis {
    #[default]
    Assumed,
    Chosen,
    Installed,
    /// A customer's log or diagnostics state it.
    Case,
}

impl Basis {
    pub fn id(self) -> &'static str {
        match self {
            Self::Assumed => "assumed",
            Self::Chosen => "chosen",
            Self::Installed => "installed",
            Self::Case => "case",
        }
    }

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
    built_in: Arc<BuiltIn>,
}

#[derive(Debug, Default)]
struct BuiltIn {
    text: String,
    catalog: Catalog,
}

impl BuiltIn {
    fn read(text: &str) -> Option<Arc<Self>> {
        let catalog = Catalog::from_value(&serde_json::from_str(text).ok()?)?;
        Some(Arc::new(Self { text: text.to_owned(), catalog }))
    }

    fn of(release: Release) -> Arc<Self> {
        static SHIPPED: LazyLock<[Arc<BuiltIn>; 3]> = LazyLock::new(|| {
            [
                include_str!("../../../catalogs/built-in-1.0.4.json"),
                include_str!("../../../catalogs/built-in-1.0.5.json"),
                include_str!("../../../catalogs/built-in.json"),
            ]
            .map(|text| BuiltIn::read(text).unwrap_or_default())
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

    /// A release that the user chose. Up to 1.0.4 its built-in catalog has no entries.
    pub fn of(release: Release) -> Self {
        Self { release, basis: Basis::Chosen, built_in: BuiltIn::of(release) }
    }

    pub fn known_by(self, basis: Basis) -> Self {
        Self { basis, ..self }
    }

    /// With an installation's own built-in catalog. `None` if Eigent would refuse that text.
    pub fn with_built_in(&self, text: &str) -> Option<Self> {
        Some(Self { built_in: BuiltIn::read(text)?, ..self.clone() })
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
        selection: &Selection,
        has_effort: bool,
    ) -> Result<Capability, Rejection> {
        if self.release.reads_catalogs() {
            return resolve(catalog, selection, has_effort);
        }
        let selection = Selection { capability_override: Value::Null, ..selection.clone() };
        resolve(Some(&Catalog::default()), &selection, has_effort)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Eigent {} ({})", self.release.label(), self.basis.label())
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::newest().clone()
    }
}

impl Eq for Rules {}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        (self.release, self.basis) == (other.release, other.basis)
            && self.built_in.text == other.built_in.text
    }
}
