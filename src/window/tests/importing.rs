//! The Import page, which Ctrl+L opens: adding entries from lists of deployments, and keeping up with them.
//!
//! A deployment's base is the model that it runs. Sync adds, updates and removes entries until the catalog
//! matches the lists.

use egui::Key;
use serde_json::{Value, json};

use super::fixtures::utf16;
use super::{Machine, TEAM, User, built_in, open};
use crate::base::json::Splice;
use crate::catalog::impact::behaves_like;
use crate::catalog::impact::tests::checked;
use crate::system::setup::Setup;
use crate::tools::import::Import;
use crate::upstream::eigent::Effort;

const LITELLM_CONFIG: &str = include_str!("../../../tests/inventories/litellm-config.yaml");
const AZURE_LIST: &str = include_str!("../../../tests/inventories/az-deployment-list.json");

const LUNA: &str = "gpt-6-luna";
const ASTRA: &str = "gpt-6-astra";
const O3_EFFORTS: [Effort; 3] = [Effort::Low, Effort::Medium, Effort::High];

/// Part of what the page says when the catalog matches every list.
const UP_TO_DATE: &str = "up to date";

/// One deployment as Azure lists it. Its subscription and its author must never be shown or stored.
fn deployment(name: &str, base: &str) -> Value {
    json!({
        "id": format!("/subscriptions/private-subscription/deployments/{name}"),
        "name": name,
        "type": "Microsoft.CognitiveServices/accounts/deployments",
        "properties": {
            "model": {"format": "OpenAI", "name": base},
            "capabilities": {"chatCompletion": "true"},
        },
        "systemData": {"createdBy": "someone@example.com"},
    })
}

fn azure_list(deployments: &[Value]) -> String {
    json!(deployments).to_string()
}

/// Checks that `a.json` on disk is [`TEAM`] with text inserted in one place, so that no entry has changed.
#[track_caller]
fn assert_only_inserted(machine: &Machine) {
    let edit = Splice::between(TEAM, &machine.read("a.json"));
    assert!(edit.range.is_empty());
}

/// Checks, without the window, that `a.json` on disk matches the lists that `modelcap.toml` names.
#[track_caller]
fn assert_saved_catalog_matches_lists(machine: &Machine) {
    let setup = Setup::read(Some(&machine.path("a.json")), &Default::default());
    let catalog = checked(&machine.read("a.json")).valid_entries;
    let import = Import::new(setup.inventories(), &catalog, setup.rules(), &setup.project().models);

    assert!(!import.has_drift());
    assert!(import.orphans.is_empty());
}

/// Makes a project with five deployments in `lists/east.json`, and syncs and saves its catalog.
fn synced_last_quarter() -> (Machine, User) {
    let machine = Machine::new();
    let east = [
        deployment("stays", LUNA),
        deployment("moves", LUNA),
        deployment("plain", LUNA),
        deployment("old-name", "o3"),
        deployment("retired", ASTRA),
    ];
    machine.write("modelcap.toml", "inventories = ['lists/*.json']");
    machine.write("lists/east.json", azure_list(&east));
    machine.write("a.json", built_in());
    let mut user = machine.start(Some("a.json"));

    user.shortcut(Key::L);
    user.waits_for("5 new");
    user.click("Sync");
    user.press(Key::Escape);
    user.shortcut(Key::S);
    user.sees(UP_TO_DATE);
    (machine, user)
}

/// Changes the lists of [`synced_last_quarter`], and waits until the page has read them again.
fn write_this_quarters_lists(machine: &Machine, user: &mut User) {
    let east = [
        deployment("stays", LUNA),
        deployment("moves", "o3"),
        deployment("plain", "gpt-4o"),
        deployment("new-name", "o3"),
    ];
    machine.write("lists/east.json", azure_list(&east));
    machine.write("lists/west.json", azure_list(&[deployment("fresh", LUNA)]));

    user.waits_for("azure/fresh: new");
    user.waits_for("azure/moves: differs");
}

#[test]
fn forty_deployments_are_registered_in_one_step() {
    let (machine, mut user) = open(TEAM);
    let mut deployments = Vec::new();
    for number in 0..40 {
        let base = if number % 2 == 0 { LUNA } else { ASTRA };
        deployments.push(deployment(&format!("fleet-{number}"), base));
    }
    let list = serde_json::to_string_pretty(&deployments).unwrap();

    user.shortcut(Key::L);
    user.drop_files(&[machine.write("east.json", utf16(&list))]);
    user.sees("40 new");
    user.click("Tick all");
    user.click("Add 40 deployments");
    user.sees("40 registered");

    // The recovery draft has the new entries, but nothing private from the list.
    user.wait_until(|_| machine.stored().contains("fleet-39"));
    for private in ["private-subscription", "someone@"] {
        user.does_not_see(private);
        assert!(!machine.stored().contains(private), "{private}");
    }

    user.shortcut(Key::S);
    let luna = machine.entry("azure", LUNA).unwrap();
    let added = machine.entry("azure", "fleet-38").unwrap();
    assert!(behaves_like(&luna, &added));
    assert_only_inserted(&machine);

    user.shortcut(Key::Z);
    assert_eq!(user.text(), TEAM);
}

#[test]
fn efforts_are_confirmed_once_for_a_base_and_only_chosen_rows_are_added() {
    let (machine, mut user) = open(TEAM);
    let deployments = [
        deployment("one", "house-gpt-5.2"),
        deployment("two", "house-gpt-5.2"),
        deployment("three", LUNA),
        deployment("team-batch", LUNA),
    ];

    user.shortcut(Key::L);
    user.paste(&azure_list(&deployments));
    user.sees("azure/team-batch: differs");
    user.sees("azure/team-luna-east: in no list");

    user.click("Choose the model for house-gpt-5.2");
    user.fill("Search models", "gpt-5.2");
    user.click("Use this model");
    user.click("Add 2 deployments");
    user.shortcut(Key::S);

    for name in ["one", "two"] {
        assert!(machine.entry("azure", name).unwrap().efforts.contains(&Effort::High), "{name}");
    }
    assert!(machine.entry("azure", "three").is_none());
    assert_only_inserted(&machine);
}

#[test]
fn several_lists_open_at_once_and_what_is_missing_or_no_list_is_named() {
    let (machine, mut user) = open(TEAM);
    let litellm_file = machine.write("config.yaml", LITELLM_CONFIG);
    let azure_file = machine.write("az.json", AZURE_LIST);

    user.shortcut(Key::L);
    user.drop_files(&[litellm_file, azure_file]);
    // LiteLLM's config includes this file, which isn't there.
    user.sees("litellm-included.yaml");
    user.sees("Remove az.json");

    user.paste(TEAM);
    user.sees("not a list");

    user.close();
    let user = machine.start(None);
    user.sees("Remove config.yaml");
}

#[test]
fn a_known_model_needs_no_review_and_another_base_needs_no_entry_with_one_click() {
    let (machine, mut user) = open(TEAM);
    machine.write("modelcap.toml", "# ours\nno_entry = [ 'x' ] # why\n");
    user.shortcut(Key::L);
    user.paste(&azure_list(&[deployment("think", "o3"), deployment("tiny", "phi-4")]));

    user.click("Choose the model for phi-4");
    assert!(!user.is_enabled("Use this model"));
    user.press(Key::Escape);

    user.click("Needs no entry: phi-4");
    assert_eq!(machine.read("modelcap.toml"), "# ours\nno_entry = [ 'x' , \"phi-4\"] # why\n");
    user.waits_for("azure/tiny: skipped");

    user.click("Tick azure/think");
    user.click("Add 1 deployment");
    user.shortcut(Key::S);
    assert_eq!(machine.entry("azure", "think").unwrap().mapping.sent_efforts(), O3_EFFORTS);
}

#[test]
fn last_quarters_catalog_catches_up_with_this_quarters_lists() {
    let (machine, mut user) = synced_last_quarter();
    let last_quarters_catalog = machine.read("a.json");
    write_this_quarters_lists(&machine, &mut user);

    // The same file under another spelling isn't a second list.
    user.drop_files(&[machine.path("lists/../lists/east.json")]);
    assert_eq!(user.app().pages.importer.lists().len(), 2);

    user.click("Rename old-name to new-name");
    let before_sync = user.text().to_owned();
    user.click("Sync");
    user.sees_together(&["Removed azure/retired", "no list"]);
    user.sees_together(&["Removed azure/plain", "no effort"]);
    user.sees_together(&["azure/moves: changed", "Now sends"]);

    user.shortcut(Key::Z);
    user.press(Key::Escape);
    assert_eq!(user.text(), before_sync, "it is one undo step");

    user.click("Sync");
    user.press(Key::Escape);
    user.save_anyway();

    user.sees(UP_TO_DATE);
    assert_ne!(machine.read("a.json"), last_quarters_catalog);
    for listed in ["stays", "new-name", "fresh"] {
        assert!(machine.entry("azure", listed).is_some(), "{listed}");
    }
    for removed in ["old-name", "plain", "retired"] {
        assert!(machine.entry("azure", removed).is_none(), "{removed}");
    }
    assert_eq!(machine.entry("azure", "moves").unwrap().mapping.sent_efforts(), O3_EFFORTS);
    assert_saved_catalog_matches_lists(&machine);
}

#[test]
fn a_list_that_can_no_longer_be_read_is_not_green_and_removes_nothing() {
    let (machine, mut user) = open(TEAM);
    let east = machine.write("east.json", azure_list(&[deployment("team-luna-east", LUNA)]));
    let west = machine.write("west.json", azure_list(&[deployment("team-astra-west", ASTRA)]));
    user.shortcut(Key::L);
    user.drop_files(&[east, west]);
    // Neither list has team-batch.
    user.sees("would remove 1 entry");

    machine.write("west.json", "ERROR: please run az login");
    user.wait_until(|user| user.app().pages.importer.lists().iter().any(|list| list.fault.is_some()));

    user.sees_together(&["west.json", "can't be read"]);
    assert!(!user.is_enabled("Sync"));
    user.does_not_see(UP_TO_DATE);
}

#[test]
fn confirming_an_unknown_base_makes_its_rows_registered_until_they_move_again() {
    fn list_running(base: &str) -> String {
        azure_list(&[deployment("team-luna-east", base), deployment("other", base)])
    }
    let (machine, mut user) = open(TEAM);
    user.shortcut(Key::L);
    user.drop_files(&[machine.write("az.json", list_running("fern-2"))]);

    user.click("Choose the model for fern-2");
    user.fill("Search models", "gpt-5.2");
    user.click("Use this model");
    user.click("Add 2 deployments");
    user.sees("2 registered");

    machine.write("az.json", list_running("fern-30"));
    user.waits_for("2 need review");
}
