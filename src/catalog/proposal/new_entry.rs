//! Makes new entries. Every new entry comes from [`starting_entry`].
//!
//! An entry gets its efforts from a [`StartingPoint`]. For a model that takes `low`, `medium` and `high`, the
//! entry sends those as asked, and sends `xhigh` and `max` as `high`.
//!
//! The entry is then fitted to its platform, so that it declares only the *transports* (Chat Completions or
//! Responses) on which a task can finish there.

use foldhash::HashSet;

use super::base::{CustomModel, StartingPoint};
use super::entry_note::EntryNote;
use crate::catalog::document::{Edit, entry_after_edits, first_revision};
use crate::upstream::eigent::{
    Catalog, Effort, Entry, Field, Mapping, ModelChoice, Rules, Scope, Transport, names,
    transport_without_entry,
};
use crate::upstream::models::{ModelFacts, Models, NeedsResponses, Route, Serving};
use crate::upstream::platforms::Client;
use crate::upstream::{platforms, wire};

/// The efforts that Eigent sends with a Codex subscription. It sends `max` as `xhigh`.
const CODEX_EFFORTS: [Effort; 4] = [Effort::Low, Effort::Medium, Effort::High, Effort::Xhigh];

/// A new entry with its notes. It is not vetted yet, so its names may be empty, too long or already taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewEntry {
    pub entry: Entry,
    pub notes: Vec<EntryNote>,
}

impl EntryNote {
    /// The notes of these entries, each once. Entries that are made from one model mostly share their notes.
    pub fn distinct(new_entries: &[NewEntry]) -> Vec<&Self> {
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

/// An entry for the deployment `name` on `platform`, spelled as requests carry them, with a revision of its
/// own.
///
/// A copy of an entry keeps that entry's efforts. Any other new entry supports all five, so that no task
/// which ran without it is rejected. If `start` has no efforts, the entry has none either and is invalid.
pub fn starting_entry(start: &StartingPoint, platform: &str, name: &str, models: &Models) -> NewEntry {
    let typed_platform = names::strip(platform);
    let platform = platforms::resolve_alias(typed_platform);
    let name = names::strip(name);
    let scope = Scope::new(platform, name);

    let mut entry = match start {
        StartingPoint::Entry(original) => {
            Entry { revision: first_revision(name), ..original.renamed(platform, name) }
        }
        StartingPoint::Model(model) => entry_for_known_model(model, platform, name, models),
        StartingPoint::Custom(custom) => entry_for_custom_model(custom, platform, name, models),
    };
    if serving_without_entry(&scope, models).route == Route::OnlyResponses {
        send_everything_on_responses(&mut entry);
    }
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

/// What is known about a deployment that has no entry yet, and so no revision that could record its model.
fn serving_without_entry(scope: &Scope, models: &Models) -> Serving {
    let entry_revision = None;
    models.serving(scope, entry_revision)
}

/// An entry for a model in the table of models. Where possible, its revision records which model that is, as
/// `runs_gpt-6-luna_1` does.
fn entry_for_known_model(model: &ModelFacts, platform: &str, name: &str, models: &Models) -> Entry {
    // `serving.model` has the facts about `model`, corrected by what the team has written about this very
    // deployment in `modelcap.toml`.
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

fn entry_for_custom_model(custom: &CustomModel, platform: &str, name: &str, models: &Models) -> Entry {
    let serving = serving_without_entry(&Scope::new(platform, name), models);
    let needs_responses = match custom.tools {
        Some(Transport::Responses) => Some(NeedsResponses::ForTools(Default::default())),
        Some(Transport::Chat) => None,
        None => serving.model.and_then(|model| model.needs_responses),
    };

    let model_default = None;
    let mut entry = entry_for_efforts(platform, name, &custom.efforts, model_default);
    use_responses_where_needed(&mut entry, needs_responses, serving.route);
    // `entry_for_efforts` may have put tools on Responses. With `None`, they use the default transport.
    if custom.tools == Some(Transport::Chat) {
        entry.tools_transport = None;
    }
    entry
}

/// An entry that supports all five efforts. It sends an effort that isn't in `efforts` as the next lower one
/// that is, or else as the lowest.
///
/// It stays on the transports that the model uses without an entry. That keeps its tasks working, and lets
/// its interrupted tasks resume if they could resume with any entry at all.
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

/// Moves the requests that the model takes only on Responses onto that transport. `route` is what the team's
/// list of deployments says about this deployment's transports.
fn use_responses_where_needed(entry: &mut Entry, needs_responses: Option<NeedsResponses>, route: Route) {
    let gateway_moves_tools = route == Route::MovesTools;
    match needs_responses {
        Some(NeedsResponses::Always) => {
            entry.transports = vec![Transport::Responses];
            entry.default_transport = Transport::Responses;
        }
        Some(NeedsResponses::ForTools(_)) if !gateway_moves_tools => {
            entry.transports = Transport::ALL.to_vec();
            entry.tools_transport = Some(Transport::Responses);
        }
        Some(NeedsResponses::ForTools(_)) | None => {}
    }
}

fn send_everything_on_responses(entry: &mut Entry) {
    if !entry.transports.contains(&Transport::Responses) {
        entry.transports.push(Transport::Responses);
    }
    entry.default_transport = Transport::Responses;
    if entry.tools_transport.is_some() {
        entry.tools_transport = Some(Transport::Responses);
    }
}

/// The notes that come with the entry's platform.
fn platform_notes(entry: &Entry, models: &Models) -> Vec<EntryNote> {
    let platform = &*entry.scope.platform;
    let mut notes = Vec::new();
    if let Some(why) = wire::why_no_entry_helps(platform) {
        notes.push(EntryNote::NoEntryHelps(why));
    }
    if platform == "anthropic"
        && let Some(note) = claude_parameters_note(entry, models)
    {
        notes.push(note);
    }
    if platform == "azure" {
        notes.push(EntryNote::AzureName);
    }
    notes
}

/// Suggests Model Parameters (the JSON in Eigent's settings that goes into each request) with this Claude's
/// highest known effort, or else with `high`. `None` if the model takes no effort.
fn claude_parameters_note(entry: &Entry, models: &Models) -> Option<EntryNote> {
    let efforts = match models.serving(&entry.scope, Some(&entry.revision)).model {
        Some(model) if model.takes_no_effort() => return None,
        Some(model) => model.certain_efforts().to_vec(),
        None => Vec::new(),
    };
    let suggested_effort = efforts.last().unwrap_or(&Effort::High);
    let text = wire::claude_parameters(suggested_effort.as_str());
    Some(EntryNote::ClaudeParameters { text, efforts })
}

/// Whether the entry's revision records a model, and yet the deployment is not taken to run `model`.
/// The deployment's name and an inventory both count for more than the revision.
fn is_recorded_model_overruled(entry: &Entry, model: &ModelFacts, models: &Models) -> bool {
    if models.base_recorded_in(&entry.revision).is_none() {
        return false;
    }
    let serving = models.serving(&entry.scope, Some(&entry.revision));
    // The base is the model that the deployment is taken to run.
    let runs_model = serving.base.is_some_and(|base| base.name == model.name);
    !runs_model
}

impl NewEntry {
    /// An override, which is an entry that takes the catalog's place for one model, for the user to start
    /// from. It is the override that `choice` has, or else a new one for its model. Without a `catalog`,
    /// Eigent's built-in catalog is used.
    ///
    /// `None` if nothing says which efforts the model takes, or if no entry can have these names.
    pub fn starting_override(
        catalog: Option<&Catalog>,
        choice: &ModelChoice,
        rules: &Rules,
        models: &Models,
    ) -> Option<Self> {
        let catalog = catalog.unwrap_or(rules.built_in());
        // This is `None` both if there is no override and if Eigent would reject it.
        let valid_override = Entry::from_value(&choice.capability_override);
        // An override's spelling and transports are part of its digest, the fingerprint that a task needs
        // unchanged to resume. So an override that is for this very model stays as it is.
        if let Some(given) = &valid_override
            && given.scope == choice.scope()
        {
            return Some(Self { entry: given.clone(), notes: Vec::new() });
        }

        let start = match &valid_override {
            Some(given) => StartingPoint::Entry(given.clone().into()),
            None => start_without_override(choice, catalog, models)?,
        };
        let Self { mut entry, notes } = starting_entry(&start, &choice.platform, &choice.model, models);

        match (valid_override, &start) {
            (Some(given), _) => entry.revision = given.revision,
            // An entry for a known model keeps its revision, which may record that model.
            (None, StartingPoint::Model(_)) => {}
            (None, _) => entry.revision = "override-1".to_owned(),
        }

        // A Codex subscription always uses Responses.
        let mut edits = Vec::new();
        if choice.codex && choice.capability_override.is_null() {
            edits.extend(Edit::declare_and_select(Field::DefaultTransport, Transport::Responses));
            edits.extend(Edit::declare_and_select(Field::ToolsTransport, Transport::Responses));
        }
        // Even without edits, this checks that Eigent accepts the entry.
        let entry = entry_after_edits(&entry, edits)?;
        Some(Self { entry, notes })
    }
}

/// What says which efforts a model takes while it has no override.
fn start_without_override(choice: &ModelChoice, catalog: &Catalog, models: &Models) -> Option<StartingPoint> {
    if choice.codex {
        return Some(StartingPoint::of_efforts(&CODEX_EFFORTS));
    }
    let scope = choice.scope();
    match catalog.get(&scope) {
        Some(entry) => Some(StartingPoint::Entry(entry.clone())),
        None => StartingPoint::known_for(&scope, catalog, models),
    }
}
