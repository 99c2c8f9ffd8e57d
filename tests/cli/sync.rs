//! Deployments that change: what counts as drift, and `import --write --sync`.

use serde_json::{Value, json};

use crate::Scratch;

const LUNA: &str = "gpt-6-luna";
const SYNC: &str = "import a.json az.json --write --sync --allow-breaking";

fn azure_list(deployments: &[(&str, &str)]) -> String {
    let row = |(name, base): &(&str, &str)| json!({"name": name, "properties": {"model": {"name": base}}});
    Value::from_iter(deployments.iter().map(row)).to_string()
}

fn imported(deployments: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("az.json", azure_list(deployments));
    assert_eq!(scratch.run("import a.json az.json --write").status, 0);
    scratch
}

impl Scratch {
    fn statuses(&self, lists: &str) -> Value {
        let answer = self.run(&format!("import a.json {lists} --format json")).json();
        answer["deployments"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row["status"].clone())
            .collect()
    }

    fn entry_of(&self, model: &str) -> Value {
        let catalog: Value = serde_json::from_str(&self.read("a.json")).unwrap();
        catalog["models"]
            .as_array()
            .unwrap()
            .iter()
            .rfind(|entry| entry["model_type"] == model)
            .cloned()
            .unwrap_or_default()
    }
}

#[test]
fn a_deliberate_default_clamp_or_narrower_list_is_no_drift() {
    let scratch = imported(&[("a", LUNA), ("b", LUNA), ("c", LUNA)]);
    for change in
        ["azure/a --default-effort max", "azure/b --map max=high", "azure/c --remove-effort xhigh,max"]
    {
        assert_eq!(scratch.run(&format!("set a.json {change} --allow-breaking")).status, 0);
    }
    let before = scratch.read("a.json");
    assert_eq!([scratch.run("import a.json az.json").status, scratch.run(SYNC).status], [0, 0]);
    assert_eq!(scratch.read("a.json"), before);
}

#[test]
fn a_deployment_that_moved_or_stands_for_two_models_is_never_registered() {
    let scratch = imported(&[("same-efforts", LUNA), ("unknown", LUNA), ("twice", LUNA)]);
    scratch.run("add a.json azure copy copy-unknown --like azure/gpt-6-luna");
    scratch.write(
        "az.json",
        azure_list(&[
            ("same-efforts", "gpt-6-astra"),
            ("unknown", "fern-2"),
            ("twice", LUNA),
            ("copy", "o3"),
            ("copy-unknown", "fern-2"),
        ]),
    );
    scratch.write("west.json", azure_list(&[("twice", "gpt-6-astra")]));
    assert_eq!(
        scratch.statuses("az.json west.json"),
        json!(["differs", "needs_review", "needs_review", "differs", "needs_review"])
    );
}

#[test]
fn an_entry_that_stays_behind_on_a_base_that_needs_none_is_drift() {
    let scratch = imported(&[("moved", LUNA)]);
    scratch.write("modelcap.toml", "no_entry = ['fern-2']");
    scratch.write("az.json", azure_list(&[("moved", "fern-2"), ("other", "fern-2")]));
    assert_eq!(scratch.statuses("az.json"), json!(["differs", "skipped"]));
    assert_eq!(scratch.run(SYNC).status, 0);
    assert_eq!(scratch.entry_of("moved"), Value::Null);
    assert_eq!(scratch.run("import a.json az.json").status, 0);
}

#[test]
fn a_row_that_names_no_base_does_not_vouch_for_a_deployment_that_moved() {
    let scratch = imported(&[("desk", LUNA)]);
    scratch.write("modelcap.toml", "[[model]]\nname = 'azure/desk'\nefforts = ['low', 'high']");
    scratch.write("az.json", azure_list(&[("desk", "gpt-4o")]));
    scratch.run(SYNC);
    assert_eq!(scratch.statuses("az.json"), json!(["needs_review"]));
}

#[test]
fn an_entry_goes_when_its_deployment_becomes_no_chat_model() {
    let scratch = imported(&[("desk", LUNA)]);
    scratch.write("az.json", azure_list(&[("desk", "text-embedding-3-large")]));
    assert_eq!(scratch.statuses("az.json"), json!(["differs"]));
    assert_eq!((scratch.run(SYNC).status, scratch.entry_of("desk")), (0, Value::Null));
}

#[test]
fn a_gateways_bare_alias_is_no_move() {
    let scratch = Scratch::new();
    scratch.write("config.yaml", "model_list: [{model_name: smart, litellm_params: {model: openai/o3}}]");
    scratch.write("v1.json", r#"{"data": [{"id": "smart"}]}"#);
    scratch.run("import a.json config.yaml --write");
    for lists in ["v1.json", "v1.json config.yaml", "config.yaml v1.json"] {
        let row = &scratch.run(&format!("import a.json {lists} --format json")).json()["deployments"][0];
        assert_eq!(json!([row["status"], row["base"]]), json!(["registered", "o3"]), "{lists}");
    }
}

#[test]
fn behind_a_gateway_an_entry_that_sends_more_than_its_base_takes_differs() {
    let scratch = Scratch::new();
    scratch.run("add a.json openai-compatible-model desk --like azure/gpt-6-luna");
    scratch.write("config.yaml", "model_list: [{model_name: desk, litellm_params: {model: openai/o3}}]");
    assert_eq!(scratch.statuses("config.yaml"), json!(["differs"]));
    assert_eq!(scratch.run("import a.json config.yaml --write --sync --allow-breaking").status, 0);
    assert_eq!(
        (scratch.statuses("config.yaml"), &scratch.entry_of("desk")["provider_mapping"]["max"]),
        (json!(["registered"]), &json!("high"))
    );
}

#[test]
fn a_sync_adds_updates_and_removes_through_the_review() {
    let scratch =
        imported(&[("stays", LUNA), ("down", LUNA), ("up", "o3"), ("plain", LUNA), ("retired", LUNA)]);
    scratch.run("set a.json azure/down --default-effort low --map high=medium --allow-breaking");
    let now = [
        ("stays", LUNA),
        ("down", "o3"),
        ("up", LUNA),
        ("plain", "gpt-4o"),
        ("new", LUNA),
        ("gpt-6-astra", "gpt-4o"),
    ];
    scratch.write("az.json", azure_list(&now));
    let (before, stays) = (scratch.read("a.json"), scratch.entry_of("stays"));
    assert_eq!(
        (scratch.run("import a.json az.json --write --sync").status, scratch.read("a.json")),
        (1, before)
    );

    let ran = scratch.run(SYNC);
    assert!(
        ran.status == 0
            && ["Removed azure/plain", "Removed azure/retired"]
                .iter()
                .all(|line| ran.out.contains(line)),
        "{}",
        ran.out
    );
    let down = scratch.entry_of("down");
    assert_eq!(
        json!([down["default_effort"], down["provider_mapping"], down["revision"]]),
        json!(["low", {"low": "low", "medium": "medium", "high": "medium", "xhigh": "high", "max": "high"}, "runs_o3_1"])
    );
    assert_eq!(
        (&scratch.entry_of("up")["tools_transport"], scratch.entry_of("stays")),
        (&json!("responses"), stays)
    );
    assert_eq!(
        ["plain", "retired", "new"].map(|model| scratch.entry_of(model).is_object()),
        [false, false, true]
    );
    assert_eq!(scratch.read("a.json").matches("\"gpt-6-astra\"").count(), 2, "a built-in entry stays");
    scratch.write("az.json", azure_list(&now[..5]));
    assert_eq!(scratch.run("import a.json az.json").status, 0);
}

#[test]
fn nothing_is_removed_on_lists_that_may_lack_a_deployment() {
    let whole = azure_list(&[("stays", LUNA), ("plain", "gpt-4o"), ("new", LUNA)]);
    let gaps = [
        ("other.json", "[]".to_owned(), "az.json other.json"),
        ("az.json", format!("{whole}\n[]"), "az.json"),
        ("other.json", json!({"value": [{"name": "stays", "properties": {"model": {"name": LUNA}}}], "nextLink": "next"}).to_string(), "az.json other.json"),
        ("modelcap.toml", "inventories = ['az.json', 'west.json']".to_owned(), "az.json"),
        ("modelcap.toml", "inventories = ['az.json', 'gone-*.json']".to_owned(), "./az.json"),
    ];
    for (file, text, lists) in gaps {
        let scratch = imported(&[("stays", LUNA), ("plain", LUNA), ("elsewhere", LUNA)]);
        scratch.write("az.json", &whole);
        scratch.write("west.json", azure_list(&[("elsewhere", LUNA)]));
        scratch.write(file, &text);
        let ran = scratch.run(&format!("import a.json {lists} --write --sync --allow-breaking"));
        assert!(ran.err.contains("No entry is removed"), "{text}: {}", ran.err);
        assert!(
            ["plain", "elsewhere", "new"]
                .iter()
                .all(|model| scratch.entry_of(model).is_object()),
            "{text}"
        );
    }
}

#[test]
fn adding_an_effort_that_is_clamped_sends_it_and_the_next_follows() {
    let scratch = Scratch::new();
    scratch.run("add a.json azure own --base o3");
    let set = |change: &str| {
        assert_eq!(scratch.run(&format!("set a.json azure/own {change} --allow-breaking")).status, 0);
        let mapping = scratch.entry_of("own")["provider_mapping"].take();
        json!([mapping["xhigh"], mapping["max"]])
    };
    assert_eq!(set("--add-effort xhigh --map xhigh=high"), json!(["high", "high"]));
    assert_eq!(set("--add-effort xhigh"), json!(["xhigh", "xhigh"]));
    assert_eq!(set("--map xhigh=high,max=low"), json!(["high", "low"]));
    assert_eq!(set("--add-effort xhigh"), json!(["xhigh", "low"]), "that clamp was somebody's choice");
}
