//! A column that scrolls, with the wheel or with the keyboard.

use egui::{AsIdSalt, Frame, IdSalt, Key, Modifiers, ScrollArea, Ui, vec2};

use crate::window::theme::space;

/// The share of the visible height that PageUp and PageDown scroll by.
const PAGE_STEP: f32 = 0.9;

/// A scrolling column with a margin, which fills the space that is left.
#[must_use]
pub struct Scroller {
    id: IdSalt,
    margin: f32,
    max_width: f32,
    scrolls_by_keys: bool,
}

impl Scroller {
    pub fn new(id: impl AsIdSalt) -> Self {
        Self { id: IdSalt::new(id), margin: space::PANEL, max_width: f32::INFINITY, scrolls_by_keys: false }
    }

    /// A page's main column, which stops growing at `max_width`. PageUp, PageDown, Home and End scroll it.
    pub fn page(id: impl AsIdSalt, max_width: f32) -> Self {
        Self { margin: space::PAGE, max_width, scrolls_by_keys: true, ..Self::new(id) }
    }

    pub fn margin(self, margin: f32) -> Self {
        Self { margin, ..self }
    }

    pub fn show<R>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) {
        let visible_height = ui.available_height();
        let scroll_area = ScrollArea::vertical().id_salt(self.id).auto_shrink(false).animated(false);
        scroll_area.show(ui, |ui| {
            Frame::new().inner_margin(self.margin).show(ui, |ui| {
                ui.set_width(ui.available_width().min(self.max_width));
                content(ui)
            });
            if self.scrolls_by_keys {
                scroll_by_keys(ui, visible_height, ui.min_rect().height());
            }
        });
    }
}

/// Lets PageUp, PageDown, Home and End scroll the scroll area that `ui` is in. Call it after that area's
/// content, since egui gives the movement to whichever scroll area ends next.
pub fn scroll_by_keys(ui: &Ui, visible_height: f32, content_height: f32) {
    let is_behind_dialog = !ui.memory(|memory| memory.is_above_modal_layer(ui.layer_id()));
    if is_behind_dialog {
        return;
    }

    let page_height = visible_height * PAGE_STEP;
    scroll_on_key(ui, Key::PageUp, page_height);
    scroll_on_key(ui, Key::PageDown, -page_height);

    // A text field needs Home and End for its caret.
    if !ui.text_edit_focused() {
        scroll_on_key(ui, Key::Home, content_height);
        scroll_on_key(ui, Key::End, -content_height);
    }
}

/// Consumes `key` if it was pressed, and scrolls. A positive `distance` scrolls towards the top.
fn scroll_on_key(ui: &Ui, key: Key, distance: f32) {
    if ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)) {
        ui.scroll_with_delta(vec2(0.0, distance));
    }
}
