//! One request on one machine: what goes now, what waits, and what stops it altogether.

use std::path::PathBuf;
use std::sync::Arc;

use super::in_use::{InUse, stronger_setting};
use super::layers::{PersonalEntry, personal_entries, written_as};
use super::request::{ApplyRequest, Approval};
use super::target::{Target, TargetFinder};
use super::waiting::{TaskGuard, WaitReason, Waits, is_abandoned};
use crate::base::error::ErrorMessage;
use crate::catalog::check::{Checked, Report};
use crate::catalog::document::Document;
use crate::catalog::impact::Bases;
use crate::catalog::plan::{Gate, Plan};
use crate::system::applied::{Applied, Switch, Turn};
use crate::system::deployed::in_use;
use crate::system::installation::CatalogSetting;
use crate::system::setup::{LocalEigent, Setup};
use crate::upstream::eigent::resume::Task;
use crate::upstream::eigent::{Catalog, FileKind, Scope};

/// Why nothing at all is written.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    /// Eigent would reject the catalog.
    Rejected,
    /// In a sentence.
    StrongerSetting(String),
    /// This machine's journal cannot be read, for this reason.
    UnknownTasks(String),
    /// The file is not from this machine's source, and lacks these entries of the one in use.
    OtherSource(Vec<Scope>),
    PersonalEntryFails,
    /// A task needs a built-in entry that can't be copied.
    UnseenBuiltIn,
    /// Going back would block a task, or bring back a catalog that Eigent rejects.
    HarmfulUndo,
}

impl Stop {
    /// The least that lets it go on. `None` if nothing does.
    pub fn overruled_by(&self) -> Option<Approval> {
        match self {
            Self::Rejected | Self::StrongerSetting(_) => None,
            Self::OtherSource(_) | Self::PersonalEntryFails => {
                Some(Approval { is_reviewed: true, ..Approval::default() })
            }
            Self::UnknownTasks(_) | Self::UnseenBuiltIn | Self::HarmfulUndo => {
                Some(Approval { allows_breaking: true, ..Approval::default() })
            }
        }
    }
}

/// A change that has been judged, and is not yet made.
pub struct Rollout {
    /// Of what goes now, were there no stop.
    pub plan: Plan,
    /// Of all that was asked for, without the abandoned tasks. Its gate holds what waits.
    pub whole: Plan,
    /// The problems of the catalog that Eigent would get.
    pub report: Report,
    pub waits: Waits,
    pub stop: Option<Stop>,
    /// The tasks that are too old to wait for, and won't resume.
    pub abandoned: Vec<Arc<Task>>,
    pub personal: Vec<PersonalEntry>,
    /// The entries of the earlier catalog that become personal.
    pub adopted: Vec<Scope>,
    /// Set if Eigent read this file until now, and it becomes the source.
    pub shared_file: Option<PathBuf>,
    /// The file that Eigent would read. `None` is its built-in catalog.
    pub path: Option<PathBuf>,
    /// Every model fails here today.
    pub is_repair: bool,
    pub(super) switch: Switch,
    pub(super) local: LocalEigent,
}

fn without_abandoned(setup: &Setup) -> Setup {
    let recent: Vec<_> = setup
        .journals()
        .runs()
        .iter()
        .filter(|run| !is_abandoned(run))
        .cloned()
        .collect();
    setup.narrowed_to(&recent)
}

impl Rollout {
    /// For a caller that may read the source's project with its own rights.
    pub fn on(
        local: &LocalEigent,
        request: &ApplyRequest,
        approval: &Approval,
    ) -> Result<Self, ErrorMessage> {
        let setup = Setup::of_source(request.project_file(local).as_deref()).for_machine(local);
        Self::new(request, approval, &setup)
    }

    /// `setup` is that of the catalog's source, for this machine.
    pub fn new(request: &ApplyRequest, approval: &Approval, setup: &Setup) -> Result<Self, ErrorMessage> {
        let applied = Applied::read(&setup.local().home)?;
        let in_use = InUse::find(setup, &applied);
        let (mut rollout, result) = match request {
            ApplyRequest::Undo => Self::undoing(applied, &in_use, approval, &without_abandoned(setup))?,
            _ => Self::applying(request, applied, &in_use, approval, setup)?,
        };
        let is_lost = |run: &Arc<Task>| {
            run.may_resume(in_use.catalog(), setup.rules()) && !run.may_resume(&result, setup.rules())
        };
        rollout.abandoned = setup
            .journals()
            .runs()
            .iter()
            .filter(|run| is_abandoned(run) && is_lost(run))
            .cloned()
            .collect();
        Ok(rollout)
    }

    /// With the catalog that Eigent would get.
    fn applying(
        request: &ApplyRequest,
        applied: Applied,
        in_use: &InUse,
        approval: &Approval,
        setup: &Setup,
    ) -> Result<(Self, Catalog), ErrorMessage> {
        let (local, rules) = (setup.local(), setup.rules());
        let named = match request {
            ApplyRequest::Catalog { text, .. } => Some(Checked::of(
                &Document::read(text.clone(), Default::default(), Some(FileKind::Catalog)),
                rules,
            )),
            _ => None,
        };
        if let Some(rejected) = named.as_ref().filter(|named| named.report.is_rejected()) {
            let plan = setup.review(in_use.baseline(), rejected);
            let rollout = Self::of_plan(plan, rejected.report.clone(), Switch::none(applied), in_use, local);
            return Ok((Self { stop: Some(Stop::Rejected), ..rollout }, in_use.catalog().clone()));
        }

        let catalogs = named.iter().map(|named| &named.preview).chain([in_use.catalog()]).collect();
        let bases = Bases::for_patterns(&approval.accepted, setup.models(), catalogs)?;
        let is_accepted = |scope: &Scope| {
            approval.allows_breaking || approval.accepted.iter().any(|pattern| pattern.matches(scope, &bases))
        };
        let is_approved = |scope: &Scope| approval.is_reviewed || is_accepted(scope);
        let Target { layers, team, asked, approved, held_back: mut waits, adopted, lacking, shared_file } =
            TargetFinder { setup, applied: &applied, in_use, is_approved: &is_approved }.find(request)?;

        let recent = without_abandoned(setup);
        let mut whole = recent.review(in_use.baseline(), &asked);
        let result = if approval.allows_breaking {
            approved
        } else {
            let current = &in_use.needed_by(recent.journals().runs(), &applied, rules);
            TaskGuard { origin: &in_use.origin, current, rules, plan: &whole, is_accepted: &is_accepted }
                .safe_part(&approved, &mut waits)
        };
        let text = written_as(&team, &result);
        let copy = Document::new(&text);
        let checked = Checked::new(&copy, setup.checker().with_built_in_supplied(true).run(&copy, rules));
        let mut plan = setup.review(in_use.baseline(), &checked);
        let personal = personal_entries(&layers, &team.preview());
        let switch = applied.using(&text, layers, &local.home)?;

        let added = if let ApplyRequest::AddPersonal(entries) = request { &entries[..] } else { &[] };
        let fails = |scope: &Scope| {
            whole.find(scope).is_some_and(|entry| entry.breaks_new_tasks()) && !is_approved(scope)
        };
        let failing: Vec<_> = added.iter().map(|entry| entry.scope.clone()).filter(fails).collect();
        let then = local.home.configuration_with(&local.installation, switch.after.env_text());
        let unknown_tasks =
            if approval.allows_breaking || in_use.is_broken { None } else { setup.unread_own_journal() };
        let stop = if checked.report.is_rejected() {
            Some(Stop::Rejected)
        } else if let Some(why) = stronger_setting(&then, &local.home) {
            Some(Stop::StrongerSetting(why))
        } else if let Some(why) = unknown_tasks {
            Some(Stop::UnknownTasks(why.to_string()))
        } else if !lacking.is_empty() {
            Some(Stop::OtherSource(lacking.clone()))
        } else if !failing.is_empty() {
            Some(Stop::PersonalEntryFails)
        } else if waits
            .entries
            .values()
            .any(|reason| matches!(reason, WaitReason::UnseenBuiltIn(_)))
        {
            Some(Stop::UnseenBuiltIn)
        } else {
            None
        };

        plan.allow_all();
        whole.hold_only(|scope| waits.holds(scope) || lacking.contains(scope) || failing.contains(scope));
        let rollout = Self::of_plan(plan, checked.report, switch, in_use, local);
        Ok((Self { whole, waits, stop, personal, adopted, shared_file, ..rollout }, result))
    }

    fn undoing(
        applied: Applied,
        now: &InUse,
        approval: &Approval,
        setup: &Setup,
    ) -> Result<(Self, Catalog), ErrorMessage> {
        let (local, rules) = (setup.local(), setup.rules());
        let mut switch = applied.undoing(&local.home)?;
        let then = local.home.configuration_with(&local.installation, switch.after.env_text());
        let mut checked = Checked::of(&Document::new(switch.after.written().unwrap_or_default()), rules);
        let mut gaps = Vec::new();
        if switch.changes_setting(&local.home) {
            let (mut versions, unreadable) = in_use(&then, rules);
            let earlier = versions.swap_remove(0);
            checked = if unreadable.is_empty() {
                earlier.checked.clone()
            } else {
                Checked::of(&Document::new(""), rules)
            };
            gaps = unreadable;
            // A running Eigent goes on reading the copy until it is restarted.
            if earlier.document.takes_entries() && checked.accepted().is_some() {
                switch.after.set_copy(earlier.document.text());
            }
        }
        let mut plan = setup.review(now.baseline().with_gaps(gaps), &checked);
        plan.hold_only(|_| true);
        plan.allow_undoing();
        // An earlier catalog that Eigent rejects must not make the steps before it unreachable.
        let stop = (plan.gate() == Gate::Stop && !approval.allows_breaking).then_some(Stop::HarmfulUndo);
        if approval.allows_breaking {
            plan.allow_all();
        }
        let path = then.candidates().iter().flatten().next().map(CatalogSetting::shown_path);
        let rollout = Self::of_plan(plan, checked.report, switch, now, local);
        Ok((Self { stop, path, is_repair: false, ..rollout }, checked.preview))
    }

    fn of_plan(plan: Plan, report: Report, switch: Switch, in_use: &InUse, local: &LocalEigent) -> Self {
        Self {
            whole: plan.clone(),
            plan,
            report,
            waits: Waits::default(),
            stop: None,
            abandoned: Vec::new(),
            personal: Vec::new(),
            adopted: Vec::new(),
            shared_file: None,
            path: Some(local.home.copy_path()),
            is_repair: in_use.is_broken,
            switch,
            local: local.clone(),
        }
    }

    pub fn is_undo(&self) -> bool {
        self.switch.is_undo
    }

    /// Whether Eigent, or the list of personal entries, would change.
    pub fn changes_machine(&self) -> bool {
        self.stop.is_none() && self.switch.changes_machine()
    }

    /// Whether any digest would change, or a broken catalog be repaired.
    pub fn has_news(&self) -> bool {
        self.stop.is_none() && (self.is_repair || !self.plan.entries.is_empty())
    }

    /// What Modelcap remembers may change even where the machine doesn't.
    pub fn has_writes(&self) -> bool {
        self.stop.is_none() && self.switch.has_writes()
    }

    /// Whether the machine has every digest that was asked for already.
    pub fn is_fulfilled(&self) -> bool {
        let is_barred = self.stop.as_ref().is_some_and(|stop| stop.overruled_by().is_none());
        !is_barred && !self.is_repair && self.whole.entries.is_empty() && self.waits.is_empty()
    }

    pub fn falls_short(&self) -> bool {
        self.stop.is_some() || !self.waits.is_empty()
    }

    /// Eigent reads its `.env` when it starts, and the catalog for every task.
    pub fn needs_restart(&self) -> bool {
        self.stop.is_none() && self.switch.changes_setting(&self.local.home)
    }

    /// Returns where the old copy was kept, if it wasn't known to be as Modelcap left it.
    pub fn carry_out(&self, turn: &Turn) -> Result<Option<PathBuf>, ErrorMessage> {
        if !self.has_writes() {
            return Ok(None);
        }
        let home = &self.local.home;
        let kept = self.switch.carry_out(home, turn)?;
        match stronger_setting(&home.configuration(&self.local.installation), home) {
            Some(why) if !self.is_undo() => Err(why.into()),
            _ => Ok(kept),
        }
    }
}
