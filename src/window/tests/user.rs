//! A person at the window, who reads the screen, clicks and types.
//!
//! Controls are found by their accessible names. Each action runs frames until the window's background jobs
//! are done, so a test can check its result on the next line.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use egui::{Event, Key, Modifiers, OutputCommand, Role};
use egui_kittest::kittest::NodeT;
use egui_kittest::{Harness, Node};

use crate::window::frame::Window;
use crate::window::state::{App, Dialog, Session};

/// A wait gives up after this many frames, which take at least 30 seconds.
const MAX_FRAMES_TO_WAIT: usize = 6000;
const PAUSE_BETWEEN_FRAMES: Duration = Duration::from_millis(5);
/// The frames that run after a wait, so that the screen catches up with the state.
const FRAMES_TO_CATCH_UP: usize = 3;

/// A running window, and the clipboard of the person who uses it.
pub struct User {
    pub harness: Harness<'static, Window>,
    /// The text that the window copied last.
    pub copied: String,
}

/// The window's state.
impl User {
    pub fn app(&self) -> &App {
        &self.harness.state().app
    }

    /// The open document, with its problems and its plan.
    pub fn open_session(&self) -> &Session {
        &self.app().document.session
    }

    /// The text of the open document, with any unsaved edits.
    pub fn text(&self) -> &str {
        self.open_session().document.text()
    }

    /// The dialog that is showing, if there is one.
    pub fn top_dialog(&self) -> Option<&Dialog> {
        self.app().dialogs.last()
    }
}

/// Running frames.
impl User {
    /// Runs one frame.
    pub fn step(&mut self) {
        self.harness.step();
        for command in &self.harness.output().platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.copied.clone_from(text);
            }
        }
    }

    /// Runs frames until a condition holds that another thread brings about.
    pub fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) {
        for _ in 0..MAX_FRAMES_TO_WAIT {
            self.step();
            if holds(self) {
                for _ in 0..FRAMES_TO_CATCH_UP {
                    self.step();
                }
                return;
            }
            std::thread::sleep(PAUSE_BETWEEN_FRAMES);
        }
        panic!("waited in vain. The window shows:\n{}", self.screen());
    }

    /// Runs frames until no background job is left.
    pub fn settle(&mut self) {
        self.wait_until(|user| user.app().jobs.is_idle());
    }

    /// Ends the program as closing the real window does.
    pub fn close(mut self) {
        eframe::App::on_exit(self.harness.state_mut(), None);
    }
}

/// Reading the screen.
impl User {
    /// Every name and value that assistive technology can read, each followed by a line break.
    /// It includes the page behind a dialog.
    pub fn screen(&self) -> String {
        let mut screen = String::new();
        for node in self.harness.root().children_recursive() {
            let node = node.accesskit_node();
            // A text run only repeats a part of its parent's text.
            if node.role() == Role::TextRun {
                continue;
            }
            for text in [node.label(), node.value()].into_iter().flatten() {
                screen += &text;
                screen.push('\n');
            }
        }
        screen
    }

    /// Checks that `text` is somewhere on the screen, if only as part of a word. Case matters.
    #[track_caller]
    pub fn sees(&self, text: &str) {
        let screen = self.screen();
        assert!(screen.contains(text), "{text:?} isn't in:\n{screen}");
    }

    #[track_caller]
    pub fn does_not_see(&self, text: &str) {
        let screen = self.screen();
        assert!(!screen.contains(text), "{text:?} is in:\n{screen}");
    }

    /// Checks that one line of the screen has all of `parts`.
    /// That finds a message by its names and counts, whatever the words between them.
    #[track_caller]
    pub fn sees_together(&self, parts: &[&str]) {
        let screen = self.screen();
        let has_every_part = |line: &str| parts.iter().all(|part| line.contains(part));
        assert!(screen.lines().any(has_every_part), "no line has all of {parts:?} in:\n{screen}");
    }

    /// Checks that the open catalog has no error, and that the status bar says so.
    #[track_caller]
    pub fn sees_file_accepted(&self) {
        assert!(!self.open_session().checked.report.is_rejected());
        self.sees("accepts this file");
    }

    /// Checks that the open catalog has an error, and that the status bar says so.
    #[track_caller]
    pub fn sees_file_rejected(&self) {
        assert!(self.open_session().checked.report.is_rejected());
        self.sees("rejects this file");
    }

    /// Finds the control that is called `name`, or else one whose name starts with it.
    /// Of several it takes the last, because a dialog's controls come after the page's.
    #[track_caller]
    pub fn control(&self, name: &str) -> Node<'_> {
        let mut exact_match = None;
        let mut prefix_match = None;
        for node in self.harness.root().children_recursive() {
            if !egui::accessibility::is_input(node.accesskit_node().role()) {
                continue;
            }
            let Some(label) = node.accesskit_node().label() else { continue };
            if label == name {
                exact_match = Some(node);
            } else if label.starts_with(name) {
                prefix_match = Some(node);
            }
        }

        match exact_match.or(prefix_match) {
            Some(control) => control,
            None => panic!("no control {name:?} in:\n{}", self.screen()),
        }
    }

    #[track_caller]
    pub fn is_enabled(&self, name: &str) -> bool {
        !self.control(name).accesskit_node().is_disabled()
    }
}

/// The mouse and the keyboard.
impl User {
    /// Scrolls a control into view and clicks it.
    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.control(name).scroll_to_me();
        self.settle();
        self.control(name).click();
        self.settle();
    }

    /// Clicks a control that is already in view, with keys such as Shift held down.
    pub fn click_with(&mut self, modifiers: Modifiers, name: &str) {
        self.control(name).click_modifiers(modifiers);
        self.settle();
    }

    /// Replaces what a text field holds.
    #[track_caller]
    pub fn fill(&mut self, name: &str, text: &str) {
        self.control(name).focus();
        self.step();
        self.shortcut(Key::A);
        self.write(text);
    }

    /// Types into whatever has the focus.
    pub fn write(&mut self, text: &str) {
        self.send(Event::Text(text.to_owned()));
    }

    pub fn paste(&mut self, text: &str) {
        self.send(Event::Paste(text.to_owned()));
    }

    pub fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.settle();
    }

    pub fn press(&mut self, key: Key) {
        // The press gets a frame of its own, or `step` would miss any text that it copies.
        self.harness.key_down(key);
        self.step();
        self.harness.key_up(key);
        self.settle();
    }

    /// Presses a key together with Ctrl, or with Cmd on macOS.
    pub fn shortcut(&mut self, key: Key) {
        self.harness.key_press_modifiers(Modifiers::COMMAND, key);
        self.settle();
    }

    /// Drops files on the window, all at once.
    pub fn drop_files(&mut self, paths: &[PathBuf]) {
        for path in paths {
            self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.clone())));
        }
        self.settle();
    }
}

/// Steps that many tests take.
impl User {
    /// Runs a command, or jumps to a model, from the palette.
    pub fn command(&mut self, query: &str) {
        self.shortcut(Key::K);
        self.write(query);
        self.press(Key::Enter);
    }

    /// Answers a prompt for a path.
    pub fn give_path(&mut self, path: &Path) {
        self.fill("Path", path.to_str().unwrap());
        self.press(Key::Enter);
    }

    /// Opens the dialog that copies entries from another catalog into the open one.
    pub fn take_entries_from(&mut self, path: &Path) {
        self.command("compare another version");
        self.fill("Path", path.to_str().unwrap());
        self.click("Take entries…");
    }

    /// Opens the Review sheet.
    pub fn review(&mut self) {
        self.command("review changes");
    }

    /// Opens the dialog that adds a deployment and fills it in, but doesn't confirm it.
    pub fn describe_deployment(&mut self, name: &str, platform: &str, model: &str) {
        self.shortcut(Key::R);
        self.write(name);
        self.press(Key::Enter);
        self.write(platform);
        self.press(Key::Enter);
        self.write(model);
    }

    /// Saves edits that the window warns about, and confirms the warning.
    pub fn save_anyway(&mut self) {
        self.shortcut(Key::S);
        self.click("Save anyway");
    }

    /// Selects an entry by its row, such as "azure / team-batch", and gives it another revision.
    pub fn revise(&mut self, entry: &str, revision: &str) {
        self.click(entry);
        self.fill("Revision", revision);
    }
}

/// A file that is dropped on the window.
#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}
