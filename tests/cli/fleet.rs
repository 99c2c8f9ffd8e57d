//! The commands that change a catalog: `add`, `set`, `remove` and `rename`.

use serde_json::{Value, json};

use crate::{Scratch, TEAM, conformance};

fn team() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("c.json", TEAM);
    scratch
}

fn entry(scratch: &Scratch, platform: &str, model: &str) -> Value {
    let catalog: Value = serde_json::from_str(&scratch.read("c.json")).unwrap();
    let is_it = |entry: &&Value| entry["model_platform"] == platform && entry["model_type"] == model;
    catalog["models"]
        .as_array()
        .unwrap()
        .iter()
        .find(is_it)
        .cloned()
        .unwrap_or_default()
}

#[test]
fn what_would_block_resume_is_written_only_when_allowed() {
    for command in [
        "set c.json azure/team-* --default-effort low",
        "remove c.json azure/team-*",
        "rename c.json azure/team-batch b",
    ] {
        let scratch = team();
        for (flags, status) in [("", 1), (" --dry-run", 1), (" --dry-run --allow-breaking", 0)] {
            let ran = scratch.run(&format!("{command}{flags}"));
            assert!(
                ran.out.contains("won't resume") && ran.out.contains("othing was written"),
                "{}",
                ran.out
            );
            assert_eq!((ran.status, &*scratch.read("c.json")), (status, TEAM), "{command}{flags}");
        }
        let ran = scratch.run(&format!("{command} --allow-breaking --format json"));
        assert_eq!((ran.status, &ran.json()["written"]), (0, &json!(true)));
        scratch.write("old.json", TEAM);
        let diff = scratch.run("diff old.json c.json --format json").json();
        assert_eq!(ran.json()["entries"], diff["entries"]);
    }
}

#[test]
fn set_changes_every_match_once_and_no_other_byte() {
    let scratch = team();
    let crlf = TEAM.replace('\n', "\r\n");
    scratch.write("c.json", &crlf);
    let set = |flags: &str| {
        scratch
            .run(&format!("set c.json */gpt-6-luna OpenAI/gpt-6-l?na {flags} --allow-breaking"))
            .status
    };
    assert_eq!(set("--remove-effort low,medium --map max=xhigh --tools-transport none"), 0);
    for platform in ["openai", "azure"] {
        let luna = entry(&scratch, platform, "gpt-6-luna");
        assert_eq!(luna["provider_mapping"], json!({"high": "high", "xhigh": "xhigh", "max": "xhigh"}));
        assert_eq!((&luna["default_effort"], &luna["tools_transport"]), (&json!("high"), &Value::Null));
    }
    let back = "--add-effort low --add-effort medium --map max=max --default-effort medium --tools-transport responses";
    assert_eq!((set(back), scratch.read("c.json")), (0, crlf));
    let again = scratch.run("set c.json */gpt-6-luna --add-effort low");
    assert!(again.status == 0 && again.out.contains("like that already"));
}

#[test]
fn a_mistake_leaves_the_file_alone_and_says_why() {
    let scratch = team();
    for (command, why) in [
        ("set c.json azure/* azure/nothing* --add-effort low", "azure/nothing* matches no entry"),
        ("set c.json */* --default-effort max", "Eigent would reject"),
        ("set c.json */gpt-6-sol --map max=high", "Eigent would reject"),
        ("set c.json */* --remove-effort low,medium,high,xhigh,max", "Eigent would reject"),
        ("set c.json */* --add-effort ultra", "the efforts are"),
        ("set c.json */*", "required"),
        ("remove c.json luna", "PLATFORM/MODEL"),
        ("remove none.json */*", "can't read"),
        ("remove - */*", "standard input"),
        ("rename c.json azure/nothing b", "no entry azure/nothing"),
        ("rename c.json azure/team-batch GPT-6-luna", "already has"),
    ] {
        let ran = scratch.run(&format!("{command} --allow-breaking"));
        assert!(ran.status == 2 && ran.err.contains(why), "{command}: {}{}", ran.out, ran.err);
        assert!(scratch.read("c.json") == TEAM && !scratch.path("none.json").exists());
    }
}

#[test]
fn a_refused_catalog_is_changed_only_if_that_mends_it() {
    let scratch = team();
    let invalid = TEAM.replacen("\"high\"", "\"hihg\"", 1);
    scratch.write("c.json", &invalid);
    let ran = scratch.run("remove c.json azure/team-batch --allow-breaking --format json");
    assert_eq!((ran.status, &ran.json()["valid"], scratch.read("c.json")), (1, &json!(false), invalid));
    assert_eq!(scratch.run("remove c.json openai/gpt-6-astra --allow-breaking").status, 0);
    assert_eq!(scratch.run("check c.json").status, 0);
}

#[test]
fn keeping_the_old_name_blocks_nothing_and_no_revision_moves() {
    let scratch = team();
    let mut old = entry(&scratch, "azure", "team-batch");
    assert_eq!(scratch.run("rename c.json Azure/team-batch org/new --keep-old").status, 0);
    assert_eq!(entry(&scratch, "azure", "team-batch"), old);
    old["model_type"] = json!("org/new");
    assert_eq!(entry(&scratch, "azure", "org/new"), old);
    assert_eq!(scratch.run("remove c.json azure/org/* --allow-breaking").status, 0);
    assert_eq!(scratch.read("c.json"), TEAM);
}

#[test]
fn a_new_name_that_strands_a_run_of_the_journal_needs_allowing_too() {
    let scratch = Scratch::new();
    let journal = std::fs::read_to_string(conformance("eigent/journal.sql")).unwrap();
    rusqlite::Connection::open(scratch.path("runs.db"))
        .unwrap()
        .execute_batch(&journal)
        .unwrap();
    scratch
        .run("set base.json openai/orchid-full --map max=xhigh --tools-transport responses --allow-breaking");
    let rename = "rename base.json openai/orchid-full gpt-5.5 --keep-old --dry-run";
    assert_eq!(
        ["", " --journal runs.db"].map(|flags| scratch.run(&format!("{rename}{flags}")).status),
        [0, 1]
    );
}

#[test]
fn an_entry_gets_only_what_its_client_has_and_a_failure_is_never_silent() {
    let scratch = team();
    let ran = scratch.run("add c.json gemini one two --like openai/gpt-6-luna");
    assert_eq!((ran.status, ran.out.matches("Left out Responses").count()), (0, 1), "{}", ran.out);
    let wire = scratch.pipe(
        "query wire",
        r#"{"catalog": "c.json", "platform": "gemini", "model": "two", "effort": "max"}"#,
    );
    assert_eq!(wire.json()["effort"], "max");
    assert!(
        scratch
            .run("add c.json anthropic claude-opus-5-5 --like openai/gpt-6-luna")
            .out
            .contains("output_config")
    );
    assert!(
        scratch
            .run("add c.json mistral large --like openai/gpt-6-luna")
            .out
            .starts_with("harmful: Every task")
    );

    let set = "set c.json gemini/* --add-transport responses --tools-transport responses --allow-breaking --dry-run";
    assert!(scratch.run(set).out.contains("warning: gemini/one and gemini/two: "));
    assert_eq!(scratch.run(&format!("{set} --format json")).json()["warnings"][1]["code"], "client-fails");
}

#[test]
fn add_starts_from_the_releases_own_catalog_and_a_dry_run_creates_nothing() {
    let scratch = Scratch::new();
    let add = "add c.json azure west --like azure/gpt-6-luna --eigent 1.0.5";
    let ran = scratch.run(&format!("{add} --dry-run"));
    assert!(
        ran.status == 0 && ran.out.contains("Would add") && !scratch.path("c.json").exists(),
        "{}",
        ran.out
    );
    assert_eq!(scratch.run(add).status, 0);
    assert!(entry(&scratch, "azure", "west").is_object() && entry(&scratch, "azure", "gpt-6-sol").is_null());
}

#[test]
fn a_new_entrys_warning_is_not_lost_behind_a_thousand_others() {
    let scratch = team();
    let names: Vec<_> = (0..1001).map(|n| format!("https://host/{n}")).collect();
    assert_eq!(
        scratch
            .run(&format!("add c.json openai {} --like openai/gpt-6-luna --format json", names.join(" ")))
            .status,
        0
    );
    let out = scratch.run("add c.json google flash --like openai/gpt-6-luna").out;
    assert!(out.lines().any(|line| line.starts_with("warning: ") && line.contains("gemini")));
}
