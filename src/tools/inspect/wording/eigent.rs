//! Words the sections of Inspect's answer about what Eigent does before its client library gets the request.
//! Eigent looks the model up, *admits* the task (lets it start) or rejects it, and builds the agent's
//! request. Each public function gives one section.
//!
//! For example, `efforts` may give the facts "Requested: max", "Effective: high" and "Sent: high in
//! reasoning_effort". `AnswerFact::new` takes an id for JSON, a label for people, and the value.

use serde_json::Value;

use crate::base::redact::{Hide, Shown, mask_json};
use crate::base::report::{Name, Tone};
use crate::tools::inspect::answer::Answer;
use crate::tools::inspect::eigent_answer::EigentAnswer;
use crate::tools::inspect::part::{AnswerFact, Part};
use crate::tools::inspect::value::{AnswerValue, Phrase};
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Capability, PROVIDER_DEFAULT};
use crate::upstream::wire::{EffortOutcome, EigentResult, Simulation};

/// Where Modelcap doesn't know the real revision of a built-in entry, it gives the entry a placeholder.
const PLACEHOLDER_DIGEST: &str = "This entry's revision is a placeholder, so Eigent's own digest differs.";

/// The effort that was requested, the *effective* one that Eigent settled on, and the one that is sent. A
/// task that isn't admitted has none of them.
pub fn efforts(answer: &Answer) -> Vec<Part> {
    let Some(admission) = &answer.eigent.simulation.admission else {
        return Vec::new();
    };

    let mut requested = AnswerValue::word(admission.requested);
    match answer.question.effort.as_deref() {
        None => requested = requested.qualified_by(Phrase::DefaultEffort),
        Some(typed) if typed != admission.requested.as_str() => {
            requested = requested.qualified_by(AnswerValue::TypedAs(Shown::name(typed)));
        }
        Some(_) => {}
    }

    let mut effective = AnswerValue::word(admission.effective);
    // If Eigent leaves the effort to the provider, it still records an effective one, which means nothing.
    if admission.provider_effort.is_none() {
        effective = effective.qualified_by(Phrase::Placeholder);
    }

    vec![Part::Facts(vec![
        AnswerFact::new("requested", "Requested", requested),
        AnswerFact::new("effective", "Effective", effective),
        AnswerFact::new("sent", "Sent", sent_effort(answer)),
    ])]
}

/// The effort that the chosen agent really sends, which the answer's headline names too. It can differ from
/// `admission.provider_effort`, because Model Parameters may set an effort, and the client may drop one.
fn sent_effort(answer: &Answer) -> AnswerValue {
    let simulation = &answer.eigent.simulation;
    let outcome = simulation.outcome();

    if let Some(sent) = simulation.sent_effort() {
        let effort = Shown::name(&sent.value);
        return if outcome == EffortOutcome::FromParameters {
            AnswerValue::Word(effort).qualified_by(Phrase::FromConfiguration)
        } else {
            AnswerValue::EffortInField { effort, field: sent.field }
        };
    }

    let nothing = AnswerValue::Phrase(Phrase::Nothing);
    match outcome {
        // What this platform's client does isn't known, so "nothing" would claim too much.
        EffortOutcome::NotEstablished => AnswerValue::Outcome(outcome),
        // A custom agent gets no effort from its task.
        EffortOutcome::NotSent if answer.question.custom_agent().is_some() => {
            nothing.qualified_by(Phrase::CustomAgent)
        }
        EffortOutcome::NotSent => nothing.qualified_by(AnswerValue::word(PROVIDER_DEFAULT)),
        _ => nothing.qualified_by(AnswerValue::Outcome(outcome)),
    }
}

/// The body of Eigent's HTTP 422 reply, or the code with which it rejects a *managed* agent, whose settings
/// have to pass stricter checks.
pub fn rejection(simulation: &Simulation) -> Vec<Part> {
    match &simulation.eigent_result {
        EigentResult::Rejected(rejection) => match rejection.body() {
            Some(body) => vec![Part::Json(Name::new("http_422", "HTTP 422"), body)],
            None => Vec::new(),
        },
        EigentResult::RejectedAsManaged(rejection) => {
            vec![Part::Facts(vec![AnswerFact::new("code", "Code", AnswerValue::word(rejection.code()))])]
        }
        _ => Vec::new(),
    }
}

/// The chosen agent's Model Parameters before and after Eigent builds its request, or why that fails.
pub fn request(answer: &EigentAnswer) -> Vec<Part> {
    let before = Part::Json(Name::new("before", "Before"), masked_config(&answer.agent_config));
    match &answer.simulation.eigent_result {
        EigentResult::NotBuilt(failure) => {
            let fact = AnswerFact::new("failure", "Failure", AnswerValue::sentence(failure.message()));
            vec![before, Part::Facts(vec![fact.with_tone(Tone::Bad)])]
        }
        EigentResult::HandedToClient { built, .. } => {
            let after = Part::Json(Name::new("after", "After"), masked_config(&built.config));
            let changes = Part::notes(Tone::Plain, built.adjustments.iter().map(ToString::to_string));
            vec![before, after, changes]
        }
        _ => Vec::new(),
    }
}

/// Model Parameters without credentials, or the hosts and folders that tell whose they are.
fn masked_config(config: &Config) -> Value {
    mask_json(&Value::Object(config.clone()), Hide::Identity)
}

/// The digest, a hash that a task stores and that must be unchanged for it to resume, and the payload that is
/// hashed. Releases without catalogs get no such section.
pub fn digest(answer: &Answer) -> Vec<Part> {
    if !answer.rules.release().reads_catalogs {
        return Vec::new();
    }
    let Some(capability) = &answer.eigent.capability else {
        return Vec::new();
    };

    let digest = AnswerFact::new("digest", "Digest", AnswerValue::word(capability.digest()));
    let mut parts = vec![Part::Facts(vec![digest])];
    if capability.has_placeholder_revision() {
        parts.push(Part::notes(Tone::Warn, [PLACEHOLDER_DIGEST]));
    }
    let masked = Capability { scope: capability.scope.masked(), ..capability.clone() };
    parts.push(Part::Verbatim(Name::new("payload", "Payload"), Shown::new(masked.payload())));
    parts
}
