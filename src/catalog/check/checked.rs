//! One version of a document as Eigent would take it.

use super::report::Report;
use crate::catalog::document::Document;
use crate::upstream::eigent::{Catalog, Rules, Scope};

#[derive(Clone, Debug, Default)]
pub struct Checked {
    pub report: Report,
    /// The valid entries. Whatever is shown from them is provisional while the file has an error.
    pub preview: Catalog,
    /// The names of the entries that are not valid.
    pub invalid: Vec<Scope>,
    /// How many more are not valid, and have names that cannot be read.
    pub unnamed: usize,
    pub is_override: bool,
}

impl Checked {
    pub fn new(document: &Document, report: Report) -> Self {
        let preview = document.preview();
        let doubtful = if preview.entries().len() == document.slots().len() { &[] } else { document.slots() };
        let invalid = doubtful.iter().filter(|slot| slot.reading.entry().is_none());
        Self {
            report,
            preview,
            unnamed: invalid.clone().filter(|slot| slot.reading.scope().is_none()).count(),
            invalid: invalid.filter_map(|slot| slot.reading.scope().cloned()).collect(),
            is_override: !document.is_catalog(),
        }
    }

    pub fn of(document: &Document, rules: &Rules) -> Self {
        Self::new(document, Report::of(document, rules))
    }

    /// For what needs only the errors and the entries, in which no release differs from another.
    pub fn on_any_release(document: &Document) -> Self {
        Self::of(document, Rules::newest())
    }

    /// A document to compare against. A stray comma in it must not hide what an edit does to its entries.
    pub fn as_baseline(document: Document, rules: &Rules) -> (Document, Self) {
        // What git left in conflict was our side before.
        let marked = document
            .is_broken()
            .then(|| crate::base::json::MarkedVersions::of(document.text()))
            .flatten();
        let document = marked.map_or(document, |marked| Document::new(marked.ours));
        Self::with_evident_repair(document, rules)
    }

    /// The file's own problems, and the entries that it has once a slip of syntax is mended.
    pub fn with_evident_repair(document: Document, rules: &Rules) -> (Document, Self) {
        let report = Report::of(&document, rules);
        let repaired = document
            .is_broken()
            .then(|| crate::base::json::repaired(document.text()))
            .flatten();
        let document = repaired.map_or(document, Document::new);
        let checked = Self::new(&document, report);
        (document, checked)
    }

    /// The catalog that Eigent loads, if it does.
    pub fn accepted(&self) -> Option<&Catalog> {
        (!self.report.is_rejected()).then_some(&self.preview)
    }
}
