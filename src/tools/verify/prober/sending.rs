//! Sends one *probe*, a small request that shows whether an endpoint accepts an effort. It is sent again
//! after a rate limit, a temporary server error or a complaint about the cap, since those say nothing about
//! the effort. Each retry uses up one of a limited number of spare requests.
//!
//! The *cap* is the limit on the reply's length. Endpoints differ in its field's name and in how small it may
//! be, so each transport has a list of caps to try. For example, if `max_completion_tokens: 16` is rejected,
//! the next request has `max_tokens: 16`.

use std::time::Duration;

use super::error_text::masked_and_shortened;
use super::state::Prober;
use crate::tools::verify::answer::{Event, ProbeAnswer, StopReason};
use crate::tools::verify::connection::Cancelled;
use crate::tools::verify::probe::Probe;
use crate::tools::verify::reply::{Interpretation, NetworkFailure, Reply, ReplyMeaning, ResponseSummary};
use crate::tools::verify::request::{LARGE_CAP_TOKENS, OutputCap, Turn};
use crate::upstream::eigent::Transport;

/// How often one request is repeated after a pause.
const MAX_RETRIES_AFTER_PAUSE: usize = 2;
/// The most time that one deployment's pauses may add up to.
const MAX_TOTAL_PAUSE: Duration = Duration::from_secs(60);
/// The pause after a temporary fault that names no time.
pub(super) const DEFAULT_PAUSE: Duration = Duration::from_secs(1);

const FORBIDDEN: u16 = 403;

/// What came of sending a probe.
pub(super) struct Exchange {
    pub answer: ProbeAnswer,
    /// What a follow-up request would need of the reply, such as its id.
    pub response: ResponseSummary,
}

impl Exchange {
    fn without_reply(probe: Probe, failure: NetworkFailure) -> Self {
        let answer =
            ProbeAnswer { probe, status: None, meaning: ReplyMeaning::Failed(failure), error_text: None };
        Self { answer, response: ResponseSummary::default() }
    }
}

/// A probe that is being sent, and how it has been retried so far.
struct Attempt<'a> {
    probe: Probe,
    /// The API that carries the probe: Chat Completions or Responses.
    transport: Transport,
    turn: Turn<'a>,
    retries_after_pause: usize,
    /// Whether this one request gets the large cap, whatever the transport's cap is.
    has_large_cap: bool,
}

/// How to send a request again.
enum Retry {
    /// The transport moves on to its next cap.
    WithNextCap,
    /// The transport gets the large cap for all later requests.
    WithLargeCapFromHereOn,
    /// Only this request gets the large cap.
    WithLargeCapOnce,
    /// The same request is sent after the pending pause.
    AfterPause,
}

impl Prober<'_> {
    /// Sends a probe, with any retries. It doesn't record the answer, which is up to the caller.
    ///
    /// `turn` says whether the probe stands alone (`Turn::Only`), or is the first or second request of a
    /// conversation that tests whether the server remembers the first.
    pub(super) fn send(&mut self, probe: Probe, turn: Turn) -> Result<Exchange, StopReason> {
        let transport = probe.column.transport;
        let mut attempt = Attempt { probe, transport, turn, retries_after_pause: 0, has_large_cap: false };
        loop {
            self.start_pending_pause()?;
            let reply = match self.post(&attempt)? {
                Ok(reply) => reply,
                Err(failure) => return Ok(Exchange::without_reply(probe, failure)),
            };
            let interpretation = self.interpret_in_context(&reply, transport);

            // The pause comes before the next request, whether that is a retry or another probe.
            let pause = pause_after(&reply, interpretation.meaning, turn);
            self.pending_pause = pause.unwrap_or_default();

            let retry = self
                .retry_with_another_cap(&attempt, &interpretation)
                .or_else(|| self.retry_after_pause(&attempt, pause));
            if let Some(retry) = retry
                && self.take_spare_request()
            {
                self.prepare_retry(retry, &mut attempt);
            } else {
                return Ok(self.exchange_with_reply(probe, &reply, interpretation));
            }
        }
    }

    /// Starts the pause that the last reply called for, or stops probing if that pause is too long.
    fn start_pending_pause(&mut self) -> Result<(), StopReason> {
        let pause = std::mem::take(&mut self.pending_pause);
        if !self.has_time_for(pause) {
            return Err(StopReason::LongWait { seconds: pause.as_secs() });
        }
        if !pause.is_zero() {
            self.total_paused += pause;
            self.report(Event::Waiting(pause));
            self.connection.pause_all(pause);
        }
        Ok(())
    }

    fn has_time_for(&self, pause: Duration) -> bool {
        pause <= MAX_TOTAL_PAUSE - self.total_paused
    }

    /// Sends one request. The inner error is a network failure, and the outer one means a cancelled run.
    fn post(&mut self, attempt: &Attempt) -> Result<Result<Reply, NetworkFailure>, Cancelled> {
        let body = self.plan.body_with(attempt.probe, self.cap_for(attempt), attempt.turn);
        let address = self.plan.target.address(attempt.transport);
        self.connection.post(address, body.to_string())
    }

    fn cap_for(&self, attempt: &Attempt) -> OutputCap {
        // The first cap of the list is the one in use, and the list is never empty.
        let mut cap = self.output_caps[attempt.transport as usize][0];
        if attempt.has_large_cap {
            cap.tokens = LARGE_CAP_TOKENS;
        }
        cap
    }

    /// Reads a reply, and corrects its meaning by what else is known of the deployment.
    fn interpret_in_context(&self, reply: &Reply, transport: Transport) -> Interpretation {
        let mut interpretation = reply.interpret();

        // Azure may answer an old API version with a bare 404. That must not count as a sign that the
        // deployment lacks Responses.
        let names_no_cause =
            matches!(interpretation.meaning, ReplyMeaning::NotServed | ReplyMeaning::OtherComplaint);
        if names_no_cause && transport == Transport::Responses && self.plan.target.predates_responses() {
            interpretation.meaning = ReplyMeaning::OldApiVersion;
        }

        // If the key works on the other transport, it is only this transport that the key may not use.
        if reply.status == FORBIDDEN && self.findings.accepts_only_on_other_transport(transport) {
            interpretation.meaning = ReplyMeaning::NotServed;
        }
        interpretation
    }

    /// The retry for a reply that the cap has spoilt, if there is a better cap to try.
    fn retry_with_another_cap(&self, attempt: &Attempt, interpretation: &Interpretation) -> Option<Retry> {
        let has_listed_cap = !attempt.has_large_cap;
        match interpretation.meaning {
            ReplyMeaning::OutputCapRejected => {
                let has_next_cap = self.output_caps[attempt.transport as usize].len() > 1;
                (has_listed_cap && has_next_cap).then_some(Retry::WithNextCap)
            }
            // A gateway has turned the effort into a budget of thinking tokens, which the cap must exceed.
            ReplyMeaning::CapBelowBudget => {
                let is_cap_small = self.cap_for(attempt).tokens < LARGE_CAP_TOKENS;
                is_cap_small.then_some(Retry::WithLargeCapFromHereOn)
            }
            // An error that says that the model used up the cap counts as accepted. But such a reply has no
            // response id and no count of tokens, which the turns of a conversation need.
            ReplyMeaning::Accepted if interpretation.error_text.is_some() => {
                let is_in_conversation = attempt.turn != Turn::Only;
                (has_listed_cap && is_in_conversation).then_some(Retry::WithLargeCapOnce)
            }
            _ => None,
        }
    }

    /// The retry for a reply that calls for a pause, if neither the time nor the retries have run out.
    fn retry_after_pause(&self, attempt: &Attempt, pause: Option<Duration>) -> Option<Retry> {
        let may_retry = self.has_time_for(pause?) && attempt.retries_after_pause < MAX_RETRIES_AFTER_PAUSE;
        may_retry.then_some(Retry::AfterPause)
    }

    fn prepare_retry(&mut self, retry: Retry, attempt: &mut Attempt) {
        let caps = &mut self.output_caps[attempt.transport as usize];
        match retry {
            Retry::WithNextCap => {
                caps.remove(0);
            }
            Retry::WithLargeCapFromHereOn => {
                for cap in caps {
                    cap.tokens = LARGE_CAP_TOKENS;
                }
            }
            Retry::WithLargeCapOnce => attempt.has_large_cap = true,
            Retry::AfterPause => attempt.retries_after_pause += 1,
        }
    }

    fn exchange_with_reply(&self, probe: Probe, reply: &Reply, interpretation: Interpretation) -> Exchange {
        let answer = ProbeAnswer {
            probe,
            status: Some(reply.status),
            meaning: interpretation.meaning,
            error_text: interpretation.error_text.map(|text| masked_and_shortened(&text, self.key)),
        };
        Exchange { answer, response: reply.response_summary() }
    }
}

/// How long to wait before the request is tried again, or `None` if the reply doesn't call for that.
fn pause_after(reply: &Reply, meaning: ReplyMeaning, turn: Turn) -> Option<Duration> {
    let pause = reply.retry_after.unwrap_or(DEFAULT_PAUSE);
    // A server error can also arrive in the body of a reply whose status says success.
    let is_inside_success = reply.status < 300;
    // A second turn is always worth a retry, because the verdict on a whole entry hangs on that one request.
    let is_second_turn = matches!(turn, Turn::Second(_));
    match meaning {
        ReplyMeaning::RateLimited => Some(pause),
        ReplyMeaning::ServerError if is_inside_success || is_second_turn => Some(pause),
        // Any other server error is retried only if the server says when.
        ReplyMeaning::ServerError => reply.retry_after,
        _ => None,
    }
}
