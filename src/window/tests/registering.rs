use serde_json::json;

use super::*;
use crate::upstream::eigent::{Effort, Transport};

#[test]
fn an_azure_alias_of_luna_takes_two_typed_words_and_moves_no_digest() {
    let (machine, mut user) = open(TEAM);
    user.shortcut(Key::R);
    user.write("azure gpt-6-luna");
    user.press(Key::Enter);
    user.write("Team-Batch ");
    user.sees("The catalog already has this platform and model");
    user.press(Key::Enter);
    assert!(!user.is_enabled("Register"));
    user.fill("Deployment name", "acme luna");
    user.sees("If azure/acme luna ran without an entry, those Runs could not resume");
    user.sees("Preview: high with tools is sent as asked, reasoning.effort = high on Responses");
    user.press(Key::Enter);
    user.sees("max as asked. Blocked, if it has run");
    user.save_anyway();

    let (luna, alias) =
        (machine.entry("azure", "gpt-6-luna").unwrap(), machine.entry("azure", "acme luna").unwrap());
    assert_eq!(
        alias,
        crate::upstream::eigent::Entry {
            revision: "acme-luna-1".into(),
            ..luna.renamed("azure", "acme luna")
        }
    );
    assert!(crate::base::json::Splice::between(TEAM, &machine.read("a.json")).range.is_empty());
    user.click("Revert azure/acme luna");
    assert_eq!(user.text(), TEAM);
}

#[test]
fn a_deuz_row_gives_its_levels_in_a_form_that_stays_still() {
    let (machine, mut user) = open(TEAM);
    user.click("Register…");
    user.fill("Search bases", "claude-opus-5-5");
    user.sees("The levels are from the row in Deuz 2.3.");
    let before = user.control("Takes max").rect();
    for name in ["Takes low", "Takes medium", "Takes high", "Takes xhigh", "Takes max", "Takes high"] {
        user.click(name);
        assert_eq!(user.control("Takes max").rect(), before);
    }
    user.click("Register");
    user.shortcut(Key::S);
    let entry = machine.entry("anthropic", "claude-opus-5-5").unwrap();
    assert_eq!((entry.mapping.sent_levels(), entry.efforts), (vec![Effort::High], Effort::ALL.to_vec()));
}

#[test]
fn a_model_list_gives_levels_with_their_source_and_unknown_stays_unknown() {
    let (machine, mut user) = open(TEAM);
    let list = json!({
        "fern": {"litellm_provider": "openai", "supports_reasoning": true, "reasoning_effort_levels": ["minimal", "low", "high"]},
        "moss": {"litellm_provider": "openai", "supports_reasoning": true},
        "gpt-6-sol": {"litellm_provider": "openai", "supports_reasoning": true, "supports_max_reasoning_effort": true},
    });
    user.shortcut(Key::R);
    user.click("Open a model list…");
    user.give_path(&machine.path("a.json"));
    user.sees("The file is no model list");
    user.give_path(&machine.write("list.json", list.to_string()));
    user.fill("Search bases", "moss");
    user.sees("Unknown: LiteLLM does not say which levels");
    user.does_not_see("Preview:");
    user.fill("Search bases", "fern");
    user.sees("It also lists minimal, which Eigent cannot ask for.");
    user.click("Register");
    user.shortcut(Key::S);
    let fern = machine.entry("openai", "fern").unwrap();
    assert_eq!(
        (fern.mapping.sent_levels(), fern.transports),
        (vec![Effort::Low, Effort::High], Transport::ALL.to_vec())
    );

    user.click("openai / gpt-6-sol");
    user.click("Open in Inspect");
    user.sees("LiteLLM's gpt-6-sol has max, which the entry never sends.");
}

#[test]
fn updating_from_eigents_catalog_cures_the_stand_in_revision() {
    let ours = TEAM.replacen("astra-api-2026-09-11", "ours-on-purpose", 1);
    let (machine, mut user) = open(&ours);
    let newer = built_in().replace("sol-unconfirmed", "sol-real").replacen("gpt-6-luna", "gpt-7", 1);
    user.click("Fix: Take");
    user.give_path(&machine.write("model_capabilities.json", newer));
    user.sees("revision  ours-on-purpose → astra-api-2026-09-11");
    user.click("Take openai/gpt-7");
    user.click("Take 2");
    assert_eq!(user.text(), ours.replace("sol-unconfirmed", "sol-real"));
    user.does_not_see("warning");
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
    user.sees("Eigent expands no ~");
}

#[test]
fn pasted_names_that_have_an_entry_are_named_and_left_out() {
    let (machine, mut user) = open(TEAM);
    user.click("azure / team-luna-east");
    user.shortcut(Key::R);
    user.paste("one\nTeam-Batch\ntwo");
    user.sees("has an entry already: azure/team-batch.");
    user.click("Register 2");
    user.save_anyway();
    assert!(["one", "two"].iter().all(|name| machine.entry("azure", name).is_some()));
    assert_eq!(machine.entry("azure", "team-batch").unwrap().revision, "team-batch-1");
}

#[test]
fn register_an_override_and_a_cure_make_one_entry_from_the_same_facts() {
    use crate::upstream::eigent::Entry;
    let (machine, mut user) = open(TEAM);
    user.command("register a deployment");
    user.fill("Search bases", "gpt-6.1-sol");
    while user.screen().contains("Still to confirm") {
        let field = user.screen().split_once("Go to ").unwrap().1.lines().next().unwrap().to_owned();
        user.click(&format!("Confirm {field}"));
    }
    user.click("Register");
    user.save_anyway();
    let registered = machine.entry("openai", "gpt-6.1-sol").unwrap();
    assert_eq!(registered.tools_transport, Some(crate::upstream::eigent::Transport::Responses));

    let rules = crate::upstream::eigent::Rules::newest();
    let asked = crate::tools::inspect::Question::new("openai", "gpt-6.1-sol");
    let tried = crate::tools::inspect::overrides::start(None, &asked, rules).unwrap().entry;
    assert_eq!(Entry { revision: registered.revision.clone(), ..tried }, registered);

    let mut case = crate::tools::explain::Case::default();
    (case.complaint, case.chosen.platform, case.chosen.model) =
        (Some(crate::tools::explain::Complaint::EffortDoesNothing), asked.platform, asked.model);
    let cures = case.explain(rules)[0].to_json()["cures"].clone();
    assert_eq!(
        cures.as_array().unwrap().iter().find_map(|cure| Entry::from_value(&cure["entry"])),
        Some(registered)
    );
}
