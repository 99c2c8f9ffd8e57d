//! The facts at the top of the section "What is sent". They say what the *client*, the library through which
//! Eigent calls a provider, does with a request.
//!
//! For example, a request that is sent without one of its keys has the facts "Endpoint" and "Dropped". Each
//! fact has an id for scripts, a label for people, and a value.

use crate::base::report::Tone;
use crate::tools::inspect::part::AnswerFact;
use crate::tools::inspect::value::{AnswerValue, Phrase};
use crate::upstream::camel::{ClientFailure, ClientResult, SentRequest};
use crate::upstream::wire::EffortOutcome;

/// The facts about the client's result. The first is always the endpoint, which is the API that it calls.
pub(super) fn client_facts(client_result: &ClientResult) -> Vec<AnswerFact> {
    match client_result {
        ClientResult::Sent(request) => sent_facts(request),
        ClientResult::Fails(failure) => failure_facts(failure),
        // Modelcap doesn't know what this platform's client does.
        ClientResult::NotEstablished => {
            vec![endpoint_fact(AnswerValue::Outcome(EffortOutcome::NotEstablished)).with_tone(Tone::Neutral)]
        }
    }
}

/// Where the request goes, and which of its keys are dropped or in doubt.
fn sent_facts(request: &SentRequest) -> Vec<AnswerFact> {
    let mut facts = vec![endpoint_fact(AnswerValue::Endpoint(request.endpoint))];
    if !request.dropped.is_empty() {
        let keys = AnswerValue::words(&request.dropped);
        facts.push(AnswerFact::new("dropped", "Dropped", keys).with_tone(Tone::Warn));
    }
    // These keys may fail the call, depending on more than the configuration shows.
    if !request.untried.is_empty() {
        let keys = AnswerValue::words(&request.untried);
        facts.push(AnswerFact::new("not_established", "Not established", keys).with_tone(Tone::Neutral));
    }
    facts
}

/// Where the client fails before it sends anything, on which keys, and with which error.
fn failure_facts(failure: &ClientFailure) -> Vec<AnswerFact> {
    let mut facts = vec![
        endpoint_fact(Phrase::NoEndpointCalled.into()).with_tone(Tone::Bad),
        AnswerFact::new("stage", "Fails at", AnswerValue::word(failure.stage())),
    ];
    let keys = failure.failing_keys();
    if !keys.is_empty() {
        facts.push(AnswerFact::new("failing", "Failing keys", AnswerValue::words(keys)).with_tone(Tone::Bad));
    }
    facts.push(
        AnswerFact::new("error", "Error", AnswerValue::sentence(failure.python_error())).with_tone(Tone::Bad),
    );
    facts
}

fn endpoint_fact(value: AnswerValue) -> AnswerFact {
    AnswerFact::new("endpoint", "Endpoint", value)
}
