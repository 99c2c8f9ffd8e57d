//! What the command line's tests and the window's share.

#![allow(dead_code, reason = "each kind of test uses a part of it")]

use std::path::Path;
use std::process::Command;

/// For a test that this machine cannot run. CI must run them all, so there it fails.
#[track_caller]
pub fn say_skipped(why: &str) {
    assert!(std::env::var_os("CI").is_none(), "CI may skip no test, but {why}");
    // Unlike `eprintln!`, this is shown for a test that passes.
    _ = std::io::Write::write_all(&mut std::io::stderr(), format!("skipped: {why}\n").as_bytes());
}

/// A repository that no configuration of this machine reaches.
#[derive(Clone, Copy)]
pub struct Git<'a>(pub &'a Path);

impl<'a> Git<'a> {
    /// Commits what the folder holds to `main`.
    pub fn init(folder: &'a Path) -> Self {
        let git = Self(folder);
        git.run("init -b main");
        git.commit();
        git
    }

    /// Git, or a program that calls it.
    pub fn command(self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0)
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env("GIT_CONFIG_GLOBAL", self.0.join("none"));
        command.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE");
        for role in ["AUTHOR", "COMMITTER"] {
            command
                .env(format!("GIT_{role}_NAME"), "Test")
                .env(format!("GIT_{role}_EMAIL"), "test@example.com");
        }
        command
    }

    /// The arguments are split at spaces. Returns what it printed.
    #[track_caller]
    pub fn run(self, arguments: &str) -> String {
        let output = self
            .command("git")
            .args(arguments.split(' '))
            .output()
            .expect("the tests need git");
        assert!(output.status.success(), "git {arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// A script that calls git.
    #[track_caller]
    pub fn shell(self, script: &str) {
        assert!(self.command("sh").args(["-ec", script]).status().unwrap().success(), "{script}");
    }

    pub fn commit(self) {
        self.run("add -A");
        self.run("commit -m Step");
    }

    /// Returns whether it was clean. `setting` is `NAME=VALUE`.
    pub fn merge(self, branch: &str, setting: &str) -> bool {
        self.command("git")
            .args(["-c", setting, "merge", "--no-edit", branch])
            .output()
            .unwrap()
            .status
            .success()
    }
}

/// Adds interrupted Runs to a journal, which is made if need be. Each has an id, a platform, a model and the answer
/// of `query resolve`.
pub fn add_runs<'a>(
    journal: &Path,
    runs: impl IntoIterator<Item = (String, &'a str, &'a str, &'a serde_json::Value)>,
) {
    std::fs::create_dir_all(journal.parent().unwrap()).unwrap();
    let mut database = rusqlite::Connection::open(journal).unwrap();
    let database = database.transaction().unwrap();
    let tables = "PRAGMA user_version = 6;
        CREATE TABLE IF NOT EXISTS runs (run_id PRIMARY KEY, project_id, status, updated_at, cancel_request_id, origin);
        CREATE TABLE IF NOT EXISTS run_attempts (run_id PRIMARY KEY, attempt_number, environment_spec_id,
            thinking_effort_requested, provider_capability_revision);
        CREATE TABLE IF NOT EXISTS effective_environment_specs (environment_spec_id PRIMARY KEY, spec_json);";
    database.execute_batch(tables).unwrap();
    for (id, platform, model, admitted) in runs {
        let manifest = serde_json::json!({
            "model": {"platform": platform, "type": model},
            "model_capability": {"source": admitted["source"], "api_mode": admitted["transport"]},
        });
        let spec = serde_json::json!({
            "provider_value": admitted["provider_value"],
            "semantic_spec": {"runtime_capability_manifest": manifest},
        });
        for (sql, value) in [
            ("INSERT INTO runs VALUES (?1, ?2, 'interrupted', NULL, NULL, 'local')", "ada"),
            (
                "INSERT INTO run_attempts VALUES (?1, 1, ?1, 'medium', ?2)",
                admitted["digest"].as_str().unwrap(),
            ),
            ("INSERT INTO effective_environment_specs VALUES (?1, ?2)", &spec.to_string()),
        ] {
            database.execute(sql, [&id, value]).unwrap();
        }
    }
    database.commit().unwrap();
}
