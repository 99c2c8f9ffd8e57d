//! The JSON tab, which the code calls the source: a text editor for the open file.
//!
//! The editor holds an [`Excerpt`], which is all of a small file or one part of a large one. Its text is
//! `excerpt.shown`, in which every line ends in `\n`. So positions come in three units: byte offsets in the
//! file, byte offsets in the excerpt's text, and egui's [`CCursor`], which counts the characters of that
//! text.

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditOutput;
use egui::{Align, EventFilter, Frame, Id, Margin, ScrollArea, TextBuffer, TextEdit, Ui, Vec2, vec2};

use super::problems;
use super::source_painting::{caret_rect, cursor_at, gutter_width, paint_gutter, paint_matches};
use crate::window::state::open::excerpt::{Excerpt, moved_offset};
use crate::window::state::{EditView, Navigation, Operation, Reveal, Scene, Session, SourceTool, SourceView};
use crate::window::theme::{MONO, padding, space};
use crate::window::views::actions::Actions;
use crate::window::widgets::code::{Highlight, Underline, make_editor_accessible};
use crate::window::widgets::{Button, Icon, can_move_focus, caption, elided};

/// The most problems that are underlined at a time.
const MAX_UNDERLINES: usize = 500;
/// The share of the editor's height that stays above a line that it scrolls to.
const SHARE_ABOVE_TARGET: f32 = 0.2;

fn editor_id() -> Id {
    Id::unique("source")
}

/// Draws this tab's buttons in the bar of tabs, from right to left.
pub fn buttons(ui: &mut Ui, session: &Session, view: &mut SourceView, actions: &Actions) {
    let find = Button::icon_only(Icon::Replace, "Find and replace");
    actions.button(ui, find, || Navigation::SourceTool(SourceTool::Replace));

    let part = view.part(session);
    if part.has_secrets {
        let toggle = if view.shows_secrets {
            Button::icon_only(Icon::EyeOff, "Hide secrets")
        } else {
            Button::icon_only(Icon::Eye, "Show secrets")
        };
        if toggle.clicked(ui) {
            view.shows_secrets = !view.shows_secrets;
        }
    }

    // `Navigation::Source` shows the part of the file that holds a byte offset.
    let range = &part.excerpt.range;
    let file_length = session.document.text().len();
    if range.len() < file_length {
        let next =
            Button::icon_only(Icon::ChevronDown, "Show the next part").enabled(range.end < file_length);
        actions.button(ui, next, || Navigation::Source(range.end));
        let previous = Button::icon_only(Icon::ChevronUp, "Show the previous part").enabled(range.start > 0);
        actions.button(ui, previous, || Navigation::Source(range.start.saturating_sub(1)));
        elided(ui, caption("Part of a large file"));
    }
}

/// Draws the editor, and reports what the user did in it.
pub fn show(ui: &mut Ui, scene: &Scene, edit_view: &mut EditView, actions: &Actions) {
    take_field_focus_request(ui, scene, edit_view);

    let view = &mut edit_view.source;
    let part = view.part(scene.session);
    let excerpt = &part.excerpt;
    if view.last_text != excerpt.shown {
        keep_caret_on_its_word(ui, &view.last_text, &excerpt.shown);
    }
    let scroll_target = take_reveal_request(ui, view, excerpt);

    let underlines = problem_underlines(scene.session, excerpt);
    let highlight = Highlight { shows_secrets: view.shows_secrets, underlines: &underlines };
    let mut text = excerpt.shown.clone();
    let size = ui.available_size();
    let scroll_area = ScrollArea::vertical().id_salt("source").auto_shrink(false).animated(false);
    let scrolled = scroll_area.show(ui, |ui| {
        let output = text_editor(ui, &mut text, highlight, size, gutter_width(excerpt));
        paint_gutter(ui, scene, excerpt, &underlines, &output);
        paint_matches(ui, scene.session, view, excerpt, &output);
        if let Some(target) = scroll_target {
            scroll_to_cursor(ui, &output, target, size.y);
        }
        output
    });

    report_input(ui, view, excerpt, &text, scrolled.inner, actions);
    view.last_text = text;
}

/// This tab has no fields, so a request to focus one puts the caret at the start of the selected entry.
fn take_field_focus_request(ui: &Ui, scene: &Scene, edit_view: &mut EditView) {
    if edit_view.focus.is_none() || !can_move_focus(ui) {
        return;
    }
    edit_view.focus = None;
    if let Some(entry) = scene.selected_written_entry() {
        let start = entry.span.start;
        edit_view.source.reveal = Some(Reveal { span: start..start, takes_focus: true });
    }
}

/// Moves the caret and the selection along when the text changes under them, such as after a reload.
fn keep_caret_on_its_word(ui: &Ui, old_text: &str, new_text: &str) {
    let Some(mut state) = TextEdit::load_state(ui, editor_id()) else { return };
    let mut selection = state.cursor.char_range();
    if let Some(old_selection) = selection {
        let secondary = cursor_after_change(old_text, new_text, old_selection.secondary);
        let primary = cursor_after_change(old_text, new_text, old_selection.primary);
        selection = Some(CCursorRange::two(secondary, primary));
    }
    state.cursor.set_char_range(selection);
    state.store(ui, editor_id());
}

fn cursor_after_change(old_text: &str, new_text: &str, cursor: CCursor) -> CCursor {
    let old_offset = byte_offset(old_text, cursor.index.0);
    let new_offset = moved_offset(old_text, new_text, old_offset);
    CCursor::new(new_text[..new_offset].chars().count())
}

/// The byte offset of a character, or the end of `text` if it has too few.
fn byte_offset(text: &str, char_index: usize) -> usize {
    match text.char_indices().nth(char_index) {
        Some((offset, _)) => offset,
        None => text.len(),
    }
}

/// Selects the text that `view.reveal` asks for, if any, and returns its start so that it can be scrolled to.
/// A request that needs the focus waits until the focus can move.
fn take_reveal_request(ui: &Ui, view: &mut SourceView, excerpt: &Excerpt) -> Option<CCursor> {
    let reveal = view.reveal.take_if(|reveal| !reveal.takes_focus || can_move_focus(ui))?;
    let start = cursor_at(excerpt, reveal.span.start);
    let end = cursor_at(excerpt, reveal.span.end);

    // The selection runs backwards, so that the caret is at its start.
    let mut state = TextEdit::load_state(ui, editor_id()).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(end, start)));
    state.store(ui, editor_id());
    if reveal.takes_focus {
        ui.memory_mut(|memory| memory.request_focus(editor_id()));
    }

    view.caret = Some(start.index.0);
    Some(start)
}

/// An underline for each problem in the excerpt, with offsets in the excerpt's text.
fn problem_underlines(session: &Session, excerpt: &Excerpt) -> Vec<Underline> {
    // One byte more takes in a problem at the very end, such as a missing bracket.
    let file_range = excerpt.range.start..excerpt.range.end + 1;
    let mut underlines = Vec::new();
    for problem in session.checked.report.within(&file_range).iter().take(MAX_UNDERLINES) {
        let span = excerpt.offset_in_shown(problem.span().start)..excerpt.offset_in_shown(problem.span().end);
        underlines.push(Underline { span, tone: problems::tone(problem) });
    }
    underlines
}

/// Draws the text so that it fills `size`, with a margin at the left for the line numbers.
fn text_editor(
    ui: &mut Ui,
    text: &mut String,
    highlight: Highlight,
    size: Vec2,
    left_margin: f32,
) -> TextEditOutput {
    let margin = Margin { left: left_margin as i8, ..padding(space::PANEL, space::GROUP) };
    // The editor takes the arrow keys but not Tab, so that the keyboard is never trapped here.
    let keys = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
    let mut layouter =
        |ui: &Ui, text: &dyn TextBuffer, width| highlight.galley(ui, editor_id(), text.as_str(), width);
    TextEdit::multiline(text)
        .id(editor_id())
        .font(MONO)
        .frame(Frame::new().inner_margin(margin))
        .event_filter(keys)
        .desired_width(size.x)
        .min_size(size)
        .layouter(&mut layouter)
        .show(ui)
}

/// Brings a position near the top of the editor, unless it is well inside the upper half already.
fn scroll_to_cursor(ui: &Ui, output: &TextEditOutput, cursor: CCursor, editor_height: f32) {
    let target = caret_rect(output, cursor);
    let visible = ui.clip_rect();
    let is_well_in_view = visible.shrink2(vec2(0.0, space::SECTION)).contains(target.center());
    let is_in_lower_half = target.top() > visible.center().y;
    if !is_well_in_view || is_in_lower_half {
        let top = target.top() - editor_height * SHARE_ABOVE_TARGET;
        ui.scroll_to_rect(target.with_min_y(top), Some(Align::Min));
    }
}

/// Asks for the edit if the user has changed `text`. If they only moved the caret, selects the entry that the
/// caret is in.
fn report_input(
    ui: &Ui,
    view: &mut SourceView,
    excerpt: &Excerpt,
    text: &str,
    output: TextEditOutput,
    actions: &Actions,
) {
    let response = make_editor_accessible(ui, output.response.response, "Source text", &output.galley);
    if response.changed() {
        actions.push(Operation::Source(excerpt.splice(text)));
        return;
    }

    let Some(selection) = output.cursor_range else { return };
    let caret = selection.primary.index.0;
    if view.caret != Some(caret) {
        let file_offset = excerpt.offset_in_file(byte_offset(text, caret));
        actions.push(Navigation::SelectAt(file_offset));
        view.caret = Some(caret);
    }
}
