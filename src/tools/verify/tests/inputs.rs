//! Tests of how Verify reads what it is given: the URL, the platform, the key, and a single reply.

use serde_json::json;

use super::scripted::{accept_only, full_entry, plan, reply, target, verify};
use crate::tools::verify::reply::ReplyMeaning;
use crate::tools::verify::{ApiKey, KeyError, TargetError};
use crate::upstream::eigent::{Catalog, Effort, Transport};

/// A chunk from the middle of a stream on Chat Completions.
const CHUNK: &str = r#"data: {"choices":[{"delta":{}}]}"#;

#[test]
fn plain_http_needs_loopback_and_a_url_must_be_unambiguous() {
    let loopback_urls =
        ["http://localhost:4000/v1", "HTTP://127.0.0.2", "http://[::1]:80/", "http://[::ffff:127.0.0.1]"];
    for url in loopback_urls {
        assert!(target("openai", url).unwrap().is_loopback, "{url}");
    }

    for (url, expected) in [
        ("http://localhost.host.invalid", TargetError::PlainHttp),
        ("http://127.0.0.1.host.invalid", TargetError::PlainHttp),
        ("http://localhost@host.invalid", TargetError::UrlExtras),
        ("https://host.invalid/v1?key=hunter2", TargetError::UrlExtras),
        ("http://host.invalid#@localhost", TargetError::UrlExtras),
        ("http://localhost\\.host.invalid", TargetError::Url),
        ("https://host.invalid/a b", TargetError::Url),
        ("https://host.invalid:99999", TargetError::Url),
        ("http://127.1", TargetError::Url),
        ("file:///etc", TargetError::Url),
        ("host.invalid", TargetError::Url),
    ] {
        assert_eq!(target("openai", url), Err(expected), "{url}");
    }
}

#[test]
fn an_unknown_platform_gets_a_suggestion() {
    let expected = TargetError::UnknownPlatform { nearest: Some("azure") };
    assert_eq!(target("Azure", "https://host.invalid"), Err(expected));
}

#[test]
fn only_the_clients_own_transports_are_tried() {
    // The client for gemini has no Responses.
    for (platform, probe_count) in [("azure", 23), ("llama.cpp", 23), ("gemini", 13)] {
        let plan = plan(platform, "https://localhost/v1", &Catalog::default());
        assert_eq!(plan.probes().len(), probe_count, "{platform}");
    }

    let old_entry = full_entry("gemini");
    let report = verify("gemini", Some(&old_entry), |request| accept_only(request, &Effort::ALL)).report;
    assert_eq!(report.tasks_fail(), Some(true));
    let entry = report.fitting_entry.unwrap();
    assert_eq!(entry.transports, [Transport::Chat]);
    assert_eq!(entry.tools_transport, None);
}

#[track_caller]
fn assert_success_means(body: &str, expected: ReplyMeaning) {
    assert_eq!(reply(200, body).unwrap().interpret().meaning, expected, "{body}");
}

#[test]
fn a_success_must_be_a_models_whole_answer() {
    let finished_chat = format!("{CHUNK}\r\n\r\ndata: [DONE]\r\n");
    assert_success_means(&finished_chat, ReplyMeaning::Accepted);
    let cut_by_cap = r#"data: {"type":"response.incomplete","response":{"error":null}}"#;
    assert_success_means(cut_by_cap, ReplyMeaning::Accepted);

    for body in [
        CHUNK,
        r#"data: {"choices":[],"prompt_filter_results":[]}"#,
        "data: {\"type\":\"response.created\",\"response\":{}}\n\ndata: [DONE]",
        r#"{"status":"ok"}"#,
        "<html>Sign in</html>",
    ] {
        assert_success_means(body, ReplyMeaning::NotFromModel);
    }
}

#[test]
fn an_error_inside_a_success_is_read() {
    let rejection = json!({
        "message": "Invalid value: 'max'. Supported values are: 'low', 'medium', and 'high'.",
        "param": "reasoning.effort",
    });
    let chat_event = json!({"error": rejection});
    let responses_event = json!({"type": "response.failed", "response": {"error": rejection}});
    for body in [
        format!("{CHUNK}\n\ndata: {chat_event}\n\ndata: [DONE]"),
        format!("event: x\ndata: {responses_event}"),
    ] {
        assert_success_means(&body, ReplyMeaning::EffortRejected);
    }

    for body in [
        r#"data: {"type":"error","message":"Overloaded"}"#,
        &format!("{CHUNK}\n\nevent: error\ndata: overloaded\n\ndata: [DONE]"),
        r#"{"object":"response","status":"failed"}"#,
    ] {
        assert_success_means(body, ReplyMeaning::ServerError);
    }

    let blames_request = r#"data: {"error":{"type":"invalid_request_error","message":"No."}}"#;
    assert_success_means(blames_request, ReplyMeaning::OtherComplaint);
}

#[test]
fn a_key_is_hidden_however_it_is_repeated() {
    let key = ApiKey::new(" plain/words+here\n").unwrap();
    let message =
        "Got 'PLAIN/WORDS+HERE', plain%2Fwords%2Bhere, plain\\/wo… and plai****here or ****here today";

    let masked = key.mask_in(message);
    assert!(!masked.to_lowercase().contains("plai"), "{masked}");
    assert!(!masked.contains("here"), "{masked}");
    assert!(masked.ends_with("today"), "{masked}");
    assert_eq!(format!("{key:?}"), "[masked]");
}

#[test]
fn a_key_has_no_space_in_it() {
    assert_eq!(ApiKey::new("two words").err(), Some(KeyError::Malformed));
}
