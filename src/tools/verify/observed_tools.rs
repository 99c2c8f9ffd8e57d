//! What Verify saw of requests with tools: whether the deployment takes them on Chat Completions, or needs
//! the other *transport*, Responses. It becomes the keys `tools` and `tools_without_effort` of a row in the
//! table of models.
//!
//! A *probe* is one test request, and `self.findings` has the answers.

use super::answer::ProbeVerdict;
use super::probe::ProbeColumn;
use super::report::VerifyReport;
use crate::upstream::eigent::{Effort, Transport};
use crate::upstream::models::ToolsWithoutEffort;

/// The probes that go to Chat Completions and offer a tool.
const CHAT_WITH_TOOLS: ProbeColumn = ProbeColumn::with_tools(Transport::Chat);

impl VerifyReport {
    /// The transport that requests with tools need, going by how Chat Completions answered tools with each of
    /// these efforts. It is `None` if those answers are mixed or missing.
    pub(super) fn transport_for_tools(&self, efforts: &[Effort]) -> Option<Transport> {
        if efforts.is_empty() {
            return None;
        }
        let probes = || efforts.iter().map(|&effort| CHAT_WITH_TOOLS.with_effort(effort));
        if probes().all(|probe| self.findings.is_accepted(probe)) {
            return Some(Transport::Chat);
        }
        let chat_rejects_all = probes().all(|probe| self.findings.is_rejected(probe));
        if chat_rejects_all && !self.would_erase_a_known_fact() {
            return Some(Transport::Responses);
        }
        None
    }

    /// Whether a row with `tools = "responses"` would say less than the table of models does.
    ///
    /// The table may say "tools need Responses, except when no effort is sent". A row replaces that whole
    /// statement. So it is written only if Verify has tried tools without an effort too.
    fn would_erase_a_known_fact(&self) -> bool {
        let table_knows_need = self.known_before().model.is_some_and(|model| model.needs_responses.is_some());
        table_knows_need && self.findings.answer(CHAT_WITH_TOOLS.without_effort()).is_none()
    }

    /// Whether tools work on Chat Completions when no effort is sent.
    pub(super) fn tools_without_effort(&self) -> Option<ToolsWithoutEffort> {
        match self.findings.verdict(CHAT_WITH_TOOLS.without_effort())? {
            ProbeVerdict::Accepted => Some(ToolsWithoutEffort::Work),
            ProbeVerdict::Rejected => Some(ToolsWithoutEffort::Fail),
            ProbeVerdict::Inconclusive => None,
        }
    }
}
