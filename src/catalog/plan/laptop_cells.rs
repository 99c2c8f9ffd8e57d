//! Words a [`LaptopRow`], which describes one of a team's machines, as the cells of a table.
//!
//! For example, a machine with four interrupted tasks, of which the change blocks one, gets "4, 1 won't
//! resume" in the tone `Bad`. A [`Tone`] is a cell's colour, and [`Shown`] is text that is safe to display.

use super::laptop_table::{Freshness, LaptopRow};
use crate::base::redact::Shown;
use crate::base::report::{Table, Tone};
use crate::base::text::{join_at_most, time_ago};

/// How many waiting entries a row names before it says "and 3 more".
const MAX_WAITING_NAMES: usize = 2;

impl LaptopRow {
    pub const COLUMNS: [&str; 7] =
        ["Laptop", "Eigent", "Up to date", "Waiting", "Findings", "Interrupted tasks", "Report"];

    /// The rows as a table without colours, the worst first.
    pub fn table(rows: Vec<Self>) -> Table {
        let rows = Self::worst_first(rows);
        let texts = rows.iter().map(|row| row.cells().map(|(_tone, text)| text));
        Table::new(Self::COLUMNS).rows(texts)
    }

    /// The tone and text for each of [`Self::COLUMNS`].
    pub fn cells(&self) -> [(Tone, Shown); 7] {
        let tasks_tone = if self.newly_blocked > 0 { Tone::Bad } else { Tone::Plain };
        let age_tone = if self.is_outdated() { Tone::Warn } else { Tone::Plain };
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

    /// Eigent's version as Eigent states it, or else the release whose rules apply there.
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
            // Without Eigent, there is nothing to keep up to date.
            None => (Tone::Plain, Shown::default()),
        }
    }

    /// Names the entries whose change `modelcap use` is still holding back on the machine.
    fn waiting_text(&self) -> Shown {
        if self.laptop.waiting.is_empty() {
            return Shown::default();
        }
        Shown::id(join_at_most(&self.laptop.waiting, MAX_WAITING_NAMES))
    }

    /// The problems that `modelcap doctor` found, each as its code with spaces for hyphens.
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
        if self.freshness == Freshness::Ignored {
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
