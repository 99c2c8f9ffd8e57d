//! Finds the model that a digest in a customer's error belongs to.
//!
//! A *digest* is Eigent's hash of a model's entry, its transport (the API that carries its requests) and the
//! catalog's revision. It can't be decoded, so this file computes the digest of each candidate and compares.
//! An error may give only the start of a digest, so the comparison is by prefix.
//!
//! For example, if the customer has edited an entry since the error, nothing in their current catalog
//! matches, but the old entry in their earlier one does. The result is that entry's [`Scope`] (platform and
//! model) with `DigestSource::EarlierCatalog`. A [`Capability`] is what Eigent makes of a model on one
//! transport, and is the thing that is hashed.

use std::sync::Arc;

use super::fact::{DigestMatch, DigestSource};
use super::sources::FactSources;
use crate::tools::explain::evidence::CustomerFile;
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
        let evidence = sources.evidence;
        let in_file = |file: Option<&CustomerFile>, found_in: DigestSource| {
            self.in_catalog(&file?.checked.valid_entries, found_in)
        };
        in_file(evidence.catalog.as_ref(), DigestSource::Catalog)
            .or_else(|| in_file(evidence.earlier_catalog.as_ref(), DigestSource::EarlierCatalog))
            .or_else(|| self.in_built_in_catalogs(sources.local_rules))
    }

    /// Searches the built-in catalog of the Eigent on this machine, then Modelcap's copy of each release's.
    fn in_built_in_catalogs(&self, local_rules: &Rules) -> Option<DigestMatch> {
        let in_built_in = |rules: &Rules| self.in_catalog(rules.built_in(), DigestSource::BuiltIn);
        if let Some(found) = in_built_in(local_rules) {
            return Some(found);
        }
        for release in Release::all() {
            if let Some(found) = in_built_in(&Rules::of(release)) {
                return Some(found);
            }
        }
        None
    }

    /// The catalog's first entry that has the digest on one of its transports. `found_in` labels the match.
    fn in_catalog(&self, catalog: &Catalog, found_in: DigestSource) -> Option<DigestMatch> {
        for entry in catalog.entries() {
            if !self.has_listed_efforts(entry) {
                continue;
            }
            for &transport in &entry.transports {
                let capability = Capability::of_entry(entry, Some(&catalog.revision), transport);
                if self.is_digest_of(&capability) {
                    return Some(DigestMatch { scope: entry.scope.clone(), found_in });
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

                // `resolve` is Eigent's lookup of a model. In an empty catalog, it can't find an entry.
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
