//! Judges a request to go back to what this machine had before its last change. This file writes nothing.
//!
//! Modelcap gives Eigent a catalog by writing *the copy*, a file that Eigent's `.env` names. An undo does one
//! of two things:
//!
//! - After a later change, Eigent stays on the copy, which gets its earlier text back.
//! - After the first change, `.env` is set back, and Eigent returns to the catalog that it read before.
//!
//! The result is a *rollout*, which says what would be written. Its [`Switch`] is the pending write, and its
//! [`Plan`] says what the undo does to tasks. The undo stops if it would block one.

use super::earlier_catalog::EarlierCatalog;
use super::judging::{Judge, Judged};
use super::stop::StopReason;
use crate::base::error::ErrorMessage;
use crate::catalog::plan::{Gate, Plan};
use crate::system::applied::AppliedState;
use crate::system::installation::CatalogSetting;

impl Judge<'_> {
    /// Judges going back one step from `applied`, which is the copy and its record as they are now.
    pub fn undo(&self, applied: AppliedState) -> Result<Judged, ErrorMessage> {
        let mut switch = applied.switch_back(&self.setup.local().home)?;
        let configuration = self.configuration_after(&switch);
        let earlier = if switch.changes_setting(&self.setup.local().home) {
            EarlierCatalog::before_the_copy(&mut switch, &configuration, self.setup.rules())
        } else {
            EarlierCatalog::earlier_copy(&switch, self.setup.rules())
        };

        // A gap is something that couldn't be read. A plan with one is never called safe.
        let before = self.in_use.baseline().with_gaps(earlier.read_failures);
        // Very old tasks don't stop an undo.
        let mut plan = self.setup_without_abandoned_tasks().review(before, &earlier.checked);
        let stop = self.allow_undo_or_stop(&mut plan);

        // The candidates are the catalogs that Eigent may read afterwards, where `None` is the built-in one.
        let first_setting = configuration.candidates().iter().flatten().next();
        let mut rollout = self.basic_rollout(plan, earlier.checked.report, switch);
        rollout.stop = stop;
        rollout.path = first_setting.map(CatalogSetting::shown_path);
        // Leaving a broken catalog usually counts as a repair, but the earlier one may be broken too.
        rollout.is_repair = false;
        Ok(Judged { rollout, new_catalog: earlier.checked.valid_entries })
    }

    /// Marks in `plan` what an undo is allowed to change, and returns a reason to stop if that isn't enough.
    fn allow_undo_or_stop(&self, plan: &mut Plan) -> Option<StopReason> {
        // This allows every change that blocks no known task.
        plan.allow_only_undoing();

        // `--allow-breaking` also overrules the stop for an earlier catalog that Eigent rejects. Otherwise
        // undo could never get past such a catalog to the older ones.
        if self.approval.allows_breaking {
            plan.allow_all();
            return None;
        }
        if plan.gate() == Gate::Stop { Some(StopReason::HarmfulUndo) } else { None }
    }
}
