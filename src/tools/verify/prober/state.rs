//! The state that is kept while Verify sends its *probes*, or test requests, to one deployment.
//!
//! Requests may be billed, so their number is limited. One is set aside for each of these:
//!
//! - each probe of the *grid*, which is every effort, with and without a tool, on each of the two APIs;
//! - each planned probe without an effort;
//! - the probe with a made-up effort, which shows whether the server reads the field at all;
//! - the *second turn*, a follow-up that shows whether the server has stored a first request on Responses.
//!
//! The rest are *spare*, and every repeat or extra request uses up one of those.

use std::time::Duration;

use crate::tools::verify::answer::Event;
use crate::tools::verify::connection::Connection;
use crate::tools::verify::findings::Findings;
use crate::tools::verify::key::ApiKey;
use crate::tools::verify::plan::{MAX_REQUESTS, ProbePlan};
use crate::tools::verify::request::OutputCap;
use crate::upstream::eigent::Transport;

/// The made-up effort and the second turn.
const REQUESTS_BESIDE_THE_GRID: usize = 2;

/// Probes one deployment.
pub(super) struct Prober<'a> {
    pub plan: &'a ProbePlan,
    /// The key is here only to be masked in error messages. The connection is what sends it.
    pub key: Option<&'a ApiKey>,
    pub connection: &'a mut dyn Connection,
    on_event: &'a mut dyn FnMut(Event),
    pub findings: Findings,
    pub spare_requests: usize,
    /// The limits on a reply's length that are left to try, indexed by transport. Endpoints differ in which
    /// limit they accept. The first of each list is in use, and no list is ever empty.
    pub output_caps: [Vec<OutputCap>; Transport::ALL.len()],
    /// The pause to make before the next request, whichever that is.
    pub pending_pause: Duration,
    /// The sum of the pauses so far.
    pub total_paused: Duration,
    /// Whether the server has rejected a request that it was asked to store as a first turn. The
    /// cause may have been the effort or the storing, so later probes are sent without storing.
    pub is_storing_in_doubt: bool,
    /// Whether a request has gone unanswered twice. Repeating others would then only waste the spare
    /// requests.
    pub has_lasting_fault: bool,
}

impl<'a> Prober<'a> {
    pub fn new(
        plan: &'a ProbePlan,
        key: Option<&'a ApiKey>,
        connection: &'a mut dyn Connection,
        on_event: &'a mut dyn FnMut(Event),
    ) -> Self {
        let set_aside = plan.full_grid().len() + plan.no_effort_probes.len() + REQUESTS_BESIDE_THE_GRID;
        Self {
            plan,
            key,
            connection,
            on_event,
            findings: Findings::default(),
            spare_requests: MAX_REQUESTS - set_aside,
            output_caps: Transport::ALL.map(|transport| plan.output_caps(transport)),
            pending_pause: Duration::ZERO,
            total_paused: Duration::ZERO,
            is_storing_in_doubt: false,
            has_lasting_fault: false,
        }
    }

    /// Records an event in the findings, and passes it on to the caller.
    pub fn report(&mut self, event: Event) {
        self.findings.record(event.clone());
        (self.on_event)(event);
    }

    /// Uses up one spare request. Returns `false` if none was left.
    pub fn take_spare_request(&mut self) -> bool {
        if self.spare_requests == 0 {
            return false;
        }
        self.spare_requests -= 1;
        true
    }
}
