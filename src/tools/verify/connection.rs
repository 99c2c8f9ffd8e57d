//! What Verify needs from the network to send test requests to one deployment. `http` implements the trait
//! for real endpoints, and the tests implement it with plain functions.

use std::time::Duration;

use super::answer::StopReason;
use super::reply::{NetworkFailure, Reply};
use crate::upstream::camel::Address;

/// The user has cancelled the verification.
pub(super) struct Cancelled;

impl From<Cancelled> for StopReason {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// The way to one deployment's endpoint.
pub(super) trait Connection {
    /// Sends a JSON body and waits for the reply. A network failure is an answer like any other, so it is the
    /// inner error. The outer error ends the verification.
    fn post(&mut self, address: &Address, body: String) -> Result<Result<Reply, NetworkFailure>, Cancelled>;

    /// Holds up the coming requests to every deployment. The call itself doesn't block.
    fn pause_all(&mut self, duration: Duration);

    /// Blocks, and so holds up only this deployment.
    fn sleep(&mut self, duration: Duration) -> Result<(), Cancelled>;
}
