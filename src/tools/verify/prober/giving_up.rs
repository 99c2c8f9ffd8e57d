//! Decides when further requests to a deployment, or to one of its transports (Chat Completions or
//! Responses), would only waste time. Each failure has a weight. The surer or the slower a kind of failure
//! is, the fewer it takes to give up.

use super::state::Prober;
use crate::tools::verify::reply::{NetworkFailure, ReplyMeaning};
use crate::upstream::eigent::Transport;

/// A transport is skipped after this many timeouts in a row.
const MAX_TIMEOUTS_IN_A_ROW: usize = 3;
/// A transport counts as dead once the weights of its failures add up to this.
const DEAD_TRANSPORT_WEIGHT: usize = 3;

impl Prober<'_> {
    /// Whether the transport's latest requests all timed out. Each further one would cost a whole timeout.
    pub(super) fn is_hanging(&self, transport: Transport) -> bool {
        let latest_first = self.findings.answers_on(transport).rev();
        let timeouts_in_a_row = latest_first
            .take_while(|answer| answer.meaning == ReplyMeaning::Failed(NetworkFailure::Timeout))
            .count();
        timeouts_in_a_row >= MAX_TIMEOUTS_IN_A_ROW
    }

    /// Whether the requests so far have all failed, in ways that the rest would too.
    pub(super) fn is_fruitless(&self) -> bool {
        if self.findings.has_reached_model() {
            return false;
        }
        let answers = &self.findings.answers;
        if answers.iter().any(|answer| shows_host_is_unreachable(answer.meaning)) {
            return true;
        }
        // One bad transport must not hide a good one, so each gets its chance.
        self.plan.target.transports().all(|transport| self.is_dead(transport))
    }

    fn is_dead(&self, transport: Transport) -> bool {
        let answers = self.findings.answers_on(transport);
        let total_weight: usize = answers.map(|answer| failure_weight(answer.meaning)).sum();
        total_weight >= DEAD_TRANSPORT_WEIGHT
    }
}

/// Whether the failure comes before any request is read, so that it is the same for every transport.
fn shows_host_is_unreachable(meaning: ReplyMeaning) -> bool {
    let ReplyMeaning::Failed(failure) = meaning else {
        return false;
    };
    match failure {
        NetworkFailure::UnknownHost
        | NetworkFailure::NoConnection
        | NetworkFailure::ProxyRejected
        | NetworkFailure::ProxyWantsPassword
        | NetworkFailure::UnusableProxy
        | NetworkFailure::Tls(_) => true,
        NetworkFailure::Timeout | NetworkFailure::TooLarge | NetworkFailure::Broken => false,
    }
}

/// How much a reply counts towards `DEAD_TRANSPORT_WEIGHT`. This is asked only until the model is reached,
/// so every reply is a failure.
fn failure_weight(meaning: ReplyMeaning) -> usize {
    match meaning {
        ReplyMeaning::Failed(NetworkFailure::Timeout | NetworkFailure::TooLarge)
        | ReplyMeaning::Redirect
        | ReplyMeaning::NotFromModel => DEAD_TRANSPORT_WEIGHT,
        // This may be a rejection of one effort in words that aren't known, so the other efforts are still
        // tried.
        ReplyMeaning::OtherComplaint => 0,
        _ => 1,
    }
}
