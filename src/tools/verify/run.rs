//! The steps of a run: what is sent next, what is repeated, and when to give up.

use std::time::Duration;

use super::plan::{Cap, MAX_REQUESTS};
use super::reply::{NetworkFailure, Reply, ReplyMeaning};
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
    Ended(Option<Stop>),
}

impl Findings {
    /// Keeps a copy up to date from a run's events.
    pub fn record(&mut self, event: Event) {
        match event {
            Event::Answered(answer) => self.answers.push(answer),
            Event::Waiting(_) => {}
            Event::Ended(stopped) => (self.stopped, self.has_ended) = (stopped, true),
        }
    }
}

pub(super) struct Cancelled;

/// The way to the endpoint.
pub(super) trait Connection {
    fn post(&mut self, address: &Address, body: String) -> Result<Result<Reply, NetworkFailure>, Cancelled>;
    fn wait(&mut self, time: Duration) -> Result<(), Cancelled>;
}

struct Prober<'a> {
    plan: &'a ProbePlan,
    key: Option<&'a ApiKey>,
    line: &'a mut dyn Connection,
    report: &'a mut dyn FnMut(Event),
    findings: Findings,
    /// Requests beyond one for each probe.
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
    let findings = Findings::new(plan);
    let (spare, caps) =
        (MAX_REQUESTS - findings.planned, Transport::ALL.map(|transport| plan.caps(transport)));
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
    let stopped = plan.probes().into_iter().try_for_each(|probe| run.step(probe)).err();
    run.tell(Event::Ended(stopped));
    run.findings
}

impl Prober<'_> {
    fn tell(&mut self, event: Event) {
        self.findings.record(event.clone());
        (self.report)(event);
    }

    fn step(&mut self, planned: Probe) -> Result<(), Stop> {
        let probe = if planned.level == Level::Nonsense { self.nonsense() } else { Some(planned) };
        let Some(probe) = probe.filter(|probe| !self.is_silent(probe.column.transport)) else {
            return Ok(());
        };
        let answer = self.ask(probe)?;
        let reading = answer.reading;
        self.tell(Event::Answered(answer));
        match reading {
            ReplyMeaning::Unauthorized => Err(Stop::Unauthorized),
            _ if self.is_fruitless() => Err(Stop::Fruitless),
            _ => Ok(()),
        }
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

    fn ask(&mut self, probe: Probe) -> Result<ProbeAnswer, Stop> {
        let transport = probe.column.transport;
        let mut retries = 0;
        loop {
            self.honour_pause()?;
            let caps = &self.caps[transport as usize];
            let body = self.plan.body_with(probe, caps[0]).to_string();
            let reply = match self.line.post(self.plan.target.address(transport), body) {
                Ok(Ok(reply)) => reply,
                Ok(Err(failure)) => {
                    return Ok(ProbeAnswer {
                        probe,
                        status: None,
                        reading: ReplyMeaning::Failed(failure),
                        words: None,
                    });
                }
                Err(Cancelled) => return Err(Stop::Cancelled),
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
            let can_wait = self.pause <= MAX_WAITING - self.waited;
            match reading {
                ReplyMeaning::OutputCap if self.spare > 0 && caps.len() > 1 => {
                    _ = self.caps[transport as usize].remove(0)
                }
                _ if self.spare > 0
                    && reply.retry_after.and(pause).is_some()
                    && can_wait
                    && retries < MAX_RETRIES =>
                {
                    retries += 1
                }
                _ => {
                    let words = words.map(|words| self.shown(&words));
                    return Ok(ProbeAnswer { probe, status: Some(reply.status), reading, words });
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
            self.line.wait(pause).map_err(|Cancelled| Stop::Cancelled)?;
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
