//! Two proposals that the user gets with one click: copying an entry, and clamping its rejected efforts.
//!
//! A [`Proposal`] is a list of changes to a catalog that haven't been applied yet, with a label for the user.
//! To *clamp* an effort is to send another in its place, such as `max` as `high`.

use std::sync::Arc;

use super::base::StartingPoint;
use super::new_entry::starting_entry;
use super::steps::{EntryContent, Placement, Proposal, ProposalStep};
use crate::catalog::document::{Document, EntryId};
use crate::catalog::plan::PlanEntry;
use crate::upstream::models::Models;

impl Proposal {
    /// Adds a copy of an entry right behind it, under a free name. `None` if the entry is gone or invalid.
    pub fn duplicate(document: &Document, id: EntryId) -> Option<Self> {
        let original = document.written_entry(id)?.parsed.entry()?;
        let name = document.free_name(&original.platform, &format!("{}-copy", original.model));
        // The copy is made like any new entry, so it gets a revision of its own.
        let start = StartingPoint::Entry(original.clone());
        let copy = starting_entry(&start, &original.platform, &name, Models::built_in()).entry;

        let step = ProposalStep::Write(Placement::After(id), EntryContent::Entry(Arc::new(copy)));
        // This gives the label "Duplicate 1 entry".
        Some(Self::counted("Duplicate", [step]))
    }

    /// Sends each effort that Eigent would reject after a planned change as the nearest effort that the entry
    /// does send. `plan_entry` is that change to one entry, with its effects on tasks. Returns `None` if no
    /// effort needs clamping, or the change removes the entry.
    pub fn clamp_to_nearest(plan_entry: &PlanEntry) -> Option<Self> {
        let changed_entry = plan_entry.change.after()?;
        let edits = plan_entry.new_tasks.clamping_edits(changed_entry);
        if edits.is_empty() {
            return None;
        }
        Some(Self::edit([plan_entry.scope().clone()], edits).labelled("Clamp to the nearest effort"))
    }
}
