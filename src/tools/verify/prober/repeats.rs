//! Sends some *probes* (test requests) again, so that no verdict rests on one bad answer. There are three
//! rounds:
//!
//! 1. `repeat_unanswered`: a probe that got no answer is sent again, and the new answer replaces the fault.
//! 2. `repeat_an_accepted_request`: a request that worked is sent again, to see that it still does.
//! 3. `repeat_rejected`: a rejected probe is sent again, to see that it is still rejected.
//!
//! Rounds 2 and 3 *cross-check* an answer. The first answer stays the recorded one, and the new one can only
//! show a contradiction, as when `max` is rejected once and then accepted.
//!
//! A rejection is *ambiguous* if it names neither the effort nor the tools, like a bare "Bad request" or "Not
//! found". Each repeat uses up one of the deployment's few spare requests, and is left out when none is left.

use super::state::Prober;
use super::suspect_rejections::rejections_to_repeat;
use crate::tools::verify::answer::{Event, ProbeAnswer, StopReason};
use crate::tools::verify::findings::Findings;
use crate::tools::verify::probe::Probe;
use crate::tools::verify::reply::{NetworkFailure, ReplyMeaning};
use crate::tools::verify::request::Turn;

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
        .filter(|answer| {
            is_temporary_fault(answer) && findings.has_accepted_on(answer.probe.column.transport)
        })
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
