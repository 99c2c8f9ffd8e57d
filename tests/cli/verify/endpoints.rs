//! Each kind of endpoint, through the real client.

use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use super::stand_in::{Request, Response, StandIn};
use super::{KEY, run};
use crate::{Ran, Scratch};

const FIVE: [&str; 5] = ["low", "medium", "high", "xhigh", "max"];

/// The built-in catalog has `gpt-6-luna`, with five levels and tools on Responses.
fn verify(server: &StandIn, arguments: &str) -> Ran {
    let ran =
        run(&Scratch::new(), &format!("verify {arguments} --url {} --key-env TEST_KEY", server.url), None);
    assert!(server.requests().len() <= 30);
    ran
}

fn results(ran: &Ran, transport: &str) -> Vec<String> {
    let json = ran.json();
    let probes = json["probes"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|probe| probe["transport"] == transport);
    let mut results: Vec<_> = probes.map(|probe| probe["result"].as_str().unwrap().to_owned()).collect();
    results.sort();
    results.dedup();
    results
}

fn shape(ran: &Ran) -> Value {
    let entry = &ran.json()["entry"];
    let transports: Vec<_> = entry["transport_parameters"].as_object().unwrap().keys().collect();
    let is_sent = |level: &&str| {
        entry["provider_mapping"]
            .as_object()
            .unwrap()
            .values()
            .any(|sent| sent == level)
    };
    json!([
        Vec::from_iter(FIVE.into_iter().filter(is_sent)),
        transports,
        entry["default_transport"],
        entry["tools_transport"]
    ])
}

#[test]
fn three_levels_with_tools_only_on_responses() {
    let server = StandIn::start(Response::three_levels);
    let ran = verify(&server, "openai fern --format json");
    assert_eq!((ran.status, &ran.json()["ignores_effort"]), (0, &json!(false)));
    assert_eq!(
        shape(&ran),
        json!([FIVE[..3], ["chat_completions", "responses"], "chat_completions", "responses"])
    );
    assert!(ran.err.contains("billed") && ran.err.contains("127.0.0.1"));
    let requests = server.requests();
    assert_eq!(requests.iter().filter(|request| request.effort() == "nonsense").count(), 1);
    for request in requests {
        assert_eq!(request.header("authorization"), Some(format!("Bearer {KEY}").as_str()));
        let path = if request.is_responses() { "/responses" } else { "/chat/completions" };
        assert_eq!(
            (request.path.as_str(), request.body["store"].is_boolean()),
            (path, request.is_responses())
        );
    }

    let scratch = Scratch::new();
    scratch.write(
        "fitted.json",
        json!({"schema_version": 1, "revision": "1", "models": [ran.json()["entry"]]}).to_string(),
    );
    let again =
        run(&scratch, &format!("verify openai fern --url {} --catalog fitted.json", server.url), None);
    assert!(again.status == 0 && again.out.contains("nothing changes"), "{}", again.out);
    assert_eq!(server.requests().last().unwrap().header("authorization"), None);
}

#[test]
fn a_catalog_that_claims_too_much_is_a_finding() {
    let ran = verify(&StandIn::start(Response::three_levels), "openai gpt-6-luna");
    assert_eq!(ran.status, 1);
    insta::assert_snapshot!("verify", ran.out);
    let markdown = verify(&StandIn::start(Response::three_levels), "azure gpt-6-luna --format markdown").out;
    let heading = regex::Regex::new(r"^### azure/gpt-6-luna, asked on \d{4}-\d\d-\d\d\n").unwrap();
    assert!(
        heading.is_match(&markdown) && markdown.contains("```json") && !markdown.contains("127.0.0.1"),
        "{markdown}"
    );
}

#[test]
fn no_responses_at_all() {
    let server = StandIn::start(|request| {
        if request.is_responses() {
            Response::text(404, "<html>Not Found</html>")
        } else {
            Response::levels(request, &FIVE)
        }
    });
    let ran = verify(&server, "openai gpt-6-luna --format json");
    assert_eq!((ran.status, results(&ran, "responses")), (1, vec!["refused".to_owned()]));
    assert_eq!(shape(&ran), json!([FIVE, ["chat_completions"], "chat_completions", null]));
}

#[test]
fn only_responses() {
    let server = StandIn::start(|request| match request.is_responses() {
        true => Response::levels(request, &FIVE[..4]),
        false => Response::error(
            404,
            "This model is only supported in v1/responses and not in v1/chat/completions.",
        ),
    });
    let ran = verify(&server, "openai-compatible-model fern --format json");
    assert_eq!(shape(&ran), json!([FIVE[..4], ["responses"], "responses", null]));
    assert!(ran.out.contains("so tasks fail"));
}

#[test]
fn an_azure_version_that_is_too_old() {
    let server = StandIn::start(|request| match request.is_responses() {
        true => Response::error(
            400,
            "Azure OpenAI Responses API is enabled only for api-version 2025-03-01-preview and later",
        ),
        false => Response::levels(request, &FIVE),
    });
    let ran = verify(&server, "azure gpt-6-luna --api-version 2024-10-21 --format json");
    assert_eq!(
        (ran.status, results(&ran, "responses"), &ran.json()["entry"]),
        (1, vec!["inconclusive".to_owned()], &Value::Null)
    );
    assert!(ran.out.contains("API version is too old"));
    let requests = server.requests();
    assert_eq!(requests[0].path, "/openai/deployments/gpt-6-luna/chat/completions?api-version=2024-10-21");
    assert_eq!(requests[1].path, "/openai/responses?api-version=2024-10-21");
    assert_eq!(
        (requests[0].header("api-key"), requests[0].header("authorization")),
        (Some(KEY), Some(&*format!("Bearer {KEY}")))
    );
}

#[test]
fn azures_bare_404_is_the_versions_fault_only_if_that_is_old() {
    let server = StandIn::start(|request| match request.is_responses() {
        true => Response::error(404, "Resource not found"),
        false => Response::levels(request, &FIVE),
    });
    let command =
        |version| format!("verify azure fern --url {} --api-version {version} --format json", server.url);
    for (version, result) in [("2025-01-01-preview", "inconclusive"), ("2025-03-01", "refused")] {
        assert_eq!(results(&run(&Scratch::new(), &command(version), None), "responses"), [result]);
    }
}

#[test]
fn one_that_accepts_anything_earns_no_levels() {
    let ran = verify(&StandIn::start(Response::accepted), "ollama fern --format json");
    assert_eq!(
        (ran.status, &ran.json()["ignores_effort"], &ran.json()["entry"]),
        (0, &json!(true), &Value::Null)
    );
}

#[test]
fn a_rate_limit_is_waited_out() {
    let count = AtomicUsize::new(0);
    let server = StandIn::start(move |request| match count.fetch_add(1, Ordering::SeqCst) {
        0 => Response::Whole(429, "Retry-After: 1\r\n".into(), String::new()),
        1 => Response::Whole(503, "Retry-After: Wed, 21 Oct 2015 07:28:00 GMT\r\n".into(), String::new()),
        _ => Response::three_levels(request),
    });
    let ran = verify(&server, "openai fern --format json");
    assert_eq!((server.requests().len(), &ran.json()["probes"][0]["result"]), (28, &json!("accepted")));
    assert!(ran.err.contains("waiting 1 s"));
}

#[test]
fn failures_teach_nothing_and_say_what_to_check() {
    let elsewhere = StandIn::start(Response::accepted);
    let location = format!("Location: {}/\r\n", elsewhere.url);
    type Respond = Box<dyn Fn(&Request) -> Response + Send + Sync>;
    let cases: [(Respond, usize, &str); 11] = [
        (Box::new(|_| Response::error(401, &format!("Wrong key {KEY}"))), 1, "Access was denied"),
        (Box::new(|_| Response::text(403, "")), 1, "Access was denied"),
        (Box::new(|_| Response::Whole(429, "Retry-After: 0\r\n".into(), String::new())), 14, "rate limit"),
        (Box::new(|_| Response::Whole(429, "Retry-After: 86400\r\n".into(), String::new())), 1, "86400 s"),
        (Box::new(move |_| Response::Whole(307, location.clone(), String::new())), 2, "redirect"),
        (Box::new(|_| Response::Hang), 2, "timed out"),
        (Box::new(|_| Response::text(200, "<html>Sign in</html>")), 2, "web page"),
        (Box::new(|_| Response::Endless), 2, "1 MiB"),
        (Box::new(|_| Response::error(404, "The model does not exist")), 6, "Check its name"),
        (Box::new(|_| Response::error(500, &format!("Bad \u{1b}[2J {KEY}"))), 6, "It said: Bad"),
        (
            Box::new(|_| {
                Response::text(200, "data: {\"error\": {\"message\": \"Overloaded\"}}\n\ndata: [DONE]\n\n")
            }),
            14,
            "Overloaded",
        ),
    ];
    for (respond, requests, words) in cases {
        let server = StandIn::start(respond);
        let timeout = if words == "timed out" { 1 } else { 60 };
        let ran = verify(&server, &format!("openai gpt-6-luna --timeout {timeout} --format json"));
        assert_eq!(
            (ran.status, server.connections(), &ran.json()["entry"]),
            (2, requests, &Value::Null),
            "{words}"
        );
        assert_eq!(results(&ran, "chat_completions"), ["inconclusive"]);
        assert!(ran.out.contains(words) && !ran.out.contains('\u{1b}'), "{words}: {}", ran.out);
    }
    assert_eq!(elsewhere.connections(), 0);
}

#[test]
fn https_never_falls_back_to_plain_text() {
    let server = StandIn::start(Response::accepted);
    let ran = run(
        &Scratch::new(),
        &format!("verify openai fern --url {}", server.url.replace("http", "https")),
        None,
    );
    assert!(ran.status == 2 && server.requests().is_empty() && ran.out.contains("Check"), "{}", ran.out);
}

#[test]
fn loopback_never_goes_through_a_proxy() {
    let (server, proxy) =
        (StandIn::start(Response::three_levels), StandIn::start(|_| Response::text(407, "")));
    let ran = run(&Scratch::new(), &format!("verify openai fern --url {}", server.url), Some(&proxy));
    assert_eq!((ran.status, proxy.connections()), (0, 0));
}

#[test]
fn a_model_that_takes_no_tools_fails_though_it_is_sent_no_effort() {
    let server = StandIn::start(|request| match request.has_tools() {
        true => Response::error(400, "fern does not support tools"),
        false => Response::levels(request, &FIVE),
    });
    let ran = verify(&server, "openai fern");
    assert!(ran.status == 1 && ran.out.contains("rejects tools"), "{}", ran.out);
}
