//! Picks the model that a customer's trouble is about from their *journal*, which is Eigent's database of
//! their tasks.
//!
//! For example, it has a newer task on `team-east` and an older one on `team-west`. A provider's error that
//! names no model is then taken to be about `team-east`.
//!
//! `sources.symptom` is what the customer complains of in their own message, the *ticket*.
//! `sources.diagnosis` is what was read from the error that they sent. A [`Scope`] is a platform and a model.

use super::fact::CaseFact;
use super::journal::{is_named, journal_name, used_models};
use super::sources::FactSources;
use crate::tools::explain::symptom::Symptom;
use crate::tools::explain::ticket::sole_value;
use crate::upstream::eigent::Scope;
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
    let scope = choose(&candidates, sources, ticket_model)?;

    // This is the name as it was written, before it was normalised for comparing.
    let (_platform, model) = scope.written();
    Some(CaseFact::from_item(model.to_owned(), journal_name(sources.evidence)?))
}

/// Picks one of the `candidates`, which come with the newest first.
fn choose<'a>(
    candidates: &'a [Scope],
    sources: &FactSources,
    ticket_model: Option<&str>,
) -> Option<&'a Scope> {
    if let Some(name) = ticket_model
        && let Some(named) = candidates.iter().find(|scope| is_named(scope, name))
    {
        return Some(named);
    }

    // This is `Some` if all the candidates are the same model.
    let only_model = sole_value(candidates.iter());
    if is_about_resume(sources) {
        // The customer may be trying to resume any of the tasks, and not just the newest.
        return only_model;
    }

    let names_model_that_journal_lacks = ticket_model.is_some_and(|name| !may_mean_deployment(sources, name));
    if names_model_that_journal_lacks {
        return None;
    }

    // If the failing task has left a record, it is the newest.
    if did_failing_task_start(sources) { candidates.first() } else { only_model }
}

/// The journal's models that fit what is known, the newest first. A model may be listed several times.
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

/// People often call a deployment by the model that it runs, as the provider's error does: "gpt-5" for
/// `team-east`.
fn may_mean_deployment(sources: &FactSources, ticket_model: &str) -> bool {
    sources.diagnosis.is_from_provider_or_gateway() && Models::built_in().is_known_or_later_gpt(ticket_model)
}

/// Whether the task that has the trouble got far enough to be recorded. It is then the journal's newest.
fn did_failing_task_start(sources: &FactSources) -> bool {
    // A task that Eigent rejects leaves no record.
    if sources.has_symptom(Symptom::Rejected) {
        return false;
    }
    sources.symptom.is_some() || sources.diagnosis.is_from_provider_or_gateway()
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
