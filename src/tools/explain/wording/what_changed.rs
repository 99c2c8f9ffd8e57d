//! Tells a customer what has changed in their catalog since a task started, and so keeps it from resuming.
//!
//! Explain finds that out by searching for the fix. If setting the revision from `r7` back to `r6` lets the
//! task resume, the sentence is "The catalog's top-level revision went from r6 to r7".

use crate::base::redact::Shown;
use crate::base::text::join;
use crate::tools::explain::fix::CatalogChange;
use crate::upstream::eigent::{Entry, Field};

/// Says what has happened to the catalog since the task started, given the fix's change that takes it back.
pub(super) fn what_was_changed(undo: &CatalogChange) -> String {
    match undo {
        // The fix removes the entry, so the customer must have added it.
        CatalogChange::Removed(scope) => format!("The task started before {scope} had an entry."),
        // The fix adds entries, so the customer must have lost them.
        CatalogChange::Added(entry, _) => format!("The entry for {} was removed.", entry.scope),
        CatalogChange::BuiltIns(_) => {
            "The task started with one of Eigent's built-in entries, which your catalog lacks.".to_owned()
        }
        // The fix goes from the present value to the original one.
        CatalogChange::Edited { before: present, after: original } => what_was_edited(original, present),
        CatalogChange::Revision { before: present, after: original } => format!(
            "The catalog's top-level revision went from {} to {}, which affects every model in it.",
            Shown::name(original),
            Shown::name(present)
        ),
    }
}

fn what_was_edited(original: &Entry, present: &Entry) -> String {
    let scope = &original.scope;
    let with_present_default = Entry { default_effort: present.default_effort, ..original.clone() };
    if with_present_default == *present {
        let from = original.default_effort;
        let to = present.default_effort;
        return format!("The default effort of {scope} went from {from} to {to}.");
    }
    let changed_fields = Field::ALL
        .into_iter()
        .filter(|&field| present.value(field) != original.value(field));
    format!("The entry for {scope} changed in {}.", join(changed_fields.map(Field::key)))
}
