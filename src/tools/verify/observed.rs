//! Writes all that Verify saw of a deployment as the *observed row*, a row for Modelcap's table of what each
//! model takes. `new_facts` picks from it what the table didn't know.
//!
//! For example, if `low` and `high` were accepted, `medium` timed out and the rest were rejected, the row has
//! `efforts = ["low", "high"]` and `disputed = ["medium"]`. A field that is `None` says nothing.
//!
//! A *probe* is one test request, and `self.findings` has the answers. A *transport* is the API that carries
//! a request: Chat Completions or Responses. `self.plan` says which deployment was asked.

use super::report::VerifyReport;
use super::routing::Routing;
use crate::upstream::eigent::{Effort, Entry, Transport};
use crate::upstream::models::{ModelRow, Models, Serving};

/// The efforts that weren't rejected on an entry's transports.
#[derive(Default)]
struct ObservedEfforts {
    /// These were accepted both with and without tools.
    accepted: Vec<Effort>,
    /// These lack a clear answer. A row lists them as `disputed`.
    unsettled: Vec<Effort>,
}

impl VerifyReport {
    /// Returns `models` with the observed row added, which beats whatever else they say of this deployment.
    pub fn add_observed_row_to(&self, models: Models) -> Models {
        match self.observed_row() {
            Some(row) => models.with_observed(self.plan.target.scope(), row),
            None => models,
        }
    }

    /// The observed row. It is `None` if the run settled too little: no catalog entry fits the answers, and
    /// yet the deployment isn't shown to reject every effort.
    pub(super) fn observed_row(&self) -> Option<ModelRow> {
        match &self.fitting_entry {
            Some(entry) => Some(self.row_with_efforts(entry)),
            // The deployment rejects every effort.
            None if self.needs_no_entry() => Some(ModelRow { efforts: Some(Vec::new()), ..self.named_row() }),
            None => None,
        }
    }

    /// The row of a deployment whose answers `entry` fits.
    fn row_with_efforts(&self, entry: &Entry) -> ModelRow {
        let efforts = self.observed_efforts(entry);
        let tools = self.transport_for_tools(&efforts.accepted);
        ModelRow {
            efforts: Some(efforts.accepted),
            disputed: Some(efforts.unsettled),
            // These two say which transport a request with tools needs, and whether that holds without an
            // effort.
            tools,
            tools_without_effort: self.tools_without_effort(),
            // This is never `Some(false)`, which would add nothing to `tools`.
            responses_only: self.findings.is_proven_unavailable(Transport::Chat).then_some(true),
            chat_only: self.is_chat_only(),
            // This says whether the server remembers a conversation's first turn on Responses.
            keeps_responses: self.findings.keeps_responses(&self.plan),
            ..self.named_row()
        }
    }

    /// A row with only the deployment's name and the source.
    fn named_row(&self) -> ModelRow {
        let target = &self.plan.target;
        ModelRow {
            name: format!("{}/{}", target.platform, target.model),
            sources: vec!["Verify".to_owned()],
            ..ModelRow::default()
        }
    }

    fn observed_efforts(&self, entry: &Entry) -> ObservedEfforts {
        // The routing is the entry's pair of transports: one for requests with tools, and one for the others.
        let routing = Routing::of_entry(entry);
        let mut efforts = ObservedEfforts::default();
        for effort in Effort::ALL {
            let with_and_without_tools = routing.columns().map(|column| column.with_effort(effort));
            if with_and_without_tools.into_iter().all(|probe| self.findings.is_accepted(probe)) {
                efforts.accepted.push(effort);
            } else if !routing.rejects(&self.findings, effort) {
                efforts.unsettled.push(effort);
            }
        }
        efforts
    }

    /// Whether the server lacks Responses, or `None` if the answers don't show it either way.
    fn is_chat_only(&self) -> Option<bool> {
        if self.findings.has_accepted_on(Transport::Responses) {
            return Some(false);
        }
        self.findings.is_proven_unavailable(Transport::Responses).then_some(true)
    }

    /// What was known of the deployment before the run.
    pub(super) fn known_before(&self) -> Serving {
        self.models.serving(&self.plan.target.scope(), self.entry_revision())
    }

    /// The revision of the entry that fits, or else of the catalog's entry. A revision can name the model
    /// that the deployment runs, as `runs_gpt-6-luna_1` does.
    pub(super) fn entry_revision(&self) -> Option<&str> {
        let entry = self.fitting_entry.as_ref().or(self.catalog_entry.as_deref())?;
        Some(&entry.revision)
    }
}
