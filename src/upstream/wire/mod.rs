//! Follows an effort from the user's choice to the provider. One such journey is a [`Trip`].
//!
//! A trip has four stages. Eigent admits the task, Eigent builds a request, a client in the CAMEL library
//! sends it, and the provider answers. Any stage can change the effort or fail.

mod client_wording;
mod entry;
mod fit;
mod grid;
mod outcome;
mod provider;
mod provider_wording;
mod send;
mod settings;
#[cfg(test)]
mod tests;
mod trip;
mod way;
mod wording;

pub use client_wording::{claude_parameters, client_reason, no_entry_helps};
pub use entry::{Behaviour, ClientTrouble, EntryTrips, TripCache};
pub use fit::{Fitted, fitted};
pub use grid::{Grid, GridColumn};
pub use outcome::{Arrival, Outcome};
pub use provider::{Doubt, ProviderFailure, ProviderResult};
pub use provider_wording::{STORE_FIX, effort_by_prefix};
pub use send::{Sender, api, broken_by_responses, endpoint, send, send_as};
pub use settings::{RejectedSetting, profile_of};
pub use trip::{End, Trip};
pub use way::{Lane, Stage, Way};
pub use wording::cell_text;
