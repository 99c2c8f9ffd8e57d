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

use std::path::PathBuf;

use super::earlier_catalog::EarlierCatalog;
use super::judging::{Judge, Judged};
use super::rollout::Rollout;
use super::stop::StopReason;
use crate::base::error::ErrorMessage;
use crate::catalog::plan::{Gate, Plan};
use crate::system::applied::{AppliedState, Switch};
use crate::system::installation::{CatalogSetting, Configuration};

impl Judge<'_> {
    /// Judges going back one step from `applied`, which is the copy and its record as they are now.
    pub fn undo(&self, applied: AppliedState) -> Result<Judged, ErrorMessage> {
        let mut switch = applied.switch_back(&self.setup.local().home)?;
        let settings_after = self.configuration_after(&switch);
        let restored = self.catalog_to_restore(&mut switch, &settings_after);

        // A catalog that can't be read is a *gap*, which keeps the plan from being called safe.
        let current = self.in_use.baseline().with_gaps(restored.read_failures);
        // Very old tasks don't stop an undo.
        let mut plan = self.setup_without_abandoned_tasks().review(current, &restored.checked);

        let rollout = Rollout {
            stop: self.allow_undo_or_stop(&mut plan),
            path: catalog_file(&settings_after),
            // Leaving a broken catalog usually counts as a repair, but the restored one may be broken too.
            is_repair: false,
            ..self.basic_rollout(plan, restored.checked.report, switch)
        };
        Ok(Judged { rollout, new_catalog: restored.checked.valid_entries })
    }

    /// Finds the catalog that the undo brings back, and has `switch` write that into the copy.
    fn catalog_to_restore(&self, switch: &mut Switch, settings_after: &Configuration) -> EarlierCatalog {
        let rules = self.setup.rules();
        let stays_on_copy = !switch.changes_setting(&self.setup.local().home);
        if stays_on_copy {
            return EarlierCatalog::of_text(switch.after.last_written_text().unwrap_or_default(), rules);
        }

        // A running Eigent goes on reading the copy until it is restarted, so the copy gets the same text. If
        // that is broken, the copy had better keep working.
        let restored = EarlierCatalog::named_by(settings_after, rules);
        if let Some(text) = &restored.usable_text {
            switch.after.set_copy(text);
        }
        restored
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

/// The file that Eigent reads with these settings, or `None` for its built-in catalog.
fn catalog_file(settings: &Configuration) -> Option<PathBuf> {
    // There is a candidate for each user who may be signed in. It is `None` where the variable is unset.
    let first_that_is_set = settings.candidates().iter().flatten().next();
    first_that_is_set.map(CatalogSetting::shown_path)
}
