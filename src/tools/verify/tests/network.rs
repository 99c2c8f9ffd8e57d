//! Tests of the real HTTP client, against servers that the tests start on loopback.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::scripted::{plan, target};
use super::stand_in::{Response, StandIn};
use crate::system::installation::ProxyVariables;
use crate::tools::verify::http::HttpClient;
use crate::tools::verify::pace::Pace;
use crate::tools::verify::prober::probe_all;
use crate::tools::verify::reply::{NetworkFailure, ReplyMeaning};
use crate::tools::verify::{self, ApiKey, Findings, ProbePlan, StopReason};
use crate::upstream::eigent::{Catalog, Rules};

#[test]
fn another_machine_is_reached_through_the_proxy_which_never_sees_the_key() {
    let server = StandIn::start(Response::accepted);
    let proxy = StandIn::start(|_| Response::text(407, ""));

    // Loopback never goes through a proxy, so the server has to pass for another machine.
    let mut target = target("openai", &server.url.replace("http", "https")).unwrap();
    target.is_loopback = false;
    let mut variables = ProxyVariables::default();
    variables.set("https_proxy", &proxy.url, false);
    let plan = ProbePlan::new(target, &Catalog::default(), Rules::newest(), &variables);

    let key = ApiKey::new("hunter2").unwrap();
    let cancel = AtomicBool::new(false);
    let pace = Pace::new(&cancel);
    let mut client = HttpClient::new(&plan, Some(&key), &pace);
    let findings = probe_all(&plan, None, &mut client, &mut |_event| {});

    assert_eq!(findings.answers[0].meaning, ReplyMeaning::Failed(NetworkFailure::ProxyWantsPassword));
    assert_eq!(server.connections(), 0);

    let proxy_requests = proxy.requests();
    assert_eq!(proxy_requests.len(), 1);
    let tunnel_request = &proxy_requests[0];
    assert!(server.url.ends_with(&tunnel_request.path));
    assert!(!format!("{tunnel_request:?}").contains("hunter2"));
}

#[test]
fn cancel_ends_a_run_that_hangs() {
    // The server answers the first request, on Chat Completions. At the second it sets `cancel` and hangs.
    let cancel = Arc::new(AtomicBool::new(false));
    let servers_cancel = Arc::clone(&cancel);
    let server = StandIn::start(move |request| {
        if !request.is_responses() {
            return Response::accepted(request);
        }
        servers_cancel.store(true, Ordering::SeqCst);
        Response::Hang
    });
    let mut plan = plan("openai", &server.url, &Catalog::default());
    plan.timeout = Duration::from_secs(3600);

    let mut findings = Findings::default();
    verify::run(&[(plan, None)], &cancel, &mut |_index, event| findings.record(event));

    assert_eq!(findings.answers.len(), 1);
    assert_eq!(findings.stopped, Some(StopReason::Cancelled));
    assert_eq!(server.requests().len(), 2);
}
