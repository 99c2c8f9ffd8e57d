//! The Verify dialog. Nothing is sent but by [`Verification::start`], and nothing typed here is ever stored.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::jobs::{Job, Jobs};
use super::memo::{Memo, Stamp};
use super::scene::Scene;
use crate::base::redact::Shown;
use crate::catalog::proposal::Proposal;
use crate::tools::import::GroupKey;
use crate::tools::verify::{
    self, ApiKey, Event, Findings, KeyError, KeyVariable, ProbePlan, Stop, Target, TargetError, TypedTarget,
    VerifyReport,
};
use crate::upstream::eigent::{Catalog, Entry, Scope};

/// Where the entry that fits goes.
pub enum Destination {
    Document,
    Register,
    Import(GroupKey),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeySource {
    #[default]
    Typed,
    Variable,
}

/// Requests that have been started.
pub struct VerifyRun {
    pub plan: ProbePlan,
    pub findings: Findings,
    /// The pause that the endpoint has asked for.
    pub waiting: Option<Duration>,
    job: Option<Job<Event>>,
    stamp: Stamp,
}

pub struct Verification {
    pub scope: Scope,
    pub destination: Destination,
    /// The address starts empty, and only the user fills it in.
    pub settings: TypedTarget,
    pub key_source: KeySource,
    pub key: String,
    pub key_variable: String,
    /// Why the key cannot be used.
    pub key_error: Option<Shown>,
    pub attempt: Option<VerifyRun>,
    /// The entry to hold the answers against.
    claim: Option<Arc<Entry>>,
    report: Memo<(Stamp, [Stamp; 2]), VerifyReport>,
}

impl Verification {
    pub fn new(scope: Scope, claim: Option<Entry>, destination: Destination) -> Self {
        let (platform, model) = scope.written();
        Self {
            settings: TypedTarget {
                platform: platform.to_owned(),
                model: model.to_owned(),
                ..TypedTarget::default()
            },
            key_source: KeySource::default(),
            key: String::new(),
            key_variable: String::new(),
            key_error: None,
            attempt: None,
            claim: claim.map(Arc::new),
            report: Memo::default(),
            scope,
            destination,
        }
    }

    pub fn plan(&self) -> Result<ProbePlan, TargetError> {
        Target::new(&self.settings).map(ProbePlan::new)
    }

    /// The requests as commands, which take the key from a variable.
    pub fn curl(&self, plan: &ProbePlan) -> Shown {
        let variable =
            KeyVariable::new(self.key_variable.trim()).filter(|_| self.key_source == KeySource::Variable);
        let variable = variable.unwrap_or_default();
        Shown::join(plan.probes().into_iter().map(|probe| plan.curl(probe, &variable)), "\n\n")
    }

    /// A local server may need none.
    fn read_key(&self) -> Result<Option<ApiKey>, String> {
        match (self.key_source, ApiKey::new(&self.key)) {
            (KeySource::Typed, Err(KeyError::Empty)) => Ok(None),
            (KeySource::Typed, key) => key.map(Some).map_err(|error| error.to_string()),
            (KeySource::Variable, _) => KeyVariable::new(self.key_variable.trim())
                .ok_or("give the variable's name, not its value")?
                .read()
                .map(Some),
        }
    }

    pub fn start(&mut self, jobs: &Jobs) {
        let (Ok(plan), key) = (self.plan(), self.read_key()) else { return };
        self.key_error = key.as_ref().err().map(|why| Shown::new(crate::base::text::sentence(why)));
        let (Ok(key), asked) = (key, plan.clone()) else { return };
        let job = jobs.start("", move |worker| {
            let findings =
                verify::run(&asked, key.as_ref(), worker.cancelled(), &mut |event| worker.send(event));
            Event::Ended(findings.stopped)
        });
        self.attempt = Some(VerifyRun {
            findings: Findings::new(&plan),
            plan,
            waiting: None,
            job: Some(job),
            stamp: Stamp::default(),
        });
    }

    /// Keeps what has been learnt so far.
    pub fn cancel(&mut self) {
        self.attempt.iter_mut().for_each(|attempt| attempt.record(Event::Ended(Some(Stop::Cancelled))));
    }

    pub fn poll(&mut self) {
        let Some(attempt) = &mut self.attempt else { return };
        while let Some(event) = attempt.job.as_mut().and_then(Job::poll) {
            attempt.record(event);
        }
    }

    pub fn report(&self, scene: &Scene) -> Option<Rc<VerifyReport>> {
        let attempt = self.attempt.as_ref()?;
        Some(self.report.get((attempt.stamp, scene.stamps()), || {
            // The file can change on disk while the dialog is open.
            let slot = scene.session.document.find(&self.scope);
            let now = slot
                .and_then(|slot| slot.reading.entry())
                .filter(|_| matches!(self.destination, Destination::Document));
            let alone = Catalog::new(scene.catalog().revision.clone(), now.or(self.claim.as_ref()).cloned());
            VerifyReport::new(&attempt.plan, &attempt.findings, &alone, scene.rules())
        }))
    }

    /// The entry that fits, and the step that writes it to the open document.
    pub fn fitting(&self, scene: &Scene) -> Option<(Entry, Proposal)> {
        let entry = self.report(scene).filter(|report| report.findings.has_ended)?.entry.clone()?;
        let proposal = match scene.session.document.is_catalog() {
            true => Proposal::put([entry.clone()]),
            false => Proposal::overriding(entry.clone()),
        };
        Some((entry, proposal.labelled("Fit the entry to its endpoint")))
    }
}

impl VerifyRun {
    fn record(&mut self, event: Event) {
        self.waiting = if let Event::Waiting(pause) = event { Some(pause) } else { None };
        self.findings.record(event);
        self.stamp = Stamp::default();
        // Dropping the job stops its requests.
        self.job.take_if(|_| self.findings.has_ended);
    }
}
