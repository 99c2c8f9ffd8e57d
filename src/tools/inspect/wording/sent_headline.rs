//! The sentence that leads an answer whose request is sent, such as "max is clamped to high on Responses, as
//! its entry says". It has no final full stop, and the caller masks it.
//!
//! The effort passes three stages. Say that the user requests `max`, and the entry maps that to `high`:
//!
//! 1. `admission`: Eigent starts the task, and *admits* `high` as the effort for the provider.
//! 2. `built`: Eigent hands `high` to its client library.
//! 3. `request`: the client sends `high`, or on some platforms drops it.
//!
//! The *configuration* is Model Parameters, the user's JSON settings for a request, which can hold an effort
//! too.

use crate::base::redact::Shown;
use crate::base::text::join;
use crate::tools::inspect::answer::Answer;
use crate::upstream::camel::SentRequest;
use crate::upstream::eigent::request::BuiltRequest;
use crate::upstream::eigent::{Admission, Capability, CapabilitySource};
use crate::upstream::wire::EffortOutcome;

/// The headline for a request that is sent with the task's own settings.
pub(super) fn task_sends(
    answer: &Answer,
    admission: &Admission,
    built: &BuiltRequest,
    request: &SentRequest,
) -> String {
    let simulation = &answer.eigent.simulation;
    let endpoint = request.endpoint.label();
    let asks_for_effort = answer.question.effort.is_some();
    // This is the effort that the user asked for, or else the model's default.
    let requested = admission.requested;
    let sent = Shown::name(simulation.effort_sent_to_provider().unwrap_or_default());

    match simulation.outcome() {
        // The model lacks the effort.
        EffortOutcome::Clamped => {
            let allowed = allowed_efforts(&admission.capability);
            format!("{requested} is clamped to {sent} on {endpoint}: {allowed}")
        }
        // The entry supports the effort, but maps it to another.
        EffortOutcome::ClampedByMapping if asks_for_effort => {
            format!("{requested} is clamped to {sent} on {endpoint}, as its entry says")
        }
        EffortOutcome::ClampedByMapping | EffortOutcome::Default => {
            format!("The default effort, {requested}, is sent as {sent} on {endpoint}")
        }
        EffortOutcome::FromParameters if is_passed_through(admission, built, &sent) => {
            format!("The configuration's {sent} is passed on unchecked: {}", why_model_is_unknown(answer))
        }
        EffortOutcome::FromParameters => {
            format!("The configuration's {sent} is sent on {endpoint}, whatever effort the task asks for")
        }
        EffortOutcome::Dropped => {
            let dropped = effort_given_to_client(admission, built);
            format!("{dropped} is dropped by the client, which calls {endpoint} with no effort")
        }
        EffortOutcome::NotSent if asks_for_effort => {
            format!("{requested} is recorded but not sent: {}", why_model_is_unknown(answer))
        }
        EffortOutcome::NotSent => format!("No effort is sent: {}", why_model_is_unknown(answer)),
        // Only `AsAsked` is left, since the other outcomes send no request.
        _ => format!("{sent} is sent as asked on {endpoint}"),
    }
}

/// Eigent admits no effort for a model that it doesn't know, and hands on the configuration's as it is.
fn is_passed_through(admission: &Admission, built: &BuiltRequest, sent: &str) -> bool {
    admission.provider_effort.is_none() && built.config_effort.as_deref() == Some(sent)
}

/// The task's effort, or the configuration's if Eigent has admitted none.
fn effort_given_to_client(admission: &Admission, built: &BuiltRequest) -> Shown {
    match admission.provider_effort {
        Some(_) => Shown::name(admission.requested.as_str()),
        None => Shown::name(built.config_effort.as_deref().unwrap_or_default()),
    }
}

fn why_model_is_unknown(answer: &Answer) -> &'static str {
    if answer.rules.release().reads_catalogs {
        "Eigent doesn't know this model"
    } else {
        "this Eigent reads no catalog, so it doesn't know this model"
    }
}

/// Says which efforts are allowed and by what, such as "its entry allows only low, medium and high".
pub(super) fn allowed_efforts(capability: &Capability) -> String {
    let efforts = join(&capability.efforts);
    match capability.source {
        CapabilitySource::Override => format!("the override allows only {efforts}"),
        CapabilitySource::Catalog => format!("its entry allows only {efforts}"),
        CapabilitySource::Codex => format!("for Codex, Eigent sends only {efforts}"),
        CapabilitySource::Legacy => format!("from its name, Eigent guesses that it takes only {efforts}"),
        CapabilitySource::Unknown => {
            "this Eigent takes no effort for a model that it doesn't know".to_owned()
        }
    }
}
