//! Tick boxes, radio buttons and disclosure triangles. Each is a small square mark with a label after it,
//! and a click on either counts.

use egui::accesskit::Toggled;
use egui::{
    Rect, Response, Role, Sense, Stroke, StrokeKind, TextWrapMode, Ui, Vec2, WidgetInfo, WidgetText, pos2,
    vec2,
};

use super::focus::focus_ring;
use super::text::{Icon, paint_galley, paint_icon, strong};
use crate::window::theme::{
    BODY, CONTROL_HEIGHT, CONTROL_RADIUS, MARK, TICK_CORNERS, TICK_STROKE, colors, column, space, stroke,
};

/// The distance from a control's left edge to its label.
const LABEL_INDENT: f32 = MARK + space::GROUP;

/// A tick box.
#[must_use]
pub struct Checkbox<'a> {
    accessible_name: &'a str,
    label: WidgetText,
    is_mixed: bool,
}

impl<'a> Checkbox<'a> {
    /// The name is also the label, unless [`Self::label`] sets another.
    pub fn new(accessible_name: &'a str) -> Self {
        Self { accessible_name, label: accessible_name.into(), is_mixed: false }
    }

    /// Sets what is drawn beside the box.
    pub fn label(self, label: impl Into<WidgetText>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// A mixed box stands for several things, of which only some are on. It shows a dash.
    pub fn mixed(self, is_mixed: bool) -> Self {
        Self { is_mixed, ..self }
    }

    /// Shows the box. A click flips `is_on`, and then this returns true.
    pub fn show(self, ui: &mut Ui, is_on: &mut bool) -> bool {
        let is_enabled = ui.is_enabled();
        let info = || WidgetInfo::selected(Role::CheckBox, is_enabled, *is_on, self.accessible_name);
        let (response, square) = allocate_mark_and_label(ui, self.label, info);
        if response.clicked() {
            *is_on = !*is_on;
        }

        // `MARK` is the side of the square.
        if self.is_mixed {
            ui.ctx()
                .accesskit_node_builder(response.id, |node| node.set_toggled(Toggled::Mixed));
            let dash = [MARK * vec2(0.25, 0.5), MARK * vec2(0.75, 0.5)];
            paint_filled_box(ui, square, &dash);
        } else if *is_on {
            paint_filled_box(ui, square, &TICK_CORNERS);
        } else {
            paint_empty_mark(ui, &response, square, CONTROL_RADIUS);
        }
        response.clicked()
    }
}

/// Shows a radio button, and returns whether it was clicked.
pub fn radio(ui: &mut Ui, is_on: bool, label: &str, accessible_name: &str) -> bool {
    const DOT_RADIUS: f32 = space::CELLS;

    let is_enabled = ui.is_enabled();
    let info = || WidgetInfo::selected(Role::RadioButton, is_enabled, is_on, accessible_name);
    let (response, square) = allocate_mark_and_label(ui, label.into(), info);

    let radius = MARK / 2.0;
    if is_on {
        ui.painter().circle_filled(square.center(), radius, colors(ui).accent);
        ui.painter().circle_filled(square.center(), DOT_RADIUS, colors(ui).canvas);
    } else {
        paint_empty_mark(ui, &response, square, radius as u8);
    }
    response.clicked()
}

/// Shows the heading of something that can be folded away. A click flips `is_open`. Returns `is_open`, so
/// that the caller can draw the content in an `if`.
pub fn disclosure(ui: &mut Ui, label: &str, is_open: &mut bool) -> bool {
    let is_enabled = true;
    let info = || WidgetInfo::selected(Role::DisclosureTriangle, is_enabled, *is_open, label);
    let (response, square) = allocate_mark_and_label(ui, strong(label).into(), info);
    if response.clicked() {
        *is_open = !*is_open;
    }

    let chevron = if *is_open { Icon::ChevronDown } else { Icon::ChevronRight };
    let color = if response.hovered() { colors(ui).strong } else { colors(ui).muted };
    paint_icon(ui, square.center(), chevron, color);
    *is_open
}

/// Makes room for a control, and paints its focus ring and its label, which may be empty. Returns the
/// response, and the square in which the caller paints the mark.
fn allocate_mark_and_label(
    ui: &mut Ui,
    label: WidgetText,
    info: impl Fn() -> WidgetInfo,
) -> (Response, Rect) {
    let max_label_width = (ui.available_width() - LABEL_INDENT).max(column::WORD);
    let galley = label.into_galley(ui, Some(TextWrapMode::Truncate), max_label_width, BODY);
    let width = if galley.is_empty() { MARK } else { LABEL_INDENT + galley.size().x };

    let (rect, response) = ui.allocate_exact_size(vec2(width, CONTROL_HEIGHT), Sense::click());
    response.widget_info(info);

    let middle = rect.center().y;
    paint_galley(ui, pos2(rect.left() + LABEL_INDENT, middle), galley, colors(ui).body);
    let square = Rect::from_center_size(pos2(rect.left() + MARK / 2.0, middle), vec2(MARK, MARK));
    focus_ring(ui, &response, square.expand(stroke::RING));
    (response, square)
}

/// Paints a box in the accent colour with a line through `points`, which count from its top left corner.
fn paint_filled_box(ui: &Ui, square: Rect, points: &[Vec2]) {
    ui.painter().rect_filled(square, CONTROL_RADIUS, colors(ui).accent);
    let line = points.iter().map(|point| square.min + *point).collect();
    ui.painter().line(line, Stroke::new(TICK_STROKE, colors(ui).canvas));
}

/// Paints a tick box or a radio button that is off.
fn paint_empty_mark(ui: &Ui, response: &Response, square: Rect, corner_radius: u8) {
    const RESTING_OPACITY: f32 = 0.65;

    let opacity = if response.hovered() { 1.0 } else { RESTING_OPACITY };
    let outline = Stroke::new(1.0, colors(ui).muted.gamma_multiply(opacity));
    let fill = ui.visuals().text_edit_bg_color();
    ui.painter().rect(square, corner_radius, fill, outline, StrokeKind::Inside);
}
