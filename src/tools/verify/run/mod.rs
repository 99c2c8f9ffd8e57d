//! The steps of a run: what is sent next, what is repeated, and when to give up.

mod repeats;
mod second_turn;

use std::time::Duration;

use super::findings::{ProbeVerdict, SecondTurn};
use super::plan::{Cap, LARGE_CAP, MAX_REQUESTS, ProbeColumn, Turn};
use super::reply::{Answered, NetworkFailure, Reply, ReplyMeaning};
use super::{ApiKey, Findings, Level, Probe, ProbeAnswer, ProbePlan, Stop};
use crate::base::redact::Shown;
use crate::upstream::camel::Address;
use crate::upstream::eigent::Transport;

/// How often one request is repeated for `Retry-After`, and how long a whole run waits.
const MAX_RETRIES: usize = 2;
const MAX_WAITING: Duration = Duration::from_secs(60);
/// For a passing fault that names no time.
const PAUSE: Duration = Duration::from_secs(1);
const MAX_WORDS_CHARS: usize = 300;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Answered(ProbeAnswer),
    /// The endpoint asked for this pause.
    Waiting(Duration),
    SecondTurn(SecondTurn),
    Contradicted(Probe),
    Ended(Option<Stop>),
}

impl Findings {
    /// Keeps a copy up to date from a run's events.
    pub fn record(&mut self, event: Event) {
        match event {
            Event::Answered(answer) => {
                self.answers.retain(|earlier| earlier.probe != answer.probe);
                self.answers.push(answer);
            }
            Event::Waiting(_) => {}
            Event::SecondTurn(turn) => self.second_turn = Some(turn),
            Event::Contradicted(probe) => self.contradicted = Some(probe),
            Event::Ended(stopped) => (self.stopped, self.has_ended) = (stopped, true),
        }
    }
}

pub(super) struct Cancelled;

/// The way to the endpoint.
pub(super) trait Connection {
    fn post(&mut self, address: &Address, body: String) -> Result<Result<Reply, NetworkFailure>, Cancelled>;
    /// Holds up every request of the run, for whichever model.
    fn pause(&mut self, time: Duration);
    /// Holds up this model alone.
    fn wait(&mut self, time: Duration) -> Result<(), Cancelled>;
}

struct Prober<'a> {
    plan: &'a ProbePlan,
    key: Option<&'a ApiKey>,
    line: &'a mut dyn Connection,
    report: &'a mut dyn FnMut(Event),
    findings: Findings,
    /// Requests beyond one for each probe and one for the second turn.
    spare: usize,
    /// For each transport, the caps that are left to try, the one in use first.
    caps: [Vec<Cap>; 2],
    /// Owed before the next request, whichever that is.
    pause: Duration,
    waited: Duration,
    /// A first turn has been rejected, so the next is sent only where the same request has passed unstored.
    is_storing_in_doubt: bool,
    /// A request has gone unanswered twice, so repeating others would only spend them.
    has_lasting_fault: bool,
}

pub(super) fn probe_all(
    plan: &ProbePlan,
    key: Option<&ApiKey>,
    line: &mut dyn Connection,
    report: &mut dyn FnMut(Event),
) -> Findings {
    let findings = Findings::default();
    let (spare, caps) = (
        MAX_REQUESTS - plan.grid().len() - plan.without_effort.len() - 2,
        Transport::ALL.map(|transport| plan.caps(transport)),
    );
    let mut run = Prober {
        plan,
        key,
        line,
        report,
        findings,
        spare,
        caps,
        pause: Duration::ZERO,
        waited: Duration::ZERO,
        is_storing_in_doubt: false,
        has_lasting_fault: false,
    };
    let stopped = run.ask_all().err();
    run.tell(Event::Ended(stopped));
    run.findings
}

impl Prober<'_> {
    fn tell(&mut self, event: Event) {
        self.findings.record(event.clone());
        (self.report)(event);
    }

    /// Returns whether there was a request to spare.
    fn take_spare(&mut self) -> bool {
        let has_one = self.spare > 0;
        self.spare = self.spare.saturating_sub(1);
        has_one
    }

    fn ask_all(&mut self) -> Result<(), Stop> {
        let plan = self.plan;
        self.steps(plan.first.iter().copied())?;
        self.repeat_unanswered()?;
        if self.confirms_entry() {
            self.steps(plan.next_effort)?;
        }
        let takes_more = plan
            .next_effort
            .is_some_and(|probe| self.findings.verdict(probe) == Some(ProbeVerdict::Accepted));
        let is_brief = self.confirms_entry() && !takes_more;
        if !is_brief {
            self.steps(plan.grid())?;
        }
        self.steps(plan.without_effort.iter().copied())?;
        self.repeat_unanswered()?;
        for transport in plan.target.transports() {
            let plainest = ProbeColumn { transport, tools: false }.without_effort();
            if self.is_unexplained(transport) && self.findings.answer(plainest).is_none() && self.take_spare()
            {
                self.step(plainest)?;
            }
        }
        if is_brief && plan.target.transports().any(|transport| self.findings.discerns(transport)) {
            return Ok(());
        }
        self.steps(self.nonsense())?;
        self.repeat_unanswered()?;
        self.repeat_an_accepted_request()?;
        self.repeat_rejected()
    }

    fn confirms_entry(&self) -> bool {
        let is_accepted = |probe: &Probe| self.findings.verdict(*probe) == Some(ProbeVerdict::Accepted);
        !self.plan.first.is_empty()
            && self.plan.first.iter().all(is_accepted)
            && self.findings.chains(self.plan) != Some(false)
    }

    /// Nothing has passed on this transport, and it may be the effort that it objects to, or the request as such.
    fn is_unexplained(&self, transport: Transport) -> bool {
        let is_open = |answer: &ProbeAnswer| answer.reading.is_open_rejection() && answer.status != Some(404);
        !self.findings.serves(transport) && self.findings.on(transport).any(is_open)
    }

    /// Asks those that have no answer yet.
    fn steps(&mut self, probes: impl IntoIterator<Item = Probe>) -> Result<(), Stop> {
        for probe in probes {
            if self.findings.answer(probe).is_none() {
                self.step(probe)?;
            }
        }
        Ok(())
    }

    fn step(&mut self, probe: Probe) -> Result<(), Stop> {
        if self.is_silent(probe.column.transport) {
            return Ok(());
        }
        let may_chain = probe.column == ProbeColumn::CHAINED
            && probe.level != Level::Nonsense
            && self.findings.second_turn.is_none();
        let is_first = may_chain && !self.is_storing_in_doubt;
        let (mut answer, answered) = self.ask(probe, if is_first { Turn::First } else { Turn::Only })?;
        let mut first_turn = is_first.then_some(answered);
        if is_first && matches!(answer.reading, ReplyMeaning::NotStored | ReplyMeaning::OtherComplaint) {
            if !self.take_spare() {
                // The next request takes the place of the second turn.
                self.tell(Event::SecondTurn(SecondTurn::Unconfirmed));
            }
            (self.is_storing_in_doubt, first_turn) = (true, None);
            answer = self.ask(probe, Turn::Only)?.0;
        }
        let reading = answer.reading;
        self.tell(Event::Answered(answer));
        match reading {
            ReplyMeaning::Unauthorized => Err(Stop::Unauthorized),
            ReplyMeaning::Accepted if may_chain && self.findings.second_turn.is_none() => {
                let turn = self.converse(probe, first_turn)?;
                self.tell(Event::SecondTurn(turn));
                Ok(())
            }
            _ if self.is_fruitless() => Err(Stop::Fruitless),
            _ => Ok(()),
        }
    }

    /// It goes where efforts were accepted and none was refused, and for choice where a task's requests go.
    fn nonsense(&self) -> Option<Probe> {
        let columns = self
            .plan
            .columns()
            .into_iter()
            .filter(|&column| !self.findings.accepted(column).is_empty());
        let column =
            columns.min_by_key(|column| (self.findings.discerns(column.transport), !column.tools))?;
        Some(Probe { column, level: Level::Nonsense })
    }

    /// A transport that hangs would cost a timeout for each of its requests.
    fn is_silent(&self, transport: Transport) -> bool {
        let is_timeout =
            |answer: &&ProbeAnswer| answer.reading == ReplyMeaning::Failed(NetworkFailure::Timeout);
        self.findings.on(transport).rev().take_while(is_timeout).count() >= 3
    }

    /// The surer and the slower a failure, the fewer of its kind it takes.
    fn is_fruitless(&self) -> bool {
        const ENOUGH: usize = 6;
        let weight = |answer: &ProbeAnswer| match answer.reading {
            ReplyMeaning::Failed(
                NetworkFailure::UnknownHost
                | NetworkFailure::NoConnection
                | NetworkFailure::Proxy
                | NetworkFailure::ProxyWantsPassword
                | NetworkFailure::UnusableProxy
                | NetworkFailure::Tls(_),
            ) => ENOUGH,
            ReplyMeaning::Failed(NetworkFailure::Timeout | NetworkFailure::TooLarge)
            | ReplyMeaning::Redirect
            | ReplyMeaning::NoAnswer => ENOUGH / 2,
            // It may be a refusal of this level in words that are not known, so the other levels are tried.
            ReplyMeaning::OtherComplaint => 0,
            _ => 1,
        };
        // One bad transport must not hide a good one, so each gets its chance.
        let is_dead = |transport| self.findings.on(transport).map(weight).sum::<usize>() >= ENOUGH / 2;
        let is_unreachable = self.findings.answers.iter().any(|answer| weight(answer) == ENOUGH);
        !self.findings.has_learnt() && (is_unreachable || self.plan.target.transports().all(is_dead))
    }

    fn ask(&mut self, probe: Probe, turn: Turn) -> Result<(ProbeAnswer, Answered), Stop> {
        let transport = probe.column.transport;
        let (mut retries, mut has_room) = (0, false);
        loop {
            self.honour_pause()?;
            let caps = &mut self.caps[transport as usize];
            let mut cap = caps[0];
            cap.tokens = if has_room { LARGE_CAP } else { cap.tokens };
            let body = self.plan.body_with(probe, cap, turn).to_string();
            let reply = match self
                .line
                .post(self.plan.target.address(transport), body)
                .map_err(|Cancelled| Stop::Cancelled)?
            {
                Ok(reply) => reply,
                Err(failure) => {
                    let answer = ProbeAnswer {
                        probe,
                        status: None,
                        reading: ReplyMeaning::Failed(failure),
                        words: None,
                    };
                    return Ok((answer, Answered::default()));
                }
            };
            let (mut reading, words) = reply.read();
            // Azure may answer an old version with a bare 404, which is no reason to take Responses from an entry.
            if matches!(reading, ReplyMeaning::NotServed | ReplyMeaning::OtherComplaint)
                && transport == Transport::Responses
                && self.plan.target.predates_responses()
            {
                reading = ReplyMeaning::OldApiVersion;
            }
            // The key has passed on the other transport, so it is this one that it may not use.
            if reply.status == 403 && self.findings.serves_only_other_than(transport) {
                reading = ReplyMeaning::NotServed;
            }
            let pause = match reading {
                ReplyMeaning::RateLimited => reply.retry_after.or(Some(PAUSE)),
                // The verdict on a whole entry hangs on a conversation's one request.
                ReplyMeaning::ServerError if reply.status < 300 || matches!(turn, Turn::Second(_)) => {
                    reply.retry_after.or(Some(PAUSE))
                }
                ReplyMeaning::ServerError => reply.retry_after,
                _ => None,
            };
            self.pause = pause.unwrap_or_default();
            let can_repeat =
                pause.is_some() && self.pause <= MAX_WAITING - self.waited && retries < MAX_RETRIES;
            let is_overrun = reading == ReplyMeaning::Accepted && words.is_some();
            let can_retry = self.spare > 0;
            match reading {
                ReplyMeaning::OutputCap if can_retry && caps.len() > 1 && !has_room => _ = caps.remove(0),
                ReplyMeaning::CapBelowBudget if can_retry && cap.tokens < LARGE_CAP => {
                    caps.iter_mut().for_each(|cap| cap.tokens = LARGE_CAP)
                }
                // An error has no id and no count of tokens.
                _ if can_retry && is_overrun && turn != Turn::Only && !has_room => has_room = true,
                _ if can_retry && can_repeat => retries += 1,
                _ => {
                    let words = words.map(|words| self.shown(&words));
                    return Ok((
                        ProbeAnswer { probe, status: Some(reply.status), reading, words },
                        reply.answered(),
                    ));
                }
            }
            self.spare -= 1;
        }
    }

    fn honour_pause(&mut self) -> Result<(), Stop> {
        let pause = std::mem::take(&mut self.pause);
        if pause > MAX_WAITING - self.waited {
            return Err(Stop::LongWait { seconds: pause.as_secs() });
        }
        if !pause.is_zero() {
            self.waited += pause;
            self.tell(Event::Waiting(pause));
            self.line.pause(pause);
        }
        Ok(())
    }

    /// Cut only after masking, so that no half of a key is left.
    fn shown(&self, words: &str) -> Shown {
        let words = &words[..words.floor_char_boundary(16 * MAX_WORDS_CHARS)];
        let words = words.split_whitespace().collect::<Vec<_>>().join(" ");
        let masked = Shown::anonymous(self.key.map_or_else(|| words.clone(), |key| key.scrub(&words)));
        match masked.char_indices().nth(MAX_WORDS_CHARS) {
            Some((end, _)) => Shown::new(&masked[..end]) + "…",
            None => masked,
        }
    }
}
