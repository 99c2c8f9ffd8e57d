//! Turns a request to change this machine's catalog into a [`Rollout`], which says what would be written.
//! This file writes nothing.
//!
//! For example, the team's new file changes two entries, and an interrupted task needs the old version of
//! one. The rollout then takes the other change, and lists this one as waiting.
//!
//! *The copy* is the catalog file that Modelcap writes for Eigent to read. A [`Switch`] is an unwritten
//! change to the copy, to Modelcap's record of it and to Eigent's `.env`. A [`Plan`] says what a change of
//! catalog does to tasks.

use std::sync::Arc;

use super::approval::{Approval, EntryApproval};
use super::editing::rewritten_as;
use super::in_use::InUse;
use super::personal::personal_entries;
use super::request::ApplyRequest;
use super::rollout::Rollout;
use super::stop::{StopReason, stronger_setting};
use super::target::{WantedState, WantedStateFinder};
use super::task_guard::TaskGuard;
use super::waiting::{Waits, is_abandoned};
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::base::text::Encoding;
use crate::catalog::check::{CheckedCatalog, ProblemReport};
use crate::catalog::document::Document;
use crate::catalog::plan::{Gate, Plan};
use crate::system::applied::{AppliedState, Switch};
use crate::system::deployed;
use crate::system::installation::{CatalogSetting, Configuration};
use crate::system::setup::{LocalEigent, Setup};
use crate::upstream::eigent::resume::Task;
use crate::upstream::eigent::{Catalog, FileKind, Scope};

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
        let applied = AppliedState::read(&setup.local().home)?;
        let judge = Judge { setup, approval, in_use: InUse::find(setup, &applied) };
        let Judged { mut rollout, new_catalog } = match request {
            ApplyRequest::Undo => judge.undo(applied)?,
            _ => judge.apply(request, applied)?,
        };
        rollout.abandoned = judge.abandoned_tasks_blocked_by(&new_catalog);
        Ok(rollout)
    }
}

/// What every step of judging a request needs.
struct Judge<'a> {
    setup: &'a Setup,
    approval: &'a Approval,
    /// The catalog that Eigent reads before the request.
    in_use: InUse,
}

/// A rollout, and the catalog that it gives Eigent.
struct Judged {
    rollout: Rollout,
    new_catalog: Catalog,
}

/// The catalog that an undo brings back.
struct EarlierCatalog {
    checked: CheckedCatalog,
    /// Why it can't be read. Empty if it can.
    read_failures: Vec<Shown>,
}

impl Judge<'_> {
    /// Judges any request other than an undo.
    fn apply(&self, request: &ApplyRequest, applied: AppliedState) -> Result<Judged, ErrorMessage> {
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
        let approval = EntryApproval::new(self.approval, self.setup.models(), catalogs)?;

        let finder = WantedStateFinder {
            setup: self.setup,
            applied: &applied,
            in_use: &self.in_use,
            approval: &approval,
        };
        let wanted = finder.find(request)?;
        self.move_towards(wanted, request, applied, &approval)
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

    /// The rollout that takes as much of `wanted` as the machine's tasks allow. It deals with three catalogs:
    ///
    /// - `wanted.requested` has every change.
    /// - `wanted.approved` lacks the changes that are known to fail and aren't approved.
    /// - `new_catalog` also lacks the changes that wait for tasks. Eigent gets this one.
    fn move_towards(
        &self,
        wanted: WantedState,
        request: &ApplyRequest,
        applied: AppliedState,
        approval: &EntryApproval,
    ) -> Result<Judged, ErrorMessage> {
        let recent_setup = self.setup_without_abandoned_tasks();
        let mut requested_plan = recent_setup.review(self.in_use.baseline(), &wanted.requested);

        // The changes that are known to fail wait already. Those that would block a task now join them.
        let mut waits = wanted.held_back;
        let new_catalog = if self.approval.allows_breaking {
            wanted.approved
        } else {
            let rules = self.setup.rules();
            let recent_tasks = recent_setup.journals().interrupted_tasks();
            // This is the catalog in use, plus any entries that tasks need from a copy that is out of use.
            let needed_by_tasks = self.in_use.catalog_needed_by(recent_tasks, &applied, rules);
            let guard = TaskGuard {
                setting: &self.in_use.setting,
                current: &needed_by_tasks,
                rules,
                plan: &requested_plan,
                approval,
            };
            guard.safe_part(&wanted.approved, &mut waits)
        };

        // The new copy is the text of the team's file, with the fewest edits that make it `new_catalog`.
        let copy_text = rewritten_as(&wanted.team, &new_catalog);
        let checked_copy = self.check_copy(&copy_text);
        let mut copy_plan = self.setup.review(self.in_use.baseline(), &checked_copy);
        // A plan objects to each risky change until that is allowed. Whatever is left in the copy goes ahead.
        copy_plan.allow_all();
        let personal = personal_entries(&wanted.layers, &wanted.team.preview());
        let switch = applied.switch_to(&copy_text, wanted.layers, &self.setup.local().home)?;

        // Look for a reason to stop. `lacking` are the entries that a file from another source would remove.
        let lacking = wanted.lacking;
        let failing = failing_personal_entries(request, &requested_plan, approval);
        let stop = self
            .stop_for_machine(&checked_copy.report, &switch)
            .or_else(|| stop_for_entries(&lacking, &failing, &waits));

        // Unlike `copy_plan`, this plan has every requested change. Only those that go ahead are allowed.
        requested_plan.allow_all_except(|scope| {
            waits.involves(scope) || lacking.contains(scope) || failing.contains(scope)
        });

        let mut rollout = self.basic_rollout(copy_plan, checked_copy.report, switch);
        rollout.requested_plan = requested_plan;
        rollout.waits = waits;
        rollout.stop = stop;
        rollout.personal = personal;
        rollout.adopted = wanted.adopted;
        rollout.shared_file = wanted.shared_file;
        Ok(Judged { rollout, new_catalog })
    }

    /// Checks the new copy. The built-in entries are merged in already, so the warnings about them are off.
    fn check_copy(&self, text: &str) -> CheckedCatalog {
        let copy = Document::new(text);
        let checker = self.setup.checker();
        CheckedCatalog::new(&copy, checker.with_built_in_supplied(true).run(&copy, self.setup.rules()))
    }

    /// A reason to stop that concerns the whole copy or the machine. `report` has the copy's problems.
    fn stop_for_machine(&self, report: &ProblemReport, switch: &Switch) -> Option<StopReason> {
        if report.is_rejected() {
            return Some(StopReason::Rejected);
        }
        if let Some(why) = stronger_setting(&self.configuration_after(switch), &self.setup.local().home) {
            return Some(StopReason::StrongerSetting(why));
        }
        // The journal, Eigent's database of tasks, has to be readable. But the tasks don't matter if the user
        // allows breaking them, or if Eigent can't load its catalog anyway.
        let needs_journal = !self.approval.allows_breaking && !self.in_use.is_broken;
        if needs_journal && let Some(why) = self.setup.local_journal_gap() {
            return Some(StopReason::UnknownTasks(why.to_string()));
        }
        None
    }

    /// Judges going back one step.
    fn undo(&self, applied: AppliedState) -> Result<Judged, ErrorMessage> {
        let recent_setup = self.setup_without_abandoned_tasks();
        let mut switch = applied.switch_back(&self.setup.local().home)?;
        let configuration = self.configuration_after(&switch);
        let earlier = self.restore_earlier_catalog(&mut switch, &configuration);

        // With these read failures in its baseline, the plan is never called safe.
        let baseline = self.in_use.baseline().with_gaps(earlier.read_failures);
        let mut plan = recent_setup.review(baseline, &earlier.checked);
        // An excepted entry loses any approval that it had, so this takes back what the team has accepted.
        let every_entry = |_: &Scope| true;
        plan.allow_all_except(every_entry);
        // Asking to undo approves each change that blocks no task.
        plan.allow_undoing();

        // `--allow-breaking` also overrules the stop for an earlier catalog that Eigent rejects. Otherwise
        // undo could never get past such a catalog to the older ones.
        let mut stop = None;
        if self.approval.allows_breaking {
            plan.allow_all();
        } else if plan.gate() == Gate::Stop {
            stop = Some(StopReason::HarmfulUndo);
        }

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

    /// A rollout that sets Eigent to the copy, and in which nothing waits or stops.
    fn basic_rollout(&self, plan: Plan, report: ProblemReport, switch: Switch) -> Rollout {
        let local = self.setup.local();
        Rollout {
            requested_plan: plan.clone(),
            plan,
            report,
            waits: Waits::default(),
            stop: None,
            abandoned: Vec::new(),
            personal: Vec::new(),
            adopted: Vec::new(),
            shared_file: None,
            path: Some(local.home.copy_path()),
            is_repair: self.in_use.is_broken,
            switch,
            local: local.clone(),
        }
    }

    /// Eigent's settings as they will be once `switch` is carried out.
    fn configuration_after(&self, switch: &Switch) -> Configuration {
        let local = self.setup.local();
        local.home.configuration_with(&local.installation, switch.after.env_text())
    }

    /// A task is abandoned once nobody has touched it for so long that no change waits for it.
    fn setup_without_abandoned_tasks(&self) -> Setup {
        let tasks = self.setup.journals().interrupted_tasks();
        let recent_tasks: Vec<_> = tasks.iter().filter(|task| !is_abandoned(task)).cloned().collect();
        self.setup.narrowed_to(&recent_tasks)
    }

    /// The abandoned tasks that resume today, and won't under `new_catalog`.
    fn abandoned_tasks_blocked_by(&self, new_catalog: &Catalog) -> Vec<Arc<Task>> {
        let rules = self.setup.rules();
        let tasks = self.setup.journals().interrupted_tasks();
        tasks
            .iter()
            .filter(|task| is_abandoned(task))
            .filter(|task| {
                task.may_resume(self.in_use.catalog(), rules) && !task.may_resume(new_catalog, rules)
            })
            .cloned()
            .collect()
    }
}

/// The entries that `request` adds for this machine only, if they are known to fail and aren't approved.
fn failing_personal_entries(request: &ApplyRequest, plan: &Plan, approval: &EntryApproval) -> Vec<Scope> {
    let ApplyRequest::AddPersonal(entries) = request else {
        return Vec::new();
    };
    let mut failing = Vec::new();
    for entry in entries {
        let fails = plan.find(&entry.scope).is_some_and(|change| change.breaks_new_tasks());
        if fails && !approval.is_approved(&entry.scope) {
            failing.push(entry.scope.clone());
        }
    }
    failing
}

/// A reason to stop that concerns single entries. `lacking` are those that a file from another source would
/// remove, and `failing` are new personal entries that are known to fail.
fn stop_for_entries(lacking: &[Scope], failing: &[Scope], waits: &Waits) -> Option<StopReason> {
    if !lacking.is_empty() {
        Some(StopReason::OtherSource(lacking.to_vec()))
    } else if !failing.is_empty() {
        Some(StopReason::PersonalEntryFails)
    } else if waits.has_unseen_built_in() {
        Some(StopReason::UnseenBuiltIn)
    } else {
        None
    }
}
