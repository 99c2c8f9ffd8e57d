//! The application itself: what it holds, and the flows that cross its parts. Each file calls only those before it:
//! `state`, `leaving`, `reading`, `planning`, `applying`, `verifying`, `dispatch`.

mod applying;
mod choosing;
mod dispatch;
mod leaving;
mod locating;
mod planning;
mod reading;
mod reviewing;
mod state;
mod syncing;
mod verifying;

pub use state::{App, Inputs};
