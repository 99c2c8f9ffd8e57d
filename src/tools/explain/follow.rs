//! Finding a symptom's cause by following the customer's setup, where no error names it.

use super::blocked;
use super::finding::{Cause, Detail, Diagnosis, EigentNotice, Rank, RejectedBy};
use super::situation::Situation;
use super::symptom::Symptom;
use super::task_setup::is_effort_rejected;
use super::trip_failure::{at_provider, doubt, failure, in_eigent};
use crate::upstream::camel::Endpoint;
use crate::upstream::eigent::request::BuildFailure;
use crate::upstream::platforms;
use crate::upstream::wire::ProviderFailure;

/// `notice` is what Eigent's window showed, if the case has that.
pub fn cause_of(symptom: Symptom, notice: Option<&Diagnosis>, situation: &Situation) -> Diagnosis {
    // Eigent shows these two only once it has loaded the catalog.
    let has_loaded =
        notice.is_some_and(|it| it.rank == Rank::Hint || it.detail == Detail::Notice(EigentNotice::Request));
    let is_silent = matches!(symptom, Symptom::NoEffect | Symptom::Forgets);
    let in_files = if has_loaded || is_silent { None } else { unloadable_file(situation) };
    let found = in_files.or_else(|| match symptom {
        Symptom::NoEffect => Some(Diagnosis { cause: Cause::NoEffect, ..Diagnosis::default() }),
        Symptom::CannotResume => blocked::cause(situation),
        Symptom::Forgets => forgetting(situation),
        Symptom::Rejected => failing_trip(notice, situation, true),
        // A setup that fails every task can't be why only some fail.
        Symptom::Fails
            if do_other_tasks_work(situation) && situation.setup.trips().all(|trip| trip.fails()) =>
        {
            None
        }
        Symptom::Fails => failing_trip(notice, situation, false).or_else(|| {
            // The general notice stands for a rejected Resume too.
            notice.filter(|it| it.detail == Detail::Notice(EigentNotice::Task))?;
            changed_digest(situation)
        }),
    });
    found.unwrap_or_else(|| unexplained(symptom, notice, situation))
}

/// What the files show to be wrong, though nobody has complained of anything.
pub fn cause_in_files(situation: &Situation) -> Option<Diagnosis> {
    let of_entry = || {
        let fails_early =
            situation.setup.entry().is_some() && situation.setup.trip(None).fails_before_sending();
        failing_trip(None, situation, false).filter(|_| fails_early && situation.evidence.catalog.is_some())
    };
    let of_release = || {
        let is_unread =
            situation.evidence.catalog.is_some() && !situation.setup.rules.release().reads_catalogs;
        is_unread.then(|| Diagnosis { cause: Cause::NoEffect, probable: true, ..Diagnosis::default() })
    };
    unloadable_file(situation)
        .or_else(|| changed_digest(situation))
        .or_else(of_entry)
        .or_else(of_release)
}

fn changed_digest(situation: &Situation) -> Option<Diagnosis> {
    blocked::cause(situation).filter(|found| found.cause == Cause::ResumeCapabilityChanged)
}

fn do_other_tasks_work(situation: &Situation) -> bool {
    situation
        .evidence
        .written_today(|message| message.says_other_tasks_work().then_some(()))
        .is_some()
}

fn unloadable_file(situation: &Situation) -> Option<Diagnosis> {
    if situation.setup.is_catalog_rejected {
        return Some(in_eigent(Cause::InvalidCatalog));
    }
    let file = situation
        .evidence
        .override_file
        .as_ref()
        .filter(|_| situation.setup.rules.release().reads_catalogs)?;
    if file.is_rejected() {
        return Some(in_eigent(Cause::InvalidOverride));
    }
    let is_for_another = situation.has_firm_names() && !situation.setup.has_override();
    is_for_another.then(|| in_eigent(Cause::OverrideScopeMismatch))
}

fn unexplained(symptom: Symptom, notice: Option<&Diagnosis>, situation: &Situation) -> Diagnosis {
    match (symptom, notice) {
        (Symptom::Rejected, _) => Diagnosis {
            cause: Cause::UnsupportedEffort,
            rejected_by: notice.and_then(|notice| notice.rejected_by),
            effort: situation.effort().map(|effort| effort.to_string()),
            detail: Detail::Unexplained,
            ..Diagnosis::default()
        },
        (Symptom::CannotResume, _) => Diagnosis {
            cause: Cause::DetailsHidden,
            detail: Detail::Notice(EigentNotice::Resume),
            ..Diagnosis::default()
        },
        (_, Some(notice)) => notice.clone(),
        (_, None) => Diagnosis { detail: Detail::Unexplained, ..Diagnosis::default() },
    }
}

/// A built-in model is the same on each of its platforms. For any other, the platform decides.
fn can_follow(situation: &Situation) -> bool {
    let has_entry = situation.setup.entry().is_some();
    situation.has_names() && (situation.facts.is_platform_known() || has_entry)
}

fn failing_trip(
    notice: Option<&Diagnosis>,
    situation: &Situation,
    is_about_effort: bool,
) -> Option<Diagnosis> {
    if !can_follow(situation) {
        return None;
    }
    let setup = &situation.setup;
    let mut trips: Vec<_> = match situation.effort() {
        Some(effort) => vec![setup.trip(Some(effort))],
        None if is_about_effort => setup.trips().rev().collect(),
        None => setup.trips().collect(),
    };
    if is_about_effort {
        trips.sort_by_key(|trip| !is_effort_rejected(trip));
    }
    let certain = trips.iter().filter_map(|trip| Some((trip, failure(trip)?)));
    let doubtful = trips.iter().filter_map(|trip| Some((trip, doubt(trip)?)));
    let sampling = setup.doubtful_sampling().zip(trips.first()).map(|(key, trip)| {
        (
            trip,
            Diagnosis { field: Some(key.to_owned()), probable: true, ..at_provider(Cause::SamplingRejected) },
        )
    });
    let mut candidates = certain.chain(doubtful).chain(sampling);
    let (trip, mut found) = candidates.find(|(_, found)| notice.is_none_or(|it| is_shown_as(it, found)))?;
    if !situation.knows_entry() && depends_on_entry(&found) {
        // Their catalog may well have copied a built-in entry. Of any other, nothing is known.
        setup.entry()?;
        found.probable = true;
    }
    // Only some efforts fail, and nothing says that they chose one of those.
    found.probable |= !is_about_effort && situation.effort().is_none() && trip.asked.is_some();
    if situation.effort().is_none() && is_effort_rejected(trip) {
        found.effort = None;
    }
    Some(found)
}

fn depends_on_entry(found: &Diagnosis) -> bool {
    !matches!(
        found.detail,
        Detail::HomePath | Detail::UnknownPlatform | Detail::Config(BuildFailure::CapabilityMisplaced)
    ) && !matches!(
        found.cause,
        Cause::SamplingRejected | Cause::ForcedToolChoiceRejected | Cause::BudgetTokensRejected
    )
}

/// Whether Eigent would show this notice for that failure.
fn is_shown_as(notice: &Diagnosis, found: &Diagnosis) -> bool {
    let is_effort_422 = found.rejected_by == Some(RejectedBy::Admission)
        && matches!(found.cause, Cause::UnsupportedEffort | Cause::EffortForUnknownModel);
    match notice.detail {
        Detail::AdmissionRefused => {
            found.rejected_by == Some(RejectedBy::Admission) && (!is_effort_422 || !found.probable)
        }
        Detail::Notice(EigentNotice::Request) => found.is_from_outside(),
        Detail::Notice(_) => !is_effort_422,
        _ => is_effort_422,
    }
}

fn forgetting(situation: &Situation) -> Option<Diagnosis> {
    let lost =
        |probable| Diagnosis { detail: Detail::Silent, probable, ..at_provider(Cause::ResponsesNotStored) };
    if !can_follow(situation) {
        return None;
    }
    if !situation.knows_entry() {
        // Nothing else is known to do this on such a server.
        return platforms::forgets_responses(&situation.setup.choice.platform).then(|| lost(true));
    }
    let trip = situation.setup.trip(situation.effort());
    let is_lost = trip
        .provider_failures()
        .iter()
        .any(|it| matches!(it, ProviderFailure::TaskLost(_)));
    let is_on_responses = trip.request().is_some_and(|request| request.endpoint == Endpoint::Responses);
    let serving = situation
        .setup
        .models
        .serving_of(Some(&situation.setup.catalog), &situation.setup.choice);
    let may_be_lost = is_on_responses
        && serving.keeps_responses(&situation.setup.choice.platform).is_none()
        && !situation.setup.has_parameter("store");
    (is_lost || may_be_lost).then(|| lost(!is_lost))
}
