//! A name that several accounts have. It has one entry, which must suit them all.

use std::borrow::Borrow;

use foldhash::HashMap;

use super::VerifyReport;
use crate::upstream::eigent::Entry;
use crate::upstream::models::ModelRow;

/// The reports on one name. There is at least one.
pub struct SameName<'a> {
    reports: Vec<&'a VerifyReport>,
    /// The position of the first among all the reports.
    pub first: usize,
}

pub fn by_name(reports: &[impl Borrow<VerifyReport>]) -> Vec<SameName<'_>> {
    let mut names = Vec::new();
    let mut places = HashMap::default();
    for (at, report) in reports.iter().map(Borrow::borrow).enumerate() {
        let place = *places.entry(report.plan.target.scope()).or_insert_with(|| {
            names.push(SameName { reports: Vec::new(), first: at });
            names.len() - 1
        });
        names[place].reports.push(report);
    }
    names
}

impl SameName<'_> {
    fn is_shared(&self) -> bool {
        self.reports.len() > 1
    }

    /// With `sends_all`, it clamps no effort that every account takes.
    pub fn entry(&self, sends_all: bool) -> Option<Entry> {
        let narrowest = self.narrowest()?;
        if sends_all
            && let Some(entry) = narrowest.entry_sending_all()
            && (!self.is_shared() || self.all_take(&entry))
        {
            return Some(entry);
        }
        narrowest.entry.clone()
    }

    /// An account has an entry that fits, but none is known to work in all.
    pub fn disagrees(&self) -> bool {
        self.reports.iter().any(|report| report.entry.is_some()) && self.narrowest().is_none()
    }

    pub fn model_row(&self) -> Option<ModelRow> {
        let failing = || self.reports.iter().copied().find(|report| report.fails() == Some(true));
        match self.narrowest().or_else(failing) {
            Some(report) => report.model_row(),
            None if self.disagrees() => None,
            None => self.reports[0].model_row(),
        }
    }

    /// Of the reports whose entry works in every account, the one that takes least beyond it.
    fn narrowest(&self) -> Option<&VerifyReport> {
        let suits_all =
            |report: &&VerifyReport| report.entry.as_ref().is_some_and(|entry| self.all_take(entry));
        self.reports
            .iter()
            .copied()
            .filter(suits_all)
            .min_by_key(|report| report.unsent().len())
    }

    fn all_take(&self, entry: &Entry) -> bool {
        self.reports.iter().all(|report| {
            report.entry.as_ref() == Some(entry) || report.held_against(Some(entry)).fails() == Some(false)
        })
    }
}

/// What Modelcap's table of models lacks or has otherwise.
pub fn model_rows(reports: &[impl Borrow<VerifyReport>]) -> Vec<ModelRow> {
    by_name(reports).iter().filter_map(SameName::model_row).collect()
}
