//! The line that says what a plan rests on, and how old that is. For example:
//!
//! ```text
//! Compared with git HEAD (changed 2 h ago) · Eigent 1.0.5 · 3 interrupted tasks on this machine
//! ```
//!
//! A *plan* says how safe a change to the catalog is, and its *baseline* holds the earlier versions that the
//! file is compared with. A *journal* is Eigent's database of tasks: this machine's live one, a copy of one,
//! or a laptop's report from `modelcap doctor`.

use super::baseline::BaselineVersion;
use super::verdict::Plan;
use crate::base::redact::Shown;
use crate::base::text::{count, join, now, time_ago};

impl Plan {
    /// The whole line: the earlier versions, the releases of Eigent and the journals.
    pub fn basis_text(&self) -> Shown {
        self.versions_text() + " · " + &Shown::new(self.journals_text())
    }

    /// The line without the journals: what the file is compared with, and under which releases.
    pub fn versions_text(&self) -> Shown {
        let versions = join(self.baseline.versions.iter().map(|version| version_text(version)));
        let releases = match self.where_used.releases.as_slice() {
            [rules] => rules.to_string(),
            several => format!("Eigent {}", join(several.iter().map(|rules| rules.release().label))),
        };
        Shown::from("Compared with ") + &Shown::id(versions) + " · " + &Shown::new(releases)
    }

    fn journals_text(&self) -> String {
        // A machine is guarded if it gets its catalog through `modelcap use`, which holds a change back while
        // a task there needs the old entry. The journals of such machines aren't counted.
        if self.journals().is_every_machine_guarded() {
            return "each machine waits for its own tasks".to_owned();
        }
        let journals: Vec<_> = self.journals().counted().collect();
        if journals.is_empty() {
            return "no journal".to_owned();
        }

        let tasks = count(self.journals().interrupted_tasks().len(), "interrupted task", "interrupted tasks");
        // Only copies and reports have a time. This machine's live journal has none.
        let oldest_time = journals.iter().filter_map(|journal| journal.written_at).reduce(f64::min);
        let Some(oldest_time) = oldest_time else {
            return format!("{tasks} on this machine");
        };

        let oldest_age = time_ago(now() - oldest_time);
        let are_all_reports = journals.iter().all(|journal| journal.laptop.is_some());
        if are_all_reports {
            let laptops = count(journals.len(), "laptop", "laptops");
            format!("{tasks} from {laptops}, the oldest report written {oldest_age}")
        } else if journals.len() == 1 {
            format!("{tasks} in a journal written {oldest_age}")
        } else {
            format!("{tasks} in {} journals, the oldest written {oldest_age}", journals.len())
        }
    }
}

fn version_text(version: &BaselineVersion) -> String {
    match version.changed_at {
        Some(time) => format!("{} (changed {})", version.label, time_ago(now() - time)),
        None => version.label.to_string(),
    }
}
