//! Says what should become of a deployment's catalog entry, now that Verify's test requests are answered.
//!
//! The entry that *fits* is the one that Verify has worked out from the answers, which are in `findings`. For
//! example, if the catalog's entry sends `max` and that was rejected, the entry that fits doesn't send it,
//! and `changed_entry` returns that entry.

use super::answer::ProbeAnswer;
use super::probe::ProbeEffort;
use super::report::VerifyReport;
use super::routing::Routing;
use crate::catalog::document::{Edit, entry_after_edits};
use crate::upstream::eigent::{Effort, Entry, Transport};

impl VerifyReport {
    /// The entry that fits, unless the catalog has exactly that entry already.
    pub fn changed_entry(&self) -> Option<&Entry> {
        self.fitting_entry
            .as_ref()
            .filter(|&entry| self.catalog_entry.as_deref() != Some(entry))
    }

    /// Whether the deployment rejects every effort, on every transport that was tried.
    pub fn needs_no_entry(&self) -> bool {
        let findings = &self.findings;
        if !findings.is_complete() || findings.contradiction().is_some() {
            return false;
        }
        let with_effort: Vec<&ProbeAnswer> = findings
            .answers
            .iter()
            .filter(|answer| answer.probe.effort != ProbeEffort::NoEffort)
            .collect();
        // At least one rejection must be about the effort, and not about the tools or the transport.
        with_effort.iter().all(|answer| findings.is_rejected(answer.probe))
            && with_effort.iter().any(|answer| findings.is_rejected_for_effort(answer))
    }

    /// Whether the entry that fits works only with `"store": false` in Model Parameters, because it sends
    /// tools on Responses to a server that keeps no responses.
    pub fn needs_store_off(&self) -> bool {
        let Some(entry) = &self.fitting_entry else {
            return false;
        };
        let sends_tools_on_responses = Routing::of_entry(entry).with_tools == Transport::Responses;
        sends_tools_on_responses && self.findings.keeps_responses(&self.plan) == Some(false)
    }

    /// The efforts that the deployment accepts, but that the entry which fits doesn't send as asked. An
    /// example is an accepted `max` that the entry sends as `high`.
    pub fn needlessly_clamped_efforts(&self) -> Vec<Effort> {
        let Some(entry) = &self.fitting_entry else {
            return Vec::new();
        };
        // These were accepted with tools and without, on the transports that the entry uses.
        let mut efforts = Routing::of_entry(entry).accepted_efforts(&self.findings);
        efforts.retain(|&effort| entry.mapping.get(effort) != Some(effort));
        efforts
    }

    /// The entry that fits, changed to send every accepted effort as asked.
    pub(super) fn entry_without_needless_clamps(&self) -> Option<Entry> {
        let entry = self.fitting_entry.as_ref()?;
        entry_after_edits(entry, self.needlessly_clamped_efforts().into_iter().map(Edit::SendAsAsked))
    }
}
