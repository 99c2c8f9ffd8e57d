//! The answers held against what the catalog would send.

use std::sync::Arc;

use super::plan::Level;
use super::reply::ReplyMeaning;
use super::{Findings, Probe, ProbeColumn, ProbePlan, ProbeVerdict, fit, plan};

use crate::tools::verify::ProbeAnswer;
use crate::upstream::eigent::{Catalog, Effort, Entry, ModelChoice, Rules, Transport};
use crate::upstream::models::{ModelRow, Models, ToolsWithoutEffort};
use crate::upstream::wire::{End, Grid};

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
    /// Where it sends a task's tools, with an effort or without.
    pub for_tools: Option<Transport>,
    /// Why Eigent's client fails before it sends, if it does.
    pub client_failure: Option<String>,
    /// The entry that fits.
    pub entry: Option<Entry>,
}

impl VerifyReport {
    pub fn new(plan: &ProbePlan, findings: &Findings, catalog: &Catalog, rules: &Rules) -> Self {
        let scope = plan.target.scope();
        let grid = Grid::new(Some(catalog), &ModelChoice::of_scope(&scope), rules, Models::built_in());
        let client_failure = grid
            .trips()
            .filter(|trip| trip.client_failure().is_some() || trip.end == End::HomePath)
            .find_map(|trip| trip.client_reason());
        let (claims, for_tools) =
            (plan::claims(&grid), grid.capability().map(|capability| capability.transport));
        let claimed = catalog.get(&scope).cloned();
        let entry = fit::entry(plan, findings, claimed.as_deref());
        Self {
            plan: plan.clone(),
            findings: findings.clone(),
            rules: rules.clone(),
            claimed,
            claims,
            for_tools,
            client_failure,
            entry,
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

    /// The claims that were neither accepted nor refused.
    pub fn unsettled(&self) -> Vec<Probe> {
        let is_open = |probe: &Probe| {
            self.findings.verdict(*probe).is_none_or(|verdict| verdict == ProbeVerdict::Inconclusive)
        };
        self.claims.iter().copied().filter(is_open).collect()
    }

    /// It takes no tools where Eigent sends them, with an effort or without.
    pub fn refuses_tools(&self) -> bool {
        let blames_tools = |answer: &ProbeAnswer| {
            let words = answer.words.as_deref().unwrap_or_default().to_lowercase();
            answer.reading == ReplyMeaning::ToolsRefused
                && !words.contains("effort")
                && !words.contains("reasoning")
        };
        let answers = self.for_tools.iter().flat_map(|&transport| self.findings.on(transport));
        let mut with_tools = answers
            .filter(|answer| answer.probe.column.tools && answer.probe.level != Level::Nonsense)
            .peekable();
        with_tools.peek().is_some() && with_tools.all(blames_tools)
    }

    /// The same answers, held against a catalog that has taken the entry that fits.
    pub fn once_taken(&self) -> Self {
        Self::new(
            &self.plan,
            &self.findings,
            &Catalog::new(String::new(), self.entry.clone().map(Arc::new)),
            &self.rules,
        )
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
            || self.refuses_tools()
            || self.chains() == Some(false);
        let is_settled = findings.is_complete()
            && self.unsettled().is_empty()
            && self.chains().is_some()
            && findings.contradiction().is_none();
        (findings.has_learnt() && (fails || is_settled)).then_some(fails)
    }

    /// It refuses every effort, wherever it is served.
    pub fn needs_no_entry(&self) -> bool {
        let (findings, answers) = (&self.findings, &self.findings.answers);
        findings.is_complete()
            && findings.contradiction().is_none()
            && answers.iter().all(|answer| findings.verdict_on(answer) == ProbeVerdict::Refused)
            && answers.iter().any(|it| {
                matches!(it.reading, ReplyMeaning::EffortRefused | ReplyMeaning::EffortFieldRefused)
            })
    }

    /// `models`, with what the endpoint has shown of this deployment.
    pub fn teach(&self, models: Models) -> Models {
        let Some(entry) = &self.entry else { return models };
        let findings = &self.findings;
        let columns =
            [false, true].map(|tools| ProbeColumn { transport: entry.transport(tools, None), tools });
        let is = |verdict, column: &ProbeColumn, effort: &Effort| findings.is(verdict, *column, *effort);
        let is_taken =
            |effort: &Effort| columns.iter().all(|column| is(ProbeVerdict::Accepted, column, effort));
        let is_rejected =
            |effort: &Effort| columns.iter().any(|column| is(ProbeVerdict::Refused, column, effort));
        let efforts: Vec<_> = Effort::ALL.into_iter().filter(is_taken).collect();
        let open = Effort::ALL.into_iter().filter(|effort| !is_taken(effort) && !is_rejected(effort));

        let chat = ProbeColumn { transport: Transport::Chat, tools: true };
        let on_chat =
            |verdict| !efforts.is_empty() && efforts.iter().all(|effort| is(verdict, &chat, effort));
        let scope = self.plan.target.scope();
        let known = models.serving(&scope, Some(&entry.revision)).model;
        let needs_responses = known.is_some_and(|model| model.needs_responses.is_some());
        let row = ModelRow {
            name: self.plan.target.model.clone(),
            disputed: Some(open.collect()),
            tools: if on_chat(ProbeVerdict::Accepted) {
                Some(Transport::Chat)
            } else {
                (on_chat(ProbeVerdict::Refused) && !needs_responses).then_some(Transport::Responses)
            },
            // Verify always sends an effort, so it hasn't seen a task without one fail.
            tools_without_effort: Some(ToolsWithoutEffort::Work),
            keeps_responses: findings.chains(&self.plan),
            efforts: Some(efforts),
            sources: vec!["Verify".to_owned()],
            ..ModelRow::default()
        };
        models.with_observed(scope, row)
    }

    /// `None` if no entry fits, or if the catalog has it already.
    pub fn change(&self) -> Option<&Entry> {
        self.entry.as_ref().filter(|&entry| self.claimed.as_deref() != Some(entry))
    }
}
