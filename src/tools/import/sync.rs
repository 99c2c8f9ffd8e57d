//! Bringing a catalog up to date with its inventories in one step.

use std::path::{Path, PathBuf};

use super::{Choices, Import, Row, RowState, RowStatus};
use crate::base::error::ErrorMessage;
use crate::catalog::proposal::{Proposal, Step};
use crate::system::paths;
use crate::system::project::Project;
use crate::upstream::eigent::Scope;
use crate::upstream::inventory::{Inventory, InventoryNotice};
use crate::upstream::models::{ModelRow, Models};

/// Why a deployment that the lists lack may exist all the same.
#[derive(Clone, Debug, PartialEq)]
pub enum ListGap {
    /// Each with the list's name.
    Partial(String),
    Empty(String),
    Unread(PathBuf),
    /// Why the project's own can't be found.
    Project(ErrorMessage),
}

impl ListGap {
    pub fn find(inventories: &[Inventory], project: &Project) -> Option<Self> {
        for inventory in inventories {
            if inventory.notices.iter().any(InventoryNotice::is_gap) {
                return Some(Self::Partial(inventory.name.clone()));
            } else if inventory.has_empty_list {
                return Some(Self::Empty(inventory.name.clone()));
            }
        }
        let read: Vec<_> = inventories
            .iter()
            .map(|inventory| paths::real(Path::new(&inventory.name)))
            .collect();
        match project.inventory_files() {
            Ok(named) => named
                .into_iter()
                .find(|file| !read.contains(&paths::real(file)))
                .map(Self::Unread),
            Err(why) => Some(Self::Project(why)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RemovalReason {
    Retired,
    TakesNoEffort,
    NeedsNoEntry,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CatalogSync {
    pub proposal: Proposal,
    pub added: Vec<Scope>,
    pub updated: Vec<Scope>,
    pub removed: Vec<(Scope, RemovalReason)>,
    /// Set if there are entries to remove, and this keeps them.
    pub kept_for: Option<ListGap>,
}

/// One deployment has gone, and another of the same base has come.
#[derive(Clone, Debug, PartialEq)]
pub struct Renaming {
    pub from: Scope,
    pub to: Scope,
}

impl Renaming {
    pub fn proposal(&self) -> Proposal {
        Proposal::rename(self.from.clone(), self.to.written().1, false)
    }

    /// The team's row for the old name, under the new one.
    pub fn model_row(&self, models: &Models) -> Option<ModelRow> {
        let (platform, model) = self.to.written();
        Some(ModelRow { name: format!("{platform}/{model}"), ..models.row_for(&self.from)?.clone() })
    }
}

impl Import {
    /// Everything that needs no person's choice, and what `choices` has confirmed.
    pub fn sync(&self, choices: &Choices, gap: Option<ListGap>) -> CatalogSync {
        let mut sync = CatalogSync::default();
        for row in &self.rows {
            match (choices.entry(row, &self.models), &row.entry) {
                (Some(entry), None) => {
                    sync.added.push(entry.scope.clone());
                    sync.proposal.steps.push(Step::Add(entry));
                }
                (Some(entry), Some(old)) if entry != **old => {
                    sync.updated.push(entry.scope.clone());
                    sync.proposal.steps.push(Step::Put(entry));
                }
                _ if row.is_built_in => {}
                _ if row.state == RowState::Needless => {
                    sync.removed.push((row.scope().clone(), RemovalReason::TakesNoEffort));
                }
                _ if row.state == RowState::Unwanted => {
                    sync.removed.push((row.scope().clone(), RemovalReason::NeedsNoEntry));
                }
                _ => {}
            }
        }
        // A wildcard may serve any name, so its platform has no retired ones.
        let retired = self
            .orphans
            .iter()
            .filter(|entry| gap.is_some() || self.models.is_gone(&entry.scope));
        sync.removed
            .extend(retired.map(|entry| (entry.scope.clone(), RemovalReason::Retired)));
        if gap.is_some() && !sync.removed.is_empty() {
            sync.removed.clear();
            sync.kept_for = gap;
        }
        sync.proposal
            .steps
            .extend(sync.removed.iter().map(|(scope, _)| Step::Remove(scope.clone().into())));
        sync.proposal.label = "Sync with the lists".to_owned();
        sync
    }

    /// Only where it is plain which became which.
    pub fn renamings(&self) -> Vec<Renaming> {
        let mut gone = Vec::new();
        for entry in self.orphans.iter().filter(|entry| self.models.is_gone(&entry.scope)) {
            gone.extend(
                self.models
                    .serving(&entry.scope, Some(&entry.revision))
                    .base
                    .map(|base| (&entry.scope, base.name)),
            );
        }
        let new: Vec<&Row> = self.rows.iter().filter(|row| row.status() == RowStatus::New).collect();
        let mut renamings = Vec::new();
        for (scope, base) in &gone {
            let has_rival = gone.iter().any(|(other, its_base)| {
                other != scope && other.platform == scope.platform && its_base == base
            });
            let successors: Vec<_> = new
                .iter()
                .filter(|row| row.scope().platform == scope.platform && row.base() == Some(base))
                .collect();
            if let ([only], false) = (&successors[..], has_rival) {
                renamings.push(Renaming { from: (*scope).clone(), to: only.scope().clone() });
            }
        }
        renamings
    }
}
