//! Sends one deployment's probes, and reports each answer as an event.
//!
//! `steps` decides what to send next, `sending` sends one request, and `giving_up` says when to stop early.
//! `second_turn` and `repeats` add the requests that depend on earlier answers. They all work on the `Prober`
//! that `state` defines.

mod error_text;
mod giving_up;
mod one_probe;
mod repeats;
mod second_turn;
mod sending;
mod state;
mod steps;
mod suspect_rejections;

// Only the HTTP client and the tests call it.
#[cfg(any(feature = "verify", test))]
pub(super) use steps::probe_all;
