//! Words the last sentence of the reply to a customer. At its longest, it has five parts:
//!
//! ```text
//! This assumes you use team-east    the model, without which there is no sentence
//! (running gpt-5.5)                 if we know which model runs under that name
//! on Azure,                         if the platform is known, or is a guess in a final answer
//! with Eigent 1.0.5                 if the release is known, or matters
//! and its built-in catalog.         if a final answer relies on that guess
//! ```
//!
//! A fact is *known* if the customer's files or words show it. Otherwise it may still be there, as a guess.

use crate::base::redact::Shown;
use crate::tools::explain::cause::Cause;
use crate::tools::explain::explanation::Explanation;
use crate::tools::explain::fix::{CustomerStep, Fix};
use crate::tools::explain::their_catalog::CatalogUse;
use crate::upstream::platforms;

/// The reply's last sentence. It names the facts that the answer rests on, so that the customer can correct
/// them. `fixes` and `requests` are those in the reply.
pub(super) fn assumptions(explanation: &Explanation, fixes: &[&Fix], requests: &[&Fix]) -> Option<Shown> {
    // A reply that asks for more will be followed by another, so it doesn't list what was merely assumed.
    let is_final_answer = requests.is_empty();
    let facts = &explanation.facts;
    let is_nothing_recognised = explanation.cause == Cause::Unrecognized && facts.symptom.is_none();
    // An invalid catalog fails every model, so it doesn't matter which they use.
    if explanation.cause == Cause::InvalidCatalog || is_nothing_recognised {
        return None;
    }

    let mut sentence = format!("This assumes you use {}", explanation.model()?);
    if let Some(base) = &facts.base {
        sentence += &format!(" (running {})", Shown::name(&base.value));
    }
    if let Some(platform) = &facts.platform
        && (facts.is_platform_known() || is_final_answer)
    {
        sentence += &format!(" on {}", platforms::label_or_name(&platform.value));
    }
    if rests_on_release(explanation) {
        // The version is the exact one that they gave. Without it, there is only a range, such as 1.0.5 or
        // later.
        let release = facts.version.as_deref().unwrap_or(facts.release.value.label);
        sentence += &format!(", with Eigent {release}");
        if is_final_answer && rests_on_built_in_catalog(explanation, fixes) {
            sentence += " and its built-in catalog";
        }
    }
    sentence += ".";
    // This masks hosts, email addresses and home folders as well as credentials.
    Some(Shown::anonymous(sentence))
}

/// Whether to name Eigent's release. One that is only assumed is named if the cause involves the catalog.
fn rests_on_release(explanation: &Explanation) -> bool {
    let is_about_catalog = explanation.is_cause_found() && explanation.diagnosis.depends_on_catalog();
    explanation.facts.is_release_known() || is_about_catalog
}

/// Whether a step of these fixes relies on Eigent's built-in catalog, which we only assume that they use.
fn rests_on_built_in_catalog(explanation: &Explanation, fixes: &[&Fix]) -> bool {
    let has_step_that_depends_on_entries = fixes.iter().flat_map(|fix| &fix.steps).any(|step| {
        matches!(step, CustomerStep::ChooseEffort(_) | CustomerStep::Catalog(_) | CustomerStep::Update(_))
    });

    explanation.setup.catalog_use == CatalogUse::Assumed
        && explanation.facts.release.value.reads_catalogs
        && has_step_that_depends_on_entries
}
