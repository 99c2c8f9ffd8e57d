//! A Deuz profile as facts.

use std::fmt::Display;

use serde_json::json;

use crate::base::report::{Fact, Tone};
use crate::base::text::join;
use crate::tools::inspect::command::set_members;
use crate::tools::inspect::deuz_answer::DeuzAnswer;
use crate::tools::inspect::section::Topic;
use crate::upstream::deuz::{
    self, Accepted, CacheMode, Claims, EffortNone, Feature, Handling, Level, Match, Profile, Refusal, Replay,
    Status, Support, ThinkingMode,
};

/// Empty for a topic that is not one of [`Topic::PROFILE`].
fn facts(topic: Topic, profile: &Profile) -> Vec<Fact> {
    let capability = |(feature, known): (&Feature, &_)| support(id(*feature), feature.label(), *known);
    match topic {
        Topic::Model => model(profile),
        Topic::Capabilities => profile.capabilities.iter().map(capability).collect(),
        Topic::Levels => effort(profile),
        Topic::Thinking => thinking(profile),
        Topic::Limits => limits(profile),
        Topic::Sampling => sampling_and_tools(profile),
        Topic::Caching => caching(profile),
        Topic::Source => source(profile),
        _ => Vec::new(),
    }
}

/// Marks each fact that a claim states, and each that would be otherwise without the claims.
pub fn claimed_facts(topic: Topic, answer: &DeuzAnswer, claims: &Claims) -> Vec<Fact> {
    let mut claimed = facts(topic, &answer.profile);
    let Some(unclaimed) = &answer.unclaimed else { return claimed };
    let (unclaimed, claims) = (facts(topic, unclaimed), set_members(json!(claims)));
    let is_stated = |fact: &Fact| {
        let feature = Feature::ALL.into_iter().find(|feature| id(*feature) == fact.name.id);
        let key = feature
            .map(Feature::as_str)
            .or((fact.name.id == "maximum_output").then_some("maxOutput"));
        key.is_some_and(|key| claims.get(key).is_some())
    };
    for fact in &mut claimed {
        fact.is_claimed = is_stated(fact) || !unclaimed.contains(fact);
    }
    claimed.extend(
        (topic == Topic::Model)
            .then(|| Fact::new("claims", "Claimed, not checked", claims).toned(Tone::Warn)),
    );
    claimed
}

fn id(feature: Feature) -> &'static str {
    match feature {
        Feature::StructuredOutput => "structured_output",
        Feature::NativePdf => "native_pdf",
        Feature::ContextWindow => "context_window",
        one_word => one_word.as_str(),
    }
}

fn support(id: &'static str, label: &'static str, support: Support) -> Fact {
    Fact::new(id, label, support).toned(match support {
        Support::Supported => Tone::Good,
        Support::Unsupported => Tone::Bad,
        Support::Unknown => Tone::Neutral,
    })
}

/// A word from a set that has one for "unknown".
fn word<T: PartialEq + Display>(id: &'static str, label: &'static str, value: T, unknown: T) -> Fact {
    Fact::known(id, label, (value != unknown).then_some(value))
}

fn model(profile: &Profile) -> Vec<Fact> {
    let matched = match profile.matched {
        Match::Exact => Fact::new("match", "Match", "exact"),
        Match::Family => Fact::new("match", "Match", "family (Claude 5 or later)").toned(Tone::Neutral),
        Match::Fallback => Fact::new("match", "Match", "fallback").toned(Tone::Neutral),
    };
    let mut facts = vec![matched, word("status", "Status", profile.status, Status::Unknown)];
    facts.extend(profile.resolved_id.map(|id| Fact::new("resolves_to", "Resolves to", id)));
    facts.push(support("prefill", "Prefill", profile.prefill));
    facts.push(word("refusal_signal", "Refusal signal", profile.refusal, Refusal::Unknown));
    facts
}

fn effort(profile: &Profile) -> Vec<Fact> {
    let effort = &profile.effort;
    let none = match (effort.none, effort.levels.first()) {
        (EffortNone::ModelDefault, _) => "nothing is sent, so the model decides".to_owned(),
        (EffortNone::Send, _) => "none, where the protocol can say so".to_owned(),
        (EffortNone::Disabled, _) => "thinking is turned off".to_owned(),
        (EffortNone::BetweenTools, _) => "thinking only between tools".to_owned(),
        (EffortNone::Lowest, Some(lowest)) => format!("{lowest}, the lowest effort"),
        (EffortNone::Lowest | EffortNone::Omit, _) => "dropped, with a warning".to_owned(),
    };
    let levels: Vec<_> = effort.levels.iter().map(Level::to_string).collect();
    vec![
        Fact::new(
            "field",
            "Field",
            effort.field.map_or("no effort is sent".to_owned(), |field| field.to_string()),
        ),
        Fact::new("levels_sent", "Efforts sent", join(levels)),
        Fact::known("provider_default", "Provider default", effort.default),
        Fact::new("none_becomes", "none becomes", none),
    ]
}

fn thinking(profile: &Profile) -> Vec<Fact> {
    let thinking = &profile.thinking;
    let counted = profile
        .usage
        .reasoning_inclusive
        .map(|counted| if counted { "yes" } else { "no" });
    vec![
        word("mode", "Thinking mode", thinking.mode, ThinkingMode::Unknown),
        Fact::known("types", "Types", thinking.types.map(join)),
        word("replay", "Replay", thinking.replay, Replay::Unknown),
        Fact::known("counted_as_output", "Counted as output", counted),
    ]
}

fn limits(profile: &Profile) -> Vec<Fact> {
    let limits = &profile.limits;
    let cap = limits
        .default_output_cap
        .map_or("omitted, so the provider decides".to_owned(), tokens);
    vec![
        Fact::known(
            id(Feature::ContextWindow),
            Feature::ContextWindow.label(),
            limits.context_window.map(tokens),
        ),
        Fact::known("maximum_output", "Maximum output", limits.max_output.map(tokens)),
        Fact::new("default_output_cap", "Default output cap", cap),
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
        Fact::new("temperature_and_topp", "Temperature and topP", handling),
        word("provider_accepts", "Provider accepts", profile.sampling.accepted, Accepted::Unknown),
        support("forced_tool_choice", "Forced tool choice", profile.forced_tool_choice),
        Fact::new("tool_protocols", "Tool protocols", protocols),
    ]
}

fn caching(profile: &Profile) -> Vec<Fact> {
    vec![
        word("mode", "Caching mode", profile.cache.mode, CacheMode::Unknown),
        support("promptcaching_option", "promptCaching option", profile.cache.prompt_caching),
    ]
}

fn source(profile: &Profile) -> Vec<Fact> {
    vec![
        Fact::new("table", "Table", format!("Deuz SDK {}, commit {:.12}", deuz::VERSION, deuz::COMMIT)),
        Fact { is_link: true, ..Fact::known("page", "Page", profile.source_url) },
        Fact::known("checked", "Checked", profile.checked_at),
        Fact::new("live_verified", "Live-verified", "no"),
    ]
}

/// "128,000 tokens".
pub fn tokens(count: u64) -> String {
    let mut digits = count.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits + " tokens"
}
