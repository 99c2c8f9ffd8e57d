//! The bar over the source: find, replace, and go to a line.

use egui::{Context, Key, Modifiers, Response, Ui};

use crate::window::state::{Navigation, Operation, Session, SourceView, Tool};
use crate::window::theme::{CONTROL_HEIGHT, colors, column, padding, space};
use crate::window::views::actions::{Actions, redraw};
use crate::window::widgets::{
    Button, Icon, TextField, caption, is_submitted, line, select_all, sides, surface, take_focus_request,
};

const FIELDS: [&str; 3] = ["Find", "Replace with", "Line number"];

/// The tally of matches, and three buttons.
const BUTTONS_WIDTH: f32 = column::BADGE + 3.0 * (CONTROL_HEIGHT + space::TIGHT);

fn field(name: &'static str) -> TextField<'static> {
    TextField::new("source", name).hint(name)
}

pub fn has_focus(ctx: &Context) -> bool {
    FIELDS
        .into_iter()
        .any(|name| ctx.memory(|memory| memory.has_focus(field(name).id())))
}

pub fn show(ui: &mut Ui, session: &Session, view: &mut SourceView, out: &Actions) {
    let Some(tool) = view.tool else { return };
    surface(colors(ui).panel, padding(space::GROUP, space::SNUG)).show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing = egui::Vec2::splat(space::TIGHT);
        let (name, text) =
            if tool == Tool::GoToLine { (FIELDS[2], &view.line) } else { (FIELDS[0], &view.query) };
        if take_focus_request(ui, &mut view.focuses_tool) {
            select_all(ui, field(name).id(), text);
        }
        if tool == Tool::GoToLine {
            return line(ui, CONTROL_HEIGHT, |ui| go_to_line(ui, session, view, out));
        }
        // Both fields come before any button, so that Tab leads from one to the other.
        ui.horizontal_top(|ui| {
            let width = ui.available_width() - BUTTONS_WIDTH;
            let fields = ui.vertical(|ui| {
                ui.set_width(width);
                let query = field(FIELDS[0]).width(width).show(ui, &mut view.query);
                let replacement = || field(FIELDS[1]).width(width).show(ui, &mut view.replacement);
                (query, (tool == Tool::Replace).then(replacement))
            });
            let (query, replacement) = fields.inner;
            ui.vertical(|ui| {
                line(ui, CONTROL_HEIGHT, |ui| find(ui, session, view, &query, out));
                if let Some(replacement) = replacement {
                    line(ui, CONTROL_HEIGHT, |ui| replace(ui, session, view, &replacement, out));
                }
            });
        });
    });
}

/// Shows the bar's close button. Escape in `field` closes it too, and the caret goes to `offset`.
fn closing(ui: &mut Ui, view: &mut SourceView, field: &Response, offset: Option<usize>, out: &Actions) {
    let is_escaped =
        field.lost_focus() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
    if Button::icon_only(Icon::X, "Close the bar").clicked(ui) || is_escaped {
        view.tool = None;
        offset.into_iter().for_each(|offset| out.push(Navigation::Source(offset)));
        redraw(ui);
    }
}

fn go_to_line(ui: &mut Ui, session: &Session, view: &mut SourceView, out: &Actions) {
    let response = field(FIELDS[2]).width(column::VERDICT).show(ui, &mut view.line);
    if let Some(offset) = is_submitted(ui, &response).then(|| view.line_offset(session)).flatten() {
        view.tool = None;
        out.push(Navigation::Source(offset));
    }
    sides(ui, |ui| ui.label(caption("Enter goes there")), |ui| closing(ui, view, &response, None, out));
}

fn find(ui: &mut Ui, session: &Session, view: &mut SourceView, response: &Response, out: &Actions) {
    let step = if ui.input(|input| input.modifiers.shift) { -1 } else { 1 };
    let mut step = is_submitted(ui, response).then_some(step).or(response.changed().then_some(0));
    let (matches, current) = (view.matches(session), view.current_match(session));
    let tally = match current {
        Some(current) => format!("{} of {}", current + 1, matches.len()),
        None if view.query.is_empty() => String::new(),
        None => "No matches".to_owned(),
    };
    sides(
        ui,
        |ui| ui.label(caption(tally)),
        |ui| {
            closing(ui, view, response, current.map(|current| matches[current].start), out);
            for (icon, label, by) in
                [(Icon::ChevronDown, "Next match", 1), (Icon::ChevronUp, "Previous match", -1)]
            {
                if Button::icon_only(icon, label).enabled(current.is_some()).clicked(ui) {
                    step = Some(by);
                }
            }
        },
    );
    if let Some(step) = step {
        view.seek(session, step);
        redraw(ui);
    }
}

fn replace(ui: &mut Ui, session: &Session, view: &mut SourceView, response: &Response, out: &Actions) {
    let has_match = view.current_match(session).is_some();
    let is_asked = Button::new("Replace").name("Replace this match").enabled(has_match).clicked(ui);
    if let Some(splice) = (is_asked || is_submitted(ui, response))
        .then(|| view.replacing_one(session))
        .flatten()
    {
        out.push(Operation::Replace(splice));
    }
    out.button(ui, Button::new("All").name("Replace all").enabled(has_match), || {
        Operation::Replace(view.replacing_all(session))
    });
}
