//! Turns Deuz's profile of a model into lines of Inspect's answer, such as "Match: exact". Each line is an
//! [`AnswerFact`], with an id, a label and a value.
//!
//! Deuz is a TypeScript library that calls the same models as Eigent, and a profile is what its table says
//! about one model.

use std::fmt::Display;

use serde_json::{Value, json};

use crate::base::report::Tone;
use crate::tools::inspect::deuz_answer::DeuzAnswer;
use crate::tools::inspect::nulls::non_null_members;
use crate::tools::inspect::part::AnswerFact;
use crate::tools::inspect::section::Topic;
use crate::tools::inspect::value::{AnswerValue, Phrase};
use crate::upstream::deuz::{
    self, Accepted, CacheMode, CapabilityOverrides, EffortNone, Feature, Match, Profile, Refusal, Replay,
    Status, Support, ThinkingMode,
};

const MAX_OUTPUT_ID: &str = "maximum_output";

/// The profile's facts on one topic.
///
/// `claims` are values that the user states in place of the table's, such as `{"reasoning": true}`. A fact is
/// marked as claimed if a claim states it, or if it would be different without the claims.
pub fn facts(topic: Topic, answer: &DeuzAnswer, claims: &CapabilityOverrides) -> Vec<AnswerFact> {
    let mut facts = topic_facts(topic, &answer.profile);
    // A question without claims has no second profile, and nothing to mark.
    let Some(profile_without_claims) = &answer.profile_without_claims else {
        return facts;
    };
    let facts_without_claims = topic_facts(topic, profile_without_claims);
    let stated_claims = non_null_members(json!(claims));

    for fact in &mut facts {
        let is_stated = claim_key(fact.name.id).is_some_and(|key| stated_claims.contains_key(key));
        let is_changed = !facts_without_claims.contains(fact);
        fact.is_claimed = is_stated || is_changed;
    }
    if topic == Topic::Model {
        let claims_json = AnswerValue::word(Value::Object(stated_claims));
        facts.push(AnswerFact::new("claims", "Claimed, not checked", claims_json).with_tone(Tone::Warn));
    }
    facts
}

/// The key of the claim that states the fact with this id, if a claim can state it.
fn claim_key(fact_id: &str) -> Option<&'static str> {
    if fact_id == MAX_OUTPUT_ID {
        return Some("maxOutput");
    }
    let feature = Feature::ALL.into_iter().find(|feature| feature_id(*feature) == fact_id)?;
    Some(feature.as_str())
}

/// The id of a feature's fact. Deuz's own names are in camel case, and ids are in snake case.
fn feature_id(feature: Feature) -> &'static str {
    match feature {
        Feature::StructuredOutput => "structured_output",
        Feature::NativePdf => "native_pdf",
        Feature::ContextWindow => "context_window",
        one_word => one_word.as_str(),
    }
}

/// The facts on one topic. A topic that isn't in [`Topic::PROFILE`] has none.
fn topic_facts(topic: Topic, profile: &Profile) -> Vec<AnswerFact> {
    match topic {
        Topic::Model => model(profile),
        Topic::Capabilities => capabilities(profile),
        Topic::DeuzEffort => effort(profile),
        Topic::Thinking => thinking(profile),
        Topic::Limits => limits(profile),
        Topic::Sampling => sampling_and_tools(profile),
        Topic::Caching => caching(profile),
        Topic::Source => source(profile),
        _ => Vec::new(),
    }
}

fn model(profile: &Profile) -> Vec<AnswerFact> {
    let match_tone = if profile.matched == Match::Exact { Tone::Plain } else { Tone::Neutral };
    let mut facts = vec![
        AnswerFact::new("match", "Match", AnswerValue::Match(profile.matched)).with_tone(match_tone),
        AnswerFact::new("status", "Status", word_or_unknown(profile.status, Status::Unknown)),
    ];
    if let Some(model_id) = profile.resolved_id {
        facts.push(AnswerFact::new("resolves_to", "Resolves to", AnswerValue::word(model_id)));
    }
    facts.push(support_fact("prefill", "Prefill", profile.prefill));
    facts.push(AnswerFact::new(
        "refusal_signal",
        "Refusal signal",
        word_or_unknown(profile.refusal, Refusal::Unknown),
    ));
    facts
}

fn capabilities(profile: &Profile) -> Vec<AnswerFact> {
    profile
        .capabilities
        .iter()
        .map(|(feature, support)| support_fact(feature_id(*feature), feature.label(), *support))
        .collect()
}

fn effort(profile: &Profile) -> Vec<AnswerFact> {
    let rules = &profile.effort;
    let field = match rules.field {
        Some(field) => AnswerValue::word(field),
        None => Phrase::NoEffortField.into(),
    };
    // Deuz also has the effort `none`, which asks for no reasoning. This says what becomes of it.
    let none_becomes = match rules.none {
        EffortNone::ModelDefault => Phrase::NoneLeftToModel.into(),
        EffortNone::Send => Phrase::NoneSent.into(),
        EffortNone::Disabled => Phrase::NoneTurnsThinkingOff.into(),
        EffortNone::BetweenTools => Phrase::NoneThinksBetweenTools.into(),
        EffortNone::Omit => Phrase::NoneDropped.into(),
        EffortNone::Lowest => match rules.levels.first() {
            Some(lowest) => AnswerValue::LowestEffort(*lowest),
            None => Phrase::NoneDropped.into(),
        },
    };
    vec![
        AnswerFact::new("field", "Field", field),
        AnswerFact::new("levels_sent", "Efforts sent", AnswerValue::words(&rules.levels)),
        AnswerFact::or_unknown("provider_default", "Provider default", rules.default.map(AnswerValue::word)),
        AnswerFact::new("none_becomes", "none becomes", none_becomes),
    ]
}

fn thinking(profile: &Profile) -> Vec<AnswerFact> {
    let thinking = &profile.thinking;
    let counts_as_output = profile.usage.reasoning_inclusive.map(AnswerValue::YesNo);
    vec![
        AnswerFact::new("mode", "Thinking mode", word_or_unknown(thinking.mode, ThinkingMode::Unknown)),
        AnswerFact::or_unknown("types", "Types", thinking.types.map(AnswerValue::words)),
        AnswerFact::new("replay", "Replay", word_or_unknown(thinking.replay, Replay::Unknown)),
        AnswerFact::or_unknown("counted_as_output", "Counted as output", counts_as_output),
    ]
}

fn limits(profile: &Profile) -> Vec<AnswerFact> {
    let limits = &profile.limits;
    let context_window = limits.context_window.map(AnswerValue::Tokens);
    let max_output = limits.max_output.map(AnswerValue::Tokens);
    let default_cap = match limits.default_output_cap {
        Some(tokens) => AnswerValue::Tokens(tokens),
        None => Phrase::NoOutputCap.into(),
    };
    vec![
        AnswerFact::or_unknown(
            feature_id(Feature::ContextWindow),
            Feature::ContextWindow.label(),
            context_window,
        ),
        AnswerFact::or_unknown(MAX_OUTPUT_ID, "Maximum output", max_output),
        AnswerFact::new("default_output_cap", "Default output cap", default_cap),
    ]
}

fn sampling_and_tools(profile: &Profile) -> Vec<AnswerFact> {
    let handling = AnswerValue::Sampling(profile.sampling.handling);
    let accepted = word_or_unknown(profile.sampling.accepted, Accepted::Unknown);
    let tool_protocols = match &profile.tool_protocols {
        Some(protocols) => AnswerValue::words(protocols),
        None => Phrase::AnyProtocol.into(),
    };
    vec![
        AnswerFact::new("temperature_and_topp", "Temperature and topP", handling),
        AnswerFact::new("provider_accepts", "Provider accepts", accepted),
        support_fact("forced_tool_choice", "Forced tool choice", profile.forced_tool_choice),
        AnswerFact::new("tool_protocols", "Tool protocols", tool_protocols),
    ]
}

fn caching(profile: &Profile) -> Vec<AnswerFact> {
    vec![
        AnswerFact::new("mode", "Caching mode", word_or_unknown(profile.cache.mode, CacheMode::Unknown)),
        support_fact("promptcaching_option", "promptCaching option", profile.cache.prompt_caching),
    ]
}

/// Where the profile comes from, and when it was checked.
fn source(profile: &Profile) -> Vec<AnswerFact> {
    let table = format!("Deuz SDK {}, commit {:.12}", deuz::VERSION, deuz::COMMIT);
    vec![
        AnswerFact::new("table", "Table", AnswerValue::sentence(table)),
        AnswerFact::or_unknown("page", "Page", profile.source_url.map(AnswerValue::Link)),
        AnswerFact::or_unknown("checked", "Checked", profile.checked_at.map(AnswerValue::word)),
        AnswerFact::new("live_verified", "Live-verified", AnswerValue::YesNo(false)),
    ]
}

/// A fact that says whether the model supports something, in the tone that goes with the answer.
fn support_fact(id: &'static str, label: &'static str, support: Support) -> AnswerFact {
    let tone = match support {
        Support::Supported => Tone::Good,
        Support::Unsupported => Tone::Bad,
        Support::Unknown => Tone::Neutral,
    };
    AnswerFact::new(id, label, word_or_unknown(support, Support::Unknown)).with_tone(tone)
}

/// The value for a variant of one of Deuz's enums. `unknown` is the variant that means "not known".
fn word_or_unknown<T: PartialEq + Display>(variant: T, unknown: T) -> AnswerValue {
    if variant == unknown { AnswerValue::Unknown } else { AnswerValue::word(variant) }
}
