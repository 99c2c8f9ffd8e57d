//! Completions for what is being typed, and near misses for a name that is unknown.

use std::collections::{BTreeMap, BTreeSet};

use super::question::Question;
use crate::base::text::WordFilter;
use crate::upstream::eigent::{Catalog, Entry, Scope, names};
use crate::upstream::model_name::plain_spelling;
use crate::upstream::{deuz, platforms};

const MAX_COMPLETIONS: usize = 12;
const MAX_NEAR_MISSES: usize = 5;

/// Names to put into a question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub platform: String,
    pub model: String,
    /// Where the name is from.
    pub origin: &'static str,
}

/// A catalog entry or a Deuz row, borrowed so that only the few that are offered get copied.
#[derive(Clone, Copy)]
enum Candidate<'a> {
    Entry(&'a Entry),
    Row(&'static deuz::RegistryRow),
}

impl<'a> Candidate<'a> {
    fn all(catalog: Option<&'a Catalog>, with_rows: bool) -> impl Iterator<Item = Self> {
        let entries = catalog.into_iter().flat_map(Catalog::entries).map(|entry| Self::Entry(entry));
        entries.chain(deuz::rows().iter().filter(move |_| with_rows).map(Self::Row))
    }

    /// Normalised.
    fn model(self) -> std::borrow::Cow<'a, str> {
        match self {
            Self::Entry(entry) => (&*entry.scope.model).into(),
            Self::Row(row) => row.id.to_ascii_lowercase().into(),
        }
    }

    fn is_on(self, platform: &str) -> bool {
        match self {
            Self::Entry(entry) => &*entry.scope.platform == platform,
            Self::Row(row) => row.provider == platform || platforms::alias(row.platform()) == platform,
        }
    }

    fn suggestion(self) -> Suggestion {
        match self {
            Self::Entry(entry) => Suggestion {
                platform: entry.scope.requested_platform().to_owned(),
                model: entry.model.to_string(),
                origin: "catalog",
            },
            Self::Row(row) => {
                Suggestion { platform: row.platform().into(), model: row.id.clone(), origin: "Deuz table" }
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Platform {
    /// As a request spells it.
    pub name: String,
    /// What Eigent's settings call it, if they offer it.
    pub label: Option<&'static str>,
}

impl Platform {
    /// The name that an entry needs, which is the one after aliasing.
    pub fn entry_name(&self) -> &str {
        platforms::alias(&self.name)
    }
}

/// What Eigent's settings offer, by either name; then the catalog's own platforms, and CAMEL's others.
pub fn platforms(catalog: Option<&Catalog>, typed: &str) -> Vec<Platform> {
    let entries = catalog.into_iter().flat_map(Catalog::entries);
    let own: BTreeMap<_, _> = entries.map(|entry| (&entry.scope.platform, &entry.scope)).collect();
    let own = own.into_values().map(|scope| scope.requested_platform().to_owned());
    let names = |is_offered| {
        platforms::all()
            .filter(move |row| row.label.is_some() == is_offered)
            .map(|row| row.name.to_owned())
    };
    let (filter, start, mut seen) = (WordFilter::new(typed), names::norm(typed), BTreeSet::new());
    let mut found: Vec<_> = (names(true).chain(own).chain(names(false)))
        .filter(|name| seen.insert(name.clone()))
        .map(|name| Platform { label: platforms::label(&name), name })
        .filter(|platform| filter.matches(&[&platform.name, platform.label.unwrap_or_default()]))
        .collect();
    found.sort_by_cached_key(|it| {
        ![&it.name, it.label.unwrap_or_default()]
            .iter()
            .any(|text| names::lower(text).starts_with(&start))
    });
    found.truncate(names(true).count());
    found
}

/// Models on the platform first, and those that start with the text before those that contain it.
pub fn models(catalog: Option<&Catalog>, platform: &str, typed: &str) -> Vec<Suggestion> {
    let scope = Scope::new(platforms::alias(platform), typed);
    let rank = |candidate: Candidate| {
        let at = candidate.model().find(&*scope.model)?;
        Some((!candidate.is_on(&scope.platform), at > 0))
    };
    best(Candidate::all(catalog, true), rank, MAX_COMPLETIONS)
}

/// Names at most two edits away, and names that the typed one extends, as with a date or a vendor prefix.
pub(super) fn near_misses(
    catalog: Option<&Catalog>,
    question: &Question,
    with_rows: bool,
) -> Vec<Suggestion> {
    let scope = Scope::new(platforms::alias(&question.platform), &question.model);
    let typed = &*scope.model;
    // Two edits would turn any short name into any other.
    let allowed = (typed.len() / 4).min(2);
    let rank = |candidate: Candidate| {
        let model = candidate.model();
        let extended = model.len() > 3 && (typed.starts_with(&*model) || typed.ends_with(&*model));
        let edits = edits(typed, &model, allowed).or(extended.then_some(3))?;
        Some((edits, !candidate.is_on(&scope.platform), typed.len().abs_diff(model.len())))
    };
    best(Candidate::all(catalog, with_rows), rank, MAX_NEAR_MISSES)
}

/// For a name that is a known model's: only those that spell that name another way, or put it elsewhere.
pub(super) fn other_spellings(
    catalog: Option<&Catalog>,
    question: &Question,
    with_rows: bool,
) -> Vec<Suggestion> {
    let name = plain_spelling(&question.model);
    let mut misses = near_misses(catalog, question, with_rows);
    misses.retain(|miss| plain_spelling(&miss.model) == name);
    misses
}

fn best<'a, R: Ord>(
    candidates: impl Iterator<Item = Candidate<'a>>,
    rank: impl Fn(Candidate<'a>) -> Option<R>,
    limit: usize,
) -> Vec<Suggestion> {
    let mut ranked: Vec<_> = candidates.filter_map(|candidate| Some((rank(candidate)?, candidate))).collect();
    ranked.sort_by(|a, b| a.0.cmp(&b.0));
    let mut seen = BTreeSet::new();
    let suggestions = ranked.into_iter().map(|(_, candidate)| candidate.suggestion());
    suggestions
        .filter(|s| seen.insert((s.platform.clone(), s.model.clone())))
        .take(limit)
        .collect()
}

/// The edit distance, with a swap counting as one edit, if it is at most `allowed`.
fn edits(typed: &str, model: &str, allowed: usize) -> Option<usize> {
    // The distance takes quadratic time, so most names are ruled out by their length first.
    if typed.len().abs_diff(model.len()) > allowed {
        return None;
    }
    let distance = strsim::osa_distance(typed, model);
    if distance <= allowed { Some(distance) } else { None }
}
