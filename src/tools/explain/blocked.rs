//! Tells why a customer's interrupted task won't resume.
//!
//! If they have edited the model's entry since it started, the task is *blocked*, and the cause is
//! `ResumeCapabilityChanged`. `blocked_tasks` finds those. If they have selected another model instead, the
//! cause is `ResumeModelChanged`.
//!
//! The *case* is what the customer sent. It may include their *journal*, which is Eigent's database of tasks.
//! In a [`Customer`], `evidence` is the case as it was sent, and `facts` is what was concluded from it. A
//! [`Scope`] is a model's platform and name.

use std::sync::Arc;

use super::blocked_tasks::blocked_tasks;
use super::cause::Cause;
use super::customer::Customer;
use super::diagnosis::{Diagnosis, RejectedBy};
use super::their_catalog::CatalogUse;
use crate::upstream::eigent::Scope;
use crate::upstream::eigent::resume::Task;

/// Why a task of the customer's won't resume. `None` if the case doesn't show it.
pub fn why_resume_fails(customer: &Customer) -> Option<Diagnosis> {
    let listed_tasks = customer.evidence.interrupted_tasks;
    if !blocked_tasks(customer).is_empty() {
        // If the case has no list of tasks, the blocked one is only assumed to exist.
        let certainty = if listed_tasks.is_some() { Certainty::Shown } else { Certainty::Probable };
        return Some(resume_diagnosis(Cause::ResumeCapabilityChanged, certainty));
    }

    let certainty = certainty_of_model_switch(customer, listed_tasks.unwrap_or_default())?;
    Some(resume_diagnosis(Cause::ResumeModelChanged, certainty))
}

/// How well the case supports a cause.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Certainty {
    /// The customer's own tasks show it.
    Shown,
    /// It is only inferred.
    Probable,
}

fn resume_diagnosis(cause: Cause, certainty: Certainty) -> Diagnosis {
    Diagnosis {
        cause,
        rejected_by: Some(RejectedBy::Resume),
        probable: certainty == Certainty::Probable,
        ..Diagnosis::default()
    }
}

/// How sure it is that a switch of models stops the resume, given that no task is known to be blocked. `None`
/// if a switch can't be blamed.
fn certainty_of_model_switch(customer: &Customer, tasks: &[Arc<Task>]) -> Option<Certainty> {
    if tasks.is_empty() {
        // With no task to look at, the customer's words are the only clue.
        return writes_of_model_switch(customer).then_some(Certainty::Probable);
    }
    if uses_another_model(customer, tasks) {
        return Some(Certainty::Shown);
    }
    if customer.catalog_use == CatalogUse::Unseen {
        // The case lacks their catalog, so that may still be what blocks the task.
        return None;
    }
    if tasks.iter().any(|task| task.unresolved_tool_call) {
        // A tool call that was left open can stop a resume too.
        return None;
    }
    // Every other cause is ruled out.
    Some(Certainty::Probable)
}

fn writes_of_model_switch(customer: &Customer) -> bool {
    let catalog = &customer.setup.catalog;
    customer
        .evidence
        .find_in_current_messages(|message| message.model_before_switch(catalog))
        .is_some()
}

/// Whether the customer has moved on to a model that no interrupted task is on. Both the model that the case
/// names and the model of the journal's newest task count.
fn uses_another_model(customer: &Customer, interrupted_tasks: &[Arc<Task>]) -> bool {
    let has_task_on =
        |scope: &Scope| interrupted_tasks.iter().any(|task| task.scope().as_ref() == Some(scope));

    if let Some(selected_model) = customer.facts.scope()
        && !has_task_on(&selected_model)
    {
        return true;
    }
    let newest_task = customer.evidence.past_tasks.and_then(|past| past.tasks.first());
    newest_task.is_some_and(|task| !has_task_on(&task.scope))
}
