//! Menus and buttons that are made from commands. Each is enabled only while its command is, and queues that
//! command when it is clicked.

use egui::{Key, Modifiers, Separator, Ui};

use super::actions::Actions;
use super::commands::{Command, MENUS};
use crate::window::state::{Action, Scene};
use crate::window::theme::space;
use crate::window::widgets::{Button, Icon, menu_bar, menu_item};

const MAX_RECENT_FILES: usize = 4;

/// Shows the File, Edit, View and Help menus. F10 opens the first.
pub fn show_menu_bar(ui: &mut Ui, scene: &Scene, actions: &Actions) {
    let opens_first_menu =
        !scene.has_dialog && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::F10));
    let titles = MENUS.map(|menu| menu.title);
    menu_bar(ui, &titles, opens_first_menu, |ui, index| {
        command_items(ui, scene, MENUS[index].groups, actions)
    });
}

/// Fills an open menu with groups of commands, with a line between the groups. The recent files are added to
/// the group that has Open.
pub fn command_items(ui: &mut Ui, scene: &Scene, groups: &[&[Command]], actions: &Actions) {
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.add(Separator::default().spacing(space::GROUP + 1.0));
        }
        for &command in *group {
            command_item(ui, scene, command, actions);
        }
        if group.contains(&Command::Open) {
            recent_file_items(ui, scene, actions);
        }
    }
}

fn command_item(ui: &mut Ui, scene: &Scene, command: Command, actions: &Actions) {
    ui.add_enabled_ui(command.is_enabled(scene), |ui| {
        if menu_item(ui, &command.title(scene), &command.shortcut_text(ui), command.is_ticked(scene)) {
            actions.push_command(command);
        }
    });
}

/// Adds an item for each of the most recent files, other than the one that is open.
fn recent_file_items(ui: &mut Ui, scene: &Scene, actions: &Actions) {
    let open_path = scene.session.path.as_ref();
    let other_paths = scene.machine.settings.recent.iter().filter(|path| Some(*path) != open_path);
    for path in other_paths.take(MAX_RECENT_FILES) {
        let no_tick = None;
        if menu_item(ui, &scene.machine.name_of(path), "recent", no_tick) {
            actions.push(Action::OpenFile(path.clone()));
        }
    }
}

/// Shows `button` as a way to give `command`.
pub fn command_button(ui: &mut Ui, scene: &Scene, command: Command, button: Button, actions: &Actions) {
    if button.enabled(command.is_enabled(scene)).clicked(ui) {
        actions.push_command(command);
    }
}

/// Shows a button that has only an icon. Its tooltip has the command's title and shortcut.
pub fn icon_button(ui: &mut Ui, scene: &Scene, command: Command, icon: Icon, actions: &Actions) {
    let title = command.title(scene);
    let shortcut = command.shortcut_text(ui);
    let tooltip = if shortcut.is_empty() { title.clone() } else { format!("{title}  ({shortcut})") };
    command_button(ui, scene, command, Button::icon_only(icon, &tooltip).accessible_name(title), actions);
}
