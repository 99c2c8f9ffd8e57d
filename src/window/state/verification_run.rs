//! Sends the Verify dialog's requests on another thread, and collects the answers.
//!
//! The thread reports *events*, such as an answer or a pause, each with the index of its deployment. For
//! example, `(1, Event::Ended(..))` says that no more answers will come from the second deployment.

use super::jobs::{Job, Jobs};
use super::memo::{Memo, Stamp};
use super::scene::SceneStamps;
use super::typed_endpoint::DeploymentToVerify;
use crate::tools::verify::{self, ApiKey, Event, Findings, ProbePlan, VerifyReport};

/// One round of requests. The default has asked nothing. Dropping a run stops its requests.
#[derive(Default)]
pub(super) struct Run {
    pub asked: Vec<AskedDeployment>,
    /// The thread, until every deployment has ended. It sends each event as `Some`. A job also sends the
    /// value that its closure returns, and here that is `None`, which is ignored.
    job: Option<Job<Option<(usize, Event)>>>,
}

/// A deployment that is being asked, or has been.
pub(super) struct AskedDeployment {
    pub deployment: DeploymentToVerify,
    /// Its requests.
    pub plan: ProbePlan,
    /// Its answers so far.
    pub findings: Findings,
    /// The version number of `findings`.
    pub stamp: Stamp,
    /// A cache for the report, whose key is the version of the findings and of what they are compared with.
    pub report: Memo<(Stamp, SceneStamps), VerifyReport>,
}

impl Run {
    /// Starts asking `deployments`, each with the plan and the key at its index in `plans_with_keys`.
    pub fn start(
        deployments: Vec<DeploymentToVerify>,
        plans_with_keys: Vec<(ProbePlan, Option<ApiKey>)>,
        jobs: &Jobs,
    ) -> Self {
        let mut asked = Vec::new();
        for (deployment, (plan, _)) in deployments.into_iter().zip(&plans_with_keys) {
            asked.push(AskedDeployment {
                deployment,
                plan: plan.clone(),
                findings: Findings::default(),
                stamp: Stamp::fresh(),
                report: Memo::default(),
            });
        }

        let no_status_label = "";
        let job = jobs.start(no_status_label, move |worker| {
            verify::run(&plans_with_keys, worker.cancelled(), &mut |index, event| {
                worker.send(Some((index, event)))
            });
            None
        });
        Self { asked, job: Some(job) }
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// Takes the next event that has arrived, with its index in `asked`. It doesn't wait for one.
    pub fn next_event(&mut self) -> Option<(usize, Event)> {
        self.job.as_mut()?.poll().flatten()
    }

    /// Adds an event to a deployment's findings, unless that deployment has ended.
    pub fn record(&mut self, index: usize, event: Event) {
        if let Some(asked) = self.asked.get_mut(index)
            && !asked.findings.has_ended
        {
            asked.findings.record(event);
            asked.stamp = Stamp::fresh();
        }
        if self.asked.iter().all(|asked| asked.findings.has_ended) {
            // Dropping the job stops its requests.
            self.job = None;
        }
    }
}
