//! The rule that no two entries have the same platform and model. Eigent ignores case and padding when it
//! compares them. An entry's "twin" is another entry with its names.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use foldhash::HashMap;

use super::code::{Code, Help};
use super::finding::{Finding, opening_brace};
use super::report::Problem;
use crate::base::json::{Locator, Node};
use crate::catalog::document::Document;
use crate::upstream::eigent::Field;

/// The help for the code that this file reports.
pub const HELP: &[Help] = &[Help {
    code: Code::DuplicateEntry,
    explanation: "Two entries have the same platform and model, but for case or padding. Both are marked.",
    example: r#"{"model_platform": "azure", "model_type": "a"}, {"model_platform": "Azure", "model_type": "A"}"#,
    fix: "Remove or rename one.",
}];

/// Where an entry's model name stands in the file.
struct NameLocation {
    line: usize,
    span: Range<usize>,
}

/// An error for each entry at `indices` that has a twin. The message gives the twin's line.
pub fn check(document: &Document, indices: impl IntoIterator<Item = usize>) -> Vec<Problem> {
    let mut twins = BTreeMap::new();
    for index in indices {
        if let Some(&twin) = document.duplicates().get(&index) {
            twins.insert(index, twin);
        }
    }
    let involved: BTreeSet<usize> = twins.keys().chain(twins.values()).copied().collect();
    let locations = locate_names(document, involved);

    let entries = document.written_entries();
    let mut problems = Vec::new();
    for (index, twin) in twins {
        let is_exact = entries[index].parsed.names() == entries[twin].parsed.names();
        let caveat = if is_exact { "" } else { " but for case or padding, which Eigent ignores" };
        let line = locations[&twin].line;
        let message = format!("Duplicate: the entry on line {line} has the same platform and model{caveat}.");

        let finding = Finding::new(Code::DuplicateEntry, locations[&index].span.clone(), message)
            .with_fix_removing_entry()
            .under_field(Field::Model);
        // Unlike an entry's other findings, this one has a span that counts from the start of the file.
        let mut problem = Problem::in_file(finding);
        problem.entry = Some(entries[index].id);
        problems.push(problem);
    }
    problems
}

/// Finds the model name of each entry at `indices`. They are a sorted set, as a `Locator` only moves forward.
fn locate_names(document: &Document, indices: BTreeSet<usize>) -> HashMap<usize, NameLocation> {
    let mut locator = Locator::new(document.text());
    let mut locations = HashMap::default();
    for index in indices {
        let span = model_name_span(document.node(&document.written_entries()[index]));
        let line = locator.locate(span.start).line;
        locations.insert(index, NameLocation { line, span });
    }
    locations
}

fn model_name_span(entry: Node) -> Range<usize> {
    match entry.object().and_then(|object| object.get(Field::Model.key())) {
        Some(name) => name.span(),
        None => opening_brace(entry),
    }
}
