//! The application itself: what it holds, and the flows that cross its parts.
//!
//! Each file adds the methods of one flow to [`App`]. Start at `dispatch` for what a view asks for, at
//! `outcomes` for what a dialog returns, and at `receiving` for what workers bring.

mod accepting;
mod after_applying;
mod applying;
mod choosing;
mod chosen_paths;
mod comparing;
mod disk_changes;
mod dispatch;
mod examining;
mod exporting;
mod following;
mod inspecting;
mod leaving;
mod locating;
mod opening;
mod other_files;
mod outcomes;
mod receiving;
mod reviewing;
mod saving;
mod starting;
mod state;
mod syncing;
mod team_files;
mod verified;
mod verifying;

pub use state::{App, Inputs};
