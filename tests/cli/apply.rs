//! `modelcap use`, which puts a catalog into effect on one machine. It writes a copy of the catalog, and
//! points Eigent at that copy with one line in `.env`. `use --undo` takes back one step.

mod env_file;

use std::process::Stdio;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::{
    APPLIED_COPY, CATALOG_VARIABLE, ENV_FILE, JOURNAL, Ran, Scratch, items_where, model_names, program,
    utf_16,
};

/// A user's `.env` that is easy to damage: it has a byte-order mark, Windows line ends and no last line end.
const ENV_WITH_KEY: &str = "\u{feff}# mine\r\nOPENAI_API_KEY='hunter2 hunter2'\r\nLAST=1";

/// A machine with two catalogs, neither of them in use. `more.json` is `team.json` with `azure/extra` added.
fn laptop() -> Scratch {
    let scratch = Scratch::new().with_team("team.json").with_team("more.json");
    scratch
        .run("add more.json azure extra --like azure/gpt-6-luna")
        .assert_status(0);
    scratch
}

#[test]
fn each_use_is_undone_in_turn_and_the_env_gets_every_byte_back() {
    let scratch = laptop();
    scratch.write(ENV_FILE, ENV_WITH_KEY);

    let first = scratch
        .run_as_json("use team.json")
        .assert_status(0)
        .assert_hides("hunter2")
        .json();
    assert_eq!(first["restart"], true);
    assert_eq!(first["written"], true);
    assert_eq!(scratch.read(first["path"].as_str().unwrap()), scratch.read("team.json"));
    assert!(scratch.read(ENV_FILE).starts_with(ENV_WITH_KEY));
    assert!(!scratch.read(".eigent/modelcap/previous.json").contains("hunter2"));
    scratch.run("doctor --expect team.json").assert_status(0);

    let second = scratch.run_as_json("use more.json").json();
    assert_eq!(second["restart"], false);

    // A login script repeats the same command, and that must add no step to undo.
    let repeated = scratch.run_as_json("use more.json").json();
    assert_eq!(repeated["written"], false);

    let report = scratch.run_as_json("doctor --expect team.json").assert_status(1).json();
    let unexpected = items_where(&report["findings"], "code", "catalog-unexpected");
    assert!(unexpected[0]["message"].as_str().unwrap().contains("azure/extra"));

    scratch.run("use --undo").assert_status(0);
    assert_eq!(scratch.read(APPLIED_COPY), scratch.read("team.json"));
    assert_eq!(scratch.read(".eigent/modelcap/undone.json"), scratch.read("more.json"));

    scratch.run("use --undo").assert_status(0);
    assert_eq!(scratch.read(ENV_FILE), ENV_WITH_KEY);
    // An Eigent that is still running reads the copy, so that goes back to the built-in entries.
    assert!(!scratch.read(APPLIED_COPY).contains("team-batch"));

    scratch.run("use --undo").assert_status(2).assert_err_has("nothing");
}

#[test]
fn nothing_changes_if_it_would_lose_entries_block_tasks_or_fail_every_model() {
    let scratch = laptop();
    scratch.run("use more.json").assert_status(0);
    let env_before = scratch.read(ENV_FILE);
    let copy_before = scratch.read(APPLIED_COPY);

    let losing = scratch.run_as_json("use team.json").assert_status(1).json();
    let removed = items_where(&losing["entries"], "change", "removed");
    assert_eq!(model_names(&removed), ["azure/extra"]);

    // A new digest is harmful only once a task needs the old one.
    scratch.edit("more.json", "team-batch-1", "team-batch-2");
    scratch.assert_verdict("use more.json --dry-run", 0, "safe");
    scratch.interrupt(JOURNAL, "run-1", APPLIED_COPY, "azure/team-batch");
    scratch.assert_verdict("use more.json", 1, "harmful");

    scratch.edit("team.json", "\"models\"", "<<<<<<< ours\n\"models\"");
    scratch.run("use team.json --allow-breaking").assert_status(1);

    assert_eq!(scratch.read(ENV_FILE), env_before);
    assert_eq!(scratch.read(APPLIED_COPY), copy_before);

    // Going back is guarded too: it would block a task that started since.
    scratch.run("use more.json --allow-breaking").assert_status(0);
    scratch.interrupt(JOURNAL, "run-2", APPLIED_COPY, "azure/team-batch");
    scratch.run("use --undo").assert_status(1);

    scratch.write(JOURNAL, "damaged");
    scratch.run("use more.json").assert_status(2);
}

#[test]
fn a_stronger_setting_is_named_and_nothing_is_written() {
    let scratch = laptop();
    let team = scratch.path("team.json");

    let mut command = program(scratch.root());
    command.env(CATALOG_VARIABLE, &team);
    command.args(["use", "more.json", "--allow-breaking"]);
    Ran::from_command(&mut command).assert_status(1).assert_out_has("environment");
    assert_eq!(scratch.count_files_in(".eigent"), 0);

    // The file for one of Eigent's users wins over `.env` as well.
    scratch.write(".eigent/.env.ada", format!("{CATALOG_VARIABLE}='{}'", team.display()));
    scratch.run("use more.json").assert_status(1);
    assert!(!scratch.path(ENV_FILE).exists());
}

/// The fingerprint of the catalog that Eigent would read.
fn fingerprint_in_use(scratch: &Scratch) -> Value {
    scratch.run_as_json("doctor").json()["catalog"]["fingerprint"].take()
}

fn start_use_and_kill_it(scratch: &Scratch, delay: Duration) {
    let mut command = program(scratch.root());
    command.args(["use", "team.json"]).stdout(Stdio::null());
    let mut child = command.spawn().unwrap();

    std::thread::sleep(delay);
    // It may have finished already.
    _ = child.kill();
    _ = child.wait();
}

/// How many of Eigent's and Modelcap's files hold the API key of `ENV_WITH_KEY`.
fn count_files_with_the_key(scratch: &Scratch) -> usize {
    let mut count = 0;
    for folder in [".eigent", ".eigent/modelcap"] {
        for file in scratch.path(folder).read_dir().unwrap().flatten() {
            let text = std::fs::read_to_string(file.path()).unwrap_or_default();
            if text.contains("hunter2") {
                count += 1;
            }
        }
    }
    count
}

#[test]
fn a_kill_at_any_moment_leaves_one_whole_catalog_and_the_way_back() {
    let scratch = laptop();
    scratch.write(ENV_FILE, ENV_WITH_KEY);
    let old_fingerprint = fingerprint_in_use(&scratch);

    let started = Instant::now();
    scratch.run("use team.json").assert_status(0);
    let duration = started.elapsed();
    let new_fingerprint = fingerprint_in_use(&scratch);

    // The kills are spread over the time that the command takes, and a little beyond it.
    for percent in (0..120).step_by(4) {
        // After an early kill there is nothing to undo, so the status varies.
        scratch.run("use --undo");
        assert_eq!(scratch.read(ENV_FILE), ENV_WITH_KEY);
        assert_eq!(fingerprint_in_use(&scratch), old_fingerprint);

        start_use_and_kill_it(&scratch, duration * percent / 100);

        let fingerprint = fingerprint_in_use(&scratch);
        assert!(fingerprint == old_fingerprint || fingerprint == new_fingerprint);
        assert_eq!(count_files_with_the_key(&scratch), 1);
    }
}

#[test]
fn going_back_to_a_catalog_that_fails_every_model_needs_a_yes() {
    let scratch = laptop().with_team("old.json");
    scratch.point_eigent_at("old.json");
    scratch.run("use team.json").assert_status(0);

    scratch.delete("old.json");
    let answer = scratch.run_as_json("use --undo").assert_status(1).json();
    assert_eq!(answer["valid"], false);
    assert_eq!(answer["verdict"], "harmful");

    // Fixing a damaged copy needs no yes, but going back to the damage does.
    scratch.write(APPLIED_COPY, "<<<");
    scratch.run("use team.json").assert_status(0);
    scratch.run("use --undo").assert_status(1);
    assert_eq!(scratch.read(APPLIED_COPY), scratch.read("team.json"));
}

#[track_caller]
fn assert_use_repairs(damage: fn(&Scratch)) {
    let scratch = laptop();
    scratch.run("use team.json").assert_status(0);
    damage(&scratch);

    scratch.assert_verdict("use team.json", 0, "safe");
    scratch.run("doctor --expect team.json").assert_status(0);
}

#[test]
fn a_broken_or_missing_catalog_is_repaired_and_no_loss_is_claimed() {
    assert_use_repairs(|scratch| scratch.write(APPLIED_COPY, "<<<"));
    assert_use_repairs(|scratch| scratch.write(APPLIED_COPY, utf_16("{}")));
    assert_use_repairs(|scratch| scratch.delete(APPLIED_COPY));
    assert_use_repairs(|scratch| scratch.write(ENV_FILE, format!("{CATALOG_VARIABLE}=/gone.json")));
}

#[test]
fn a_repair_brings_back_the_entry_that_a_task_needs() {
    let scratch = laptop();
    scratch.run("use team.json").assert_status(0);
    scratch.interrupt(JOURNAL, "run-1", APPLIED_COPY, "azure/team-batch");
    scratch.write(APPLIED_COPY, "");
    scratch.edit("team.json", "team-batch-1", "team-batch-2");

    scratch.run("use").assert_status(1);

    assert!(scratch.read(APPLIED_COPY).contains("team-batch-1"));
}

#[test]
fn a_copy_that_was_edited_by_hand_is_kept_and_its_edits_can_become_personal() {
    let scratch = laptop();
    scratch.run("use team.json").assert_status(0);

    for number in [1, 2] {
        scratch.edit(APPLIED_COPY, "team-batch-1", &format!("mine-{number}"));
        let edited = scratch.read(APPLIED_COPY);
        scratch.run("doctor").assert_out_has("[copy-edited]");

        scratch.run("use").assert_status(0);

        assert_eq!(scratch.read(&format!(".eigent/modelcap/edited-{number}.json")), edited);
        assert_eq!(scratch.read(APPLIED_COPY), scratch.read("team.json"));
    }

    // Using the copy itself makes its edit a personal entry, which the next update keeps.
    scratch.edit(APPLIED_COPY, "team-batch-1", "mine-3");
    scratch.run(&format!("use {APPLIED_COPY}")).assert_status(0);
    scratch.run("use").assert_status(0);
    assert!(scratch.read(APPLIED_COPY).contains("mine-3"));
}

#[test]
fn runs_at_the_same_time_all_succeed() {
    let scratch = laptop();
    scratch.write(ENV_FILE, ENV_WITH_KEY);

    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| scratch.run("use team.json --reviewed").assert_status(0));
        }
    });

    // Together they made one step.
    scratch.run("use --undo").assert_status(0);
    assert_eq!(scratch.read(ENV_FILE), ENV_WITH_KEY);
}

#[test]
fn a_restart_is_never_ruled_out() {
    let scratch = laptop();

    scratch.run("use team.json").assert_out_has("Restart");
    // This leaves `.env` as it is, but Eigent may not have been restarted since the first change.
    scratch.run("use more.json").assert_out_has("Restart");
}

#[cfg(unix)]
#[test]
fn a_link_in_the_place_of_the_copy_is_not_written_through() {
    let scratch = laptop();
    scratch.run("use team.json").assert_status(0);
    scratch.delete(APPLIED_COPY);
    std::os::unix::fs::symlink(scratch.path("team.json"), scratch.path(APPLIED_COPY)).unwrap();

    scratch.run("use more.json").assert_status(2).assert_err_has("link");

    assert!(!scratch.read("team.json").contains("extra"));
}
