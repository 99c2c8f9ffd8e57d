//! Sends some *probes* (test requests) again, so that no verdict rests on one bad answer. For example, if
//! `max` is rejected once and accepted on a repeat, that is reported as a contradiction.
//!
//! - A probe that got no answer is sent again, and the new answer replaces the fault.
//! - An accepted or a rejected probe is *cross-checked*. Its first answer stays the recorded one, and the new
//!   one can only show a contradiction.
//!
//! Each repeat uses up one of the deployment's few spare requests, and is left out when none is left.

use super::state::Prober;
use crate::tools::verify::answer::{Event, ProbeAnswer, StopReason};
use crate::tools::verify::findings::Findings;
use crate::tools::verify::probe::{Probe, ProbeEffort};
use crate::tools::verify::reply::{NetworkFailure, ReplyMeaning};
use crate::tools::verify::request::Turn;

/// How often one rejected effort is repeated, depending on whether another request with that effort was
/// accepted.
const REPEATS_IF_ACCEPTED_ELSEWHERE: usize = 3;
const REPEATS_IF_ACCEPTED_NOWHERE: usize = 2;

impl Prober<'_> {
    /// Repeats the probes that got no answer, until one of them fails a second time.
    pub(super) fn repeat_unanswered(&mut self) -> Result<(), StopReason> {
        for probe in unanswered_probes(&self.findings) {
            // Once a request has gone unanswered twice, repeating others would waste the spare requests.
            if self.has_lasting_fault || !self.take_spare_request() {
                break;
            }
            // This sends the probe, and records the new answer in place of the fault.
            self.probe(probe)?;
            self.has_lasting_fault = self.findings.answer(probe).is_some_and(is_temporary_fault);
        }
        Ok(())
    }

    /// Cross-checks the last accepted probe, if a rejection that names no cause came after it. A spending
    /// limit that is reached between two probes would otherwise look like rejected efforts.
    pub(super) fn repeat_an_accepted_request(&mut self) -> Result<(), StopReason> {
        let Some(probe) = last_accepted_before_complaint(&self.findings) else {
            return Ok(());
        };
        if !self.take_spare_request() {
            return Ok(());
        }
        let answer = self.cross_check(probe)?;
        // If what worked before is rejected now, the later rejections may not be about their efforts.
        if answer.meaning.is_ambiguous_rejection() {
            self.report(Event::Contradicted(probe));
        }
        Ok(())
    }

    /// Cross-checks some rejected probes, until one is accepted this time. One answer may be a slip, and
    /// behind a load balancer the next request goes to another deployment.
    pub(super) fn repeat_rejected(&mut self) -> Result<(), StopReason> {
        for probe in rejections_to_repeat(&self.findings) {
            if !self.take_spare_request() {
                break;
            }
            let answer = self.cross_check(probe)?;
            if answer.is_accepted() {
                self.report(Event::Contradicted(probe));
                break;
            }
        }
        Ok(())
    }

    /// Sends a probe again, outside any conversation. Its earlier answer stays the recorded one.
    fn cross_check(&mut self, probe: Probe) -> Result<ProbeAnswer, StopReason> {
        Ok(self.send(probe, Turn::Only)?.answer)
    }
}

/// The probes that met a temporary fault, on a transport (an API) that has accepted some other probe.
fn unanswered_probes(findings: &Findings) -> Vec<Probe> {
    findings
        .answers
        .iter()
        .filter(|answer| is_temporary_fault(answer) && findings.serves(answer.probe.column.transport))
        .map(|answer| answer.probe)
        .collect()
}

/// Whether the answer is a fault that may go away by itself, and that wasn't retried when it came.
fn is_temporary_fault(answer: &ProbeAnswer) -> bool {
    match answer.meaning {
        // A server error inside a 200 reply has been retried already.
        ReplyMeaning::ServerError => answer.status.is_some_and(|status| status >= 300),
        // An example is a stream that breaks off.
        ReplyMeaning::NotFromModel => true,
        ReplyMeaning::Failed(failure) => {
            matches!(failure, NetworkFailure::Broken | NetworkFailure::Timeout | NetworkFailure::NoConnection)
        }
        _ => false,
    }
}

/// The last accepted probe, if one of Eigent's five efforts was rejected after it in words that name no cause
/// (`OtherComplaint`). A later probe with a made-up effort, or with none, doesn't count.
fn last_accepted_before_complaint(findings: &Findings) -> Option<Probe> {
    let answers = &findings.answers;
    let last_accepted = answers.iter().rposition(ProbeAnswer::is_accepted)?;
    let has_later_complaint = answers[last_accepted..].iter().any(|answer| {
        answer.probe.effort.is_one_of_the_five() && answer.meaning == ReplyMeaning::OtherComplaint
    });
    has_later_complaint.then_some(answers[last_accepted].probe)
}

/// The probes to cross-check: each surprising rejection once, and then one rejected effort several times.
fn rejections_to_repeat(findings: &Findings) -> Vec<Probe> {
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
