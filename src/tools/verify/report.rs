//! The answers held against what the catalog would send.

use std::sync::Arc;

use super::reply::ReplyMeaning;
use super::{Findings, Probe, ProbeColumn, ProbePlan, ProbeVerdict, fit};
use crate::base::redact::Shown;
use crate::catalog::plan::{Deployed, Plan, Version};
use crate::catalog::proposal::Proposal;
use crate::upstream::eigent::{Catalog, Effort, Entry, ModelChoice, Rules};
use crate::upstream::wire::Grid;

/// Cheap enough to make again for each answer that arrives, and before the first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VerifyReport {
    pub plan: ProbePlan,
    pub findings: Findings,
    pub rules: Rules,
    /// The catalog's entry for this model.
    pub claimed: Option<Arc<Entry>>,
    /// What Eigent puts on the wire with this catalog and ordinary settings.
    pub claims: Vec<Probe>,
    /// Why Eigent's client fails before it sends, if it does.
    pub client_failure: Option<String>,
    /// The entry that fits.
    pub entry: Option<Entry>,
    /// What taking it does to interrupted Runs, if it is a change.
    pub resume: Option<Shown>,
}

impl VerifyReport {
    pub fn new(plan: &ProbePlan, findings: &Findings, catalog: &Catalog, rules: &Rules) -> Self {
        let scope = plan.target.scope();
        let grid = Grid::new(Some(catalog), &ModelChoice::of_scope(&scope), rules);
        let (mut claims, mut client_failure) = (Vec::new(), None);
        for column in &grid.columns {
            let Ok(capability) = &column.capability else { continue };
            let asked = ProbeColumn { transport: capability.transport, tools: column.tools };
            let is_sent =
                |effort: &Effort| column.trips().iter().any(|trip| trip.sent() == Some(effort.as_str()));
            claims.extend(Effort::ALL.into_iter().filter(is_sent).map(|effort| asked.at(effort)));
            let failed = column.trips().iter().find(|trip| trip.client_failure().is_some());
            client_failure = failed.and_then(|trip| trip.reason()).or(client_failure);
        }
        let claimed = catalog.get(&scope).cloned();
        let entry = fit::entry(plan, findings, claimed.as_deref());
        let resume = entry.as_ref().and_then(|entry| {
            let [before, after] = [claimed.clone(), Some(Arc::new(entry.clone()))]
                .map(|entry| Catalog::new(catalog.revision.clone(), entry));
            let plan = Plan::new(Deployed::new(Version::of_catalog(&before), rules), &after);
            (!plan.entries.is_empty()).then(|| Shown::from("Plan: ") + &plan.judgement().text())
        });
        Self {
            plan: plan.clone(),
            findings: findings.clone(),
            rules: rules.clone(),
            claimed,
            claims,
            client_failure,
            entry,
            resume,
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
        self.claims.iter().copied().filter(fails).collect()
    }

    /// Whether tasks would fail with the catalog as it is. `None` if the run cannot tell.
    pub fn fails(&self) -> Option<bool> {
        let fails = self.client_failure.is_some() || !self.conflicts().is_empty();
        (self.findings.has_learnt() && (fails || self.findings.is_complete())).then_some(fails)
    }

    /// `None` if no entry fits, or if the catalog has it already.
    pub fn proposal(&self) -> Option<Proposal> {
        let entry = self.entry.as_ref().filter(|&entry| self.claimed.as_deref() != Some(entry))?;
        Some(Proposal::put([entry.clone()]).labelled(format!("Fit {} to its endpoint", entry.scope)))
    }
}
