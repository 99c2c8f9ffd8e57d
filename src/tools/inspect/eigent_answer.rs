//! Eigent's side of an answer: admission, the request that an agent is built with, and its client.

use serde_json::Value;

use super::claude::ClaudeFix;
use super::question::Question;
use super::remark::{self, Remark};
use crate::upstream::eigent::agent::Agent;
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Capability, Catalog, Effort, ModelChoice, Rules};
use crate::upstream::models::Models;
use crate::upstream::wire::{self, End, Grid, Outcome, Sender, Trip, Way};

/// The selection, capability and grids are the task's. The trip is the chosen agent's.
#[derive(Clone, Debug, PartialEq)]
pub struct EigentAnswer {
    pub selection: ModelChoice,
    pub capability: Option<Capability>,
    pub grid: Grid,
    /// Set if there is an override, to show what it changes.
    pub grid_without_override: Option<Grid>,
    pub trip: Trip,
    /// The chosen agent's.
    pub way: Way,
    pub way_without_override: Option<Way>,
    /// The settings and the configuration that the chosen agent is built from.
    pub agent: ModelChoice,
    pub agent_config: Config,
    /// Model Parameters that work on Chat Completions and fail on Responses.
    pub broken_by_responses: Vec<String>,
    pub cure: Option<ClaudeFix>,
    pub remarks: Vec<Remark>,
}

impl EigentAnswer {
    pub(super) fn new(
        catalog: Option<&Catalog>,
        question: &Question,
        rules: &Rules,
        models: &Models,
    ) -> Self {
        let (selection, config) = (question.selection(), question.provider().merged());
        let grid_of = |selection: &ModelChoice| Grid::with_config(catalog, selection, &config, rules, models);
        let without_override = || ModelChoice { capability_override: Value::Null, ..selection.clone() };
        let trip = follow(catalog, question, rules, models);
        let custom = question.custom_agent().filter(|_| trip.admission.is_some());
        let own = custom.map(|custom| question.provider().customised(custom));
        let (agent, agent_config) = own
            .map_or((selection.clone(), config.clone()), |own| (own.selection(question.tools), own.merged()));
        let is_task = question.agent != Agent::Managed && question.custom_agent().is_none();
        let needs_cure = is_task && trip.outcome() != Outcome::FromParameters;
        let asked = question.effort.as_deref().and_then(Effort::requested);
        Self {
            capability: rules.resolve(catalog, &selection, true).ok(),
            grid: grid_of(&selection),
            grid_without_override: (!selection.capability_override.is_null())
                .then(|| grid_of(&without_override())),
            broken_by_responses: wire::broken_by_responses(&agent, &agent_config),
            cure: needs_cure
                .then(|| ClaudeFix::find(catalog, &selection, &config, asked, rules, models))
                .flatten(),
            remarks: remark::all(catalog, question, rules),
            way: way(catalog, question, rules, models),
            way_without_override: (!selection.capability_override.is_null())
                .then(|| way(catalog, &question.without_override(), rules, models)),
            trip,
            agent,
            agent_config,
            selection,
        }
    }
}

/// The chosen agent's request.
pub(super) fn follow(catalog: Option<&Catalog>, question: &Question, rules: &Rules, models: &Models) -> Trip {
    let asked = match (question.malformed(), question.effort.as_deref().map(Effort::read).transpose()) {
        (Some(field), _) => return Trip::stopped(None, End::Malformed(field)),
        (_, Err(rejection)) => return Trip::stopped(None, End::Refused(rejection)),
        (_, Ok(asked)) => asked,
    };
    let task = question.provider();
    let sender = match question.custom_agent() {
        Some(custom) => Sender::Custom { own: &task.customised(custom), tools: question.tools },
        None if question.agent == Agent::Managed => Sender::Managed(&task),
        None => Sender::Task,
    };
    wire::send_as(sender, catalog, &question.selection(), &task.merged(), asked, rules, models)
}

fn way(catalog: Option<&Catalog>, question: &Question, rules: &Rules, models: &Models) -> Way {
    let selection = question.selection();
    let at = |effort: Effort| {
        follow(catalog, &Question { effort: Some(effort.to_string()), ..question.clone() }, rules, models)
    };
    Way::new(&selection, rules.resolve(catalog, &selection, true).ok().as_ref(), at)
}
