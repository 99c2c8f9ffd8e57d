//! Where the keyboard is, and showing it.

use egui::{Id, Rect, Response, Stroke, StrokeKind, Ui};

use crate::window::theme::{CONTROL_RADIUS, colors, space, stroke};

const KEYBOARD_IN_USE: &str = "keyboard in use";

/// Focus rings show once a key is pressed, and go with the next click.
pub fn track_input_device(ui: &Ui) {
    let device = |event: &egui::Event| match event {
        egui::Event::Key { .. } => Some(true),
        egui::Event::PointerButton { .. } => Some(false),
        _ => None,
    };
    if let Some(is_keyboard) = ui.input(|input| input.events.iter().rev().find_map(device)) {
        ui.data_mut(|data| data.insert_temp(Id::unique(KEYBOARD_IN_USE), is_keyboard));
    }
}

/// For one pass after a dialog has gone, egui still lets nothing else take the focus.
pub fn can_move_focus(ui: &Ui) -> bool {
    ui.memory(|memory| memory.top_modal_layer().is_none())
}

pub fn focus_ring(ui: &Ui, response: &Response, rect: Rect) {
    if response.gained_focus() {
        ui.scroll_to_rect(rect.expand(space::GROUP), None);
    }
    if response.has_focus() && ui.data(|data| data.get_temp(Id::unique(KEYBOARD_IN_USE))).unwrap_or(true) {
        ui.painter().rect_stroke(
            rect,
            CONTROL_RADIUS,
            Stroke::new(stroke::RING, colors(ui).accent),
            StrokeKind::Outside,
        );
    }
}

/// Whether to move the focus now. A request waits until egui allows that, and then holds once.
pub fn take_focus_request(ui: &Ui, is_wanted: &mut bool) -> bool {
    can_move_focus(ui) && std::mem::take(is_wanted)
}
