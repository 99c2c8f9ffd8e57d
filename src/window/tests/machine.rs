//! The machine that a test's window runs on.
//!
//! Files are named relative to its home folder. By convention, the catalog under test is `a.json`.

use std::fs;
use std::path::PathBuf;

use egui_kittest::{Harness, HarnessBuilder};
use tempfile::TempDir;

use super::fixtures::JOURNAL;
use super::user::User;
use crate::support::Git;
use crate::system::Folders;
use crate::system::installation::EigentHome;
use crate::upstream::eigent::{Catalog, Entry, Scope};
use crate::window::frame::Window;
use crate::window::state::Host;

const WINDOW_SIZE: [f32; 2] = [1400.0, 1300.0];

/// A temporary home folder, which holds the user's files, Modelcap's settings and Eigent's.
pub struct Machine(TempDir);

/// Makes a machine with this text in `a.json`, and starts a window that has it open.
pub fn open(text: impl AsRef<[u8]>) -> (Machine, User) {
    let machine = Machine::new();
    machine.write("a.json", text);
    let user = machine.start(Some("a.json"));
    (machine, user)
}

impl Machine {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, with any folders that it needs, and returns its path.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Reads a catalog that Eigent must accept.
    #[track_caller]
    pub fn catalog(&self, name: &str) -> Catalog {
        let json = serde_json::from_str(&self.read(name)).unwrap();
        Catalog::from_value(&json).unwrap()
    }

    /// Looks an entry up in `a.json`, as it is on disk.
    #[track_caller]
    pub fn entry(&self, platform: &str, model: &str) -> Option<Entry> {
        let catalog = self.catalog("a.json");
        let entry = catalog.get(&Scope::new(platform, model))?;
        Some(Entry::clone(entry))
    }

    /// The text of Modelcap's settings and drafts, all in one string.
    pub fn stored(&self) -> String {
        let mut stored = String::new();
        for folder in ["config", "data/drafts"] {
            let Ok(files) = fs::read_dir(self.path(folder)) else { continue };
            for file in files.flatten() {
                // A running window may remove a file between the listing and the reading.
                if let Ok(text) = fs::read_to_string(file.path()) {
                    stored += &text;
                }
            }
        }
        stored
    }

    /// Makes the home folder a Git repository and commits `a.json`. Every other file is ignored.
    pub fn repository(&self) -> Git<'_> {
        self.write(".gitignore", "*\n!a.json\n");
        Git::init(self.0.path())
    }

    /// Writes a journal with the tasks of [`JOURNAL`], and returns its path.
    pub fn journal(&self, name: &str) -> PathBuf {
        let path = self.write(name, "");
        rusqlite::Connection::open(&path).unwrap().execute_batch(JOURNAL).unwrap();
        path
    }

    /// Starts the window, as if `file` were named on its command line, and waits until it has loaded.
    pub fn start(&self, file: Option<&str>) -> User {
        self.start_with(Harness::builder(), file)
    }

    /// Like [`Self::start`], for a test that needs a harness with other options.
    pub fn start_with(&self, builder: HarnessBuilder<Window>, file: Option<&str>) -> User {
        let host = Host {
            loses_drops: false,
            folders: Some(Folders { config: self.path("config"), data: self.path("data") }),
            eigent: EigentHome::isolated(self.0.path()),
        };
        let file = file.map(|name| self.path(name));
        let harness = builder
            .with_size(WINDOW_SIZE)
            .build_eframe(|context| Window::new(&context.egui_ctx, host, file));

        let mut user = User { harness, copied: String::new() };
        user.settle();
        user
    }
}
