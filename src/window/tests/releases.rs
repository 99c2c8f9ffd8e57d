//! Answers depend on the client library that Eigent uses for a platform, and on Eigent's release. The
//! user chooses a release, or lets Doctor find the one that is installed.

use super::*;
use crate::system::installation::dotenv_line;
use crate::upstream::eigent::Transport;

/// Where a source checkout of Eigent, in the folder `checkout`, has its built-in catalog.
const CHECKOUT_CATALOG: &str = "checkout/backend/app/workspace_config/model_capabilities.json";

#[test]
fn an_entry_that_fails_in_its_client_is_never_plain_green_and_has_a_fix() {
    let (machine, mut user) = open(TEAM);
    user.shortcut(Key::D);

    user.fill("Platform", "azrue");
    user.sees_together(&["Accepted", "1 entry fails"]);
    user.sees("Change to azure");

    // The duplicated entry sends tools to Responses, which Gemini's client lacks.
    user.fill("Platform", "gemini");
    user.sees_together(&["Accepted", "1 entry fails"]);
    user.sees_together(&["Profile: max with tools", "fails", "client"]);
    user.sees("TypeError");

    user.click("About client-fails");
    user.sees("For example");
    user.press(Key::Escape);

    user.click("Use only Chat Completions");
    user.sees("Eigent accepts");
    assert_eq!(user.app().document.session.checked.report.failing_entries, 0);
    user.shortcut(Key::S);
    assert_eq!(machine.entry("gemini", "gpt-6-astra-copy").unwrap().transports, [Transport::Chat]);
}

#[test]
fn registering_leaves_out_what_the_client_lacks_and_offers_claude_what_works() {
    let (_machine, mut user) = open(TEAM);
    let cell = "Preview: max with tools";

    user.describe_deployment("claude-opus-5-5", "deepseek", "gpt-6-astra");
    user.sees_together(&[cell, "as asked", "isn't known", "reasoning_effort = max", "Chat"]);

    user.fill("Deployment platform", "anthropic");
    user.sees_together(&[cell, "dropped"]);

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
    assert!(!user.app().document.session.rules.release().reads_catalogs);
    user.sees("ignores catalogs");
}

#[test]
fn an_installation_gives_its_own_catalog_and_the_doctor_mends_ours() {
    let machine = Machine::new();
    let eigents_catalog = built_in().replace("sol-unconfirmed", "sol-real");
    machine.write(CHECKOUT_CATALOG, &eigents_catalog);
    let catalog_line = dotenv_line(&machine.write("a.json", TEAM)).unwrap();
    machine.write(".eigent/.env", format!("OPENAI_API_KEY={KEY}\n{catalog_line}\n"));
    let mut user = machine.start(None);

    user.command("doctor");
    user.click("Locate Eigent…");
    user.give_path(&machine.path("nowhere"));
    user.sees("isn't there");
    user.give_path(&machine.path("checkout"));
    assert_eq!(user.app().machine.rules().built_in_text(), eigents_catalog);

    user.click("Copy for a ticket");
    assert!(user.copied.contains("a.json"));
    assert!(!user.copied.contains("FAKE"));
    user.does_not_see("FAKE");

    // Eigent's real revisions replace the two placeholders.
    user.click("Open it and update");
    user.click("Take 2");
    user.shortcut(Key::S);
    assert_eq!(machine.read("a.json"), TEAM.replace("sol-unconfirmed", "sol-real"));
    user.does_not_see("warning");

    // The built-in catalog lacks the team's three deployments, which this machine uses.
    user.command("open built-in catalog");
    user.click("Save a copy…");
    user.give_path(&machine.path("copy.json"));
    user.sees_together(&["3 models", "no entry"]);
    user.click("Save anyway");
    assert_eq!(machine.read("copy.json"), eigents_catalog);
}

#[test]
fn the_doctor_has_buttons_where_the_command_has_flags() {
    let machine = Machine::new();
    machine.write(CHECKOUT_CATALOG, built_in());
    let mut user = machine.start(None);

    user.command("doctor");
    user.does_not_see("--eigent");

    user.click("Locate Eigent…");
    user.give_path(&machine.path("checkout"));
    user.does_not_see("--eigent");

    // The row's name tells the dialog from the status bar, which names the release too.
    user.click("It is 1.0.5");
    user.sees("Rules\nEigent 1.0.5 (as chosen)");
    assert_eq!(user.app().dialogs.len(), 1);
}
