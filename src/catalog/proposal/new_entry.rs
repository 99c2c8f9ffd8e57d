//! Makes new entries. Every new entry comes from [`starting_entry`].
//!
//! An entry gets its efforts from a [`StartingPoint`]. For a model that takes `low`, `medium` and `high`, the
//! entry sends those as asked, and sends `xhigh` and `max` as `high`.
//!
//! Its *transports* are the APIs that carry its requests, Chat Completions or Responses. It starts on those
//! that Eigent uses for the model without an entry, and `new_transports` moves what has to go to Responses.
//! Last, `fit_transports` drops any transport on which no task can finish on this platform.

use foldhash::HashSet;

use super::base::{CustomModel, StartingPoint};
use super::entry_note::EntryNote;
use super::new_entry_notes::{is_recorded_model_overruled, platform_notes};
use super::new_transports::{
    send_everything_on_responses, send_tools_on_responses, use_responses_where_needed,
};
use crate::catalog::document::first_revision;
use crate::upstream::eigent::{Effort, Entry, Mapping, Scope, Transport, names, transport_without_entry};
use crate::upstream::models::{ModelFacts, Models, Route, Serving};
use crate::upstream::platforms::Client;
use crate::upstream::{platforms, wire};

/// A new entry with its notes. It is not vetted yet, so its names may be empty, too long or already taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewEntry {
    pub entry: Entry,
    pub notes: Vec<EntryNote>,
}

/// An entry for the deployment `name` on `platform`, spelled as requests carry them, with a revision of its
/// own.
///
/// A copy of an entry keeps that entry's efforts. Any other new entry supports all five, so that no task
/// which ran without it is rejected. If `start` has no efforts, the entry has none either and is invalid.
pub fn starting_entry(start: &StartingPoint, platform: &str, name: &str, models: &Models) -> NewEntry {
    let typed_platform = names::strip(platform);
    let platform = platforms::resolve_alias(typed_platform);
    let name = names::strip(name);

    let entry = unfitted_entry(start, platform, name, models);
    let wire::FittedEntry { entry, left_out } = wire::fit_transports(&entry, models);

    let mut notes = Vec::new();
    if platform != typed_platform {
        notes.push(EntryNote::Alias { typed: typed_platform.to_owned(), platform: platform.to_owned() });
    }
    for transport in left_out {
        notes.push(EntryNote::LeftOut { transport, platform: entry.platform.to_string() });
    }
    notes.extend(platform_notes(&entry, models));
    if let StartingPoint::Model(model) = start
        && is_recorded_model_overruled(&entry, model, models)
    {
        notes.push(EntryNote::OtherBase(model.name.clone()));
    }
    NewEntry { entry, notes }
}

/// The entry as its starting point and its route make it, before it is fitted to its platform.
fn unfitted_entry(start: &StartingPoint, platform: &str, name: &str, models: &Models) -> Entry {
    let mut entry = match start {
        StartingPoint::Entry(original) => {
            Entry { revision: first_revision(name), ..original.renamed(platform, name) }
        }
        StartingPoint::Model(model) => entry_for_known_model(model, platform, name, models),
        StartingPoint::Custom(custom) => entry_for_custom_model(custom, platform, name, models),
    };
    if serving_without_entry(&Scope::new(platform, name), models).route == Route::OnlyResponses {
        send_everything_on_responses(&mut entry);
    }
    entry
}

/// What is known about a deployment that has no entry yet, and so no revision that could record its model.
fn serving_without_entry(scope: &Scope, models: &Models) -> Serving {
    let entry_revision = None;
    models.serving(scope, entry_revision)
}

/// An entry for a model in the table of models. Where possible, its revision records which model that is, as
/// `runs_gpt-6-luna_1` does.
fn entry_for_known_model(model: &ModelFacts, platform: &str, name: &str, models: &Models) -> Entry {
    // The team may have corrected the facts about `model` for this very deployment, in `modelcap.toml`. So
    // they are looked up again, on the assumption that the deployment runs `model`.
    let scope = Scope::new(platform, name);
    let serving = serving_without_entry(&scope, &models.with_chosen_base(scope.clone(), &model.name));
    let facts = serving.model.as_deref().unwrap_or(model);

    let mut entry = entry_for_efforts(platform, name, facts.certain_efforts(), facts.default);
    use_responses_where_needed(&mut entry, facts.needs_responses, serving.route);
    if let Some(revision) = models.revision_for_model(model) {
        entry.revision = revision;
    }
    entry
}

/// An entry for a model that the user describes. The transport that they chose for tools, if any, counts for
/// more than what is known about the deployment's model.
fn entry_for_custom_model(custom: &CustomModel, platform: &str, name: &str, models: &Models) -> Entry {
    let serving = serving_without_entry(&Scope::new(platform, name), models);
    let model_default = None;
    let mut entry = entry_for_efforts(platform, name, &custom.efforts, model_default);

    match custom.tools {
        Some(Transport::Responses) => send_tools_on_responses(&mut entry, serving.route),
        // Without a transport of their own, tools use the default one, which is Chat Completions.
        Some(Transport::Chat) => entry.tools_transport = None,
        None => {
            let needs_responses = serving.model.and_then(|model| model.needs_responses);
            use_responses_where_needed(&mut entry, needs_responses, serving.route);
        }
    }
    entry
}

/// An entry that supports all five efforts. It sends an effort that isn't in `efforts` as the next lower one
/// that is, or else as the lowest.
///
/// It stays on the transports that the model uses without an entry. That keeps its tasks working. It also
/// matters to interrupted tasks, which can't resume on another transport.
fn entry_for_efforts(platform: &str, name: &str, efforts: &[Effort], model_default: Option<Effort>) -> Entry {
    let scope = Scope::new(platform, name);
    let mapping = Mapping::clamping_to(efforts);
    let default_effort = match model_default {
        Some(effort) if efforts.contains(&effort) => effort,
        _ => Effort::Medium.nearest(efforts).unwrap_or(Effort::Medium),
    };
    let transports = match Client::of_platform(&scope.platform) {
        Client::OpenAi | Client::Azure => Transport::ALL.to_vec(),
        _ => vec![Transport::Chat],
    };
    let tools_transport = match transport_without_entry(&scope) {
        Transport::Responses => Some(Transport::Responses),
        Transport::Chat => None,
    };
    Entry {
        revision: first_revision(name),
        platform: platform.into(),
        model: name.into(),
        scope,
        efforts: mapping.iter().map(|(effort, _sent)| effort).collect(),
        default_effort,
        mapping,
        transports,
        default_transport: Transport::Chat,
        tools_transport,
    }
}

impl NewEntry {
    /// The notes of these entries, each once. Entries that are made from one model mostly share their notes.
    pub fn distinct_notes(new_entries: &[Self]) -> Vec<&EntryNote> {
        let mut seen = HashSet::default();
        let mut notes = Vec::new();
        for note in new_entries.iter().flat_map(|new_entry| &new_entry.notes) {
            if seen.insert(note) {
                notes.push(note);
            }
        }
        notes
    }
}
