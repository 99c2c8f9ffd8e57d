//! Turns the changes that a proposal has worked out, its [`Staging`], into one [`Splice`]: the replacement of
//! a range of the document's text.
//!
//! For example, removing an entry and setting the top-level revision gives one splice that spans both places,
//! and repeats the text between them as it is.

use serde_json::json;

use super::staged_change::{ListPosition, StagedChange};
use super::staging::Staging;
use super::steps::EntryContent;
use crate::base::json::Splice;
use crate::catalog::document::EntryEdit;

pub(super) fn splice_for(staging: &Staging) -> Splice {
    let document = staging.document;
    let mut splices = Vec::new();

    if !staging.changes.is_empty() {
        let edits = staging
            .changes
            .iter()
            .filter_map(|(position, change)| entry_edit(*position, change));
        splices.extend(document.splice_to_edit_entries(edits));
    }
    if let Some(revision) = staging.revision.as_deref() {
        splices.extend(document.splice_to_set_top_level("revision", &json!(revision)));
    }
    Splice::combined(document.text(), splices)
}

/// The document's edit for one staged change. `None` for removing an entry that the document never had.
fn entry_edit(position: ListPosition, change: &StagedChange) -> Option<EntryEdit<'_>> {
    match (change, position) {
        (StagedChange::Remove, ListPosition::Existing(index)) => Some(EntryEdit::Remove(index)),
        (StagedChange::Remove, ListPosition::New { .. }) => None,
        (StagedChange::Write(staged), ListPosition::Existing(index)) => Some(match &staged.content {
            EntryContent::Entry(entry) => EntryEdit::Replace(index, entry),
            EntryContent::Text(text) => EntryEdit::ReplaceText(index, text.clone()),
        }),
        (StagedChange::Write(staged), ListPosition::New { before, .. }) => Some(match &staged.content {
            EntryContent::Entry(entry) => EntryEdit::Insert(before, entry),
            EntryContent::Text(text) => EntryEdit::InsertText(before, text.clone()),
        }),
    }
}
