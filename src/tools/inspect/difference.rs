//! Finds where Eigent and Deuz treat the same question differently.
//!
//! Deuz is a TypeScript library that calls the same models as Eigent. A question names a model, an effort and
//! the settings of a request. A [`Simulation`] says what happens to that request on its way through Eigent.

use super::deuz_answer::{DeuzAnswer, DeuzEffort};
use super::eigent_answer::EigentAnswer;
use super::question::Question;
use crate::upstream::camel::Endpoint;
use crate::upstream::deuz::{self, Protocol};
use crate::upstream::eigent::{CapabilitySource, Rejection};
use crate::upstream::wire::{EigentResult, Simulation};

/// One way in which Eigent and Deuz differ. The fields `eigent` and `deuz` hold what each of them does.
#[derive(Clone, Debug, PartialEq)]
pub enum Difference {
    /// Eigent rejects the effort, while Deuz makes the call.
    OnlyEigentRejects { asked: deuz::Effort, deuz: Option<DeuzEffort> },
    /// They send different efforts. `None` means that no effort is asked for, or that none is sent.
    Effort { asked: Option<deuz::Effort>, eigent: Option<String>, deuz: Option<DeuzEffort> },
    /// They call different APIs.
    Endpoint { eigent: Endpoint, deuz: Protocol },
    /// Deuz knows the model, and Eigent doesn't.
    OnlyDeuzKnows,
    /// Eigent has an entry or an override for the model, and Deuz doesn't know it.
    OnlyEigentKnows,
}

/// Every difference, in the order in which they are shown.
pub(super) fn find_all(question: &Question, eigent: &EigentAnswer, deuz: &DeuzAnswer) -> Vec<Difference> {
    let mut differences = Vec::new();

    // Deuz is asked about the task's model, but a custom agent has settings of its own and may call another
    // model. And if Deuz rejects the call, it builds no request to compare.
    let calls_are_comparable = question.custom_agent().is_none() && deuz.is_built();
    if calls_are_comparable {
        if let Some(difference) = effort_difference(&eigent.simulation, deuz) {
            differences.push(difference);
        }
        if let Some(difference) = endpoint_difference(&eigent.simulation, deuz) {
            differences.push(difference);
        }
    }
    if let Some(difference) = knowledge_difference(eigent, deuz) {
        differences.push(difference);
    }
    differences
}

fn effort_difference(simulation: &Simulation, deuz: &DeuzAnswer) -> Option<Difference> {
    let asked = deuz.options.effort;
    let eigent_rejects_effort = matches!(
        simulation.eigent_result,
        EigentResult::Rejected(Rejection::UnsupportedEffort { .. } | Rejection::InvalidEffortName(_))
    );
    if eigent_rejects_effort {
        return asked.map(|asked| Difference::OnlyEigentRejects { asked, deuz: deuz.sent_effort });
    }

    // If Eigent sends no request for some other reason, there is no effort to compare.
    let request = simulation.request()?;
    let sent_by_eigent = request.effort.as_ref().map(|effort| effort.value.clone());
    let is_same = match deuz.sent_effort {
        Some(DeuzEffort::Word(word)) => sent_by_eigent.as_deref() == Some(word),
        // Eigent sends an effort only as a word, never as a budget of tokens or a `thinking.type`.
        Some(DeuzEffort::Budget(_) | DeuzEffort::ThinkingType(_)) => false,
        None => sent_by_eigent.is_none(),
    };
    if is_same {
        return None;
    }
    Some(Difference::Effort { asked, eigent: sent_by_eigent, deuz: deuz.sent_effort })
}

fn endpoint_difference(simulation: &Simulation, deuz: &DeuzAnswer) -> Option<Difference> {
    let endpoint = simulation.request()?.endpoint;
    let protocol = deuz.route.protocol;
    match (endpoint, protocol) {
        (Endpoint::ChatCompletions, Protocol::Chat)
        | (Endpoint::Responses, Protocol::Responses)
        | (Endpoint::Messages, Protocol::Anthropic) => None,
        _ => Some(Difference::Endpoint { eigent: endpoint, deuz: protocol }),
    }
}

/// The difference, if only one of the two knows the model. A capability is what Eigent takes the model to
/// support, and its source says where Eigent got that from.
fn knowledge_difference(eigent: &EigentAnswer, deuz: &DeuzAnswer) -> Option<Difference> {
    let capability = eigent.capability.as_ref()?;
    match capability.source {
        CapabilitySource::Unknown if deuz.is_known() => Some(Difference::OnlyDeuzKnows),
        CapabilitySource::Catalog | CapabilitySource::Override if !deuz.is_known() => {
            Some(Difference::OnlyEigentKnows)
        }
        _ => None,
    }
}
