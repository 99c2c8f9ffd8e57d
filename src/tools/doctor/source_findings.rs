//! Turns a [`SourceStatus`] into findings of `modelcap doctor`.
//!
//! On a machine that `modelcap use` has set up, Eigent reads *the copy*, which Modelcap makes from the team's
//! file, the *source*. The user shouldn't be told to edit the copy, so the usual findings are adapted too.

use super::finding::{DoctorFinding, ShortfallKind, UpdateReason};
use super::source_status::SourceStatus;

impl SourceStatus {
    /// Adapts a finding about the catalog in use to the copy, which the user shouldn't be told to edit.
    /// `None` if the finding doesn't apply to the copy.
    pub(super) fn adapt_to_copy(&self, finding: DoctorFinding) -> Option<DoctorFinding> {
        let can_repair = self.update == Some(UpdateReason::Repair);
        match finding {
            // A shortfall is a weakness of a catalog that Eigent does load.
            DoctorFinding::Shortfall { file, shortfall } => match shortfall.kind {
                // `use` supplies Eigent's built-in entries itself, so it doesn't matter that one is missing
                // or has a made-up revision.
                ShortfallKind::LacksBuiltIn | ShortfallKind::Placeholder => None,
                // These have to be fixed in the source.
                ShortfallKind::FailsInClient | ShortfallKind::Outdated => {
                    Some(DoctorFinding::Shortfall { file: self.source.clone().unwrap_or(file), shortfall })
                }
            },
            DoctorFinding::NoSuchCatalog(_) | DoctorFinding::InvalidCatalog { .. } if can_repair => {
                Some(DoctorFinding::Repairable(Box::new(finding)))
            }
            _ => Some(finding),
        }
    }

    /// The findings about the copy and its source.
    pub(super) fn findings(&self) -> Vec<DoctorFinding> {
        let mut findings = Vec::new();
        if self.is_record_damaged {
            findings.push(DoctorFinding::RecordDamaged);
        }
        if self.is_copy_edited {
            findings.push(DoctorFinding::CopyEdited);
        }
        // A repair needs no finding of its own, because it is offered as the fix for the error.
        if let Some(update) = self.update
            && update != UpdateReason::Repair
        {
            findings.push(DoctorFinding::UpdateAvailable(update));
        }
        if let Some(finding) = &self.source_finding {
            findings.push(finding.clone());
        }
        if !self.waits.is_empty() {
            findings.push(DoctorFinding::Waiting(self.waits.clone()));
        }
        for entry in self.personal.iter().filter(|entry| entry.hides_team_entry) {
            findings.push(DoctorFinding::HidesTeamEntry(entry.scope.clone()));
        }
        findings
    }
}
