//! The rows that need review, by base, so that levels are confirmed once for each model.

use foldhash::HashMap;

use super::{Import, Row, RowStatus};
use crate::catalog::proposal::Base;
use crate::upstream::eigent::{Catalog, Scope, names};

use crate::upstream::model_name;

/// Stays the same when the catalog or the inventories change.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum GroupKey {
    /// Normalised.
    Base(String),
    /// Deployments without a base have nothing in common, so each stands alone.
    Alone(Scope),
}

impl GroupKey {
    /// As `no_entry` in `modelcap.toml` has it.
    pub fn pattern(&self) -> String {
        match self {
            Self::Base(base) if base.contains('/') => format!("base:{base}"),
            Self::Base(base) => base.clone(),
            Self::Alone(scope) => format!("{}/{}", scope.platform, scope.model),
        }
    }
}

impl Row {
    pub fn group_key(&self) -> GroupKey {
        self.base()
            .map_or_else(|| GroupKey::Alone(self.scope().clone()), |base| GroupKey::Base(names::norm(base)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowGroup {
    pub key: GroupKey,
    /// Positions in [`Import::rows`]. Never empty.
    pub rows: Vec<usize>,
}

impl Import {
    /// Those with a base first.
    pub fn groups(&self) -> Vec<RowGroup> {
        let (mut groups, mut places) = (Vec::<RowGroup>::new(), HashMap::default());
        for (at, row) in self
            .rows
            .iter()
            .enumerate()
            .filter(|(_, row)| row.status() == RowStatus::NeedsReview)
        {
            let place = *places.entry(row.group_key()).or_insert_with_key(|key| {
                groups.push(RowGroup { key: key.clone(), rows: Vec::new() });
                groups.len() - 1
            });
            groups[place].rows.push(at);
        }
        groups.sort_by_key(|group| matches!(group.key, GroupKey::Alone(_)));
        groups
    }
}

impl Import {
    /// What a row that needs review may run, going by its names. A person confirms it, and none is taken by itself.
    pub fn suggestions(&self, row: &Row, catalog: &Catalog) -> Vec<Base> {
        let mut found = Vec::new();
        for name in row
            .listed
            .bases
            .iter()
            .chain(&row.listed.routed_to)
            .map(String::as_str)
            .chain([&*row.scope().model])
        {
            let model = self.models.find(name).or_else(|| self.models.hinted_by(name));
            let model = model
                .filter(|model| !model.certain_efforts().is_empty())
                .cloned()
                .map(Base::Model);
            let plain = model_name::plain_spelling(name);
            let entries = catalog
                .entries()
                .iter()
                .filter(|entry| model.is_none() && *entry.scope.model == *plain);
            for base in entries.cloned().map(Base::Entry).chain(model.clone()) {
                if !found.contains(&base) {
                    found.push(base);
                }
            }
        }
        found
    }
}
