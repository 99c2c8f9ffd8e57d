//! Tests reading lists of deployments, on the samples in `tests/inventories/` and on files as people write
//! them. The word `hunter2` stands for a secret, which no error or notice may quote.

use std::path::Path;

use serde_json::{Value, json};

use super::error::{InventoryFormat, OtherFile, SyntaxHint};
use super::*;
use crate::upstream::models::Route;

fn read_sample(file_name: &str) -> Result<Inventory, InventoryError> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inventories").join(file_name);
    let mut read_from_disk = |path: &Path| std::fs::read_to_string(path).map_err(|error| error.to_string());
    let text = read_from_disk(&path).unwrap();
    Inventory::read(&path, &text, &mut read_from_disk)
}

/// Reads `text` as `team/config.yaml`. Each of `files` is the path and text of a file that it can include.
fn read_with_files(text: &str, files: &[(&str, &str)]) -> Result<Inventory, InventoryError> {
    Inventory::read(Path::new("team/config.yaml"), text, &mut |path| text_of(path, files))
}

fn text_of(path: &Path, files: &[(&str, &str)]) -> Result<String, String> {
    for &(file_path, text) in files {
        if Path::new(file_path) == path {
            return Ok(text.to_owned());
        }
    }
    Err("there is no such file".to_owned())
}

fn read(text: &str) -> Result<Inventory, InventoryError> {
    read_with_files(text, &[])
}

/// One line for each deployment: `name = model`, `name > azure-deployment`, `name ?` if what it serves is
/// unknown, or the name and the reason why it is skipped.
fn rows(inventory: &Inventory) -> Vec<String> {
    inventory.deployments.iter().map(describe).collect()
}

fn describe(deployment: &Deployment) -> String {
    let name = &deployment.name;
    if let Some(reason) = deployment.skip {
        return format!("{name} {reason:?}");
    }
    match &deployment.serves {
        Serves::Model { name: model, .. } => format!("{name} = {model}"),
        Serves::AzureDeployment(target) => format!("{name} > {target}"),
        Serves::Unknown => format!("{name} ?"),
    }
}

/// Checks what a sample gives, and that none of its made-up keys, hosts and account numbers is kept.
#[track_caller]
fn check_sample(file_name: &str, kind: InventoryKind, expected_rows: &[&str], notices: &[InventoryNotice]) {
    let inventory = read_sample(file_name).unwrap();
    assert_eq!(rows(&inventory), expected_rows);
    assert_eq!(inventory.kind, kind);
    assert_eq!(inventory.notices, notices);

    let kept = format!("{:?}", inventory.deployments);
    for private_text in ["FAKE", "example", "0000"] {
        assert!(!kept.contains(private_text), "{kept}");
    }
}

#[test]
fn azures_samples_give_their_names_and_nothing_else() {
    let az_rows = [
        "orchid-east = gpt-6-astra",
        "orchid-code = gpt-5.3-codex",
        "orchid-claude = claude-sonnet-4-6",
        "orchid-embed NoChatModel",
    ];
    check_sample("az-deployment-list.json", InventoryKind::Azure, &az_rows, &[]);

    let arm_rows = ["orchid-east = gpt-6-astra", "orchid-code = gpt-5.3-codex"];
    check_sample("arm-deployments.json", InventoryKind::Azure, &arm_rows, &[InventoryNotice::FurtherPage]);
}

#[test]
fn litellms_sample_gives_its_names_and_nothing_else() {
    let expected_rows = [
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
    check_sample(
        "litellm-config.yaml",
        InventoryKind::LiteLlm,
        &expected_rows,
        &[InventoryNotice::DropsParameters],
    );
}

#[test]
fn the_servers_samples_give_their_names_and_nothing_else() {
    let openai_rows =
        ["gpt-6-luna = gpt-6-luna", "team-local = fakeorg/qwen3.8-27b", "team-relay = team-relay"];
    check_sample("openai-v1-models.json", InventoryKind::OpenAiCompatible, &openai_rows, &[]);

    let ollama_rows = ["orchid:20b = orchid:20b", "orchid:cloud = orchid:cloud"];
    check_sample("ollama-tags.json", InventoryKind::Ollama, &ollama_rows, &[]);
}

fn azure_item(name: &str, model: &str, capabilities: Value) -> Value {
    json!({"name": name, "properties": {"model": {"name": model}, "capabilities": capabilities}})
}

#[test]
fn azures_capabilities_are_strings_and_may_be_absent() {
    let first_list = json!([
        azure_item("a", "fern", json!({"chatCompletion": "False", "responses": "true"})),
        azure_item("b", "fern", json!(null)),
        azure_item("c", "text-embedding-3-small", json!(null)),
    ]);
    let second_list = json!([azure_item("d", "painter", json!({"imageGenerations": "true"})), {"name": 3}]);
    let inventory = read(&format!("{first_list}\r\n{second_list}\r\n")).unwrap();

    assert_eq!(rows(&inventory), ["a = fern", "b = fern", "c NoChatModel", "d NoChatModel"]);
    let routes: Vec<_> = inventory.deployments.iter().map(|deployment| deployment.route).collect();
    assert_eq!(routes, [Route::OnlyResponses, Route::Unstated, Route::Unstated, Route::Unstated]);
    assert_eq!(inventory.notices, [InventoryNotice::Unnamed(1)]);
}

#[test]
fn azures_list_may_be_yaml() {
    let inventory = read("- name: a\n  properties: {model: {name: fern}}").unwrap();
    assert_eq!(rows(&inventory), ["a = fern"]);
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
    let inventory = read_with_files("include: [more/a.yaml, gone.yaml, broken.yaml]", &files).unwrap();
    assert_eq!(rows(&inventory), ["a ?", "b ?"]);

    let [
        InventoryNotice::UnreadInclude { path: missing_path, .. },
        InventoryNotice::UnreadInclude { path: broken_path, .. },
    ] = &inventory.notices[..]
    else {
        panic!("expected two unread includes: {:?}", inventory.notices);
    };
    assert!(missing_path.ends_with("gone.yaml"), "{missing_path}");
    assert!(broken_path.ends_with("broken.yaml"), "{broken_path}");
    assert!(!inventory.notices[1].to_string().contains("hunter2"));
}

#[test]
fn an_include_that_is_found_beside_the_main_file_is_read_once() {
    let files = [
        ("team/more/a.yaml", "include: [b.yaml]\nmodel_list: [{model_name: a}]"),
        ("team/b.yaml", "model_list: [{model_name: b}]"),
    ];
    let inventory = read_with_files("include: [more/a.yaml, b.yaml]", &files).unwrap();
    assert_eq!(rows(&inventory), ["a ?", "b ?"]);
}

#[test]
fn the_limit_counts_expanded_aliases() {
    // Each list holds the one before it nine times.
    let mut nested_aliases = "model_list: []\nl0: &l0 [lol]\n".to_owned();
    for depth in 1..40 {
        let aliases = format!("*l{}, ", depth - 1).repeat(9);
        nested_aliases += &format!("l{depth}: &l{depth} [{aliases}]\n");
    }
    assert_eq!(read(&nested_aliases), Err(InventoryError::TooLarge));

    // 512 copies of 64 KiB would just reach the limit of 32 MiB.
    let long_value = "x".repeat(64 << 10);
    let aliases = "*a, ".repeat(513);
    let repeated_value = format!("model_list: []\na: &a {long_value}\nb: [{aliases}]");
    assert_eq!(read(&repeated_value), Err(InventoryError::TooLarge));
}

#[test]
fn the_limit_spares_a_large_honest_file() {
    let row = "- {model_name: a, litellm_params: {<<: *shared}}\n";
    let config = format!("shared: &shared {{model: fern}}\nmodel_list:\n{}", row.repeat(10_500));
    assert_eq!(read(&config).unwrap().deployments.len(), 10_500);
}

/// The error for a text, after checking that it doesn't quote the secret.
#[track_caller]
fn error_for(text: &str) -> InventoryError {
    let error = read(text).unwrap_err();
    assert!(!format!("{error:?}").contains("hunter2"), "{error:?}");
    error
}

#[test]
fn another_file_is_named_and_never_quoted() {
    for file_name in ["openrouter-models.json", "anthropic-v1-models.json"] {
        assert_eq!(read_sample(file_name), Err(InventoryError::OtherKind(OtherFile::PublicModelList)));
    }

    for (text, expected) in [
        (include_str!("../../../catalogs/team.json"), OtherFile::EigentCatalog),
        ("{\"error\": {\"message\": \"hunter2\"}}", OtherFile::ErrorReply),
        ("<html>hunter2", OtherFile::WebPage),
        ("resource \"azurerm_cognitive_deployment\" \"hunter2\" {\n  name = \"a\"\n}", OtherFile::Template),
        ("Name    ResourceGroup\n------  ---\nhunter2  b", OtherFile::AzTable),
        ("hunter2", OtherFile::Unrecognised),
    ] {
        assert_eq!(error_for(text), InventoryError::OtherKind(expected));
    }
}

#[test]
fn a_file_with_the_wrong_structure_is_rejected_and_never_quoted() {
    assert_eq!(error_for(" \n"), InventoryError::Empty);
    assert_eq!(error_for("model_list: []\n---\nhunter2: 1"), InventoryError::SeveralDocuments);
    assert_eq!(error_for("[] {\"data\": []}"), InventoryError::MixedKinds);
    assert_eq!(error_for(&"- ".repeat(5000)), InventoryError::TooDeep);
}

#[test]
fn a_syntax_error_is_located_and_never_quoted() {
    let error = error_for("[{\"name\": \"hunter2\"");
    assert!(
        matches!(error, InventoryError::Syntax { format: InventoryFormat::Json, line: 1, .. }),
        "{error}"
    );

    let error = error_for("model_list:\n- api_key: *hunter2");
    assert!(
        matches!(error, InventoryError::Syntax { format: InventoryFormat::Yaml, line: 2, .. }),
        "{error}"
    );

    let error = error_for(&"[".repeat(5000));
    assert!(matches!(error, InventoryError::Syntax { format: InventoryFormat::Json, .. }), "{error}");

    let error = error_for("// hunter2\n[{\n\"a\": 1}]");
    assert!(matches!(error, InventoryError::Syntax { hint: SyntaxHint::JsonComment, .. }), "{error}");

    assert_eq!(
        error_for("```yaml\nmodel_list:\n\t- hunter2\n```"),
        InventoryError::Syntax {
            format: InventoryFormat::Yaml,
            line: 3,
            column: 2,
            hint: SyntaxHint::TabIndent
        }
    );
}

/// The route of a LiteLLM row that sends its requests to `model`.
fn route_to(model: &str) -> Route {
    let config = json!({"model_list": [{"model_name": "a", "litellm_params": {"model": model}}]});
    read(&config.to_string()).unwrap().deployments[0].route
}

#[test]
fn litellm_passes_responses_on_only_to_providers_that_have_it() {
    for model in [
        "anthropic/claude-opus-5",
        "nvidia_nim/x",
        "nebius/x",
        "openai_like/x",
        "custom_openai/x",
        "bedrock/us.anthropic.claude-opus-5",
        "azure_ai/deepseek-v4-pro",
    ] {
        assert_eq!(route_to(model), Route::Bridged, "{model}");
    }
    for model in
        ["openai/gpt-5.2", "azure/east", "xai/grok-4.5", "azure_ai/gpt-5.4", "bedrock/us.openai.gpt-6-luna"]
    {
        assert_eq!(route_to(model), Route::Unstated, "{model}");
    }
    for model in ["openai/gpt-5.4", "azure/eu/gpt-6-luna", "gpt-5.5"] {
        assert_eq!(route_to(model), Route::MovesTools, "{model}");
    }
}

#[test]
fn a_bare_y_or_n_is_a_name() {
    let config = "\
model_list:
- {model_name: y, litellm_params: {model: o3}}
- {model_name: N, litellm_params: {model: o3, drop_params: yes}}";
    let inventory = read(config).unwrap();
    assert_eq!(rows(&inventory), ["y = o3", "N = o3"]);
    assert_eq!(inventory.notices, [InventoryNotice::DropsParameters]);
}
