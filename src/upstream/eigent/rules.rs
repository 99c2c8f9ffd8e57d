//! The Eigent that an answer is about: its release, its built-in catalog, and how Modelcap knows the release.
//! A release is a group of Eigent's versions that behave alike.
//!
//! Code that answers for Eigent is passed its [`Rules`]. There is no default, so no code assumes a release by
//! accident.
//!
//! [`Release`] is an enum that dereferences to a row of facts, so `release.label` reads that row.

use std::fmt;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::VariantArray;

use super::resolve::resolve;
use super::{Capability, Catalog, ModelChoice, Rejection, Release, Scope, newer_version_caveat};

/// How Modelcap knows the release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    /// Nothing says which release it is.
    Assumed,
    /// The user named it.
    Chosen,
    /// It was read from an installation.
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

/// A release with its built-in catalog. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Rules {
    release: Release,
    basis: Basis,
    built_in: Arc<BuiltInCatalog>,
    /// A warning that the version is newer than any that Modelcap knows, if it is.
    caveat: Option<Arc<str>>,
}

/// The catalog that comes with an Eigent, both as text and parsed.
#[derive(Debug, Default)]
struct BuiltInCatalog {
    text: String,
    catalog: Catalog,
}

impl BuiltInCatalog {
    /// Returns `None` if Eigent would reject the text.
    fn parse(text: &str) -> Option<Arc<Self>> {
        let value = serde_json::from_str(text).ok()?;
        let catalog = Catalog::from_value(&value)?;
        Some(Arc::new(Self { text: text.to_owned(), catalog }))
    }

    /// Modelcap's copy of a release's catalog. Each is parsed only once.
    fn shipped_with(release: Release) -> Arc<Self> {
        static BY_RELEASE: LazyLock<Vec<Arc<BuiltInCatalog>>> = LazyLock::new(|| {
            // This is in the order of the variants, so `release as usize` is the index.
            Release::VARIANTS
                .iter()
                .map(|release| BuiltInCatalog::parse(release.built_in).unwrap_or_default())
                .collect()
        });
        BY_RELEASE[release as usize].clone()
    }

    /// Whether the catalog has an entry for this model on any platform.
    fn has_model(&self, model: &str) -> bool {
        self.catalog.entries().iter().any(|entry| &*entry.scope.model == model)
    }
}

impl Rules {
    /// The rules that apply when nobody has named a release.
    pub fn newest() -> &'static Self {
        static NEWEST: LazyLock<Rules> =
            LazyLock::new(|| Rules::of(Release::Newest).with_basis(Basis::Assumed));
        &NEWEST
    }

    /// The rules of a release that the user chose.
    pub fn of(release: Release) -> Self {
        Self { release, basis: Basis::Chosen, built_in: BuiltInCatalog::shipped_with(release), caveat: None }
    }

    /// The rules of a version that the user typed.
    pub fn of_version(version: &str) -> Result<Self, String> {
        let release = Release::of_version(version)?;
        Ok(Self::of(release).with_caveat_for(version))
    }

    /// The rules of the Eigent that has this built-in catalog. The models in it tell which release that is.
    ///
    /// Returns `None` if Eigent would reject the text.
    pub fn of_built_in(text: &str) -> Option<Self> {
        let built_in = BuiltInCatalog::parse(text)?;
        // `all` has the newest first. A release's `new_model` is a built-in model that earlier releases lack.
        for release in Release::all() {
            let has_its_models = release.new_model.is_none_or(|model| built_in.has_model(model));
            if release.reads_catalogs && has_its_models {
                return Some(Self { built_in, ..Self::of(release) });
            }
        }
        None
    }

    /// The same rules, with a caveat if `version` is newer than any that Modelcap knows.
    pub fn with_caveat_for(self, version: &str) -> Self {
        Self { caveat: newer_version_caveat(version).map(Arc::from), ..self }
    }

    pub fn with_basis(self, basis: Basis) -> Self {
        Self { basis, ..self }
    }

    /// The same rules with an installation's built-in catalog. Returns `None` if Eigent would
    /// reject the text.
    pub fn with_built_in(&self, text: &str) -> Option<Self> {
        let built_in = BuiltInCatalog::parse(text)?;
        Some(Self { built_in, ..self.clone() })
    }

    /// The rules that an upgrade would bring, or `None` if these are the newest.
    pub fn upgraded(&self) -> Option<Self> {
        if self.release < Release::Newest { Some(Self::of(Release::Newest)) } else { None }
    }

    pub fn release(&self) -> Release {
        self.release
    }

    pub fn basis(&self) -> Basis {
        self.basis
    }

    pub fn caveat(&self) -> Option<&str> {
        self.caveat.as_deref()
    }

    pub fn built_in(&self) -> &Catalog {
        &self.built_in.catalog
    }

    pub fn built_in_text(&self) -> &str {
        &self.built_in.text
    }

    /// Whether Eigent comes with an entry for this platform and model, in this release or in the newest.
    pub fn ships_entry_for(&self, scope: &Scope) -> bool {
        self.built_in().get(scope).is_some() || Self::newest().built_in().get(scope).is_some()
    }

    /// Finds what the chosen model can do in this release.
    ///
    /// `catalog` is `None` when Eigent rejects the file. `has_effort` says whether the request has an effort.
    pub fn resolve(
        &self,
        catalog: Option<&Catalog>,
        choice: &ModelChoice,
        has_effort: bool,
    ) -> Result<Capability, Rejection> {
        if self.release.reads_catalogs {
            return resolve(catalog, choice, has_effort);
        }
        // An older release behaves as if the catalog were empty and there were no override, which is an entry
        // that a request brings with it.
        let without_override = ModelChoice { capability_override: Value::Null, ..choice.clone() };
        resolve(Some(&Catalog::default()), &without_override, has_effort)
    }

    /// Resolves a model as Eigent does when a task starts or resumes. It then always assumes that the
    /// request has an effort, even if none was asked for.
    pub fn resolve_for_task(
        &self,
        catalog: Option<&Catalog>,
        choice: &ModelChoice,
    ) -> Result<Capability, Rejection> {
        let has_effort = true;
        self.resolve(catalog, choice, has_effort)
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
        self.release == other.release
            && self.basis == other.basis
            && self.caveat == other.caveat
            && self.built_in.text == other.built_in.text
    }
}
