//! Which of the team's changes `modelcap use` takes at once, and which wait for this machine's interrupted
//! tasks. Its status is 1 while anything waits.

use serde_json::json;

use super::{BATCH, CATALOG_REVISION, findings, laptop};
use crate::{APPLIED_COPY, ENV_FILE, JOURNAL, Scratch, items_where, model_names};

fn change_journal(scratch: &Scratch, sql: &str) {
    let journal = rusqlite::Connection::open(scratch.path(JOURNAL)).unwrap();
    journal.execute_batch(sql).unwrap();
}

fn finish_all_tasks(scratch: &Scratch) {
    change_journal(scratch, "DELETE FROM runs");
}

fn set_age_of_all_tasks(scratch: &Scratch, days: u32) {
    let seconds = days * 24 * 60 * 60;
    change_journal(scratch, &format!("UPDATE runs SET updated_at = unixepoch() - {seconds}"));
}

#[test]
fn what_is_safe_goes_and_the_next_run_takes_the_rest() {
    let scratch = laptop();
    scratch.interrupt(JOURNAL, "run-1", APPLIED_COPY, BATCH);
    scratch.edit("team.json", "team-batch-1", "team-batch-2");
    scratch.edit("team.json", CATALOG_REVISION, "next");
    scratch
        .run("remove team.json azure/team-luna-east --allow-breaking")
        .assert_status(0);
    assert!(findings(&scratch).contains(&"update-available".to_owned()));

    let answer = scratch.run_as_json("use").assert_status(1).json();

    // The two changes to the task's digest wait, and the removal goes through.
    let held_back = items_where(&answer["entries"], "held_back", true);
    assert_eq!(model_names(&held_back), [BATCH]);
    assert_eq!(answer["waiting"][0]["runs"], json!(["run-1"]));
    let copy = scratch.read(APPLIED_COPY);
    assert!(copy.contains("team-batch-1"));
    assert!(copy.contains(CATALOG_REVISION));
    assert!(!copy.contains("team-luna-east"));

    let report = scratch.run_as_json("doctor --expect team.json").assert_status(1).json();
    assert_eq!(model_names(&report["waiting"]), [BATCH]);
    assert_eq!(findings(&scratch), ["changes-waiting"]);

    finish_all_tasks(&scratch);
    assert_eq!(findings(&scratch), ["update-available"]);

    scratch.run("use").assert_status(0);
    assert_eq!(scratch.read(APPLIED_COPY), scratch.read("team.json"));
    scratch.run("doctor --expect team.json").assert_status(0);
    assert!(findings(&scratch).is_empty());
}

#[test]
fn an_old_task_an_accepted_entry_and_a_mended_one_hold_nothing_up() {
    let scratch = laptop();
    scratch.interrupt(JOURNAL, "old", APPLIED_COPY, BATCH);
    scratch.edit("team.json", "team-batch-1", "team-batch-2");

    // For 30 days the task holds the change up, unless its entry is accepted.
    set_age_of_all_tasks(&scratch, 29);
    scratch.run("use").assert_status(1);
    scratch.run("use --reviewed").assert_status(1);
    scratch.run("use --accept azure/other").assert_status(1);
    scratch.run("use --accept azure/team-* --dry-run").assert_status(0);

    set_age_of_all_tasks(&scratch, 31);
    let answer = scratch.run_as_json("use").assert_status(0).json();
    assert_eq!(answer["abandoned"], json!(["old"]));

    // A change that is known to fail at the provider arrives only with `--reviewed`.
    let working = scratch.read("team.json");
    let break_luna = "set team.json azure/gpt-6-luna --tools-transport chat_completions --allow-breaking";
    scratch.run(break_luna).assert_status(0);
    scratch.run("use").assert_status(1);
    assert_eq!(scratch.read(APPLIED_COPY), working);
    scratch.run("use --reviewed").assert_status(0);
    scratch.run("use").assert_status(0);
    scratch.run("doctor --expect team.json").assert_status(0);

    // A task on the failing entry doesn't hold up its fix.
    scratch.interrupt(JOURNAL, "doomed", APPLIED_COPY, "azure/gpt-6-luna");
    scratch.write("team.json", &working);
    scratch.run("use").assert_status(0);
    assert_eq!(scratch.read(APPLIED_COPY), working);
}

#[test]
fn a_task_that_cannot_be_judged_holds_every_change_to_an_existing_entry() {
    let scratch = laptop();
    scratch.interrupt(JOURNAL, "run-1", APPLIED_COPY, BATCH);
    change_journal(&scratch, "DELETE FROM effective_environment_specs");
    scratch.edit("team.json", "team-batch-1", "team-batch-2");
    scratch
        .run("add team.json azure extra --like azure/team-batch --allow-breaking")
        .assert_status(0);

    scratch.run("use --reviewed").assert_status(1);

    let copy = scratch.read(APPLIED_COPY);
    assert!(copy.contains("team-batch-1"));
    assert!(copy.contains("extra"));
}

#[test]
fn editing_the_source_goes_by_this_machines_tasks() {
    let scratch = laptop();
    scratch.interrupt(JOURNAL, "run-1", APPLIED_COPY, BATCH);

    scratch.assert_verdict("set team.json azure/team-batch --default-effort medium", 1, "harmful");
    scratch.assert_verdict("set team.json azure/team-luna-east --default-effort low", 0, "safe");
}

#[test]
fn a_task_that_started_on_the_copy_is_saved_after_the_line_was_lost() {
    let scratch = laptop();
    scratch.edit("team.json", CATALOG_REVISION, "ours");
    scratch.run("use").assert_status(0);
    scratch.interrupt(JOURNAL, "run-1", APPLIED_COPY, BATCH);
    let copy_before = scratch.read(APPLIED_COPY);
    scratch.edit("team.json", "team-batch-1", "team-batch-2");
    // This loses the line that points Eigent at the copy.
    scratch.write(ENV_FILE, "KEY=1\n");

    scratch.run("use team.json --reviewed").assert_status(1);

    assert_eq!(scratch.read(APPLIED_COPY), copy_before);
    assert_eq!(findings(&scratch), ["changes-waiting"]);
}

#[test]
fn a_hand_edit_that_waits_is_kept_too_and_can_become_personal_later() {
    let scratch = laptop();
    scratch
        .run(&format!("add {APPLIED_COPY} azure hand --base gpt-6-astra"))
        .assert_status(0);
    scratch.interrupt(JOURNAL, "run-1", APPLIED_COPY, "azure/hand");
    scratch.run("use").assert_status(1);

    finish_all_tasks(&scratch);
    scratch.edit("team.json", "team-batch-1", "team-batch-2");
    scratch.run("use").assert_status(0);
    assert_eq!(scratch.read(APPLIED_COPY), scratch.read("team.json"));

    // From the file that was kept, only the entry that was added by hand is taken.
    let answer = scratch.run_as_json("use .eigent/modelcap/edited-1.json").json();
    assert_eq!(model_names(&answer["personal"]), ["azure/hand"]);

    scratch.run("use").assert_status(0);
    let copy = scratch.read(APPLIED_COPY);
    assert!(copy.contains("hand"));
    assert!(copy.contains("team-batch-2"));
}
