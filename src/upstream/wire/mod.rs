//! The whole way from an effort to the wire: Eigent's admission, the request that it builds, and CAMEL's client.

pub use way::{Lane, Stage, Way};

mod entry;
mod grid;

#[cfg(test)]
mod tests;
mod tools;
mod trip;
mod way;
mod wording;

pub use entry::{ClientTrouble, Fitted, fitted, trouble};
pub use grid::{Grid, GridColumn};
pub use tools::{
    Bases, STORE_CURE, Serving, ToolsTrouble, base_needing_responses, base_of, second_turn_caveat,
};
pub use trip::{End, Outcome, Sender, Trip, api, broken_by_responses, endpoint, send, send_as};
pub use wording::{cell_text, claude_parameters, client_reason, no_entry_helps};
