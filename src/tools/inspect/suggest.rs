//! Suggests names from the catalog and from Deuz's table: completions for what is being typed, and near
//! misses for a model that Eigent doesn't know. A near miss is a similar name that the user may have meant.
//!
//! For example, `gpt-6-slo` has the near miss `gpt-6-sol`. Deuz is a TypeScript library with its own table of
//! models. Throughout, `catalog` is `None` if Eigent rejects the file.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use super::question::Question;
use super::value::Phrase;
use crate::base::text::WordFilter;
use crate::upstream::deuz::{self, RegistryRow};
use crate::upstream::eigent::{Catalog, Entry, Scope, names};
use crate::upstream::model_name::plain_spelling;
use crate::upstream::platforms;

const MAX_COMPLETIONS: usize = 12;
const MAX_NEAR_MISSES: usize = 5;

/// The most edits by which a near miss may differ from the typed name.
const MAX_EDITS: usize = 2;

/// One edit is allowed for each this many bytes of the typed name. Two edits would turn any short name into
/// any other.
const BYTES_PER_EDIT: usize = 4;

/// The shortest name that is suggested because the typed name starts or ends with it.
const MIN_EXTENDED_LENGTH: usize = 4;

/// A platform and a model to put into a question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub platform: String,
    pub model: String,
    pub source: SuggestionSource,
}

/// Where a suggested name was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SuggestionSource {
    Catalog,
    DeuzTable,
}

impl SuggestionSource {
    /// The phrase that names the source in the table of near misses.
    pub(super) fn phrase(self) -> Phrase {
        match self {
            Self::Catalog => Phrase::InCatalog,
            Self::DeuzTable => Phrase::InDeuzTable,
        }
    }
}

impl fmt::Display for SuggestionSource {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.phrase().label())
    }
}

/// Where to look for names.
#[derive(Clone, Copy)]
pub(super) enum SearchIn {
    Catalog,
    CatalogAndDeuz,
}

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

/// How good a near miss is. The fields are compared in order, and the lowest rank is the best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct NearMissRank {
    similarity: Similarity,
    is_on_other_platform: bool,
    length_difference: usize,
}

/// How a name resembles the typed one. Any number of edits ranks before `Extended`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Similarity {
    /// The names are this many edits apart. Swapping two neighbouring characters counts as one edit.
    Edits(usize),
    /// The typed name adds something before or after it, such as a vendor prefix or a date.
    Extended,
}

/// The names that the user may have meant by the question's model, the likeliest first.
pub(super) fn near_misses(
    catalog: Option<&Catalog>,
    question: &Question,
    search_in: SearchIn,
) -> Vec<Suggestion> {
    let scope = Scope::new(platforms::resolve_alias(&question.platform), &question.model);
    let typed = &*scope.model;

    let mut ranked = Vec::new();
    for candidate in candidates(catalog, search_in) {
        let model = candidate.normalised_model();
        let Some(similarity) = similarity(typed, &model) else { continue };
        let rank = NearMissRank {
            similarity,
            is_on_other_platform: !candidate.is_on(&scope.platform),
            length_difference: typed.len().abs_diff(model.len()),
        };
        ranked.push((rank, candidate));
    }
    best_suggestions(ranked, MAX_NEAR_MISSES)
}

/// The near misses for a known model's name: only the same model under another spelling or on another
/// platform. `plain_spelling` leaves out what a host adds, so `OpenAI/GPT-5-2025-08-07` is `gpt-5`.
pub(super) fn other_spellings(
    catalog: Option<&Catalog>,
    question: &Question,
    search_in: SearchIn,
) -> Vec<Suggestion> {
    let name = plain_spelling(&question.model);
    let mut misses = near_misses(catalog, question, search_in);
    misses.retain(|miss| plain_spelling(&miss.model) == name);
    misses
}

/// How `model` resembles the typed name, or `None` if it's too different to suggest.
fn similarity(typed: &str, model: &str) -> Option<Similarity> {
    let allowed_edits = (typed.len() / BYTES_PER_EDIT).min(MAX_EDITS);
    // Counting edits takes quadratic time, so most names are ruled out by their length first.
    if typed.len().abs_diff(model.len()) <= allowed_edits {
        let edits = strsim::osa_distance(typed, model);
        if edits <= allowed_edits {
            return Some(Similarity::Edits(edits));
        }
    }

    let is_extended =
        model.len() >= MIN_EXTENDED_LENGTH && (typed.starts_with(model) || typed.ends_with(model));
    if is_extended { Some(Similarity::Extended) } else { None }
}

/// Up to `limit` different suggestions, from the lowest rank up. Ties keep their order.
fn best_suggestions<Rank: Ord>(mut ranked: Vec<(Rank, Candidate)>, limit: usize) -> Vec<Suggestion> {
    ranked.sort_by(|(left_rank, _), (right_rank, _)| left_rank.cmp(right_rank));

    let mut seen = BTreeSet::new();
    let mut suggestions = Vec::new();
    for (_, candidate) in ranked {
        if suggestions.len() == limit {
            break;
        }
        let suggestion = candidate.to_suggestion();
        let is_new = seen.insert((suggestion.platform.clone(), suggestion.model.clone()));
        if is_new {
            suggestions.push(suggestion);
        }
    }
    suggestions
}

/// A name that could be suggested. It's borrowed, so that only the few that are suggested get copied.
#[derive(Clone, Copy)]
enum Candidate<'a> {
    Entry(&'a Entry),
    DeuzRow(&'static RegistryRow),
}

impl<'a> Candidate<'a> {
    /// The model's name in lower case, as names are compared.
    fn normalised_model(self) -> Cow<'a, str> {
        match self {
            Self::Entry(entry) => Cow::Borrowed(&entry.scope.model),
            Self::DeuzRow(row) => Cow::Owned(row.id.to_ascii_lowercase()),
        }
    }

    fn is_on(self, platform: &str) -> bool {
        match self {
            Self::Entry(entry) => &*entry.scope.platform == platform,
            Self::DeuzRow(row) => {
                // The user may have typed Deuz's id for the provider, or Eigent's name for the platform.
                row.provider == platform || platforms::resolve_alias(row.platform()) == platform
            }
        }
    }

    fn to_suggestion(self) -> Suggestion {
        match self {
            Self::Entry(entry) => Suggestion {
                platform: entry.scope.requested_platform().to_owned(),
                model: entry.model.to_string(),
                source: SuggestionSource::Catalog,
            },
            Self::DeuzRow(row) => Suggestion {
                platform: row.platform().to_owned(),
                model: row.id.clone(),
                source: SuggestionSource::DeuzTable,
            },
        }
    }
}

/// The catalog's entries, followed by Deuz's rows if those are searched too.
fn candidates(catalog: Option<&Catalog>, search_in: SearchIn) -> impl Iterator<Item = Candidate<'_>> {
    let rows = match search_in {
        SearchIn::Catalog => &[],
        SearchIn::CatalogAndDeuz => deuz::rows(),
    };
    let entries = entries_of(catalog).iter().map(|entry| Candidate::Entry(entry));
    entries.chain(rows.iter().map(Candidate::DeuzRow))
}

/// The catalog's entries. A catalog that Eigent rejects is `None`, and has no entries.
fn entries_of(catalog: Option<&Catalog>) -> &[Arc<Entry>] {
    catalog.map(Catalog::entries).unwrap_or_default()
}
