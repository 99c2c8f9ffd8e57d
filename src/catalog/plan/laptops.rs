//! How each machine stands: one row for each of doctor's reports.

use std::cmp::Reverse;
use std::path::Path;

use foldhash::HashMap;

use super::{Journal, Plan};
use crate::base::redact::Shown;
use crate::base::report::{Severity, Table, Tone};
use crate::base::text::{age, now, some_of};
use crate::upstream::eigent::resume::Verdict;
use crate::upstream::eigent::{Catalog, Release};

/// What a report says of its machine.
#[derive(Clone, Debug)]
pub struct Laptop {
    pub name: String,
    pub has_eigent: bool,
    /// False if its journal could not be read.
    pub are_tasks_known: bool,
    /// Its `.env` names a catalog, so the report is from an account that the team has set up.
    pub is_set_up: bool,
    /// As Eigent states it.
    pub version: Option<String>,
    pub release: Option<Release>,
    /// Of the catalog that it uses. `None` if that could not be told.
    pub fingerprint: Option<String>,
    /// Of the team's file, if `use` has taken all of it.
    pub team_fingerprint: Option<String>,
    /// The name of each entry that waits.
    pub waiting: Vec<String>,
    /// Those that the team should know of, the gravest first.
    pub findings: Vec<LaptopFinding>,
}

#[derive(Clone, Debug)]
pub struct LaptopFinding {
    pub code: String,
    pub severity: Severity,
    pub message: String,
}

impl Laptop {
    pub fn fails_every_model(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity == Severity::Error)
    }

    fn has(&self, catalog: &Catalog) -> Option<bool> {
        if !self.has_eigent {
            return None;
        }
        if self.fails_every_model() || self.release.is_some_and(|release| !release.reads_catalogs) {
            return Some(false);
        }
        let wanted = catalog.fingerprint();
        Some(self.fingerprint.as_ref()? == wanted || self.team_fingerprint.as_deref() == Some(wanted))
    }
}

#[derive(Clone, Debug)]
pub struct LaptopRow {
    pub laptop: Laptop,
    /// `None` if its report does not say which catalog it uses.
    pub has_deployed: Option<bool>,
    pub runs: usize,
    pub blocked_tasks: usize,
    /// They can't resume already.
    pub blocked: usize,
    pub age_seconds: f64,
    is_outdated: bool,
    /// The report is so old that its tasks are not judged.
    is_ignored: bool,
}

impl LaptopRow {
    pub const COLUMNS: [&str; 7] =
        ["Laptop", "Eigent", "Up to date", "Waiting", "Findings", "Interrupted tasks", "Report"];

    /// One for each of [`Self::COLUMNS`].
    pub fn cells(&self) -> [(Tone, Shown); 7] {
        let laptop = &self.laptop;
        let version = match (&laptop.version, laptop.release) {
            _ if !laptop.has_eigent => (Tone::Warn, "not found".into()),
            (Some(version), _) => (Tone::Plain, Shown::id(version)),
            (None, release) => (Tone::Plain, release.map_or("not known", |release| release.label).into()),
        };
        let (tone, has_deployed) = match self.has_deployed {
            Some(true) => (Tone::Plain, "yes"),
            Some(false) => (Tone::Warn, "no"),
            None if laptop.has_eigent => (Tone::Warn, "not known"),
            None => (Tone::Plain, ""),
        };
        let findings = if laptop.fails_every_model() {
            (Tone::Bad, "every model fails".into())
        } else {
            (
                Tone::Warn,
                Shown::join(
                    laptop.findings.iter().map(|finding| Shown::id(finding.code.replace('-', " "))),
                    ", ",
                ),
            )
        };
        [
            (Tone::Plain, Shown::id(&laptop.name)),
            version,
            (tone, has_deployed.into()),
            (
                Tone::Plain,
                if laptop.waiting.is_empty() {
                    Shown::default()
                } else {
                    Shown::id(some_of(&laptop.waiting, 2))
                },
            ),
            findings,
            (if self.blocked_tasks > 0 { Tone::Bad } else { Tone::Plain }, Shown::new(self.tasks_text())),
            (if self.is_outdated { Tone::Warn } else { Tone::Plain }, Shown::new(age(self.age_seconds))),
        ]
    }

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
        let mut text = self.runs.to_string();
        if self.blocked_tasks > 0 {
            text += &format!(", {} won't resume", self.blocked_tasks);
        }
        if self.blocked > 0 {
            text += &format!(", {} can't resume already", self.blocked);
        }
        text
    }

    pub fn worst_first(mut rows: Vec<Self>) -> Vec<Self> {
        rows.sort_by_key(|row| {
            let laptop = &row.laptop;
            Reverse([
                !row.is_ignored,
                laptop.fails_every_model(),
                row.blocked_tasks > 0,
                row.blocked > 0,
                row.has_deployed != Some(true) && laptop.waiting.is_empty(),
                !laptop.findings.is_empty(),
                !laptop.waiting.is_empty(),
                row.is_outdated,
            ])
        });
        // A machine that has stopped reporting is worse than one that is well.
        rows.sort_by_key(Self::is_well);
        rows
    }

    fn is_well(&self) -> bool {
        let has_nothing_open = self.laptop.findings.is_empty() && self.laptop.waiting.is_empty();
        has_nothing_open
            && self.has_deployed == Some(true)
            && !self.is_outdated
            && self.blocked_tasks + self.blocked == 0
    }

    pub fn table(rows: Vec<Self>) -> Table {
        Table::new(Self::COLUMNS)
            .rows(Self::worst_first(rows).iter().map(|row| row.cells().map(|(_, text)| text)))
    }
}

#[derive(Clone, Copy, Default)]
struct Tally {
    blocked_tasks: usize,
    blocked: usize,
}

impl Tally {
    /// For a machine whose tasks the plan doesn't judge.
    fn as_reported(journal: &Journal) -> Self {
        let reported = journal.runs.iter().filter_map(|run| run.reported.as_ref());
        Self {
            blocked_tasks: 0,
            blocked: reported.filter(|reported| reported.verdict == Verdict::Blocked).count(),
        }
    }
}

impl Plan {
    /// In the order of their names.
    pub fn laptops(&self) -> Vec<LaptopRow> {
        let mut tallies = HashMap::<&Path, Tally>::default();
        for judged in self.runs.iter().flat_map(|runs| &runs.runs) {
            let tally = tallies.entry(&judged.run.journal).or_default();
            tally.blocked_tasks += usize::from(judged.is_stranded());
            tally.blocked += usize::from(judged.was_blocked());
        }
        let deployed = &self.baseline.first().checked.preview;
        let row = |journal: &Journal| {
            let laptop = journal.laptop.clone()?;
            let tally = match tallies.get(&*journal.path) {
                Some(tally) => *tally,
                None if journal.is_ignored() => Tally::default(),
                None => Tally::as_reported(journal),
            };
            Some(LaptopRow {
                has_deployed: laptop.has(deployed),
                laptop,
                runs: journal.runs.len(),
                blocked_tasks: tally.blocked_tasks,
                blocked: tally.blocked,
                age_seconds: now() - journal.written_at?,
                is_outdated: journal.is_outdated(),
                is_ignored: journal.is_ignored(),
            })
        };
        self.journals().all().iter().filter_map(row).collect()
    }
}
