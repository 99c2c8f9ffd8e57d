//! A table of what happens to a model's requests: one row for each effort, and columns without and with
//! tools.
//!
//! Each cell is a [`Simulation`], which follows one simulated request from Eigent through CAMEL, its client
//! library, to the provider, as far as it gets. Model Parameters is the JSON in Eigent's settings that goes
//! into each request.

use super::send::{camel_api, send};
use super::simulation::Simulation;
use crate::upstream::camel::Endpoint;
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Capability, Catalog, Effort, ModelChoice, Rejection, Rules};
use crate::upstream::models::Models;
use crate::upstream::platforms::Client;

/// The simulations of every effort, either with tools or without.
#[derive(Clone, Debug, PartialEq)]
pub struct GridColumn {
    /// Whether the requests have tools.
    pub tools: bool,
    /// What Eigent believes the model takes, or why it rejects the model.
    pub capability: Result<Capability, Rejection>,
    /// The client that CAMEL uses for the model's platform.
    client: Client,
    simulations: [Simulation; EffortGrid::ROWS.len()],
}

impl GridColumn {
    /// The simulation of a request that asks for this effort, or for none.
    pub fn simulation(&self, effort: Option<Effort>) -> &Simulation {
        // This is the effort's index in `EffortGrid::ROWS`.
        let row = match effort {
            None => 0,
            Some(effort) => 1 + effort as usize,
        };
        &self.simulations[row]
    }

    /// The simulations in the order of [`EffortGrid::ROWS`].
    pub fn simulations(&self) -> &[Simulation] {
        &self.simulations
    }

    /// The endpoint that the client really calls, if any effort gets that far.
    pub fn endpoint(&self) -> Option<Endpoint> {
        let capability = self.capability.as_ref().ok()?;
        if self.simulations.iter().all(Simulation::fails_before_sending) {
            return None;
        }
        Endpoint::called_by(self.client, camel_api(capability.transport))
    }
}

/// Every simulation of one model.
#[derive(Clone, Debug, PartialEq)]
pub struct EffortGrid {
    /// The column without tools, then the one with tools.
    pub columns: [GridColumn; 2],
}

impl EffortGrid {
    /// The effort that each row asks for. The first row asks for none.
    pub const ROWS: [Option<Effort>; 6] = [
        None,
        Some(Effort::Low),
        Some(Effort::Medium),
        Some(Effort::High),
        Some(Effort::Xhigh),
        Some(Effort::Max),
    ];

    /// The grid of a model whose Model Parameters are empty. `catalog` is `None` if Eigent rejects the file.
    pub fn new(catalog: Option<&Catalog>, choice: &ModelChoice, rules: &Rules, models: &Models) -> Self {
        Self::with_config(catalog, choice, &Config::new(), rules, models)
    }

    /// The grid of a model that has `config` as its Model Parameters.
    pub fn with_config(
        catalog: Option<&Catalog>,
        choice: &ModelChoice,
        config: &Config,
        rules: &Rules,
        models: &Models,
    ) -> Self {
        let without_tools = ModelChoice { tools: false, ..choice.clone() };
        let with_tools = ModelChoice { tools: true, ..choice.clone() };
        let columns = [without_tools, with_tools].map(|choice| GridColumn {
            tools: choice.tools,
            capability: rules.resolve_for_task(catalog, &choice),
            client: Client::of_platform(&choice.platform),
            simulations: Self::ROWS.map(|effort| send(catalog, &choice, config, effort, rules, models)),
        });
        Self { columns }
    }

    /// The column that matters most, since Eigent gives every task tools.
    pub fn with_tools(&self) -> &GridColumn {
        let [_, with_tools] = &self.columns;
        with_tools
    }

    pub(super) fn columns_with_tools_first(&self) -> impl Iterator<Item = &GridColumn> {
        self.columns.iter().rev()
    }

    /// Every simulation, starting with those that have tools.
    pub fn simulations(&self) -> impl Iterator<Item = &Simulation> {
        self.columns_with_tools_first().flat_map(GridColumn::simulations)
    }

    /// The column that stands for the model as a whole.
    ///
    /// That is the column with tools, because Eigent looks a task's model up with tools. If Eigent rejects
    /// the model there, it is the column without tools. If Eigent rejects the model in both, there is none.
    pub(super) fn main_column(&self) -> Option<&GridColumn> {
        self.columns_with_tools_first().find(|column| column.capability.is_ok())
    }

    /// The model's capability with tools, or else without them.
    pub fn capability(&self) -> Option<&Capability> {
        self.main_column()?.capability.as_ref().ok()
    }
}
