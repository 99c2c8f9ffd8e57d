//! What Deuz's table shows that a provider refuses, among the things that Eigent would send it.

use serde_json::Value;

use crate::base::redact::Shown;
use crate::upstream::deuz::{self, Accepted, Profile, Support};
use crate::upstream::wire::{End, Trip};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RefusedSetting {
    Sampling(&'static str),
    BothSampling,
    ForcedTool,
    ThinkingType,
}

/// Deuz's profile of exactly this model, wherever it is hosted.
pub fn profile_of(model: &str) -> Option<Profile> {
    deuz::rows().iter().find(|row| row.id.eq_ignore_ascii_case(model)).map(|row| row.model().profile())
}

pub(super) fn refused(model: &str, trip: &Trip) -> Vec<RefusedSetting> {
    // Bedrock writes "us.anthropic.claude-…".
    let model = model.rsplit("anthropic.").next().unwrap_or(model);
    let (End::Handed { built, .. }, Some(request), Some(profile)) =
        (&trip.end, trip.request(), profile_of(model))
    else {
        return Vec::new();
    };
    let sent = |key: &str| {
        let in_body = || built.config.get("extra_body")?.get(key);
        built
            .config
            .get(key)
            .filter(|_| !request.dropped.iter().any(|it| it == key))
            .or_else(in_body)
            .filter(|value| !value.is_null())
    };
    // OpenAI's reasoning models let the default of 1 pass.
    let is_refused = |value: &Value| match profile.sampling.accepted {
        Accepted::None if model.starts_with("claude") => true,
        Accepted::None | Accepted::DefaultsOnly => value.as_f64() != Some(1.0),
        Accepted::Any | Accepted::Unknown => false,
    };
    let sampling = ["temperature", "top_p"];
    let is_forced =
        |choice: &Value| !matches!(choice.as_str().or(choice["type"].as_str()), Some("auto" | "none"));
    let both = model == "claude-haiku-5-5" && sampling.iter().all(|key| sent(key).is_some());
    let forced =
        profile.forced_tool_choice == Support::Unsupported && sent("tool_choice").is_some_and(is_forced);
    let asked_type = sent("thinking").and_then(|thinking| thinking["type"].as_str());
    let lacks_type = asked_type
        .zip(profile.thinking.types)
        .is_some_and(|(asked, types)| types.iter().all(|it| *it != asked));
    let each = sampling
        .into_iter()
        .filter(|key| !both && sent(key).is_some_and(is_refused))
        .map(RefusedSetting::Sampling);
    each.chain(both.then_some(RefusedSetting::BothSampling))
        .chain(forced.then_some(RefusedSetting::ForcedTool))
        .chain(lacks_type.then_some(RefusedSetting::ThinkingType))
        .collect()
}

/// What Deuz changes for this model, in one line for each setting.
pub fn clamps_by_setting(profile: &Profile) -> Vec<(&'static str, Shown)> {
    let one = |clamp: &deuz::Clamp| {
        format!(
            "{} → {}{}",
            if clamp.from == "*" { "any value" } else { &clamp.from },
            clamp.to,
            if clamp.when.is_some() { " while thinking" } else { "" }
        )
    };
    let mut clamps = Vec::from_iter(&profile.clamps);
    clamps.sort_by_key(|clamp| clamp.setting.as_str());
    clamps
        .chunk_by(|a, b| a.setting == b.setting)
        .map(|alike| {
            (alike[0].setting.as_str(), Shown::join(alike.iter().map(|it| Shown::new(one(it))), ", "))
        })
        .collect()
}
