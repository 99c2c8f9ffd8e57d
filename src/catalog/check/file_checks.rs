//! Runs the rules that are about a file as a whole, and lists all of a file's problems for fixing them.
//!
//! A rule reports a [`Finding`], which becomes a [`Problem`] once it has its place in the file.

use super::entry_checker::EntryChecker;
use super::finding::Finding;
use super::report::Problem;
use super::{catalog, syntax};
use crate::catalog::document::Document;
use crate::upstream::eigent::Rules;

/// Finds the problems that belong to no entry.
pub(super) fn check_file(document: &Document, rules: &Rules) -> Vec<Finding> {
    let mut findings = Vec::new();
    if let Some(finding) = syntax::check_encoding(document.encoding) {
        findings.push(finding);
    }
    if let Some(finding) = catalog::check_release(rules) {
        findings.push(finding);
    }
    if document.is_broken() {
        findings.extend(syntax::check(document, rules));
    } else {
        findings.extend(catalog::check(document, rules));
    }
    findings
}

/// Every problem except duplicate entries, for `fix_all`. There is no limit on their number, so they are made
/// one entry at a time. Their `position` isn't filled in.
pub(super) fn all_problems<'a>(
    document: &'a Document,
    rules: &'a Rules,
) -> impl Iterator<Item = Problem> + 'a {
    let file_problems = check_file(document, rules).into_iter().map(Problem::in_file);

    // The built-in table of models is enough: a team's own models only affect problems at the provider, and
    // no fix for those is certain.
    let mut entry_checker = EntryChecker::default();
    let entries = if document.is_broken() { &[] } else { document.written_entries() };
    let entry_problems = entries.iter().flat_map(move |entry| {
        let findings = entry_checker.check(document, entry, rules).findings;
        findings.into_iter().map(|finding| Problem::in_entry(finding, entry))
    });

    file_problems.chain(entry_problems)
}
