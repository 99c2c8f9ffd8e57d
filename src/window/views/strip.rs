//! An entry's five efforts at a glance.

use egui::{Align2, Rect, StrokeKind, Ui, Vec2, vec2};

use crate::base::report::Tone;
use crate::catalog::plan::Arrival;
use crate::upstream::eigent::Effort;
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

/// A box is filled if its effort is sent, has an arrow if it is sent as another, a cross if it fails, and else is empty.
/// `stops` are the efforts that work today and would not.
pub fn show(ui: &mut Ui, arrivals: [Arrival; 5], stops: &[Effort]) {
    for ((effort, square), arrival) in squares(ui).into_iter().zip(arrivals) {
        let (painter, colors) = (ui.painter(), colors(ui));
        let (tone, sign) = match arrival {
            Arrival::Sent(sent) if sent == effort => {
                painter.rect_filled(square, space::HAIR, colors.muted.gamma_multiply(0.7));
                continue;
            }
            Arrival::Sent(sent) => (Tone::Warn, if sent < effort { "←" } else { "→" }),
            _ if arrival == Arrival::Fails || stops.contains(&effort) => (Tone::Bad, "×"),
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
    for (effort, square) in squares(ui) {
        ui.painter().text(
            square.center(),
            Align2::CENTER_CENTER,
            effort.as_str()[..1].to_uppercase(),
            CAPTION,
            colors(ui).muted,
        );
    }
}
