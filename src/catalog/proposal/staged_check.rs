//! Checks the entries that a proposal is about to write, which are called *staged*, and words the warnings.
//!
//! For example, a new entry that Eigent would reject fails the whole proposal. One that Eigent would load,
//! but whose requests would fail, gives an [`EntryWarning`] under its *scope* (platform and model).

use foldhash::HashMap;

use super::error::ProposalError;
use super::staged_change::{StagedChange, StagedEntry};
use super::staging::Staging;
use super::steps::EntryContent;
use crate::base::redact::Shown;
use crate::base::text::join_at_most;
use crate::catalog::check::{Checker, Code};
use crate::catalog::document::{Document, WrittenEntry};
use crate::upstream::eigent::{Rules, Scope};
use crate::upstream::models::Models;

/// How many entries a warning names before it says "and 2 more".
const MAX_NAMES_IN_WARNING: usize = 3;

/// What `modelcap check` would say of an entry that the proposal writes, such as that its requests would
/// fail.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryWarning {
    pub scope: Scope,
    pub code: Code,
    pub message: String,
}

/// Checks each staged entry by itself. Returns the first new error, or else all other problems as warnings.
pub(super) fn check_staged_entries(
    staging: &Staging,
    rules: &Rules,
    models: &Models,
) -> Result<Vec<EntryWarning>, ProposalError> {
    let mut warnings = Vec::new();
    let mut checker = Checker::with_models(models);
    for (position, change) in &staging.changes {
        let StagedChange::Write(staged) = change else { continue };
        let old_entry = position.old_entry_in(staging.document);
        let scope = scope_to_report(staged, old_entry);
        let allows_errors = may_stay_invalid(staged, old_entry);

        let entry_document = Document::new(staged.text().0);
        for problem in checker.run(&entry_document, rules).by_severity() {
            let message = problem.finding.message.clone();
            if problem.is_error() && !allows_errors {
                return Err(ProposalError::Invalid { scope, why: message });
            }
            warnings.push(EntryWarning { scope: scope.clone(), code: problem.finding.code, message });
        }
    }
    Ok(warnings)
}

/// The staged entry's scope. If its text has no readable platform and model, the old entry's stands in.
fn scope_to_report(staged: &StagedEntry, old_entry: Option<&WrittenEntry>) -> Scope {
    let old_scope = old_entry.and_then(|old| old.parsed.scope());
    match staged.scope.as_ref().or(old_scope) {
        Some(scope) => scope.clone(),
        None => Scope::new("?", "?"),
    }
}

/// Whether this edits the text of an invalid entry, which may be done without fixing all that is wrong.
fn may_stay_invalid(staged: &StagedEntry, old_entry: Option<&WrittenEntry>) -> bool {
    let was_invalid = old_entry.is_some_and(|old| old.parsed.entry().is_none());
    was_invalid && matches!(staged.content, EntryContent::Text(_))
}

/// One line for each distinct message. It starts with the entries that it is about, unless the proposal
/// changes only one.
pub(super) fn warning_lines(warnings: &[EntryWarning], changed_entry_count: usize) -> Vec<Shown> {
    let mut lines = Vec::new();
    for WarningGroup { message, scopes } in group_by_message(warnings) {
        if changed_entry_count == 1 {
            lines.push(Shown::new(message));
        } else {
            lines.push(Shown::labelled(join_at_most(scopes, MAX_NAMES_IN_WARNING), Shown::new(message)));
        }
    }
    lines
}

/// The entries that have the same warning.
struct WarningGroup<'a> {
    message: &'a str,
    scopes: Vec<&'a Scope>,
}

/// Groups the warnings, in the order in which each message first appears.
fn group_by_message(warnings: &[EntryWarning]) -> Vec<WarningGroup<'_>> {
    let mut groups = Vec::new();
    let mut indices_by_message = HashMap::default();
    for warning in warnings {
        let index = *indices_by_message.entry(&warning.message).or_insert(groups.len());
        if index == groups.len() {
            groups.push(WarningGroup { message: &warning.message, scopes: Vec::new() });
        }
        groups[index].scopes.push(&warning.scope);
    }
    groups
}
