//! The facts, and what they are settled from.

use crate::base::redact::Shown;
use crate::tools::explain::evidence::Evidence;
use crate::tools::explain::finding::Diagnosis;
use crate::tools::explain::material::MentionedNames;
use crate::tools::explain::symptom::Symptom;
use crate::tools::explain::ticket::System;
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Basis, Effort, ModelChoice, Release, Rules, Scope};

/// What a digest turned out to belong to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Catalog,
    EarlierCatalog,
    BuiltIn,
    Override,
    /// A model with a legacy prefix and no entry.
    Legacy,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Identified {
    pub scope: Scope,
    pub holder: Holder,
}

/// What the engineer has set. It outweighs the case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Chosen {
    pub symptom: Option<Symptom>,
    pub release: Option<Release>,
    /// As a request would give them. Empty means not set.
    pub platform: String,
    pub model: String,
    pub base: Option<String>,
    pub effort: Option<Effort>,
    pub parameters: Option<Config>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FactOrigin {
    Chosen,
    /// The piece of this name states it.
    Piece(Shown),
    /// The error's own words or wrapper.
    Error,
    Digest(Holder),
    /// Exactly one entry has the model's name.
    Entry,
    Assumed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CaseFact<T> {
    pub value: T,
    pub origin: FactOrigin,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Facts {
    pub symptom: Option<CaseFact<Symptom>>,
    pub release: CaseFact<Release>,
    /// The exact version, if the case states one of that release.
    pub version: Option<Shown>,
    /// The names are as typed or found. Pass them through [`Shown`].
    pub platform: Option<CaseFact<String>>,
    pub model: Option<CaseFact<String>>,
    /// The model that it runs, where its name and its entry don't say.
    pub base: Option<CaseFact<String>>,
    pub effort: Option<CaseFact<Effort>>,
    pub parameters: Option<CaseFact<Config>>,
    pub(in crate::tools::explain) uses_codex: bool,
    pub(in crate::tools::explain) system: Option<System>,
    /// What the digest in the error belongs to.
    pub(in crate::tools::explain) identified: Option<Identified>,
}

/// What the facts are settled from.
pub struct FactSources<'a> {
    pub chosen: &'a Chosen,
    pub evidence: &'a Evidence<'a>,
    pub rules: &'a Rules,
    pub finding: &'a Diagnosis,
    pub symptom: Option<CaseFact<Symptom>>,
    /// The settings that are named beside the error, and in which piece.
    pub beside: Option<(MentionedNames, &'a Shown)>,
}

pub(super) fn fact<T>(value: Option<T>, origin: FactOrigin) -> Option<CaseFact<T>> {
    value.map(|value| CaseFact { value, origin })
}

impl<T> CaseFact<T> {
    pub(in crate::tools::explain) fn in_piece((value, piece): (T, &Shown)) -> Self {
        Self { value, origin: FactOrigin::Piece(piece.clone()) }
    }
}

impl Facts {
    pub fn is_release_known(&self) -> bool {
        self.release.origin != FactOrigin::Assumed
    }

    pub(in crate::tools::explain) fn is_platform_known(&self) -> bool {
        self.platform
            .as_ref()
            .is_some_and(|platform| platform.origin != FactOrigin::Assumed)
    }

    /// The settings that reach the model, if it has both its names.
    pub(in crate::tools::explain) fn selection(&self) -> Option<ModelChoice> {
        Some(ModelChoice::new(&self.platform.as_ref()?.value, &self.model.as_ref()?.value))
    }

    pub(in crate::tools::explain) fn scope(&self) -> Option<Scope> {
        self.selection().map(|selection| selection.scope())
    }

    /// `ours` is kept for its built-in catalog, which may be an installation's own.
    pub(in crate::tools::explain) fn rules(&self, ours: &Rules) -> Rules {
        let rules =
            if ours.release() == self.release.value { ours.clone() } else { Rules::of(self.release.value) };
        rules.known_by(match self.release.origin {
            FactOrigin::Chosen => Basis::Chosen,
            FactOrigin::Assumed => Basis::Assumed,
            _ => Basis::Case,
        })
    }
}
