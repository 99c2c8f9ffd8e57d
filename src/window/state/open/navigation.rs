//! Moves around on the Catalog page: the selection, the filter, the focus and the editor's tabs. Nothing here
//! changes the text.
//!
//! For example, `NextProblem` on the Form tab selects the entry with the next problem, and focuses the field
//! that has it. The other tab is labelled JSON, and is called *Source* here.
//!
//! Of an open document, `session` has the text and its problems, and `place` has the selection, the list of
//! entries and the tab. `view` has what the views are to do or show, such as moving the focus.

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
    /// Selects one row, and clears the filter if that hides it.
    Select(Selected),
    /// A click or a key on the row of the entry list that has this index.
    Pick(usize, Pick),
    /// Selects every entry that the filter lets through.
    SelectAll,
    /// Selects every entry from which Eigent builds the same requests as from the selected one.
    SelectAlike,
    /// Selects the entry at this byte offset of the text, without moving the caret.
    SelectAt(usize),
    /// Sets the text of the list's filter.
    Filter(String),
    /// Switches the grouping of the list by model on or off.
    ToggleGroups,
    FocusFilter,
    FocusList,
    /// Moves the keyboard focus to the selected entry's name.
    FocusEditor,
    /// Switches to this tab.
    Editor(EditorTab),
    /// Shows or hides the list of problems.
    ShowProblems(bool),
    /// Shows this byte offset of the text on the JSON tab.
    Source(usize),
    /// Switches to the JSON tab, and opens one of its tools.
    SourceTool(SourceTool),
    /// Goes to where this problem is.
    Problem(Problem),
    NextProblem,
}

impl OpenDocument {
    pub fn navigate(&mut self, navigation: Navigation) {
        match navigation {
            Navigation::Select(selected) => self.select(selected),
            Navigation::Pick(row, how) => self.pick_row(row, how),
            Navigation::SelectAll => self.select_all_listed(),
            Navigation::SelectAlike => self.select_alike(),
            Navigation::SelectAt(offset) => self.select_at(offset),
            Navigation::Filter(filter) => self.set_filter(filter),
            Navigation::ToggleGroups => self.place.list.is_grouped = !self.place.list.is_grouped,
            Navigation::FocusFilter => self.view.focuses_filter = true,
            Navigation::FocusList => self.view.focuses_list = true,
            Navigation::FocusEditor => self.view.focus = Some(Field::Model),
            Navigation::Editor(tab) => self.switch_editor_tab(tab),
            Navigation::ShowProblems(is_shown) => self.place.shows_problems = is_shown,
            Navigation::Source(offset) => self.show_source(offset..offset),
            Navigation::SourceTool(tool) => self.open_source_tool(tool),
            Navigation::Problem(problem) => self.show_problem(&problem),
            Navigation::NextProblem => self.show_next_problem(),
        }
    }

    fn pick_row(&mut self, row: usize, how: Pick) {
        self.place.list.pick(&self.session, &mut self.place.selection, row, how);
        // This ends the undo step that is being typed, and scrolls the JSON tab to the selection.
        self.selection_changed();
    }

    fn select_all_listed(&mut self) {
        self.place.selection.set(&self.place.list.ids(&self.session));
        self.view.focuses_list = true;
    }

    fn select_alike(&mut self) {
        let Some(entry) = self.place.selection.entry(&self.session) else { return };
        self.place.selection.set(&entries_behaving_like(&self.session.document, entry));
        self.place.list.filter.clear();
        self.view.focuses_list = true;
    }

    /// Sets the filter, and deselects what it hides. If no selected row is left in the list, the first match
    /// is selected.
    fn set_filter(&mut self, filter: String) {
        let EditorPlace { list, selection, .. } = &mut self.place;
        list.filter = filter;

        let selected_and_visible = list.targets(&self.session, selection);
        if !selected_and_visible.is_empty() {
            return selection.set(&selected_and_visible);
        }
        // Some rows aren't entries, such as the catalog's settings. `lead` is the row that has the keyboard.
        let is_other_row_still_listed = list.position(&self.session, &selection.lead).is_some();
        if is_other_row_still_listed {
            return;
        }
        // Without a filter, the first row is the catalog's settings. With one, it may be a group's heading.
        let starts_with_heading = list.is_grouped && !list.filter.trim().is_empty();
        let first_match = if starts_with_heading { 1 } else { 0 };
        list.pick(&self.session, selection, first_match, Pick::Only);
    }

    fn switch_editor_tab(&mut self, tab: EditorTab) {
        // In a narrow window, the pane "What Eigent sends" may be showing in the editor's place.
        self.view.shows_profile = false;
        self.place.editor_tab = tab;
        // This scrolls the JSON tab to the selected entry, or to a syntax error.
        self.reveal_selected();
    }

    /// Shows these bytes of the text on the JSON tab, and selects the entry in which they start.
    fn show_source(&mut self, span: Range<usize>) {
        self.place.editor_tab = EditorTab::Source;
        self.select_at(span.start);
        self.view.source.reveal = Some(Reveal { span, takes_focus: true });
    }

    fn open_source_tool(&mut self, tool: SourceTool) {
        self.place.editor_tab = EditorTab::Source;
        self.view.source.open(tool);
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

    fn show_next_problem(&mut self) {
        if let Some(problem) = self.next_problem().cloned() {
            self.show_problem(&problem);
        }
    }

    /// The problem after the one that was shown last, or else the first. While Eigent would reject the file,
    /// only errors count.
    fn next_problem(&self) -> Option<&Problem> {
        let report = &self.session.checked.report;
        let mut candidates: Vec<_> = report.problems.iter().collect();
        if report.is_rejected() {
            candidates.retain(|problem| problem.is_error());
        }
        let shown_at = self.place.last_problem_offset;
        let later = shown_at.and_then(|last| candidates.iter().find(|problem| problem.span().start > last));
        later.or(candidates.first()).copied()
    }
}
