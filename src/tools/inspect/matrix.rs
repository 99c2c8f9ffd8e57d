//! Every catalog entry and Deuz row by effort. A listed model is a pointer, whose cells are worked out when asked for.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::deuz_answer::WireEffort;
use super::question::Question;
use super::route::DeuzRoute;
use super::section::Engine;
use super::wording::tokens;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::WordFilter;
use crate::upstream::deuz::{self, Feature, Profile, RegistryRow, Support};
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Catalog, Effort, Entry, ModelChoice, Rules, Transport, is_legacy, names};
use crate::upstream::models::Models;
use crate::upstream::platforms;
use crate::upstream::wire::{self, Behaviour, Outcome, Trip};

pub const FILTER_HINT: &str = "Filter, such as: luna, opus";

/// Columns that are off at first. They hold what Deuz knows, for an entry too if Deuz has its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extra {
    None,
    Limits,
    Capabilities,
}

impl Extra {
    pub const ALL: [Self; 3] = [Self::None, Self::Limits, Self::Capabilities];

    pub fn label(self) -> &'static str {
        match self {
            Self::None => "Effort none",
            Self::Limits => "Deuz's limits",
            Self::Capabilities => "Deuz's capabilities",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Heading {
    #[default]
    Engine,
    Platform,
    Model,
    Endpoint,
    EffortNone,
    Effort(Effort),
    MaxOutput,
    /// A capability, or the context window.
    Feature(Feature),
}

impl Heading {
    pub fn label(self) -> &'static str {
        match self {
            Self::Engine => "Engine",
            Self::Platform => "Platform",
            Self::Model => "Model",
            Self::Endpoint => "Endpoint",
            Self::EffortNone => "none",
            Self::Effort(effort) => effort.as_str(),
            Self::MaxOutput => "Maximum output",
            Self::Feature(feature) => feature.label(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    pub text: Shown,
    /// Set for an effort's cell. Deuz's outcomes borrow Eigent's names.
    pub outcome: Option<CellOutcome>,
    /// Why it fails, loses the effort or is not known to work.
    pub reason: Option<Shown>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellOutcome {
    pub tone: Tone,
    pub label: &'static str,
    /// For sorting: what fails at the provider comes last.
    rank: (bool, Outcome),
}

impl From<Outcome> for CellOutcome {
    fn from(outcome: Outcome) -> Self {
        Self { tone: outcome.tone(), label: outcome.label(), rank: (false, outcome) }
    }
}

impl From<&Trip> for CellOutcome {
    fn from(trip: &Trip) -> Self {
        Self {
            tone: trip.tone(),
            label: trip.label(),
            rank: (!trip.provider_failures().is_empty(), trip.outcome()),
        }
    }
}

impl From<Shown> for Cell {
    fn from(text: Shown) -> Self {
        Self { text, outcome: None, reason: None }
    }
}

/// The controls above the matrix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatrixOptions {
    /// Names parted by commas. Each word of one must occur in the engine, platform, model or endpoint.
    pub filter: String,
    pub sort: Heading,
    pub descending: bool,
    pub tools: bool,
    pub extras: BTreeSet<Extra>,
}

impl Default for MatrixOptions {
    /// With tools, as real tasks are.
    fn default() -> Self {
        Self {
            filter: String::new(),
            sort: Heading::Engine,
            descending: false,
            tools: true,
            extras: BTreeSet::new(),
        }
    }
}

impl MatrixOptions {
    pub fn headings(&self) -> Vec<Heading> {
        let extra =
            |extra, headings: Vec<Heading>| if self.extras.contains(&extra) { headings } else { Vec::new() };
        let capabilities = Feature::ALL.into_iter().filter(|feature| *feature != Feature::ContextWindow);
        [
            vec![Heading::Engine, Heading::Platform, Heading::Model, Heading::Endpoint],
            extra(Extra::None, vec![Heading::EffortNone]),
            Effort::ALL.map(Heading::Effort).into(),
            extra(Extra::Limits, vec![Heading::Feature(Feature::ContextWindow), Heading::MaxOutput]),
            extra(Extra::Capabilities, capabilities.map(Heading::Feature).collect()),
        ]
        .concat()
    }

    /// Worth keeping until the view, the catalog or the rules change.
    pub fn models(&self, catalog: Option<&Catalog>, rules: &Rules, known: &Models) -> Vec<MatrixModel> {
        let mut models = self.matching(catalog, self.filter.split(','));
        if models.is_empty() {
            // No model has all the words, so they were meant as several names.
            models = self.matching(catalog, self.filter.split([',', ' ']));
        }
        // Thousands of entries share a few outcomes, and each takes a whole trip to find.
        let mut outcomes = HashMap::new();
        match self.sort {
            Heading::Engine => self.order(&mut models, |model| model.engine() == Engine::Deuz),
            Heading::Platform => self.order(&mut models, |model| names::norm(model.platform())),
            Heading::Model => self.order(&mut models, |model| names::norm(model.model())),
            Heading::Endpoint => self.order(&mut models, |model| model.endpoint(self.tools)),
            Heading::MaxOutput | Heading::Feature(Feature::ContextWindow) => {
                self.order(&mut models, |model| model.limit(self.sort));
            }
            Heading::Feature(_) => {
                self.order(&mut models, |model| model.cell(self.sort, self.tools, rules, known).text)
            }
            Heading::EffortNone | Heading::Effort(_) => self.order(&mut models, |model| {
                let outcome = || {
                    model
                        .cell(self.sort, self.tools, rules, known)
                        .outcome
                        .map(|outcome| outcome.rank)
                };
                let MatrixModel::Entry(entry) = model else { return outcome() };
                *outcomes
                    .entry((Behaviour::of(entry, known), is_legacy(&entry.scope)))
                    .or_insert_with(outcome)
            }),
        }
        models
    }

    fn matching<'a>(
        &self,
        catalog: Option<&Catalog>,
        names: impl Iterator<Item = &'a str>,
    ) -> Vec<MatrixModel> {
        let filters: Vec<_> = names.map(WordFilter::new).filter(|filter| !filter.is_empty()).collect();
        let matches = |model: &MatrixModel| {
            let texts =
                [model.engine().name().label, model.platform(), model.model(), model.endpoint(self.tools)];
            filters.iter().any(|filter| filter.matches(&texts))
        };
        let entries = catalog.into_iter().flat_map(Catalog::entries).cloned().map(MatrixModel::Entry);
        let all = entries.chain(deuz::rows().iter().map(MatrixModel::Deuz));
        all.filter(|model| filters.is_empty() || matches(model)).collect()
    }

    /// Ties keep their order in both directions.
    fn order<K: Ord>(&self, models: &mut [MatrixModel], mut key: impl FnMut(&MatrixModel) -> K) {
        if self.descending {
            models.sort_by_cached_key(|model| Reverse(key(model)));
        } else {
            models.sort_by_cached_key(key);
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum MatrixModel {
    Entry(Arc<Entry>),
    Deuz(&'static RegistryRow),
}

impl MatrixModel {
    pub fn engine(&self) -> Engine {
        if matches!(self, Self::Entry(_)) { Engine::Eigent } else { Engine::Deuz }
    }

    pub fn platform(&self) -> &str {
        match self {
            Self::Entry(entry) => &entry.platform,
            Self::Deuz(row) if row.provider == "*" => "any host",
            Self::Deuz(row) => &row.provider,
        }
    }

    pub fn model(&self) -> &str {
        match self {
            Self::Entry(entry) => &entry.model,
            Self::Deuz(row) => &row.id,
        }
    }

    /// What an entry's client calls, or the protocol on which a Deuz row is normally used.
    fn endpoint(&self, tools: bool) -> &'static str {
        match self {
            Self::Entry(entry) => {
                let called =
                    wire::endpoint(platforms::alias(&entry.scope.platform), entry.transport(tools, None));
                called.map_or("unknown", |endpoint| endpoint.label())
            }
            Self::Deuz(row) => row.protocol.label(),
        }
    }

    pub fn cell(&self, heading: Heading, tools: bool, rules: &Rules, known: &Models) -> Cell {
        match (heading, self) {
            (Heading::Engine, _) => Shown::from(self.engine().name().label).into(),
            (Heading::Platform, _) => Shown::name(self.platform()).into(),
            (Heading::Model, _) => Shown::name(self.model()).into(),
            (Heading::Endpoint, Self::Entry(entry)) => {
                let trip = trip(entry, None, tools, rules, known);
                let otherwise = if trip.fails_before_sending() { "none" } else { "unknown" };
                Shown::from(trip.request().map_or(otherwise, |request| request.endpoint.label())).into()
            }
            (Heading::Endpoint, Self::Deuz(row)) => Shown::from(row.protocol.label()).into(),
            (Heading::EffortNone, Self::Entry(_)) => Cell {
                text: Outcome::Rejected.label().into(),
                outcome: Some(Outcome::Rejected.into()),
                reason: Some("A task can't ask Eigent for none: its lowest effort is low.".into()),
            },
            (Heading::Effort(effort), Self::Entry(entry)) => {
                let trip = trip(entry, Some(effort), tools, rules, known);
                let reason = trip
                    .client_reason()
                    .or_else(|| trip.provider_reason())
                    .map(|reason| [Some(reason), trip.error()].into_iter().flatten());
                let reason = reason.map(|parts| Shown::join(parts.map(Shown::new), " "));
                Cell { text: trip.cell_text(), outcome: Some((&trip).into()), reason }
            }
            (Heading::EffortNone, Self::Deuz(row)) => deuz_cell(row, Some(deuz::Effort::None), tools),
            (Heading::Effort(effort), Self::Deuz(row)) => {
                deuz_cell(row, deuz::Effort::ALL.into_iter().find(|it| it.as_str() == effort.as_str()), tools)
            }
            (Heading::MaxOutput | Heading::Feature(Feature::ContextWindow), _) => self
                .limit(heading)
                .map_or("unknown".into(), |limit| Shown::new(tokens(limit)))
                .into(),
            (Heading::Feature(feature), _) => {
                let stated = self.profile().and_then(|profile| profile.capabilities.get(&feature).copied());
                Shown::from(stated.unwrap_or(Support::Unknown).as_str()).into()
            }
        }
    }

    /// Deuz's row for this name. Of two, the later is the native one, which says more.
    fn in_deuz(&self) -> Option<&'static RegistryRow> {
        match self {
            Self::Entry(entry) => deuz::rows().iter().rfind(|row| row.id == *entry.model),
            Self::Deuz(row) => Some(row),
        }
    }

    fn profile(&self) -> Option<Profile> {
        Some(self.in_deuz()?.model().profile())
    }

    /// The number under a heading of Deuz's limits.
    fn limit(&self, heading: Heading) -> Option<u64> {
        let limits = self.profile()?.limits;
        if heading == Heading::MaxOutput { limits.max_output } else { limits.context_window }
    }

    /// The question whose answer explains a cell.
    pub fn question(&self, heading: Heading, tools: bool) -> Question {
        let effort =
            matches!(heading, Heading::EffortNone | Heading::Effort(_)).then(|| heading.label().to_owned());
        let mut question = Question { effort, tools, ..Question::default() };
        match self {
            Self::Entry(entry) => question.about(entry.scope.requested_platform(), &entry.model),
            Self::Deuz(row) => {
                question = question.about(row.platform(), &row.id);
                // Eigent's transport can tip the choice, so the row's protocol is named unless it wins anyway.
                let is_taken =
                    |transport| DeuzRoute::new(&question, Some(transport)).protocol == row.protocol;
                let wins = Transport::ALL.into_iter().all(is_taken);
                Question { deuz_protocol: (!wins).then_some(row.protocol), ..question }
            }
        }
    }
}

/// The request that names the entry, which an aliased platform takes elsewhere.
fn trip(entry: &Arc<Entry>, effort: Option<Effort>, tools: bool, rules: &Rules, known: &Models) -> Trip {
    let selection = ModelChoice { tools, ..ModelChoice::new(entry.scope.requested_platform(), &entry.model) };
    wire::send(
        Some(&Catalog::new(String::new(), [entry.clone()])),
        &selection,
        &Config::new(),
        effort,
        rules,
        known,
    )
}

fn deuz_cell(row: &RegistryRow, effort: Option<deuz::Effort>, tools: bool) -> Cell {
    let model = row.model();
    let written = WireEffort::of(&model, effort).filter(|_| !tools || model.carries_tools());
    let outcome = match (written, model.plan(effort).1) {
        _ if tools && !model.carries_tools() => Outcome::Rejected,
        (None, _) => Outcome::NotSent,
        (Some(_), Some(_)) => Outcome::Clamped,
        (Some(_), None) => Outcome::AsAsked,
    };
    let sent = written.map(|written| match written {
        WireEffort::Word(word) | WireEffort::ThinkingType(word) => word.to_owned(),
        WireEffort::Budget(tokens) => tokens.to_string(),
    });
    Cell { text: wire::cell_text(outcome, sent.as_deref()), outcome: Some(outcome.into()), reason: None }
}
