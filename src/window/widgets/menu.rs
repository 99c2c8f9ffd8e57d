//! Menus and drop-downs, which work with the pointer and with the keyboard.
//!
//! The caller fills a menu by calling [`menu_item`]. Each item notes itself in egui's memory, and once all
//! are drawn the menu uses that list to move the focus with the arrow keys.

use egui::{
    Align, FocusDirection, Id, Key, Layout, Popup, PopupAnchor, PopupKind, Response, Role, ScrollArea, Sense,
    SetOpenCommand, Ui, WidgetInfo, pos2, vec2,
};

use super::button::Button;
use super::focus::focus_ring;
use super::text::{Icon, body, cut_to_fit, paint_galley, paint_icon, unwrapped_galley};
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::window::theme::{
    BODY, CONTROL_HEIGHT, CONTROL_RADIUS, MARK, MENU_HEIGHT, SMALL, colors, column, max_width, space, stroke,
};

/// An enabled item that the open menu has drawn in this pass. Only one menu is open at a time, so egui's
/// memory keeps the list of them under `Id::NULL`.
#[derive(Clone)]
struct DrawnItem {
    id: Id,
    is_ticked: bool,
}

fn remember_drawn_item(ui: &Ui, item: DrawnItem) {
    ui.data_mut(|data| data.get_temp_mut_or_default::<Vec<DrawnItem>>(Id::NULL).push(item));
}

/// Returns the list of drawn items, and leaves it empty for the next menu.
fn take_drawn_items(ui: &Ui) -> Vec<DrawnItem> {
    ui.data_mut(|data| data.remove_temp(Id::NULL)).unwrap_or_default()
}

/// Shows a button that opens a menu.
pub fn menu(ui: &mut Ui, button: Button, content: impl FnOnce(&mut Ui)) {
    let button = button.show(ui);
    menu_under(ui, &button, content);
}

/// Shows a menu at the pointer. It opens in the pass in which `opens_now` is true, and stays until the user
/// leaves it, so call this in every pass.
pub fn context_menu(ui: &mut Ui, name: &str, opens_now: bool, content: impl FnOnce(&mut Ui)) {
    let open_command = if opens_now { Some(SetOpenCommand::Bool(true)) } else { None };
    let popup = Popup::new(Id::unique(name), ui.ctx().clone(), PopupAnchor::PointerFixed, ui.layer_id())
        .kind(PopupKind::Menu)
        .layout(Layout::top_down_justified(Align::Min))
        .open_memory(open_command);
    popup.show(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        content(ui);
    });

    // This menu has no use for the list, but the next one mustn't find these items in it.
    take_drawn_items(ui);
}

/// Shows the menu that belongs to a button, if it is open, and handles its keys.
pub(super) fn menu_under(ui: &mut Ui, button: &Response, content: impl FnOnce(&mut Ui)) {
    let popup = Popup::menu(button).gap(space::HAIR).show(|ui| {
        // The menu is about as wide as its button, but never narrower than the theme's `PHRASE` width.
        ui.set_min_width((button.rect.width() - space::INSET).max(column::PHRASE));
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical()
            .min_scrolled_height(MENU_HEIGHT)
            .max_height(MENU_HEIGHT)
            .show(ui, content);
    });
    let Some(popup) = popup else {
        return;
    };
    let items = take_drawn_items(ui);

    let is_left_by_key = is_pressed(ui, Key::Tab) || is_pressed(ui, Key::Escape);
    let is_chosen_by_key = popup.response.should_close() && !ui.input(|input| input.pointer.any_click());
    if is_left_by_key || is_chosen_by_key {
        Popup::close_all(ui);
        button.request_focus();
        return;
    }

    // On an arrow key, egui would move the focus to whatever lies nearest, even if that is behind the menu.
    ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    if let Some(item) = item_to_focus(ui, button, &items) {
        ui.memory_mut(|memory| memory.request_focus(item.id));
        ui.request_repaint();
    }
}

/// The item that the focus should move to in this pass, if it should move. The arrow keys wrap around.
fn item_to_focus<'a>(ui: &Ui, button: &Response, items: &'a [DrawnItem]) -> Option<&'a DrawnItem> {
    let focused_index = items.iter().position(|item| ui.memory(|memory| memory.has_focus(item.id)));
    match focused_index {
        Some(index) if is_pressed(ui, Key::ArrowDown) => items.get((index + 1) % items.len()),
        Some(index) if is_pressed(ui, Key::ArrowUp) => items.get((index + items.len() - 1) % items.len()),
        // The focus enters the menu at its ticked item, or else at the top.
        None if button.has_focus() || is_pressed(ui, Key::ArrowDown) => {
            items.iter().find(|item| item.is_ticked).or(items.first())
        }
        _ => None,
    }
}

pub(super) fn is_pressed(ui: &Ui, key: Key) -> bool {
    ui.input(|input| input.key_pressed(key))
}

/// Shows an item of a menu, and returns whether it was clicked. A click closes the menu.
///
/// `hint` stands at the right end, and is usually a shortcut. `is_ticked` is `None` for an item that is never
/// ticked, which then leaves no room for a tick.
pub fn menu_item(ui: &mut Ui, label: &str, hint: &str, is_ticked: Option<bool>) -> bool {
    let colors = colors(ui);
    // `Shown::id` masks any recognisable credential in the label, and `body` is the text style to measure in.
    let visible_label = cut_to_fit(ui, &Shown::id(label), max_width::LABEL, body);
    let label_galley = unwrapped_galley(ui, visible_label, BODY);
    let hint_galley = ui.painter().layout_no_wrap(hint.into(), SMALL, colors.muted);

    // `MARK` is the width of a tick.
    let indent = if is_ticked.is_some() { MARK + space::PANEL } else { space::INSET };
    let gap_before_hint = if hint_galley.is_empty() { 0.0 } else { space::SECTION };
    let width = indent + label_galley.size().x + hint_galley.size().x + space::PANEL + gap_before_hint;
    let (rect, response) = ui.allocate_at_least(vec2(width, CONTROL_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo {
        selected: is_ticked,
        ..WidgetInfo::labeled(Role::MenuItem, ui.is_enabled(), label)
    });

    let shows_tick = is_ticked == Some(true);
    if ui.is_enabled() {
        remember_drawn_item(ui, DrawnItem { id: response.id, is_ticked: shows_tick });
    }

    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, CONTROL_RADIUS, Tone::Accent.tint(ui));
    }
    focus_ring(ui, &response, rect.shrink(stroke::RING));
    let middle = rect.center().y;
    if shows_tick {
        paint_icon(ui, pos2(rect.left() + indent / 2.0, middle), Icon::Check, colors.accent);
    }
    paint_galley(ui, pos2(rect.left() + indent, middle), label_galley, colors.strong);
    let hint_left = rect.right() - (hint_galley.size().x + space::INSET);
    paint_galley(ui, pos2(hint_left, middle), hint_galley, colors.muted);

    if response.clicked() {
        ui.close();
    }
    response.clicked()
}

/// Shows a drop-down of `options`, each a value and its label. Choosing one sets `current`, and then this
/// returns true.
pub fn select<T: PartialEq>(
    ui: &mut Ui,
    accessible_name: &str,
    width: f32,
    current: &mut T,
    options: impl IntoIterator<Item = (T, String)>,
) -> bool {
    let options: Vec<_> = options.into_iter().collect();
    let current_label = match options.iter().find(|(value, _)| value == current) {
        Some((_, label)) => label.as_str(),
        None => "Choose…",
    };
    let button = Button::new(current_label)
        .accessible_name(accessible_name)
        .drop_down()
        .width(width.min(ui.available_width()));

    let mut was_chosen = false;
    menu(ui, button, |ui| {
        for (value, label) in options {
            let no_hint = "";
            if menu_item(ui, &label, no_hint, Some(value == *current)) {
                *current = value;
                was_chosen = true;
            }
        }
    });
    was_chosen
}
