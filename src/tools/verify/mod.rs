//! Asking a deployment which efforts it takes. Only `http` touches the network; the rest is pure.

// Without the client, the steps of a run and the reading of replies have no caller.
#![cfg_attr(not(feature = "verify"), allow(dead_code))]

mod findings;
mod fit;
#[cfg(feature = "verify")]
mod http;
mod key;
mod plan;
mod reply;
mod report;
mod run;
mod target;
#[cfg(test)]
pub mod tests;
mod wording;

use std::sync::atomic::AtomicBool;

pub use findings::{Findings, ProbeAnswer, ProbeVerdict, Stop};
pub use key::{ApiKey, KeyError, KeyVariable};
pub use plan::{Level, Probe, ProbeColumn, ProbePlan};
pub use report::VerifyReport;
pub use run::Event;
pub use target::{Target, TargetError, TypedTarget};

/// Whether this build can send anything.
pub const AVAILABLE: bool = cfg!(feature = "verify");

/// In UTC, for dating a report.
pub fn today() -> jiff::civil::Date {
    jiff::tz::TimeZone::UTC.to_datetime(jiff::Timestamp::now()).date()
}

/// Sends the plan's requests and tells `report` what happens. It blocks, and returns soon after `cancel` is set.
#[cfg(feature = "verify")]
pub fn run(
    plan: &ProbePlan,
    key: Option<&ApiKey>,
    cancel: &AtomicBool,
    report: &mut dyn FnMut(Event),
) -> Findings {
    run::probe_all(plan, key, &mut http::HttpClient::new(plan, key, cancel), report)
}

#[cfg(not(feature = "verify"))]
pub fn run(plan: &ProbePlan, _: Option<&ApiKey>, _: &AtomicBool, report: &mut dyn FnMut(Event)) -> Findings {
    let mut findings = Findings::new(plan);
    findings.record(Event::Ended(Some(Stop::NoNetworkCode)));
    report(Event::Ended(findings.stopped));
    findings
}
