//! How the JSON spells each typed value of an answer. Every value is a string.
//!
//! Scripts compare these strings, so don't reword them. This file repeats the text that people see, and
//! calls no `label` or `text` function on purpose: rewording such a function can't change a script's input.
//!
//! The answer is that of `modelcap inspect`, about Eigent and about Deuz, a TypeScript library that calls the
//! same models. For example, `AnswerValue::Tokens(128_000)` is spelt "128,000 tokens".

use crate::base::redact::Shown;
use crate::tools::inspect::part::AnswerFact;
use crate::tools::inspect::value::{AnswerValue, Phrase, clamped_value, with_commas};
use crate::upstream::camel::Endpoint;
use crate::upstream::deuz::{Clamp, Handling, Match};
use crate::upstream::eigent::{CapabilitySource, Transport};
use crate::upstream::wire::{EffortOutcome, Simulation};

/// The string that scripts get for a fact's or a cell's value.
pub fn spell(value: &AnswerValue) -> Shown {
    match value {
        AnswerValue::Unknown => "unknown".into(),
        AnswerValue::YesNo(true) => "yes".into(),
        AnswerValue::YesNo(false) => "no".into(),
        AnswerValue::Word(text) | AnswerValue::Sentence(text) => text.clone(),
        AnswerValue::Words(words) => spell_words(words),
        AnswerValue::Link(url) => Shown::new(url),
        AnswerValue::Tokens(count) => Shown::new(with_commas(*count)) + " tokens",
        AnswerValue::Phrase(phrase) => spell_phrase(*phrase).into(),
        AnswerValue::Qualified { value, qualifier } => spell(value) + " (" + &spell(qualifier) + ")",

        // Mostly from Eigent's answer.
        AnswerValue::TypedAs(typed) => Shown::from("typed as \"") + typed + "\"",
        AnswerValue::EffortInField { effort, field } => effort.clone() + " in " + *field,
        AnswerValue::Source(source) => spell_source(*source).into(),
        AnswerValue::Transport(Transport::Chat) => "Chat Completions".into(),
        AnswerValue::Transport(Transport::Responses) => "Responses".into(),
        AnswerValue::Endpoint(endpoint) => spell_endpoint(*endpoint).into(),
        AnswerValue::Outcome(outcome) => spell_outcome(*outcome).into(),
        AnswerValue::Ending(simulation) => spell_ending(simulation).into(),
        AnswerValue::GridCell(simulation) => spell_grid_cell(simulation),

        // From Deuz's answer.
        AnswerValue::Match(Match::Exact) => "exact".into(),
        AnswerValue::Match(Match::Family) => "family (Claude 5 or later)".into(),
        AnswerValue::Match(Match::Fallback) => "fallback".into(),
        AnswerValue::Sampling(Handling::Sent) => "sent".into(),
        AnswerValue::Sampling(Handling::Stripped) => "stripped".into(),
        AnswerValue::Sampling(Handling::StrippedWhileThinking) => "stripped while thinking".into(),
        AnswerValue::LowestEffort(level) => Shown::from(level.as_str()) + ", the lowest effort",
        AnswerValue::Clamps(clamps) => Shown::join(clamps.iter().map(spell_clamp), ", "),
    }
}

/// The string for one model's cell in a comparison. It's empty if that model's answer has no such fact.
pub fn spell_compared(fact: Option<&AnswerFact>) -> Shown {
    match fact {
        // A claimed value was stated by the user, and isn't from Deuz's table of models.
        Some(fact) if fact.is_claimed => spell(&fact.value) + " (claimed)",
        Some(fact) => spell(&fact.value),
        None => Shown::default(),
    }
}

/// A list such as "low, medium and high".
fn spell_words(words: &[String]) -> Shown {
    match words {
        [] => "nothing".into(),
        [only] => Shown::new(only),
        [others @ .., last] => Shown::new(format!("{} and {last}", others.join(", "))),
    }
}

fn spell_phrase(phrase: Phrase) -> &'static str {
    match phrase {
        Phrase::LookupFails => "none",
        Phrase::Nothing => "nothing",
        Phrase::NoEndpointCalled => "none is called",
        Phrase::DefaultEffortSent => "the default effort is sent",
        Phrase::DefaultEffort => "the default, since none was asked for",
        Phrase::Placeholder => "only a placeholder",
        Phrase::FromConfiguration => "from the configuration",
        Phrase::CustomAgent => "a custom agent",
        Phrase::TransportRow => "transport",
        Phrase::NoEffortRow => "no effort",
        Phrase::EndpointRow => "really calls",
        Phrase::InCatalog => "catalog",
        Phrase::InDeuzTable => "Deuz table",
        Phrase::AnyValue => "any value",
        Phrase::WhileThinking => "while thinking",
        Phrase::Always => "always",
        // These five say what Deuz does with the effort `none`.
        Phrase::NoneLeftToModel => "nothing is sent, so the model decides",
        Phrase::NoneSent => "none, where the protocol can say so",
        Phrase::NoneTurnsThinkingOff => "thinking is turned off",
        Phrase::NoneThinksBetweenTools => "thinking only between tools",
        Phrase::NoneDropped => "dropped, with a warning",
        Phrase::NoEffortField => "no effort is sent",
        Phrase::NoOutputCap => "omitted, so the provider decides",
        Phrase::AnyProtocol => "not restricted",
    }
}

fn spell_source(source: CapabilitySource) -> &'static str {
    match source {
        CapabilitySource::Override => "Override",
        CapabilitySource::Codex => "Codex subscription",
        CapabilitySource::Catalog => "Catalog",
        CapabilitySource::Legacy => "Legacy prefix",
        CapabilitySource::Unknown => "Unknown model",
    }
}

fn spell_endpoint(endpoint: Endpoint) -> &'static str {
    match endpoint {
        Endpoint::ChatCompletions => "Chat Completions",
        Endpoint::Responses => "Responses",
        Endpoint::Messages => "Messages",
        Endpoint::Converse => "Converse",
    }
}

fn spell_outcome(outcome: EffortOutcome) -> &'static str {
    match outcome {
        EffortOutcome::AsAsked => "sent as asked",
        EffortOutcome::Default => "default",
        EffortOutcome::ClampedByMapping | EffortOutcome::Clamped => "clamped",
        EffortOutcome::FromParameters => "from Model Parameters",
        EffortOutcome::NotSent => "not sent",
        EffortOutcome::Dropped => "dropped by the client",
        EffortOutcome::NotEstablished => "not established",
        EffortOutcome::Rejected => "rejected",
        EffortOutcome::NotBuilt => "fails in Eigent",
        EffortOutcome::Fails => "fails in the client",
    }
}

/// How a simulation ends. Its outcome covers only Eigent and the client, so a failure at the provider comes
/// first.
fn spell_ending(simulation: &Simulation) -> &'static str {
    if simulation.provider_failures().is_empty() {
        spell_outcome(simulation.outcome())
    } else {
        "fails at the provider"
    }
}

/// A cell such as "high", "high (clamped)" or "rejected".
fn spell_grid_cell(simulation: &Simulation) -> Shown {
    let Some(sent) = simulation.effort_sent_to_provider() else {
        return spell_ending(simulation).into();
    };
    let is_unremarkable =
        simulation.outcome() == EffortOutcome::AsAsked && simulation.provider_failures().is_empty();
    if is_unremarkable {
        Shown::name(sent)
    } else {
        Shown::name(sent) + " (" + spell_ending(simulation) + ")"
    }
}

/// A clamp such as "max → xhigh" or "any value → dropped while thinking".
fn spell_clamp(clamp: &Clamp) -> Shown {
    let change = spell(&clamped_value(clamp)) + " → " + &Shown::new(&clamp.to);
    if clamp.when.is_some() { change + " while thinking" } else { change }
}
