//! Decides which probes Verify sends to one deployment.
//!
//! A probe is one small request with a given effort, in a given column. A column is a transport (Chat
//! Completions or Responses), with tools or without. The full grid is every effort in every column.

use std::time::Duration;

use super::probe::{Probe, ProbeColumn, ProbeEffort, probes_sent_by_eigent};
use super::proxy::Proxy;
use super::target::VerifyTarget;
use crate::system::installation::ProxyVariables;
use crate::upstream::eigent::{Catalog, Effort, ModelChoice, Rules};
use crate::upstream::models::Models;
use crate::upstream::wire::EffortGrid;

/// The most requests that one deployment gets, repeats included.
pub const MAX_REQUESTS: usize = 30;

/// What to send to one deployment, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProbePlan {
    pub target: VerifyTarget,
    /// How long each request may take, from connecting to the last byte.
    pub timeout: Duration,
    /// In a shortened plan, the probes that match what Eigent would send. They go first, and if they confirm
    /// the entry, the full grid is skipped. The list is empty in a full plan.
    pub entry_probes: Vec<Probe>,
    /// In a shortened plan, a probe with the next effort that the entry doesn't send. A rejection shows that
    /// the endpoint reads the field, and an acceptance that the deployment may take more.
    pub next_effort_probe: Option<Probe>,
    /// The probes that match what Eigent sends without an effort today.
    pub no_effort_probes: Vec<Probe>,
    pub proxy: Option<Proxy>,
}

impl ProbePlan {
    pub const DEFAULT_TIMEOUT_SECONDS: u64 = 30;

    /// A plan for the full grid. `catalog` is the one that the answers will be compared with.
    pub fn new(target: VerifyTarget, catalog: &Catalog, rules: &Rules, variables: &ProxyVariables) -> Self {
        let mut no_effort_probes = probes_in_use(&target, catalog, rules);
        no_effort_probes.retain(|probe| probe.effort == ProbeEffort::NoEffort);
        let proxy = Proxy::for_target(&target, variables);
        Self {
            target,
            timeout: Duration::from_secs(Self::DEFAULT_TIMEOUT_SECONDS),
            entry_probes: Vec::new(),
            next_effort_probe: None,
            no_effort_probes,
            proxy,
        }
    }

    /// Shortens the plan for when many deployments are verified at once, so that it first asks only what
    /// Eigent would send. A model without an entry keeps the full plan.
    pub fn shortened(mut self, catalog: &Catalog, rules: &Rules) -> Self {
        let Some(entry) = catalog.get(&self.target.scope()) else {
            return self;
        };

        let in_use = probes_in_use(&self.target, catalog, rules);
        self.entry_probes = self.full_grid();
        self.entry_probes.retain(|probe| in_use.contains(probe));

        if let Some(last_probe) = self.entry_probes.last()
            && let Some(effort) = next_unsent_effort(&entry.mapping.sent_efforts())
        {
            self.next_effort_probe = Some(last_probe.column.with_effort(effort));
        }
        self
    }

    /// Each transport that the platform's client has, first without tools and then with them.
    pub fn columns(&self) -> Vec<ProbeColumn> {
        let mut columns = Vec::new();
        for transport in self.target.transports() {
            columns.push(ProbeColumn::without_tools(transport));
            columns.push(ProbeColumn::with_tools(transport));
        }
        columns
    }

    /// Every effort in every column. The transports take turns, so that a dead transport shows early.
    pub(super) fn full_grid(&self) -> Vec<Probe> {
        let mut probes = Vec::new();
        for effort in Effort::ALL {
            for tools in [false, true] {
                for transport in self.target.transports() {
                    probes.push(ProbeColumn { transport, tools }.with_effort(effort));
                }
            }
        }
        probes
    }

    /// The probes that are sent if nothing goes wrong, as a dry run lists them. The probe with a made-up
    /// ("nonsense") effort is listed in the first column. When it is really sent, its column is chosen from
    /// the answers so far.
    pub fn probes(&self) -> Vec<Probe> {
        let mut probes =
            if self.entry_probes.is_empty() { self.full_grid() } else { self.entry_probes.clone() };

        // One more probe shows whether the endpoint reads the effort at all.
        if let Some(next_effort_probe) = self.next_effort_probe {
            probes.push(next_effort_probe);
        } else if let Some(first_probe) = probes.first() {
            probes.push(first_probe.column.with_nonsense());
        }

        probes.extend(&self.no_effort_probes);
        probes
    }

    /// How many requests the plan takes if nothing goes wrong.
    pub(super) fn usual_request_count(&self) -> usize {
        let probes = self.probes();
        // On Responses with tools, one more request checks that the server remembers the first turn.
        let has_second_turn = probes.iter().any(|probe| probe.column == ProbeColumn::RESPONSES_WITH_TOOLS);
        if has_second_turn { probes.len() + 1 } else { probes.len() }
    }
}

/// The probes that match what Eigent would send with this catalog, on the transports that the target has.
fn probes_in_use(target: &VerifyTarget, catalog: &Catalog, rules: &Rules) -> Vec<Probe> {
    let choice = ModelChoice::of_scope(&target.scope());
    // The table of models only predicts the provider's answer, which isn't needed here, so any table will do.
    let eigent_grid = EffortGrid::new(Some(catalog), &choice, rules, Models::built_in());
    let mut probes = probes_sent_by_eigent(&eigent_grid);
    probes.retain(|probe| target.transports().any(|transport| transport == probe.column.transport));
    probes
}

/// The effort just above the highest one that is sent, or else the lowest one that isn't sent. `sent_efforts`
/// is in ascending order.
fn next_unsent_effort(sent_efforts: &[Effort]) -> Option<Effort> {
    if let Some(&highest) = sent_efforts.last()
        && let Some(higher) = Effort::ALL.into_iter().find(|&effort| effort > highest)
    {
        return Some(higher);
    }
    Effort::ALL.into_iter().find(|effort| !sent_efforts.contains(effort))
}
