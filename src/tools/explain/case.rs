//! A case: everything that one customer sent, and what the engineer who answers them has set by hand.
//!
//! Each file or pasted text is a [`CaseItem`]. A case holds at most two catalogs, the current one and an
//! earlier one, and at most one override. [`Case::explain`] is the way into the rest of Explain.

use super::case_remark::CaseRemark;
use super::catalog_order::compare_catalogs;
use super::complaint::Complaint;
use super::errors::{CaseErrors, gather_errors};
use super::evidence::Evidence;
use super::explanation::Explanation;
use super::facts::ChosenFacts;
use super::inquiry::Inquiry;
use super::material::{CaseItem, CaseItemContent, CaseItemKind};
use crate::upstream::eigent::Rules;

/// The most errors that are explained. Explaining one tries every fix, and nobody reads more than this.
const MAX_EXPLAINED_ERRORS: usize = 50;

/// One customer's case. The default is an empty one, and a clone is cheap.
#[derive(Clone, Debug, Default)]
pub struct Case {
    items: Vec<CaseItem>,
    /// The facts that the engineer has set by hand, such as the model.
    pub chosen: ChosenFacts,
    /// Whether the engineer has said which catalog is the earlier one. Until then, that is guessed.
    is_catalog_order_given: bool,
}

impl Case {
    /// Adds an item.
    ///
    /// With a second catalog, it guesses which of the two is the earlier. A third catalog replaces the
    /// earlier one, and a second override replaces the first.
    pub fn add(&mut self, mut item: CaseItem) {
        if item.kind == CaseItemKind::Catalog && self.find(CaseItemKind::Catalog).is_some() {
            item.kind = CaseItemKind::EarlierCatalog;
            self.is_catalog_order_given = false;
        }
        if matches!(item.kind, CaseItemKind::EarlierCatalog | CaseItemKind::Override) {
            self.remove_kind(item.kind);
        }
        self.items.push(item);

        // The guess is made again for any item, because the tasks in Eigent's journal can change it too.
        if !self.is_catalog_order_given && self.catalogs_seem_swapped() {
            self.exchange_catalog_kinds();
        }
    }

    /// Adds a catalog that is known to be the current or the earlier one, as `kind` says.
    ///
    /// If it is the current one, the catalog that was current until then becomes the earlier one.
    pub fn add_catalog_as(&mut self, kind: CaseItemKind, item: CaseItem) {
        if kind == CaseItemKind::Catalog && self.find(CaseItemKind::Catalog).is_some() {
            self.remove_kind(CaseItemKind::EarlierCatalog);
            self.exchange_catalog_kinds();
        }
        self.remove_kind(kind);
        self.items.push(CaseItem { kind, ..item });
        self.is_catalog_order_given = true;
    }

    /// Removes the item at `index`. If that is the current catalog, the earlier one takes its place.
    pub fn remove(&mut self, index: usize) {
        if index >= self.items.len() {
            return;
        }
        let removed = self.items.remove(index);
        if removed.kind == CaseItemKind::Catalog {
            self.swap_catalogs();
        }
    }

    /// Makes the current catalog the earlier one and the other way round, and stops guessing their order.
    pub fn swap_catalogs(&mut self) {
        self.exchange_catalog_kinds();
        self.is_catalog_order_given = true;
    }

    /// The first item of this kind.
    pub fn find(&self, kind: CaseItemKind) -> Option<&CaseItem> {
        self.items.iter().find(|item| item.kind == kind)
    }

    pub fn items(&self) -> &[CaseItem] {
        &self.items
    }

    /// Explains the case. The explanation to reply with comes first, and then those of the other errors, with
    /// the newest first. An empty case has none.
    ///
    /// `local_rules` are those of the engineer's machine. They are wanted for their built-in catalog, which
    /// may come from a real installation. Their release is never taken for the customer's.
    pub fn explain(&self, local_rules: &Rules) -> Vec<Explanation> {
        if self.has_nothing_to_explain() {
            return Vec::new();
        }

        let evidence = Evidence::gather(&self.items);
        // A notice is what Eigent's window told the customer, as opposed to the error behind it.
        let CaseErrors { mut errors, notice } = gather_errors(&self.items);
        let remarks = self.general_remarks(&evidence, errors.len());
        errors.truncate(MAX_EXPLAINED_ERRORS);

        let inquiry = Inquiry { chosen: &self.chosen, evidence: &evidence, local_rules };
        // A complaint is what the customer sees go wrong, such as a task that won't resume.
        let mut explanations = match Complaint::find(&evidence, self.chosen.symptom, notice) {
            Some(complaint) => inquiry.answer_complaint(&complaint, errors),
            None => inquiry.answer_without_complaint(errors),
        };

        for explanation in &mut explanations {
            explanation.remarks.extend_from_slice(&remarks);
        }
        explanations
    }

    fn has_nothing_to_explain(&self) -> bool {
        self.items.is_empty() && self.chosen.symptom.is_none() && self.chosen.model.trim().is_empty()
    }

    /// The remarks for the engineer that hold whichever error is explained.
    fn general_remarks(&self, evidence: &Evidence, error_count: usize) -> Vec<CaseRemark> {
        let mut remarks = Vec::new();
        if let Some(current) = &evidence.catalog
            && evidence.earlier_catalog.is_some()
            && !self.is_catalog_order_given
        {
            remarks.push(CaseRemark::TakenAsCurrent(current.name.clone()));
        }

        for item in &self.items {
            if let CaseItemContent::PassedOver(reason) = &*item.content {
                remarks.push(CaseRemark::PassedOver(item.name.clone(), reason.clone()));
            }
        }

        // A long log is read only in part. The errors beyond the limit are counted with its unread records.
        let unread_in_logs: usize = self.items.iter().filter_map(CaseItem::log).map(|log| log.unread).sum();
        let unread = unread_in_logs + error_count.saturating_sub(MAX_EXPLAINED_ERRORS);
        if unread > 0 {
            remarks.push(CaseRemark::UnreadRecords(unread));
        }
        remarks
    }

    /// Whether the catalog that is marked as current seems to be older than the one marked as earlier.
    fn catalogs_seem_swapped(&self) -> bool {
        match (self.find(CaseItemKind::Catalog), self.find(CaseItemKind::EarlierCatalog)) {
            (Some(current), Some(earlier)) => compare_catalogs(current, earlier, &self.items).is_lt(),
            _ => false,
        }
    }

    fn exchange_catalog_kinds(&mut self) {
        for item in &mut self.items {
            item.kind = match item.kind {
                CaseItemKind::Catalog => CaseItemKind::EarlierCatalog,
                CaseItemKind::EarlierCatalog => CaseItemKind::Catalog,
                other_kind => other_kind,
            };
        }
    }

    fn remove_kind(&mut self, kind: CaseItemKind) {
        self.items.retain(|item| item.kind != kind);
    }
}
