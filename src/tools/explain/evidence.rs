//! The customer's files that an answer rests on.

use std::sync::Arc;

use super::material::{Clues, Piece, PieceContent, PieceKind};
use crate::base::redact::Shown;
use crate::catalog::check::Checked;
use crate::catalog::document::Document;
use crate::system::doctor_report::DoctorReport;
use crate::upstream::eigent::Entry;
use crate::upstream::eigent::resume::Run;

pub struct File<'a> {
    pub name: &'a Shown,
    pub document: &'a Document,
    pub checked: &'a Checked,
}

impl File<'_> {
    pub fn is_refused(&self) -> bool {
        self.checked.report.is_refused()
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
    pub runs: Option<&'a [Arc<Run>]>,
}

/// Those of the last journal or report.
pub fn runs_of(pieces: &[Piece]) -> Option<&[Arc<Run>]> {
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
            runs: runs_of(pieces),
        }
    }

    pub fn has(&self, kind: PieceKind) -> bool {
        self.pieces.iter().any(|piece| piece.kind == kind)
    }

    /// The latest piece that has this clue.
    pub fn clue<T>(&self, of: impl Fn(&'a Clues) -> Option<T>) -> Option<(T, &'a Piece)> {
        self.pieces.iter().rev().find_map(|piece| Some((of(&piece.clues)?, piece)))
    }
}
