//! Deuz's call and clamps, in words.

use serde_json::Value;

use super::profile::tokens;
use crate::base::redact::Shown;
use crate::base::report::{Block, Fact, Table, Tone, name};
use crate::tools::inspect::answer::Answer;
use crate::tools::inspect::deuz_answer::{DeuzAnswer, WireEffort};
use crate::tools::inspect::route::{DeuzRoute, ProtocolReason};
use crate::upstream::deuz::{CallOutcome, CallWarning, Clamp, Match, Reason, Setting, WarningKind};

/// The conformance cases put this among the fields, but it is not on the wire.
const STRATEGY: &str = "structuredOutputStrategy";

pub fn written(written: WireEffort) -> String {
    match written {
        WireEffort::Word(word) => word.to_owned(),
        WireEffort::Budget(budget) => format!("a budget of {}", tokens(budget)),
        WireEffort::ThinkingType(kind) => format!("the thinking type {kind}"),
    }
}

pub fn call(answer: &Answer) -> Vec<Block> {
    let deuz = &answer.deuz;
    let tone = if deuz.is_built() { Tone::Plain } else { Tone::Bad };
    let outcome = Fact::new("outcome", "Outcome", summary(answer)).toned(tone);
    let facts = vec![
        Fact { is_claimed: deuz.call_is_claimed, ..outcome },
        Fact::new("mapping", "Route", mapping(&deuz.route)),
    ];
    let better = deuz.route.better.map(|protocol| {
        format!("Deuz knows this model better on {} (the protocol {protocol}).", protocol.label())
    });
    let mut blocks = vec![Block::Facts(facts), Block::notes(Tone::Warn, better)];
    if let CallOutcome::Built { fields, .. } = &deuz.outcome {
        let mut fields = fields.clone();
        fields.shift_remove(STRATEGY);
        let label = if deuz.call_is_claimed { "Fields, with your claims" } else { "Fields" };
        blocks.push(Block::Json(name("fields", label), Value::Object(fields)));
    }
    blocks
}

pub fn summary(answer: &Answer) -> String {
    let deuz = &answer.deuz;
    let protocol = deuz.route.protocol.label();
    let because = if deuz.is_known() { "" } else { ": it doesn't know this model" };
    match (&deuz.outcome, deuz.options.effort, deuz.written) {
        (CallOutcome::Rejected { reason: reason @ Reason::ToolsInStructuredCall }, ..) => {
            format!(
                "Deuz rejects the call ({reason}): a structured call takes neither tools nor a tool choice"
            )
        }
        (CallOutcome::Rejected { reason: reason @ Reason::WrongProtocol }, ..) => {
            format!("Deuz rejects the call ({reason}): this model takes no tools on {protocol}")
        }
        (_, Some(effort), Some(sent)) => format!("Deuz sends {effort} as {} on {protocol}", written(sent)),
        (_, Some(effort), None) => format!("Deuz sends nothing for {effort} on {protocol}{because}"),
        (_, None, _) => match &answer.question.effort {
            Some(typed) => format!("Deuz has no effort \"{}\", so this call has none", Shown::name(typed)),
            None => format!("Deuz sends no effort on {protocol}, since none is asked for"),
        },
    }
}

fn mapping(route: &DeuzRoute) -> String {
    let why = match route.reason {
        ProtocolReason::Chosen => "as chosen",
        ProtocolReason::OnlyOne => "the only API that it has there",
        ProtocolReason::KnownBest => "where it knows this model best",
        ProtocolReason::FollowsEigent => "following Eigent's transport",
        ProtocolReason::FactoryDefault => "its default there",
    };
    let through = match Shown::name(&route.provider) {
        known if crate::upstream::deuz::providers().any(|id| known == id) => format!("its {known} factory"),
        other => format!("its factory for OpenAI-compatible hosts, as {other}"),
    };
    format!("Through {through}, Deuz calls {}, {why}.", route.protocol.label())
}

pub fn warnings(deuz: &DeuzAnswer) -> Block {
    let warning = |warning: &CallWarning| {
        let what = match (warning.kind, warning.setting) {
            (_, None) => "Deuz doesn't know this model".to_owned(),
            (_, Some(Setting::Capabilities)) => "the Claude 5 rules overrule a claim".to_owned(),
            (WarningKind::Unsupported, Some(setting)) => format!("{setting} is dropped"),
            (_, Some(setting @ (Setting::Temperature | Setting::TopP))) => {
                format!("{setting} is dropped while thinking")
            }
            (_, Some(setting)) => format!("{setting} is changed"),
        };
        format!("{}: {what}", warning.kind)
    };
    match &deuz.outcome {
        CallOutcome::Built { warnings, .. } => Block::notes(Tone::Warn, warnings.iter().map(warning)),
        CallOutcome::Rejected { .. } => Block::Notes(Vec::new()),
    }
}

pub fn clamps(deuz: &DeuzAnswer) -> Vec<Block> {
    let profile = &deuz.profile;
    let note = match profile.matched {
        Match::Exact => profile.clamps.is_empty().then_some("Deuz changes no value for this model."),
        Match::Family => {
            Some("Deuz doesn't know this model. These are its strictest rules for Claude 5 and later.")
        }
        Match::Fallback => {
            Some("Deuz doesn't know this model. These are its fallback's rules, not facts about the model.")
        }
    };
    let is_claimed = deuz
        .unclaimed
        .as_ref()
        .is_some_and(|unclaimed| unclaimed.clamps != profile.clamps);
    let claimed = is_claimed.then_some("This list follows what is claimed, and not Deuz's table alone.");
    let is_met = |clamp: &Clamp| clamp.is_triggered(&deuz.options, &deuz.outcome);
    let row = |clamp: &Clamp| {
        [
            clamp.setting.as_str(),
            if clamp.from == "*" { "any value" } else { &clamp.from },
            &clamp.to,
            clamp.warning.as_str(),
            if clamp.when.is_some() { "while thinking" } else { "always" },
            if is_met(clamp) { "yes" } else { "no" },
        ]
        .map(Shown::name)
    };
    let columns = [
        name("setting", "Setting"),
        name("from", "From"),
        name("to", "To"),
        name("warning", "Warning"),
        name("when", "When"),
        name("triggered", "Triggered"),
    ];
    let mut table = Table::named(&columns).rows(profile.clamps.iter().map(row));
    table
        .marked
        .extend((0..profile.clamps.len()).filter(|&at| is_met(&profile.clamps[at])));
    vec![Block::notes(Tone::Plain, note.into_iter().chain(claimed)), Block::Table(table)]
}

pub fn caveats(deuz: &DeuzAnswer) -> Block {
    let strategy = match &deuz.outcome {
        CallOutcome::Built { fields, .. } => fields.get(STRATEGY).and_then(Value::as_str),
        CallOutcome::Rejected { .. } => None,
    };
    let strategy =
        strategy.map(|it| format!("This structured call runs the {it} strategy. Its schema isn't shown."));
    Block::notes(Tone::Plain, deuz.caveats.iter().copied().chain(strategy.as_deref()))
}
