//! Each command's keyboard shortcuts. The "command" key is Cmd on macOS and Ctrl elsewhere.

use egui::{Context, Key, KeyboardShortcut, Modifiers};

use super::command::{Command, Zoom};
use crate::window::state::{Page, ReviewTab};

impl Command {
    /// The command's shortcuts. The first is the one that menus and tooltips show.
    pub fn shortcuts(self) -> Vec<KeyboardShortcut> {
        match self {
            Self::Open => vec![command(Key::O)],
            Self::Save => vec![command(Key::S)],
            Self::SaveAs => vec![command_shift(Key::S)],
            Self::Quit => vec![command(Key::Q)],
            Self::Undo => vec![command(Key::Z)],
            Self::Redo => vec![command_shift(Key::Z), command(Key::Y)],
            Self::Find => vec![command(Key::F)],
            // macOS hides the application on Cmd+H.
            Self::Replace if cfg!(target_os = "macos") => vec![command_shift(Key::F)],
            Self::Replace => vec![command(Key::H)],
            Self::GoToLine => vec![command(Key::G)],
            Self::SelectAll => vec![command(Key::A)],
            Self::SelectAlike => vec![command_shift(Key::A)],
            Self::Add => vec![command(Key::N)],
            Self::Duplicate => vec![command(Key::D)],
            Self::Rename => vec![unmodified(Key::F2)],
            Self::InspectEntry => vec![command(Key::I)],
            Self::NextProblem => vec![unmodified(Key::F8)],
            Self::Register => vec![command(Key::R)],
            Self::Page(Page::Catalog) => vec![command(Key::Num1)],
            Self::Page(Page::Inspect) => vec![command(Key::Num2)],
            Self::Page(Page::Explain) => vec![command(Key::Num3)],
            Self::Page(Page::Import) => vec![command(Key::L)],
            Self::Review(ReviewTab::Changes) => vec![command_shift(Key::R)],
            Self::ToggleSource => vec![command(Key::E)],
            Self::ToggleProblems => vec![command(Key::J)],
            Self::Zoom(Zoom::In) => vec![command(Key::Plus), command(Key::Equals)],
            Self::Zoom(Zoom::Out) => vec![command(Key::Minus)],
            Self::Zoom(Zoom::Reset) => vec![command(Key::Num0)],
            Self::Palette => vec![command(Key::K), command(Key::P)],
            _ => Vec::new(),
        }
    }

    /// The first shortcut as this system writes it, such as "Ctrl+S". It is empty if the command has none.
    pub fn shortcut_text(self, ctx: &Context) -> String {
        match self.shortcuts().first() {
            Some(shortcut) => ctx.format_shortcut(shortcut),
            None => String::new(),
        }
    }
}

fn command(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

fn command_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, key)
}

fn unmodified(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}
