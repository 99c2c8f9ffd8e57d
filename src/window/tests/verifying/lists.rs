//! Verifying the deployments of a list on the Import page, which Ctrl+L opens.
//!
//! Where the answers differ from Modelcap's table of models, they are recorded in `modelcap.toml`.

use serde_json::json;

use super::*;
use crate::tools::verify::tests::stand_in::Request;

/// Azure's list for an account with one deployment, which runs `model`.
fn azure_list(deployment: &str, model: &str) -> String {
    json!([{"name": deployment, "properties": {"model": {"name": model}}}]).to_string()
}

/// A gateway on which "plain" takes no effort, "forgetful" loses a task's first turn on Responses, and
/// "down" forbids every request. Any other model takes low, medium and high.
fn mixed_gateway(request: &Request) -> Response {
    match request.body["model"].as_str().unwrap() {
        "plain" if !request.effort().is_empty() => {
            Response::error(400, "Unrecognized request argument supplied: reasoning_effort")
        }
        "forgetful" if request.is_chained() => Response::counting(request, 11),
        "down" => Response::text(403, ""),
        _ => Response::taking_efforts(request, &["low", "medium", "high"]),
    }
}

/// The transport that a gateway model's saved entry uses with tools. `None` if it has no entry.
fn saved_tools_transport(machine: &Machine, model: &str) -> Option<Transport> {
    let entry = machine.entry("openai-compatible-model", model)?;
    let has_tools = true;
    Some(entry.transport(has_tools, None))
}

#[test]
fn from_an_inventory_through_verify_to_a_saved_catalog() {
    let server = StandIn::start(mixed_gateway);
    let (machine, mut user) = open(TEAM);
    let list = json!({"data": [{"id": "gpt-6-luna"}, {"id": "forgetful"}, {"id": "plain"}, {"id": "down"}]});
    user.shortcut(Key::L);
    user.paste(&list.to_string());

    user.click("Verify all…");
    send_to(&mut user, &server);
    user.sees("openai-compatible-model/down: not settled");

    // The second turn counted fewer tokens than the first, so the first was forgotten.
    user.click("openai-compatible-model/forgetful");
    user.sees_together(&["11 input tokens", "70"]);
    user.click("Back");

    user.click("Update 2 entries to match");
    user.waits_for("openai-compatible-model/plain: skipped");
    user.shortcut(Key::S);
    assert_eq!(saved_tools_transport(&machine, "gpt-6-luna"), Some(Transport::Responses));
    assert_eq!(saved_tools_transport(&machine, "forgetful"), Some(Transport::Chat));
    assert_eq!(saved_tools_transport(&machine, "plain"), None);
    assert_eq!(saved_tools_transport(&machine, "down"), None);
}

/// A provider that takes low, medium and high, and only on Chat Completions.
fn chat_only_provider(request: &Request) -> Response {
    if request.is_responses() {
        return Response::error(400, "No.");
    }
    Response::taking_efforts(request, &["low", "medium", "high"])
}

#[test]
fn taking_an_entry_that_the_table_doubts_records_what_was_seen() {
    let server = StandIn::start(chat_only_provider);
    let (machine, mut user) = open(TEAM);
    user.shortcut(Key::L);
    user.paste(&azure_list("desk", "gpt-6-luna"));

    user.click("Verify all…");
    send_to(&mut user, &server);
    user.click("Update entry to match");
    user.waits_for("azure/desk: registered");

    let expected_project = "version = 1\n\
        \n\
        [[model]]\n\
        name = \"azure/desk\"\n\
        while_it_runs = \"gpt-6-luna\"\n\
        efforts = [\"low\", \"medium\", \"high\"]\n\
        chat_only = true\n\
        tools = \"chat_completions\"\n";
    assert_eq!(machine.read("modelcap.toml"), expected_project);
    user.shortcut(Key::S);

    // What was recorded still counts after the deployment is renamed.
    user.click("Remove Pasted");
    user.paste(&azure_list("desk-2", "gpt-6-luna"));
    user.click("Rename desk to desk-2");
    user.waits_for("azure/desk-2: registered");
}

#[test]
fn an_entry_on_a_deployment_that_rejects_every_effort_is_drift_once_that_is_recorded() {
    let server = StandIn::start(|request| Response::taking_efforts(request, &[]));
    let (_machine, mut user) = open(TEAM);
    user.shortcut(Key::L);
    user.paste(&azure_list("team-luna-east", "gpt-6-luna"));
    user.click("azure/team-luna-east: registered");

    user.click("Verify…");
    send_to(&mut user, &server);
    user.click("Record in modelcap.toml");
    user.click("Close");

    user.waits_for("azure/team-luna-east: differs");
}

#[test]
fn a_name_in_two_accounts_gets_the_entry_that_works_in_both() {
    let east =
        StandIn::start(|request| Response::taking_efforts(request, &["low", "medium", "high", "xhigh"]));
    let west = StandIn::start(|request| Response::taking_efforts(request, &["low", "medium"]));
    let (machine, mut user) = open(TEAM);
    let list = azure_list("shared", "o3");
    user.shortcut(Key::L);
    user.drop_files(&[machine.write("east.json", &list), machine.write("west.json", &list)]);

    user.click("Verify all…");
    user.fill("URL for east.json", &east.url);
    user.fill("URL for west.json", &west.url);
    user.click("Send to 127.0.0.1");
    user.sees("azure/shared in west.json: failing");

    user.click("Update entry to match");
    user.shortcut(Key::S);
    let entry = machine.entry("azure", "shared").unwrap();
    assert_eq!(entry.mapping.sent_efforts(), [Effort::Low, Effort::Medium]);
    assert!(machine.read("modelcap.toml").contains(r#"efforts = ["low", "medium"]"#));
}

#[track_caller]
fn assert_asked_only_about(server: &StandIn, deployment: &str) {
    assert!(server.connections() > 0);
    for request in server.requests() {
        assert_eq!(request.body["model"], deployment);
    }
}

#[test]
fn two_azure_accounts_are_verified_in_one_run_and_each_keeps_its_address() {
    let east = StandIn::start(Response::taking_three_efforts);
    let west = StandIn::start(Response::taking_three_efforts);
    let (machine, mut user) = open(TEAM);
    user.shortcut(Key::L);
    user.drop_files(&[
        machine.write("east.json", azure_list("east", "fern")),
        machine.write("west.json", azure_list("west", "fern")),
    ]);

    user.click("Verify all…");
    user.fill("URL for east.json", &east.url);
    user.fill("URL for west.json", &west.url);
    user.click("Send to 127.0.0.1");
    user.click("Update 2 entries to match");
    user.sees("2 registered");
    assert_asked_only_about(&east, "east");
    assert_asked_only_about(&west, "west");

    user.click("Verify all…");
    assert_eq!(user.control("URL for east.json").value().as_ref(), Some(&east.url));
    assert_eq!(user.control("URL for west.json").value().as_ref(), Some(&west.url));
}
