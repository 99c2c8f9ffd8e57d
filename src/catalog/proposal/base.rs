//! What a new entry can start from, and what each such source says about the model.

use std::sync::Arc;

use crate::base::text::join;
use crate::upstream::deuz::{self, EffortNone, Protocol};
use crate::upstream::eigent::{Catalog, Effort, Entry, Rules, Scope, Transport, names};
use crate::upstream::inventory::lists::{self, Stated};
use crate::upstream::{known_models, model_name, wire};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModelNames {
    pub platform: String,
    pub model: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Base {
    Entry(Arc<Entry>),
    Deuz(&'static deuz::RegistryRow),
    Listed(Box<lists::ListedModel>),
    /// One of [`known_models::OF_THREE_LEVELS`].
    Known(&'static str),
    /// Nothing but the levels that the model is known to take.
    Levels(Vec<Effort>),
    /// One of the others, as the user has corrected it.
    Amended(Box<Description>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BaseKind {
    Entry,
    Deuz,
    List,
    Known,
    Levels,
}

/// A base in a list of them, as its source writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary<'a> {
    pub model: &'a str,
    pub provider: &'a str,
    /// `None` if the source does not say.
    pub levels: Option<Vec<Effort>>,
}

/// `Err` says why a source gives no value.
pub(super) type Said<T> = Result<Stated<T>, String>;

/// What a source other than an entry says about a model.
#[derive(Clone, Debug, PartialEq)]
pub struct Description {
    pub(super) levels: Said<Vec<Effort>>,
    pub(super) default: Option<Stated<Effort>>,
    pub(super) transports: Said<Vec<Transport>>,
    pub(super) tools: Option<Stated<Transport>>,
    /// Levels that Eigent has nothing like.
    pub dropped: Vec<String>,
}

impl Base {
    /// For a model of which nothing is known.
    pub fn usual_levels() -> Self {
        Self::Levels(Effort::ALL[..3].to_vec())
    }

    /// What a name is known to run: its own entry, or the entry or Deuz's row of exactly that name.
    pub fn of_exact_name(scope: &Scope, catalog: &Catalog, rules: &Rules) -> Option<Self> {
        let name = model_name::bare(&scope.model);
        let elsewhere = || rules.built_in().entries().iter().find(|entry| *entry.scope.model == *name);
        catalog.get(scope).or_else(elsewhere).cloned().map(Self::Entry).or_else(|| Self::with_levels(name))
    }

    /// What a name suggests: the entry that it seems to be a deployment of, or else Deuz's levels.
    pub fn of_model(platform: &str, model: &str, catalog: &Catalog, rules: &Rules) -> Option<Self> {
        let name = names::norm(model);
        let entries = rules.built_in().entries().iter().chain(catalog.entries());
        let bases = entries.filter(|entry| model_name::names_base(&name, &entry.scope.model));
        let entry = bases.max_by_key(|entry| (entry.scope.model.len(), *entry.scope.platform == *platform));
        entry.cloned().map(Self::Entry).or_else(|| Self::with_levels(&name))
    }

    /// Every model whose levels Modelcap has without a catalog or a list.
    pub fn built_in() -> impl Iterator<Item = Self> {
        deuz::rows().iter().map(Self::Deuz).chain(known_models::OF_THREE_LEVELS.map(Self::Known))
    }

    fn with_levels(name: &str) -> Option<Self> {
        Self::built_in().find(|base| {
            base.summary().model.eq_ignore_ascii_case(name)
                && base.summary().levels.is_some_and(|it| !it.is_empty())
        })
    }

    pub fn kind(&self) -> BaseKind {
        match self {
            Self::Entry(_) => BaseKind::Entry,
            Self::Deuz(_) => BaseKind::Deuz,
            Self::Listed(_) => BaseKind::List,
            Self::Known(_) => BaseKind::Known,
            Self::Levels(_) | Self::Amended(_) => BaseKind::Levels,
        }
    }

    /// As a request would give them. Bare levels have empty ones.
    pub fn names(&self) -> ModelNames {
        let (platform, model) = match self {
            Self::Entry(entry) => (entry.platform.to_string(), entry.model.to_string()),
            Self::Deuz(row) => (row.platform().to_owned(), row.id.clone()),
            Self::Listed(row) => (row.platform.to_owned(), row.model.clone()),
            Self::Known(model) => ("openai".to_owned(), (*model).to_owned()),
            Self::Levels(_) | Self::Amended(_) => Default::default(),
        };
        ModelNames { platform, model }
    }

    pub fn summary(&self) -> Summary<'_> {
        let (model, provider, levels): (&str, &str, _) = match self {
            Self::Entry(entry) => (&entry.model, &entry.platform, Some(entry.efforts.clone())),
            Self::Deuz(row) => (&row.id, &row.provider, row.stated_levels().map(efforts)),
            Self::Listed(row) => (&row.id, &row.provider, row.efforts()),
            Self::Known(model) => (model, "openai", Some(known_models::THREE_LEVELS.to_vec())),
            Self::Levels(levels) => ("", "", Some(levels.clone())),
            Self::Amended(said) => ("", "", said.levels.clone().ok().map(|stated| stated.value)),
        };
        Summary { model, provider, levels }
    }

    /// An entry needs no description, and is given instead.
    pub(super) fn description(&self) -> Result<Description, &Entry> {
        Ok(match self {
            Self::Entry(entry) => return Err(entry),
            Self::Deuz(row) => from_deuz(row),
            Self::Listed(row) => from_list(row),
            Self::Amended(said) => (**said).clone(),
            Self::Known(_) => {
                of_levels(&known_models::THREE_LEVELS, "The levels are from OpenAI's documentation.")
            }
            Self::Levels(levels) => of_levels(levels, "The levels are as given."),
        })
    }
}

fn efforts(levels: &[deuz::Level]) -> Vec<Effort> {
    levels.iter().filter_map(|level| Effort::parse(level.as_str())).collect()
}

fn from_deuz(row: &deuz::RegistryRow) -> Description {
    fn stated<T>(value: T, what: &str) -> Stated<T> {
        Stated { value, note: format!("The {what} from the row in Deuz {}.", deuz::VERSION) }
    }
    let effort = row.model().profile().effort;
    let levels = match (row.stated_levels(), &effort.levels[..]) {
        (_, []) => Err("Deuz sends this model no effort.".to_owned()),
        (None, sent) => {
            Err(format!("Unknown: the row names no levels, so Deuz sends any of {}.", join(sent)))
        }
        (Some(levels), _) => Ok(stated(efforts(levels), "levels are")),
    };
    let transports = match row.protocol {
        _ if row.has_only_responses() => Ok(stated(vec![Transport::Responses], "transport is")),
        Protocol::Responses => {
            Ok(stated(Transport::ALL.to_vec(), "use of Responses beside Chat Completions is"))
        }
        Protocol::Chat => {
            Err("Deuz uses Chat Completions, and does not say whether there is Responses too.".to_owned())
        }
        other => Err(format!("Deuz uses its {other} protocol, which is neither of Eigent's transports.")),
    };
    Description {
        default: effort
            .default
            .and_then(|level| efforts(&[level]).pop())
            .map(|effort| stated(effort, "default is")),
        tools: wire::base_needing_responses(&row.id)
            .map(|_| stated(Transport::Responses, "need for Responses is")),
        dropped: Vec::from_iter(
            (effort.none == EffortNone::Send && levels.is_ok()).then(|| "none".to_owned()),
        ),
        levels,
        transports,
    }
}

fn from_list(row: &lists::ListedModel) -> Description {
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
    Description { levels, default, transports, tools: None, dropped: row.dropped.clone() }
}

fn of_levels(levels: &[Effort], note: &str) -> Description {
    Description {
        levels: Ok(Stated { value: levels.to_vec(), note: note.to_owned() }),
        default: None,
        transports: Err("Nothing says which APIs serve this model.".to_owned()),
        tools: None,
        dropped: Vec::new(),
    }
}

impl BaseKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Entry => "entry",
            Self::Deuz => "Deuz",
            Self::List => "list",
            Self::Known => "known",
            Self::Levels => "",
        }
    }
}
