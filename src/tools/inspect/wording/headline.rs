//! The one sentence that leads an answer, and Eigent's refusals in plain words.

use crate::base::redact::Shown;
use crate::base::text::join;
use crate::tools::inspect::answer::Answer;
use crate::upstream::camel::Delivery;
use crate::upstream::eigent::managed::ManagedRejection;
use crate::upstream::eigent::request::{BuildFailure, Built};
use crate::upstream::eigent::{Admission, Capability, Effort, ModelChoice, Rejection, Release, Source};
use crate::upstream::wire::{self, End, Outcome};

pub fn of(answer: &Answer) -> String {
    let trip = &answer.eigent.trip;
    let is_custom = answer.question.custom_agent().is_some();
    match (&trip.end, &trip.admission) {
        (End::Malformed(field), _) => format!("The request is rejected: {field} must be a JSON object"),
        (End::HomePath, _) => {
            "Eigent rejects this model with HTTP 500: its name has a path in a home folder".to_owned()
        }
        (End::Refused(rejection), _) => rejected(rejection, &answer.eigent.agent),
        (End::RejectedAsManaged(refusal), _) => managed(refusal, answer.eigent.capability.as_ref()),
        (End::NotBuilt(failure), _) => not_built(failure, answer.rules.release()),
        (End::Handed { built, delivery: delivery @ Delivery::Fails(_) }, _) => {
            let reason = wire::client_reason(built, delivery).unwrap_or_default();
            let who = if is_custom { "The custom agent" } else { "The task starts, then" };
            format!("{who} fails in the client, before any request. {}", reason.trim_end_matches('.'))
        }
        (End::Handed { built, delivery: Delivery::NotEstablished }, _) => {
            let effort = built.sent.as_ref().map_or("no effort".into(), Shown::name);
            format!("Eigent gives its client {effort}, but what that client sends isn't established")
        }
        (End::Handed { built, delivery: Delivery::Sent(request) }, Some(admission)) if !is_custom => {
            of_task(answer, admission, built, request.endpoint.label())
        }
        (End::Handed { built, delivery: Delivery::Sent(request) }, _) => {
            let on = request.endpoint.label();
            match (&request.effort, &built.sent) {
                (Some(sent), _) => {
                    format!("The custom agent sends its configuration's {} on {on}", Shown::name(&sent.value))
                }
                (None, Some(_)) => {
                    format!("The custom agent sends no effort on {on}: the client drops its configuration's")
                }
                (None, None) => {
                    format!("The custom agent sends no effort on {on}: it never inherits the task's")
                }
            }
        }
    }
}

fn of_task(answer: &Answer, admission: &Admission, built: &Built, on: &str) -> String {
    let (trip, requested) = (&answer.eigent.trip, admission.requested);
    let sent = trip.sent_effort().map(|sent| Shown::name(&sent.value)).unwrap_or_default();
    let unknown = if answer.rules.release().reads_catalogs {
        "Eigent doesn't know this model"
    } else {
        "this Eigent reads no catalog, so it doesn't know this model"
    };
    match trip.outcome() {
        Outcome::FromParameters if built.sent.as_deref() == Some(&sent) && admission.sent.is_none() => {
            format!("The configuration's {sent} is passed on unchecked: {unknown}")
        }
        Outcome::FromParameters => {
            format!("The configuration's {sent} is sent on {on}, whatever effort the task asks for")
        }
        Outcome::Dropped => {
            let given = built.sent.as_ref().map(Shown::name).unwrap_or_default();
            let lost = if admission.sent.is_some() { requested.as_str().into() } else { given };
            format!("{lost} is dropped by the client, which calls {on} with no effort")
        }
        Outcome::Clamped => {
            format!("{requested} is clamped to {sent} on {on}: {}", supports(&admission.capability))
        }
        Outcome::NotSent if answer.question.effort.is_some() => {
            format!("{requested} is recorded but not sent: {unknown}")
        }
        Outcome::NotSent => format!("No effort is sent: {unknown}"),
        _ if answer.question.effort.is_none() => {
            format!("The default effort, {requested}, is sent as {sent} on {on}")
        }
        Outcome::Mapped => format!("{requested} is clamped to {sent} on {on}, as its entry says"),
        _ => format!("{sent} is sent as asked on {on}"),
    }
}

fn managed(refusal: &ManagedRejection, capability: Option<&Capability>) -> String {
    let cause = match refusal {
        ManagedRejection::Platform => "it runs only on the platform openai",
        ManagedRejection::Transport => {
            "it runs only on Chat Completions, and this model's tools go to Responses"
        }
        ManagedRejection::Parameters(keys) => &format!("it takes no {} in Model Parameters", join(keys)),
        ManagedRejection::ExtraParams(keys) => &format!("it takes no {} in extra_params", join(keys)),
        ManagedRejection::Effort(effort) => {
            return format!(
                "{effort} is rejected for a managed agent: {}",
                capability.map(supports).unwrap_or_default()
            );
        }
        ManagedRejection::Conflict(sent) => {
            &format!("its reasoning_effort parameter differs from the admitted {sent}")
        }
    };
    format!("A managed agent is rejected: {cause}")
}

fn rejected(rejection: &Rejection, selection: &ModelChoice) -> String {
    let subject = match rejection {
        Rejection::InvalidEffortName(typed) => format!("\"{}\"", Shown::name(typed)),
        Rejection::UnsupportedEffort { effort, .. } => effort.to_string(),
        Rejection::InvalidCatalog => "Every model".to_owned(),
        Rejection::InvalidOverride | Rejection::ScopeMismatch { .. } => "The override".to_owned(),
        Rejection::UnsupportedTransport => {
            format!("api_mode {}", Shown::name(selection.api_mode.to_string()))
        }
    };
    format!("{subject} is rejected: {}", rejection_cause(rejection))
}

fn rejection_cause(rejection: &Rejection) -> String {
    match rejection {
        Rejection::InvalidEffortName(_) => format!("Eigent's efforts are {}", join(Effort::ALL)),
        Rejection::UnsupportedEffort { capability, .. } => supports(capability),
        Rejection::InvalidCatalog => "Eigent rejects the whole catalog".to_owned(),
        Rejection::InvalidOverride => "model_capability isn't a valid entry".to_owned(),
        Rejection::ScopeMismatch { declared, asked } => {
            format!("model_capability is for {declared}, but the request is for {asked}")
        }
        Rejection::UnsupportedTransport => "api_mode names no transport that this model has".to_owned(),
    }
}

fn supports(capability: &Capability) -> String {
    let subject = match capability.source {
        Source::Override => "the override allows only",
        Source::Catalog => "its entry allows only",
        Source::Unknown => return "this Eigent takes no effort for a model that it doesn't know".to_owned(),
        Source::Codex => "for Codex, Eigent sends only",
        Source::Legacy => "from its name, Eigent guesses that it takes only",
    };
    format!("{subject} {}", join(&capability.efforts))
}

fn not_built(failure: &BuildFailure, release: Release) -> String {
    let cause = match failure {
        BuildFailure::Rejected(rejection) => &rejection_cause(rejection),
        BuildFailure::ExtraBodyNotObject => "extra_body isn't an object",
        BuildFailure::ExtraBodyOverridesModel => "extra_body names a model",
        BuildFailure::CapabilityMisplaced => {
            "model_capability is in the configuration, but belongs in extra_params"
        }
        BuildFailure::ReasoningNotObject => "reasoning isn't an object",
        BuildFailure::ExtraBodyReasoningNotObject => "extra_body.reasoning isn't an object",
        BuildFailure::TransportMismatch => "the agent resolves to another transport than the task pinned",
        BuildFailure::UnsupportedParameter => "the pinned parameter isn't one that carries an effort",
        BuildFailure::EffortNotAdmitted | BuildFailure::UnknownModel
            if release.rejects_unregistered_parameter =>
        {
            &format!(
                "the configuration has an effort, which Eigent {} rejects for an unknown model",
                release.label
            )
        }
        BuildFailure::EffortNotAdmitted | BuildFailure::UnknownModel => {
            "the configuration has an effort, which Cloud rejects for an unknown model"
        }
        BuildFailure::InvalidEffort => "an effort in the configuration isn't a string",
        BuildFailure::ConflictingEfforts => "the configuration has efforts that disagree",
        BuildFailure::UnsupportedProviderEffort => {
            "the configuration has an effort that this model's mapping never sends"
        }
        BuildFailure::OptionsRequireResponses => {
            "the configuration has reasoning options, which need Responses"
        }
    };
    format!("The task starts, then fails when its agent is built: {cause}")
}
