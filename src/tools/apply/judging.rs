//! Defines the [`Judge`], which turns a request such as `modelcap use team.json` or `modelcap use --undo`
//! into a [`Rollout`] that says what would be written. `judge.rs` and `undo.rs` have the steps for those two,
//! and this file has the helpers that they share.
//!
//! *The copy* is the catalog file that Modelcap writes for Eigent to read. A [`Switch`] is an unwritten
//! change to the copy, to Modelcap's record of it and to Eigent's `.env`. A task is *abandoned* once nobody
//! has touched it for so long that no change waits for it.

use std::sync::Arc;

use super::approval::Approval;
use super::in_use::InUse;
use super::rollout::Rollout;
use super::waiting::{Waits, is_abandoned};
use crate::catalog::check::ProblemReport;
use crate::catalog::plan::Plan;
use crate::system::applied::Switch;
use crate::system::installation::Configuration;
use crate::system::setup::Setup;
use crate::upstream::eigent::Catalog;
use crate::upstream::eigent::resume::Task;

/// What every step of judging a request needs.
pub struct Judge<'a> {
    /// The team's `modelcap.toml`, with this machine's release and tasks.
    pub setup: &'a Setup,
    /// The risks that the user has agreed to.
    pub approval: &'a Approval,
    /// The catalog that Eigent reads before the request.
    pub in_use: InUse,
}

/// A rollout, and the catalog that it gives Eigent.
pub struct Judged {
    pub rollout: Rollout,
    pub new_catalog: Catalog,
}

impl Judge<'_> {
    /// The simplest rollout: all of `plan` goes ahead, and Eigent is set to read the copy. The other fields
    /// are empty, for the caller to fill in.
    pub fn basic_rollout(&self, plan: Plan, report: ProblemReport, switch: Switch) -> Rollout {
        let local = self.setup.local();
        Rollout {
            requested_plan: plan.clone(),
            plan,
            report,
            waits: Waits::default(),
            stop: None,
            abandoned: Vec::new(),
            personal: Vec::new(),
            made_personal: Vec::new(),
            shared_file: None,
            path: Some(local.home.copy_path()),
            is_repair: self.in_use.is_broken,
            switch,
            local: local.clone(),
        }
    }

    /// Eigent's settings as they will be once `switch` is carried out.
    pub fn configuration_after(&self, switch: &Switch) -> Configuration {
        let local = self.setup.local();
        local.home.configuration_with(&local.installation, switch.after.env_text())
    }

    /// The setup with only the tasks that a change may wait for.
    pub fn setup_without_abandoned_tasks(&self) -> Setup {
        let tasks = self.setup.journals().interrupted_tasks();
        let recent_tasks: Vec<_> = tasks.iter().filter(|task| !is_abandoned(task)).cloned().collect();
        self.setup.narrowed_to(&recent_tasks)
    }

    /// The abandoned tasks that resume today, and won't under `new_catalog`.
    pub fn abandoned_tasks_blocked_by(&self, new_catalog: &Catalog) -> Vec<Arc<Task>> {
        let rules = self.setup.rules();
        let tasks = self.setup.journals().interrupted_tasks();
        tasks
            .iter()
            .filter(|task| is_abandoned(task))
            .filter(|task| {
                task.may_resume(self.in_use.catalog(), rules) && !task.may_resume(new_catalog, rules)
            })
            .cloned()
            .collect()
    }
}
