//! Eigent's side of the inspector's answer to a question about a model.
//!
//! A question is about one agent of a task, called the *chosen agent*. That is the task's own agent, unless
//! the user picks a custom agent (one with settings of its own) or a managed one (which must pass stricter
//! checks). An *override* is one entry that takes the place of the catalog for the model.

use serde_json::Value;

use super::claude::ClaudeFix;
use super::question::Question;
use super::remark::{self, Remark};
use super::sending;
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Capability, Catalog, Effort, ModelChoice, Rules};
use crate::upstream::models::Models;
use crate::upstream::wire::{self, EffortDiagram, EffortGrid, EffortOutcome, Simulation};

/// What Eigent and its client do with the question's task and with the chosen agent.
#[derive(Clone, Debug, PartialEq)]
pub struct EigentAnswer {
    /// The task's model and the settings with which Eigent looks it up.
    pub task_choice: ModelChoice,
    /// The efforts and transport that Eigent finds for the task's model. It's `None` if the lookup fails.
    pub capability: Option<Capability>,
    /// What happens to the task at every effort, with and without tools.
    pub grid: EffortGrid,
    /// The same without the question's override, to show what that changes. It's `None` if there is no
    /// override.
    pub grid_without_override: Option<EffortGrid>,
    /// What happens to the chosen agent's request.
    pub simulation: Simulation,
    /// What happens to the chosen agent's request at each effort, as the data of a diagram.
    pub diagram: EffortDiagram,
    /// The same without the question's override. It's `None` if there is no override.
    pub diagram_without_override: Option<EffortDiagram>,
    /// The chosen agent's model and settings.
    pub agent: ModelChoice,
    /// The chosen agent's Model Parameters, the JSON in Eigent's settings that goes into each request.
    pub agent_config: Config,
    /// The keys of Model Parameters that work on Chat Completions and fail on Responses.
    pub broken_by_responses: Vec<String>,
    /// How to set the effort with Model Parameters, if this is a Claude model that gets none.
    pub claude_fix: Option<ClaudeFix>,
    pub remarks: Vec<Remark>,
}

impl EigentAnswer {
    pub(super) fn new(
        catalog: Option<&Catalog>,
        question: &Question,
        rules: &Rules,
        models: &Models,
    ) -> Self {
        let choice = question.task_choice();
        let config = question.task_settings().merged_config();
        let simulation = sending::simulation(catalog, question, rules, models);
        let (agent, agent_config) = chosen_agent(question, &simulation);

        let mut grid_without_override = None;
        let mut diagram_without_override = None;
        if !choice.capability_override.is_null() {
            let without_override = ModelChoice { capability_override: Value::Null, ..choice.clone() };
            grid_without_override =
                Some(EffortGrid::with_config(catalog, &without_override, &config, rules, models));
            diagram_without_override =
                Some(sending::diagram(catalog, &question.without_override(), rules, models));
        }

        let parameters_set_effort = simulation.outcome() == EffortOutcome::FromParameters;
        let claude_fix = if question.is_about_tasks_own_agent() && !parameters_set_effort {
            let asked = question.effort.as_deref().and_then(Effort::parse_lenient);
            ClaudeFix::find(catalog, &choice, &config, asked, rules, models)
        } else {
            None
        };

        Self {
            capability: sending::capability(catalog, &choice, rules),
            grid: EffortGrid::with_config(catalog, &choice, &config, rules, models),
            grid_without_override,
            simulation,
            diagram: sending::diagram(catalog, question, rules, models),
            diagram_without_override,
            broken_by_responses: wire::broken_by_responses(&agent, &agent_config),
            agent,
            agent_config,
            claude_fix,
            remarks: remark::find_all(catalog, question, rules),
            task_choice: choice,
        }
    }
}

/// The chosen agent's model and its Model Parameters. A custom agent's settings count only if Eigent starts
/// the task, which is when the simulation has an `admission`.
fn chosen_agent(question: &Question, simulation: &Simulation) -> (ModelChoice, Config) {
    let task = question.task_settings();
    if let Some(custom) = question.custom_agent()
        && simulation.admission.is_some()
    {
        let settings = task.customised(custom);
        return (settings.model_choice(question.tools), settings.merged_config());
    }
    (question.task_choice(), task.merged_config())
}
