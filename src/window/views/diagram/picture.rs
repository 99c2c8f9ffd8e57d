//! The widget that draws an [`EffortDiagram`]. Four *stages* stand side by side: Eigent admits the task,
//! Eigent builds the request, its client library sends it, and the provider gets it.
//!
//! Each effort has a row, and its *lane* is a line that starts in that row and runs across the stages. If
//! `max` is sent as `high`, its lane bends into that of `high`, which ends in the value that is sent. If
//! `max` is rejected, its lane ends in a *stop*: a cross and the word "rejected".
//!
//! This file draws the stages, and makes their headings, the rows and the stops clickable. `lanes` paints
//! the lanes themselves.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align, Align2, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};

use super::geometry::Geometry;
use super::lanes::LanePainter;
use crate::upstream::eigent::Effort;
use crate::upstream::wire::{DiagramStage, EffortDiagram};
use crate::window::theme::{
    self, CAPTION, CARD_RADIUS, CONTROL_RADIUS, MONO, SMALL_MONO, colors, column, diagram as size, space,
    text_size,
};
use crate::window::widgets::{focus_ring, tooltip_over};

/// The picture, with what it shows.
#[must_use]
pub struct DiagramPicture<'a> {
    /// The start of the accessible name of the picture and of each of its parts.
    pub name: &'a str,
    pub diagram: &'a EffortDiagram,
    /// The effort whose lane is drawn thicker.
    pub chosen: Option<Effort>,
    /// A small picture has lower rows, and can't be clicked.
    pub is_small: bool,
}

/// What the user clicked in the picture.
pub struct DiagramClicks {
    /// The stage whose heading was clicked.
    pub stage: Option<DiagramStage>,
    /// The effort whose row was clicked.
    pub lane: Option<Effort>,
    /// The effort whose stop was clicked, which asks what would fix it.
    pub stop: Option<Effort>,
}

/// A part of the picture that reacts to the pointer.
struct Area<'a> {
    part: Part,
    rect: Rect,
    /// Its name for a screen reader.
    label: &'a str,
}

/// Gives an area its id. The label doesn't, so that a row keeps the focus when its outcome changes.
#[derive(Clone, Copy, Debug, Hash)]
enum Part {
    /// The heading of the stage with this index.
    Heading(usize),
    Row(Effort),
    Stop(Effort),
}

impl DiagramPicture<'_> {
    pub fn show(self, ui: &mut Ui) -> DiagramClicks {
        let geometry = self.allocate(ui);
        let stage = self.show_stages(ui, geometry);
        let lane = self.show_rows(ui, geometry);

        let font = if self.is_small { SMALL_MONO } else { MONO };
        let lane_painter = LanePainter { ui, diagram: self.diagram, geometry, chosen: self.chosen, font };
        lane_painter.paint_lines();
        let stop = self.show_endings(ui, &lane_painter);

        DiagramClicks { stage, lane, stop }
    }

    /// Makes room for the picture, and describes it to screen readers.
    fn allocate(&self, ui: &mut Ui) -> Geometry {
        let heading_height = if self.is_small { size::SMALL_HEAD } else { size::HEAD };
        let row_height = if self.is_small { size::SMALL_LANE } else { size::LANE };
        let height = heading_height + row_height * self.diagram.lanes.len() as f32 + space::SNUG;

        let (bounds, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        response.widget_info(|| {
            let description = format!("{}. {}", self.name, self.diagram.text());
            let is_enabled = true;
            WidgetInfo::labeled(Role::Image, is_enabled, description)
        });
        Geometry { bounds, heading_height, row_height }
    }

    /// Shows each stage's box and heading, and returns the stage whose heading was clicked.
    fn show_stages(&self, ui: &Ui, geometry: Geometry) -> Option<DiagramStage> {
        let mut clicked = None;
        for stage in DiagramStage::ALL {
            if stage != DiagramStage::Provider {
                ui.painter()
                    .rect_filled(geometry.stage_column(stage), CARD_RADIUS, colors(ui).panel);
            }

            let heading = geometry.stage_heading(stage);
            let label = format!("details of {}", stage.label());
            let area = Area { part: Part::Heading(stage as usize), rect: heading, label: &label };
            if self.area_with_tooltip(ui, &area, stage.meaning()) {
                clicked = clicked.or(Some(stage));
            }
            self.paint_heading(ui, heading, stage);
        }
        clicked
    }

    /// Paints a stage's name above the middle of `heading`, and its caption below the middle.
    fn paint_heading(&self, ui: &Ui, heading: Rect, stage: DiagramStage) {
        // The provider has no box to be centred in, so its heading lines up with the values that are sent.
        let (anchor, alignment) = if stage == DiagramStage::Provider {
            (heading.left_center() + vec2(space::PANEL, 0.0), Align::Min)
        } else {
            (heading.center(), Align::Center)
        };
        let font = theme::semibold(text_size::SMALL);
        let color = colors(ui).strong;
        ui.painter()
            .text(anchor, Align2([alignment, Align::Max]), stage.label(), font, color);

        let caption = self.caption(stage, heading.width());
        let muted = colors(ui).muted;
        let mut job = LayoutJob::simple_singleline(caption, CAPTION, muted);
        job.wrap = TextWrapping::truncate_at_width(heading.width() - space::TIGHT);
        let galley = ui.painter().layout_job(job);
        // The factor is a half for centred text, and zero for text that starts at the anchor.
        let top_left = anchor + vec2(-galley.size().x * alignment.to_factor(), space::HAIR);
        ui.painter().galley(top_left, galley, muted);
    }

    /// The text under a stage's name. In a narrow column, "Chat Completions" is shortened to "Chat".
    fn caption(&self, stage: DiagramStage, width: f32) -> String {
        let caption = self.diagram.captions[stage as usize].to_string();
        if width < column::PHRASE { caption.replace(" Completions", "") } else { caption }
    }

    /// Gives each effort's row a tooltip, such as "max is clamped to high". Returns the one that was clicked.
    fn show_rows(&self, ui: &Ui, geometry: Geometry) -> Option<Effort> {
        let mut clicked = None;
        for lane in &self.diagram.lanes {
            let sentence = format!("{} {}", lane.asked, lane.phrase);
            let area = Area { part: Part::Row(lane.asked), rect: geometry.row(lane.asked), label: &sentence };
            if self.area_with_tooltip(ui, &area, &sentence) {
                clicked = clicked.or(Some(lane.asked));
            }
        }
        clicked
    }

    /// Shows how each lane ends, and returns the effort whose stop was clicked.
    fn show_endings(&self, ui: &Ui, lane_painter: &LanePainter) -> Option<Effort> {
        let mut clicked = None;
        for lane in &self.diagram.lanes {
            // A lane that bends into another effort's lane, as when max is sent as high, needs no ending of
            // its own if both end in the same way.
            if lane_painter.shares_ending(lane) {
                continue;
            }
            // Only an ending that is a stop gives an area to click.
            let Some(stop_area) = lane_painter.paint_ending(lane) else { continue };
            if self.stop_button(ui, stop_area, lane.asked) {
                clicked = clicked.or(Some(lane.asked));
            }
        }
        clicked
    }

    /// Makes an effort's stop clickable unless the picture is small. Returns whether it was clicked.
    fn stop_button(&self, ui: &Ui, rect: Rect, effort: Effort) -> bool {
        if self.is_small {
            return false;
        }
        let area = Area { part: Part::Stop(effort), rect, label: &format!("fix {effort}") };
        let response = self.clickable_area(ui, &area);
        response.on_hover_text("What would fix this").clicked()
    }

    /// Gives an area a tooltip, and makes it clickable unless the picture is small. Returns whether it was
    /// clicked.
    fn area_with_tooltip(&self, ui: &Ui, area: &Area, tooltip: &str) -> bool {
        if self.is_small {
            tooltip_over(ui, area.rect, (self.name, area.part), tooltip);
            return false;
        }
        self.clickable_area(ui, area).on_hover_text_at_pointer(tooltip).clicked()
    }

    /// Makes an area a button that shows only while it is hovered or has the focus.
    fn clickable_area(&self, ui: &Ui, area: &Area) -> Response {
        const HOVER_OPACITY: f32 = 0.1;

        let Area { part, rect, label } = *area;
        let id = ui.scope_id().with((self.name, part));
        let response = ui.interact(rect, id, Sense::click());
        response.widget_info(|| {
            let is_enabled = true;
            WidgetInfo::labeled(Role::Button, is_enabled, format!("{}: {label}", self.name))
        });

        if response.hovered() {
            ui.painter()
                .rect_filled(rect, CONTROL_RADIUS, colors(ui).muted.gamma_multiply(HOVER_OPACITY));
        }
        focus_ring(ui, &response, rect);
        response
    }
}
