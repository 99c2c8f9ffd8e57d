//! The menu bar, and menus and buttons made of commands.

use egui::{Key, Modifiers, Ui};

use super::actions::Actions;
use super::commands::{Command, MENUS};
use crate::window::state::{Action, Scene};
use crate::window::theme::space;
use crate::window::widgets::{Button, Icon, menu_bar, menu_item};

pub fn bar(ui: &mut Ui, scene: &Scene, out: &Actions) {
    let takes_focus = !scene.has_dialog && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::F10));
    menu_bar(ui, &MENUS.map(|(title, _)| title), takes_focus, |ui, index| {
        groups(ui, scene, MENUS[index].1, out)
    });
}

pub fn groups(ui: &mut Ui, scene: &Scene, groups: &[&[Command]], out: &Actions) {
    for (at, group) in groups.iter().enumerate() {
        if at > 0 {
            ui.add(egui::Separator::default().spacing(space::GROUP + 1.0));
        }
        for &command in *group {
            ui.add_enabled_ui(command.is_enabled(scene), |ui| {
                if menu_item(ui, &command.title(scene), &command.shortcut_text(ui), command.is_on(scene)) {
                    out.run(command);
                }
            });
        }
        if group.contains(&Command::Open) {
            recent(ui, scene, out);
        }
    }
}

pub fn recent(ui: &mut Ui, scene: &Scene, out: &Actions) {
    let others = scene
        .machine
        .settings
        .recent
        .iter()
        .filter(|path| Some(*path) != scene.session.path.as_ref());
    for path in others.take(4) {
        if menu_item(ui, &scene.machine.name_of(path), "recent", None) {
            out.push(Action::OpenFile(path.clone()));
        }
    }
}

pub fn button(ui: &mut Ui, scene: &Scene, command: Command, button: Button, out: &Actions) {
    if button.enabled(command.is_enabled(scene)).clicked(ui) {
        out.run(command);
    }
}

pub fn icon_button(ui: &mut Ui, scene: &Scene, command: Command, icon: Icon, out: &Actions) {
    let (title, keys) = (command.title(scene), command.shortcut_text(ui));
    let tooltip = if keys.is_empty() { title.clone() } else { format!("{title}  ({keys})") };
    button(ui, scene, command, Button::icon_only(icon, &tooltip).name(title), out);
}
