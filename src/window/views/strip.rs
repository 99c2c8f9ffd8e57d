//! An entry's five efforts at a glance.

use egui::{Align2, Rect, Sense, StrokeKind, Ui, Vec2, vec2};

use crate::base::report::Tone;
use crate::upstream::eigent::Effort;
use crate::upstream::wire::Arrival;
use crate::window::theme::{CAPTION, EFFORT_BOXES, TEXT_HEIGHT, colors, space, stroke};

const LEGEND: &str = "One box for each effort: low, medium, high, xhigh and max.\n\
    Filled: it works.\nPale: it's sent, but Modelcap doesn't know that the provider takes it.\n\
    Arrow: it's clamped, that is, sent as another effort.\nDash: it's rejected or not sent.\nCross: the task fails.";

/// Draws [`LEGEND`] in solid colours, whose contrast the theme's test holds. `would_stop` tells the efforts that
/// work today and would not.
pub fn show(ui: &mut Ui, arrivals: [Arrival; 5], would_stop: impl Fn(Effort) -> bool) {
    let (whole, response) = ui.allocate_exact_size(vec2(EFFORT_BOXES, TEXT_HEIGHT), Sense::hover());
    let step = EFFORT_BOXES / Effort::ALL.len() as f32;
    let (painter, ink) = (ui.painter(), colors(ui).muted);
    for (effort, arrival) in Effort::ALL.into_iter().zip(arrivals) {
        let center = whole.left_center() + vec2(step * (effort as u8 as f32 + 0.5), 0.0);
        let square = Rect::from_center_size(center, Vec2::splat(step * 0.8));
        let sign = |tone: Tone, sign: &str| {
            painter.rect_filled(square, space::HAIR, tone.tint(ui));
            painter.text(center, Align2::CENTER_CENTER, sign, CAPTION, tone.color(ui));
        };
        match (arrival.sent(), arrival) {
            (Some(sent), _) if sent < effort => sign(Tone::Warn, "←"),
            (Some(sent), _) if sent > effort => sign(Tone::Warn, "→"),
            (Some(_), Arrival::Works(_)) => _ = painter.rect_filled(square, space::HAIR, ink),
            (Some(_), _) => {
                painter.rect_filled(square, space::HAIR, ink.gamma_multiply(0.3));
                _ = painter.rect_stroke(square, space::HAIR, (1.0, ink), StrokeKind::Inside)
            }
            (None, _) if arrival == Arrival::Fails || would_stop(effort) => sign(Tone::Bad, "×"),
            (None, _) => {
                _ = painter.hline(square.x_range().shrink(space::HAIR), center.y, (stroke::RING, ink))
            }
        }
    }
    if response.contains_pointer() {
        response.on_hover_text(text(arrivals).replace("; ", "\n"));
    }
}

/// The title of a column of strips.
pub fn heading(ui: &mut Ui) {
    let (rect, response) = ui.allocate_exact_size(vec2(EFFORT_BOXES, TEXT_HEIGHT), Sense::hover());
    ui.painter()
        .text(rect.center(), Align2::CENTER_CENTER, "low … max", CAPTION, colors(ui).muted);
    response.on_hover_text(LEGEND);
}

/// The strip in words, for its tooltip and for a screen reader.
pub fn text(arrivals: [Arrival; 5]) -> String {
    let one = |effort: Effort| match (arrivals[effort as usize], arrivals[effort as usize].sent()) {
        (Arrival::Fails, _) => format!("{effort} fails"),
        (Arrival::Rejected, _) => format!("{effort} is rejected"),
        (_, None) => format!("{effort} isn't sent"),
        (_, Some(sent)) if sent != effort => format!("{effort} is clamped to {sent}"),
        (Arrival::Works(_), _) => format!("{effort} works"),
        (Arrival::NotKnown(_), _) => format!("{effort} is sent, but isn't known to work"),
    };
    Effort::ALL.map(one).join("; ")
}
