//! The values that Deuz changes for a model.

use crate::base::redact::Shown;
use crate::upstream::deuz::{self, Profile};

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
