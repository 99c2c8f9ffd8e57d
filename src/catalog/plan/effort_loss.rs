//! Tells what one effort loses through a change to an entry, by comparing a simulated task from before the
//! change ("today") with one from after it.
//!
//! For example, `max` is sent today. If Eigent would reject it afterwards, it is `Stopped`. If the task would
//! run without an effort, it is `Unsent`.

use crate::catalog::impact::BeforeAfter;
use crate::upstream::camel::ClientResult;
use crate::upstream::eigent::Transport;
use crate::upstream::wire::{EigentResult, Simulation, TaskResult};

/// What a change can take from an effort that works today.
pub(super) enum Loss {
    /// Its task is rejected or fails.
    Stopped,
    /// Its task runs, but the provider no longer gets an effort.
    Unsent,
    /// It is sent in a way that isn't known to work, and in which no effort is sent today.
    Untried,
}

/// What one effort loses, if anything. `working_requests` are the requests that work before the change.
pub(super) fn loss_between<'a>(
    before: &Simulation,
    after: &'a Simulation,
    working_requests: &[Option<ProviderRequest<'a>>],
) -> Option<Loss> {
    // An effort that doesn't work today has nothing to lose.
    if !before.works() {
        return None;
    }
    if !after.works() {
        return Some(Loss::Stopped);
    }
    if before.effort_sent_to_provider().is_some() && after.effort_sent_to_provider().is_none() {
        return Some(Loss::Unsent);
    }
    let is_result_unknown = matches!(after.task_result(), TaskResult::NotKnown(_));
    if is_result_unknown && !working_requests.contains(&provider_request(after)) {
        return Some(Loss::Untried);
    }
    None
}

/// The parts of a request that a change to an entry can affect.
#[derive(PartialEq)]
pub(super) struct ProviderRequest<'a> {
    transport: Transport,
    effort: Option<&'a str>,
}

/// What the provider is asked for. `None` if the simulation ends before Eigent hands a request to its client.
pub(super) fn provider_request(simulation: &Simulation) -> Option<ProviderRequest<'_>> {
    let EigentResult::HandedToClient { built, client_result } = &simulation.eigent_result else {
        return None;
    };
    // Where it isn't established what the client does, assume that it passes on the effort that Eigent hands
    // to it.
    let effort = if *client_result == ClientResult::NotEstablished {
        built.config_effort.as_deref()
    } else {
        simulation.effort_sent_to_provider()
    };
    Some(ProviderRequest { transport: built.capability.transport, effort })
}

/// The transports of two simulations, if both have one and they differ.
pub(super) fn changed_transport(before: &Simulation, after: &Simulation) -> Option<BeforeAfter<Transport>> {
    let before = provider_request(before)?.transport;
    let after = provider_request(after)?.transport;
    if before == after { None } else { Some(BeforeAfter { before, after }) }
}
