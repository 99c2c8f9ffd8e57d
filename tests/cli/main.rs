//! The command line, run as scripts run it.

mod apply;
#[cfg(unix)]
mod as_root;
mod commands;
mod conformance;
mod diff;
mod doctor;
mod explain;
mod fleet;
mod following;
mod git;
mod history;
mod import;
mod laptops;
mod layers;
mod limits;
mod merge;
mod models;
mod one_verdict;
mod plan;
mod project;
mod released;
mod rollout;
mod secrets;
#[path = "../support/mod.rs"]
mod support;
mod sync;
mod tickets;
mod verify;
mod wire;
mod writing;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use support::Git;

const TEAM: &str = include_str!("../../catalogs/team.json");

fn conformance(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance").join(name)
}

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Ran {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("no JSON: {}{}", self.out, self.err))
    }
}

/// The program, with `folder` as its home and its working folder, and with none of this machine's settings.
fn program(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_modelcap"));
    command.current_dir(folder).env_clear();
    command.envs(["HOME", "USERPROFILE", "TMPDIR", "TMP"].map(|name| (name, folder)));
    command.envs(
        ["PATH", "SYSTEMROOT"]
            .into_iter()
            .filter_map(|name| Some((name, std::env::var_os(name)?))),
    );
    command
}

fn run_in(folder: &Path, arguments: &[&str], input: &str) -> Ran {
    let mut command = program(folder);
    command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output().unwrap().into()
    })
}

/// A folder to run in, which starts with the conformance catalogs.
struct Scratch(tempfile::TempDir);

impl Scratch {
    fn new() -> Self {
        let scratch = Self(tempfile::tempdir().unwrap());
        // Root must have one for `use`, and CI runs as root.
        std::fs::create_dir(scratch.path(".eigent")).unwrap();
        for file in std::fs::read_dir(conformance("eigent/catalogs")).unwrap().flatten() {
            scratch.write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
        }
        scratch
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn git(&self) -> Git<'_> {
        Git(self.0.path())
    }

    fn into_repository(self) -> Self {
        Git::init(self.0.path());
        self
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    /// A copy of the team's catalog, with real revisions for its built-in entries.
    fn with_team(self, name: &str) -> Self {
        self.write(name, TEAM.replace("sol-unconfirmed", "sol-1"));
        self
    }

    fn edit(&self, name: &str, old: &str, new: &str) {
        assert!(self.read(name).contains(old), "{old}");
        self.write(name, self.read(name).replacen(old, new, 1));
    }

    /// Starts a task on a catalog, and interrupts it.
    fn interrupt(&self, journal: &str, id: &str, catalog: &str, scope: &str) {
        let (platform, model) = scope.split_once('/').unwrap();
        let question = serde_json::json!({"catalog": catalog, "platform": platform, "model": model});
        let admitted = self.pipe("query resolve", &question.to_string()).json();
        support::add_runs(&self.path(journal), [(id.to_owned(), platform, model, &admitted)]);
    }

    /// The status and the verdict.
    fn verdict(&self, arguments: &str) -> (i32, String) {
        let ran = self.run(&format!("{arguments} --format json"));
        (ran.status, ran.json()["verdict"].as_str().unwrap().to_owned())
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The arguments are split at spaces.
    fn run(&self, arguments: &str) -> Ran {
        self.pipe(arguments, "")
    }

    fn pipe(&self, arguments: &str, input: &str) -> Ran {
        run_in(self.0.path(), &arguments.split(' ').collect::<Vec<_>>(), input)
    }
}
