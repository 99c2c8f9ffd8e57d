//! One version of a document after checking: its problems, and which of its entries are valid.
//! This is what a comparison or a plan needs to know about a file.

use super::report::ProblemReport;
use crate::base::json::{self, MarkedVersions};
use crate::catalog::document::Document;
use crate::upstream::eigent::{Catalog, Rules, Scope};

/// A document's problems, with its entries sorted into valid and invalid ones.
#[derive(Clone, Debug, Default)]
pub struct CheckedCatalog {
    pub report: ProblemReport,
    /// The valid entries. Whatever is shown from them is provisional while the file has an error.
    pub valid_entries: Catalog,
    /// The platform and model of each invalid entry in which they can be read.
    pub invalid_scopes: Vec<Scope>,
    /// The number of invalid entries whose platform or model cannot be read.
    pub unnamed_count: usize,
    /// Whether the file is an override and not a catalog. An override is a single entry that takes the
    /// catalog's place for one model.
    pub is_override: bool,
}

impl CheckedCatalog {
    /// Sorts the document's entries, given a report that the caller has made already.
    pub fn new(document: &Document, report: ProblemReport) -> Self {
        let valid_entries = document.valid_catalog();
        let mut invalid_scopes = Vec::new();
        let mut unnamed_count = 0;

        // Usually every entry is valid, which saves a pass over them.
        if valid_entries.entries().len() != document.written_entries().len() {
            for entry in document.written_entries().iter().filter(|entry| entry.parsed.entry().is_none()) {
                match entry.parsed.scope() {
                    Some(scope) => invalid_scopes.push(scope.clone()),
                    None => unnamed_count += 1,
                }
            }
        }
        let is_override = !document.is_catalog();
        Self { report, valid_entries, invalid_scopes, unnamed_count, is_override }
    }

    /// Checks a document from scratch under the `rules` of one release of Eigent. Only Modelcap's built-in
    /// table of models is used, without what a team has added.
    pub fn of(document: &Document, rules: &Rules) -> Self {
        Self::new(document, ProblemReport::of(document, rules))
    }

    /// Checks a document for a caller that needs only its errors and entries, which are the same in every
    /// release of Eigent.
    pub fn on_any_release(document: &Document) -> Self {
        Self::of(document, Rules::newest())
    }

    /// Checks a document that others will be compared against. Its syntax is repaired where that is possible,
    /// because a stray comma in it must not hide what an edit does to its entries.
    pub fn as_baseline(mut document: Document, rules: &Rules) -> (Document, Self) {
        // If git left conflict markers in the file, our side is what it held before the merge.
        if document.is_broken()
            && let Some(versions) = MarkedVersions::from_text(document.text())
        {
            document = Document::new(versions.ours);
        }
        Self::with_evident_repair(document, rules)
    }

    /// Checks a document, and repairs its syntax if the repair is evident, as for a trailing comma.
    ///
    /// The report is about the text as it was given. The entries and the returned document are the repaired
    /// ones.
    pub fn with_evident_repair(mut document: Document, rules: &Rules) -> (Document, Self) {
        let report = ProblemReport::of(&document, rules);
        if document.is_broken()
            && let Some(repaired_text) = json::repaired(document.text())
        {
            document = Document::new(repaired_text);
        }
        let checked = Self::new(&document, report);
        (document, checked)
    }

    /// The catalog that Eigent loads, or `None` if it rejects the file.
    pub fn accepted(&self) -> Option<&Catalog> {
        if self.report.is_rejected() { None } else { Some(&self.valid_entries) }
    }
}
