//! A view of everything that the customer sent, sorted by kind, with ways to search it.
//!
//! A "piece" is one file or pasted text. A text may be a thread of mails, whose current messages are about
//! today's trouble, and whose quoted history may be about an older one.
//!
//! An *override* is a file with a single entry. A *journal* is Eigent's database of tasks, and a *doctor's
//! report* is the output of `modelcap doctor`. A piece's *clues* are what it gives away about the customer's
//! machine, such as Eigent's version. The type `Log` holds any text, whether it is a log or a mail, and its
//! `ticket` is that text split into messages.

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

/// The pieces of a case, with the latest of each kind picked out.
pub struct Evidence<'a> {
    /// All the pieces, in the order in which they were added.
    pub pieces: &'a [CaseItem],
    /// The catalog that the customer has now.
    pub catalog: Option<CustomerFile<'a>>,
    /// The catalog that the customer had before.
    pub earlier_catalog: Option<CustomerFile<'a>>,
    pub override_file: Option<CustomerFile<'a>>,
    /// The entry in `override_file`. It is `None` also if that file holds no valid entry.
    pub override_entry: Option<&'a Entry>,
    pub doctor_report: Option<&'a DoctorReport>,
    /// The tasks that the customer may try to resume. `None` if no journal or doctor's report lists them.
    pub interrupted_tasks: Option<&'a [Arc<Task>]>,
    /// The journal's record of past tasks and of calls to models.
    pub history: Option<&'a PastTasks>,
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
    pub fn gather(pieces: &'a [CaseItem]) -> Self {
        let override_file = latest_file(pieces, CaseItemKind::Override);
        let override_entry = override_file.as_ref().and_then(|file| file.document.entries().next());

        Self {
            pieces,
            catalog: latest_file(pieces, CaseItemKind::Catalog),
            earlier_catalog: latest_file(pieces, CaseItemKind::EarlierCatalog),
            override_file,
            override_entry: override_entry.map(Arc::as_ref),
            doctor_report: latest_doctor_report(pieces),
            interrupted_tasks: interrupted_tasks(pieces),
            history: task_history(pieces),
        }
    }

    /// The name of the latest piece of this kind.
    pub fn piece_name(&self, kind: CaseItemKind) -> Option<&'a Shown> {
        self.pieces.iter().rfind(|piece| piece.kind == kind).map(|piece| &piece.name)
    }

    /// The first value that `extract` finds in a current message, and the name of the piece
    /// with that message.
    pub fn find_in_current_messages<T>(
        &self,
        extract: impl Fn(&'a Message) -> Option<T>,
    ) -> Option<(T, &'a Shown)> {
        for (text, piece_name) in self.texts() {
            if let Some(value) = text.ticket.current_messages().find_map(&extract) {
                return Some((value, piece_name));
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

        for (text, piece_name) in self.texts() {
            if let Some(value) = text.ticket.history().find_map(&extract) {
                return Some((value, piece_name));
            }
        }
        None
    }

    /// The name of the first piece with a current message for which `says` is true.
    pub fn piece_that_says(&self, says: impl Fn(&Message) -> bool) -> Option<&'a Shown> {
        for (text, piece_name) in self.texts() {
            if text.ticket.current_messages().any(&says) {
                return Some(piece_name);
            }
        }
        None
    }

    /// The value that `extract` finds in the clues of the latest piece that has one, and that piece's name.
    pub fn find_clue<T>(&self, extract: impl Fn(&Clues) -> Option<T>) -> Option<(T, &'a Shown)> {
        for piece in self.pieces.iter().rev() {
            if let Some(value) = extract(&piece.clues) {
                return Some((value, &piece.name));
            }
        }
        None
    }

    /// Whether one of the texts is a log of Eigent's, and not just a message that was saved in a file.
    pub fn has_log(&self) -> bool {
        self.texts().any(|(text, _piece_name)| text.is_eigent_log())
    }

    /// Each text with the name of its piece: first the pastes, from the latest back, and then the text files.
    fn texts(&self) -> impl Iterator<Item = (&'a Log, &'a Shown)> {
        let pastes = self.pieces.iter().rev().filter(|piece| piece.kind == CaseItemKind::Paste);
        let files = self.pieces.iter().filter(|piece| piece.kind == CaseItemKind::Log);
        pastes.chain(files).filter_map(|piece| Some((piece.log()?, &piece.name)))
    }
}

/// The history in the latest journal.
pub fn task_history(pieces: &[CaseItem]) -> Option<&PastTasks> {
    pieces.iter().rev().find_map(|piece| match &*piece.content {
        CaseItemContent::Journal { history, .. } => Some(history),
        _ => None,
    })
}

/// The interrupted tasks in the latest journal or doctor's report that lists them.
pub fn interrupted_tasks(pieces: &[CaseItem]) -> Option<&[Arc<Task>]> {
    pieces.iter().rev().find_map(|piece| match &*piece.content {
        CaseItemContent::Journal { tasks, .. } => Some(tasks.as_slice()),
        CaseItemContent::Doctor { tasks, .. } => tasks.as_deref(),
        _ => None,
    })
}

fn latest_doctor_report(pieces: &[CaseItem]) -> Option<&DoctorReport> {
    pieces.iter().rev().find_map(|piece| match &*piece.content {
        CaseItemContent::Doctor { report, .. } => Some(report.as_ref()),
        _ => None,
    })
}

fn latest_file(pieces: &[CaseItem], kind: CaseItemKind) -> Option<CustomerFile<'_>> {
    let piece = pieces.iter().rfind(|piece| piece.kind == kind)?;
    let file = piece.file()?;
    Some(CustomerFile { name: &piece.name, document: &file.document, checked: &file.checked })
}
