//! A Deuz profile as titled groups of facts.

use super::{Fact, Group, Tone};
use crate::deuz::{self, Accepted, CacheMode, EffortNone, Feature, Handling, Level, Match, Profile, Refusal};
use crate::deuz::{Replay, Status, ThinkingMode};
use crate::eigent::join;

pub(super) fn groups(profile: &Profile) -> Vec<Group> {
    let capability = |(feature, support): (&Feature, &_)| Fact::support(label(*feature), *support);
    let groups = [
        ("Model", model(profile)),
        ("Capabilities", profile.capabilities.iter().map(capability).collect()),
        ("Effort", effort(profile)),
        ("Thinking", thinking(profile)),
        ("Limits", limits(profile)),
        ("Sampling and tools", sampling_and_tools(profile)),
        ("Caching", caching(profile)),
        ("Source", source(profile)),
    ];
    groups.into_iter().map(|(title, facts)| Group { title, facts }).collect()
}

fn label(feature: Feature) -> &'static str {
    match feature {
        Feature::Tools => "Tools",
        Feature::Vision => "Vision",
        Feature::Reasoning => "Reasoning",
        Feature::StructuredOutput => "Structured output",
        Feature::Caching => "Caching",
        Feature::NativePdf => "Native PDF",
        Feature::Audio => "Audio",
        Feature::ContextWindow => "Context window",
    }
}

/// A word from a set that has one for "unknown".
fn word<T: PartialEq + std::fmt::Display>(label: &'static str, value: T, unknown: T) -> Fact {
    Fact::known(label, (value != unknown).then_some(value))
}

fn model(profile: &Profile) -> Vec<Fact> {
    let matched = match profile.matched {
        Match::Exact => Fact::new("Match", "exact"),
        Match::Family => Fact::new("Match", "family (Claude 5 or later)").toned(Tone::Unknown),
        Match::Fallback => Fact::new("Match", "fallback").toned(Tone::Unknown),
    };
    let mut facts = vec![matched, word("Status", profile.status, Status::Unknown)];
    facts.extend(profile.resolved_id.map(|id| Fact::new("Resolves to", id)));
    facts.push(Fact::support("Prefill", profile.prefill));
    facts.push(word("Refusal signal", profile.refusal, Refusal::Unknown));
    facts
}

fn effort(profile: &Profile) -> Vec<Fact> {
    let effort = &profile.effort;
    let none = match (effort.none, effort.levels.first()) {
        (EffortNone::ModelDefault, _) => "nothing is sent, so the model decides".to_owned(),
        (EffortNone::Send, _) => "none, where the protocol can say so".to_owned(),
        (EffortNone::Disabled, _) => "thinking is turned off".to_owned(),
        (EffortNone::BetweenTools, _) => "thinking only between tools".to_owned(),
        (EffortNone::Lowest, Some(lowest)) => format!("{lowest}, the lowest level"),
        (EffortNone::Lowest | EffortNone::Omit, _) => "dropped, with a warning".to_owned(),
    };
    let levels: Vec<_> = effort.levels.iter().map(Level::to_string).collect();
    vec![
        Fact::new("Field", effort.field.map_or("no effort is sent".to_owned(), |field| field.to_string())),
        Fact::new("Levels sent", join(levels)),
        Fact::known("Provider default", effort.default),
        Fact::new("none becomes", none),
    ]
}

fn thinking(profile: &Profile) -> Vec<Fact> {
    let thinking = &profile.thinking;
    let counted = profile.usage.reasoning_inclusive.map(|counted| if counted { "yes" } else { "no" });
    vec![
        word("Mode", thinking.mode, ThinkingMode::Unknown),
        Fact::known("Types", thinking.types.map(join)),
        word("Replay", thinking.replay, Replay::Unknown),
        Fact::known("Counted as output", counted),
    ]
}

fn limits(profile: &Profile) -> Vec<Fact> {
    let limits = &profile.limits;
    let cap = limits.default_output_cap.map_or("omitted, so the provider decides".to_owned(), tokens);
    vec![
        Fact::known(label(Feature::ContextWindow), limits.context_window.map(tokens)),
        Fact::known("Maximum output", limits.max_output.map(tokens)),
        Fact::new("Default output cap", cap),
    ]
}

fn sampling_and_tools(profile: &Profile) -> Vec<Fact> {
    let handling = match profile.sampling.handling {
        Handling::Sent => "sent",
        Handling::Stripped => "stripped",
        Handling::StrippedWhileThinking => "stripped while thinking",
    };
    let protocols = profile.tool_protocols.as_ref().map_or("not restricted".to_owned(), join);
    vec![
        Fact::new("Temperature and topP", handling),
        word("Provider accepts", profile.sampling.accepted, Accepted::Unknown),
        Fact::support("Forced tool choice", profile.forced_tool_choice),
        Fact::new("Tool protocols", protocols),
    ]
}

fn caching(profile: &Profile) -> Vec<Fact> {
    vec![
        word("Mode", profile.cache.mode, CacheMode::Unknown),
        Fact::support("promptCaching option", profile.cache.prompt_caching),
    ]
}

fn source(profile: &Profile) -> Vec<Fact> {
    vec![
        Fact::new("Table", format!("Deuz SDK {}, commit {:.12}", deuz::VERSION, deuz::COMMIT)),
        Fact::known("Page", profile.source_url),
        Fact::known("Checked", profile.checked_at),
        Fact::new("Live-verified", "no"),
    ]
}

/// "128,000 tokens".
pub(super) fn tokens(count: u64) -> String {
    let mut digits = count.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits + " tokens"
}
