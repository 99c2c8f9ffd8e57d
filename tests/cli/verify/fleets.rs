//! Verify against gateways, and on many deployments (a fleet) in one run.
//!
//! On Responses, Eigent's request after a tool call (the second turn) carries only the id of the first
//! response. So Verify also tests whether the server has kept the first turn.

use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use super::running::run;
use super::stand_in::{Request, Response, StandIn};
use crate::{Ran, Scratch};

const THREE_EFFORTS: [&str; 3] = ["low", "medium", "high"];

/// A folder whose catalog, `a.json`, has a copy of Sol's entry for each of these names. Sol has three
/// efforts, and tools on Responses.
fn fleet(names: &str) -> Scratch {
    let scratch = Scratch::new().with_team("a.json");
    let added = scratch.run(&format!("add a.json openai-compatible-model {names} --like azure/gpt-6-sol"));
    assert_eq!(added.status, 0);
    scratch
}

/// Verifies deployments of that catalog, with JSON as output.
fn verify(scratch: &Scratch, server: &StandIn, arguments: &str) -> Ran {
    let url = &server.url;
    run(
        scratch,
        &format!("verify openai-compatible-model {arguments} --catalog a.json --format json --url {url}"),
    )
}

fn verify_one_deployment(server: &StandIn) -> Ran {
    verify(&fleet("one"), server, "one")
}

fn requested_model(request: &Request) -> &str {
    request.body["model"].as_str().unwrap()
}

/// A server that takes three efforts, and answers each second turn with `respond`.
fn server_with_second_turn(respond: fn(&Request) -> Response) -> StandIn {
    StandIn::start(move |request| {
        if request.is_chained() {
            return respond(request);
        }
        Response::taking_efforts(request, &THREE_EFFORTS)
    })
}

/// What Verify makes of a server's second turn.
struct SecondTurn {
    status: i32,
    /// The report's `second_turn`, or `None` if that isn't settled.
    finding: Option<&'static str>,
    /// Whether the proposed entry still has tools on Responses.
    keeps_tools_on_responses: bool,
}

const KEPT: SecondTurn = SecondTurn { status: 0, finding: Some("kept"), keeps_tools_on_responses: true };
const REJECTED: SecondTurn =
    SecondTurn { status: 1, finding: Some("refused"), keeps_tools_on_responses: false };
const FORGOTTEN: SecondTurn =
    SecondTurn { status: 1, finding: Some("forgotten"), keeps_tools_on_responses: false };
const NOT_SETTLED: SecondTurn = SecondTurn { status: 2, finding: None, keeps_tools_on_responses: true };

#[track_caller]
fn assert_second_turn(server: &StandIn, expected: SecondTurn) {
    let ran = verify_one_deployment(server);

    let report = ran.json();
    let has_tools_on_responses = report["entry"]["tools_transport"] == "responses";
    assert_eq!(ran.status, expected.status, "{report}");
    assert_eq!(report["second_turn"], json!(expected.finding), "{report}");
    assert_eq!(has_tools_on_responses, expected.keeps_tools_on_responses, "{report}");

    let requests = server.requests();
    let stored_count = requests.iter().filter(|request| request.body["store"] == true).count();
    assert!((1..=2).contains(&stored_count), "{stored_count} requests were stored");
    for request in &requests {
        assert_eq!(request.body["stream"], true);
        if request.is_chained() {
            assert_eq!(
                request.body["input"][0]["call_id"], "call_1",
                "it answers the first turn's tool call"
            );
        }
    }
}

#[test]
fn a_server_keeps_rejects_or_forgets_the_first_turn() {
    let keeping = StandIn::start(|request| Response::taking_efforts(request, &THREE_EFFORTS));
    assert_second_turn(&keeping, KEPT);

    let not_finding =
        server_with_second_turn(|_| Response::error(400, "Previous response with id 'resp_1' not found."));
    assert_second_turn(&not_finding, REJECTED);

    let not_storing = StandIn::start(|request| {
        if request.body["store"] == true {
            return Response::error(400, "Invalid input: expected false at store");
        }
        Response::taking_efforts(request, &THREE_EFFORTS)
    });
    assert_second_turn(&not_storing, REJECTED);

    // The first turn has 70 input tokens, so a second turn with 11 can't include it.
    let forgetting = server_with_second_turn(|request| Response::counting(request, 11));
    assert_second_turn(&forgetting, FORGOTTEN);

    let not_counting = server_with_second_turn(|request| Response::counting(request, 0));
    assert_second_turn(&not_counting, NOT_SETTLED);

    let crashing = server_with_second_turn(|_| Response::error(500, "Oops"));
    assert_second_turn(&crashing, NOT_SETTLED);
}

#[test]
fn a_claim_that_is_not_settled_is_no_pass() {
    let server = StandIn::start(|request| {
        if request.is_responses() {
            return Response::error(500, "Oops");
        }
        Response::taking_efforts(request, &THREE_EFFORTS)
    });

    assert_eq!(verify_one_deployment(&server).status, 2);
}

/// The request's limit on output tokens, which can have three names.
fn output_limit(request: &Request) -> u64 {
    let names = ["max_tokens", "max_completion_tokens", "max_output_tokens"];
    names.iter().find_map(|name| request.body[name].as_u64()).unwrap()
}

/// A gateway that turns the effort into a thinking budget, which the output limit must exceed.
fn respond_as_gateway_to_claude(request: &Request) -> Response {
    if THREE_EFFORTS.contains(&request.effort()) && output_limit(request) <= 4096 {
        let message = "AnthropicException - `max_tokens` must be greater than `thinking.budget_tokens`.";
        return Response::error(400, message);
    }
    Response::taking_efforts(request, &THREE_EFFORTS)
}

/// A model that, at two of its efforts, thinks for longer than Verify's usual 16 tokens.
fn respond_by_overrunning(request: &Request) -> Response {
    if ["low", "high"].contains(&request.effort()) && output_limit(request) == 16 {
        let message = "Could not finish the message because max_tokens or model output limit was reached.";
        return Response::error(400, message);
    }
    Response::taking_efforts(request, &THREE_EFFORTS)
}

#[test]
fn a_thinking_budget_gets_room_and_an_overrun_counts_as_an_answer() {
    let claude = StandIn::start(respond_as_gateway_to_claude);
    let overrunning = StandIn::start(respond_by_overrunning);

    for server in [&claude, &overrunning] {
        let ran = verify_one_deployment(server);

        assert_eq!(ran.status, 0, "{}", ran.out);
        assert_eq!(ran.json()["second_turn"], "kept", "{}", ran.out);
    }

    // An overrun is no complaint about the limit's name, so the other name is never tried.
    assert!(
        overrunning
            .requests()
            .iter()
            .all(|request| request.body["max_tokens"].is_null())
    );
}

/// A load balancer that goes round its deployments. The first takes five efforts, and the others three.
fn load_balancer(deployment_count: usize) -> StandIn {
    let request_count = AtomicUsize::new(0);
    StandIn::start(move |request| match request_count.fetch_add(1, Ordering::SeqCst) % deployment_count {
        0 => Response::taking_efforts(request, &["low", "medium", "high", "xhigh", "max"]),
        _ => Response::taking_efforts(request, &THREE_EFFORTS),
    })
}

#[test]
fn deployments_that_differ_behind_a_load_balancer_get_no_entry() {
    for deployment_count in [2, 3] {
        let ran = verify_one_deployment(&load_balancer(deployment_count));

        let report = ran.json();
        assert_eq!(ran.status, 2, "{report}");
        assert_eq!(report["entry"], Value::Null, "{report}");
        assert!(report["summary"].to_string().contains("contradict"), "{report}");
    }
}

/// Answers for each deployment as its name says. Any other one takes the three efforts that Sol has.
fn respond_as_mixed_fleet(request: &Request) -> Response {
    match requested_model(request) {
        "a-down" => Response::text(403, ""),
        "a-narrow" => Response::taking_efforts(request, &["low", "medium"]),
        "a-plain" if !request.effort().is_empty() => {
            Response::error(400, "Unrecognized request argument supplied: reasoning_effort")
        }
        _ => Response::taking_efforts(request, &THREE_EFFORTS),
    }
}

/// The main findings about each deployment in a fleet's report.
fn findings(report: &Value) -> Value {
    let mut findings = Vec::new();
    for deployment in report["models"].as_array().unwrap() {
        findings.push(json!({
            "model": deployment["model"],
            "fails": deployment["fails"],
            "gets_entry": deployment["entry"].is_object(),
            "needs_no_entry": deployment["needs_no_entry"],
        }));
    }
    json!(findings)
}

#[test]
fn a_pattern_asks_right_entries_little_and_one_failure_loses_no_other_result() {
    let scratch = fleet("a-right a-down a-narrow a-plain");
    let server = StandIn::start(respond_as_mixed_fleet);
    let catalog_before = scratch.read("a.json");

    let ran = verify(&scratch, &server, "a-* fresh --write");

    let expected = json!([
        {"model": "a-right", "fails": false, "gets_entry": true, "needs_no_entry": false},
        {"model": "a-down", "fails": null, "gets_entry": false, "needs_no_entry": false},
        {"model": "a-narrow", "fails": true, "gets_entry": true, "needs_no_entry": false},
        {"model": "a-plain", "fails": true, "gets_entry": false, "needs_no_entry": true},
        {"model": "fresh", "fails": false, "gets_entry": true, "needs_no_entry": false},
    ]);
    assert_eq!(ran.status, 2);
    assert_eq!(findings(&ran.json()), expected);
    let requests = server.requests();
    assert_eq!(requests.iter().filter(|request| requested_model(request) == "a-right").count(), 8);

    // A digest would change, so the entries are written only with approval.
    assert_eq!(ran.json()["written"], false);
    assert_eq!(scratch.read("a.json"), catalog_before);
    assert_eq!(verify(&scratch, &server, "a-narrow fresh --write --allow-breaking").status, 0);

    let again = verify(&scratch, &server, "a-narrow a-right fresh");
    assert_eq!(again.status, 0);
    assert!(again.json()["summary"].to_string().contains("3 proven"), "{}", again.out);
}

#[test]
fn a_fleet_run_notices_a_deployment_that_takes_more() {
    let scratch = fleet("one two");
    scratch.run("set a.json openai-compatible-model/* --add-effort xhigh --map xhigh=high --allow-breaking");
    let server = StandIn::start(|request| match requested_model(request) {
        "one" => Response::taking_efforts(request, &THREE_EFFORTS),
        _ => Response::taking_efforts(request, &["low", "medium", "high", "xhigh"]),
    });

    let ran = verify(&scratch, &server, "one two");

    let report = ran.json();
    assert_eq!(ran.status, 0);
    assert_eq!(report["models"][0]["also_takes"], json!([]));
    assert_eq!(report["models"][1]["also_takes"], json!(["xhigh"]));
}
