//! Where the parts are in the diagram of what becomes of each effort. It has a column for each stage:
//! Eigent's check (`Admission`), the request, the client library and the provider. Under the stages' headings
//! is a row for each effort, whose name stands to the left of the first stage.
//!
//! A *lane* is the line that is drawn for one `DiagramLane`. If max is sent as high, max's lane *bends* into
//! high's row. If max is rejected, its lane *stops* in that stage.

use egui::{Pos2, Rangef, Rect, pos2};

use crate::upstream::eigent::Effort;
use crate::upstream::wire::{DiagramLane, DiagramStage};
use crate::window::theme::{column, space};

/// The share of the diagram's width that the efforts' names get.
const NAMES_SHARE: f32 = 0.11;
/// The share that the last stage, the provider, gets. The other stages divide the rest evenly.
const PROVIDER_SHARE: f32 = 0.17;

/// The place and the size of one diagram.
#[derive(Clone, Copy)]
pub struct Geometry {
    pub bounds: Rect,
    pub heading_height: f32,
    pub row_height: f32,
}

impl Geometry {
    /// A stage's column, over the whole height of the diagram.
    pub fn stage_column(&self, stage: DiagramStage) -> Rect {
        Rect::from_x_y_ranges(self.stage_x_range(stage), self.bounds.y_range())
    }

    fn stage_x_range(&self, stage: DiagramStage) -> Rangef {
        let width = self.bounds.width();
        let names_width = (width * NAMES_SHARE).max(column::WORD);
        let provider_width = (width * PROVIDER_SHARE).max(column::BADGE);
        if stage == DiagramStage::Provider {
            return Rangef::new(self.bounds.right() - provider_width, self.bounds.right());
        }

        let other_stage_count = (DiagramStage::ALL.len() - 1) as f32;
        let step = (width - names_width - provider_width) / other_stage_count;
        let first_left = self.bounds.left() + names_width;
        let index = stage as usize as f32;
        let left = first_left + step * index;
        let next_left = first_left + step * (index + 1.0);
        Rangef::new(left, next_left - space::TIGHT)
    }

    /// The top part of a stage's column, which has its name and its caption.
    pub fn stage_heading(&self, stage: DiagramStage) -> Rect {
        let column = self.stage_column(stage);
        column.with_max_y(column.top() + self.heading_height - space::HAIR)
    }

    /// An effort's row, over the whole width of the diagram.
    pub fn row(&self, effort: Effort) -> Rect {
        let y_range = Rangef::point(self.row_middle(effort)).expand(self.row_height / 2.0);
        Rect::from_x_y_ranges(self.bounds.x_range(), y_range)
    }

    fn row_middle(&self, effort: Effort) -> f32 {
        let index = effort as usize as f32;
        (self.bounds.top() + self.heading_height + self.row_height * (index + 0.5)).round()
    }

    /// Where a lane starts, which is just before the first stage.
    pub fn lane_start(&self, lane: &DiagramLane) -> Pos2 {
        pos2(self.stage_column(DiagramStage::Admission).left() - space::GROUP, self.row_middle(lane.asked))
    }

    /// Where a lane's ending is drawn. That is in the stage where it stops, or else at the provider, and in
    /// the row that it has bent into, if it bends.
    pub fn lane_end(&self, lane: &DiagramLane) -> Pos2 {
        let last_stage = match lane.stop {
            Some(stop) => stop.stage,
            None => DiagramStage::Provider,
        };
        let last_effort = match lane.bend {
            Some((_, new_effort)) => new_effort,
            None => lane.asked,
        };
        pos2(self.stage_column(last_stage).left() + space::PANEL, self.row_middle(last_effort))
    }
}
