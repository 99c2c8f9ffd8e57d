//! The grid of effort by tools.

use egui::{
    Align, FontId, Layout, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, UiBuilder, WidgetInfo, pos2,
    vec2,
};

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::upstream::eigent::Effort;
use crate::upstream::wire::{End, Grid, GridColumn, Outcome, Trip};
use crate::window::theme::{
    CAPTION, CONTROL_HEIGHT, CONTROL_RADIUS, colors, column, max_width, space, stroke, text_size,
};
use crate::window::widgets::{
    body, caption, elided, focus_ring, mono, muted, note, prose, small_mono, strong, tooltip_over,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GridChoice {
    pub effort: Option<Effort>,
    pub tools: bool,
}

/// Returns the cell that was clicked.
pub fn show(ui: &mut Ui, name: &str, grid: &Grid, chosen: Option<GridChoice>) -> Option<GridChoice> {
    const HEAD: f32 = 2.0 * CONTROL_HEIGHT;
    let height = HEAD + (CONTROL_HEIGHT + space::CELLS) * Grid::ROWS.len() as f32 - space::CELLS;
    let (_, whole) = ui.allocate_space(vec2(ui.available_width().min(max_width::GRID), height));
    let width = ((whole.width() - column::WORD - space::CELLS) / 2.0).floor();
    let left = |column: usize| whole.left() + column::WORD + (width + space::CELLS) * column as f32;
    for (index, column) in grid.columns.iter().enumerate() {
        let rect = Rect::from_min_size(
            pos2(left(index) + space::SNUG, whole.top()),
            vec2(width - space::TIGHT, HEAD),
        );
        heading(
            &mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min))),
            column,
        );
        let requests = if column.tools {
            "Requests that offer the model tools, as almost every task does."
        } else {
            "Requests that offer the model no tools."
        };
        let tooltip =
            format!("{requests} Below are the API that carries them, and its field for the effort.");
        tooltip_over(ui, rect, (name, column.tools), tooltip);
    }
    let mut clicked = None;
    for (row, effort) in Grid::ROWS.into_iter().enumerate() {
        let top = whole.top() + HEAD + (CONTROL_HEIGHT + space::CELLS) * row as f32;
        let (label, tooltip) = match effort {
            Some(effort) => (mono(effort.as_str()), "The effort that is chosen in Eigent"),
            None => (muted("not set"), "A task for which no effort is chosen in Eigent"),
        };
        inside(ui, Rect::from_min_size(pos2(whole.left(), top), vec2(column::WORD, CONTROL_HEIGHT)))
            .label(label)
            .on_hover_text(tooltip);
        for (index, column) in grid.columns.iter().enumerate() {
            let rect = Rect::from_min_size(pos2(left(index), top), vec2(width, CONTROL_HEIGHT));
            let (trip, choice) = (column.trip(effort), GridChoice { effort, tools: column.tools });
            let words = described(column, trip);
            // The status is in the tooltip, where it can be explained.
            let (value, word) =
                if trip.outcome() == Outcome::Rejected { ("rejected", "") } else { trip.cell_parts() };
            // Where the words would fit beside some values only, they go for all.
            let is_plain = trip.outcome() == Outcome::AsAsked && !trip.fails() && trip.own_doubt().is_none();
            let word = if is_plain && width < column::CHOICE { "" } else { word };
            let response = ui.interact(rect, ui.scope_id().with((name, choice)), Sense::click());
            paint_cell(ui, &response, trip.tone(), &Shown::name(value), word, chosen == Some(choice));
            response.widget_info(|| {
                WidgetInfo::selected(Role::Button, true, chosen == Some(choice), format!("{name}: {words}"))
            });
            clicked = clicked.or(response.on_hover_text(words).clicked().then_some(choice));
        }
    }
    reasons(ui, grid);
    clicked
}

/// Why cells fail or lose their effort, with the error that the user would see.
fn reasons(ui: &mut Ui, grid: &Grid) {
    for reason in grid.reasons() {
        note(ui, reason.tone, reason.text);
        if let Some(error) = reason.trip.error() {
            prose(ui, small_mono(error).weak());
        }
    }
}

fn inside(ui: &mut Ui, rect: Rect) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)))
}

fn heading(ui: &mut Ui, column: &GridColumn) {
    ui.spacing_mut().item_spacing.y = 0.0;
    elided(ui, strong(if column.tools { "With tools" } else { "No tools" }));
    let Ok(capability) = &column.capability else {
        elided(ui, caption("Nothing is sent"));
        return;
    };
    let endpoint = column
        .endpoint()
        .map_or(capability.transport.label(), |endpoint| endpoint.label());
    let field = column.trips().iter().find_map(effort_field).unwrap_or("no effort field");
    let (endpoint, font) = if ui.available_width() < column::CHOICE {
        (endpoint.trim_end_matches(" Completions"), FontId::proportional(text_size::TINY_CODE))
    } else {
        (endpoint, FontId::monospace(text_size::TINY_CODE))
    };
    elided(ui, body(endpoint).size(text_size::SMALL_CODE));
    elided(ui, caption(field).font(font));
}

fn effort_field(trip: &Trip) -> Option<&str> {
    Some(trip.sent_effort()?.field)
}

fn described(column: &GridColumn, trip: &Trip) -> String {
    let asked = trip.asked.map_or("no effort", Effort::as_str);
    let tools = if column.tools { "with tools" } else { "without tools" };
    let detail = match (&trip.end, trip.request(), trip.sent()) {
        (End::Refused(rejection), ..) => format!(", HTTP 422 {}", rejection.code()),
        (_, Some(request), Some(sent)) => {
            format!(", {} = {sent} on {}", effort_field(trip).unwrap_or_default(), request.endpoint.label())
        }
        _ => String::new(),
    };
    Shown::new(format!("{asked} {tools} {}{detail}", trip.predicate())).to_string()
}

/// A value on the left and a word for its outcome on the right, if there is room for both.
pub fn paint_cell(ui: &Ui, response: &Response, tone: Tone, value: &str, word: &str, is_chosen: bool) {
    let (rect, colors) = (response.rect, colors(ui));
    // What goes through unchanged recedes, so that the exceptions stand out.
    let is_plain = matches!(tone, Tone::Good | Tone::Neutral);
    let fill = match tone {
        Tone::Good => colors.muted.gamma_multiply(0.1),
        Tone::Neutral => egui::Color32::TRANSPARENT,
        _ => tone.tint(ui),
    };
    let outline = match tone {
        _ if is_chosen => Stroke::new(stroke::RING, colors.accent),
        _ if response.hovered() => Stroke::new(1.0, colors.muted),
        Tone::Neutral => Stroke::new(1.0, colors.hairline),
        _ => Stroke::NONE,
    };
    let painter = ui.painter_at(rect);
    painter.rect(rect, CONTROL_RADIUS, fill, outline, StrokeKind::Inside);
    let ink = if is_plain { colors.strong } else { tone.color(ui) };
    let value = painter.layout_no_wrap(value.into(), FontId::monospace(text_size::SMALL), ink);
    let word = painter.layout_no_wrap(word.into(), CAPTION, if is_plain { colors.muted } else { ink });
    let padding = ((rect.width() - value.size().x - word.size().x - space::TIGHT) / 2.0)
        .clamp(space::CELLS, space::GROUP);
    if value.size().x + word.size().x + space::GROUP <= rect.width() {
        painter.galley(rect.right_center() - vec2(word.size().x + padding, word.size().y / 2.0), word, ink);
    }
    painter.galley(rect.left_center() + vec2(padding, -value.size().y / 2.0), value, ink);
    focus_ring(ui, response, rect);
}
