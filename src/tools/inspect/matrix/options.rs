//! The controls above the matrix of all models, which decide its columns and filter and sort its rows.
//!
//! A row is a catalog entry or a model in the table of Deuz, a TypeScript library that calls the same models.
//! Its *engine* says which: Eigent or Deuz. Its *endpoint* is the API that is called, and its *outcome* for
//! an effort is what becomes of a request with that effort.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use super::cell::OutcomeRank;
use super::columns::{ExtraColumns, Heading};
use super::model::MatrixModel;
use crate::base::text::WordFilter;
use crate::tools::inspect::section::Engine;
use crate::upstream::deuz::{self, Feature};
use crate::upstream::eigent::{Catalog, Effort, Rules, is_legacy, names};
use crate::upstream::models::Models;
use crate::upstream::wire::EntryBehaviour;

/// The hint in the filter's field while it's empty.
pub const FILTER_HINT: &str = "Filter, such as: luna, opus";

/// What the user has set in the controls above the matrix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatrixOptions {
    /// Search terms, separated by commas. A row matches a term if each of the term's words occurs in its
    /// engine, platform, model or endpoint.
    pub filter: String,
    /// The column by which the rows are sorted.
    pub sort: Heading,
    pub descending: bool,
    /// Whether the cells are for requests with tools.
    pub tools: bool,
    /// The groups of columns that the user has turned on.
    pub extras: BTreeSet<ExtraColumns>,
}

impl Default for MatrixOptions {
    fn default() -> Self {
        Self {
            filter: String::new(),
            sort: Heading::Engine,
            descending: false,
            // Real tasks have tools.
            tools: true,
            extras: BTreeSet::new(),
        }
    }
}

/// Everything about an entry that its outcomes depend on. Entries with equal keys have equal outcomes.
#[derive(PartialEq, Eq, Hash)]
struct OutcomeKey {
    behaviour: EntryBehaviour,
    /// Whether Eigent would guess the model's efforts from how its name starts.
    has_legacy_name: bool,
}

impl MatrixOptions {
    /// The columns to show, from left to right.
    pub fn headings(&self) -> Vec<Heading> {
        let mut headings = vec![Heading::Engine, Heading::Platform, Heading::Model, Heading::Endpoint];
        if self.extras.contains(&ExtraColumns::EffortNone) {
            headings.push(Heading::EffortNone);
        }
        headings.extend(Effort::ALL.map(Heading::Effort));
        if self.extras.contains(&ExtraColumns::Limits) {
            headings.push(Heading::Feature(Feature::ContextWindow));
            headings.push(Heading::MaxOutput);
        }
        if self.extras.contains(&ExtraColumns::Capabilities) {
            // The context window is a `Feature` too, but its column belongs with the limits.
            let capabilities = Feature::ALL.into_iter().filter(|feature| *feature != Feature::ContextWindow);
            headings.extend(capabilities.map(Heading::Feature));
        }
        headings
    }

    /// The rows to show, filtered and sorted. This is slow for a large catalog, so keep the result until the
    /// options, the catalog or the rules change.
    pub fn rows(&self, catalog: Option<&Catalog>, rules: &Rules, models: &Models) -> Vec<MatrixModel> {
        let mut rows = self.matching_rows(catalog, self.filter.split(','));
        if rows.is_empty() {
            // No model has all the words, so each word was meant as a term of its own.
            rows = self.matching_rows(catalog, self.filter.split([',', ' ']));
        }

        match self.sort {
            // `false` sorts before `true`, so Eigent's entries come first.
            Heading::Engine => self.sort_by(&mut rows, |row| row.engine() == Engine::Deuz),
            Heading::Platform => self.sort_by(&mut rows, |row| names::normalise(row.platform())),
            Heading::Model => self.sort_by(&mut rows, |row| names::normalise(row.model())),
            Heading::Endpoint => self.sort_by(&mut rows, |row| row.endpoint_label(self.tools)),
            Heading::MaxOutput => self.sort_by(&mut rows, MatrixModel::max_output),
            Heading::Feature(Feature::ContextWindow) => self.sort_by(&mut rows, MatrixModel::context_window),
            Heading::Feature(_) => {
                self.sort_by(&mut rows, |row| row.cell(self.sort, self.tools, rules, models).text);
            }
            Heading::EffortNone | Heading::Effort(_) => self.sort_by_outcome(&mut rows, rules, models),
        }
        rows
    }

    /// The catalog's entries and Deuz's rows that match any of the terms. Without a term, they all match.
    fn matching_rows<'a>(
        &self,
        catalog: Option<&Catalog>,
        terms: impl Iterator<Item = &'a str>,
    ) -> Vec<MatrixModel> {
        let filters: Vec<_> = terms.map(WordFilter::new).filter(|filter| !filter.is_empty()).collect();

        let entries = catalog.map(Catalog::entries).unwrap_or_default();
        let entry_rows = entries.iter().cloned().map(MatrixModel::Entry);
        let deuz_rows = deuz::rows().iter().map(MatrixModel::Deuz);
        entry_rows
            .chain(deuz_rows)
            .filter(|row| filters.is_empty() || self.matches_any(row, &filters))
            .collect()
    }

    fn matches_any(&self, row: &MatrixModel, filters: &[WordFilter]) -> bool {
        let texts = [row.engine().name().label, row.platform(), row.model(), row.endpoint_label(self.tools)];
        filters.iter().any(|filter| filter.matches(&texts))
    }

    /// Sorts by an effort's column. Finding an entry's outcome takes a simulated request, but thousands of
    /// entries share a few outcomes, so each is only found once.
    fn sort_by_outcome(&self, rows: &mut [MatrixModel], rules: &Rules, models: &Models) {
        let mut rank_cache = HashMap::new();
        self.sort_by(rows, |row| match row {
            MatrixModel::Entry(entry) => {
                let key = OutcomeKey {
                    behaviour: EntryBehaviour::of(entry, models),
                    has_legacy_name: is_legacy(&entry.scope),
                };
                *rank_cache.entry(key).or_insert_with(|| self.outcome_rank(row, rules, models))
            }
            MatrixModel::Deuz(_) => self.outcome_rank(row, rules, models),
        });
    }

    /// The rank of the row's outcome in the column that is sorted by.
    fn outcome_rank(&self, row: &MatrixModel, rules: &Rules, models: &Models) -> Option<OutcomeRank> {
        let cell = row.cell(self.sort, self.tools, rules, models);
        cell.outcome.map(|outcome| outcome.rank)
    }

    /// Sorts in the chosen direction. Ties keep their order in both directions.
    fn sort_by<Key: Ord>(&self, rows: &mut [MatrixModel], mut key: impl FnMut(&MatrixModel) -> Key) {
        if self.descending {
            rows.sort_by_cached_key(|row| Reverse(key(row)));
        } else {
            rows.sort_by_cached_key(key);
        }
    }
}
