//! What Verify writes, and what other commands then make of it.

use std::sync::Once;

use serde_json::json;

use super::run;
use super::stand_in::{Request, Response, StandIn};
use crate::Scratch;

fn azure_list(deployments: &[(&str, &str)]) -> String {
    let row = |(name, base): &(&str, &str)| json!({"name": name, "properties": {"model": {"name": base}}});
    serde_json::Value::from_iter(deployments.iter().map(row)).to_string()
}

#[test]
fn verifys_own_entries_are_no_drift() {
    for has_project in [false, true] {
        let (scratch, server) = (Scratch::new().with_team("a.json"), StandIn::start(Response::three_levels));
        scratch.write("az.json", azure_list(&[("known", "gpt-6-luna"), ("unknown", "fern-2")]));
        if has_project {
            scratch.write("modelcap.toml", "inventories = ['az.json']");
        }
        assert_eq!(
            run(
                &scratch,
                &format!("verify azure known unknown --catalog a.json --write --url {}", server.url),
                None
            )
            .status,
            0
        );
        assert_eq!(scratch.run("import a.json az.json").status, 0);
    }
}

#[test]
fn what_was_seen_beats_the_table_and_its_row_makes_that_last() {
    let (scratch, server) = (Scratch::new().with_team("a.json"), StandIn::start(Response::three_levels));
    let verify = |flags: &str| {
        let command = format!("verify vllm fern --catalog a.json --format json --url {}{flags}", server.url);
        run(&scratch, &command, None)
    };
    let row = verify("").json()["model_row"].as_str().unwrap().to_owned();
    assert!(row.contains("keeps_responses = true") && !scratch.path("modelcap.toml").exists());

    let ran = verify(" --write");
    assert_eq!((ran.status, &ran.json()["written"]), (0, &json!(true)), "{}", ran.out);
    assert_eq!(scratch.read("modelcap.toml"), format!("version = 1\n\n{row}\n"));
    assert_eq!(
        (scratch.run("check a.json --deny-warnings").status, &verify("").json()["model_row"]),
        (0, &json!(null))
    );
    scratch.write("modelcap.toml", format!("{row}\n{row}"));
    assert_eq!(scratch.run("check a.json --deny-warnings").status, 0, "pasting it too does no harm");
    scratch.write("modelcap.toml", "");
    assert_eq!(scratch.run("check a.json --deny-warnings").status, 1, "the table says that vLLM keeps none");
}

#[test]
fn a_sync_keeps_what_verify_proved_until_the_deployment_moves() {
    let server = StandIn::start(|request| match request.is_responses() {
        true => Response::error(400, "No."),
        false => Response::levels(request, &["low", "medium", "high"]),
    });
    let scratch = Scratch::new();
    let project = "inventories = ['az.json']\n\n[[model]]\nname = 'azure/desk' # ours\nwhile_it_runs = 'o3'\n# cheap\nefforts = ['high'] # for now\n# usual\ndefault = 'high' # too\n";
    scratch.write("modelcap.toml", project);
    scratch.write("az.json", azure_list(&[("desk", "gpt-6-luna")]));
    let sync = || scratch.run("import a.json --write --sync --allow-breaking").status;
    assert_eq!(sync(), 0);
    let verify = format!("verify azure desk --catalog a.json --write --allow-breaking --url {}", server.url);
    assert_eq!(run(&scratch, &verify, None).status, 0);
    let (verified, project) = (scratch.read("a.json"), scratch.read("modelcap.toml"));
    assert_eq!(project.matches("[[model]]").count(), 1);
    for comment in ["# ours", "# cheap", "# for now", "# usual\n# default = 'high' # too"] {
        assert!(project.contains(comment), "{project}");
    }
    assert_eq!(
        (scratch.run("import a.json").status, sync(), scratch.read("a.json")),
        (0, 0, verified.clone())
    );

    // The server still has no Responses, which this model needs.
    scratch.write("az.json", azure_list(&[("desk", "gpt-6-astra")]));
    assert_eq!((sync(), scratch.run("import a.json").status, scratch.read("a.json")), (0, 1, verified));

    scratch.write("az.json", azure_list(&[("desk", "gpt-4o")]));
    assert_eq!((scratch.run("import a.json").status, sync()), (1, 0));
    assert!(!scratch.read("a.json").contains("desk"));
}

#[test]
fn an_effort_that_verify_saw_beyond_the_table_can_be_sent() {
    let server = StandIn::start(|request| Response::levels(request, &["low", "medium", "high", "xhigh"]));
    let scratch = Scratch::new();
    scratch.run("add a.json azure desk --base o3");
    run(&scratch, &format!("verify azure desk --catalog a.json --write --url {}", server.url), None);
    scratch.run("set a.json azure/desk --add-effort xhigh --allow-breaking");
    scratch.write("az.json", azure_list(&[("desk", "o3")]));
    assert_eq!(scratch.run("import a.json az.json").status, 0);
}

#[test]
fn verifying_a_deployment_that_moved_to_an_unknown_model_ends_its_review() {
    let (scratch, server) = (Scratch::new(), StandIn::start(Response::three_levels));
    scratch.write("modelcap.toml", "inventories = ['az.json']");
    scratch.write("az.json", azure_list(&[("desk", "gpt-6-luna")]));
    scratch.run("import a.json --write");
    scratch.write("az.json", azure_list(&[("desk", "fern-2")]));
    assert_eq!(scratch.run("import a.json").status, 1);
    let verify = format!("verify azure desk --catalog a.json --write --allow-breaking --url {}", server.url);
    assert_eq!((run(&scratch, &verify, None).status, scratch.run("import a.json").status), (0, 0));
}

#[test]
fn an_entry_that_depends_on_a_missing_answer_is_not_written() {
    let server = StandIn::start(|request| match request.effort() == "high" && request.has_tools() {
        true => Response::text(200, ""),
        false => Response::three_levels(request),
    });
    let scratch = Scratch::new().with_team("a.json");
    let before = scratch.read("a.json");
    let ran =
        run(&scratch, &format!("verify azure fern --catalog a.json --write --url {}", server.url), None);
    assert_eq!((ran.status, scratch.read("a.json")), (2, before));
}

#[test]
fn an_edit_that_is_made_while_it_runs_stays() {
    let scratch = Scratch::new().with_team("a.json");
    let edited = scratch.read("a.json").replace("team-luna-east-1", "mine");
    let (path, text, once) = (scratch.path("a.json"), edited.clone(), Once::new());
    let server = StandIn::start(move |request| {
        once.call_once(|| std::fs::write(&path, &text).unwrap());
        Response::three_levels(request)
    });
    let command = format!(
        "verify azure team-luna-east fresh --catalog a.json --write --allow-breaking --url {}",
        server.url
    );
    assert_eq!(run(&scratch, &command, None).status, 1);
    assert!(scratch.read("a.json").contains("\"fresh\""));
    scratch.run("remove a.json azure/fresh --allow-breaking");
    assert_eq!(scratch.read("a.json"), edited);
}

#[test]
fn nothing_is_sent_if_the_result_could_not_be_written() {
    let (scratch, server) =
        (Scratch::new().with_team("a.json").with_team("locked.json"), StandIn::start(Response::accepted));
    let mut permissions = scratch.path("locked.json").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(scratch.path("locked.json"), permissions).unwrap();
    for flags in ["locked.json", "a.json --only-safe", "a.json --journal gone.db"] {
        let ran =
            run(&scratch, &format!("verify azure fern --url {} --write --catalog {flags}", server.url), None);
        assert_eq!((ran.status, server.connections()), (2, 0), "{flags}");
    }
}

#[test]
fn an_entry_that_needs_store_off_holds_up_no_other() {
    let respond = |request: &Request| match request.body["model"].as_str().unwrap() {
        "private" if request.is_chained() => {
            Response::error(400, "Previous response cannot be used due to Zero Data Retention.")
        }
        _ => Response::three_levels(request),
    };
    let (scratch, server) = (Scratch::new().with_team("a.json"), StandIn::start(respond));
    let answer = run(
        &scratch,
        &format!("verify openai private usual --catalog a.json --write --format json --url {}", server.url),
        None,
    )
    .json();
    assert_eq!(answer["models"][0]["model_parameters"], json!({"store": false}));
    assert!(scratch.read("a.json").contains("\"usual\"") && !scratch.read("a.json").contains("\"private\""));
}
