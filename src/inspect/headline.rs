//! The one sentence that leads an answer, and Eigent's refusals in plain words.

use super::fact::shown;
use crate::eigent::request::{Built, Failure};
use crate::eigent::{Admission, Capability, Effort, Rejection, Selection, Source, join};

pub(super) fn rejected(rejection: &Rejection, selection: &Selection) -> String {
    let subject = match rejection {
        Rejection::InvalidEffortName(typed) => format!("\"{}\"", shown(typed)),
        Rejection::UnsupportedEffort { effort, .. } => effort.to_string(),
        Rejection::InvalidCatalog => "Every model".to_owned(),
        Rejection::InvalidOverride | Rejection::ScopeMismatch { .. } => "The override".to_owned(),
        Rejection::UnsupportedTransport => format!("api_mode {}", shown(&selection.api_mode.to_string())),
    };
    format!("{subject} is rejected: {}", rejection_cause(rejection))
}

fn rejection_cause(rejection: &Rejection) -> String {
    match rejection {
        Rejection::InvalidEffortName(_) => format!("Eigent's efforts are {}", join(Effort::ALL)),
        Rejection::UnsupportedEffort { capability, .. } => supports(capability),
        Rejection::InvalidCatalog => "Eigent refuses the whole catalog".to_owned(),
        Rejection::InvalidOverride => "model_capability is not a valid entry".to_owned(),
        Rejection::ScopeMismatch { declared, asked } => {
            let [declared, asked] = [declared, asked].map(|scope| shown(&scope.to_string()));
            format!("model_capability is for {declared}, but the request is for {asked}")
        }
        Rejection::UnsupportedTransport => "api_mode names no transport that this model has".to_owned(),
    }
}

pub(super) fn supports(capability: &Capability) -> String {
    let subject = match capability.source {
        Source::Override => "this override",
        Source::Catalog => "this entry",
        _ => "this model",
    };
    format!("{subject} supports {}", join(&capability.efforts))
}

pub(super) fn failed(failure: &Failure) -> String {
    let cause = match failure {
        Failure::Rejected(rejection) => &rejection_cause(rejection),
        Failure::ExtraBodyNotObject => "extra_body is not an object",
        Failure::ExtraBodyOverridesModel => "extra_body names a model",
        Failure::CapabilityMisplaced => {
            "model_capability is in the configuration, but belongs in extra_params"
        }
        Failure::ReasoningNotObject => "reasoning is not an object",
        Failure::ExtraBodyReasoningNotObject => "extra_body.reasoning is not an object",
        Failure::TransportMismatch => "the agent resolves to another transport than the task pinned",
        Failure::UnsupportedParameter => "the pinned parameter is not one that carries an effort",
        Failure::EffortNotAdmitted | Failure::UnknownModel => {
            "the configuration has an effort, which Cloud refuses for an unknown model"
        }
        Failure::InvalidEffort => "an effort in the configuration is not a string",
        Failure::ConflictingEfforts => "the configuration has efforts that disagree",
        Failure::UnsupportedProviderEffort => {
            "the configuration has an effort that this model's mapping never sends"
        }
        Failure::OptionsRequireResponses => "the configuration has reasoning options, which need Responses",
    };
    format!("The task is admitted, then fails when its agent is built: {cause}")
}

/// `asked` is false if the effort is the capability's default.
pub(super) fn admitted(admission: &Admission, asked: bool, built: &Built) -> String {
    let (requested, on) = (admission.requested, built.capability.transport.label());
    match (admission.sent, built.sent.as_deref()) {
        (None, Some(passed)) => {
            format!(
                "The configuration's {} is passed on unchecked: Eigent does not know this model",
                shown(passed)
            )
        }
        (None, None) if asked => {
            format!("{requested} is recorded but not sent: Eigent does not know this model")
        }
        (None, None) => "No effort is sent: Eigent does not know this model".to_owned(),
        (Some(sent), _) if admission.remapped => {
            format!("{requested} is clamped to {sent} on {on}: {}", supports(&admission.capability))
        }
        (Some(sent), _) if !asked => format!("The default effort, {requested}, is sent as {sent} on {on}"),
        (Some(sent), _) if sent != requested => format!("{requested} is mapped, and sent as {sent} on {on}"),
        (Some(sent), _) => format!("{sent} is sent as asked on {on}"),
    }
}

pub(super) fn custom(built: &Built) -> String {
    let on = built.capability.transport.label();
    match &built.sent {
        Some(sent) => format!("The custom agent sends its configuration's {} on {on}", shown(sent)),
        None => format!("The custom agent sends no effort on {on}: it never inherits the task's"),
    }
}
