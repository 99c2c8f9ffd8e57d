//! Tells whether a customer's task won't resume because they have selected another model since it started,
//! and which model they have to go back to.
//!
//! The *diagnosis* is what was read from their error, and the *journal* is Eigent's database of tasks.

use std::sync::Arc;

use super::planner::Planner;
use crate::tools::explain::cause::Cause;
use crate::tools::explain::customer::Customer;
use crate::tools::explain::ticket::sole_value;
use crate::upstream::eigent::Scope;
use crate::upstream::eigent::resume::{StoredModel, Task};

/// Whether the customer has selected another model since the task started.
pub(super) enum ModelSwitch {
    /// The diagnosis says so, and the task started with this model.
    Diagnosed(Scope),
    /// The customer writes that they switched from this model, and no task is known that could say otherwise.
    /// Their error speaks of a changed entry, but Eigent says that after a switch too.
    Reported(Scope),
    /// The diagnosis says so, but there is no telling which model to go back to.
    FromUnknownModel,
    NoSignOfSwitch,
}

/// Looks for a switch behind a task that won't resume. `journal_tasks` are all their interrupted tasks, and
/// `blocked` has the stored model of each task that is known not to resume.
pub(super) fn model_switch(
    planner: &Planner,
    journal_tasks: &[Arc<Task>],
    blocked: &[StoredModel],
) -> ModelSwitch {
    let original = || original_model(journal_tasks, planner.customer);
    if planner.diagnosis.cause == Cause::ResumeModelChanged {
        return original().map_or(ModelSwitch::FromUnknownModel, ModelSwitch::Diagnosed);
    }
    // Even without a journal, blocked tasks may have been inferred, as from an earlier catalog.
    let is_any_task_known = !journal_tasks.is_empty() || !blocked.is_empty();
    if is_any_task_known {
        return ModelSwitch::NoSignOfSwitch;
    }
    original().map_or(ModelSwitch::NoSignOfSwitch, ModelSwitch::Reported)
}

/// The model that the interrupted tasks started with, if that can be told.
fn original_model(tasks: &[Arc<Task>], customer: &Customer) -> Option<Scope> {
    if tasks.is_empty() {
        // Go by what the customer writes, such as "I switched from X to Y".
        let setup = &customer.setup;
        let (earlier, _item_name) = customer
            .evidence
            .find_in_current_messages(|message| message.model_before_switch(&setup.catalog))?;
        let platform = earlier.platform.unwrap_or(&setup.choice.platform);
        return Some(Scope::new(platform, &earlier.model));
    }

    // A scope is a platform with a model's name. `sole_value` gives one only if they are all the same.
    let scopes = tasks.iter().filter_map(|task| task.scope());
    if let Some(scope) = sole_value(scopes.clone()) {
        return Some(scope);
    }
    // The tasks are on several models. There may be just one besides the model that is selected at present.
    let selected = customer.facts.scope();
    sole_value(scopes.filter(|scope| Some(scope) != selected.as_ref()))
}
