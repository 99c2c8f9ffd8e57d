//! One catalog that Eigent may be using: whether it loads, and what it lacks.

use std::path::Path;
use std::sync::Arc;

use super::finding::{DoctorFinding, Shortfall};
use crate::catalog::check::Checked;
use crate::catalog::impact::{ChangeKind, Comparison};
use crate::system::files::{self, ReadError};
use crate::system::installation::{CatalogSetting, Installation, InstalledCatalog};
use crate::upstream::eigent::resume::{Task, Verdict};
use crate::upstream::eigent::{Catalog, Entry, Field, FileKind, Release, Rules, UNCONFIRMED_REVISION};
use crate::upstream::models::Models;
use crate::upstream::wire::{ClientTrouble, TripCache};

#[derive(Clone, Debug)]
pub struct CatalogInUse {
    /// `None` for the built-in catalog.
    pub setting: Option<CatalogSetting>,
    /// `None` if Modelcap could not see the file.
    pub is_valid: Option<bool>,
    /// `None` unless Eigent accepts it.
    pub catalog: Option<Catalog>,
}

pub(super) struct Examiner<'a> {
    pub installation: &'a Installation,
    pub rules: &'a Rules,
    pub runs: &'a [Arc<Task>],
}

impl Examiner<'_> {
    pub fn examine(
        &self,
        setting: Option<&CatalogSetting>,
        findings: &mut Vec<DoctorFinding>,
    ) -> CatalogInUse {
        let mut found = Vec::new();
        let (is_valid, catalog) = match setting {
            None => self.built_in(),
            Some(setting) => self.replacement(setting, &mut found),
        };
        found.extend(
            catalog
                .as_ref()
                .and_then(|catalog| self.blocked_tasks(catalog))
                .filter(|_| is_valid.is_some()),
        );
        // Whatever is wrong with a catalog, it harms no Eigent that never reads one.
        if self.rules.release().reads_catalogs {
            findings.append(&mut found);
        }
        CatalogInUse { setting: setting.cloned(), is_valid, catalog }
    }

    /// Where Eigent's own file is not found, Modelcap's copy stands in.
    fn built_in(&self) -> (Option<bool>, Option<Catalog>) {
        match &self.installation.built_in {
            Some(InstalledCatalog::Valid { rules, .. }) => (Some(true), Some(rules.built_in().clone())),
            Some(InstalledCatalog::Invalid { .. }) => (Some(false), None),
            Some(InstalledCatalog::Unreadable { .. }) => (None, None),
            None => (None, Some(self.rules.built_in().clone())),
        }
    }

    fn replacement(
        &self,
        setting: &CatalogSetting,
        findings: &mut Vec<DoctorFinding>,
    ) -> (Option<bool>, Option<Catalog>) {
        let (finding, is_valid) = match self.load(setting) {
            Ok((file, catalog)) => {
                let shortfalls = shortfalls(&catalog, self.rules).into_iter();
                findings.extend(
                    shortfalls.map(|shortfall| DoctorFinding::Shortfall { file: file.to_owned(), shortfall }),
                );
                return (Some(true), Some(catalog));
            }
            Err(finding @ DoctorFinding::TooLargeToCheck(_)) => (finding, None),
            Err(finding) => (finding, Some(false)),
        };
        findings.push(finding);
        (is_valid, None)
    }

    fn load<'a>(&self, setting: &'a CatalogSetting) -> Result<(&'a Path, Catalog), DoctorFinding> {
        let own = || Box::new(setting.clone());
        let Some(file) = &setting.file else {
            return Err(if setting.shown.is_empty() {
                DoctorFinding::EmptyValue(own())
            } else {
                DoctorFinding::NoSuchCatalog(own())
            });
        };
        let invalid = |errors, first| DoctorFinding::InvalidCatalog { file: file.clone(), errors, first };
        let document = files::open(file, Some(FileKind::Catalog)).map_err(|why| match why {
            ReadError::Missing => DoctorFinding::NoSuchCatalog(own()),
            ReadError::TooLarge { .. } => DoctorFinding::TooLargeToCheck(own()),
            ReadError::Binary | ReadError::NotUtf8 { .. } | ReadError::TooDeep => invalid(1, why.to_string()),
            _ => DoctorFinding::UnreadableCatalog { setting: own(), why: why.to_string() },
        })?;
        let Checked { report, preview, .. } = Checked::of(&document, self.rules);
        match report.first_error() {
            Some(first) => Err(invalid(
                report.errors,
                format!("line {}: {}", first.position.line, first.finding.message),
            )),
            None => Ok((file, preview)),
        }
    }

    fn blocked_tasks(&self, catalog: &Catalog) -> Option<DoctorFinding> {
        let is_blocked = |run: &&Arc<Task>| run.predict(Some(catalog), self.rules) == Some(Verdict::Blocked);
        let blocked: Vec<_> = self.runs.iter().filter(is_blocked).cloned().collect();
        (!blocked.is_empty()).then_some(DoctorFinding::TasksBlocked(blocked))
    }
}

fn shortfalls(catalog: &Catalog, rules: &Rules) -> Vec<Shortfall> {
    let comparison = Comparison::new(rules.built_in(), catalog, rules);
    let (mut lacking, mut outdated) = (Vec::new(), Vec::new());
    for change in comparison.existing() {
        // Beside a stand-in, another revision proves nothing. A stand-in has a finding of its own.
        let mut entries = change.before().into_iter().chain(change.after());
        let is_placeholder = entries.any(|entry| entry.revision == UNCONFIRMED_REVISION);
        if change.kind() == ChangeKind::Removed {
            lacking.push(change.scope().clone());
        } else if change.fields.len() > usize::from(is_placeholder)
            && (change.fields == [Field::Revision] || change.after().is_some_and(|it| was_shipped(it)))
        {
            outdated.push(change.scope().clone());
        }
    }
    let stand_ins = catalog.entries().iter().filter(|entry| entry.revision == UNCONFIRMED_REVISION);
    let mut trips = TripCache::default();
    let failing = catalog.entries().iter().filter(|entry| {
        let trouble = &trips.of(entry, rules, Models::built_in()).client;
        matches!(trouble, Some(ClientTrouble::UnknownPlatform { .. } | ClientTrouble::Fails { .. }))
    });
    let mut shortfalls = vec![
        Shortfall::FailInClient(failing.map(|entry| entry.scope.clone()).collect()),
        Shortfall::Lacks(lacking),
        Shortfall::Outdated(outdated),
        Shortfall::StandIn(stand_ins.map(|entry| entry.scope.clone()).collect()),
    ];
    shortfalls.retain(|shortfall| !shortfall.entries().is_empty());
    shortfalls
}

/// Whether a release had exactly this entry. Any other change of behaviour is the team's own.
fn was_shipped(entry: &Entry) -> bool {
    Release::all()
        .any(|release| Rules::of(release).built_in().get(&entry.scope).is_some_and(|it| **it == *entry))
}
