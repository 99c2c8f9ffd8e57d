//! The commands that change a catalog: `add`, `set`, `remove` and `rename`. A change that could block
//! interrupted tasks is written only with `--allow-breaking`.

use serde_json::{Value, json};

use crate::{Scratch, TEAM, items, model_names, strings_at};

/// A folder with the team's catalog as `c.json`.
fn team() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("c.json", TEAM);
    scratch
}

/// The entry for a `PLATFORM/MODEL` in `c.json`.
#[track_caller]
fn entry(scratch: &Scratch, scope: &str) -> Value {
    scratch.find_entry("c.json", scope).unwrap()
}

/// Asserts that a command reports a change that blocks tasks, and leaves the catalog alone.
#[track_caller]
fn assert_blocks_and_writes_nothing(scratch: &Scratch, command: &str, status: i32) {
    let answer = scratch.run_as_json(command).assert_status(status).json();

    assert!(items(&answer["entries"]).iter().any(|entry| entry["resume"] == "blocked"), "{command}");
    assert_eq!(answer["written"], false, "{command}");
    assert_eq!(scratch.read("c.json"), TEAM, "{command}");
}

#[test]
fn what_would_block_resume_is_written_only_when_allowed() {
    for command in [
        "set c.json azure/team-* --default-effort low",
        "remove c.json azure/team-*",
        "rename c.json azure/team-batch b",
    ] {
        let scratch = team();
        assert_blocks_and_writes_nothing(&scratch, command, 1);
        assert_blocks_and_writes_nothing(&scratch, &format!("{command} --dry-run"), 1);
        assert_blocks_and_writes_nothing(&scratch, &format!("{command} --dry-run --allow-breaking"), 0);

        let answer = scratch
            .run_as_json(&format!("{command} --allow-breaking"))
            .assert_status(0)
            .json();
        assert_eq!(answer["written"], true);

        // The command reported the same changes as a later `diff` does.
        scratch.write("old.json", TEAM);
        let diff = scratch.run_as_json("diff old.json c.json").json();
        assert_eq!(answer["entries"], diff["entries"]);
    }
}

#[test]
fn set_changes_every_match_once_and_no_other_byte() {
    let scratch = Scratch::new();
    let original = TEAM.replace('\n', "\r\n");
    scratch.write("c.json", &original);
    // Both patterns match the entry on OpenAI.
    let set = "set c.json */gpt-6-luna OpenAI/gpt-6-l?na --allow-breaking";

    let changes = "--remove-effort low,medium --map max=xhigh --tools-transport none";
    scratch.run(&format!("{set} {changes}")).assert_status(0);
    for scope in ["openai/gpt-6-luna", "azure/gpt-6-luna"] {
        let luna = entry(&scratch, scope);
        assert_eq!(luna["provider_mapping"], json!({"high": "high", "xhigh": "xhigh", "max": "xhigh"}));
        assert_eq!(luna["default_effort"], "high");
        assert_eq!(luna["tools_transport"], Value::Null);
    }

    let reversal = "--add-effort low --add-effort medium --map max=max --default-effort medium \
                    --tools-transport responses";
    scratch.run(&format!("{set} {reversal}")).assert_status(0);
    assert_eq!(scratch.read("c.json"), original);

    let needless = scratch
        .run_as_json("set c.json */gpt-6-luna --add-effort low")
        .assert_status(0)
        .json();
    assert_eq!(needless["entries"], json!([]));
    assert_eq!(needless["written"], false);
}

/// Asserts that a command cannot run even with `--allow-breaking`, has `token` in its error, and writes
/// nothing.
#[track_caller]
fn assert_mistake(command: &str, token: &str) {
    let scratch = team();

    scratch
        .run(&format!("{command} --allow-breaking"))
        .assert_status(2)
        .assert_err_has(token);

    assert_eq!(scratch.read("c.json"), TEAM);
    assert!(!scratch.path("none.json").exists());
}

#[test]
fn a_mistake_leaves_the_file_alone_and_says_why() {
    // The error names what matches no entry.
    assert_mistake("set c.json azure/* azure/nothing* --add-effort low", "azure/nothing*");
    assert_mistake("rename c.json azure/nothing b", "azure/nothing");

    // The error names the first entry that would become invalid.
    assert_mistake("set c.json */* --default-effort max", "openai/gpt-6-sol");
    assert_mistake("set c.json */gpt-6-sol --map max=high", "openai/gpt-6-sol");
    assert_mistake("set c.json */* --remove-effort low,medium,high,xhigh,max", "openai/gpt-6-astra");

    // The error says what the arguments should be.
    assert_mistake("set c.json */* --add-effort ultra", "xhigh");
    assert_mistake("set c.json */*", "required");
    assert_mistake("remove c.json luna", "PLATFORM/MODEL");

    assert_mistake("remove none.json */*", "no such");
    assert_mistake("remove - */*", "standard input");
    assert_mistake("rename c.json azure/team-batch GPT-6-luna", "already");
}

#[test]
fn a_rejected_catalog_is_changed_only_if_that_mends_it() {
    let scratch = Scratch::new();
    // The typo is in `openai/gpt-6-astra`.
    let invalid = TEAM.replacen("\"high\"", "\"hihg\"", 1);
    scratch.write("c.json", &invalid);

    let ran = scratch
        .run_as_json("remove c.json azure/team-batch --allow-breaking")
        .assert_status(1);
    assert_eq!(ran.json()["valid"], false);
    assert_eq!(scratch.read("c.json"), invalid);

    scratch
        .run("remove c.json openai/gpt-6-astra --allow-breaking")
        .assert_status(0);
    scratch.run("check c.json").assert_status(0);
}

#[test]
fn keeping_the_old_name_blocks_nothing_and_no_revision_moves() {
    let scratch = team();
    let original = entry(&scratch, "azure/team-batch");
    let mut renamed = original.clone();
    renamed["model_type"] = json!("org/new");

    scratch
        .run("rename c.json Azure/team-batch org/new --keep-old")
        .assert_status(0);
    assert_eq!(entry(&scratch, "azure/team-batch"), original);
    assert_eq!(entry(&scratch, "azure/org/new"), renamed);

    scratch.run("remove c.json azure/org/* --allow-breaking").assert_status(0);
    assert_eq!(scratch.read("c.json"), TEAM);
}

#[test]
fn a_new_name_that_blocks_a_task_of_the_journal_needs_allowing_too() {
    let scratch = Scratch::new();
    drop(scratch.create_sample_journal("runs.db"));
    // This makes the entry one that works for `gpt-5.5`. A task in the journal started on that model without
    // one.
    let prepare = "set base.json openai/orchid-full --map max=xhigh --tools-transport responses";
    scratch.run(&format!("{prepare} --allow-breaking")).assert_status(0);

    let rename = "rename base.json openai/orchid-full gpt-5.5 --keep-old --dry-run";
    scratch.run(rename).assert_status(0);
    scratch.run(&format!("{rename} --journal runs.db")).assert_status(1);
}

/// The lines of a command's text output that are warnings.
fn warning_lines(output: &str) -> Vec<&str> {
    output.lines().filter(|line| line.starts_with("warning: ")).collect()
}

#[test]
fn an_entry_gets_only_what_its_client_has_and_a_failure_is_never_silent() {
    let scratch = team();

    // The client for Gemini has no Responses. The copies go without it, which is said once for both.
    let added = scratch
        .run("add c.json gemini one two --like openai/gpt-6-luna")
        .assert_status(0);
    assert_eq!(added.out.matches("Responses").count(), 1, "{}", added.out);
    assert_eq!(entry(&scratch, "gemini/two")["transport_parameters"].get("responses"), None);
    let question = json!({"catalog": "c.json", "platform": "gemini", "model": "two", "effort": "max"});
    assert_eq!(scratch.pipe("query wire", &question.to_string()).json()["effort"], "max");

    let on_anthropic = scratch.run("add c.json anthropic claude-opus-5-5 --like openai/gpt-6-luna");
    on_anthropic.assert_out_has("output_config");

    let on_mistral = scratch.run_as_json("add c.json mistral large --like openai/gpt-6-luna").json();
    assert_eq!(on_mistral["verdict"], "harmful");
    assert_eq!(on_mistral["entries"][0]["stops"], json!(["low", "medium", "high", "xhigh", "max"]));

    // Forcing Responses on Gemini gives a warning for each entry, which the text joins into one line.
    let force_responses = "set c.json gemini/* --add-transport responses --tools-transport responses \
                           --allow-breaking --dry-run";
    let answer = scratch.run_as_json(force_responses).json();
    assert_eq!(model_names(&answer["warnings"]), ["gemini/one", "gemini/two"]);
    assert_eq!(strings_at(&answer["warnings"], "code"), ["client-fails"; 2]);
    let text = scratch.run(force_responses).out;
    let warning = warning_lines(&text)[0];
    assert!(warning.contains("gemini/one") && warning.contains("gemini/two"), "{warning}");
}

#[test]
fn add_starts_from_the_releases_own_catalog_and_a_dry_run_creates_nothing() {
    let scratch = Scratch::new();
    let add = "add c.json azure west --like azure/gpt-6-luna --eigent 1.0.5";

    let dry_run = scratch.run_as_json(&format!("{add} --dry-run")).assert_status(0).json();
    assert_eq!(model_names(&dry_run["entries"]), ["azure/west"]);
    assert_eq!(dry_run["written"], false);
    assert!(!scratch.path("c.json").exists());

    scratch.run(add).assert_status(0);
    assert!(scratch.find_entry("c.json", "azure/west").is_some());
    // Only later releases have this entry built in.
    assert!(scratch.find_entry("c.json", "azure/gpt-6-sol").is_none());
}

#[test]
fn a_new_entrys_warning_is_not_lost_behind_a_thousand_others() {
    let scratch = team();
    // Each name that looks like an address gets a warning, and `check` lists only a thousand.
    let names: Vec<_> = (0..1001).map(|number| format!("https://host/{number}")).collect();
    let add_all = format!("add c.json openai {} --like openai/gpt-6-luna", names.join(" "));
    scratch.run_as_json(&add_all).assert_status(0);

    let text = scratch.run("add c.json google flash --like openai/gpt-6-luna").out;

    // The warning suggests the platform's right name.
    assert!(warning_lines(&text).iter().any(|line| line.contains("gemini")), "{text}");
}
