//! The second turn, gateways, and many deployments in one run.

use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use super::run;
use super::stand_in::{Request, Response, StandIn};
use crate::Scratch;

const THREE: [&str; 3] = ["low", "medium", "high"];

/// Copies of Sol, which has three levels and tools on Responses.
fn fleet(names: &str) -> Scratch {
    let scratch = Scratch::new().with_team("a.json");
    assert_eq!(
        scratch
            .run(&format!("add a.json openai-compatible-model {names} --like azure/gpt-6-sol"))
            .status,
        0
    );
    scratch
}

fn verify(scratch: &Scratch, server: &StandIn, arguments: &str) -> (i32, Value) {
    let command = format!(
        "verify openai-compatible-model {arguments} --catalog a.json --format json --url {}",
        server.url
    );
    let ran = run(scratch, &command, None);
    (ran.status, ran.json())
}

#[test]
fn a_server_keeps_refuses_or_forgets_the_first_turn() {
    type Respond = fn(&Request) -> Option<Response>;
    let cases: [(Respond, i32, Value); 6] = [
        (|_| None, 0, json!("kept")),
        (
            |it| {
                it.is_chained()
                    .then(|| Response::error(400, "Previous response with id 'resp_1' not found."))
            },
            1,
            json!("refused"),
        ),
        (
            |it| {
                (it.body["store"] == true)
                    .then(|| Response::error(400, "Invalid input: expected false at store"))
            },
            1,
            json!("refused"),
        ),
        (|it| it.is_chained().then(|| Response::counting(it, 11)), 1, json!("forgotten")),
        (|it| it.is_chained().then(|| Response::counting(it, 0)), 2, Value::Null),
        (|it| it.is_chained().then(|| Response::error(500, "Oops")), 2, Value::Null),
    ];
    for (respond, expected, turn) in cases {
        let (scratch, server) = (
            fleet("one"),
            StandIn::start(move |it| respond(it).unwrap_or_else(|| Response::levels(it, &THREE))),
        );
        let (status, answer) = verify(&scratch, &server, "one");
        assert_eq!((status, &answer["second_turn"]), (expected, &turn), "{answer}");
        assert_eq!(answer["entry"]["tools_transport"] == "responses", expected != 1, "{answer}");
        let requests = server.requests();
        assert!((1..=2).contains(&requests.iter().filter(|it| it.body["store"] == true).count()));
        assert!(requests.iter().all(|it| it.body["stream"] == true));
        assert!(
            requests
                .iter()
                .filter(|it| it.is_chained())
                .all(|it| it.body["input"][0]["call_id"] == "call_1")
        );
    }
}

#[test]
fn a_claim_that_is_not_settled_is_no_pass() {
    let failing = |it: &Request| {
        if it.is_responses() { Response::error(500, "Oops") } else { Response::levels(it, &THREE) }
    };
    assert_eq!(verify(&fleet("one"), &StandIn::start(failing), "one").0, 2);
}

#[test]
fn a_thinking_budget_gets_room_and_an_overrun_counts_as_an_answer() {
    let cap = |it: &Request| {
        ["max_tokens", "max_completion_tokens", "max_output_tokens"]
            .iter()
            .find_map(|key| it.body[key].as_u64())
            .unwrap()
    };
    let claude = StandIn::start(move |it| match THREE.contains(&it.effort()) && cap(it) <= 4096 {
        true => Response::error(
            400,
            "AnthropicException - `max_tokens` must be greater than `thinking.budget_tokens`.",
        ),
        false => Response::levels(it, &THREE),
    });
    let overrunning = StandIn::start(move |it| {
        match it.effort() != "medium" && THREE.contains(&it.effort()) && cap(it) == 16 {
            true => Response::error(
                400,
                "Could not finish the message because max_tokens or model output limit was reached.",
            ),
            false => Response::levels(it, &THREE),
        }
    });
    for server in [&claude, &overrunning] {
        let (status, answer) = verify(&fleet("one"), server, "one");
        assert_eq!((status, &answer["second_turn"]), (0, &json!("kept")), "{answer}");
    }
    assert!(overrunning.requests().iter().all(|it| it.body["max_tokens"].is_null()));
}

#[test]
fn deployments_that_differ_behind_a_load_balancer_get_no_entry() {
    for deployments in [2, 3] {
        let turn = AtomicUsize::new(0);
        let server = StandIn::start(move |it| match turn.fetch_add(1, Ordering::SeqCst) % deployments {
            0 => Response::levels(it, &["low", "medium", "high", "xhigh", "max"]),
            _ => Response::levels(it, &THREE),
        });
        let (status, answer) = verify(&fleet("one"), &server, "one");
        assert!(
            status == 2 && answer["entry"].is_null() && answer["summary"].to_string().contains("contradict"),
            "{answer}"
        );
    }
}

#[test]
fn a_pattern_asks_right_entries_little_and_one_failure_loses_no_other_result() {
    let scratch = fleet("a-right a-down a-narrow a-plain");
    let server = StandIn::start(|it| match it.body["model"].as_str().unwrap() {
        "a-down" => Response::text(403, ""),
        "a-narrow" => Response::levels(it, &THREE[..2]),
        "a-plain" if !it.effort().is_empty() => {
            Response::error(400, "Unrecognized request argument supplied: reasoning_effort")
        }
        _ => Response::levels(it, &THREE),
    });
    let before = scratch.read("a.json");
    let (status, answer) = verify(&scratch, &server, "a-* fresh --write");
    let row = |it: &Value| json!([it["model"], it["fails"], it["entry"].is_object(), it["needs_no_entry"]]);
    let expected = json!([
        ["a-right", false, true, false],
        ["a-down", null, false, false],
        ["a-narrow", true, true, false],
        ["a-plain", true, false, true],
        ["fresh", false, true, false]
    ]);
    assert_eq!(
        (status, answer["models"].as_array().unwrap().iter().map(row).collect::<Value>()),
        (2, expected)
    );
    assert_eq!(server.requests().iter().filter(|it| it.body["model"] == "a-right").count(), 8);
    assert_eq!(
        (&answer["written"], scratch.read("a.json")),
        (&json!(false), before),
        "a digest would change"
    );

    assert_eq!(verify(&scratch, &server, "a-narrow fresh --write --allow-breaking").0, 0);
    let (status, answer) = verify(&scratch, &server, "a-narrow a-right fresh");
    assert_eq!((status, &answer["summary"]), (0, &json!("3 deployments: 3 proven.")));
}

#[test]
fn a_fleet_run_notices_a_deployment_that_takes_more() {
    let scratch = fleet("one two");
    scratch.run("set a.json openai-compatible-model/* --add-effort xhigh --map xhigh=high --allow-breaking");
    let server = StandIn::start(|it| match it.body["model"].as_str().unwrap() {
        "one" => Response::levels(it, &THREE),
        _ => Response::levels(it, &["low", "medium", "high", "xhigh"]),
    });
    let (status, answer) = verify(&scratch, &server, "one two");
    assert_eq!(
        json!([status, answer["models"][0]["also_takes"], answer["models"][1]["also_takes"]]),
        json!([0, [], ["xhigh"]])
    );
}
