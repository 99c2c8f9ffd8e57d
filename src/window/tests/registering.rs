use super::*;
use crate::upstream::eigent::{Effort, Transport};
use crate::upstream::models::Models;

#[test]
fn an_azure_alias_of_luna_is_added_without_changing_a_digest() {
    let (machine, mut user) = open(TEAM);
    user.describe("Team-Batch ", "azure", "gpt-6-luna");
    user.sees("The catalog already has this platform and model");
    user.press(Key::Enter);
    assert!(!user.is_enabled("Add deployment"));
    user.fill("Deployment name", "acme luna");
    user.sees("Nothing that works today would stop.");
    user.sees("Preview: high with tools is sent as asked, reasoning.effort = high on Responses");
    user.click("Add deployment");
    user.sees("Added azure/acme luna.");
    user.shortcut(Key::S);

    let (luna, alias) =
        (machine.entry("azure", "gpt-6-luna").unwrap(), machine.entry("azure", "acme luna").unwrap());
    assert_eq!(
        alias,
        crate::upstream::eigent::Entry {
            revision: "runs_gpt-6-luna_1".into(),
            ..luna.renamed("azure", "acme luna")
        }
    );
    assert!(
        crate::base::json::Splice::between(TEAM, &machine.read("a.json"))
            .range
            .is_empty()
    );
    user.review();
    user.click("Remove azure/acme luna");
    assert_eq!(user.text(), TEAM);
}

#[test]
fn a_custom_model_has_its_efforts_ticked_in_a_form_that_stays_still() {
    let (machine, mut user) = open(TEAM);
    user.click("Add");
    user.click("Add a deployment…");
    user.fill("Search models", "nothing of the kind");
    user.fill("Deployment platform", "vllm");
    user.fill("Deployment name", "fern");
    let before = user.control("Takes max").rect();
    for name in ["Takes low", "Takes high", "Takes low"] {
        user.click(name);
        assert_eq!(user.control("Takes max").rect(), before);
    }
    user.click("Add deployment");
    user.shortcut(Key::S);
    let entry = machine.entry("vllm", "fern").unwrap();
    assert_eq!((entry.mapping.sent_levels(), entry.efforts), (vec![Effort::High], Effort::ALL.to_vec()));
}

#[test]
fn a_known_model_gives_a_working_entry_and_one_that_takes_no_effort_gives_none() {
    let (machine, mut user) = open(TEAM);
    user.describe("gpt-4o", "openai", "");
    user.sees("takes no effort");
    assert!(!user.is_enabled("Add deployment"));
    user.fill("Deployment name", "gpt-5.4");
    user.click("Add deployment");
    user.shortcut(Key::S);
    let entry = machine.entry("openai", "gpt-5.4").unwrap();
    assert_eq!(
        (entry.mapping.sent_levels(), entry.tools_transport),
        (Effort::ALL[..4].to_vec(), Some(Transport::Responses))
    );
    user.sees("from its name");
}

#[test]
fn the_form_says_what_an_entry_runs_and_a_new_entry_can_be_told() {
    let (machine, mut user) = open(TEAM);
    user.command("azure/team-luna-east");
    user.sees("Not known. Its name suggests gpt-6-luna");
    user.does_not_see("Choose the model that it runs");
    user.shortcut(Key::N);
    user.click("Choose the model that it runs");
    user.fill("Search models", "o3");
    user.click("Use this model");
    user.sees("from its revision");
    user.shortcut(Key::S);
    let entry = machine.entry("azure", "new-model").unwrap();
    assert_eq!((&*entry.revision, entry.mapping.sent_levels()), ("runs_o3_1", Effort::ALL[..3].to_vec()));
}

#[test]
fn updating_from_eigents_catalog_replaces_the_placeholder_revision() {
    let ours = TEAM.replacen("astra-api-2026-09-11", "ours-on-purpose", 1);
    let (machine, mut user) = open(&ours);
    let newer = built_in()
        .replace("sol-unconfirmed", "sol-real")
        .replacen("gpt-6-luna", "gpt-7", 1);
    machine.write("checkout/backend/app/workspace_config/model_capabilities.json", newer);
    user.click("openai / gpt-6-sol");
    user.click("Locate Eigent to use its own…");
    user.give_path(&machine.path("checkout"));
    user.sees("revision  ours-on-purpose → astra-api-2026-09-11");
    user.click("Take openai/gpt-7");
    user.click("Take 2");
    assert_eq!(user.text(), ours.replace("sol-unconfirmed", "sol-real"));
    user.does_not_see("placeholder");
}

#[test]
fn the_catalog_that_this_machine_uses_opens_by_itself() {
    let machine = Machine::new();
    let line = crate::system::installation::dotenv_line(&machine.write("my models/a.json", TEAM)).unwrap();
    let env = format!("OPENAI_API_KEY={KEY}\r\n# note\r\nexport {line}\r\n");
    machine.write(".eigent/.env", &env);
    let mut user = machine.start(None);
    assert_eq!(user.text(), TEAM);
    user.sees("In use on this machine");
    assert_eq!(machine.read(".eigent/.env"), env);
    assert!(!machine.stored().contains("FAKE"));

    machine.write(".eigent/.env", "EIGENT_MODEL_CAPABILITY_CATALOG=~/a.json");
    user.press(Key::Escape);
    user.command("that eigent uses");
    user.sees("Eigent doesn't expand ~");
}

#[test]
fn pasted_names_that_have_an_entry_are_named_and_left_out() {
    let (machine, mut user) = open(TEAM);
    user.shortcut(Key::R);
    user.paste("one\nTeam-Batch\ntwo");
    user.fill("Deployment platform", "azure");
    user.fill("Search models", "team-luna-east");
    user.sees("has an entry already: azure/team-batch.");
    user.click("Add 2 deployments");
    user.shortcut(Key::S);
    assert!(["one", "two"].iter().all(|name| machine.entry("azure", name).is_some()));
    assert_eq!(machine.entry("azure", "team-batch").unwrap().revision, "team-batch-1");
}

#[test]
fn register_an_override_and_a_cure_make_one_entry_from_the_same_facts() {
    use crate::upstream::eigent::Entry;
    let (machine, mut user) = open(TEAM);
    user.describe("gpt-6.1-sol", "openai", "");
    user.click("Add deployment");
    user.shortcut(Key::S);
    let registered = machine.entry("openai", "gpt-6.1-sol").unwrap();
    assert_eq!(registered.tools_transport, Some(crate::upstream::eigent::Transport::Responses));

    let rules = crate::upstream::eigent::Rules::newest();
    let asked = crate::tools::inspect::Question::new("openai", "gpt-6.1-sol");
    let tried = crate::tools::inspect::overrides::start(None, &asked, rules, Models::built_in())
        .unwrap()
        .entry;
    assert_eq!(Entry { revision: registered.revision.clone(), ..tried }, registered);

    let mut case = crate::tools::explain::Case::default();
    (case.chosen.symptom, case.chosen.platform, case.chosen.model) =
        (Some(crate::tools::explain::Symptom::NoEffect), asked.platform, asked.model);
    let cures = case.explain(rules)[0].to_json()["cures"].clone();
    assert_eq!(
        cures
            .as_array()
            .unwrap()
            .iter()
            .find_map(|cure| Entry::from_value(&cure["entry"])),
        Some(registered)
    );
}
