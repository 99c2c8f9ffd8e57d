//! Arrangements.

use egui::{Align, Color32, Frame, Layout, Margin, ScrollArea, Stroke, Ui, vec2};

use super::{elided, muted, strong};
use crate::gui::theme::{CARD_RADIUS, CONTROL_HEIGHT, colors};

pub fn surface(fill: Color32, margin: impl Into<Margin>) -> Frame {
    Frame::new().fill(fill).inner_margin(margin)
}

/// The window is cleared to the canvas colour. Painting it again would double a software renderer's work.
pub fn canvas(margin: impl Into<Margin>) -> Frame {
    Frame::new().inner_margin(margin)
}

/// A scrolling column that stops growing at `max_width`.
pub fn page(ui: &mut Ui, id: impl egui::AsIdSalt, margin: i8, max_width: f32, content: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt(id).auto_shrink(false).show(ui, |ui| {
        Frame::new().inner_margin(margin).show(ui, |ui| {
            ui.set_width(ui.available_width().min(max_width));
            content(ui);
        });
    });
}

/// One row of a set height, with its content centred.
pub fn line(ui: &mut Ui, height: f32, content: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), height),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.set_min_height(height);
            content(ui);
        },
    );
}

/// Inside a row: `right` is laid out from the right edge, and `left` gets what remains.
pub fn sides(ui: &mut Ui, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let spacing = ui.spacing().item_spacing;
        right(ui);
        ui.spacing_mut().item_spacing = spacing;
        ui.with_layout(Layout::left_to_right(Align::Center), left);
    });
}

/// Inside a row: a column of a set width.
pub fn cell(ui: &mut Ui, width: f32, content: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(
        vec2(width, ui.available_height()),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.set_min_width(width);
            content(ui);
        },
    );
}

/// Inside a row: lays out from the right edge.
pub fn at_end(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::right_to_left(Align::Center), content);
}

/// A heading, with room above unless it is the first thing in its column.
pub fn section(ui: &mut Ui, heading: &str) {
    if ui.cursor().top() > ui.min_rect().top() + 1.0 {
        ui.add_space(12.0);
    }
    ui.label(strong(heading));
}

/// Gives `content` ids that do not depend on what comes before it, so that a note appearing there costs no focus.
pub fn steady(ui: &mut Ui, name: &str, content: impl FnOnce(&mut Ui)) {
    ui.scope_builder(egui::UiBuilder::new().scope_id(ui.layer_id().id.with(("steady", name))), content);
}

fn labelled(
    ui: &mut Ui,
    width: f32,
    height: f32,
    label: impl FnOnce(&mut Ui),
    content: impl FnOnce(&mut Ui),
) {
    ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(vec2(width, height), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(vec2(width, height));
            label(ui);
        });
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            content(ui);
        });
    });
}

/// Controls under a label column, or in a narrow place under their label.
pub fn form_row(ui: &mut Ui, label: &str, tooltip: &str, content: impl FnOnce(&mut Ui)) {
    let name = label;
    let content = |ui: &mut Ui| steady(ui, name, content);
    let label = |ui: &mut Ui| {
        let response = elided(ui, label);
        if !tooltip.is_empty() {
            response.on_hover_text(super::mono(tooltip));
        }
    };
    match ui.available_width() {
        520.0.. => labelled(ui, 140.0, CONTROL_HEIGHT, label, content),
        390.0.. => labelled(ui, 108.0, CONTROL_HEIGHT, label, content),
        _ => drop(ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            label(ui);
            content(ui);
        })),
    }
}

/// A value to read, after its label.
pub fn fact(ui: &mut Ui, label: &str, content: impl FnOnce(&mut Ui)) {
    let width = (ui.available_width() * 0.38).min(140.0);
    labelled(ui, width, 16.0, |ui| drop(elided(ui, muted(label))), content);
}

pub fn card(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().stroke(Stroke::new(1.0, colors(ui).hairline)).corner_radius(CARD_RADIUS);
    frame.inner_margin(12).show(ui, |ui| {
        ui.set_width(ui.available_width());
        content(ui);
    });
}

/// Two columns where each gets `min_width`, or else one under the other. `content` is called with 0 and 1.
pub fn columns(ui: &mut Ui, min_width: f32, content: impl FnMut(&mut Ui, usize)) {
    columns_of(ui, 2, min_width, content);
}

pub fn columns_of(ui: &mut Ui, count: usize, min_width: f32, mut content: impl FnMut(&mut Ui, usize)) {
    const GAP: f32 = 24.0;
    let width = ((ui.available_width() + GAP) / count as f32 - GAP).floor();
    if width < min_width {
        return (0..count).for_each(|column| content(ui, column));
    }
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        for column in 0..count {
            ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.x = 8.0;
                ui.set_width(width);
                content(ui, column);
            });
        }
    });
}

/// A control after its label, however narrow the place.
pub fn control_row(ui: &mut Ui, label: &str, content: impl FnOnce(&mut Ui)) {
    labelled(ui, 108.0, CONTROL_HEIGHT, |ui| drop(elided(ui, muted(label))), content);
}
