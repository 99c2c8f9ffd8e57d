//! Targets, replies and whole runs, against endpoints that are plain functions.

#[cfg(feature = "verify")]
#[allow(dead_code, reason = "each kind of test uses a part of it")]
pub mod stand_in;

mod experiments;

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::plan::MAX_REQUESTS;
use super::reply::{NetworkFailure, Reply, ReplyMeaning};
use super::run::{Cancelled, Connection, probe_all};
use super::*;
use crate::system::installation::ProxyVariables;
use crate::upstream::camel::Address;
use crate::upstream::eigent::Effort::{self, *};
use crate::upstream::eigent::Transport::{self, Chat, Responses};
use crate::upstream::eigent::{Catalog, Entry, Mapping, Rules};
use crate::upstream::models::Models;

fn target(platform: &str, url: &str) -> Result<Target, TargetError> {
    Target::new(&TypedTarget {
        platform: platform.into(),
        model: "fern".into(),
        url: url.into(),
        ..TypedTarget::default()
    })
}

fn plan_for(target: Target, catalog: &Catalog) -> ProbePlan {
    ProbePlan::new(target, catalog, Rules::newest(), &ProxyVariables::default())
}

fn plan(platform: &str, catalog: &Catalog) -> ProbePlan {
    plan_for(target(platform, "https://localhost/v1").unwrap(), catalog)
}

struct Asked {
    transport: Transport,
    tools: bool,
    effort: Option<Effort>,
    body: Value,
}

impl Asked {
    fn has_no_effort(&self) -> bool {
        self.body.get("reasoning_effort").or(self.body.get("reasoning")).is_none()
    }
}

struct Scripted<F> {
    respond: F,
    requests: usize,
    waits: Vec<u64>,
}

impl<F: FnMut(&Asked) -> Result<Reply, NetworkFailure>> Connection for Scripted<F> {
    fn post(&mut self, address: &Address, body: String) -> Result<Result<Reply, NetworkFailure>, Cancelled> {
        self.requests += 1;
        let body: Value = serde_json::from_str(&body).unwrap();
        let effort = body["reasoning_effort"]
            .as_str()
            .or(body["reasoning"]["effort"].as_str())
            .and_then(Effort::parse);
        let transport = if address.url.contains("/responses") { Responses } else { Chat };
        Ok((self.respond)(&Asked { transport, tools: body.get("tools").is_some(), effort, body }))
    }

    fn pause(&mut self, time: Duration) {
        self.waits.push(time.as_secs());
    }

    fn wait(&mut self, time: Duration) -> Result<(), Cancelled> {
        self.pause(time);
        Ok(())
    }
}

struct Ran {
    report: VerifyReport,
    requests: usize,
    waits: Vec<u64>,
}

fn ask(
    platform: &str,
    entry: Option<&Entry>,
    respond: impl FnMut(&Asked) -> Result<Reply, NetworkFailure>,
) -> Ran {
    let catalog = Catalog::new("1".into(), entry.cloned().map(Arc::new));
    let (plan, mut line) = (plan(platform, &catalog), Scripted { respond, requests: 0, waits: Vec::new() });
    let mut copy = Findings::default();
    let findings = probe_all(&plan, None, &mut line, &mut |event| copy.record(event));
    assert!(copy == findings && line.requests <= MAX_REQUESTS);
    Ran {
        report: VerifyReport::new(&plan, &findings, &catalog, Rules::newest(), Models::built_in()),
        requests: line.requests,
        waits: line.waits,
    }
}

fn reply(status: u16, body: impl ToString) -> Result<Reply, NetworkFailure> {
    Ok(Reply { status, retry_after: None, body: body.to_string() })
}

fn error(status: u16, message: &str) -> Result<Reply, NetworkFailure> {
    reply(status, json!({"error": {"message": message}}))
}

fn takes(asked: &Asked, levels: &[Effort]) -> Result<Reply, NetworkFailure> {
    if asked.has_no_effort() || asked.effort.is_some_and(|effort| levels.contains(&effort)) {
        return reply(200, json!({"choices": []}));
    }
    error(
        400,
        &format!(
            "This model does not support effort level '{}'. Supported levels: high.",
            asked.effort.map_or("nonsense", Effort::as_str)
        ),
    )
}

/// Five levels on Chat Completions, with tools on Responses.
fn full(platform: &str) -> Entry {
    Rules::newest().built_in().entries()[0].renamed(platform, "fern")
}

#[test]
fn plain_http_needs_loopback_and_a_url_must_be_unambiguous() {
    for url in
        ["http://localhost:4000/v1", "HTTP://127.0.0.2", "http://[::1]:80/", "http://[::ffff:127.0.0.1]"]
    {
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
fn only_the_clients_own_transports_are_tried() {
    assert_eq!(
        ["azure", "llama.cpp", "gemini"].map(|platform| plan(platform, &Catalog::default()).probes().len()),
        [23, 23, 13]
    );
    assert_eq!(
        target("Azure", "https://host.invalid"),
        Err(TargetError::UnknownPlatform { nearest: Some("azure") })
    );
    let ran = ask("gemini", Some(&full("gemini")), |asked| takes(asked, &Effort::ALL));
    assert_eq!(ran.report.fails(), Some(true));
    let entry = ran.report.entry.unwrap();
    assert_eq!((entry.transports, entry.tools_transport), (vec![Chat], None));
}

#[test]
fn a_success_must_be_a_models_whole_answer() {
    let refusal = "Invalid value: 'max'. Supported values are: 'low', 'medium', and 'high'.";
    let refusal = json!({"message": refusal, "param": "reasoning.effort"});
    let chunk = r#"data: {"choices":[{"delta":{}}]}"#;
    for (body, expected) in [
        (format!("{chunk}\r\n\r\ndata: [DONE]\r\n"), ReplyMeaning::Accepted),
        (r#"data: {"type":"response.incomplete","response":{"error":null}}"#.into(), ReplyMeaning::Accepted),
        (
            format!("{chunk}\n\ndata: {}\n\ndata: [DONE]", json!({"error": refusal})),
            ReplyMeaning::EffortRefused,
        ),
        (
            format!("event: x\ndata: {}", json!({"type": "response.failed", "response": {"error": refusal}})),
            ReplyMeaning::EffortRefused,
        ),
        (r#"data: {"type":"error","message":"Overloaded"}"#.into(), ReplyMeaning::ServerError),
        (format!("{chunk}\n\nevent: error\ndata: overloaded\n\ndata: [DONE]"), ReplyMeaning::ServerError),
        (r#"{"object":"response","status":"failed"}"#.into(), ReplyMeaning::ServerError),
        (chunk.into(), ReplyMeaning::NoAnswer),
        (r#"data: {"choices":[],"prompt_filter_results":[]}"#.into(), ReplyMeaning::NoAnswer),
        (
            r#"data: {"error":{"type":"invalid_request_error","message":"No."}}"#.into(),
            ReplyMeaning::OtherComplaint,
        ),
        (
            "data: {\"type\":\"response.created\",\"response\":{}}\n\ndata: [DONE]".into(),
            ReplyMeaning::NoAnswer,
        ),
        (r#"{"status":"ok"}"#.into(), ReplyMeaning::NoAnswer),
        ("<html>Sign in</html>".into(), ReplyMeaning::NoAnswer),
    ] {
        assert_eq!(reply(200, &body).unwrap().read().0, expected, "{body}");
    }
}

#[test]
fn a_key_is_hidden_however_it_is_repeated() {
    let key = ApiKey::new(" plain/words+here\n").unwrap();
    let said = "Got 'PLAIN/WORDS+HERE', plain%2Fwords%2Bhere, plain\\/wo… and plai****here or ****here today";
    let scrubbed = key.scrub(said);
    assert!(
        !scrubbed.to_lowercase().contains("plai")
            && !scrubbed.contains("here")
            && scrubbed.ends_with("today"),
        "{scrubbed}"
    );
    assert_eq!(
        (format!("{key:?}"), ApiKey::new("two words").err()),
        ("[masked]".to_owned(), Some(KeyError::Malformed))
    );
}

#[test]
fn an_entry_that_agrees_is_left_as_it_is() {
    let mut entry = Entry { efforts: vec![Max, Low, Medium, High, Xhigh], ..full("openai") };
    entry.mapping = [(Low, Low), (Medium, Medium), (High, High), (Xhigh, High), (Max, High)]
        .into_iter()
        .collect();
    let report = ask("openai", Some(&entry), |asked| takes(asked, &[Low, Medium, High])).report;
    assert_eq!((report.fails(), report.change(), report.entry.clone()), (Some(false), None, Some(entry)));
}

#[test]
fn a_level_that_only_responses_takes_moves_the_default_there() {
    let levels =
        |asked: &Asked| takes(asked, if asked.transport == Chat { &Effort::ALL[..4] } else { &Effort::ALL });
    let report = ask("openai", Some(&full("openai")), levels).report;
    assert_eq!(report.headline(), "The endpoint rejects what Eigent would send: max on Chat Completions.");
    assert_eq!(report.entry, Some(Entry { default_transport: Responses, ..full("openai") }));
}

#[test]
fn an_inconclusive_level_is_neither_added_nor_taken_away() {
    let respond = |asked: &Asked| {
        if asked.effort == Some(Xhigh) { error(500, "Oops") } else { takes(asked, &Effort::ALL[..4]) }
    };
    let efforts = |entry| ask("openai", entry, respond).report.entry.unwrap().mapping.sent_levels();
    assert_eq!(efforts(None), [Low, Medium, High]);
    assert_eq!(efforts(Some(&full("openai"))), [Low, Medium, High, Xhigh]);
}

#[test]
fn the_nonsense_effort_goes_where_nothing_was_refused() {
    let respond = |asked: &Asked| {
        if asked.transport == Chat { takes(asked, &[Low, High]) } else { reply(200, json!({"output": []})) }
    };
    let report = ask("openai", None, respond).report;
    assert_eq!(
        report.findings.nonsense().unwrap().probe.column,
        ProbeColumn { transport: Responses, tools: true }
    );
    let entry = report.entry.unwrap();
    assert_eq!(
        (
            report.findings.ignores_effort(),
            entry.mapping.sent_levels(),
            entry.default_effort,
            entry.transports
        ),
        (true, vec![Low, High], Low, vec![Chat])
    );

    let unclear = |asked: &Asked| {
        if asked.effort.is_none() { Err(NetworkFailure::Timeout) } else { takes(asked, &Effort::ALL) }
    };
    assert_eq!(ask("openai", None, unclear).report.entry, None);
}

#[test]
fn a_complaint_about_the_cap_is_met_with_another_cap() {
    let ran = ask("openai", None, |asked| match asked.body.get("max_completion_tokens") {
        Some(_) => error(400, "Unrecognized request argument supplied: max_completion_tokens"),
        None => takes(asked, &[Low]),
    });
    assert_eq!((ran.requests, ran.report.entry.unwrap().default_transport), (26, Chat));
}

#[test]
fn an_overrun_shows_the_level_and_only_a_first_turn_is_asked_again() {
    let ran = ask("azure", None, |asked| match asked.body["max_output_tokens"].as_u64() {
        None => error(400, "The requested operation is unsupported."),
        Some(16) if asked.effort == Some(Low) => {
            error(400, "Could not finish the message because max_tokens or model output limit was reached.")
        }
        Some(_) => takes(asked, &[Low]),
    });
    assert!(ran.report.findings.lacks(Chat));
    assert_eq!((ran.requests, ran.report.entry.unwrap().transports), (27, vec![Responses]));
}

#[test]
fn waiting_and_hanging_are_bounded() {
    let limited = |seconds| {
        move |_: &Asked| {
            Ok(Reply { status: 429, retry_after: Some(Duration::from_secs(seconds)), body: String::new() })
        }
    };
    let ran = ask("openai", None, limited(2));
    assert_eq!((ran.report.findings.stopped, ran.waits), (Some(Stop::Fruitless), vec![2; ran.requests - 1]));
    let ran = ask("openai", None, limited(3600));
    assert_eq!(
        (ran.report.findings.stopped, ran.requests, ran.waits),
        (Some(Stop::LongWait { seconds: 3600 }), 1, vec![])
    );
    assert_eq!(ask("openai", None, |_| Err(NetworkFailure::Timeout)).requests, 2);
    let ran = ask("openai", None, |asked| {
        if asked.transport == Chat { takes(asked, &[Low]) } else { Err(NetworkFailure::Timeout) }
    });
    assert_eq!((ran.requests, ran.report.entry.unwrap().mapping.sent_levels()), (18, vec![Low]));
}

#[test]
fn whatever_the_endpoint_says_the_entry_is_valid_and_sends_nothing_refused() {
    for seed in crate::cases(150) {
        let mut random = fastrand::Rng::with_seed(seed);
        let old = random.bool().then(|| {
            let mapping: Mapping = Effort::ALL
                .into_iter()
                .map(|effort| (effort, Effort::ALL[random.usize(..5)]))
                .collect();
            Entry { mapping, tools_transport: random.bool().then_some(Responses), ..full("azure") }
        });
        let report = ask("azure", old.as_ref(), |asked| match random.u8(..12) {
            0 => error(500, "Oops"),
            1 => Ok(Reply { status: 429, retry_after: Some(Duration::ZERO), body: String::new() }),
            2 if asked.tools => error(404, "Not found"),
            3..6 => takes(asked, &[]),
            _ => takes(asked, &Effort::ALL),
        })
        .report;
        let Some(entry) = &report.entry else { continue };
        assert_eq!(Entry::from_value(&entry.to_value()).as_ref(), Some(entry), "{seed}");
        let fitted = Catalog::new("1".into(), [Arc::new(entry.clone())]);
        assert_eq!(
            VerifyReport::new(&report.plan, &report.findings, &fitted, Rules::newest(), Models::built_in())
                .conflicts(),
            [],
            "{seed}"
        );
    }
}

#[cfg(feature = "verify")]
#[test]
fn another_machine_is_reached_through_the_proxy_which_never_sees_the_key() {
    use stand_in::{Response, StandIn};
    let (server, proxy) = (StandIn::start(Response::accepted), StandIn::start(|_| Response::text(407, "")));
    let mut target = target("openai", &server.url.replace("http", "https")).unwrap();
    target.is_loopback = false;
    let mut variables = ProxyVariables::default();
    variables.set("https_proxy", &proxy.url, false);
    let plan = ProbePlan::new(target, &Catalog::default(), Rules::newest(), &variables);
    let (key, cancel) = (ApiKey::new("hunter2").ok(), false.into());
    let pace = pace::Pace::new(&cancel);
    let mut client = http::HttpClient::new(&plan, key.as_ref(), &pace);
    let findings = probe_all(&plan, None, &mut client, &mut drop);
    assert_eq!(
        (findings.answers[0].reading, server.connections()),
        (ReplyMeaning::Failed(NetworkFailure::ProxyWantsPassword), 0)
    );
    let [asked] = &proxy.requests()[..] else { panic!("not one request") };
    assert!(server.url.ends_with(&asked.path) && !format!("{asked:?}").contains("hunter2"));
}

#[cfg(feature = "verify")]
#[test]
fn cancel_ends_a_run_that_hangs() {
    use std::sync::atomic::{AtomicBool, Ordering};

    use stand_in::{Response, StandIn};
    let cancel = Arc::new(AtomicBool::new(false));
    let server = StandIn::start({
        let cancel = cancel.clone();
        move |request| {
            cancel.store(request.is_responses(), Ordering::SeqCst);
            if request.is_responses() { Response::Hang } else { Response::accepted(request) }
        }
    });
    let plan = ProbePlan {
        timeout: Duration::from_secs(3600),
        ..plan_for(target("openai", &server.url).unwrap(), &Catalog::default())
    };
    let mut findings = Findings::default();
    run(&[(plan, None)], &cancel, &mut |_, event| findings.record(event));
    assert_eq!(
        (findings.answers.len(), findings.stopped, server.requests().len()),
        (1, Some(Stop::Cancelled), 2)
    );
}
