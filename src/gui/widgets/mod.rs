//! The controls and layouts that every view is made of. They know nothing of catalogs.

mod button;
mod choice;
pub mod code;
mod field;
mod layout;
mod list;
mod menu;
mod notes;
mod text;

use egui::{Id, Rect, Response, Stroke, StrokeKind, Ui};
pub use lucide_icons::Icon;

pub use button::{Button, copy_button};
pub use choice::{Tab, checkbox, disclosure, radio, segmented, tabs};
pub use field::{TextField, is_submitted, select_all};
pub use layout::{
    at_end, canvas, card, cell, columns, columns_of, control_row, fact, form_row, line, page, section, sides,
    steady, surface,
};
pub use list::List;
pub use menu::{menu, menu_bar, menu_item, select};
pub use notes::{badge, blocker, callout, empty_state, note};
pub use text::{caption, elided, icon, mono, muted, prose, safe, strong, title};

use super::theme::{CONTROL_RADIUS, colors};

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
        ui.scroll_to_rect(rect.expand(8.0), None);
    }
    if response.has_focus() && ui.data(|data| data.get_temp(Id::unique(KEYBOARD_IN_USE))).unwrap_or(true) {
        ui.painter().rect_stroke(
            rect,
            CONTROL_RADIUS,
            Stroke::new(1.5, colors(ui).accent),
            StrokeKind::Outside,
        );
    }
}
