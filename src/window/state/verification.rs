//! The Verify dialog. Nothing is sent but by [`Verification::start`], and no key is ever stored.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::jobs::Job;
use super::memo::{Memo, Stamp};
use super::scene::{ProposalPreview, Scene};
use crate::base::redact::Shown;
use crate::base::text::{count, sentence};
use crate::catalog::document::{Edit, edited};
use crate::catalog::proposal::{Proposal, ProposalError};
use crate::system::settings::Endpoint;
use crate::tools::import::GroupKey;
use crate::tools::verify::{
    self, ApiKey, Event, Findings, KeyError, KeyVariable, ProbePlan, Stop, Target, TargetError, TypedTarget,
    VerifyReport,
};
use crate::upstream::eigent::{Catalog, Entry, Mapping, Scope};

/// Where the entries that fit go.
pub enum Destination {
    Document,
    /// The form under this dialog.
    Picker,
    Import(GroupKey),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeySource {
    #[default]
    Typed,
    Variable,
}

/// Where the deployments of one platform are. Only the user ever fills it in.
#[derive(Default)]
pub struct TypedEndpoint {
    pub target: TypedTarget,
    pub key_source: KeySource,
    pub key: String,
    pub key_variable: String,
    /// Why the key cannot be used.
    pub key_error: Option<Shown>,
}

/// One deployment of a run.
struct Asked {
    /// A position in the claims.
    claim: usize,
    plan: ProbePlan,
    findings: Findings,
    stamp: Stamp,
    report: Memo<(Stamp, [Stamp; 2]), VerifyReport>,
}

pub struct Verification {
    pub destination: Destination,
    pub endpoints: Vec<TypedEndpoint>,
    /// Each deployment, with the entry to hold the answers against if the open file has none.
    claims: Vec<(Scope, Option<Arc<Entry>>)>,
    /// Empty until the run starts.
    asked: Vec<Asked>,
    /// The deployment whose answers are on show, in place of the table.
    pub shown: Option<usize>,
    /// The pause that an endpoint has asked for.
    pub waiting: Option<Duration>,
    job: Option<Job<Option<(usize, Event)>>>,
    plans: Memo<(Vec<TypedTarget>, [Stamp; 2]), Plans>,
    preview: Memo<(Proposal, [Stamp; 2]), Result<ProposalPreview, ProposalError>>,
}

/// One for each deployment.
pub type Plans = Vec<Result<ProbePlan, TargetError>>;

impl TypedEndpoint {
    pub fn recall(&mut self, earlier: &Endpoint) {
        (self.target.url, self.target.api_version) = (earlier.url.clone(), earlier.api_version.clone());
        // A key and a yes to plain http were for the address that they were given to.
        (self.key, self.target.allows_http, self.key_variable) =
            (String::new(), false, earlier.key_variable.clone());
        self.key_source = if self.key_variable.is_empty() { KeySource::Typed } else { KeySource::Variable };
    }

    fn variable(&self) -> Option<KeyVariable> {
        KeyVariable::new(self.key_variable.trim()).filter(|_| self.key_source == KeySource::Variable)
    }

    /// A local server may need none.
    fn read_key(&self) -> Result<Option<ApiKey>, String> {
        match (self.key_source, ApiKey::new(&self.key)) {
            (KeySource::Typed, Err(KeyError::Empty)) => Ok(None),
            (KeySource::Typed, key) => key.map(Some).map_err(|error| error.to_string()),
            (KeySource::Variable, _) => {
                self.variable().ok_or("give the variable's name, not its value")?.read().map(Some)
            }
        }
    }
}

impl Verification {
    /// `remembered` is what the user has typed before.
    pub fn new(
        claims: impl IntoIterator<Item = (Scope, Option<Entry>)>,
        destination: Destination,
        remembered: &[Endpoint],
    ) -> Self {
        let claims: Vec<_> = claims.into_iter().map(|(scope, entry)| (scope, entry.map(Arc::new))).collect();
        let mut endpoints = Vec::<TypedEndpoint>::new();
        for platform in claims.iter().map(|(scope, _)| scope.written().0) {
            if endpoints.iter().all(|known| known.target.platform != platform) {
                let mut endpoint = TypedEndpoint::default();
                endpoint.target.platform = platform.to_owned();
                remembered
                    .iter()
                    .find(|earlier| earlier.platform == platform)
                    .into_iter()
                    .for_each(|it| endpoint.recall(it));
                endpoints.push(endpoint);
            }
        }
        let (asked, shown, waiting, job, plans, preview) = Default::default();
        Self { destination, endpoints, claims, asked, shown, waiting, job, plans, preview }
    }

    pub fn title(&self) -> Shown {
        match &self.claims[..] {
            [(only, _)] => only.shown(),
            all => Shown::new(count(all.len(), "deployment", "deployments")),
        }
    }

    fn endpoint_of(&self, claim: usize) -> Option<&TypedEndpoint> {
        self.endpoints.iter().find(|endpoint| endpoint.target.platform == self.claims[claim].0.written().0)
    }

    /// The file can change on disk while the dialog is open.
    fn own_entry<'a>(&self, claim: usize, scene: &Scene<'a>) -> Option<&'a Arc<Entry>> {
        let slot = scene.session.document.find(&self.claims[claim].0)?;
        slot.reading.entry().filter(|_| matches!(self.destination, Destination::Document))
    }

    pub fn plans(&self, scene: &Scene) -> Rc<Plans> {
        let typed = self.endpoints.iter().map(|endpoint| endpoint.target.clone()).collect();
        let plan = |claim: usize| {
            let typed = self.endpoint_of(claim).map(|endpoint| endpoint.target.clone()).unwrap_or_default();
            let plan = ProbePlan::new(Target::new(&TypedTarget {
                model: self.claims[claim].0.written().1.to_owned(),
                ..typed
            })?);
            Ok(if self.claims.len() > 1 { plan.among_many(scene.catalog(), scene.rules()) } else { plan })
        };
        self.plans.get((typed, scene.stamps()), || (0..self.claims.len()).map(plan).collect())
    }

    /// For each endpoint, why none of its deployments can be asked.
    pub fn errors(&self, scene: &Scene) -> Vec<Option<TargetError>> {
        let plans = self.plans(scene);
        let error = |endpoint: &TypedEndpoint| {
            let own = plans
                .iter()
                .zip(&self.claims)
                .filter(|(_, (scope, _))| scope.written().0 == endpoint.target.platform);
            own.map(|(plan, _)| plan.as_ref().err().cloned()).collect::<Option<Vec<_>>>()?.pop()
        };
        self.endpoints.iter().map(error).collect()
    }

    /// The requests as commands, which take each key from a variable.
    pub fn curl(&self, scene: &Scene) -> Shown {
        let mut commands = Vec::new();
        for (claim, plan) in self
            .plans(scene)
            .iter()
            .enumerate()
            .filter_map(|(claim, plan)| Some((claim, plan.as_ref().ok()?)))
        {
            let variable = self.endpoint_of(claim).and_then(TypedEndpoint::variable).unwrap_or_default();
            commands.extend(plan.probes().into_iter().map(|probe| plan.curl(probe, &variable)));
        }
        Shown::join(commands, "\n\n")
    }

    /// Asks every deployment that has an address. Returns what to remember of those.
    pub fn start(&mut self, scene: &Scene) -> Vec<Endpoint> {
        for endpoint in self.endpoints.iter_mut().filter(|endpoint| !endpoint.target.url.trim().is_empty()) {
            endpoint.key_error = endpoint.read_key().err().map(|why| Shown::new(sentence(why)));
        }
        let (mut work, mut typed) = (Vec::new(), Vec::new());
        for (claim, plan) in self.plans(scene).iter().enumerate() {
            let (Ok(plan), Some(endpoint)) = (plan, self.endpoint_of(claim)) else { continue };
            let Ok(key) = endpoint.read_key() else { return Vec::new() };
            let TypedTarget { platform, url, api_version, .. } = endpoint.target.clone();
            let key_variable =
                endpoint.variable().map(|variable| variable.shown().to_string()).unwrap_or_default();
            typed.push(Endpoint { platform, url: url.trim().to_owned(), api_version, key_variable });
            work.push((claim, (plan.clone(), key)));
        }
        let (claims, work): (Vec<_>, Vec<_>) = work.into_iter().unzip();
        let asked = |(claim, (plan, _)): (usize, &(ProbePlan, _))| Asked {
            claim,
            findings: Findings::default(),
            plan: plan.clone(),
            stamp: Stamp::default(),
            report: Memo::default(),
        };
        self.asked = claims.into_iter().zip(&work).map(asked).collect();
        self.shown = (self.claims.len() == 1).then_some(0);
        self.job = Some(scene.jobs.start("", move |worker| {
            verify::run(&work, worker.cancelled(), &mut |at, event| worker.send(Some((at, event))));
            None
        }));
        typed.dedup();
        typed
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub fn is_one(&self) -> bool {
        self.claims.len() == 1
    }

    pub fn back(&mut self) {
        if self.shown.take().is_none() || self.is_one() {
            (self.asked, self.job) = Default::default();
        }
    }

    /// Keeps what has been learnt so far.
    pub fn cancel(&mut self) {
        (0..self.asked.len()).for_each(|at| self.record(at, Event::Ended(Some(Stop::Cancelled))));
    }

    pub fn poll(&mut self) {
        while let Some((at, event)) = self.job.as_mut().and_then(Job::poll).flatten() {
            self.record(at, event);
        }
    }

    fn record(&mut self, at: usize, event: Event) {
        self.waiting = if let Event::Waiting(pause) = event { Some(pause) } else { None };
        if let Some(asked) = self.asked.get_mut(at).filter(|asked| !asked.findings.has_ended) {
            asked.findings.record(event);
            asked.stamp = Stamp::default();
        }
        // Dropping the job stops its requests.
        self.job.take_if(|_| self.asked.iter().all(|asked| asked.findings.has_ended));
    }

    /// Empty until the run starts.
    pub fn reports(&self, scene: &Scene) -> Vec<Rc<VerifyReport>> {
        let report = |asked: &Asked| {
            asked.report.get((asked.stamp, scene.stamps()), || {
                let claim = self.own_entry(asked.claim, scene).or(self.claims[asked.claim].1.as_ref());
                let alone = Catalog::new(scene.catalog().revision.clone(), claim.cloned());
                VerifyReport::new(&asked.plan, &asked.findings, &alone, scene.rules())
            })
        };
        self.asked.iter().map(report).collect()
    }

    /// The entries that fit, but for those that the open file has already.
    pub fn fitting(&self, scene: &Scene) -> Vec<Entry> {
        let fitting = self.reports(scene).into_iter().zip(&self.asked).filter_map(|(report, asked)| {
            let entry = report.entry.clone()?;
            match self.own_entry(asked.claim, scene) {
                Some(own) => (**own != entry).then_some(entry),
                // Tasks run at every effort without an entry, so a new one refuses none.
                None => {
                    let onto = Mapping::onto(&entry.mapping.sent_levels());
                    edited(
                        &entry,
                        onto.iter()
                            .filter(|(effort, _)| entry.mapping.get(*effort).is_none())
                            .flat_map(Edit::sending),
                    )
                }
            }
        });
        fitting.collect()
    }

    pub fn proposal(&self, scene: &Scene) -> Proposal {
        match &self.fitting(scene)[..] {
            [only] if !scene.session.document.is_catalog() => Proposal::overriding(only.clone()),
            all => Proposal::put(all.to_vec()),
        }
        .labelled("Take the entries that fit")
    }

    pub fn preview(&self, scene: &Scene) -> Rc<Result<ProposalPreview, ProposalError>> {
        let proposal = self.proposal(scene);
        self.preview.get((proposal.clone(), scene.stamps()), || {
            let models = self
                .reports(scene)
                .iter()
                .fold(scene.session.models().clone(), |models, report| report.teach(models));
            scene.preview_knowing(&proposal, &models)
        })
    }
}
