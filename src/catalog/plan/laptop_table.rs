//! Makes and ranks the rows of the table of a team's laptops. `laptop_cells` words them.
//!
//! Each laptop sends a report, which `modelcap doctor` writes and which is read into a [`Journal`]. Suppose
//! that a report lists four interrupted tasks, and the [`Plan`]'s change *blocks* one, so that it can no
//! longer resume. Its row has `interrupted_tasks: 4` and `newly_blocked: 1`, and goes above those of the
//! laptops that are well.
//!
//! A laptop may get its catalog through `modelcap use`, which puts off a change while a task needs the old
//! entry. That entry is then *waiting*. If the whole team works that way, no change can block a task, so the
//! plan skips them.

use std::cmp::Reverse;
use std::path::Path;

use foldhash::HashMap;

use super::journal::{Journal, is_reported_as_blocked};
use super::laptop::Laptop;
use super::verdict::Plan;
use crate::base::text::now;

/// One laptop's row.
#[derive(Clone, Debug)]
pub struct LaptopRow {
    pub laptop: Laptop,
    /// Whether the laptop uses the deployed catalog. `None` if its report doesn't say which catalog it uses.
    pub has_deployed: Option<bool>,
    /// How many interrupted tasks its report lists.
    pub interrupted_tasks: usize,
    /// How many of those tasks won't resume because of the change.
    pub newly_blocked: usize,
    /// How many of those tasks can't resume already.
    pub already_blocked: usize,
    /// How old the report is.
    pub age_seconds: f64,
    pub(super) freshness: Freshness,
}

/// What a report's age means for its list of tasks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Freshness {
    /// The list is taken as complete.
    Fresh,
    /// The list may lack the tasks that were interrupted since.
    Outdated,
    /// The list is so outdated that its tasks aren't judged.
    Ignored,
}

impl Freshness {
    fn of(journal: &Journal) -> Self {
        if journal.is_ignored() {
            Self::Ignored
        } else if journal.is_outdated() {
            Self::Outdated
        } else {
            Self::Fresh
        }
    }
}

impl Plan {
    /// A row for each report, in the order of their names.
    pub fn laptops(&self) -> Vec<LaptopRow> {
        let counts_by_journal = self.blocked_counts_by_journal();
        let mut rows = Vec::new();
        for journal in self.journals().all() {
            // Only a doctor's report describes a laptop.
            let (Some(laptop), Some(written_at)) = (&journal.laptop, journal.written_at) else {
                continue;
            };
            let counts = match counts_by_journal.get(journal.path.as_path()) {
                Some(counts) => *counts,
                // The report is so old that none of its tasks count.
                None if journal.is_ignored() => BlockedCounts::default(),
                // The laptop has no tasks, or the plan skipped them because it uses `modelcap use`.
                None => BlockedCounts::as_reported(journal),
            };
            rows.push(LaptopRow {
                laptop: laptop.clone(),
                has_deployed: laptop.uses(self.baseline.first_catalog()),
                interrupted_tasks: journal.interrupted_tasks.len(),
                newly_blocked: counts.newly_blocked,
                already_blocked: counts.already_blocked,
                age_seconds: now() - written_at,
                freshness: Freshness::of(journal),
            });
        }
        rows
    }

    /// Counts the blocked tasks of each journal whose tasks the plan has judged.
    fn blocked_counts_by_journal(&self) -> HashMap<&Path, BlockedCounts> {
        let mut counts_by_journal: HashMap<&Path, BlockedCounts> = HashMap::default();
        let Some(interrupted) = &self.interrupted_tasks else {
            return counts_by_journal;
        };
        for impact in &interrupted.tasks {
            let counts = counts_by_journal.entry(&impact.task.journal).or_default();
            if impact.is_newly_blocked() {
                counts.newly_blocked += 1;
            }
            if impact.is_already_blocked() {
                counts.already_blocked += 1;
            }
        }
        counts_by_journal
    }
}

/// How many of one laptop's tasks won't resume.
#[derive(Clone, Copy, Default)]
struct BlockedCounts {
    newly_blocked: usize,
    already_blocked: usize,
}

impl BlockedCounts {
    /// Takes the report's own word, for a laptop whose tasks the plan doesn't judge.
    fn as_reported(journal: &Journal) -> Self {
        let already_blocked = journal
            .interrupted_tasks
            .iter()
            .filter(|task| is_reported_as_blocked(task))
            .count();
        Self { newly_blocked: 0, already_blocked }
    }
}

/// Ranks the rows. The fields are compared from the top, and a row with `true` is listed before one with
/// `false`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Urgency {
    /// Every laptop with something wrong is listed before those that are well.
    is_unwell: bool,
    /// Among those, a laptop whose report is too old to judge goes last, whatever that report says.
    is_still_reporting: bool,
    fails_every_model: bool,
    has_newly_blocked_tasks: bool,
    has_already_blocked_tasks: bool,
    /// The laptop isn't known to have the deployed catalog, and no waiting entry explains that.
    is_behind_without_reason: bool,
    has_findings: bool,
    has_waiting_entries: bool,
    is_outdated: bool,
}

impl LaptopRow {
    pub fn worst_first(mut rows: Vec<Self>) -> Vec<Self> {
        rows.sort_by_key(|row| Reverse(row.urgency()));
        rows
    }

    fn urgency(&self) -> Urgency {
        let laptop = &self.laptop;
        Urgency {
            is_unwell: !self.is_well(),
            is_still_reporting: self.freshness != Freshness::Ignored,
            fails_every_model: laptop.fails_every_model(),
            has_newly_blocked_tasks: self.newly_blocked > 0,
            has_already_blocked_tasks: self.already_blocked > 0,
            is_behind_without_reason: self.has_deployed != Some(true) && laptop.waiting.is_empty(),
            has_findings: !laptop.findings.is_empty(),
            has_waiting_entries: !laptop.waiting.is_empty(),
            is_outdated: self.is_outdated(),
        }
    }

    fn is_well(&self) -> bool {
        let is_up_to_date = self.has_deployed == Some(true) && self.laptop.waiting.is_empty();
        let has_blocked_tasks = self.newly_blocked > 0 || self.already_blocked > 0;
        is_up_to_date && self.laptop.findings.is_empty() && !self.is_outdated() && !has_blocked_tasks
    }

    /// Whether the report may lack some tasks, as an ignored one may too.
    pub(super) fn is_outdated(&self) -> bool {
        self.freshness != Freshness::Fresh
    }
}
