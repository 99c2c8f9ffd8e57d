//! What comes of a request to give one machine's Eigent another catalog: what changes now, what waits, and
//! what stops it altogether. `judge.rs` makes a [`Rollout`] without writing anything, so that it can be shown
//! before it is carried out.
//!
//! For example, the team's file changes entries A and B, and an interrupted task needs the old B. Then
//! `requested_plan` has both changes, `plan` has only A's, `waits` has B's, and `stop` is `None`. Carrying it
//! out writes the new A and the old B to *the copy*, the catalog file that Modelcap keeps for Eigent to read.
//!
//! A *digest* is the hash of an entry and of the catalog's revision. A task resumes only while the digest
//! that it stored stays the same.

use std::path::PathBuf;
use std::sync::Arc;

use super::personal::PersonalEntry;
use super::stop::{StopReason, stronger_setting};
use super::waiting::Waits;
use crate::base::error::ErrorMessage;
use crate::catalog::check::ProblemReport;
use crate::catalog::plan::Plan;
use crate::system::applied::{Switch, WriteLock};
use crate::system::setup::LocalEigent;
use crate::upstream::eigent::Scope;
use crate::upstream::eigent::resume::Task;

/// A change to this machine that has been judged, and is not yet made.
pub struct Rollout {
    /// What changes now, or would if nothing stopped the rollout, and what that does to tasks.
    pub plan: Plan,
    /// Every change that was requested, and what that does to the tasks other than the abandoned ones.
    pub requested_plan: Plan,
    /// The problems of the catalog that Eigent would get.
    pub report: ProblemReport,
    /// The changes that are put off, for example because an interrupted task needs the old entry.
    pub waits: Waits,
    /// Why nothing is written. `None` if the rollout can go ahead.
    pub stop: Option<StopReason>,
    /// The tasks that are too old to wait for, and won't resume afterwards.
    pub abandoned: Vec<Arc<Task>>,
    /// The personal entries, which only this machine has, as they are afterwards. Empty for an undo and for a
    /// rejected file.
    pub personal: Vec<PersonalEntry>,
    /// The entries of the earlier catalog that become personal, each by its platform and model.
    pub made_personal: Vec<Scope>,
    /// The team's file, if Eigent is being moved from reading that file itself to reading a copy of it. The
    /// user is then told that its changes no longer arrive by themselves.
    pub shared_file: Option<PathBuf>,
    /// The file that Eigent reads afterwards. `None` is its built-in catalog.
    pub path: Option<PathBuf>,
    /// Whether this replaces a missing or broken catalog, under which every model fails.
    pub is_repair: bool,
    /// The copy, Modelcap's record of it and Eigent's `.env`, before and after.
    pub(super) switch: Switch,
    /// The Eigent that is installed on this machine.
    pub(super) local: LocalEigent,
}

impl Rollout {
    /// Writes the files. If the old copy may have been changed since Modelcap wrote it, the old copy is kept
    /// under another name, and that path is returned.
    pub fn carry_out(&self, write_lock: &WriteLock) -> Result<Option<PathBuf>, ErrorMessage> {
        if !self.has_writes() {
            return Ok(None);
        }
        let home = &self.local.home;
        let kept_copy = self.switch.carry_out(home, write_lock)?;

        // Read the settings back, to be sure that no setting elsewhere wins over the one that names the copy.
        // An undo is exempt, because it may go back to a state in which Eigent doesn't read the copy.
        let configuration = home.configuration(&self.local.installation);
        if !self.is_undo()
            && let Some(why) = stronger_setting(&configuration, home)
        {
            return Err(why.into());
        }
        Ok(kept_copy)
    }

    pub fn is_undo(&self) -> bool {
        self.switch.is_undo
    }

    /// Whether Eigent's setting or catalog, or the list of personal entries, would change. Nothing changes if
    /// the rollout was stopped.
    pub fn changes_machine(&self) -> bool {
        self.stop.is_none() && self.switch.changes_machine()
    }

    /// Whether `modelcap doctor` should suggest this rollout. It should if any entry's digest would change,
    /// or a broken catalog be repaired.
    pub fn is_worth_offering(&self) -> bool {
        self.stop.is_none() && (self.is_repair || !self.plan.entries.is_empty())
    }

    /// Whether any file would be written. Modelcap's record may change even where the machine doesn't.
    pub fn has_writes(&self) -> bool {
        self.stop.is_none() && self.switch.has_writes()
    }

    /// Whether the machine already has every digest that was requested, as `doctor --expect` demands.
    pub fn is_already_in_effect(&self) -> bool {
        // A repair replaces a missing or broken catalog, so it always has something to do.
        if self.is_repair {
            return false;
        }
        // Eigent can't be using a file that it rejects, or the copy while another setting wins over ours.
        if matches!(self.stop, Some(StopReason::Rejected | StopReason::StrongerSetting(_))) {
            return false;
        }
        self.requested_plan.entries.is_empty() && self.waits.is_empty()
    }

    /// Whether the machine gets less than was requested, because the rollout stops or a change waits.
    pub fn falls_short(&self) -> bool {
        self.stop.is_some() || !self.waits.is_empty()
    }

    /// Whether the line in `.env` changes, which Eigent reads only when it starts. A change to the catalog
    /// alone needs no restart, because Eigent reads that for every task.
    pub fn needs_restart(&self) -> bool {
        self.stop.is_none() && self.switch.changes_setting(&self.local.home)
    }
}
