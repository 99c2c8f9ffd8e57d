//! The wire, the choice of a release, and this machine's Eigent.

use super::*;
use crate::upstream::eigent::Transport;

#[test]
fn an_entry_that_fails_in_its_client_is_never_plain_green_and_has_a_fix() {
    let (machine, mut user) = open(TEAM);
    user.shortcut(Key::D);
    user.fill("Platform", "azrue");
    user.sees("Accepted, but 1 entry fails every task");
    user.sees("Change to azure");
    user.fill("Platform", "gemini");
    user.sees("Accepted, but 1 entry fails every task");
    user.sees("Profile: max with tools fails in the client");
    user.sees("TypeError");
    user.click("About client-fails");
    user.sees("For example");
    user.press(Key::Escape);
    user.click("Use only Chat Completions");
    user.sees("Eigent accepts this file");
    user.shortcut(Key::S);
    assert_eq!(machine.entry("gemini", "gpt-6-astra-copy").unwrap().transports, [Transport::Chat]);
}

#[test]
fn registering_leaves_out_what_the_client_lacks_and_offers_claude_what_works() {
    let (_machine, mut user) = open(TEAM);
    user.describe("claude-opus-5-5", "deepseek", "gpt-6-astra");
    user.sees(
        "Preview: max with tools is sent as asked, and isn't known to work, reasoning_effort = max on Chat",
    );
    user.fill("Deployment platform", "anthropic");
    user.sees("Preview: max with tools is dropped by the client");
    user.click("Copy for Model Parameters");
    assert!(user.copied.contains("output_config"), "{}", user.copied);
}

#[test]
fn the_release_is_chosen_in_the_status_bar_changes_every_answer_and_is_remembered() {
    let machine = Machine::new();
    let mut user = machine.start(None);
    user.shortcut(Key::Num2);
    user.fill("Platform", "openai");
    user.fill("Model", "gpt-5.5");
    user.click("Effort: max");
    user.sees("Answer: max is clamped");
    user.sees("Releases differ");
    user.click("Eigent release");
    user.click("Use the rules of Eigent 1.0.5");
    user.sees("Answer: max is rejected");
    assert!(!user.text().contains("gpt-6-sol"), "the built-in catalog is that release's");
    user.close();
    let mut user = machine.start(None);
    user.sees("Answer: max is rejected");
    user.command("rules 1.0.4");
    user.sees("This Eigent ignores catalogs and overrides");
}

#[test]
fn an_installation_gives_its_own_catalog_and_the_doctor_mends_ours() {
    let machine = Machine::new();
    let real = built_in().replace("sol-unconfirmed", "sol-real");
    machine.write("checkout/backend/app/workspace_config/model_capabilities.json", &real);
    let line = crate::system::installation::dotenv_line(&machine.write("a.json", TEAM)).unwrap();
    machine.write(".eigent/.env", format!("OPENAI_API_KEY={KEY}\n{line}\n"));
    let mut user = machine.start(None);
    user.command("doctor");
    user.click("Locate Eigent…");
    user.give_path(&machine.path("nowhere"));
    user.sees("Eigent isn't there");
    user.give_path(&machine.path("checkout"));
    assert_eq!(user.app().machine.rules().built_in_text(), real);
    user.click("Copy for a ticket");
    assert!(user.copied.contains("a.json") && !(user.screen() + &user.copied).contains("FAKE"));
    user.click("Open it and update");
    user.click("Take 2");
    user.shortcut(Key::S);
    assert_eq!(machine.read("a.json"), TEAM.replace("sol-unconfirmed", "sol-real"));
    user.does_not_see("warning");
    user.command("open built-in catalog");
    user.click("Save a copy…");
    user.give_path(&machine.path("copy.json"));
    user.sees("3 models would have no entry.");
    user.click("Save anyway");
    assert_eq!(machine.read("copy.json"), real);
}

#[test]
fn the_doctor_has_buttons_where_the_command_has_flags() {
    let machine = Machine::new();
    machine.write("checkout/backend/app/workspace_config/model_capabilities.json", built_in());
    let mut user = machine.start(None);
    user.command("doctor");
    user.does_not_see("--eigent");
    user.click("Locate Eigent…");
    user.give_path(&machine.path("checkout"));
    user.does_not_see("--eigent");
    user.click("It is 1.0.5");
    user.sees("Rules\nEigent 1.0.5 (as chosen)");
    assert_eq!(user.app().dialogs.len(), 1);
}
