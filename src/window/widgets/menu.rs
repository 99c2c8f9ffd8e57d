//! Menus and drop-downs, for the pointer and the keyboard.

use egui::{
    FocusDirection, Id, Key, Popup, Role, Sense, TextWrapMode, Ui, WidgetInfo, WidgetText, pos2, vec2,
};

use super::button::Button;
use super::focus::focus_ring;
use super::text::{Icon, body, paint_icon, with_middle_cut};
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::window::theme::{
    BODY, CONTROL_HEIGHT, CONTROL_RADIUS, MARK, MENU_HEIGHT, SMALL, colors, column, max_width, space, stroke,
};

/// The enabled items that the open menu has drawn in this pass, and whether each is ticked.
#[derive(Clone, Default)]
struct Items(Vec<(Id, bool)>);

/// A menu under a button.
pub fn menu(ui: &mut Ui, button: Button, content: impl FnOnce(&mut Ui)) {
    let button = button.show(ui);
    menu_under(ui, &button, content);
}

/// A menu at the pointer, from the pass in which `opens` holds until it is left.
pub fn context_menu(ui: &mut Ui, name: &str, opens: bool, content: impl FnOnce(&mut Ui)) {
    let popup =
        Popup::new(Id::unique(name), ui.ctx().clone(), egui::PopupAnchor::PointerFixed, ui.layer_id());
    let popup = popup
        .kind(egui::PopupKind::Menu)
        .layout(egui::Layout::top_down_justified(egui::Align::Min));
    popup.open_memory(opens.then_some(egui::SetOpenCommand::Bool(true))).show(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        content(ui);
    });
    ui.data_mut(|data| data.remove_temp::<Items>(Id::NULL));
}

/// Menus side by side. While one is open, the pointer and the arrow keys move to another.
pub fn menu_bar(ui: &mut Ui, titles: &[&str], takes_focus: bool, mut content: impl FnMut(&mut Ui, usize)) {
    let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 0.0);
    let buttons: Vec<_> = titles
        .iter()
        .map(|title| Button::new(title).name(format!("{title} menu")).quiet().show(ui))
        .collect();
    ui.spacing_mut().item_spacing.x = spacing;
    if let Some(open) = buttons
        .iter()
        .position(|button| Popup::is_id_open(ui, Popup::default_response_id(button)))
    {
        let steps = [(Key::ArrowRight, 1), (Key::ArrowLeft, buttons.len() - 1)];
        let step = steps.into_iter().find(|(key, _)| ui.input(|input| input.key_pressed(*key)));
        let by_key = step
            .map(|(_, step)| &buttons[(open + step) % buttons.len()])
            .inspect(|next| next.request_focus());
        let hovered = buttons.iter().find(|button| {
            button.hovered()
                && !button.clicked()
                && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO)
        });
        if let Some(next) = by_key.or(hovered) {
            Popup::open_id(ui, Popup::default_response_id(next));
        }
    }
    if let Some(first) = buttons.first().filter(|_| takes_focus) {
        first.request_focus();
        Popup::open_id(ui, Popup::default_response_id(first));
    }
    for (index, button) in buttons.iter().enumerate() {
        menu_under(ui, button, |ui| content(ui, index));
    }
}

fn menu_under(ui: &mut Ui, button: &egui::Response, content: impl FnOnce(&mut Ui)) {
    let shown = Popup::menu(button).gap(space::HAIR).show(|ui| {
        ui.set_min_width((button.rect.width() - space::INSET).max(column::VERDICT));
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical()
            .min_scrolled_height(MENU_HEIGHT)
            .max_height(MENU_HEIGHT)
            .show(ui, content);
    });
    let Some(shown) = shown else { return };
    let Items(items) = ui.data_mut(|data| data.remove_temp(Id::NULL)).unwrap_or_default();
    let pressed = |key| ui.input(|input| input.key_pressed(key));
    if pressed(Key::Tab)
        || pressed(Key::Escape)
        || (shown.response.should_close() && !ui.input(|i| i.pointer.any_click()))
    {
        Popup::close_all(ui);
        return button.request_focus();
    }
    // Left to itself, egui would move the focus to whatever lies nearest, under the menu too.
    ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    let at = items.iter().position(|(id, _)| ui.memory(|memory| memory.has_focus(*id)));
    let next = match at {
        Some(at) if pressed(Key::ArrowDown) => at + 1,
        Some(at) if pressed(Key::ArrowUp) => at + items.len() - 1,
        None if button.has_focus() || pressed(Key::ArrowDown) => {
            items.iter().position(|(_, is_on)| *is_on).unwrap_or(0)
        }
        _ => return,
    };
    if let Some(index) = next.checked_rem(items.len()) {
        ui.memory_mut(|memory| memory.request_focus(items[index].0));
        ui.request_repaint();
    }
}

/// `is_on` gives the item a place for a tick. A click closes the menu.
pub fn menu_item(ui: &mut Ui, label: &str, hint: &str, is_on: Option<bool>) -> bool {
    let colors = colors(ui);
    let shown = with_middle_cut(ui, &Shown::id(label), max_width::LABEL, body);
    let text = WidgetText::from(shown).into_galley(ui, Some(TextWrapMode::Extend), f32::INFINITY, BODY);
    let hint = ui.painter().layout_no_wrap(hint.into(), SMALL, colors.muted);
    let indent = if is_on.is_some() { MARK + space::PANEL } else { space::INSET };
    let wanted = indent
        + text.size().x
        + hint.size().x
        + space::PANEL
        + if hint.is_empty() { 0.0 } else { space::SECTION };
    let (rect, response) = ui.allocate_at_least(vec2(wanted, CONTROL_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo {
        selected: is_on,
        ..WidgetInfo::labeled(Role::MenuItem, ui.is_enabled(), label)
    });
    if ui.is_enabled() {
        ui.data_mut(|data| {
            data.get_temp_mut_or_default::<Items>(Id::NULL)
                .0
                .push((response.id, is_on == Some(true)))
        });
    }
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, CONTROL_RADIUS, Tone::Accent.tint(ui));
    }
    focus_ring(ui, &response, rect.shrink(stroke::RING));
    if is_on == Some(true) {
        paint_icon(ui, pos2(rect.left() + indent / 2.0, rect.center().y), Icon::Check, colors.accent);
    }
    ui.painter().galley(
        pos2(rect.left() + indent, rect.center().y - text.size().y / 2.0),
        text,
        colors.strong,
    );
    ui.painter().galley(
        rect.right_center() - vec2(hint.size().x + space::INSET, hint.size().y / 2.0),
        hint,
        colors.muted,
    );
    if response.clicked() {
        ui.close();
    }
    response.clicked()
}

/// A drop-down. Returns whether an option was chosen.
pub fn select<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    current: &mut T,
    options: impl IntoIterator<Item = (T, String)>,
) -> bool {
    let options: Vec<_> = options.into_iter().collect();
    let label = options
        .iter()
        .find(|(value, _)| value == current)
        .map_or("Choose…", |(_, label)| label)
        .to_owned();
    let mut is_chosen = false;
    menu(ui, Button::new(&label).name(name).opens().width(width.min(ui.available_width())), |ui| {
        for (value, label) in options {
            if menu_item(ui, &label, "", Some(value == *current)) {
                (*current, is_chosen) = (value, true);
            }
        }
    });
    is_chosen
}
