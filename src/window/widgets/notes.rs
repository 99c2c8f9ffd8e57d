//! Widgets that tell the user something: badges, notes, callouts and empty states.
//!
//! Most take a `Tone`, such as good, warning or bad, which sets their colour and their icon.

use egui::{
    Align, Align2, Color32, Frame, Label, Layout, Rect, Response, Role, Sense, Spinner, Stroke, StrokeKind,
    Ui, UiBuilder, WidgetInfo, pos2, vec2,
};

use super::text::{Icon, body, elided, icon, muted, prose, strong};
use crate::base::redact::{Show, Shown};
use crate::base::report::Tone;
use crate::window::theme::{
    self, BADGE_HEIGHT, CAPTION, CARD_RADIUS, CONTROL_RADIUS, SMALL, colors, column, icon_size, max_width,
    padding, room_for, space, text_size,
};

impl Tone {
    /// The icon that says the same as the tone's colour.
    pub fn icon(self) -> Icon {
        match self {
            Self::Plain | Self::Neutral | Self::Accent => Icon::Info,
            Self::Good => Icon::CircleCheck,
            Self::Warn => Icon::TriangleAlert,
            Self::Bad => Icon::CircleX,
        }
    }
}

/// Shows a word or two on a tint. A neutral badge is only outlined, so that nobody reads "unknown" as a
/// verdict.
pub fn badge(ui: &mut Ui, tone: Tone, text: impl Show) -> Response {
    let text = text.shown();
    let galley = ui.painter().layout_no_wrap(text.to_string(), CAPTION, tone.color(ui));
    let size = vec2(galley.size().x + 2.0 * space::SNUG, BADGE_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &text));

    let is_neutral = tone == Tone::Neutral;
    let fill = if is_neutral { Color32::TRANSPARENT } else { tone.tint(ui) };
    let outline = if is_neutral { colors(ui).edge } else { Color32::TRANSPARENT };
    ui.painter()
        .rect(rect, CONTROL_RADIUS, fill, Stroke::new(1.0, outline), StrokeKind::Inside);
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, tone.color(ui));
    response
}

/// Shows a sentence after its tone's icon. A plain note looks the same as a neutral one.
pub fn note(ui: &mut Ui, tone: Tone, text: impl Show) {
    let tone = if tone == Tone::Plain { Tone::Neutral } else { tone };
    let text_color = match tone {
        Tone::Bad | Tone::Warn | Tone::Neutral => tone.color(ui),
        Tone::Good | Tone::Accent | Tone::Plain => colors(ui).body,
    };
    after_tone_icon(ui, tone, |ui| {
        prose(ui, body(text).color(text_color));
    });
}

/// Shows a tone's icon, and `content` as a column to the right of it.
fn after_tone_icon(ui: &mut Ui, tone: Tone, content: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing = vec2(space::SNUG, space::TIGHT);
        icon(ui, tone.icon(), tone.color(ui));
        ui.vertical(content);
    });
}

/// Shows a spinner, and a label that says what the user is waiting for.
pub fn progress(ui: &mut Ui, label: &str) {
    ui.add(Spinner::new().size(text_size::SMALL));
    elided(ui, muted(label).font(SMALL));
}

/// A note that stands out, in a tinted box of the full width.
#[must_use]
pub struct Callout {
    tone: Tone,
    text: Shown,
}

impl Callout {
    pub fn new(tone: Tone, text: impl Show) -> Self {
        Self { tone, text: text.shown() }
    }

    pub fn show(self, ui: &mut Ui) {
        self.show_with(ui, |_| ());
    }

    /// Shows the callout with `details` under its text.
    pub fn show_with<R>(self, ui: &mut Ui, details: impl FnOnce(&mut Ui) -> R) {
        let frame = Frame::new()
            .fill(self.tone.tint(ui))
            .corner_radius(CARD_RADIUS)
            .inner_margin(padding(space::INSET, space::GROUP));
        frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            after_tone_icon(ui, self.tone, |ui| {
                prose(ui, body(self.text).color(colors(ui).strong));
                details(ui);
            });
        });
    }
}

/// What a place shows while it has no content, such as "No matches". It is centred in the space that is left.
/// Where that space is low, the icon is left out.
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

    /// Shows the empty state with `action`, which is usually a button, under its sentence.
    pub fn show_with<R>(self, ui: &mut Ui, action: impl FnOnce(&mut Ui) -> R) {
        let room = ui.available_rect_before_wrap().intersect(ui.clip_rect());
        let has_icon = room.height() > room_for::EMPTY_STATE_ICON;
        let widest = if has_icon { max_width::EMPTY_STATE } else { max_width::LOW_EMPTY_STATE };

        // The height is known only after drawing, so centring goes by the height of the previous pass.
        let memory_id = ui.scope_id().with(("empty state", self.heading));
        let previous_height: f32 = ui.data(|data| data.get_temp(memory_id)).unwrap_or_default();
        let rect = centred_column(room, widest, previous_height);

        let builder = UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Center));
        let drawn = ui.scope_builder(builder, |ui| {
            ui.spacing_mut().item_spacing.y = space::SNUG;
            if has_icon {
                icon_on_disc(ui, self.icon);
            }
            ui.label(strong(self.heading));
            ui.add(Label::new(muted(self.sentence)).wrap());
            action(ui)
        });

        let height = drawn.response.rect.height();
        if (height - previous_height).abs() > 1.0 {
            ui.data_mut(|data| data.insert_temp(memory_id, height));
            ui.request_discard("an empty state is centred once its height is known");
        }
    }
}

/// The part of `room` in which content of the given height ends up a little above the middle. It reaches down
/// to the bottom of `room`, in case the content has grown.
fn centred_column(room: Rect, widest: f32, content_height: f32) -> Rect {
    /// The share of the spare height that goes above the content.
    const SHARE_ABOVE: f32 = 0.42;

    let spare_height = room.height() - content_height;
    let top = room.top() + (spare_height * SHARE_ABOVE).max(space::TIGHT).round();
    let height = (room.bottom() - top).max(0.0);
    let width = (room.width() - space::SECTION).clamp(column::WORD, widest);
    Rect::from_min_size(pos2(room.center().x - width / 2.0, top), vec2(width, height))
}

fn icon_on_disc(ui: &mut Ui, icon: Icon) {
    let radius = icon_size::LARGE;
    let (_, rect) = ui.allocate_space(vec2(2.0 * radius, 2.0 * radius + space::TIGHT));
    ui.painter().circle_filled(rect.center(), radius, colors(ui).field);

    let font = theme::icons(icon_size::LARGE);
    ui.painter()
        .text(rect.center(), Align2::CENTER_CENTER, char::from(icon), font, colors(ui).muted);
}
