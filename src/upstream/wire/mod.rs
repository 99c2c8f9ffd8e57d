//! The whole way from an effort to the wire: Eigent's admission, the request that it builds, and CAMEL's client.

mod entry;
mod grid;
mod platform;
#[cfg(test)]
mod tests;
mod trip;
mod wording;

pub use entry::{Fitted, Trouble, fitted, trouble};
pub use grid::{Column, Grid};
pub use platform::nearest_platform;
pub use trip::{Fate, Outcome, Trip, api, broken_by_responses, deliver, endpoint, send};
pub use wording::{claude_parameters, client_reason, no_entry_helps};
