//! The files that an answer rests on: the customer's where the case has them, and else our own.

use std::borrow::Cow;
use std::sync::Arc;

use super::material::{Clues, Piece, PieceContent, PieceKind};
use crate::base::redact::Shown;
use crate::catalog::check::Checked;
use crate::catalog::document::Document;
use crate::system::doctor_report::DoctorReport;
use crate::upstream::eigent::resume::Run;
use crate::upstream::eigent::{Entry, Rules};

/// Our own open files. Each is used only if the case has none of its kind.
#[derive(Clone, Copy, Debug)]
pub struct OpenFiles<'a> {
    pub rules: &'a Rules,
    pub catalog: Option<&'a Document>,
    pub baseline: Option<&'a Document>,
    pub open_override: Option<&'a Entry>,
}

impl<'a> OpenFiles<'a> {
    pub fn bare(rules: &'a Rules) -> Self {
        Self { rules, catalog: None, baseline: None, open_override: None }
    }
}

pub struct File<'a> {
    /// `None` for a file of our own.
    pub name: Option<&'a Shown>,
    pub document: &'a Document,
    pub checked: Cow<'a, Checked>,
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

impl<'a> Evidence<'a> {
    pub fn gather(pieces: &'a [Piece], open_files: &OpenFiles<'a>) -> Self {
        let theirs = |kind| {
            let piece = pieces.iter().rfind(|piece| piece.kind == kind)?;
            let file = piece.file()?;
            Some(File {
                name: Some(&piece.name),
                document: &file.document,
                checked: Cow::Borrowed(&file.checked),
            })
        };
        let ours = |document: Option<&'a Document>| {
            let document = document.filter(|document| document.is_catalog())?;
            Some(File { name: None, document, checked: Cow::Owned(Checked::of(document, open_files.rules)) })
        };
        let contents = || pieces.iter().rev().map(|piece| &*piece.content);
        let report = contents().find_map(|content| {
            if let PieceContent::Doctor { report, .. } = content { Some(&**report) } else { None }
        });
        let (catalog, earlier) = (theirs(PieceKind::Catalog), theirs(PieceKind::EarlierCatalog));
        // Our baseline is not the past of their catalog.
        let is_ours = catalog.is_none() && !report.is_some_and(|report| report.uses_built_in());
        let override_file = theirs(PieceKind::Override);
        Self {
            pieces,
            earlier: earlier.or_else(|| ours(open_files.baseline.filter(|_| is_ours))),
            catalog: catalog.or_else(|| ours(open_files.catalog.filter(|_| is_ours))),
            override_entry: override_file
                .as_ref()
                .map_or(open_files.open_override, |file| file.document.entries().next().map(Arc::as_ref)),
            override_file,
            report,
            runs: contents().find_map(|content| match content {
                PieceContent::Journal { runs, .. } | PieceContent::Doctor { runs: Some(runs), .. }
                    if !runs.is_empty() =>
                {
                    Some(&runs[..])
                }
                _ => None,
            }),
        }
    }

    pub fn their_catalog(&self) -> Option<&File<'a>> {
        self.catalog.as_ref().filter(|file| file.name.is_some())
    }

    pub fn has(&self, kind: PieceKind) -> bool {
        self.pieces.iter().any(|piece| piece.kind == kind)
    }

    /// The latest piece that has this clue.
    pub fn clue<T>(&self, of: impl Fn(&'a Clues) -> Option<T>) -> Option<(T, &'a Piece)> {
        self.pieces.iter().rev().find_map(|piece| Some((of(&piece.clues)?, piece)))
    }
}
