//! Verify asks a deployment which efforts it takes, and offers an entry that matches the answers.
//!
//! Requests go only to a `StandIn`, a fake provider that the test starts on this machine. With
//! `Response::taking_three_efforts` it accepts low, medium and high.

mod lists;

use super::*;
use crate::tools::verify::tests::stand_in::{Response, StandIn};
use crate::upstream::eigent::{Effort, Transport};

/// Fills in the open Verify dialog and sends its requests. Checks that Enter alone sends nothing.
fn send_to(user: &mut User, server: &StandIn) {
    user.fill("URL", &server.url);
    user.fill("API key", KEY);
    user.press(Key::Enter);
    user.sees("billed");
    assert_eq!(server.connections(), 0, "only the button sends");

    user.click("Send to 127.0.0.1");
}

/// The highest effort that a saved entry sends to its provider.
#[track_caller]
fn highest_sent_effort(machine: &Machine, platform: &str, model: &str) -> Option<Effort> {
    let entry = machine.entry(platform, model).unwrap();
    entry.mapping.iter().map(|(_, sent)| sent).max()
}

#[test]
fn from_verify_to_a_saved_entry() {
    let server = StandIn::start(Response::taking_three_efforts);
    let (machine, mut user) = open(TEAM);
    user.click("openai / gpt-6-luna");

    user.click("Verify against the deployment…");
    send_to(&mut user, &server);
    user.sees_together(&["max on Responses with tools", "rejected", "in use"]);
    user.sees_together(&["openai/gpt-6-luna", "won't resume"]);

    user.click("Copy as Markdown");
    user.click("Update entry to match");
    user.save_anyway();
    let entry = machine.entry("openai", "gpt-6-luna").unwrap();
    assert!(entry.mapping.iter().all(|(_, sent)| sent <= Effort::High));
    let has_tools = true;
    assert_eq!(entry.transport(has_tools, None), Transport::Responses);

    // The second time, the address is filled in and there is nothing to update.
    user.click("Verify against the deployment…");
    assert_eq!(user.control("URL").value().as_ref(), Some(&server.url));
    user.click("Send to 127.0.0.1");
    user.does_not_see("Update entry to match");
    user.click("Close");
    user.does_not_see("FAKE");
    assert!(!user.copied.contains("FAKE"));

    user.shortcut(Key::Z);
    assert_eq!(user.text(), TEAM);

    // The address is stored, and the key isn't.
    user.close();
    assert!(machine.stored().contains(&server.url));
    assert!(!machine.stored().contains("FAKE"));
}

#[test]
fn a_new_deployment_is_verified_from_register_and_from_an_imported_row() {
    let (machine, mut user) = open(TEAM);

    user.describe_deployment("mine", "openai", "");
    user.click("Verify…");
    send_to(&mut user, &StandIn::start(Response::taking_three_efforts));
    user.click("Update entry to match");
    user.click("Add deployment");

    user.shortcut(Key::L);
    user.paste(r#"{"object": "list", "data": [{"id": "served", "object": "model"}]}"#);
    user.click("openai-compatible-model/served");
    user.click("Verify…");
    send_to(&mut user, &StandIn::start(Response::taking_three_efforts));
    user.click("Update entry to match");
    user.click("Add 1 deployment");

    user.shortcut(Key::S);
    assert_eq!(highest_sent_effort(&machine, "openai", "mine"), Some(Effort::High));
    assert_eq!(highest_sent_effort(&machine, "openai-compatible-model", "served"), Some(Effort::High));
}

#[test]
fn a_run_can_be_cancelled_and_plain_http_needs_a_yes() {
    let server = StandIn::start(|_| Response::Hang);
    let (_machine, mut user) = open(TEAM);
    user.command("verify");

    user.fill("URL", "http://gateway.example/v1");
    user.sees("unencrypted anyway");
    assert!(!user.is_enabled("Send"));

    // `User::click` would wait for the requests to end, and this server never answers.
    user.fill("URL", &server.url);
    user.control("Send to 127.0.0.1").click();
    user.wait_until(|user| user.screen().contains("answered…") && server.connections() > 0);
    user.control("Cancel the requests").click();
    user.settle();

    user.does_not_see("Update entry to match");
    user.sees("not asked");
}

#[test]
fn no_page_opens_a_connection_to_an_address_that_it_has_read() {
    let server = StandIn::start(Response::taking_three_efforts);
    let url = &server.url;
    let settings = OVERRIDE.replacen("\"api_version\"", &format!("\"url\": \"{url}\", \"api_version\""), 1);
    let (_machine, mut user) = open(settings);

    // Inspect gets a request.
    user.shortcut(Key::Num2);
    user.paste(&format!(r#"{{"model_platform": "openai", "model_type": "x", "api_url": "{url}"}}"#));

    // Explain gets a log.
    let error = r#"{"error": {"message": "Unknown parameter: 'reasoning_effort'"}}"#;
    user.shortcut(Key::Num3);
    user.paste(&format!("POST {url}\n{error}"));

    // Import gets LiteLLM's configuration.
    user.shortcut(Key::L);
    user.paste(&format!("model_list:\n- model_name: x\n  litellm_params: {{model: y, api_base: '{url}'}}"));
    user.click("openai-compatible-model/x");
    user.click("Verify…");
    assert_eq!(user.control("URL").value().as_deref(), Some(""), "no address is taken from a file");

    user.press(Key::Escape);
    user.command("doctor");
    assert_eq!(server.connections(), 0);
}

#[test]
fn the_entry_that_fits_keeps_an_edit_that_was_made_on_disk_meanwhile() {
    let (machine, mut user) = open(TEAM);
    user.click("openai / gpt-6-astra");
    user.click("Verify against the deployment…");
    send_to(&mut user, &StandIn::start(Response::taking_three_efforts));

    let on_disk = TEAM.replacen("\"default_effort\": \"medium\"", "\"default_effort\": \"low\"", 1);
    machine.write("a.json", &on_disk);
    user.wait_until(|user| user.text() == on_disk);
    user.click("Update entry to match");
    user.save_anyway();

    assert_eq!(machine.entry("openai", "gpt-6-astra").unwrap().default_effort, Effort::Low);
}

#[test]
fn a_key_is_rejected_as_the_api_version() {
    let (_machine, mut user) = open(TEAM);
    user.click("azure / team-batch");
    user.click("Verify against the deployment…");

    user.fill("URL", "http://127.0.0.1");
    user.fill("API version", KEY);

    user.sees_together(&["API version", "a date"]);
    user.does_not_see("Send to");
}

#[test]
fn a_selection_is_verified_with_an_address_for_each_platform() {
    let server = StandIn::start(Response::taking_three_efforts);
    let (_machine, mut user) = open(TEAM);
    user.command("select all entries");
    user.command("verify");

    // Azure gets no address, so only the three OpenAI entries are asked.
    user.fill("URL for openai", &server.url);
    user.sees("left out");
    user.sees("at most 90");

    user.click("Send to 127.0.0.1");
    user.sees_together(&["3 deployments", "1 proven", "2 failing"]);
}

#[test]
fn an_effort_that_the_deployment_takes_and_the_entry_clamps_is_offered() {
    let server = StandIn::start(|request| {
        Response::taking_efforts(request, &["low", "medium", "high", "xhigh", "max"])
    });
    let (machine, mut user) = open(TEAM);
    user.click("azure / team-astra-west");
    user.click("Verify against the deployment…");
    send_to(&mut user, &server);

    user.click("Send xhigh");
    user.click("Update entry to match");
    user.save_anyway();

    let entry = machine.entry("azure", "team-astra-west").unwrap();
    assert_eq!(entry.mapping.get(Effort::Xhigh), Some(Effort::Xhigh));
}

#[test]
fn the_proxy_of_eigents_settings_is_shown_before_anything_is_sent() {
    let (machine, mut user) = open(TEAM);
    machine.write(".eigent/.env", "HTTP_PROXY=http://ada:hunter2@proxy.invalid:3128");

    user.command("verify");
    user.fill("URL", "https://host.invalid");

    user.sees("proxy.invalid:3128");
    user.does_not_see("hunter2");
}
