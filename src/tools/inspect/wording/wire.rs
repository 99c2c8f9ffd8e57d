//! Words the section "What is sent", which says what the *client*, the library through which Eigent calls a
//! provider, does with the request that Eigent has built. It may drop or rename keys, or fail.
//!
//! For example, the client for the `anthropic` platform drops the effort. The section then has a note that
//! says so, and a [`ClaudeFix`]: the JSON that sets the effort through *Model Parameters*, the box in
//! Eigent's settings whose content goes into each request.

use super::client_facts::client_facts;
use crate::base::redact::Shown;
use crate::base::report::{Name, Note, Tone};
use crate::base::text::join;
use crate::tools::inspect::answer::Answer;
use crate::tools::inspect::claude::ClaudeFix;
use crate::tools::inspect::part::Part;
use crate::upstream::camel::{AZURE_RESPONSES_VERSION, Endpoint, RenamedKey, SentRequest};
use crate::upstream::eigent::Transport;
use crate::upstream::model_name::HOME_PATH_MESSAGE;
use crate::upstream::wire::{self, EffortOutcome, EigentResult};

/// Deuz is the TypeScript library that Inspect compares Eigent with.
const RESPONSES_ARE_STORED: &str = "Eigent's Responses calls are stored by the provider by default, where \
    Deuz's aren't. \"store\": false in Model Parameters turns that off.";

const STRICT_RETRY: &str = "If a gateway rejects the tools' strict flag with a 400, Eigent tries once more \
    without it, and leaves it out for the rest of that agent's calls.";

const EFFORTS_NOT_KNOWN: &str = "Modelcap doesn't know this model, so check that it takes an effort. An \
    older Claude takes a thinking budget instead, which the client passes on too.";

/// Where the notes about the client are shown.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// In their own section, which has all of them.
    Section,
    /// Under the headline of the whole answer, where there is room only for what is unusual.
    UnderHeadline,
}

/// The whole section: facts, notes, and the Model Parameters to copy if there is a fix for Claude.
pub fn parts(answer: &Answer) -> Vec<Part> {
    let mut parts = Vec::new();
    if let EigentResult::HandedToClient { client_result, .. } = &answer.eigent.simulation.eigent_result {
        parts.push(Part::Facts(client_facts(client_result)));
    }
    parts.push(Part::Notes(notes(answer, Place::Section)));
    if let Some(fix) = &answer.eigent.claude_fix {
        let name = Name::new("model_parameters", "For Model Parameters");
        parts.push(Part::Verbatim(name, Shown::new(fix.parameters())));
    }
    parts
}

/// The section's notes that are worth showing under the headline.
pub fn unusual_notes(answer: &Answer) -> Vec<Note> {
    let mut notes = notes(answer, Place::UnderHeadline);
    // Notes in the plain tone are background, unless they go with a fix for Claude.
    if answer.eigent.claude_fix.is_none() {
        notes.retain(|note| note.tone != Tone::Plain);
    }
    notes
}

/// The notes for `place`, in the order in which they are shown.
fn notes(answer: &Answer, place: Place) -> Vec<Note> {
    let simulation = &answer.eigent.simulation;
    let mut notes = Vec::new();

    notes.extend(client_trouble_note(answer, place));
    notes.extend(broken_by_responses_note(answer));
    if simulation.eigent_result == EigentResult::NameHasHomePath {
        notes.push(Note::new(Tone::Bad, HOME_PATH_MESSAGE));
    }
    if let Some(request) = simulation.request() {
        notes.extend(request_notes(answer, request, place));
    }
    // A doubt says why Modelcap can't tell whether this very request works at the provider.
    if let Some(doubt) = simulation.specific_doubt() {
        notes.push(Note::new(Tone::Neutral, doubt.to_string()));
    }
    notes.extend(needs_no_entry_note(answer).or_else(|| no_entry_helps_note(answer)));
    if let Some(fix) = &answer.eigent.claude_fix {
        notes.extend(claude_fix_notes(fix));
    }
    notes
}

/// Says why the client fails, drops the effort or can't be predicted, if any of those is so.
fn client_trouble_note(answer: &Answer, place: Place) -> Option<Note> {
    let simulation = &answer.eigent.simulation;
    let EigentResult::HandedToClient { built, client_result } = &simulation.eigent_result else {
        return None;
    };
    let tone = match (simulation.outcome(), place) {
        // When the client fails, the headline gives the reason already.
        (EffortOutcome::Fails, Place::UnderHeadline) => return None,
        (EffortOutcome::Fails, Place::Section) => Tone::Bad,
        _ => Tone::Warn,
    };
    let reason = wire::client_reason(built, client_result)?;
    Some(Note::new(tone, reason))
}

/// Warns about the keys of Model Parameters that work on Chat Completions and fail on Responses, if any do.
fn broken_by_responses_note(answer: &Answer) -> Option<Note> {
    let EigentResult::HandedToClient { built, .. } = &answer.eigent.simulation.eigent_result else {
        return None;
    };
    let broken_keys = &answer.eigent.broken_by_responses;
    if broken_keys.is_empty() {
        return None;
    }
    Some(Note::new(Tone::Warn, responses_warning(broken_keys, built.capability.transport)))
}

/// The text of that warning. On Chat Completions the failure is only a risk, and on Responses it happens.
fn responses_warning(broken_keys: &[String], transport: Transport) -> String {
    let keys = join(broken_keys);
    match transport {
        Transport::Chat => format!(
            "An entry that moves this model's tools to Responses, as a copy of a built-in one does, would \
             make every call fail on {keys}."
        ),
        Transport::Responses => format!(
            "Chat Completions takes {keys}, so it is the move to Responses that breaks this call. Take \
             {keys} out of Model Parameters, or keep the model on Chat Completions."
        ),
    }
}

/// Background on a request that is sent.
fn request_notes(answer: &Answer, request: &SentRequest, place: Place) -> Vec<Note> {
    let agent = &answer.eigent.agent;
    let mut texts = Vec::new();

    for RenamedKey { from, to } in &request.renamed {
        texts.push(format!("The client sends {from} as {to}."));
    }

    // The client sets `store` to true where that key is missing. With a Codex subscription, Eigent turns
    // storing off itself.
    let asks_to_store = request.stored_by_default && !agent.codex;
    let provider_stores = answer.serving.keeps_responses(&agent.platform) == Some(true);
    if asks_to_store && provider_stores {
        texts.push(RESPONSES_ARE_STORED.to_owned());
    }
    if agent.platform == "azure" && request.endpoint == Endpoint::Responses {
        texts.push(format!("On Azure, Responses needs API version {AZURE_RESPONSES_VERSION} or later."));
    }
    // The retry applies to every call with tools to Anthropic's Messages API, so it's never unusual.
    if request.endpoint == Endpoint::Messages && agent.tools && place == Place::Section {
        texts.push(STRICT_RETRY.to_owned());
    }

    texts.into_iter().map(|text| Note::new(Tone::Plain, text)).collect()
}

/// Says that the model needs no catalog entry, if it takes no effort and is sent none.
fn needs_no_entry_note(answer: &Answer) -> Option<Note> {
    // These are the facts about the model that runs behind the deployment's name, if any are known.
    let model = answer.serving.model.as_ref()?;
    if model.takes_no_effort() && answer.eigent.simulation.effort_sent_to_provider().is_none() {
        let text = format!("{} takes no effort, so it needs no entry.", model.name);
        return Some(Note::new(Tone::Neutral, text));
    }
    None
}

/// Says why no catalog entry can set an effort on the agent's platform, if that is so.
fn no_entry_helps_note(answer: &Answer) -> Option<Note> {
    // The user needs no advice if they have set the effort in Model Parameters already.
    if answer.eigent.simulation.outcome() == EffortOutcome::FromParameters {
        return None;
    }
    let advice = wire::why_no_entry_helps(&answer.eigent.agent.platform)?;
    Some(Note::new(Tone::Warn, advice))
}

/// What else the fix for Claude needs, and which efforts the model takes.
fn claude_fix_notes(fix: &ClaudeFix) -> Vec<Note> {
    let mut notes = Vec::new();
    if fix.needs_plain_model {
        notes.push(Note::new(Tone::Plain, "First remove the model's entry, override and api_mode."));
    }
    if fix.needs_default_effort {
        notes.push(Note::new(Tone::Plain, "Leave the task's thinking effort at Default."));
    }
    if fix.model_efforts.is_empty() {
        notes.push(Note::new(Tone::Plain, EFFORTS_NOT_KNOWN));
    } else {
        notes.push(Note::new(Tone::Plain, format!("This model takes {}.", join(&fix.model_efforts))));
    }
    notes
}
