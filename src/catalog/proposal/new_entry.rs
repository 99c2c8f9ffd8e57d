//! The one way to a new entry, and what the person who asked for it should know.

use std::fmt;

use foldhash::HashSet;

use super::base::Base;
use crate::base::text::join;
use crate::catalog::document::{Edit, edited, first_revision};
use crate::upstream::eigent::{
    Catalog, Effort, Entry, Field, Mapping, ModelChoice, Rules, Scope, Transport, names,
    transport_without_entry,
};
use crate::upstream::models::{Model, Models, NeedsResponses, Route, Serving};
use crate::upstream::platforms::Client;
use crate::upstream::{platforms, wire};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum EntryNote {
    /// Eigent looks up the typed platform under another name, which the entry has instead.
    Alias {
        typed: String,
        platform: String,
    },
    /// The base has a transport on which no task would finish here.
    LeftOut {
        transport: Transport,
        platform: String,
    },
    /// Why, and what does help.
    NoEntryHelps(&'static str),
    /// The text for Model Parameters, and the efforts that this Claude is known to take.
    ClaudeParameters {
        text: String,
        efforts: Vec<Effort>,
    },
    AzureName,
    /// The name or an inventory says that it runs something other than this model.
    OtherBase(String),
}

impl EntryNote {
    /// Many entries from one template mostly share their notes.
    pub fn distinct(entries: &[NewEntry]) -> Vec<&Self> {
        let mut seen = HashSet::default();
        entries
            .iter()
            .flat_map(|new| &new.notes)
            .filter(|note| seen.insert(*note))
            .collect()
    }

    /// Whether the entry will not do what it was asked for.
    pub fn is_warning(&self) -> bool {
        matches!(self, Self::NoEntryHelps(_) | Self::OtherBase(_))
    }
}

impl fmt::Display for EntryNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Alias { typed, platform } => {
                write!(f, "Eigent looks up requests for {typed} under {platform}.")
            }
            Self::LeftOut { platform, .. } if Client::of(&names::norm(platform)).has_responses() => {
                write!(f, "Left out Responses, on which this server can't finish a task.")
            }
            Self::LeftOut { transport, platform } => {
                write!(
                    f,
                    "Left out {}: the client for {platform} can't send an effort on it.",
                    transport.label()
                )
            }
            Self::NoEntryHelps(why) => f.write_str(why),
            Self::ClaudeParameters { text, efforts } if efforts.is_empty() => {
                write!(f, "For Model Parameters: {text}. Check that this model takes that effort.")
            }
            Self::ClaudeParameters { text, efforts } => {
                write!(f, "For Model Parameters: {text}. This model takes {}.", join(efforts))
            }
            Self::AzureName => f.write_str(platforms::AZURE_NAME),
            Self::OtherBase(base) => write!(
                f,
                "Its name or an inventory stands for another model than {base}, so Modelcap won't take it to run {base}. An inventory in modelcap.toml has the last word."
            ),
        }
    }
}

/// Not yet vetted: its names may be empty, too long or taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewEntry {
    pub entry: Entry,
    pub notes: Vec<EntryNote>,
}

/// An entry for a deployment of `base`, under the names that requests carry, with a revision of its own.
///
/// A copy of an entry keeps its efforts. Any other has all five, so that no task which ran is rejected.
/// It has none, and is invalid, if the base has none.
pub fn starting_entry(base: &Base, platform: &str, name: &str, models: &Models) -> NewEntry {
    let (typed, name) = (names::strip(platform), names::strip(name));
    let platform = platforms::alias(typed);
    let scope = Scope::new(platform, name);
    let mut entry = match base {
        Base::Entry(entry) => Entry { revision: first_revision(name), ..entry.renamed(platform, name) },
        Base::Model(model) => {
            // The team's row for this very deployment goes on top of its model's.
            let serving = models.with_base(scope.clone(), &model.name).serving(&scope, None);
            let own = serving.model.as_ref().unwrap_or(model);
            let mut entry = blank_entry(platform, name, own.certain_efforts(), own.default);
            route(&mut entry, own.needs_responses, &serving);
            entry.revision = models.revision_recording(model).unwrap_or(entry.revision);
            entry
        }
        Base::Custom(custom) => {
            let serving = models.serving(&scope, None);
            let needs = match custom.tools {
                Some(Transport::Responses) => Some(NeedsResponses::ForTools(Default::default())),
                Some(Transport::Chat) => None,
                None => serving.model.as_ref().and_then(|model| model.needs_responses),
            };
            let mut entry = blank_entry(platform, name, &custom.efforts, None);
            route(&mut entry, needs, &serving);
            if custom.tools == Some(Transport::Chat) {
                entry.tools_transport = None;
            }
            entry
        }
    };
    if models.serving(&scope, None).route == Route::OnlyResponses {
        use_only_responses(&mut entry);
    }
    let mut new = NewEntry::fitted(&entry, models);
    if let Base::Model(model) = base
        && models.recorded_in(&entry.revision).is_some()
        && models
            .serving(&scope, Some(&entry.revision))
            .base
            .is_none_or(|known| known.name != model.name)
    {
        new.notes.push(EntryNote::OtherBase(model.name.clone()));
    }
    if platform != typed {
        new.notes
            .insert(0, EntryNote::Alias { typed: typed.to_owned(), platform: platform.to_owned() });
    }
    new
}

/// It stays on the transports that the model has without an entry. That keeps its tasks working, and lets
/// interrupted ones resume where any entry can.
fn blank_entry(platform: &str, name: &str, efforts: &[Effort], default: Option<Effort>) -> Entry {
    let (scope, mapping) = (Scope::new(platform, name), Mapping::onto(efforts));
    let has_both = matches!(Client::of(&scope.platform), Client::OpenAi | Client::Azure);
    let moves_tools = transport_without_entry(&scope) == Transport::Responses;
    Entry {
        revision: first_revision(name),
        platform: platform.into(),
        model: name.into(),
        scope,
        efforts: mapping.iter().map(|(effort, _)| effort).collect(),
        default_effort: default
            .filter(|default| efforts.contains(default))
            .or(Effort::Medium.nearest(efforts))
            .unwrap_or(Effort::Medium),
        mapping,
        transports: if has_both { Transport::ALL.to_vec() } else { vec![Transport::Chat] },
        default_transport: Transport::Chat,
        tools_transport: moves_tools.then_some(Transport::Responses),
    }
}

/// Moves to Responses what has to go there.
fn route(entry: &mut Entry, needs: Option<NeedsResponses>, serving: &Serving) {
    match needs {
        Some(NeedsResponses::Always) => {
            entry.transports = vec![Transport::Responses];
            entry.default_transport = Transport::Responses;
        }
        Some(NeedsResponses::ForTools(_)) if serving.route != Route::MovesTools => {
            entry.transports = Transport::ALL.to_vec();
            entry.tools_transport = Some(Transport::Responses);
        }
        Some(NeedsResponses::ForTools(_)) | None => {}
    }
}

fn use_only_responses(entry: &mut Entry) {
    if !entry.transports.contains(&Transport::Responses) {
        entry.transports.push(Transport::Responses);
    }
    entry.default_transport = Transport::Responses;
    entry.tools_transport = entry.tools_transport.and(Some(Transport::Responses));
}

impl NewEntry {
    /// An override to start from: the one that is given, or else the model's starting entry. `None` if nothing says
    /// which efforts it takes, or if no entry can have these names.
    pub fn overriding(
        catalog: Option<&Catalog>,
        asked: &ModelChoice,
        rules: &Rules,
        models: &Models,
    ) -> Option<Self> {
        let (scope, catalog) = (asked.scope(), catalog.unwrap_or(rules.built_in()));
        let given = Entry::from_value(&asked.capability_override);
        let base = match (&given, catalog.get(&scope)) {
            // Its spelling and transports are part of the digest, so only an override for another model is changed.
            (Some(entry), _) if entry.scope == scope => {
                return Some(Self { entry: entry.clone(), notes: Vec::new() });
            }
            (Some(other), _) => Base::Entry(other.clone().into()),
            (None, _) if asked.codex => Base::of_efforts(&Effort::ALL[..4]),
            (None, Some(entry)) => Base::Entry(entry.clone()),
            (None, None) => Base::known_for(&scope, catalog, models)?,
        };
        let mut new = starting_entry(&base, &asked.platform, &asked.model, models);
        match given {
            Some(other) => new.entry.revision = other.revision,
            None if !matches!(base, Base::Model(_)) => new.entry.revision = "override-1".to_owned(),
            None => {}
        }
        let mut edits = Vec::new();
        // A Codex subscription always uses Responses.
        if asked.codex && asked.capability_override.is_null() {
            edits.extend(Edit::using(Field::DefaultTransport, Transport::Responses));
            edits.extend(Edit::using(Field::ToolsTransport, Transport::Responses));
        }
        Some(Self { entry: edited(&new.entry, edits)?, ..new })
    }

    fn fitted(entry: &Entry, models: &Models) -> Self {
        let wire::Fitted { entry, left_out } = wire::fitted(entry, models);
        let platform = &*entry.scope.platform;
        let left_out = left_out
            .into_iter()
            .map(|transport| EntryNote::LeftOut { transport, platform: entry.platform.to_string() });
        let mut notes: Vec<_> = left_out
            .chain(wire::no_entry_helps(platform).map(EntryNote::NoEntryHelps))
            .collect();
        match platform {
            "anthropic" => {
                let model = models.serving(&entry.scope, Some(&entry.revision)).model;
                if !model.as_deref().is_some_and(Model::takes_no_effort) {
                    let efforts = model.map(|model| model.certain_efforts().to_vec()).unwrap_or_default();
                    let text = wire::claude_parameters(efforts.last().unwrap_or(&Effort::High).as_str());
                    notes.push(EntryNote::ClaudeParameters { text, efforts });
                }
            }
            "azure" => notes.push(EntryNote::AzureName),
            _ => {}
        }
        Self { entry, notes }
    }
}

/// The names in a paste, one to a line, each once. List marks, quotes and trailing commas are no part of them.
pub fn names_in(pasted: &str) -> Vec<String> {
    fn name(line: &str) -> &str {
        let line = names::strip(line);
        let line = ["- ", "* ", "• "]
            .iter()
            .find_map(|mark| line.strip_prefix(mark))
            .unwrap_or(line);
        let line = names::strip(line.trim_end_matches(','));
        let unquoted = ['"', '\'', '`']
            .iter()
            .find_map(|&quote| line.strip_prefix(quote)?.strip_suffix(quote));
        names::strip(unquoted.unwrap_or(line))
    }
    let mut seen = HashSet::default();
    let lines = pasted
        .split(['\n', '\r'])
        .map(name)
        .filter(|name| !matches!(*name, "" | "[" | "]"));
    lines
        .filter(|name| seen.insert(names::lower(name)))
        .map(str::to_owned)
        .collect()
}
