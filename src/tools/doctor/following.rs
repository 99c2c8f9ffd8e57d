//! How a machine that uses Modelcap's copy stands to its source.

use std::path::PathBuf;

use super::finding::{DoctorFinding, Shortfall};
use crate::base::error::ErrorMessage;
use crate::catalog::document::Document;
use crate::system::applied::Applied;
use crate::system::setup::LocalEigent;
use crate::tools::apply::{ApplyRequest, Approval, PersonalEntry, Rollout, Stop, Waits};
use crate::upstream::eigent::{Catalog, Scope};

#[derive(Clone, Debug, Default)]
pub struct Following {
    pub source: Option<PathBuf>,
    /// The team's file as it was last taken.
    pub team: Option<Catalog>,
    /// None of that is missing here.
    pub has_all_of_team: bool,
    pub waits: Waits,
    pub personal: Vec<PersonalEntry>,
    /// What `modelcap use` would do now.
    pub update: Option<Update>,
    pub is_copy_edited: bool,
    is_record_damaged: bool,
    /// Why the source can't be taken.
    source_fault: Option<SourceFault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Update {
    SourceChanged,
    /// A task has finished, or Eigent has new entries of its own.
    CanGoNow,
    Repair,
}

#[derive(Clone, Debug)]
enum SourceFault {
    Unreadable(String),
    Rejected(PathBuf),
}

impl Following {
    pub fn has_personal_entry(&self, scope: &Scope) -> bool {
        self.personal.iter().any(|entry| entry.scope == *scope)
    }

    /// `None` unless Eigent is set to a copy whose layers are known.
    pub fn of(local: &LocalEigent) -> Result<Option<Self>, ErrorMessage> {
        if !local.home.configuration(&local.installation).uses(&local.home.copy_path()) {
            return Ok(None);
        }
        let applied = Applied::read(&local.home)?;
        let Some(layers) = applied.layers() else {
            return Ok(applied
                .is_record_damaged()
                .then(|| Self { is_record_damaged: true, ..Self::default() }));
        };
        let source = ApplyRequest::source_on(local)?;
        let as_taken = Rollout::on(local, &ApplyRequest::Refresh, &Approval::default())?;
        let team = layers.team.as_ref().map(|team| Document::new(team).preview());
        let has_all_of_team = as_taken.is_fulfilled();

        let (mut source_fault, mut as_it_is) = (None, None);
        match ApplyRequest::update(local) {
            Err(why) => source_fault = Some(SourceFault::Unreadable(why.to_string())),
            Ok(ApplyRequest::Catalog { text, .. }) if layers.team.as_ref() == Some(&text) => {}
            Ok(ApplyRequest::Refresh) => {}
            Ok(request) => match Rollout::on(local, &request, &Approval::default())? {
                Rollout { stop: Some(Stop::Rejected), .. } => {
                    source_fault = source.clone().map(SourceFault::Rejected)
                }
                rollout => as_it_is = Some(rollout),
            },
        }
        let has_source_changed = as_it_is.is_some();
        let next = as_it_is.unwrap_or(as_taken);
        let is_copy_edited = applied.is_copy_edited() && !next.is_repair;
        let update = if !next.has_news() || is_copy_edited {
            None
        } else if next.is_repair {
            Some(Update::Repair)
        } else if has_source_changed {
            Some(Update::SourceChanged)
        } else {
            Some(Update::CanGoNow)
        };
        Ok(Some(Self {
            source,
            team,
            has_all_of_team,
            waits: next.waits,
            personal: next.personal,
            update,
            is_copy_edited,
            is_record_damaged: false,
            source_fault,
        }))
    }

    pub(super) fn source_fingerprint(&self) -> Option<String> {
        let team = self.team.as_ref()?;
        self.has_all_of_team.then(|| team.fingerprint().to_owned())
    }

    /// What a finding about a catalog in use comes to for the copy, which is not for editing.
    pub(super) fn about_copy(&self, finding: DoctorFinding) -> Option<DoctorFinding> {
        Some(match finding {
            // `use` supplies Eigent's own entries.
            DoctorFinding::Shortfall { shortfall: Shortfall::Lacks(_) | Shortfall::StandIn(_), .. } => {
                return None;
            }
            DoctorFinding::Shortfall { file, shortfall } => {
                DoctorFinding::Shortfall { file: self.source.clone().unwrap_or(file), shortfall }
            }
            DoctorFinding::NoSuchCatalog(_) | DoctorFinding::InvalidCatalog { .. }
                if self.update == Some(Update::Repair) =>
            {
                DoctorFinding::Repairable(Box::new(finding))
            }
            other => other,
        })
    }

    pub(super) fn findings(&self) -> Vec<DoctorFinding> {
        let mut findings = Vec::from_iter(self.is_record_damaged.then_some(DoctorFinding::RecordDamaged));
        if self.is_copy_edited {
            findings.push(DoctorFinding::CopyEdited);
        }
        // A repair is offered with the error.
        findings.extend(
            self.update
                .filter(|update| *update != Update::Repair)
                .map(DoctorFinding::UpdateAvailable),
        );
        findings.extend(self.source_fault.clone().map(|fault| match fault {
            SourceFault::Unreadable(why) => DoctorFinding::SourceUnreadable(why),
            SourceFault::Rejected(file) => DoctorFinding::SourceRejected(file),
        }));
        if !self.waits.is_empty() {
            findings.push(DoctorFinding::Waiting(self.waits.clone()));
        }
        let hiding = self.personal.iter().filter(|entry| entry.hides_team_entry);
        findings.extend(hiding.map(|entry| DoctorFinding::HidesTeamEntry(entry.scope.clone())));
        findings
    }
}
