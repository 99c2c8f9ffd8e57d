//! A row of menus. While one is open, moving the pointer onto another title, or pressing the left or right
//! arrow, opens that menu in its place.

use egui::{Key, Popup, Response, Ui, Vec2};

use super::button::Button;
use super::menu::{is_pressed, menu_under};

/// Shows a menu for each title. `content` fills the menu with the given index. If `opens_first_menu` is true,
/// the first menu opens and takes the focus.
pub fn menu_bar(
    ui: &mut Ui,
    titles: &[&str],
    opens_first_menu: bool,
    mut content: impl FnMut(&mut Ui, usize),
) {
    let buttons = show_titles(ui, titles);

    if let Some(open_index) = buttons.iter().position(|button| is_menu_open(ui, button)) {
        if let Some(neighbour) = title_chosen_by_arrow_key(ui, &buttons, open_index) {
            neighbour.request_focus();
            open_menu(ui, neighbour);
        } else if let Some(hovered) = title_reached_by_pointer(ui, &buttons) {
            open_menu(ui, hovered);
        }
    }
    if opens_first_menu && let Some(first) = buttons.first() {
        first.request_focus();
        open_menu(ui, first);
    }

    for (index, button) in buttons.iter().enumerate() {
        menu_under(ui, button, |ui| content(ui, index));
    }
}

/// Shows the titles as buttons with no gaps between them.
fn show_titles(ui: &mut Ui, titles: &[&str]) -> Vec<Response> {
    let outer_spacing = ui.spacing().item_spacing.x;
    ui.spacing_mut().item_spacing.x = 0.0;

    let mut buttons = Vec::new();
    for title in titles {
        buttons.push(Button::new(title).accessible_name(format!("{title} menu")).quiet().show(ui));
    }

    ui.spacing_mut().item_spacing.x = outer_spacing;
    buttons
}

/// The title beside that of the open menu, if the left or right arrow was pressed. The keys wrap around.
fn title_chosen_by_arrow_key<'a>(
    ui: &Ui,
    buttons: &'a [Response],
    open_index: usize,
) -> Option<&'a Response> {
    if is_pressed(ui, Key::ArrowRight) {
        buttons.get((open_index + 1) % buttons.len())
    } else if is_pressed(ui, Key::ArrowLeft) {
        buttons.get((open_index + buttons.len() - 1) % buttons.len())
    } else {
        None
    }
}

/// The title that the pointer is moving over. A pointer at rest doesn't count, or it would undo the arrow
/// keys. Nor does a clicked title, because a click opens or closes its menu by itself.
fn title_reached_by_pointer<'a>(ui: &Ui, buttons: &'a [Response]) -> Option<&'a Response> {
    if ui.input(|input| input.pointer.delta() == Vec2::ZERO) {
        return None;
    }
    buttons.iter().find(|button| button.hovered() && !button.clicked())
}

fn is_menu_open(ui: &Ui, button: &Response) -> bool {
    Popup::is_id_open(ui, Popup::default_response_id(button))
}

fn open_menu(ui: &Ui, button: &Response) {
    Popup::open_id(ui, Popup::default_response_id(button));
}
