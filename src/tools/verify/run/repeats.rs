//! Asking again, so that no verdict rests on one bad answer.

use super::{Event, Prober};
use crate::tools::verify::plan::Turn;
use crate::tools::verify::reply::{NetworkFailure, ReplyMeaning};
use crate::tools::verify::{Level, ProbeAnswer, Stop};

/// A fault that may pass, and that wasn't waited out when it came.
fn is_worth_repeating(answer: &ProbeAnswer) -> bool {
    match answer.reading {
        ReplyMeaning::ServerError => answer.status.is_some_and(|status| status >= 300),
        ReplyMeaning::NoAnswer => true,
        ReplyMeaning::Failed(failure) => {
            matches!(failure, NetworkFailure::Broken | NetworkFailure::Timeout | NetworkFailure::NoConnection)
        }
        _ => false,
    }
}

impl Prober<'_> {
    /// Repeats the requests that got no answer on a transport that works, until one fails a second time.
    pub(super) fn repeat_unanswered(&mut self) -> Result<(), Stop> {
        let mut unanswered = Vec::new();
        for answer in &self.findings.answers {
            if is_worth_repeating(answer) && self.findings.serves(answer.probe.column.transport) {
                unanswered.push(answer.probe);
            }
        }
        for probe in unanswered {
            if self.has_lasting_fault || !self.take_spare() {
                break;
            }
            self.step(probe)?;
            self.has_lasting_fault = self.findings.answer(probe).is_some_and(is_worth_repeating);
        }
        Ok(())
    }

    /// A budget that runs out mid-run looks like rejected efforts. So if nothing has passed since a rejection that names no
    /// cause, a request that did pass is sent again.
    pub(super) fn repeat_an_accepted_request(&mut self) -> Result<(), Stop> {
        let answers = &self.findings.answers;
        let Some(last) = answers.iter().rposition(|answer| answer.reading == ReplyMeaning::Accepted) else {
            return Ok(());
        };
        let is_unexplained = |answer: &ProbeAnswer| {
            answer.probe.level.is_effort() && answer.reading == ReplyMeaning::OtherComplaint
        };
        let probe = answers[last].probe;
        if answers[last..].iter().any(is_unexplained)
            && self.take_spare()
            && self.ask(probe, Turn::Only)?.0.reading.is_open_rejection()
        {
            self.tell(Event::Contradicted(probe));
        }
        Ok(())
    }

    /// One answer may be a slip, and behind a load balancer the next request goes to another deployment. Rejections of an
    /// effort that passed elsewhere are the likeliest to show either.
    pub(super) fn repeat_rejected(&mut self) -> Result<(), Stop> {
        let findings = &self.findings;
        let accepted = || {
            findings
                .answers
                .iter()
                .filter(|answer| answer.reading == ReplyMeaning::Accepted)
                .map(|answer| answer.probe)
        };
        let passed = |level: Level| accepted().any(|other| other.level == level);
        let stands_out = |answer: &&ProbeAnswer| {
            answer.reading.is_open_rejection()
                && (passed(answer.probe.level) || answer.probe.level == Level::NoEffort)
                && accepted().any(|other| other.column == answer.probe.column && other.level.is_effort())
        };
        let mut repeats: Vec<_> =
            findings.answers.iter().filter(stands_out).map(|answer| answer.probe).collect();
        let rejected = findings
            .answers
            .iter()
            .filter(|answer| answer.probe.level.is_effort() && findings.rejects_effort(answer));
        if let Some(probe) = rejected.map(|answer| answer.probe).min_by_key(|probe| !passed(probe.level)) {
            repeats.extend(std::iter::repeat_n(probe, if passed(probe.level) { 3 } else { 2 }));
        }
        for probe in repeats {
            if self.take_spare() && self.ask(probe, Turn::Only)?.0.reading == ReplyMeaning::Accepted {
                self.tell(Event::Contradicted(probe));
                break;
            }
        }
        Ok(())
    }
}
