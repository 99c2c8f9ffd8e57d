//! Turns a request to change this machine's catalog into a [`Rollout`], which says what would be written.
//! This file writes nothing.
//!
//! Modelcap keeps *the copy*, a catalog file that Eigent is set to read. A request is judged in two steps:
//!
//! 1. [`WantedStateFinder`] works out what the copy would hold if the machine had no interrupted tasks.
//! 2. `move_towards` takes as much of that as the tasks allow. The other changes *wait* until they have
//!    finished.
//!
//! A [`Judge`] holds what that takes: the team's settings, the user's approvals, and the catalog that Eigent
//! reads today.

use super::approval::{Approval, EntryApproval};
use super::in_use::InUse;
use super::judging::{Judge, Judged};
use super::request::ApplyRequest;
use super::rollout::Rollout;
use super::stop::StopReason;
use super::target::WantedStateFinder;
use crate::base::error::ErrorMessage;
use crate::base::text::Encoding;
use crate::catalog::check::CheckedCatalog;
use crate::catalog::document::Document;
use crate::system::applied::{AppliedState, Switch};
use crate::system::setup::{LocalEigent, Setup};
use crate::upstream::eigent::FileKind;

impl Rollout {
    /// Judges `request`, and reads the team's `modelcap.toml` to do so. A caller that has to read that file
    /// with another user's permissions builds the `Setup` itself, and calls [`Self::new`].
    pub fn for_machine(
        local: &LocalEigent,
        request: &ApplyRequest,
        approval: &Approval,
    ) -> Result<Self, ErrorMessage> {
        let project_file = request.project_file(local);
        let setup = Setup::for_rollout(project_file.as_deref()).for_machine(local);
        Self::new(request, approval, &setup)
    }

    /// Judges `request`. `setup` has the team's `modelcap.toml`, with this machine's release and tasks.
    pub fn new(request: &ApplyRequest, approval: &Approval, setup: &Setup) -> Result<Self, ErrorMessage> {
        // This is the copy and Modelcap's record of it, as they are before the request.
        let applied = AppliedState::read(&setup.local().home)?;
        let judge = Judge { setup, approval, in_use: InUse::find(setup, &applied) };
        let Judged { mut rollout, new_catalog } = match request {
            ApplyRequest::Undo => judge.undo(applied)?,
            _ => judge.judge_change(request, applied)?,
        };
        // No change waits for a very old task, but the user is told if one won't resume.
        rollout.abandoned = judge.abandoned_tasks_blocked_by(&new_catalog);
        Ok(rollout)
    }
}

impl Judge<'_> {
    /// Judges any request other than an undo.
    fn judge_change(&self, request: &ApplyRequest, applied: AppliedState) -> Result<Judged, ErrorMessage> {
        let named_file = self.check_named_file(request);
        // These are the catalogs whose entries the patterns of `--accept` are matched against.
        let mut catalogs = Vec::new();
        if let Some(file) = &named_file {
            if file.report.is_rejected() {
                return Ok(self.reject(file, applied));
            }
            catalogs.push(&file.valid_entries);
        }
        catalogs.push(self.in_use.catalog());
        let entry_approval = EntryApproval::new(self.approval, self.setup.models(), catalogs)?;

        let finder = WantedStateFinder {
            setup: self.setup,
            applied: &applied,
            in_use: &self.in_use,
            approval: &entry_approval,
        };
        let wanted = finder.find(request)?;
        self.move_towards(wanted, request, applied, &entry_approval)
    }

    /// Checks the catalog that the request brings with it, if there is one.
    fn check_named_file(&self, request: &ApplyRequest) -> Option<CheckedCatalog> {
        let ApplyRequest::Catalog { text, .. } = request else {
            return None;
        };
        let document = Document::read(text.clone(), Encoding::default(), Some(FileKind::Catalog));
        Some(CheckedCatalog::of(&document, self.setup.rules()))
    }

    /// The rollout of a file that Eigent would reject. It changes nothing.
    fn reject(&self, file: &CheckedCatalog, applied: AppliedState) -> Judged {
        let plan = self.setup.review(self.in_use.baseline(), file);
        let mut rollout = self.basic_rollout(plan, file.report.clone(), Switch::unchanged(applied));
        rollout.stop = Some(StopReason::Rejected);
        Judged { rollout, new_catalog: self.in_use.catalog().clone() }
    }
}
