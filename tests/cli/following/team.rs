//! How a team's edits are judged when its laptops follow the catalog. The team collects each laptop's report
//! from `modelcap doctor --format json` in the folder `laptops`.

use serde_json::{Value, json};

use super::{BATCH, CATALOG_REVISION, laptop, write_override};
use crate::{APPLIED_COPY, JOURNAL, Scratch, items, items_where};

/// A team's repository, whose project says that every laptop takes the catalog with `modelcap use`.
fn team_that_rolls_out_by_use() -> Scratch {
    let team = Scratch::new().with_team("team.json");
    team.write("modelcap.toml", "rollout = 'use'\ndeployed = 'HEAD'\njournals = ['laptops']");
    team.into_repository()
}

fn collect_report(team: &Scratch, name: &str, machine: &Scratch) {
    team.write(&format!("laptops/{name}.json"), machine.run_as_json("doctor").out);
}

#[test]
fn a_team_that_rolls_out_by_use_is_judged_on_new_tasks_alone() {
    let team = team_that_rolls_out_by_use();

    // Eigent's own entries take the place of the removed ones, and each laptop holds new digests back itself.
    team.run("remove team.json */gpt-6-luna").assert_status(0);
    team.edit("team.json", "team-batch-1", "team-batch-2");
    team.edit("team.json", CATALOG_REVISION, "next");
    team.assert_verdict("diff team.json", 0, "safe");
    team.run("check team.json --deny-warnings").assert_status(0);

    // Losing an effort does affect new tasks.
    team.run("set team.json azure/team-luna-east --remove-effort low --dry-run")
        .assert_status(1);

    let ada = laptop();
    ada.interrupt(JOURNAL, "run-1", APPLIED_COPY, BATCH);
    collect_report(&team, "ada", &ada);
    team.assert_verdict("diff team.json", 0, "safe");

    // Nothing holds a change back on a laptop that reads the team's file directly.
    ada.point_eigent_at("team.json");
    collect_report(&team, "ada", &ada);
    team.assert_verdict("diff team.json", 1, "harmful");
}

/// A team with reports from four laptops. By name, they run from the best state to the worst.
fn team_with_four_laptops() -> Scratch {
    let team = team_that_rolls_out_by_use();

    let well = laptop();
    write_override(&well, "mine.json", "mine", "mine-1");
    well.run("use mine.json").assert_status(0);
    collect_report(&team, "a-well", &well);

    let waiting = laptop();
    waiting.interrupt(JOURNAL, "run-1", APPLIED_COPY, BATCH);
    waiting.edit("team.json", "team-batch-1", "team-batch-2");
    waiting.run("use").assert_status(1);
    collect_report(&team, "b-waiting", &waiting);

    let without_eigent = Scratch::new();
    collect_report(&team, "c-empty", &without_eigent);

    let broken = laptop();
    broken.write(APPLIED_COPY, "{");
    collect_report(&team, "d-broken", &broken);
    team
}

#[track_caller]
fn assert_table_row_has(text: &str, name: &str, tokens: &[&str]) {
    let row = text.lines().find(|line| line.starts_with(name)).unwrap();
    for token in tokens {
        assert!(row.contains(token), "no {token:?} in {row}");
    }
}

#[test]
fn the_laptops_are_listed_worst_first() {
    let team = team_with_four_laptops();
    let worst_first = ["d-broken", "c-empty", "b-waiting", "a-well"];

    let text = team.run("diff team.json").out;

    let first_words = text.lines().filter_map(|line| line.split_whitespace().next());
    let row_names: Vec<_> = first_words.filter(|word| worst_first.contains(word)).collect();
    assert_eq!(row_names, worst_first);

    assert_table_row_has(&text, "d-broken", &["1.0.8", " no ", "fails"]);
    assert_table_row_has(&text, "c-empty", &["not found"]);
    assert_table_row_has(&text, "b-waiting", &["1.0.8", " yes ", BATCH, " 1 "]);
    assert_table_row_has(&text, "a-well", &["1.0.8", " yes ", " 0 "]);
}

/// Asserts that the named laptop's row has each key and value of `expected`.
#[track_caller]
fn assert_json_row(answer: &Value, name: &str, expected: Value) {
    let row = &items_where(&answer["laptops"], "name", name)[0];
    assert_eq!(row["name"], name);
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&row[key], value, "{key} in {row}");
    }
}

#[test]
fn each_laptops_state_is_given_and_the_summary_names_the_broken_one() {
    let team = team_with_four_laptops();

    let answer = team.run_as_json("diff team.json").json();

    let well = json!({"version": "1.0.8", "has_deployed": true, "waiting": [], "findings": [], "runs": 0});
    assert_json_row(&answer, "a-well", well);
    let waiting = json!({"version": "1.0.8", "has_deployed": true, "waiting": [BATCH], "runs": 1});
    assert_json_row(&answer, "b-waiting", waiting);
    assert_json_row(&answer, "c-empty", json!({"has_eigent": false, "version": null, "has_deployed": null}));
    let broken =
        json!({"version": "1.0.8", "has_deployed": false, "findings": ["catalog-invalid"], "runs": 0});
    assert_json_row(&answer, "d-broken", broken);

    for row in items(&answer["laptops"]) {
        assert!(row["age_seconds"].as_u64().unwrap() < 60, "{row}");
    }
    let summary = answer["summary"].to_string();
    assert!(summary.contains("d-broken"), "{summary}");
    assert!(!summary.contains("a-well") && !summary.contains("b-waiting"), "{summary}");
}

#[test]
fn a_report_from_a_home_without_eigent_rules_out_no_task() {
    let team = Scratch::new().with_team("team.json");
    collect_report(&team, "root", &Scratch::new());

    let edit = "set team.json azure/team-batch --default-effort medium --journal laptops";
    team.assert_verdict(edit, 1, "caution");
}
