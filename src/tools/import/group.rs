//! The rows that need review, by base, so that levels are confirmed once for each model.

use foldhash::HashMap;

use super::{Import, Row, RowStatus};
use crate::catalog::proposal::Base;
use crate::upstream::eigent::{Catalog, Rules, Scope, names};
use crate::upstream::inventory::lists::ModelList;
use crate::upstream::model_name;

const MAX_SUGGESTIONS: usize = 8;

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
        for (at, row) in
            self.rows.iter().enumerate().filter(|(_, row)| row.status() == RowStatus::NeedsReview)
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

impl Row {
    /// Sources that state levels for this row's model. Those of exactly its name come first, and of them
    /// the ones for its host. They are for a person to confirm, and none is ever taken by itself.
    pub fn suggestions(&self, catalog: &Catalog, list: Option<&ModelList>, rules: &Rules) -> Vec<Base> {
        let bases = self.listed.bases.iter().map(|base| names::norm(base));
        let exact: Vec<_> = bases
            .chain(self.listed.routed_to.iter().map(|name| model_name::plain_spelling(name)))
            .chain(self.base().is_none().then(|| self.scope().model.to_string()))
            .collect();
        let shortened: Vec<_> = exact
            .iter()
            .map(|name| model_name::bare(name))
            .filter(|plain| !exact.iter().any(|name| name == plain))
            .collect();
        let built_in = rules.built_in().entries().iter().filter(|entry| catalog.get(&entry.scope).is_none());
        let mut found = Vec::new();
        for name in exact.iter().map(String::as_str).chain(shortened) {
            let entries =
                catalog.entries().iter().chain(built_in.clone()).filter(|entry| &*entry.scope.model == name);
            let mut named: Vec<_> = entries.cloned().map(Base::Entry).collect();
            named.extend(Base::built_in().filter(|base| base.summary().model.eq_ignore_ascii_case(name)));
            named.extend(
                list.iter().flat_map(|list| list.named(name)).map(|row| Base::Listed(Box::new(row.clone()))),
            );
            named.retain(|base| {
                base.summary().levels.is_some_and(|levels| !levels.is_empty()) && !found.contains(base)
            });
            named.sort_by_key(|base| {
                base.names().platform != self.listed.host.unwrap_or(&self.scope().platform)
            });
            found.extend(named);
        }
        found.truncate(MAX_SUGGESTIONS);
        found
    }
}
