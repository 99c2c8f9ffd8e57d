//! Resolution: how Eigent gets from a platform and a model to a [`Capability`], which has the model's efforts
//! and its transport (Chat Completions or Responses).
//!
//! The first source that applies wins. Eigent tries an *override* (one entry that comes with the request), a
//! Codex subscription, a catalog entry and its *legacy* rule, in that order. That rule goes by the name, and
//! gives `o3`, for example, `low`, `medium` and `high`. Any other model is unknown, and has no efforts.

use std::sync::Arc;

use serde_json::Value;

use super::{Capability, CapabilitySource, Catalog, Effort, Entry, Mapping, Rejection, Scope, Transport};
use crate::upstream::platforms;

/// How the names of legacy models start.
const LEGACY_PREFIXES: [&str; 5] = ["codex", "gpt-5", "o1", "o3", "o4"];

/// The efforts that Eigent assumes a legacy model takes.
const LEGACY_EFFORTS: [Effort; 3] = [Effort::Low, Effort::Medium, Effort::High];

/// The model that a request asks for, with the other settings that resolution reads.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModelChoice {
    /// The platform after Eigent has replaced an alias such as `z.ai`. It isn't trimmed or lowercased.
    pub platform: String,
    pub model: String,
    /// Whether the request signs in with a Codex subscription.
    pub codex: bool,
    /// `extra_params.api_mode` as given. Null means unset, and anything else must be a transport's name.
    pub api_mode: Value,
    /// Whether the request has tools.
    pub tools: bool,
    /// Whether the request goes to Eigent Cloud.
    pub cloud: bool,
    /// `extra_params.model_capability` as given. Null means that there is no override.
    pub capability_override: Value,
}

impl ModelChoice {
    /// The choice for the names in a request. It has tools, as every task does when it starts.
    pub fn new(platform: &str, model: &str) -> Self {
        Self::without_aliasing(platforms::resolve_alias(platform), model)
    }

    /// The choice that leads to this scope. The model keeps the case in which it was written.
    pub fn of_scope(scope: &Scope) -> Self {
        let (_, model) = scope.written();
        Self::without_aliasing(scope.requested_platform(), model)
    }

    /// Like [`Self::new`], for a platform whose alias must not be replaced.
    pub(super) fn without_aliasing(platform: &str, model: &str) -> Self {
        Self { platform: platform.to_owned(), model: model.to_owned(), tools: true, ..Self::default() }
    }

    pub fn scope(&self) -> Scope {
        Scope::new(&self.platform, &self.model)
    }
}

/// Whether Eigent guesses this model's efforts from its name when it has no entry.
pub fn is_legacy(scope: &Scope) -> bool {
    matches!(&*scope.platform, "openai" | "azure")
        && LEGACY_PREFIXES.iter().any(|prefix| scope.model.starts_with(prefix))
}

/// The transport of an ordinary task, which has tools, while its model has no entry.
pub fn transport_without_entry(scope: &Scope) -> Transport {
    if &*scope.platform == "azure" && scope.model.starts_with("gpt-5.6") {
        Transport::Responses
    } else {
        Transport::Chat
    }
}

/// Finds the capability of the chosen model, in a release that reads catalogs.
///
/// `catalog` is `None` when Eigent rejects the file, and then no model resolves. `has_effort` says whether
/// the request has an effort.
pub fn resolve(
    catalog: Option<&Catalog>,
    choice: &ModelChoice,
    has_effort: bool,
) -> Result<Capability, Rejection> {
    let catalog = catalog.ok_or(Rejection::InvalidCatalog)?;
    let api_mode = parse_api_mode(&choice.api_mode)?;
    let scope = choice.scope();

    if !choice.capability_override.is_null() {
        let entry = Entry::from_value(&choice.capability_override).ok_or(Rejection::InvalidOverride)?;
        if entry.scope != scope {
            return Err(Rejection::ScopeMismatch { declared: entry.scope, asked: scope });
        }
        let no_catalog_revision = None;
        return entry_capability(&Arc::new(entry), no_catalog_revision, choice, api_mode);
    }
    if choice.codex {
        return Ok(codex_capability(scope));
    }
    if let Some(entry) = catalog.get(&scope) {
        return entry_capability(entry, Some(&catalog.revision), choice, api_mode);
    }

    let usual_transport = api_mode.unwrap_or(Transport::Chat);
    if !is_legacy(&scope) {
        return Ok(capability_without_entry(CapabilitySource::Unknown, scope, &[], usual_transport));
    }
    // Eigent moves Azure's `gpt-5.6` models to Responses whatever `api_mode` says, but only for a request
    // that has both tools and an effort, and doesn't go to Eigent Cloud.
    let prefers_responses = transport_without_entry(&scope) == Transport::Responses;
    let moves_to_responses = prefers_responses && choice.tools && has_effort && !choice.cloud;
    let transport = if moves_to_responses { Transport::Responses } else { usual_transport };
    Ok(capability_without_entry(CapabilitySource::Legacy, scope, &LEGACY_EFFORTS, transport))
}

/// The transport that an `api_mode` names, or `None` if it is unset.
fn parse_api_mode(api_mode: &Value) -> Result<Option<Transport>, Rejection> {
    if api_mode.is_null() {
        return Ok(None);
    }
    match api_mode.as_str().and_then(Transport::parse) {
        Some(transport) => Ok(Some(transport)),
        None => Err(Rejection::UnsupportedTransport),
    }
}

/// The capability that an entry gives. `catalog_revision` is `None` if the entry is an override.
fn entry_capability(
    entry: &Arc<Entry>,
    catalog_revision: Option<&str>,
    choice: &ModelChoice,
    api_mode: Option<Transport>,
) -> Result<Capability, Rejection> {
    let transport = entry.transport(choice.tools, api_mode);
    if !entry.transports.contains(&transport) {
        return Err(Rejection::UnsupportedTransport);
    }
    Ok(Capability { codex: choice.codex, ..Capability::of_entry(entry, catalog_revision, transport) })
}

/// A Codex subscription takes every effort, sends `max` as `xhigh`, and always uses Responses.
fn codex_capability(scope: Scope) -> Capability {
    let mut capability =
        capability_without_entry(CapabilitySource::Codex, scope, &Effort::ALL, Transport::Responses);
    capability.mapping.set(Effort::Max, Some(Effort::Xhigh));
    capability
}

/// A capability that sends each of `efforts` as itself.
fn capability_without_entry(
    source: CapabilitySource,
    scope: Scope,
    efforts: &[Effort],
    transport: Transport,
) -> Capability {
    Capability {
        source,
        scope,
        codex: source == CapabilitySource::Codex,
        catalog_revision: None,
        entry: None,
        efforts: efforts.to_vec(),
        mapping: Mapping::identity(efforts),
        default_effort: Effort::Medium,
        transport,
    }
}
