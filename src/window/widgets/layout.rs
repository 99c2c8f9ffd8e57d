//! Arrangements.

use egui::{
    Align, Color32, Frame, Key, Layout, Margin, Modifiers, Rect, ScrollArea, Sense, Stroke, Ui, vec2,
};

use super::tab_order::tab_here_last;
use super::text::{elided, muted, strong, wrapped};
use crate::base::redact::Show;
use crate::window::theme::{CARD_RADIUS, CONTROL_HEIGHT, MARK, colors, column, padding, room_for, space};

pub fn surface(fill: Color32, margin: impl Into<Margin>) -> Frame {
    Frame::new().fill(fill).inner_margin(margin)
}

/// The window is cleared to the canvas colour. Painting it again would double a software renderer's work.
pub fn canvas(margin: impl Into<Margin>) -> Frame {
    Frame::new().inner_margin(margin)
}

/// A scrolling column.
#[must_use]
pub struct Scroller {
    id: egui::IdSalt,
    margin: f32,
    max_width: f32,
    takes_keys: bool,
}

impl Scroller {
    pub fn new(id: impl egui::AsIdSalt) -> Self {
        Self { id: egui::IdSalt::new(id), margin: space::PANEL, max_width: f32::INFINITY, takes_keys: false }
    }

    /// A page's main column, which stops growing at `max_width`. PageUp, PageDown, Home and End scroll it.
    pub fn page(id: impl egui::AsIdSalt, max_width: f32) -> Self {
        Self { margin: space::PAGE, max_width, takes_keys: true, ..Self::new(id) }
    }

    pub fn margin(self, margin: f32) -> Self {
        Self { margin, ..self }
    }

    pub fn show<R>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) {
        let height = ui.available_height();
        ScrollArea::vertical()
            .id_salt(self.id)
            .auto_shrink(false)
            .animated(false)
            .show(ui, |ui| {
                Frame::new().inner_margin(self.margin).show(ui, |ui| {
                    ui.set_width(ui.available_width().min(self.max_width));
                    content(ui)
                });
                if self.takes_keys {
                    scroll_by_keys(ui, height, ui.min_rect().height());
                }
            });
    }
}

/// PageUp, PageDown, Home and End, for the scroll area that ends next. `seen` and `whole` are heights.
pub fn scroll_by_keys(ui: &Ui, seen: f32, whole: f32) {
    if !ui.memory(|memory| memory.is_above_modal_layer(ui.layer_id())) {
        return;
    }
    let step = seen * 0.9;
    // A text input needs Home and End for its caret.
    let ends = [(Key::Home, whole), (Key::End, -whole)]
        .into_iter()
        .filter(|_| !ui.text_edit_focused());
    for (key, delta) in [(Key::PageUp, step), (Key::PageDown, -step)].into_iter().chain(ends) {
        if ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)) {
            ui.scroll_with_delta(vec2(0.0, delta));
        }
    }
}

/// Rows that belong closely together.
pub fn tight<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = space::TIGHT;
        content(ui)
    });
}

/// One row of a set height, with its content centred.
pub fn line<R>(ui: &mut Ui, height: f32, content: impl FnOnce(&mut Ui) -> R) {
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
pub fn sides<R, S>(ui: &mut Ui, left: impl FnOnce(&mut Ui) -> R, right: impl FnOnce(&mut Ui) -> S) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let spacing = ui.spacing().item_spacing;
        right(ui);
        ui.spacing_mut().item_spacing = spacing;
        ui.with_layout(Layout::left_to_right(Align::Center), left);
    });
}

/// A row whose `left` wraps onto further lines. `right` is laid out from the right edge, at the top.
pub fn wrapping_sides<R, S>(ui: &mut Ui, left: impl FnOnce(&mut Ui) -> R, right: impl FnOnce(&mut Ui) -> S) {
    let size = vec2(ui.available_width(), 0.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Min), |ui| {
        let spacing = ui.spacing().item_spacing;
        right(ui);
        ui.spacing_mut().item_spacing = spacing;
        ui.with_layout(Layout::top_down(Align::Min), left);
    });
}

/// A bar under a page, as high as its content.
pub fn bottom_bar<R>(ui: &mut Ui, id: &'static str, content: impl FnOnce(&mut Ui) -> R) {
    let frame = surface(colors(ui).panel, padding(space::PANEL, space::GROUP));
    egui::Panel::bottom(id).resizable(false).frame(frame).show(ui, |ui| {
        tab_here_last(ui);
        content(ui);
    });
}

/// Shows `text` while the pointer rests in `rect`, unless a control there has a tooltip of its own.
pub fn tooltip_over(ui: &Ui, rect: Rect, name: impl egui::AsIdSalt, text: impl Show) {
    let response = ui.interact(rect, ui.scope_id().with("tooltip").with(name), Sense::hover());
    if response.contains_pointer() {
        response.on_hover_text_at_pointer(text.shown());
    }
}

/// Inside a row: a column of a set width.
pub fn cell<R>(ui: &mut Ui, width: f32, content: impl FnOnce(&mut Ui) -> R) {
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
pub fn at_end<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) {
    ui.with_layout(Layout::right_to_left(Align::Center), content);
}

/// A heading, with room above unless it is the first thing in its column.
pub fn section(ui: &mut Ui, heading: &str) {
    if ui.cursor().top() > ui.min_rect().top() + 1.0 {
        ui.add_space(space::PANEL);
    }
    ui.label(strong(heading));
}

/// Gives `content` ids that do not depend on what comes before it, so that a note appearing there costs no focus.
pub fn stable_ids<R>(ui: &mut Ui, name: &str, content: impl FnOnce(&mut Ui) -> R) {
    ui.scope_builder(egui::UiBuilder::new().scope_id(ui.layer_id().id.with(("stable_ids", name))), content);
}

fn labelled<R, S>(
    ui: &mut Ui,
    width: f32,
    height: f32,
    label: impl FnOnce(&mut Ui) -> R,
    content: impl FnOnce(&mut Ui) -> S,
) {
    ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(vec2(width, height), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(vec2(width, height));
            label(ui);
        });
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = space::TIGHT;
            content(ui);
        });
    });
}

/// Controls after their label, or in a narrow place under it. The label and the first control show `tooltip`.
pub fn form_row<R>(ui: &mut Ui, label: &str, tooltip: &str, content: impl FnOnce(&mut Ui) -> R) {
    let (name, top) = (label, ui.cursor());
    let content = |ui: &mut Ui| stable_ids(ui, name, content);
    let label = |ui: &mut Ui| elided(ui, label);
    let mut height = CONTROL_HEIGHT;
    match ui.available_width() {
        room_for::WIDE_LABEL_COLUMN.. => labelled(ui, column::WIDE_LABEL, CONTROL_HEIGHT, label, content),
        room_for::LABEL_COLUMN.. => labelled(ui, column::LABEL, CONTROL_HEIGHT, label, content),
        _ => tight(ui, |ui| {
            height += label(ui).rect.height() + space::TIGHT;
            content(ui);
        }),
    }
    tooltip_over(ui, Rect::from_min_size(top.min, vec2(ui.available_width(), height)), name, tooltip);
}

/// A value to read, after its label.
pub fn fact<R>(ui: &mut Ui, label: &str, content: impl FnOnce(&mut Ui) -> R) {
    let width = (ui.available_width() * 0.38).min(column::WIDE_LABEL);
    labelled(ui, width, MARK, |ui| wrapped(ui, muted(label)), content);
}

pub fn card<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) {
    let frame = Frame::new()
        .stroke(Stroke::new(1.0, colors(ui).hairline))
        .corner_radius(CARD_RADIUS);
    frame.inner_margin(space::PANEL).show(ui, |ui| {
        ui.set_width(ui.available_width());
        content(ui);
    });
}

/// Two columns where each gets `min_width`, or else one under the other. `content` is called with 0 and 1.
pub fn columns(ui: &mut Ui, min_width: f32, content: impl FnMut(&mut Ui, usize)) {
    columns_of(ui, 2, min_width, content);
}

/// As many of `count` columns as fit side by side. The rest go under the last of those.
pub fn columns_of(ui: &mut Ui, count: usize, min_width: f32, mut content: impl FnMut(&mut Ui, usize)) {
    const GAP: f32 = space::SECTION;
    let room = ui.available_width() + GAP;
    let beside = count.min((room / (min_width + GAP)) as usize);
    if beside < 2 {
        return (0..count).for_each(|column| content(ui, column));
    }
    let width = (room / beside as f32 - GAP).floor();
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        for column in 0..beside {
            ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.x = space::GROUP;
                ui.set_width(width);
                let end = if column + 1 == beside { count } else { column + 1 };
                (column..end).for_each(|column| content(ui, column));
            });
        }
    });
}

/// A control after its label, however narrow the place.
pub fn control_row<R>(ui: &mut Ui, label: &str, tooltip: &str, content: impl FnOnce(&mut Ui) -> R) {
    let rect = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), CONTROL_HEIGHT));
    labelled(ui, column::LABEL, CONTROL_HEIGHT, |ui| elided(ui, label), content);
    tooltip_over(ui, rect, label, tooltip);
}
