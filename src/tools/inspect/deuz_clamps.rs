//! Groups a model's clamps by setting. A clamp is a value that Deuz changes or drops before it sends a call,
//! such as the effort max that it sends as xhigh.
//!
//! Deuz is a TypeScript library that calls the same models as Eigent. A `Profile` is what Deuz knows about
//! one model.

use std::collections::BTreeMap;

use super::value::AnswerValue;
use crate::base::redact::Shown;
use crate::upstream::deuz::{Clamp, Profile};

/// Each setting that Deuz changes for this model, with one line that lists the changes. For example, "effort"
/// may come with "max → xhigh, none → low".
pub fn clamps_by_setting(profile: &Profile) -> Vec<(&'static str, Shown)> {
    group_by_setting(profile)
        .into_iter()
        .map(|(setting, clamps)| (setting, AnswerValue::Clamps(clamps).text()))
        .collect()
}

/// The profile's clamps under the names of their settings.
pub(super) fn group_by_setting(profile: &Profile) -> BTreeMap<&'static str, Vec<Clamp>> {
    let mut groups: BTreeMap<_, Vec<Clamp>> = BTreeMap::new();
    for clamp in &profile.clamps {
        groups.entry(clamp.setting.as_str()).or_default().push(clamp.clone());
    }
    groups
}
