//! Completes a *finding*, which is the [`Diagnosis`] of one error message, from the text around that message:
//! the model, the platform, who rejected the request, and any limit that the error states.
//!
//! The text is searched in *compact* form, without spaces, quotes or capitals, so the words here have none.
//! LiteLLM is a gateway that may stand between Eigent and the provider.

use super::safe_name::is_safe_to_show;
use super::surroundings::Surroundings;
use super::{envelope, limits, named_model};
use crate::tools::explain::diagnosis::{Cause, Detail, Diagnosis, OtherTopic, Rank, RejectedBy};
use crate::upstream::eigent::Release;
use crate::upstream::model_name;

/// Adds what the surroundings say, and removes what doesn't belong to the cause or isn't safe to show.
pub fn complete(finding: &mut Diagnosis, around: &Surroundings) {
    set_model(finding, around);
    set_platform(finding, around);
    finding.rejected_by = who_rejected(finding, around);
    set_particulars_of_cause(finding, around);
    remove_unsafe_names(finding);
}

/// Prefers LiteLLM's model group, which is the name that Eigent asked for. Next comes the name that was
/// already read from the message, and then any name nearby.
fn set_model(finding: &mut Diagnosis, around: &Surroundings) {
    let model_group = named_model::model_group(around);
    finding.is_name_from_settings = model_group.is_some();

    let captured = finding.model.take().filter(|name| !name.is_empty());
    let name = model_group.or(captured).or_else(|| named_model::in_or_near_message(around));
    // For example, LiteLLM's `eu/responses/gpt-5` becomes `gpt-5`.
    finding.model = name.map(|name| model_name::without_route(&name).to_owned());
}

fn set_platform(finding: &mut Diagnosis, around: &Surroundings) {
    if finding.platform.is_some() {
        return;
    }
    if let Some(platform) = envelope::platform(around) {
        finding.platform = Some(platform.to_owned());
    } else if finding.cause == Cause::AzureApiVersionTooOld {
        finding.platform = Some("azure".to_owned());
    }
}

/// Who rejected the request. `finding.rejected_by` is whoever usually prints this message, but the text
/// around the message may show that it was someone else.
fn who_rejected(finding: &Diagnosis, around: &Surroundings) -> Option<RejectedBy> {
    if matches!(finding.cause, Cause::Unrecognized | Cause::DetailsHidden) {
        return None;
    }
    let rejected_by = match finding.rejected_by? {
        RejectedBy::Admission if is_raised_while_building(around) => RejectedBy::Building,
        RejectedBy::Provider if has_eigents_error_code(around) => RejectedBy::Admission,
        RejectedBy::Provider if is_raised_by_litellm(around) => RejectedBy::Gateway,
        usual => usual,
    };
    Some(rejected_by)
}

/// Admission, which is Eigent's check of a new task, answers with a 422. The same words as a bare exception,
/// such as `UnsupportedThinkingEffortError: …`, come from building an agent.
fn is_raised_while_building(around: &Surroundings) -> bool {
    let is_exception = around.before.ends_with("configerror:") || around.before.ends_with("efforterror:");
    is_exception && !around.up_to_message_end().contains("admission")
}

/// Recognises `{"code": "unsupported_thinking_effort", "message": …}`.
fn has_eigents_error_code(around: &Surroundings) -> bool {
    around
        .object_start()
        .is_some_and(|start| start.contains("unsupported_thinking_effort"))
}

/// Recognises `litellm.UnsupportedParamsError: …`.
fn is_raised_by_litellm(around: &Surroundings) -> bool {
    around.up_to_message_end().contains("unsupportedparamserror")
}

/// Sets the fields that only some causes have.
fn set_particulars_of_cause(finding: &mut Diagnosis, around: &Surroundings) {
    let is_about_an_effort = matches!(
        finding.cause,
        Cause::UnsupportedEffort | Cause::InvalidEffortName | Cause::EffortForUnknownModel
    );
    if !is_about_an_effort {
        finding.effort = None;
        finding.supported = None;
    }

    match finding.cause {
        // Only the strict release of Eigent rejects an effort for a model without an entry.
        Cause::EffortForUnknownModel if finding.effort.is_some() => finding.release = Some(Release::strict()),
        Cause::OutputCapTooLarge => finding.limit = limits::highest_output_cap(around),
        Cause::AzureApiVersionTooOld => finding.limit = limits::earliest_api_version(around),
        // The Responses API is no fix for a model that can't chat at all, such as one for embeddings.
        Cause::ModelNeedsResponses if finding.model.as_deref().is_some_and(model_name::is_non_chat_model) => {
            *finding = Diagnosis {
                detail: Detail::About(OtherTopic::NoChatModel),
                rank: Rank::OtherError,
                model: finding.model.take(),
                ..Diagnosis::default()
            };
        }
        _ => {}
    }
}

/// The text is read unmasked, so a name that was taken from it could be a secret.
fn remove_unsafe_names(finding: &mut Diagnosis) {
    for name in [&mut finding.model, &mut finding.effort, &mut finding.field, &mut finding.platform] {
        if name.as_deref().is_some_and(|name| !is_safe_to_show(name)) {
            *name = None;
        }
    }
}
