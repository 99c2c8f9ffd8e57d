//! What the platform's client does with the request, in words.

use crate::base::redact::Shown;
use crate::base::report::{Block, Fact, Note, Tone, name};
use crate::base::text::join;
use crate::tools::inspect::answer::Answer;
use crate::tools::inspect::claude::ClaudeFix;
use crate::upstream::camel::{AZURE_RESPONSES_VERSION, Delivery, Endpoint, Renamed, SentRequest};
use crate::upstream::eigent::Transport;
use crate::upstream::eigent::request::Built;
use crate::upstream::wire::{self, End, Outcome};

const STORED: &str = "Eigent's Responses calls are stored by the provider by default, where Deuz's aren't. \
    \"store\": false in Model Parameters turns that off.";
pub const STRICT_RETRY: &str = "If a gateway rejects the tools' strict flag with a 400, Eigent tries once more \
    without it, and leaves it out for the rest of that agent's calls.";

pub fn blocks(answer: &Answer) -> Vec<Block> {
    let (eigent, trip) = (&answer.eigent, &answer.eigent.trip);
    let (mut facts, mut notes) = (Vec::new(), Vec::new());
    if let End::Handed { built, delivery } = &trip.end {
        facts = of_delivery(delivery);
        let tone = if trip.outcome() == Outcome::Fails { Tone::Bad } else { Tone::Warn };
        notes.extend(wire::client_reason(built, delivery).map(|reason| Note::new(tone, reason)));
        notes.extend(move_to_responses(answer, built).map(|text| Note::new(Tone::Warn, text)));
    }
    notes.extend(
        (trip.end == End::HomePath).then(|| Note::new(Tone::Bad, crate::upstream::model_name::HOME_PATH)),
    );
    notes.extend(trip.request().into_iter().flat_map(|request| of_request(answer, request)));
    notes.extend(trip.own_doubt().map(|doubt| Note::new(Tone::Neutral, doubt.to_string())));
    match answer.serving.model.as_ref().filter(|model| model.takes_no_effort()) {
        Some(model) if trip.sent().is_none() => notes
            .push(Note::new(Tone::Neutral, format!("{} takes no effort, so it needs no entry.", model.name))),
        _ if trip.outcome() == Outcome::FromParameters => {}
        _ => notes.extend(wire::no_entry_helps(&eigent.agent.platform).map(|why| Note::new(Tone::Warn, why))),
    }
    notes.extend(eigent.cure.iter().flat_map(cure_notes).map(|text| Note::new(Tone::Plain, text)));
    let parameters = |cure: &ClaudeFix| {
        Block::Verbatim(name("model_parameters", "For Model Parameters"), Shown::new(cure.parameters()))
    };
    [Block::Facts(facts), Block::Notes(notes)]
        .into_iter()
        .chain(eigent.cure.as_ref().map(parameters))
        .collect()
}

fn of_delivery(delivery: &Delivery) -> Vec<Fact> {
    let endpoint = |text| Fact::new("endpoint", "Endpoint", text);
    let listed = |id, label, keys: Vec<&str>, tone| {
        (!keys.is_empty()).then(|| Fact::new(id, label, join(keys)).toned(tone))
    };
    let facts = match delivery {
        Delivery::Sent(SentRequest { endpoint: called, dropped, untried, .. }) => vec![
            Some(endpoint(called.label())),
            listed("dropped", "Dropped", dropped.iter().map(String::as_str).collect(), Tone::Warn),
            listed(
                "not_established",
                "Not established",
                untried.iter().map(String::as_str).collect(),
                Tone::Neutral,
            ),
        ],
        Delivery::Fails(failure) => vec![
            Some(endpoint("none is called").toned(Tone::Bad)),
            Some(Fact::new("stage", "Fails at", failure.stage())),
            listed("failing", "Failing keys", failure.keys(), Tone::Bad),
            Some(Fact::new("error", "Error", failure.error()).toned(Tone::Bad)),
        ],
        Delivery::NotEstablished => vec![Some(endpoint("not established").toned(Tone::Neutral))],
    };
    facts.into_iter().flatten().collect()
}

fn of_request(answer: &Answer, request: &SentRequest) -> Vec<Note> {
    let agent = &answer.eigent.agent;
    let renamed = request
        .renamed
        .iter()
        .map(|Renamed { from, to }| format!("The client sends {from} as {to}."));
    // Eigent turns storing off for Codex itself.
    let is_chained = request.stored_by_default && !agent.codex;
    let is_azure_responses = agent.platform == "azure" && request.endpoint == Endpoint::Responses;
    let is_kept = answer.serving.keeps_responses(&agent.platform) == Some(true);
    let storing = (is_chained && is_kept).then(|| Note::new(Tone::Plain, STORED));
    let others = [
        is_azure_responses
            .then(|| format!("On Azure, Responses needs API version {AZURE_RESPONSES_VERSION} or later.")),
        (request.endpoint == Endpoint::Messages && agent.tools).then(|| STRICT_RETRY.to_owned()),
    ];
    let plain = |text: String| Note::new(Tone::Plain, text);
    renamed
        .map(plain)
        .chain(storing)
        .chain(others.into_iter().flatten().map(plain))
        .collect()
}

fn move_to_responses(answer: &Answer, built: &Built) -> Option<String> {
    let keys = Some(&answer.eigent.broken_by_responses)
        .filter(|keys| !keys.is_empty())
        .map(join)?;
    Some(match built.capability.transport {
        Transport::Chat => format!(
            "An entry that moves this model's tools to Responses, as a copy of a built-in one does, would make \
             every call fail on {keys}."
        ),
        Transport::Responses => format!(
            "Chat Completions takes {keys}, so it is the move to Responses that breaks this call. Take {keys} \
             out of Model Parameters, or keep the model on Chat Completions."
        ),
    })
}

fn cure_notes(cure: &ClaudeFix) -> Vec<String> {
    let levels = if cure.levels.is_empty() {
        "Modelcap doesn't know this model, so check that it takes an effort. An older Claude takes a thinking budget \
         instead, which the client passes on too.".to_owned()
    } else {
        format!("This model takes {}.", join(&cure.levels))
    };
    let needs = [
        cure.needs_plain_model
            .then_some("First remove the model's entry, override and api_mode."),
        cure.needs_default_effort
            .then_some("Leave the task's thinking effort at Default."),
    ];
    needs.into_iter().flatten().map(str::to_owned).chain([levels]).collect()
}
