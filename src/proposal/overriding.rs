//! An override to start from.

use serde_json::Value;

use super::new_entry::NewEntry;
use super::seed::Base;
use crate::deuz;
use crate::eigent::{Catalog, Effort, Entry, Mapping, Rules, Selection, Source, Transport};

impl NewEntry {
    /// An override that does what the model does now. An unknown model starts with Deuz's levels for it,
    /// or else with low, medium and high.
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
    let (efforts, mapping, default_effort) = if plain.source == Source::Unknown {
        let mut rows = deuz::rows().iter().filter(|row| row.id.eq_ignore_ascii_case(&plain.scope.model));
        let stated = rows.find_map(|row| Base::Deuz(row).seed().template());
        let efforts = stated.as_ref().map_or(&Effort::ALL[..3], |entry| &entry.efforts);
        let default_effort = stated.as_ref().map_or(plain.default_effort, |entry| entry.default_effort);
        (efforts.to_vec(), Mapping::identity(efforts), default_effort)
    } else {
        (plain.efforts, plain.mapping, plain.default_effort)
    };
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
        tools_transport: (with_tools.transport == Transport::Responses).then_some(Transport::Responses),
    })
}
