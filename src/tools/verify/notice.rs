//! The notice that the user must see before Verify sends its test requests. Each [`ProbePlan`] stands for one
//! deployment. For example: "Verify sends 11 small requests, and at most 30 if some fail, to a.example. They
//! may be billed."

use std::collections::BTreeSet;

use super::plan::{MAX_REQUESTS, ProbePlan};
use crate::base::redact::Shown;
use crate::base::text::join;
use crate::upstream::eigent::Transport;

/// Says how many requests go where, and what that may cost or expose.
pub fn notice_before_sending(plans: &[&ProbePlan]) -> Shown {
    let usual_count: usize = plans.iter().map(|plan| plan.usual_request_count()).sum();
    let max_count = plans.len() * MAX_REQUESTS;
    let mut text = Shown::new(format!(
        "Verify sends {usual_count} small requests, and at most {max_count} if some fail, to "
    ));
    text += &hosts(plans);
    if let Some(proxies) = proxies(plans) {
        text += ", through ";
        text += &proxies;
    }
    text += ". They may be billed.";

    let mut transports = plans.iter().flat_map(|plan| plan.target.transports());
    if transports.any(|transport| transport == Transport::Responses) {
        text += " On Responses, one or two small requests for each deployment are stored there.";
    }
    if plans.iter().any(|plan| !plan.target.is_encrypted && !plan.target.is_loopback) {
        text += " They travel unencrypted, and so does the key.";
    }
    text
}

/// The hosts that the plans send to, such as "a.example and b.example".
pub fn hosts(plans: &[&ProbePlan]) -> Shown {
    let hosts: BTreeSet<&str> = plans.iter().map(|plan| &*plan.target.host).collect();
    Shown::id(join(hosts))
}

/// The proxies that the plans send through, listed in the same way. It is `None` if they have none.
fn proxies(plans: &[&ProbePlan]) -> Option<Shown> {
    let proxies: BTreeSet<Shown> = plans
        .iter()
        .filter_map(|plan| plan.proxy.as_ref())
        .map(|proxy| proxy.description())
        .collect();
    if proxies.is_empty() { None } else { Some(Shown::id(join(proxies))) }
}
