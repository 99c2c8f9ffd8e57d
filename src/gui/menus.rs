//! The menu bar, and menus and buttons made of commands.

use egui::{Key, Modifiers, Ui};

use super::Actions;
use super::commands::{Command, MENUS};
use super::widgets::{Button, Icon, menu, menu_item, safe};
use crate::app::{Action, App, Origin};

pub fn bar(ui: &mut Ui, app: &App, out: &Actions) {
    let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 0.0);
    for (index, (title, groups)) in MENUS.into_iter().enumerate() {
        if index == 0
            && app.dialogs.is_empty()
            && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::F10))
        {
            let id = ui.next_auto_id();
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        menu(ui, Button::new(title).name(format!("{title} menu")).quiet(), |ui| {
            for (at, group) in groups.iter().enumerate() {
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
    ui.spacing_mut().item_spacing.x = spacing;
}

fn recent(ui: &mut Ui, app: &App, out: &Actions) {
    for path in app.settings.recent.iter().filter(|path| Some(*path) != app.session.path.as_ref()).take(4) {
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
