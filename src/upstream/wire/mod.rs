//! An effort's whole trip: Eigent's admission, the request that it builds, CAMEL's client, and the provider.

mod entry;
mod grid;
mod provider;
mod provider_wording;
mod settings;
#[cfg(test)]
mod tests;
mod trip;
mod way;
mod wording;

pub use entry::{Behaviour, ClientTrouble, EntryTrips, Fitted, TripCache, fitted};
pub use grid::{Grid, GridColumn};
pub use provider::{Doubt, ProviderFailure, ProviderResult};
pub use provider_wording::STORE_FIX;
pub use settings::{RejectedSetting, profile_of};
pub use trip::{Arrival, End, Outcome, Sender, Trip, api, broken_by_responses, endpoint, send, send_as};
pub use way::{Lane, Stage, Way};
pub use wording::{cell_text, claude_parameters, client_reason, no_entry_helps};

pub use wording::effort_by_prefix;
