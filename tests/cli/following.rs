//! A machine that follows a team's catalog: what it takes, what waits, and what is its own.

use serde_json::{Value, json};

use crate::{Scratch, TEAM};

const COPY: &str = ".eigent/modelcap/model_capabilities.json";
const JOURNAL: &str = ".eigent/run-journal.sqlite3";
const BUILT_IN: &str = "Applications/Eigent/resources/backend/app/workspace_config/model_capabilities.json";
const BATCH: &str = "azure/team-batch";

/// It has Eigent, and has taken `team.json`.
fn laptop() -> Scratch {
    let scratch = Scratch::new().with_team("team.json");
    scratch.write(".config/eigent/version.txt", "1.0.8");
    assert_eq!(scratch.run("use team.json").status, 0);
    scratch
}

fn names(list: &Value) -> Vec<String> {
    let name =
        |item: &Value| format!("{}/{}", item["platform"].as_str().unwrap(), item["model"].as_str().unwrap());
    list.as_array().unwrap().iter().map(name).collect()
}

impl Scratch {
    fn sql(&self, statement: &str) {
        rusqlite::Connection::open(self.path(JOURNAL))
            .unwrap()
            .execute_batch(statement)
            .unwrap();
    }

    fn findings(&self) -> Vec<String> {
        let report = self.run("doctor --format json").json();
        let all = report["findings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["code"].as_str().unwrap().to_owned());
        all.filter(|code| code != "resources-not-found").collect()
    }

    /// An override with the behaviour of `azure/team-batch`.
    fn write_override(&self, file: &str, model: &str, revision: &str) {
        let catalog: Value = serde_json::from_str(TEAM).unwrap();
        let mut entry = catalog["models"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["model_type"] == "team-batch")
            .unwrap()
            .clone();
        (entry["model_type"], entry["revision"]) = (json!(model), json!(revision));
        self.write(
            file,
            json!({"api_key": "hunter2hunter2", "extra_params": {"model_capability": entry}}).to_string(),
        );
    }
}

#[test]
fn what_is_safe_goes_and_the_next_run_takes_the_rest() {
    let scratch = laptop();
    scratch.interrupt(JOURNAL, "run-1", COPY, BATCH);
    scratch.edit("team.json", "team-batch-1", "team-batch-2");
    scratch.edit("team.json", "2026-09-25.1", "next");
    scratch.run("remove team.json azure/team-luna-east --allow-breaking");
    assert!(scratch.findings().contains(&"update-available".to_owned()));

    let ran = scratch.run("use --format json");
    let answer = ran.json();
    let held: Value = answer["entries"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["held_back"] == true)
        .cloned()
        .collect();
    assert_eq!(
        (ran.status, names(&held), &answer["waiting"][0]["runs"]),
        (1, vec![BATCH.to_owned()], &json!(["run-1"]))
    );
    let copy = scratch.read(COPY);
    assert!(
        copy.contains("team-batch-1") && copy.contains("2026-09-25.1") && !copy.contains("team-luna-east")
    );
    let doctor = scratch.run("doctor --expect team.json --format json");
    assert_eq!((doctor.status, names(&doctor.json()["waiting"])), (1, vec![BATCH.to_owned()]));
    assert_eq!(scratch.findings(), ["changes-waiting"]);

    scratch.sql("DELETE FROM runs");
    assert_eq!(scratch.findings(), ["update-available"]);
    assert_eq!((scratch.run("use").status, scratch.read(COPY)), (0, scratch.read("team.json")));
    assert_eq!((scratch.run("doctor --expect team.json").status, scratch.findings().len()), (0, 0));
}

#[test]
fn an_old_task_an_accepted_entry_and_a_mended_one_hold_nothing_up() {
    let scratch = laptop();
    scratch.interrupt(JOURNAL, "old", COPY, BATCH);
    scratch.sql("UPDATE runs SET updated_at = unixepoch() - 29 * 86400");
    scratch.edit("team.json", "team-batch-1", "team-batch-2");
    assert_eq!(
        ["use", "use --reviewed", "use --accept azure/other", "use --accept azure/team-* --dry-run"]
            .map(|command| scratch.run(command).status),
        [1, 1, 1, 0]
    );
    scratch.sql("UPDATE runs SET updated_at = unixepoch() - 31 * 86400");
    let ran = scratch.run("use --format json");
    assert_eq!((ran.status, &ran.json()["abandoned"]), (0, &json!(["old"])));

    let good = scratch.read("team.json");
    assert_eq!(
        scratch
            .run("set team.json azure/gpt-6-luna --tools-transport chat_completions --allow-breaking")
            .status,
        0
    );
    assert_eq!((scratch.run("use").status, scratch.read(COPY)), (1, good.clone()), "it is known to fail");
    assert_eq!(
        ["use --reviewed", "use", "doctor --expect team.json"].map(|command| scratch.run(command).status),
        [0; 3]
    );
    scratch.interrupt(JOURNAL, "doomed", COPY, "azure/gpt-6-luna");
    scratch.write("team.json", &good);
    assert_eq!((scratch.run("use").status, scratch.read(COPY)), (0, good));
}

#[test]
fn a_task_that_cannot_be_judged_holds_every_change_to_an_existing_entry() {
    let scratch = laptop();
    scratch.interrupt(JOURNAL, "run-1", COPY, BATCH);
    scratch.sql("DELETE FROM effective_environment_specs");
    scratch.edit("team.json", "team-batch-1", "team-batch-2");
    scratch.run("add team.json azure extra --like azure/team-batch --allow-breaking");
    assert_eq!(scratch.run("use --reviewed").status, 1);
    assert!(scratch.read(COPY).contains("team-batch-1") && scratch.read(COPY).contains("extra"));
}

#[test]
fn personal_entries_survive_updates_and_are_taken_back_one_by_one() {
    let scratch = laptop();
    scratch.write_override("mine.json", "mine", "mine-1");
    scratch.write_override("batch.json", "team-batch", "my-batch");
    assert_eq!(
        ["use mine.json", "use batch.json --allow-breaking"].map(|command| scratch.run(command).status),
        [0, 0]
    );
    assert!(!scratch.read(".eigent/modelcap/previous.json").contains("hunter2"));
    scratch.edit("team.json", "team-luna-east-1", "east-2");
    assert_eq!(
        ["use team.json --reviewed", "doctor --expect team.json"].map(|command| scratch.run(command).status),
        [0, 0]
    );
    assert!(
        ["mine-1", "my-batch", "east-2"]
            .iter()
            .all(|revision| scratch.read(COPY).contains(revision))
    );
    let personal = scratch.run("doctor --format json").json()["personal"].take();
    assert_eq!(names(&personal), ["azure/mine", BATCH]);
    assert_eq!([&personal[0]["hides_team_entry"], &personal[1]["hides_team_entry"]], [false, true]);

    assert_eq!(
        ["azure/mine", BATCH, BATCH].map(|name| scratch.run(&format!("use --drop {name}")).status),
        [0, 0, 2]
    );
    assert_eq!(scratch.read(COPY), scratch.read("team.json"));
    assert_eq!(["use --undo", "use"].map(|command| scratch.run(command).status), [0, 0]);
    assert!(scratch.read(COPY).contains("my-batch"));

    let before = scratch.read(COPY);
    scratch.edit("mine.json", "\"medium\"", "\"medi\"");
    assert_eq!(
        (scratch.run("use mine.json --allow-breaking --reviewed").status, scratch.read(COPY)),
        (1, before)
    );
}

#[test]
fn a_shared_file_becomes_the_source_and_entries_of_an_unknown_one_become_personal() {
    let scratch = Scratch::new().with_team("shared.json").with_team("other.json");
    let env = format!("EIGENT_MODEL_CAPABILITY_CATALOG='{}'", scratch.path("shared.json").display());
    scratch.write(".eigent/.env", &env);
    scratch.write_override("mine.json", "mine", "mine-1");
    assert_eq!(scratch.run("use mine.json").status, 0);
    scratch.edit("shared.json", "team-batch-1", "team-batch-2");
    assert_eq!(scratch.run("use").status, 0);
    assert!(scratch.read(COPY).contains("team-batch-2") && scratch.read(COPY).contains("mine-1"));

    scratch.run("remove other.json azure/team-batch --allow-breaking");
    assert_eq!(
        ["use other.json", "use other.json --reviewed"].map(|command| scratch.run(command).status),
        [1, 0]
    );
    assert!(!scratch.read(COPY).contains("team-batch"));
    scratch.write(".eigent/.env", &env);
    assert_eq!(names(&scratch.run("use other.json --format json").json()["personal"]), ["azure/mine", BATCH]);
}

#[test]
fn a_piped_catalog_is_one_source_and_its_removals_arrive() {
    let scratch = Scratch::new().with_team("team.json");
    assert_eq!(scratch.pipe("use -", &scratch.read("team.json")).status, 0);
    scratch.run("remove team.json azure/team-batch --allow-breaking");
    assert_eq!(
        (scratch.pipe("use -", &scratch.read("team.json")).status, scratch.read(COPY)),
        (0, scratch.read("team.json"))
    );
}

#[test]
fn eigents_own_entries_arrive_and_stay_while_its_files_are_out_of_sight() {
    let scratch = Scratch::new();
    scratch.write("team.json", TEAM);
    scratch.run("remove team.json openai/gpt-6-astra --allow-breaking");
    scratch.write(".config/eigent/version.txt", "1.0.8");
    let real = include_str!("../../catalogs/built-in.json").replace("sol-unconfirmed", "sol-real");
    scratch.write("real.json", &real);
    scratch.interrupt(JOURNAL, "run-1", "real.json", "azure/gpt-6-sol");
    assert_eq!(scratch.run("use team.json --reviewed").status, 1);
    assert!(!scratch.path(".eigent/.env").exists() && !scratch.path(COPY).exists());

    scratch.write(BUILT_IN, &real);
    assert_eq!(scratch.run("use team.json").status, 0);
    scratch.run(&format!("add {BUILT_IN} openai gpt-7 --like openai/gpt-6-luna"));
    assert_eq!((scratch.findings(), scratch.run("use").status), (vec!["update-available".to_owned()], 0));
    let copy = scratch.read(COPY);
    assert!(
        copy.contains("gpt-7")
            && !copy.contains("sol-unconfirmed")
            && copy.matches("\"gpt-6-astra\"").count() == 2
    );
    std::fs::remove_dir_all(scratch.path("Applications")).unwrap();
    assert_eq!((scratch.run("use").status, scratch.read(COPY)), (0, copy));
}

#[test]
fn a_source_that_is_gone_or_invalid_changes_nothing_and_the_report_is_still_written() {
    let scratch = laptop();
    let copy = scratch.read(COPY);
    scratch.edit("team.json", "\"medium\"", "\"medi\"");
    assert_eq!(
        (scratch.run("use --reviewed --allow-breaking").status, scratch.findings()),
        (1, vec!["source-invalid".to_owned()])
    );
    std::fs::remove_file(scratch.path("team.json")).unwrap();
    assert_eq!(
        ["use", "doctor --expect team.json --output report.json"].map(|command| scratch.run(command).status),
        [2, 2]
    );
    assert!(scratch.read(COPY) == copy && scratch.read("report.json").contains("source-unreadable"));
}

#[test]
fn a_report_is_ascii_and_reads_back_the_same() {
    let scratch = laptop();
    scratch.write_override("mine.json", "größe-😀", "mine-1");
    scratch.run("use mine.json");
    let printed = scratch.run("doctor --format json --output report.json").json();
    assert!(scratch.read("report.json").is_ascii());
    assert_eq!(serde_json::from_str::<Value>(&scratch.read("report.json")).unwrap(), printed);
    assert_eq!(names(&printed["personal"]), ["azure/größe-😀"]);
}

#[test]
fn editing_the_source_goes_by_this_machines_tasks() {
    let scratch = laptop();
    scratch.interrupt(JOURNAL, "run-1", COPY, BATCH);
    let set = |name, effort| scratch.verdict(&format!("set team.json {name} --default-effort {effort}"));
    assert_eq!(
        [set(BATCH, "medium"), set("azure/team-luna-east", "low")],
        [(1, "harmful".to_owned()), (0, "safe".to_owned())]
    );
}

fn team_that_rolls_out_by_use() -> Scratch {
    let team = Scratch::new().with_team("team.json");
    team.write("modelcap.toml", "rollout = 'use'\ndeployed = 'HEAD'\njournals = ['laptops']");
    team.into_repository()
}

#[test]
fn a_team_that_rolls_out_by_use_is_judged_on_new_tasks_alone() {
    let team = team_that_rolls_out_by_use();
    assert_eq!(team.run("remove team.json */gpt-6-luna").status, 0, "Eigent's own entries take their place");
    team.edit("team.json", "team-batch-1", "team-batch-2");
    team.edit("team.json", "2026-09-25.1", "next");
    assert_eq!(
        (team.verdict("diff team.json"), team.run("check team.json --deny-warnings").status),
        ((0, "safe".to_owned()), 0)
    );
    assert_eq!(
        team.verdict("set team.json azure/team-luna-east --remove-effort low --dry-run")
            .0,
        1
    );

    let ada = laptop();
    ada.interrupt(JOURNAL, "run-1", COPY, BATCH);
    team.write("laptops/ada.json", ada.run("doctor --format json").out);
    assert_eq!(team.verdict("diff team.json"), (0, "safe".to_owned()));
    ada.write(
        ".eigent/.env",
        format!("EIGENT_MODEL_CAPABILITY_CATALOG='{}'", ada.path("team.json").display()),
    );
    team.write("laptops/ada.json", ada.run("doctor --format json").out);
    assert_eq!(team.verdict("diff team.json"), (1, "harmful".to_owned()));
}

#[test]
fn the_laptops_are_listed_worst_first() {
    let team = team_that_rolls_out_by_use();
    let [well, waiting, broken] = [(); 3].map(|()| laptop());
    well.write_override("mine.json", "mine", "mine-1");
    well.run("use mine.json");
    waiting.interrupt(JOURNAL, "run-1", COPY, BATCH);
    waiting.edit("team.json", "team-batch-1", "team-batch-2");
    waiting.run("use");
    broken.write(COPY, "{");
    for (name, machine) in
        [("a-well", &well), ("b-waiting", &waiting), ("c-empty", &Scratch::new()), ("d-broken", &broken)]
    {
        team.write(&format!("laptops/{name}.json"), machine.run("doctor --format json").out);
    }
    let text = team.run("diff team.json").out;
    let rows: Vec<_> = text
        .lines()
        .skip_while(|line| !line.starts_with("Laptop "))
        .skip(1)
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(
        rows,
        [
            "d-broken 1.0.8 no every model fails 0 just now",
            "c-empty not found just now",
            "b-waiting 1.0.8 yes azure/team-batch 1 just now",
            "a-well 1.0.8 yes 0 just now"
        ]
    );
    assert!(text.contains("Every model fails on 1 laptop: d-broken."));
}

#[test]
fn a_report_from_a_home_without_eigent_rules_out_no_task() {
    let team = Scratch::new().with_team("team.json");
    team.write("laptops/root.json", Scratch::new().run("doctor --format json").out);
    assert_eq!(
        team.verdict("set team.json azure/team-batch --default-effort medium --journal laptops"),
        (1, "caution".to_owned())
    );
}

#[test]
fn a_task_that_started_on_the_copy_is_saved_after_the_line_was_lost() {
    let scratch = laptop();
    scratch.edit("team.json", "2026-09-25.1", "ours");
    scratch.run("use");
    scratch.interrupt(JOURNAL, "run-1", COPY, BATCH);
    let copy = scratch.read(COPY);
    scratch.edit("team.json", "team-batch-1", "team-batch-2");
    scratch.write(".eigent/.env", "KEY=1\n");
    assert_eq!((scratch.run("use team.json --reviewed").status, scratch.read(COPY)), (1, copy));
    assert_eq!(scratch.findings(), ["changes-waiting"]);
}

#[test]
fn a_hand_edit_that_waits_is_kept_too_and_can_become_personal_later() {
    let scratch = laptop();
    scratch.run(&format!("add {COPY} azure hand --base gpt-6-astra"));
    scratch.interrupt(JOURNAL, "run-1", COPY, "azure/hand");
    assert_eq!(scratch.run("use").status, 1);
    scratch.sql("DELETE FROM runs");
    scratch.edit("team.json", "team-batch-1", "team-batch-2");
    assert_eq!((scratch.run("use").status, scratch.read(COPY)), (0, scratch.read("team.json")));
    let answer = scratch.run("use .eigent/modelcap/edited-1.json --format json").json();
    assert_eq!(names(&answer["personal"]), ["azure/hand"]);
    assert!(
        scratch.run("use").status == 0
            && ["hand", "team-batch-2"].iter().all(|text| scratch.read(COPY).contains(text))
    );
}

#[test]
fn neither_an_override_nor_a_report_takes_the_place_of_the_teams_catalog() {
    let scratch = laptop();
    let team = scratch.read("team.json");
    assert_eq!(
        (scratch.run("doctor --output team.json").status, scratch.read("team.json")),
        (2, team.clone())
    );
    scratch.write_override("team.json", "team-batch", "mine");
    assert_eq!((scratch.run("use team.json --reviewed").status, scratch.read(COPY)), (1, team));
}

#[test]
fn a_damaged_record_is_named_and_loses_no_entry() {
    let scratch = laptop();
    scratch.write_override("mine.json", "mine", "mine-1");
    scratch.run("use mine.json");
    scratch.write(".eigent/modelcap/previous.json", "{");
    assert_eq!(scratch.findings(), ["record-unreadable"]);
    assert_eq!(names(&scratch.run("use team.json --format json").json()["personal"]), ["azure/mine"]);
    assert_eq!(scratch.read(".eigent/modelcap/previous.damaged-1"), "{");
}
