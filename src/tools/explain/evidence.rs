//! Everything that a customer sent, sorted by kind, with ways to search it. Each file or pasted text is one
//! [`CaseItem`].
//!
//! A text may be a thread of mails. Its *current* messages are about today's trouble, and its quoted
//! *history* may be about an older one.

use std::sync::Arc;

use super::material::{CaseItem, CaseItemContent, CaseItemKind, Clues, Log};
use super::ticket::Message;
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
            past_tasks: task_history(items),
        }
    }

    /// The name of the latest item of this kind.
    pub fn item_name(&self, kind: CaseItemKind) -> Option<&'a Shown> {
        self.items.iter().rfind(|item| item.kind == kind).map(|item| &item.name)
    }

    /// The first value that `extract` finds in a current message, and the name of the item
    /// with that message.
    pub fn find_in_current_messages<T>(
        &self,
        extract: impl Fn(&'a Message) -> Option<T>,
    ) -> Option<(T, &'a Shown)> {
        for (text, item_name) in self.texts() {
            if let Some(value) = text.ticket.current_messages().find_map(&extract) {
                return Some((value, item_name));
            }
        }
        None
    }

    /// Like [`Self::find_in_current_messages`], but goes on to the quoted history if no current message has a
    /// value.
    pub fn find_in_all_messages<T>(
        &self,
        extract: impl Fn(&'a Message) -> Option<T>,
    ) -> Option<(T, &'a Shown)> {
        if let Some(in_current_message) = self.find_in_current_messages(&extract) {
            return Some(in_current_message);
        }

        for (text, item_name) in self.texts() {
            if let Some(value) = text.ticket.history().find_map(&extract) {
                return Some((value, item_name));
            }
        }
        None
    }

    /// The name of the first item with a current message for which `says` is true.
    pub fn item_that_says(&self, says: impl Fn(&Message) -> bool) -> Option<&'a Shown> {
        for (text, item_name) in self.texts() {
            if text.ticket.current_messages().any(&says) {
                return Some(item_name);
            }
        }
        None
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

    /// Whether one of the texts is a log of Eigent's, and not just a message that was saved in a file.
    pub fn has_log(&self) -> bool {
        self.texts().any(|(text, _item_name)| text.is_eigent_log())
    }

    /// Each text with the name of its item: first the pastes, from the latest back, and then the text files.
    /// A `Log` holds any text, even a mail, and its `ticket` is that text split into messages.
    fn texts(&self) -> impl Iterator<Item = (&'a Log, &'a Shown)> {
        let pastes = self.items.iter().rev().filter(|item| item.kind == CaseItemKind::Paste);
        let files = self.items.iter().filter(|item| item.kind == CaseItemKind::Log);
        pastes.chain(files).filter_map(|item| Some((item.log()?, &item.name)))
    }
}

/// The past tasks in the latest journal.
pub fn task_history(items: &[CaseItem]) -> Option<&PastTasks> {
    items.iter().rev().find_map(|item| match &*item.content {
        CaseItemContent::Journal { history, .. } => Some(history),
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
