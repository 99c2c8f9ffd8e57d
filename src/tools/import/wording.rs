//! The table and the summaries that show an import or a sync to the user. The note in each row comes from
//! `notes.rs`.
//!
//! An `Import` compares the team's lists of deployments with the catalog, in one row for each deployment. A
//! `CatalogSync` adds, updates and removes entries to match those lists.

use super::comparison::Import;
use super::list_gap::ListGap;
use super::row::{Row, RowStatus};
use super::sync::{CatalogSync, RemovalReason};
use crate::base::redact::{Show, Shown};
use crate::base::report::Table;
use crate::base::text::{count, join};
use crate::catalog::plan::Plan;

/// The widest that a column of the text table is padded to.
const MAX_COLUMN_PADDING: usize = 48;

impl Row {
    /// What writing this row does to the interrupted tasks on its model. Empty if it changes nothing. `plan`
    /// comes from [`Import::review`].
    pub fn resume_label(&self, plan: &Plan) -> String {
        let Some(change) = plan.find(self.scope()) else {
            return String::new();
        };
        let (_tone, label) = change.resume_label();
        label
    }

    /// The row's text for each of [`Import::COLUMNS`]. `plan` comes from [`Import::review`].
    pub fn cells(&self, plan: &Plan) -> [Shown; 5] {
        let (platform, model) = self.scope().written();
        let deployment = Shown::new(platform) + "/" + &Shown::name(model);
        let base = Shown::name(self.base().unwrap_or_default());
        let status = Shown::from(self.status().label());
        let resume = Shown::new(self.resume_label(plan));
        [deployment, base, status, resume, self.note()]
    }
}

impl Import {
    pub const COLUMNS: [&str; 5] = ["Deployment", "Base", "Status", "Resume", "Note"];

    pub fn table(&self, plan: &Plan) -> Table {
        let rows = self.rows.iter().map(|row| row.cells(plan));
        Table::new(Self::COLUMNS).rows(rows).pad_at_most(MAX_COLUMN_PADDING)
    }

    /// For example, "4 deployments: 1 new, 2 need review and 1 skipped."
    pub fn summary(&self) -> Shown {
        if self.rows.is_empty() {
            return "The inventories list no deployments.".into();
        }

        let mut parts = Vec::new();
        for status in RowStatus::ALL {
            let row_count = self.count(status);
            if row_count == 0 {
                continue;
            }
            parts.push(match status {
                RowStatus::NeedsReview => count(row_count, "needs review", "need review"),
                RowStatus::Differs => count(row_count, "differs", "differ"),
                _ => format!("{row_count} {}", status.label()),
            });
        }
        let total = count(self.rows.len(), "deployment", "deployments");
        Shown::new(format!("{total}: {}.", join(parts)))
    }

    /// The heading above the entries that no list has. `None` if there are none.
    pub fn orphans_heading(&self) -> Option<Shown> {
        if self.orphans.is_empty() {
            return None;
        }
        let subject = count(self.orphans.len(), "entry is", "entries are");
        let doubt = if self.are_orphans_in_doubt { ", as far as they could be read" } else { "" };
        Some(Shown::new(format!("{subject} in none of the lists{doubt}:")))
    }
}

impl CatalogSync {
    /// For example, "add 2 entries, update 1 and remove 3". The caller gives the three verbs in the tense
    /// that it needs.
    pub fn describe_counts(&self, [add, update, remove]: [&str; 3]) -> String {
        let counts = [(add, self.added.len()), (update, self.updated.len()), (remove, self.removed.len())];
        let mut parts = Vec::new();
        for (verb, entry_count) in counts {
            if entry_count == 0 {
                continue;
            }
            // Only the first part says "entries".
            if parts.is_empty() {
                parts.push(format!("{verb} {}", count(entry_count, "entry", "entries")));
            } else {
                parts.push(format!("{verb} {entry_count}"));
            }
        }
        join(parts)
    }

    /// A line for each removed entry, such as "azure/east: no list has it".
    pub fn removal_lines(&self) -> impl Iterator<Item = Shown> {
        self.removed
            .iter()
            .map(|(scope, reason)| Shown::labelled(scope.shown(), removal_text(*reason)))
    }

    /// Says why no entry is removed, if the reason is that the lists may be incomplete.
    pub fn kept_note(&self) -> Option<Shown> {
        let why = match self.removals_prevented_by.as_ref()? {
            ListGap::Partial { list_name } => Shown::new(format!("{list_name} is only part of a list")),
            ListGap::Empty { list_name } => Shown::new(format!("{list_name} has an empty list")),
            ListGap::Unread(file) => Shown::new(format!("{} wasn't read", file.display())),
            ListGap::Project(error) => error.shown(),
        };
        Some(Shown::from("No entry is removed, since ") + &why + ".")
    }
}

fn removal_text(reason: RemovalReason) -> Shown {
    match reason {
        RemovalReason::Retired => "no list has it".into(),
        RemovalReason::TakesNoEffort => "its model takes no effort".into(),
        RemovalReason::NeedsNoEntry => "modelcap.toml says that it needs no entry".into(),
    }
}
