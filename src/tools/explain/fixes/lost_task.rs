//! What to tell a customer whose interrupted task can't be made to resume: to send a new message, which gives
//! it up.
//!
//! A task is known by its [`StoredModel`], which is what Eigent's database of tasks, the *journal*, records
//! of its model. Its usual kind, an `Attempt`, has a *digest*: a hash of the entry that the task started
//! with.

use super::planner::Planner;
use crate::tools::explain::causes::NamedAdvice;
use crate::tools::explain::detail::Detail;
use crate::tools::explain::detail::EigentNotice;
use crate::tools::explain::fix::{FixCost, FixQuality, MissingInfo};
use crate::tools::explain::observation::SetupObservation;
use crate::tools::explain::their_catalog::CatalogUse;
use crate::upstream::eigent::resume::StoredModel;

/// Advises sending a new message, which gives the task up. If we know that the task is lost, that goes into
/// the reply as a last resort. If we know too little, it is only a guess, and stays out.
///
/// `blocked_tasks` is empty if the customer says that a task won't resume, but their files show none.
pub(super) fn advise_without_way_back(planner: &mut Planner, blocked_tasks: &[StoredModel]) {
    // This is `Assumed` if nothing says whether they have a catalog of their own.
    let catalog_use = planner.customer.catalog_use;

    let quality = match blocked_tasks.first() {
        // Eigent 1.0.3 or 1.0.4 started the task, and no catalog gives a digest in their format.
        Some(StoredModel::OlderDigest { .. }) => {
            planner.observations.push(SetupObservation::StartedOnOlderEigent);
            FixQuality::LastResort
        }
        // The catalog that their Eigent reads doesn't give the digest. An earlier version might.
        Some(StoredModel::Attempt(attempt)) if catalog_use != CatalogUse::Assumed => {
            planner.observations.push(SetupObservation::EntryChanged(attempt.scope()));
            planner.ask_for(MissingInfo::EarlierCatalog);
            FixQuality::LastResort
        }
        Some(_) | None => quality_without_known_reason(planner),
    };
    planner.advise(NamedAdvice::NewMessage, quality, FixCost::None);
}

/// How sure we are that the task is lost, when their files don't say why it is.
fn quality_without_known_reason(planner: &mut Planner) -> FixQuality {
    let customer = planner.customer;
    let has_journal = customer.evidence.interrupted_tasks.is_some();
    // Either they sent their catalog, or they are known to have none.
    let has_seen_catalog = matches!(customer.catalog_use, CatalogUse::Theirs | CatalogUse::BuiltIn);
    if !has_journal || !has_seen_catalog {
        return FixQuality::Guess;
    }

    // We have seen everything, so Eigent may be reading another catalog. Their `.env` says which.
    planner.ask_for(MissingInfo::EnvLine);
    FixQuality::LastResort
}

/// Explains Eigent's general notice that Resume failed, if the journal shows a tool call that was cut off.
pub fn offer_fix_for_open_tool_call(planner: &mut Planner) {
    let is_resume_notice = planner.diagnosis.detail == Detail::Notice(EigentNotice::Resume);
    let tasks = planner.customer.evidence.interrupted_tasks.unwrap_or_default();
    if is_resume_notice && tasks.iter().any(|task| task.unresolved_tool_call) {
        planner.observations.push(SetupObservation::OpenToolCall);
        planner.advise(NamedAdvice::NewMessage, FixQuality::LastResort, FixCost::None);
    }
}
