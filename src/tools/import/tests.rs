//! Statuses, groups and proposals, on made-up inventories.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::*;
use crate::catalog::proposal::Base;
use crate::upstream::eigent::resume::Verdict;
use crate::upstream::eigent::{Catalog, Effort, Entry, Mapping, Rules, Scope, Transport};
use crate::upstream::inventory::Inventory;

use crate::system::setup::Setup;
use crate::upstream::models::Models;

fn read(text: impl ToString) -> Inventory {
    Inventory::read(Path::new("list"), &text.to_string(), &mut |_| Err(String::new())).unwrap()
}

fn azure(rows: &[(&str, &str)]) -> Inventory {
    let item = |(name, model): &(&str, &str)| {
        let chat = if name.to_lowercase().ends_with("code") { "false" } else { "true" };
        let capabilities = if model.contains("embed") {
            json!({})
        } else {
            json!({"chatCompletion": chat, "responses": "true"})
        };
        json!({"name": name, "properties": {"model": {"name": model}, "capabilities": capabilities}})
    };
    read(rows.iter().map(item).collect::<Value>())
}

fn gateway(rows: &[(&str, &str)]) -> Inventory {
    let item = |(name, model): &(&str, &str)| json!({"model_name": name, "litellm_params": {"model": model}});
    read(json!({"model_list": rows.iter().map(item).collect::<Value>()}))
}

fn three_levels(platform: &str, model: &str) -> Entry {
    let efforts = Effort::ALL[..3].to_vec();
    let astra = &Rules::newest().built_in().entries()[0];
    Entry { mapping: Mapping::identity(&efforts), efforts, ..astra.renamed(platform, model) }
}

/// Luna rejects that.
fn tools_on_chat(model: &str) -> Entry {
    Entry { tools_transport: None, ..three_levels("azure", model) }
}

fn catalog(more: impl IntoIterator<Item = Entry>) -> Catalog {
    let built_in = Rules::newest().built_in().entries().iter().cloned();
    Catalog::new("1".into(), built_in.chain(more.into_iter().map(Arc::new)))
}

fn statuses(inventories: &[Inventory], catalog: &Catalog) -> Vec<String> {
    let row =
        |row: &Row| format!("{} {} {}", row.scope().model, row.base().unwrap_or("-"), row.status().code());
    Import::new(inventories, catalog, Rules::newest(), Models::built_in())
        .rows
        .iter()
        .map(row)
        .collect()
}

#[test]
fn azures_list_resolves_a_gateways_rows_in_either_order() {
    let lists =
        azure(&[("East", "gpt-6-astra"), ("west", "gpt-6-luna"), ("vectors", "text-embedding-3-large")]);
    let routes = gateway(&[
        ("one", "azure/east"),
        ("one", "openai/GPT-6-astra"),
        ("two", "azure/east"),
        ("two", "azure/west"),
        ("half", "azure/east"),
        ("half", "azure/elsewhere"),
        ("search", "azure/vectors"),
    ]);
    let expected = [
        "one gpt-6-astra new",
        "two - needs_review",
        "half - needs_review",
        "search text-embedding-3-large skipped",
    ];
    assert_eq!(statuses(&[routes.clone(), lists.clone()], &catalog([]))[..4], expected);
    assert_eq!(statuses(&[lists, routes], &catalog([]))[3..], expected);
}

#[test]
fn one_name_for_two_models_needs_review_with_an_entry_or_without() {
    let regions = [
        azure(&[("chat", "gpt-6-astra"), ("same", "gpt-6-luna")]),
        azure(&[("CHAT", "gpt-6-luna"), ("same", "gpt-6-luna")]),
    ];
    assert_eq!(statuses(&regions, &catalog([])), ["chat - needs_review", "same gpt-6-luna new"]);
    assert_eq!(statuses(&regions, &catalog([three_levels("azure", "chat")]))[0], "chat - needs_review");
}

#[test]
fn a_base_is_taken_from_the_nearest_entry_and_never_from_a_guess() {
    let five = |platform, model| Rules::newest().built_in().entries()[0].renamed(platform, model);
    let catalog = catalog([
        five("openai", "fern"),
        three_levels("azure", "fern"),
        five("vllm", "moss"),
        three_levels("ollama", "moss"),
        five("vllm", "reed"),
        five("openai-compatible-model", "gpt-5"),
    ]);
    let inventories = [
        azure(&[("a", "fern"), ("b", "moss"), ("c", "reed"), ("d", "gpt-5")]),
        gateway(&[("gpt-5", "gpt-6-astra")]),
    ];
    let rows = Import::new(&inventories, &catalog, Rules::newest(), Models::built_in()).rows;
    let notes: Vec<_> = rows.iter().map(|row| row.note().to_string()).collect();
    let disagree = "Its model has entries on other platforms, and they disagree.";
    assert_eq!(
        notes,
        [
            "Like azure/fern, with tools on Responses.",
            disagree,
            "Like vllm/reed, with tools on Responses.",
            "Takes low, medium and high.",
            ""
        ]
    );
}

#[test]
fn what_was_imported_is_registered_and_nothing_else_changes() {
    let long = "x".repeat(257);
    let inventories = [azure(&[
        ("Team-Code", "gpt-6-luna"),
        ("narrow", "gpt-6-luna"),
        ("plain", "gpt-6-luna"),
        (&long, "gpt-6-luna"),
    ])];
    let before =
        catalog([tools_on_chat("narrow"), three_levels("azure", "gone"), three_levels("ollama", "other")]);
    let (import, mut choices) =
        (Import::new(&inventories, &before, Rules::newest(), Models::built_in()), Choices::default());
    assert_eq!(import.summary(), "4 deployments: 2 new, 1 differs and 1 skipped.");
    assert_eq!(Vec::from_iter(import.orphans.iter().map(|entry| &*entry.model)), ["gone"]);
    let old = Rules::of(crate::upstream::eigent::Release::BeforeCatalogs);
    assert!(
        Import::new(&inventories, Rules::newest().built_in(), &old, Models::built_in())
            .orphans
            .is_empty()
    );
    choices.tick_all(&import.rows);
    let after = import.proposal(&choices).tried_on(&before, Rules::newest()).unwrap();
    let code = after.get(&Scope::new("azure", "team-code")).unwrap();
    assert_eq!((&*code.model, code.default_transport), ("Team-Code", Transport::Responses));
    assert!(before.entries().iter().all(|entry| after.get(&entry.scope) == Some(entry)));

    let again = Import::new(&inventories, &after, Rules::newest(), Models::built_in());
    assert_eq!(again.summary(), "4 deployments: 1 differs, 2 registered and 1 skipped.");
    assert_eq!(again.proposal(&choices).steps, []);
    let narrow = &again.rows[1];
    assert_eq!(narrow.proposed, Some(three_levels("azure", "narrow")));
    assert_eq!(
        again
            .review(&choices, &after, &bare_setup())
            .find(narrow.scope())
            .unwrap()
            .change
            .verdict(),
        Verdict::Blocked
    );
    choices.tick(narrow, true);
    let aligned = again.proposal(&choices).tried_on(&after, Rules::newest()).unwrap();
    assert!(!Import::new(&inventories, &aligned, Rules::newest(), Models::built_in()).has_drift());
}

#[test]
fn a_tick_to_add_never_becomes_a_tick_to_change() {
    let inventories = [azure(&[("a", "gpt-6-luna")])];
    let mut choices = Choices::default();
    choices.tick_all(&Import::new(&inventories, &catalog([]), Rules::newest(), Models::built_in()).rows);
    let edited =
        Import::new(&inventories, &catalog([tools_on_chat("a")]), Rules::newest(), Models::built_in());
    assert_eq!((edited.rows[0].status(), edited.proposal(&choices).steps), (RowStatus::Differs, vec![]));
}

#[test]
fn levels_are_confirmed_once_for_each_base() {
    let inventories = [
        gateway(&[("x", "azure/unknown"), ("y", "azure/unknown")]),
        azure(&[("a", "Fern-2026-01-31"), ("b-code", "fern-2026-01-31")]),
    ];
    let (rules, before) = (Rules::newest(), catalog([]));
    let import = Import::new(&inventories, &before, rules, Models::built_in());
    let groups = import.groups();
    assert_eq!(Vec::from_iter(groups.iter().map(|group| group.rows.clone())), [vec![2, 3], vec![0], vec![1]]);

    assert_eq!(import.suggestions(&import.rows[2], &before), []);
    let mut choices = Choices::default();
    choices.confirm(&import, &groups[0].key, Some(Base::of_efforts(&[Effort::Low, Effort::High])));
    let after = import.proposal(&choices).tried_on(&before, Rules::newest()).unwrap();
    let added = after.entries()[before.entries().len()..].iter();
    let added: Vec<_> = added
        .map(|entry| (&*entry.model, entry.mapping.sent_levels().len(), entry.default_transport))
        .collect();
    assert_eq!(added, [("a", 2, Transport::Chat), ("b-code", 2, Transport::Responses)]);
    let resume = import.review(&choices, &before, &bare_setup());
    assert_eq!(
        [2, 3].map(|at| resume.find(import.rows[at].scope()).unwrap().change.verdict()),
        [Verdict::ResumesByException, Verdict::Blocked]
    );

    choices.confirm(&import, &groups[0].key, None);
    assert_eq!(import.proposal(&choices).steps, []);
}

#[test]
fn a_name_that_only_hints_at_a_model_is_a_suggestion() {
    let inventories = [gateway(&[("desk", "azure/gpt-6-luna"), ("prod-luna-eu", "azure/x")])];
    let (models, empty) = (Models::built_in(), Catalog::default());
    let import = Import::new(&inventories, &empty, Rules::newest(), models);
    for row in &import.rows {
        assert_eq!((row.status(), row.base()), (RowStatus::NeedsReview, None));
        assert_eq!(
            import.suggestions(row, &empty),
            [Base::Model(models.find("gpt-6-luna").unwrap().clone())]
        );
    }
}

fn bare_setup() -> Setup {
    Setup::of_case(Rules::newest(), Models::built_in(), None)
}
