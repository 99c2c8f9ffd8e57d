//! Swaps entries in a catalog, and writes the result back into a document's text. A scope is the platform
//! and model name that identify an entry.

use std::sync::Arc;

use foldhash::HashMap;

use crate::base::json::Splice;
use crate::catalog::document::{Document, EntryEdit};
use crate::upstream::eigent::{Catalog, Entry, Scope};

/// The entry that one scope is to have. `None` removes its entry.
struct Replacement<'a> {
    scope: &'a Scope,
    entry: Option<Arc<Entry>>,
}

/// `catalog` with `entries` in the place of those for the same scopes. New ones go to the end.
pub fn with_entries(catalog: &Catalog, entries: &[Entry]) -> Catalog {
    let replacements: Vec<_> = entries
        .iter()
        .map(|entry| Replacement { scope: &entry.scope, entry: Some(Arc::new(entry.clone())) })
        .collect();
    with_replacements(catalog, &replacements)
}

/// `catalog` with each of `scopes` as `source` has it. An entry that `source` lacks is removed.
pub fn with_entries_from<'a>(
    catalog: &Catalog,
    source: &Catalog,
    scopes: impl IntoIterator<Item = &'a Scope>,
) -> Catalog {
    let replacements: Vec<_> = scopes
        .into_iter()
        .map(|scope| Replacement { scope, entry: source.get(scope).cloned() })
        .collect();
    with_replacements(catalog, &replacements)
}

fn with_replacements(catalog: &Catalog, replacements: &[Replacement]) -> Catalog {
    let by_scope: HashMap<_, _> = replacements
        .iter()
        .map(|replacement| (replacement.scope, replacement))
        .collect();
    let in_place = catalog.entries().iter().filter_map(|entry| match by_scope.get(&entry.scope) {
        Some(replacement) => replacement.entry.clone(),
        None => Some(entry.clone()),
    });

    // All replacements are appended too. A catalog keeps the first entry for a scope, so only new ones stay.
    let appended = replacements.iter().filter_map(|replacement| replacement.entry.clone());
    Catalog::new(catalog.revision.clone(), in_place.chain(appended))
}

/// The text of `document`, which is a valid catalog, with the fewest edits that turn it into `target`.
pub fn rewritten_as(document: &Document, target: &Catalog) -> String {
    let current = document.valid_catalog();

    let mut edits = Vec::new();
    for (index, written_entry) in document.written_entries().iter().enumerate() {
        let Some(target_entry) = written_entry.parsed.scope().and_then(|scope| target.get(scope)) else {
            edits.push(EntryEdit::Remove(index));
            continue;
        };
        if written_entry.parsed.entry() != Some(target_entry) {
            edits.push(EntryEdit::Replace(index, target_entry));
        }
    }
    for entry in target.entries() {
        if current.get(&entry.scope).is_none() {
            edits.push(EntryEdit::Insert(document.written_entries().len(), entry));
        }
    }

    // A splice replaces one range of the text.
    let mut splices = Vec::new();
    if !edits.is_empty() {
        splices.extend(document.splice_to_edit_entries(edits));
    }
    if current.revision != target.revision {
        splices.extend(document.splice_to_set_top_level("revision", &target.revision.as_str().into()));
    }
    Splice::combined(document.text(), splices).applied_to(document.text())
}
