//! Ways to arrange widgets: frames, rows, columns, cards and bars.
//!
//! A `content` closure may return anything, and its result is dropped. That lets a caller write
//! `|ui| ui.label(text)` without braces.

use egui::{
    Align, AsIdSalt, Color32, Frame, Layout, Margin, Panel, Rect, Sense, Stroke, Ui, UiBuilder, vec2,
};

use super::tab_order::put_last_in_tab_order;
use super::text::strong;
use crate::base::redact::Show;
use crate::window::theme::{CARD_RADIUS, colors, padding, space};

/// The frame for a panel that has a background colour of its own.
pub fn filled_frame(fill: Color32, margin: impl Into<Margin>) -> Frame {
    Frame::new().fill(fill).inner_margin(margin)
}

/// The frame for a panel in the canvas colour. It has no fill, because the window is cleared to that colour
/// and painting it again would double a software renderer's work.
pub fn canvas_frame(margin: impl Into<Margin>) -> Frame {
    Frame::new().inner_margin(margin)
}

/// Shows rows that belong together, with less space between them than usual.
pub fn tight_rows<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = space::TIGHT;
        content(ui)
    });
}

/// Shows a row of the given height, with its content centred vertically.
pub fn row_of_height<R>(ui: &mut Ui, height: f32, content: impl FnOnce(&mut Ui) -> R) {
    let size = vec2(ui.available_width(), height);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_height(height);
        content(ui);
    });
}

/// Inside a row, shows a cell of the given width.
pub fn cell_of_width<R>(ui: &mut Ui, width: f32, content: impl FnOnce(&mut Ui) -> R) {
    let size = vec2(width, ui.available_height());
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(width);
        content(ui);
    });
}

/// Inside a row, lays `content` out from the right edge. Its first widget ends up furthest right.
pub fn from_the_right<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) {
    ui.with_layout(Layout::right_to_left(Align::Center), content);
}

/// Inside a row, lays `right` out from the right edge, and then gives `left` the width that remains.
pub fn left_and_right<R, S>(ui: &mut Ui, left: impl FnOnce(&mut Ui) -> R, right: impl FnOnce(&mut Ui) -> S) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        keeping_spacing(ui, right);
        ui.with_layout(Layout::left_to_right(Align::Center), left);
    });
}

/// Shows a row with `right` in its top right corner. `left` gets the width that remains, and may wrap onto
/// further lines.
pub fn wrapping_left_and_right<R, S>(
    ui: &mut Ui,
    left: impl FnOnce(&mut Ui) -> R,
    right: impl FnOnce(&mut Ui) -> S,
) {
    let size = vec2(ui.available_width(), 0.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Min), |ui| {
        keeping_spacing(ui, right);
        ui.with_layout(Layout::top_down(Align::Min), left);
    });
}

/// Shows `content`, and then undoes any change that it made to the spacing between widgets.
fn keeping_spacing<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) {
    let spacing = ui.spacing().item_spacing;
    content(ui);
    ui.spacing_mut().item_spacing = spacing;
}

/// Shows two columns side by side if each gets `min_width`, or else one under the other. `content` is called
/// with 0 for the first column, and then with 1 for the second.
pub fn columns_or_stacked(ui: &mut Ui, min_width: f32, mut content: impl FnMut(&mut Ui, usize)) {
    const GAP: f32 = space::SECTION;

    // Each column is counted with a gap after it, so the room gets one gap more too.
    let room = ui.available_width() + GAP;
    let columns_that_fit = (room / (min_width + GAP)) as usize;
    if columns_that_fit < 2 {
        content(ui, 0);
        content(ui, 1);
        return;
    }

    let width = (room / 2.0 - GAP).floor();
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        for column in [0, 1] {
            ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.x = space::GROUP;
                ui.set_width(width);
                content(ui, column);
            });
        }
    });
}

/// Shows `content` in an outlined box of the full width.
pub fn card<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) {
    let frame = Frame::new()
        .stroke(Stroke::new(1.0, colors(ui).hairline))
        .corner_radius(CARD_RADIUS)
        .inner_margin(space::PANEL);
    frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        content(ui);
    });
}

/// Shows a bar under a page, as high as its content. Call it before the page is drawn.
pub fn bottom_bar<R>(ui: &mut Ui, id: &'static str, content: impl FnOnce(&mut Ui) -> R) {
    let frame = filled_frame(colors(ui).panel, padding(space::PANEL, space::GROUP));
    Panel::bottom(id).resizable(false).frame(frame).show(ui, |ui| {
        put_last_in_tab_order(ui);
        content(ui);
    });
}

/// Shows a heading, with space above it unless it is the first thing in its column.
pub fn section_heading(ui: &mut Ui, heading: &str) {
    let has_content_above = ui.cursor().top() > ui.min_rect().top() + 1.0;
    if has_content_above {
        ui.add_space(space::PANEL);
    }
    ui.label(strong(heading));
}

/// Shows `text` while the pointer rests in `rect`, unless a control there has a tooltip of its own.
pub fn tooltip_over(ui: &Ui, rect: Rect, id_salt: impl AsIdSalt, text: impl Show) {
    let id = ui.scope_id().with("tooltip").with(id_salt);
    let response = ui.interact(rect, id, Sense::hover());
    if response.contains_pointer() {
        response.on_hover_text_at_pointer(text.shown());
    }
}

/// Gives the widgets in `content` ids that depend only on `name`.
///
/// egui makes ids by counting widgets. Without this, a note that appears above a control would change the
/// control's id, and the control would lose the focus.
pub fn stable_ids<R>(ui: &mut Ui, name: &str, content: impl FnOnce(&mut Ui) -> R) {
    let scope_id = ui.layer_id().id.with(("stable_ids", name));
    ui.scope_builder(UiBuilder::new().scope_id(scope_id), content);
}
