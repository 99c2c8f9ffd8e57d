//! The grid of effort by tools.

use egui::{
    Align, FontId, Layout, Rect, Response, RichText, Role, Sense, Stroke, StrokeKind, Ui, UiBuilder,
    WidgetInfo, pos2, vec2,
};

use super::theme::{CONTROL_RADIUS, Tone, colors};
use super::widgets::{caption, elided, focus_ring, mono, muted, prose, strong};
use crate::eigent::{Cell, Column, Effort, Grid, Outcome};

const LABEL_WIDTH: f32 = 58.0;
const CELL_HEIGHT: f32 = 26.0;
const GAP: f32 = 3.0;

/// An effort, or none, and whether there are tools.
pub type Choice = (Option<Effort>, bool);

pub fn tone(outcome: Outcome) -> Tone {
    match outcome {
        Outcome::AsAsked | Outcome::Default => Tone::Good,
        Outcome::Mapped | Outcome::Clamped => Tone::Warn,
        Outcome::NotSent => Tone::Neutral,
        Outcome::Rejected => Tone::Bad,
    }
}

/// Returns the cell that was clicked.
pub fn show(ui: &mut Ui, name: &str, grid: &Grid, chosen: Option<Choice>) -> Option<Choice> {
    const HEAD: f32 = 52.0;
    let height = HEAD + (CELL_HEIGHT + GAP) * Grid::ROWS.len() as f32 - GAP;
    let (_, whole) = ui.allocate_space(vec2(ui.available_width().min(480.0), height));
    let width = ((whole.width() - LABEL_WIDTH - GAP) / 2.0).floor();
    let left = |column: usize| whole.left() + LABEL_WIDTH + (width + GAP) * column as f32;
    for (index, column) in grid.0.iter().enumerate() {
        let rect = Rect::from_min_size(pos2(left(index) + 6.0, whole.top()), vec2(width - 4.0, HEAD));
        heading(
            &mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min))),
            column,
        );
    }
    let mut clicked = None;
    for (row, effort) in Grid::ROWS.into_iter().enumerate() {
        let top = whole.top() + HEAD + (CELL_HEIGHT + GAP) * row as f32;
        let label = effort.map_or_else(|| muted("omitted"), |effort| mono(effort.as_str()));
        inside(ui, Rect::from_min_size(pos2(whole.left(), top), vec2(LABEL_WIDTH, CELL_HEIGHT))).label(label);
        for (index, column) in grid.0.iter().enumerate() {
            let rect = Rect::from_min_size(pos2(left(index), top), vec2(width, CELL_HEIGHT));
            let (cell, choice) = (column.cell(effort), (effort, column.tools));
            let words = described(column, effort, cell);
            let (value, word) = match cell.sent {
                Some(sent) => (sent.as_str(), cell.outcome.label().trim_start_matches("sent ")),
                None if cell.code.is_some() => ("422", cell.outcome.label()),
                None => ("–", cell.outcome.label()),
            };
            let response = ui.interact(rect, ui.scope_id().with((name, choice)), Sense::click());
            paint_cell(ui, &response, cell.outcome, value, word, chosen == Some(choice));
            response.widget_info(|| {
                WidgetInfo::selected(Role::Button, true, chosen == Some(choice), format!("{name}: {words}"))
            });
            clicked = clicked.or(response.on_hover_text(words).clicked().then_some(choice));
        }
    }
    let cells = grid.0.iter().flat_map(|column| Grid::ROWS.map(|effort| column.cell(effort)));
    let codes: std::collections::BTreeSet<_> = cells.filter_map(|cell| cell.code).collect();
    for code in codes {
        prose(ui, caption(format!("422 is {code}")));
    }
    clicked
}

fn inside(ui: &mut Ui, rect: Rect) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)))
}

fn heading(ui: &mut Ui, column: &Column) {
    ui.spacing_mut().item_spacing.y = 0.0;
    elided(ui, strong(if column.tools { "With tools" } else { "No tools" }));
    if let Ok(capability) = &column.capability {
        elided(ui, RichText::new(capability.transport.label()).size(11.5));
        elided(
            ui,
            caption(capability.parameter().unwrap_or("no effort field")).font(FontId::monospace(10.5)),
        );
    } else {
        elided(ui, caption("Nothing resolves"));
    }
}

fn described(column: &Column, effort: Option<Effort>, cell: Cell) -> String {
    let asked = effort.map_or("no effort", Effort::as_str);
    let tools = if column.tools { "with tools" } else { "without tools" };
    let what = match (&column.capability, cell.sent, cell.code) {
        (_, _, Some(code)) => format!(", HTTP 422 {code}"),
        (Ok(capability), Some(sent), _) => {
            format!(", {} = {sent} on {}", capability.transport.parameter(), capability.transport.label())
        }
        _ => String::new(),
    };
    format!("{asked} {tools} is {}{what}", cell.outcome.label().replace("default", "the default"))
}

/// A value on the left and a word for its outcome on the right, if there is room for both.
pub fn paint_cell(ui: &Ui, response: &Response, outcome: Outcome, value: &str, word: &str, is_chosen: bool) {
    let (rect, tone, colors) = (response.rect, tone(outcome), colors(ui));
    // What goes through unchanged recedes, so that the exceptions stand out.
    let is_plain = matches!(tone, Tone::Good | Tone::Neutral);
    let fill = match tone {
        Tone::Good => colors.muted.gamma_multiply(0.1),
        Tone::Neutral => egui::Color32::TRANSPARENT,
        _ => tone.tint(ui),
    };
    let outline = match tone {
        _ if is_chosen => Stroke::new(1.5, colors.accent),
        _ if response.hovered() => Stroke::new(1.0, colors.muted),
        Tone::Neutral => Stroke::new(1.0, colors.hairline),
        _ => Stroke::NONE,
    };
    let painter = ui.painter_at(rect);
    painter.rect(rect, CONTROL_RADIUS, fill, outline, StrokeKind::Inside);
    let ink = if tone == Tone::Good { colors.strong } else { tone.color(ui) };
    let value = painter.layout_no_wrap(value.into(), FontId::monospace(12.0), ink);
    let word = painter.layout_no_wrap(
        word.into(),
        FontId::proportional(11.0),
        if is_plain { colors.muted } else { ink },
    );
    let padding = ((rect.width() - value.size().x - word.size().x - 4.0) / 2.0).clamp(3.0, 8.0);
    if value.size().x + word.size().x + 8.0 <= rect.width() {
        painter.galley(rect.right_center() - vec2(word.size().x + padding, word.size().y / 2.0), word, ink);
    }
    painter.galley(rect.left_center() + vec2(padding, -value.size().y / 2.0), value, ink);
    focus_ring(ui, response, rect);
}
