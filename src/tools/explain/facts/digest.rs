//! Finds the model that a digest in a customer's error belongs to.
//!
//! A *digest* is Eigent's hash of a model's entry, its transport (the API that carries its requests) and the
//! catalog's revision. It can't be decoded, so this file computes the digest of each candidate and compares.
//! An error may give only the start of a digest, so the comparison is by prefix.

use std::sync::Arc;

use super::fact::{DigestMatch, DigestSource};
use super::sources::FactSources;
use crate::upstream::eigent::{
    Capability, CapabilitySource, Catalog, Entry, ModelChoice, Release, Rules, Scope, Transport,
};
use crate::upstream::model_name;
use crate::upstream::models::Models;

/// A legacy model has no entry, but Eigent guesses its efforts from its name. It does so only on these
/// platforms.
const LEGACY_PLATFORMS: [&str; 2] = ["openai", "azure"];

/// The model that the error's digest belongs to. `None` if the error has no digest, or nothing matches it.
///
/// `likely_model` is the model that the rest of the case points to.
pub fn match_digest(sources: &FactSources, likely_model: Option<&str>) -> Option<DigestMatch> {
    let search = DigestSearch {
        digest: sources.diagnosis.digest.as_deref()?,
        listed_efforts: sources.diagnosis.supported.as_deref(),
    };

    search
        .in_catalogs(sources)
        .or_else(|| search.in_override(sources.evidence.override_entry?))
        .or_else(|| search.in_legacy_models(likely_model))
}

/// What an error says about the entry that is being looked for.
struct DigestSearch<'a> {
    /// The digest, or its start.
    digest: &'a str,
    /// The efforts that the error lists as supported, if it lists any.
    listed_efforts: Option<&'a [String]>,
}

impl DigestSearch<'_> {
    /// Searches the customer's current catalog, their earlier one, and then the built-in catalogs.
    fn in_catalogs(&self, sources: &FactSources) -> Option<DigestMatch> {
        if let Some(file) = &sources.evidence.catalog
            && let Some(scope) = self.in_catalog(&file.checked.valid_entries)
        {
            return Some(DigestMatch { scope, found_in: DigestSource::Catalog });
        }
        if let Some(file) = &sources.evidence.earlier_catalog
            && let Some(scope) = self.in_catalog(&file.checked.valid_entries)
        {
            return Some(DigestMatch { scope, found_in: DigestSource::EarlierCatalog });
        }

        // The Eigent on this machine comes first, and then Modelcap's copy of each release's catalog.
        if let Some(scope) = self.in_catalog(sources.local_rules.built_in()) {
            return Some(DigestMatch { scope, found_in: DigestSource::BuiltIn });
        }
        for release in Release::all() {
            if let Some(scope) = self.in_catalog(Rules::of(release).built_in()) {
                return Some(DigestMatch { scope, found_in: DigestSource::BuiltIn });
            }
        }
        None
    }

    /// The platform and model of the catalog's first entry that has the digest.
    fn in_catalog(&self, catalog: &Catalog) -> Option<Scope> {
        for entry in catalog.entries() {
            if !self.has_listed_efforts(entry) {
                continue;
            }
            for &transport in &entry.transports {
                let capability = Capability::of_entry(entry, Some(&catalog.revision), transport);
                if self.is_digest_of(&capability) {
                    return Some(entry.scope.clone());
                }
            }
        }
        None
    }

    /// Tries the customer's override, the one entry that takes the catalog's place. Its digest has no catalog
    /// revision in it, but differs with a Codex subscription, so it is tried both with and without one.
    fn in_override(&self, entry: &Entry) -> Option<DigestMatch> {
        if !self.has_listed_efforts(entry) {
            return None;
        }

        let entry = Arc::new(entry.clone());
        let catalog_revision = None;
        for codex in [false, true] {
            for &transport in &entry.transports {
                let mut capability = Capability::of_entry(&entry, catalog_revision, transport);
                capability.codex = codex;
                if self.is_digest_of(&capability) {
                    return Some(DigestMatch {
                        scope: entry.scope.clone(),
                        found_in: DigestSource::Override,
                    });
                }
            }
        }
        None
    }

    /// Tries models that have no entry, but a legacy prefix such as `gpt-5`. Their digests depend only on the
    /// names and the transport, so the case's model and OpenAI's well-known ones can all be tried.
    fn in_legacy_models(&self, likely_model: Option<&str>) -> Option<DigestMatch> {
        let mut candidates = Vec::new();
        if let Some(model) = likely_model {
            candidates.push(model);
        }
        for model in Models::built_in().all() {
            if model_name::is_openai_model(&model.name) {
                candidates.push(&model.name);
            }
        }

        // The strict release rejects an effort for a model without an entry. A customer who reports such a
        // rejection must be running it, so its rules compute the candidates' digests.
        let rules = Rules::of(Release::strict());
        let scope = candidates.into_iter().find_map(|model| self.as_legacy_model(model, &rules))?;
        Some(DigestMatch { scope, found_in: DigestSource::Legacy })
    }

    /// The scope in which `model` has the digest as a legacy model, on either platform and transport.
    fn as_legacy_model(&self, model: &str, rules: &Rules) -> Option<Scope> {
        let empty_catalog = Catalog::default();
        // When a task starts or resumes, Eigent looks its model up as if the request had an effort.
        let has_effort = true;

        for platform in LEGACY_PLATFORMS {
            for transport in Transport::ALL {
                let mut choice = ModelChoice::new(platform, model);
                choice.api_mode = transport.as_str().into();

                if let Ok(capability) = rules.resolve(Some(&empty_catalog), &choice, has_effort)
                    && capability.source == CapabilitySource::Legacy
                    && self.is_digest_of(&capability)
                {
                    return Some(capability.scope);
                }
            }
        }
        None
    }

    /// Whether the entry has exactly the efforts that the error lists, in that order. True if the error has
    /// no list.
    fn has_listed_efforts(&self, entry: &Entry) -> bool {
        match self.listed_efforts {
            Some(listed) => entry.efforts.iter().map(|effort| effort.as_str()).eq(listed),
            None => true,
        }
    }

    fn is_digest_of(&self, capability: &Capability) -> bool {
        capability.digest().starts_with(self.digest)
    }
}
