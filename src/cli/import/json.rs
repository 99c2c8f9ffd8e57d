//! What `modelcap import --format json` prints. Scripts rely on the names and the order of the fields.
//!
//! Import compares *inventories*, the team's lists of deployments, with the catalog. A *plan* says whether a
//! change is safe, and a *scope* is a platform and a model name.

use serde::Serialize;

use super::args::Args;
use super::outcome::{Differences, ImportOutcome};
use crate::base::redact::Shown;
use crate::catalog::plan::Plan;
use crate::cli::plan_output::PlanJson;
use crate::cli::shared_json::ScopeJson;
use crate::cli::writing::WriteOutcome;
use crate::tools::import::{CatalogSync, Row};
use crate::upstream::eigent::resume::ResumeVerdict;

/// The whole answer.
#[derive(Serialize)]
pub struct ImportJson<'a> {
    /// With `--write`, the fields of the plan come first.
    #[serde(flatten)]
    plan: Option<PlanJson<'a>>,
    deployments: Vec<DeploymentJson<'a>>,
    /// The entries that no inventory lists.
    orphans: Vec<ScopeJson>,
    notices: &'a [Shown],
    /// Whether Eigent accepts the catalog. It is left out here if there is a plan, which has this key too.
    #[serde(skip_serializing_if = "Option::is_none")]
    valid: Option<bool>,
    written: bool,
    /// These fields are there only with `--sync`.
    #[serde(flatten)]
    sync: Option<SyncJson>,
}

impl<'a> ImportJson<'a> {
    pub fn new(args: &Args, outcome: &'a ImportOutcome, notices: &'a [Shown]) -> Self {
        // This `plan` is for writing every deployment that could be written, and gives each one's `resume`.
        // The plan that is printed is the one for what `--write` was asked to do.
        let Differences { import, plan, sync, .. } = &outcome.differences;
        let write = outcome.planned_write();
        Self {
            plan: write.map(WriteOutcome::plan_json),
            deployments: import.rows.iter().map(|row| DeploymentJson::new(row, plan)).collect(),
            orphans: import.orphans.iter().map(|entry| ScopeJson::as_written(&entry.scope)).collect(),
            notices,
            valid: if write.is_some() { None } else { Some(outcome.is_catalog_valid) },
            written: outcome.is_written(),
            sync: if args.sync { Some(SyncJson::new(sync)) } else { None },
        }
    }
}

/// One deployment that an inventory lists.
#[derive(Serialize)]
struct DeploymentJson<'a> {
    #[serde(flatten)]
    scope: ScopeJson,
    /// The model that it runs, if that is known.
    base: Option<&'a str>,
    status: &'static str,
    /// Whether its interrupted tasks would resume if its entry were written.
    resume: Option<ResumeVerdict>,
    /// The reason for its status.
    note: Shown,
}

impl<'a> DeploymentJson<'a> {
    fn new(row: &'a Row, plan: &Plan) -> Self {
        Self {
            scope: ScopeJson::as_written(row.scope()),
            base: row.base(),
            status: row.status().code(),
            resume: plan.find(row.scope()).and_then(|entry| plan.resume_verdict(entry)),
            note: row.note(),
        }
    }
}

/// The entries that `--sync` updates and removes.
#[derive(Serialize)]
struct SyncJson {
    updated: Vec<ScopeJson>,
    removed: Vec<ScopeJson>,
}

impl SyncJson {
    fn new(sync: &CatalogSync) -> Self {
        Self {
            updated: sync.updated.iter().map(ScopeJson::as_written).collect(),
            removed: sync
                .removed
                .iter()
                .map(|(scope, _reason)| ScopeJson::as_written(scope))
                .collect(),
        }
    }
}
