//! Controls that choose: boxes, radios, segments and tabs.

use egui::{
    Color32, Rect, Response, Role, Sense, Stroke, StrokeKind, TextWrapMode, Ui, WidgetInfo, WidgetText, pos2,
    vec2,
};

use super::focus::focus_ring;
use super::text::{Icon, paint_icon, strong};
use crate::base::report::Tone;
use crate::window::theme::{
    self, BADGE_HEIGHT, BODY, CAPTION, CONTROL_HEIGHT, CONTROL_RADIUS, MARK, TICK, colors, column, icon_size,
    space, stroke, text_size,
};

const LABEL_START: f32 = MARK + space::GROUP;

/// A square with an optional label after it. Returns the response and the square.
fn marked(ui: &mut Ui, label: WidgetText, info: impl Fn() -> WidgetInfo) -> (Response, Rect) {
    let galley = label.into_galley(
        ui,
        Some(TextWrapMode::Truncate),
        (ui.available_width() - LABEL_START).max(column::WORD),
        BODY,
    );
    let width = if galley.is_empty() { MARK } else { LABEL_START + galley.size().x };
    let (rect, response) = ui.allocate_exact_size(vec2(width, CONTROL_HEIGHT), Sense::click());
    response.widget_info(info);
    ui.painter().galley(
        pos2(rect.left() + LABEL_START, rect.center().y - galley.size().y / 2.0),
        galley,
        colors(ui).body,
    );
    let square = Rect::from_center_size(pos2(rect.left() + MARK / 2.0, rect.center().y), vec2(MARK, MARK));
    focus_ring(ui, &response, square.expand(stroke::RING));
    (response, square)
}

fn paint_empty(ui: &Ui, response: &Response, square: Rect, radius: u8) {
    let outline = colors(ui).muted.gamma_multiply(if response.hovered() { 1.0 } else { 0.65 });
    ui.painter().rect(
        square,
        radius,
        ui.visuals().text_edit_bg_color(),
        Stroke::new(1.0, outline),
        StrokeKind::Inside,
    );
}

#[must_use]
pub struct Checkbox<'a> {
    name: &'a str,
    label: WidgetText,
    /// Some of what it stands for is on, and some is off.
    is_mixed: bool,
}

impl<'a> Checkbox<'a> {
    pub fn new(name: &'a str) -> Self {
        Self { name, label: name.into(), is_mixed: false }
    }

    /// What is drawn beside it, where that is not its accessible name.
    pub fn label(self, label: impl Into<WidgetText>) -> Self {
        Self { label: label.into(), ..self }
    }

    pub fn mixed(self, is_mixed: bool) -> Self {
        Self { is_mixed, ..self }
    }

    /// Returns whether it was toggled.
    pub fn show(self, ui: &mut Ui, is_on: &mut bool) -> bool {
        let (is_enabled, was_on) = (ui.is_enabled(), *is_on);
        let info = || WidgetInfo::selected(Role::CheckBox, is_enabled, was_on, self.name);
        let (response, square) = marked(ui, self.label, info);
        *is_on ^= response.clicked();
        let mark: &[_] = match (self.is_mixed, *is_on) {
            (true, _) => {
                let mixed = egui::accesskit::Toggled::Mixed;
                ui.ctx().accesskit_node_builder(response.id, |node| node.set_toggled(mixed));
                &[MARK * vec2(0.25, 0.5), MARK * vec2(0.75, 0.5)]
            }
            (false, true) => &TICK.1,
            (false, false) => &[],
        };
        if mark.is_empty() {
            paint_empty(ui, &response, square, CONTROL_RADIUS);
        } else {
            ui.painter().rect_filled(square, CONTROL_RADIUS, colors(ui).accent);
            let points = mark.iter().map(|at| square.min + *at).collect();
            ui.painter().line(points, Stroke::new(TICK.0, colors(ui).canvas));
        }
        response.clicked()
    }
}

pub fn radio(ui: &mut Ui, is_on: bool, label: &str, name: &str) -> bool {
    let is_enabled = ui.is_enabled();
    let (response, square) =
        marked(ui, label.into(), || WidgetInfo::selected(Role::RadioButton, is_enabled, is_on, name));
    if is_on {
        ui.painter().circle_filled(square.center(), MARK / 2.0, colors(ui).accent);
        ui.painter().circle_filled(square.center(), space::CELLS, colors(ui).canvas);
    } else {
        paint_empty(ui, &response, square, MARK as u8 / 2);
    }
    response.clicked()
}

/// Returns the option that was clicked. None shows as chosen if `current` is not among them.
pub fn segmented<T: PartialEq + Clone>(
    ui: &mut Ui,
    name: &str,
    current: &T,
    options: &[(T, &str)],
) -> Option<T> {
    let colors = colors(ui);
    let galleys = options
        .iter()
        .map(|(_, label)| ui.painter().layout_no_wrap((*label).into(), BODY, Color32::PLACEHOLDER));
    let galleys: Vec<_> = galleys.collect();
    let text_width: f32 = galleys.iter().map(|galley| galley.size().x).sum();
    let padding = ((ui.available_width() - text_width - space::TIGHT) / options.len() as f32)
        .clamp(space::GROUP, 2.0 * space::INSET)
        .floor();
    let (whole, _) = ui.allocate_exact_size(
        vec2(text_width + padding * options.len() as f32 + space::TIGHT, CONTROL_HEIGHT),
        Sense::hover(),
    );
    ui.painter().rect_filled(whole, CONTROL_RADIUS + 1, colors.field);
    let (mut left, mut clicked) = (whole.left() + space::HAIR, None);
    for ((value, label), galley) in options.iter().zip(galleys) {
        let rect = Rect::from_min_size(
            pos2(left, whole.top() + space::HAIR),
            vec2(galley.size().x + padding, CONTROL_HEIGHT - space::TIGHT),
        );
        left = rect.right();
        let response = ui.interact(rect, ui.scope_id().with((name, label)), Sense::click());
        let is_on = value == current;
        response.widget_info(|| {
            WidgetInfo::selected(Role::RadioButton, ui.is_enabled(), is_on, format!("{name}: {label}"))
        });
        if is_on {
            let fill = if ui.visuals().dark_mode { colors.edge } else { colors.canvas };
            ui.painter()
                .rect(rect, CONTROL_RADIUS, fill, Stroke::new(1.0, colors.edge), StrokeKind::Inside);
        }
        let ink = if is_on || response.hovered() { colors.strong } else { colors.muted };
        ui.painter().galley(rect.center() - galley.size() / 2.0, galley, ink);
        focus_ring(ui, &response, rect);
        clicked = clicked.or(response.clicked().then(|| value.clone()));
    }
    clicked
}

pub struct Tab<'a, T> {
    pub value: T,
    label: &'a str,
    tooltip: &'a str,
    icon: Option<Icon>,
    /// Shown unless it is zero.
    count: (usize, Tone),
}

impl<'a, T> Tab<'a, T> {
    pub fn new(value: T, label: &'a str, tooltip: &'a str) -> Self {
        Self { value, label, tooltip, icon: None, count: (0, Tone::Neutral) }
    }

    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    pub fn count(self, count: usize, tone: Tone) -> Self {
        Self { count: (count, tone), ..self }
    }
}

/// Tabs as high as the row that they are in. Returns the one that was clicked.
pub fn tabs<'a, T: PartialEq>(
    ui: &mut Ui,
    current: Option<T>,
    tabs: impl IntoIterator<Item = Tab<'a, T>>,
) -> Option<T> {
    let (colors, height, mut clicked) = (colors(ui), ui.available_height(), None);
    let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 0.0);
    for Tab { value, label, tooltip, icon, count: (count, tone) } in tabs {
        let is_on = current.as_ref() == Some(&value);
        let text =
            ui.painter()
                .layout_no_wrap(label.into(), theme::semibold(text_size::BODY), Color32::PLACEHOLDER);
        let number =
            (count > 0).then(|| ui.painter().layout_no_wrap(count.to_string(), CAPTION, tone.color(ui)));
        let pill_width = number
            .as_ref()
            .map_or(0.0, |number| number.size().x.max(space::SNUG) + 2.0 * space::SNUG);
        let indent = space::INSET + if icon.is_some() { icon_size::ROW + space::SNUG } else { 0.0 };
        let width =
            indent + text.size().x + space::INSET + if count > 0 { pill_width + space::SNUG } else { 0.0 };
        let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_on, label));
        let ink = if is_on || response.hovered() { colors.strong } else { colors.muted };
        ui.painter()
            .galley(pos2(rect.left() + indent, rect.center().y - text.size().y / 2.0), text, ink);
        if let Some(icon) = icon {
            paint_icon(
                ui,
                pos2(rect.left() + space::INSET + icon_size::ROW / 2.0, rect.center().y),
                icon,
                if is_on { colors.accent } else { ink },
            );
        }
        if let Some(number) = number {
            let pill = Rect::from_center_size(
                pos2(rect.right() - space::INSET - pill_width / 2.0, rect.center().y),
                vec2(pill_width, BADGE_HEIGHT),
            );
            ui.painter().rect_filled(pill, BADGE_HEIGHT / 2.0, tone.tint(ui));
            ui.painter().galley(pill.center() - number.size() / 2.0, number, ink);
        }
        if is_on {
            let bar = Rect::from_min_max(
                pos2(rect.left() + space::INSET, rect.bottom() - stroke::BAR),
                pos2(rect.right() - space::INSET, rect.bottom()),
            );
            ui.painter().rect_filled(bar, stroke::BAR / 2.0, colors.accent);
        }
        focus_ring(ui, &response, rect.shrink2(vec2(space::HAIR, space::SNUG)));
        clicked = clicked.or(response.on_hover_text(tooltip).clicked().then_some(value));
    }
    ui.spacing_mut().item_spacing.x = spacing;
    clicked
}

/// Returns whether it is open.
pub fn disclosure(ui: &mut Ui, label: &str, is_open: &mut bool) -> bool {
    let info = || WidgetInfo::selected(Role::DisclosureTriangle, true, *is_open, label);
    let (response, square) = marked(ui, strong(label).into(), info);
    *is_open ^= response.clicked();
    let chevron = if *is_open { Icon::ChevronDown } else { Icon::ChevronRight };
    paint_icon(
        ui,
        square.center(),
        chevron,
        if response.hovered() { colors(ui).strong } else { colors(ui).muted },
    );
    *is_open
}
