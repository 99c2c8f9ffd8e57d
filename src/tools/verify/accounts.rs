//! Combines the reports on a model name that was verified in several accounts, such as two Azure regions.
//! A catalog has only one entry for a name, so that entry must work in every account.
//!
//! Each report has one account's answers, and its *fitting entry* is the entry that matches them. For
//! example, if east accepts `max` and west rejects it, east's fitting entry may send `max`, which fails in
//! west. West's sends `max` as a lower effort (it *clamps* it) and works in both, so it is the *common
//! entry*: the fitting entry that works in every account.
//!
//! A fitting entry differs from the catalog's entry as little as possible. So if the catalog sends `max` as
//! `high`, the fitting entry does too, even if the account accepts `max`. That is a *needless* clamp.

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
        let name = report.plan.target.scope();
        let group_index = *group_indexes.entry(name).or_insert_with(|| {
            groups.push(NameGroup { reports: Vec::new(), first_report_index: report_index });
            groups.len() - 1
        });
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
    /// Needless clamps are dropped only if the entry then still works in every account.
    pub fn common_entry(&self, drops_needless_clamps: bool) -> Option<Entry> {
        let report = self.report_with_common_entry()?;
        if drops_needless_clamps && let Some(unclamped) = self.without_needless_clamps(report) {
            return Some(unclamped);
        }
        report.fitting_entry.clone()
    }

    /// Whether some account has an entry that fits, but no entry is known to work in all of them.
    pub fn disagrees(&self) -> bool {
        let has_fitting_entry = self.reports.iter().any(|report| report.fitting_entry.is_some());
        has_fitting_entry && self.report_with_common_entry().is_none()
    }

    /// The row for `modelcap.toml` from the one account that speaks for the whole group.
    fn model_row(&self) -> Option<ModelRow> {
        if let Some(report) = self.report_with_common_entry() {
            return report.model_row();
        }
        // With no common entry, an account whose tasks fail with the catalog as it is matters most.
        if let Some(failing) = self.reports.iter().find(|report| report.tasks_fail() == Some(true)) {
            return failing.model_row();
        }
        // No account speaks for others that it disagrees with.
        if self.disagrees() {
            return None;
        }
        // No account has a fitting entry or is known to fail, so the first speaks for all.
        self.reports[0].model_row()
    }

    /// The report whose fitting entry works in every account. If several qualify, the one with the fewest
    /// needless clamps wins, and the earliest wins a tie.
    fn report_with_common_entry(&self) -> Option<&VerifyReport> {
        self.reports
            .iter()
            .copied()
            .filter(|report| self.fitting_entry_works_in_all(report))
            .min_by_key(|report| report.needlessly_clamped_efforts().len())
    }

    fn fitting_entry_works_in_all(&self, report: &VerifyReport) -> bool {
        report
            .fitting_entry
            .as_ref()
            .is_some_and(|entry| self.works_in_all_accounts(entry))
    }

    /// The report's fitting entry, changed to send as asked every effort that its account accepts. `None` if
    /// that isn't known to work in the other accounts.
    fn without_needless_clamps(&self, report: &VerifyReport) -> Option<Entry> {
        let unclamped = report.entry_without_needless_clamps()?;
        // With one account, no test is needed, since it has accepted every effort that was unclamped. The
        // test could even refuse a good entry, because it also demands complete and conclusive answers.
        let is_only_account = self.reports.len() == 1;
        if is_only_account || self.works_in_all_accounts(&unclamped) { Some(unclamped) } else { None }
    }

    fn works_in_all_accounts(&self, entry: &Entry) -> bool {
        self.reports.iter().all(|report| works_in_account(entry, report))
    }
}

/// Whether `entry` is the account's own fitting entry, or its answers show that tasks work with `entry`.
fn works_in_account(entry: &Entry, report: &VerifyReport) -> bool {
    if report.fitting_entry.as_ref() == Some(entry) {
        return true;
    }
    // This judges the same answers as if the catalog had `entry`. It is `None` if they don't settle it.
    let tasks_fail = report.with_catalog_entry(Some(entry)).tasks_fail();
    tasks_fail == Some(false)
}
