//! One of a team's machines, as the report that `modelcap doctor` wrote there describes it.
//!
//! A *fingerprint* is a short hash of a catalog. `modelcap use` gives a machine a copy of the team's file,
//! which may have further entries, and holds back a change that would keep a task there from resuming.

use crate::base::report::Severity;
use crate::upstream::eigent::{Catalog, Release};

/// What a report says of its machine.
#[derive(Clone, Debug)]
pub struct Laptop {
    pub name: String,
    pub has_eigent: bool,
    /// This is false if the machine's journal, Eigent's database of tasks, couldn't be read.
    pub are_tasks_known: bool,
    /// Whether its `.env` names a catalog, which shows that the report is from an account that the team has
    /// set up.
    pub is_set_up: bool,
    /// Eigent's version, as Eigent itself states it.
    pub version: Option<String>,
    /// The release of Eigent whose rules apply there, if that is known.
    pub release: Option<Release>,
    /// The fingerprint of the catalog that the machine uses. `None` if that couldn't be told.
    pub fingerprint: Option<String>,
    /// The fingerprint of the team's file, if `modelcap use` has taken all of it.
    pub team_fingerprint: Option<String>,
    /// The names of the entries whose change `modelcap use` is still holding back there.
    pub waiting: Vec<String>,
    /// The findings that the team should know of, the gravest first.
    pub findings: Vec<LaptopFinding>,
}

/// A problem that `modelcap doctor` found on a machine.
#[derive(Clone, Debug)]
pub struct LaptopFinding {
    pub code: String,
    pub severity: Severity,
    pub message: String,
}

impl Laptop {
    /// Whether doctor found an error there, which means that no model works.
    pub fn fails_every_model(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity == Severity::Error)
    }

    /// Whether this catalog is in effect on the machine. `None` if it has no Eigent, or its report doesn't
    /// say.
    pub(super) fn uses(&self, catalog: &Catalog) -> Option<bool> {
        if !self.has_eigent {
            return None;
        }
        let ignores_catalogs = self.release.is_some_and(|release| !release.reads_catalogs);
        if self.fails_every_model() || ignores_catalogs {
            return Some(false);
        }

        let fingerprint_in_use = self.fingerprint.as_deref()?;
        let fingerprint = catalog.fingerprint();
        // A copy with further entries has another fingerprint, so having taken all of this catalog counts
        // too.
        Some(fingerprint_in_use == fingerprint || self.team_fingerprint.as_deref() == Some(fingerprint))
    }
}
