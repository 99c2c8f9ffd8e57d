//! A row of tabs. Each has a label, and may have an icon before it and a count after it. The current tab is
//! underlined.

use std::sync::Arc;

use egui::{Color32, Galley, Rect, Response, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use super::focus::focus_ring;
use super::text::{Icon, paint_galley, paint_icon};
use crate::base::report::Tone;
use crate::window::theme::{self, BADGE_HEIGHT, CAPTION, colors, icon_size, space, stroke, text_size};

/// The space at each end of a tab.
const PADDING: f32 = space::INSET;

/// Shows tabs as high as the row that they are in, and returns the value of the one that was clicked.
pub fn tabs<'a, T: PartialEq>(
    ui: &mut Ui,
    current: Option<T>,
    tabs: impl IntoIterator<Item = Tab<'a, T>>,
) -> Option<T> {
    let height = ui.available_height();
    let outer_spacing = ui.spacing().item_spacing.x;
    ui.spacing_mut().item_spacing.x = 0.0;

    let mut clicked = None;
    for tab in tabs {
        let is_current = current.as_ref() == Some(&tab.value);
        if tab.show(ui, height, is_current).clicked() && clicked.is_none() {
            clicked = Some(tab.value);
        }
    }

    ui.spacing_mut().item_spacing.x = outer_spacing;
    clicked
}

/// One tab.
pub struct Tab<'a, T> {
    /// What [`tabs`] returns when this tab is clicked.
    pub value: T,
    label: &'a str,
    tooltip: &'a str,
    icon: Option<Icon>,
    count: usize,
    count_tone: Tone,
}

impl<'a, T> Tab<'a, T> {
    pub fn new(value: T, label: &'a str, tooltip: &'a str) -> Self {
        Self { value, label, tooltip, icon: None, count: 0, count_tone: Tone::Neutral }
    }

    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Adds a count after the label, unless it is zero.
    pub fn count(self, count: usize, tone: Tone) -> Self {
        Self { count, count_tone: tone, ..self }
    }

    fn show(&self, ui: &mut Ui, height: f32, is_current: bool) -> Response {
        let font = theme::semibold(text_size::BODY);
        let label = ui.painter().layout_no_wrap(self.label.into(), font, Color32::PLACEHOLDER);
        let pill = CountPill::lay_out(ui, self.count, self.count_tone);

        let mut label_indent = PADDING;
        if self.icon.is_some() {
            label_indent += icon_size::ROW + space::SNUG;
        }
        let mut width = label_indent + label.size().x + PADDING;
        if let Some(pill) = &pill {
            width += pill.width + space::SNUG;
        }
        let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_current, self.label));

        let colors = colors(ui);
        let middle = rect.center().y;
        let text_color = if is_current || response.hovered() { colors.strong } else { colors.muted };
        paint_galley(ui, pos2(rect.left() + label_indent, middle), label, text_color);
        if let Some(icon) = self.icon {
            let icon_color = if is_current { colors.accent } else { text_color };
            paint_icon(ui, pos2(rect.left() + PADDING + icon_size::ROW / 2.0, middle), icon, icon_color);
        }
        if let Some(pill) = pill {
            pill.paint(ui, rect, text_color);
        }
        if is_current {
            paint_underline(ui, rect);
        }

        focus_ring(ui, &response, rect.shrink2(vec2(space::HAIR, space::SNUG)));
        response.on_hover_text(self.tooltip)
    }
}

/// A tab's count, on a rounded tint.
struct CountPill {
    number: Arc<Galley>,
    tone: Tone,
    width: f32,
}

impl CountPill {
    /// Returns `None` for a count of zero, which isn't shown.
    fn lay_out(ui: &Ui, count: usize, tone: Tone) -> Option<Self> {
        if count == 0 {
            return None;
        }
        let number = ui.painter().layout_no_wrap(count.to_string(), CAPTION, tone.color(ui));
        let width = number.size().x.max(space::SNUG) + 2.0 * space::SNUG;
        Some(Self { number, tone, width })
    }

    /// Paints the pill at the right end of `tab`.
    fn paint(self, ui: &Ui, tab: Rect, text_color: Color32) {
        let center = pos2(tab.right() - PADDING - self.width / 2.0, tab.center().y);
        let pill = Rect::from_center_size(center, vec2(self.width, BADGE_HEIGHT));
        ui.painter().rect_filled(pill, BADGE_HEIGHT / 2.0, self.tone.tint(ui));
        ui.painter()
            .galley(pill.center() - self.number.size() / 2.0, self.number, text_color);
    }
}

fn paint_underline(ui: &Ui, tab: Rect) {
    let top_left = pos2(tab.left() + PADDING, tab.bottom() - stroke::BAR);
    let bottom_right = pos2(tab.right() - PADDING, tab.bottom());
    let underline = Rect::from_min_max(top_left, bottom_right);
    ui.painter().rect_filled(underline, stroke::BAR / 2.0, colors(ui).accent);
}
