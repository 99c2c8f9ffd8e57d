//! Runs Verify against an endpoint that is a plain function from a request to a reply. Nothing is sent over
//! the network, and no pause is really waited out. The model is always called "fern".

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use crate::system::installation::ProxyVariables;
use crate::tools::verify::connection::{Cancelled, Connection};
use crate::tools::verify::plan::MAX_REQUESTS;
use crate::tools::verify::prober::probe_all;
use crate::tools::verify::reply::{NetworkFailure, Reply};
use crate::tools::verify::{Findings, ProbePlan, TargetError, TypedTarget, VerifyReport, VerifyTarget};
use crate::upstream::camel::Address;
use crate::upstream::eigent::{Catalog, Effort, Entry, Rules, Transport};
use crate::upstream::models::Models;

pub const UP_TO_HIGH: [Effort; 3] = [Effort::Low, Effort::Medium, Effort::High];
pub const UP_TO_XHIGH: [Effort; 4] = [Effort::Low, Effort::Medium, Effort::High, Effort::Xhigh];

/// What a scripted endpoint gives back.
pub type ScriptedReply = Result<Reply, NetworkFailure>;

/// A request as a scripted endpoint sees it.
pub struct Request {
    pub transport: Transport,
    pub has_tools: bool,
    /// This is `None` for the nonsense effort, and for a request without an effort.
    pub effort: Option<Effort>,
    pub body: Value,
}

impl Request {
    fn parse(address: &Address, body: &str) -> Self {
        let body: Value = serde_json::from_str(body).unwrap();
        let effort_word = body["reasoning_effort"].as_str().or(body["reasoning"]["effort"].as_str());
        Self {
            transport: if address.url.contains("/responses") {
                Transport::Responses
            } else {
                Transport::Chat
            },
            has_tools: body.get("tools").is_some(),
            effort: effort_word.and_then(Effort::parse),
            body,
        }
    }

    pub fn has_no_effort_field(&self) -> bool {
        self.body.get("reasoning_effort").is_none() && self.body.get("reasoning").is_none()
    }

    /// Whether the request has one of these efforts, or no effort field.
    pub fn is_within(&self, efforts: &[Effort]) -> bool {
        self.has_no_effort_field() || self.effort.is_some_and(|effort| efforts.contains(&effort))
    }

    pub fn is_first_turn(&self) -> bool {
        self.body["store"] == true
    }

    pub fn is_second_turn(&self) -> bool {
        self.body["previous_response_id"].is_string()
    }
}

/// Answers with the function `respond`, and notes what Verify does.
struct ScriptedConnection<F> {
    respond: F,
    request_count: usize,
    pauses_in_seconds: Vec<u64>,
}

impl<F: FnMut(&Request) -> ScriptedReply> Connection for ScriptedConnection<F> {
    fn post(&mut self, address: &Address, body: String) -> Result<ScriptedReply, Cancelled> {
        self.request_count += 1;
        Ok((self.respond)(&Request::parse(address, &body)))
    }

    fn pause_all(&mut self, duration: Duration) {
        self.pauses_in_seconds.push(duration.as_secs());
    }

    fn sleep(&mut self, duration: Duration) -> Result<(), Cancelled> {
        self.pauses_in_seconds.push(duration.as_secs());
        Ok(())
    }
}

/// What a whole run came to.
pub struct Verified {
    pub report: VerifyReport,
    pub request_count: usize,
    pub pauses_in_seconds: Vec<u64>,
}

/// Runs Verify against `respond`, with a catalog that has only `entry`, or nothing.
pub fn verify(
    platform: &str,
    entry: Option<&Entry>,
    respond: impl FnMut(&Request) -> ScriptedReply,
) -> Verified {
    let catalog = Catalog::new("1".into(), entry.cloned().map(Arc::new));
    let plan = plan(platform, "https://localhost/v1", &catalog);
    let mut connection = ScriptedConnection { respond, request_count: 0, pauses_in_seconds: Vec::new() };

    let mut findings_from_events = Findings::default();
    let findings = probe_all(&plan, None, &mut connection, &mut |event| findings_from_events.record(event));
    assert_eq!(findings_from_events, findings);
    assert!(connection.request_count <= MAX_REQUESTS);

    Verified {
        report: VerifyReport::new(&plan, &findings, &catalog, Rules::newest(), Models::built_in()),
        request_count: connection.request_count,
        pauses_in_seconds: connection.pauses_in_seconds,
    }
}

pub fn target(platform: &str, url: &str) -> Result<VerifyTarget, TargetError> {
    VerifyTarget::new(&TypedTarget {
        platform: platform.into(),
        model: "fern".into(),
        url: url.into(),
        ..TypedTarget::default()
    })
}

/// A full plan without a proxy.
pub fn plan(platform: &str, url: &str, catalog: &Catalog) -> ProbePlan {
    let target = target(platform, url).unwrap();
    ProbePlan::new(target, catalog, Rules::newest(), &ProxyVariables::default())
}

/// An entry with all five efforts on Chat Completions, and with tools on Responses.
pub fn full_entry(platform: &str) -> Entry {
    Rules::newest().built_in().entries()[0].renamed(platform, "fern")
}

pub fn reply(status: u16, body: impl ToString) -> ScriptedReply {
    Ok(Reply { status, retry_after: None, body: body.to_string() })
}

pub fn error(status: u16, message: &str) -> ScriptedReply {
    reply(status, json!({"error": {"message": message}}))
}

pub fn rate_limited(retry_after: Duration) -> ScriptedReply {
    Ok(Reply { status: 429, retry_after: Some(retry_after), body: String::new() })
}

/// Accepts these efforts and requests without one. It rejects any other effort in words that Modelcap knows.
pub fn accept_only(request: &Request, efforts: &[Effort]) -> ScriptedReply {
    if request.is_within(efforts) {
        return reply(200, json!({"choices": []}));
    }
    let effort = match request.effort {
        Some(effort) => effort.as_str(),
        None => "nonsense",
    };
    error(400, &format!("This model does not support effort level '{effort}'. Supported levels: high."))
}
