//! Sends some probes (test requests) again, so that no verdict rests on one bad answer. For example, if `max`
//! is rejected once and accepted on a repeat, that is reported as a contradiction.
//!
//! Each repeat uses up one of the deployment's spare requests, and is left out when none is left.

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
    /// Repeats the requests that got no answer on a transport that works, until one fails a second time.
    pub(super) fn repeat_unanswered(&mut self) -> Result<(), StopReason> {
        let mut unanswered = Vec::new();
        for answer in &self.findings.answers {
            if is_temporary_fault(answer) && self.findings.serves(answer.probe.column.transport) {
                unanswered.push(answer.probe);
            }
        }

        for probe in unanswered {
            // Once a request has gone unanswered twice, repeating others would waste the spare requests.
            if self.has_lasting_fault || !self.take_spare_request() {
                break;
            }
            // `probe` records the new answer in place of the fault.
            self.probe(probe)?;
            self.has_lasting_fault = self.findings.answer(probe).is_some_and(is_temporary_fault);
        }
        Ok(())
    }

    /// Repeats the last accepted request, if a rejection that names no cause (`OtherComplaint`) came after
    /// it. A spending limit that is reached between two probes would otherwise look like rejected efforts.
    pub(super) fn repeat_an_accepted_request(&mut self) -> Result<(), StopReason> {
        let answers = &self.findings.answers;
        let Some(last_accepted_index) = answers.iter().rposition(ProbeAnswer::is_accepted) else {
            return Ok(());
        };
        let probe = answers[last_accepted_index].probe;
        // Only Eigent's five efforts count, and not a probe with a nonsense word or with no effort.
        let has_later_complaint = answers[last_accepted_index..].iter().any(|answer| {
            answer.probe.effort.is_one_of_the_five() && answer.meaning == ReplyMeaning::OtherComplaint
        });
        if !has_later_complaint || !self.take_spare_request() {
            return Ok(());
        }

        let answer = self.cross_check(probe)?;
        // If what worked before is rejected now, the later rejections may not be about their efforts.
        if answer.meaning.is_ambiguous_rejection() {
            self.report(Event::Contradicted(probe));
        }
        Ok(())
    }

    /// Repeats some rejected requests, and reports a contradiction if one is accepted this time. One answer
    /// may be a slip, and behind a load balancer the next request goes to another deployment.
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

/// Whether the answer is a fault that may go away by itself, and that wasn't retried when it came.
fn is_temporary_fault(answer: &ProbeAnswer) -> bool {
    match answer.meaning {
        // A server error inside a 200 reply has been retried already.
        ReplyMeaning::ServerError => answer.status.is_some_and(|status| status >= 300),
        ReplyMeaning::NotFromModel => true,
        ReplyMeaning::Failed(failure) => {
            matches!(failure, NetworkFailure::Broken | NetworkFailure::Timeout | NetworkFailure::NoConnection)
        }
        _ => false,
    }
}

/// The probes to send again: each surprising rejection once, and then one rejected effort several times.
fn rejections_to_repeat(findings: &Findings) -> Vec<Probe> {
    let mut repeats = Vec::new();
    let mut rejected_for_effort = Vec::new();
    for answer in &findings.answers {
        if is_surprising_rejection(findings, answer) {
            repeats.push(answer.probe);
        }
        if answer.probe.effort.is_one_of_the_five() && findings.is_rejected_for_effort(answer) {
            rejected_for_effort.push(answer.probe);
        }
    }

    // The rejection of an effort that was accepted elsewhere is the likeliest to be a slip.
    let likeliest_slip = rejected_for_effort
        .iter()
        .find(|probe| is_accepted_anywhere(findings, probe.effort));
    if let Some(&probe) = likeliest_slip {
        repeats.extend([probe; REPEATS_IF_ACCEPTED_ELSEWHERE]);
    } else if let Some(&probe) = rejected_for_effort.first() {
        repeats.extend([probe; REPEATS_IF_ACCEPTED_NOWHERE]);
    }
    repeats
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
