//! Ways of saying something: badges, notes, callouts and empty states.

use egui::{
    Align, Color32, Frame, Layout, Margin, Response, RichText, Role, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo, vec2,
};

use super::{Icon, icon, muted, prose, strong};
use crate::gui::theme::{self, CAPTION, CARD_RADIUS, CONTROL_RADIUS, Tone, colors};

impl Tone {
    pub fn icon(self) -> Icon {
        match self {
            Self::Neutral | Self::Accent => Icon::Info,
            Self::Good => Icon::CircleCheck,
            Self::Warn => Icon::TriangleAlert,
            Self::Bad => Icon::CircleX,
        }
    }
}

/// A neutral one is only outlined, so that nobody reads "unknown" as a verdict.
pub fn badge(ui: &mut Ui, tone: Tone, text: &str) -> Response {
    let galley = ui.painter().layout_no_wrap(text.to_owned(), CAPTION, tone.color(ui));
    let (rect, response) = ui.allocate_exact_size(vec2(galley.size().x + 12.0, 18.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    let (fill, outline) = if tone == Tone::Neutral {
        (Color32::TRANSPARENT, colors(ui).edge)
    } else {
        (tone.tint(ui), Color32::TRANSPARENT)
    };
    ui.painter().rect(rect, CONTROL_RADIUS, fill, Stroke::new(1.0, outline), StrokeKind::Inside);
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, tone.color(ui));
    response
}

fn after_icon(ui: &mut Ui, symbol: Icon, tone: Tone, content: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 4.0);
        icon(ui, symbol, tone.color(ui));
        ui.vertical(content);
    });
}

/// An icon and a sentence.
pub fn note(ui: &mut Ui, tone: Tone, text: &str) {
    let color =
        if matches!(tone, Tone::Bad | Tone::Warn | Tone::Neutral) { tone.color(ui) } else { colors(ui).body };
    after_icon(ui, tone.icon(), tone, |ui| drop(prose(ui, RichText::new(text).color(color))));
}

/// A note on a tint, with `more` under its text.
pub fn callout(ui: &mut Ui, tone: Tone, text: &str, more: impl FnOnce(&mut Ui)) {
    tinted(ui, tone.icon(), tone, text, more);
}

/// A callout for what blocks Resume. Its icon sets it apart from an error.
pub fn blocker(ui: &mut Ui, text: &str, more: impl FnOnce(&mut Ui)) {
    tinted(ui, Icon::Ban, Tone::Bad, text, more);
}

fn tinted(ui: &mut Ui, symbol: Icon, tone: Tone, text: &str, more: impl FnOnce(&mut Ui)) {
    let frame =
        Frame::new().fill(tone.tint(ui)).corner_radius(CARD_RADIUS).inner_margin(Margin::symmetric(10, 8));
    frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        after_icon(ui, symbol, tone, |ui| {
            prose(ui, RichText::new(text).color(colors(ui).strong));
            more(ui);
        });
    });
}

/// Centred in what is left of `ui`. Where there is little height, the icon is left out.
pub fn empty_state(ui: &mut Ui, symbol: Icon, heading: &str, sentence: &str, action: impl FnOnce(&mut Ui)) {
    let room = ui.available_rect_before_wrap().intersect(ui.clip_rect());
    let has_icon = room.height() > 200.0;
    let id = ui.scope_id().with(("empty state", heading));
    let height: f32 = ui.data(|data| data.get_temp(id)).unwrap_or(80.0);
    let top = room.top() + ((room.height() - height) * 0.42).max(4.0).round();
    let width = (room.width() - 24.0).clamp(40.0, if has_icon { 360.0 } else { 640.0 });
    let rect = egui::Rect::from_min_size(
        egui::pos2(room.center().x - width / 2.0, top),
        vec2(width, room.bottom() - top),
    );
    let shown = ui.scope_builder(
        egui::UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Center)),
        |ui| {
            ui.spacing_mut().item_spacing.y = 6.0;
            if has_icon {
                let (rect, _) = ui.allocate_exact_size(vec2(40.0, 44.0), Sense::hover());
                ui.painter().circle_filled(rect.center(), 20.0, colors(ui).field);
                paint_icon_large(ui, rect.center(), symbol);
            }
            ui.label(strong(heading));
            ui.add(egui::Label::new(muted(sentence)).wrap());
            action(ui);
        },
    );
    let measured = shown.response.rect.height();
    if (measured - height).abs() > 1.0 {
        ui.data_mut(|data| data.insert_temp(id, measured));
        ui.request_discard("an empty state is centred once its height is known");
    }
}

fn paint_icon_large(ui: &Ui, center: egui::Pos2, symbol: Icon) {
    ui.painter().text(
        center,
        egui::Align2::CENTER_CENTER,
        char::from(symbol),
        theme::icons(20.0),
        colors(ui).muted,
    );
}
