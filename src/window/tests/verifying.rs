use super::*;
use crate::tools::verify::tests::stand_in::{Response, StandIn};
use crate::upstream::eigent::{Effort, Transport};

fn send(user: &mut User, server: &StandIn) {
    user.fill("URL", &server.url);
    user.fill("API key", KEY);
    user.press(Key::Enter);
    user.sees("billed");
    assert_eq!(server.connections(), 0, "only the button sends");
    user.click("Send to 127.0.0.1");
}

#[test]
fn from_verify_to_a_saved_entry() {
    let server = StandIn::start(Response::three_levels);
    let (machine, mut user) = open(TEAM);
    user.click("openai / gpt-6-luna");
    user.click("Verify against the deployment…");
    send(&mut user, &server);
    user.sees("max on Responses with tools: rejected, in use");
    user.sees("Interrupted tasks on openai/gpt-6-luna won't resume");
    user.click("Copy as Markdown");
    user.click("Update entry to match");
    user.save_anyway();
    let entry = machine.entry("openai", "gpt-6-luna").unwrap();
    assert!(entry.mapping.iter().all(|(_, sent)| sent <= Effort::High));
    assert_eq!(entry.transport_with_tools(), Transport::Responses);

    user.click("Verify against the deployment…");
    assert_eq!(user.control("URL").value().as_ref(), Some(&server.url));
    user.click("Send to 127.0.0.1");
    user.does_not_see("Update entry to match");
    user.click("Close");
    let seen = user.screen() + &user.copied;
    user.shortcut(Key::Z);
    assert_eq!(user.text(), TEAM);
    user.close();
    assert!(machine.stored().contains(&server.url) && !(machine.stored() + &seen).contains("FAKE"));
}

#[test]
fn a_new_deployment_is_verified_from_register_and_from_an_imported_row() {
    let (machine, mut user) = open(TEAM);
    user.describe("mine", "openai", "");
    user.click("Verify…");
    send(&mut user, &StandIn::start(Response::three_levels));
    user.click("Update entry to match");
    user.click("Add deployment");

    user.shortcut(Key::L);
    user.paste(r#"{"object": "list", "data": [{"id": "served", "object": "model"}]}"#);
    user.click("openai-compatible-model/served");
    user.click("Verify…");
    send(&mut user, &StandIn::start(Response::three_levels));
    user.click("Update entry to match");
    user.click("Add 1 deployment");
    user.shortcut(Key::S);
    for (platform, model) in [("openai", "mine"), ("openai-compatible-model", "served")] {
        assert_eq!(
            machine
                .entry(platform, model)
                .unwrap()
                .mapping
                .iter()
                .map(|(_, sent)| sent)
                .max(),
            Some(Effort::High)
        );
    }
}

#[test]
fn a_run_can_be_cancelled_and_plain_http_needs_a_yes() {
    let server = StandIn::start(|_| Response::Hang);
    let (_machine, mut user) = open(TEAM);
    user.command("verify");
    user.fill("URL", "http://gateway.example/v1");
    user.sees("Send the key unencrypted anyway");
    assert!(!user.is_enabled("Send"));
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
    let server = StandIn::start(Response::three_levels);
    let url = &server.url;
    let (_machine, mut user) =
        open(OVERRIDE.replacen("\"api_version\"", &format!("\"url\": \"{url}\", \"api_version\""), 1));
    let pastes = [
        (Key::Num2, format!(r#"{{"model_platform": "openai", "model_type": "x", "api_url": "{url}"}}"#)),
        (
            Key::Num3,
            format!("POST {url}\n{{\"error\": {{\"message\": \"Unknown parameter: 'reasoning_effort'\"}}}}"),
        ),
        (Key::L, format!("model_list:\n- model_name: x\n  litellm_params: {{model: y, api_base: '{url}'}}")),
    ];
    for (page, text) in pastes {
        user.shortcut(page);
        user.paste(&text);
    }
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
    send(&mut user, &StandIn::start(Response::three_levels));
    let outside = TEAM.replacen("\"default_effort\": \"medium\"", "\"default_effort\": \"low\"", 1);
    machine.write("a.json", &outside);
    user.wait_until(|user| user.text() == outside);
    user.click("Update entry to match");
    user.save_anyway();
    assert_eq!(machine.entry("openai", "gpt-6-astra").unwrap().default_effort, Effort::Low);
}

#[test]
fn a_key_is_refused_as_the_api_version() {
    let (_machine, mut user) = open(TEAM);
    user.click("azure / team-batch");
    user.click("Verify against the deployment…");
    user.fill("URL", "http://127.0.0.1");
    user.fill("API version", KEY);
    user.sees("The key has a field of its own.");
    user.does_not_see("Send to");
}

#[test]
fn from_an_inventory_through_verify_to_a_saved_catalog() {
    let server = StandIn::start(|request| match request.body["model"].as_str().unwrap() {
        "plain" if !request.effort().is_empty() => {
            Response::error(400, "Unrecognized request argument supplied: reasoning_effort")
        }
        "forgetful" if request.is_chained() => Response::counting(request, 11),
        "down" => Response::text(403, ""),
        _ => Response::levels(request, &["low", "medium", "high"]),
    });
    let (machine, mut user) = open(TEAM);
    user.shortcut(Key::L);
    let models = ["gpt-6-luna", "forgetful", "plain", "down"].map(|id| serde_json::json!({"id": id}));
    user.paste(&serde_json::json!({"data": models}).to_string());
    user.click("Verify all…");
    send(&mut user, &server);
    user.sees("openai-compatible-model/down: not settled");
    user.click("openai-compatible-model/forgetful");
    user.sees("it had 11 input tokens after 70");
    user.click("Back");
    user.click("Update 2 entries to match");
    user.waits_for("openai-compatible-model/plain: skipped");
    user.shortcut(Key::S);
    let tools = |model| {
        machine
            .entry("openai-compatible-model", model)
            .map(|entry| entry.transport_with_tools())
    };
    assert_eq!(
        ["gpt-6-luna", "forgetful", "plain", "down"].map(tools),
        [Some(Transport::Responses), Some(Transport::Chat), None, None]
    );
}

#[test]
fn taking_an_entry_that_the_table_doubts_records_what_was_seen() {
    let server = StandIn::start(|request| match request.is_responses() {
        true => Response::error(400, "No."),
        false => Response::levels(request, &["low", "medium", "high"]),
    });
    let (machine, mut user) = open(TEAM);
    user.shortcut(Key::L);
    user.paste(r#"[{"name": "desk", "properties": {"model": {"name": "gpt-6-luna"}}}]"#);
    user.click("Verify all…");
    send(&mut user, &server);
    user.click("Update entry to match");
    user.waits_for("azure/desk: registered");
    assert_eq!(
        machine.read("modelcap.toml"),
        "version = 1\n\n[[model]]\nname = \"azure/desk\"\nwhile_it_runs = \"gpt-6-luna\"\n\
         efforts = [\"low\", \"medium\", \"high\"]\nchat_only = true\ntools = \"chat_completions\"\n"
    );
    user.shortcut(Key::S);

    // The row goes with a renaming.
    user.click("Remove Pasted");
    user.paste(r#"[{"name": "desk-2", "properties": {"model": {"name": "gpt-6-luna"}}}]"#);
    user.click("Rename desk to desk-2");
    user.waits_for("azure/desk-2: registered");
}

#[test]
fn an_entry_on_a_deployment_that_rejects_every_effort_is_drift_once_that_is_recorded() {
    let server = StandIn::start(|request| Response::levels(request, &[]));
    let (_machine, mut user) = open(TEAM);
    user.shortcut(Key::L);
    user.paste(r#"[{"name": "team-luna-east", "properties": {"model": {"name": "gpt-6-luna"}}}]"#);
    user.click("azure/team-luna-east: registered");
    user.click("Verify…");
    send(&mut user, &server);
    user.click("Record in modelcap.toml");
    user.click("Close");
    user.waits_for("azure/team-luna-east: differs");
}

#[test]
fn a_name_in_two_accounts_gets_the_entry_that_works_in_both() {
    let wide = StandIn::start(|request| Response::levels(request, &["low", "medium", "high", "xhigh"]));
    let narrow = StandIn::start(|request| Response::levels(request, &["low", "medium"]));
    let (machine, mut user) = open(TEAM);
    let list = |file| machine.write(file, r#"[{"name": "shared", "properties": {"model": {"name": "o3"}}}]"#);
    user.shortcut(Key::L);
    user.drop_files(&[list("east.json"), list("west.json")]);
    user.click("Verify all…");
    user.fill("URL for east.json", &wide.url);
    user.fill("URL for west.json", &narrow.url);
    user.click("Send to 127.0.0.1");
    user.sees("azure/shared in west.json: failing");
    user.click("Update entry to match");
    user.shortcut(Key::S);
    assert_eq!(machine.entry("azure", "shared").unwrap().mapping.sent_levels(), Effort::ALL[..2]);
    assert!(machine.read("modelcap.toml").contains(r#"efforts = ["low", "medium"]"#));
}

#[test]
fn a_selection_is_verified_with_an_address_for_each_platform() {
    let server = StandIn::start(Response::three_levels);
    let (_machine, mut user) = open(TEAM);
    user.command("select all entries");
    user.command("verify");
    user.fill("URL for openai", &server.url);
    user.sees("Without an address, these are left out.");
    user.sees("and at most 90");
    user.click("Send to 127.0.0.1");
    user.sees("3 deployments: 1 proven and 2 failing.");
}

#[test]
fn two_azure_accounts_are_verified_in_one_run_and_each_keeps_its_address() {
    let servers = [StandIn::start(Response::three_levels), StandIn::start(Response::three_levels)];
    let (machine, mut user) = open(TEAM);
    let list = |name: &str| {
        let list = serde_json::json!([{"name": name, "properties": {"model": {"name": "fern"}}}]);
        machine.write(&format!("{name}.json"), list.to_string())
    };
    user.shortcut(Key::L);
    user.drop_files(&[list("east"), list("west")]);
    user.click("Verify all…");
    user.fill("URL for east.json", &servers[0].url);
    user.fill("URL for west.json", &servers[1].url);
    user.click("Send to 127.0.0.1");
    user.click("Update 2 entries to match");
    user.sees("2 registered");
    for (server, name) in servers.iter().zip(["east", "west"]) {
        assert!(
            server.connections() > 0 && server.requests().iter().all(|request| request.body["model"] == name)
        );
    }
    user.click("Verify all…");
    assert_eq!(
        ["east", "west"].map(|name| user.control(&format!("URL for {name}.json")).value()),
        servers.each_ref().map(|it| Some(it.url.clone()))
    );
}

#[test]
fn an_effort_that_the_deployment_takes_and_the_entry_clamps_is_offered() {
    let server =
        StandIn::start(|request| Response::levels(request, &["low", "medium", "high", "xhigh", "max"]));
    let (machine, mut user) = open(TEAM);
    user.click("azure / team-astra-west");
    user.click("Verify against the deployment…");
    send(&mut user, &server);
    user.click("Send xhigh");
    user.click("Update entry to match");
    user.save_anyway();
    assert_eq!(
        machine.entry("azure", "team-astra-west").unwrap().mapping.get(Effort::Xhigh),
        Some(Effort::Xhigh)
    );
}

#[test]
fn the_proxy_of_eigents_settings_is_shown_before_anything_is_sent() {
    let (machine, mut user) = open(TEAM);
    machine.write(".eigent/.env", "HTTP_PROXY=http://ada:hunter2@proxy.invalid:3128");
    user.command("verify");
    user.fill("URL", "https://host.invalid");
    user.sees("through the proxy proxy.invalid:3128");
    user.does_not_see("hunter2");
}
