//! An override to start from.

use serde_json::Value;

use super::new_entry::NewEntry;
use super::seed::{efforts, tools_need_responses};
use crate::upstream::deuz;
use crate::upstream::eigent::{Catalog, Effort, Entry, Mapping, Rules, Selection, Source, Transport};

impl NewEntry {
    /// An override that does what the model does now. A model without an entry starts with Deuz's levels for it,
    /// and one that neither knows with low, medium and high.
    /// `None` if no entry can have these names, as when one is empty.
    pub fn overriding(catalog: Option<&Catalog>, asked: &Selection, rules: &Rules) -> Option<Self> {
        let entry = match Entry::from_value(&asked.capability_override) {
            // Its spelling and transports are part of the digest, so only an override for another model is changed.
            Some(entry) if entry.scope == asked.scope() => return Some(Self { entry, notes: Vec::new() }),
            Some(other) => other.renamed(&asked.platform, &asked.model),
            None => Entry { revision: "override-1".to_owned(), ..as_it_behaves(catalog, asked, rules)? },
        };
        Some(Self::fitted(&Entry::from_value(&entry.to_value())?))
    }
}

fn as_it_behaves(catalog: Option<&Catalog>, asked: &Selection, rules: &Rules) -> Option<Entry> {
    // Whatever is rejected at present should not keep a person from starting.
    let empty = Catalog::default();
    let resolved = |tools| {
        let selection =
            Selection { tools, api_mode: Value::Null, capability_override: Value::Null, ..asked.clone() };
        rules.resolve(catalog.or(Some(&empty)), &selection, true).ok()
    };
    let (plain, with_tools) = (resolved(false)?, resolved(true)?);
    if let Some(entry) = plain.entry {
        return Some(Entry::clone(&entry));
    }
    // Eigent only guesses at these models, so what Deuz knows is the better start.
    let is_guessed = matches!(plain.source, Source::Unknown | Source::Legacy);
    let rows =
        deuz::rows().iter().filter(|row| is_guessed && row.id.eq_ignore_ascii_case(&plain.scope.model));
    let known = rows.map(|row| row.model().profile()).find(|profile| !profile.effort.levels.is_empty());
    let (efforts, mapping, default_effort) = match &known {
        Some(profile) => {
            let levels = efforts(&profile.effort.levels);
            let default = profile.effort.default.and_then(|level| efforts(&[level]).pop());
            let default = default.unwrap_or(plain.default_effort).nearest(&levels)?;
            (levels.clone(), Mapping::identity(&levels), default)
        }
        None if plain.source == Source::Unknown => {
            (Effort::ALL[..3].to_vec(), Mapping::identity(&Effort::ALL[..3]), plain.default_effort)
        }
        None => (plain.efforts, plain.mapping, plain.default_effort),
    };
    let needs_responses =
        with_tools.transport == Transport::Responses || known.as_ref().is_some_and(tools_need_responses);
    Some(Entry {
        revision: String::new(),
        platform: asked.platform.as_str().into(),
        model: asked.model.as_str().into(),
        scope: plain.scope,
        efforts,
        default_effort,
        mapping,
        transports: Transport::ALL.to_vec(),
        default_transport: plain.transport,
        tools_transport: needs_responses.then_some(Transport::Responses),
    })
}
