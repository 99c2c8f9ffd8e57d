//! One thing that a customer sent.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::clues;
use super::clues::{Clues, MentionedNames};
use super::limits::Unreadable;
use super::log::Log;
use crate::base::redact::Shown;
use crate::catalog::check::Checked;
use crate::catalog::document::Document;
use crate::system::doctor_report::DoctorReport;
use crate::system::installation::ForeignSetting;
use crate::system::journal::{CallEnd, History, ModelCall};
use crate::tools::explain::read::is_harmless;
use crate::upstream::eigent::resume::{FailedTask, Task};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceKind {
    Paste,
    Log,
    Catalog,
    /// The catalog as it was when the task started.
    EarlierCatalog,
    Override,
    Journal,
    Doctor,
    Env,
    /// A member of a zip that cannot be read.
    PassedOver,
}

#[derive(Debug)]
pub struct CatalogFile {
    pub document: Document,
    pub checked: Checked,
}

#[derive(Debug)]
pub enum PieceContent {
    Text(Log),
    PassedOver(Unreadable),
    File(Box<CatalogFile>),
    /// The log has one failure to a line.
    Journal {
        failures: Log,
        runs: Vec<Arc<Task>>,
        history: History,
    },
    /// Nothing else of a `.env` is kept, since it holds keys. `None` if Eigent can't decode it.
    Env(Option<ForeignSetting>),
    Doctor {
        text: Log,
        report: Box<DoctorReport>,
        runs: Option<Vec<Arc<Task>>>,
    },
}

/// A clone is cheap.
#[derive(Clone, Debug)]
pub struct Piece {
    pub name: Shown,
    /// No other piece has it, even one of the same name and text.
    pub(in crate::tools::explain) number: u64,
    pub(in crate::tools::explain) kind: PieceKind,
    pub(in crate::tools::explain) content: Arc<PieceContent>,
    pub(in crate::tools::explain) clues: Clues,
    /// Of its file, in Unix seconds.
    pub(in crate::tools::explain) changed_at: Option<f64>,
}

impl Piece {
    pub(super) fn new(name: &str, kind: PieceKind, content: PieceContent, clues: Clues) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self {
            name: Shown::id(name),
            number: NEXT.fetch_add(1, Ordering::Relaxed),
            kind,
            content: Arc::new(content),
            clues,
            changed_at: None,
        }
    }

    /// A catalog or an override, whichever the document is.
    pub fn document(name: &str, document: Document) -> Self {
        let kind = if document.is_catalog() { PieceKind::Catalog } else { PieceKind::Override };
        let checked = Checked::on_any_release(&document);
        let clues = Clues { has_key: clues::has_key(document.text()), ..Clues::default() };
        Self::new(name, kind, PieceContent::File(CatalogFile { document, checked }.into()), clues)
    }

    /// `failed` is oldest first.
    pub fn journal(name: &str, mut failed: Vec<FailedTask>, runs: Vec<Arc<Task>>, history: History) -> Self {
        failed.extend(lasting_failures(&history));
        failed.sort_by(|a, b| a.at.unwrap_or_default().total_cmp(&b.at.unwrap_or_default()));
        let line = |run: &FailedTask| {
            // A Run that was refused has no model, and must not seem to have the one before it.
            let named =
                |name: &Option<String>| name.clone().filter(|name| is_harmless(name)).unwrap_or_default();
            let names = format!("model_platform={} model_type={}", named(&run.platform), named(&run.model));
            let names = if run.model.is_some() { &names } else { "" };
            let time = run
                .at
                .and_then(|at| jiff::Timestamp::from_second(at as i64).ok())
                .map(|time| time.strftime("%F %T ").to_string());
            format!("{}ERROR {names} {}\n", time.unwrap_or_default(), run.message.replace(['\n', '\r'], " "))
        };
        let text: String = failed.iter().map(line).collect();
        let mut failures = Log::searched(text, &mut |_| ControlFlow::Continue(())).unwrap_or_default();
        let last_lines: foldhash::HashMap<_, _> = failures
            .mentions()
            .iter()
            .map(|mention| (mention.error, mention.line))
            .collect();
        let names_of =
            |run: &FailedTask| MentionedNames { platform: run.platform.clone(), model: run.model.clone() };
        for (error, tally) in failures.tallies.iter_mut().enumerate() {
            tally.names = MentionedNames::default();
            tally.logged = last_lines
                .get(&error)
                .and_then(|line| failed.get(line - 1))
                .map(names_of)
                .unwrap_or_default();
        }
        let clues = Clues {
            names: failed.last().map(names_of).unwrap_or_default(),
            ..Clues::of("", failures.text())
        };
        Self::new(name, PieceKind::Journal, PieceContent::Journal { failures, runs, history }, clues)
    }

    pub fn kind(&self) -> PieceKind {
        self.kind
    }

    /// What there is to look at. A catalog and an override have none.
    pub fn log(&self) -> Option<&Log> {
        match &*self.content {
            PieceContent::Text(log)
            | PieceContent::Journal { failures: log, .. }
            | PieceContent::Doctor { text: log, .. } => Some(log),
            PieceContent::File(_) | PieceContent::Env(_) | PieceContent::PassedOver(_) => None,
        }
    }

    /// A catalog's or an override's text, for opening it on purpose.
    pub fn as_document(&self) -> Option<&Document> {
        self.file().map(|file| &file.document)
    }

    pub(in crate::tools::explain) fn file(&self) -> Option<&CatalogFile> {
        if let PieceContent::File(file) = &*self.content { Some(file) } else { None }
    }
}

/// The failed calls, oldest first. One that a call to the same model has outlived is history.
fn lasting_failures(history: &History) -> Vec<FailedTask> {
    let newest_of_model = |(at, call): &(usize, &ModelCall)| {
        history.calls[..*at]
            .iter()
            .all(|newer| newer.scope != call.scope || newer.end != CallEnd::Completed)
    };
    let failure = |(_, call): (usize, &ModelCall)| {
        let CallEnd::Failed(message) = &call.end else { return None };
        let (platform, model) = call.scope.written();
        Some(FailedTask {
            id: String::new(),
            at: call.started_at,
            message: message.clone(),
            platform: Some(platform.to_owned()),
            model: Some(model.to_owned()),
        })
    };
    history
        .calls
        .iter()
        .enumerate()
        .rev()
        .filter(newest_of_model)
        .filter_map(failure)
        .collect()
}
