//! The type scale.

use egui::{Align2, Color32, Label, Response, RichText, Sense, TextWrapMode, Ui, WidgetText, vec2};
pub use lucide_icons::Icon;

use crate::base::redact::Shown;
use crate::window::theme::{self, BODY, CAPTION, MONO, SMALL_MONO, column, icon_size, text_size};

impl From<Shown> for WidgetText {
    fn from(text: Shown) -> Self {
        (*text).into()
    }
}

impl From<&Shown> for WidgetText {
    fn from(text: &Shown) -> Self {
        (**text).into()
    }
}

pub fn title(text: impl ToString) -> RichText {
    RichText::new(text.to_string()).heading().strong()
}

pub fn heading(text: impl ToString) -> RichText {
    RichText::new(text.to_string()).font(theme::semibold(text_size::HEADING)).strong()
}

pub fn strong(text: impl ToString) -> RichText {
    RichText::new(text.to_string()).font(theme::semibold(text_size::BODY)).strong()
}

/// In the strongest colour, but not bold.
pub fn bright(text: impl ToString) -> RichText {
    RichText::new(text.to_string()).strong()
}

pub fn muted(text: impl ToString) -> RichText {
    RichText::new(text.to_string()).weak()
}

pub fn caption(text: impl ToString) -> RichText {
    RichText::new(text.to_string()).font(CAPTION).weak()
}

pub fn mono(text: impl ToString) -> RichText {
    RichText::new(text.to_string()).font(MONO)
}

pub fn small_mono(text: impl ToString) -> RichText {
    RichText::new(text.to_string()).font(SMALL_MONO)
}

/// A name that gives way in its middle, because deployments differ at their ends, where the region is.
pub fn name_label(ui: &mut Ui, name: &str, style: impl Fn(String) -> RichText) -> Response {
    let width = |ui: &Ui, text: String| {
        WidgetText::from(style(text))
            .into_galley(ui, Some(TextWrapMode::Extend), f32::INFINITY, BODY)
            .size()
            .x
    };
    let room = ui.available_width();
    if width(ui, name.to_owned()) <= room {
        return ui.add(Label::new(style(name.to_owned())).extend());
    }
    let chars: Vec<_> = name.chars().collect();
    let cut = |kept: usize| {
        let (head, tail) = (&chars[..kept / 3], &chars[chars.len() - (kept - kept / 3)..]);
        head.iter().chain(&['…']).chain(tail).collect::<String>()
    };
    let lengths: Vec<_> = (1..chars.len().min(200)).collect();
    let kept = lengths.partition_point(|kept| width(ui, cut(*kept)) <= room);
    let response = ui.add(Label::new(style(cut(kept))).truncate());
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_value(name));
    response.on_hover_text(name)
}

/// A name, and after it a note such as its platform. The name gives way last.
pub fn name_and_note(ui: &mut Ui, name: &str, note: RichText, style: impl Fn(String) -> RichText) {
    name_label(ui, name, style);
    if ui.available_width() > column::SLIVER {
        elided(ui, note);
    }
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
    let (rect, _) = ui.allocate_exact_size(vec2(icon_size::ROW, icon_size::LINE), Sense::hover());
    paint_icon(ui, rect.center(), icon, color);
}

pub(super) fn paint_icon(ui: &Ui, center: egui::Pos2, icon: Icon, color: Color32) {
    // The icon font sits a point above the middle of its line.
    ui.painter().text(
        center + vec2(0.0, 1.0),
        Align2::CENTER_CENTER,
        char::from(icon),
        theme::icons(icon_size::ROW),
        color,
    );
}
