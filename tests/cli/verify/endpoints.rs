//! What Verify learns from each kind of endpoint that works, through the real HTTP client. The model `fern`
//! has no entry. `gpt-6-luna` has a built-in one, with five efforts and with tools on Responses.

use serde_json::{Value, json};

use super::running::{KEY, run};
use super::stand_in::{Request, Response, StandIn};
use crate::{Ran, Scratch};

const ALL_EFFORTS: [&str; 5] = ["low", "medium", "high", "xhigh", "max"];

/// Verify promises to send one deployment no more than this.
const MAX_REQUESTS: usize = 30;

/// Runs `verify` against the server, with a key and the built-in catalog.
pub fn verify(server: &StandIn, arguments: &str) -> Ran {
    let ran = run(&Scratch::new(), &format!("verify {arguments} --url {} --key-env TEST_KEY", server.url));
    assert!(server.requests().len() <= MAX_REQUESTS);
    ran
}

/// The different results that the requests on one transport had, in alphabetical order.
pub fn results_on<'a>(report: &'a Value, transport: &str) -> Vec<&'a str> {
    let probes = report["probes"].as_array().unwrap();
    let mut results: Vec<_> = probes
        .iter()
        .filter(|probe| probe["transport"] == transport)
        .map(|probe| probe["result"].as_str().unwrap())
        .collect();
    results.sort();
    results.dedup();
    results
}

/// The efforts that an entry sends to the provider, from low to high.
fn sent_efforts(entry: &Value) -> Vec<&'static str> {
    let mapping = entry["provider_mapping"].as_object().unwrap();
    let is_sent = |effort: &&str| mapping.values().any(|sent| sent == effort);
    ALL_EFFORTS.into_iter().filter(is_sent).collect()
}

fn declared_transports(entry: &Value) -> Vec<&String> {
    entry["transport_parameters"].as_object().unwrap().keys().collect()
}

/// A server that takes every effort on Chat Completions, and answers all requests on Responses with this
/// error.
fn server_without_responses(status: u16, message: &'static str) -> StandIn {
    StandIn::start(move |request| {
        if request.is_responses() {
            return Response::error(status, message);
        }
        Response::taking_efforts(request, &ALL_EFFORTS)
    })
}

#[test]
fn three_efforts_with_tools_only_on_responses() {
    let server = StandIn::start(Response::taking_three_efforts);

    let ran = verify(&server, "openai fern --format json");

    let report = ran.json();
    let entry = &report["entry"];
    assert_eq!(ran.status, 0);
    assert_eq!(report["ignores_effort"], false);
    assert_eq!(sent_efforts(entry), ["low", "medium", "high"]);
    assert_eq!(declared_transports(entry), ["chat_completions", "responses"]);
    assert_eq!(entry["default_transport"], "chat_completions");
    assert_eq!(entry["tools_transport"], "responses");
    assert!(ran.err.contains("billed") && ran.err.contains("127.0.0.1"), "{}", ran.err);

    let requests = server.requests();
    assert_eq!(requests.iter().filter(|request| request.effort() == "nonsense").count(), 1);
    for request in &requests {
        assert_has_openais_form(request);
    }

    // With that entry in a catalog, a second run proposes the same. It is given no key, and sends none.
    let scratch = Scratch::new();
    scratch
        .write("fitted.json", json!({"schema_version": 1, "revision": "1", "models": [entry]}).to_string());
    let url = &server.url;
    let again = run(&scratch, &format!("verify openai fern --url {url} --catalog fitted.json --format json"));
    assert_eq!(again.status, 0, "{}", again.out);
    assert_eq!(&again.json()["entry"], entry);
    assert_eq!(server.requests().last().unwrap().header("authorization"), None);
}

/// Checks the key's header, the path, and that only a request on Responses says whether to store it.
fn assert_has_openais_form(request: &Request) {
    let expected_path = if request.is_responses() { "/responses" } else { "/chat/completions" };
    assert_eq!(request.header("authorization").unwrap(), format!("Bearer {KEY}"));
    assert_eq!(request.path, expected_path);
    assert_eq!(request.body["store"].is_boolean(), request.is_responses());
}

#[test]
fn a_catalog_that_claims_too_much_is_a_finding() {
    let ran = verify(&StandIn::start(Response::taking_three_efforts), "openai gpt-6-luna");
    assert_eq!(ran.status, 1);
    insta::assert_snapshot!("verify", ran.out);

    // The report for a pull request is headed by the model and the date, has the entry, and hides the host.
    let markdown =
        verify(&StandIn::start(Response::taking_three_efforts), "azure gpt-6-luna --format markdown").out;
    let heading = regex::Regex::new(r"^### azure/gpt-6-luna.* \d{4}-\d\d-\d\d\n").unwrap();
    assert!(heading.is_match(&markdown), "{markdown}");
    assert!(markdown.contains("```json"), "{markdown}");
    assert!(!markdown.contains("127.0.0.1"), "{markdown}");
}

#[test]
fn no_responses_at_all() {
    let server = StandIn::start(|request| {
        if request.is_responses() {
            return Response::text(404, "<html>Not Found</html>");
        }
        Response::taking_efforts(request, &ALL_EFFORTS)
    });

    let ran = verify(&server, "openai gpt-6-luna --format json");

    let report = ran.json();
    let entry = &report["entry"];
    assert_eq!(ran.status, 1);
    assert_eq!(results_on(&report, "responses"), ["refused"]);
    assert_eq!(sent_efforts(entry), ALL_EFFORTS);
    assert_eq!(declared_transports(entry), ["chat_completions"]);
    assert_eq!(entry["default_transport"], "chat_completions");
    assert_eq!(entry["tools_transport"], Value::Null);
}

#[test]
fn only_responses() {
    let server = StandIn::start(|request| {
        if request.is_responses() {
            return Response::taking_efforts(request, &["low", "medium", "high", "xhigh"]);
        }
        Response::error(404, "This model is only supported in v1/responses and not in v1/chat/completions.")
    });

    let report = verify(&server, "openai-compatible-model fern --format json").json();

    let entry = &report["entry"];
    assert_eq!(sent_efforts(entry), ["low", "medium", "high", "xhigh"]);
    assert_eq!(declared_transports(entry), ["responses"]);
    assert_eq!(entry["default_transport"], "responses");
    assert_eq!(entry["tools_transport"], Value::Null);
    assert_eq!(report["fails"], true, "without an entry, Eigent uses Chat Completions");
}

#[test]
fn an_azure_version_that_is_too_old() {
    let message = "Azure OpenAI Responses API is enabled only for api-version 2025-03-01-preview and later";
    let server = server_without_responses(400, message);

    let ran = verify(&server, "azure gpt-6-luna --api-version 2024-10-21 --format json");

    let report = ran.json();
    assert_eq!(ran.status, 1);
    assert_eq!(results_on(&report, "responses"), ["inconclusive"]);
    assert_eq!(report["entry"], Value::Null);
    assert!(report["notes"].to_string().contains("too old"), "{report:#}");

    let requests = server.requests();
    assert_eq!(requests[0].path, "/openai/deployments/gpt-6-luna/chat/completions?api-version=2024-10-21");
    assert_eq!(requests[1].path, "/openai/responses?api-version=2024-10-21");
    assert_eq!(requests[0].header("api-key").unwrap(), KEY);
    assert_eq!(requests[0].header("authorization").unwrap(), format!("Bearer {KEY}"));
}

#[test]
fn azures_bare_404_is_the_versions_fault_only_if_that_is_old() {
    let scratch = Scratch::new();
    let server = server_without_responses(404, "Resource not found");
    let command = format!("verify azure fern --url {} --format json", server.url);

    let old_version = run(&scratch, &format!("{command} --api-version 2025-01-01-preview")).json();
    let new_version = run(&scratch, &format!("{command} --api-version 2025-03-01")).json();

    assert_eq!(results_on(&old_version, "responses"), ["inconclusive"]);
    assert_eq!(results_on(&new_version, "responses"), ["refused"]);
}

#[test]
fn an_endpoint_that_accepts_anything_earns_no_entry() {
    let server = StandIn::start(Response::accepted);

    let ran = verify(&server, "ollama fern --format json");

    assert_eq!(ran.status, 0);
    assert_eq!(ran.json()["ignores_effort"], true);
    assert_eq!(ran.json()["entry"], Value::Null);
}

#[test]
fn a_model_that_takes_no_tools_fails_though_it_is_sent_no_effort() {
    let server = StandIn::start(|request| {
        if request.has_tools() {
            return Response::error(400, "fern does not support tools");
        }
        Response::taking_efforts(request, &ALL_EFFORTS)
    });

    let ran = verify(&server, "openai fern");

    assert_eq!(ran.status, 1);
    assert!(ran.out.contains("rejects tools"), "{}", ran.out);
}
