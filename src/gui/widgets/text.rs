//! The type scale.

use egui::{Align2, Color32, Label, Response, RichText, Sense, Ui, WidgetText, vec2};

use super::Icon;
use crate::gui::theme::{self, CAPTION, MONO};
use crate::{escape, redact};

/// A user's text, fit to draw: masked, on one line, and of a length that lays out at once.
pub fn safe(text: &str) -> String {
    const MAX_BYTES: usize = 1024;
    escape::plain(&redact::credentials(&text[..text.floor_char_boundary(MAX_BYTES)]))
}

pub fn title(text: impl Into<String>) -> RichText {
    RichText::new(text).heading().strong()
}

pub fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::semibold(13.0)).strong()
}

pub fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).weak()
}

pub fn caption(text: impl Into<String>) -> RichText {
    RichText::new(text).font(CAPTION).weak()
}

pub fn mono(text: impl Into<String>) -> RichText {
    RichText::new(text).font(MONO)
}

/// One line, cut short with the whole in a tooltip.
pub fn elided(ui: &mut Ui, text: impl Into<WidgetText>) -> Response {
    ui.add(Label::new(text).truncate())
}

/// Text that wraps, and can be selected with the pointer. Tab passes it by.
pub fn prose(ui: &mut Ui, text: impl Into<WidgetText>) -> Response {
    let response = ui.add(Label::new(text).wrap().selectable(true));
    ui.memory_mut(|memory| memory.ignore_focus(response.id));
    response
}

pub fn icon(ui: &mut Ui, icon: Icon, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(14.0, 17.0), Sense::hover());
    paint_icon(ui, rect.center(), icon, color);
}

pub(super) fn paint_icon(ui: &Ui, center: egui::Pos2, icon: Icon, color: Color32) {
    // The icon font sits a point above the middle of its line.
    ui.painter().text(
        center + vec2(0.0, 1.0),
        Align2::CENTER_CENTER,
        char::from(icon),
        theme::icons(14.0),
        color,
    );
}
