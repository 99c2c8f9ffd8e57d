//! A strip of five small boxes that shows at a glance what becomes of each effort on one model.
//!
//! It is drawn from a `TaskResult` for each effort, from low to max, which says how a task with that effort
//! ends.

use egui::{Align2, Pos2, Rect, Sense, StrokeKind, Ui, Vec2, vec2};

use crate::base::report::Tone;
use crate::upstream::eigent::Effort;
use crate::upstream::wire::TaskResult;
use crate::window::theme::{CAPTION, EFFORT_BOXES, TEXT_HEIGHT, colors, space, stroke};

const LEGEND: &str = "One box for each effort: low, medium, high, xhigh and max.\n\
    Filled: it works.\n\
    Pale: it's sent, but Modelcap doesn't know that the provider takes it.\n\
    Arrow: it's clamped, that is, sent as another effort.\n\
    Dash: it's rejected or not sent.\n\
    Cross: the task fails.";

const STRIP_SIZE: Vec2 = vec2(EFFORT_BOXES, TEXT_HEIGHT);
/// The distance from the centre of one box to that of the next.
const BOX_STEP: f32 = EFFORT_BOXES / Effort::ALL.len() as f32;
const BOX_SIDE: f32 = BOX_STEP * 0.8;
const BOX_RADIUS: f32 = space::HAIR;

/// What one box looks like. [`LEGEND`] says what each means.
#[derive(Clone, Copy)]
enum Symbol {
    Filled,
    Pale,
    LeftArrow,
    RightArrow,
    Dash,
    Cross,
}

impl Symbol {
    fn for_effort(effort: Effort, result: TaskResult, would_stop: impl Fn(Effort) -> bool) -> Self {
        // `sent` is the effort that the provider gets. It is `None` if none is sent, or if the task fails.
        match result.sent() {
            Some(sent) if sent < effort => Self::LeftArrow,
            Some(sent) if sent > effort => Self::RightArrow,
            Some(_) if matches!(result, TaskResult::Works(_)) => Self::Filled,
            Some(_) => Self::Pale,
            None if result == TaskResult::Fails || would_stop(effort) => Self::Cross,
            None => Self::Dash,
        }
    }

    /// Every symbol has a part in a solid colour of the theme, since those are tested for contrast.
    fn paint(self, ui: &Ui, center: Pos2) {
        const PALE_OPACITY: f32 = 0.3;

        let painter = ui.painter();
        let grey = colors(ui).muted;
        let square = box_around(center);
        match self {
            Self::Filled => {
                painter.rect_filled(square, BOX_RADIUS, grey);
            }
            Self::Pale => {
                painter.rect_filled(square, BOX_RADIUS, grey.gamma_multiply(PALE_OPACITY));
                painter.rect_stroke(square, BOX_RADIUS, (1.0, grey), StrokeKind::Inside);
            }
            Self::Dash => {
                painter.hline(square.x_range().shrink(space::HAIR), center.y, (stroke::RING, grey));
            }
            Self::LeftArrow => paint_sign(ui, center, Tone::Warn, "←"),
            Self::RightArrow => paint_sign(ui, center, Tone::Warn, "→"),
            Self::Cross => paint_sign(ui, center, Tone::Bad, "×"),
        }
    }
}

fn box_around(center: Pos2) -> Rect {
    Rect::from_center_size(center, Vec2::splat(BOX_SIDE))
}

/// Paints a character on a tinted box.
fn paint_sign(ui: &Ui, center: Pos2, tone: Tone, sign: &str) {
    ui.painter().rect_filled(box_around(center), BOX_RADIUS, tone.tint(ui));
    ui.painter().text(center, Align2::CENTER_CENTER, sign, CAPTION, tone.color(ui));
}

/// Shows the strip. When it previews a change, `would_stop` says which efforts work today and would stop
/// working. Those get a cross in place of a dash.
pub fn show(ui: &mut Ui, results: [TaskResult; 5], would_stop: impl Fn(Effort) -> bool) {
    let (strip, response) = ui.allocate_exact_size(STRIP_SIZE, Sense::hover());
    for (index, effort) in Effort::ALL.into_iter().enumerate() {
        let center = strip.left_center() + vec2(BOX_STEP * (index as f32 + 0.5), 0.0);
        Symbol::for_effort(effort, results[index], &would_stop).paint(ui, center);
    }
    if response.contains_pointer() {
        response.on_hover_text(describe_each(results).join("\n"));
    }
}

/// Shows the title of a column of strips, with the legend as its tooltip.
pub fn show_column_title(ui: &mut Ui) {
    let (rect, response) = ui.allocate_exact_size(STRIP_SIZE, Sense::hover());
    ui.painter()
        .text(rect.center(), Align2::CENTER_CENTER, "low … max", CAPTION, colors(ui).muted);
    response.on_hover_text(LEGEND);
}

/// The strip in words, for a screen reader.
pub fn in_words(results: [TaskResult; 5]) -> String {
    describe_each(results).join("; ")
}

fn describe_each(results: [TaskResult; 5]) -> [String; 5] {
    Effort::ALL.map(|effort| describe(effort, results[effort as usize]))
}

fn describe(effort: Effort, result: TaskResult) -> String {
    match result {
        TaskResult::Fails => format!("{effort} fails"),
        TaskResult::Rejected => format!("{effort} is rejected"),
        TaskResult::Works(None) | TaskResult::NotKnown(None) => format!("{effort} isn't sent"),
        TaskResult::Works(Some(sent)) | TaskResult::NotKnown(Some(sent)) if sent != effort => {
            format!("{effort} is clamped to {sent}")
        }
        TaskResult::Works(_) => format!("{effort} works"),
        TaskResult::NotKnown(_) => format!("{effort} is sent, but isn't known to work"),
    }
}
