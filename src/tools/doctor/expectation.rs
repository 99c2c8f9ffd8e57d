//! Checks `modelcap doctor --expect FILE`: whether this machine has everything that `modelcap use FILE` would
//! give it. It works out what `use` would do (a [`Rollout`]) without doing it, and sees whether anything
//! would change.
//!
//! `use` writes *the copy*, the catalog file that Eigent then reads, and remembers `FILE` as its *source*.

use std::path::Path;

use super::examination::Examination;
use super::finding::DoctorFinding;
use super::finding_words::MAX_NAMES;
use crate::base::redact::{Show, Shown};
use crate::base::text::join_at_most;
use crate::catalog::document::Document;
use crate::system::paths;
use crate::system::setup::Setup;
use crate::tools::apply::{ApplyRequest, Approval, Rollout, Waits};
use crate::upstream::eigent::Scope;

impl Examination {
    /// Returns whether the machine has everything that `use` would give it from `file`, and adds a finding if
    /// it hasn't. `document` is the file's content, and `file_setup` is what was read around the file, such
    /// as its `modelcap.toml`.
    pub fn check_expected(&mut self, file: &Path, document: &Document, file_setup: Setup) -> bool {
        let Some(why) = self.find_mismatch(file, document, file_setup) else {
            return true;
        };

        let is_only_waiting = self.is_only_waiting_for_tasks(file);
        self.findings
            .insert(0, DoctorFinding::Unexpected { expected: file.to_owned(), why, is_only_waiting });
        self.sort_findings();
        false
    }

    /// Whether the machine has taken all that it can from `file`, and the rest waits for interrupted tasks.
    /// Running `use` again wouldn't help then.
    fn is_only_waiting_for_tasks(&self, file: &Path) -> bool {
        let status = &self.source_status;
        let is_source = status
            .source
            .as_ref()
            .is_some_and(|source| paths::real(source) == paths::real(file));
        let needs_use_again = status.update.is_some() || status.is_copy_edited;
        is_source && !needs_use_again && status.waits.has_tasks()
    }

    /// Why the machine doesn't match `file`, as a clause without a full stop. `None` if it matches. In a
    /// clause, "it" is the machine and "one" is a catalog.
    ///
    /// If this gets as far as a rollout, the rollout's waiting changes replace the examination's own.
    fn find_mismatch(&mut self, file: &Path, document: &Document, file_setup: Setup) -> Option<Shown> {
        if !self.rules.release().reads_catalogs {
            return Some("its Eigent reads no catalog".into());
        }
        // These are the catalogs that Eigent may be using. There are several if it depends on who is signed
        // in.
        if self.catalogs.is_empty() {
            return Some("which one it uses isn't known".into());
        }
        let mut catalogs = Vec::new();
        for in_use in &self.catalogs {
            let Some(catalog) = in_use.state.catalog() else {
                return Some("the one that it uses can't be read, or Eigent rejects it".into());
            };
            catalogs.push(catalog);
        }

        let home = &self.local.home;
        let reads_copy = home.configuration(&self.local.installation).uses(&home.copy_path());
        // If Eigent doesn't read the copy, the team deploys without `use`. It then wants the file as it is,
        // with no built-in or personal entries added, so a catalog with the file's own digests matches.
        if !reads_copy && catalogs.iter().all(|catalog| catalog.has_same_digests_as(&document.preview())) {
            return None;
        }

        let request = ApplyRequest::catalog(Some(file), document);
        let setup = file_setup.for_machine(&self.local);
        let rollout = match Rollout::new(&request, &Approval::default(), &setup) {
            Ok(rollout) => rollout,
            Err(why) => return Some(why.shown()),
        };
        // `adopted` has the entries of the present catalog that `use` would keep on this machine although the
        // file lacks them. A team that deploys without `use` doesn't expect them.
        let extra_entries: &[Scope] = if reads_copy { &[] } else { &rollout.adopted };
        let mismatch = describe_mismatch(&rollout, extra_entries);
        self.replace_waits(rollout.waits);
        mismatch
    }

    /// Reports `waits` in place of the changes that were found to wait before.
    fn replace_waits(&mut self, waits: Waits) {
        self.findings.retain(|finding| !matches!(finding, DoctorFinding::Waiting(_)));
        if !waits.is_empty() {
            self.findings.push(DoctorFinding::Waiting(waits.clone()));
        }
        self.source_status.waits = waits;
    }
}

/// Why the machine doesn't match, going by the rollout of the expected file. `extra_entries` differ too,
/// although the rollout wouldn't change them. `None` if the machine matches.
fn describe_mismatch(rollout: &Rollout, extra_entries: &[Scope]) -> Option<Shown> {
    let mut differing: Vec<_> = rollout.requested_plan.entries.iter().map(|entry| entry.scope()).collect();
    differing.extend(extra_entries);
    if !differing.is_empty() {
        let names = join_at_most(differing, MAX_NAMES);
        return Some(Shown::new(format!("the one that it uses differs for {names}")));
    }

    if rollout.is_already_in_effect() {
        return None;
    }
    match &rollout.stop {
        Some(stop) => Some(Shown::new(stop.sentence().trim_end_matches('.'))),
        None => Some("a change is held back".into()),
    }
}
