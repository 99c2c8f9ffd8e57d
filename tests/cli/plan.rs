//! The plan says what a change to a catalog does to new and interrupted tasks. Most of these tests are about
//! changes that would be easy to pass as harmless by mistake.

#[cfg(unix)]
mod hook;
mod random_edits;

use serde_json::{Value, json};

use crate::sync::azure::{azure_list, deployment};
use crate::{Scratch, conformance};

const BUILT_IN: &str = include_str!("../../catalogs/built-in.json");

/// The top-level revision of the built-in catalog and of the team's.
const CATALOG_REVISION: &str = "2026-09-25.1";

/// The revision of the entry `azure/team-luna-east` in the team's catalog.
const EAST_REVISION: &str = "team-luna-east-1";

/// The revision that Modelcap gives the entries for `gpt-6-sol` where it finds no Eigent.
const PLACEHOLDER_REVISION: &str = "sol-unconfirmed";

#[track_caller]
fn assert_verdict(scratch: &Scratch, arguments: &str, status: i32, verdict: &str) {
    assert_eq!(scratch.verdict(arguments), (status, verdict.to_owned()), "{}", scratch.run(arguments).out);
}

/// Reads one of the files that were recorded from a running Eigent.
fn recorded(name: &str) -> String {
    std::fs::read_to_string(conformance("running").join(name)).unwrap()
}

#[test]
fn every_resume_of_a_running_eigent_is_foretold() {
    let scratch = Scratch::new();
    let journal = rusqlite::Connection::open(scratch.path("runs.db")).unwrap();
    journal.execute_batch(&recorded("journal.sql")).unwrap();
    drop(journal);

    for line in recorded("resume.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        scratch.write("before", recorded(case["input"]["before"].as_str().unwrap()));
        scratch.write("after", recorded(case["input"]["after"].as_str().unwrap()));

        let plan = scratch.run("diff before after --journal runs.db --format json").json();

        let tasks = plan["runs"].as_array().unwrap();
        assert_eq!(tasks.len(), case["expect"].as_object().unwrap().len());
        for task in tasks {
            assert_task_is_foretold(task, &case);
        }
        assert_eq!(plan["verdict"], "harmful");
        if case["id"] == "edited" {
            assert!(plan["entries"].to_string().contains("running"), "a note names the running tasks");
        }
    }
}

/// Compares the plan's verdict on one task with what Eigent did in the recorded case.
fn assert_task_is_foretold(task: &Value, case: &Value) {
    let task_id = task["run_id"].as_str().unwrap();

    // The journal holds the same for these two tasks, yet Eigent resumed only run-unkcc, whose settings have
    // an api_mode. The plan can't tell them apart, so each must get a note that names that setting.
    let is_ambiguous = case["id"] == "default-responses" && ["run-unk", "run-unkcc"].contains(&task_id);
    let names_api_mode = task["note"].as_str().is_some_and(|note| note.contains("api_mode"));
    assert_eq!(names_api_mode, is_ambiguous, "{} {task}", case["id"]);
    if is_ambiguous && task_id == "run-unkcc" {
        return;
    }

    let verdict = task["after"].as_str().unwrap().trim_end_matches("_by_exception");
    assert_eq!(case["expect"][task_id], verdict, "{} {task}", case["id"]);
}

#[test]
fn a_copy_with_fewer_efforts_names_the_efforts_that_stop() {
    let scratch = Scratch::new();

    let plan = scratch
        .run("add base.json azure o3-east --like azure/orchid-three --format json")
        .json();
    assert_eq!(plan["verdict"], "caution");
    assert_eq!(plan["entries"][0]["stops"], json!(["xhigh", "max"]));

    // The text also names the release that rejects them, and the flag that would clamp them.
    let text = scratch.run("add base.json azure o3-west --like azure/orchid-three").out;
    let rejection = text.lines().find(|line| line.contains("rejected")).expect(&text);
    assert!(
        rejection.contains("xhigh") && rejection.contains("max") && rejection.contains("1.0.6"),
        "{text}"
    );
    assert!(text.contains("--map max=high"), "{text}");
}

#[test]
fn no_command_writes_a_harmful_plan_unasked() {
    let scratch = Scratch::new().with_team("models.json");
    let catalog_before = scratch.read("models.json");
    scratch.interrupt("runs.db", "r", "models.json", "azure/east");
    scratch.write("az.json", azure_list(&[deployment("east", "gpt-6-luna")]));
    let harmful_commands = [
        "add models.json mistral large --like azure/team-batch",
        "import models.json az.json --write --journal runs.db",
    ];

    for command in harmful_commands {
        assert_verdict(&scratch, command, 1, "harmful");
        assert_eq!(scratch.read("models.json"), catalog_before);
    }
    for command in harmful_commands {
        assert_verdict(&scratch, &format!("{command} --allow-breaking"), 0, "harmful");
    }

    // What is in the file already isn't held against the next command, but a diff still finds it.
    assert_verdict(&scratch, "add models.json gemini gemini-3.1-pro-preview --journal runs.db", 0, "safe");
    scratch.write("before.json", catalog_before);
    assert_verdict(&scratch, "diff before.json models.json", 1, "harmful");
    assert_verdict(&scratch, "diff before.json models.json --accept mistral/*", 0, "harmful");
}

#[test]
fn a_first_catalog_is_held_against_the_built_in_one() {
    let scratch = Scratch::new().into_repository().with_team("models.json");
    let diff = "diff --against HEAD models.json";

    // Sol's real revision isn't known without an installed Eigent, so its tasks can't be judged.
    assert_verdict(&scratch, diff, 0, "caution");
    let plan = scratch.run(&format!("{diff} --format json")).json();
    let entries = plan["entries"].as_array().unwrap();
    let sol = entries.iter().find(|entry| entry["model"] == "gpt-6-sol").unwrap();
    assert_eq!(sol["resume"], Value::Null);

    scratch.edit("models.json", CATALOG_REVISION, "ours-1");
    assert_eq!(scratch.run(diff).status, 1);

    // Start again from the team's catalog, and drop a built-in entry.
    let scratch = scratch.with_team("models.json");
    scratch.run("remove models.json openai/gpt-6-luna --allow-breaking");
    assert_eq!(scratch.run(diff).status, 1);
}

#[test]
fn a_new_catalog_starts_from_the_installed_one_or_says_that_it_has_a_placeholder() {
    let scratch = Scratch::new();

    let without_eigent = scratch.run("add one.json gemini fern --like azure/gpt-6-luna");
    assert!(scratch.read("one.json").contains(PLACEHOLDER_REVISION));
    assert!(without_eigent.out.contains("placeholder"), "{}", without_eigent.out);

    // This is where an unpacked AppImage has Eigent's catalog.
    if cfg!(target_os = "linux") {
        let installed = "squashfs-root/resources/backend/app/workspace_config/model_capabilities.json";
        scratch.write(installed, BUILT_IN.replace(PLACEHOLDER_REVISION, "sol-real"));

        assert_verdict(&scratch, "add two.json gemini gemini-3.1-pro-preview", 0, "safe");
        assert!(scratch.read("two.json").contains("sol-real"));
    }
}

#[test]
fn the_catalog_that_this_machine_uses_is_guarded_by_its_journal() {
    let scratch = Scratch::new().with_team("models.json").with_team("other.json");
    let catalog_in_use = scratch.path("models.json");
    let journal = ".eigent/run-journal.sqlite3";
    scratch.write(".eigent/.env", format!("EIGENT_MODEL_CAPABILITY_CATALOG={}", catalog_in_use.display()));
    scratch.interrupt(journal, "r", "models.json", "azure/east");

    assert_verdict(&scratch, "add models.json azure east --like azure/gpt-6-luna", 1, "harmful");
    assert_verdict(&scratch, "add other.json azure east --like azure/gpt-6-luna", 0, "caution");

    // The same change is found when something else has made it.
    scratch.write("before.json", scratch.read("models.json"));
    scratch.write("models.json", scratch.read("other.json"));
    assert_verdict(&scratch, "diff before.json models.json", 1, "harmful");

    scratch.write(journal, "damaged");
    assert_eq!(scratch.run("add models.json azure west --like azure/gpt-6-luna").status, 2);
}

#[test]
fn tasks_that_are_blocked_already_are_said_to_be() {
    let scratch = Scratch::new().with_team("models.json");
    scratch.interrupt("runs.db", "r", "models.json", "azure/team-luna-east");
    scratch.edit("models.json", EAST_REVISION, "r2");
    let diff = "diff models.json models.json --journal runs.db";

    let plan = scratch.run(&format!("{diff} --format json")).json();
    let text = scratch.run(diff).out;

    assert_eq!(plan["verdict"], "safe");
    assert_eq!(plan["entries"], json!([]));
    assert_eq!(plan["runs"][0]["before"], "blocked");
    let line_after_verdict = text.lines().nth(1).unwrap();
    assert!(line_after_verdict.contains("1 task"), "{text}");
}

#[test]
fn removing_an_entry_that_was_invalid_needs_a_yes() {
    let scratch = Scratch::new().with_team("old.json");
    scratch.edit("old.json", EAST_REVISION, "not a revision");
    scratch.write("new.json", scratch.read("old.json"));

    assert_verdict(&scratch, "remove new.json azure/team-luna-east", 1, "caution");

    scratch.run("remove new.json azure/team-luna-east --allow-breaking");
    assert_verdict(&scratch, "diff old.json new.json", 1, "caution");

    assert_verdict(&scratch, "diff old.json new.json --accepted ok.txt --record", 0, "caution");
    let accepted = scratch.read("ok.txt");
    assert!(accepted.ends_with("new.json: azure/team-luna-east invalid -> removed\n"), "{accepted}");
}

#[test]
fn the_drift_check_does_not_pass_what_it_has_not_read() {
    let scratch = Scratch::new().with_team("models.json");
    let page = [deployment("gpt-6-luna", "gpt-6-luna")];
    scratch.write("first-page.json", json!({"value": page, "nextLink": "next"}).to_string());
    scratch.write("last-page.json", json!({"value": page}).to_string());
    scratch.write("config.yaml", "include:\n  - gone.yaml\nmodel_list: []\n");

    assert_eq!(scratch.run("import models.json first-page.json").status, 2);
    assert_eq!(scratch.run("import models.json config.yaml").status, 2);
    assert_eq!(scratch.run("import models.json first-page.json last-page.json").status, 0);
}
