//! Words what Verify has learned by sending the made-up effort `nonsense`. An endpoint that reads the effort
//! rejects it.
//!
//! It is sent in only one *column*, which is a way of sending, such as "Responses with tools". So the other
//! *transport*, here Chat Completions, may still be in doubt afterwards.

use super::probe::ProbeEffort;
use super::report::VerifyReport;
use crate::base::redact::Shown;
use crate::upstream::eigent::Transport;

impl VerifyReport {
    /// A warning if the endpoint may be ignoring the effort.
    pub(super) fn nonsense_note(&self) -> Option<Shown> {
        let nonsense_column = self.findings.nonsense_answer()?.probe.column;
        let column_label = nonsense_column.label();
        if self.findings.ignores_effort() {
            return Some(Shown::new(format!(
                "A nonsense effort was accepted on {column_label}. The endpoint may ignore the field, \
                 or a gateway may drop it, so what was accepted there shows no effort."
            )));
        }

        let doubtful_transport = self
            .plan
            .target
            .transports()
            .find(|&transport| self.may_ignore_effort(transport))?;
        let text = if doubtful_transport == nonsense_column.transport {
            format!(
                "The nonsense effort got no clear answer on {column_label}, \
                 so the endpoint may ignore the field there."
            )
        } else {
            format!(
                "A nonsense effort was turned away on {column_label}. It wasn't tried on {}.",
                doubtful_transport.label()
            )
        };
        Some(Shown::new(text))
    }

    /// Whether this transport has accepted an effort without ever showing that it reads the field.
    fn may_ignore_effort(&self, transport: Transport) -> bool {
        let mut answers = self.findings.answers_on(transport);
        let accepted_an_effort =
            answers.any(|answer| answer.is_accepted() && answer.probe.effort != ProbeEffort::NoEffort);
        accepted_an_effort && !self.findings.reads_effort(transport)
    }
}
