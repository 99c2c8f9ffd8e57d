//! Takes the shortcuts out of the input before any widget sees them.

use egui::{Event, Key, Ui};

use crate::window::state::{Page, Scene};
use crate::window::views::actions::Actions;
use crate::window::views::catalog;
use crate::window::views::commands::{self, Command};
use crate::window::widgets::is_focused_field_untouched;

pub fn take(ui: &Ui, scene: &Scene, out: &Actions) {
    if !ui.input(|input| {
        input
            .events
            .iter()
            .any(|event| matches!(event, Event::Key { pressed: true, .. }))
    }) {
        return;
    }
    if !scene.has_dialog || scene.is_reviewing {
        take_commands(ui, scene, out);
    }
    // egui's text inputs delete on these, as Emacs does. Only on macOS, where Ctrl is no shortcut key, is that expected.
    let deletes = |event: &Event| matches!(event, Event::Key { key: Key::H | Key::K | Key::U | Key::W, modifiers, .. } if modifiers.ctrl && modifiers.command);
    ui.input_mut(|input| input.events.retain(|event| !deletes(event)));
}

fn take_commands(ui: &Ui, scene: &Scene, out: &Actions) {
    let is_typing = ui.text_edit_focused();
    // A field that does not edit the document has an undo of its own.
    let has_own_undo = is_typing
        && (scene.page != Page::Catalog || catalog::is_searching(ui))
        && !is_focused_field_untouched(ui);
    let is_the_fields = |command: &Command| match command {
        Command::Undo | Command::Redo => has_own_undo,
        Command::SelectAll => is_typing || scene.is_reviewing || scene.page != Page::Catalog,
        _ => false,
    };
    let commands = commands::all().filter(|command| !is_the_fields(command));
    let mut bound: Vec<_> = commands
        .flat_map(|c| c.shortcuts().into_iter().map(move |keys| (c, keys)))
        .collect();
    // A shortcut also matches with Shift held, so those that need it go first.
    bound.sort_by_key(|(_, keys)| !keys.modifiers.shift);
    for (command, keys) in bound {
        if ui.input_mut(|input| input.consume_shortcut(&keys)) {
            out.run(command);
        }
    }
}
