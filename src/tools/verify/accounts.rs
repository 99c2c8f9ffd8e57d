//! Combines the reports on a model name that was verified in several accounts, such as two Azure regions.
//! A catalog has only one entry for a name, so that entry must work in every account.
//!
//! For example, if one account accepts `max` and the other rejects it, the entry must not send `max`. Each
//! report has one account's answers, and its `fitting_entry` is the entry that matches them.

use std::borrow::Borrow;

use foldhash::HashMap;

use super::report::VerifyReport;
use crate::upstream::eigent::Entry;
use crate::upstream::models::ModelRow;

/// The reports on one platform and model name, one for each account.
pub struct NameGroup<'a> {
    /// There is always at least one report.
    reports: Vec<&'a VerifyReport>,
    /// The index of the group's first report among all the reports.
    pub first_report_index: usize,
}

/// Groups reports by platform and model name, in the order in which the names first appear.
pub fn group_by_name(reports: &[impl Borrow<VerifyReport>]) -> Vec<NameGroup<'_>> {
    let mut groups = Vec::new();
    let mut group_indexes = HashMap::default();
    for (report_index, report) in reports.iter().enumerate() {
        let report = report.borrow();
        let group_index = *group_indexes.entry(report.plan.target.scope()).or_insert(groups.len());
        let is_new_name = group_index == groups.len();
        if is_new_name {
            groups.push(NameGroup { reports: Vec::new(), first_report_index: report_index });
        }
        groups[group_index].reports.push(report);
    }
    groups
}

/// The rows for `modelcap.toml` that record what Modelcap's table of models lacks or has wrong. A name gets
/// at most one row.
pub fn model_rows(reports: &[impl Borrow<VerifyReport>]) -> Vec<ModelRow> {
    group_by_name(reports).iter().filter_map(NameGroup::model_row).collect()
}

impl NameGroup<'_> {
    /// The entry that works in every account, if one is known.
    ///
    /// An entry may clamp an accepted effort, such as by sending `max` as `high`. With `sends_all`, it sends
    /// such efforts as asked, provided that it then still works in every account.
    pub fn common_entry(&self, sends_all: bool) -> Option<Entry> {
        let narrowest = self.narrowest_report()?;
        if sends_all && let Some(unclamped) = narrowest.entry_sending_all() {
            // The report's own account has accepted these efforts. `works_in_all_accounts` asks for more,
            // namely complete and conclusive answers, so a single account is spared that test.
            let is_only_account = self.reports.len() == 1;
            if is_only_account || self.works_in_all_accounts(&unclamped) {
                return Some(unclamped);
            }
        }
        narrowest.fitting_entry.clone()
    }

    /// Whether some account has an entry that fits, but no entry is known to work in all of them.
    pub fn disagrees(&self) -> bool {
        let has_fitting_entry = self.reports.iter().any(|report| report.fitting_entry.is_some());
        has_fitting_entry && self.narrowest_report().is_none()
    }

    /// The row of the account that speaks for the whole group. That is [`Self::narrowest_report`], or else
    /// one whose tasks fail with the catalog as it is. If the accounts disagree and none fails, there is no
    /// row.
    fn model_row(&self) -> Option<ModelRow> {
        if let Some(narrowest) = self.narrowest_report() {
            return narrowest.model_row();
        }
        if let Some(failing) = self.reports.iter().find(|report| report.tasks_fail() == Some(true)) {
            return failing.model_row();
        }
        if self.disagrees() {
            return None;
        }
        // No account has a fitting entry or is known to fail, so the first speaks for all.
        self.reports[0].model_row()
    }

    /// Among the reports whose entry works in every account, the one whose deployment accepts the fewest
    /// efforts beyond those that the entry sends.
    fn narrowest_report(&self) -> Option<&VerifyReport> {
        self.reports
            .iter()
            .copied()
            .filter(|report| {
                report
                    .fitting_entry
                    .as_ref()
                    .is_some_and(|entry| self.works_in_all_accounts(entry))
            })
            .min_by_key(|report| report.needlessly_clamped_efforts().len())
    }

    fn works_in_all_accounts(&self, entry: &Entry) -> bool {
        self.reports.iter().all(|report| {
            let is_fitting_entry = report.fitting_entry.as_ref() == Some(entry);
            // Judge the account's answers as if the catalog had `entry`. `None` would mean that they don't
            // settle it.
            is_fitting_entry || report.with_catalog_entry(Some(entry)).tasks_fail() == Some(false)
        })
    }
}
