//! The state of the Verify dialog, which asks deployments which efforts they accept.
//!
//! The dialog is a form for addresses and keys until [`Verification::start`], and shows the answers after it.
//! Nothing else sends a request, and no key is ever stored.
//!
//! A `Memo` caches a value until its key changes, and a `Stamp` is a version number in such a key.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::jobs::Job;
use super::memo::{Memo, Stamp};
use super::scene::{ProposalPreview, Scene, SceneStamps};
use super::typed_endpoint::{DeploymentToVerify, TypedEndpoint};
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::base::text::count;
use crate::catalog::document::{Edit, entry_after_edits};
use crate::catalog::proposal::{Proposal, ProposalError};
use crate::system::installation::ProxyVariables;
use crate::system::settings::SavedAddress;
use crate::tools::import::GroupKey;
use crate::tools::verify::{
    self, Event, Findings, ProbePlan, StopReason, TargetError, TypedTarget, VerifyReport, VerifyTarget,
};
use crate::upstream::eigent::{Catalog, Entry, Mapping};
use crate::upstream::models::{ModelRow, Models};

/// Where the entries that Verify proposes go.
pub enum Destination {
    Document,
    /// The dialog from which Verify was opened, in which the user chooses the model that a deployment runs.
    Picker,
    /// A group of rows on the Import page.
    Import(GroupKey),
}

/// A deployment that is being asked, or has been.
struct AskedDeployment {
    deployment: DeploymentToVerify,
    plan: ProbePlan,
    findings: Findings,
    /// Replaced after each answer, so that `report` is made again. `Stamp::default()` is always a new number.
    stamp: Stamp,
    report: Memo<(Stamp, SceneStamps), VerifyReport>,
}

/// The requests for each deployment, or why it can't be asked.
pub type Plans = Vec<Result<ProbePlan, TargetError>>;

pub struct Verification {
    pub destination: Destination,
    pub endpoints: Vec<TypedEndpoint>,
    deployments: Vec<DeploymentToVerify>,
    /// The table of models, with what the Import page's lists say about which model each deployment runs.
    /// `modelcap.toml` may not name those lists. If this is `None`, the open file's table is used.
    pub listed_models: Option<Models>,
    /// Eigent's proxy settings. If they can't be read, nothing is sent.
    pub proxy_variables: Result<ProxyVariables, ErrorMessage>,
    /// Whether the proposed entries send every effort that was accepted, even one that they clamp (send as
    /// another effort) today.
    pub sends_every_effort: bool,
    /// Empty until the requests start.
    asked: Vec<AskedDeployment>,
    /// The index of the report that is shown in place of the table of all of them.
    pub shown_report: Option<usize>,
    /// The pause that a server has asked for.
    pub waiting: Option<Duration>,
    /// Sends each event with its index in `asked`, and `None` at the end.
    job: Option<Job<Option<(usize, Event)>>>,

    plans: Memo<(Vec<TypedTarget>, SceneStamps), Plans>,
    preview: Memo<(Proposal, SceneStamps), Result<ProposalPreview, ProposalError>>,
}

// The form.
impl Verification {
    /// `remembered` has the addresses that the user has typed before.
    pub fn new(
        deployments: Vec<DeploymentToVerify>,
        destination: Destination,
        remembered: &[SavedAddress],
        proxy_variables: Result<ProxyVariables, ErrorMessage>,
    ) -> Self {
        Self {
            destination,
            endpoints: TypedEndpoint::all_for(&deployments, remembered),
            deployments,
            proxy_variables,
            sends_every_effort: false,
            listed_models: None,
            asked: Vec::new(),
            shown_report: None,
            waiting: None,
            job: None,
            plans: Memo::default(),
            preview: Memo::default(),
        }
    }

    pub fn title(&self) -> Shown {
        match &self.deployments[..] {
            [only] => only.scope.shown(),
            all => Shown::new(count(all.len(), "deployment", "deployments")),
        }
    }

    pub fn has_one_deployment(&self) -> bool {
        self.deployments.len() == 1
    }

    fn endpoint_of(&self, deployment: &DeploymentToVerify) -> Option<&TypedEndpoint> {
        self.endpoints.iter().find(|endpoint| endpoint.serves(deployment))
    }

    /// The entry that the result would replace. It is looked up each time, since the file can change on disk.
    fn entry_in_document<'a>(
        &self,
        deployment: &DeploymentToVerify,
        scene: &Scene<'a>,
    ) -> Option<&'a Arc<Entry>> {
        if !matches!(self.destination, Destination::Document) {
            return None;
        }
        scene.session.document.find(&deployment.scope)?.parsed.entry()
    }

    /// A catalog with only the entry that this deployment's answers are compared with.
    fn catalog_for(&self, deployment: &DeploymentToVerify, scene: &Scene) -> Catalog {
        let entry = self.entry_in_document(deployment, scene).or(deployment.entry.as_ref());
        Catalog::new(scene.catalog().revision.clone(), entry.cloned())
    }

    pub fn plans(&self, scene: &Scene) -> Rc<Plans> {
        let addresses = self.endpoints.iter().map(|endpoint| endpoint.target.clone()).collect();
        self.plans.get((addresses, scene.stamps()), || {
            self.deployments
                .iter()
                .map(|deployment| self.plan_for(deployment, scene))
                .collect()
        })
    }

    fn plan_for(&self, deployment: &DeploymentToVerify, scene: &Scene) -> Result<ProbePlan, TargetError> {
        let address = self
            .endpoint_of(deployment)
            .map(|endpoint| endpoint.target.clone())
            .unwrap_or_default();
        let (_, model) = deployment.scope.written();
        let target = VerifyTarget::new(&TypedTarget { model: model.to_owned(), ..address })?;

        let proxy_variables = self.proxy_variables.clone().unwrap_or_default();
        let plan =
            ProbePlan::new(target, &self.catalog_for(deployment, scene), scene.rules(), &proxy_variables);
        // With many deployments, each is first asked only what Eigent would send.
        if self.deployments.len() > 1 { Ok(plan.shortened(scene.catalog(), scene.rules())) } else { Ok(plan) }
    }

    /// For each endpoint, why none of its deployments can be asked. `None` if at least one can.
    pub fn errors(&self, scene: &Scene) -> Vec<Option<TargetError>> {
        let plans = self.plans(scene);
        self.endpoints.iter().map(|endpoint| self.error_of(endpoint, &plans)).collect()
    }

    fn error_of(&self, endpoint: &TypedEndpoint, plans: &Plans) -> Option<TargetError> {
        let mut last_error = None;
        for (deployment, plan) in self.deployments.iter().zip(plans) {
            if endpoint.serves(deployment) {
                match plan {
                    Ok(_) => return None,
                    Err(error) => last_error = Some(error.clone()),
                }
            }
        }
        last_error
    }

    /// The requests as curl commands, which take each key from an environment variable.
    pub fn curl(&self, scene: &Scene) -> Shown {
        let mut commands = Vec::new();
        for (deployment, plan) in self.deployments.iter().zip(self.plans(scene).iter()) {
            let Ok(plan) = plan else { continue };
            let variable = self
                .endpoint_of(deployment)
                .and_then(TypedEndpoint::variable)
                .unwrap_or_default();
            for probe in plan.probes() {
                commands.push(plan.curl(probe, &variable));
            }
        }
        Shown::join(commands, "\n\n")
    }
}

// The requests.
impl Verification {
    /// Starts asking every deployment that has an address, and returns those addresses for the settings.
    /// If one of their keys can't be read, nothing starts.
    pub fn start(&mut self, scene: &Scene) -> Vec<SavedAddress> {
        self.note_key_errors();

        let mut asked = Vec::new();
        let mut plans_with_keys = Vec::new();
        let mut addresses = Vec::new();
        for (deployment, plan) in self.deployments.iter().zip(self.plans(scene).iter()) {
            let (Ok(plan), Some(endpoint)) = (plan, self.endpoint_of(deployment)) else { continue };
            // `note_key_errors` has already put the reason for a failure into the form.
            let Ok(key) = endpoint.read_key() else { return Vec::new() };
            addresses.push(endpoint.to_remember());
            plans_with_keys.push((plan.clone(), key));
            asked.push(AskedDeployment {
                deployment: deployment.clone(),
                plan: plan.clone(),
                findings: Findings::default(),
                stamp: Stamp::default(),
                report: Memo::default(),
            });
        }
        addresses.dedup();

        self.asked = asked;
        self.shown_report = if self.has_one_deployment() { Some(0) } else { None };
        let no_status_label = "";
        self.job = Some(scene.jobs.start(no_status_label, move |worker| {
            verify::run(&plans_with_keys, worker.cancelled(), &mut |index, event| {
                worker.send(Some((index, event)))
            });
            None
        }));
        addresses
    }

    /// Tries the key of every endpoint that has an address, so that the form can show all errors at once.
    fn note_key_errors(&mut self) {
        for endpoint in &mut self.endpoints {
            if !endpoint.target.url.trim().is_empty() {
                endpoint.key_error = endpoint.read_key().err().map(|why| why.to_sentence());
            }
        }
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// Goes from one report back to the table of all of them, or from there back to the form.
    pub fn back(&mut self) {
        let goes_to_table = self.shown_report.is_some() && !self.has_one_deployment();
        self.shown_report = None;
        if !goes_to_table {
            self.asked.clear();
            self.job = None;
        }
    }

    /// Stops the requests, and keeps the answers so far.
    pub fn cancel(&mut self) {
        // `record` drops the job once every deployment has ended.
        for index in 0..self.asked.len() {
            self.record(index, Event::Ended(Some(StopReason::Cancelled)));
        }
    }

    /// Takes in the answers that have arrived. Call it before every frame.
    pub fn poll(&mut self) {
        // `job.poll()` gives `None` while nothing has arrived, and `Some(None)` at the end of the run.
        while let Some(job) = &mut self.job
            && let Some(Some((index, event))) = job.poll()
        {
            self.record(index, event);
        }
    }

    fn record(&mut self, index: usize, event: Event) {
        self.waiting = match event {
            Event::Waiting(pause) => Some(pause),
            _ => None,
        };
        if let Some(asked) = self.asked.get_mut(index)
            && !asked.findings.has_ended
        {
            asked.findings.record(event);
            asked.stamp = Stamp::default();
        }
        if self.asked.iter().all(|asked| asked.findings.has_ended) {
            // Dropping the job stops its requests.
            self.job = None;
        }
    }
}

// The results.
impl Verification {
    fn models<'a>(&'a self, scene: &Scene<'a>) -> &'a Models {
        self.listed_models.as_ref().unwrap_or(scene.session.models())
    }

    /// One report for each deployment that was asked.
    pub fn reports(&self, scene: &Scene) -> Vec<Rc<VerifyReport>> {
        self.asked.iter().map(|asked| self.report_of(asked, scene)).collect()
    }

    fn report_of(&self, asked: &AskedDeployment, scene: &Scene) -> Rc<VerifyReport> {
        asked.report.get((asked.stamp, scene.stamps()), || {
            let catalog = self.catalog_for(&asked.deployment, scene);
            VerifyReport::new(&asked.plan, &asked.findings, &catalog, scene.rules(), self.models(scene))
        })
    }

    /// The label of the list that a report's deployment is from, if that name is in several lists.
    pub fn list_of(&self, report_index: usize) -> Option<&Shown> {
        let deployment = &self.asked.get(report_index)?.deployment;
        let namesakes = self.deployments.iter().filter(|other| other.scope == deployment.scope).count();
        if namesakes == 1 {
            return None;
        }
        deployment.list.as_ref().map(|list| &list.label)
    }

    /// The entries that match the answers, except those that the open file has already.
    pub fn proposed_entries(&self, scene: &Scene) -> Vec<Entry> {
        let mut proposed = Vec::new();
        for same_name in verify::group_by_name(&self.reports(scene)) {
            let Some(entry) = &same_name.common_entry(self.sends_every_effort) else { continue };
            // An existing entry is replaced if it differs. A first entry also gets the efforts that it lacks.
            match self.entry_in_document(&self.asked[same_name.first_report_index].deployment, scene) {
                Some(existing) if **existing == *entry => {}
                Some(_) => proposed.push(entry.clone()),
                None => proposed.extend(with_every_effort(entry)),
            }
        }
        proposed
    }

    /// Whether findings can go into `modelcap.toml`. That file goes beside a saved catalog.
    pub fn can_record(scene: &Scene) -> bool {
        scene.session.path.is_some() && scene.session.document.is_catalog()
    }

    /// The `[[model]]` rows for what was found, except those that `modelcap.toml` has already.
    pub fn rows_to_record(&self, scene: &Scene) -> Vec<ModelRow> {
        if !Self::can_record(scene) {
            return Vec::new();
        }
        let project_models = &scene.session.deployed.setup.project().models;
        let mut rows = verify::model_rows(&self.reports(scene));
        rows.retain(|row| !is_recorded(row, project_models));
        rows
    }

    /// The edit that puts the proposed entries into the open document.
    pub fn proposal(&self, scene: &Scene) -> Proposal {
        let proposal = match &self.proposed_entries(scene)[..] {
            // A document that isn't a catalog is an override, which is a single entry.
            [only] if !scene.session.document.is_catalog() => Proposal::replace_override(only.clone()),
            all => Proposal::put(all.to_vec()),
        };
        proposal.labelled("Update entries to match")
    }

    /// What that edit would do, judged with all that the deployments answered.
    pub fn preview(&self, scene: &Scene) -> Rc<Result<ProposalPreview, ProposalError>> {
        let proposal = self.proposal(scene);
        self.preview.get((proposal.clone(), scene.stamps()), || {
            let mut models = self.models(scene).clone();
            for report in self.reports(scene) {
                models = report.add_observed_row_to(models);
            }
            scene.preview_with_models(&proposal, &models)
        })
    }
}

/// Adds the efforts that `entry` lacks, each clamped to the nearest that it sends. A model without an entry
/// runs at every effort, so its first entry must not reject any.
fn with_every_effort(entry: &Entry) -> Option<Entry> {
    let nearest = Mapping::clamping_to(&entry.mapping.sent_efforts());
    let missing = nearest.iter().filter(|(effort, _)| entry.mapping.get(*effort).is_none());
    entry_after_edits(entry, missing.flat_map(Edit::support_and_send_as))
}

fn is_recorded(row: &ModelRow, project_models: &Models) -> bool {
    let Some(scope) = row.deployment() else { return false };
    project_models
        .row_for(&scope)
        .is_some_and(|recorded| recorded.has_all_values_of(row))
}
