//! Groups the rows that need review by the model that they run (their "base"), so that the user confirms the
//! efforts once for each model. It also suggests which model a row may run.
//!
//! A [`Row`] is one deployment from the team's *lists*, such as what Azure prints of an account. It *needs
//! review* if Import can't tell which entry to write for it. For example, `east` and `west` form one group if
//! both run an unknown model called `fern`.

use foldhash::HashMap;

use super::comparison::Import;
use super::row::{Row, RowStatus};
use crate::catalog::proposal::StartingPoint;
use crate::upstream::eigent::{Catalog, Scope, names};
use crate::upstream::model_name;

/// Identifies a group. It stays the same when the catalog or the lists change.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum GroupKey {
    /// The deployments that run the base with this normalised name.
    Base(String),
    /// One deployment without a base. Such deployments have nothing in common, so each is its own group.
    Alone(Scope),
}

impl GroupKey {
    /// The pattern for this group in the `no_entry` list of `modelcap.toml`, which names the bases and
    /// deployments that need no entry.
    pub fn pattern(&self) -> String {
        match self {
            // Without the prefix, a base with a slash would be read as `PLATFORM/MODEL`.
            Self::Base(base) if base.contains('/') => format!("base:{base}"),
            Self::Base(base) => base.clone(),
            Self::Alone(scope) => format!("{}/{}", scope.platform, scope.model),
        }
    }
}

impl Row {
    pub fn group_key(&self) -> GroupKey {
        match self.base() {
            Some(base) => GroupKey::Base(names::normalise(base)),
            None => GroupKey::Alone(self.scope().clone()),
        }
    }
}

/// Rows that need review, and that one confirmation settles together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowGroup {
    pub key: GroupKey,
    /// Indices into [`Import::rows`]. There is always at least one.
    pub rows: Vec<usize>,
}

impl Import {
    /// The groups of the rows that need review. Those with a base come first.
    pub fn groups(&self) -> Vec<RowGroup> {
        let mut groups: Vec<RowGroup> = Vec::new();
        let mut group_indices: HashMap<GroupKey, usize> = HashMap::default();
        for (row_index, row) in self.rows.iter().enumerate() {
            if row.status() != RowStatus::NeedsReview {
                continue;
            }
            let key = row.group_key();
            if let Some(&group_index) = group_indices.get(&key) {
                groups[group_index].rows.push(row_index);
            } else {
                group_indices.insert(key.clone(), groups.len());
                groups.push(RowGroup { key, rows: vec![row_index] });
            }
        }

        // `false` sorts first, and the sort is stable.
        groups.sort_by_key(|group| matches!(group.key, GroupKey::Alone(_)));
        groups
    }

    /// Guesses which model a row runs, for the user to confirm. The guesses come from three names:
    ///
    /// 1. the bases that the lists state for it,
    /// 2. the Azure deployment to which a gateway sends its requests,
    /// 3. its own name.
    pub fn suggestions(&self, row: &Row, catalog: &Catalog) -> Vec<StartingPoint> {
        let mut row_names: Vec<&str> = row.listed.bases.iter().map(String::as_str).collect();
        if let Some(azure_deployment) = &row.listed.routed_to {
            row_names.push(azure_deployment);
        }
        row_names.push(&row.scope().model);

        let mut suggestions = Vec::new();
        for name in row_names {
            for suggestion in self.suggestions_for_name(name, catalog) {
                if !suggestions.contains(&suggestion) {
                    suggestions.push(suggestion);
                }
            }
        }
        suggestions
    }

    /// The model that `name` is or hints at, if its efforts are known, or else the entries of that name.
    fn suggestions_for_name(&self, name: &str, catalog: &Catalog) -> Vec<StartingPoint> {
        let model = self.models.find(name).or_else(|| self.models.guess_from_name(name));
        if let Some(model) = model
            && !model.certain_efforts().is_empty()
        {
            return vec![StartingPoint::Model(model.clone())];
        }

        let plain_name = model_name::plain_spelling(name);
        catalog
            .entries()
            .iter()
            .filter(|entry| *entry.scope.model == *plain_name)
            .map(|entry| StartingPoint::Entry(entry.clone()))
            .collect()
    }
}
