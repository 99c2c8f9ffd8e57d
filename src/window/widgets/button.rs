//! The window's button, which is built by chaining: `Button::new("Save").primary().clicked(ui)`.
//!
//! It paints itself in the theme's colours. A label that is too long is cut in the middle, and then a
//! tooltip shows all of it. A [`Tone`] picks a colour by its meaning, such as good or bad, and [`Shown`] is
//! text whose credentials are masked.

use std::sync::Arc;

use egui::{
    Color32, FontId, Galley, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2,
};

use super::focus::focus_ring;
use super::text::{Icon, body, cut_to_fit, paint_galley, paint_icon, unwrapped_galley};
use crate::base::redact::{Show, Shown};
use crate::base::report::Tone;
use crate::window::theme::{
    self, CONTROL_HEIGHT, CONTROL_RADIUS, TEXT_HEIGHT, colors, column, icon_size, max_width, space, text_size,
};

/// The width of an icon, with the gap between it and the label.
const ICON_WIDTH: f32 = icon_size::ROW + space::SNUG;
/// How much of the strong text colour shades a hovered button. Pressing the button adds as much again.
const SHADE_STEP: f32 = 0.07;

/// How much a button stands out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Outlined,
    Filled(Tone),
    /// The button has no outline, and no fill until it is hovered. The tone colours its text.
    Quiet(Tone),
}

/// The lengths that differ between a small button and a normal one.
#[derive(Clone, Copy)]
struct Size {
    height: f32,
    /// The space at each end.
    padding: f32,
    text_size: f32,
}

impl Size {
    const NORMAL: Self = Self { height: CONTROL_HEIGHT, padding: space::INSET, text_size: text_size::BODY };
    const SMALL: Self = Self { height: TEXT_HEIGHT, padding: space::SNUG, text_size: text_size::SMALL };
}

/// The colours of a button in its present state.
struct ButtonColors {
    fill: Color32,
    outline: Color32,
    text: Color32,
}

/// A button with a label, an icon or both.
#[must_use]
pub struct Button {
    label: Shown,
    /// What a screen reader calls the button, if that isn't its label.
    accessible_name: Option<Shown>,
    tooltip: Option<Shown>,
    icon: Option<Icon>,
    style: Style,
    size: Size,
    is_drop_down: bool,
    shows_label: bool,
    is_enabled: bool,
    /// The width that the caller asked for. At zero, the button is as wide as its content.
    width: f32,
}

impl Button {
    pub fn new(label: impl Show) -> Self {
        Self {
            label: label.shown(),
            accessible_name: None,
            tooltip: None,
            icon: None,
            style: Style::Outlined,
            size: Size::NORMAL,
            is_drop_down: false,
            shows_label: true,
            is_enabled: true,
            width: 0.0,
        }
    }

    /// A square button that shows only its icon. The label is its tooltip and its accessible name.
    pub fn icon_only(icon: Icon, label: impl Show) -> Self {
        Self { shows_label: false, ..Self::new(label).icon(icon).quiet() }
    }

    /// A small button in the accent colour, for an action beside a line of text.
    pub fn link(label: impl Show) -> Self {
        Self::new(label).toned(Tone::Accent).small()
    }

    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Sets what a screen reader calls the button. Use it when several buttons have the same label.
    pub fn accessible_name(self, name: impl Show) -> Self {
        Self { accessible_name: Some(name.shown()), ..self }
    }

    pub fn tooltip(self, tooltip: impl Show) -> Self {
        Self { tooltip: Some(tooltip.shown()), ..self }
    }

    pub fn filled(self, tone: Tone) -> Self {
        Self { style: Style::Filled(tone), ..self }
    }

    /// Fills the button with the accent colour, which marks a view's main action.
    pub fn primary(self) -> Self {
        self.filled(Tone::Accent)
    }

    pub fn primary_if(self, is_primary: bool) -> Self {
        if is_primary { self.primary() } else { self }
    }

    /// Leaves out the outline and the fill.
    pub fn quiet(self) -> Self {
        self.toned(Tone::Plain)
    }

    /// Leaves out the outline and the fill, and gives the text the tone's colour.
    pub fn toned(self, tone: Tone) -> Self {
        Self { style: Style::Quiet(tone), ..self }
    }

    pub fn small(self) -> Self {
        Self { size: Size::SMALL, ..self }
    }

    /// Marks a button that opens a menu. It gets a chevron, and a screen reader calls it a combo box.
    pub fn drop_down(self) -> Self {
        Self { is_drop_down: true, ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Shows the button, and returns whether it was clicked.
    pub fn clicked(self, ui: &mut Ui) -> bool {
        self.show(ui).clicked()
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        let is_enabled = self.is_enabled && ui.is_enabled();
        let visible_label = self.visible_label(ui);
        let galley = unwrapped_galley(ui, &visible_label, self.font());
        let width = if self.shows_label {
            (galley.size().x + self.width_around_label()).max(self.width)
        } else {
            self.size.height
        };

        let sense = if is_enabled { Sense::click() } else { Sense::hover() };
        let (rect, response) = ui.allocate_exact_size(vec2(width, self.size.height), sense);
        response.widget_info(|| self.widget_info(is_enabled));

        let spare_width = width - self.width_around_label() - galley.size().x;
        self.paint(ui, &response, rect, galley, spare_width);
        // The focus ring stands a little apart from a filled button, so that it shows against the fill.
        let ring_gap = if self.is_filled() { 1.0 } else { 0.0 };
        focus_ring(ui, &response, rect.expand(ring_gap));

        // A label that is cut or hidden takes the place of any other tooltip.
        if visible_label != self.label {
            return response.on_hover_text(self.label);
        }
        match self.tooltip {
            Some(tooltip) => response.on_hover_text(tooltip),
            None => response,
        }
    }

    fn is_filled(&self) -> bool {
        matches!(self.style, Style::Filled(_))
    }

    fn font(&self) -> FontId {
        if self.is_filled() {
            theme::semibold(self.size.text_size)
        } else {
            FontId::proportional(self.size.text_size)
        }
    }

    /// The width of everything but the label: the padding, the icon and the chevron.
    fn width_around_label(&self) -> f32 {
        let mut width = 2.0 * self.size.padding;
        if self.icon.is_some() {
            width += ICON_WIDTH;
        }
        if self.is_drop_down {
            width += ICON_WIDTH;
        }
        width
    }

    /// As much of the label as the button has room for.
    fn visible_label(&self, ui: &Ui) -> Shown {
        if !self.shows_label {
            return Shown::default();
        }
        // Without a width from the caller, the button may be as wide as its container, within the theme's
        // limits.
        let widest = if self.width > 0.0 {
            self.width
        } else {
            ui.max_rect().width().clamp(column::CHOICE, max_width::LABEL)
        };
        cut_to_fit(ui, &self.label, widest - self.width_around_label(), |text| body(text).font(self.font()))
    }

    /// What a screen reader is told of the button.
    fn widget_info(&self, is_enabled: bool) -> WidgetInfo {
        let name = self.accessible_name.as_deref().unwrap_or(&self.label);
        if !self.is_drop_down {
            return WidgetInfo::labeled(Role::Button, is_enabled, name);
        }
        WidgetInfo {
            current_text_value: Some(self.label.to_string()),
            ..WidgetInfo::labeled(Role::ComboBox, is_enabled, name)
        }
    }

    /// Paints the button in `rect`, which is wider than its content by `spare_width`.
    fn paint(&self, ui: &Ui, response: &Response, rect: Rect, label: Arc<Galley>, spare_width: f32) {
        let ButtonColors { fill, outline, text: text_color } = self.button_colors(ui, response);
        ui.painter()
            .rect(rect, CONTROL_RADIUS, fill, Stroke::new(1.0, outline), StrokeKind::Inside);

        // A drop-down's content starts at the left. Any other button centres its content.
        let middle = rect.center().y;
        let mut left = rect.left() + self.size.padding;
        if !self.is_drop_down {
            left += spare_width / 2.0;
        }

        if let Some(icon) = self.icon {
            let before_label = pos2(left + icon_size::ROW / 2.0, middle);
            let center = if self.shows_label { before_label } else { rect.center() };
            paint_icon(ui, center, icon, text_color);
            left += ICON_WIDTH;
        }
        if self.is_drop_down {
            let center = pos2(rect.right() - self.size.padding - space::TIGHT, middle);
            paint_icon(ui, center, Icon::ChevronDown, colors(ui).muted);
        }
        paint_galley(ui, pos2(left, middle), label, text_color);
    }

    fn button_colors(&self, ui: &Ui, response: &Response) -> ButtonColors {
        if !self.is_enabled {
            return self.disabled_colors(ui);
        }
        let colors = colors(ui);
        let shade = pointer_shade(ui, response);
        match self.style {
            Style::Outlined => ButtonColors {
                fill: ui.visuals().text_edit_bg_color().blend(shade),
                outline: colors.edge,
                text: colors.strong,
            },
            Style::Filled(tone) => ButtonColors {
                fill: tone.color(ui).blend(shade).blend(shade),
                outline: Color32::TRANSPARENT,
                text: colors.canvas,
            },
            Style::Quiet(tone) => {
                ButtonColors { fill: shade, outline: Color32::TRANSPARENT, text: tone.color(ui) }
            }
        }
    }

    fn disabled_colors(&self, ui: &Ui) -> ButtonColors {
        const QUIET_TEXT_OPACITY: f32 = 0.5;
        const TEXT_OPACITY: f32 = 0.6;

        let colors = colors(ui);
        let (outline, text_opacity) = match self.style {
            Style::Quiet(_) => (Color32::TRANSPARENT, QUIET_TEXT_OPACITY),
            Style::Outlined | Style::Filled(_) => (colors.hairline, TEXT_OPACITY),
        };
        ButtonColors { fill: Color32::TRANSPARENT, outline, text: colors.muted.gamma_multiply(text_opacity) }
    }
}

/// The translucent colour that shows that a button is hovered or pressed.
fn pointer_shade(ui: &Ui, response: &Response) -> Color32 {
    let mut opacity = 0.0;
    if response.hovered() {
        opacity += SHADE_STEP;
    }
    if response.is_pointer_button_down_on() {
        opacity += SHADE_STEP;
    }
    colors(ui).strong.gamma_multiply(opacity)
}

/// Shows a button that copies `text` to the clipboard. After a click its icon is a tick, until both the
/// pointer and the focus have left it.
pub fn copy_button(ui: &mut Ui, button: Button, text: impl FnOnce() -> String) {
    let memory_id = ui.next_auto_id().with("copied");
    let shows_tick = ui.data(|data| data.get_temp(memory_id)).unwrap_or(false);

    let icon = if shows_tick { Icon::Check } else { Icon::Copy };
    let response = button.icon(icon).show(ui);
    if response.clicked() {
        ui.copy_text(text());
    }

    let keeps_tick = shows_tick && (response.hovered() || response.has_focus());
    let will_show_tick = response.clicked() || keeps_tick;
    if will_show_tick != shows_tick {
        ui.data_mut(|data| data.insert_temp(memory_id, will_show_tick));
        ui.request_repaint();
    }
}
