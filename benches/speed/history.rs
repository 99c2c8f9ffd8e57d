//! The history of a catalog with many commits, and a login that has nothing to do.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::catalogs::{self, Folder};
use crate::commands::MODELCAP;
use crate::{median, milliseconds, support};

const ENTRIES: usize = 200;
const TASKS: usize = 100;

pub fn run(folder: &Folder) {
    let home = folder.0.path();
    // Each commit changes two entries that lie far apart.
    let file = repository(&home.join("entries"), 500, |catalog, commit| {
        for at in [commit % ENTRIES, (commit * 7 + 100) % ENTRIES] {
            catalog["models"][at]["revision"] = format!("r{commit}").into();
        }
    });
    println!("the history of 500 commits of 200 entries: {:.0} ms", timed(home, &file, &["history"], 0));

    for commits in [500, 1000] {
        let file = repository(&home.join(format!("revisions-{commits}")), commits, set_revision);
        interrupt_tasks(&file, &file.with_file_name("runs.db"), |task| task * commits / TASKS);
        let history = timed(home, &file, &["history", "--journal", "runs.db"], 0);
        let restore = timed(
            home,
            &file,
            &["history", "--journal", "runs.db", "--restore", "--revision", "--dry-run"],
            1,
        );
        println!(
            "{commits} commits that each change the top-level revision, with 100 tasks: {history:.0} ms; with --restore {restore:.0} ms"
        );
    }

    // The record of earlier steps is as long as it gets.
    std::fs::create_dir_all(home.join(".eigent")).expect("a folder");
    for step in 0..25 {
        let mut catalog: Value = serde_json::from_str(&catalogs::text(ENTRIES)).expect("a catalog");
        set_revision(&mut catalog, step);
        std::fs::write(&file, format!("{catalog:#}")).expect("the file");
        assert!(
            modelcap(home, &file)
                .args(["use", "--reviewed"])
                .arg(&file)
                .status()
                .expect("the program")
                .success()
        );
    }
    interrupt_tasks(&file, &home.join(".eigent/run-journal.sqlite3"), |_| 24);
    println!(
        "use with nothing to do, 200 entries and 100 tasks: {:.0} ms",
        timed(home, &file, &["use", "--reviewed"], 0)
    );
}

fn set_revision(catalog: &mut Value, commit: usize) {
    catalog["revision"] = format!("r{commit}").into();
}

fn modelcap(home: &Path, file: &Path) -> Command {
    let mut command = Command::new(MODELCAP);
    command
        .env("HOME", home)
        .env("USERPROFILE", home)
        .current_dir(file.parent().expect("a folder"))
        .stdout(Stdio::null());
    command
}

fn timed(home: &Path, file: &Path, arguments: &[&str], status: i32) -> f64 {
    let once = |()| {
        let mut command = modelcap(home, file);
        command.args(arguments).arg(file);
        milliseconds(|| assert_eq!(command.status().expect("the program").code(), Some(status)))
    };
    median(&[(); 7].map(once))
}

/// Returns the catalog.
fn repository(folder: &Path, commits: usize, edit: impl Fn(&mut Value, usize)) -> PathBuf {
    Command::new("git")
        .args(["init", "-q", "-b", "main"])
        .arg(folder)
        .status()
        .expect("git");
    let mut import = Command::new("git")
        .current_dir(folder)
        .args(["fast-import", "--quiet"])
        .stdin(Stdio::piped())
        .spawn()
        .expect("git");
    let mut catalog: Value = serde_json::from_str(&catalogs::text(ENTRIES)).expect("a catalog");
    for commit in 0..commits {
        edit(&mut catalog, commit);
        let text = format!("{catalog:#}");
        let head = format!(
            "commit refs/heads/main\ncommitter A <a@example.com> {} +0000\ndata 4\nEdit",
            1_700_000_000 + commit
        );
        let pipe = import.stdin.as_mut().expect("a pipe");
        writeln!(pipe, "{head}\nM 100644 inline models.json\ndata {}\n{text}", text.len()).expect("a commit");
    }
    import.wait().expect("the commits");
    let file = folder.join("models.json");
    std::fs::write(&file, format!("{catalog:#}")).expect("the file");
    file
}

/// One task on each of the last entries. `commit_of` gives the commit that each started under.
fn interrupt_tasks(file: &Path, journal: &Path, commit_of: impl Fn(usize) -> usize) {
    let mut catalog: Value = serde_json::from_str(&catalogs::text(ENTRIES)).expect("a catalog");
    let then = file.with_file_name("then.json");
    for task in 0..TASKS {
        set_revision(&mut catalog, commit_of(task));
        std::fs::write(&then, catalog.to_string()).expect("the file");
        let entry = &catalog["models"][ENTRIES - 1 - task];
        let [platform, model] =
            ["model_platform", "model_type"].map(|key| entry[key].as_str().expect("a name"));
        let mut query = Command::new(MODELCAP)
            .args(["query", "resolve"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("the program");
        writeln!(
            query.stdin.take().expect("a pipe"),
            "{}",
            json!({"catalog": then, "platform": platform, "model": model})
        )
        .expect("a question");
        let admitted =
            serde_json::from_slice(&query.wait_with_output().expect("an answer").stdout).expect("JSON");
        support::add_runs(journal, [(format!("task-{task}"), platform, model, &admitted)]);
    }
}
