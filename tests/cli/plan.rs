//! The plan, and the passes that would be false.

use serde_json::{Value, json};

use crate::{Ran, Scratch, conformance};

const BUILT_IN: &str = include_str!("../../catalogs/built-in.json");
const EAST: &str = "team-luna-east-1";

#[track_caller]
fn assert_verdict(scratch: &Scratch, arguments: &str, status: i32, verdict: &str) {
    assert_eq!(scratch.verdict(arguments), (status, verdict.to_owned()), "{}", scratch.run(arguments).out);
}

#[test]
fn every_resume_of_a_running_eigent_is_foretold() {
    let scratch = Scratch::new();
    let sql = std::fs::read_to_string(conformance("running/journal.sql")).unwrap();
    rusqlite::Connection::open(scratch.path("runs.db"))
        .unwrap()
        .execute_batch(&sql)
        .unwrap();
    for line in std::fs::read_to_string(conformance("running/resume.jsonl")).unwrap().lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        for side in ["before", "after"] {
            scratch.write(
                side,
                std::fs::read(conformance("running").join(case["input"][side].as_str().unwrap())).unwrap(),
            );
        }
        let answer = scratch.run("diff before after --journal runs.db --format json").json();
        assert_eq!(answer["runs"].as_array().unwrap().len(), case["expect"].as_object().unwrap().len());
        for run in answer["runs"].as_array().unwrap() {
            let id = run["run_id"].as_str().unwrap();
            let depends = run["note"].as_str().is_some_and(|note| note.contains("depends"));
            // The journal has the same for these two, of which Eigent resumed one.
            assert_eq!(depends, case["id"] == "default-responses" && ["run-unk", "run-unkcc"].contains(&id));
            let after = run["after"].as_str().unwrap().trim_end_matches("_by_exception");
            assert!(after == case["expect"][id] || depends && id == "run-unkcc", "{} {run}", case["id"]);
        }
        assert_eq!(answer["verdict"], "harmful");
        assert!(case["id"] != "edited" || answer["entries"].to_string().contains("A task is running"));
    }
}

#[test]
fn a_copy_with_fewer_levels_names_the_efforts_that_stop() {
    let scratch = Scratch::new();
    let added = scratch
        .run("add base.json azure o3-east --like azure/orchid-three --format json")
        .json();
    assert_eq!(json!([added["verdict"], added["entries"][0]["stops"]]), json!(["caution", ["xhigh", "max"]]));
    let text = scratch.run("add base.json azure o3-west --like azure/orchid-three").out;
    assert!(
        text.contains("xhigh and max would be rejected by Eigent 1.0.6 or later")
            && text.contains("--map max=high"),
        "{text}"
    );
}

#[test]
fn no_command_writes_a_harmful_plan_unasked() {
    let scratch = Scratch::new().with_team("models.json");
    let before = scratch.read("models.json");
    scratch.interrupt("runs.db", "r", "models.json", "azure/east");
    scratch.write(
        "az.json",
        json!([{"name": "east", "properties": {"model": {"name": "gpt-6-luna"}}}]).to_string(),
    );
    let commands = [
        "add models.json mistral large --like azure/team-batch",
        "import models.json az.json --write --journal runs.db",
    ];
    for command in commands {
        assert_verdict(&scratch, command, 1, "harmful");
        assert_eq!(scratch.read("models.json"), before);
    }
    for command in commands {
        assert_verdict(&scratch, &format!("{command} --allow-breaking"), 0, "harmful");
    }
    // What is in the file already is not held against the next command.
    assert_verdict(&scratch, "add models.json gemini gemini-3.1-pro-preview --journal runs.db", 0, "safe");
    scratch.write("before.json", before);
    assert_verdict(&scratch, "diff before.json models.json", 1, "harmful");
    assert_verdict(&scratch, "diff before.json models.json --accept mistral/*", 0, "harmful");
}

#[test]
fn a_first_catalog_is_held_against_the_built_in_one() {
    let scratch = Scratch::new().into_repository().with_team("models.json");
    let diff = "diff --against HEAD models.json";
    assert_verdict(&scratch, diff, 0, "caution");
    assert!(scratch.run(diff).out.contains("isn't known"));
    scratch.edit("models.json", "2026-09-25.1", "ours-1");
    assert_eq!(scratch.run(diff).status, 1);
    let scratch = scratch.with_team("models.json");
    scratch.run("remove models.json openai/gpt-6-luna --allow-breaking");
    assert_eq!(scratch.run(diff).status, 1);
}

#[test]
fn a_new_catalog_starts_from_the_installed_one_or_says_that_it_has_a_stand_in() {
    let scratch = Scratch::new();
    assert!(
        scratch
            .run("add one.json gemini fern --like azure/gpt-6-luna")
            .out
            .contains("placeholder")
    );
    let installed = "squashfs-root/resources/backend/app/workspace_config/model_capabilities.json";
    scratch.write(installed, BUILT_IN.replace("sol-unconfirmed", "sol-real"));
    if cfg!(target_os = "linux") {
        assert_verdict(&scratch, "add two.json gemini gemini-3.1-pro-preview", 0, "safe");
        assert!(scratch.read("two.json").contains("sol-real"));
    }
}

#[test]
fn the_catalog_that_this_machine_uses_is_guarded_by_its_journal() {
    let scratch = Scratch::new().with_team("models.json").with_team("other.json");
    scratch.write(
        ".eigent/.env",
        format!("EIGENT_MODEL_CAPABILITY_CATALOG={}", scratch.path("models.json").display()),
    );
    scratch.interrupt(".eigent/run-journal.sqlite3", "r", "models.json", "azure/east");
    assert_verdict(&scratch, "add models.json azure east --like azure/gpt-6-luna", 1, "harmful");
    assert_verdict(&scratch, "add other.json azure east --like azure/gpt-6-luna", 0, "caution");
    scratch.write("before.json", scratch.read("models.json"));
    scratch.write("models.json", scratch.read("other.json"));
    assert_verdict(&scratch, "diff before.json models.json", 1, "harmful");
    scratch.write(".eigent/run-journal.sqlite3", "damaged");
    assert_eq!(scratch.run("add models.json azure west --like azure/gpt-6-luna").status, 2);
}

#[test]
fn runs_that_are_blocked_already_are_said_to_be() {
    let scratch = Scratch::new().with_team("models.json");
    scratch.interrupt("runs.db", "r", "models.json", "azure/team-luna-east");
    scratch.edit("models.json", EAST, "r2");
    let out = scratch.run("diff models.json models.json --journal runs.db").out;
    assert!(out.starts_with("safe: No digest changes.\n1 task already can't resume."), "{out}");
}

#[test]
fn removing_an_entry_that_was_invalid_needs_a_yes() {
    let scratch = Scratch::new().with_team("old.json");
    scratch.edit("old.json", EAST, "not a revision");
    scratch.write("new.json", scratch.read("old.json"));
    assert_verdict(&scratch, "remove new.json azure/team-luna-east", 1, "caution");
    scratch.run("remove new.json azure/team-luna-east --allow-breaking");
    assert_verdict(&scratch, "diff old.json new.json", 1, "caution");
    assert_verdict(&scratch, "diff old.json new.json --accepted ok.txt --record", 0, "caution");
    assert!(
        scratch
            .read("ok.txt")
            .ends_with("new.json: azure/team-luna-east invalid -> removed\n")
    );
}

#[test]
fn the_drift_check_does_not_pass_what_it_has_not_read() {
    let scratch = Scratch::new().with_team("models.json");
    let page = json!([{"name": "gpt-6-luna", "properties": {"model": {"name": "gpt-6-luna"}}}]);
    scratch.write("1.json", json!({"value": page, "nextLink": "next"}).to_string());
    scratch.write("2.json", json!({"value": page}).to_string());
    scratch.write("config.yaml", "include:\n  - gone.yaml\nmodel_list: []\n");
    let status = |lists: &str| scratch.run(&format!("import models.json {lists}")).status;
    assert_eq!(["1.json", "config.yaml", "1.json 2.json"].map(status), [2, 2, 0]);
}

#[cfg(unix)]
#[test]
fn the_hook_fails_a_breaking_commit_that_is_made_already_and_a_bare_entry() {
    let scratch = Scratch::new().with_team("models.json");
    let hook = |arguments: &str, from: &str| {
        let own = std::path::Path::new(env!("CARGO_BIN_EXE_modelcap")).parent().unwrap();
        let mut command = scratch
            .git()
            .command(concat!(env!("CARGO_MANIFEST_DIR"), "/packaging/pre-commit-hook"));
        command
            .env("PATH", format!("{}:{}", own.display(), std::env::var("PATH").unwrap()))
            .env("HOME", scratch.path(""));
        Ran::from(
            command
                .env("PRE_COMMIT_FROM_REF", from)
                .env("PRE_COMMIT_TO_REF", "main")
                .args(arguments.split(' '))
                .output()
                .unwrap(),
        )
        .status
    };
    let diff = "diff --against HEAD models.json";
    scratch.git().run("init -b main");
    scratch.edit("models.json", "2026-09-25.1", "ours-1");
    assert_eq!(hook(diff, ""), 1, "a first commit is held against the built-in catalog");
    scratch.git().commit();
    scratch.edit("models.json", EAST, "r2");
    scratch.git().commit();
    assert_eq!([hook(diff, ""), hook(diff, "HEAD~")], [0, 1]);
    scratch.git().run("checkout -q HEAD~");
    assert_eq!(hook(diff, "HEAD"), 2, "the range's end is not what is checked out");

    scratch.write("models2.json", serde_json::from_str::<Value>(BUILT_IN).unwrap()["models"][0].to_string());
    let statuses =
        ["check models2.json", "diff --against HEAD models2.json", "check --kind override models2.json"];
    assert_eq!(statuses.map(|arguments| hook(arguments, "")), [1, 1, 0]);
}

/// Each model's tasks at each effort, as `query wire` has them.
fn wire(scratch: &Scratch, catalog: &str, release: &str, models: &[&str]) -> Vec<Value> {
    let question = |model: &&str| {
        let (platform, model) = model.split_once('/').unwrap();
        ["low", "medium", "high", "xhigh", "max"].map(|effort| {
            format!("{}\n", json!({"catalog": catalog, "platform": platform, "model": model, "effort": effort, "eigent": release}))
        })
    };
    let answers = scratch
        .pipe("query wire", &models.iter().flat_map(question).collect::<String>())
        .out;
    answers.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn whenever_the_plan_says_safe_nothing_that_worked_has_stopped() {
    const MODELS: [&str; 6] = [
        "azure/team-batch",
        "azure/team-luna-east",
        "azure/o3-east",
        "gemini/fern",
        "mistral/moss",
        "openai/ivy",
    ];
    let (mut safe, mut stopped) = (0, 0);
    for seed in 0..8 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let scratch = Scratch::new()
            .with_team("models.json")
            .with_team("staging.json")
            .with_team("deployed.json");
        let release = ["1.0.5", "1.0.8"][rng.usize(..2)];
        scratch.write(
            "modelcap.toml",
            format!("deployed = 'HEAD'\neigent = ['{release}']\njournals = ['runs.db']"),
        );
        crate::support::add_runs(&scratch.path("runs.db"), []);
        let (scratch, mut runs) = (scratch.into_repository(), Vec::new());
        for step in 0..25 {
            let (model, file) = (MODELS[rng.usize(..6)], ["models.json", "staging.json"][rng.usize(..2)]);
            let (platform, name) = model.split_once('/').unwrap();
            let effort = ["low", "high", "xhigh", "max"][rng.usize(..4)];
            let command = match rng.u8(..10) {
                0 | 1 => format!("add {file} {platform} {name} --like {}", MODELS[rng.usize(..2)]),
                2 => format!("set {file} {model} --remove-effort {effort}"),
                3 => format!("set {file} {model} --add-effort {effort} --map {effort}=medium"),
                4 => {
                    format!("set {file} {model} --tools-transport {}", ["none", "responses"][rng.usize(..2)])
                }
                5 => format!("remove {file} {model}"),
                6 => "promote staging.json models.json".to_owned(),
                7 => {
                    scratch.write("deployed.json", scratch.read("models.json"));
                    scratch.write("step", step.to_string());
                    scratch.git().commit();
                    continue;
                }
                _ => {
                    let started = format!("started-{step}.json");
                    scratch.write(&started, scratch.read("deployed.json"));
                    scratch.interrupt("runs.db", &started, &started, model);
                    runs.push((started, json!({"platform": platform, "model": name})));
                    "check models.json".to_owned()
                }
            };
            let flag = if command.starts_with("check") {
                ""
            } else {
                [" --allow-breaking", " --only-safe"][rng.usize(..2)]
            };
            scratch.run(&(command + flag));

            let [was, is] =
                ["deployed.json", "models.json"].map(|catalog| wire(&scratch, catalog, release, &MODELS));
            let is_lost = |(was, is): (&Value, &Value)| {
                was["outcome"] == "sent"
                    && (is["outcome"] != "sent" || !was["effort"].is_null() && is["effort"].is_null())
            };
            let questions = runs.iter().flat_map(|(started, asked)| {
                ["deployed.json", "models.json"].map(|after| {
                    format!("{}\n", json!({"before": started, "after": after, "attempt": asked, "current": asked, "eigent": release}))
                })
            });
            let answers = scratch.pipe("query resume", &questions.collect::<String>());
            assert_eq!((answers.status, was.len()), (0, 30), "{}", answers.out);
            let blocked: Vec<_> = answers.out.lines().map(|line| line.contains("\"blocked\"")).collect();
            let has_stopped =
                was.iter().zip(&is).any(is_lost) || blocked.chunks(2).any(|pair| pair == [false, true]);
            let answer = scratch.run("diff models.json --format json").json();
            assert!(answer["verdict"] != "safe" || !has_stopped, "seed {seed}, step {step}: {answer:#}");
            safe += usize::from(answer["verdict"] == "safe" && answer["entries"] != json!([]));
            stopped += usize::from(has_stopped);
        }
    }
    assert!(
        safe >= 10 && stopped >= 10,
        "the games were too tame: {safe} safe edits, {stopped} that stop something"
    );
}
