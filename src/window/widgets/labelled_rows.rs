//! Rows that start with a label, for forms and for lists of facts. The labels have a set width, so the
//! content of one row lines up with that of the next.

use egui::{Align, Layout, Rect, Ui, Vec2, vec2};

use super::layout::{stable_ids, tight_rows, tooltip_over};
use super::text::{elided, muted, wrapped};
use crate::window::theme::{CONTROL_HEIGHT, MARK, column, room_for, space};

/// Shows controls after their label, or under it in a narrow place. The label and the first control show
/// `tooltip`.
pub fn form_row<R>(ui: &mut Ui, label: &str, tooltip: &str, controls: impl FnOnce(&mut Ui) -> R) {
    let top_left = ui.cursor().min;
    let mut tooltip_height = CONTROL_HEIGHT;

    if let Some(label_width) = label_column_width(ui.available_width()) {
        let label_size = vec2(label_width, CONTROL_HEIGHT);
        after_label(ui, label_size, |ui| elided(ui, label), |ui| stable_ids(ui, label, controls));
    } else {
        tight_rows(ui, |ui| {
            let label_height = elided(ui, label).rect.height();
            tooltip_height += label_height + space::TIGHT;
            stable_ids(ui, label, controls);
        });
    }

    let tooltip_area = Rect::from_min_size(top_left, vec2(ui.available_width(), tooltip_height));
    tooltip_over(ui, tooltip_area, label, tooltip);
}

/// The width of a form's labels, or `None` if the form is too narrow to have them beside the controls.
fn label_column_width(form_width: f32) -> Option<f32> {
    if form_width >= room_for::WIDE_LABEL_COLUMN {
        Some(column::WIDE_LABEL)
    } else if form_width >= room_for::LABEL_COLUMN {
        Some(column::LABEL)
    } else {
        None
    }
}

/// Shows a control after its label, however narrow the place is.
pub fn control_row<R>(ui: &mut Ui, label: &str, tooltip: &str, control: impl FnOnce(&mut Ui) -> R) {
    let tooltip_area = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), CONTROL_HEIGHT));
    after_label(ui, vec2(column::LABEL, CONTROL_HEIGHT), |ui| elided(ui, label), control);
    tooltip_over(ui, tooltip_area, label, tooltip);
}

/// Shows a read-only value after its label.
pub fn labelled_fact<R>(ui: &mut Ui, label: &str, value: impl FnOnce(&mut Ui) -> R) {
    const LABEL_SHARE: f32 = 0.38;

    let label_width = (ui.available_width() * LABEL_SHARE).min(column::WIDE_LABEL);
    after_label(ui, vec2(label_width, MARK), |ui| wrapped(ui, muted(label)), value);
}

/// Shows `label` in a box of at least `label_size`, and `content` as a column to the right of it.
fn after_label<R, S>(
    ui: &mut Ui,
    label_size: Vec2,
    label: impl FnOnce(&mut Ui) -> R,
    content: impl FnOnce(&mut Ui) -> S,
) {
    ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(label_size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(label_size);
            label(ui);
        });
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = space::TIGHT;
            content(ui);
        });
    });
}
