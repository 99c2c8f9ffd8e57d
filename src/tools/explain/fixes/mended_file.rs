//! Makes the automatic fixes in a customer's catalog or override, and lists its errors as *flaws*, which are
//! worded for the customer.
//!
//! For example, two entries for one model give a single flaw, which says to keep one of them.

use crate::catalog::check::{CheckedCatalog, Problem, Remedy, fix_all};
use crate::catalog::document::Document;
use crate::tools::explain::evidence::CustomerFile;
use crate::tools::explain::fix::CatalogFlaw;
use crate::upstream::eigent::{Rules, Scope};

/// A customer's file after the automatic fixes. It may still have errors.
pub struct MendedFile {
    pub document: Document,
    /// What checking `document` finds.
    pub checked: CheckedCatalog,
    /// The errors that the file had, whether they were fixed or not.
    pub flaws: Vec<CatalogFlaw>,
}

/// Makes every fix that is certain in a file that Eigent rejects. Any other file is returned as it is.
pub fn mend_file(file: &CustomerFile, rules: &Rules) -> MendedFile {
    if !file.is_rejected() {
        return MendedFile {
            document: file.document.clone(),
            checked: file.checked.clone(),
            flaws: Vec::new(),
        };
    }
    let mut document = file.document.clone();
    fix_all(&mut document, rules);
    // The text is read afresh, as UTF-8 and with its kind decided by the keys that it has now.
    let document = Document::new(document.text());
    let checked = CheckedCatalog::of(&document, rules);

    let mut flaws = flaws_of(file.document, file.checked);
    // Broken syntax hides the other errors, so they show only in the mended file.
    if file.document.is_broken() {
        for hidden_flaw in flaws_of(&document, &checked) {
            if flaws.iter().all(|flaw| flaw.message != hidden_flaw.message) {
                flaws.push(hidden_flaw);
            }
        }
    }
    MendedFile { document, checked, flaws }
}

/// The errors in a file, worded for the customer.
fn flaws_of(document: &Document, checked: &CheckedCatalog) -> Vec<CatalogFlaw> {
    let mut flaws = Vec::new();
    let mut duplicated_scopes = Vec::new();
    let errors = checked.report.problems.iter().filter(|problem| problem.is_error());
    for Problem { finding, position, .. } in errors {
        let line = position.line;
        let flaw_with = |fix| CatalogFlaw { line, message: finding.message.to_string(), fix };

        let is_duplicate = finding.fix.as_ref().is_some_and(|fix| fix.remedy == Remedy::RemoveEntry);
        if !is_duplicate {
            flaws.push(flaw_with(finding.fix.as_ref().map(|fix| fix.label.to_string())));
            continue;
        }
        // The checker offers to remove each of two duplicates, and a customer would remove both. So they get
        // one flaw for the two, which says to keep one. Duplicates share a scope: a platform and a model.
        match scope_of_entry_at(document, finding.span.start) {
            Some(scope) if duplicated_scopes.contains(&scope) => {}
            Some(scope) => {
                duplicated_scopes.push(scope);
                flaws.push(duplicate_flaw(scope, line));
            }
            // With no scope, the duplicates can't be paired, so the advice to remove the entry is left out.
            None => flaws.push(flaw_with(None)),
        }
    }
    flaws
}

fn duplicate_flaw(scope: &Scope, line: usize) -> CatalogFlaw {
    CatalogFlaw {
        line,
        message: format!("{scope} has more than one entry."),
        fix: Some("Keep one of them, and delete or rename the others".to_owned()),
    }
}

/// The platform and model of the entry whose text includes this byte, if it has both.
fn scope_of_entry_at(document: &Document, offset: usize) -> Option<&Scope> {
    let entry = document.written_entries().iter().find(|entry| entry.span.contains(&offset))?;
    entry.parsed.scope()
}
