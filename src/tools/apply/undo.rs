//! Judges a request to go back to what this machine had before its last change. This file writes nothing.
//!
//! For example, undoing a machine's first `modelcap use` sets Eigent back from *the copy* (the catalog file
//! that Modelcap writes) to the catalog that it read before. The undo stops if that would block a task.
//!
//! A [`Switch`] is an unwritten change to the copy, to Modelcap's record of it and to Eigent's `.env`. A
//! [`Plan`] says what a change of catalog does to tasks, and which of its risks are allowed.

use super::judging::{Judge, Judged};
use super::stop::StopReason;
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::catalog::check::CheckedCatalog;
use crate::catalog::document::Document;
use crate::catalog::plan::{Gate, Plan};
use crate::system::applied::{AppliedState, Switch};
use crate::system::deployed;
use crate::system::installation::{CatalogSetting, Configuration};
use crate::upstream::eigent::Scope;

/// The catalog that an undo brings back.
struct EarlierCatalog {
    checked: CheckedCatalog,
    /// Why it can't be read. Empty if it can.
    read_failures: Vec<Shown>,
}

impl Judge<'_> {
    /// Judges going back one step from `applied`, which is the copy and its record as they are now.
    pub fn undo(&self, applied: AppliedState) -> Result<Judged, ErrorMessage> {
        let recent_setup = self.setup_without_abandoned_tasks();
        let mut switch = applied.switch_back(&self.setup.local().home)?;
        let configuration = self.configuration_after(&switch);
        let earlier = self.restore_earlier_catalog(&mut switch, &configuration);

        // With these read failures in its baseline, the plan is never called safe.
        let baseline = self.in_use.baseline().with_gaps(earlier.read_failures);
        let mut plan = recent_setup.review(baseline, &earlier.checked);
        let stop = self.allow_undo_or_stop(&mut plan);

        // The candidates are the catalogs that Eigent may read afterwards, where `None` is the built-in one.
        let first_setting = configuration.candidates().iter().flatten().next();
        let mut rollout = self.basic_rollout(plan, earlier.checked.report, switch);
        rollout.stop = stop;
        rollout.path = first_setting.map(CatalogSetting::shown_path);
        rollout.is_repair = false;
        Ok(Judged { rollout, new_catalog: earlier.checked.valid_entries })
    }

    /// Finds the catalog that Eigent reads after an undo, when its settings are `configuration`. If the undo
    /// takes the copy out of use, `switch` is changed so that the copy gets that catalog too.
    fn restore_earlier_catalog(&self, switch: &mut Switch, configuration: &Configuration) -> EarlierCatalog {
        let rules = self.setup.rules();
        if !switch.changes_setting(&self.setup.local().home) {
            // Eigent stays on the copy, and `switch` already gives the copy its earlier text.
            let earlier_copy = Document::new(switch.after.last_written_text().unwrap_or_default());
            return EarlierCatalog {
                checked: CheckedCatalog::of(&earlier_copy, rules),
                read_failures: Vec::new(),
            };
        }

        // Eigent goes back to the catalog that its settings name. If that depends on who is signed in, there
        // are several versions, and the first is judged. There is always at least one.
        let (mut versions, read_failures) = deployed::catalogs_in_use(configuration, rules);
        let version = versions.swap_remove(0);
        let checked = if read_failures.is_empty() {
            version.checked.clone()
        } else {
            // A catalog that can't be read is judged as an empty file, which Eigent rejects.
            CheckedCatalog::of(&Document::new(""), rules)
        };

        // A running Eigent goes on reading the copy until it is restarted. So the copy gets the earlier
        // catalog too, provided that Eigent accepts it.
        if version.document.has_models_list() && checked.accepted().is_some() {
            switch.after.set_copy(version.document.text());
        }
        EarlierCatalog { checked, read_failures }
    }

    /// Marks in `plan` what an undo is allowed to change, and returns a reason to stop if that isn't enough.
    fn allow_undo_or_stop(&self, plan: &mut Plan) -> Option<StopReason> {
        // An excepted entry loses any approval that it had, so this takes back what the team has accepted.
        let every_entry = |_: &Scope| true;
        plan.allow_all_except(every_entry);
        // Asking to undo approves each change that blocks no task.
        plan.allow_undoing();

        // `--allow-breaking` also overrules the stop for an earlier catalog that Eigent rejects. Otherwise
        // undo could never get past such a catalog to the older ones.
        if self.approval.allows_breaking {
            plan.allow_all();
            return None;
        }
        if plan.gate() == Gate::Stop { Some(StopReason::HarmfulUndo) } else { None }
    }
}
