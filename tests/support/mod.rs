//! Helpers that the command line's tests, the window's tests and the benchmarks share: a Git repository, a
//! journal with interrupted tasks, and a way to skip a test.

#![allow(dead_code, reason = "each kind of test uses a part of it")]

use std::io::Write;
use std::path::Path;
use std::process::Command;

use rusqlite::Connection;
use serde_json::{Value, json};

/// Reports that this machine cannot run the calling test. CI must run every test, so there it fails instead.
#[track_caller]
pub fn say_skipped(why: &str) {
    assert!(std::env::var_os("CI").is_none(), "CI may skip no test, but {why}");

    // Unlike `eprintln!`, a direct write is also shown for a test that passes.
    let line = format!("skipped: {why}\n");
    _ = std::io::stderr().write_all(line.as_bytes());
}

/// The Git repository in a folder. Its commands ignore this machine's Git configuration.
#[derive(Clone, Copy)]
pub struct Git<'a>(pub &'a Path);

impl<'a> Git<'a> {
    /// Makes the folder a repository, and commits its files to `main`.
    pub fn init(folder: &'a Path) -> Self {
        let git = Self(folder);
        git.run("init -b main");
        git.commit();
        git
    }

    /// Prepares to run `program` in the repository. It is `git` itself, or a program that calls it.
    pub fn command(self, program: &str) -> Command {
        let missing_file = self.0.join("none");
        let mut command = Command::new(program);
        command
            .current_dir(self.0)
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env("GIT_CONFIG_GLOBAL", missing_file)
            .env_remove("GIT_DIR")
            .env_remove("GIT_INDEX_FILE");
        for role in ["AUTHOR", "COMMITTER"] {
            command.env(format!("GIT_{role}_NAME"), "Test");
            command.env(format!("GIT_{role}_EMAIL"), "test@example.com");
        }
        command
    }

    /// Runs git, which must succeed, and returns its trimmed output. The arguments are split at spaces.
    #[track_caller]
    pub fn run(self, arguments: &str) -> String {
        let mut command = self.command("git");
        command.args(arguments.split(' '));
        let output = command.output().expect("the tests need git");

        assert!(output.status.success(), "git {arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// Runs a shell script in the repository. Each of its commands must succeed.
    #[track_caller]
    pub fn shell(self, script: &str) {
        let status = self.command("sh").args(["-ec", script]).status().unwrap();
        assert!(status.success(), "{script}");
    }

    /// Commits every change in the folder.
    pub fn commit(self) {
        self.run("add -A");
        self.run("commit -m Step");
    }

    /// Merges a branch with one Git setting, given as `NAME=VALUE`. Returns whether the merge was clean.
    pub fn merge(self, branch: &str, setting: &str) -> bool {
        let mut command = self.command("git");
        command.args(["-c", setting, "merge", "--no-edit", branch]);
        command.output().unwrap().status.success()
    }
}

/// A cut-down form of the tables in Eigent's journal, which calls a task a run.
const JOURNAL_TABLES: &str = "
    PRAGMA user_version = 6;
    CREATE TABLE IF NOT EXISTS runs (
        run_id PRIMARY KEY, project_id, status, updated_at, cancel_request_id, origin
    );
    CREATE TABLE IF NOT EXISTS run_attempts (
        run_id PRIMARY KEY, attempt_number, environment_spec_id,
        thinking_effort_requested, provider_capability_revision
    );
    CREATE TABLE IF NOT EXISTS effective_environment_specs (environment_spec_id PRIMARY KEY, spec_json);";

/// Adds interrupted tasks to a journal, and creates the journal if it is missing.
///
/// Each task is `(id, platform, model, admission)`. The admission is what `modelcap query resolve` answers
/// for that model under the catalog that the task started with.
pub fn add_tasks<'a>(journal: &Path, tasks: impl IntoIterator<Item = (String, &'a str, &'a str, &'a Value)>) {
    std::fs::create_dir_all(journal.parent().unwrap()).unwrap();
    let mut database = Connection::open(journal).unwrap();
    let transaction = database.transaction().unwrap();
    transaction.execute_batch(JOURNAL_TABLES).unwrap();

    for (id, platform, model, admission) in tasks {
        insert_task(&transaction, &id, platform, model, admission);
    }
    transaction.commit().unwrap();
}

/// Inserts a task of the project `ada`, its one attempt, and that attempt's environment. All three share one
/// id.
fn insert_task(database: &Connection, id: &str, platform: &str, model: &str, admission: &Value) {
    let insert_run = "INSERT INTO runs VALUES (?1, 'ada', 'interrupted', NULL, NULL, 'local')";
    database.execute(insert_run, [id]).unwrap();

    let digest = admission["digest"].as_str().unwrap();
    let insert_attempt = "INSERT INTO run_attempts VALUES (?1, 1, ?1, 'medium', ?2)";
    database.execute(insert_attempt, [id, digest]).unwrap();

    let manifest = json!({
        "model": {"platform": platform, "type": model},
        "model_capability": {"source": admission["source"], "api_mode": admission["transport"]},
    });
    let environment = json!({
        "provider_value": admission["provider_value"],
        "semantic_spec": {"runtime_capability_manifest": manifest},
    });
    let insert_environment = "INSERT INTO effective_environment_specs VALUES (?1, ?2)";
    database.execute(insert_environment, [id, &environment.to_string()]).unwrap();
}
