//! Finds out whether a machine that `modelcap use` has set up is up to date. There, Eigent reads *the copy*,
//! which Modelcap makes from the team's file, the *source*.
//!
//! To *take* the source is to make the copy from it. Modelcap keeps a *record* of the parts (`Layers`) that
//! the copy is merged from, and one of them is the source's text as it was last taken.
//!
//! The answer comes from working out what `use` would do now (a [`Rollout`]) without doing it. For example,
//! if the team has changed an entry since, the status has the update [`UpdateReason::SourceChanged`].

use std::path::{Path, PathBuf};

use super::finding::{DoctorFinding, ShortfallKind, UpdateReason};
use crate::base::error::ErrorMessage;
use crate::catalog::document::Document;
use crate::system::applied::{AppliedState, Layers};
use crate::system::setup::LocalEigent;
use crate::tools::apply::{ApplyRequest, Approval, PersonalEntry, Rollout, StopReason, Waits};
use crate::upstream::eigent::{Catalog, Scope};

/// How the copy compares with its source.
#[derive(Clone, Debug, Default)]
pub struct SourceStatus {
    /// The team's file that the copy is made from, if it has a path.
    pub source: Option<PathBuf>,
    /// The team's catalog as this machine last took it.
    pub team: Option<Catalog>,
    /// Whether everything that this machine last took is in effect.
    pub has_all_of_team: bool,
    /// The changes that `modelcap use` would still hold back, for example for an interrupted task.
    pub waits: Waits,
    /// The entries that the user keeps on this machine only.
    pub personal: Vec<PersonalEntry>,
    /// Why `modelcap use` would change something now. `None` if there is no update to offer.
    pub update: Option<UpdateReason>,
    /// Whether somebody has edited the copy by hand. A copy that needs repair doesn't count as edited.
    pub is_copy_edited: bool,
    /// Whether Modelcap's record of what the copy is made of is damaged. Nothing else is known then.
    is_record_damaged: bool,
    /// The finding that says why the source can't be taken.
    source_finding: Option<DoctorFinding>,
}

/// The source as it is on disk now.
enum SourceState {
    /// There is nothing new to take from it.
    Unchanged,
    /// It has changed, and this is the rollout that would take it.
    Changed(Box<Rollout>),
    /// It can't be read, or Eigent would reject it.
    Unusable(DoctorFinding),
}

impl SourceStatus {
    /// Works out this machine's status. `None` unless Eigent reads the copy and there is a record of it.
    pub fn of(local: &LocalEigent) -> Result<Option<Self>, ErrorMessage> {
        let configuration = local.home.configuration(&local.installation);
        if !configuration.uses(&local.home.copy_path()) {
            return Ok(None);
        }

        let applied = AppliedState::read(&local.home)?;
        match applied.layers() {
            Some(layers) => Ok(Some(Self::of_recorded_copy(local, &applied, layers)?)),
            None if applied.is_record_damaged() => {
                Ok(Some(Self { is_record_damaged: true, ..Self::default() }))
            }
            None => Ok(None),
        }
    }

    /// The status of a copy with an intact record. `applied` is the copy and the record as they are on disk.
    fn of_recorded_copy(
        local: &LocalEigent,
        applied: &AppliedState,
        layers: &Layers,
    ) -> Result<Self, ErrorMessage> {
        let source = ApplyRequest::source_file(local)?;
        // A refresh tries again with what the machine last took, and doesn't read the source.
        let refresh = Rollout::for_machine(local, &ApplyRequest::Refresh, &Approval::default())?;
        let has_all_of_team = refresh.is_already_in_effect();

        let source_state = read_source(local, layers, source.as_deref())?;
        let has_source_changed = matches!(source_state, SourceState::Changed(_));
        // `next_use` is what `use` would do now. Without a new and usable source, that is only the refresh.
        let (next_use, source_finding) = match source_state {
            SourceState::Changed(rollout) => (*rollout, None),
            SourceState::Unchanged => (refresh, None),
            SourceState::Unusable(finding) => (refresh, Some(finding)),
        };

        let is_copy_edited = applied.is_copy_edited() && !next_use.is_repair;
        // An edited copy gets the finding `CopyEdited` instead of an update.
        let update = if is_copy_edited { None } else { update_reason(&next_use, has_source_changed) };
        Ok(Self {
            source,
            team: layers.team.as_ref().map(|text| Document::new(text).preview()),
            has_all_of_team,
            waits: next_use.waits,
            personal: next_use.personal,
            update,
            is_copy_edited,
            is_record_damaged: false,
            source_finding,
        })
    }
}

/// Reads the source, and compares it with the team's text in `layers`, which the machine last took.
fn read_source(
    local: &LocalEigent,
    layers: &Layers,
    source: Option<&Path>,
) -> Result<SourceState, ErrorMessage> {
    let request = match ApplyRequest::from_source(local) {
        Ok(request) => request,
        Err(why) => return Ok(SourceState::Unusable(DoctorFinding::SourceUnreadable(why))),
    };
    // The request is a refresh if there is no file to read.
    let ApplyRequest::Catalog { text, .. } = &request else {
        return Ok(SourceState::Unchanged);
    };
    if layers.team.as_ref() == Some(text) {
        return Ok(SourceState::Unchanged);
    }

    let rollout = Rollout::for_machine(local, &request, &Approval::default())?;
    if rollout.stop != Some(StopReason::Rejected) {
        return Ok(SourceState::Changed(Box::new(rollout)));
    }
    match source {
        Some(file) => Ok(SourceState::Unusable(DoctorFinding::SourceRejected(file.to_owned()))),
        // The text above was read from the source, so it has a path unless the settings have just changed.
        None => Ok(SourceState::Unchanged),
    }
}

/// Why running `use` is worth offering. `None` if it would neither change an entry nor repair the copy.
fn update_reason(next_use: &Rollout, has_source_changed: bool) -> Option<UpdateReason> {
    if !next_use.is_worth_offering() {
        None
    } else if next_use.is_repair {
        // Every model fails under a missing or broken copy, so this reason wins.
        Some(UpdateReason::Repair)
    } else if has_source_changed {
        Some(UpdateReason::SourceChanged)
    } else {
        // A task that a change waited for has finished, or Eigent has new built-in entries.
        Some(UpdateReason::CanGoNow)
    }
}

impl SourceStatus {
    pub fn has_personal_entry(&self, scope: &Scope) -> bool {
        self.personal.iter().any(|entry| entry.scope == *scope)
    }

    /// A short hash of the team's catalog as it was last taken. `None` until all of that is in effect.
    pub(super) fn source_fingerprint(&self) -> Option<String> {
        if !self.has_all_of_team {
            return None;
        }
        self.team.as_ref().map(|team| team.fingerprint().to_owned())
    }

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
