//! A probe is one small request that Verify sends to see whether an endpoint accepts it.
//! Probes form a grid, with a row for each effort and a column for each transport with and without tools. A
//! *transport* is the API that carries a request: Chat Completions or Responses.

use crate::upstream::eigent::{Effort, Transport};
use crate::upstream::wire::{EffortGrid, EigentResult, Simulation};

/// What a probe has in its effort field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProbeEffort {
    /// One of Eigent's five efforts.
    Effort(Effort),
    /// A word that no endpoint knows. An endpoint that accepts it may not read the field at all.
    Nonsense,
    /// The request has no effort field, as for a model without an entry.
    NoEffort,
}

impl ProbeEffort {
    /// The row's label. Except for `NoEffort`, it is also the word that is sent.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Effort(effort) => effort.as_str(),
            Self::Nonsense => "nonsense",
            Self::NoEffort => "no effort",
        }
    }

    /// Whether this is one of Eigent's five efforts.
    pub fn is_one_of_the_five(self) -> bool {
        matches!(self, Self::Effort(_))
    }
}

/// How a probe is sent, apart from its effort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProbeColumn {
    pub transport: Transport,
    /// Whether the request offers the model a tool.
    pub tools: bool,
}

impl ProbeColumn {
    /// In this column, Eigent's client library relies on the server to remember the conversation. So Verify
    /// has to check a second turn, the request that follows a tool call.
    pub const RESPONSES_WITH_TOOLS: Self = Self::with_tools(Transport::Responses);

    pub const fn with_tools(transport: Transport) -> Self {
        Self { transport, tools: true }
    }

    pub const fn without_tools(transport: Transport) -> Self {
        Self { transport, tools: false }
    }

    pub fn with_effort(self, effort: Effort) -> Probe {
        Probe { column: self, effort: ProbeEffort::Effort(effort) }
    }

    pub fn with_nonsense(self) -> Probe {
        Probe { column: self, effort: ProbeEffort::Nonsense }
    }

    pub fn without_effort(self) -> Probe {
        Probe { column: self, effort: ProbeEffort::NoEffort }
    }

    /// The column's heading, such as "Responses with tools".
    pub fn label(self) -> String {
        let transport = self.transport.label();
        if self.tools { format!("{transport} with tools") } else { transport.to_owned() }
    }
}

/// One cell of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe {
    pub column: ProbeColumn,
    pub effort: ProbeEffort,
}

impl Probe {
    /// The request with no tool and no effort. If that is rejected, neither of them can be the reason.
    pub(super) fn plainest(transport: Transport) -> Self {
        ProbeColumn::without_tools(transport).without_effort()
    }
}

/// The probes that match what Eigent sends with ordinary settings. `eigent_grid` has a simulated request for
/// every effort that a user can choose, in one column with tools and one without.
pub(super) fn probes_sent_by_eigent(eigent_grid: &EffortGrid) -> Vec<Probe> {
    let mut probes = Vec::new();
    for eigent_column in &eigent_grid.columns {
        // An error here means that Eigent rejects the model, and so sends nothing.
        let Ok(capability) = &eigent_column.capability else {
            continue;
        };
        let column = ProbeColumn { transport: capability.transport, tools: eigent_column.tools };
        // `None` stands for a request that is sent without an effort.
        let sent_efforts: Vec<Option<&str>> = eigent_column
            .simulations()
            .iter()
            .filter(|simulation| makes_request(simulation))
            .map(Simulation::effort_sent_to_provider)
            .collect();

        for effort in Effort::ALL {
            if sent_efforts.contains(&Some(effort.as_str())) {
                probes.push(column.with_effort(effort));
            }
        }
        if sent_efforts.contains(&None) {
            probes.push(column.without_effort());
        }
    }
    probes
}

/// Whether Eigent hands the request to its client, and the client doesn't fail on it.
fn makes_request(simulation: &Simulation) -> bool {
    matches!(simulation.eigent_result, EigentResult::HandedToClient { .. })
        && simulation.client_failure().is_none()
}
