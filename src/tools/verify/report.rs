//! Compares a deployment's answers with what Eigent would send it under a given catalog, and says whether
//! tasks would fail. For example, they fail if the catalog sends `max` and the probe with `max` was rejected.
//!
//! A *probe* is one of Verify's test requests, and [`Findings`] holds the answers so far. A *transport* is
//! the API that carries a request: Chat Completions or Responses.
//!
//! What should become of the entry is in `entry_change`, and the report's wording is in `summary`, `notes`
//! and `blocks`.

use std::sync::Arc;

use super::answer::{ProbeAnswer, ProbeVerdict};
use super::findings::Findings;
use super::fit::{NoFitReason, fitting_entry};
use super::plan::ProbePlan;
use super::probe::{Probe, probes_sent_by_eigent};
use super::reply::ReplyMeaning;
use crate::upstream::eigent::{Catalog, Entry, ModelChoice, Rules, Transport};
use crate::upstream::models::Models;
use crate::upstream::wire::{EffortGrid, EigentResult};

/// The report on one deployment. It is cheap enough to make before the first answer, and again after each
/// one.
#[derive(Clone, Debug, PartialEq)]
pub struct VerifyReport {
    pub plan: ProbePlan,
    pub findings: Findings,
    /// The behaviour of the Eigent release that the report is for.
    pub rules: Rules,
    /// The entry that the catalog has for this model.
    pub catalog_entry: Option<Arc<Entry>>,
    /// The probes that match what Eigent sends with this catalog and ordinary settings.
    pub probes_in_use: Vec<Probe>,
    /// The transport on which Eigent sends a task's tools, with an effort or without.
    pub task_transport: Option<Transport>,
    /// Why Eigent's client fails before it sends anything, if it does.
    pub client_failure: Option<String>,
    /// The entry that fits the answers.
    pub fitting_entry: Option<Entry>,
    /// Why no entry fits. This is set exactly when there is no fitting entry.
    pub no_fit: Option<NoFitReason>,
    /// What was known of models before Verify started.
    pub(super) models: Models,
}

impl VerifyReport {
    pub fn new(
        plan: &ProbePlan,
        findings: &Findings,
        catalog: &Catalog,
        rules: &Rules,
        models: &Models,
    ) -> Self {
        let scope = plan.target.scope();
        // The grid simulates Eigent's request for every effort. The table of models affects only what the
        // provider does with a request, which isn't used here, so the built-in table is enough.
        let eigent_grid =
            EffortGrid::new(Some(catalog), &ModelChoice::of_scope(&scope), rules, Models::built_in());
        let catalog_entry = catalog.get(&scope).cloned();
        let fit = fitting_entry(plan, findings, catalog_entry.as_deref(), models);
        Self {
            plan: plan.clone(),
            findings: findings.clone(),
            rules: rules.clone(),
            catalog_entry,
            probes_in_use: probes_sent_by_eigent(&eigent_grid),
            task_transport: eigent_grid.capability().map(|capability| capability.transport),
            client_failure: failure_before_sending(&eigent_grid),
            no_fit: fit.as_ref().err().copied(),
            fitting_entry: fit.ok(),
            models: models.clone(),
        }
    }

    /// The report on the same answers, as it would be once the catalog has the entry that fits.
    pub fn with_fitting_entry(&self) -> Self {
        self.with_catalog_entry(self.fitting_entry.as_ref())
    }

    /// The report on the same answers, for a catalog that has only this entry, or none.
    pub(super) fn with_catalog_entry(&self, entry: Option<&Entry>) -> Self {
        let catalog = Catalog::new(String::new(), entry.cloned().map(Arc::new));
        Self::new(&self.plan, &self.findings, &catalog, &self.rules, &self.models)
    }
}

/// The first reason why one of the grid's requests is never sent: the client fails, or Eigent stops the
/// request because its model is named by a path in a home folder.
fn failure_before_sending(grid: &EffortGrid) -> Option<String> {
    grid.simulations()
        .filter(|simulation| {
            simulation.client_failure().is_some() || simulation.eigent_result == EigentResult::NameHasHomePath
        })
        .find_map(|simulation| simulation.client_reason())
}

/// What happens with the catalog as it is.
impl VerifyReport {
    /// Whether tasks would fail, or `None` if that isn't settled. It is `Some(false)` only if everything that
    /// Eigent would send was accepted.
    pub fn tasks_fail(&self) -> Option<bool> {
        // After a wrong URL or key, for example, the answers say nothing about the model.
        if !self.findings.has_reached_model() {
            return None;
        }
        if self.has_proof_of_failure() {
            return Some(true);
        }
        if self.has_all_answers() { Some(false) } else { None }
    }

    /// Whether a task is known to fail: in Eigent's client, at the endpoint, or after its first tool call.
    fn has_proof_of_failure(&self) -> bool {
        self.client_failure.is_some()
            || self
                .task_transport
                .is_some_and(|transport| self.findings.is_proven_unavailable(transport))
            || !self.rejected_probes_in_use().is_empty()
            || self.survives_tool_call() == Some(false)
    }

    /// Whether the run went to its end, and got a clear and consistent answer to all that a task depends on.
    fn has_all_answers(&self) -> bool {
        self.findings.is_complete()
            && self.unsettled_probes().is_empty()
            && self.survives_tool_call().is_some()
            && self.findings.contradiction().is_none()
    }

    /// The probes that Eigent would send and that the endpoint rejects.
    pub(super) fn rejected_probes_in_use(&self) -> Vec<Probe> {
        self.probes_in_use
            .iter()
            .copied()
            .filter(|&probe| self.is_rejected_by_endpoint(probe))
            .collect()
    }

    fn is_rejected_by_endpoint(&self, probe: Probe) -> bool {
        // A probe that got both answers is a contradiction, which is reported by itself.
        if self.findings.contradicted == Some(probe) {
            return false;
        }
        let Some(answer) = self.findings.answer(probe) else {
            return false;
        };
        // An old API version is no evidence against the entry, but it fails the request all the same.
        answer.meaning == ReplyMeaning::OldApiVersion || self.findings.is_rejected(probe)
    }

    /// The probes that Eigent would send and that were neither accepted nor rejected.
    pub(super) fn unsettled_probes(&self) -> Vec<Probe> {
        self.probes_in_use
            .iter()
            .copied()
            .filter(|&probe| matches!(self.findings.verdict(probe), None | Some(ProbeVerdict::Inconclusive)))
            .collect()
    }

    /// Whether a task gets past its first tool call, or `None` if that isn't settled. Only on Responses does
    /// it depend on the server, which has to remember the request that led to the call.
    pub(super) fn survives_tool_call(&self) -> Option<bool> {
        if self.task_transport == Some(Transport::Responses) {
            self.findings.keeps_responses(&self.plan)
        } else {
            Some(true)
        }
    }

    /// Whether any request that Eigent would send has one of its five efforts.
    pub(super) fn eigent_sends_an_effort(&self) -> bool {
        self.probes_in_use.iter().any(|probe| probe.effort.is_one_of_the_five())
    }

    /// Whether the endpoint rejects every request with a tool, although it accepts at least one of the same
    /// efforts without the tool. Eigent sends tools with every task.
    pub(super) fn rejects_tools(&self) -> bool {
        let findings = &self.findings;
        let (with_tools, without_tools): (Vec<&ProbeAnswer>, Vec<&ProbeAnswer>) =
            findings.answers.iter().partition(|answer| answer.probe.column.tools);
        let rejects_all_with_tools = with_tools.iter().all(|answer| findings.is_rejected(answer.probe));
        if !rejects_all_with_tools {
            return false;
        }

        let efforts_with_tools: Vec<_> = with_tools.iter().map(|answer| answer.probe.effort).collect();
        without_tools
            .iter()
            .any(|answer| answer.is_accepted() && efforts_with_tools.contains(&answer.probe.effort))
    }
}
