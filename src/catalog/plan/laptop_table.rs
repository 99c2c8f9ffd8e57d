//! The table of a team's machines, with one row for each report that `modelcap doctor` wrote.
//!
//! A row says whether the machine has the deployed catalog, and what the [`Plan`]'s change does to its
//! interrupted tasks, as in "4, 1 won't resume". Each report has been read into a [`Journal`]. An entry is
//! *waiting* if `modelcap use` is still holding back its change on that machine.

use std::cmp::Reverse;
use std::path::Path;

use foldhash::HashMap;

use super::journals::{Journal, is_reported_as_blocked};
use super::laptop::Laptop;
use super::verdict::Plan;
use crate::base::redact::Shown;
use crate::base::report::{Table, Tone};
use crate::base::text::{join_at_most, now, time_ago};

/// How many waiting entries a row names before it says "and 3 more".
const MAX_WAITING_NAMES: usize = 2;

/// One machine's row.
#[derive(Clone, Debug)]
pub struct LaptopRow {
    pub laptop: Laptop,
    /// Whether the machine uses the deployed catalog. `None` if its report doesn't say which catalog it uses.
    pub has_deployed: Option<bool>,
    /// How many interrupted tasks its report lists.
    pub interrupted_tasks: usize,
    /// How many of those tasks won't resume because of the change.
    pub newly_blocked: usize,
    /// How many of those tasks can't resume already.
    pub already_blocked: usize,
    /// How old the report is.
    pub age_seconds: f64,
    /// Whether the report is old enough to have missed some tasks.
    is_outdated: bool,
    /// Whether the report is so old that its tasks aren't judged.
    is_ignored: bool,
}

impl Plan {
    /// A row for each report, in the order of their names.
    pub fn laptops(&self) -> Vec<LaptopRow> {
        let counts_by_journal = self.blocked_counts_by_journal();
        let mut rows = Vec::new();
        for journal in self.journals().all() {
            // Only a doctor's report describes a machine.
            let (Some(laptop), Some(written_at)) = (&journal.laptop, journal.written_at) else {
                continue;
            };
            let counts = match counts_by_journal.get(journal.path.as_path()) {
                Some(counts) => *counts,
                // The report is so old that none of its tasks count.
                None if journal.is_ignored() => BlockedCounts::default(),
                None => BlockedCounts::as_reported(journal),
            };
            rows.push(LaptopRow {
                laptop: laptop.clone(),
                has_deployed: laptop.uses(self.baseline.first_catalog()),
                interrupted_tasks: journal.interrupted_tasks.len(),
                newly_blocked: counts.newly_blocked,
                already_blocked: counts.already_blocked,
                age_seconds: now() - written_at,
                is_outdated: journal.is_outdated(),
                is_ignored: journal.is_ignored(),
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

/// How many of one machine's tasks won't resume.
#[derive(Clone, Copy, Default)]
struct BlockedCounts {
    newly_blocked: usize,
    already_blocked: usize,
}

impl BlockedCounts {
    /// Takes the report's own word, for a machine whose tasks the plan doesn't judge.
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
    /// Every machine with something wrong is listed before those that are well.
    is_unwell: bool,
    /// Among those, a machine whose report is too old to judge goes last, whatever that report says.
    is_still_reporting: bool,
    fails_every_model: bool,
    has_newly_blocked_tasks: bool,
    has_already_blocked_tasks: bool,
    /// The machine isn't known to have the deployed catalog, and no waiting entry explains that.
    is_behind_without_reason: bool,
    has_findings: bool,
    has_waiting_entries: bool,
    is_outdated: bool,
}

impl LaptopRow {
    pub const COLUMNS: [&str; 7] =
        ["Laptop", "Eigent", "Up to date", "Waiting", "Findings", "Interrupted tasks", "Report"];

    /// The rows as a table without colours, the worst first.
    pub fn table(rows: Vec<Self>) -> Table {
        let rows = Self::worst_first(rows);
        let texts = rows.iter().map(|row| row.cells().map(|(_tone, text)| text));
        Table::new(Self::COLUMNS).rows(texts)
    }

    pub fn worst_first(mut rows: Vec<Self>) -> Vec<Self> {
        rows.sort_by_key(|row| Reverse(row.urgency()));
        rows
    }

    fn urgency(&self) -> Urgency {
        let laptop = &self.laptop;
        Urgency {
            is_unwell: !self.is_well(),
            is_still_reporting: !self.is_ignored,
            fails_every_model: laptop.fails_every_model(),
            has_newly_blocked_tasks: self.newly_blocked > 0,
            has_already_blocked_tasks: self.already_blocked > 0,
            is_behind_without_reason: self.has_deployed != Some(true) && laptop.waiting.is_empty(),
            has_findings: !laptop.findings.is_empty(),
            has_waiting_entries: !laptop.waiting.is_empty(),
            is_outdated: self.is_outdated,
        }
    }

    fn is_well(&self) -> bool {
        let is_up_to_date = self.has_deployed == Some(true) && self.laptop.waiting.is_empty();
        let has_blocked_tasks = self.newly_blocked > 0 || self.already_blocked > 0;
        is_up_to_date && self.laptop.findings.is_empty() && !self.is_outdated && !has_blocked_tasks
    }

    /// The tone and text for each of [`Self::COLUMNS`].
    pub fn cells(&self) -> [(Tone, Shown); 7] {
        let tasks_tone = if self.newly_blocked > 0 { Tone::Bad } else { Tone::Plain };
        let age_tone = if self.is_outdated { Tone::Warn } else { Tone::Plain };
        [
            (Tone::Plain, Shown::id(&self.laptop.name)),
            self.eigent_cell(),
            self.up_to_date_cell(),
            (Tone::Plain, self.waiting_text()),
            self.findings_cell(),
            (tasks_tone, Shown::new(self.tasks_text())),
            (age_tone, Shown::new(time_ago(self.age_seconds))),
        ]
    }

    fn eigent_cell(&self) -> (Tone, Shown) {
        let laptop = &self.laptop;
        if !laptop.has_eigent {
            return (Tone::Warn, "not found".into());
        }
        let version = match (&laptop.version, laptop.release) {
            (Some(version), _) => Shown::id(version),
            (None, Some(release)) => release.label.into(),
            (None, None) => "not known".into(),
        };
        (Tone::Plain, version)
    }

    fn up_to_date_cell(&self) -> (Tone, Shown) {
        match self.has_deployed {
            Some(true) => (Tone::Plain, "yes".into()),
            Some(false) => (Tone::Warn, "no".into()),
            None if self.laptop.has_eigent => (Tone::Warn, "not known".into()),
            None => (Tone::Plain, Shown::default()),
        }
    }

    fn waiting_text(&self) -> Shown {
        if self.laptop.waiting.is_empty() {
            return Shown::default();
        }
        Shown::id(join_at_most(&self.laptop.waiting, MAX_WAITING_NAMES))
    }

    fn findings_cell(&self) -> (Tone, Shown) {
        if self.laptop.fails_every_model() {
            return (Tone::Bad, "every model fails".into());
        }
        let codes = self
            .laptop
            .findings
            .iter()
            .map(|finding| Shown::id(finding.code.replace('-', " ")));
        (Tone::Warn, Shown::join(codes, ", "))
    }

    /// Gives, for example, "4, 1 won't resume".
    fn tasks_text(&self) -> String {
        if self.is_ignored {
            return "ignored".to_owned();
        }
        if !self.laptop.are_tasks_known {
            return "not known".to_owned();
        }
        if !self.laptop.has_eigent {
            return String::new();
        }

        let mut text = self.interrupted_tasks.to_string();
        if self.newly_blocked > 0 {
            text += &format!(", {} won't resume", self.newly_blocked);
        }
        if self.already_blocked > 0 {
            text += &format!(", {} can't resume already", self.already_blocked);
        }
        text
    }
}
