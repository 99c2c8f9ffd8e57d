//! One cell in the grid of a model's efforts. It shows a [`Simulation`], which follows one request from
//! Eigent to the provider.
//!
//! For example, if `max` is sent as `high`, the cell has the *value* "high" on its left, and the *remark*
//! "clamped" on its right.

use egui::{Color32, FontId, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::upstream::eigent::Effort;
use crate::upstream::wire::{EffortOutcome, EigentResult, Simulation};
use crate::window::theme::{CAPTION, CONTROL_RADIUS, colors, space, stroke, text_size};
use crate::window::widgets::focus_ring;

const USUAL_PADDING: f32 = space::GROUP;

const LEAST_PADDING: f32 = space::CELLS;

const GAP_BETWEEN_TEXTS: f32 = space::TIGHT;

const LEAST_SPARE_WIDTH: f32 = space::GROUP;

/// Names one cell of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GridChoice {
    /// This is `None` in the row for a task that chooses no effort.
    pub effort: Option<Effort>,
    pub tools: bool,
}

/// One cell, ready to be shown.
pub(super) struct Cell<'a> {
    pub(super) choice: GridChoice,
    pub(super) simulation: &'a Simulation,
    pub(super) rect: Rect,
    pub(super) is_chosen: bool,
    pub(super) is_narrow: bool,
}

impl Cell<'_> {
    pub(super) fn show(&self, ui: &Ui, grid_name: &str) -> Response {
        let simulation = self.simulation;
        let (value, remark) = self.value_and_remark();
        let response = ui.interact(self.rect, ui.scope_id().with((grid_name, self.choice)), Sense::click());
        paint_cell(ui, &response, simulation.tone(), &Shown::name(value), remark, self.is_chosen);

        let description = self.description();
        response.widget_info(|| {
            let is_enabled = true;
            let accessible_name = format!("{grid_name}: {description}");
            WidgetInfo::selected(Role::Button, is_enabled, self.is_chosen, accessible_name)
        });
        response.on_hover_text(description)
    }

    /// The cell's two texts, such as "high" and "clamped". The remark may be empty.
    fn value_and_remark(&self) -> (&str, &str) {
        let simulation = self.simulation;
        // The HTTP status of a rejection is left to the tooltip, where there is room to explain it.
        let (value, mut remark) = if simulation.outcome() == EffortOutcome::Rejected {
            ("rejected", "")
        } else {
            simulation.cell_parts()
        };
        // In a narrow grid, the remark on an effort that is simply sent as asked would fit only beside short
        // values such as `low`. So no cell there gets that remark.
        let is_simply_sent = simulation.outcome() == EffortOutcome::AsAsked
            && !simulation.fails()
            && simulation.specific_doubt().is_none();
        if is_simply_sent && self.is_narrow {
            remark = "";
        }
        (value, remark)
    }

    /// The cell in words, for its tooltip and for a screen reader: "max with tools is clamped to high, …".
    fn description(&self) -> Shown {
        let simulation = self.simulation;
        let effort = simulation.asked.map_or("no effort", Effort::as_str);
        let tools = if self.choice.tools { "with tools" } else { "without tools" };
        let mut text = format!("{effort} {tools} {}", simulation.effort_phrase());

        if let EigentResult::Rejected(rejection) = &simulation.eigent_result {
            text += &format!(", HTTP 422 {}", rejection.code());
        } else if let Some(request) = simulation.request()
            && let Some(sent) = simulation.effort_sent_to_provider()
        {
            let field = effort_field(simulation).unwrap_or_default();
            text += &format!(", {field} = {sent} on {}", request.endpoint.label());
        }
        Shown::new(text)
    }
}

/// Paints a cell with `value` on the left. `remark`, such as "clamped", goes on the right if there is room.
pub fn paint_cell(ui: &Ui, response: &Response, tone: Tone, value: &str, remark: &str, is_chosen: bool) {
    let rect = response.rect;
    let colors = colors(ui);
    let painter = ui.painter_at(rect);

    let outline = if is_chosen {
        Stroke::new(stroke::RING, colors.accent)
    } else if response.hovered() {
        Stroke::new(1.0, colors.muted)
    } else if tone == Tone::Neutral {
        Stroke::new(1.0, colors.hairline)
    } else {
        Stroke::NONE
    };
    painter.rect(rect, CONTROL_RADIUS, cell_fill(ui, tone), outline, StrokeKind::Inside);

    let is_uncolored = matches!(tone, Tone::Good | Tone::Neutral);
    let value_color = if is_uncolored { colors.strong } else { tone.color(ui) };
    let remark_color = if is_uncolored { colors.muted } else { tone.color(ui) };
    let value_text = painter.layout_no_wrap(value.into(), FontId::monospace(text_size::SMALL), value_color);
    let remark_text = painter.layout_no_wrap(remark.into(), CAPTION, remark_color);

    // In a tight cell the padding at each side shrinks first, down to a limit. Then the remark is left out.
    let spare_width = rect.width() - value_text.size().x - remark_text.size().x;
    let padding = ((spare_width - GAP_BETWEEN_TEXTS) / 2.0).clamp(LEAST_PADDING, USUAL_PADDING);
    if spare_width >= LEAST_SPARE_WIDTH {
        let corner = rect.right_center() - vec2(remark_text.size().x + padding, remark_text.size().y / 2.0);
        painter.galley(corner, remark_text, remark_color);
    }
    let corner = rect.left_center() + vec2(padding, -value_text.size().y / 2.0);
    painter.galley(corner, value_text, value_color);

    focus_ring(ui, response, rect);
}

/// A good cell is grey and not green, so that the exceptions stand out.
fn cell_fill(ui: &Ui, tone: Tone) -> Color32 {
    const GREY_OPACITY: f32 = 0.1;

    match tone {
        Tone::Good => colors(ui).muted.gamma_multiply(GREY_OPACITY),
        Tone::Neutral => Color32::TRANSPARENT,
        _ => tone.tint(ui),
    }
}

/// The field of the request that holds the effort, if one is sent.
pub(super) fn effort_field(simulation: &Simulation) -> Option<&str> {
    Some(simulation.sent_effort()?.field)
}
