//! `modelcap import`, which compares a catalog with inventories: lists of deployments from Azure, LiteLLM or
//! a model server. Without `--write`, its status is 1 if the catalog has drifted from them. An orphan is an
//! entry whose deployment is in no inventory.

mod forms;

use std::path::Path;

use serde_json::{Value, json};

use crate::{Scratch, TEAM, items, items_where, model_names, utf_16};

/// One sample of each of the main kinds of inventory.
const INVENTORIES: &str =
    "az-deployment-list.json litellm-config.yaml openai-v1-models.json ollama-tags.json";

/// A folder with the sample inventories, and with the team's catalog as `models.json`.
fn with_samples() -> Scratch {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inventories");
    let scratch = Scratch::new();
    scratch.copy_files_from(&samples.join("more"));
    scratch.copy_files_from(&samples);
    scratch.write("models.json", TEAM);
    scratch
}

/// Each deployment of an answer as `PLATFORM MODEL BASE STATUS`, with `-` for a base that isn't known.
fn rows(answer: &Value) -> Vec<String> {
    let mut rows = Vec::new();
    for deployment in items(&answer["deployments"]) {
        let cells =
            ["platform", "model", "base", "status"].map(|key| deployment[key].as_str().unwrap_or("-"));
        rows.push(cells.join(" "));
    }
    rows
}

#[test]
fn the_drift_check_lists_each_deployment_and_writes_nothing() {
    let scratch = with_samples();

    let answer = scratch
        .run_as_json(&format!("import models.json {INVENTORIES}"))
        .assert_status(1)
        .json();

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
    assert_eq!(rows(&answer), expected);
    let orphans = ["azure/team-luna-east", "azure/team-astra-west", "azure/team-batch"];
    assert_eq!(model_names(&answer["orphans"]), orphans);
    assert_eq!(scratch.read("models.json"), TEAM);

    insta::assert_snapshot!(
        "import",
        scratch
            .run("import models.json az-deployment-list.json litellm-config.yaml")
            .out
    );
}

#[test]
fn writing_adds_only_the_new_ones_and_lets_out_only_names() {
    let scratch = with_samples();
    let import = format!("import models.json {INVENTORIES} arm-deployments.json");
    let new_deployments = 7;

    let runs = [
        scratch.run(&format!("{import} --format markdown")).assert_status(1),
        scratch.run(&format!("{import} --format json")).assert_status(1),
        scratch.run(&format!("{import} --write")).assert_status(0),
    ];

    // The samples' keys, addresses, ids and resource groups contain these.
    let written = scratch.read("models.json");
    for private in ["FAKE", "example", "0000", "fake-rg", "fake_credential"] {
        assert!(!written.contains(private), "{private}");
        for ran in &runs {
            assert!(!ran.out.contains(private) && !ran.err.contains(private), "{private}");
        }
    }

    let end_of_old_entries = TEAM.rfind("\n  ]").unwrap();
    assert_eq!(written[..end_of_old_entries], TEAM[..end_of_old_entries]);
    assert_eq!(written.matches("model_type").count(), TEAM.matches("model_type").count() + new_deployments);
    scratch.run("check models.json").assert_status(0);

    let again = scratch.run_as_json(&format!("import models.json {INVENTORIES} --write")).json();
    let registered = items_where(&again["deployments"], "status", "registered");
    assert_eq!(items(&registered).len(), new_deployments);
    assert_eq!(again["written"], false);
    assert_eq!(scratch.read("models.json"), written);
}

/// Azure's list with one deployment, which runs `gpt-6-luna`.
fn luna_deployed_as(name: &str) -> String {
    json!([{"name": name, "properties": {"model": {"name": "gpt-6-luna"}}}]).to_string()
}

#[test]
fn a_catalog_that_is_up_to_date_passes_despite_orphans() {
    let scratch = with_samples();
    let list = luna_deployed_as("team-luna-east");

    scratch.pipe("import models.json -", &list).assert_status(0);
    // The entry for `team-batch` doesn't fit that model.
    scratch
        .pipe("import models.json -", &luna_deployed_as("team-batch"))
        .assert_status(1);

    // A missing catalog is an error, unless `--write` creates it.
    scratch.pipe("import fresh.json -", &list).assert_status(2);
    scratch.pipe("import fresh.json - --write", &list).assert_status(0);
    scratch.pipe("import fresh.json -", &list).assert_status(0);
}

#[test]
fn powershells_utf16_reads_the_same() {
    let scratch = with_samples();
    let import = "import models.json az-deployment-list.json litellm-config.yaml";
    let from_utf_8 = scratch.run_as_json(import).out;

    for name in ["az-deployment-list.json", "litellm-config.yaml", "litellm-included.yaml"] {
        let with_windows_line_ends = scratch.read(name).replace('\n', "\r\n");
        scratch.write(name, utf_16(&with_windows_line_ends));
    }

    assert_eq!(scratch.run_as_json(import).out, from_utf_8);
}

#[test]
fn what_cannot_be_read_is_named() {
    let scratch = with_samples();
    scratch.delete("litellm-included.yaml");
    let limit = 32 << 20;
    scratch.write("huge.json", " ".repeat(limit + 1));
    let import = |inventories: &str| scratch.run(&format!("import models.json {inventories}"));

    // A missing part of an inventory gets a notice, and the rest is read.
    import("litellm-config.yaml")
        .assert_status(1)
        .assert_err_has("litellm-included.yaml");
    import("arm-deployments.json").assert_status(1).assert_err_has("nextLink");

    import("ollama-tags.json openrouter-models.json --write")
        .assert_status(2)
        .assert_err_has("public");
    import("models.json").assert_status(2).assert_err_has("Eigent catalog");
    import("huge.json").assert_status(2).assert_err_has("32 MiB");
    import("- -").assert_status(2).assert_err_has("standard input");
}

#[test]
fn a_rejected_catalog_is_left_alone() {
    let scratch = with_samples();
    let invalid = TEAM.replacen("\"low\"", "\"lowest\"", 1);
    scratch.write("models.json", &invalid);

    let ran = scratch.run_as_json("import models.json az-deployment-list.json --write");

    let answer = ran.assert_status(1).assert_err_has("modelcap check").json();
    assert_eq!(answer["valid"], false);
    assert_eq!(scratch.read("models.json"), invalid);
}

/// LiteLLM's configuration of three routes to one model. Only `r0`, also called `short`, passes Responses on.
/// LiteLLM bridges the other two, which means that it translates Responses to another API.
const ROUTES: &str = "\
model_list:
- {model_name: r0, litellm_params: {model: openai/own-model}}
- {model_name: r1, litellm_params: {model: openai/own-model, use_chat_completions_api: true}}
- {model_name: r2, litellm_params: {model: anthropic/own-model}}
litellm_settings: {model_alias_map: {short: r0}}";

/// The transport of a request with tools to a gateway's model, under `models.json`.
fn transport_with_tools(scratch: &Scratch, model: &str) -> Value {
    let question = json!({"catalog": "models.json", "platform": "openai-compatible-model", "model": model});
    scratch.pipe("query resolve", &question.to_string()).json()["transport"].take()
}

#[test]
fn a_bridged_route_keeps_tools_on_chat_completions_and_check_knows_it_from_the_project() {
    let scratch = with_samples();
    scratch.write("config.yaml", ROUTES);
    scratch
        .run("add models.json openai-compatible-model r0 --like azure/gpt-6-luna")
        .assert_status(0);

    // The other routes to the same model get copies of the entry for `r0`.
    scratch.run("import models.json config.yaml --write").assert_status(0);
    assert_eq!(transport_with_tools(&scratch, "short"), "responses");
    assert_eq!(transport_with_tools(&scratch, "r1"), "chat_completions");
    assert_eq!(transport_with_tools(&scratch, "r2"), "chat_completions");

    // Only the project's inventories show that these two edits put tools on the wrong transport.
    scratch.write("modelcap.toml", "inventories = ['config.yaml', 'az-query.json']");
    let force_responses = "set models.json */r2 --add-transport responses --tools-transport responses";
    scratch.run(&format!("{force_responses} --allow-breaking")).assert_status(0);
    scratch
        .run("add models.json azure desk --like azure/team-batch --allow-breaking")
        .assert_status(0);

    let codes = scratch.problem_codes("models.json");
    for expected in ["responses-not-stored", "tools-need-responses"] {
        assert_eq!(codes.iter().filter(|code| *code == expected).count(), 1, "{codes:?}");
    }
    let inspected = scratch.run("inspect openai-compatible-model r2 --catalog models.json");
    inspected.assert_out_has(r#""store": false"#);
}

#[test]
fn an_entry_for_a_model_that_takes_no_effort_is_drift() {
    let scratch = with_samples();
    scratch
        .run("add models.json azure helpdesk --like azure/team-batch")
        .assert_status(0);

    let answer = scratch
        .run_as_json("import models.json no-effort-model.json")
        .assert_status(1)
        .json();

    assert_eq!(rows(&answer), ["azure helpdesk gpt-4o-mini differs"]);
    assert!(answer["deployments"][0]["note"].as_str().unwrap().contains("Remove"));
}

/// LiteLLM's configuration of one route to a model of OpenAI's, through OpenRouter.
fn route_through_openrouter(name: &str, model: &str) -> String {
    format!("model_list: [{{model_name: {name}, litellm_params: {{model: openrouter/openai/{model}}}}}]")
}

#[test]
fn tools_that_a_route_would_lose_or_reject_are_never_called_fine() {
    let scratch = Scratch::new().with_team("c.json");

    scratch.write("luna.yaml", route_through_openrouter("new", "gpt-6-luna"));
    let answer = scratch.run_as_json("import c.json luna.yaml --write --dry-run").json();
    assert_eq!(answer["verdict"], "caution");

    scratch.write("other.yaml", route_through_openrouter("old", "fern-2"));
    scratch
        .run("add c.json openai-compatible-model old --like openai/gpt-6-luna")
        .assert_status(0);
    let answer = scratch.run_as_json("import c.json other.yaml").assert_status(1).json();
    assert_eq!(answer["deployments"][0]["status"], "differs");
}
