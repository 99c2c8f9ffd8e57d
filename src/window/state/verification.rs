//! The Verify dialog. Nothing is sent but by [`Verification::start`], and no key is ever stored.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::jobs::Job;
use super::memo::{Memo, Stamp};
use super::scene::{ProposalPreview, Scene};
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::base::text::{count, sentence};
use crate::catalog::document::{Edit, edited};
use crate::catalog::proposal::{Proposal, ProposalError};
use crate::system::installation::ProxyVariables;
use crate::system::settings::Endpoint;
use crate::tools::import::GroupKey;
use crate::tools::verify::{
    self, ApiKey, Event, Findings, KeyError, KeyVariable, ProbePlan, Stop, Target, TargetError, TypedTarget,
    VerifyReport,
};
use crate::upstream::eigent::{Catalog, Entry, Mapping, Scope};
use crate::upstream::models::{ModelRow, Models};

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

/// A deployment to ask.
#[derive(Clone)]
pub struct Claim {
    pub scope: Scope,
    /// The entry to hold the answers against, if the open file has none.
    pub entry: Option<Arc<Entry>>,
    pub list: Option<ListName>,
}

/// Tells one inventory from another.
#[derive(Clone, PartialEq)]
pub struct ListName {
    pub label: Shown,
    /// Empty for a paste.
    pub path: String,
}

impl Claim {
    pub fn new(scope: Scope, entry: Option<Entry>) -> Self {
        Self { scope, entry: entry.map(Arc::new), list: None }
    }
}

/// Where the deployments of one inventory are, or else those of one platform. Only the user ever fills it in.
#[derive(Default)]
pub struct TypedEndpoint {
    pub list: Option<ListName>,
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
    claims: Vec<Claim>,
    /// With what Import's lists say, which the project may not name.
    pub listed_models: Option<Models>,
    /// Or why they aren't known, in which case nothing is sent.
    pub proxy_variables: Result<ProxyVariables, ErrorMessage>,
    /// The entries are to send every effort that their deployments take.
    pub sends_all: bool,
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
    fn serves(&self, claim: &Claim) -> bool {
        self.target.platform == claim.scope.written().0 && self.list == claim.list
    }

    /// Tells it from the others.
    pub fn label(&self) -> Shown {
        self.list
            .as_ref()
            .map_or_else(|| Shown::name(&self.target.platform), |list| list.label.clone())
    }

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
    fn read_key(&self) -> Result<Option<ApiKey>, ErrorMessage> {
        match (self.key_source, ApiKey::new(&self.key)) {
            (KeySource::Typed, Err(KeyError::Empty)) => Ok(None),
            (KeySource::Typed, key) => key.map(Some).map_err(ErrorMessage::new),
            (KeySource::Variable, _) => self
                .variable()
                .ok_or("give the variable's name, not its value")?
                .read()
                .map(Some),
        }
    }
}

impl Verification {
    /// `remembered` is what the user has typed before.
    pub fn new(
        claims: Vec<Claim>,
        destination: Destination,
        remembered: &[Endpoint],
        proxy_variables: Result<ProxyVariables, ErrorMessage>,
    ) -> Self {
        let mut endpoints = Vec::<TypedEndpoint>::new();
        for claim in &claims {
            if !endpoints.iter().any(|known| known.serves(claim)) {
                let target =
                    TypedTarget { platform: claim.scope.written().0.to_owned(), ..TypedTarget::default() };
                endpoints.push(TypedEndpoint {
                    list: claim.list.clone(),
                    target,
                    ..TypedEndpoint::default()
                });
            }
        }
        let platforms: Vec<_> = endpoints.iter().map(|endpoint| endpoint.target.platform.clone()).collect();
        for endpoint in &mut endpoints {
            let path = endpoint.list.as_ref().map_or("", |list| &list.path);
            let on_platform =
                || remembered.iter().filter(|earlier| earlier.platform == endpoint.target.platform);
            let own = on_platform().find(|earlier| !path.is_empty() && earlier.inventory == path);
            // Another account's address is no guess for this one.
            let is_alone = platforms
                .iter()
                .filter(|platform| **platform == endpoint.target.platform)
                .count()
                == 1;
            let usual =
                on_platform().find(|earlier| is_alone && (path.is_empty() || earlier.inventory.is_empty()));
            if let Some(earlier) = own.or(usual) {
                endpoint.recall(earlier);
            }
        }
        Self {
            destination,
            endpoints,
            claims,
            proxy_variables,
            sends_all: false,
            listed_models: None,
            asked: Vec::new(),
            shown: None,
            waiting: None,
            job: None,
            plans: Memo::default(),
            preview: Memo::default(),
        }
    }

    pub fn title(&self) -> Shown {
        match &self.claims[..] {
            [only] => only.scope.shown(),
            all => Shown::new(count(all.len(), "deployment", "deployments")),
        }
    }

    fn endpoint_of(&self, claim: usize) -> Option<&TypedEndpoint> {
        self.endpoints.iter().find(|endpoint| endpoint.serves(&self.claims[claim]))
    }

    /// The file can change on disk while the dialog is open.
    fn own_entry<'a>(&self, claim: usize, scene: &Scene<'a>) -> Option<&'a Arc<Entry>> {
        let slot = scene.session.document.find(&self.claims[claim].scope)?;
        slot.reading
            .entry()
            .filter(|_| matches!(self.destination, Destination::Document))
    }

    /// With only the entry that a deployment's answers are held against.
    fn catalog_for(&self, claim: usize, scene: &Scene) -> Catalog {
        let entry = self.own_entry(claim, scene).or(self.claims[claim].entry.as_ref());
        Catalog::new(scene.catalog().revision.clone(), entry.cloned())
    }

    pub fn plans(&self, scene: &Scene) -> Rc<Plans> {
        let typed = self.endpoints.iter().map(|endpoint| endpoint.target.clone()).collect();
        let variables = self.proxy_variables.clone().unwrap_or_default();
        let plan = |claim: usize| {
            let typed = self
                .endpoint_of(claim)
                .map(|endpoint| endpoint.target.clone())
                .unwrap_or_default();
            let target = Target::new(&TypedTarget {
                model: self.claims[claim].scope.written().1.to_owned(),
                ..typed
            })?;
            let plan = ProbePlan::new(target, &self.catalog_for(claim, scene), scene.rules(), &variables);
            Ok(if self.claims.len() > 1 { plan.among_many(scene.catalog(), scene.rules()) } else { plan })
        };
        self.plans
            .get((typed, scene.stamps()), || (0..self.claims.len()).map(plan).collect())
    }

    /// For each endpoint, why none of its deployments can be asked.
    pub fn errors(&self, scene: &Scene) -> Vec<Option<TargetError>> {
        let plans = self.plans(scene);
        let error = |endpoint: &TypedEndpoint| {
            let own = plans.iter().zip(&self.claims).filter(|(_, claim)| endpoint.serves(claim));
            own.map(|(plan, _)| plan.as_ref().err().cloned())
                .collect::<Option<Vec<_>>>()?
                .pop()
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
        for endpoint in self
            .endpoints
            .iter_mut()
            .filter(|endpoint| !endpoint.target.url.trim().is_empty())
        {
            endpoint.key_error = endpoint.read_key().err().map(|why| Shown::new(sentence(why)));
        }
        let (mut work, mut typed) = (Vec::new(), Vec::new());
        for (claim, plan) in self.plans(scene).iter().enumerate() {
            let (Ok(plan), Some(endpoint)) = (plan, self.endpoint_of(claim)) else { continue };
            let Ok(key) = endpoint.read_key() else { return Vec::new() };
            let TypedTarget { platform, url, api_version, .. } = endpoint.target.clone();
            let key_variable = endpoint
                .variable()
                .map(|variable| variable.shown().to_string())
                .unwrap_or_default();
            let inventory = endpoint.list.as_ref().map(|list| list.path.clone()).unwrap_or_default();
            typed.push(Endpoint {
                platform,
                url: url.trim().to_owned(),
                api_version,
                key_variable,
                inventory,
            });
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

    fn models<'a>(&'a self, scene: &Scene<'a>) -> &'a Models {
        self.listed_models.as_ref().unwrap_or(scene.session.models())
    }

    /// Empty until the run starts.
    pub fn reports(&self, scene: &Scene) -> Vec<Rc<VerifyReport>> {
        let report = |asked: &Asked| {
            asked.report.get((asked.stamp, scene.stamps()), || {
                VerifyReport::new(
                    &asked.plan,
                    &asked.findings,
                    &self.catalog_for(asked.claim, scene),
                    scene.rules(),
                    self.models(scene),
                )
            })
        };
        self.asked.iter().map(report).collect()
    }

    /// The entries that fit, but for those that the open file has already.
    pub fn fitting(&self, scene: &Scene) -> Vec<Entry> {
        let mut fitting = Vec::new();
        for name in verify::by_name(&self.reports(scene)) {
            let Some(entry) = &name.entry(self.sends_all) else { continue };
            match self.own_entry(self.asked[name.first].claim, scene) {
                Some(own) if **own == *entry => {}
                Some(_) => fitting.push(entry.clone()),
                // Tasks run at every effort without an entry, so a new one rejects none.
                None => {
                    let nearest = Mapping::onto(&entry.mapping.sent_levels());
                    let missing = nearest.iter().filter(|(effort, _)| entry.mapping.get(*effort).is_none());
                    fitting.extend(edited(entry, missing.flat_map(Edit::sending)));
                }
            }
        }
        fitting
    }

    /// `modelcap.toml` goes beside a saved catalog.
    pub fn can_record(scene: &Scene) -> bool {
        scene.session.path.is_some() && scene.session.document.is_catalog()
    }

    /// The rows that `modelcap.toml` lacks, if they can be recorded.
    pub fn rows_to_record(&self, scene: &Scene) -> Vec<ModelRow> {
        if !Self::can_record(scene) {
            return Vec::new();
        }
        let project = &scene.session.found.setup.project().models;
        let mut rows = verify::model_rows(&self.reports(scene));
        let is_recorded = |row: &ModelRow| {
            row.deployment()
                .and_then(|scope| project.row_for(&scope))
                .is_some_and(|own| own.says_all_of(row))
        };
        rows.retain(|row| !is_recorded(row));
        rows
    }

    /// The list that a report's deployment is from, if it is in several.
    pub fn list_of(&self, report: usize) -> Option<&Shown> {
        let claim = &self.claims[self.asked.get(report)?.claim];
        let is_shared = self.claims.iter().filter(|other| other.scope == claim.scope).count() > 1;
        if is_shared { claim.list.as_ref().map(|list| &list.label) } else { None }
    }

    pub fn proposal(&self, scene: &Scene) -> Proposal {
        match &self.fitting(scene)[..] {
            [only] if !scene.session.document.is_catalog() => Proposal::overriding(only.clone()),
            all => Proposal::put(all.to_vec()),
        }
        .labelled("Update entries to match")
    }

    pub fn preview(&self, scene: &Scene) -> Rc<Result<ProposalPreview, ProposalError>> {
        let proposal = self.proposal(scene);
        self.preview.get((proposal.clone(), scene.stamps()), || {
            let models = self
                .reports(scene)
                .iter()
                .fold(self.models(scene).clone(), |models, report| report.teach(models));
            scene.preview_knowing(&proposal, &models)
        })
    }
}
