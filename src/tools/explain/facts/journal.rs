//! Reads facts from the customer's *journal*, which is Eigent's database of their tasks.
//!
//! A journal usually has tasks on several models, so most of the work is to pick the model that the
//! customer's trouble is about. Each candidate is a [`Scope`]: a platform and a model. A report from
//! `modelcap doctor` lists interrupted tasks too, and serves in place of a journal for those.
//!
//! For example, with a newer task on `team-east` and an older one on `team-west`, a provider's error that
//! names no model is taken to be about `team-east`. But if the symptom is a rejected effort, neither is
//! picked, because a task that Eigent rejects leaves no record. The *ticket* is the customer's own message,
//! and a [`CaseFact`] is a value with the place that it comes from.

use super::fact::CaseFact;
use super::sources::FactSources;
use crate::base::redact::Shown;
use crate::tools::explain::evidence::Evidence;
use crate::tools::explain::material::CaseItemKind;
use crate::tools::explain::symptom::Symptom;
use crate::tools::explain::ticket::sole_value;
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Effort, Scope};
use crate::upstream::models::Models;

/// The journal's model that the case is about. `None` if there is none, or if it could be one of several.
///
/// `stated_platform` is the platform that a log or a form states. `ticket_model` is the model that the
/// customer names in their own words.
pub fn find_model(
    sources: &FactSources,
    stated_platform: Option<&str>,
    ticket_model: Option<&str>,
) -> Option<CaseFact<String>> {
    let candidates = candidate_models(sources, stated_platform);
    let scope = match ticket_model {
        Some(ticket_model) => pick_by_ticket(sources, &candidates, ticket_model)?,
        None => pick_by_trouble(sources, &candidates)?,
    };
    // This is the name as it was written, before it was normalised for comparing.
    let (_platform, model) = scope.written();
    Some(CaseFact::from_item(model.to_owned(), journal_name(sources.evidence)?))
}

/// The journal's models that fit what is known of the trouble. A model may be listed several times.
fn candidate_models(sources: &FactSources, stated_platform: Option<&str>) -> Vec<Scope> {
    let mut candidates =
        if is_about_resume(sources) { models_to_resume(sources) } else { used_models(sources.evidence) };

    if let Some(platform) = stated_platform {
        candidates.retain(|scope| &*scope.platform == platform);
    }
    // The echoed model is the one that the provider's error names.
    if let Some(echoed_model) = sources.diagnosis.echoed_model() {
        candidates.retain(|scope| may_run(&scope.model, echoed_model));
    }
    candidates
}

/// Picks the candidate that the ticket names, or that it may mean by another name.
fn pick_by_ticket<'a>(
    sources: &FactSources,
    candidates: &'a [Scope],
    ticket_model: &str,
) -> Option<&'a Scope> {
    if let Some(scope) = candidates.iter().find(|scope| is_named(scope, ticket_model)) {
        return Some(scope);
    }
    // People often call a deployment by the model that it runs: "gpt-5" for `team-east`.
    let may_mean_deployment = sources.diagnosis.is_from_provider_or_gateway()
        && Models::built_in().is_known_or_later_gpt(ticket_model);
    // In a case about resuming, the interrupted tasks decide, regardless of what the ticket names.
    if may_mean_deployment || is_about_resume(sources) {
        return pick_by_trouble(sources, candidates);
    }
    None
}

/// Picks a candidate by the kind of trouble. The candidates come with the newest first.
fn pick_by_trouble<'a>(sources: &FactSources, candidates: &'a [Scope]) -> Option<&'a Scope> {
    let the_only_model = sole_value(candidates.iter());

    // The customer may be trying to resume any of the tasks, and not just the newest.
    if is_about_resume(sources) {
        return the_only_model;
    }
    // A task that Eigent rejects leaves no record, so the newest record is of some other task.
    if sources.has_symptom(Symptom::Rejected) {
        return the_only_model;
    }
    // Any other symptom, or an error from a gateway or a provider, comes from a task that did start.
    let did_task_start = sources.symptom.is_some() || sources.diagnosis.is_from_provider_or_gateway();
    if did_task_start { candidates.first() } else { the_only_model }
}

/// The platform on which the journal last used `model`.
pub fn find_platform(evidence: &Evidence, model: &str) -> Option<CaseFact<String>> {
    let scope = used_models(evidence).into_iter().find(|scope| is_named(scope, model))?;
    Some(CaseFact::from_item(scope.platform.to_string(), journal_name(evidence)?))
}

/// The effort that the newest task on `model` asked for.
pub fn find_effort(evidence: &Evidence, model: &str) -> Option<CaseFact<Effort>> {
    let history = evidence.past_tasks?;
    let task = history.tasks.iter().find(|task| is_named(&task.scope, model))?;
    Some(CaseFact::from_item(task.requested_effort?, evidence.item_name(CaseItemKind::Journal)?))
}

/// The Model Parameters of the newest call to `model`. They are the JSON in Eigent's settings that goes into
/// each request.
pub fn find_parameters(evidence: &Evidence, model: &str) -> Option<CaseFact<Config>> {
    let history = evidence.past_tasks?;
    let call = history.calls.iter().find(|call| is_named(&call.scope, model))?;
    Some(CaseFact::from_item(call.parameters.clone()?, evidence.item_name(CaseItemKind::Journal)?))
}

/// The model of each recorded task, then of each recorded call, and then of each interrupted task. Tasks and
/// calls come with the newest first.
fn used_models(evidence: &Evidence) -> Vec<Scope> {
    let mut scopes = Vec::new();
    if let Some(history) = evidence.past_tasks {
        scopes.extend(history.tasks.iter().map(|task| task.scope.clone()));
        scopes.extend(history.calls.iter().map(|call| call.scope.clone()));
    }
    if let Some(interrupted_tasks) = evidence.interrupted_tasks {
        scopes.extend(interrupted_tasks.iter().filter_map(|task| task.scope()));
    }
    scopes
}

/// The models of the tasks that won't resume. If every task would resume, those of all interrupted tasks.
fn models_to_resume(sources: &FactSources) -> Vec<Scope> {
    let interrupted_tasks = sources.evidence.interrupted_tasks.unwrap_or_default();
    let blocked_models: Vec<Scope> = interrupted_tasks
        .iter()
        .filter(|task| !task.may_resume(sources.catalog(), sources.local_rules))
        .filter_map(|task| task.scope())
        .collect();
    if !blocked_models.is_empty() {
        return blocked_models;
    }

    interrupted_tasks.iter().filter_map(|task| task.scope()).collect()
}

fn is_about_resume(sources: &FactSources) -> bool {
    sources.diagnosis.cause.is_about_resume() || sources.has_symptom(Symptom::CannotResume)
}

/// Whether the model that Eigent calls `name` may be the one that a provider's error calls `echoed_model`.
/// A name that isn't a known model's, such as `team-east`, may be a deployment of any model.
fn may_run(name: &str, echoed_model: &str) -> bool {
    let models = Models::built_in();
    !models.is_known_or_later_gpt(name) || models.is_same_model(name, echoed_model)
}

fn is_named(scope: &Scope, model: &str) -> bool {
    scope.model.eq_ignore_ascii_case(model)
}

/// The file name of the journal, or else that of the doctor's report.
fn journal_name<'a>(evidence: &Evidence<'a>) -> Option<&'a Shown> {
    evidence
        .item_name(CaseItemKind::Journal)
        .or(evidence.item_name(CaseItemKind::Doctor))
}
