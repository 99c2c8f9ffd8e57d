//! Checks `modelcap doctor --expect FILE`: whether this machine has everything that `modelcap use FILE` would
//! give it. If it hasn't, the examination gets the finding `Unexpected`. `expected_catalog` makes the
//! comparison.
//!
//! `use` remembers `FILE` as the machine's *source*. A change *waits* if `use` holds it back, as it does
//! while an interrupted task needs the old entry.

use std::path::Path;

use super::examination::Examination;
use super::expected_catalog::ExpectedComparison;
use super::finding::DoctorFinding;
use crate::catalog::document::Document;
use crate::system::paths;
use crate::system::setup::Setup;
use crate::tools::apply::Waits;

impl Examination {
    /// Returns whether the machine has everything that `use` would give it from `file`, and adds a finding if
    /// it hasn't. `document` is the file's content, and `file_setup` is what was read around the file, such
    /// as its `modelcap.toml`.
    pub fn check_expected(&mut self, file: &Path, document: &Document, file_setup: Setup) -> bool {
        let ExpectedComparison { mismatch, waits } = self.compare_with_expected(file, document, file_setup);
        // The examination has listed what waits from the machine's own source. The user asks about `file`
        // instead, and `is_only_waiting_for_tasks` goes by that too.
        if let Some(waits) = waits {
            self.replace_waits(waits);
        }
        let Some(why) = mismatch else {
            return true;
        };

        let is_only_waiting = self.is_only_waiting_for_tasks(file);
        self.findings
            .insert(0, DoctorFinding::Unexpected { expected: file.to_owned(), why, is_only_waiting });
        self.sort_findings();
        false
    }

    /// Reports `waits` in place of the changes that were found to wait before.
    fn replace_waits(&mut self, waits: Waits) {
        self.findings.retain(|finding| !matches!(finding, DoctorFinding::Waiting(_)));
        if !waits.is_empty() {
            self.findings.push(DoctorFinding::Waiting(waits.clone()));
        }
        self.source_status.waits = waits;
    }

    /// Whether the machine has taken all that it can from `file`, and the rest waits for interrupted tasks.
    /// Running `use` again wouldn't help then.
    fn is_only_waiting_for_tasks(&self, file: &Path) -> bool {
        let status = &self.source_status;
        let is_source = status
            .source
            .as_ref()
            .is_some_and(|source| paths::real(source) == paths::real(file));
        let has_update_to_take = status.update.is_some();
        let needs_use_again = has_update_to_take || status.is_copy_edited;
        is_source && !needs_use_again && status.waits.has_tasks()
    }
}
