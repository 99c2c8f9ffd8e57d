//! `modelcap import`, on the sample inventories.

use std::path::Path;

use serde_json::{Value, json};

use crate::{Ran, Scratch, TEAM};

const ALL: &str = "az-deployment-list.json litellm-config.yaml openai-v1-models.json ollama-tags.json";

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inventories");
    for file in [samples.join("more"), samples]
        .iter()
        .flat_map(|folder| folder.read_dir().unwrap())
        .flatten()
        .filter(|it| it.path().is_file())
    {
        scratch.write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
    }
    scratch.write("models.json", TEAM);
    scratch
}

fn rows(ran: &Ran) -> Vec<String> {
    let row = |row: &Value| {
        ["platform", "model", "base", "status"]
            .map(|key| row[key].as_str().unwrap_or("-"))
            .join(" ")
    };
    ran.json()["deployments"].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn the_drift_check_lists_each_deployment_and_writes_nothing() {
    let scratch = scratch();
    let ran = scratch.run(&format!("import models.json {ALL} --format json"));
    let expected = [
        "azure orchid-east gpt-6-astra new",
        "azure orchid-code gpt-5.3-codex new",
        "azure orchid-claude claude-sonnet-4-6 needs_review",
        "azure orchid-embed text-embedding-3-large skipped",
        "openai-compatible-model team-deep gpt-6-astra new",
        "openai-compatible-model team-mixed - needs_review",
        "openai-compatible-model team-mystery - needs_review",
        "openai-compatible-model team-embed text-embedding-3-large skipped",
        "openai-compatible-model groq/* - skipped",
        "openai-compatible-model local/qwen qwen3.8-27b new",
        "openai-compatible-model team-default gpt-6-astra new",
        "openai-compatible-model gpt-6-luna gpt-6-luna new",
        "openai-compatible-model team-local qwen3.8-27b new",
        "openai-compatible-model team-relay team-relay needs_review",
        "ollama orchid:20b orchid:20b needs_review",
        "ollama orchid:cloud orchid:cloud needs_review",
    ];
    assert_eq!(rows(&ran), expected);
    let orphans = ["team-luna-east", "team-astra-west", "team-batch"]
        .map(|model| json!({"platform": "azure", "model": model}));
    assert_eq!(
        (ran.status, &ran.json()["orphans"], scratch.read("models.json")),
        (1, &json!(orphans), TEAM.to_owned())
    );
    insta::assert_snapshot!(
        "import",
        scratch
            .run("import models.json az-deployment-list.json litellm-config.yaml")
            .out
    );
}

#[test]
fn writing_adds_only_the_new_ones_and_lets_out_only_names() {
    let scratch = scratch();
    let mut said = String::new();
    for flags in ["--format markdown", "--format json", "--write"] {
        let ran = scratch.run(&format!("import models.json {ALL} arm-deployments.json {flags}"));
        assert_eq!(ran.status, i32::from(flags != "--write"), "{}", ran.err);
        said += &(ran.out + &ran.err);
    }
    let written = scratch.read("models.json");
    for private in ["FAKE", "example", "0000", "fake-rg", "fake_credential"] {
        assert!(!said.contains(private) && !written.contains(private), "{private}");
    }
    let kept = TEAM.rfind("\n  ]").unwrap();
    assert_eq!(written[..kept], TEAM[..kept]);
    assert_eq!(written.matches("model_type").count(), TEAM.matches("model_type").count() + 7);
    assert_eq!(scratch.run("check models.json").status, 0);

    let again = scratch.run(&format!("import models.json {ALL} --write --format json"));
    assert_eq!(rows(&again).iter().filter(|row| row.ends_with("registered")).count(), 7);
    assert_eq!((again.json()["written"].clone(), scratch.read("models.json")), (json!(false), written));
}

#[test]
fn a_catalog_that_is_up_to_date_passes_despite_orphans() {
    let scratch = scratch();
    let list =
        json!([{"name": "team-luna-east", "properties": {"model": {"name": "gpt-6-luna"}}}]).to_string();
    assert_eq!(scratch.pipe("import models.json -", &list).status, 0);
    assert_eq!(
        scratch
            .pipe("import models.json -", &list.replace("team-luna-east", "team-batch"))
            .status,
        1
    );
    assert_eq!(scratch.pipe("import fresh.json -", &list).status, 2);
    assert_eq!(scratch.pipe("import fresh.json - --write", &list).status, 0);
    assert_eq!(scratch.pipe("import fresh.json -", &list).status, 0);
}

#[test]
fn powershells_utf16_reads_the_same() {
    let scratch = scratch();
    let command = "import models.json az-deployment-list.json litellm-config.yaml --format json";
    let clean = scratch.run(command).out;
    for name in ["az-deployment-list.json", "litellm-config.yaml", "litellm-included.yaml"] {
        let text = format!("\u{feff}{}", scratch.read(name).replace('\n', "\r\n"));
        scratch.write(name, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    }
    assert_eq!(scratch.run(command).out, clean);
}

#[test]
fn what_cannot_be_read_is_named() {
    let scratch = scratch();
    std::fs::remove_file(scratch.path("litellm-included.yaml")).unwrap();
    scratch.write("huge.json", vec![b' '; (32 << 20) + 1]);
    for (inventory, status, words) in [
        ("litellm-config.yaml", 1, "litellm-included.yaml couldn't be read"),
        ("arm-deployments.json", 1, "further page"),
        ("ollama-tags.json openrouter-models.json --write", 2, "a public list of models"),
        ("models.json", 2, "an Eigent catalog"),
        ("huge.json", 2, "32 MiB"),
        ("- -", 2, "standard input"),
    ] {
        let ran = scratch.run(&format!("import models.json {inventory}"));
        assert!(ran.status == status && ran.err.contains(words), "{inventory}: {}", ran.err);
    }
}

#[test]
fn a_refused_catalog_is_left_alone() {
    let (scratch, broken) = (scratch(), TEAM.replacen("\"low\"", "\"lowest\"", 1));
    scratch.write("models.json", &broken);
    let ran = scratch.run("import models.json az-deployment-list.json --write");
    assert_eq!((ran.status, scratch.read("models.json")), (1, broken));
    assert!(ran.err.contains("Eigent rejects this catalog"), "{}", ran.err);
}

#[test]
fn each_further_form_gives_its_rows() {
    let (scratch, gateway) = (scratch(), "openai-compatible-model");
    let cases: [(&str, &[&str]); 13] = [
        (
            "same-model-other-spelling.yaml",
            &["a gpt-6-luna new", "b gpt-6-luna new", "c gpt-6-luna new", "d gpt-6-luna new"],
        ),
        ("azure-named-after-model.yaml", &["desk - needs_review", "search - skipped"]),
        ("no-effort-model.json", &["azure helpdesk gpt-4o-mini skipped"]),
        (
            "unusable-deployments.json",
            &["azure nightly gpt-6-luna skipped", "azure broken gpt-6-luna skipped"],
        ),
        ("configmap.yaml", &["desk-luna gpt-6-luna new"]),
        ("helm-values.yaml", &["desk-luna gpt-6-luna new"]),
        ("model-info.json", &["desk-luna gpt-6-luna new"]),
        ("bare-array-models.json", &["gpt-6-luna gpt-6-luna new"]),
        ("gemini-models.json", &["gemini gemini-demo gemini-demo needs_review"]),
        ("ollama-list.txt", &["ollama demo:8b demo:8b needs_review"]),
        ("az-query.json", &["azure desk gpt-6-luna new"]),
        (
            "not-chat.yaml",
            &[
                "a veo-9-generate skipped",
                "b imagen-9 skipped",
                "c voyage-9 skipped",
                "house-tts voicebox needs_review",
            ],
        ),
        ("home-folder.json", &["/home/pat/weights/demo-8b - skipped"]),
    ];
    let import = |file: &str| scratch.run(&format!("import models.json {file} --format json"));
    for (file, expected) in cases {
        assert_eq!(
            Vec::from_iter(rows(&import(file)).iter().map(|row| row.replace(&format!("{gateway} "), ""))),
            expected,
            "{file}"
        );
    }
    let said = [
        ("azure-named-after-model.yaml", "If that is gpt-6-luna, confirm it with base_model"),
        ("unusable-deployments.json", "Its state is Failed"),
        ("home-folder.json", "home-path-in-name"),
    ];
    said.iter()
        .for_each(|(file, words)| assert!(import(file).out.contains(words), "{file}"));
    assert_eq!(import("no-effort-model.json").status, 0);
    for (file, kind) in [("az.tsv", "--output tsv"), ("commented.bicep", "Bicep")] {
        let ran = import(file);
        assert!(
            ran.status == 2 && ran.err.contains(kind) && ran.err.contains("deployment list -g GROUP"),
            "{}",
            ran.err
        );
    }
    scratch
        .write("all.yaml", format!("apiVersion: v1\nkind: Service\n---\n{}", scratch.read("configmap.yaml")));
    assert_eq!(rows(&import("all.yaml")), rows(&import("configmap.yaml")));
}

#[test]
fn a_bridged_route_keeps_tools_on_chat_completions_and_check_knows_it_from_the_project() {
    let scratch = scratch();
    let routes = [
        "{model: openai/own-model}",
        "{model: openai/own-model, use_chat_completions_api: true}",
        "{model: anthropic/own-model}",
    ];
    let rows = routes
        .iter()
        .enumerate()
        .map(|(n, route)| format!("- {{model_name: r{n}, litellm_params: {route}}}\n"));
    scratch.write(
        "config.yaml",
        format!(
            "model_list:\n{}litellm_settings: {{model_alias_map: {{short: r0}}}}",
            rows.collect::<String>()
        ),
    );
    scratch.run("add models.json openai-compatible-model r0 --like azure/gpt-6-luna");
    assert_eq!(
        scratch.run("import models.json config.yaml --write").status,
        0,
        "a sibling's entry is copied"
    );
    let tools = |model: &str| {
        let question =
            json!({"catalog": "models.json", "platform": "openai-compatible-model", "model": model});
        scratch.pipe("query resolve", &question.to_string()).json()["transport"].take()
    };
    assert_eq!(["short", "r1", "r2"].map(tools), ["responses", "chat_completions", "chat_completions"]);

    scratch.write("modelcap.toml", "inventories = ['config.yaml', 'az-query.json']");
    scratch
        .run("set models.json */r2 --add-transport responses --tools-transport responses --allow-breaking");
    scratch.run("add models.json azure desk --like azure/team-batch --allow-breaking");
    let checked = scratch.run("check models.json --format json").out;
    assert_eq!(
        ["responses-not-stored", "tools-need-responses"].map(|code| checked.matches(code).count()),
        [1, 1]
    );
    assert!(
        scratch
            .run("inspect openai-compatible-model r2 --catalog models.json")
            .out
            .contains(r#""store": false"#)
    );
}

#[test]
fn an_entry_for_a_model_that_takes_no_effort_is_drift() {
    let scratch = scratch();
    scratch.run("add models.json azure helpdesk --like azure/team-batch");
    let ran = scratch.run("import models.json no-effort-model.json");
    assert!(ran.status == 1 && ran.out.contains("Remove the entry"), "{}", ran.out);
}

#[test]
fn tools_that_a_route_would_lose_or_refuse_are_never_called_fine() {
    let scratch = Scratch::new().with_team("c.json");
    let route = |name, model| {
        format!("model_list: [{{model_name: {name}, litellm_params: {{model: openrouter/openai/{model}}}}}]")
    };
    scratch.write("luna.yaml", route("new", "gpt-6-luna"));
    assert_eq!(
        scratch.run("import c.json luna.yaml --write --dry-run --format json").json()["verdict"],
        "caution"
    );
    scratch.write("other.yaml", route("old", "fern-2"));
    assert_eq!(
        scratch
            .run("add c.json openai-compatible-model old --like openai/gpt-6-luna")
            .status,
        0
    );
    let ran = scratch.run("import c.json other.yaml --format json");
    assert_eq!((ran.status, ran.json()["deployments"][0]["status"].as_str()), (1, Some("differs")));
}
