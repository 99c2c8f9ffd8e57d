//! Bringing one machine as close to the team's catalog as is safe there, and taking that back.

mod in_use;
mod layers;
mod request;
mod rollout;
mod target;
#[cfg(test)]
mod tests;
mod waiting;
mod words;

pub use layers::PersonalEntry;
pub use request::{ApplyRequest, Approval};
pub use rollout::{Rollout, Stop};
pub use waiting::Waits;
