//! Deployments change after they are imported: they move to another model (their base), or they go. An entry
//! that no longer fits its deployment has drifted. These tests cover what `import` counts as drift, and how
//! `import --write --sync` mends it. The catalog is always `a.json`.

pub mod azure;

use serde_json::{Value, json};

use self::azure::{azure_list, deployment};
use crate::Scratch;

const LUNA: &str = "gpt-6-luna";
const ASTRA: &str = "gpt-6-astra";

/// A model that Modelcap doesn't know.
const UNKNOWN_BASE: &str = "fern-2";

/// A model that takes no effort, and so needs no entry.
const EFFORTLESS_BASE: &str = "gpt-4o";

const SYNC: &str = "import a.json az.json --write --sync --allow-breaking";

/// A folder in which these deployments are listed in `az.json` and have been imported.
fn imported(deployments: &[Value]) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("az.json", azure_list(deployments));
    assert_eq!(scratch.run("import a.json az.json --write").status, 0);
    scratch
}

/// The status that `import` gives each deployment of these lists.
fn import_statuses(scratch: &Scratch, lists: &str) -> Vec<String> {
    let report = scratch.run(&format!("import a.json {lists} --format json")).json();
    let rows = report["deployments"].as_array().unwrap();
    rows.iter().map(|row| row["status"].as_str().unwrap().to_owned()).collect()
}

/// The catalog's last entry for a model, if it has one.
fn saved_entry(scratch: &Scratch, model: &str) -> Option<Value> {
    let catalog: Value = serde_json::from_str(&scratch.read("a.json")).unwrap();
    let entries = catalog["models"].as_array().unwrap();
    entries.iter().rfind(|entry| entry["model_type"] == model).cloned()
}

#[test]
fn a_deliberate_default_clamp_or_narrower_list_is_no_drift() {
    let scratch = imported(&[deployment("a", LUNA), deployment("b", LUNA), deployment("c", LUNA)]);
    let changes =
        ["azure/a --default-effort max", "azure/b --map max=high", "azure/c --remove-effort xhigh,max"];
    for change in changes {
        assert_eq!(scratch.run(&format!("set a.json {change} --allow-breaking")).status, 0);
    }
    let catalog_before = scratch.read("a.json");

    assert_eq!(scratch.run("import a.json az.json").status, 0);
    assert_eq!(scratch.run(SYNC).status, 0);

    assert_eq!(scratch.read("a.json"), catalog_before);
}

#[test]
fn a_deployment_that_moved_or_stands_for_two_models_is_never_registered() {
    let scratch =
        imported(&[deployment("same-efforts", LUNA), deployment("unknown", LUNA), deployment("twice", LUNA)]);
    scratch.run("add a.json azure copy copy-unknown --like azure/gpt-6-luna");

    let after_moves = [
        deployment("same-efforts", ASTRA),
        deployment("unknown", UNKNOWN_BASE),
        deployment("twice", LUNA),
        deployment("copy", "o3"),
        deployment("copy-unknown", UNKNOWN_BASE),
    ];
    scratch.write("az.json", azure_list(&after_moves));
    scratch.write("west.json", azure_list(&[deployment("twice", ASTRA)]));

    assert_eq!(
        import_statuses(&scratch, "az.json west.json"),
        ["differs", "needs_review", "needs_review", "differs", "needs_review"]
    );
}

#[test]
fn an_entry_that_stays_behind_on_a_base_that_needs_none_is_drift() {
    let scratch = imported(&[deployment("moved", LUNA)]);
    scratch.write("modelcap.toml", format!("no_entry = ['{UNKNOWN_BASE}']"));
    scratch.write(
        "az.json",
        azure_list(&[deployment("moved", UNKNOWN_BASE), deployment("other", UNKNOWN_BASE)]),
    );
    assert_eq!(import_statuses(&scratch, "az.json"), ["differs", "skipped"]);

    assert_eq!(scratch.run(SYNC).status, 0);

    assert_eq!(saved_entry(&scratch, "moved"), None);
    assert_eq!(scratch.run("import a.json az.json").status, 0);
}

#[test]
fn a_row_that_names_no_base_does_not_vouch_for_a_deployment_that_moved() {
    let scratch = imported(&[deployment("desk", LUNA)]);
    // The row has no `while_it_runs`, which would name the base that it holds for.
    scratch.write("modelcap.toml", "[[model]]\nname = 'azure/desk'\nefforts = ['low', 'high']");
    scratch.write("az.json", azure_list(&[deployment("desk", EFFORTLESS_BASE)]));

    scratch.run(SYNC);

    assert_eq!(import_statuses(&scratch, "az.json"), ["needs_review"]);
}

#[test]
fn an_entry_goes_when_its_deployment_becomes_no_chat_model() {
    let scratch = imported(&[deployment("desk", LUNA)]);
    scratch.write("az.json", azure_list(&[deployment("desk", "text-embedding-3-large")]));
    assert_eq!(import_statuses(&scratch, "az.json"), ["differs"]);

    assert_eq!(scratch.run(SYNC).status, 0);

    assert_eq!(saved_entry(&scratch, "desk"), None);
}

#[test]
fn a_gateways_bare_alias_is_no_move() {
    // The gateway's configuration names the base, but its list of models has only the alias.
    let scratch = Scratch::new();
    scratch.write("config.yaml", "model_list: [{model_name: smart, litellm_params: {model: openai/o3}}]");
    scratch.write("v1.json", r#"{"data": [{"id": "smart"}]}"#);
    scratch.run("import a.json config.yaml --write");

    for lists in ["v1.json", "v1.json config.yaml", "config.yaml v1.json"] {
        let report = scratch.run(&format!("import a.json {lists} --format json")).json();

        assert_eq!(report["deployments"][0]["status"], "registered", "{lists}");
        assert_eq!(report["deployments"][0]["base"], "o3", "{lists}");
    }
}

#[test]
fn behind_a_gateway_an_entry_that_sends_more_than_its_base_takes_differs() {
    let scratch = Scratch::new();
    scratch.run("add a.json openai-compatible-model desk --like azure/gpt-6-luna");
    scratch.write("config.yaml", "model_list: [{model_name: desk, litellm_params: {model: openai/o3}}]");
    assert_eq!(import_statuses(&scratch, "config.yaml"), ["differs"]);

    assert_eq!(scratch.run("import a.json config.yaml --write --sync --allow-breaking").status, 0);

    assert_eq!(import_statuses(&scratch, "config.yaml"), ["registered"]);
    assert_eq!(saved_entry(&scratch, "desk").unwrap()["provider_mapping"]["max"], "high");
}

#[test]
fn a_sync_adds_updates_and_removes_through_the_review() {
    let scratch = imported(&[
        deployment("stays", LUNA),
        deployment("down", LUNA),
        deployment("up", "o3"),
        deployment("plain", LUNA),
        deployment("retired", LUNA),
    ]);
    scratch.run("set a.json azure/down --default-effort low --map high=medium --allow-breaking");
    let mut deployments = vec![
        deployment("stays", LUNA),
        deployment("down", "o3"),
        deployment("up", LUNA),
        deployment("plain", EFFORTLESS_BASE),
        deployment("new", LUNA),
        // This one has the name of a built-in entry.
        deployment(ASTRA, EFFORTLESS_BASE),
    ];
    scratch.write("az.json", azure_list(&deployments));
    let catalog_before = scratch.read("a.json");
    let stays_before = saved_entry(&scratch, "stays");

    // Without approval, nothing is written.
    assert_eq!(scratch.run("import a.json az.json --write --sync").status, 1);
    assert_eq!(scratch.read("a.json"), catalog_before);

    let synced = scratch.run(&format!("{SYNC} --format json"));
    assert_eq!(synced.status, 0, "{}", synced.out);
    let removed = json!([{"platform": "azure", "model": "plain"}, {"platform": "azure", "model": "retired"}]);
    assert_eq!(synced.json()["removed"], removed);

    // An updated entry keeps the default and the clamp that somebody chose.
    let down = saved_entry(&scratch, "down").unwrap();
    let mapping = json!({"low": "low", "medium": "medium", "high": "medium", "xhigh": "high", "max": "high"});
    assert_eq!(down["default_effort"], "low");
    assert_eq!(down["provider_mapping"], mapping);
    assert_eq!(down["revision"], "runs_o3_1");

    assert_eq!(saved_entry(&scratch, "up").unwrap()["tools_transport"], "responses");
    assert_eq!(saved_entry(&scratch, "stays"), stays_before);
    assert_eq!(saved_entry(&scratch, "plain"), None);
    assert_eq!(saved_entry(&scratch, "retired"), None);
    assert!(saved_entry(&scratch, "new").is_some());
    assert_eq!(scratch.read("a.json").matches("\"gpt-6-astra\"").count(), 2, "both built-in entries stay");

    // Apart from that built-in entry, no drift is left.
    deployments.pop();
    scratch.write("az.json", azure_list(&deployments));
    assert_eq!(scratch.run("import a.json az.json").status, 0);
}

/// A reason to doubt that the lists given to `import` have every deployment.
struct Gap {
    /// The file that is written to cause the doubt, and its text.
    file: &'static str,
    text: String,
    /// The lists that `import` is given.
    lists: &'static str,
}

#[test]
fn nothing_is_removed_on_lists_that_may_lack_a_deployment() {
    let east_list = azure_list(&[
        deployment("stays", LUNA),
        deployment("plain", EFFORTLESS_BASE),
        deployment("new", LUNA),
    ]);
    let first_page = json!({"value": [deployment("stays", LUNA)], "nextLink": "next"});
    let gaps = [
        // One account's list is empty, in a file of its own or after another list.
        Gap { file: "other.json", text: "[]".into(), lists: "az.json other.json" },
        Gap { file: "az.json", text: format!("{east_list}\n[]"), lists: "az.json" },
        // A list has a further page.
        Gap { file: "other.json", text: first_page.to_string(), lists: "az.json other.json" },
        // The project names a list that isn't given, or that doesn't exist.
        Gap {
            file: "modelcap.toml",
            text: "inventories = ['az.json', 'west.json']".into(),
            lists: "az.json",
        },
        Gap {
            file: "modelcap.toml",
            text: "inventories = ['az.json', 'gone-*.json']".into(),
            lists: "./az.json",
        },
    ];

    for Gap { file, text, lists } in gaps {
        let scratch =
            imported(&[deployment("stays", LUNA), deployment("plain", LUNA), deployment("elsewhere", LUNA)]);
        scratch.write("az.json", &east_list);
        scratch.write("west.json", azure_list(&[deployment("elsewhere", LUNA)]));
        scratch.write(file, &text);

        let ran = scratch.run(&format!("import a.json {lists} --write --sync --allow-breaking"));

        assert!(ran.err.contains("removed"), "a note says why nothing is removed: {text}: {}", ran.err);
        for model in ["plain", "elsewhere", "new"] {
            assert!(saved_entry(&scratch, model).is_some(), "{text}: {model}");
        }
    }
}

#[test]
fn adding_an_effort_that_is_clamped_sends_it_and_the_next_follows() {
    let scratch = Scratch::new();
    scratch.run("add a.json azure own --base o3");

    let mapping = mapping_after_set(&scratch, "--add-effort xhigh --map xhigh=high");
    assert_eq!(mapping["xhigh"], "high");
    assert_eq!(mapping["max"], "high");

    let mapping = mapping_after_set(&scratch, "--add-effort xhigh");
    assert_eq!(mapping["xhigh"], "xhigh");
    assert_eq!(mapping["max"], "xhigh");

    let mapping = mapping_after_set(&scratch, "--map xhigh=high,max=low");
    assert_eq!(mapping["xhigh"], "high");
    assert_eq!(mapping["max"], "low");

    // A clamp to anything but the nearest effort was somebody's choice, so it stays.
    let mapping = mapping_after_set(&scratch, "--add-effort xhigh");
    assert_eq!(mapping["xhigh"], "xhigh");
    assert_eq!(mapping["max"], "low");
}

/// Changes the entry `azure/own`, and returns what it then sends for each effort.
fn mapping_after_set(scratch: &Scratch, flags: &str) -> Value {
    assert_eq!(scratch.run(&format!("set a.json azure/own {flags} --allow-breaking")).status, 0);
    saved_entry(scratch, "own").unwrap()["provider_mapping"].clone()
}
