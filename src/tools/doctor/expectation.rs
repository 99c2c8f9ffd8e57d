//! Checks `modelcap doctor --expect FILE`: whether this machine has everything that `modelcap use FILE` would
//! give it. It works out what `use` would do (a [`Rollout`]) without doing it. For example, if `use` would
//! change an entry, the examination gets the finding `Unexpected`, which names that entry.
//!
//! `use` writes *the copy*, the catalog file that Eigent then reads, and remembers `FILE` as its *source*. A
//! change *waits* if `use` holds it back, as it does while an interrupted task needs the old entry.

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
use crate::upstream::eigent::{Catalog, Scope};

/// How the team's file gets to Eigent, which decides what counts as a match.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Deployment {
    /// Eigent reads the copy. That may have built-in and personal entries besides the file's.
    ThroughCopy,
    /// The team deploys without `use`, so it doesn't expect entries to be added to the file's.
    Direct,
}

/// How the machine compares with the expected file.
#[derive(Default)]
struct ExpectedComparison {
    /// Why it doesn't match. This completes a sentence like "This machine doesn't use team.json:",
    /// as in "… the one that it uses differs for azure/east". `None` if it matches.
    mismatch: Option<Shown>,
    /// The file's changes that would wait, if it got as far as working out what `use` would do.
    waits: Option<Waits>,
}

impl Examination {
    /// Returns whether the machine has everything that `use` would give it from `file`, and adds a finding if
    /// it hasn't. `document` is the file's content, and `file_setup` is what was read around the file, such
    /// as its `modelcap.toml`.
    pub fn check_expected(&mut self, file: &Path, document: &Document, file_setup: Setup) -> bool {
        let ExpectedComparison { mismatch, waits } = self.compare_with_expected(file, document, file_setup);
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

    fn compare_with_expected(
        &self,
        file: &Path,
        document: &Document,
        file_setup: Setup,
    ) -> ExpectedComparison {
        let catalogs = match self.catalogs_to_compare() {
            Ok(catalogs) => catalogs,
            Err(why) => return ExpectedComparison { mismatch: Some(why), waits: None },
        };

        let deployment = self.deployment();
        let expected = document.valid_catalog();
        if deployment == Deployment::Direct
            && catalogs.iter().all(|catalog| catalog.has_same_digests_as(&expected))
        {
            return ExpectedComparison::default();
        }

        match self.plan_use(file, document, file_setup) {
            Ok(rollout) => ExpectedComparison {
                mismatch: describe_mismatch(&rollout, deployment),
                waits: Some(rollout.waits),
            },
            Err(why) => ExpectedComparison { mismatch: Some(why), waits: None },
        }
    }

    /// The catalogs that Eigent may be using, or why they can't be compared. There are several if it depends
    /// on who is signed in.
    fn catalogs_to_compare(&self) -> Result<Vec<&Catalog>, Shown> {
        if !self.rules.release().reads_catalogs {
            return Err("its Eigent reads no catalog".into());
        }
        if self.catalogs.is_empty() {
            return Err("which one it uses isn't known".into());
        }
        let mut catalogs = Vec::new();
        for in_use in &self.catalogs {
            let Some(catalog) = in_use.state.catalog() else {
                return Err("the one that it uses can't be read, or Eigent rejects it".into());
            };
            catalogs.push(catalog);
        }
        Ok(catalogs)
    }

    fn deployment(&self) -> Deployment {
        let home = &self.local.home;
        let reads_copy = home.configuration(&self.local.installation).uses(&home.copy_path());
        if reads_copy { Deployment::ThroughCopy } else { Deployment::Direct }
    }

    /// What `use` would do with `file` on this machine, or why that can't be worked out. Nothing is written.
    fn plan_use(&self, file: &Path, document: &Document, file_setup: Setup) -> Result<Rollout, Shown> {
        let request = ApplyRequest::catalog(Some(file), document);
        let setup = file_setup.for_machine(&self.local);
        Rollout::new(&request, &Approval::default(), &setup).map_err(|why| why.shown())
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
        let needs_use_again = status.update.is_some() || status.is_copy_edited;
        is_source && !needs_use_again && status.waits.has_tasks()
    }
}

/// Why the machine doesn't match, going by the rollout of the expected file. `None` if it matches.
fn describe_mismatch(rollout: &Rollout, deployment: Deployment) -> Option<Shown> {
    let unexpected_entries: &[Scope] = match deployment {
        Deployment::ThroughCopy => &[],
        // These are in the present catalog, and `use` would keep them although the file lacks them.
        Deployment::Direct => &rollout.made_personal,
    };
    // The requested plan has every entry that would change, including those whose change waits.
    let mut differing: Vec<_> = rollout.requested_plan.entries.iter().map(|entry| entry.scope()).collect();
    differing.extend(unexpected_entries);
    if !differing.is_empty() {
        let names = join_at_most(differing, MAX_NAMES);
        return Some(Shown::new(format!("the one that it uses differs for {names}")));
    }

    if rollout.is_already_in_effect() {
        return None;
    }
    // A stop is the reason why `use` would write nothing.
    match &rollout.stop {
        Some(stop) => Some(Shown::new(stop.sentence().trim_end_matches('.'))),
        None => Some("a change is held back".into()),
    }
}
