//! Works out a model's platform from its name alone, for when nothing that the customer sent states one.
//!
//! For example, if the only catalog entry for `team-east` is on `azure`, the platform is `azure`.

use super::fact::{CaseFact, FactOrigin};
use super::sources::FactSources;
use crate::tools::explain::ticket::sole_value;
use crate::upstream::eigent::names;
use crate::upstream::models::Models;
use crate::upstream::{model_name, platforms};

/// The platform that the model's name alone suggests.
///
/// If all entries with that name are on one platform, that is the answer. Otherwise the platform is only
/// assumed: that of the model's maker, or else that of the first entry.
pub fn platform_from_model_name(sources: &FactSources, model: &str) -> Option<CaseFact<String>> {
    let name = names::normalise(model);
    let entry_platforms = platforms_with_entry(sources, &name);

    // An entry under a platform's alias doesn't count here, because no request ever reaches it.
    if let Some(platform) = sole_value(entry_platforms.iter().copied())
        && platforms::find_alias(platform).is_none()
    {
        return Some(CaseFact { value: platform.to_owned(), origin: FactOrigin::Entry });
    }

    let platform = makers_platform(&name).or(entry_platforms.first().copied())?;
    Some(CaseFact::assumed(platform.to_owned()))
}

/// The platform of each entry with this normalised name: the override's first, and then the catalog's.
fn platforms_with_entry<'a>(sources: &'a FactSources, name: &str) -> Vec<&'a str> {
    let mut entry_platforms: Vec<&str> = Vec::new();
    if let Some(entry) = sources.evidence.override_entry
        && &*entry.scope.model == name
    {
        entry_platforms.push(&entry.scope.platform);
    }
    for entry in sources.catalog().entries() {
        if &*entry.scope.model == name {
            entry_platforms.push(&entry.scope.platform);
        }
    }
    entry_platforms
}

/// The platform on which the maker of the model with this normalised name serves it.
fn makers_platform(name: &str) -> Option<&'static str> {
    if let Some(known_model) = Models::built_in().find(name)
        && let Some(platform) = known_model.maker_platforms().first()
    {
        return Some(platform);
    }
    if model_name::is_openai_model(name) { Some("openai") } else { None }
}
