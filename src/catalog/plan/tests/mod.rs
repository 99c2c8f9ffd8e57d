//! Tests of plans, both for chosen changes and for random ones.

mod examples;
mod fixtures;
mod properties;

pub use fixtures::{baseline, deployed, planned};
