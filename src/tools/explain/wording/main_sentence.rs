//! The sentence that tells a customer what their error means. It is mostly as `causes.toml` words it, with
//! the particulars that the error gives: "Eigent rejects the effort max for prod-luna: its catalog entry
//! allows only low and high."
//!
//! `shown_for_system` masks a text's secrets, and writes its paths as the customer's operating system does.

use super::names::model_phrase;
use super::names::shown_for_system;
use crate::base::redact::Shown;
use crate::base::text::join;
use crate::tools::explain::cause::Cause;
use crate::tools::explain::detail::Detail;
use crate::tools::explain::diagnosis::Diagnosis;
use crate::tools::explain::explanation::Explanation;
use crate::tools::explain::facts::FactOrigin;
use crate::tools::explain::observation::SetupObservation;
use crate::tools::explain::their_catalog::CatalogUse;

pub(super) fn main_sentence(explanation: &Explanation) -> Shown {
    let diagnosis = &explanation.diagnosis;
    let system = explanation.facts.system;
    let model = model_phrase(explanation);
    let effort = match &diagnosis.effort {
        Some(effort) => format!("the effort {effort}"),
        None => "the selected effort".to_owned(),
    };

    if explanation.observations.contains(&SetupObservation::NoEntry) {
        let release = explanation.facts.release.value.label;
        let text =
            format!("Eigent {release} rejects {effort} for {model}, because the model has no catalog entry.");
        return shown_for_system(&text, system);
    }

    // Eigent itself rejected the effort, rather than a gateway or the provider. `Plain` means in no special
    // circumstances.
    let is_rejected_by_entry = explanation.cause == Cause::UnsupportedEffort
        && diagnosis.detail == Detail::Plain
        && !diagnosis.is_from_provider_or_gateway();
    if is_rejected_by_entry {
        // Masking takes "team-key: its" for a key and its value, so the two halves are masked separately.
        let rejection = shown_for_system(&format!("Eigent rejects {effort} for {model}"), system);
        return Shown::labelled(rejection, what_entry_allows(explanation));
    }

    shown_for_system(&cause_text(explanation), system)
}

/// For example "its catalog entry allows only low and high."
fn what_entry_allows(explanation: &Explanation) -> String {
    let entry = match explanation.setup.catalog_use {
        CatalogUse::Theirs => "its entry in your catalog",
        _ => "its catalog entry",
    };
    match allowed_efforts(&explanation.diagnosis) {
        Some(efforts) => format!("{entry} allows only {efforts}."),
        None => format!("{entry} doesn't allow it."),
    }
}

/// The cause as `causes.toml` words it, unless the error gives a list or a limit that says more.
fn cause_text(explanation: &Explanation) -> String {
    let diagnosis = &explanation.diagnosis;
    let model_fact = explanation.facts.model.as_ref();
    // A digest is the fingerprint of an entry, and so can identify the model.
    let is_model_from_digest = model_fact.is_some_and(|fact| matches!(fact.origin, FactOrigin::Digest(_)));
    let model = model_phrase(explanation);
    let usual_text = diagnosis.why(model_fact.map(|fact| fact.value.as_str()));

    match (explanation.cause, &diagnosis.limit) {
        (Cause::UnsupportedEffort, _) => match allowed_efforts(diagnosis) {
            Some(efforts) => format!("{usual_text} It takes {efforts}."),
            None => usual_text.to_string(),
        },
        (Cause::AzureApiVersionTooOld, Some(limit)) => {
            format!("Azure needs API version {limit} or later for {model}.")
        }
        (Cause::OutputCapTooLarge, Some(limit)) => {
            format!("The request asks for more output tokens than the {limit} that {model} allows.")
        }
        (Cause::Unrecognized, _) if is_model_from_digest => {
            format!("We found no error in what you sent, only a digest that belongs to {model}.")
        }
        _ => usual_text.to_string(),
    }
}

/// The efforts that the error lists as allowed, such as "low, medium and high".
fn allowed_efforts(diagnosis: &Diagnosis) -> Option<String> {
    let efforts = diagnosis.listed_efforts()?;
    if efforts.is_empty() { None } else { Some(join(efforts)) }
}
