//! Suggests names of models from the catalog and from the table of Deuz, a TypeScript library that calls the
//! same models.
//!
//! `completions` finishes a name that is being typed, and `near_misses` corrects one that Eigent doesn't
//! know. This file has what both share. Throughout, `catalog` is `None` if Eigent rejects the file.

mod completions;
mod near_misses;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

pub use completions::{models, platforms};
pub(super) use near_misses::{near_misses, other_spellings};

use super::value::Phrase;
use crate::upstream::deuz::{self, RegistryRow};
use crate::upstream::eigent::{Catalog, Entry};
use crate::upstream::platforms::resolve_alias;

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
                row.provider == platform || resolve_alias(row.platform()) == platform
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
