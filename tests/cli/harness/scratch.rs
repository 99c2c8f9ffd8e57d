//! A temporary folder that stands for one machine. It is the program's home and its working folder, and every
//! file name here is relative to it.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use serde_json::{Value, json};

use super::fixtures::{CATALOG_VARIABLE, ENV_FILE, TEAM, conformance, sample_journal_sql};
use super::json::{items, strings_at};
use super::program::{Ran, run_in};
use crate::support::{Git, add_tasks};

/// A folder to run the program in. It is deleted when this value is dropped.
pub struct Scratch(pub tempfile::TempDir);

/// Setting up the folder.
impl Scratch {
    /// A folder with the conformance catalogs: `base.json` and its variants, such as `edited.json`, and
    /// `bumped.json` with another top-level revision.
    pub fn new() -> Self {
        let scratch = Self(tempfile::tempdir().unwrap());
        // As root, `use` needs this folder to exist already, and CI runs as root.
        fs::create_dir(scratch.path(".eigent")).unwrap();
        scratch.copy_files_from(&conformance("eigent/catalogs"));
        scratch
    }

    /// Adds a copy of the team's catalog, with a real revision in place of the placeholder for `gpt-6-sol`.
    pub fn with_team(self, name: &str) -> Self {
        self.write(name, TEAM.replace("sol-unconfirmed", "sol-1"));
        self
    }

    /// Makes the folder a Git repository, and commits its files to `main`.
    pub fn into_repository(self) -> Self {
        Git::init(self.root());
        self
    }

    /// Copies in the files of another folder, without its subfolders.
    pub fn copy_files_from(&self, folder: &Path) {
        for entry in fs::read_dir(folder).unwrap() {
            let entry = entry.unwrap();
            if entry.path().is_file() {
                self.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
            }
        }
    }

    /// Replaces Eigent's `.env` by one line that names this catalog, as a user would set it by hand.
    pub fn point_eigent_at(&self, catalog: &str) {
        self.write(ENV_FILE, format!("{CATALOG_VARIABLE}='{}'", self.path(catalog).display()));
    }

    /// Creates the sample journal, and returns the connection that is still open.
    pub fn create_sample_journal(&self, name: &str) -> Connection {
        let journal = Connection::open(self.path(name)).unwrap();
        journal.execute_batch(&sample_journal_sql()).unwrap();
        journal
    }

    /// Like `create_sample_journal`, but the rows stay in SQLite's write-ahead log until the connection is
    /// closed.
    pub fn create_sample_journal_in_wal_mode(&self, name: &str) -> Connection {
        let journal = Connection::open(self.path(name)).unwrap();
        journal.execute_batch("PRAGMA journal_mode = WAL").unwrap();
        journal.execute_batch(&sample_journal_sql()).unwrap();
        journal
    }

    /// Adds an interrupted task to a journal. The task started under `catalog`, on `scope`, a
    /// `PLATFORM/MODEL`.
    pub fn interrupt(&self, journal: &str, id: &str, catalog: &str, scope: &str) {
        let (platform, model) = scope.split_once('/').unwrap();
        let question = json!({"catalog": catalog, "platform": platform, "model": model});
        let admission = self.pipe("query resolve", &question.to_string()).json();
        add_tasks(&self.path(journal), [(id.to_owned(), platform, model, &admission)]);
    }
}

/// Reading and changing its files.
impl Scratch {
    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn git(&self) -> Git<'_> {
        Git(self.root())
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Writes a file, and creates the folders that lead to it.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// Writes a file of zeros. Most file systems don't store them, so it can be huge.
    pub fn write_zeros(&self, name: &str, length: u64) {
        let file = fs::File::create(self.path(name)).unwrap();
        file.set_len(length).unwrap();
    }

    /// Replaces the first occurrence of `old` in a file, which must have one.
    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no {old:?}");
        self.write(name, text.replacen(old, new, 1));
    }

    #[track_caller]
    pub fn delete(&self, name: &str) {
        fs::remove_file(self.path(name)).unwrap();
    }

    /// How many files and folders are directly in a folder.
    pub fn count_files_in(&self, folder: &str) -> usize {
        fs::read_dir(self.path(folder)).unwrap().count()
    }

    /// The entry for `scope`, a `PLATFORM/MODEL`, in a catalog file.
    pub fn find_entry(&self, catalog: &str, scope: &str) -> Option<Value> {
        let (platform, model) = scope.split_once('/').unwrap();
        let catalog: Value = serde_json::from_str(&self.read(catalog)).unwrap();
        items(&catalog["models"])
            .iter()
            .find(|entry| entry["model_platform"] == platform && entry["model_type"] == model)
            .cloned()
    }
}

/// Running the program in it. The arguments are always split at spaces.
impl Scratch {
    pub fn run(&self, arguments: &str) -> Ran {
        self.pipe(arguments, "")
    }

    /// Runs a command with `--format json` added.
    pub fn run_as_json(&self, arguments: &str) -> Ran {
        self.run(&format!("{arguments} --format json"))
    }

    /// Runs a command with `input` on standard input.
    pub fn pipe(&self, arguments: &str, input: &str) -> Ran {
        let arguments: Vec<_> = arguments.split(' ').collect();
        run_in(self.root(), &arguments, input)
    }

    /// Runs a command, and returns its exit status and its verdict: `safe`, `caution` or `harmful`.
    pub fn verdict(&self, arguments: &str) -> (i32, String) {
        let ran = self.run_as_json(arguments);
        let verdict = ran.json()["verdict"].as_str().unwrap().to_owned();
        (ran.status, verdict)
    }

    /// Runs a command, and asserts its exit status and its verdict.
    #[track_caller]
    pub fn assert_verdict(&self, arguments: &str, status: i32, verdict: &str) {
        assert_eq!(self.verdict(arguments), (status, verdict.to_owned()), "{arguments}");
    }

    /// Runs `check` on one file, and returns the codes of its problems. Flags may follow the file's name.
    pub fn problem_codes(&self, arguments: &str) -> Vec<String> {
        let answer = self.run_as_json(&format!("check {arguments}")).json();
        strings_at(&answer["files"][0]["diagnostics"], "code")
    }
}
