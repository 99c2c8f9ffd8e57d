//! A [`CaseItem`] is one thing that a customer sent, such as a paste, a log or a catalog. A *case* is the
//! list of items that `modelcap explain` looks at together.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::clues::{self, Clues};
use super::limits::Unreadable;
use super::log::Log;
use crate::base::redact::Shown;
use crate::catalog::check::CheckedCatalog;
use crate::catalog::document::Document;
use crate::system::doctor_report::DoctorReport;
use crate::system::installation::ForeignSetting;
use crate::system::journal::PastTasks;
use crate::upstream::eigent::resume::Task;

/// The part that an item plays in its case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaseItemKind {
    /// Text that was pasted, and is none of the kinds below.
    Paste,
    /// A text file that is none of the kinds below. It may also be a customer's message.
    Log,
    Catalog,
    /// The catalog as it was when the task started.
    EarlierCatalog,
    /// A single entry that takes the place of the catalog for one model.
    Override,
    /// Eigent's database of tasks.
    Journal,
    /// The report that Modelcap's Doctor wrote on the customer's machine.
    Doctor,
    /// A `.env` file.
    Env,
    /// A file in a zip that can't be read.
    PassedOver,
}

/// A catalog or an override, with what the checker found in it.
#[derive(Debug)]
pub struct CatalogFile {
    pub document: Document,
    pub checked: CheckedCatalog,
}

/// What is kept of an item once it has been read.
#[derive(Debug)]
pub enum CaseItemContent {
    /// A paste or a log.
    Text(Log),
    PassedOver(Unreadable),
    /// A catalog or an override.
    File(Box<CatalogFile>),
    Journal {
        /// The journal's failed tasks and calls, written out as a log with one on each line.
        failures: Log,
        /// The tasks that may still be resumed.
        tasks: Vec<Arc<Task>>,
        /// The past tasks and calls to models.
        history: PastTasks,
    },
    /// Which catalog a `.env` file names, or `None` if Eigent can't decode the file. Nothing else of the file
    /// is kept, because it holds keys.
    Env(Option<ForeignSetting>),
    Doctor {
        /// The report's text, for showing it. It isn't searched for errors.
        text: Log,
        report: Box<DoctorReport>,
        /// `None` if the report has no list of tasks.
        tasks: Option<Vec<Arc<Task>>>,
    },
}

/// One thing that a customer sent. A clone is cheap, because it shares the content.
#[derive(Clone, Debug)]
pub struct CaseItem {
    pub name: Shown,
    /// Tells this item from every other, even from one with the same name and text.
    pub(in crate::tools::explain) id: u64,
    pub(in crate::tools::explain) kind: CaseItemKind,
    pub(in crate::tools::explain) content: Arc<CaseItemContent>,
    /// What the item gives away besides its errors, such as Eigent's version.
    pub(in crate::tools::explain) clues: Clues,
    /// When its file was last written, in Unix seconds.
    pub(in crate::tools::explain) changed_at: Option<f64>,
}

impl CaseItem {
    pub(super) fn new(name: &str, kind: CaseItemKind, content: CaseItemContent, clues: Clues) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self {
            name: Shown::id(name),
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            kind,
            content: Arc::new(content),
            clues,
            changed_at: None,
        }
    }

    /// Makes an item of a catalog or an override, whichever the document is.
    pub fn document(name: &str, document: Document) -> Self {
        let kind = if document.is_catalog() { CaseItemKind::Catalog } else { CaseItemKind::Override };
        let checked = CheckedCatalog::on_any_release(&document);
        let clues = Clues { has_key: clues::has_key(document.text()), ..Clues::default() };
        let content = CaseItemContent::File(Box::new(CatalogFile { document, checked }));
        Self::new(name, kind, content, clues)
    }

    pub fn kind(&self) -> CaseItemKind {
        self.kind
    }

    /// The text that can be shown line by line, if the item has one.
    pub fn log(&self) -> Option<&Log> {
        match &*self.content {
            CaseItemContent::Text(log) => Some(log),
            CaseItemContent::Journal { failures, .. } => Some(failures),
            CaseItemContent::Doctor { text, .. } => Some(text),
            CaseItemContent::File(_) | CaseItemContent::Env(_) | CaseItemContent::PassedOver(_) => None,
        }
    }

    /// The document of a catalog or an override, for when the user asks to open it.
    pub fn as_document(&self) -> Option<&Document> {
        self.file().map(|file| &file.document)
    }

    /// The catalog or the override, if the item is one.
    pub(in crate::tools::explain) fn file(&self) -> Option<&CatalogFile> {
        match &*self.content {
            CaseItemContent::File(file) => Some(file),
            _ => None,
        }
    }
}
