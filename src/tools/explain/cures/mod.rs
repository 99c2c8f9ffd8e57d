//! The cures for each cause, tried against the customer's setup and put in order.

mod admission;
mod client;
mod entries;
mod notice;
mod plan;
mod provider;
mod resume;
mod settings;
mod silence;

pub use plan::{CurePlanner, Situation};

use super::cure::{Advice, Cure, CureAction, Harm, InfoRequest};
use super::explanation::CaseRemark;
use super::finding::{Cause, Detail, Refuser};
use super::material::PieceKind;
use crate::upstream::platforms::Client;

pub fn plan<'a>(of: &'a Situation<'a>) -> CurePlanner<'a> {
    let mut plan = CurePlanner::new(of);
    let is_from_outside = matches!(of.finding.refuser, Some(Refuser::Gateway | Refuser::Provider));
    let gather = match of.finding.cause {
        Cause::UnsupportedEffort if is_from_outside => provider::effort,
        Cause::UnsupportedEffort => admission::effort,
        Cause::EffortParameterRejected => provider::effort_field,
        Cause::ToolsNeedResponses | Cause::ModelNeedsResponses => provider::responses,
        Cause::AzureApiVersionTooOld => provider::api_version,
        Cause::StrictToolsRejected => settings::strict,
        Cause::SamplingRejected | Cause::ForcedToolChoiceRejected => settings::sampling_or_choice,
        Cause::OutputCapParameter | Cause::OutputCapTooLarge => settings::cap,
        Cause::BudgetTokensRejected
        | Cause::AdaptiveThinkingRejected
        | Cause::ThinkingBudgetOutOfRange
        | Cause::ThinkingCannotBeDisabled
        | Cause::ThinkingNeedsStreaming
        | Cause::ConflictingReasoningSettings
        | Cause::ReasoningNotPassedBack => settings::thinking,
        Cause::ClientRefused => client::refused,
        Cause::InvalidCatalog => admission::catalog,
        Cause::InvalidOverride | Cause::OverrideScopeMismatch => admission::bad_override,
        Cause::UnsupportedTransport => admission::transport,
        Cause::InvalidEffortName => admission::effort_name,
        Cause::EffortForUnknownModel => admission::unknown_model,
        Cause::RequestConfigRejected => admission::config,
        Cause::ResumeCapabilityChanged => resume::capability,
        Cause::ResumeModelChanged => resume::model,
        Cause::DetailsHidden => notice::general,
        Cause::NoEffect => silence::no_effect,
        Cause::Unrecognized => unrecognized,
    };
    gather(&mut plan);
    // Trials are lenient with an unknown platform, and find no cure while the client fails anyway.
    let rests_on_client = plan.cures.iter().all(Cure::is_request)
        || (of.client() == Some(Client::Unknown) && plan.cures.iter().any(|cure| cure.proposal.is_some()));
    if let Some(setup) = of.setup().filter(|_| {
        rests_on_client && !matches!(of.finding.cause, Cause::Unrecognized | Cause::DetailsHidden)
    }) {
        client::failing(&mut plan, &setup);
    }
    if plan.cures.is_empty() {
        plan.ask(InfoRequest::Diagnostics);
    }
    plan.cures
        .sort_by_key(|cure| (cure.is_request(), matches!(cure.action, CureAction::Otherwise(_)), cure.harm));
    plan
}

fn unrecognized(plan: &mut CurePlanner) {
    let of = plan.of;
    if let Detail::About(topic) = of.finding.detail {
        return plan.advise(Advice::About(topic), Harm::None);
    }
    if of.finding.digest.is_some() && of.identified.is_none() {
        plan.remarks.push(CaseRemark::UnknownDigest);
        plan.ask_for_catalog();
    }
    plan.ask(InfoRequest::Message);
    if !of.evidence.has(PieceKind::Log) {
        plan.ask(InfoRequest::Diagnostics);
    }
    plan.ask_for_names();
}
