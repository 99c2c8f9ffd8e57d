//! Makes Tab follow the reading order.
//!
//! egui goes by the order of drawing. But a bar at the bottom is drawn before the page above it, and the buttons at
//! the end of a row are drawn from the right.

use egui::{Id, Key, Rect, Ui, WidgetRect};

use crate::window::theme::space;

const BOTTOM_BARS: &str = "bottom bars";

/// Call this in a panel that is drawn before what stands above it.
pub fn tab_here_last(ui: &Ui) {
    ui.data_mut(|data| {
        data.get_temp_mut_or_default::<Vec<Rect>>(Id::unique(BOTTOM_BARS))
            .push(ui.clip_rect())
    });
}

/// Call this before any widget is drawn. It offers egui the last pass's controls in reading order.
pub fn follow_reading_order(ui: &Ui) {
    let bars: Vec<Rect> = ui
        .data_mut(|data| data.remove_temp(Id::unique(BOTTOM_BARS)))
        .unwrap_or_default();
    if !ui.input(|input| input.key_pressed(Key::Tab)) {
        return;
    }
    let (focused, modal) = ui.memory(|memory| (memory.focused(), memory.top_modal_layer()));
    let layer = modal.unwrap_or(ui.layer_id());
    let mut controls: Vec<WidgetRect> = ui.viewport(|viewport| {
        let widgets = viewport.prev_pass.widgets.get_layer(layer);
        widgets
            .filter(|widget| widget.enabled && widget.sense.is_focusable())
            .copied()
            .collect()
    });
    // An open menu handles the keys itself.
    if focused.is_some_and(|id| controls.iter().all(|control| control.id != id)) {
        return;
    }
    if modal.is_none() {
        controls.sort_by(|a, b| bar_top(a, &bars).total_cmp(&bar_top(b, &bars)));
    }
    let is_same_row =
        |a: &WidgetRect, b: &WidgetRect| (a.rect.center().y - b.rect.center().y).abs() < space::SNUG;
    for row in controls.chunk_by_mut(is_same_row) {
        row.sort_by(|a, b| a.rect.left().total_cmp(&b.rect.left()));
    }
    // The first comes again at the end, so that Tab goes round.
    let round = controls.iter().chain(controls.first());
    ui.memory_mut(|memory| round.for_each(|control| memory.interested_in_focus(control.id, layer)));
}

/// The top of the bottom bar that a control is in. Any other control comes before those.
fn bar_top(control: &WidgetRect, bars: &[Rect]) -> f32 {
    let holds = |bar: &&Rect| control.interact_rect.is_positive() && bar.contains_rect(control.interact_rect);
    bars.iter().find(holds).map_or(f32::NEG_INFINITY, Rect::top)
}
