//! The menu bar, and menus and buttons made of commands.

use egui::{Key, Modifiers, Ui};

use super::Actions;
use super::commands::{Command, MENUS};
use super::widgets::{Button, Icon, menu, menu_bar, menu_item, safe};
use crate::app::{Action, App, Origin};

pub fn bar(ui: &mut Ui, app: &App, out: &Actions) {
    let takes_focus =
        app.dialogs.is_empty() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::F10));
    menu_bar(ui, &MENUS.map(|(title, _)| title), takes_focus, |ui, index| {
        for (at, group) in MENUS[index].1.iter().enumerate() {
            if at > 0 {
                ui.add(egui::Separator::default().spacing(9.0));
            }
            items(ui, app, group, out);
            if group.contains(&Command::Open) {
                recent(ui, app, out);
            }
        }
    });
}

pub fn recent(ui: &mut Ui, app: &App, out: &Actions) {
    for path in app.settings.recent.iter().filter(|path| Some(*path) != app.session.path.as_ref()).take(5) {
        if menu_item(ui, &safe(&path.file_name().unwrap_or_default().to_string_lossy()), "recent", None) {
            out.push(Action::Open(Origin::File(path.clone())));
        }
    }
}

pub fn items(ui: &mut Ui, app: &App, commands: &[Command], out: &Actions) {
    for &command in commands {
        ui.add_enabled_ui(command.is_enabled(app), |ui| {
            if menu_item(ui, command.label(), &command.shortcut_text(ui), command.is_on(app)) {
                out.run(command);
            }
        });
    }
}

pub fn button(ui: &mut Ui, app: &App, command: Command, button: Button, out: &Actions) {
    if button.enabled(command.is_enabled(app)).clicked(ui) {
        out.run(command);
    }
}

pub fn icon_button(ui: &mut Ui, app: &App, command: Command, icon: Icon, out: &Actions) {
    let keys = command.shortcut_text(ui);
    let tooltip =
        if keys.is_empty() { command.label().to_owned() } else { format!("{}  ({keys})", command.label()) };
    button(ui, app, command, Button::icon_only(icon, &tooltip).name(command.label()), out);
}

/// The choice of a baseline.
pub fn baseline(ui: &mut Ui, app: &App, out: &Actions) {
    let label = format!("Baseline: {}", app.session.baseline.label);
    menu(ui, Button::new(&label).name("Baseline").quiet().small().opens(), |ui| {
        let choices =
            [Command::BaselineOpened, Command::BaselineBuiltIn, Command::BaselineFile, Command::BaselineGit];
        items(ui, app, &choices, out);
    });
}
