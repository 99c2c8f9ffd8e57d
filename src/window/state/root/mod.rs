//! The application itself: what it holds, and the flows that cross its parts. Each file calls only those before it:
//! `state`, `leaving`, `reading`, `planning`, `applying`, `verifying`, `dispatch`.

mod applying;
mod dispatch;
mod leaving;
mod planning;
mod reading;
mod state;
mod syncing;
mod verifying;

pub use state::{App, Inputs};
