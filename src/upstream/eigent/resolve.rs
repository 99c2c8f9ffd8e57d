//! From a platform and a model to a capability.

use std::sync::Arc;

use serde_json::Value;

use super::{Capability, Catalog, Effort, Entry, Mapping, Rejection, Release, Scope, Source, Transport};
use crate::upstream::platforms;

/// The provider settings that resolution reads.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModelChoice {
    /// After aliasing, but not normalised.
    pub platform: String,
    pub model: String,
    pub codex: bool,
    /// As given, since anything but a transport's name is rejected. Null is unset.
    pub api_mode: Value,
    pub tools: bool,
    pub cloud: bool,
    /// `extra_params.model_capability`, as given. Null is no override.
    pub capability_override: Value,
}

impl ModelChoice {
    /// A request's names, with the platform aliased, and with tools as at admission.
    pub fn new(platform: &str, model: &str) -> Self {
        Self {
            platform: platforms::alias(platform).to_owned(),
            model: model.to_owned(),
            tools: true,
            ..Self::default()
        }
    }

    /// The settings that reach a scope, whose platform must not be aliased again.
    pub fn of_scope(scope: &Scope) -> Self {
        Self { platform: scope.requested_platform().to_owned(), ..Self::new("", scope.written().1) }
    }

    pub fn scope(&self) -> Scope {
        Scope::new(&self.platform, &self.model)
    }
}

/// Whether a model without an entry gets the legacy adapter.
pub fn is_legacy(scope: &Scope) -> bool {
    let prefixes = ["codex", "gpt-5", "o1", "o3", "o4"];
    matches!(&*scope.platform, "openai" | "azure")
        && prefixes.iter().any(|prefix| scope.model.starts_with(prefix))
}

/// `catalog` is `None` when Eigent refuses the file. Admission always passes `has_effort`.
pub fn resolve(
    catalog: Option<&Catalog>,
    selection: &ModelChoice,
    has_effort: bool,
) -> Result<Capability, Rejection> {
    let catalog = catalog.ok_or(Rejection::InvalidCatalog)?;
    let api_mode = match &selection.api_mode {
        Value::Null => None,
        mode => Some(
            mode.as_str()
                .and_then(Transport::parse)
                .ok_or(Rejection::UnsupportedTransport)?,
        ),
    };
    let scope = selection.scope();
    let declared = |entry: &Arc<Entry>, revision| {
        let transport = entry.transport(selection.tools, api_mode);
        if !entry.transports.contains(&transport) {
            return Err(Rejection::UnsupportedTransport);
        }
        Ok(Capability { codex: selection.codex, ..Capability::of_entry(entry, revision, transport) })
    };

    if !selection.capability_override.is_null() {
        let entry = Entry::from_value(&selection.capability_override).ok_or(Rejection::InvalidOverride)?;
        if entry.scope != scope {
            return Err(Rejection::ScopeMismatch { declared: entry.scope, asked: scope });
        }
        return declared(&Arc::new(entry), None);
    }
    if let Some(entry) = catalog.get(&scope).filter(|_| !selection.codex) {
        return declared(entry, Some(&catalog.revision));
    }

    let plain = api_mode.unwrap_or(Transport::Chat);
    let (source, efforts, transport) = if selection.codex {
        (Source::Codex, &Effort::ALL[..], Transport::Responses)
    } else if is_legacy(&scope) {
        let moved = transport_without_entry(&scope) == Transport::Responses
            && selection.tools
            && has_effort
            && !selection.cloud;
        (Source::Legacy, &Effort::ALL[..3], if moved { Transport::Responses } else { plain })
    } else {
        (Source::Unknown, &[][..], plain)
    };
    let mut mapping = Mapping::identity(efforts);
    if selection.codex {
        mapping.set(Effort::Max, Some(Effort::Xhigh));
    }
    Ok(Capability {
        source,
        scope,
        codex: selection.codex,
        catalog_revision: None,
        entry: None,
        efforts: efforts.to_vec(),
        mapping,
        default_effort: Effort::Medium,
        transport,
    })
}

/// Where a task's tools go while the model has no entry.
pub fn transport_without_entry(scope: &Scope) -> Transport {
    let is_moved = &*scope.platform == "azure" && scope.model.starts_with("gpt-5.6");
    if is_moved { Transport::Responses } else { Transport::Chat }
}

/// Why a capability came out as it did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Steps {
    /// Each source tried, with why it did not apply. The last one won.
    pub sources: Vec<(Source, &'static str)>,
    pub transport: &'static str,
}

pub fn steps(selection: &ModelChoice, capability: &Capability, release: Release) -> Steps {
    let order = [
        (
            Source::Override,
            "The request carries an override for this model.",
            "The request carries no override.",
        ),
        (
            Source::Codex,
            "The request signs in with a Codex subscription.",
            "The request uses no Codex subscription.",
        ),
        (Source::Catalog, "An entry has this platform and model.", "No entry has this platform and model."),
        (
            Source::Legacy,
            "An OpenAI or Azure name starts with codex, gpt-5, o1, o3 or o4.",
            "It is no OpenAI or Azure name that starts with codex, gpt-5, o1, o3 or o4.",
        ),
        (Source::Unknown, "Nothing else applies, so Eigent knows no efforts for it.", ""),
    ];
    let sources = order
        .into_iter()
        .take_while(|(source, ..)| *source <= capability.source)
        .map(|(source, won, lost)| match source {
            _ if source == capability.source => (source, won),
            Source::Override | Source::Catalog if !release.reads_catalogs => {
                (source, "This Eigent reads none.")
            }
            _ => (source, lost),
        })
        .collect();
    let for_tools = capability.entry.as_ref().and_then(|entry| entry.tools_transport);
    let transport = if capability.source == Source::Codex {
        "A Codex subscription always uses Responses."
    } else if selection.tools && for_tools.is_some() {
        "The request has tools, and tools_transport beats api_mode."
    } else if selection.api_mode == capability.transport.as_str() {
        "The request's api_mode selects it."
    } else if capability.entry.is_some() {
        "It is the entry's default_transport."
    } else if capability.transport == Transport::Responses {
        "Azure gpt-5.6 models move to Responses when they have tools and an effort."
    } else {
        "Without an api_mode, Eigent uses Chat Completions."
    };
    Steps { sources, transport }
}
