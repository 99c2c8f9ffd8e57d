//! What `modelcap check --format json` prints. Scripts rely on the names and the order of the fields.

use std::path::Path;

use serde::Serialize;

use super::file::CheckedFile;
use crate::base::error::ErrorMessage;
use crate::cli::shared_json::Diagnostic;
use crate::upstream::eigent::Rules;

/// The whole answer.
#[derive(Serialize)]
pub struct CheckJson {
    pub files: Vec<FileJson>,
    /// The version of Eigent that the first file was checked for.
    pub eigent: Option<&'static str>,
}

/// The result for one file.
#[derive(Serialize)]
pub struct FileJson {
    path: String,
    /// "catalog", or "override" for a file with one entry that takes the catalog's place for one model.
    /// `None` if the file couldn't be checked.
    kind: Option<&'static str>,
    valid: bool,
    diagnostics: Vec<Diagnostic>,
    #[serde(flatten)]
    details: Details,
}

/// The fields that depend on whether the file could be checked.
#[derive(Serialize)]
#[serde(untagged)]
enum Details {
    Checked {
        /// How many fixes were applied. The other counts are of the problems that remain.
        fixed: usize,
        errors: usize,
        warnings: usize,
        /// How many problems `diagnostics` leaves out, because there are too many.
        unlisted: usize,
        /// The version of Eigent that this file was checked for.
        eigent: &'static str,
    },
    Unreadable {
        error: ErrorMessage,
    },
}

impl FileJson {
    pub fn checked(path: &Path, file: &CheckedFile, rules: &Rules) -> Self {
        Self {
            path: path.display().to_string(),
            kind: Some(file.kind()),
            valid: file.errors() == 0,
            diagnostics: file.diagnostics(),
            details: Details::Checked {
                fixed: file.fixes_applied,
                errors: file.errors(),
                warnings: file.report.warnings(),
                unlisted: file.report.unlisted(),
                eigent: rules.release().version,
            },
        }
    }

    pub fn unreadable(path: &Path, error: ErrorMessage) -> Self {
        Self {
            path: path.display().to_string(),
            kind: None,
            valid: false,
            diagnostics: Vec::new(),
            details: Details::Unreadable { error },
        }
    }
}
