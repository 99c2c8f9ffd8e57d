use serde_json::{Value, json};

use super::*;
use crate::upstream::eigent::Effort;

fn deployment(name: &str, base: &str) -> Value {
    json!({
        "id": format!("/subscriptions/private-subscription/deployments/{name}"),
        "name": name,
        "type": "Microsoft.CognitiveServices/accounts/deployments",
        "properties": {"model": {"format": "OpenAI", "name": base}, "capabilities": {"chatCompletion": "true"}},
        "systemData": {"createdBy": "someone@example.com"},
    })
}

#[test]
fn forty_deployments_are_registered_in_one_step() {
    let (machine, mut user) = open(TEAM);
    let list: Value = (0..40)
        .map(|n| deployment(&format!("fleet-{n}"), ["gpt-6-luna", "gpt-6-astra"][n % 2]))
        .collect();
    let utf16: Vec<u8> = format!("\u{feff}{list:#}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    user.shortcut(Key::L);
    user.drop_files(&[machine.write("east.json", utf16)]);
    user.sees("40 new");
    user.click("Tick all");
    user.click("Add 40 deployments");
    user.sees("40 registered");
    user.wait_until(|_| machine.stored().contains("fleet-39"));
    assert!(
        ["private-subscription", "someone@"]
            .iter()
            .all(|it| !(user.screen() + &machine.stored()).contains(it))
    );
    user.shortcut(Key::S);
    let (luna, copy) =
        (machine.entry("azure", "gpt-6-luna").unwrap(), machine.entry("azure", "fleet-38").unwrap());
    assert!(crate::catalog::impact::behaves_like(&luna, &copy));
    assert!(
        crate::base::json::Splice::between(TEAM, &machine.read("a.json"))
            .range
            .is_empty(),
        "only an insertion"
    );
    user.shortcut(Key::Z);
    assert_eq!(user.text(), TEAM);
}

#[test]
fn levels_are_confirmed_once_for_a_base_and_only_chosen_rows_are_added() {
    let (machine, mut user) = open(TEAM);
    let rows = [
        ("one", "house-gpt-5.2"),
        ("two", "house-gpt-5.2"),
        ("three", "gpt-6-luna"),
        ("team-batch", "gpt-6-luna"),
    ];
    user.shortcut(Key::L);
    user.paste(&Value::from_iter(rows.map(|(name, base)| deployment(name, base))).to_string());
    user.sees("azure/team-batch: differs");
    user.sees("azure/team-luna-east: in no list");
    user.click("Choose the model for house-gpt-5.2");
    user.fill("Search models", "gpt-5.2");
    user.click("Use this model");
    user.click("Add 2 deployments");
    user.shortcut(Key::S);
    assert!(
        ["one", "two"].iter().all(|name| machine
            .entry("azure", name)
            .unwrap()
            .efforts
            .contains(&Effort::High))
    );
    assert!(machine.entry("azure", "three").is_none());
    assert!(
        crate::base::json::Splice::between(TEAM, &machine.read("a.json"))
            .range
            .is_empty(),
        "no entry changes unasked"
    );
}

#[test]
fn several_lists_open_at_once_and_what_is_missing_or_no_list_is_named() {
    let (machine, mut user) = open(TEAM);
    let config = machine.write("config.yaml", include_str!("../../../tests/inventories/litellm-config.yaml"));
    let azure = machine.write("az.json", include_str!("../../../tests/inventories/az-deployment-list.json"));
    user.shortcut(Key::L);
    user.drop_files(&[config, azure]);
    user.sees("litellm-included.yaml");
    user.sees("Remove az.json");
    user.paste(TEAM);
    user.sees("not a list of deployments");
    user.close();
    machine.start(None).sees("Remove config.yaml");
}

#[test]
fn a_known_model_needs_no_review_and_another_base_needs_no_entry_with_one_click() {
    let (machine, mut user) = open(TEAM);
    machine.write("modelcap.toml", "# ours\nno_entry = [ 'x' ] # why\n");
    user.shortcut(Key::L);
    user.paste(&json!([deployment("think", "o3"), deployment("tiny", "phi-4")]).to_string());
    user.click("Choose the model for phi-4");
    assert!(!user.is_enabled("Use this model"));
    user.press(Key::Escape);
    user.click("Needs no entry: phi-4");
    assert_eq!(machine.read("modelcap.toml"), "# ours\nno_entry = [ 'x' , \"phi-4\"] # why\n");
    user.waits_for("azure/tiny: skipped");
    user.click("Tick azure/think");
    user.click("Add 1 deployment");
    user.shortcut(Key::S);
    assert_eq!(machine.entry("azure", "think").unwrap().mapping.sent_levels(), Effort::ALL[..3]);
}

fn azure_list(deployments: &[(&str, &str)]) -> String {
    Value::from_iter(deployments.iter().map(|(name, base)| deployment(name, base))).to_string()
}

#[test]
fn last_quarters_catalog_catches_up_with_this_quarters_lists() {
    const LUNA: &str = "gpt-6-luna";
    let machine = Machine::new();
    machine.write("modelcap.toml", "inventories = ['lists/*.json']");
    machine.write(
        "lists/east.json",
        azure_list(&[
            ("stays", LUNA),
            ("moves", LUNA),
            ("plain", LUNA),
            ("old-name", "o3"),
            ("retired", "gpt-6-astra"),
        ]),
    );
    machine.write("a.json", built_in());
    let mut user = machine.start(Some("a.json"));
    user.shortcut(Key::L);
    user.waits_for("5 new");
    user.click("Sync");
    user.press(Key::Escape);
    user.shortcut(Key::S);
    user.sees("The catalog is up to date.");
    let last_quarter = machine.read("a.json");

    machine.write(
        "lists/east.json",
        azure_list(&[("stays", LUNA), ("moves", "o3"), ("plain", "gpt-4o"), ("new-name", "o3")]),
    );
    machine.write("lists/west.json", azure_list(&[("fresh", LUNA)]));
    user.waits_for("azure/fresh: new");
    user.waits_for("azure/moves: differs");
    // The same file under another spelling is no second list.
    user.drop_files(&[machine.path("lists/../lists/east.json")]);
    assert_eq!(user.app().pages.importer.lists().len(), 2);

    user.click("Rename old-name to new-name");
    let renamed = user.text().to_owned();
    user.click("Sync");
    user.sees("azure/retired: no list has it");
    user.sees("azure/plain: its model takes no effort");
    user.sees("azure/moves: changed. Now sends");
    user.shortcut(Key::Z);
    user.press(Key::Escape);
    assert_eq!(user.text(), renamed, "it is one step");
    user.click("Sync");
    user.press(Key::Escape);
    user.save_anyway();
    user.sees("The catalog is up to date.");

    assert_ne!(machine.read("a.json"), last_quarter);
    let has = |model| machine.entry("azure", model).is_some();
    assert_eq!(
        ["stays", "new-name", "fresh", "old-name", "plain", "retired"].map(has),
        [true, true, true, false, false, false]
    );
    assert_eq!(machine.entry("azure", "moves").unwrap().mapping.sent_levels(), Effort::ALL[..3]);
    let setup = crate::system::setup::Setup::read(Some(&machine.path("a.json")), &Default::default());
    let saved = crate::catalog::impact::tests::checked(&machine.read("a.json")).preview;
    let import = crate::tools::import::Import::new(
        setup.inventories(),
        &saved,
        setup.rules(),
        &setup.project().models,
    );
    assert!(!import.has_drift() && import.orphans.is_empty());
}

#[test]
fn a_list_that_can_no_longer_be_read_is_not_green_and_removes_nothing() {
    let (machine, mut user) = open(TEAM);
    let east = machine.write("east.json", azure_list(&[("team-luna-east", "gpt-6-luna")]));
    let west = machine.write("west.json", azure_list(&[("team-astra-west", "gpt-6-astra")]));
    user.shortcut(Key::L);
    user.drop_files(&[east, west]);
    user.sees("Sync would remove 1 entry.");
    machine.write("west.json", "ERROR: please run az login");
    user.waits_for("west.json can't be read any more");
    assert!(!user.is_enabled("Sync"));
    user.does_not_see("The catalog is up to date.");
}

#[test]
fn confirming_an_unknown_base_makes_its_rows_registered_until_they_move_again() {
    let (machine, mut user) = open(TEAM);
    let list = |base| machine.write("az.json", azure_list(&[("team-luna-east", base), ("other", base)]));
    user.shortcut(Key::L);
    user.drop_files(&[list("fern-2")]);
    user.click("Choose the model for fern-2");
    user.fill("Search models", "gpt-5.2");
    user.click("Use this model");
    user.click("Add 2 deployments");
    user.sees("2 registered");
    list("fern-30");
    user.waits_for("2 need review");
}
