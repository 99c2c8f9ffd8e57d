//! An entry's five efforts at a glance.

use egui::{Align2, Rect, StrokeKind, Ui, Vec2, vec2};

use crate::base::report::Tone;

use crate::upstream::eigent::Effort;
use crate::upstream::wire::Arrival;
use crate::window::theme::{CAPTION, EFFORT_BOXES, TEXT_HEIGHT, colors, space};

fn squares(ui: &mut Ui) -> [(Effort, Rect); 5] {
    let (_, rect) = ui.allocate_space(vec2(EFFORT_BOXES, TEXT_HEIGHT));
    let step = EFFORT_BOXES / Effort::ALL.len() as f32;
    Effort::ALL.map(|effort| {
        (
            effort,
            Rect::from_center_size(
                rect.left_center() + vec2(step * (effort as u8 as f32 + 0.4), 0.0),
                Vec2::splat(step * 0.8),
            ),
        )
    })
}

const LEGEND: &str = "Low, medium, high, xhigh and max.\nFilled: works. Pale: sent, but not known to work.\n\
    Arrow: clamped. Cross: fails. Empty: rejected or not sent.";

/// Draws [`LEGEND`]. `would_stop` tells the efforts that work today and would not.
pub fn show(ui: &mut Ui, arrivals: [Arrival; 5], would_stop: impl Fn(Effort) -> bool) {
    for ((effort, square), arrival) in squares(ui).into_iter().zip(arrivals) {
        let (painter, colors) = (ui.painter(), colors(ui));
        let (tone, sign) = match arrival.sent() {
            Some(sent) if sent == effort => {
                let strength = if matches!(arrival, Arrival::Works(_)) { 0.7 } else { 0.3 };
                painter.rect_filled(square, space::HAIR, colors.muted.gamma_multiply(strength));
                continue;
            }
            Some(sent) => (Tone::Warn, if sent < effort { "←" } else { "→" }),
            None if arrival == Arrival::Fails || would_stop(effort) => (Tone::Bad, "×"),
            _ => {
                painter.rect_stroke(
                    square,
                    space::HAIR,
                    (1.0, colors.muted.gamma_multiply(0.5)),
                    StrokeKind::Inside,
                );
                continue;
            }
        };
        painter.rect_filled(square, space::HAIR, tone.tint(ui));
        painter.text(square.center(), Align2::CENTER_CENTER, sign, CAPTION, tone.color(ui));
    }
}

/// The efforts' initials, to stand over a column of strips.
pub fn heading(ui: &mut Ui) {
    let squares = squares(ui);
    let whole = squares[0].1.union(squares[4].1);
    ui.interact(whole, ui.scope_id().with("efforts"), egui::Sense::hover()).on_hover_text(LEGEND);
    for (effort, square) in squares {
        ui.painter().text(
            square.center(),
            Align2::CENTER_CENTER,
            effort.as_str()[..1].to_uppercase(),
            CAPTION,
            colors(ui).muted,
        );
    }
}

/// For a screen reader, where something fails.
pub fn failures_text(arrivals: [Arrival; 5]) -> Option<String> {
    let failing: Vec<_> =
        Effort::ALL.into_iter().filter(|effort| arrivals[*effort as usize] == Arrival::Fails).collect();
    (!failing.is_empty()).then(|| format!("fails at {}", crate::base::text::join(failing)))
}
