//! Text styles, labels and icons.
//!
//! A style such as [`strong`] or [`muted`] masks any secret in its text, and returns egui's `RichText`. A
//! label such as [`prose`] or [`elided`] draws text, and decides what happens when it is too long.
//!
//! Masked text has the type [`Shown`], and [`Show`] is anything that can be turned into it.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{
    Align2, Color32, FontId, Galley, Label, Pos2, Response, RichText, Sense, TextWrapMode, Ui, WidgetText,
    pos2, vec2,
};
pub use lucide_icons::Icon;

use crate::base::redact::{Show, Shown};
use crate::window::theme::{self, BODY, CAPTION, MONO, SMALL_MONO, column, icon_size, text_size};

/// What a label takes: text that has been styled already, or plain text, which is then masked.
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

impl LabelText for LayoutJob {
    fn label_text(self) -> WidgetText {
        self.into()
    }
}

impl From<Shown> for WidgetText {
    fn from(text: Shown) -> Self {
        Self::from(&text)
    }
}

impl From<&Shown> for WidgetText {
    fn from(text: &Shown) -> Self {
        let text: &str = text;
        Self::from(text)
    }
}

/// Ordinary text. Every other style starts from this one, which does the masking.
pub fn body(text: impl Show) -> RichText {
    RichText::new(&*text.shown())
}

/// The largest style, for the title of a page.
pub fn title(text: impl Show) -> RichText {
    body(text).heading().strong()
}

/// A heading, between a title and the body in size.
pub fn heading(text: impl Show) -> RichText {
    body(text).font(theme::semibold(text_size::HEADING)).strong()
}

/// Semibold text in the strongest colour.
pub fn strong(text: impl Show) -> RichText {
    body(text).font(theme::semibold(text_size::BODY)).strong()
}

/// Text in the strongest colour, but not semibold.
pub fn bright(text: impl Show) -> RichText {
    body(text).strong()
}

pub fn muted(text: impl Show) -> RichText {
    body(text).weak()
}

/// Small, muted text.
pub fn caption(text: impl Show) -> RichText {
    body(text).font(CAPTION).weak()
}

pub fn mono(text: impl Show) -> RichText {
    body(text).font(MONO)
}

pub fn small_mono(text: impl Show) -> RichText {
    body(text).font(SMALL_MONO)
}

/// Shows one line of text. If it is too long, its end is cut off and a tooltip has all of it.
pub fn elided(ui: &mut Ui, text: impl LabelText) -> Response {
    ui.add(Label::new(text.label_text()).truncate())
}

/// Shows text that wraps, and that can be selected with the pointer. The Tab key skips it.
pub fn prose(ui: &mut Ui, text: impl LabelText) -> Response {
    let response = ui.add(Label::new(text.label_text()).wrap().selectable(true));
    ui.memory_mut(|memory| memory.ignore_focus(response.id));
    response
}

/// Shows text that wraps. It can't be selected, so a click on it goes to the row that it is in.
pub fn wrapped(ui: &mut Ui, text: impl LabelText) -> Response {
    ui.add(Label::new(text.label_text()).wrap())
}

/// Shows a name on one line. If it is too long, its middle is cut out and a tooltip has all of it.
pub fn name_label(ui: &mut Ui, name: impl Show, style: impl Fn(Shown) -> RichText) -> Response {
    let name = name.shown();
    let visible_name = cut_to_fit(ui, &name, ui.available_width(), &style);
    if visible_name == name {
        return ui.add(Label::new(style(visible_name)).extend());
    }

    let response = ui.add(Label::new(style(visible_name)).truncate());
    // A screen reader gets the whole name.
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_value(&*name));
    response.on_hover_text(name)
}

/// Shows a name, and after it a note such as its platform. The note gets only the room that the name leaves.
pub fn name_and_note(ui: &mut Ui, name: impl Show, note: RichText, style: impl Fn(Shown) -> RichText) {
    name_label(ui, name, style);
    if ui.available_width() > column::SLIVER {
        elided(ui, note);
    }
}

/// Returns `name`, with as much of its middle cut out as it takes to fit `max_width` in the given style. The
/// ends are kept because that is where the names of deployments and paths differ.
pub(super) fn cut_to_fit(ui: &Ui, name: &Shown, max_width: f32, style: impl Fn(Shown) -> RichText) -> Shown {
    const MAX_KEPT_CHARS: usize = 199;

    let fits = |text: Shown| unwrapped_galley(ui, style(text), BODY).size().x <= max_width;
    if fits(name.clone()) {
        return name.clone();
    }

    // `lengths` is 1, 2, 3 and so on, and a binary search counts how many of them fit. That count is also the
    // longest length that fits.
    let chars: Vec<char> = name.chars().collect();
    let lengths: Vec<usize> = (1..chars.len()).take(MAX_KEPT_CHARS).collect();
    let longest_that_fits = lengths.partition_point(|&length| fits(without_middle(&chars, length)));
    without_middle(&chars, longest_that_fits)
}

/// Keeps `kept_count` characters around an ellipsis: a third of them from the start, and the rest from the
/// end.
fn without_middle(chars: &[char], kept_count: usize) -> Shown {
    let start_count = kept_count / 3;
    let end_count = kept_count - start_count;

    let mut text = String::new();
    text.extend(&chars[..start_count]);
    text.push('…');
    text.extend(&chars[chars.len() - end_count..]);
    // The name is masked already. Unlike `Shown::new`, this doesn't mask text for merely looking random.
    Shown::id(text)
}

/// Lays text out without wrapping or cutting it. `fallback_font` is for text that has no font of its own.
pub(super) fn unwrapped_galley(ui: &Ui, text: impl Into<WidgetText>, fallback_font: FontId) -> Arc<Galley> {
    text.into()
        .into_galley(ui, Some(TextWrapMode::Extend), f32::INFINITY, fallback_font)
}

/// Paints laid-out text so that the middle of its left edge is at `left_center`.
pub(super) fn paint_galley(ui: &Ui, left_center: Pos2, galley: Arc<Galley>, color: Color32) {
    let top_left = pos2(left_center.x, left_center.y - galley.size().y / 2.0);
    ui.painter().galley(top_left, galley, color);
}

/// Shows an icon that takes the height of a line of text.
pub fn icon(ui: &mut Ui, icon: Icon, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(icon_size::ROW, icon_size::LINE), Sense::hover());
    paint_icon(ui, rect.center(), icon, color);
}

pub(super) fn paint_icon(ui: &Ui, center: Pos2, icon: Icon, color: Color32) {
    // The icon font sits a point above the middle of its line.
    let center = center + vec2(0.0, 1.0);
    ui.painter()
        .text(center, Align2::CENTER_CENTER, char::from(icon), theme::icons(icon_size::ROW), color);
}
