//! The customer's files that an answer rests on.

use std::sync::Arc;

use super::material::{Clues, Log, Piece, PieceContent, PieceKind};
use super::ticket::Message;
use crate::base::redact::Shown;
use crate::catalog::check::Checked;
use crate::catalog::document::Document;
use crate::system::doctor_report::DoctorReport;
use crate::system::journal::History;
use crate::upstream::eigent::Entry;
use crate::upstream::eigent::resume::Task;

pub struct File<'a> {
    pub name: &'a Shown,
    pub document: &'a Document,
    pub checked: &'a Checked,
}

impl File<'_> {
    pub fn is_rejected(&self) -> bool {
        self.checked.report.is_rejected()
    }
}

pub struct Evidence<'a> {
    pub pieces: &'a [Piece],
    pub catalog: Option<File<'a>>,
    pub earlier: Option<File<'a>>,
    pub override_file: Option<File<'a>>,
    /// `None` also if the override's file holds no valid entry.
    pub override_entry: Option<&'a Entry>,
    pub report: Option<&'a DoctorReport>,
    /// `None` without a journal.
    pub runs: Option<&'a [Arc<Task>]>,
    pub history: Option<&'a History>,
}

/// That of the last journal.
pub fn history_of(pieces: &[Piece]) -> Option<&History> {
    pieces.iter().rev().find_map(|piece| match &*piece.content {
        PieceContent::Journal { history, .. } => Some(history),
        _ => None,
    })
}

/// Those of the last journal or report.
pub fn tasks_of(pieces: &[Piece]) -> Option<&[Arc<Task>]> {
    pieces.iter().rev().find_map(|piece| match &*piece.content {
        PieceContent::Journal { runs, .. } | PieceContent::Doctor { runs: Some(runs), .. } => Some(&runs[..]),
        _ => None,
    })
}

impl<'a> Evidence<'a> {
    pub fn gather(pieces: &'a [Piece]) -> Self {
        let file = |kind| {
            let piece = pieces.iter().rfind(|piece| piece.kind == kind)?;
            let file = piece.file()?;
            Some(File { name: &piece.name, document: &file.document, checked: &file.checked })
        };
        let report = |piece: &'a Piece| {
            if let PieceContent::Doctor { report, .. } = &*piece.content { Some(&**report) } else { None }
        };
        let override_file = file(PieceKind::Override);
        Self {
            pieces,
            catalog: file(PieceKind::Catalog),
            earlier: file(PieceKind::EarlierCatalog),
            override_entry: override_file
                .as_ref()
                .and_then(|file| file.document.entries().next().map(Arc::as_ref)),
            override_file,
            report: pieces.iter().rev().find_map(report),
            runs: tasks_of(pieces),
            history: history_of(pieces),
        }
    }

    /// The name of the last piece of this kind.
    pub fn name_of(&self, kind: PieceKind) -> Option<&'a Shown> {
        self.pieces.iter().rfind(|piece| piece.kind == kind).map(|piece| &piece.name)
    }

    /// What the customer wrote, with the name of the piece. Quoted history counts only where nothing newer says.
    pub fn written<T>(&self, of: impl Fn(&'a Message) -> Option<T>) -> Option<(T, &'a Shown)> {
        let in_history = |(log, name): (&'a Log, _)| Some((log.ticket.history().find_map(&of)?, name));
        self.written_today(&of).or_else(|| self.tickets().find_map(in_history))
    }

    /// The same without the history.
    pub fn written_today<T>(&self, of: impl Fn(&'a Message) -> Option<T>) -> Option<(T, &'a Shown)> {
        self.tickets()
            .find_map(|(log, name)| Some((log.ticket.today().find_map(&of)?, name)))
    }

    /// Pastes first, and of those the latest.
    fn tickets(&self) -> impl Iterator<Item = (&'a Log, &'a Shown)> {
        let pastes = self.pieces.iter().rev().filter(|piece| piece.kind == PieceKind::Paste);
        let files = self.pieces.iter().filter(|piece| piece.kind == PieceKind::Log);
        pastes.chain(files).filter_map(|piece| Some((piece.log()?, &piece.name)))
    }

    /// Whether a piece is one of Eigent's logs, and not just a message in a file.
    pub fn has_log(&self) -> bool {
        self.tickets().any(|(log, _)| log.is_eigents())
    }

    /// The latest piece that has this clue.
    pub fn clue<T>(&self, of: impl Fn(&'a Clues) -> Option<T>) -> Option<(T, &'a Piece)> {
        self.pieces.iter().rev().find_map(|piece| Some((of(&piece.clues)?, piece)))
    }
}
