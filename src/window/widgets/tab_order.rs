//! Makes the Tab key move through the controls in reading order.
//!
//! egui's own order is that of drawing. But a bar at the bottom is drawn before the page above it, and the
//! buttons at the end of a row are drawn from the right. So when Tab is pressed, this takes the controls of
//! the previous pass, sorts them, and registers them with egui before any of them registers itself.

use egui::{Id, Key, LayerId, Rect, Ui, WidgetRect};

use crate::window::theme::space;

/// The key under which egui's memory keeps the rectangles of the bottom bars from one pass to the next.
const BOTTOM_BARS: &str = "bottom bars";

/// Puts a panel's controls after those of the page. Call it in a panel that is drawn before what is above it.
pub fn put_last_in_tab_order(ui: &Ui) {
    ui.data_mut(|data| {
        let bottom_bars: &mut Vec<Rect> = data.get_temp_mut_or_default(Id::unique(BOTTOM_BARS));
        bottom_bars.push(ui.clip_rect());
    });
}

/// Tells egui the reading order if Tab was pressed. Call it in every pass, before any widget is drawn.
pub fn follow_reading_order(ui: &Ui) {
    // The list is emptied even without a Tab, because every pass fills it again.
    let bottom_bars: Vec<Rect> = ui
        .data_mut(|data| data.remove_temp(Id::unique(BOTTOM_BARS)))
        .unwrap_or_default();
    if !ui.input(|input| input.key_pressed(Key::Tab)) {
        return;
    }

    let dialog_layer = ui.memory(|memory| memory.top_modal_layer());
    let layer = dialog_layer.unwrap_or(ui.layer_id());
    let mut controls = focusable_controls(ui, layer);

    // If the focus is in another layer, it is in an open menu, which handles the keys itself.
    if let Some(focused) = ui.memory(|memory| memory.focused())
        && !controls.iter().any(|control| control.id == focused)
    {
        return;
    }

    // Move the bottom bars' controls to the end. The sort is stable, so the rest keep their drawing order.
    if dialog_layer.is_none() {
        controls.sort_by(|a, b| top_of_bar(a, &bottom_bars).total_cmp(&top_of_bar(b, &bottom_bars)));
    }
    for row in controls.chunk_by_mut(are_in_same_row) {
        row.sort_by(|a, b| a.rect.left().total_cmp(&b.rect.left()));
    }

    ui.memory_mut(|memory| {
        for control in &controls {
            memory.interested_in_focus(control.id, layer);
        }
        // The first control comes again at the end, so that Tab wraps around.
        if let Some(first) = controls.first() {
            memory.interested_in_focus(first.id, layer);
        }
    });
}

/// The controls of the previous pass that can take the focus, in the order in which they were drawn.
fn focusable_controls(ui: &Ui, layer: LayerId) -> Vec<WidgetRect> {
    ui.viewport(|viewport| {
        let widgets = viewport.prev_pass.widgets.get_layer(layer);
        widgets
            .filter(|widget| widget.enabled && widget.sense.is_focusable())
            .copied()
            .collect()
    })
}

/// The top of the bottom bar that a control is in. A control in no bar gets negative infinity, to sort first.
fn top_of_bar(control: &WidgetRect, bottom_bars: &[Rect]) -> f32 {
    let is_visible = control.interact_rect.is_positive();
    for bar in bottom_bars {
        if is_visible && bar.contains_rect(control.interact_rect) {
            return bar.top();
        }
    }
    f32::NEG_INFINITY
}

fn are_in_same_row(a: &WidgetRect, b: &WidgetRect) -> bool {
    (a.rect.center().y - b.rect.center().y).abs() < space::SNUG
}
