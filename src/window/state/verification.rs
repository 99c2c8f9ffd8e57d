//! The state of the Verify dialog, which asks deployments which efforts (such as `low` or `max`) they accept.
//!
//! To verify `prod-luna-eu` on Azure, the user types an *endpoint*, which is an address with its key. From
//! that comes a *plan*, the requests for one deployment. Nothing is sent until the user starts, and no key is
//! ever stored.
//!
//! This file has the form. `verification_control` starts and stops the requests, and `verification_proposal`
//! turns the answers into edits. A `Scene` is a read-only view of the window's state, whose `session` is the
//! open file.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::memo::Memo;
use super::scene::{ProposalPreview, Scene, SceneStamps};
use super::typed_endpoint::{DeploymentToVerify, TypedEndpoint};
use super::verification_run::Run;
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::base::text::count;
use crate::catalog::proposal::{Proposal, ProposalError};
use crate::system::installation::ProxyVariables;
use crate::system::settings::SavedAddress;
use crate::tools::import::GroupKey;
use crate::tools::verify::{ProbePlan, TargetError, TypedTarget, VerifyTarget};
use crate::upstream::eigent::{Catalog, Entry};
use crate::upstream::models::Models;

/// Where the entries that Verify proposes go.
pub enum Destination {
    Document,
    /// The dialog from which Verify was opened, in which the user chooses the model that a deployment runs.
    Picker,
    /// A group of rows on the Import page.
    Import(GroupKey),
}

/// The requests for each deployment, or why it can't be asked.
pub type Plans = Vec<Result<ProbePlan, TargetError>>;

pub struct Verification {
    pub destination: Destination,
    pub endpoints: Vec<TypedEndpoint>,
    pub(super) deployments: Vec<DeploymentToVerify>,
    /// What is known about models, if Verify was opened from the Import page. That page has read a list which
    /// says what each deployment runs, so it may know more than the open file's session. Otherwise this is
    /// `None`.
    pub listed_models: Option<Models>,
    /// Eigent's proxy settings. If they can't be read, nothing is sent.
    pub proxy_variables: Result<ProxyVariables, ErrorMessage>,
    /// Whether an entry that sends `max` as `high`, say, is changed to send `max` if the deployment accepts
    /// it.
    pub drops_needless_clamps: bool,
    /// The deployments that were asked, in the order of their reports. It has none while the form shows.
    pub(super) run: Run,
    /// The index of the report that is shown in place of the table of all of them.
    pub shown_report: Option<usize>,
    /// The pause that a server has asked for.
    pub waiting: Option<Duration>,

    // A `Memo` caches a value until its key changes. `SceneStamps` changes when the open file does, say.
    plans: Memo<(Vec<TypedTarget>, SceneStamps), Plans>,
    pub(super) preview: Memo<(Proposal, SceneStamps), Result<ProposalPreview, ProposalError>>,
}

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
            drops_needless_clamps: false,
            listed_models: None,
            run: Run::default(),
            shown_report: None,
            waiting: None,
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

    /// Plans each deployment's requests, for the addresses as they are typed now.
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
        // An endpoint's `target` has the typed platform, URL and API version, but no model yet.
        let address = self
            .endpoint_of(deployment)
            .map(|endpoint| endpoint.target.clone())
            .unwrap_or_default();
        let (_platform, model) = deployment.scope.written();
        let target = VerifyTarget::new(&TypedTarget { model: model.to_owned(), ..address })?;

        // If these can't be read, the dialog shows only that error, so this plan is never started.
        let proxy_variables = self.proxy_variables.clone().unwrap_or_default();
        let plan =
            ProbePlan::new(target, &self.catalog_for(deployment, scene), scene.rules(), &proxy_variables);
        // With many deployments, each is asked only what Eigent would send. The other efforts follow only if
        // that fails.
        if self.deployments.len() > 1 { Ok(plan.shortened(scene.catalog(), scene.rules())) } else { Ok(plan) }
    }

    pub(super) fn endpoint_of(&self, deployment: &DeploymentToVerify) -> Option<&TypedEndpoint> {
        self.endpoints.iter().find(|endpoint| endpoint.serves(deployment))
    }

    /// The entry that the result would replace. It is looked up each time, since the file can change on disk.
    pub(super) fn entry_in_document<'a>(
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
    pub(super) fn catalog_for(&self, deployment: &DeploymentToVerify, scene: &Scene) -> Catalog {
        let entry = self.entry_in_document(deployment, scene).or(deployment.entry.as_ref());
        Catalog::new(scene.catalog().revision.clone(), entry.cloned())
    }

    /// For each endpoint, why none of its deployments can be asked. `None` if at least one can.
    pub fn errors(&self, scene: &Scene) -> Vec<Option<TargetError>> {
        let plans = self.plans(scene);
        self.endpoints.iter().map(|endpoint| self.error_of(endpoint, &plans)).collect()
    }

    /// The error of the endpoint's last deployment, unless one of its deployments has a plan.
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
