//! The less common forms of inventory, whose samples are in `tests/inventories/more/`.

use super::{rows, with_samples};
use crate::{Ran, Scratch, items_where};

fn import(scratch: &Scratch, inventory: &str) -> Ran {
    scratch.run_as_json(&format!("import models.json {inventory}"))
}

/// Asserts an inventory's rows, each as `PLATFORM MODEL BASE STATUS`. The platform of a gateway is left out.
#[track_caller]
fn assert_rows(scratch: &Scratch, inventory: &str, expected: &[&str]) {
    let rows = rows(&import(scratch, inventory).json());
    let short_rows: Vec<_> = rows
        .iter()
        .map(|row| row.trim_start_matches("openai-compatible-model "))
        .collect();
    assert_eq!(short_rows, expected);
}

#[test]
fn each_further_form_gives_its_rows() {
    let scratch = with_samples();

    // These are forms of LiteLLM's configuration.
    let spellings = ["a gpt-6-luna new", "b gpt-6-luna new", "c gpt-6-luna new", "d gpt-6-luna new"];
    assert_rows(&scratch, "same-model-other-spelling.yaml", &spellings);
    assert_rows(&scratch, "azure-named-after-model.yaml", &["desk - needs_review", "search - skipped"]);
    assert_rows(&scratch, "configmap.yaml", &["desk-luna gpt-6-luna new"]);
    assert_rows(&scratch, "helm-values.yaml", &["desk-luna gpt-6-luna new"]);
    assert_rows(&scratch, "model-info.json", &["desk-luna gpt-6-luna new"]);
    let not_chat = [
        "a veo-9-generate skipped",
        "b imagen-9 skipped",
        "c voyage-9 skipped",
        "house-tts voicebox needs_review",
    ];
    assert_rows(&scratch, "not-chat.yaml", &not_chat);

    // These are Azure's lists.
    assert_rows(&scratch, "no-effort-model.json", &["azure helpdesk gpt-4o-mini skipped"]);
    let unusable = ["azure nightly gpt-6-luna skipped", "azure broken gpt-6-luna skipped"];
    assert_rows(&scratch, "unusable-deployments.json", &unusable);
    assert_rows(&scratch, "az-query.json", &["azure desk gpt-6-luna new"]);

    // These are the lists of other servers.
    assert_rows(&scratch, "bare-array-models.json", &["gpt-6-luna gpt-6-luna new"]);
    assert_rows(&scratch, "gemini-models.json", &["gemini gemini-demo gemini-demo needs_review"]);
    assert_rows(&scratch, "ollama-list.txt", &["ollama demo:8b demo:8b needs_review"]);
    assert_rows(&scratch, "home-folder.json", &["/home/pat/weights/demo-8b - skipped"]);
}

/// Asserts that the note on one of an inventory's deployments has `token` in it.
#[track_caller]
fn assert_note_has(scratch: &Scratch, inventory: &str, model: &str, token: &str) {
    let answer = import(scratch, inventory).json();
    let deployment = &items_where(&answer["deployments"], "model", model)[0];
    assert!(deployment["note"].as_str().unwrap().contains(token), "{deployment}");
}

#[test]
fn a_deployment_that_gets_no_entry_has_a_note_that_says_why() {
    let scratch = with_samples();

    assert_note_has(&scratch, "azure-named-after-model.yaml", "desk", "gpt-6-luna");
    assert_note_has(&scratch, "azure-named-after-model.yaml", "desk", "base_model");
    assert_note_has(&scratch, "unusable-deployments.json", "broken", "Failed");
    assert_note_has(&scratch, "home-folder.json", "/home/pat/weights/demo-8b", "home-path-in-name");
}

#[test]
fn a_skipped_deployment_is_no_drift() {
    import(&with_samples(), "no-effort-model.json").assert_status(0);
}

#[test]
fn a_form_that_is_not_read_is_named_with_the_command_to_run() {
    let scratch = with_samples();
    let command = "deployment list -g GROUP";

    import(&scratch, "az.tsv")
        .assert_status(2)
        .assert_err_has("--output tsv")
        .assert_err_has(command);
    import(&scratch, "commented.bicep")
        .assert_status(2)
        .assert_err_has("Bicep")
        .assert_err_has(command);
}

#[test]
fn a_config_map_is_found_behind_another_yaml_document() {
    let scratch = with_samples();
    let config_map = scratch.read("configmap.yaml");
    scratch.write("all.yaml", format!("apiVersion: v1\nkind: Service\n---\n{config_map}"));

    assert_rows(&scratch, "all.yaml", &["desk-luna gpt-6-luna new"]);
}
