//! Words the sections of Inspect's answer about Deuz's call: what it sends, its warnings, its clamps and its
//! caveats. Deuz is a TypeScript library that calls the same models as Eigent.
//!
//! For example, the summary may be "Deuz sends max as xhigh on Responses". Such a value that Deuz changes or
//! drops is a *clamp*. A *claim* is a capability that the user states for the model, on top of Deuz's own
//! table.

use serde_json::Value;

use crate::base::redact::Shown;
use crate::base::report::{Name, Tone};
use crate::tools::inspect::answer::Answer;
use crate::tools::inspect::deuz_answer::{DeuzAnswer, DeuzEffort};
use crate::tools::inspect::part::{AnswerFact, AnswerTable, Part};
use crate::tools::inspect::route::{DeuzRoute, ProtocolReason};
use crate::tools::inspect::value::{AnswerValue, Phrase, clamped_value};
use crate::upstream::deuz::{self, CallOutcome, CallWarning, Match, Reason, Setting, WarningKind};

/// The key that names the strategy of a structured call, whose output follows a schema. Deuz's conformance
/// cases list it among the call's fields, but it isn't sent.
const STRATEGY_KEY: &str = "structuredOutputStrategy";

const CLAMP_COLUMNS: &[Name] = &[
    Name::new("setting", "Setting"),
    Name::new("from", "From"),
    Name::new("to", "To"),
    Name::new("warning", "Warning"),
    Name::new("when", "When"),
    Name::new("triggered", "Triggered"),
];

/// The call's outcome, its route (provider and API), and the fields of the request if one is built.
pub fn call(answer: &Answer) -> Vec<Part> {
    let deuz = &answer.deuz;
    let tone = if deuz.is_built() { Tone::Plain } else { Tone::Bad };
    let mut outcome =
        AnswerFact::new("outcome", "Outcome", AnswerValue::sentence(summary(answer))).with_tone(tone);
    outcome.is_claimed = deuz.claims_change_call;
    let route = AnswerFact::new("mapping", "Route", AnswerValue::sentence(route_sentence(&deuz.route)));

    let mut parts = vec![Part::Facts(vec![outcome, route])];
    if let Some(protocol) = deuz.route.better_protocol {
        let advice =
            format!("Deuz knows this model better on {} (the protocol {protocol}).", protocol.label());
        parts.push(Part::notes(Tone::Warn, [advice]));
    }
    if let CallOutcome::Built { fields, .. } = &deuz.outcome {
        let mut sent_fields = fields.clone();
        sent_fields.shift_remove(STRATEGY_KEY);
        let label = if deuz.claims_change_call { "Fields, with your claims" } else { "Fields" };
        parts.push(Part::Json(Name::new("fields", label), Value::Object(sent_fields)));
    }
    parts
}

/// What Deuz does with the call, as one sentence without its full stop.
pub fn summary(answer: &Answer) -> String {
    let deuz = &answer.deuz;
    let protocol = deuz.route.protocol.label();

    if let CallOutcome::Rejected { reason } = &deuz.outcome {
        let cause = match reason {
            Reason::ToolsInStructuredCall => {
                "a structured call takes neither tools nor a tool choice".to_owned()
            }
            Reason::WrongProtocol => format!("this model takes no tools on {protocol}"),
        };
        return format!("Deuz rejects the call ({reason}): {cause}");
    }

    // The call has no effort if the user typed none, or typed a word that isn't one of Deuz's efforts.
    let Some(effort) = deuz.options.effort else {
        return match &answer.question.effort {
            Some(typed) => format!("Deuz has no effort \"{}\", so this call has none", Shown::name(typed)),
            None => format!("Deuz sends no effort on {protocol}, since none is asked for"),
        };
    };
    match deuz.sent_effort {
        Some(sent) => format!("Deuz sends {effort} as {} on {protocol}", effort_text(sent)),
        None if deuz.is_known() => format!("Deuz sends nothing for {effort} on {protocol}"),
        None => format!("Deuz sends nothing for {effort} on {protocol}: it doesn't know this model"),
    }
}

/// What Deuz sends for an effort, in words that can follow "sent as".
pub fn effort_text(effort: DeuzEffort) -> String {
    match effort {
        DeuzEffort::Word(word) => word.to_owned(),
        DeuzEffort::Budget(tokens) => format!("a budget of {}", AnswerValue::Tokens(tokens).text()),
        DeuzEffort::ThinkingType(thinking_type) => format!("the thinking type {thinking_type}"),
    }
}

/// Says which API Deuz calls and why, and which of its factory functions makes the provider.
fn route_sentence(route: &DeuzRoute) -> String {
    let provider = Shown::name(&route.provider);
    let factory = if deuz::providers().any(|known| provider == known) {
        format!("its {provider} factory")
    } else {
        format!("its factory for OpenAI-compatible hosts, as {provider}")
    };
    let reason = match route.reason {
        ProtocolReason::Chosen => "as chosen",
        ProtocolReason::OnlyOne => "the only API that it has there",
        ProtocolReason::KnownBest => "where it knows this model best",
        ProtocolReason::FollowsEigent => "following Eigent's transport",
        ProtocolReason::FactoryDefault => "its default there",
    };
    format!("Through {factory}, Deuz calls {}, {reason}.", route.protocol.label())
}

/// The warnings that the call returns. A rejected call has none.
pub fn warnings(deuz: &DeuzAnswer) -> Vec<Part> {
    match &deuz.outcome {
        CallOutcome::Built { warnings, .. } => {
            vec![Part::notes(Tone::Warn, warnings.iter().map(warning_text))]
        }
        CallOutcome::Rejected { .. } => Vec::new(),
    }
}

/// A warning's kind and its meaning, such as "unsupported-setting: temperature is dropped".
fn warning_text(warning: &CallWarning) -> String {
    let meaning = match warning.setting {
        None => "Deuz doesn't know this model".to_owned(),
        Some(Setting::Capabilities) => "the Claude 5 rules overrule a claim".to_owned(),
        Some(setting) if warning.kind == WarningKind::Unsupported => format!("{setting} is dropped"),
        Some(setting @ (Setting::Temperature | Setting::TopP)) => {
            format!("{setting} is dropped while thinking")
        }
        Some(setting) => format!("{setting} is changed"),
    };
    format!("{}: {meaning}", warning.kind)
}

/// The table of the model's clamps, under notes on how far it can be trusted.
pub fn clamps(deuz: &DeuzAnswer) -> Vec<Part> {
    vec![Part::notes(Tone::Plain, clamp_notes(deuz)), Part::Table(clamp_table(deuz))]
}

fn clamp_notes(deuz: &DeuzAnswer) -> Vec<&'static str> {
    let profile = &deuz.profile;
    let mut notes = match profile.matched {
        Match::Exact if profile.clamps.is_empty() => vec!["Deuz changes no value for this model."],
        Match::Exact => Vec::new(),
        Match::Family => {
            vec!["Deuz doesn't know this model. These are its strictest rules for Claude 5 and later."]
        }
        Match::Fallback => {
            vec!["Deuz doesn't know this model. These are its fallback's rules, not facts about the model."]
        }
    };
    if let Some(without_claims) = &deuz.profile_without_claims
        && without_claims.clamps != profile.clamps
    {
        notes.push("This list follows what is claimed, and not Deuz's table alone.");
    }
    notes
}

/// One row for each clamp. Those that the question's call triggers are highlighted.
fn clamp_table(deuz: &DeuzAnswer) -> AnswerTable {
    let mut table = AnswerTable::new(CLAMP_COLUMNS);
    for (index, clamp) in deuz.profile.clamps.iter().enumerate() {
        let when = if clamp.when.is_some() { Phrase::WhileThinking } else { Phrase::Always };
        let is_triggered = clamp.is_triggered(&deuz.options, &deuz.outcome);
        table.rows.push(vec![
            AnswerValue::word(clamp.setting),
            clamped_value(clamp),
            AnswerValue::word(&clamp.to),
            AnswerValue::word(clamp.warning),
            when.into(),
            AnswerValue::YesNo(is_triggered),
        ]);
        if is_triggered {
            table.highlighted_rows.push(index);
        }
    }
    table
}

/// What else to know about the model and the call.
pub fn caveats(deuz: &DeuzAnswer) -> Part {
    let mut caveats: Vec<String> = deuz.caveats.iter().map(ToString::to_string).collect();
    if let CallOutcome::Built { fields, .. } = &deuz.outcome
        && let Some(Value::String(strategy)) = fields.get(STRATEGY_KEY)
    {
        caveats.push(format!("This structured call runs the {strategy} strategy. Its schema isn't shown."));
    }
    Part::notes(Tone::Plain, caveats)
}
