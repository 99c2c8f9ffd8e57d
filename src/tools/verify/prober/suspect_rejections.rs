//! Picks the rejected *probes*, or test requests, that are worth sending again.
//!
//! A server may reject one request by a slip, and behind a load balancer the next may go to another
//! deployment. Requests are limited, so only the rejections that are likeliest to be wrong are repeated.

use crate::tools::verify::answer::ProbeAnswer;
use crate::tools::verify::findings::Findings;
use crate::tools::verify::probe::{Probe, ProbeEffort};

/// How often one rejected effort is repeated, depending on whether another request with that effort was
/// accepted.
const REPEATS_IF_ACCEPTED_ELSEWHERE: usize = 3;

const REPEATS_IF_ACCEPTED_NOWHERE: usize = 2;

/// The probes to cross-check: each surprising rejection once, and then one rejected effort several times.
pub(super) fn rejections_to_repeat(findings: &Findings) -> Vec<Probe> {
    let mut repeats: Vec<Probe> = findings
        .answers
        .iter()
        .filter(|answer| is_surprising_rejection(findings, answer))
        .map(|answer| answer.probe)
        .collect();
    repeats.extend(repeats_of_one_rejected_effort(findings));
    repeats
}

/// Picks one probe that was rejected because of its effort, and lists it as often as it is to be sent.
fn repeats_of_one_rejected_effort(findings: &Findings) -> Vec<Probe> {
    let rejected: Vec<Probe> = findings
        .answers
        .iter()
        .filter(|answer| answer.probe.effort.is_one_of_the_five() && findings.is_rejected_for_effort(answer))
        .map(|answer| answer.probe)
        .collect();

    // The rejection of an effort that was accepted elsewhere is the likeliest to be a slip.
    if let Some(&probe) = rejected.iter().find(|probe| is_accepted_anywhere(findings, probe.effort)) {
        return vec![probe; REPEATS_IF_ACCEPTED_ELSEWHERE];
    }
    match rejected.first() {
        Some(&probe) => vec![probe; REPEATS_IF_ACCEPTED_NOWHERE],
        None => Vec::new(),
    }
}

/// Whether a request was rejected without a clear cause, although neither its effort nor its column (its
/// transport and tools) seems to be at fault. An example is `high` with tools, when `high` without tools and
/// `low` with tools were both accepted.
fn is_surprising_rejection(findings: &Findings, answer: &ProbeAnswer) -> bool {
    if !answer.meaning.is_ambiguous_rejection() {
        return false;
    }
    let probe = answer.probe;
    let effort_seems_fine =
        probe.effort == ProbeEffort::NoEffort || is_accepted_anywhere(findings, probe.effort);
    effort_seems_fine && findings.accepts_some_effort(probe.column)
}

fn is_accepted_anywhere(findings: &Findings, effort: ProbeEffort) -> bool {
    findings
        .answers
        .iter()
        .any(|answer| answer.is_accepted() && answer.probe.effort == effort)
}
