//! Tests of how many requests Verify sends and how long it waits, when an endpoint complains of the cap on
//! the reply's length, limits the rate, or hangs.

use std::time::Duration;

use super::scripted::{accept_only, error, rate_limited, verify};
use crate::tools::verify::StopReason;
use crate::tools::verify::reply::NetworkFailure;
use crate::upstream::eigent::Effort::Low;
use crate::upstream::eigent::Transport::{Chat, Responses};

#[test]
fn a_complaint_about_the_cap_is_met_with_another_cap() {
    let verified = verify("openai", None, |request| match request.body.get("max_completion_tokens") {
        Some(_) => error(400, "Unrecognized request argument supplied: max_completion_tokens"),
        None => accept_only(request, &[Low]),
    });
    assert_eq!(verified.request_count, 26);
    assert_eq!(verified.report.fitting_entry.unwrap().default_transport, Chat);
}

#[test]
fn a_used_up_cap_counts_as_accepted_and_only_a_first_turn_is_asked_again() {
    const CAP_USED_UP: &str =
        "Could not finish the message because max_tokens or model output limit was reached.";

    // Only a request on Responses has `max_output_tokens`.
    let verified = verify("azure", None, |request| match request.body["max_output_tokens"].as_u64() {
        None => error(400, "The requested operation is unsupported."),
        Some(16) if request.effort == Some(Low) => error(400, CAP_USED_UP),
        Some(_) => accept_only(request, &[Low]),
    });
    assert!(verified.report.findings.is_proven_unavailable(Chat));
    assert_eq!(verified.request_count, 27);
    assert_eq!(verified.report.fitting_entry.unwrap().transports, [Responses]);
}

#[test]
fn a_short_rate_limit_is_waited_out_until_the_run_gives_up() {
    let verified = verify("openai", None, |_| rate_limited(Duration::from_secs(2)));
    assert_eq!(verified.report.findings.stopped, Some(StopReason::Fruitless));
    assert_eq!(verified.pauses_in_seconds, vec![2; verified.request_count - 1]);
}

#[test]
fn a_long_rate_limit_stops_the_run_at_once() {
    let verified = verify("openai", None, |_| rate_limited(Duration::from_secs(3600)));
    assert_eq!(verified.report.findings.stopped, Some(StopReason::LongWait { seconds: 3600 }));
    assert_eq!(verified.request_count, 1);
    assert!(verified.pauses_in_seconds.is_empty());
}

#[test]
fn an_endpoint_that_hangs_gets_one_request_on_each_transport() {
    let verified = verify("openai", None, |_| Err(NetworkFailure::Timeout));
    assert_eq!(verified.request_count, 2);
}

#[test]
fn a_transport_that_hangs_is_skipped_while_the_other_is_probed() {
    let verified = verify("openai", None, |request| match request.transport {
        Chat => accept_only(request, &[Low]),
        Responses => Err(NetworkFailure::Timeout),
    });
    assert_eq!(verified.request_count, 18);
    assert_eq!(verified.report.fitting_entry.unwrap().mapping.sent_efforts(), [Low]);
}
