//! Reads and checks one file for `modelcap check`, and applies the fixes that `--fix` asks for.
//!
//! The file is a catalog or an *override*, which is one entry that takes the catalog's place for one model.
//! `--fix` applies only the *certain* fixes, which are those that may be applied without asking.

use std::path::Path;

use crate::base::error::ErrorMessage;
use crate::base::json::Position;
use crate::base::text::Encoding;
use crate::catalog::check::{Code, Problem, ProblemReport, fix_all};
use crate::catalog::document::Document;
use crate::cli::input;
use crate::cli::shared_json::Diagnostic;
use crate::system::files::ReadError;
use crate::system::save::Decision;
use crate::system::setup::Setup;
use crate::upstream::eigent::FileKind;

/// A catalog or an override, and its problems.
pub struct CheckedFile {
    pub document: Document,
    pub report: ProblemReport,
    /// Set if the file isn't text. The document and the report are then empty, but the verdict is known all
    /// the same: Eigent rejects the file.
    pub decoding_error: Option<DecodingError>,
    /// How many fixes were applied. The document and the report are those after the fixes.
    pub fixes_applied: usize,
}

/// Where and why a file's bytes aren't UTF-8 text.
pub struct DecodingError {
    pub line: usize,
    pub message: String,
}

impl CheckedFile {
    /// Reads and checks a file. Without a `kind`, the text decides whether it is a catalog or an override.
    pub fn read(path: &Path, kind: Option<FileKind>, setup: &Setup) -> Result<Self, ErrorMessage> {
        let error = match input::try_read_document(path, kind) {
            Ok(document) => return Ok(Self::check(document, setup)),
            Err(error) => error,
        };

        let line = match error {
            ReadError::NotUtf8 { line } => line,
            ReadError::Binary => 1,
            _ => return Err(ErrorMessage::cannot("read", path, error)),
        };
        Ok(Self {
            document: Document::read(String::new(), Encoding::Utf8, kind),
            report: ProblemReport::default(),
            decoding_error: Some(DecodingError { line, message: format!("This isn't UTF-8 text: {error}.") }),
            fixes_applied: 0,
        })
    }

    /// Reads a file under its lock, applies the certain fixes, saves it, and checks the result.
    pub fn fix(path: &Path, kind: Option<FileKind>, setup: &Setup) -> Result<Self, ErrorMessage> {
        // The closure's `Decision` says whether to write new text, and carries the value for `update` to
        // return.
        input::update(path, |on_disk| {
            let mut document = on_disk
                .and_then(|text| text.into_document(kind))
                .map_err(|error| ErrorMessage::cannot("read", path, error))?;

            let mut fixes_applied = 0;
            // A file is always saved as plain UTF-8, which counts as a fix if it had another encoding. Text
            // that isn't recognised as a catalog or an override isn't rewritten just for its encoding.
            if document.is_recognised() && document.encoding != Encoding::Utf8 {
                document.encoding = Encoding::Utf8;
                fixes_applied += 1;
            }
            fixes_applied += fix_all(&mut document, setup.rules());

            let file = Self { fixes_applied, ..Self::check(document, setup) };
            if fixes_applied == 0 {
                Ok(Decision::leave(file))
            } else {
                Ok(Decision::write(file.document.text().to_owned(), file))
            }
        })
    }

    fn check(document: Document, setup: &Setup) -> Self {
        let report = setup.checker().run(&document, setup.rules());
        Self { document, report, decoding_error: None, fixes_applied: 0 }
    }

    /// Whether `--fix` may find something to do. A report lists only so many problems, and one that it leaves
    /// out may have a fix too.
    pub fn may_have_fix(&self) -> bool {
        self.report.unlisted() > 0 || self.report.problems.iter().any(Problem::has_certain_fix)
    }

    /// How many errors the file has. Eigent rejects it if there is any.
    pub fn errors(&self) -> usize {
        if self.decoding_error.is_some() { 1 } else { self.report.errors }
    }

    /// What the file was read as, in the word that both messages and JSON use.
    pub fn kind(&self) -> &'static str {
        if self.document.is_catalog() { "catalog" } else { "override" }
    }

    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        match &self.decoding_error {
            Some(error) => {
                let position = Position { line: error.line, column: 1 };
                vec![Diagnostic::new(Code::NotUtf8, position, &error.message)]
            }
            None => Diagnostic::list(&self.report),
        }
    }
}
