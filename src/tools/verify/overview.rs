//! What is said of a whole run, of one deployment or many.

use std::borrow::Borrow;

use super::accounts::model_rows;
use super::fit::NoFit;
use super::plan::{MAX_REQUESTS, ProbePlan};
use super::report::VerifyReport;
use crate::base::redact::Shown;
use crate::base::report::{Block, Table};
use crate::base::text::{count, join};

pub fn hosts(plans: &[&ProbePlan]) -> Shown {
    let mut hosts: Vec<_> = plans.iter().map(|plan| &*plan.target.host).collect();
    hosts.sort_unstable();
    hosts.dedup();
    Shown::id(join(hosts))
}

/// To be shown before anything is sent.
pub fn notice(plans: &[&ProbePlan]) -> Shown {
    let (usual, most) =
        (plans.iter().map(|plan| plan.usual_requests()).sum::<usize>(), plans.len() * MAX_REQUESTS);
    let can_store = plans.iter().any(|plan| plan.columns().len() > 2);
    let mut proxies: Vec<_> = plans
        .iter()
        .filter_map(|plan| Some(plan.proxy.as_ref()?.described().to_string()))
        .collect();
    proxies.sort_unstable();
    proxies.dedup();
    let through = if proxies.is_empty() {
        Shown::default()
    } else {
        Shown::from(", through ") + &Shown::id(join(proxies))
    };
    let is_exposed = plans.iter().any(|plan| !plan.target.is_encrypted && !plan.target.is_loopback);
    Shown::new(format!("Verify sends {usual} small requests, and at most {most} if some fail, to "))
        + &hosts(plans)
        + &through
        + ". They may be billed."
        + if can_store {
            " On Responses, one or two small requests for each deployment are stored there."
        } else {
            ""
        }
        + if is_exposed { " They travel unencrypted, and so does the key." } else { "" }
}

impl VerifyReport {
    /// In a word or two.
    pub fn result(&self) -> &'static str {
        match self.fails() {
            _ if !self.findings.has_ended && self.findings.answers.is_empty() => "waiting",
            _ if !self.findings.has_ended => "being asked",
            Some(true) => "failing",
            None => "not settled",
            _ if self.no_fit == Some(NoFit::Unanswered) => "not settled",
            _ if self.needs_no_entry() => "without effort",
            _ if self.findings.ignores_effort() => "ignoring efforts",
            _ if self.claimed.is_none() => "without an entry",
            _ if !self.unsent().is_empty() => "taking more",
            _ => "proven",
        }
    }

    /// What else its row says.
    pub fn brief(&self) -> Shown {
        match self.fails() {
            _ if !self.findings.has_ended => Shown::default(),
            Some(false) if self.entry.is_some() && self.change().is_none() => {
                self.unsent_note().unwrap_or(self.headline())
            }
            Some(false) if !self.findings.ignores_effort() => self.conclusion(),
            None if !self.findings.has_learnt() => self.notes().pop().unwrap_or_default(),
            _ if self.change().is_some() || self.needs_store_off() || self.needs_no_entry() => {
                self.headline() + " " + &self.conclusion()
            }
            _ => self.headline(),
        }
    }
}

/// "40 deployments: 38 proven and 2 failing."
pub fn tally(reports: &[impl Borrow<VerifyReport>]) -> Shown {
    let mut results: Vec<_> = reports.iter().map(|report| report.borrow().result()).collect();
    results.sort_by_key(|result| (*result != "proven", *result));
    let parts = results
        .chunk_by(|a, b| a == b)
        .map(|alike| format!("{} {}", alike.len(), alike[0]));
    Shown::new(format!("{}: {}.", count(reports.len(), "deployment", "deployments"), join(parts)))
}

pub fn overview(reports: &[impl Borrow<VerifyReport>]) -> Vec<Block> {
    let row =
        |report: &VerifyReport| [report.plan.target.scope().shown(), report.result().into(), report.brief()];
    let table =
        Table::new(["Deployment", "Result", "Note"]).rows(reports.iter().map(Borrow::borrow).map(row));
    let mut blocks = vec![Block::Table(table.pad_at_most(48)), Block::line(tally(reports))];
    blocks.extend(model_rows_block(reports));
    blocks
}

/// For `modelcap.toml`.
pub fn model_rows_text(reports: &[impl Borrow<VerifyReport>]) -> Option<Shown> {
    let rows: Vec<_> = model_rows(reports).iter().map(|row| row.to_toml()).collect();
    (!rows.is_empty()).then(|| Shown::lines(rows.join("\n\n")))
}

pub(super) fn model_rows_block(reports: &[impl Borrow<VerifyReport>]) -> Option<Block> {
    let lead = "Modelcap's table of models doesn't say this. In modelcap.toml, this makes it count in other commands:";
    Some(Block::Code { lead: Some(lead.into()), language: "toml", text: model_rows_text(reports)? })
}
