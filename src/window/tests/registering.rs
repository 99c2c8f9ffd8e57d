//! Adding a deployment to the catalog, and saying which model it runs. The new entry takes its efforts
//! and transports from that model.

use super::*;
use crate::base::json::Splice;
use crate::system::installation::dotenv_line;
use crate::tools::explain::{Case, Symptom};
use crate::tools::inspect::{Question, overrides};
use crate::upstream::eigent::{Effort, Entry, Rules, Transport};
use crate::upstream::models::{BaseOrigin, Models};
use crate::window::state::UseHere;

#[test]
fn an_azure_alias_of_luna_is_added_without_changing_a_digest() {
    let (machine, mut user) = open(TEAM);

    // Eigent ignores case and padding, so this name is taken.
    user.describe_deployment("Team-Batch ", "azure", "gpt-6-luna");
    user.sees("already has");
    user.press(Key::Enter);
    assert!(!user.is_enabled("Add deployment"));

    user.fill("Deployment name", "acme luna");
    user.sees("Nothing that works");
    user.sees_together(&["Preview: high with tools", "as asked", "reasoning.effort = high", "Responses"]);

    user.click("Add deployment");
    user.sees("Added azure/acme luna");
    user.shortcut(Key::S);

    let luna = machine.entry("azure", "gpt-6-luna").unwrap();
    let expected = Entry { revision: "runs_gpt-6-luna_1".into(), ..luna.renamed("azure", "acme luna") };
    assert_eq!(machine.entry("azure", "acme luna").unwrap(), expected);
    let change = Splice::between(TEAM, &machine.read("a.json"));
    assert!(change.range.is_empty(), "text is only inserted");

    user.review();
    user.click("Remove azure/acme luna");
    assert_eq!(user.text(), TEAM);
}

#[test]
fn a_custom_model_has_its_efforts_ticked_in_a_form_that_stays_still() {
    let (machine, mut user) = open(TEAM);
    user.click("Add");
    user.click("Add a deployment…");
    // A search that finds nothing chooses the custom model.
    user.fill("Search models", "nothing of the kind");
    user.fill("Deployment platform", "vllm");
    user.fill("Deployment name", "fern");

    let position = user.control("Takes max").rect();
    for checkbox in ["Takes low", "Takes high", "Takes low"] {
        user.click(checkbox);
        assert_eq!(user.control("Takes max").rect(), position);
    }

    user.click("Add deployment");
    user.shortcut(Key::S);
    let entry = machine.entry("vllm", "fern").unwrap();
    assert_eq!(entry.mapping.sent_efforts(), [Effort::High]);
    assert_eq!(entry.efforts, Effort::ALL);
}

#[test]
fn a_known_model_gives_a_working_entry_and_one_that_takes_no_effort_gives_none() {
    let (machine, mut user) = open(TEAM);

    user.describe_deployment("gpt-4o", "openai", "");
    user.sees("takes no effort");
    assert!(!user.is_enabled("Add deployment"));

    user.fill("Deployment name", "gpt-5.4");
    user.click("Add deployment");
    user.shortcut(Key::S);

    let entry = machine.entry("openai", "gpt-5.4").unwrap();
    assert_eq!(entry.mapping.sent_efforts(), [Effort::Low, Effort::Medium, Effort::High, Effort::Xhigh]);
    assert_eq!(entry.tools_transport, Some(Transport::Responses));
    user.sees(BaseOrigin::Name.label());
}

#[test]
fn the_form_says_what_an_entry_runs_and_a_new_entry_can_be_told() {
    let (machine, mut user) = open(TEAM);

    user.command("azure/team-luna-east");
    user.sees_together(&["Not known", "gpt-6-luna"]);
    user.does_not_see("Choose the model that it runs");

    user.shortcut(Key::N);
    user.click("Choose the model that it runs");
    user.fill("Search models", "o3");
    user.click("Use this model");
    user.sees(BaseOrigin::Revision.label());

    user.shortcut(Key::S);
    let entry = machine.entry("azure", "new-model").unwrap();
    assert_eq!(entry.revision, "runs_o3_1");
    assert_eq!(entry.mapping.sent_efforts(), [Effort::Low, Effort::Medium, Effort::High]);
}

#[test]
fn updating_from_eigents_catalog_replaces_the_placeholder_revision() {
    let our_catalog = TEAM.replacen("astra-api-2026-09-11", "ours-on-purpose", 1);
    let (machine, mut user) = open(&our_catalog);
    let eigents_catalog =
        built_in()
            .replace("sol-unconfirmed", "sol-real")
            .replacen("gpt-6-luna", "gpt-7", 1);
    machine.write("checkout/backend/app/workspace_config/model_capabilities.json", eigents_catalog);

    user.click("openai / gpt-6-sol");
    user.click("Locate Eigent to use its own…");
    user.give_path(&machine.path("checkout"));
    user.sees("ours-on-purpose → astra-api-2026-09-11");

    // The click unticks the new model, which leaves the two entries with placeholders.
    user.click("Take openai/gpt-7");
    user.click("Take 2");
    assert_eq!(user.text(), our_catalog.replace("sol-unconfirmed", "sol-real"));
    user.does_not_see("placeholder");
}

#[test]
fn the_catalog_that_this_machine_uses_opens_by_itself() {
    let machine = Machine::new();
    let catalog = machine.write("my models/a.json", TEAM);
    let catalog_line = dotenv_line(&catalog).unwrap();
    let dotenv = format!("OPENAI_API_KEY={KEY}\r\n# note\r\nexport {catalog_line}\r\n");
    machine.write(".eigent/.env", &dotenv);

    let mut user = machine.start(None);
    assert_eq!(user.text(), TEAM);
    user.sees(UseHere::This.label());
    assert_eq!(machine.read(".eigent/.env"), dotenv);
    assert!(!machine.stored().contains("FAKE"));

    machine.write(".eigent/.env", "EIGENT_MODEL_CAPABILITY_CATALOG=~/a.json");
    user.press(Key::Escape);
    user.command("that eigent uses");
    user.sees("expand ~");
}

#[test]
fn a_second_name_does_not_get_the_model_that_the_first_name_chose() {
    let (_machine, mut user) = open(TEAM);

    user.describe_deployment("gpt-5.4", "openai", "");
    assert!(user.is_enabled("Add deployment"));

    user.fill("Deployment name", "gpt-5.4");
    user.paste("\nanother-model");
    assert!(!user.is_enabled("Add deployment"));
}

#[test]
fn pasted_names_that_have_an_entry_are_named_and_left_out() {
    let (machine, mut user) = open(TEAM);

    user.shortcut(Key::R);
    user.paste("one\nTeam-Batch\ntwo");
    user.fill("Deployment platform", "azure");
    user.fill("Search models", "team-luna-east");
    user.sees_together(&["Left out", "azure/team-batch"]);

    user.click("Add 2 deployments");
    user.shortcut(Key::S);
    assert!(machine.entry("azure", "one").is_some());
    assert!(machine.entry("azure", "two").is_some());
    assert_eq!(machine.entry("azure", "team-batch").unwrap().revision, "team-batch-1");
}

/// The entry that Explain offers as a fix to someone whose effort has no effect on this model.
fn entry_from_explain(platform: &str, model: &str) -> Option<Entry> {
    let mut case = Case::default();
    case.chosen.symptom = Some(Symptom::NoEffect);
    case.chosen.platform = platform.to_owned();
    case.chosen.model = model.to_owned();

    let explanation = case.explain(Rules::newest())[0].to_json();
    let fixes = explanation["cures"].as_array().unwrap();
    fixes.iter().find_map(|fix| Entry::from_value(&fix["entry"]))
}

#[test]
fn register_an_override_and_a_fix_make_one_entry_from_the_same_facts() {
    let (machine, mut user) = open(TEAM);
    user.describe_deployment("gpt-6.1-sol", "openai", "");
    user.click("Add deployment");
    user.shortcut(Key::S);
    let registered = machine.entry("openai", "gpt-6.1-sol").unwrap();
    assert_eq!(registered.tools_transport, Some(Transport::Responses));

    // The override may differ in its revision only.
    let question = Question::new("openai", "gpt-6.1-sol");
    let new_override =
        overrides::starting_override(None, &question, Rules::newest(), Models::built_in()).unwrap();
    assert_eq!(Entry { revision: registered.revision.clone(), ..new_override.entry }, registered);

    assert_eq!(entry_from_explain("openai", "gpt-6.1-sol"), Some(registered));
}
