//! Every workflow, through the real widgets.

mod applying;
mod editing;
mod explaining;
mod files;
mod fleet;
mod history;
mod importing;
mod inspecting;
mod looks;
mod newcomer;
mod outside;
mod reach;
mod recovery;
mod registering;
mod releases;
mod resume;
mod safety;

mod typing;
#[cfg(feature = "verify")]
mod verifying;

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::support::{Git, say_skipped};
use egui::{Event, Key, Modifiers, OutputCommand, Role};
use egui_kittest::kittest::NodeT;
use egui_kittest::{Harness, HarnessBuilder, Node};
use tempfile::TempDir;

use crate::catalog::document::tests::{OVERRIDE, TEAM};
use crate::system::Folders;
use crate::system::installation::EigentHome;
use crate::window::frame::Window;
use crate::window::state::{App, Host};

const BASE: &str = include_str!("../../../tests/conformance/eigent/catalogs/base.json");
const EDITED: &str = include_str!("../../../tests/conformance/eigent/catalogs/edited.json");
const JOURNAL: &str = include_str!("../../../tests/conformance/eigent/journal.sql");
const KEY: &str = "sk-proj-FAKE0000000000000000000000000000000000";

fn built_in() -> &'static str {
    crate::upstream::eigent::Rules::newest().built_in_text()
}

/// A user's machine: a folder that holds their files, their settings and Eigent's.
struct Machine(TempDir);

impl Machine {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The text of every file that Modelcap has stored for itself.
    fn stored(&self) -> String {
        let folders = ["config", "data/drafts"].map(|folder| std::fs::read_dir(self.path(folder)));
        let files = folders.into_iter().flatten().flatten().flatten();
        files.filter_map(|file| std::fs::read_to_string(file.path()).ok()).collect()
    }

    fn start(&self, file: Option<&str>) -> User {
        self.start_with(Harness::builder(), file)
    }

    fn start_with(&self, builder: HarnessBuilder<Window>, file: Option<&str>) -> User {
        let host = Host {
            loses_drops: false,
            folders: Some(Folders { config: self.path("config"), data: self.path("data") }),
            eigent: EigentHome::at(self.0.path()),
        };
        let file = file.map(|name| self.path(name));
        let harness = builder
            .with_size([1400.0, 1300.0])
            .build_eframe(|cc| Window::new(&cc.egui_ctx, host, file));
        let mut user = User { harness, copied: String::new() };
        user.settle();
        user
    }
}

/// A machine with this text in `a.json`, and a window that has it open.
fn open(text: impl AsRef<[u8]>) -> (Machine, User) {
    let machine = Machine::new();
    machine.write("a.json", text);
    let user = machine.start(Some("a.json"));
    (machine, user)
}

struct User {
    harness: Harness<'static, Window>,
    copied: String,
}

impl User {
    fn app(&self) -> &App {
        &self.harness.state().app
    }

    fn text(&self) -> &str {
        self.app().document.session.document.text()
    }

    fn step(&mut self) {
        self.harness.step();
        for command in &self.harness.output().platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.copied.clone_from(text);
            }
        }
    }

    /// Runs frames until a condition holds that another thread brings about.
    fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) {
        for _ in 0..6000 {
            self.step();
            if holds(self) {
                return (0..3).for_each(|_| self.step());
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        panic!("waited in vain. The window shows:\n{}", self.screen());
    }

    fn settle(&mut self) {
        self.wait_until(|user| user.app().jobs.is_idle());
    }

    /// Every name and value that assistive technology can read.
    fn screen(&self) -> String {
        let nodes = self.harness.root().children_recursive().map(|node| node.accesskit_node());
        let nodes = nodes.filter(|node| node.role() != Role::TextRun);
        nodes
            .flat_map(|node| [node.label(), node.value()])
            .flatten()
            .map(|text| text + "\n")
            .collect()
    }

    #[track_caller]
    fn sees(&self, text: &str) {
        assert!(self.screen().contains(text), "{text:?} isn't in:\n{}", self.screen());
    }

    #[track_caller]
    fn does_not_see(&self, text: &str) {
        assert!(!self.screen().contains(text), "{text:?} is in:\n{}", self.screen());
    }

    /// The last control whose name is `name`, or else starts with it. A dialog's controls come last.
    #[track_caller]
    fn control(&self, name: &str) -> Node<'_> {
        let find = |is_match: &dyn Fn(&str) -> bool| {
            let nodes = self.harness.root().children_recursive().filter(|node| {
                let node = node.accesskit_node();
                egui::accessibility::is_input(node.role())
                    && node.label().is_some_and(|label| is_match(&label))
            });
            nodes.last()
        };
        let found = find(&|label| label == name).or_else(|| find(&|label| label.starts_with(name)));
        found.unwrap_or_else(|| panic!("no control {name:?} in:\n{}", self.screen()))
    }

    #[track_caller]
    fn click(&mut self, name: &str) {
        self.control(name).scroll_to_me();
        self.settle();
        self.control(name).click();
        self.settle();
    }

    #[track_caller]
    fn is_enabled(&self, name: &str) -> bool {
        !self.control(name).accesskit_node().is_disabled()
    }

    /// Replaces what a text input holds.
    #[track_caller]
    fn fill(&mut self, name: &str, text: &str) {
        self.control(name).focus();
        self.step();
        self.shortcut(Key::A);
        self.write(text);
    }

    fn write(&mut self, text: &str) {
        self.send(Event::Text(text.to_owned()));
    }

    fn paste(&mut self, text: &str) {
        self.send(Event::Paste(text.to_owned()));
    }

    fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.settle();
    }

    fn press(&mut self, key: Key) {
        // One frame for each half, or what the press copies would be missed.
        self.harness.key_down(key);
        self.step();
        self.harness.key_up(key);
        self.settle();
    }

    fn shortcut(&mut self, key: Key) {
        self.harness.key_press_modifiers(Modifiers::COMMAND, key);
        self.settle();
    }

    /// Runs a command, or jumps to a model, from the palette.
    fn command(&mut self, query: &str) {
        self.shortcut(Key::K);
        self.write(query);
        self.press(Key::Enter);
    }

    /// Answers a prompt for a path.
    fn give_path(&mut self, path: &Path) {
        self.fill("Path", path.to_str().unwrap());
        self.press(Key::Enter);
    }

    fn drop_files(&mut self, paths: &[PathBuf]) {
        let files = paths.iter().map(|path| std::sync::Arc::new(Dropped(path.clone())) as _);
        self.harness.input_mut().dropped_files.extend(files);
        self.settle();
    }

    fn click_with(&mut self, modifiers: Modifiers, name: &str) {
        self.control(name).click_modifiers(modifiers);
        self.settle();
    }

    /// Ends as the real window does.
    fn close(mut self) {
        eframe::App::on_exit(self.harness.state_mut(), None);
    }

    fn take_entries_from(&mut self, path: &Path) {
        self.command("compare another version");
        self.fill("Path", path.to_str().unwrap());
        self.click("Take entries…");
    }

    fn review(&mut self) {
        self.command("review changes");
    }

    /// Fills in the dialog that adds a deployment.
    fn describe(&mut self, name: &str, platform: &str, model: &str) {
        self.shortcut(Key::R);
        for text in [name, platform] {
            self.write(text);
            self.press(Key::Enter);
        }
        self.write(model);
    }

    fn save_anyway(&mut self) {
        self.shortcut(Key::S);
        self.click("Save anyway");
    }

    /// Selects an entry of [`TEAM`] and gives it another revision.
    fn revise(&mut self, entry: &str, revision: &str) {
        self.click(entry);
        self.fill("Revision", revision);
    }
}

/// [`TEAM`] or a variant of it, with another revision for one of its Azure deployments.
fn revised(text: &str, model: &str, revision: &str) -> String {
    let name = text.find(&format!("\"model_type\": \"{model}\"")).unwrap();
    let start = text[..name].rfind("\"revision\": \"").unwrap() + "\"revision\": \"".len();
    format!("{}{revision}{}", &text[..start], &text[start + text[start..].find('"').unwrap()..])
}

impl Machine {
    /// A repository that tracks `a.json` alone, and none of Modelcap's own files.
    fn repository(&self) -> Git<'_> {
        self.write(".gitignore", "*\n!a.json\n");
        Git::init(self.0.path())
    }

    /// The saved catalog's entry.
    #[track_caller]
    fn entry(&self, platform: &str, model: &str) -> Option<crate::upstream::eigent::Entry> {
        let catalog = crate::upstream::eigent::Catalog::from_value(
            &serde_json::from_str(&self.read("a.json")).unwrap(),
        );
        catalog
            .unwrap()
            .get(&crate::upstream::eigent::Scope::new(platform, model))
            .map(|entry| (**entry).clone())
    }

    fn journal(&self, name: &str) -> PathBuf {
        let path = self.write(name, "");
        rusqlite::Connection::open(&path).unwrap().execute_batch(JOURNAL).unwrap();
        path
    }
}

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
