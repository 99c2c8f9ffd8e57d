//! Judges a request to go back to what this machine had before its last change. This file writes nothing.
//!
//! For example, undoing a machine's first `modelcap use` sets Eigent back from *the copy* (the catalog file
//! that Modelcap writes) to the catalog that it read before. The undo stops if that would block a task.
//!
//! The result is a *rollout*, which says what would be written. Its [`Switch`] is the unwritten change to the
//! copy, to Modelcap's record of it and to Eigent's `.env`. Its [`Plan`] says what going from the catalog in
//! use to the earlier one does to tasks.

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

/// The catalog that an undo brings back.
struct EarlierCatalog {
    checked: CheckedCatalog,
    /// Why it can't be read. Empty if it can.
    read_failures: Vec<Shown>,
    /// Its text, if the copy has to be given that too.
    text_for_copy: Option<String>,
}

impl Judge<'_> {
    /// Judges going back one step from `applied`, which is the copy and its record as they are now.
    pub fn undo(&self, applied: AppliedState) -> Result<Judged, ErrorMessage> {
        let mut switch = applied.switch_back(&self.setup.local().home)?;
        let configuration = self.configuration_after(&switch);
        let earlier = self.earlier_catalog(&switch, &configuration);
        if let Some(text) = &earlier.text_for_copy {
            switch.after.set_copy(text);
        }

        // The plan starts from the catalog in use. If something couldn't be read, it is never called safe.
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

    /// Finds the catalog that Eigent reads after an undo, when its settings are `configuration`.
    fn earlier_catalog(&self, switch: &Switch, configuration: &Configuration) -> EarlierCatalog {
        let rules = self.setup.rules();
        if !switch.changes_setting(&self.setup.local().home) {
            // Eigent stays on the copy, and `switch` already gives the copy its earlier text.
            let earlier_copy = Document::new(switch.after.last_written_text().unwrap_or_default());
            return EarlierCatalog {
                checked: CheckedCatalog::of(&earlier_copy, rules),
                read_failures: Vec::new(),
                text_for_copy: None,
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
        let is_usable = version.document.has_models_list() && checked.accepted().is_some();
        let text_for_copy = if is_usable { Some(version.document.text().to_owned()) } else { None };
        EarlierCatalog { checked, read_failures, text_for_copy }
    }

    /// Marks in `plan` what an undo is allowed to change, and returns a reason to stop if that isn't enough.
    fn allow_undo_or_stop(&self, plan: &mut Plan) -> Option<StopReason> {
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
