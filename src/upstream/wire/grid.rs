//! Every effort, with and without tools, followed to the wire.

use super::{Outcome, Trip, api, send};
use crate::upstream::camel::{Client, Endpoint};
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Capability, Catalog, Effort, Rejection, Rules, Selection};

/// One setting of tools.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub tools: bool,
    pub capability: Result<Capability, Rejection>,
    client: Client,
    trips: [Trip; Grid::ROWS.len()],
}

impl Column {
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
        Endpoint::of(self.client, api(transport)).filter(|_| self.trips.iter().any(|trip| !trip.fails()))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// Without tools, then with them.
    pub columns: [Column; 2],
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
    pub fn new(catalog: Option<&Catalog>, selection: &Selection, rules: &Rules) -> Self {
        Self::with_config(catalog, selection, &Config::new(), rules)
    }

    pub fn with_config(
        catalog: Option<&Catalog>,
        selection: &Selection,
        config: &Config,
        rules: &Rules,
    ) -> Self {
        let column = |tools| {
            let selection = Selection { tools, ..selection.clone() };
            Column {
                tools,
                capability: rules.resolve(catalog, &selection, true),
                client: Client::of(&selection.platform),
                trips: Self::ROWS.map(|effort| send(catalog, &selection, config, effort, rules)),
            }
        };
        Self { columns: [false, true].map(column) }
    }

    /// The column with tools, which is what a Run pins; failing that, the one without.
    fn deciding(&self) -> Option<&Column> {
        self.columns.iter().rev().find(|column| column.capability.is_ok())
    }

    pub fn capability(&self) -> Option<&Capability> {
        self.deciding()?.capability.as_ref().ok()
    }

    /// Every value that changes or is lost on the way to the wire, in words.
    pub fn clamps(&self) -> Vec<String> {
        let describe = |trip: &Trip| {
            let (asked, sent) = (trip.asked?, trip.sent().unwrap_or_default());
            Some(match trip.outcome() {
                Outcome::AsAsked | Outcome::Default | Outcome::Rejected => return None,
                Outcome::Mapped => format!("{asked} is sent as {sent}"),
                Outcome::Clamped => format!("{asked} is clamped to {sent}"),
                Outcome::FromParameters => format!("{asked} gives way to {sent} from Model Parameters"),
                Outcome::NotSent => format!("{asked} is recorded but not sent"),
                Outcome::Dropped => format!("{asked} is dropped by the client"),
                Outcome::NotEstablished => {
                    format!("{asked} reaches a client whose behaviour is not established")
                }
                Outcome::NotBuilt => format!("{asked} fails when Eigent builds the request"),
                Outcome::Fails => format!("{asked} fails in the client"),
            })
        };
        self.deciding().into_iter().flat_map(Column::trips).filter_map(describe).collect()
    }
}
