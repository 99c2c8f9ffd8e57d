//! Verify asks a deployment which efforts it takes, and proposes the catalog entry that fits the answers.
//!
//! A [`VerifyTarget`] names the deployment, and a [`ProbePlan`] lists the small requests, called probes, to
//! send to it. [`run`] sends them, [`Findings`] collects the answers, and a [`VerifyReport`] compares those
//! with a catalog. Only the module `http` touches the network.

// Without the HTTP client, nothing calls the code that sends probes and reads replies.
#![cfg_attr(not(feature = "verify"), allow(dead_code))]

// What to send, and where.
mod key;
mod notice;
mod plan;
mod probe;
mod proxy;
mod request;
mod target;
mod target_error;
mod url_origin;

// Sending it, and reading each reply.
mod answer;
mod connection;
#[cfg(feature = "verify")]
mod http;
mod pace;
mod prober;
mod reply;

// What the answers show together.
mod availability;
mod best_case;
mod credibility;
mod findings;
mod verdicts;

// The entry that fits them.
mod accounts;
mod entry_change;
mod fit;
mod fit_transports;
mod fitter;
mod report;
mod routing;
mod routing_candidates;

// The row for `modelcap.toml` that records them.
mod new_facts;
mod new_transport_facts;
mod observed;
mod observed_tools;

// The report in words.
mod advice;
mod blocks;
mod nonsense_note;
mod notes;
mod outcome_note;
mod overview;
mod summary;
mod turn_note;

#[cfg(test)]
pub mod tests;

use std::sync::atomic::AtomicBool;

pub use accounts::{group_by_name, model_rows};
pub use answer::{Event, ProbeAnswer, ProbeVerdict, StopReason};
pub use blocks::{model_rows_text, overview_table};
pub use findings::Findings;
pub use fit::NoFitReason;
pub use key::{ApiKey, KeyError, KeyVariable};
pub use notice::{hosts, notice_before_sending};
pub use overview::tally;
use pace::Pace;
pub use plan::ProbePlan;
pub use probe::ProbeColumn;
pub use probe::{Probe, ProbeEffort};
pub use report::VerifyReport;
pub use target::{TypedTarget, VerifyTarget};
pub use target_error::TargetError;

/// Whether this build has the network code, and so can send anything.
pub const AVAILABLE: bool = cfg!(feature = "verify");

/// Today's date in UTC, for dating a report.
pub fn today() -> jiff::civil::Date {
    jiff::tz::TimeZone::UTC.to_datetime(jiff::Timestamp::now()).date()
}

/// Sends each plan's requests with its key, a few plans at a time.
///
/// `on_event` is called on this thread, with the plan's index in `work`. The call blocks until all plans have
/// ended. Setting `cancel` makes them end soon.
pub fn run(
    work: &[(ProbePlan, Option<ApiKey>)],
    cancel: &AtomicBool,
    on_event: &mut dyn FnMut(usize, Event),
) {
    let pace = Pace::new(cancel);
    let probe_by_index = |index: usize, send: &mut dyn FnMut(Event)| {
        let (plan, key) = &work[index];
        probe_deployment(plan, key.as_ref(), &pace, send);
    };
    pace.run_in_lanes(work.len(), &probe_by_index, on_event);
}

#[cfg(feature = "verify")]
fn probe_deployment(plan: &ProbePlan, key: Option<&ApiKey>, pace: &Pace, send: &mut dyn FnMut(Event)) {
    let mut client = http::HttpClient::new(plan, key, pace);
    prober::probe_all(plan, key, &mut client, send);
}

#[cfg(not(feature = "verify"))]
fn probe_deployment(_plan: &ProbePlan, _key: Option<&ApiKey>, _pace: &Pace, send: &mut dyn FnMut(Event)) {
    send(Event::Ended(Some(StopReason::NoNetworkCode)));
}
