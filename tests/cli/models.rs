//! Knowing the model: `add --base`, `models`, and the provider's stage in every command.

use std::path::Path;

use serde_json::{Value, json};

use crate::Scratch;

fn team() -> Scratch {
    Scratch::new().with_team("m.json")
}

fn entry(scratch: &Scratch, model: &str) -> Value {
    let catalog: Value = serde_json::from_str(&scratch.read("m.json")).unwrap();
    catalog["models"]
        .as_array()
        .unwrap()
        .iter()
        .find(|entry| entry["model_type"] == model)
        .unwrap()
        .clone()
}

fn warnings(scratch: &Scratch) -> Vec<String> {
    let answer = scratch.run("check m.json --format json").json();
    let diagnostics = answer["files"][0]["diagnostics"].as_array().unwrap();
    diagnostics.iter().map(|it| it["code"].as_str().unwrap().to_owned()).collect()
}

fn with_sample(scratch: Scratch, name: &str) -> Scratch {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/inventories/known-bases")
        .join(name);
    scratch.write(name, std::fs::read(path).unwrap());
    scratch
}

#[test]
fn a_named_model_gets_an_entry_that_works_and_records_it() {
    let scratch = team();
    assert_eq!(scratch.verdict("add m.json azure prod-luna-eu --base gpt-6-luna"), (0, "safe".into()));
    assert_eq!(scratch.run("add m.json azure team-54 --base GPT-5.4-2026-03-05").status, 0);
    assert_eq!(scratch.run("add m.json openai gpt-5.3-codex o3").status, 0);
    let written = entry(&scratch, "team-54");
    assert_eq!(
        [&written["revision"], &written["tools_transport"], &written["provider_mapping"]["max"]],
        ["runs_gpt-5.4_1", "responses", "xhigh"]
    );
    for name in ["azure/prod-luna-eu", "azure/team-54", "openai/gpt-5.3-codex", "openai/o3"] {
        let ran = scratch.run(&format!("inspect {name} --catalog m.json --effort max --format json"));
        assert_eq!((ran.status, &ran.json()["provider"]["result"]), (0, &json!("works")), "{name}");
    }
    assert_eq!(warnings(&scratch), [""; 0]);
    assert_eq!(
        scratch
            .run("set m.json base:gpt-5.4 --default-effort high --allow-breaking")
            .status,
        0
    );
    assert_eq!(entry(&scratch, "team-54")["default_effort"], "high");
}

#[test]
fn a_copy_records_no_base() {
    let scratch = team();
    scratch.run("add m.json azure east --base gpt-6-luna");
    assert_eq!(scratch.verdict("add m.json azure west --like azure/east"), (0, "caution".into()));
    assert_eq!(entry(&scratch, "west")["revision"], "west-1");
}

#[test]
fn nothing_is_added_for_a_model_that_is_unknown_or_takes_no_effort() {
    let scratch = team();
    let before = scratch.read("m.json");
    for (arguments, status, words) in [
        ("add m.json azure east --base gpt-6-lnua", 2, "gpt-6-luna"),
        ("add m.json azure prod-luna-eu", 2, "--base"),
        ("inspect azure east --base claude-opus", 2, "claude-opus-5"),
        ("add m.json openai o3 gpt-4o", 1, "takes no effort"),
        ("add m.json azure east --base gpt-4.1", 1, "takes no effort"),
    ] {
        let ran = scratch.run(arguments);
        assert!(ran.status == status && (ran.out + &ran.err).contains(words), "{arguments}");
    }
    assert_eq!(scratch.read("m.json"), before);
}

#[test]
fn what_the_provider_rejects_is_harmful_and_every_command_agrees() {
    for (name, edit, code) in [
        ("openai/gpt-4o", "add m.json openai gpt-4o --like openai/gpt-6-luna", "takes-no-effort"),
        ("openai/o3", "add m.json openai o3 --like openai/gpt-6-luna", "effort-not-accepted"),
        ("azure/team-54", "set m.json azure/team-54 --tools-transport none", "tools-need-responses"),
        (
            "azure/code",
            "set m.json azure/code --add-transport chat_completions --default-transport chat_completions",
            "model-needs-responses",
        ),
    ] {
        let scratch = team();
        scratch.run("add m.json azure team-54 --base gpt-5.4");
        scratch.run("add m.json azure code --base gpt-5.3-codex");
        scratch.write("before.json", scratch.read("m.json"));
        let ran = scratch.run(&format!("{edit} --format json"));
        assert_eq!((ran.status, &ran.json()["verdict"]), (1, &json!("harmful")), "{edit}");
        assert!(ran.json()["entries"][0]["stops"].as_array().unwrap().contains(&json!("max")), "{edit}");

        assert_eq!(scratch.run("use before.json").status, 0);
        assert_eq!(scratch.run(&format!("{edit} --allow-breaking")).status, 0);
        assert_eq!(scratch.verdict("diff before.json m.json"), (1, "harmful".into()), "{edit}");
        assert_eq!(scratch.verdict("use m.json"), (1, "harmful".into()), "{edit}");
        assert_eq!(scratch.run(&format!("inspect {name} --catalog m.json --effort max")).status, 1, "{edit}");
        assert_eq!(warnings(&scratch), [code]);
    }
}

#[test]
fn where_the_sources_do_not_say_it_is_not_known() {
    let scratch = team();
    assert_eq!(
        scratch.verdict("add m.json deepseek deepseek-v4-pro --like openai/gpt-6-luna"),
        (0, "caution".into())
    );
    for question in
        ["deepseek/deepseek-v4-pro --effort low", "azure/team-luna-east", "openrouter/openai/gpt-6-luna"]
    {
        let ran = scratch.run(&format!("inspect {question} --catalog m.json --format json"));
        assert_eq!((ran.status, &ran.json()["provider"]["result"]), (0, &json!("not_known")), "{question}");
    }
    assert_eq!(warnings(&scratch), [""; 0]);
    assert_eq!(scratch.run("inspect azure/east --base gpt-6-luna").status, 1);
    assert_eq!(scratch.run("inspect azure/east --base gpt-5.4").status, 0);
}

#[test]
fn an_entry_under_a_platform_alias_harms_nothing() {
    let scratch = team();
    scratch.write("alias.json", scratch.read("m.json"));
    scratch.run("add alias.json openai grok-4.5");
    let text = scratch.read("alias.json");
    let at = text.rfind(r#""model_platform": "openai""#).unwrap();
    scratch.write("alias.json", text[..at].to_owned() + &text[at..].replacen("openai", "grok", 1));
    assert_eq!(scratch.verdict("diff m.json alias.json"), (0, "safe".into()));
    assert_eq!(scratch.verdict("diff alias.json m.json"), (0, "safe".into()));
}

#[test]
fn a_team_adds_and_corrects_rows() {
    let scratch = team();
    let rows = "version = 1\n[[model]]\nname = 'house-9'\nefforts = ['low', 'high']\n\n[[model]]\nname = 'gpt-4o'\nefforts = ['low']\n";
    scratch.write("modelcap.toml", rows);
    assert_eq!(scratch.run("add m.json vllm east --base house-9").status, 0);
    assert_eq!(scratch.run("add m.json openai gpt-4o").status, 0);
    assert_eq!(entry(&scratch, "east")["provider_mapping"]["max"], "high");
    let listed = scratch.run("models house* --format json").json();
    assert_eq!(listed["models"][0]["efforts"], json!(["low", "high"]));
    assert_eq!(listed["models"].as_array().unwrap().len(), 1);

    for (faulty, line) in
        [("efforts = ['hihg']", "line 8"), ("effort = []", "line 8"), ("default = 'max'", "line 6")]
    {
        scratch.write("modelcap.toml", rows.replace("efforts = ['low']", faulty));
        let ran = scratch.run("check m.json");
        assert!(ran.status == 2 && ran.err.contains(line), "{}", ran.err);
    }
}

#[test]
fn import_registers_every_deployment_of_a_known_model() {
    let mut scratch = team();
    for name in ["azure.json", "litellm.yaml", "spellings.json", "spellings.yaml"] {
        scratch = with_sample(scratch, name);
    }
    let import = "import m.json azure.json litellm.yaml spellings.json spellings.yaml --format json";
    let answer = scratch.run(&format!("{import} --write")).json();
    let rows = answer["deployments"].as_array().unwrap();
    let others = rows
        .iter()
        .filter(|row| row["status"] != "new")
        .map(|row| json!([row["model"], row["status"]]));
    assert_eq!(Value::from_iter(others), json!([["picture", "skipped"], ["quick", "skipped"]]));
    assert_eq!((rows.len(), &answer["written"]), (19, &json!(true)));
    assert_eq!(entry(&scratch, "opus")["revision"], "runs_claude-opus-4-6_1");
    assert_eq!(entry(&scratch, "team-54")["tools_transport"], "responses");
    assert_eq!((scratch.run(import).status, warnings(&scratch)), (0, Vec::new()));
}

#[test]
fn terraform_is_refused_by_name_with_the_command_to_run() {
    for (name, words) in [("deployments.tfvars", "tfvars"), ("terraform-show.json", "terraform show")] {
        let scratch = with_sample(team(), name);
        for ran in [
            scratch.run(&format!("import m.json {name}")),
            scratch.pipe("import m.json -", &scratch.read(name)),
        ] {
            assert!(
                ran.status == 2 && ran.err.contains(words) && ran.err.contains("az cognitiveservices"),
                "{}",
                ran.err
            );
        }
    }
}

#[test]
fn explain_offers_no_fix_that_the_provider_rejects() {
    let scratch = Scratch::new();
    for name in [
        "openai/o3",
        "openai/gpt-5",
        "openai/gpt-4o",
        "anthropic/claude-haiku-4-5",
        "openrouter/anthropic/claude-haiku-4.5",
    ] {
        let answer = scratch.run(&format!("explain --no-error --model {name} --format json")).json();
        for cure in answer["cures"].as_array().unwrap() {
            assert!(cure["tried"] == false && !cure.to_string().contains("\\\"effort"), "{name}: {cure}");
            assert!(cure["entry"].is_null(), "{name}: {cure}");
        }
    }
    let error = "Function tools with reasoning_effort are not supported for gpt-5.4 in /v1/chat/completions. Please use /v1/responses instead.";
    let answer = scratch
        .pipe("explain --model openrouter/openai/gpt-5.4 --format json", error)
        .json();
    // The entry alone would lose the task there.
    let fix = &answer["cures"][0];
    assert!(
        fix["entry"]["tools_transport"] == "responses" && fix["parameters"]["store"] == false,
        "{answer}"
    );
}

#[test]
fn a_model_on_another_makers_platform_and_a_made_up_gpt_name_are_not_known() {
    let scratch = Scratch::new();
    for subject in
        ["anthropic/gpt-5.4", "openai/claude-opus-5-5", "azure/gpt-6-prod", "openai/gpt-7 --no-tools"]
    {
        let answer = scratch.run(&format!("inspect {subject} --format json")).json();
        assert_eq!(answer["provider"]["result"], "not_known", "{subject}");
    }
    assert_eq!(scratch.run("inspect azure/gpt-6.2-sol").status, 1, "a later GPT needs Responses for tools");
}

#[test]
fn add_says_when_the_name_defeats_it() {
    let scratch = Scratch::new().with_team("models.json");
    let by_prefix = scratch.run("add models.json azure gpt-5-prod --base gpt-4o");
    assert!(by_prefix.status == 1 && by_prefix.out.contains("its tasks fail"), "{}", by_prefix.out);
    let misnamed = scratch.run("add models.json azure gpt-4o --base gpt-5.4").out;
    assert!(misnamed.contains("won't take it to run gpt-5.4"), "{misnamed}");
}
