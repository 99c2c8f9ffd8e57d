//! Eigent's side of an answer: admission, the request that an agent is built with, and its client.

use serde_json::Value;

use super::claude::ClaudeCure;
use super::question::Question;
use super::remark::{self, Remark};
use crate::upstream::camel::{self, Delivery};
use crate::upstream::eigent::agent::{Agent, Provider};
use crate::upstream::eigent::request::{Built, Config, Failure};
use crate::upstream::eigent::{
    Admission, Capability, Catalog, Effort, Rejection, Rules, Selection, admit, managed,
};
use crate::upstream::wire::{self, Fate, Grid, Outcome};

/// The selection, capability and grids are the task's. The course is the chosen agent's.
#[derive(Clone, Debug, PartialEq)]
pub struct EigentAnswer {
    pub selection: Selection,
    pub capability: Option<Capability>,
    pub grid: Grid,
    /// Set if there is an override, to show what it changes.
    pub grid_without_override: Option<Grid>,
    pub course: Course,
    /// Model Parameters that work on Chat Completions and fail on Responses.
    pub broken_by_responses: Vec<String>,
    pub cure: Option<ClaudeCure>,
    pub remarks: Vec<Remark>,
}

impl EigentAnswer {
    pub(super) fn new(catalog: Option<&Catalog>, question: &Question, rules: &Rules) -> Self {
        let (selection, config) = (question.selection(), question.provider().merged());
        let grid_of = |selection: &Selection| Grid::with_config(catalog, selection, &config, rules);
        let without_override = || Selection { capability_override: Value::Null, ..selection.clone() };
        let course = Course::new(catalog, question, rules);
        let is_task = question.agent != Agent::Managed && question.custom_agent().is_none();
        let needs_cure = is_task && course.outcome != Outcome::FromParameters;
        let asked = question.effort.as_deref().and_then(Effort::requested);
        Self {
            capability: rules.resolve(catalog, &selection, true).ok(),
            grid: grid_of(&selection),
            grid_without_override: (!selection.capability_override.is_null())
                .then(|| grid_of(&without_override())),
            broken_by_responses: wire::broken_by_responses(&course.agent, &course.config),
            cure: needs_cure.then(|| ClaudeCure::find(catalog, &selection, &config, asked, rules)).flatten(),
            remarks: remark::all(catalog, question, rules),
            course,
            selection,
        }
    }
}

/// How far the chosen agent's request gets.
#[derive(Clone, Debug, PartialEq)]
pub struct Course {
    /// The settings and the configuration that the agent is built from.
    pub agent: Selection,
    pub config: Config,
    /// The task's, if it gets that far.
    pub admission: Option<Admission>,
    pub end: End,
    pub outcome: Outcome,
}

#[derive(Clone, Debug, PartialEq)]
pub enum End {
    /// This field of the request is no JSON object.
    Malformed(&'static str),
    Refused(Rejection),
    RefusedAsManaged(managed::Refusal),
    NotBuilt(Failure),
    Handed {
        built: Box<Built>,
        delivery: Delivery,
    },
}

impl Course {
    pub(super) fn new(catalog: Option<&Catalog>, question: &Question, rules: &Rules) -> Self {
        let task = question.provider();
        let stopped = |end| Self::stopped(question.selection(), task.merged(), end);
        if let Some(field) = question.malformed() {
            return stopped(End::Malformed(field));
        }
        let effort = match question.effort.as_deref().map(Effort::read).transpose() {
            Ok(effort) => effort,
            Err(rejection) => return stopped(End::Refused(rejection)),
        };
        if let Some(custom) = question.custom_agent() {
            return match admit(catalog, &question.selection(), question.effort.as_deref(), rules) {
                Ok(admission) => {
                    Self::of_custom(catalog, &task.customised(custom), question.tools, admission, rules)
                }
                Err(rejection) => stopped(End::Refused(rejection)),
            };
        }
        let refusal =
            (question.agent == Agent::Managed).then(|| managed::refusal(catalog, &task, effort, rules));
        match refusal.flatten() {
            Some(refusal) => stopped(End::RefusedAsManaged(refusal)),
            None => Self::of_task(catalog, question.selection(), task.merged(), effort, rules),
        }
    }

    fn stopped(agent: Selection, config: Config, end: End) -> Self {
        Self { agent, config, admission: None, end, outcome: Outcome::Rejected }
    }

    fn of_task(
        catalog: Option<&Catalog>,
        agent: Selection,
        config: Config,
        effort: Option<Effort>,
        rules: &Rules,
    ) -> Self {
        let trip = wire::send(catalog, &agent, &config, effort, rules);
        let (outcome, admission) = (trip.outcome(), trip.admission().cloned());
        let end = match trip.fate {
            Fate::Refused(rejection) => End::Refused(rejection),
            Fate::NotBuilt { failure, .. } => End::NotBuilt(failure),
            Fate::Handed { built, delivery, .. } => End::Handed { built: built.into(), delivery },
        };
        Self { agent, config, admission, end, outcome }
    }

    fn of_custom(
        catalog: Option<&Catalog>,
        own: &Provider,
        tools: bool,
        admission: Admission,
        rules: &Rules,
    ) -> Self {
        let agent = own.selection(tools);
        let (outcome, end) = match own.build_custom(catalog, tools, rules) {
            Ok(built) => {
                let delivery = wire::deliver(&agent, &built);
                (Outcome::of(&built, &delivery), End::Handed { built: built.into(), delivery })
            }
            Err(failure) => (Outcome::NotBuilt, End::NotBuilt(failure)),
        };
        Self { agent, config: own.merged(), admission: Some(admission), end, outcome }
    }

    /// What reaches the wire.
    pub fn request(&self) -> Option<&camel::Request> {
        match &self.end {
            End::Handed { delivery: Delivery::Sent(request), .. } => Some(request),
            _ => None,
        }
    }

    pub fn sent(&self) -> Option<&camel::SentEffort> {
        self.request()?.effort.as_ref()
    }

    pub(super) fn ends_like(&self, other: &Self) -> bool {
        let endpoint = |course: &Self| course.request().map(|request| request.endpoint);
        (self.outcome, self.sent(), endpoint(self)) == (other.outcome, other.sent(), endpoint(other))
    }
}
