//! What Modelcap does with its table of known models, which says what each provider accepts: `add --base`,
//! `models`, and the provider's part in every other command's answer. A deployment's base is the model that
//! it runs.

use std::path::Path;

use serde_json::{Value, json};

use crate::{Scratch, items, items_where, strings_at};

/// A folder with the team's catalog as `m.json`.
fn team() -> Scratch {
    Scratch::new().with_team("m.json")
}

/// The same folder, with the sample inventories whose deployments run known models.
fn team_with_inventories() -> Scratch {
    let scratch = team();
    scratch.copy_files_from(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inventories/known-bases"));
    scratch
}

/// The entry for a `PLATFORM/MODEL` in `m.json`.
#[track_caller]
fn entry(scratch: &Scratch, scope: &str) -> Value {
    scratch.find_entry("m.json", scope).unwrap()
}

#[track_caller]
fn assert_no_problems(scratch: &Scratch) {
    let codes = scratch.problem_codes("m.json");
    assert!(codes.is_empty(), "{codes:?}");
}

#[test]
fn a_named_model_gets_an_entry_that_works_and_records_it() {
    let scratch = team();

    scratch.assert_verdict("add m.json azure prod-luna-eu --base gpt-6-luna", 0, "safe");
    scratch
        .run("add m.json azure team-54 --base GPT-5.4-2026-03-05")
        .assert_status(0);
    scratch.run("add m.json openai gpt-5.3-codex o3").assert_status(0);

    let added = entry(&scratch, "azure/team-54");
    assert_eq!(added["revision"], "runs_gpt-5.4_1");
    assert_eq!(added["tools_transport"], "responses");
    assert_eq!(added["provider_mapping"]["max"], "xhigh");
    for scope in ["azure/prod-luna-eu", "azure/team-54", "openai/gpt-5.3-codex", "openai/o3"] {
        let ran = scratch.run_as_json(&format!("inspect {scope} --catalog m.json --effort max"));
        assert_eq!(ran.assert_status(0).json()["provider"]["result"], "works", "{scope}");
    }
    assert_no_problems(&scratch);

    // The base in the revision lets a pattern find the entry.
    scratch
        .run("set m.json base:gpt-5.4 --default-effort high --allow-breaking")
        .assert_status(0);
    assert_eq!(entry(&scratch, "azure/team-54")["default_effort"], "high");
}

#[test]
fn a_copy_records_no_base() {
    let scratch = team();
    scratch.run("add m.json azure east --base gpt-6-luna").assert_status(0);

    scratch.assert_verdict("add m.json azure west --like azure/east", 0, "caution");

    assert_eq!(entry(&scratch, "azure/west")["revision"], "west-1");
}

#[test]
fn nothing_is_added_for_a_model_that_is_unknown_or_takes_no_effort() {
    let scratch = team();
    let original = scratch.read("m.json");

    // For an unknown model, the error suggests a known one or the flag that names it.
    scratch
        .run("add m.json azure east --base gpt-6-lnua")
        .assert_status(2)
        .assert_err_has("gpt-6-luna");
    scratch
        .run("add m.json azure prod-luna-eu")
        .assert_status(2)
        .assert_err_has("--base");
    scratch
        .run("inspect azure east --base claude-opus")
        .assert_status(2)
        .assert_err_has("claude-opus-5");

    scratch
        .run("add m.json openai o3 gpt-4o")
        .assert_status(1)
        .assert_out_has("no effort");
    scratch
        .run("add m.json azure east --base gpt-4.1")
        .assert_status(1)
        .assert_out_has("no effort");

    assert_eq!(scratch.read("m.json"), original);
}

/// An edit after which the provider rejects a model's requests.
struct HarmfulEdit {
    command: &'static str,
    /// The `PLATFORM/MODEL` that then fails.
    scope: &'static str,
    /// The warning that `check` then gives.
    code: &'static str,
}

const HARMFUL_EDITS: [HarmfulEdit; 4] = [
    HarmfulEdit {
        command: "add m.json openai gpt-4o --like openai/gpt-6-luna",
        scope: "openai/gpt-4o",
        code: "takes-no-effort",
    },
    HarmfulEdit {
        command: "add m.json openai o3 --like openai/gpt-6-luna",
        scope: "openai/o3",
        code: "effort-not-accepted",
    },
    HarmfulEdit {
        command: "set m.json azure/team-54 --tools-transport none",
        scope: "azure/team-54",
        code: "tools-need-responses",
    },
    HarmfulEdit {
        command: "set m.json azure/code --add-transport chat_completions \
                  --default-transport chat_completions",
        scope: "azure/code",
        code: "model-needs-responses",
    },
];

#[test]
fn what_the_provider_rejects_is_harmful_and_every_command_agrees() {
    for HarmfulEdit { command, scope, code } in HARMFUL_EDITS {
        let scratch = team();
        scratch.run("add m.json azure team-54 --base gpt-5.4").assert_status(0);
        scratch.run("add m.json azure code --base gpt-5.3-codex").assert_status(0);
        scratch.write("before.json", scratch.read("m.json"));

        let answer = scratch.run_as_json(command).assert_status(1).json();
        assert_eq!(answer["verdict"], "harmful", "{command}");
        assert!(items(&answer["entries"][0]["stops"]).contains(&json!("max")), "{command}");

        scratch.run("use before.json").assert_status(0);
        scratch.run(&format!("{command} --allow-breaking")).assert_status(0);

        assert_eq!(scratch.problem_codes("m.json"), [code]);
        scratch.assert_verdict("diff before.json m.json", 1, "harmful");
        scratch.assert_verdict("use m.json", 1, "harmful");
        scratch
            .run(&format!("inspect {scope} --catalog m.json --effort max"))
            .assert_status(1);
    }
}

#[test]
fn where_the_sources_do_not_say_it_is_not_known() {
    let scratch = team();
    scratch.assert_verdict("add m.json deepseek deepseek-v4-pro --like openai/gpt-6-luna", 0, "caution");

    for question in
        ["deepseek/deepseek-v4-pro --effort low", "azure/team-luna-east", "openrouter/openai/gpt-6-luna"]
    {
        let ran = scratch
            .run_as_json(&format!("inspect {question} --catalog m.json"))
            .assert_status(0);
        assert_eq!(ran.json()["provider"]["result"], "not_known", "{question}");
    }
    assert_no_problems(&scratch);

    // Once the base is given, it decides whether a name without an entry works.
    scratch.run("inspect azure/east --base gpt-6-luna").assert_status(1);
    scratch.run("inspect azure/east --base gpt-5.4").assert_status(0);
}

#[test]
fn an_entry_under_a_platform_alias_harms_nothing() {
    let scratch = team().with_team("alias.json");
    scratch.run("add alias.json openai grok-4.5").assert_status(0);
    // This moves the new, last entry to `grok`, an alias under which Eigent never looks for one.
    let text = scratch.read("alias.json");
    let (before, after) = text.rsplit_once(r#""model_platform": "openai""#).unwrap();
    scratch.write("alias.json", format!(r#"{before}"model_platform": "grok"{after}"#));

    scratch.assert_verdict("diff m.json alias.json", 0, "safe");
    scratch.assert_verdict("diff alias.json m.json", 0, "safe");
}

/// A project that adds one model to the table, and corrects another.
const PROJECT: &str = "\
version = 1
[[model]]
name = 'house-9'
efforts = ['low', 'high']

[[model]]
name = 'gpt-4o'
efforts = ['low']
";

/// Replaces the project's last line, and asserts that the error points at the given line.
#[track_caller]
fn assert_project_error(scratch: &Scratch, last_line: &str, line_number: usize) {
    scratch.write("modelcap.toml", PROJECT.replace("efforts = ['low']", last_line));
    scratch
        .run("check m.json")
        .assert_status(2)
        .assert_err_has(&format!("line {line_number}"));
}

#[test]
fn a_team_adds_and_corrects_rows() {
    let scratch = team();
    scratch.write("modelcap.toml", PROJECT);

    scratch.run("add m.json vllm east --base house-9").assert_status(0);
    scratch.run("add m.json openai gpt-4o").assert_status(0);
    assert_eq!(entry(&scratch, "vllm/east")["provider_mapping"]["max"], "high");

    let listed = scratch.run_as_json("models house*").json();
    assert_eq!(strings_at(&listed["models"], "name"), ["house-9"]);
    assert_eq!(listed["models"][0]["efforts"], json!(["low", "high"]));

    assert_project_error(&scratch, "efforts = ['hihg']", 8);
    assert_project_error(&scratch, "effort = []", 8);
    // A fault of the row as a whole is reported at its first line.
    assert_project_error(&scratch, "default = 'max'", 6);
}

#[test]
fn import_registers_every_deployment_of_a_known_model() {
    let scratch = team_with_inventories();
    let import = "import m.json azure.json litellm.yaml spellings.json spellings.yaml";

    let answer = scratch.run_as_json(&format!("{import} --write")).json();

    let new = items_where(&answer["deployments"], "status", "new");
    let skipped = items_where(&answer["deployments"], "status", "skipped");
    assert_eq!(items(&answer["deployments"]).len(), 19);
    assert_eq!(items(&new).len(), 17);
    assert_eq!(strings_at(&skipped, "model"), ["picture", "quick"]);

    assert_eq!(answer["written"], true);
    assert_eq!(entry(&scratch, "openai-compatible-model/opus")["revision"], "runs_claude-opus-4-6_1");
    assert_eq!(entry(&scratch, "azure/team-54")["tools_transport"], "responses");
    scratch.run(import).assert_status(0);
    assert_no_problems(&scratch);
}

/// Asserts that `import` names the kind of a file that it doesn't read, also without the file's name to go
/// by.
#[track_caller]
fn assert_named_as(scratch: &Scratch, file: &str, kind: &str) {
    let by_name = scratch.run(&format!("import m.json {file}"));
    let piped = scratch.pipe("import m.json -", &scratch.read(file));
    for ran in [by_name, piped] {
        ran.assert_status(2).assert_err_has(kind).assert_err_has("az cognitiveservices");
    }
}

#[test]
fn terraform_is_rejected_by_name_with_the_command_to_run() {
    let scratch = team_with_inventories();

    assert_named_as(&scratch, "deployments.tfvars", "tfvars");
    assert_named_as(&scratch, "terraform-show.json", "terraform show");
}

#[test]
fn explain_offers_no_fix_that_the_provider_rejects() {
    let scratch = Scratch::new();

    for scope in [
        "openai/o3",
        "openai/gpt-5",
        "openai/gpt-4o",
        "anthropic/claude-haiku-4-5",
        "openrouter/anthropic/claude-haiku-4.5",
    ] {
        let answer = scratch.run_as_json(&format!("explain --no-error --model {scope}")).json();

        // The JSON calls the fixes cures.
        for fix in items(&answer["cures"]) {
            let quotes_an_effort_key = fix.to_string().contains(r#"\"effort"#);
            assert!(!quotes_an_effort_key, "{scope}: {fix}");
            assert_eq!(fix["tried"], false, "{scope}: {fix}");
            assert_eq!(fix["entry"], Value::Null, "{scope}: {fix}");
        }
    }

    // OpenRouter stores no responses, so an entry alone would lose the task after its first tool call.
    let error = "Function tools with reasoning_effort are not supported for gpt-5.4 in /v1/chat/completions. \
                 Please use /v1/responses instead.";
    let answer = scratch
        .pipe("explain --model openrouter/openai/gpt-5.4 --format json", error)
        .json();
    let fix = &answer["cures"][0];
    assert_eq!(fix["entry"]["tools_transport"], "responses", "{answer}");
    assert_eq!(fix["parameters"]["store"], false, "{answer}");
}

#[test]
fn a_model_on_another_makers_platform_and_a_made_up_gpt_name_are_not_known() {
    let scratch = Scratch::new();

    for question in
        ["anthropic/gpt-5.4", "openai/claude-opus-5-5", "azure/gpt-6-prod", "openai/gpt-7 --no-tools"]
    {
        let answer = scratch.run_as_json(&format!("inspect {question}")).json();
        assert_eq!(answer["provider"]["result"], "not_known", "{question}");
    }

    // A later GPT is taken to need Responses for tools, so it fails without an entry.
    scratch.run("inspect azure/gpt-6.2-sol").assert_status(1);
}

#[test]
fn add_says_when_the_name_defeats_it() {
    let scratch = team();

    // Eigent sends an effort to any name that starts with `gpt-5`, and this base takes none.
    let by_prefix = scratch.run("add m.json azure gpt-5-prod --base gpt-4o");
    by_prefix.assert_status(1).assert_out_has("tasks fail");

    // The name of a known model wins over the base that is given.
    let misnamed = scratch.run("add m.json azure gpt-4o --base gpt-5.4");
    misnamed.assert_out_has("another model").assert_out_has("gpt-5.4");
}
