//! One row of the matrix, Inspect's table of all models, and how the row's cells are worked out.
//!
//! A row's *engine* is what calls its model: Eigent, or Deuz, a TypeScript library with a table of models of
//! its own. The API that carries a request is called a *transport* in Eigent and a *protocol* in Deuz.

use std::sync::Arc;

use super::cell::Cell;
use super::columns::Heading;
use crate::base::redact::Shown;
use crate::tools::inspect::deuz_answer::deuz_effort_named;
use crate::tools::inspect::question::Question;
use crate::tools::inspect::route::DeuzRoute;
use crate::tools::inspect::section::Engine;
use crate::tools::inspect::value::AnswerValue;
use crate::upstream::deuz::{self, Feature, Profile, RegistryRow, Support};
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Catalog, Effort, Entry, ModelChoice, Rules, Transport};
use crate::upstream::models::Models;
use crate::upstream::platforms;
use crate::upstream::wire::{self, Simulation};

/// The provider of a row in Deuz's table that applies on any host.
const ANY_PROVIDER: &str = "*";

/// The model of one row: a catalog entry, or a row of Deuz's table.
#[derive(Clone, Debug, PartialEq)]
pub enum MatrixModel {
    Entry(Arc<Entry>),
    Deuz(&'static RegistryRow),
}

impl MatrixModel {
    pub fn engine(&self) -> Engine {
        match self {
            Self::Entry(_) => Engine::Eigent,
            Self::Deuz(_) => Engine::Deuz,
        }
    }

    /// The entry's platform as it is written in the file, or the provider of Deuz's row.
    pub fn platform(&self) -> &str {
        match self {
            Self::Entry(entry) => &entry.platform,
            Self::Deuz(row) if row.provider == ANY_PROVIDER => "any host",
            Self::Deuz(row) => &row.provider,
        }
    }

    /// The model's name.
    pub fn model(&self) -> &str {
        match self {
            Self::Entry(entry) => &entry.model,
            Self::Deuz(row) => &row.id,
        }
    }

    /// The cell under `heading`. `tools` says whether the requests have tools.
    pub fn cell(&self, heading: Heading, tools: bool, rules: &Rules, models: &Models) -> Cell {
        match heading {
            Heading::Engine => Cell::plain(self.engine().name().label),
            Heading::Platform => Cell::plain(Shown::name(self.platform())),
            Heading::Model => Cell::plain(Shown::name(self.model())),
            Heading::Endpoint => match self {
                Self::Entry(entry) => {
                    let no_effort = None;
                    Cell::plain(called_endpoint(&simulate(entry, no_effort, tools, rules, models)))
                }
                Self::Deuz(row) => Cell::plain(row.protocol.label()),
            },
            Heading::EffortNone => match self {
                // Only Deuz has the effort `none`. Eigent's lowest is `low`.
                Self::Entry(_) => Cell::none_is_rejected(),
                Self::Deuz(row) => Cell::for_deuz_row(row, Some(deuz::Effort::None), tools),
            },
            Heading::Effort(effort) => match self {
                Self::Entry(entry) => {
                    Cell::for_simulation(&simulate(entry, Some(effort), tools, rules, models))
                }
                Self::Deuz(row) => Cell::for_deuz_row(row, deuz_effort_named(effort.as_str()), tools),
            },
            Heading::MaxOutput => tokens_cell(self.max_output()),
            Heading::Feature(Feature::ContextWindow) => tokens_cell(self.context_window()),
            Heading::Feature(feature) => Cell::plain(self.support(feature).as_str()),
        }
    }

    /// The question for Inspect whose full answer explains the cell under `heading`.
    pub fn question(&self, heading: Heading, tools: bool) -> Question {
        let mut question = match self {
            Self::Entry(entry) => Question::new(entry.scope.requested_platform(), &entry.model),
            Self::Deuz(row) => question_about_deuz_row(row),
        };
        question.tools = tools;
        question.effort = match heading {
            Heading::EffortNone => Some(deuz::Effort::None.to_string()),
            Heading::Effort(effort) => Some(effort.to_string()),
            _ => None,
        };
        question
    }

    /// The name of the API that an entry's client calls, or on which Deuz's row is normally used. Unlike the
    /// Endpoint cell, it doesn't simulate a request, so it's quick enough for filtering and sorting.
    pub(super) fn endpoint_label(&self, tools: bool) -> &'static str {
        match self {
            Self::Entry(entry) => {
                // Eigent picks its client by the platform's real name, such as `zhipuai` for the alias
                // `z.ai`.
                let platform = platforms::resolve_alias(&entry.scope.platform);
                let api_mode = None;
                match wire::endpoint(platform, entry.transport(tools, api_mode)) {
                    Some(endpoint) => endpoint.label(),
                    None => "unknown",
                }
            }
            Self::Deuz(row) => row.protocol.label(),
        }
    }

    /// The most tokens that the model can write, if Deuz knows that.
    pub(super) fn max_output(&self) -> Option<u64> {
        self.deuz_profile()?.limits.max_output
    }

    /// The size of the model's context window in tokens, if Deuz knows it.
    pub(super) fn context_window(&self) -> Option<u64> {
        self.deuz_profile()?.limits.context_window
    }

    fn support(&self, feature: Feature) -> Support {
        let Some(profile) = self.deuz_profile() else {
            return Support::Unknown;
        };
        profile.capabilities.get(&feature).copied().unwrap_or(Support::Unknown)
    }

    /// What Deuz knows about this model. For an entry, that is what it knows about a model of the same name.
    fn deuz_profile(&self) -> Option<Profile> {
        let row = match self {
            // Where Deuz has two rows for a name, the later one is for the native protocol and says more.
            Self::Entry(entry) => deuz::rows().iter().rfind(|row| row.id == *entry.model)?,
            Self::Deuz(row) => row,
        };
        Some(row.model().profile())
    }
}

/// Simulates a request to the entry's model, as a user who copies its platform and name would make it.
///
/// If the entry is filed under an alias such as `z.ai`, Eigent looks for `zhipuai` and doesn't find it. The
/// cell should show that, so the alias isn't corrected here.
fn simulate(
    entry: &Arc<Entry>,
    effort: Option<Effort>,
    tools: bool,
    rules: &Rules,
    models: &Models,
) -> Simulation {
    // The catalog's revision makes no difference to a request, so it is left empty.
    let catalog = Catalog::new(String::new(), [entry.clone()]);
    let choice = ModelChoice { tools, ..ModelChoice::new(entry.scope.requested_platform(), &entry.model) };
    wire::send(Some(&catalog), &choice, &Config::new(), effort, rules, models)
}

/// The text of an entry's Endpoint cell.
fn called_endpoint(simulation: &Simulation) -> &'static str {
    match simulation.request() {
        Some(request) => request.endpoint.label(),
        None if simulation.fails_before_sending() => "none",
        None => "unknown",
    }
}

fn tokens_cell(count: Option<u64>) -> Cell {
    let value = match count {
        Some(count) => AnswerValue::Tokens(count),
        None => AnswerValue::Unknown,
    };
    Cell::plain(value.text())
}

/// A question that Deuz answers from this very row.
fn question_about_deuz_row(row: &RegistryRow) -> Question {
    let mut question = Question::new(row.platform(), &row.id);
    // Eigent's transport can decide which protocol Deuz is asked about. So the question names the row's
    // protocol, unless both transports lead to it anyway.
    let is_always_chosen = Transport::ALL
        .into_iter()
        .all(|transport| DeuzRoute::new(&question, Some(transport)).protocol == row.protocol);
    if !is_always_chosen {
        question.deuz_protocol = Some(row.protocol);
    }
    question
}
