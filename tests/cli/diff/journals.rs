//! `modelcap diff --journal`, which also judges each interrupted task in Eigent's journal. Eigent may have
//! the journal open at the time, and Modelcap only reads it. The JSON calls a task a run, as Eigent does.

use std::fs;

use serde_json::Value;

use crate::{Scratch, items, items_where, sample_journal_sql, strings_at};

/// The sample journal's file. A `#` has a meaning of its own in the URI that SQLite opens.
const JOURNAL: &str = "runs#1.db";

/// The list of tasks, as `diff` judges them for an edit from `base.json` to another catalog.
fn judged_tasks(scratch: &Scratch, catalog: &str) -> Value {
    let ran = scratch.run_as_json(&format!("diff base.json {catalog}.json --journal {JOURNAL}"));
    ran.json()["runs"].take()
}

/// The catalogs that head the columns of the table in the comment that starts the sample journal's SQL.
const CATALOGS: [&str; 5] = ["base", "reformatted", "added", "edited", "bumped"];

/// A row of that table.
struct ExpectedVerdicts {
    task_id: String,
    /// The task's verdict under each of `CATALOGS`.
    verdicts: Vec<String>,
}

fn expected_verdicts() -> Vec<ExpectedVerdicts> {
    let mut rows = Vec::new();
    for line in sample_journal_sql().lines() {
        if line.starts_with("--   run-") {
            let mut cells = line.trim_start_matches('-').split_whitespace().map(str::to_owned);
            let task_id = cells.next().unwrap();
            let verdicts = cells.take(CATALOGS.len()).collect();
            rows.push(ExpectedVerdicts { task_id, verdicts });
        }
    }
    rows
}

/// A task's verdict `before` or `after` the edit, as that table spells it. It has `-` for a task that isn't
/// listed.
fn verdict_as_in_table<'a>(tasks: &'a Value, task_id: &str, key: &str) -> &'a str {
    let Some(task) = items(tasks).iter().find(|task| task["run_id"] == task_id) else {
        return "-";
    };
    match task[key].as_str().unwrap() {
        "resumes_by_exception" => "exception",
        verdict => verdict,
    }
}

#[test]
fn every_verdict_in_the_journals_header_holds_for_rows_still_in_the_wal() {
    let scratch = Scratch::new();
    let rows = expected_verdicts();
    assert_eq!(rows.len(), 14);
    // Eigent is in the middle of a write, which must neither be seen nor lock Modelcap out.
    let eigent = scratch.create_sample_journal_in_wal_mode(JOURNAL);
    eigent.execute_batch("BEGIN IMMEDIATE; DELETE FROM run_attempts;").unwrap();

    for (column, catalog) in CATALOGS.into_iter().enumerate() {
        let tasks = judged_tasks(&scratch, catalog);

        for ExpectedVerdicts { task_id, verdicts } in &rows {
            assert_eq!(verdict_as_in_table(&tasks, task_id, "before"), verdicts[0], "{task_id} {catalog}");
            assert_eq!(
                verdict_as_in_table(&tasks, task_id, "after"),
                verdicts[column],
                "{task_id} {catalog}"
            );
        }
    }

    eigent.execute_batch("COMMIT").unwrap();
}

#[test]
fn a_closed_journal_is_left_exactly_as_it_was() {
    let scratch = Scratch::new();
    drop(scratch.create_sample_journal_in_wal_mode(JOURNAL));
    let bytes_before = fs::read(scratch.path(JOURNAL)).unwrap();
    let file_count_before = scratch.count_files_in(".");

    let answer = scratch
        .run_as_json(&format!("diff base.json edited.json --journal {JOURNAL}"))
        .json();

    let resuming_before = items_where(&answer["runs"], "before", "resumes");
    let newly_blocked = items_where(&resuming_before, "after", "blocked");
    assert_eq!(strings_at(&newly_blocked, "run_id"), ["run-orchid-10", "run-orchid-01"]);
    assert_eq!(answer["verdict"], "harmful");
    assert!(fs::read(scratch.path(JOURNAL)).unwrap() == bytes_before, "the journal has changed");
    assert_eq!(scratch.count_files_in("."), file_count_before);
}

#[test]
fn an_addition_needs_approval_once_the_journal_shows_a_task_that_it_blocks() {
    let scratch = Scratch::new();
    drop(scratch.create_sample_journal_in_wal_mode(JOURNAL));
    // Every new task on these three additions would fail, so they need approval with or without a journal.
    let diff = "diff base.json added.json --accept gemini/* --accept ollama/* --accept openai/gpt-5.5";

    scratch.run(diff).assert_status(0);
    scratch.run(&format!("{diff} --journal {JOURNAL}")).assert_status(1);
}

#[test]
fn what_cannot_be_judged_or_read_says_why() {
    let scratch = Scratch::new();
    let eigent = scratch.create_sample_journal_in_wal_mode(JOURNAL);

    eigent
        .execute_batch("UPDATE effective_environment_specs SET spec_json = '{'")
        .unwrap();
    let task = &judged_tasks(&scratch, "edited")[0];
    assert_eq!(task["after"], Value::Null);
    assert!(task["note"].as_str().unwrap().contains("layout"), "{task}");

    let no_database = scratch.run("diff base.json base.json --journal base.json");
    no_database.assert_status(2).assert_err_has("SQLite database");

    eigent
        .execute_batch("DROP TABLE run_attempts; PRAGMA user_version = 5")
        .unwrap();
    let too_old = scratch.run(&format!("diff base.json base.json --journal {JOURNAL}"));
    too_old.assert_status(2).assert_err_has("version 5");
}

#[test]
fn many_journals_count_once_each_and_every_task_names_its_own() {
    let scratch = Scratch::new();
    drop(scratch.create_sample_journal_in_wal_mode(JOURNAL));
    scratch.write("all/notes.txt", "not a journal");
    for name in ["all/ana.sqlite3", "all/ben.db"] {
        fs::copy(scratch.path(JOURNAL), scratch.path(name)).unwrap();
    }
    // These are three journals of ten tasks each, and Ben's is given twice.
    let journals = format!("--journal all --journal {JOURNAL} --journal ./all/ben.db");

    let answer = scratch
        .run_as_json(&format!("diff {journals} base.json edited.json --csv runs.csv"))
        .json();

    let task_journals = strings_at(&answer["runs"], "journal");
    assert_eq!(task_journals.len(), 30);
    assert_eq!(task_journals.iter().filter(|path| path.ends_with("ana.sqlite3")).count(), 10);
    assert_eq!(answer["entries"][0]["stranded"], 3);
    assert_eq!(scratch.read("runs.csv").lines().count(), 31, "a header, and a row for each task");

    scratch
        .run("diff base.json edited.json --journal all --csv base.json")
        .assert_status(2);
}
