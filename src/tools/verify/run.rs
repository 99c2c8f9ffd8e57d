//! The steps of a run: what is sent next, what is repeated, and when to give up.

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
/// For a rate limit that names no time.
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
            Event::Answered(answer) => self.answers.push(answer),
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
}

pub(super) fn probe_all(
    plan: &ProbePlan,
    key: Option<&ApiKey>,
    line: &mut dyn Connection,
    report: &mut dyn FnMut(Event),
) -> Findings {
    let findings = Findings::default();
    let (spare, caps) =
        (MAX_REQUESTS - plan.grid().len() - 2, Transport::ALL.map(|transport| plan.caps(transport)));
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

    fn ask_all(&mut self) -> Result<(), Stop> {
        let first = &self.plan.first;
        first.iter().try_for_each(|&probe| self.step(probe))?;
        let is_accepted = |probe: &Probe| self.findings.verdict(*probe) == Some(ProbeVerdict::Accepted);
        if first.is_empty()
            || !first.iter().all(is_accepted)
            || self.findings.chains(self.plan) == Some(false)
        {
            self.plan
                .grid()
                .into_iter()
                .filter(|probe| !first.contains(probe))
                .try_for_each(|probe| self.step(probe))?;
        }
        self.nonsense().into_iter().try_for_each(|probe| self.step(probe))?;
        self.ask_again()
    }

    fn step(&mut self, probe: Probe) -> Result<(), Stop> {
        if self.is_silent(probe.column.transport) {
            return Ok(());
        }
        let is_first = probe.column == ProbeColumn::CHAINED
            && probe.level != Level::Nonsense
            && self.findings.second_turn.is_none();
        let (mut answer, answered) = self.ask(probe, if is_first { Turn::First } else { Turn::Only })?;
        if is_first && answer.reading == ReplyMeaning::NotStored {
            // It takes the place of the second turn, which there will not be.
            self.tell(Event::SecondTurn(SecondTurn::Refused(answer.words)));
            answer = self.ask(probe, Turn::Only)?.0;
        }
        let reading = answer.reading;
        self.tell(Event::Answered(answer));
        match reading {
            ReplyMeaning::Unauthorized => Err(Stop::Unauthorized),
            ReplyMeaning::Accepted if is_first && self.findings.second_turn.is_none() => {
                let turn = self.second_turn(probe, &answered)?;
                self.tell(Event::SecondTurn(turn));
                Ok(())
            }
            _ if self.is_fruitless() => Err(Stop::Fruitless),
            _ => Ok(()),
        }
    }

    /// A server that has kept the first turn counts its tokens again in the second.
    fn second_turn(&mut self, probe: Probe, first: &Answered) -> Result<SecondTurn, Stop> {
        if first.id.is_none() {
            return Ok(SecondTurn::Uncounted);
        }
        let (answer, second) = self.ask(probe, Turn::Second(first))?;
        Ok(match (answer.reading, first.input_tokens.zip(second.input_tokens)) {
            (ReplyMeaning::Accepted, Some((first, second))) if second > first => SecondTurn::Kept,
            (ReplyMeaning::Accepted, Some((first, second))) if second < first => {
                SecondTurn::Forgotten([first, second])
            }
            (ReplyMeaning::Accepted, _) => SecondTurn::Uncounted,
            // The same request has just passed as a first turn.
            (ReplyMeaning::NotStored | ReplyMeaning::NotServed | ReplyMeaning::OtherComplaint, _) => {
                SecondTurn::Refused(answer.words)
            }
            _ => SecondTurn::Failed(answer),
        })
    }

    /// Behind a load balancer, the next request goes to another deployment. Refusals of a level that passed elsewhere
    /// are the likeliest to show it.
    fn ask_again(&mut self) -> Result<(), Stop> {
        let passed = |level: Level| {
            self.findings
                .answers
                .iter()
                .any(|it| it.probe.level == level && it.reading == ReplyMeaning::Accepted)
        };
        let is_refused = |answer: &&ProbeAnswer| {
            answer.probe.level != Level::Nonsense
                && matches!(answer.reading, ReplyMeaning::EffortRefused | ReplyMeaning::EffortFieldRefused)
        };
        let mut refused: Vec<_> =
            self.findings.answers.iter().filter(is_refused).map(|answer| answer.probe).collect();
        refused.sort_by_key(|probe| !passed(probe.level));
        let repeats = if refused.first().is_some_and(|probe| passed(probe.level)) { 3 } else { 2 };
        for probe in refused.first().into_iter().cycle().take(repeats) {
            let Some(spare) = self.spare.checked_sub(1) else { break };
            self.spare = spare;
            if self.ask(*probe, Turn::Only)?.0.reading == ReplyMeaning::Accepted {
                self.tell(Event::Contradicted(*probe));
                break;
            }
        }
        Ok(())
    }

    /// It goes where efforts were accepted and none was refused, and for choice where a task's requests go.
    fn nonsense(&self) -> Option<Probe> {
        let columns =
            self.plan.columns().into_iter().filter(|&column| !self.findings.accepted(column).is_empty());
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
                | NetworkFailure::UnusableProxy
                | NetworkFailure::Tls,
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
            if reading == ReplyMeaning::NotServed
                && transport == Transport::Responses
                && self.plan.target.predates_responses()
            {
                reading = ReplyMeaning::OldApiVersion;
            }
            let pause = match reading {
                ReplyMeaning::RateLimited => reply.retry_after.or(Some(PAUSE)),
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
