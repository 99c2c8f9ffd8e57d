//! Everything that a customer sent, sorted by kind. Each file or pasted text is one [`CaseItem`].
//!
//! For example, if they sent a catalog and then a corrected one, `catalog` is the second. `message_search`
//! looks through what they wrote.

use std::sync::Arc;

use super::material::{CaseItem, CaseItemContent, CaseItemKind, Clues};
use crate::base::redact::Shown;
use crate::catalog::check::CheckedCatalog;
use crate::catalog::document::Document;
use crate::system::doctor_report::DoctorReport;
use crate::system::journal::PastTasks;
use crate::upstream::eigent::Entry;
use crate::upstream::eigent::resume::Task;

/// The items of a case, with the latest of each kind picked out.
pub struct Evidence<'a> {
    /// All the items, in the order in which they were added.
    pub items: &'a [CaseItem],
    /// The catalog that the customer has now.
    pub catalog: Option<CustomerFile<'a>>,
    /// The catalog that the customer had before.
    pub earlier_catalog: Option<CustomerFile<'a>>,
    /// A file with a single entry, which takes the catalog's place for one model.
    pub override_file: Option<CustomerFile<'a>>,
    /// The entry in `override_file`. It is `None` also if that file holds no valid entry.
    pub override_entry: Option<&'a Entry>,
    /// The output of `modelcap doctor` on the customer's machine.
    pub doctor_report: Option<&'a DoctorReport>,
    /// The tasks that the customer may try to resume. `None` if no journal or doctor's report lists them.
    pub interrupted_tasks: Option<&'a [Arc<Task>]>,
    /// The past tasks and calls to models in the journal, which is Eigent's database of tasks.
    pub past_tasks: Option<&'a PastTasks>,
}

/// A catalog or an override that the customer sent, with the result of checking it.
pub struct CustomerFile<'a> {
    pub name: &'a Shown,
    pub document: &'a Document,
    pub checked: &'a CheckedCatalog,
}

impl CustomerFile<'_> {
    /// Whether Eigent would reject the file.
    pub fn is_rejected(&self) -> bool {
        self.checked.report.is_rejected()
    }
}

impl<'a> Evidence<'a> {
    pub fn gather(items: &'a [CaseItem]) -> Self {
        let override_file = latest_file(items, CaseItemKind::Override);
        let override_entry = override_file.as_ref().and_then(|file| file.document.entries().next());

        Self {
            items,
            catalog: latest_file(items, CaseItemKind::Catalog),
            earlier_catalog: latest_file(items, CaseItemKind::EarlierCatalog),
            override_file,
            override_entry: override_entry.map(Arc::as_ref),
            doctor_report: latest_doctor_report(items),
            interrupted_tasks: interrupted_tasks(items),
            past_tasks: latest_past_tasks(items),
        }
    }

    /// The name of the latest item of this kind.
    pub fn item_name(&self, kind: CaseItemKind) -> Option<&'a Shown> {
        self.items.iter().rfind(|item| item.kind == kind).map(|item| &item.name)
    }

    /// The value that `extract` finds in the clues of the latest item that has one, and that item's name.
    /// Clues are what an item gives away about the customer's machine, such as Eigent's version.
    pub fn find_clue<T>(&self, extract: impl Fn(&Clues) -> Option<T>) -> Option<(T, &'a Shown)> {
        for item in self.items.iter().rev() {
            if let Some(value) = extract(&item.clues) {
                return Some((value, &item.name));
            }
        }
        None
    }
}

/// The past tasks in the latest journal.
pub fn latest_past_tasks(items: &[CaseItem]) -> Option<&PastTasks> {
    items.iter().rev().find_map(|item| match &*item.content {
        CaseItemContent::Journal { history: past_tasks, .. } => Some(past_tasks),
        _ => None,
    })
}

/// The interrupted tasks in the latest journal or doctor's report that lists them.
pub fn interrupted_tasks(items: &[CaseItem]) -> Option<&[Arc<Task>]> {
    items.iter().rev().find_map(|item| match &*item.content {
        CaseItemContent::Journal { tasks, .. } => Some(tasks.as_slice()),
        CaseItemContent::Doctor { tasks, .. } => tasks.as_deref(),
        _ => None,
    })
}

fn latest_doctor_report(items: &[CaseItem]) -> Option<&DoctorReport> {
    items.iter().rev().find_map(|item| match &*item.content {
        CaseItemContent::Doctor { report, .. } => Some(report.as_ref()),
        _ => None,
    })
}

fn latest_file(items: &[CaseItem], kind: CaseItemKind) -> Option<CustomerFile<'_>> {
    let item = items.iter().rfind(|item| item.kind == kind)?;
    let file = item.file()?;
    Some(CustomerFile { name: &item.name, document: &file.document, checked: &file.checked })
}
