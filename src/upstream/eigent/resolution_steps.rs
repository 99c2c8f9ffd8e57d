//! Says in words how Eigent found a model's efforts and transport, which make up its [`Capability`]. For `o3`
//! without an entry, it says why no override, Codex subscription or catalog entry applied, and that the name
//! did.
//!
//! The sentences describe the rules in `resolve.rs`, so the two files change together.

use super::{Capability, CapabilitySource, ModelChoice, Release, Transport};

/// Why a capability came out as it did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ResolutionSteps {
    /// Each source that Eigent tried, with a sentence about it. The last one applied, and the others didn't.
    pub sources: Vec<(CapabilitySource, &'static str)>,
    /// A sentence on why the request uses its transport.
    pub transport_reason: &'static str,
}

/// The sources that can be passed over, in the order that Eigent tries them, each with the usual reason.
const REASONS_TO_PASS_OVER: [(CapabilitySource, &str); 4] = [
    (CapabilitySource::Override, "The request carries no override."),
    (CapabilitySource::Codex, "The request uses no Codex subscription."),
    (CapabilitySource::Catalog, "No entry has this platform and model."),
    (CapabilitySource::Legacy, "It is no OpenAI or Azure name that starts with codex, gpt-5, o1, o3 or o4."),
];

/// Explains how `choice` resolved to `capability` in this release.
pub fn explain_resolution(
    choice: &ModelChoice,
    capability: &Capability,
    release: Release,
) -> ResolutionSteps {
    let mut sources = Vec::new();
    for (source, usual_reason) in REASONS_TO_PASS_OVER {
        if source == capability.source {
            break;
        }
        let needs_catalog_support = matches!(source, CapabilitySource::Override | CapabilitySource::Catalog);
        if needs_catalog_support && !release.reads_catalogs {
            sources.push((source, "This Eigent reads none."));
        } else {
            sources.push((source, usual_reason));
        }
    }
    sources.push((capability.source, why_source_applies(capability.source)));

    ResolutionSteps { sources, transport_reason: why_this_transport(choice, capability) }
}

fn why_source_applies(source: CapabilitySource) -> &'static str {
    match source {
        CapabilitySource::Override => "The request carries an override for this model.",
        CapabilitySource::Codex => "The request signs in with a Codex subscription.",
        CapabilitySource::Catalog => "An entry has this platform and model.",
        CapabilitySource::Legacy => "An OpenAI or Azure name starts with codex, gpt-5, o1, o3 or o4.",
        CapabilitySource::Unknown => "Nothing else applies, so Eigent knows no efforts for it.",
    }
}

/// `api_mode` is the transport that the request asks for, if any. An entry's `tools_transport` is the one
/// that it names for requests with tools.
fn why_this_transport(choice: &ModelChoice, capability: &Capability) -> &'static str {
    let has_tools_transport = capability.entry.as_ref().is_some_and(|entry| entry.tools_transport.is_some());
    if capability.source == CapabilitySource::Codex {
        "A Codex subscription always uses Responses."
    } else if choice.tools && has_tools_transport {
        "The request has tools, and tools_transport beats api_mode."
    } else if choice.api_mode == capability.transport.as_str() {
        "The request's api_mode selects it."
    } else if capability.entry.is_some() {
        "It is the entry's default_transport."
    } else if capability.transport == Transport::Responses {
        "Azure gpt-5.6 models move to Responses when they have tools and an effort."
    } else {
        "Without an api_mode, Eigent uses Chat Completions."
    }
}
