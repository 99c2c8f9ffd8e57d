//! Asking a deployment which efforts it takes. Only `http` touches the network; the rest is pure.

// Without the client, the steps of a run and the reading of replies have no caller.
#![cfg_attr(not(feature = "verify"), allow(dead_code))]

mod accounts;
mod advice;
mod findings;
mod fit;
#[cfg(feature = "verify")]
mod http;
mod key;
mod observed;
mod overview;
mod pace;
mod plan;
mod proxy;
mod reply;
mod report;
mod run;
mod target;
#[cfg(test)]
pub mod tests;
mod wording;

use std::sync::atomic::AtomicBool;

pub use accounts::{by_name, model_rows};
pub use findings::{Findings, ProbeAnswer, ProbeVerdict, Stop};
pub use fit::NoFit;
pub use key::{ApiKey, KeyError, KeyVariable};
pub use overview::{hosts, model_rows_text, notice, overview, tally};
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

/// Sends each plan's requests with its key, a few plans at a time, and tells `report` what happens to which. It
/// blocks, and returns soon after `cancel` is set.
pub fn run(work: &[(ProbePlan, Option<ApiKey>)], cancel: &AtomicBool, report: &mut dyn FnMut(usize, Event)) {
    let pace = &pace::Pace::new(cancel);
    let ask = |at: usize, send: &dyn Fn((usize, Event))| {
        #[cfg(feature = "verify")]
        {
            let (plan, key) = (&work[at].0, work[at].1.as_ref());
            run::probe_all(plan, key, &mut http::HttpClient::new(plan, key, pace), &mut |event| {
                send((at, event))
            });
        }
        #[cfg(not(feature = "verify"))]
        send((at, Event::Ended(Some(Stop::NoNetworkCode))));
    };
    pace.each(work.len(), ask, |(at, event)| report(at, event));
}
