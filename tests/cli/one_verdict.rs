//! A change gets the same verdict (safe, caution or harmful) and the same gate (go or stop) wherever it is
//! judged. `agreement` tries a table of situations on every command and the window. The tests in this file
//! cover what doesn't fit that table: approvals, and which project and journals a verdict rests on.

mod agreement;
mod answer;
mod situations;
mod team;
#[cfg(feature = "gui")]
mod window;

use serde_json::json;

use self::answer::Answer::{Goes, Stops};
use self::answer::Verdict::{Caution, Harmful, Safe};
use self::answer::{answer_in, answer_of};
use self::team::{
    EAST, OWN_JOURNAL, age_report, idle_laptop_report, interrupt_task, leave_laptop_behind, team,
};
use crate::Scratch;
use crate::support::Git;

#[test]
fn only_safe_keeps_an_entry_that_only_production_has_and_trusts_no_old_report() {
    let scratch = team();
    age_report(&scratch, 60);
    scratch.write("staging.json", scratch.read("team/models.json"));
    for change in [
        "remove staging.json azure/team-batch",
        "set staging.json azure/team-luna-east --default-effort max",
        "add staging.json azure north --base gpt-6-luna",
    ] {
        assert_eq!(scratch.run(&format!("{change} --allow-breaking")).status, 0);
    }

    let promoted = scratch.run("promote staging.json team/models.json --only-safe --format json");

    let plan = promoted.json();
    let entries = plan["entries"].as_array().unwrap();
    let outcomes: Vec<_> = entries
        .iter()
        .map(|entry| json!({"model": entry["model"], "held_back": entry["held_back"]}))
        .collect();
    let expected = [
        json!({"model": "team-luna-east", "held_back": true}),
        json!({"model": "team-batch", "held_back": true}),
        json!({"model": "north", "held_back": false}),
    ];
    assert_eq!(outcomes, expected);
    assert_eq!(promoted.status, 1);
    assert_eq!(plan["gate"], "stop");
    assert_eq!(answer_of(&scratch, "diff team/models.json"), Goes(Safe));
}

#[test]
fn safe_is_never_recorded_and_allowing_is_not_accepting() {
    let scratch = team();

    let set = "set team/models.json azure/team-luna-east --default-effort max --format json";
    let safe_plan = scratch.run(set).json();
    assert_eq!(answer_in(&safe_plan), Goes(Safe));
    assert_eq!(safe_plan["entries"][0]["causes"], json!(["default_effort"]));
    let notes = safe_plan["entries"][0]["notes"].to_string();
    assert!(notes.contains("medium") && notes.contains("max"), "the old and the new default: {notes}");

    assert_eq!(scratch.run("diff team/models.json --record").status, 0);
    assert!(!scratch.path("team/accepted.txt").exists());

    let removal = scratch.run("remove team/models.json azure/team-batch --allow-breaking");
    let headline = removal.out.lines().next().unwrap();
    assert_eq!(removal.status, 0);
    assert!(headline.contains("allowed"), "{headline}");
    assert!(!removal.out.contains("accepted"), "{}", removal.out);

    assert_eq!(answer_of(&scratch, "diff team/models.json"), Stops(Caution));
}

#[test]
fn a_laptop_that_is_behind_stops_an_unrelated_change_until_its_own_is_accepted() {
    let scratch = team();
    leave_laptop_behind(&scratch);

    // The addition is safe in itself, but the catalog as a whole blocks the laptop's task.
    assert_eq!(answer_of(&scratch, "add team/models.json azure north --base gpt-6-luna"), Goes(Safe));
    let plan = scratch.run("diff team/models.json --format json").json();
    assert_eq!(plan["gate"], "stop");
    assert_eq!(plan["runs"][0]["before"], "resumes");
    assert_eq!(plan["runs"][0]["after"], "blocked");

    // Once that is accepted, it stays accepted after the commit.
    assert_eq!(answer_of(&scratch, "diff team/models.json --record"), Goes(Harmful));
    Git(&scratch.path("team")).commit();
    scratch.run("add team/models.json azure south --base gpt-6-luna");
    assert_eq!(answer_of(&scratch, "diff team/models.json"), Goes(Harmful));
}

#[test]
fn each_file_has_its_own_project_which_may_be_further_up() {
    let scratch = Scratch::new().with_team("a/deep/models.json").with_team("b/models.json");
    scratch.write("a/modelcap.toml", "eigent = ['1.0.5']");

    let checked = scratch.run("check a/deep/models.json b/models.json --format json").json();

    assert_eq!(checked["files"][0]["eigent"], "1.0.5");
    assert_eq!(checked["files"][1]["eigent"], "1.0.6");
}

#[test]
fn this_machines_journal_rules_tasks_out_only_for_a_file_that_is_not_shared() {
    let scratch = Scratch::new().with_team("mine/models.json");
    let catalog = scratch.path("mine/models.json");
    scratch.write(".eigent/.env", format!("EIGENT_MODEL_CAPABILITY_CATALOG='{}'", catalog.display()));
    let set = "set mine/models.json azure/team-luna-east --default-effort max --dry-run";

    assert_eq!(answer_of(&scratch, set), Goes(Safe));

    // A project means that other machines may use the file too.
    scratch.write("mine/modelcap.toml", "");
    assert_eq!(answer_of(&scratch, set), Stops(Caution));

    // This machine's task still counts, and is judged by this machine's release and not by the project's.
    scratch.write(".config/eigent/version.txt", "1.0.5");
    scratch.write("mine/modelcap.toml", "eigent = ['1.0.8']");
    scratch.interrupt(OWN_JOURNAL, "task-1", "mine/models.json", "azure/north");
    assert_eq!(answer_of(&scratch, "add mine/models.json azure north --base o3"), Stops(Harmful));
}

#[test]
fn two_files_are_judged_by_the_project_of_the_one_that_would_be_replaced() {
    let scratch = team();
    interrupt_task(&scratch, EAST);
    scratch.write("staging/modelcap.toml", "journals = ['tester.json']");
    scratch.write("staging/tester.json", idle_laptop_report());
    scratch.write("staging/models.json", scratch.read("team/models.json"));

    let set_in_staging = "set staging/models.json azure/team-luna-east --default-effort max";
    assert_eq!(answer_of(&scratch, set_in_staging), Goes(Safe));

    assert_eq!(answer_of(&scratch, "diff team/models.json staging/models.json"), Stops(Harmful));
    assert_eq!(answer_of(&scratch, "promote staging/models.json team/models.json"), Stops(Harmful));
}

#[test]
fn a_merge_is_not_blamed_for_what_is_deployed_already() {
    let scratch = Scratch::new().with_team("models.json");
    scratch.write("modelcap.toml", "deployed = 'main...'");
    let scratch = scratch.into_repository();
    let git = scratch.git();
    git.shell("git add -A; git commit -qm Project --allow-empty; git branch mine");

    // A breaking change lands on main, and main is then being merged into the branch.
    scratch.run("set models.json azure/team-batch --default-effort medium --allow-breaking");
    git.shell("git commit -qam Theirs; git switch -q mine; git merge -q --no-ff --no-commit main");

    assert_eq!(answer_of(&scratch, "diff --fallback HEAD models.json"), Goes(Safe));
}

#[test]
fn an_entry_on_which_every_task_fails_may_go() {
    let scratch = team();
    // Eigent has no client for the platform acme.
    scratch.run("add team/models.json acme broken --like azure/team-batch --allow-breaking");

    assert_eq!(answer_of(&scratch, "remove team/models.json acme/broken"), Goes(Safe));
}
