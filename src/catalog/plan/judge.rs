//! The plan, and how its verdict is worked out.

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::baseline::{Baseline, Version};
use super::deployed::Deployed;
use super::gate::Consents;
use super::interrupted::ResumeImpact;
use super::journals::{BlindSpot, Journals};
use super::new_tasks::{NewTaskImpact, NewTaskJudge};
use crate::base::redact::Shown;
use crate::catalog::impact::{ChangeKind, ComparedFile, Comparison, EntryChange, InvalidEntry, Presence};
use crate::upstream::eigent::resume::Verdict;
use crate::upstream::eigent::{Field, Scope};
use crate::upstream::models::Models;
use crate::upstream::wire::Arrival;

const PARTIAL_INVENTORY: &str =
    "An inventory lacks a page or an include, which may say what a changed deployment runs.";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Safety {
    Safe,
    Caution,
    Harmful,
}

/// What a change does to interrupted tasks. The least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ResumeRisk {
    None,
    /// The model may have some from before it had an entry.
    IfAlreadyUsed,
    /// The digest changes or goes, and the journals don't rule any out.
    IfThereAreAny,
    /// A journal shows one that won't resume.
    Known,
}

#[derive(Clone, Debug)]
pub struct PlanEntry {
    pub change: EntryChange,
    pub tasks: Arc<NewTaskImpact>,
    /// `None` if no journal was read.
    pub blocked_tasks: Option<usize>,
    /// Only Modelcap's placeholder revision differs, so the digest may not change at all.
    pub is_unknown: bool,
    /// The entry goes, and the inventories no longer list its deployment.
    pub is_gone: bool,
    /// Each machine takes the change only once its own tasks allow it.
    pub is_by_use: bool,
    /// Removing it takes nothing away: Eigent's own entry stands in, or the catalog didn't load anyway.
    removal_is_harmless: bool,
    pub resume_risk: ResumeRisk,
    pub safety: Safety,
    /// It stops the gate, unless somebody consents.
    pub needs_yes: bool,
    /// Changed and removed entries in their earlier order, then added ones.
    pub order: usize,
    /// The version of the baseline that it fares worst against.
    version: usize,
}

impl PlanEntry {
    pub fn scope(&self) -> &Scope {
        self.change.scope()
    }

    /// How a new task would end at each effort. `None` if the entry behaves as it did.
    pub fn arrivals(&self) -> Option<[Arrival; 5]> {
        Some(self.tasks.arrivals?.map(|arrival| arrival.after))
    }

    /// Whether a task on this model, if there were one, could not resume.
    pub(super) fn could_block_a_task(&self) -> bool {
        let has_no_tasks = self.change.before().is_none() && self.tasks.failed_already;
        self.change.verdict() == Verdict::Blocked && !self.is_unknown && !has_no_tasks
    }

    /// Whether it newly sends something that is known to fail, to a deployment that is of use today.
    pub fn breaks_new_tasks(&self) -> bool {
        let loses_nothing =
            self.change.after().is_none() && self.tasks.failed_already && self.tasks.stops.is_empty();
        !self.tasks.failing.is_empty() && !self.is_gone && !loses_nothing
    }

    /// Whether a model loses an entry that was of some use to it.
    pub(super) fn loses_entry(&self) -> bool {
        self.change.kind() == ChangeKind::Removed
            && self.change.blocks()
            && !self.removal_is_harmless
            && (self.is_gone || !self.tasks.failed_already)
    }

    fn judged(mut self, blind_spot: Option<BlindSpot>) -> Self {
        let is_new = self.change.before().is_none();
        self.resume_risk = if self.blocked_tasks > Some(0) {
            ResumeRisk::Known
        } else if !self.could_block_a_task() || blind_spot.is_none() {
            ResumeRisk::None
        } else if is_new {
            ResumeRisk::IfAlreadyUsed
        } else {
            ResumeRisk::IfThereAreAny
        };
        let tasks = &self.tasks;
        let loses_efforts =
            !tasks.rejected.is_empty() || !tasks.unsent.is_empty() || !tasks.untried.is_empty();
        let is_at_risk = self.resume_risk != ResumeRisk::None;
        self.safety = if self.resume_risk == ResumeRisk::Known || self.breaks_new_tasks() {
            Safety::Harmful
        } else if loses_efforts || is_at_risk || self.loses_entry() || self.is_unknown {
            Safety::Caution
        } else {
            Safety::Safe
        };
        self.needs_yes = match self.safety {
            Safety::Safe => false,
            Safety::Caution if is_new => is_at_risk && blind_spot == Some(BlindSpot::Unreadable),
            Safety::Caution => !self.is_unknown,
            Safety::Harmful => true,
        };
        self
    }

    /// Whether it changes what is sent to a deployment whose model isn't known.
    fn lacks_base(&self, models: &Models) -> bool {
        let serving = models.serving(self.scope(), Some(&self.change.entry().revision));
        self.tasks.arrivals.is_some() && serving.base.is_none() && serving.model.is_none()
    }

    fn is_worse_than(&self, other: &Self) -> bool {
        let weight =
            |entry: &Self| (entry.safety, entry.needs_yes, entry.change.blocks(), entry.tasks.stops.len());
        weight(self) > weight(other)
    }
}

#[derive(Clone, Debug)]
pub struct Plan {
    /// The worst first.
    pub entries: Vec<PlanEntry>,
    /// The entries that Eigent rejects on either side, which cannot be judged.
    pub invalid: Vec<InvalidEntry>,
    /// `None` if no journal counts, and for an override, which no journal can judge.
    pub runs: Option<ResumeImpact>,
    /// Eigent would reject the file.
    pub is_rejected: bool,
    pub(super) deployed: Deployed,
    pub(super) baseline: Baseline,
    pub(super) blind_spot: Option<BlindSpot>,
    pub(super) consents: Consents,
    /// One for each version of the baseline.
    comparisons: Vec<Comparison>,
    by_scope: HashMap<Scope, usize>,
}

impl Deployed {
    /// `only` limits the plan to some models.
    pub fn plan(self, baseline: Baseline, after: ComparedFile, only: Option<&HashSet<Scope>>) -> Plan {
        Plan::new(self, baseline, after, only)
    }
}

impl Plan {
    /// How many entries differ. One that is invalid on both sides can't be said to.
    pub fn change_count(&self) -> usize {
        self.entries.len() + self.invalid.iter().filter(|it| it.sides.before != it.sides.after).count()
    }

    fn new(
        mut deployed: Deployed,
        baseline: Baseline,
        after: ComparedFile,
        only: Option<&HashSet<Scope>>,
    ) -> Self {
        let is_wanted = |scope: &Scope| only.is_none_or(|only| only.contains(scope));
        let compare = |version: &Arc<Version>| Comparison::new(&version.checked, after, deployed.strictest());
        let comparisons: Vec<_> = baseline.versions.iter().map(compare).collect();

        let is_override = baseline.first().checked.is_override;
        let blind_spot =
            if is_override { Some(BlindSpot::NoJournal) } else { deployed.journals.blind_spot() };
        let has_journals =
            deployed.journals.counted().next().is_some() || !deployed.journals.runs().is_empty();
        let runs = (!is_override && has_journals).then(|| {
            let runs = deployed.journals.runs().iter();
            let runs = runs.filter(|run| only.is_none() || run.scope().is_none_or(|scope| is_wanted(&scope)));
            ResumeImpact::new(runs, &deployed, &baseline, (!after.is_rejected).then_some(after.catalog))
        });

        let mut entries = Vec::<PlanEntry>::new();
        let mut by_scope = HashMap::<Scope, usize>::default();
        let mut judge = NewTaskJudge::new(&deployed, &baseline);
        let is_by_use = !is_override && deployed.journals.is_all_by_use();
        for (version, comparison) in comparisons.iter().enumerate() {
            for change in comparison.changes().iter().filter(|change| is_wanted(change.scope())) {
                let entry = PlanEntry {
                    tasks: judge.judge(change),
                    blocked_tasks: runs.as_ref().map(|runs| runs.blocked_on(change.scope())),
                    is_unknown: !is_by_use
                        && baseline.versions[version].is_built_in
                        && change.replaces_placeholder()
                        && change.fields == [Field::Revision]
                        && comparison.moved_revision().is_none(),
                    is_gone: change.after().is_none() && deployed.models.is_gone(change.scope()),
                    is_by_use,
                    removal_is_harmless: baseline.is_failing || judge.is_supplied(change.scope()),
                    resume_risk: ResumeRisk::None,
                    safety: Safety::Safe,
                    needs_yes: false,
                    change: change.clone(),
                    order: entries.len(),
                    version,
                }
                .judged(blind_spot);
                let at = *by_scope.entry(change.scope().clone()).or_insert(entries.len());
                match entries.get_mut(at) {
                    None => entries.push(entry),
                    Some(known) if entry.is_worse_than(known) => *known = entry,
                    Some(_) => {}
                }
            }
        }
        entries.sort_by_key(|entry| (Reverse(entry.safety), entry.change.kind()));
        by_scope.extend(entries.iter().map(|entry| entry.scope().clone()).zip(0..));

        if deployed.models.has_partial_inventory()
            && entries.iter().any(|entry| entry.lacks_base(&deployed.models))
        {
            deployed.gaps.push(PARTIAL_INVENTORY.into());
        }

        let mut seen = HashSet::default();
        let invalid = comparisons.iter().flat_map(Comparison::invalid);
        let invalid = invalid
            .filter(|it| is_wanted(&it.scope) && seen.insert(&it.scope))
            .cloned()
            .collect();
        Self {
            entries,
            invalid,
            runs,
            is_rejected: after.is_rejected,
            deployed,
            baseline,
            blind_spot,
            consents: Consents::default(),
            comparisons,
            by_scope,
        }
    }

    pub fn safety(&self) -> Safety {
        let of_file = if self.is_rejected || self.blocked_tasks() > 0 {
            Safety::Harmful
        } else if self.gaps().next().is_some() || !self.invalid.is_empty() {
            Safety::Caution
        } else {
            Safety::Safe
        };
        self.entries.first().map_or(of_file, |worst| worst.safety.max(of_file))
    }

    pub fn resume_risk(&self) -> ResumeRisk {
        if self.blocked_tasks() > 0 {
            return ResumeRisk::Known;
        }
        self.entries
            .iter()
            .map(|entry| entry.resume_risk)
            .max()
            .unwrap_or(ResumeRisk::None)
    }

    /// What becomes of the interrupted tasks on an entry's model. `None` if that cannot be judged.
    pub fn resume_of(&self, entry: &PlanEntry) -> Option<Verdict> {
        match entry.resume_risk {
            _ if entry.is_unknown => None,
            _ if entry.is_by_use && !self.is_rejected => Some(Verdict::Resumes),
            ResumeRisk::Known => Some(Verdict::Blocked),
            _ => Some(self.comparison_of(entry).verdict_as_it_stands(&entry.change)),
        }
    }

    /// What could not be read, each as a sentence.
    pub fn gaps(&self) -> impl Iterator<Item = &Shown> {
        self.deployed.gaps.iter().chain(&self.baseline.gaps)
    }

    pub fn baseline(&self) -> &Baseline {
        &self.baseline
    }

    pub fn journals(&self) -> &Journals {
        &self.deployed.journals
    }

    pub fn find(&self, scope: &Scope) -> Option<&PlanEntry> {
        self.entries.get(*self.by_scope.get(scope)?)
    }

    /// Against the baseline's first version.
    pub fn comparison(&self) -> &Comparison {
        &self.comparisons[0]
    }

    /// The one that an entry's change is from.
    pub fn comparison_of(&self, entry: &PlanEntry) -> &Comparison {
        &self.comparisons[entry.version]
    }

    /// What to go back to, for taking an entry's change back.
    pub fn version_of(&self, entry: &PlanEntry) -> &Version {
        &self.baseline.versions[entry.version]
    }

    pub fn blocked_tasks(&self) -> usize {
        self.runs.as_ref().map_or(0, |runs| runs.blocked_tasks().len())
    }

    /// Entries that were invalid and are gone. Tasks may have started on them before they broke.
    pub fn removed_invalid(&self) -> impl Iterator<Item = &Scope> {
        self.invalid
            .iter()
            .filter(|it| it.sides.after == Presence::Absent)
            .map(|it| &it.scope)
    }
}
