//! Turns a [`Question`] into a simulated request, which goes from Eigent through its client library to the
//! provider. Nothing is really sent. Throughout, `catalog` is `None` if Eigent rejects the catalog file.
//!
//! For example, a question about `openai/o3` at the effort `high` gives a [`Simulation`] that says which
//! effort reaches the provider, or where the task fails. One about the effort `hgih` stops at once.

use super::question::Question;
use crate::upstream::eigent::agent::AgentKind;
use crate::upstream::eigent::{Capability, Catalog, Effort, ModelChoice, Rules};
use crate::upstream::models::Models;
use crate::upstream::wire::{self, EffortDiagram, EffortGrid, EigentResult, GridColumn, Sender, Simulation};

/// Follows the request of the agent that the question is about.
pub(super) fn simulation(
    catalog: Option<&Catalog>,
    question: &Question,
    rules: &Rules,
    models: &Models,
) -> Simulation {
    // Eigent first reads the request, and stops if Model Parameters isn't a JSON object, for example, or the
    // effort is an unknown word. The simulation then records no effort.
    let stopped_by = |result| Simulation::stopped(None, result);
    if let Some(field) = question.malformed_field() {
        return stopped_by(EigentResult::Malformed(field));
    }
    let asked = match question.effort.as_deref().map(Effort::from_request).transpose() {
        Ok(asked) => asked,
        Err(rejection) => return stopped_by(EigentResult::Rejected(rejection)),
    };
    send_from_agent(catalog, question, asked, rules, models)
}

/// Starts the question's task with the effort `asked`, and sends a request from one of the task's agents.
fn send_from_agent(
    catalog: Option<&Catalog>,
    question: &Question,
    asked: Option<Effort>,
    rules: &Rules,
    models: &Models,
) -> Simulation {
    let task = question.task_settings();
    let sender = match question.custom_agent() {
        // A custom agent has model settings of its own, and inherits the rest from the task.
        Some(custom) => Sender::Custom { settings: &task.customised(custom), tools: question.tools },
        // A managed agent is a preview feature of Eigent, with stricter checks.
        None if question.agent == AgentKind::Managed => Sender::Managed(&task),
        None => Sender::Task,
    };
    let task_model = question.task_choice();
    let model_parameters = task.merged_config();
    wire::send_as(sender, catalog, &task_model, &model_parameters, asked, rules, models)
}

/// Asks the same question at each of the five efforts.
pub(super) fn diagram(
    catalog: Option<&Catalog>,
    question: &Question,
    rules: &Rules,
    models: &Models,
) -> EffortDiagram {
    let choice = question.task_choice();
    let capability = capability(catalog, &choice, rules);
    EffortDiagram::new(&choice, capability.as_ref(), |effort| {
        let at_effort = Question { effort: Some(effort.to_string()), ..question.clone() };
        simulation(catalog, &at_effort, rules, models)
    })
}

/// The efforts and transport that Eigent finds for a model when a task starts. `None` if it rejects the
/// catalog, or `choice`, which is the model's name and settings.
pub(super) fn capability(
    catalog: Option<&Catalog>,
    choice: &ModelChoice,
    rules: &Rules,
) -> Option<Capability> {
    // When a task starts, Eigent always looks the model up as if an effort were given.
    let has_effort = true;
    rules.resolve(catalog, choice, has_effort).ok()
}

/// The column of `grid` that applies to `choice`. A grid has a simulation for each effort, in one column
/// without tools and one with them.
pub(super) fn grid_column<'a>(grid: &'a EffortGrid, choice: &ModelChoice) -> &'a GridColumn {
    let [without_tools, with_tools] = &grid.columns;
    if choice.tools { with_tools } else { without_tools }
}
