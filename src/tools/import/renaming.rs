//! Notices deployments that seem to have been renamed: one has left the team's imported lists of deployments,
//! and a new one on the same platform runs the same model (its "base"). The window then offers to rename the
//! old catalog entry. A [`Scope`] is a deployment's platform and name, and a [`Row`] is one listed
//! deployment.

use super::comparison::Import;
use super::row::{Row, RowStatus};
use crate::catalog::proposal::Proposal;
use crate::upstream::eigent::Scope;
use crate::upstream::models::{ModelRow, Models};

/// A deployment that seems to have a new name.
#[derive(Clone, Debug, PartialEq)]
pub struct Renaming {
    pub from: Scope,
    pub to: Scope,
}

impl Renaming {
    /// The proposed edit of the catalog that gives the entry its new name.
    pub fn proposal(&self) -> Proposal {
        let (_platform, new_name) = self.to.written();
        let keeps_old_entry = false;
        Proposal::rename(self.from.clone(), new_name, keeps_old_entry)
    }

    /// The old deployment's `[[model]]` row from `modelcap.toml`, under the new name. `None` if it has no
    /// row.
    pub fn model_row(&self, models: &Models) -> Option<ModelRow> {
        let old_row = models.row_for(&self.from)?;
        let (platform, model) = self.to.written();
        Some(ModelRow { name: format!("{platform}/{model}"), ..old_row.clone() })
    }
}

/// A deployment that has an entry and a known base, and that the lists don't have any more.
struct GoneDeployment<'a> {
    scope: &'a Scope,
    base: String,
}

impl GoneDeployment<'_> {
    /// Whether `other` is another deployment of the same base on the same platform.
    fn is_rival_of(&self, other: &Self) -> bool {
        other.scope != self.scope && other.scope.platform == self.scope.platform && other.base == self.base
    }

    /// Whether `row` runs the same base on the same platform.
    fn may_have_become(&self, row: &Row) -> bool {
        row.scope().platform == self.scope.platform && row.base() == Some(&self.base)
    }
}

impl Import {
    /// The renamings that are beyond doubt. For their platform and base, exactly one deployment has gone and
    /// exactly one is new.
    pub fn renamings(&self) -> Vec<Renaming> {
        let gone_deployments = self.gone_deployments();
        let new_rows: Vec<&Row> = self.rows.iter().filter(|row| row.status() == RowStatus::New).collect();

        let mut renamings = Vec::new();
        for gone in &gone_deployments {
            if gone_deployments.iter().any(|other| gone.is_rival_of(other)) {
                continue;
            }
            let successors: Vec<_> = new_rows.iter().filter(|row| gone.may_have_become(row)).collect();
            if let [successor] = successors[..] {
                renamings.push(Renaming { from: gone.scope.clone(), to: successor.scope().clone() });
            }
        }
        renamings
    }

    fn gone_deployments(&self) -> Vec<GoneDeployment<'_>> {
        let mut gone = Vec::new();
        // An orphan is an entry that no list has. It is surely gone only if its platform is listed in full.
        for entry in self.orphans.iter().filter(|entry| self.models.is_gone(&entry.scope)) {
            // The entry's revision may record which model the deployment ran.
            let serving = self.models.serving(&entry.scope, Some(&entry.revision));
            if let Some(base) = serving.base {
                gone.push(GoneDeployment { scope: &entry.scope, base: base.name });
            }
        }
        gone
    }
}
