//! Moving around on the Catalog page: the selection, the filter, the focus and the editor's tabs. Nothing
//! here changes the text.
//!
//! Of an open document, `session` has the text and its problems, and `place` has the selection, the list of
//! entries and the tab. `view` has what the views are to do or show, such as moving the focus. "Source" means
//! the JSON tab.

use std::ops::Range;

use super::document::{EditorPlace, EditorTab, OpenDocument};
use super::entry_list::Pick;
use super::selection::Selected;
use super::source::{Reveal, SourceTool};
use crate::catalog::check::Problem;
use crate::catalog::proposal::entries_behaving_like;
use crate::upstream::eigent::Field;

#[derive(Clone, Debug)]
pub enum Navigation {
    Select(Selected),
    /// A click or a key on the row of the entry list that has this index.
    Pick(usize, Pick),
    /// Selects every entry that the filter lets through.
    SelectAll,
    /// Selects every entry from which Eigent builds the same requests as from the selected one.
    SelectAlike,
    /// Selects the entry at this byte offset of the text, without moving the caret.
    SelectAt(usize),
    Filter(String),
    /// Switches the grouping of the list by model on or off.
    ToggleGroups,
    FocusFilter,
    FocusList,
    /// Moves the keyboard focus to the selected entry's name.
    FocusEditor,
    Editor(EditorTab),
    ShowProblems(bool),
    /// Shows this byte offset of the text on the JSON tab.
    Source(usize),
    SourceTool(SourceTool),
    Problem(Problem),
    NextProblem,
}

impl OpenDocument {
    pub fn navigate(&mut self, navigation: Navigation) {
        let session = &self.session;
        let place = &mut self.place;
        match navigation {
            Navigation::Select(selected) => self.select(selected),
            Navigation::Pick(row, how) => {
                place.list.pick(session, &mut place.selection, row, how);
                self.selection_changed();
            }
            Navigation::SelectAll => {
                place.selection.set(&place.list.ids(session));
                self.view.focuses_list = true;
            }
            Navigation::SelectAlike => self.select_alike(),
            Navigation::SelectAt(offset) => self.select_at(offset),
            Navigation::Filter(filter) => self.set_filter(filter),
            Navigation::ToggleGroups => place.list.is_grouped = !place.list.is_grouped,
            Navigation::FocusFilter => self.view.focuses_filter = true,
            Navigation::FocusList => self.view.focuses_list = true,
            Navigation::FocusEditor => self.view.focus = Some(Field::Model),
            Navigation::Editor(tab) => {
                // In a narrow window, the pane "What Eigent sends" may be showing in the editor's place.
                self.view.shows_profile = false;
                place.editor_tab = tab;
                self.reveal_selected();
            }
            Navigation::ShowProblems(is_shown) => place.shows_problems = is_shown,
            Navigation::Source(offset) => self.show_source(offset..offset),
            Navigation::SourceTool(tool) => {
                place.editor_tab = EditorTab::Source;
                self.view.source.open(tool);
            }
            Navigation::Problem(problem) => self.show_problem(&problem),
            Navigation::NextProblem => self.show_next_problem(),
        }
    }

    fn select_alike(&mut self) {
        let Some(entry) = self.place.selection.entry(&self.session) else { return };
        self.place.selection.set(&entries_behaving_like(&self.session.document, entry));
        self.place.list.filter.clear();
        self.view.focuses_list = true;
    }

    /// Entries that the filter hides leave the selection. If none is left, the first match is selected.
    fn set_filter(&mut self, filter: String) {
        let EditorPlace { list, selection, .. } = &mut self.place;
        list.filter = filter;

        let still_visible = list.targets(&self.session, selection);
        if !still_visible.is_empty() {
            selection.set(&still_visible);
            return;
        }

        // What is selected may also be a removed entry or the catalog's settings. It stays if it has a row.
        let is_selection_hidden = list.position(&self.session, &selection.lead).is_none();
        if is_selection_hidden {
            // In a grouped and filtered list, row 0 is a heading.
            let starts_with_heading = list.is_grouped && !list.filter.trim().is_empty();
            let first_row = if starts_with_heading { 1 } else { 0 };
            list.pick(&self.session, selection, first_row, Pick::Only);
        }
    }

    fn show_source(&mut self, span: Range<usize>) {
        self.place.editor_tab = EditorTab::Source;
        self.select_at(span.start);
        self.view.source.reveal = Some(Reveal { span, takes_focus: true });
    }

    /// Goes to the problem after the last one that was shown, and from the last one back to the first.
    fn show_next_problem(&mut self) {
        let report = &self.session.checked.report;
        // While there are errors, warnings are skipped.
        let mut candidates: Vec<_> = report.problems.iter().collect();
        if report.is_rejected() {
            candidates.retain(|problem| problem.is_error());
        }
        let later = match self.place.last_problem_offset {
            Some(last) => candidates.iter().find(|problem| problem.span().start > last),
            None => None,
        };
        if let Some(&next) = later.or(candidates.first()) {
            self.show_problem(&next.clone());
        }
    }

    /// Goes to the problem's field if the form is showing and has one, and otherwise to its place in the
    /// JSON.
    fn show_problem(&mut self, problem: &Problem) {
        self.place.last_problem_offset = Some(problem.span().start);
        match (problem.entry, problem.finding.field) {
            (Some(id), Some(field)) if self.place.editor_tab == EditorTab::Form => {
                self.select(Selected::Entry(id));
                self.view.focus = Some(field);
            }
            _ => self.show_source(problem.span()),
        }
    }
}
