//! Completes the [`Diagnosis`] of one error message from the text around that message: the model, the
//! platform, who rejected the request, and any limit that the error states. For example, `api.deepseek.com`
//! in front of the message gives the platform `deepseek`.
//!
//! The text is searched in *compact* form, without spaces, quotes or capitals, so the words here have none.
//! LiteLLM is a gateway that may stand between Eigent and the provider.

use super::safe_name::is_safe_to_show;
use super::surroundings::Surroundings;
use super::{envelope, limits, named_model};
use crate::tools::explain::cause::Cause;
use crate::tools::explain::detail::Detail;
use crate::tools::explain::detail::OtherTopic;
use crate::tools::explain::diagnosis::{Diagnosis, Rank, RejectedBy};
use crate::upstream::eigent::Release;
use crate::upstream::model_name;

/// Adds what the surroundings say, and removes what doesn't belong to the cause or isn't safe to show.
pub fn complete(diagnosis: &mut Diagnosis, surroundings: &Surroundings) {
    set_model(diagnosis, surroundings);
    set_platform(diagnosis, surroundings);
    diagnosis.rejected_by = who_rejected(diagnosis, surroundings);
    set_particulars_of_cause(diagnosis, surroundings);
    remove_unsafe_names(diagnosis);
}

/// Prefers LiteLLM's model group, which is the name that Eigent asked for. Next comes the name that was
/// already read from the message, and then any name nearby.
fn set_model(diagnosis: &mut Diagnosis, surroundings: &Surroundings) {
    let model_group = named_model::model_group(surroundings);
    diagnosis.is_name_from_settings = model_group.is_some();

    let captured = diagnosis.model.take().filter(|name| !name.is_empty());
    let name = model_group
        .or(captured)
        .or_else(|| named_model::in_or_near_message(surroundings));
    // For example, LiteLLM's `eu/responses/gpt-5` becomes `gpt-5`.
    diagnosis.model = name.map(|name| model_name::without_route(&name).to_owned());
}

fn set_platform(diagnosis: &mut Diagnosis, surroundings: &Surroundings) {
    if diagnosis.platform.is_some() {
        return;
    }
    if let Some(platform) = envelope::platform(surroundings) {
        diagnosis.platform = Some(platform.to_owned());
    } else if diagnosis.cause == Cause::AzureApiVersionTooOld {
        diagnosis.platform = Some("azure".to_owned());
    }
}

/// Who rejected the request. `diagnosis.rejected_by` is whoever usually prints this message, but the text
/// around the message may show that it was someone else.
fn who_rejected(diagnosis: &Diagnosis, surroundings: &Surroundings) -> Option<RejectedBy> {
    if matches!(diagnosis.cause, Cause::Unrecognized | Cause::DetailsHidden) {
        return None;
    }
    let rejected_by = match diagnosis.rejected_by? {
        RejectedBy::Admission if is_raised_while_building(surroundings) => RejectedBy::Building,
        RejectedBy::Provider if has_eigents_error_code(surroundings) => RejectedBy::Admission,
        RejectedBy::Provider if is_raised_by_litellm(surroundings) => RejectedBy::Gateway,
        usual => usual,
    };
    Some(rejected_by)
}

/// Admission, which is Eigent's check of a new task, answers with a 422. The same words as a bare exception,
/// such as `UnsupportedThinkingEffortError: …`, come from building an agent.
fn is_raised_while_building(surroundings: &Surroundings) -> bool {
    let is_exception =
        surroundings.before.ends_with("configerror:") || surroundings.before.ends_with("efforterror:");
    is_exception && !surroundings.up_to_message_end().contains("admission")
}

/// Recognises `{"code": "unsupported_thinking_effort", "message": …}`.
fn has_eigents_error_code(surroundings: &Surroundings) -> bool {
    surroundings
        .text_since_brace()
        .is_some_and(|start| start.contains("unsupported_thinking_effort"))
}

/// Recognises `litellm.UnsupportedParamsError: …`.
fn is_raised_by_litellm(surroundings: &Surroundings) -> bool {
    surroundings.up_to_message_end().contains("unsupportedparamserror")
}

/// Sets the fields that only some causes have.
fn set_particulars_of_cause(diagnosis: &mut Diagnosis, surroundings: &Surroundings) {
    let is_about_an_effort = matches!(
        diagnosis.cause,
        Cause::UnsupportedEffort | Cause::InvalidEffortName | Cause::EffortForUnknownModel
    );
    if !is_about_an_effort {
        diagnosis.effort = None;
        diagnosis.supported = None;
    }

    match diagnosis.cause {
        // Only the strict release of Eigent rejects an effort for a model without an entry.
        Cause::EffortForUnknownModel if diagnosis.effort.is_some() => {
            diagnosis.release = Some(Release::strict())
        }
        Cause::OutputCapTooLarge => diagnosis.limit = limits::highest_output_cap(surroundings),
        Cause::AzureApiVersionTooOld => diagnosis.limit = limits::earliest_api_version(surroundings),
        // The Responses API is no fix for a model that can't chat at all, such as one for embeddings.
        Cause::ModelNeedsResponses
            if diagnosis.model.as_deref().is_some_and(model_name::is_non_chat_model) =>
        {
            *diagnosis = Diagnosis {
                detail: Detail::About(OtherTopic::NoChatModel),
                rank: Rank::OtherError,
                model: diagnosis.model.take(),
                ..Diagnosis::default()
            };
        }
        _ => {}
    }
}

/// The text is read unmasked, so a name that was taken from it could be a secret.
fn remove_unsafe_names(diagnosis: &mut Diagnosis) {
    for name in [&mut diagnosis.model, &mut diagnosis.effort, &mut diagnosis.field, &mut diagnosis.platform] {
        if name.as_deref().is_some_and(|name| !is_safe_to_show(name)) {
            *name = None;
        }
    }
}
