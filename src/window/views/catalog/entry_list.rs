//! The pane at the left of the Catalog page: a filter, the list of entries, and the Add button.
//!
//! This file handles the pane's layout, clicks and keys, and `entry_row` draws what is in each row. The
//! filter's text and the selection are in `scene.place`.

use egui::{Context, Frame, InputState, Key, Modifiers, Panel, Ui, UiBuilder};

use super::entry_row;
use crate::base::redact::Shown;
use crate::base::text::count;
use crate::window::state::{EditView, ListRow, Navigation, Pick, Scene};
use crate::window::theme::{CONTROL_HEIGHT, TABS_HEIGHT, TEXT_HEIGHT, padding, space};
use crate::window::views::actions::Actions;
use crate::window::views::commands::{ADD_MENU, Command};
use crate::window::views::{menus, strip};
use crate::window::widgets::{
    Button, EmptyState, Icon, List, ListResponse, TextField, context_menu, from_the_right, menu,
    row_of_height, select_all, take_focus_request, take_submission,
};

const LIST_NAME: &str = "Entries";

const FILTER_TOOLTIP: &str =
    "Part of a name or platform, or a whole word: max, responses, new, changed, warning";

/// The groups of commands in the menu that a secondary click on a row opens.
const CONTEXT_MENU: &[&[Command]] = &[
    &[Command::InspectEntry, Command::TryOverride, Command::Verify],
    &[Command::SelectAlike, Command::SelectAll],
    &[Command::Rename, Command::Duplicate, Command::Remove],
];

fn filter_field() -> TextField<'static> {
    TextField::new("entries", "Filter entries").search()
}

pub fn filter_has_focus(ctx: &Context) -> bool {
    ctx.memory(|memory| memory.has_focus(filter_field().id()))
}

pub fn show(ui: &mut Ui, scene: &Scene, view: &mut EditView, actions: &Actions) {
    let frame = Frame::new().inner_margin(padding(space::GROUP, space::SNUG));
    let filter_panel = Panel::top("filter").exact_size(TABS_HEIGHT).resizable(false).frame(frame);
    let is_filter_submitted = filter_panel.show(ui, |ui| show_filter(ui, scene, view, actions)).inner;
    if take_focus_request(ui, &mut view.focuses_list) {
        ui.memory_mut(|memory| memory.request_focus(List::id(LIST_NAME)));
    }

    row_of_height(ui, TEXT_HEIGHT, |ui| list_header(ui, scene, actions));
    // The rows follow the header with no gap.
    ui.add_space(-ui.spacing().item_spacing.y);

    // The footer's room is set aside first but filled last, so that Tab reaches the rows before the Add
    // button.
    let free_rect = ui.available_rect_before_wrap();
    let footer_top = ui.max_rect().bottom() - CONTROL_HEIGHT - 2.0 * space::GROUP;
    let rows_rect = free_rect.with_max_y(footer_top);
    let footer_rect = free_rect.with_min_y(footer_top).shrink(space::GROUP);

    ui.scope_builder(UiBuilder::new().max_rect(rows_rect), |ui| {
        show_rows(ui, scene, is_filter_submitted, actions);
    });
    let mut footer = ui.new_child(UiBuilder::new().max_rect(footer_rect));
    add_menu(&mut footer, scene, actions);
}

/// Draws the filter's field. Returns whether Enter was pressed in it.
fn show_filter(ui: &mut Ui, scene: &Scene, view: &mut EditView, actions: &Actions) -> bool {
    let mut typed = scene.place.list.filter.clone();
    if !scene.has_dialog && take_focus_request(ui, &mut view.focuses_filter) {
        select_all(ui, filter_field().id(), &typed);
    }

    let entry_count = scene.session.document.written_entries().len();
    let hint = format!("Filter {}", count(entry_count, "entry", "entries"));
    let response = filter_field().hint(&hint).show(ui, &mut typed);
    if response.changed() {
        actions.push(Navigation::Filter(typed));
    }

    let is_enter_pressed = take_submission(ui, &response);
    response.on_hover_text(FILTER_TOOLTIP);
    is_enter_pressed
}

/// Draws the button that changes the list's order, and the title over the strip of boxes that shows each
/// entry's efforts.
fn list_header(ui: &mut Ui, scene: &Scene, actions: &Actions) {
    let label = if scene.place.list.is_grouped { "By model" } else { "In file order" };
    let order_button = Button::new(label)
        .accessible_name(Command::GroupByBase.label())
        .tooltip("Switch between the file's order and groups that run the same model")
        .icon(Icon::Layers)
        .quiet()
        .small();
    ui.add_space(space::TIGHT);
    menus::command_button(ui, scene, Command::GroupByBase, order_button, actions);

    from_the_right(ui, |ui| {
        ui.add_space(space::PANEL);
        strip::show_column_title(ui);
    });
}

fn add_menu(ui: &mut Ui, scene: &Scene, actions: &Actions) {
    let button = Button::new("Add")
        .icon(Icon::Plus)
        .drop_down()
        .width(ui.available_width())
        .enabled(Command::Add.is_enabled(scene));
    menu(ui, button, |ui| menus::command_items(ui, scene, &[ADD_MENU], actions));
}

/// Draws the list, and turns its clicks and keys into actions.
fn show_rows(ui: &mut Ui, scene: &Scene, is_filter_submitted: bool, actions: &Actions) {
    let session = scene.session;
    let selection = &scene.place.selection;
    let rows = scene.place.list.rows(session);
    if rows.is_empty() {
        no_matches(ui, &scene.place.list.filter, actions);
        return;
    }

    // Several rows can be selected. The lead is the one that the keyboard is on.
    let lead_index = scene.place.list.position(session, &selection.lead);
    let is_selected = |index: usize| rows[index].id(session).is_some_and(|id| selection.contains(id));
    let is_heading = |index: usize| matches!(rows[index], ListRow::Group(_));
    let response = List::new(LIST_NAME, rows.len())
        .selected(lead_index)
        .also_selected(&is_selected)
        .with_headings(&is_heading)
        // The arrow keys move through the rows also while the filter has the focus.
        .driven_by(filter_field().id())
        .show(ui, |ui, index| entry_row::show(ui, session, &rows, index));

    if let Some(index) = response.picked {
        actions.push(Navigation::Pick(index, pick_for_modifiers(response.modifiers)));
    } else if let Some(index) = response.asked_for_menu
        && !is_selected(index)
    {
        actions.push(Navigation::Pick(index, Pick::Only));
    } else if is_filter_submitted {
        // The focus goes to the list. In the entry's form it would select the entry's name, and the next key
        // would rename the entry.
        actions.push(Navigation::Pick(lead_index.unwrap_or(0), Pick::Only));
        actions.push(Navigation::FocusList);
    } else if response.activated.is_some() {
        actions.push(Navigation::FocusEditor);
    }
    selection_commands(ui, scene, &response, actions);
}

/// Handles the context menu and the Delete key, which run commands on the selected entries.
fn selection_commands(ui: &mut Ui, scene: &Scene, response: &ListResponse, actions: &Actions) {
    let opens_menu = response.asked_for_menu.is_some();
    context_menu(ui, "entry menu", opens_menu, |ui| menus::command_items(ui, scene, CONTEXT_MENU, actions));
    if response.has_focus && ui.input(is_delete_pressed) {
        actions.push_command(Command::Remove);
    }
}

fn no_matches(ui: &mut Ui, filter: &str, actions: &Actions) {
    let sentence = format!("No entry has “{}”.", Shown::name(filter.trim()));
    EmptyState::new(Icon::SearchX, "No matches", &sentence).show_with(ui, |ui| {
        actions.button(ui, Button::new("Clear the filter"), || Navigation::Filter(String::new()));
    });
}

/// How a click or an arrow key changes the selection while these keys are held down.
fn pick_for_modifiers(modifiers: Modifiers) -> Pick {
    if modifiers.shift {
        Pick::Range
    } else if modifiers.command {
        Pick::Toggle
    } else {
        Pick::Only
    }
}

fn is_delete_pressed(input: &InputState) -> bool {
    // The key that a Mac calls delete arrives as Backspace.
    input.key_pressed(Key::Delete) || (cfg!(target_os = "macos") && input.key_pressed(Key::Backspace))
}
