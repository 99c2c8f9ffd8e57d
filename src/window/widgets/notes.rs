//! Ways of saying something: badges, notes, callouts and empty states.

use egui::{Align, Color32, Frame, Layout, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use super::text::{Icon, body, elided, icon, muted, prose, strong};
use crate::base::redact::{Show, Shown};
use crate::base::report::Tone;
use crate::window::theme::{
    self, BADGE_HEIGHT, CAPTION, CARD_RADIUS, CONTROL_RADIUS, SMALL, colors, column, icon_size, max_width,
    padding, room_for, space, text_size,
};

impl Tone {
    pub fn icon(self) -> Icon {
        match self {
            Self::Plain | Self::Neutral | Self::Accent => Icon::Info,
            Self::Good => Icon::CircleCheck,
            Self::Warn => Icon::TriangleAlert,
            Self::Bad => Icon::CircleX,
        }
    }
}

/// A neutral one is only outlined, so that nobody reads "unknown" as a verdict.
pub fn badge(ui: &mut Ui, tone: Tone, text: impl Show) -> Response {
    let text = &*text.shown();
    let galley = ui.painter().layout_no_wrap(text.to_owned(), CAPTION, tone.color(ui));
    let (rect, response) =
        ui.allocate_exact_size(vec2(galley.size().x + 2.0 * space::SNUG, BADGE_HEIGHT), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    let (fill, outline) = if tone == Tone::Neutral {
        (Color32::TRANSPARENT, colors(ui).edge)
    } else {
        (tone.tint(ui), Color32::TRANSPARENT)
    };
    ui.painter()
        .rect(rect, CONTROL_RADIUS, fill, Stroke::new(1.0, outline), StrokeKind::Inside);
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, tone.color(ui));
    response
}

fn after_icon<R>(ui: &mut Ui, symbol: Icon, tone: Tone, content: impl FnOnce(&mut Ui) -> R) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing = vec2(space::SNUG, space::TIGHT);
        icon(ui, symbol, tone.color(ui));
        ui.vertical(content);
    });
}

/// An icon and a sentence.
pub fn note(ui: &mut Ui, tone: Tone, text: impl Show) {
    let tone = if tone == Tone::Plain { Tone::Neutral } else { tone };
    let color =
        if matches!(tone, Tone::Bad | Tone::Warn | Tone::Neutral) { tone.color(ui) } else { colors(ui).body };
    after_icon(ui, tone.icon(), tone, |ui| prose(ui, body(text).color(color)));
}

/// What is being waited for.
pub fn progress(ui: &mut Ui, label: &str) {
    ui.add(egui::Spinner::new().size(text_size::SMALL));
    elided(ui, muted(label).font(SMALL));
}

/// A note on a tint.
#[must_use]
pub struct Callout {
    icon: Icon,
    tone: Tone,
    text: Shown,
}

impl Callout {
    pub fn new(tone: Tone, text: impl Show) -> Self {
        Self { icon: tone.icon(), tone, text: text.shown() }
    }

    pub fn show(self, ui: &mut Ui) {
        self.show_with(ui, |_| ());
    }

    /// `more` goes under the text.
    pub fn show_with<R>(self, ui: &mut Ui, more: impl FnOnce(&mut Ui) -> R) {
        let frame = Frame::new().fill(self.tone.tint(ui)).corner_radius(CARD_RADIUS);
        frame.inner_margin(padding(space::INSET, space::GROUP)).show(ui, |ui| {
            ui.set_width(ui.available_width());
            after_icon(ui, self.icon, self.tone, |ui| {
                prose(ui, body(self.text).color(colors(ui).strong));
                more(ui)
            });
        });
    }
}

/// Centred in what is left of its `Ui`. Where there is little height, the icon is left out.
#[must_use]
pub struct EmptyState<'a> {
    icon: Icon,
    heading: &'a str,
    sentence: &'a str,
}

impl<'a> EmptyState<'a> {
    pub fn new(icon: Icon, heading: &'a str, sentence: &'a str) -> Self {
        Self { icon, heading, sentence }
    }

    pub fn show(self, ui: &mut Ui) {
        self.show_with(ui, |_| ());
    }

    /// `action` goes under the sentence.
    pub fn show_with<R>(self, ui: &mut Ui, action: impl FnOnce(&mut Ui) -> R) {
        let room = ui.available_rect_before_wrap().intersect(ui.clip_rect());
        let has_icon = room.height() > room_for::EMPTY_STATE_ICON;
        let id = ui.scope_id().with(("empty state", self.heading));
        let height: f32 = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let top = room.top() + ((room.height() - height) * 0.42).max(space::TIGHT).round();
        let widest = if has_icon { max_width::EMPTY_STATE } else { max_width::LOW_EMPTY_STATE };
        let width = (room.width() - space::SECTION).clamp(column::WORD, widest);
        let corner = egui::pos2(room.center().x - width / 2.0, top);
        let rect = egui::Rect::from_min_size(corner, vec2(width, (room.bottom() - top).max(0.0)));
        let builder = egui::UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Center));
        let shown = ui.scope_builder(builder, |ui| {
            ui.spacing_mut().item_spacing.y = space::SNUG;
            if has_icon {
                let (_, rect) =
                    ui.allocate_space(vec2(0.0, space::TIGHT) + egui::Vec2::splat(2.0 * icon_size::LARGE));
                ui.painter().circle_filled(rect.center(), icon_size::LARGE, colors(ui).field);
                paint_icon_large(ui, rect.center(), self.icon);
            }
            ui.label(strong(self.heading));
            ui.add(egui::Label::new(muted(self.sentence)).wrap());
            action(ui)
        });
        let measured = shown.response.rect.height();
        if (measured - height).abs() > 1.0 {
            ui.data_mut(|data| data.insert_temp(id, measured));
            ui.request_discard("an empty state is centred once its height is known");
        }
    }
}

fn paint_icon_large(ui: &Ui, center: egui::Pos2, symbol: Icon) {
    ui.painter().text(
        center,
        egui::Align2::CENTER_CENTER,
        char::from(symbol),
        theme::icons(icon_size::LARGE),
        colors(ui).muted,
    );
}
