//! The answers held against what the catalog would send.

use std::sync::Arc;

use super::plan::Level;
use super::reply::ReplyMeaning;
use super::{Findings, NoFit, Probe, ProbePlan, ProbeVerdict, fit, plan};

use crate::catalog::document::{Edit, edited};
use crate::tools::verify::ProbeAnswer;
use crate::upstream::eigent::{Catalog, Effort, Entry, ModelChoice, Rules, Transport};
use crate::upstream::models::Models;
use crate::upstream::wire::{End, Grid};

/// Cheap enough to make again for each answer that arrives, and before the first.
#[derive(Clone, Debug, PartialEq)]
pub struct VerifyReport {
    pub plan: ProbePlan,
    pub findings: Findings,
    pub rules: Rules,
    /// The catalog's entry for this model.
    pub claimed: Option<Arc<Entry>>,
    /// What Eigent puts on the wire with this catalog and ordinary settings.
    pub claims: Vec<Probe>,
    /// Where it sends a task's tools, with an effort or without.
    pub for_tools: Option<Transport>,
    /// Why Eigent's client fails before it sends, if it does.
    pub client_failure: Option<String>,
    /// The entry that fits.
    pub entry: Option<Entry>,
    /// Set exactly if there is none.
    pub no_fit: Option<NoFit>,
    /// What was known before the run.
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
        let grid = Grid::new(Some(catalog), &ModelChoice::of_scope(&scope), rules, Models::built_in());
        let client_failure = grid
            .trips()
            .filter(|trip| trip.client_failure().is_some() || trip.end == End::HomePath)
            .find_map(|trip| trip.client_reason());
        let (claims, for_tools) =
            (plan::claims(&grid), grid.capability().map(|capability| capability.transport));
        let claimed = catalog.get(&scope).cloned();
        let fit = fit::entry(plan, findings, claimed.as_deref(), models);
        Self {
            plan: plan.clone(),
            findings: findings.clone(),
            rules: rules.clone(),
            claimed,
            claims,
            for_tools,
            client_failure,
            no_fit: fit.as_ref().err().copied(),
            entry: fit.ok(),
            models: models.clone(),
        }
    }

    /// What the catalog would send and the endpoint turns away. An old API version does so too,
    /// although it is no evidence against the entry.
    pub fn conflicts(&self) -> Vec<Probe> {
        let fails = |probe: &Probe| {
            self.findings.verdict(*probe) == Some(ProbeVerdict::Refused)
                || self
                    .findings
                    .answer(*probe)
                    .is_some_and(|answer| answer.reading == ReplyMeaning::OldApiVersion)
        };
        // What passed when it was asked again is no conflict, but a contradiction.
        self.claims
            .iter()
            .copied()
            .filter(|probe| fails(probe) && self.findings.contradicted != Some(*probe))
            .collect()
    }

    /// The claims that were neither accepted nor refused.
    pub fn unsettled(&self) -> Vec<Probe> {
        let is_open = |probe: &Probe| {
            self.findings
                .verdict(*probe)
                .is_none_or(|verdict| verdict == ProbeVerdict::Inconclusive)
        };
        self.claims.iter().copied().filter(is_open).collect()
    }

    /// It takes requests, but none with a tool, and Eigent sends tools with every task.
    pub fn refuses_tools(&self) -> bool {
        let findings = &self.findings;
        let (with_tools, plain): (Vec<&ProbeAnswer>, Vec<_>) =
            findings.answers.iter().partition(|answer| answer.probe.column.tools);
        let passed_without_tools = |answer: &&ProbeAnswer| {
            answer.reading == ReplyMeaning::Accepted
                && with_tools.iter().any(|other| other.probe.level == answer.probe.level)
        };
        with_tools
            .iter()
            .all(|answer| findings.verdict_on(answer) == ProbeVerdict::Refused)
            && plain.iter().any(passed_without_tools)
    }

    pub fn sends_an_effort(&self) -> bool {
        self.claims.iter().any(|probe| probe.level.is_effort())
    }

    /// The entry that fits works only with `"store": false` in Model Parameters.
    pub fn needs_store_off(&self) -> bool {
        let has_tools_on_responses = |entry: &Entry| entry.transport(true, None) == Transport::Responses;
        self.entry.as_ref().is_some_and(has_tools_on_responses)
            && self.findings.chains(&self.plan) == Some(false)
    }

    /// The efforts that the deployment takes, and that the entry which fits still clamps.
    pub fn unsent(&self) -> Vec<Effort> {
        self.entry
            .as_ref()
            .map(|entry| fit::unsent(entry, &self.findings))
            .unwrap_or_default()
    }

    /// The entry that fits, with those sent as asked.
    pub fn entry_sending_all(&self) -> Option<Entry> {
        edited(self.entry.as_ref()?, self.unsent().into_iter().map(Edit::SendAsAsked))
    }

    /// The same answers, held against a catalog that has taken the entry that fits.
    pub fn once_taken(&self) -> Self {
        self.held_against(self.entry.as_ref())
    }

    pub(super) fn held_against(&self, entry: Option<&Entry>) -> Self {
        let catalog = Catalog::new(String::new(), entry.cloned().map(Arc::new));
        Self::new(&self.plan, &self.findings, &catalog, &self.rules, &self.models)
    }

    /// Whether a task gets past its first tool call, with the catalog as it is.
    pub fn chains(&self) -> Option<bool> {
        if self.for_tools == Some(Transport::Responses) {
            self.findings.chains(&self.plan)
        } else {
            Some(true)
        }
    }

    /// Whether tasks would fail with the catalog as it is. `Some(false)` only if all that Eigent would send was accepted.
    pub fn fails(&self) -> Option<bool> {
        let findings = &self.findings;
        let is_unserved = self.for_tools.is_some_and(|transport| findings.lacks(transport));
        let fails = self.client_failure.is_some()
            || !self.conflicts().is_empty()
            || is_unserved
            || self.chains() == Some(false);
        let is_settled = findings.is_complete()
            && self.unsettled().is_empty()
            && self.chains().is_some()
            && findings.contradiction().is_none();
        (findings.has_learnt() && (fails || is_settled)).then_some(fails)
    }

    /// It rejects every effort, wherever it is served.
    pub fn needs_no_entry(&self) -> bool {
        let findings = &self.findings;
        let mut with_effort = findings.answers.iter().filter(|answer| answer.probe.level != Level::NoEffort);
        findings.is_complete()
            && findings.contradiction().is_none()
            && with_effort
                .clone()
                .all(|answer| findings.verdict_on(answer) == ProbeVerdict::Refused)
            && with_effort.any(|answer| findings.rejects_effort(answer))
    }

    /// `None` if no entry fits, or if the catalog has it already.
    pub fn change(&self) -> Option<&Entry> {
        self.entry.as_ref().filter(|&entry| self.claimed.as_deref() != Some(entry))
    }
}
