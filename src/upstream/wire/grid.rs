//! Every effort, with and without tools, followed to the provider.

use super::{Trip, api, send};
use crate::upstream::camel::Endpoint;
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Capability, Catalog, Effort, ModelChoice, Rejection, Rules};
use crate::upstream::models::Models;
use crate::upstream::platforms::Client;

/// One setting of tools.
#[derive(Clone, Debug, PartialEq)]
pub struct GridColumn {
    pub tools: bool,
    pub capability: Result<Capability, Rejection>,
    client: Client,
    trips: [Trip; Grid::ROWS.len()],
}

impl GridColumn {
    pub fn trip(&self, effort: Option<Effort>) -> &Trip {
        &self.trips[effort.map_or(0, |effort| effort as usize + 1)]
    }

    /// In the order of [`Grid::ROWS`].
    pub fn trips(&self) -> &[Trip] {
        &self.trips
    }

    /// The endpoint that is really called, if any effort gets that far.
    pub fn endpoint(&self) -> Option<Endpoint> {
        let transport = self.capability.as_ref().ok()?.transport;
        Endpoint::of(self.client, api(transport))
            .filter(|_| self.trips.iter().any(|trip| !trip.fails_before_sending()))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// Without tools, then with them.
    pub columns: [GridColumn; 2],
}

impl Grid {
    pub const ROWS: [Option<Effort>; 6] = [
        None,
        Some(Effort::Low),
        Some(Effort::Medium),
        Some(Effort::High),
        Some(Effort::Xhigh),
        Some(Effort::Max),
    ];

    /// With empty Model Parameters.
    pub fn new(catalog: Option<&Catalog>, selection: &ModelChoice, rules: &Rules, models: &Models) -> Self {
        Self::with_config(catalog, selection, &Config::new(), rules, models)
    }

    pub fn with_config(
        catalog: Option<&Catalog>,
        selection: &ModelChoice,
        config: &Config,
        rules: &Rules,
        models: &Models,
    ) -> Self {
        let column = |tools| {
            let selection = ModelChoice { tools, ..selection.clone() };
            GridColumn {
                tools,
                capability: rules.resolve(catalog, &selection, true),
                client: Client::of(&selection.platform),
                trips: Self::ROWS.map(|effort| send(catalog, &selection, config, effort, rules, models)),
            }
        };
        Self { columns: [false, true].map(column) }
    }

    /// Eigent gives every task tools.
    pub fn with_tools(&self) -> &GridColumn {
        &self.columns[1]
    }

    /// Those with tools first.
    pub fn trips(&self) -> impl Iterator<Item = &Trip> {
        self.columns.iter().rev().flat_map(GridColumn::trips)
    }

    /// The column with tools, which is what a Run pins; failing that, the one without.
    pub(super) fn deciding(&self) -> Option<&GridColumn> {
        self.columns.iter().rev().find(|column| column.capability.is_ok())
    }

    pub fn capability(&self) -> Option<&Capability> {
        self.deciding()?.capability.as_ref().ok()
    }
}
