//! Brings a catalog up to date with the team's lists of deployments in one proposal, which adds, updates and
//! removes entries.
//!
//! For example, if the lists have only `east` and the catalog has only `west`, then `east` is added. `west`
//! is an *orphan*, an entry that no list has, and is removed. But nothing is removed while there is a *gap*,
//! which is a reason to think that the lists are incomplete.

use super::choices::Choices;
use super::comparison::Import;
use super::list_gap::ListGap;
use super::row::{Row, RowState};
use crate::catalog::proposal::{Proposal, ProposalStep};
use crate::upstream::eigent::Scope;

/// The proposal that brings a catalog up to date, and the entries that it touches. A [`Scope`] is an
/// entry's platform and model name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CatalogSync {
    pub proposal: Proposal,
    pub added: Vec<Scope>,
    pub updated: Vec<Scope>,
    pub removed: Vec<(Scope, RemovalReason)>,
    /// The gap because of which nothing is removed. `None` if there is no gap, or nothing to remove.
    pub removals_prevented_by: Option<ListGap>,
}

/// Why a sync removes an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RemovalReason {
    /// No list has its deployment.
    Retired,
    /// Its deployment runs a model that takes no effort.
    TakesNoEffort,
    /// `modelcap.toml` says that its deployment needs no entry.
    NeedsNoEntry,
}

impl Import {
    /// A sync with every change that needs no choice by the user, and those that `choices` has confirmed.
    pub fn sync(&self, choices: &Choices, gap: Option<ListGap>) -> CatalogSync {
        let mut sync = CatalogSync::default();
        sync.proposal.label = "Sync with the lists".to_owned();

        let mut removals = Vec::new();
        for row in &self.rows {
            let wanted_entry = choices.entry(row, &self.models);
            match (wanted_entry, &row.entry) {
                (Some(wanted), None) => {
                    sync.added.push(wanted.scope.clone());
                    sync.proposal.steps.push(ProposalStep::Add(wanted));
                }
                (Some(wanted), Some(current)) if wanted != **current => {
                    sync.updated.push(wanted.scope.clone());
                    sync.proposal.steps.push(ProposalStep::Put(wanted));
                }
                // There is nothing to write, but the row's entry may have to go.
                _ => removals.extend(removal_reason(row).map(|reason| (row.scope().clone(), reason))),
            }
        }

        if gap.is_none() {
            removals.extend(self.retired_orphans());
            sync.remove_entries(removals);
        } else if !removals.is_empty() || !self.orphans.is_empty() {
            // Any orphan is enough to report the gap, since complete lists might show that it is retired.
            sync.removals_prevented_by = gap;
        }
        sync
    }

    /// The orphans whose deployments are known to be gone. That takes lists which name every deployment of
    /// the platform. A list with a wildcard, for example, may serve any name.
    fn retired_orphans(&self) -> impl Iterator<Item = (Scope, RemovalReason)> {
        self.orphans
            .iter()
            .filter(|orphan| self.models.is_gone(&orphan.scope))
            .map(|orphan| (orphan.scope.clone(), RemovalReason::Retired))
    }
}

impl CatalogSync {
    /// Ends the proposal with a step for each removal, and records them as `removed`.
    fn remove_entries(&mut self, removals: Vec<(Scope, RemovalReason)>) {
        for (scope, _reason) in &removals {
            self.proposal.steps.push(ProposalStep::Remove(scope.clone().into()));
        }
        self.removed = removals;
    }
}

/// Why the entry of a listed deployment should be removed. A built-in entry always stays.
fn removal_reason(row: &Row) -> Option<RemovalReason> {
    if row.is_built_in {
        return None;
    }
    match row.state {
        RowState::SendsNeedlessEffort => Some(RemovalReason::TakesNoEffort),
        RowState::UnwantedEntry => Some(RemovalReason::NeedsNoEntry),
        _ => None,
    }
}
