//! Eigent's general notices: what each can stand for is tested against the case.

use super::plan::CurePlanner;
use super::{admission, client, resume};
use crate::tools::explain::cure::{Advice, Harm, InfoRequest};
use crate::tools::explain::explanation::{Check, Insight, Suspect};
use crate::tools::explain::finding::{Detail, EigentNotice};
use crate::tools::explain::material::PieceKind;
use crate::upstream::eigent::resume::Verdict;

pub fn general(plan: &mut CurePlanner) {
    let of = plan.of;
    let suspects: &[_] = match of.finding.detail {
        _ if !of.rules.release().reads_catalogs => &[],
        Detail::Notice(EigentNotice::Task) => {
            &[Suspect::InvalidCatalog, Suspect::BadOverride, Suspect::ClientFailure, Suspect::ChangedDigest]
        }
        Detail::AdmissionRefused => &[Suspect::InvalidCatalog, Suspect::BadOverride],
        Detail::Notice(EigentNotice::Resume) => &[Suspect::InvalidCatalog, Suspect::ChangedDigest],
        _ => &[],
    };
    let mut checks: Vec<Check> = Vec::new();
    for &suspect in suspects {
        // Eigent stops at the first of these, so a later one is not what the customer saw.
        if checks.iter().all(|check| check.holds != Some(true)) {
            let holds = test(plan, suspect);
            checks.push(Check { suspect, holds, insight: std::mem::take(&mut plan.insight) });
        }
    }
    let is_open = |suspect| checks.iter().any(|check| check.suspect == suspect && check.holds.is_none());
    if of.finding.detail == Detail::Notice(EigentNotice::Resume) {
        plan.advise(Advice::NewMessage, Harm::None);
    }
    if checks.iter().all(|check| check.holds != Some(true)) {
        let has_log = of.evidence.has(PieceKind::Log);
        if of.finding.detail == Detail::AdmissionRefused {
            plan.ask(InfoRequest::Message);
        } else if !has_log {
            plan.ask(InfoRequest::Diagnostics);
        }
        // A refused catalog leaves nothing in the log.
        if is_open(Suspect::InvalidCatalog) {
            plan.ask_for_catalog();
        }
        if has_log && !of.evidence.has(PieceKind::Journal) {
            plan.ask(InfoRequest::Journal);
        }
        plan.ask_for_names();
        if plan.cures.is_empty() {
            plan.ask(InfoRequest::FreshDiagnostics);
        }
    }
    plan.insight = Insight::Checks(checks);
}

/// Whether the suspect holds, adding its cures if so.
fn test(plan: &mut CurePlanner, suspect: Suspect) -> Option<bool> {
    let (of, evidence) = (plan.of, plan.of.evidence);
    let is_built_in = evidence.report.is_some_and(|report| report.uses_built_in());
    let is_catalog_known = evidence.catalog.is_some() || is_built_in;
    match suspect {
        Suspect::InvalidCatalog => {
            let reported = evidence.report.and_then(|report| {
                (!report.faults().is_empty())
                    .then_some(true)
                    .or((report.is_accepted() || is_built_in).then_some(false))
            });
            let holds = evidence.catalog.as_ref().map(|file| file.is_refused()).max(reported)?;
            if holds {
                admission::catalog(plan);
            }
            Some(holds)
        }
        Suspect::BadOverride => {
            let file = evidence.override_file.as_ref()?;
            let scope = of.facts.selection().map(|selection| selection.scope());
            let holds = file.is_refused() || evidence.override_entry?.scope != scope?;
            if holds {
                admission::bad_override(plan);
            }
            Some(holds)
        }
        Suspect::ClientFailure => {
            let setup = of.setup().filter(|setup| is_catalog_known || setup.entry().is_none())?;
            plan.insight = Insight::Trips(vec![setup.real_trip(None)]);
            Some(client::failing(plan, &setup)).filter(|holds| *holds || is_catalog_known)
        }
        Suspect::ChangedDigest => {
            let is_blocked = |run: &std::sync::Arc<crate::upstream::eigent::resume::Run>| {
                run.predict(Some(of.catalog()), of.rules) == Some(Verdict::Blocked)
            };
            let of_runs =
                || evidence.runs.filter(|_| is_catalog_known).map(|runs| runs.iter().any(is_blocked));
            let holds = evidence.catalog.as_ref().and_then(|_| resume::blame(plan)).or_else(of_runs)?;
            if holds {
                plan.advise(Advice::NewMessage, Harm::None);
                if evidence.earlier.is_none() {
                    plan.ask(InfoRequest::EarlierCatalog);
                }
            }
            Some(holds)
        }
    }
}
