//! The bar that opens over the JSON tab's editor, to find text, replace it, or go to a line.
//!
//! The searching itself is done by [`SourceView`], which also holds what is typed here.

use egui::{Context, Key, Modifiers, Response, Ui};

use crate::window::state::{Navigation, Operation, Session, SourceTool, SourceView};
use crate::window::theme::{CONTROL_HEIGHT, colors, column, padding, space};
use crate::window::views::actions::{Actions, redraw};
use crate::window::widgets::{
    Button, Icon, TextField, caption, filled_frame, left_and_right, row_of_height, select_all,
    take_focus_request, take_submission,
};

// The names of the bar's fields.
const QUERY_FIELD: &str = "Find";
const REPLACEMENT_FIELD: &str = "Replace with";
const LINE_FIELD: &str = "Line number";

// How many matches to move by, for `SourceView::seek`.
const NEXT_MATCH: isize = 1;
const PREVIOUS_MATCH: isize = -1;
const CURRENT_MATCH: isize = 0;

/// The room beside the fields, for the count of matches and three buttons.
const BUTTONS_WIDTH: f32 = column::BADGE + 3.0 * (CONTROL_HEIGHT + space::TIGHT);

fn field(name: &'static str) -> TextField<'static> {
    TextField::new("source", name).hint(name)
}

/// Whether the keyboard is in one of the bar's fields.
pub fn has_focus(ctx: &Context) -> bool {
    let ids = [QUERY_FIELD, REPLACEMENT_FIELD, LINE_FIELD].map(|name| field(name).id());
    ctx.memory(|memory| ids.iter().any(|id| memory.has_focus(*id)))
}

/// Draws the bar, if it is open.
pub fn show(ui: &mut Ui, session: &Session, view: &mut SourceView, actions: &Actions) {
    let Some(tool) = view.tool else { return };
    filled_frame(colors(ui).panel, padding(space::GROUP, space::SNUG)).show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing = egui::Vec2::splat(space::TIGHT);

        // A request for the keyboard goes to the bar's first field, with the field's text selected.
        if take_focus_request(ui, &mut view.focuses_tool) {
            match tool {
                SourceTool::GoToLine => select_all(ui, field(LINE_FIELD).id(), &view.line),
                SourceTool::Find | SourceTool::Replace => {
                    select_all(ui, field(QUERY_FIELD).id(), &view.query)
                }
            }
        }

        if tool == SourceTool::GoToLine {
            row_of_height(ui, CONTROL_HEIGHT, |ui| go_to_line(ui, session, view, actions));
        } else {
            ui.horizontal_top(|ui| find_and_replace(ui, session, view, actions));
        }
    });
}

fn go_to_line(ui: &mut Ui, session: &Session, view: &mut SourceView, actions: &Actions) {
    let line_field = field(LINE_FIELD).width(column::PHRASE).show(ui, &mut view.line);
    if take_submission(ui, &line_field)
        && let Some(offset) = view.line_offset(session)
    {
        view.tool = None;
        actions.push(Navigation::Source(offset));
    }

    let hint = |ui: &mut Ui| ui.label(caption("Enter goes there"));
    let caret_offset = None;
    left_and_right(ui, hint, |ui| close_button(ui, view, &line_field, caret_offset, actions));
}

/// Draws a column of fields and then a column of buttons. In that order, Tab leads from one field to the
/// other.
fn find_and_replace(ui: &mut Ui, session: &Session, view: &mut SourceView, actions: &Actions) {
    let width = ui.available_width() - BUTTONS_WIDTH;
    let fields = ui.vertical(|ui| search_fields(ui, view, width)).inner;
    ui.vertical(|ui| {
        row_of_height(ui, CONTROL_HEIGHT, |ui| find_controls(ui, session, view, &fields.query, actions));
        if let Some(replacement_field) = &fields.replacement {
            row_of_height(ui, CONTROL_HEIGHT, |ui| {
                replace_buttons(ui, session, view, replacement_field, actions)
            });
        }
    });
}

/// What the user did in the fields for searching.
struct SearchFields {
    query: Response,
    /// `None` if the bar was opened only to find.
    replacement: Option<Response>,
}

fn search_fields(ui: &mut Ui, view: &mut SourceView, width: f32) -> SearchFields {
    ui.set_width(width);
    let query = field(QUERY_FIELD).width(width).show(ui, &mut view.query);
    let mut replacement = None;
    if view.tool == Some(SourceTool::Replace) {
        replacement = Some(field(REPLACEMENT_FIELD).width(width).show(ui, &mut view.replacement));
    }
    SearchFields { query, replacement }
}

/// Draws the count of matches and the buttons beside the query, and moves to another match on request.
fn find_controls(
    ui: &mut Ui,
    session: &Session,
    view: &mut SourceView,
    query_field: &Response,
    actions: &Actions,
) {
    let mut step = step_from_keyboard(ui, query_field);
    let matches = view.matches(session);
    let current = view.current_match(session);
    let current_offset = current.map(|index| matches[index].start);
    let count_text = match current {
        Some(index) => format!("{} of {}", index + 1, matches.len()),
        None if view.query.is_empty() => String::new(),
        None => "No matches".to_owned(),
    };

    let count_label = |ui: &mut Ui| ui.label(caption(count_text));
    left_and_right(ui, count_label, |ui| {
        close_button(ui, view, query_field, current_offset, actions);
        if Button::icon_only(Icon::ChevronDown, "Next match")
            .enabled(current.is_some())
            .clicked(ui)
        {
            step = Some(NEXT_MATCH);
        }
        if Button::icon_only(Icon::ChevronUp, "Previous match")
            .enabled(current.is_some())
            .clicked(ui)
        {
            step = Some(PREVIOUS_MATCH);
        }
    });

    if let Some(step) = step {
        view.seek(session, step);
        redraw(ui);
    }
}

/// Enter goes to the next match, and Shift+Enter to the previous one. Typing scrolls to the current match.
fn step_from_keyboard(ui: &Ui, query_field: &Response) -> Option<isize> {
    let has_shift = ui.input(|input| input.modifiers.shift);
    if take_submission(ui, query_field) {
        return Some(if has_shift { PREVIOUS_MATCH } else { NEXT_MATCH });
    }
    if query_field.changed() { Some(CURRENT_MATCH) } else { None }
}

fn replace_buttons(
    ui: &mut Ui,
    session: &Session,
    view: &mut SourceView,
    replacement_field: &Response,
    actions: &Actions,
) {
    let has_match = view.current_match(session).is_some();

    let replace_one = Button::new("Replace").accessible_name("Replace this match").enabled(has_match);
    let wants_one_replaced = replace_one.clicked(ui) || take_submission(ui, replacement_field);
    if wants_one_replaced && let Some(splice) = view.replacing_one(session) {
        actions.push(Operation::Replace(splice));
    }

    if Button::new("All").accessible_name("Replace all").enabled(has_match).clicked(ui) {
        actions.push(Operation::Replace(view.replacing_all(session)));
    }
}

/// Draws the button that closes the bar. Escape in `text_field` closes it too. If there is a `caret_offset`,
/// the editor's caret then goes to that byte of the file.
fn close_button(
    ui: &mut Ui,
    view: &mut SourceView,
    text_field: &Response,
    caret_offset: Option<usize>,
    actions: &Actions,
) {
    let is_escaped =
        text_field.lost_focus() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
    let is_clicked = Button::icon_only(Icon::X, "Close the bar").clicked(ui);
    if is_clicked || is_escaped {
        view.tool = None;
        if let Some(offset) = caret_offset {
            actions.push(Navigation::Source(offset));
        }
        redraw(ui);
    }
}
