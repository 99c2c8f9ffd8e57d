//! What `verify --write` saves, and what other commands then make of it. It writes entries to the catalog,
//! which is `a.json` here. Where a deployment behaves otherwise than Modelcap's table of models says, it also
//! writes a `[[model]]` row to `modelcap.toml`.

use std::sync::Once;

use serde_json::{Value, json};

use super::running::run;
use super::stand_in::{Response, StandIn};
use crate::sync::azure::{azure_list, deployment};
use crate::{Ran, Scratch};

fn verify(scratch: &Scratch, server: &StandIn, arguments: &str) -> Ran {
    run(scratch, &format!("verify {arguments} --catalog a.json --url {}", server.url))
}

/// Writes the inventory `az.json` with one deployment, `desk`, which runs `base`.
fn deploy_desk(scratch: &Scratch, base: &str) {
    scratch.write("az.json", azure_list(&[deployment("desk", base)]));
}

#[test]
fn verifys_own_entries_are_no_drift() {
    for has_project in [false, true] {
        let scratch = Scratch::new().with_team("a.json");
        let server = StandIn::start(Response::taking_three_efforts);
        scratch.write(
            "az.json",
            azure_list(&[deployment("known", "gpt-6-luna"), deployment("unknown", "fern-2")]),
        );
        if has_project {
            scratch.write("modelcap.toml", "inventories = ['az.json']");
        }

        assert_eq!(verify(&scratch, &server, "azure known unknown --write").status, 0);

        assert_eq!(scratch.run("import a.json az.json").status, 0);
    }
}

/// The table says that vLLM keeps no responses, but this server does.
#[test]
fn what_was_seen_beats_the_table_and_its_row_makes_that_last() {
    let scratch = Scratch::new().with_team("a.json");
    let server = StandIn::start(Response::taking_three_efforts);
    let strict_check = "check a.json --deny-warnings";

    // Without --write, the row is only proposed.
    let first_report = verify(&scratch, &server, "vllm fern --format json").json();
    let row = first_report["model_row"].as_str().unwrap();
    assert!(row.contains("keeps_responses = true"), "{row}");
    assert!(!scratch.path("modelcap.toml").exists());

    let written = verify(&scratch, &server, "vllm fern --format json --write");
    assert_eq!(written.status, 0, "{}", written.out);
    assert_eq!(written.json()["written"], true);
    assert_eq!(scratch.read("modelcap.toml"), format!("version = 1\n\n{row}\n"));

    assert_eq!(scratch.run(strict_check).status, 0);
    let later_report = verify(&scratch, &server, "vllm fern --format json").json();
    assert_eq!(later_report["model_row"], Value::Null);

    // Pasting the row a second time does no harm, but without it the table counts again.
    scratch.write("modelcap.toml", format!("{row}\n{row}"));
    assert_eq!(scratch.run(strict_check).status, 0);
    scratch.write("modelcap.toml", "");
    assert_eq!(scratch.run(strict_check).status, 1);
}

/// A project whose row for `desk` dates from when that ran o3, and has comments in every position.
const PROJECT_WITH_OLD_ROW: &str = "\
inventories = ['az.json']

[[model]]
name = 'azure/desk' # ours
while_it_runs = 'o3'
# cheap
efforts = ['high'] # for now
# usual
default = 'high' # too
";

#[test]
fn a_sync_keeps_what_verify_proved_until_the_deployment_moves() {
    let server = StandIn::start(|request| {
        if request.is_responses() {
            return Response::error(400, "No.");
        }
        Response::taking_efforts(request, &["low", "medium", "high"])
    });
    let scratch = Scratch::new();
    let sync = "import a.json --write --sync --allow-breaking";
    scratch.write("modelcap.toml", PROJECT_WITH_OLD_ROW);
    deploy_desk(&scratch, "gpt-6-luna");
    assert_eq!(scratch.run(sync).status, 0);

    // Verify updates the row in place. It keeps the comments, and turns an outdated line into one.
    assert_eq!(verify(&scratch, &server, "azure desk --write --allow-breaking").status, 0);
    let verified_catalog = scratch.read("a.json");
    let project = scratch.read("modelcap.toml");
    assert_eq!(project.matches("[[model]]").count(), 1);
    for comment in ["# ours", "# cheap", "# for now", "# usual\n# default = 'high' # too"] {
        assert!(project.contains(comment), "{project}");
    }

    assert_eq!(scratch.run("import a.json").status, 0);
    assert_eq!(scratch.run(sync).status, 0);
    assert_eq!(scratch.read("a.json"), verified_catalog);

    // Astra needs Responses, which the server still lacks. So a sync can't mend the entry.
    deploy_desk(&scratch, "gpt-6-astra");
    assert_eq!(scratch.run(sync).status, 0);
    assert_eq!(scratch.run("import a.json").status, 1);
    assert_eq!(scratch.read("a.json"), verified_catalog);

    // This model takes no effort, so the entry goes.
    deploy_desk(&scratch, "gpt-4o");
    assert_eq!(scratch.run("import a.json").status, 1);
    assert_eq!(scratch.run(sync).status, 0);
    assert!(!scratch.read("a.json").contains("desk"));
}

#[test]
fn an_effort_that_verify_saw_beyond_the_table_can_be_sent() {
    // The table says that o3 takes no xhigh.
    let server =
        StandIn::start(|request| Response::taking_efforts(request, &["low", "medium", "high", "xhigh"]));
    let scratch = Scratch::new();
    scratch.run("add a.json azure desk --base o3");

    verify(&scratch, &server, "azure desk --write");
    scratch.run("set a.json azure/desk --add-effort xhigh --allow-breaking");

    deploy_desk(&scratch, "o3");
    assert_eq!(scratch.run("import a.json az.json").status, 0);
}

#[test]
fn verifying_a_deployment_that_moved_to_an_unknown_model_ends_its_review() {
    let scratch = Scratch::new();
    let server = StandIn::start(Response::taking_three_efforts);
    scratch.write("modelcap.toml", "inventories = ['az.json']");
    deploy_desk(&scratch, "gpt-6-luna");
    scratch.run("import a.json --write");
    deploy_desk(&scratch, "fern-2");
    assert_eq!(scratch.run("import a.json").status, 1);

    assert_eq!(verify(&scratch, &server, "azure desk --write --allow-breaking").status, 0);

    assert_eq!(scratch.run("import a.json").status, 0);
}

#[test]
fn an_entry_that_depends_on_a_missing_answer_is_not_written() {
    let server = StandIn::start(|request| {
        if request.effort() == "high" && request.has_tools() {
            return Response::text(200, "");
        }
        Response::taking_three_efforts(request)
    });
    let scratch = Scratch::new().with_team("a.json");
    let catalog_before = scratch.read("a.json");

    let ran = verify(&scratch, &server, "azure fern --write");

    assert_eq!(ran.status, 2);
    assert_eq!(scratch.read("a.json"), catalog_before);
}

#[test]
fn an_edit_that_is_made_while_it_runs_stays() {
    let scratch = Scratch::new().with_team("a.json");
    let edited_catalog = scratch.read("a.json").replace("team-luna-east-1", "mine");
    // The server makes the edit when the first request arrives.
    let catalog_path = scratch.path("a.json");
    let text_to_write = edited_catalog.clone();
    let first_request = Once::new();
    let server = StandIn::start(move |request| {
        first_request.call_once(|| std::fs::write(&catalog_path, &text_to_write).unwrap());
        Response::taking_three_efforts(request)
    });

    let ran = verify(&scratch, &server, "azure team-luna-east fresh --write --allow-breaking");

    // The new entry is all that Verify has written.
    assert_eq!(ran.status, 1);
    assert!(scratch.read("a.json").contains("\"fresh\""));
    scratch.run("remove a.json azure/fresh --allow-breaking");
    assert_eq!(scratch.read("a.json"), edited_catalog);
}

#[test]
fn nothing_is_sent_if_the_result_could_not_be_written() {
    let scratch = Scratch::new().with_team("a.json").with_team("locked.json");
    let server = StandIn::start(Response::accepted);
    let mut permissions = scratch.path("locked.json").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(scratch.path("locked.json"), permissions).unwrap();

    let read_only_catalog = "--catalog locked.json";
    let only_safe_without_journal = "--catalog a.json --only-safe";
    let missing_journal = "--catalog a.json --journal gone.db";
    for flags in [read_only_catalog, only_safe_without_journal, missing_journal] {
        let ran = run(&scratch, &format!("verify azure fern --url {} --write {flags}", server.url));

        assert_eq!(ran.status, 2, "{flags}");
        assert_eq!(server.connections(), 0, "{flags}");
    }
}

#[test]
fn an_entry_that_needs_store_off_holds_up_no_other() {
    let scratch = Scratch::new().with_team("a.json");
    let server = StandIn::start(|request| {
        if request.body["model"] == "private" && request.is_chained() {
            return Response::error(400, "Previous response cannot be used due to Zero Data Retention.");
        }
        Response::taking_three_efforts(request)
    });

    let report = verify(&scratch, &server, "openai private usual --write --format json").json();

    assert_eq!(report["models"][0]["model_parameters"], json!({"store": false}));
    let catalog = scratch.read("a.json");
    assert!(catalog.contains("\"usual\""));
    assert!(!catalog.contains("\"private\""));
}
