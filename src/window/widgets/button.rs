//! Buttons.

use egui::{
    Color32, Response, Role, Sense, Stroke, StrokeKind, TextWrapMode, Ui, WidgetInfo, WidgetText, pos2, vec2,
};

use super::focus::focus_ring;
use super::text::{Icon, body, paint_icon, with_middle_cut};
use crate::base::redact::{Show, Shown};
use crate::base::report::Tone;
use crate::window::theme::{
    self, CONTROL_HEIGHT, CONTROL_RADIUS, TEXT_HEIGHT, colors, column, icon_size, max_width, space, text_size,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Variant {
    Outlined,
    Filled(Tone),
    /// No fill until it is hovered.
    Quiet(Option<Tone>),
}

#[must_use]
pub struct Button {
    label: Shown,
    name: Option<Shown>,
    tooltip: Option<Shown>,
    icon: Option<Icon>,
    /// A chevron after the label.
    opens: bool,
    variant: Variant,
    shows_label: bool,
    is_small: bool,
    is_enabled: bool,
    width: f32,
}

impl Button {
    pub fn new(label: impl Show) -> Self {
        Self {
            label: label.shown(),
            name: None,
            tooltip: None,
            icon: None,
            opens: false,
            variant: Variant::Outlined,
            shows_label: true,
            is_small: false,
            is_enabled: true,
            width: 0.0,
        }
    }

    /// The label is its tooltip and its accessible name.
    pub fn icon_only(icon: Icon, label: impl Show) -> Self {
        Self { shows_label: false, ..Self::new(label).icon(icon).quiet() }
    }

    /// A small action beside a line of text.
    pub fn link(label: impl Show) -> Self {
        Self::new(label).toned(Tone::Accent).small()
    }

    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// For when several buttons have one label.
    pub fn name(self, name: impl Show) -> Self {
        Self { name: Some(name.shown()), ..self }
    }

    pub fn tooltip(self, tooltip: impl Show) -> Self {
        Self { tooltip: Some(tooltip.shown()), ..self }
    }

    pub fn filled(self, tone: Tone) -> Self {
        Self { variant: Variant::Filled(tone), ..self }
    }

    pub fn primary(self) -> Self {
        self.filled(Tone::Accent)
    }

    pub fn primary_if(self, is_primary: bool) -> Self {
        if is_primary { self.primary() } else { self }
    }

    pub fn quiet(self) -> Self {
        Self { variant: Variant::Quiet(None), ..self }
    }

    pub fn toned(self, tone: Tone) -> Self {
        Self { variant: Variant::Quiet(Some(tone)), ..self }
    }

    pub fn small(self) -> Self {
        Self { is_small: true, ..self }
    }

    pub fn opens(self) -> Self {
        Self { opens: true, ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    pub fn clicked(self, ui: &mut Ui) -> bool {
        self.show(ui).clicked()
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        const ICON: f32 = icon_size::ROW + space::SNUG;
        let is_enabled = self.is_enabled && ui.is_enabled();
        let (height, padding, size) = if self.is_small {
            (TEXT_HEIGHT, space::SNUG, text_size::SMALL)
        } else {
            (CONTROL_HEIGHT, space::INSET, text_size::BODY)
        };
        let extras = ICON * f32::from(u8::from(self.icon.is_some()) + u8::from(self.opens)) + 2.0 * padding;
        let font = if matches!(self.variant, Variant::Filled(_)) {
            theme::semibold(size)
        } else {
            egui::FontId::proportional(size)
        };
        let room = if self.width > 0.0 {
            self.width
        } else {
            ui.max_rect().width().clamp(column::CHOICE, max_width::LABEL)
        };
        let whole = if self.shows_label { self.label.clone() } else { Shown::default() };
        let label = with_middle_cut(ui, &whole, room - extras, |text| body(text).font(font.clone()));
        let galley =
            WidgetText::from(&label).into_galley(ui, Some(TextWrapMode::Extend), f32::INFINITY, font);
        let width = if self.shows_label { (galley.size().x + extras).max(self.width) } else { height };
        let sense = if is_enabled { Sense::click() } else { Sense::hover() };
        let (rect, response) = ui.allocate_exact_size(vec2(width, height), sense);
        let role = if self.opens { Role::ComboBox } else { Role::Button };
        response.widget_info(|| WidgetInfo {
            current_text_value: self.opens.then(|| self.label.to_string()),
            ..WidgetInfo::labeled(role, is_enabled, self.name.as_deref().unwrap_or(&self.label))
        });

        let (fill, outline, ink) = self.inks(ui, &response);
        ui.painter()
            .rect(rect, CONTROL_RADIUS, fill, Stroke::new(1.0, outline), StrokeKind::Inside);
        let spare = if self.opens { 0.0 } else { (width - extras - galley.size().x) / 2.0 };
        let mut left = rect.left() + padding + spare;
        if let Some(icon) = self.icon {
            paint_icon(
                ui,
                if self.shows_label {
                    pos2(left + icon_size::ROW / 2.0, rect.center().y)
                } else {
                    rect.center()
                },
                icon,
                ink,
            );
            left += ICON;
        }
        if self.opens {
            paint_icon(
                ui,
                pos2(rect.right() - padding - space::TIGHT, rect.center().y),
                Icon::ChevronDown,
                colors(ui).muted,
            );
        }
        ui.painter()
            .galley(pos2(left, rect.center().y - galley.size().y / 2.0), galley, ink);
        focus_ring(
            ui,
            &response,
            rect.expand(f32::from(u8::from(matches!(self.variant, Variant::Filled(_))))),
        );
        match self.tooltip {
            _ if label != self.label => response.on_hover_text(self.label),
            Some(tooltip) => response.on_hover_text(tooltip),
            None => response,
        }
    }

    /// The fill, the outline and the text.
    fn inks(&self, ui: &Ui, response: &Response) -> (Color32, Color32, Color32) {
        let (colors, clear) = (colors(ui), Color32::TRANSPARENT);
        let pressure =
            f32::from(u8::from(response.hovered()) + u8::from(response.is_pointer_button_down_on()));
        let shade = colors.strong.gamma_multiply(0.07 * pressure);
        match self.variant {
            Variant::Quiet(_) if !self.is_enabled => (clear, clear, colors.muted.gamma_multiply(0.5)),
            _ if !self.is_enabled => (clear, colors.hairline, colors.muted.gamma_multiply(0.6)),
            Variant::Filled(tone) => (tone.color(ui).blend(shade).blend(shade), clear, colors.canvas),
            Variant::Outlined => (ui.visuals().text_edit_bg_color().blend(shade), colors.edge, colors.strong),
            Variant::Quiet(tone) => (shade, clear, tone.map_or(colors.body, |tone| tone.color(ui))),
        }
    }
}

/// Copies on a click, and shows a tick until the pointer and the focus have left.
pub fn copy_button(ui: &mut Ui, button: Button, text: impl FnOnce() -> String) {
    let id = ui.next_auto_id().with("copied");
    let was_copied = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let response = button.icon(if was_copied { Icon::Check } else { Icon::Copy }).show(ui);
    if response.clicked() {
        ui.copy_text(text());
    }
    let is_copied = response.clicked() || (was_copied && (response.hovered() || response.has_focus()));
    if is_copied != was_copied {
        ui.data_mut(|data| data.insert_temp(id, is_copied));
        ui.request_repaint();
    }
}
