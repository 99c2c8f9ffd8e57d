//! An override to start from, and its text.

use serde_json::{Value, json};

use super::Question;
use crate::eigent::{Catalog, Effort, Entry, Mapping, Selection, Source, Transport, resolve};

/// Where an override goes.
pub const PLACE: &str = "An override goes in the request's extra_params.model_capability, or in a stored \
    provider's encrypted_config.model_capability. Eigent's \"Model Parameters\" box is the wrong place: there \
    it is ignored at admission, and then fails the task.";

/// An entry that does what the model does now. An unknown model starts with low, medium and high.
/// `None` if no entry can have the question's names, as when one is empty.
pub fn start(catalog: Option<&Catalog>, question: &Question) -> Option<Entry> {
    let asked = question.provider().selection(true);
    if let Some(present) = Entry::from_value(&asked.capability_override) {
        // A name's spelling is part of the digest, so only an override for another model is renamed.
        let fits = present.scope == asked.scope();
        return if fits { Some(present) } else { checked(present.renamed(&asked.platform, &asked.model)) };
    }
    // Whatever is rejected at present should not keep a person from starting.
    let empty = Catalog::default();
    let resolved = |tools| {
        let selection =
            Selection { tools, api_mode: Value::Null, capability_override: Value::Null, ..asked.clone() };
        resolve(catalog.or(Some(&empty)), &selection, true).ok()
    };
    let (plain, with_tools) = (resolved(false)?, resolved(true)?);
    let revision = "override-1".to_owned();
    if let Some(entry) = plain.entry {
        return Some(Entry { revision, ..Entry::clone(&entry) });
    }
    let guessed = &Effort::ALL[..3];
    let known = plain.source != Source::Unknown;
    checked(Entry {
        revision,
        platform: asked.platform,
        model: asked.model,
        scope: plain.scope,
        efforts: if known { plain.efforts } else { guessed.to_vec() },
        default_effort: plain.default_effort,
        mapping: if known { plain.mapping } else { Mapping::identity(guessed) },
        transports: Transport::ALL.to_vec(),
        default_transport: plain.transport,
        tools_transport: (with_tools.transport == Transport::Responses).then_some(Transport::Responses),
    })
}

fn checked(entry: Entry) -> Option<Entry> {
    Entry::from_value(&entry.to_value())
}

/// The entry alone.
pub fn bare(entry: &Entry) -> String {
    format!("{:#}", entry.to_value())
}

/// The entry in its place in a request.
pub fn wrapped(entry: &Entry) -> String {
    format!("{:#}", json!({"extra_params": {"model_capability": entry}}))
}
