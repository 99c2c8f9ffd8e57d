//! The grid of effort by tools.

use egui::{
    Align, FontId, Layout, Rect, Response, RichText, Role, Sense, Stroke, StrokeKind, Ui, UiBuilder,
    WidgetInfo, pos2, vec2,
};

use crate::base::redact::Shown;
use crate::upstream::eigent::Effort;
use crate::upstream::wire::{Column, Fate, Grid, Outcome, Trip};
use crate::window::theme::{
    CAPTION, CONTROL_HEIGHT, CONTROL_RADIUS, Tone, colors, column, max_width, space, stroke, text_size,
};
use crate::window::widgets::{caption, elided, focus_ring, mono, muted, note, prose, small_mono, strong};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Choice {
    pub effort: Option<Effort>,
    pub tools: bool,
}

pub fn tone(outcome: Outcome) -> Tone {
    match outcome {
        Outcome::AsAsked | Outcome::Default => Tone::Good,
        Outcome::Mapped | Outcome::Clamped | Outcome::FromParameters | Outcome::Dropped => Tone::Warn,
        Outcome::NotSent | Outcome::NotEstablished => Tone::Neutral,
        Outcome::Rejected | Outcome::NotBuilt | Outcome::Fails => Tone::Bad,
    }
}

/// Returns the cell that was clicked.
pub fn show(ui: &mut Ui, name: &str, grid: &Grid, chosen: Option<Choice>) -> Option<Choice> {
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
    }
    let mut clicked = None;
    for (row, effort) in Grid::ROWS.into_iter().enumerate() {
        let top = whole.top() + HEAD + (CONTROL_HEIGHT + space::CELLS) * row as f32;
        let label = effort.map_or_else(|| muted("omitted"), |effort| mono(effort.as_str()));
        inside(ui, Rect::from_min_size(pos2(whole.left(), top), vec2(column::WORD, CONTROL_HEIGHT)))
            .label(label);
        for (index, column) in grid.columns.iter().enumerate() {
            let rect = Rect::from_min_size(pos2(left(index), top), vec2(width, CONTROL_HEIGHT));
            let (trip, choice) = (column.trip(effort), Choice { effort, tools: column.tools });
            let words = described(column, trip);
            let (value, word) = match trip.outcome() {
                Outcome::Rejected => ("422", "rejected"),
                Outcome::Fails => ("fails", "in the client"),
                Outcome::NotBuilt => ("fails", "in Eigent"),
                Outcome::Dropped => ("dropped", "by the client"),
                Outcome::NotEstablished => ("?", "not established"),
                // Where the words would fit beside some values only, they go for all.
                Outcome::AsAsked if width < column::CHOICE => (trip.sent().unwrap_or("–"), ""),
                outcome => (trip.sent().unwrap_or("–"), outcome.label().trim_start_matches("sent ")),
            };
            let response = ui.interact(rect, ui.scope_id().with((name, choice)), Sense::click());
            paint_cell(ui, &response, trip.outcome(), &Shown::name(value), word, chosen == Some(choice));
            response.widget_info(|| {
                WidgetInfo::selected(Role::Button, true, chosen == Some(choice), format!("{name}: {words}"))
            });
            clicked = clicked.or(response.on_hover_text(words).clicked().then_some(choice));
        }
    }
    reasons(ui, grid);
    clicked
}

/// Why cells fail or lose their effort, each reason once, with the error that the user would see.
fn reasons(ui: &mut Ui, grid: &Grid) {
    let mut said = Vec::new();
    for trip in grid.columns.iter().rev().flat_map(Column::trips) {
        let text = match (&trip.fate, trip.outcome()) {
            (Fate::Refused(rejection), _) => format!("422 is {}", rejection.code()),
            (_, Outcome::Dropped | Outcome::NotEstablished | Outcome::NotBuilt | Outcome::Fails) => {
                trip.reason().unwrap_or_default()
            }
            _ => continue,
        };
        if said.contains(&text) {
            continue;
        }
        if trip.outcome() == Outcome::Rejected {
            prose(ui, caption(&text));
        } else {
            note(ui, tone(trip.outcome()), &Shown::new(&text));
            if let Some(error) = trip.error() {
                prose(ui, small_mono(Shown::new(error)).weak());
            }
        }
        said.push(text);
    }
}

fn inside(ui: &mut Ui, rect: Rect) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)))
}

fn heading(ui: &mut Ui, column: &Column) {
    ui.spacing_mut().item_spacing.y = 0.0;
    elided(ui, strong(if column.tools { "With tools" } else { "No tools" }));
    let Ok(capability) = &column.capability else {
        elided(ui, caption("Nothing resolves"));
        return;
    };
    let endpoint = column.endpoint().map_or(capability.transport.label(), |endpoint| endpoint.label());
    let field = column.trips().iter().find_map(effort_field).unwrap_or("no effort field");
    let (endpoint, font) = if ui.available_width() < column::CHOICE {
        (endpoint.trim_end_matches(" Completions"), FontId::proportional(text_size::TINY_CODE))
    } else {
        (endpoint, FontId::monospace(text_size::TINY_CODE))
    };
    elided(ui, RichText::new(endpoint).size(text_size::SMALL_CODE));
    elided(ui, caption(field).font(font));
}

fn effort_field(trip: &Trip) -> Option<&str> {
    Some(trip.request()?.effort.as_ref()?.field)
}

fn described(column: &Column, trip: &Trip) -> String {
    let asked = trip.asked.map_or("no effort", Effort::as_str);
    let tools = if column.tools { "with tools" } else { "without tools" };
    let detail = match (&trip.fate, trip.request(), trip.sent()) {
        (Fate::Refused(rejection), ..) => format!(", HTTP 422 {}", rejection.code()),
        (_, Some(request), Some(sent)) => {
            format!(", {} = {sent} on {}", effort_field(trip).unwrap_or_default(), request.endpoint.label())
        }
        _ => String::new(),
    };
    let what = match trip.outcome() {
        Outcome::Default => "is the default".to_owned(),
        outcome @ (Outcome::Fails | Outcome::NotBuilt) => outcome.label().to_owned(),
        outcome => format!("is {}", outcome.label()),
    };
    Shown::new(format!("{asked} {tools} {what}{detail}")).to_string()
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
        _ if is_chosen => Stroke::new(stroke::RING, colors.accent),
        _ if response.hovered() => Stroke::new(1.0, colors.muted),
        Tone::Neutral => Stroke::new(1.0, colors.hairline),
        _ => Stroke::NONE,
    };
    let painter = ui.painter_at(rect);
    painter.rect(rect, CONTROL_RADIUS, fill, outline, StrokeKind::Inside);
    let ink = if tone == Tone::Good { colors.strong } else { tone.color(ui) };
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
