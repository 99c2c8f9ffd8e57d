//! The cures for each cause, tried against the customer's setup and put in order.

pub(super) mod admission;
pub(super) mod client;
mod entries;
pub(super) mod notice;
mod plan;
pub(super) mod provider;
pub(super) mod resume;
pub(super) mod settings;
pub(super) mod silence;

pub use plan::{CurePlanner, Situation};

use super::cure::{Advice, Cure, Harm, InfoRequest, Reach};
use super::explanation::CaseRemark;
use super::finding::{Cause, Detail};
use super::material::PieceKind;
use crate::upstream::platforms::Client;

pub fn plan<'a>(of: &'a Situation<'a>) -> CurePlanner<'a> {
    let mut plan = CurePlanner::new(of);
    (of.finding.cause.row().cures)(&mut plan);
    // Trials are lenient with an unknown platform, and find no cure while the client fails anyway.
    let rests_on_client = plan.cures.iter().all(Cure::is_request)
        || (of.client() == Some(Client::Unknown) && plan.cures.iter().any(|cure| cure.proposal.is_some()));
    if let Some(setup) = of.setup().filter(|_| {
        rests_on_client && !matches!(of.finding.cause, Cause::Unrecognized | Cause::DetailsHidden)
    }) {
        plan.ranked(Reach::Needed, |plan| client::failing(plan, &setup) || provider::failing(plan, &setup));
    }
    if plan.cures.is_empty() {
        plan.ask(InfoRequest::Diagnostics);
    }
    plan.cures.sort_by_key(|cure| (cure.reach, cure.harm));
    tick(&mut plan.cures);
    plan
}

/// The cure that leads, and the requests unless it is enough by itself.
fn tick(cures: &mut [Cure]) {
    let first = cures.iter().position(|cure| cure.reach == Reach::Needed);
    // Giving up is no addition to a step that ends the failure.
    let lead = cures.iter().position(|cure| {
        cure.reach > Reach::Needed
            && cure.reach < if first.is_some() { Reach::Perhaps } else { Reach::Request }
    });
    let is_whole = lead.or(first).is_some_and(|at| cures[at].action.is_whole());
    for (at, cure) in cures.iter_mut().enumerate() {
        cure.is_ticked = [first, lead].contains(&Some(at)) || cure.is_request() && !is_whole;
    }
}

pub(super) fn unrecognized(plan: &mut CurePlanner) {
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
