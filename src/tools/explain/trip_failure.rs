//! How a trip fails, as the cause that Explain would read from the error that it gives.

use super::finding::{Cause, Detail, Diagnosis, RejectedBy};
use crate::upstream::camel::ClientFailure;
use crate::upstream::eigent::{Effort, Rejection, Transport};
use crate::upstream::wire::{Doubt, End, ProviderFailure, RejectedSetting, Trip};

/// Whether Eigent puts this key into a request because of an entry.
pub fn is_from_entry(key: &str) -> bool {
    matches!(key, "reasoning" | "reasoning_effort" | "instructions")
}

pub fn in_eigent(cause: Cause) -> Diagnosis {
    Diagnosis { cause, rejected_by: Some(RejectedBy::Admission), ..Diagnosis::default() }
}

pub fn at_provider(cause: Cause) -> Diagnosis {
    Diagnosis { cause, rejected_by: Some(RejectedBy::Provider), ..Diagnosis::default() }
}

fn listed(efforts: &[Effort]) -> Option<Vec<String>> {
    Some(efforts.iter().map(Effort::to_string).collect())
}

/// All that a trip is known to fail with. A provider may have several reasons.
pub fn failures(trip: &Trip) -> Vec<Diagnosis> {
    let later = trip
        .provider_failures()
        .iter()
        .skip(1)
        .map(|failure| of_provider(failure, trip));
    failure(trip).into_iter().chain(later).collect()
}

/// What a trip fails with first.
pub fn failure(trip: &Trip) -> Option<Diagnosis> {
    Some(match &trip.end {
        End::Refused(Rejection::UnsupportedEffort { effort, capability }) => Diagnosis {
            effort: Some(effort.to_string()),
            supported: listed(&capability.efforts).filter(|efforts| !efforts.is_empty()),
            ..in_eigent(Cause::UnsupportedEffort)
        },
        End::Refused(Rejection::UnsupportedTransport) => in_eigent(Cause::UnsupportedTransport),
        End::Refused(_) | End::RejectedAsManaged(_) | End::Malformed(_) => return None,
        End::HomePath => Diagnosis { detail: Detail::HomePath, ..in_eigent(Cause::RequestConfigRejected) },
        End::NotBuilt(failure) => Diagnosis {
            cause: Cause::RequestConfigRejected,
            rejected_by: Some(RejectedBy::Building),
            detail: Detail::Config(failure.clone()),
            ..Diagnosis::default()
        },
        End::Handed { .. } => match trip.client_failure() {
            Some(failure) => in_client(failure, trip),
            None => of_provider(trip.provider_failures().first()?, trip),
        },
    })
}

fn in_client(failure: &ClientFailure, trip: &Trip) -> Diagnosis {
    let on_responses = trip
        .admission
        .as_ref()
        .is_some_and(|it| it.capability.transport == Transport::Responses);
    let mut found = Diagnosis {
        cause: Cause::ClientRefused,
        rejected_by: Some(RejectedBy::Client),
        ..Diagnosis::default()
    };
    match failure {
        ClientFailure::UnknownPlatform(name) => {
            found.detail = Detail::UnknownPlatform;
            found.platform = Some(name.clone());
        }
        ClientFailure::ApiMode { .. } => found.detail = Detail::ApiMode,
        ClientFailure::ResponseFormat { .. } => found.detail = Detail::ResponseFormat,
        ClientFailure::Argument { key, .. } => {
            found.field = Some(key.clone());
            if on_responses && !is_from_entry(key) {
                found.detail = Detail::OnResponses;
            }
        }
    }
    found
}

fn of_provider(failure: &ProviderFailure, trip: &Trip) -> Diagnosis {
    let with_field = |cause, field: &str| Diagnosis { field: Some(field.to_owned()), ..at_provider(cause) };
    match failure {
        ProviderFailure::TakesNoEffort(_) => with_field(
            Cause::EffortParameterRejected,
            trip.sent_effort().map_or("reasoning_effort", |it| it.field),
        ),
        ProviderFailure::EffortNotAccepted(model, sent) => Diagnosis {
            effort: Some(sent.to_string()),
            supported: listed(model.certain_efforts()),
            ..at_provider(Cause::UnsupportedEffort)
        },
        ProviderFailure::NeedsResponses(_) => at_provider(Cause::ModelNeedsResponses),
        ProviderFailure::ToolsNeedResponses(_) => at_provider(Cause::ToolsNeedResponses),
        ProviderFailure::NoResponses => at_provider(Cause::ResponsesUnavailable),
        ProviderFailure::TaskLost(_) => at_provider(Cause::ResponsesNotStored),
        ProviderFailure::Settings(_, rejected) => match rejected.first() {
            Some(RejectedSetting::Sampling(key)) => with_field(Cause::SamplingRejected, key),
            Some(RejectedSetting::ForcedTool) => with_field(Cause::ForcedToolChoiceRejected, "tool_choice"),
            Some(RejectedSetting::ThinkingType) if asks_for_adaptive(trip) => {
                at_provider(Cause::AdaptiveThinkingRejected)
            }
            Some(RejectedSetting::ThinkingType) => at_provider(Cause::BudgetTokensRejected),
            Some(RejectedSetting::BothSampling) | None => {
                Diagnosis { detail: Detail::OnlyOne, ..at_provider(Cause::SamplingRejected) }
            }
        },
    }
}

fn asks_for_adaptive(trip: &Trip) -> bool {
    let End::Handed { built, .. } = &trip.end else { return false };
    let thinking = built
        .config
        .get("thinking")
        .or_else(|| built.config.get("extra_body")?.get("thinking"));
    thinking.is_some_and(|thinking| thinking["type"] == "adaptive")
}

/// What a trip would fail with at the model's maker, where another server stands in between.
pub fn doubt(trip: &Trip) -> Option<Diagnosis> {
    let failure = match trip.doubt()? {
        Doubt::Disputed(model, sent) | Doubt::Unlisted(model, sent)
            if !model.certain_efforts().is_empty() =>
        {
            ProviderFailure::EffortNotAccepted(model.clone(), *sent)
        }
        Doubt::Unlisted(model, _) if model.takes_no_effort() => ProviderFailure::TakesNoEffort(model.clone()),
        Doubt::Transport(model) => ProviderFailure::ToolsNeedResponses(model.clone()),
        Doubt::Settings(model, rejected) => ProviderFailure::Settings(model.clone(), rejected.clone()),
        _ => return None,
    };
    Some(Diagnosis { probable: true, ..of_provider(&failure, trip) })
}
