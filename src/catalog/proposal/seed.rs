//! What a source says about a model, as the start of an entry. What it does not say is left for the user.

use std::sync::Arc;

use serde_json::json;

use super::new_entry::NewEntry;
use crate::base::text::join;
use crate::catalog::document::EntryText;
use crate::upstream::deuz::{self, EffortNone, Protocol};
use crate::upstream::eigent::{Catalog, Effort, Entry, Field, Mapping, Rules, Selection, Transport};
use crate::upstream::inventory::lists::{self, Stated};

#[derive(Clone, Debug, PartialEq)]
pub enum Base {
    Entry(Arc<Entry>),
    Deuz(&'static deuz::RegistryRow),
    Listed(Box<lists::ListedModel>),
    /// Nothing but the levels that the model is known to take.
    Levels(Vec<Effort>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BaseKind {
    Entry,
    Deuz,
    List,
    Levels,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Names {
    pub platform: String,
    pub model: String,
}

/// A base in a list of them, as its source writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary<'a> {
    pub model: &'a str,
    pub provider: &'a str,
    /// `None` if the source does not say.
    pub levels: Option<Vec<Effort>>,
}

/// Where one key's value comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Provenance {
    pub field: Field,
    pub note: String,
    /// `None` if the source states the value. Otherwise, whether the user has confirmed it.
    pub confirmed: Option<bool>,
}

#[derive(Clone, Debug)]
pub struct Seed {
    /// An entry but for its names, and but for its efforts where they are unknown.
    pub text: EntryText,
    pub provenance: Vec<Provenance>,
    /// Levels that Eigent has nothing like.
    pub dropped: Vec<String>,
}

/// `Err` says why a source gives no value.
type Said<T> = Result<Stated<T>, String>;

impl Base {
    pub fn kind(&self) -> BaseKind {
        match self {
            Self::Entry(_) => BaseKind::Entry,
            Self::Deuz(_) => BaseKind::Deuz,
            Self::Listed(_) => BaseKind::List,
            Self::Levels(_) => BaseKind::Levels,
        }
    }

    /// As a request would give them. Bare levels have empty ones.
    pub fn names(&self) -> Names {
        let (platform, model) = match self {
            Self::Entry(entry) => (entry.platform.to_string(), entry.model.to_string()),
            Self::Deuz(row) => (row.platform().to_owned(), row.id.clone()),
            Self::Listed(row) => (row.platform.to_owned(), row.model.clone()),
            Self::Levels(_) => Default::default(),
        };
        Names { platform, model }
    }

    pub fn summary(&self) -> Summary<'_> {
        let (model, provider, levels): (&str, &str, _) = match self {
            Self::Entry(entry) => (&entry.model, &entry.platform, Some(entry.efforts.clone())),
            Self::Deuz(row) => (&row.id, &row.provider, row.stated_levels().map(efforts)),
            Self::Listed(row) => (&row.id, &row.provider, row.efforts()),
            Self::Levels(levels) => ("", "", Some(levels.clone())),
        };
        Summary { model, provider, levels }
    }

    pub fn seed(&self) -> Seed {
        match self {
            Self::Entry(entry) => Seed {
                text: EntryText(entry.to_value().to_string()),
                provenance: Vec::new(),
                dropped: Vec::new(),
            },
            Self::Deuz(row) => from_deuz(row),
            Self::Listed(row) => from_list(row),
            Self::Levels(levels) => {
                let levels = Stated { value: levels.clone(), note: "The levels are as given.".to_owned() };
                seed(
                    Ok(levels),
                    None,
                    Err("Nothing says which APIs serve this model.".into()),
                    None,
                    Vec::new(),
                )
            }
        }
    }

    /// With what the source does not say left at its default. `None` if it gives no levels.
    pub fn build(&self, platform: &str, model: &str, rules: &Rules) -> Option<NewEntry> {
        let mut template = self.seed().template()?;
        if let Self::Levels(_) = self {
            // The model stays on the transports that it has today, which lets its Runs resume where any entry can.
            let selection = Selection::new(platform.trim(), model);
            let today = rules.resolve(Some(&Catalog::default()), &selection, true).ok()?.transport;
            template.tools_transport = Some(today).filter(|today| *today == Transport::Responses);
            if matches!(&*selection.scope().platform, "openai" | "azure") {
                template.transports = Transport::ALL.to_vec();
            }
        }
        Some(NewEntry::like(&template, platform, model))
    }
}

impl Seed {
    /// The entry to copy. `None` while it is invalid, as it is without efforts.
    pub fn template(&self) -> Option<Entry> {
        Entry::from_plain_text(&self.text.0).map(|(entry, _)| entry)
    }

    /// The keys that the source does not state and the user has not confirmed.
    pub fn unconfirmed(&self) -> Vec<Field> {
        self.provenance
            .iter()
            .filter(|origin| origin.confirmed == Some(false))
            .map(|origin| origin.field)
            .collect()
    }
}

pub(super) fn efforts(levels: &[deuz::Level]) -> Vec<Effort> {
    levels.iter().filter_map(|level| Effort::parse(&level.to_string())).collect()
}

pub(super) fn tools_need_responses(profile: &deuz::Profile) -> bool {
    profile.tool_protocols.as_ref().is_some_and(|protocols| *protocols == [Protocol::Responses])
}

fn from_deuz(row: &deuz::RegistryRow) -> Seed {
    let profile = row.model().profile();
    fn stated<T>(value: T, what: &str) -> Stated<T> {
        Stated { value, note: format!("The {what} from the row in Deuz {}.", deuz::VERSION) }
    }
    let levels = match (row.stated_levels(), &profile.effort.levels[..]) {
        (_, []) => Err("Deuz sends this model no effort.".to_owned()),
        (None, sent) => {
            Err(format!("Unknown: the row names no levels, so Deuz sends any of {}.", join(sent)))
        }
        (Some(levels), _) => Ok(stated(efforts(levels), "levels are")),
    };
    let default = profile.effort.default.and_then(|level| efforts(&[level]).pop());
    let transport = |protocol: &Protocol| Transport::parse(&protocol.to_string());
    let transports = transport(&row.protocol).map(|own| stated(vec![own], "transport is"));
    let no_transport =
        format!("Deuz uses its {} protocol, which is neither of Eigent's transports.", row.protocol);
    let tools = tools_need_responses(&profile).then(|| stated(Transport::Responses, "need for Responses is"));
    let dropped = (profile.effort.none == EffortNone::Send && levels.is_ok()).then(|| "none".to_owned());
    seed(
        levels,
        default.map(|effort| stated(effort, "default is")),
        transports.ok_or(no_transport),
        tools,
        Vec::from_iter(dropped),
    )
}

fn from_list(row: &lists::ListedModel) -> Seed {
    let name = row.list.label();
    let levels = match row.levels.as_deref() {
        None => Err(format!("Unknown: {name} does not say which levels this model takes.")),
        Some([]) => Err(format!("{name} gives no level that Eigent has.")),
        Some(levels) => {
            let by_source = levels.chunk_by(|a, b| a.note == b.note);
            let notes = by_source.map(|same| {
                format!("{}: {}.", join(same.iter().map(|l| l.value)), same[0].note.trim_end_matches('.'))
            });
            Ok(Stated { value: row.efforts().unwrap_or_default(), note: notes.collect::<Vec<_>>().join(" ") })
        }
    };
    let sourced = |note: &str| format!("From {name}: {}.", note.trim_end_matches('.'));
    let default = row.default.clone().map(|stated| Stated { note: sourced(&stated.note), ..stated });
    let transports = row
        .transports
        .clone()
        .map(|stated| Stated { note: sourced(&stated.note), ..stated })
        .ok_or(format!("{name} does not say which APIs serve this model."));
    seed(levels, default, transports, None, row.dropped.clone())
}

fn seed(
    levels: Said<Vec<Effort>>,
    default: Option<Stated<Effort>>,
    transports: Said<Vec<Transport>>,
    tools: Option<Stated<Transport>>,
    dropped: Vec<String>,
) -> Seed {
    let efforts = levels.as_ref().map(|stated| stated.value.clone()).unwrap_or_default();
    let default = default.filter(|stated| efforts.contains(&stated.value));
    let mut declared = transports.as_ref().map_or(vec![Transport::Chat], |stated| stated.value.clone());
    let default_transport = declared.first().copied().unwrap_or(Transport::Chat);
    let is_choice = transports.is_ok() && declared.len() > 1;
    declared.extend(tools.iter().map(|stated| stated.value).filter(|tools| *tools != default_transport));
    let parameters = declared.iter().map(|transport| (transport.to_string(), json!(transport.parameter())));
    let value = json!({
        "schema_version": 1,
        "revision": "1",
        "model_platform": "openai",
        "model_type": "model",
        "supported_efforts": efforts,
        "default_effort": default.as_ref().map(|stated| stated.value).or(Effort::Medium.nearest(&efforts)).unwrap_or(Effort::Medium),
        "provider_mapping": Mapping::identity(&efforts),
        "transport_parameters": serde_json::Map::from_iter(parameters),
        "default_transport": default_transport,
        "tools_transport": tools.as_ref().map(|stated| stated.value),
    });

    fn origin<T>(field: Field, said: Said<T>) -> Provenance {
        Provenance {
            field,
            confirmed: said.is_err().then_some(false),
            note: said.map_or_else(|why| why, |stated| stated.note),
        }
    }
    let mut provenance = vec![
        origin(Field::Efforts, levels),
        origin(
            Field::DefaultEffort,
            default.ok_or("The source gives no default that Eigent can use.".into()),
        ),
        origin(Field::Transports, transports),
    ];
    provenance.extend(
        is_choice.then(|| origin::<()>(Field::DefaultTransport, Err("The source prefers neither.".into()))),
    );
    provenance.push(origin(
        Field::ToolsTransport,
        tools.ok_or("The source does not say whether tools need Responses.".into()),
    ));
    Seed { text: EntryText(value.to_string()), provenance, dropped }
}
