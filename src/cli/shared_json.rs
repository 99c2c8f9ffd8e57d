//! Pieces of JSON that several commands print. Scripts rely on the names and the order of the fields.

use serde::Serialize;

use crate::base::json::Position;
use crate::catalog::check::{Code, ProblemReport};
use crate::upstream::eigent::Scope;

/// The two names that identify an entry.
#[derive(Serialize)]
pub struct ScopeJson {
    platform: String,
    model: String,
}

impl ScopeJson {
    /// The names in lower case, as Eigent matches them, with any credential masked.
    pub fn normalised(scope: &Scope) -> Self {
        let masked = scope.masked();
        Self { platform: masked.platform.to_string(), model: masked.model.to_string() }
    }

    /// The names in the case in which they were written. Printing masks them, like any string in JSON.
    pub fn as_written(scope: &Scope) -> Self {
        let (platform, model) = scope.written();
        Self { platform: platform.to_owned(), model: model.to_owned() }
    }
}

/// An error or a warning at a place in a file.
#[derive(Serialize)]
pub struct Diagnostic {
    pub code: &'static str,
    pub severity: &'static str,
    pub line: usize,
    pub column: usize,
    pub message: String,
}

impl Diagnostic {
    pub fn new(code: Code, position: Position, message: &str) -> Self {
        Self {
            code: code.as_str(),
            severity: code.severity().as_str(),
            line: position.line,
            column: position.column,
            message: message.to_owned(),
        }
    }

    /// One diagnostic for each problem that the report lists.
    pub fn list(report: &ProblemReport) -> Vec<Self> {
        report
            .problems
            .iter()
            .map(|problem| Self::new(problem.finding.code, problem.position, &problem.finding.message))
            .collect()
    }
}
