//! Simulates the request that a question on the Inspect page describes, from Eigent through its client
//! library to the provider. `catalog` is `None` if Eigent rejects the file.
//!
//! The request comes from the task's ordinary agent, from a *custom* agent, which has model settings of its
//! own, or from a *managed* agent, a preview feature of Eigent with stricter checks.

use super::question::Question;
use crate::upstream::eigent::agent::AgentKind;
use crate::upstream::eigent::{Capability, Catalog, Effort, ModelChoice, Rules};
use crate::upstream::models::Models;
use crate::upstream::wire::{self, EffortDiagram, EffortGrid, EigentResult, GridColumn, Sender, Simulation};

/// The efforts and transport that Eigent finds for a model when a task starts. `None` if it rejects the
/// model's settings or the catalog.
pub(super) fn capability(
    catalog: Option<&Catalog>,
    choice: &ModelChoice,
    rules: &Rules,
) -> Option<Capability> {
    // When a task starts, Eigent always looks the model up as if an effort were given.
    let has_effort = true;
    rules.resolve(catalog, choice, has_effort).ok()
}

/// Follows the request of the agent that the question is about.
pub(super) fn simulation(
    catalog: Option<&Catalog>,
    question: &Question,
    rules: &Rules,
    models: &Models,
) -> Simulation {
    // A simulation that stops before its effort has been read records the effort as `None`.
    if let Some(field) = question.malformed_field() {
        return Simulation::stopped(None, EigentResult::Malformed(field));
    }
    let asked = match question.effort.as_deref().map(Effort::from_request) {
        None => None,
        Some(Ok(effort)) => Some(effort),
        Some(Err(rejection)) => return Simulation::stopped(None, EigentResult::Rejected(rejection)),
    };

    let task = question.task_settings();
    let sender = match question.custom_agent() {
        Some(custom) => Sender::Custom { settings: &task.customised(custom), tools: question.tools },
        None if question.agent == AgentKind::Managed => Sender::Managed(&task),
        None => Sender::Task,
    };
    wire::send_as(sender, catalog, &question.task_choice(), &task.merged_config(), asked, rules, models)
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

/// The grid's column with tools or the one without, whichever applies to `choice`.
pub(super) fn grid_column<'a>(grid: &'a EffortGrid, choice: &ModelChoice) -> &'a GridColumn {
    let [without_tools, with_tools] = &grid.columns;
    if choice.tools { with_tools } else { without_tools }
}
