//! The one way to a new entry, and what the person who asked for it should know.

use std::fmt;

use foldhash::HashSet;

use super::base::{Base, Description};
use crate::base::text::join;
use crate::catalog::document::{Edit, edited, first_revision};
use crate::upstream::eigent::{
    Catalog, Effort, Entry, Field, Mapping, ModelChoice, Rules, Scope, Transport, names,
    transport_without_entry,
};
use crate::upstream::inventory::lists::Stated;
use crate::upstream::platforms::Client;
use crate::upstream::wire::ToolsTrouble;
use crate::upstream::{deuz, platforms, wire};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum EntryNote {
    /// Eigent looks up the typed platform under another name, which the entry has instead.
    Alias {
        typed: String,
        platform: String,
    },
    /// The template has a transport that this platform's client lacks.
    LeftOut {
        transport: Transport,
        platform: String,
    },
    /// Why, and what does help.
    NoEntryHelps(&'static str),
    /// The text for Model Parameters, and the levels that Deuz has for this Claude.
    ClaudeParameters {
        text: String,
        levels: Vec<&'static str>,
    },
    AzureName,
    Tools(ToolsTrouble),
}

impl EntryNote {
    /// Many entries from one template mostly share their notes.
    pub fn distinct(entries: &[NewEntry]) -> Vec<&Self> {
        let mut seen = HashSet::default();
        entries.iter().flat_map(|new| &new.notes).filter(|note| seen.insert(*note)).collect()
    }

    /// Whether the entry will not do what it was asked for.
    pub fn is_warning(&self) -> bool {
        matches!(self, Self::NoEntryHelps(_) | Self::Tools(_))
    }
}

impl fmt::Display for EntryNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Alias { typed, platform } => {
                write!(f, "Eigent looks up requests for {typed} under {platform}.")
            }
            Self::LeftOut { platform, .. } if platforms::forgets_responses(&names::norm(platform)) => {
                write!(
                    f,
                    "Left out Responses: {platform} keeps no responses, so a task would be lost after a tool call."
                )
            }
            Self::LeftOut { transport, platform } => {
                write!(
                    f,
                    "Left out {}: the client for {platform} cannot send an effort on it.",
                    transport.label()
                )
            }
            Self::NoEntryHelps(why) => f.write_str(why),
            Self::ClaudeParameters { text, levels } if levels.is_empty() => {
                write!(f, "For Model Parameters: {text}. Deuz does not say which levels this model takes.")
            }
            Self::ClaudeParameters { text, levels } => {
                write!(f, "For Model Parameters: {text}. Deuz lists {} for this model.", join(levels))
            }
            Self::Tools(trouble) => trouble.fmt(f),
            Self::AzureName => f.write_str(platforms::AZURE_NAME),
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
/// A copy of an entry keeps its efforts. One made from levels has all five, so that no task which ran is refused.
/// It has none, and is invalid, if the base gives no levels.
pub fn starting_entry(base: &Base, platform: &str, model: &str) -> NewEntry {
    let (typed, model) = (names::strip(platform), names::strip(model));
    let platform = platforms::alias(typed);
    let entry = match base.description() {
        Err(entry) => entry.renamed(platform, model),
        Ok(mut said) => {
            if said.tools.is_none() && needs_responses(base, model).is_some() {
                said.tools = Some(Stated { value: Transport::Responses, note: String::new() });
            }
            described_entry(&said, platform, model)
        }
    };
    let mut new = NewEntry::fitted(&Entry { revision: first_revision(model), ..entry });
    let trouble = |base: &str| {
        ToolsTrouble::of(
            &new.entry.scope,
            Some(&wire::Serving { base: Some(base.to_owned()), is_bridged: false }),
            new.entry.transport(true, None),
            true,
        )
    };
    if let Some(trouble) = needs_responses(base, model).and_then(trouble) {
        new.notes.retain(|note| !matches!(note, EntryNote::LeftOut { .. }));
        new.notes.push(EntryNote::Tools(trouble));
    }
    if platform != typed {
        new.notes.insert(0, EntryNote::Alias { typed: typed.to_owned(), platform: platform.to_owned() });
    }
    new
}

fn needs_responses(base: &Base, model: &str) -> Option<&'static str> {
    [base.summary().model, model]
        .into_iter()
        .find_map(|name| wire::base_needing_responses(&names::norm(name)))
}

/// Where the source does not say otherwise, the model stays on the transports that it has today. That keeps its
/// tasks working, and lets its Runs resume where any entry can.
fn described_entry(said: &Description, platform: &str, model: &str) -> Entry {
    let (scope, levels) =
        (Scope::new(platform, model), said.levels.as_ref().map_or(&[][..], |stated| &stated.value));
    let stated_default =
        said.default.as_ref().map(|stated| stated.value).filter(|effort| levels.contains(effort));
    let has_both = matches!(Client::of(&scope.platform), Client::OpenAi | Client::Azure);
    let usual = if has_both { Transport::ALL.to_vec() } else { vec![Transport::Chat] };
    let mut transports = said.transports.as_ref().map_or(usual, |stated| stated.value.clone());
    let default_transport = transports.first().copied().unwrap_or(Transport::Chat);
    let for_tools = said.tools.as_ref().map_or(transport_without_entry(&scope), |stated| stated.value);
    let tools_transport = (for_tools == Transport::Responses).then_some(for_tools);
    transports.extend(tools_transport.filter(|tools| !transports.contains(tools)));
    let mapping = Mapping::onto(levels);
    Entry {
        revision: first_revision(model),
        platform: platform.into(),
        model: model.into(),
        scope,
        efforts: mapping.iter().map(|(effort, _)| effort).collect(),
        default_effort: stated_default.or(Effort::Medium.nearest(levels)).unwrap_or(Effort::Medium),
        mapping,
        transports,
        default_transport,
        tools_transport,
    }
}

impl NewEntry {
    /// An override to start from: the one that is given, or else the model's starting entry. `None` if nothing says
    /// which model it runs, or if no entry can have these names.
    pub fn overriding(catalog: Option<&Catalog>, asked: &ModelChoice, rules: &Rules) -> Option<Self> {
        let (platform, model, catalog) = (&asked.platform, &asked.model, catalog.unwrap_or(rules.built_in()));
        let (base, revision) = match Entry::from_value(&asked.capability_override) {
            // Its spelling and transports are part of the digest, so only an override for another model is changed.
            Some(entry) if entry.scope == asked.scope() => return Some(Self { entry, notes: Vec::new() }),
            Some(other) => (Some(Base::Entry(other.clone().into())), other.revision),
            None if asked.codex => (Some(Base::Levels(Effort::ALL[..4].to_vec())), "override-1".to_owned()),
            None => (Base::of_exact_name(&asked.scope(), catalog, rules), "override-1".to_owned()),
        };
        let new = starting_entry(&base?, platform, model);
        let on_responses = [Field::DefaultTransport, Field::ToolsTransport]
            .map(|field| Edit::using(field, Transport::Responses));
        // A Codex subscription always uses Responses.
        let edits =
            on_responses.into_iter().flatten().filter(|_| asked.codex && asked.capability_override.is_null());
        Some(Self { entry: edited(&Entry { revision, ..new.entry }, edits)?, ..new })
    }

    fn fitted(entry: &Entry) -> Self {
        let wire::Fitted { entry, left_out } = wire::fitted(entry);
        let platform = &*entry.scope.platform;
        let left_out = left_out
            .into_iter()
            .map(|transport| EntryNote::LeftOut { transport, platform: entry.platform.to_string() });
        let mut notes: Vec<_> =
            left_out.chain(wire::no_entry_helps(platform).map(EntryNote::NoEntryHelps)).collect();
        match platform {
            "anthropic" => {
                let levels = deuz::claude_levels(&entry.model);
                let text = wire::claude_parameters(levels.last().unwrap_or(&"high"));
                notes.push(EntryNote::ClaudeParameters { text, levels });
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
        let line = ["- ", "* ", "• "].iter().find_map(|mark| line.strip_prefix(mark)).unwrap_or(line);
        let line = names::strip(line.trim_end_matches(','));
        let unquoted =
            ['"', '\'', '`'].iter().find_map(|&quote| line.strip_prefix(quote)?.strip_suffix(quote));
        names::strip(unquoted.unwrap_or(line))
    }
    let mut seen = HashSet::default();
    let lines = pasted.split(['\n', '\r']).map(name).filter(|name| !matches!(*name, "" | "[" | "]"));
    lines.filter(|name| seen.insert(names::lower(name))).map(str::to_owned).collect()
}
