//! Endpoints that fail for reasons that have nothing to do with efforts, such as a wrong key or a rate limit.
//! Verify must draw no conclusion from them, give up early, and say what to check.

use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::Value;

use super::endpoints::{results_on, verify};
use super::running::KEY;
use super::stand_in::{Response, StandIn};

/// A response with one header, such as `Retry-After: 1`, and no body.
fn with_header(status: u16, header: &str) -> Response {
    Response::Whole(status, format!("{header}\r\n"), String::new())
}

#[test]
fn a_rate_limit_is_waited_out() {
    let request_count = AtomicUsize::new(0);
    let server = StandIn::start(move |request| match request_count.fetch_add(1, Ordering::SeqCst) {
        0 => with_header(429, "Retry-After: 1"),
        1 => with_header(503, "Retry-After: Wed, 21 Oct 2015 07:28:00 GMT"),
        _ => Response::taking_three_efforts(request),
    });

    let ran = verify(&server, "openai fern --format json");

    assert_eq!(server.requests().len(), 28);
    assert_eq!(ran.json()["probes"][0]["result"], "accepted");
    assert!(ran.err.contains(" 1 s"), "the wait is announced: {}", ran.err);
}

/// How Verify must give up on a server that always fails.
struct GivesUp {
    after_connections: usize,
    /// A word or two that tell this failure from the others in the report.
    mentioning: &'static str,
}

#[track_caller]
fn assert_learns_nothing(server: &StandIn, expected: GivesUp) {
    assert_learns_nothing_with_timeout(server, 60, expected);
}

#[track_caller]
fn assert_learns_nothing_with_timeout(server: &StandIn, timeout_seconds: u32, expected: GivesUp) {
    let ran = verify(server, &format!("openai gpt-6-luna --timeout {timeout_seconds} --format json"));

    let report = ran.json();
    assert_eq!(ran.status, 2);
    assert_eq!(server.connections(), expected.after_connections);
    assert_eq!(report["entry"], Value::Null);
    assert_eq!(results_on(&report, "chat_completions"), ["inconclusive"]);
    assert!(report["notes"].to_string().contains(expected.mentioning), "{report:#}");
    // No escape character from the server is passed on, either raw or as JSON spells it.
    assert!(!ran.out.contains('\u{1b}') && !ran.out.contains(r"\u001b"), "{report:#}");
}

#[test]
fn denied_access_teaches_nothing() {
    let wrong_key = StandIn::start(|_| Response::error(401, &format!("Wrong key {KEY}")));
    assert_learns_nothing(&wrong_key, GivesUp { after_connections: 1, mentioning: "denied" });

    let forbidden = StandIn::start(|_| Response::text(403, ""));
    assert_learns_nothing(&forbidden, GivesUp { after_connections: 1, mentioning: "denied" });
}

#[test]
fn a_rate_limit_that_lasts_teaches_nothing() {
    let always_limited = StandIn::start(|_| with_header(429, "Retry-After: 0"));
    assert_learns_nothing(&always_limited, GivesUp { after_connections: 14, mentioning: "rate limit" });

    let limited_for_a_day = StandIn::start(|_| with_header(429, "Retry-After: 86400"));
    assert_learns_nothing(&limited_for_a_day, GivesUp { after_connections: 1, mentioning: "86400" });
}

#[test]
fn a_redirect_teaches_nothing_and_is_not_followed() {
    let destination = StandIn::start(Response::accepted);
    let location = format!("Location: {}/", destination.url);
    let redirecting = StandIn::start(move |_| with_header(307, &location));

    assert_learns_nothing(&redirecting, GivesUp { after_connections: 2, mentioning: "redirect" });

    assert_eq!(destination.connections(), 0);
}

#[test]
fn a_reply_that_never_comes_or_never_ends_teaches_nothing() {
    let silent = StandIn::start(|_| Response::Hang);
    assert_learns_nothing_with_timeout(&silent, 1, GivesUp { after_connections: 2, mentioning: "timed out" });

    let endless = StandIn::start(|_| Response::Endless);
    assert_learns_nothing(&endless, GivesUp { after_connections: 2, mentioning: "1 MiB" });
}

#[test]
fn a_wrong_address_or_model_teaches_nothing() {
    let sign_in_page = StandIn::start(|_| Response::text(200, "<html>Sign in</html>"));
    assert_learns_nothing(&sign_in_page, GivesUp { after_connections: 2, mentioning: "web page" });

    let without_the_model = StandIn::start(|_| Response::error(404, "The model does not exist"));
    assert_learns_nothing(&without_the_model, GivesUp { after_connections: 6, mentioning: "its name" });
}

#[test]
fn a_server_error_teaches_nothing_and_is_quoted_safely() {
    // This message has the key, and the escape sequence that clears a terminal.
    let crashing = StandIn::start(|_| Response::error(500, &format!("Bad \u{1b}[2J {KEY}")));
    assert_learns_nothing(&crashing, GivesUp { after_connections: 6, mentioning: "Bad" });

    let stream_with_error = "data: {\"error\": {\"message\": \"Overloaded\"}}\n\ndata: [DONE]\n\n";
    let overloaded = StandIn::start(move |_| Response::text(200, stream_with_error));
    assert_learns_nothing(&overloaded, GivesUp { after_connections: 14, mentioning: "Overloaded" });
}
