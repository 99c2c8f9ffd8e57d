//! Tests of the entry that Verify proposes, against endpoints that say clearly which efforts they reject.

use std::time::Duration;

use serde_json::json;

use super::scripted::{
    Request, ScriptedReply, UP_TO_HIGH, UP_TO_XHIGH, accept_only, error, full_entry, rate_limited, reply,
    verify,
};
use crate::tools::verify::probe::ProbeColumn;
use crate::tools::verify::reply::NetworkFailure;
use crate::upstream::eigent::Effort::{self, High, Low, Max, Medium, Xhigh};
use crate::upstream::eigent::Transport::{Chat, Responses};
use crate::upstream::eigent::{Entry, Mapping};

#[test]
fn an_entry_that_agrees_is_left_as_it_is() {
    let entry = Entry {
        efforts: vec![Max, Low, Medium, High, Xhigh],
        mapping: Mapping::clamping_to(&UP_TO_HIGH),
        ..full_entry("openai")
    };

    let report = verify("openai", Some(&entry), |request| accept_only(request, &UP_TO_HIGH)).report;
    assert_eq!(report.tasks_fail(), Some(false));
    assert_eq!(report.changed_entry(), None);
    assert_eq!(report.fitting_entry, Some(entry));
}

#[test]
fn clamps_stay_and_what_the_deployment_takes_beyond_them_is_offered() {
    let entry = Entry { mapping: Mapping::clamping_to(&UP_TO_HIGH), ..full_entry("openai") };

    let report = verify("openai", Some(&entry), |request| accept_only(request, &UP_TO_XHIGH)).report;
    assert_eq!(report.changed_entry(), None);
    assert_eq!(report.needlessly_clamped_efforts(), [Xhigh]);
    assert_eq!(report.entry_without_needless_clamps().unwrap().mapping, Mapping::clamping_to(&UP_TO_XHIGH));
}

#[test]
fn an_effort_that_only_responses_takes_moves_the_default_there() {
    let verified = verify("openai", Some(&full_entry("openai")), |request| match request.transport {
        Chat => accept_only(request, &UP_TO_XHIGH),
        Responses => accept_only(request, &Effort::ALL),
    });

    let report = verified.report;
    assert_eq!(report.tasks_fail(), Some(true));
    assert_eq!(report.rejected_probes_in_use(), [ProbeColumn::without_tools(Chat).with_effort(Max)]);
    assert_eq!(report.fitting_entry, Some(Entry { default_transport: Responses, ..full_entry("openai") }));
}

#[test]
fn an_inconclusive_effort_is_neither_added_nor_taken_away() {
    fn fail_on_xhigh(request: &Request) -> ScriptedReply {
        if request.effort == Some(Xhigh) { error(500, "Oops") } else { accept_only(request, &UP_TO_XHIGH) }
    }

    let new_entry = verify("openai", None, fail_on_xhigh).report.fitting_entry.unwrap();
    assert_eq!(new_entry.mapping.sent_efforts(), UP_TO_HIGH);

    let kept_entry = verify("openai", Some(&full_entry("openai")), fail_on_xhigh)
        .report
        .fitting_entry
        .unwrap();
    assert_eq!(kept_entry.mapping.sent_efforts(), UP_TO_XHIGH);
}

#[test]
fn the_nonsense_effort_goes_where_nothing_was_rejected() {
    let verified = verify("openai", None, |request| match request.transport {
        Chat => accept_only(request, &[Low, High]),
        Responses => reply(200, json!({"output": []})),
    });

    let findings = &verified.report.findings;
    assert_eq!(findings.nonsense_answer().unwrap().probe.column, ProbeColumn::with_tools(Responses));
    assert!(findings.ignores_effort());

    // Responses accepts anything, so only what Chat Completions accepted counts.
    let entry = verified.report.fitting_entry.unwrap();
    assert_eq!(entry.mapping.sent_efforts(), [Low, High]);
    assert_eq!(entry.default_effort, Low);
    assert_eq!(entry.transports, [Chat]);
}

#[test]
fn no_entry_is_proposed_if_nothing_is_rejected_and_the_nonsense_effort_gets_no_answer() {
    let verified = verify("openai", None, |request| match request.effort {
        Some(_) => accept_only(request, &Effort::ALL),
        None => Err(NetworkFailure::Timeout),
    });
    assert_eq!(verified.report.fitting_entry, None);
}

#[test]
fn whatever_the_endpoint_says_the_entry_is_valid_and_sends_nothing_rejected() {
    for seed in crate::property_test_seeds(150) {
        let mut random = fastrand::Rng::with_seed(seed);
        let old_entry = if random.bool() { Some(random_entry(&mut random)) } else { None };

        let report = verify("azure", old_entry.as_ref(), |request| random_reply(request, &mut random)).report;
        let Some(entry) = &report.fitting_entry else {
            continue;
        };
        assert_eq!(Entry::from_value(&entry.to_value()).as_ref(), Some(entry), "{seed}");
        assert_eq!(report.with_fitting_entry().rejected_probes_in_use(), [], "{seed}");
    }
}

fn random_entry(random: &mut fastrand::Rng) -> Entry {
    let mut mapping = Mapping::default();
    for effort in Effort::ALL {
        let sent = Effort::ALL[random.usize(..Effort::ALL.len())];
        mapping.set(effort, Some(sent));
    }
    let tools_transport = if random.bool() { Some(Responses) } else { None };
    Entry { mapping, tools_transport, ..full_entry("azure") }
}

/// Accepts about half of the requests, and fails or rejects the others in various ways.
fn random_reply(request: &Request, random: &mut fastrand::Rng) -> ScriptedReply {
    match random.u8(..12) {
        0 => error(500, "Oops"),
        1 => rate_limited(Duration::ZERO),
        2 if request.has_tools => error(404, "Not found"),
        3..6 => accept_only(request, &[]),
        _ => accept_only(request, &Effort::ALL),
    }
}
