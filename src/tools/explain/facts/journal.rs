//! Reads facts from the customer's *journal*, which is Eigent's database of their tasks: the platform, the
//! effort and the settings with which a model last ran. `journal_model` picks that model.
//!
//! A [`CaseFact`] is a value with the file that it comes from, and a [`Scope`] is a platform and a model. A
//! report from `modelcap doctor` lists interrupted tasks too, and serves in place of a journal for those.

use super::fact::CaseFact;
use crate::base::redact::Shown;
use crate::tools::explain::evidence::Evidence;
use crate::tools::explain::material::CaseItemKind;
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Effort, Scope};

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
pub(super) fn used_models(evidence: &Evidence) -> Vec<Scope> {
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

pub(super) fn is_named(scope: &Scope, model: &str) -> bool {
    scope.model.eq_ignore_ascii_case(model)
}

/// The file name of the journal, or else that of the doctor's report.
pub(super) fn journal_name<'a>(evidence: &Evidence<'a>) -> Option<&'a Shown> {
    evidence
        .item_name(CaseItemKind::Journal)
        .or(evidence.item_name(CaseItemKind::Doctor))
}
