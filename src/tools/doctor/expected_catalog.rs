//! Compares this machine's catalog with the file that it is expected to have.
//!
//! It works out what `modelcap use FILE` would do, a [`Rollout`], without doing it. If that would change an
//! entry, the machine doesn't match. `use` writes *the copy*, which is the catalog file that Eigent then
//! reads. It lets a change *wait* while an interrupted task needs the old entry.

use std::path::Path;

use super::examination::Examination;
use super::finding_words::MAX_NAMES;
use crate::base::redact::{Show, Shown};
use crate::base::text::join_at_most;
use crate::catalog::document::Document;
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
pub(super) struct ExpectedComparison {
    /// Why it doesn't match. This completes a sentence like "This machine doesn't use team.json:",
    /// as in "… the one that it uses differs for azure/east". `None` if it matches.
    pub(super) mismatch: Option<Shown>,
    /// The file's changes that would wait, if it got as far as working out what `use` would do.
    pub(super) waits: Option<Waits>,
}

impl Examination {
    pub(super) fn compare_with_expected(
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
        // A machine that reads the team's file itself matches if it has the same entries. `use` would add the
        // built-in ones, but this team doesn't expect those.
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
}

/// Why the machine doesn't match, going by the rollout of the expected file. `None` if it matches.
fn describe_mismatch(rollout: &Rollout, deployment: Deployment) -> Option<Shown> {
    let unexpected_entries: &[Scope] = match deployment {
        Deployment::ThroughCopy => &[],
        // The machine has these entries and the file lacks them. `use` would keep them as the user's personal
        // ones, so they wouldn't show as changes.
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
        // For example, only the catalog's top-level revision differs, and that has to wait.
        None => Some("a change is held back".into()),
    }
}
