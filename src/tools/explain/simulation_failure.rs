//! Turns the failure of a simulated request into the [`Diagnosis`] that Explain would read from the real
//! error, so that the two can be compared.
//!
//! For example, if the simulated provider doesn't accept `max`, the diagnosis has the cause
//! `UnsupportedEffort`, the effort "max" and the efforts that the model does take.
//!
//! A request can fail at four stages, in this order: at *admission*, where Eigent decides whether the task
//! may start; while Eigent builds the request; in its *client*, the library that sends it; and at the
//! provider. *Responses* is the API that a request may use in place of Chat Completions.

use super::cause::Cause;
use super::detail::Detail;
use super::diagnosis::{Diagnosis, RejectedBy};
use crate::upstream::camel::ClientFailure;
use crate::upstream::eigent::{Effort, Rejection, Transport};
use crate::upstream::wire::{Doubt, EigentResult, ProviderFailure, RejectedSetting, Simulation};

/// Every failure that the simulation is known to have. A provider may have several reasons to reject one
/// request.
pub fn all_failures(simulation: &Simulation) -> Vec<Diagnosis> {
    let mut diagnoses = Vec::new();
    if let Some(first) = certain_failure(simulation) {
        diagnoses.push(first);
    }
    // If the provider has any reasons, `certain_failure` has given the first of them.
    for failure in simulation.provider_failures().iter().skip(1) {
        diagnoses.push(diagnose_provider_failure(failure, simulation));
    }
    diagnoses
}

/// The first failure that the simulation is known to have. `None` also for a failure that Explain has no
/// cause for.
pub fn certain_failure(simulation: &Simulation) -> Option<Diagnosis> {
    match &simulation.eigent_result {
        EigentResult::Rejected(rejection) => diagnose_rejection(rejection),
        EigentResult::RejectedAsManaged(_) | EigentResult::Malformed(_) => None,
        EigentResult::NameHasHomePath => {
            Some(Diagnosis { detail: Detail::HomePath, ..at_admission(Cause::RequestConfigRejected) })
        }
        EigentResult::NotBuilt(failure) => Some(Diagnosis {
            cause: Cause::RequestConfigRejected,
            rejected_by: Some(RejectedBy::Building),
            detail: Detail::Config(failure.clone()),
            ..Diagnosis::default()
        }),
        EigentResult::HandedToClient { .. } => {
            if let Some(failure) = simulation.client_failure() {
                return Some(diagnose_client_failure(failure, simulation));
            }
            let failure = simulation.provider_failures().first()?;
            Some(diagnose_provider_failure(failure, simulation))
        }
    }
}

/// The failure that the simulation would have if the company that made the model served it. It is only
/// probable, because another server stands in between or the sources disagree about the model.
pub fn probable_failure(simulation: &Simulation) -> Option<Diagnosis> {
    let failure = failure_at_maker(simulation)?;
    Some(Diagnosis { probable: true, ..diagnose_provider_failure(&failure, simulation) })
}

/// Restates the simulation's doubt about the request as the failure that the model's maker would give.
fn failure_at_maker(simulation: &Simulation) -> Option<ProviderFailure> {
    let failure = match simulation.doubt()? {
        // Only some sources give the model the effort that is sent (`Disputed`), or none does (`Unlisted`).
        // The diagnosis lists the efforts that the model is certain to take, so there must be some.
        Doubt::Disputed(model, sent) | Doubt::Unlisted(model, sent)
            if !model.certain_efforts().is_empty() =>
        {
            ProviderFailure::EffortNotAccepted(model.clone(), *sent)
        }
        Doubt::Unlisted(model, _) if model.takes_no_effort() => ProviderFailure::TakesNoEffort(model.clone()),
        // The model's maker would need Responses for this request.
        Doubt::Transport(model) => ProviderFailure::ToolsNeedResponses(model.clone()),
        Doubt::Settings(model, settings) => ProviderFailure::Settings(model.clone(), settings.clone()),
        _ => return None,
    };
    Some(failure)
}

/// Diagnoses a rejection at admission. Explain has a cause for only two kinds.
fn diagnose_rejection(rejection: &Rejection) -> Option<Diagnosis> {
    match rejection {
        Rejection::UnsupportedEffort { effort, capability } => {
            let supported = effort_names(&capability.efforts);
            Some(Diagnosis {
                effort: Some(effort.to_string()),
                supported: if supported.is_empty() { None } else { Some(supported) },
                ..at_admission(Cause::UnsupportedEffort)
            })
        }
        Rejection::UnsupportedTransport => Some(at_admission(Cause::UnsupportedTransport)),
        _ => None,
    }
}

fn diagnose_client_failure(failure: &ClientFailure, simulation: &Simulation) -> Diagnosis {
    let mut diagnosis = Diagnosis {
        cause: Cause::ClientRejected,
        rejected_by: Some(RejectedBy::Client),
        ..Diagnosis::default()
    };

    match failure {
        ClientFailure::UnknownPlatform(platform) => {
            diagnosis.detail = Detail::UnknownPlatform;
            diagnosis.platform = Some(platform.clone());
        }
        ClientFailure::ApiMode { .. } => diagnosis.detail = Detail::ApiMode,
        ClientFailure::ResponseFormat { .. } => diagnosis.detail = Detail::ResponseFormat,
        ClientFailure::Argument { key, .. } => {
            diagnosis.field = Some(key.clone());
            let transport = simulation.admission.as_ref().map(|admission| admission.capability.transport);
            let is_key_from_user = !is_key_from_entry(key);
            if transport == Some(Transport::Responses) && is_key_from_user {
                diagnosis.detail = Detail::OnResponses;
            }
        }
    }
    diagnosis
}

/// Whether Eigent puts this key into a request because of a catalog entry, rather than because the user wrote
/// it into the Model Parameters box.
pub fn is_key_from_entry(key: &str) -> bool {
    matches!(key, "reasoning" | "reasoning_effort" | "instructions")
}

fn diagnose_provider_failure(failure: &ProviderFailure, simulation: &Simulation) -> Diagnosis {
    match failure {
        ProviderFailure::TakesNoEffort(_) => {
            let field = match simulation.sent_effort() {
                Some(sent_effort) => sent_effort.field,
                None => "reasoning_effort",
            };
            provider_rejects_field(Cause::EffortParameterRejected, field)
        }
        ProviderFailure::EffortNotAccepted(model, sent) => Diagnosis {
            effort: Some(sent.to_string()),
            supported: Some(effort_names(model.certain_efforts())),
            ..at_provider(Cause::UnsupportedEffort)
        },
        ProviderFailure::NeedsResponses(_) => at_provider(Cause::ModelNeedsResponses),
        ProviderFailure::ToolsNeedResponses(_) => at_provider(Cause::ToolsNeedResponses),
        ProviderFailure::NoResponses => at_provider(Cause::ResponsesUnavailable),
        ProviderFailure::TaskLost(_) => at_provider(Cause::ResponsesNotStored),
        ProviderFailure::Settings(_, settings) => diagnose_first_rejected_setting(settings, simulation),
    }
}

/// `settings` are the parts of the request, other than the effort, that the model rejects.
fn diagnose_first_rejected_setting(settings: &[RejectedSetting], simulation: &Simulation) -> Diagnosis {
    match settings.first() {
        Some(RejectedSetting::Sampling(key)) => provider_rejects_field(Cause::SamplingRejected, key),
        Some(RejectedSetting::ForcedTool) => {
            provider_rejects_field(Cause::ForcedToolChoiceRejected, "tool_choice")
        }
        Some(RejectedSetting::ThinkingType) if asks_for_adaptive_thinking(simulation) => {
            at_provider(Cause::AdaptiveThinkingRejected)
        }
        Some(RejectedSetting::ThinkingType) => at_provider(Cause::BudgetTokensRejected),
        // The model takes `temperature` or `top_p`, but not both. `None` doesn't occur, since a simulation
        // reports settings only if at least one is rejected.
        Some(RejectedSetting::BothSampling) | None => {
            Diagnosis { detail: Detail::OnlyOne, ..at_provider(Cause::SamplingRejected) }
        }
    }
}

/// Whether the request has `"thinking": {"type": "adaptive"}`, at the top or inside `extra_body`.
fn asks_for_adaptive_thinking(simulation: &Simulation) -> bool {
    let EigentResult::HandedToClient { built, .. } = &simulation.eigent_result else { return false };

    let in_extra_body = built.config.get("extra_body").and_then(|body| body.get("thinking"));
    let thinking = built.config.get("thinking").or(in_extra_body);
    thinking.is_some_and(|thinking| thinking["type"] == "adaptive")
}

/// A diagnosis for a task that Eigent rejects before it starts.
pub fn at_admission(cause: Cause) -> Diagnosis {
    Diagnosis { cause, rejected_by: Some(RejectedBy::Admission), ..Diagnosis::default() }
}

/// A diagnosis for a request that the provider rejects.
pub fn at_provider(cause: Cause) -> Diagnosis {
    Diagnosis { cause, rejected_by: Some(RejectedBy::Provider), ..Diagnosis::default() }
}

fn provider_rejects_field(cause: Cause, field: &str) -> Diagnosis {
    Diagnosis { field: Some(field.to_owned()), ..at_provider(cause) }
}

fn effort_names(efforts: &[Effort]) -> Vec<String> {
    efforts.iter().map(Effort::to_string).collect()
}
