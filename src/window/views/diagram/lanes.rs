//! Paints the lines of the diagram that shows where each effort ends up. The diagram has a row for each
//! effort, and a column for each stage from Eigent to the provider.
//!
//! A *lane* is the line for one `DiagramLane`, from left to right. It bends into another effort's row where
//! the effort is changed, as when max is clamped to high. A lane ends in the value that the provider gets. If
//! the effort is lost before that, the lane stops at a cross.

use egui::epaint::CubicBezierShape;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, Ui, pos2, vec2};

use super::geometry::Geometry;
use crate::base::report::Tone;
use crate::upstream::eigent::Effort;
use crate::upstream::wire::{DiagramLane, EffortDiagram};
use crate::window::theme::{CAPTION, colors, diagram as size, space};

/// The opacity of every lane but the chosen one.
const UNCHOSEN_OPACITY: f32 = 0.7;
/// A bend is finished after this share of its stage's width.
const BEND_SHARE: f32 = 0.45;

/// What painting the lanes of one diagram needs.
pub struct LanePainter<'a> {
    pub ui: &'a Ui,
    pub diagram: &'a EffortDiagram,
    pub geometry: Geometry,
    /// The effort whose lane is drawn thicker.
    pub chosen: Option<Effort>,
    /// The font for the efforts' names and for the values that are sent.
    pub font: FontId,
}

impl LanePainter<'_> {
    /// Paints each lane's name and line.
    pub fn paint_lines(&self) {
        // Where lanes overlap, a straight one covers a bent one that joins it, and the chosen one covers
        // both.
        let mut back_to_front: Vec<&DiagramLane> = self.diagram.lanes.iter().collect();
        back_to_front.sort_by_key(|lane| (self.is_chosen(lane), lane.bend.is_none()));
        for lane in back_to_front {
            self.paint_name(lane);
            self.paint_line(lane);
        }
    }

    /// Whether `lane` bends into a straight lane that ends in the same way. The bent lane then needs no
    /// ending of its own.
    pub fn shares_ending(&self, lane: &DiagramLane) -> bool {
        let Some((_, new_effort)) = lane.bend else {
            return false;
        };
        // The lanes are in the order of the efforts.
        let joined_lane = &self.diagram.lanes[new_effort as usize];
        joined_lane.bend.is_none() && joined_lane.stop == lane.stop
    }

    /// Paints how a lane ends: the value that is sent, or a cross and a word such as "rejected". For a lane
    /// that stops, it returns the area of the cross and the word.
    pub fn paint_ending(&self, lane: &DiagramLane) -> Option<Rect> {
        let painter = self.ui.painter_at(self.geometry.bounds);
        let end = self.geometry.lane_end(lane);
        let Some(stop) = lane.stop else {
            let sent = lane.sent.as_deref().unwrap_or_default();
            painter.text(end, Align2::LEFT_CENTER, sent, self.font.clone(), colors(self.ui).strong);
            return None;
        };

        // A neutral lane stops because the rest of its way isn't known, so it gets a question mark.
        let color = lane.tone.color(self.ui);
        if lane.tone == Tone::Neutral {
            painter.text(end, Align2::CENTER_CENTER, "?", self.font.clone(), color);
        } else {
            paint_cross(&painter, end, color);
        }
        let word =
            painter.text(end + vec2(space::INSET, 0.0), Align2::LEFT_CENTER, stop.word, CAPTION, color);
        Some(word.with_min_x(end.x - size::CROSS).expand(space::CELLS))
    }

    fn is_chosen(&self, lane: &DiagramLane) -> bool {
        self.chosen == Some(lane.asked)
    }

    fn paint_name(&self, lane: &DiagramLane) {
        let colors = colors(self.ui);
        let color = if self.is_chosen(lane) { colors.strong } else { colors.body };
        let right_end = self.geometry.lane_start(lane) - vec2(space::TIGHT, 0.0);
        self.ui.painter().text(
            right_end,
            Align2::RIGHT_CENTER,
            lane.asked.as_str(),
            self.font.clone(),
            color,
        );
    }

    fn paint_line(&self, lane: &DiagramLane) {
        let painter = self.ui.painter();
        let stroke = self.stroke(lane);
        let start = self.geometry.lane_start(lane);
        let end = self.geometry.lane_end(lane) - vec2(space::GROUP, 0.0);
        let Some((bend, _)) = lane.bend else {
            painter.line_segment([start, end], stroke);
            return;
        };

        let stage = self.geometry.stage_column(bend.stage);
        let bend_start = pos2(stage.left() + space::GROUP, start.y);
        let bend_end = pos2(stage.left() + stage.width() * BEND_SHARE, end.y);
        painter.line_segment([start, bend_start], stroke);
        paint_s_curve(painter, bend_start, bend_end, stroke);
        // After the bend, the joined lane's line serves for both, unless this lane is thicker or ends
        // differently.
        if self.is_chosen(lane) || !self.shares_ending(lane) {
            painter.line_segment([bend_end, end], stroke);
        }

        // The row that the lane has left has room for a word such as "clamped", unless another lane bends
        // into it.
        if !self.has_bend_into(lane.asked) {
            let word_start = pos2(bend_end.x, start.y);
            painter.text(word_start, Align2::LEFT_CENTER, bend.word, CAPTION, Tone::Warn.color(self.ui));
        }
    }

    fn stroke(&self, lane: &DiagramLane) -> Stroke {
        let color = lane.tone.color(self.ui);
        if self.is_chosen(lane) {
            Stroke::new(size::CHOSEN_LINE, color)
        } else {
            Stroke::new(size::LINE, color.gamma_multiply(UNCHOSEN_OPACITY))
        }
    }

    /// Whether any lane bends into the row of `effort`.
    fn has_bend_into(&self, effort: Effort) -> bool {
        let mut bends = self.diagram.lanes.iter().filter_map(|lane| lane.bend);
        bends.any(|(_, new_effort)| new_effort == effort)
    }
}

/// Paints a curve that is level at both its ends.
fn paint_s_curve(painter: &Painter, start: Pos2, end: Pos2, stroke: Stroke) {
    let middle_x = (start.x + end.x) / 2.0;
    let points = [start, pos2(middle_x, start.y), pos2(middle_x, end.y), end];
    let is_closed = false;
    painter.add(CubicBezierShape::from_points_stroke(points, is_closed, Color32::TRANSPARENT, stroke));
}

fn paint_cross(painter: &Painter, center: Pos2, color: Color32) {
    for arm in [vec2(size::CROSS, size::CROSS), vec2(size::CROSS, -size::CROSS)] {
        painter.line_segment([center - arm, center + arm], Stroke::new(size::LINE, color));
    }
}
