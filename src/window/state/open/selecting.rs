//! Moves the selection in the open document's list of entries, and scrolls the JSON tab along with it.
//!
//! For example, when the entry in the third row is removed, the one that moves up into that row is selected.
//! Of several selected rows, the *lead* is the one that has the keyboard.

use std::sync::Arc;

use super::document::OpenDocument;
use super::editing::EditResult;
use super::selection::{Selected, Selection};
use super::source::Reveal;
use crate::catalog::document::EntryId;
use crate::upstream::eigent::Scope;

impl OpenDocument {
    /// Moves the selection to what an edit changed. `old_id` and `old_row` are those of the lead before the
    /// edit. A selection of several entries stays, unless the edit removed its lead.
    pub(super) fn select_after_edit(
        &mut self,
        result: &EditResult,
        old_id: Option<EntryId>,
        old_row: Option<usize>,
    ) {
        let is_one_selected = !self.place.selection.is_many();
        let was_lead_removed = old_id.is_some_and(|id| self.session.document.written_entry(id).is_none());
        // Only an undo or a redo has an offset, which is where it changed the text.
        if let Some(offset) = result.offset {
            if is_one_selected {
                self.select_at(offset);
            }
            self.reveal(offset);
        } else if was_lead_removed && let Some(row) = old_row {
            self.select_near(row);
        } else if is_one_selected {
            self.select_first_of(&result.scopes);
        }
    }

    /// After a removal, selects the entry that has moved into this row, or else the nearest one above it.
    fn select_near(&mut self, row: usize) {
        let rows = self.place.list.rows(&self.session);
        let (above, below) = rows.split_at(row.min(rows.len()));
        let mut by_preference = below.iter().chain(above.iter().rev());
        let nearest_entry = by_preference.find(|row| row.id(&self.session).is_some());
        match nearest_entry.or(rows.last()) {
            Some(row) => self.select(row.selected(&self.session)),
            // The filter hides every entry that is left, and stays as it is.
            None => self.place.selection = Selection::of(Selected::File),
        }
    }

    /// Keeps only one entry selected, so that the next edit can move the selection to what it writes.
    pub fn deselect_others(&mut self) {
        self.place.selection = Selection::of(self.place.selection.lead.clone());
    }

    /// Selects the first of these entries, given by platform and model, that the document has.
    pub fn select_first_of(&mut self, scopes: &[Scope]) {
        if let Some(entry) = scopes.iter().find_map(|scope| self.session.document.find(scope)) {
            self.select(Selected::Entry(entry.id));
        }
    }

    /// Selects one row, and clears the filter if that hides it.
    pub(super) fn select(&mut self, selected: Selected) {
        if self.place.list.position(&self.session, &selected).is_none() {
            self.place.list.filter.clear();
        }
        self.place.selection = Selection::of(selected);
        self.selection_changed();
    }

    /// Ends the undo step that is being typed, and scrolls to the new selection.
    pub(super) fn selection_changed(&mut self) {
        Arc::make_mut(&mut self.session).history.end_typing();
        self.reveal_selected();
    }

    /// Selects the entry that this byte offset is in, if it is in one.
    pub(super) fn select_at(&mut self, offset: usize) {
        let entries = self.session.document.written_entries();
        let index = entries.partition_point(|entry| entry.span.end < offset);
        if let Some(entry) = entries.get(index)
            && entry.span.start <= offset
        {
            self.place.selection = Selection::of(Selected::Entry(entry.id));
        }
    }

    /// Scrolls the JSON tab to the syntax error if there is one, or else to the selected entry or the top.
    pub(super) fn reveal_selected(&mut self) {
        let selected_start = || Some(self.place.selection.written_entry(&self.session)?.span.start);
        let offset = self.syntax_error_start().or_else(selected_start).unwrap_or(0);
        self.reveal(offset);
    }

    fn syntax_error_start(&self) -> Option<usize> {
        if !self.session.document.is_broken() {
            return None;
        }
        let problems = &self.session.checked.report.problems;
        // A problem with the encoding, such as a byte-order mark, is skipped because saving mends it.
        let error = problems.iter().find(|problem| !problem.finding.code.is_encoding())?;
        Some(error.span().start)
    }

    /// Asks the JSON tab to scroll to this byte offset.
    fn reveal(&mut self, offset: usize) {
        self.view.source.reveal = Some(Reveal { span: offset..offset, takes_focus: false });
    }
}
