//! Rolling a change out in steps. `promote` takes entries from one catalog into another, `--only-safe` holds
//! back those that need approval, and the accepted file lists the changes that have been approved.

use serde_json::{Value, json};

use crate::{Ran, Scratch, TEAM, run_in};

/// The top-level revision of the team's catalog.
const CATALOG_REVISION: &str = "2026-09-25.1";

/// A repository with two catalogs. Staging has two uncommitted changes that production lacks:
/// `team-luna-east` has a new default effort, and `team-batch` is removed.
fn with_staged_changes() -> Scratch {
    let scratch = Scratch::new().with_team("staging.json").with_team("production.json");
    let scratch = scratch.into_repository();
    scratch.run("set staging.json azure/team-luna-* --default-effort low --allow-breaking");
    scratch.run("remove staging.json azure/team-batch --allow-breaking");
    scratch
}

fn promote(scratch: &Scratch, arguments: &str) -> Ran {
    scratch.run(&format!("promote staging.json production.json {arguments} --format json"))
}

fn edit_journal(scratch: &Scratch, sql: &str) {
    let journal = rusqlite::Connection::open(scratch.path("runs.db")).unwrap();
    journal.execute_batch(sql).unwrap();
}

fn finish_all_tasks(scratch: &Scratch) {
    edit_journal(scratch, "DELETE FROM runs");
}

/// The entries that differ between two catalogs, as the plan lists them.
fn differences(scratch: &Scratch, old: &str, new: &str) -> Vec<Value> {
    let plan = scratch.run(&format!("diff {old} {new} --format json")).json();
    plan["entries"].as_array().unwrap().clone()
}

#[test]
fn a_promotion_holds_back_what_blocks_a_task_and_takes_it_later() {
    let scratch = with_staged_changes();
    assert_eq!(scratch.run("promote staging.json production.json").status, 1);
    assert_eq!(promote(&scratch, "--only-safe").status, 2, "it needs a journal");
    scratch.interrupt("runs.db", "r", "production.json", "azure/team-luna-east");
    let only_safe = "--only-safe --journal runs.db";

    // While the task waits, both changes are held back.
    let first_try = promote(&scratch, only_safe);
    let plan = first_try.json();
    let entries = plan["entries"].as_array().unwrap();
    let held_back = entries.iter().filter(|entry| entry["held_back"] == true);
    let held_back_models: Vec<_> = held_back.map(|entry| &entry["model"]).collect();
    assert_eq!(first_try.status, 1);
    assert_eq!(plan["written"], false);
    assert_eq!(held_back_models, ["team-luna-east", "team-batch"]);

    let remaining = differences(&scratch, "production.json", "staging.json");
    assert_eq!(remaining.len(), 2);
    assert_eq!(remaining[0]["model"], "team-luna-east");
    assert_eq!(remaining[1]["change"], "removed");

    let second_try = promote(&scratch, only_safe);
    assert_eq!(second_try.status, 1);
    assert_eq!(second_try.json()["written"], false);

    // Afterwards the new default is taken, but a removal is never written unasked.
    finish_all_tasks(&scratch);
    assert_eq!(promote(&scratch, only_safe).json()["written"], true);
    assert!(scratch.read("production.json").contains("team-batch"));

    assert_eq!(promote(&scratch, "--allow-breaking").status, 0);
    assert_eq!(scratch.read("production.json"), scratch.read("staging.json"));
}

#[test]
fn a_promotion_takes_what_is_named_and_the_revision_only_when_asked() {
    let scratch = with_staged_changes();
    scratch.edit("staging.json", CATALOG_REVISION, "next");

    let plan = promote(&scratch, "azure/team-batch --allow-breaking").json();
    assert_eq!(plan["entries"].as_array().unwrap().len(), 1);
    assert_eq!(promote(&scratch, "azure/nothing").status, 2);

    // A new top-level revision blocks every task, so it is the one thing that is held back.
    scratch.interrupt("runs.db", "r", "production.json", "openai/gpt-6-astra");
    assert_eq!(promote(&scratch, "--revision --only-safe --journal runs.db").status, 1);
    let staging_with_old_revision = scratch.read("staging.json").replacen("next", CATALOG_REVISION, 1);
    assert_eq!(scratch.read("production.json"), staging_with_old_revision);

    assert_eq!(promote(&scratch, "--revision --allow-breaking").status, 0);
    assert_eq!(scratch.read("production.json"), scratch.read("staging.json"));

    // Nothing is taken from an invalid catalog.
    scratch.edit("staging.json", "\"high\"", "\"hihg\"");
    assert_eq!(promote(&scratch, "--allow-breaking").status, 2);
}

#[test]
fn a_line_accepts_one_change_to_one_catalog_once() {
    let scratch = with_staged_changes();
    let diff = |arguments| scratch.run(&format!("diff --against HEAD --accepted accepted.txt {arguments}"));
    assert_eq!(diff("staging.json").status, 2, "the accepted file is missing");
    scratch.write("accepted.txt", "");

    // Recording writes a heading, and then the lines that the plan proposed.
    let plan = diff("staging.json --format json").json();
    assert_eq!(diff("staging.json --record").status, 0);
    assert_eq!(diff("staging.json").status, 0);
    let accepted = scratch.read("accepted.txt");
    let recorded_lines: Vec<_> = accepted.lines().skip(1).collect();
    assert_eq!(json!(recorded_lines), plan["accept_lines"]);

    // They don't accept the same change to another catalog.
    let unchanged_catalog = scratch.read("production.json");
    let changed_catalog = scratch.read("staging.json");
    scratch.write("production.json", &changed_catalog);
    assert_eq!(diff("production.json").status, 1);

    // Once they are committed, they don't accept the same change a second time.
    scratch.write("staging.json", unchanged_catalog);
    scratch.git().commit();
    scratch.write("staging.json", changed_catalog);
    assert_eq!(diff("staging.json").status, 1);
    assert_eq!(diff("staging.json --record").status, 0);
    assert_eq!(diff("staging.json").status, 0);
}

/// A line of the accepted file's first form names no catalog and no old digest.
#[test]
fn lines_of_the_first_form_are_named_and_accept_nothing_until_they_are_rewritten() {
    let scratch = with_staged_changes();
    let first_form = "# Retired\r\nAzure/team-batch removed  # by Friday\r\nazure/long-gone removed\r\n";
    scratch.write("accepted.txt", first_form);
    let diff = "diff production.json staging.json --accepted accepted.txt --accept azure/team-luna-*";

    let ran = scratch.run(diff);
    assert_eq!(ran.status, 1);
    let note = ran.out.lines().find(|line| line.contains("azure/long-gone")).expect(&ran.out);
    assert!(note.contains("azure/team-batch"), "{note}");

    // Recording rewrites the line that fits this change, and keeps the comments and the line endings.
    assert_eq!(scratch.run(&format!("{diff} --record")).status, 0);
    assert_eq!(scratch.run(diff).status, 0);
    let accepted = scratch.read("accepted.txt");
    assert!(accepted.contains("# Retired\r\nstaging.json: azure/team-batch modelcap_"), "{accepted}");
    assert!(accepted.ends_with(" -> removed  # by Friday\r\nazure/long-gone removed\r\n"), "{accepted}");
}

#[test]
fn an_addition_that_was_held_back_in_part_can_be_run_again() {
    let scratch = Scratch::new().with_team("production.json").with_team("at-once.json");
    scratch.run("add at-once.json azure east west --like azure/gpt-6-luna --allow-breaking");
    scratch.interrupt("runs.db", "r", "production.json", "azure/east");
    let add = "add production.json azure east west --like azure/gpt-6-luna --only-safe --journal runs.db";

    assert_eq!(scratch.run(add).status, 1);
    assert_eq!(scratch.run(add).status, 1);
    finish_all_tasks(&scratch);
    assert_eq!(scratch.run(add).status, 0);

    assert!(differences(&scratch, "at-once.json", "production.json").is_empty());
}

#[test]
fn a_renaming_that_was_held_back_in_part_can_be_run_again() {
    let scratch = Scratch::new().with_team("production.json").with_team("at-once.json");
    scratch.run("rename at-once.json azure/team-batch nightly --allow-breaking");
    scratch.interrupt("runs.db", "r", "production.json", "azure/team-batch");
    let rename = "rename production.json azure/team-batch nightly";
    let rename_if_safe = format!("{rename} --only-safe --journal runs.db");

    assert_eq!(scratch.run(&rename_if_safe).status, 1);
    assert_eq!(scratch.run(&rename_if_safe).status, 1);
    finish_all_tasks(&scratch);
    assert_eq!(scratch.run(&rename_if_safe).status, 1, "the old name goes only with approval");
    assert_eq!(scratch.run(&format!("{rename} --allow-breaking")).status, 0);

    assert!(differences(&scratch, "at-once.json", "production.json").is_empty());
}

#[test]
fn what_cannot_be_judged_is_not_written_as_safe() {
    let scratch = with_staged_changes();
    scratch.interrupt("runs.db", "r", "production.json", "azure/team-batch");
    let only_safe = "--only-safe --journal runs.db";

    // The entry that would be removed is invalid, so it has no digest to judge the task by.
    scratch.edit("production.json", "team-batch-1", "not a revision");
    assert_eq!(promote(&scratch, only_safe).status, 1);
    assert!(scratch.read("production.json").contains("team-batch"));

    // The journal doesn't say which model the task ran on.
    scratch.git().run("checkout production.json");
    let catalog_before = scratch.read("production.json");
    edit_journal(&scratch, "DELETE FROM effective_environment_specs");
    assert_eq!(promote(&scratch, only_safe).status, 1);
    assert_eq!(scratch.read("production.json"), catalog_before);
}

#[test]
fn whatever_is_recorded_is_accepted_afterwards() {
    let scratch = Scratch::new().into_repository().with_team("real.json");
    scratch.interrupt("runs.db", "r", "real.json", "azure/gpt-6-sol");
    // In the accepted file, "#" starts a comment and ": " ends the path. Windows allows no colon in a name.
    let mut awkward_paths = vec!["#new/models.json"];
    if cfg!(unix) {
        awkward_paths.push("a: b/models.json");
    }

    for path in awkward_paths {
        // This catalog has the placeholder for Sol's revision, so it blocks the task.
        scratch.write(path, TEAM);

        assert_eq!(status_of_diff(&scratch, path, &[]), 1);
        assert_eq!(status_of_diff(&scratch, path, &["--accepted", "ok.txt", "--record"]), 0);
        assert_eq!(
            status_of_diff(&scratch, path, &["--accepted", "ok.txt"]),
            0,
            "{}",
            scratch.read("ok.txt")
        );
    }
}

/// Compares a catalog with `HEAD`. Unlike with [`Scratch::run`], the path may have spaces.
fn status_of_diff(scratch: &Scratch, path: &str, flags: &[&str]) -> i32 {
    let mut arguments = vec!["diff", "--against", "HEAD", path, "--journal", "runs.db"];
    arguments.extend(flags);
    run_in(&scratch.path(""), &arguments, "").status
}
