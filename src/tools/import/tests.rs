//! Tests an import's statuses, groups and proposals on made-up lists of deployments. `gpt-6-astra`,
//! `gpt-6-luna` and `gpt-5` are models that Modelcap knows, while `fern`, `moss` and `reed` are not.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::row::RowState;
use super::{Choices, Import, Row, RowStatus};
use crate::catalog::proposal::StartingPoint;
use crate::system::setup::Setup;
use crate::upstream::eigent::resume::ResumeVerdict;
use crate::upstream::eigent::{Catalog, Effort, Entry, Mapping, Release, Rules, Scope, Transport};
use crate::upstream::inventory::Inventory;
use crate::upstream::models::Models;

const LOW_TO_HIGH: [Effort; 3] = [Effort::Low, Effort::Medium, Effort::High];

fn read_inventory(list: &Value) -> Inventory {
    let mut read_include = |_: &Path| Err(String::new());
    Inventory::read(Path::new("list"), &list.to_string(), &mut read_include).unwrap()
}

/// Azure's list, from pairs of a deployment's name and its model. A name that ends in "code" has only
/// Responses.
fn azure_list(deployments: &[(&str, &str)]) -> Inventory {
    let mut items = Vec::new();
    for (name, model) in deployments {
        let has_chat = !name.to_lowercase().ends_with("code");
        let capabilities = if model.contains("embed") {
            json!({})
        } else {
            json!({"chatCompletion": has_chat.to_string(), "responses": "true"})
        };
        items.push(
            json!({"name": name, "properties": {"model": {"name": model}, "capabilities": capabilities}}),
        );
    }
    read_inventory(&Value::Array(items))
}

/// LiteLLM's configuration, from pairs of a name and the model that it is routed to.
fn gateway_list(routes: &[(&str, &str)]) -> Inventory {
    let items: Vec<_> = routes
        .iter()
        .map(|(name, model)| json!({"model_name": name, "litellm_params": {"model": model}}))
        .collect();
    read_inventory(&json!({"model_list": items}))
}

/// The built-in entry for `gpt-6-astra`, under other names.
fn five_efforts(platform: &str, model: &str) -> Entry {
    Rules::newest().built_in().entries()[0].renamed(platform, model)
}

fn three_efforts(platform: &str, model: &str) -> Entry {
    Entry {
        mapping: Mapping::identity(&LOW_TO_HIGH),
        efforts: LOW_TO_HIGH.to_vec(),
        ..five_efforts(platform, model)
    }
}

/// An entry on Azure that sends tools over Chat Completions, which `gpt-6-luna` rejects.
fn tools_on_chat(model: &str) -> Entry {
    Entry { tools_transport: None, ..three_efforts("azure", model) }
}

/// The built-in catalog with more entries.
fn built_in_with(entries: impl IntoIterator<Item = Entry>) -> Catalog {
    let built_in = Rules::newest().built_in().entries().iter().cloned();
    Catalog::new("1".into(), built_in.chain(entries.into_iter().map(Arc::new)))
}

fn import_into(catalog: &Catalog, inventories: &[Inventory]) -> Import {
    Import::new(inventories, catalog, Rules::newest(), Models::built_in())
}

/// Each row's name, base and status.
fn outline(import: &Import) -> Vec<(&str, Option<&str>, RowStatus)> {
    import
        .rows
        .iter()
        .map(|row| (&*row.scope().model, row.base(), row.status()))
        .collect()
}

fn statuses(import: &Import) -> Vec<RowStatus> {
    import.rows.iter().map(Row::status).collect()
}

/// `catalog` after the ticked rows are written.
fn with_ticked_rows(catalog: &Catalog, import: &Import, choices: &Choices) -> Catalog {
    import.proposal(choices).simulated_on(catalog, Rules::newest()).unwrap()
}

/// Whether interrupted tasks would resume after `row` is written.
fn resume_verdict(row: &Row, import: &Import, choices: &Choices, catalog: &Catalog) -> ResumeVerdict {
    let setup = Setup::from_facts(Rules::newest(), Models::built_in(), None);
    let plan = import.review(choices, catalog, &setup);
    plan.find(row.scope()).unwrap().change.verdict()
}

/// Asserts that the row is new, and is a copy of this entry, which sends only tools over Responses.
fn assert_is_copy_of(row: &Row, template: &Scope) {
    let RowState::New { template: StartingPoint::Entry(entry) } = &row.state else {
        panic!("{:?}", row.state);
    };
    assert_eq!(entry.scope, *template);

    let proposed = row.proposed.as_ref().unwrap();
    let without_tools = proposed.default_transport;
    let with_tools = proposed.transport_with_tools();
    assert_eq!(without_tools, Transport::Chat);
    assert_eq!(with_tools, Transport::Responses);
}

#[test]
fn azures_list_resolves_a_gateways_rows_in_either_order() {
    let azure =
        azure_list(&[("East", "gpt-6-astra"), ("west", "gpt-6-luna"), ("vectors", "text-embedding-3-large")]);
    let gateway = gateway_list(&[
        ("one", "azure/east"),
        ("one", "openai/GPT-6-astra"),
        ("two", "azure/east"),
        ("two", "azure/west"),
        ("half", "azure/east"),
        ("half", "azure/elsewhere"),
        ("search", "azure/vectors"),
    ]);
    let gateway_rows = [
        ("one", Some("gpt-6-astra"), RowStatus::New),
        ("two", None, RowStatus::NeedsReview),
        ("half", None, RowStatus::NeedsReview),
        ("search", Some("text-embedding-3-large"), RowStatus::Skipped),
    ];
    let catalog = built_in_with([]);

    let gateway_first = import_into(&catalog, &[gateway.clone(), azure.clone()]);
    assert_eq!(outline(&gateway_first)[..4], gateway_rows);

    let azure_first = import_into(&catalog, &[azure, gateway]);
    assert_eq!(outline(&azure_first)[3..], gateway_rows);
}

#[test]
fn one_name_for_two_models_needs_review_with_an_entry_or_without() {
    let regions = [
        azure_list(&[("chat", "gpt-6-astra"), ("same", "gpt-6-luna")]),
        azure_list(&[("CHAT", "gpt-6-luna"), ("same", "gpt-6-luna")]),
    ];
    let mixed_row = ("chat", None, RowStatus::NeedsReview);

    let without_entry = import_into(&built_in_with([]), &regions);
    assert_eq!(outline(&without_entry), [mixed_row, ("same", Some("gpt-6-luna"), RowStatus::New)]);

    let with_entry = import_into(&built_in_with([three_efforts("azure", "chat")]), &regions);
    assert_eq!(outline(&with_entry)[0], mixed_row);
}

#[test]
fn a_base_is_taken_from_the_nearest_entry_and_never_from_a_guess() {
    let catalog = built_in_with([
        five_efforts("openai", "fern"),
        three_efforts("azure", "fern"),
        five_efforts("vllm", "moss"),
        three_efforts("ollama", "moss"),
        five_efforts("vllm", "reed"),
        five_efforts("openai-compatible-model", "gpt-5"),
    ]);
    let inventories = [
        azure_list(&[("a", "fern"), ("b", "moss"), ("c", "reed"), ("d", "gpt-5")]),
        gateway_list(&[("gpt-5", "gpt-6-astra")]),
    ];
    let import = import_into(&catalog, &inventories);
    let [runs_fern, runs_moss, runs_reed, runs_gpt_5, only_named_gpt_5] = &import.rows[..] else {
        panic!("{:?}", outline(&import));
    };

    assert_is_copy_of(runs_fern, &Scope::new("azure", "fern"));
    assert_eq!(runs_moss.state, RowState::ConflictingTemplates);
    assert_is_copy_of(runs_reed, &Scope::new("vllm", "reed"));
    assert_eq!(only_named_gpt_5.state, RowState::Registered);

    // The entry called gpt-5 is for another model, so it isn't copied for the real one.
    let RowState::New { template: StartingPoint::Model(model) } = &runs_gpt_5.state else {
        panic!("{:?}", runs_gpt_5.state);
    };
    assert_eq!(model.certain_efforts(), LOW_TO_HIGH);
}

#[test]
fn what_was_imported_is_registered_and_nothing_else_changes() {
    use RowStatus::{Differs, New, Registered, Skipped};

    let too_long_name = "x".repeat(257);
    let inventories = [azure_list(&[
        ("Team-Code", "gpt-6-luna"),
        ("narrow", "gpt-6-luna"),
        ("plain", "gpt-6-luna"),
        (&too_long_name, "gpt-6-luna"),
    ])];
    let before = built_in_with([
        tools_on_chat("narrow"),
        three_efforts("azure", "gone"),
        three_efforts("ollama", "other"),
    ]);
    let first_import = import_into(&before, &inventories);
    assert_eq!(statuses(&first_import), [New, Differs, New, Skipped]);
    let orphans: Vec<_> = first_import.orphans.iter().map(|entry| &*entry.model).collect();
    assert_eq!(orphans, ["gone"]);

    // Ticking all rows adds the new ones, and leaves every existing entry alone.
    let mut choices = Choices::default();
    choices.tick_all(&first_import.rows);
    let after = with_ticked_rows(&before, &first_import, &choices);
    let team_code = after.get(&Scope::new("azure", "team-code")).unwrap();
    assert_eq!(&*team_code.model, "Team-Code");
    assert_eq!(team_code.default_transport, Transport::Responses);
    assert!(before.entries().iter().all(|entry| after.get(&entry.scope) == Some(entry)));

    let second_import = import_into(&after, &inventories);
    assert_eq!(statuses(&second_import), [Registered, Differs, Registered, Skipped]);
    assert_eq!(second_import.proposal(&choices).steps, []);

    // The entry that differs is updated only by a tick of its own.
    let narrow = &second_import.rows[1];
    assert_eq!(narrow.proposed, Some(three_efforts("azure", "narrow")));
    assert_eq!(resume_verdict(narrow, &second_import, &choices, &after), ResumeVerdict::Blocked);
    choices.tick(narrow, true);
    let updated = with_ticked_rows(&after, &second_import, &choices);
    assert!(!import_into(&updated, &inventories).has_drift());
}

#[test]
fn a_later_releases_built_in_entries_are_no_orphans() {
    let inventories = [azure_list(&[("plain", "gpt-6-luna")])];
    let old_rules = Rules::of(Release::BeforeCatalogs);
    let import = Import::new(&inventories, Rules::newest().built_in(), &old_rules, Models::built_in());
    assert!(import.orphans.is_empty());
}

#[test]
fn a_tick_to_add_never_becomes_a_tick_to_change() {
    let inventories = [azure_list(&[("a", "gpt-6-luna")])];
    let without_entry = import_into(&built_in_with([]), &inventories);
    let mut choices = Choices::default();
    choices.tick_all(&without_entry.rows);

    let with_entry = import_into(&built_in_with([tools_on_chat("a")]), &inventories);
    assert_eq!(with_entry.rows[0].status(), RowStatus::Differs);
    assert_eq!(with_entry.proposal(&choices).steps, []);
}

#[test]
fn efforts_are_confirmed_once_for_each_base() {
    let inventories = [
        gateway_list(&[("x", "azure/unknown"), ("y", "azure/unknown")]),
        azure_list(&[("a", "Fern-2026-01-31"), ("b-code", "fern-2026-01-31")]),
    ];
    let before = built_in_with([]);
    let import = import_into(&before, &inventories);
    let row_a = &import.rows[2];
    let row_b_code = &import.rows[3];

    let groups = import.groups();
    let grouped_rows: Vec<_> = groups.iter().map(|group| group.rows.clone()).collect();
    assert_eq!(grouped_rows, [vec![2, 3], vec![0], vec![1]]);
    assert_eq!(import.suggestions(row_a, &before), []);

    let fern_group = &groups[0].key;
    let mut choices = Choices::default();
    choices.confirm(&import, fern_group, Some(StartingPoint::of_efforts(&[Effort::Low, Effort::High])));
    let after = with_ticked_rows(&before, &import, &choices);
    let added_entries = &after.entries()[before.entries().len()..];
    let added: Vec<_> = added_entries
        .iter()
        .map(|entry| (&*entry.model, entry.default_transport))
        .collect();
    assert_eq!(added, [("a", Transport::Chat), ("b-code", Transport::Responses)]);
    for entry in added_entries {
        assert_eq!(entry.mapping.sent_efforts().len(), 2);
    }
    assert_eq!(resume_verdict(row_a, &import, &choices, &before), ResumeVerdict::ResumesByException);
    assert_eq!(resume_verdict(row_b_code, &import, &choices, &before), ResumeVerdict::Blocked);

    choices.confirm(&import, fern_group, None);
    assert_eq!(import.proposal(&choices).steps, []);
}

#[test]
fn a_name_that_only_hints_at_a_model_is_a_suggestion() {
    let inventories = [gateway_list(&[("desk", "azure/gpt-6-luna"), ("prod-luna-eu", "azure/x")])];
    let empty = Catalog::default();
    let import = import_into(&empty, &inventories);
    let luna = Models::built_in().find("gpt-6-luna").unwrap();
    for row in &import.rows {
        assert_eq!(row.status(), RowStatus::NeedsReview);
        assert_eq!(row.base(), None);
        assert_eq!(import.suggestions(row, &empty), [StartingPoint::Model(luna.clone())]);
    }
}
