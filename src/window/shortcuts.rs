//! Takes the keyboard shortcuts out of a frame's input before any widget sees them, and runs their commands.

use egui::{Event, Key, Ui};

use crate::window::state::{Page, Scene};
use crate::window::views::actions::Actions;
use crate::window::views::catalog;
use crate::window::views::commands::{self, Command};
use crate::window::widgets::is_focused_field_untouched;

pub fn take(ui: &Ui, scene: &Scene, out: &Actions) {
    let has_key_press = ui.input(|input| input.events.iter().any(is_key_press));
    if !has_key_press {
        return;
    }
    // An open dialog has the keyboard. The exception is the Review sheet, in which shortcuts still work.
    if !scene.has_dialog || scene.is_reviewing {
        take_commands(ui, scene, out);
    }
    ui.input_mut(|input| input.events.retain(|event| !is_unexpected_deletion(event)));
}

fn is_key_press(event: &Event) -> bool {
    matches!(event, Event::Key { pressed: true, .. })
}

/// egui's text fields delete text on Ctrl+H, K, U and W, as Emacs does. Users expect that only on macOS,
/// where Ctrl isn't the command key.
fn is_unexpected_deletion(event: &Event) -> bool {
    match event {
        Event::Key { key: Key::H | Key::K | Key::U | Key::W, modifiers, .. } => {
            // egui sets `command` along with `ctrl` everywhere but on macOS.
            modifiers.ctrl && modifiers.command
        }
        _ => false,
    }
}

fn take_commands(ui: &Ui, scene: &Scene, out: &Actions) {
    let mut bindings = Vec::new();
    for command in commands::all() {
        if !is_left_to_text_field(command, ui, scene) {
            bindings.extend(command.shortcuts().into_iter().map(|keys| (command, keys)));
        }
    }
    // egui matches Ctrl+Z even if Shift is held too, so the shortcuts that need Shift go first.
    bindings.sort_by_key(|(_, keys)| !keys.modifiers.shift);

    for (command, keys) in bindings {
        if ui.input_mut(|input| input.consume_shortcut(&keys)) {
            out.push_command(command);
        }
    }
}

/// Whether the command's keys have their usual meaning for text just now.
fn is_left_to_text_field(command: Command, ui: &Ui, scene: &Scene) -> bool {
    let is_typing = ui.text_edit_focused();
    match command {
        Command::Undo | Command::Redo => {
            // A field that doesn't edit the document has its own undo, once something has been typed into it.
            let edits_document = scene.page == Page::Catalog && !catalog::is_searching(ui);
            is_typing && !edits_document && !is_focused_field_untouched(ui)
        }
        Command::SelectAll => is_typing || scene.is_reviewing || scene.page != Page::Catalog,
        _ => false,
    }
}
