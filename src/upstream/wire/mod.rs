//! Follows an effort from the user's choice to the provider. One such journey is a [`Simulation`].
//!
//! A simulation has four stages. Eigent admits the task, Eigent builds a request, a client in the CAMEL
//! library sends it, and the provider answers. Any stage can change the effort or fail.

mod client_wording;
mod diagram;
mod entry;
mod entry_cache;
mod fit;
mod grid;
mod outcome;
mod provider;
mod provider_result;
mod provider_wording;
mod send;
mod settings;
mod simulation;
#[cfg(test)]
mod tests;
mod trouble_reasons;
mod wording;

pub use client_wording::{claude_parameters, client_reason, why_no_entry_helps};
pub use diagram::{DiagramLane, DiagramStage, EffortDiagram};
pub use entry::{ClientTrouble, EntrySimulations};
pub use entry_cache::{EntryBehaviour, SimulationCache};
pub use fit::{FittedEntry, fit_transports};
pub use grid::{EffortGrid, GridColumn};
pub use outcome::{EffortOutcome, TaskResult};
pub use provider_result::{Doubt, ProviderFailure, ProviderResult};
pub use provider_wording::{STORE_FIX, legacy_name_warning};
pub use send::{Sender, broken_by_responses, camel_api, endpoint, send, send_as};
pub use settings::{RejectedSetting, deuz_profile};
pub use simulation::{EigentResult, Simulation};
pub use wording::cell_text;
