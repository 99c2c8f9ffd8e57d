//! The ring around the control that has the keyboard focus, and when the focus can be moved.
//!
//! The ring shows only while the user works with the keyboard: a click hides it, and a key brings it back.

use egui::{Event, Id, Rect, Response, Stroke, StrokeKind, Ui};

use crate::window::theme::{CONTROL_RADIUS, colors, space, stroke};

/// The key in egui's memory of whether the keyboard was used more recently than a mouse button.
const KEYBOARD_IN_USE: &str = "keyboard in use";

/// Records whether the latest input was a key or a click. Call it before any widget is drawn.
pub fn track_input_device(ui: &Ui) {
    if let Some(is_keyboard) = ui.input(|input| is_latest_press_a_key(&input.events)) {
        ui.data_mut(|data| data.insert_temp(Id::unique(KEYBOARD_IN_USE), is_keyboard));
    }
}

/// Returns `None` if `events` has neither a key nor a mouse button.
fn is_latest_press_a_key(events: &[Event]) -> Option<bool> {
    for event in events.iter().rev() {
        match event {
            Event::Key { .. } => return Some(true),
            Event::PointerButton { .. } => return Some(false),
            _ => {}
        }
    }
    None
}

fn is_keyboard_in_use(ui: &Ui) -> bool {
    ui.data(|data| data.get_temp(Id::unique(KEYBOARD_IN_USE))).unwrap_or(true)
}

/// Paints a ring around `rect` while the control has the focus, and scrolls to it when the focus arrives.
pub fn focus_ring(ui: &Ui, response: &Response, rect: Rect) {
    if response.gained_focus() {
        ui.scroll_to_rect(rect.expand(space::GROUP), None);
    }
    if response.has_focus() && is_keyboard_in_use(ui) {
        let ring = Stroke::new(stroke::RING, colors(ui).accent);
        ui.painter().rect_stroke(rect, CONTROL_RADIUS, ring, StrokeKind::Outside);
    }
}

/// Whether a page's control can take the focus. egui doesn't allow that while a dialog is open, nor for one
/// pass after it has closed.
pub fn can_move_focus(ui: &Ui) -> bool {
    ui.memory(|memory| memory.top_modal_layer().is_none())
}

/// Returns whether to move the focus in this pass, and if so clears `is_requested`. A request stays pending
/// until egui allows the move.
pub fn take_focus_request(ui: &Ui, is_requested: &mut bool) -> bool {
    if !can_move_focus(ui) {
        return false;
    }
    std::mem::take(is_requested)
}
