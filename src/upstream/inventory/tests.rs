//! The deployment lists, on the samples and on files as people write them.

use std::path::Path;

use serde_json::json;

use super::*;
use crate::upstream::models::Route;

fn sample(name: &str) -> Result<Inventory, InventoryError> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inventories").join(name);
    let mut from_disk = |path: &Path| std::fs::read_to_string(path).map_err(|error| error.to_string());
    Inventory::read(&path, &from_disk(&path).unwrap(), &mut from_disk)
}

fn with_files(text: &str, files: &[(&str, &str)]) -> Result<Inventory, InventoryError> {
    Inventory::read(Path::new("team/config.yaml"), text, &mut |path| {
        let found = files.iter().find(|(name, _)| Path::new(name) == path);
        found
            .map(|(_, text)| (*text).to_owned())
            .ok_or_else(|| "there is no such file".to_owned())
    })
}

fn read(text: &str) -> Result<Inventory, InventoryError> {
    with_files(text, &[])
}

fn rows(inventory: &Inventory) -> Vec<String> {
    let row = |row: &Deployment| match (&row.serves, row.skip) {
        (_, Some(skip)) => format!("{} {skip:?}", row.name),
        (Serves::Model { name, .. }, _) => format!("{} = {name}", row.name),
        (Serves::AzureDeployment(name), _) => format!("{} > {name}", row.name),
        (Serves::Unknown, _) => format!("{} ?", row.name),
    };
    inventory.deployments.iter().map(row).collect()
}

#[test]
fn each_sample_gives_its_names_and_nothing_else() {
    let azure = ["orchid-east = gpt-6-astra", "orchid-code = gpt-5.3-codex"];
    let litellm = [
        "team-deep = gpt-6-astra",
        "team-deep = gpt-6-astra",
        "team-mixed = gpt-6-luna",
        "team-mixed = eu.anthropic.claude-haiku-4-5-20251001-v1:0",
        "team-mystery > orchid-old",
        "team-embed NoChatModel",
        "groq/* Wildcard",
        "local/qwen = fakeorg/qwen3.8-27b",
        "team-default = gpt-6-astra",
        "team-default = gpt-6-astra",
    ];
    let az = [azure[0], azure[1], "orchid-claude = claude-sonnet-4-6", "orchid-embed NoChatModel"];
    let served = ["gpt-6-luna = gpt-6-luna", "team-local = fakeorg/qwen3.8-27b", "team-relay = team-relay"];
    for (file, kind, expected, notices) in [
        ("az-deployment-list.json", Kind::Azure, &az[..], vec![]),
        ("arm-deployments.json", Kind::Azure, &azure, vec![InventoryNotice::FurtherPage]),
        ("litellm-config.yaml", Kind::LiteLlm, &litellm, vec![InventoryNotice::DropsParameters]),
        ("openai-v1-models.json", Kind::OpenAiCompatible, &served, vec![]),
        (
            "ollama-tags.json",
            Kind::Ollama,
            &["orchid:20b = orchid:20b", "orchid:cloud = orchid:cloud"],
            vec![],
        ),
    ] {
        let inventory = sample(file).unwrap();
        assert_eq!(rows(&inventory), expected);
        assert_eq!((inventory.kind, &inventory.notices), (kind, &notices));
        let kept = format!("{:?}", inventory.deployments);
        assert!(!["FAKE", "example", "0000"].iter().any(|private| kept.contains(private)), "{kept}");
    }
}

#[test]
fn azures_capabilities_are_strings_and_may_be_absent() {
    let item = |name, model, capabilities| json!({"name": name, "properties": {"model": {"name": model}, "capabilities": capabilities}});
    let first = json!([
        item("a", "fern", json!({"chatCompletion": "False", "responses": "true"})),
        item("b", "fern", json!(null)),
        item("c", "text-embedding-3-small", json!(null)),
    ]);
    let second = json!([item("d", "painter", json!({"imageGenerations": "true"})), {"name": 3}]);
    let inventory = read(&format!("{first}\r\n{second}\r\n")).unwrap();
    assert_eq!(rows(&inventory), ["a = fern", "b = fern", "c NoChatModel", "d NoChatModel"]);
    assert_eq!(
        inventory
            .deployments
            .iter()
            .filter(|row| row.route == Route::OnlyResponses)
            .count(),
        1
    );
    assert_eq!(inventory.notices, [InventoryNotice::Unnamed(1)]);
    assert_eq!(rows(&read("- name: a\n  properties: {model: {name: fern}}").unwrap()), ["a = fern"]);
}

#[test]
fn a_base_is_a_bare_name_and_never_a_place() {
    for (params, info, expected) in [
        ("model: azure/responses/east", "", "x > east"),
        ("model: east, custom_llm_provider: azure", "", "x > east"),
        ("model: azure/east", "base_model: azure/eu/fern", "x = fern"),
        ("model: azure/east", "base_model: os.environ/BASE", "x > east"),
        ("model: hosted_vllm/own", "base_model: meta-llama/fern", "x = meta-llama/fern"),
        ("model: bedrock/converse/fern", "", "x = fern"),
        ("model: os.environ/MODEL", "", "x ?"),
        ("model: azure/os.environ/NAME", "", "x ?"),
        ("model: 'openai/*'", "", "x ?"),
        ("model: 'bedrock/arn:aws:bedrock:us-east-1:123456789012:profile/a'", "", "x ?"),
        ("model: 'arn:aws:bedrock:us-east-1:123456789012:profile/a'", "", "x ?"),
        ("model: 'https://private.example/a'", "", "x ?"),
        ("model: hosted_vllm//home/ann/fern", "", "x ?"),
        ("model: /home/ann/fern", "", "x ?"),
        ("model: text-embedding-3-small", "", "x NoChatModel"),
    ] {
        let text =
            format!("model_list:\n- {{model_name: x, litellm_params: {{{params}}}, model_info: {{{info}}}}}");
        assert_eq!(rows(&read(&text).unwrap()), [expected], "{params}");
    }
    let served =
        json!({"data": [{"id": "x", "root": "/home/ann/fern"}, {"id": "y", "root": "C:\\models\\fern"}]});
    assert_eq!(rows(&read(&served.to_string()).unwrap()), ["x = x", "y = y"]);
}

#[test]
fn yaml_is_read_as_python_reads_it() {
    let text = "\
shared: &shared {model: openai/first, model: openai/fern, timeout: .inf, 429: retry}
model_list: [{model_name: replaced}]
model_list:
- {model_name: a, litellm_params: {<<: *shared}}
- {model_name: b, litellm_params: {model: openai/moss, <<: [*shared]}}
- {model_name: first, model_name: c, litellm_params: *shared}
- {model_name: os.environ/NAME, litellm_params: *shared}
- {model_name: hidden, litellm_params: *shared}
router_settings:
  model_group_alias: {hidden: {model: b, hidden: true}, lost: nowhere}
";
    let inventory = read(&text.replace('\n', "\r\n")).unwrap();
    assert_eq!(rows(&inventory), ["a = fern", "b = moss", "c = fern", "hidden = moss", "lost ?"]);
    assert_eq!(inventory.notices, [InventoryNotice::Unnamed(1)]);
}

#[test]
fn includes_nest_are_read_once_and_are_named_when_missing() {
    let files = [
        ("team/more/a.yaml", "include: [b.yaml, ../config.yaml, ./a.yaml]\nmodel_list: [{model_name: a}]"),
        ("team/more/b.yaml", "model_list: [{model_name: b}]"),
        ("team/broken.yaml", "api_key: \"hunter2"),
    ];
    let inventory = with_files("include: [more/a.yaml, gone.yaml, broken.yaml]", &files).unwrap();
    assert_eq!(rows(&inventory), ["a ?", "b ?"]);
    let notices: Vec<_> = inventory.notices.iter().map(InventoryNotice::to_string).collect();
    assert!(notices[0].contains("gone.yaml") && notices[1].contains("broken.yaml"), "{notices:?}");
    assert!(notices.len() == 2 && !notices[1].contains("hunter2"));
}

#[test]
fn the_limit_counts_expanded_aliases_and_spares_honest_files() {
    let mut laughs = "model_list: []\nl0: &l0 [lol]\n".to_owned();
    for level in 1..40 {
        laughs += &format!("l{level}: &l{level} [{}]\n", format!("*l{}, ", level - 1).repeat(9));
    }
    let long = format!("model_list: []\na: &a {}\nb: [{}]", "x".repeat(64 << 10), "*a, ".repeat(513));
    for text in [laughs, long] {
        assert_eq!(read(&text), Err(InventoryError::TooLarge));
    }
    let row = "- {model_name: a, litellm_params: {<<: *shared}}\n";
    let honest = format!("shared: &shared {{model: fern}}\nmodel_list:\n{}", row.repeat(10_500));
    assert_eq!(read(&honest).unwrap().deployments.len(), 10_500);
}

#[test]
fn another_file_is_named_and_never_quoted() {
    assert_eq!(sample("openrouter-models.json"), Err(InventoryError::OtherKind("a public list of models")));
    assert_eq!(sample("anthropic-v1-models.json"), Err(InventoryError::OtherKind("a public list of models")));
    for (text, words) in [
        (include_str!("../../../catalogs/team.json"), "an Eigent catalog"),
        (" \n", "empty"),
        ("{\"error\": {\"message\": \"hunter2\"}}", "error reply"),
        ("<html>hunter2", "web page"),
        ("resource \"azurerm_cognitive_deployment\" \"hunter2\" {\n  name = \"a\"\n}", "Terraform"),
        ("Name    ResourceGroup\n------  ---\nhunter2  b", "--output table"),
        ("[{\"name\": \"hunter2\"", "isn't valid JSON: see line 1"),
        ("model_list:\n- api_key: *hunter2", "isn't valid YAML: see line 2"),
        ("model_list: []\n---\nhunter2: 1", "several YAML documents"),
        ("[] {\"data\": []}", "different kinds"),
        (&"- ".repeat(5000), "too deeply"),
        (&"[".repeat(5000), "isn't valid JSON"),
        ("// hunter2\n[{\n\"a\": 1}]", "JSON has no comments"),
        ("```yaml\nmodel_list:\n\t- hunter2\n```", "line 3, column 2. That line is indented with a tab"),
        ("hunter2", "another kind"),
    ] {
        let error = read(text).unwrap_err();
        assert!(
            error.to_string().contains(words) && !format!("{error:?}").contains("hunter2"),
            "{words}: {error}"
        );
    }
}

#[test]
fn litellm_passes_responses_on_only_to_providers_that_have_it() {
    let route = |model: &str| {
        let config = json!({"model_list": [{"model_name": "a", "litellm_params": {"model": model}}]});
        read(&config.to_string()).unwrap().deployments[0].route
    };
    for model in [
        "anthropic/claude-opus-5",
        "nvidia_nim/x",
        "nebius/x",
        "openai_like/x",
        "custom_openai/x",
        "bedrock/us.anthropic.claude-opus-5",
        "azure_ai/deepseek-v4-pro",
    ] {
        assert_eq!(route(model), Route::Bridged, "{model}");
    }
    for model in
        ["openai/gpt-5.2", "azure/east", "xai/grok-4.5", "azure_ai/gpt-5.4", "bedrock/us.openai.gpt-6-luna"]
    {
        assert_eq!(route(model), Route::Unstated, "{model}");
    }
    for model in ["openai/gpt-5.4", "azure/eu/gpt-6-luna", "gpt-5.5"] {
        assert_eq!(route(model), Route::MovesTools, "{model}");
    }
}

#[test]
fn a_bare_y_or_n_is_a_name() {
    let config = "model_list:\n- {model_name: y, litellm_params: {model: o3}}\n- {model_name: N, litellm_params: {model: o3, drop_params: yes}}";
    let inventory = read(config).unwrap();
    assert_eq!(rows(&inventory), ["y = o3", "N = o3"]);
    assert_eq!(inventory.notices, [InventoryNotice::DropsParameters]);
}
