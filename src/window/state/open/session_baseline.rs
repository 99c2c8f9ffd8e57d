//! Chooses the *baseline*: the earlier versions of the open file under which tasks may have started, and
//! which its edits are therefore compared with.
//!
//! The main version is the deployed one, such as the last commit. If none is known, it is the file as it was
//! opened. Once the user edits the text, the file on disk may join it. For example, Eigent reads the open
//! file directly, and the user has saved it since the last commit, so a task may have started under that
//! save.
//!
//! `deployed` is an argument because a save reads it afresh, and doesn't rely on the session's own.

use super::deployed::DeployedState;
use super::session::Session;
use crate::catalog::plan::{Baseline, BaselineVersion};

const OPENED_BROKEN: &str = "The file opened with broken syntax, so what it held before isn't known.";

impl Session {
    /// The baseline for the text as it is now. An unedited text is the file on disk, and so isn't compared
    /// with that.
    pub fn baseline_of_text(&self, deployed: &DeployedState) -> Baseline {
        if self.is_edited() {
            self.baseline_with_file_on_disk(deployed)
        } else {
            self.main_baseline(deployed)
        }
    }

    /// The main version, and also the file on disk if tasks may have started under that.
    pub fn baseline_with_file_on_disk(&self, deployed: &DeployedState) -> Baseline {
        let baseline = self.main_baseline(deployed);
        if self.may_tasks_use_text_on_disk(deployed, baseline.first()) {
            return baseline.with_other_versions([self.on_disk.clone()]);
        }
        baseline
    }

    /// The main version alone.
    pub fn main_baseline(&self, deployed: &DeployedState) -> Baseline {
        // `deployed.baseline` is the result of looking for the deployed version, which may have failed.
        let deployed_version = deployed.baseline.version.as_ref();
        let main_version = deployed_version.unwrap_or(&self.opened);

        // A gap is a sentence about something that couldn't be read. With one, no edit is called safe.
        let mut gaps = Vec::from_iter(deployed.baseline.read_failure.clone());
        if deployed_version.is_none() && self.had_broken_syntax {
            gaps.push(OPENED_BROKEN.into());
        }
        // The file as it was opened stands in for a deployed version, and is judged like one.
        Baseline::deployed(main_version.clone()).with_gaps(gaps)
    }

    /// The baseline for the verdict that the window shows all the time.
    pub(super) fn baseline_to_show(&self) -> Baseline {
        let baseline = self.baseline_of_text(&self.deployed);

        // A comparison with a version that is marked as built-in brings cautions about replacing Eigent's
        // catalog. The user who only looks at that catalog replaces nothing, so the mark is taken off.
        let is_only_looking = self.is_built_in() && !self.is_edited();
        let main_version = baseline.first();
        if is_only_looking && main_version.is_built_in {
            // Nothing is edited, so no gap can matter either.
            let mut unmarked = BaselineVersion::clone(main_version);
            unmarked.is_built_in = false;
            return Baseline::deployed(unmarked);
        }
        baseline
    }

    /// Whether tasks may have started under the text on disk, as well as under `main_version`.
    fn may_tasks_use_text_on_disk(&self, deployed: &DeployedState, main_version: &BaselineVersion) -> bool {
        // With no deployed version to go by, the open file itself may be the one that Eigent reads.
        let eigent_may_read_file = self.path.is_some()
            && (deployed.baseline.version.is_none() || deployed.setup.is_read_directly_here());
        let on_disk = &self.on_disk.document;
        eigent_may_read_file && !on_disk.is_broken() && on_disk.text() != main_version.document.text()
    }
}
