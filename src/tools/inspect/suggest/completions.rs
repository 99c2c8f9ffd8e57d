//! Completes the name of a platform or a model while it is being typed. For example, "flash" offers
//! `gemini-3.5-flash`.
//!
//! `catalog` is `None` if Eigent rejects the file.

use std::collections::{BTreeMap, BTreeSet};

use super::{SearchIn, Suggestion, best_suggestions, candidates, entries_of};
use crate::base::text::WordFilter;
use crate::upstream::eigent::{Catalog, Scope, names};
use crate::upstream::platforms;

const MAX_COMPLETIONS: usize = 12;

/// A completion for a platform.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlatformSuggestion {
    /// The name as a request spells it.
    pub name: String,
    /// What Eigent's settings call the platform, if they offer it.
    pub label: Option<&'static str>,
}

impl PlatformSuggestion {
    /// The name that an entry must have. For an alias such as `z.ai`, that is the name it stands for.
    pub fn entry_name(&self) -> &str {
        platforms::resolve_alias(&self.name)
    }

    /// Whether the name or the label starts with `prefix`, which is in lower case.
    fn starts_with(&self, prefix: &str) -> bool {
        let label = self.label.unwrap_or_default();
        names::lower(&self.name).starts_with(prefix) || names::lower(label).starts_with(prefix)
    }
}

/// Completes a platform by its name or its label. Platforms that start with the typed text come first. There
/// are never more completions than Eigent's settings have platforms.
pub fn platforms(catalog: Option<&Catalog>, typed: &str) -> Vec<PlatformSuggestion> {
    let filter = WordFilter::new(typed);
    let mut seen = BTreeSet::new();
    let mut completions = Vec::new();
    for name in platform_names(catalog) {
        let is_new = seen.insert(name);
        let label = platforms::label(name);
        if is_new && filter.matches(&[name, label.unwrap_or_default()]) {
            completions.push(PlatformSuggestion { name: name.to_owned(), label });
        }
    }

    // `false` sorts before `true`, and ties keep their order.
    let prefix = names::normalise(typed);
    completions.sort_by_cached_key(|platform| !platform.starts_with(&prefix));

    let count_in_settings = platforms::all().filter(|row| row.label.is_some()).count();
    completions.truncate(count_in_settings);
    completions
}

/// The platforms that Eigent's settings offer, then the catalog's, then the others that its client library
/// has. A name may come twice.
fn platform_names(catalog: Option<&Catalog>) -> Vec<&str> {
    // One scope is kept for each platform, because a scope knows how a request spells its platform.
    let mut scope_by_platform = BTreeMap::new();
    for entry in entries_of(catalog) {
        scope_by_platform.insert(&entry.scope.platform, &entry.scope);
    }

    let mut names: Vec<&str> = Vec::new();
    for row in platforms::all().filter(|row| row.label.is_some()) {
        names.push(row.name);
    }
    for scope in scope_by_platform.into_values() {
        names.push(scope.requested_platform());
    }
    for row in platforms::all().filter(|row| row.label.is_none()) {
        names.push(row.name);
    }
    names
}

/// How good a completion is. The fields are compared in order, and the lowest rank is the best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CompletionRank {
    is_on_other_platform: bool,
    /// Whether the typed text is inside the name, and not at its start.
    matches_inside: bool,
}

/// Completes a model's name with those that contain the typed text.
pub fn models(catalog: Option<&Catalog>, platform: &str, typed: &str) -> Vec<Suggestion> {
    // `Scope::new` trims both names and puts them in lower case.
    let scope = Scope::new(platforms::resolve_alias(platform), typed);

    let mut ranked = Vec::new();
    for candidate in candidates(catalog, SearchIn::CatalogAndDeuz) {
        let Some(position) = candidate.normalised_model().find(&*scope.model) else { continue };
        let rank = CompletionRank {
            is_on_other_platform: !candidate.is_on(&scope.platform),
            matches_inside: position > 0,
        };
        ranked.push((rank, candidate));
    }
    best_suggestions(ranked, MAX_COMPLETIONS)
}
