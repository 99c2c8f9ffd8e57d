//! Doctor's JSON reports in the place of journals. A report lists a laptop's interrupted tasks, so a team can
//! give it to `--journal` without collecting the journal itself.

use serde_json::{Value, json};

use crate::{ENV_FILE, JOURNAL, Scratch, VERSION_FILE, items, strings_at, utf_16};

/// The report of a laptop that uses the team's catalog, and has one interrupted task on `scope`, a
/// `PLATFORM/MODEL`.
fn report(version: &str, scope: &str) -> String {
    let laptop = Scratch::new().with_team("team.json");
    laptop.write(VERSION_FILE, version);
    laptop.run("use team.json").assert_status(0);
    laptop.interrupt(JOURNAL, "run-1", "team.json", scope);
    laptop.run_as_json("doctor").out
}

/// The tasks of a journal or a report, as `diff` judges them for the edit from `base.json` to `edited.json`.
fn judged_tasks(scratch: &Scratch, journal: &str) -> Vec<Value> {
    let answer = scratch
        .run_as_json(&format!("diff base.json edited.json --journal {journal}"))
        .json();
    items(&answer["runs"]).to_vec()
}

#[test]
fn a_report_gives_the_verdicts_of_the_journal_that_it_is_from_and_none_of_its_content() {
    let scratch = Scratch::new();
    scratch.write(ENV_FILE, "");
    drop(scratch.create_sample_journal(JOURNAL));
    let report = scratch.run_as_json("doctor").out;
    scratch.write("ada.json", utf_16(&report));

    let from_report = judged_tasks(&scratch, "ada.json");
    let from_journal = judged_tasks(&scratch, JOURNAL);

    assert_eq!(from_report.len(), 10);
    assert_eq!(from_journal.len(), 10);
    for (reported, original) in from_report.iter().zip(&from_journal) {
        for key in ["run_id", "before", "after", "note"] {
            assert_eq!(reported[key], original[key], "{key} of {original}");
        }
        assert!(!report.contains(original["project_id"].as_str().unwrap()));
    }
}

#[test]
fn each_laptop_has_a_row_and_its_release_counts_for_its_own_tasks() {
    let scratch = Scratch::new().with_team("team.json").with_team("next.json");
    scratch
        .run("add next.json azure fresh --like azure/team-batch")
        .assert_status(0);
    scratch.write("laptops/ada.json", report("1.0.8", "azure/fresh"));
    scratch.write("laptops/bo.json", report("1.0.5", "azure/team-batch"));
    scratch.write("laptops/notes.json", "{}");

    // Ada's task started without an entry. Her release still resumes it once there is one.
    let answer = scratch.run_as_json("diff team.json next.json --journal laptops").json();
    assert_eq!(strings_at(&answer["laptops"], "name"), ["ada", "bo"]);
    assert_eq!(strings_at(&answer["laptops"], "release"), ["1.0.6 or later", "1.0.5"]);
    for laptop in items(&answer["laptops"]) {
        assert_eq!(laptop["has_deployed"], true);
        assert_eq!(laptop["runs"], 1);
        assert_eq!(laptop["stranded"], 0);
    }
    let summary = answer["summary"].to_string();
    assert!(summary.contains("1.0.5") && summary.contains("1.0.6"), "{summary}");

    let answer = scratch.run_as_json("diff next.json next.json --journal laptops").json();
    assert_eq!(answer["laptops"][0]["has_deployed"], false);

    // Cy has the same task on an older release, which doesn't resume it.
    scratch.write("laptops/cy.json", report("1.0.5", "azure/fresh"));
    let answer = scratch.run_as_json("diff team.json next.json --journal laptops").json();
    assert_eq!(answer["verdict"], "harmful");
    assert_eq!(answer["laptops"][2]["stranded"], 1);
}

#[test]
fn an_old_or_damaged_report_rules_out_no_task() {
    let scratch = Scratch::new().with_team("team.json").with_team("next.json");
    scratch.edit("next.json", "team-luna-east-1", "r2");
    let diff_with_folder = "diff team.json next.json --journal laptops";

    let fresh = report("1.0.8", "azure/team-batch");
    scratch.write("laptops/ada.json", &fresh);
    scratch.assert_verdict(diff_with_folder, 0, "safe");

    // The time in the report counts, although its file is new.
    let mut old: Value = serde_json::from_str(&fresh).unwrap();
    let over_a_day = 25 * 60 * 60;
    old["written_at"] = json!(old["written_at"].as_u64().unwrap() - over_a_day);
    scratch.write("laptops/ada.json", old.to_string());
    scratch.assert_verdict(diff_with_folder, 1, "caution");

    let mut without_tasks = old;
    without_tasks["runs"] = Value::Null;
    let cut_short = &fresh[..200];
    for damaged in [&without_tasks.to_string(), cut_short, ""] {
        scratch.write("laptops/ada.json", damaged);

        // In a folder it is a finding, and named by itself an error. Both say how to get a better report.
        let in_folder = scratch.run_as_json(diff_with_folder).assert_status(1);
        in_folder.assert_out_has("ada.json").assert_out_has("doctor --format json");
        let by_name = scratch.run("diff team.json next.json --journal laptops/ada.json");
        by_name.assert_status(2).assert_err_has("doctor --format json");
    }
}

#[test]
fn a_teams_own_change_to_a_built_in_entry_is_not_outdated() {
    let scratch = Scratch::new().with_team("team.json");
    scratch
        .run("set team.json azure/gpt-6-luna --remove-effort max --allow-breaking")
        .assert_status(0);
    scratch.run("use team.json --allow-breaking").assert_status(0);

    let ran = scratch.run("doctor --expect team.json");

    ran.assert_status(0).assert_out_lacks("outdated");
}
