//! The type scale.

use egui::{Align2, Color32, Label, Response, RichText, Sense, TextWrapMode, Ui, WidgetText, vec2};
pub use lucide_icons::Icon;

use crate::base::redact::{Show, Shown};
use crate::window::theme::{self, BODY, CAPTION, MONO, SMALL_MONO, column, icon_size, text_size};

/// What a label takes: text that one of the functions below has styled, or any text, which is then masked.
pub trait LabelText {
    fn label_text(self) -> WidgetText;
}

impl<T: Show> LabelText for T {
    fn label_text(self) -> WidgetText {
        body(self).into()
    }
}

impl LabelText for RichText {
    fn label_text(self) -> WidgetText {
        self.into()
    }
}

impl LabelText for egui::text::LayoutJob {
    fn label_text(self) -> WidgetText {
        self.into()
    }
}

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

pub fn body(text: impl Show) -> RichText {
    RichText::new(&*text.shown())
}

pub fn title(text: impl Show) -> RichText {
    body(text).heading().strong()
}

pub fn heading(text: impl Show) -> RichText {
    body(text).font(theme::semibold(text_size::HEADING)).strong()
}

pub fn strong(text: impl Show) -> RichText {
    body(text).font(theme::semibold(text_size::BODY)).strong()
}

/// In the strongest colour, but not bold.
pub fn bright(text: impl Show) -> RichText {
    body(text).strong()
}

pub fn muted(text: impl Show) -> RichText {
    body(text).weak()
}

pub fn caption(text: impl Show) -> RichText {
    body(text).font(CAPTION).weak()
}

pub fn mono(text: impl Show) -> RichText {
    body(text).font(MONO)
}

pub fn small_mono(text: impl Show) -> RichText {
    body(text).font(SMALL_MONO)
}

/// `name`, or as much of its two ends as fits. Deployments and paths differ at their ends.
pub(super) fn with_middle_cut(ui: &Ui, name: &Shown, room: f32, style: impl Fn(Shown) -> RichText) -> Shown {
    let fits = |text: Shown| {
        let galley =
            WidgetText::from(style(text)).into_galley(ui, Some(TextWrapMode::Extend), f32::INFINITY, BODY);
        galley.size().x <= room
    };
    if fits(name.clone()) {
        return name.clone();
    }
    let chars: Vec<_> = name.chars().collect();
    let cut = |kept: usize| {
        let (head, tail) = (&chars[..kept / 3], &chars[chars.len() - (kept - kept / 3)..]);
        Shown::id(String::from_iter(head.iter().chain(&['…']).chain(tail)))
    };
    let lengths: Vec<_> = (1..chars.len().min(200)).collect();
    cut(lengths.partition_point(|kept| fits(cut(*kept))))
}

/// A name on one line. If it is cut, a tooltip has all of it.
pub fn name_label(ui: &mut Ui, name: impl Show, style: impl Fn(Shown) -> RichText) -> Response {
    let name = name.shown();
    let shown = with_middle_cut(ui, &name, ui.available_width(), &style);
    if shown == name {
        return ui.add(Label::new(style(shown)).extend());
    }
    let response = ui.add(Label::new(style(shown)).truncate());
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_value(&*name));
    response.on_hover_text(name)
}

/// A name, and after it a note such as its platform. The name gives way last.
pub fn name_and_note(ui: &mut Ui, name: impl Show, note: RichText, style: impl Fn(Shown) -> RichText) {
    name_label(ui, name, style);
    if ui.available_width() > column::SLIVER {
        elided(ui, note);
    }
}

/// One line, cut short with the whole in a tooltip.
pub fn elided(ui: &mut Ui, text: impl LabelText) -> Response {
    ui.add(Label::new(text.label_text()).truncate())
}

/// Text that wraps, and can be selected with the pointer. Tab passes it by.
pub fn prose(ui: &mut Ui, text: impl LabelText) -> Response {
    let response = ui.add(Label::new(text.label_text()).wrap().selectable(true));
    ui.memory_mut(|memory| memory.ignore_focus(response.id));
    response
}

/// Text that wraps, and leaves clicks to the row that it is in.
pub fn wrapped(ui: &mut Ui, text: impl LabelText) -> Response {
    ui.add(Label::new(text.label_text()).wrap())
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
