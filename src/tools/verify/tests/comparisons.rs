//! Tests of the verdicts that come from comparing requests. The endpoints here reject requests in words that
//! name no cause, or give one bad answer among many good ones.

use serde_json::{Value, json};

use super::scripted::{Request, ScriptedReply, UP_TO_HIGH, error, full_entry, reply, verify};
use crate::tools::verify::NoFitReason;
use crate::tools::verify::overview::VerifyOutcome;
use crate::tools::verify::reply::NetworkFailure;
use crate::upstream::eigent::Transport::{Chat, Responses};
use crate::upstream::eigent::{Effort, Entry, Mapping};

/// An error message that names no cause.
const VAGUE_MESSAGE: &str = "Computer says no.";

fn reject_vaguely() -> ScriptedReply {
    error(400, VAGUE_MESSAGE)
}

/// Accepts any request. It keeps conversations, so a second turn has more input tokens than a first.
fn accept(request: &Request) -> ScriptedReply {
    let input_tokens = if request.is_second_turn() { 90 } else { 70 };
    reply(200, json!({"id": "r", "output": [], "usage": {"input_tokens": input_tokens}}))
}

/// The endpoint that most tests start from. It takes low, medium and high, and rejects the rest vaguely.
fn usual_endpoint(request: &Request) -> ScriptedReply {
    if request.is_within(&UP_TO_HIGH) { accept(request) } else { reject_vaguely() }
}

/// The entry that fits the usual endpoint.
fn usual_entry() -> Entry {
    Entry { mapping: Mapping::clamping_to(&UP_TO_HIGH), ..full_entry("azure") }
}

/// The usual endpoint, except that every request which meets `condition` gets `bad_reply`.
fn failing_when(
    mut condition: impl FnMut(&Request) -> bool,
    bad_reply: ScriptedReply,
) -> impl FnMut(&Request) -> ScriptedReply {
    move |request| if condition(request) { bad_reply.clone() } else { usual_endpoint(request) }
}

/// The usual endpoint, except that the request with this number, counted from 1, gets `bad_reply`.
fn failing_once(request_number: usize, bad_reply: ScriptedReply) -> impl FnMut(&Request) -> ScriptedReply {
    let mut request_count = 0;
    move |request| {
        request_count += 1;
        if request_count == request_number { bad_reply.clone() } else { usual_endpoint(request) }
    }
}

fn is_chat_with_tools(request: &Request) -> bool {
    request.has_tools && request.transport == Chat
}

#[test]
fn a_rejected_effort_is_clamped_whatever_the_words() {
    let report = verify("azure", Some(&full_entry("azure")), usual_endpoint).report;
    assert_eq!(report.tasks_fail(), Some(true));
    assert_eq!(report.fitting_entry, Some(usual_entry()));
}

#[test]
fn a_transport_that_rejects_the_plainest_request_is_missing() {
    for message in [VAGUE_MESSAGE, "Model not supported with Responses API."] {
        let endpoint = failing_when(|request| request.transport == Responses, error(400, message));
        let report = verify("azure", Some(&full_entry("azure")), endpoint).report;
        assert!(report.findings.is_proven_unavailable(Responses), "{message}");
        assert_eq!(report.tasks_fail(), Some(true), "{message}");
        assert_eq!(report.fitting_entry.unwrap().transports, [Chat]);
    }
}

#[test]
fn rejections_settle_nothing_without_an_accepted_request_to_compare_with() {
    let report = verify("azure", Some(&full_entry("azure")), |_| reject_vaguely()).report;
    assert_eq!(report.tasks_fail(), None);
    assert_eq!(report.fitting_entry, None);
}

#[test]
fn a_model_that_passes_only_without_an_effort_needs_no_entry() {
    for entry in [None, Some(&full_entry("azure"))] {
        let endpoint = failing_when(|request| !request.has_no_effort_field(), reject_vaguely());
        let report = verify("azure", entry, endpoint).report;
        assert!(report.needs_no_entry());
        assert!(!report.rejects_tools());
        // With an entry, Eigent sends the efforts that the model rejects.
        assert_eq!(report.tasks_fail(), Some(entry.is_some()));
    }
}

#[test]
fn without_an_entry_it_fails_if_what_eigent_sends_today_does() {
    let report = verify("azure", None, usual_endpoint).report;
    assert_eq!(report.tasks_fail(), Some(false));

    let tools_only_on_responses = failing_when(is_chat_with_tools, reject_vaguely());
    let report = verify("azure", None, tools_only_on_responses).report;
    assert_eq!(report.tasks_fail(), Some(true));
    assert_eq!(report.with_fitting_entry().tasks_fail(), Some(false));

    let no_tools_at_all = failing_when(|request| request.has_tools, reject_vaguely());
    let report = verify("azure", None, no_tools_at_all).report;
    assert_eq!(report.tasks_fail(), Some(true));
    assert!(report.rejects_tools());
    assert_eq!(report.fitting_entry, None);
}

/// A stream on Responses that fails with this error.
fn failed_stream(error: &Value) -> String {
    let event = json!({"type": "response.failed", "response": {"id": "r", "error": error}});
    format!("data: {event}\n\n")
}

/// Answers that a healthy endpoint may give once in a while.
fn occasional_bad_replies() -> Vec<ScriptedReply> {
    let rate_limit = json!({"code": "rate_limit_exceeded", "message": "Slow down."});
    let server_error = json!({"code": "server_error", "message": VAGUE_MESSAGE});
    let error_event = json!({"type": "error", "error": rate_limit});
    let reason_in_next_event =
        format!("{}event: error\ndata: {error_event}\n\n", failed_stream(&Value::Null));
    vec![
        reply(200, failed_stream(&rate_limit)),
        reply(200, failed_stream(&server_error)),
        reply(200, reason_in_next_event),
        error(400, "Previous response with id 'r' not found."),
        error(400, VAGUE_MESSAGE),
        error(500, VAGUE_MESSAGE),
    ]
}

#[test]
fn one_bad_answer_to_the_second_turn_is_waited_out() {
    let entry = usual_entry();
    for bad_reply in occasional_bad_replies() {
        let mut has_failed = false;
        let verified = verify("azure", Some(&entry), |request| {
            if request.is_second_turn() && !has_failed {
                has_failed = true;
                return bad_reply.clone();
            }
            usual_endpoint(request)
        });
        assert_eq!(verified.report.tasks_fail(), Some(false), "{bad_reply:?}");
        assert_eq!(verified.report.fitting_entry.as_ref(), Some(&entry), "{bad_reply:?}");
        assert_eq!(verified.pauses_in_seconds, [1], "{bad_reply:?}");
    }
}

#[test]
fn one_bad_answer_anywhere_may_leave_the_verdict_open_but_changes_no_entry() {
    let entry = usual_entry();
    for bad_reply in occasional_bad_replies() {
        for request_number in 1..=24 {
            let report =
                verify("azure", Some(&entry), failing_once(request_number, bad_reply.clone())).report;
            assert_ne!(report.tasks_fail(), Some(true), "request {request_number}: {bad_reply:?}");
            assert_eq!(report.changed_entry(), None, "request {request_number}: {bad_reply:?}");
        }
    }
}

#[test]
fn one_lost_answer_changes_no_new_entry() {
    let expected = verify("azure", None, usual_endpoint).report.fitting_entry;
    let cut_stream = reply(200, r#"data: {"choices":[],"prompt_filter_results":[]}"#);
    for lost in [Err(NetworkFailure::Broken), Err(NetworkFailure::Timeout), error(503, "Busy"), cut_stream] {
        // The first request is left out, because its answer decides whether the endpoint is there at all.
        for request_number in 2..=25 {
            let report = verify("azure", None, failing_once(request_number, lost.clone())).report;
            assert_eq!(report.fitting_entry, expected, "request {request_number}: {lost:?}");
        }
    }
}

#[test]
fn no_entry_rests_on_an_effort_that_never_got_an_answer() {
    for lost in [error(429, "Slow down"), Err(NetworkFailure::Broken), error(503, "Busy")] {
        let endpoint =
            failing_when(|request| request.has_tools && request.effort == Some(Effort::High), lost.clone());
        let report = verify("azure", None, endpoint).report;
        assert_eq!(report.no_fit, Some(NoFitReason::Unanswered), "{lost:?}");
        assert_eq!(report.outcome(), VerifyOutcome::NotSettled, "{lost:?}");
    }
}

#[test]
fn an_endpoint_that_starts_to_reject_everything_has_rejected_no_effort() {
    for accepted_count in 4..20 {
        let mut request_count = 0;
        let verified = verify("azure", Some(&full_entry("azure")), |request| {
            request_count += 1;
            if request_count <= accepted_count { accept(request) } else { reject_vaguely() }
        });
        assert_eq!(verified.report.changed_entry(), None, "after {accepted_count} requests");
    }
}

#[test]
fn a_key_that_may_use_only_chat_completions_gets_an_entry_there() {
    let endpoint = failing_when(|request| request.transport == Responses, error(403, VAGUE_MESSAGE));
    let report = verify("azure", Some(&full_entry("azure")), endpoint).report;
    assert_eq!(report.fitting_entry.unwrap().transports, [Chat]);
}

#[test]
fn a_first_turn_that_is_lost_for_good_is_replaced_by_another() {
    let mut first_turn_count = 0;
    let verified = verify("azure", None, |request| {
        if request.is_first_turn() {
            first_turn_count += 1;
        }
        if request.is_second_turn() && first_turn_count == 1 {
            return error(404, "Response with id r not found");
        }
        usual_endpoint(request)
    });

    let report = verified.report;
    assert_eq!(report.findings.keeps_responses(&report.plan), Some(true));
}

#[test]
fn a_model_that_needs_responses_on_a_server_that_keeps_none_gets_its_entry_with_store_off() {
    // Such a server rejects either the second turn, or storing the first.
    for is_rejected_turn in [Request::is_second_turn, Request::is_first_turn] {
        let endpoint = failing_when(
            |request| is_rejected_turn(request) || is_chat_with_tools(request),
            reject_vaguely(),
        );
        let report = verify("openai", None, endpoint).report;

        assert!(report.needs_store_off());
        assert!(report.conclusion().contains(r#""store": false"#));
        assert_eq!(report.tasks_fail(), Some(true));
        assert_eq!(report.fitting_entry.unwrap().transport_with_tools(), Responses);
    }
}
