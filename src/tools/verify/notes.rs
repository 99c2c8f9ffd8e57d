//! Words the notes under the grid of answers in a Verify report. They say what the grid can't show, such as
//! why Verify stopped, and what to check for each kind of failure.
//!
//! Each cell of the grid is one *probe*, or test request. Its *column* is how it was sent, such as "Responses
//! with tools". Responses and Chat Completions are the two *transports*, or APIs, that can carry a request.

use super::answer::{ProbeAnswer, ProbeVerdict};
use super::probe::ProbeEffort;
use super::reply::ReplyMeaning;
use super::report::VerifyReport;
use crate::base::redact::Shown;
use crate::base::text::{count, join};
use crate::upstream::eigent::{NO_CATALOGS, Transport};

/// Answers with the same meaning and HTTP status, which share one note.
struct FailureGroup<'a> {
    first: &'a ProbeAnswer,
    size: usize,
}

impl VerifyReport {
    /// All the notes, in the order in which they are shown.
    pub fn notes(&self) -> Vec<Shown> {
        let mut notes = Vec::new();
        if let Some(reason) = self.findings.stopped {
            notes.push(reason.message());
        }
        if let Some(note) = self.second_turn_note() {
            notes.push(note);
        }
        if let Some(note) = self.nonsense_note() {
            notes.push(note);
        }
        if let Some(note) = self.needless_clamps_note() {
            notes.push(note);
        }
        for transport in self.plan.target.transports() {
            if self.findings.is_proven_unavailable(transport) {
                notes.push(self.missing_transport_note(transport));
            }
        }
        for group in self.failure_groups() {
            notes.push(self.failure_note(&group));
        }
        if !self.rules.release().reads_catalogs {
            notes.push(Shown::from(NO_CATALOGS));
        }
        notes
    }

    /// Names the efforts that the deployment accepts but that the entry doesn't send as asked.
    pub(super) fn needless_clamps_note(&self) -> Option<Shown> {
        let efforts = self.needlessly_clamped_efforts();
        if efforts.is_empty() {
            return None;
        }
        Some(Shown::new(format!("The deployment also takes {}, which the entry clamps.", join(efforts))))
    }

    fn missing_transport_note(&self, transport: Transport) -> Shown {
        let mut text = format!("The endpoint doesn't serve this model on {}.", transport.label());
        if transport == Transport::Chat && self.catalog_entry.is_none() {
            text += " Without an entry Eigent uses it, so tasks fail.";
        }
        Shown::new(text)
    }

    /// Groups the answers that need a note, in the order in which each kind first came.
    fn failure_groups(&self) -> Vec<FailureGroup<'_>> {
        let mut groups: Vec<FailureGroup> = Vec::new();
        for answer in &self.findings.answers {
            if !self.needs_failure_note(answer) {
                continue;
            }
            let same_kind = groups
                .iter_mut()
                .find(|group| group.first.meaning == answer.meaning && group.first.status == answer.status);
            match same_kind {
                Some(group) => group.size += 1,
                None => groups.push(FailureGroup { first: answer, size: 1 }),
            }
        }
        groups
    }

    /// Whether an answer needs more explanation than its cell in the grid gives.
    fn needs_failure_note(&self, answer: &ProbeAnswer) -> bool {
        // This probe is meant to fail, and `nonsense_note` covers it.
        if answer.probe.effort == ProbeEffort::Nonsense {
            return false;
        }
        match answer.meaning {
            ReplyMeaning::OtherComplaint => true,
            // Where another effort is accepted, the field isn't at fault, whatever the reply says.
            ReplyMeaning::EffortFieldRejected => !self.findings.accepts_some_effort(answer.probe.column),
            _ => self.findings.verdict_on(answer) == ProbeVerdict::Inconclusive,
        }
    }

    /// A note such as "3 requests, HTTP 500: The server failed. Check its log, or try again later."
    fn failure_note(&self, group: &FailureGroup) -> Shown {
        let answer = group.first;
        let mut heading = count(group.size, "request", "requests");
        if let Some(status) = answer.status {
            heading += &format!(", HTTP {status}");
        }
        let note = Shown::labelled(heading, answer.advice(&self.plan));
        with_error_text(note, answer.error_text.as_ref())
    }
}

/// Adds the endpoint's own error message to a note, if it gave one.
pub(super) fn with_error_text(note: Shown, error_text: Option<&Shown>) -> Shown {
    match error_text {
        Some(error_text) => note + " It said: " + error_text,
        None => note,
    }
}
