//! The note beside one deployment's outcome, in Verify's table of many deployments.
//!
//! It is taken from the full report. The report's *headline* is its most important finding, and its
//! *conclusion* says what should become of the entry. The *fitting entry* is the one that matches the
//! deployment's answers, and `changed_entry` is that entry if the catalog doesn't have it yet.

use super::report::VerifyReport;
use crate::base::redact::Shown;

impl VerifyReport {
    /// The note beside this deployment's outcome. It is empty while the deployment is being asked.
    pub fn outcome_note(&self) -> Shown {
        if !self.findings.has_ended {
            return Shown::default();
        }
        if !self.findings.has_reached_model() {
            // The last of the full report's notes usually says what went wrong, which the headline doesn't.
            return self.notes().pop().unwrap_or_default();
        }
        match self.tasks_fail() {
            Some(false) => self.note_when_tasks_work(),
            // `None` means that the answers leave it open.
            Some(true) | None => self.headline_with_advice(),
        }
    }

    fn note_when_tasks_work(&self) -> Shown {
        let proposes_change = self.changed_entry().is_some();
        let catalog_entry_fits = self.fitting_entry.is_some() && !proposes_change;
        if catalog_entry_fits {
            // The only news would be a note such as "The deployment also takes max, which the entry clamps."
            return self.needless_clamps_note().unwrap_or_else(|| self.headline());
        }
        if self.findings.ignores_effort() {
            return self.headline_with_advice();
        }
        // What matters is the entry that would fit, or why none is proposed.
        self.conclusion()
    }

    /// The headline, which names the trouble, and then the conclusion if that has advice: change the entry,
    /// put `"store": false` in each request, or do without an entry.
    fn headline_with_advice(&self) -> Shown {
        let has_advice = self.changed_entry().is_some() || self.needs_store_off() || self.needs_no_entry();
        if has_advice { self.headline() + " " + &self.conclusion() } else { self.headline() }
    }
}
