//! Finds out whether a machine that `modelcap use` has set up is up to date.
//!
//! That command *applies* the team's file, the *source*, by making *the copy* that Eigent reads. A change to
//! an entry would keep an interrupted task from resuming, so such a change *waits* until the task has
//! finished. A machine can therefore be behind in two ways: the source has changed since it was applied, or a
//! change no longer has to wait.
//!
//! The answer comes from working out what `use` would do now (a [`Rollout`]) without doing it.

use std::path::PathBuf;

use super::finding::{DoctorFinding, UpdateReason};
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
    /// The source as it was when it was last applied.
    pub last_applied: Option<Catalog>,
    /// Whether all of that is in the copy, so that nothing waits.
    pub is_all_applied_in_effect: bool,
    /// The changes that `modelcap use` would still hold back, for example for an interrupted task.
    pub waits: Waits,
    /// The entries that the user keeps on this machine only.
    pub personal: Vec<PersonalEntry>,
    /// Why `modelcap use` would change something now. `None` if there is no update to offer.
    pub update: Option<UpdateReason>,
    /// Whether somebody has edited the copy by hand. A copy that needs repair doesn't count as edited.
    pub is_copy_edited: bool,
    /// Whether Modelcap's record of what the copy is made of is damaged. Nothing else is known then.
    pub(super) is_record_damaged: bool,
    /// The finding that says why the source can't be applied.
    pub(super) source_finding: Option<DoctorFinding>,
}

/// The source as it is on disk now.
enum SourceState {
    /// It is as it was last applied.
    Unchanged,
    /// It has changed, and this is the rollout that would apply it.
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
        // This is Modelcap's record of what the copy was made from.
        match applied.layers() {
            Some(record) => Ok(Some(Self::of_recorded_copy(local, &applied, record)?)),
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
        record: &Layers,
    ) -> Result<Self, ErrorMessage> {
        // A refresh applies the recorded text again, which brings in the changes that no longer have to wait.
        let refresh = Rollout::for_machine(local, &ApplyRequest::Refresh, &Approval::default())?;
        let is_all_applied_in_effect = refresh.is_already_in_effect();

        let source_state = read_source(local, record)?;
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
            source: ApplyRequest::source_file(local)?,
            last_applied: record.team.as_ref().map(|text| Document::new(text).valid_catalog()),
            is_all_applied_in_effect,
            waits: next_use.waits,
            personal: next_use.personal,
            update,
            is_copy_edited,
            is_record_damaged: false,
            source_finding,
        })
    }
}

/// Reads the source, and compares it with the team's text in `record`, which the machine last applied.
fn read_source(local: &LocalEigent, record: &Layers) -> Result<SourceState, ErrorMessage> {
    // This is the request that a plain `modelcap use` makes.
    let request = match ApplyRequest::from_source(local) {
        Ok(request) => request,
        Err(why) => return Ok(SourceState::Unusable(DoctorFinding::SourceUnreadable(why))),
    };
    // A source that came from standard input can't be read again, so the request then has no catalog.
    let ApplyRequest::Catalog { source, text } = &request else {
        return Ok(SourceState::Unchanged);
    };
    if record.team.as_ref() == Some(text) {
        return Ok(SourceState::Unchanged);
    }

    let rollout = Rollout::for_machine(local, &request, &Approval::default())?;
    if rollout.stop == Some(StopReason::Rejected)
        && let Some(file) = source.path()
    {
        return Ok(SourceState::Unusable(DoctorFinding::SourceRejected(file.to_owned())));
    }
    Ok(SourceState::Changed(Box::new(rollout)))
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
        Some(UpdateReason::NoLongerWaiting)
    }
}

impl SourceStatus {
    pub fn has_personal_entry(&self, scope: &Scope) -> bool {
        self.personal.iter().any(|entry| entry.scope == *scope)
    }

    /// A short hash of the team's catalog as it was last applied. `None` until all of that is in effect.
    pub(super) fn source_fingerprint(&self) -> Option<String> {
        if !self.is_all_applied_in_effect {
            return None;
        }
        self.last_applied.as_ref().map(|catalog| catalog.fingerprint().to_owned())
    }
}
