//! The plan, and how it is worked out.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::deployed::{Deployed, Version};
use super::runs::RunsImpact;
use super::tasks::{TaskJudge, Tasks};
use crate::base::text::now;
use crate::catalog::impact::{ChangeKind, ComparedFile, Comparison, EntryChange, InvalidEntry, Presence};
use crate::upstream::eigent::resume::Verdict;
use crate::upstream::eigent::{Field, Scope, UNCONFIRMED_REVISION};
use crate::upstream::wire::Arrival;

/// A copy of a journal says nothing of the Runs that were interrupted since.
pub const FRESH_SECONDS: f64 = 24.0 * 3600.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Safety {
    Safe,
    Caution,
    Harmful,
}

#[derive(Clone, Debug)]
pub struct PlanEntry {
    pub change: EntryChange,
    pub tasks: Arc<Tasks>,
    /// `None` if no journal was read.
    pub stranded: Option<usize>,
    /// Only Modelcap's stand-in revision differs, so the digest may not change at all.
    pub is_unknown: bool,
    pub safety: Safety,
    /// It is harmful, or may strand a Run that was read and cannot be judged.
    pub must_wait: bool,
    /// Changed and removed entries in their earlier order, then added ones.
    pub order: usize,
    /// The deployed version that it fares worst against.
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

    /// Whether a Run on this model, if there were one, could not resume.
    pub fn could_strand(&self) -> bool {
        let has_no_tasks = self.change.before().is_none() && self.tasks.failed_already;
        self.change.verdict() == Verdict::Blocked && !self.is_unknown && !has_no_tasks
    }

    /// Journals may be incomplete, so a changed digest needs a yes whatever they say.
    pub fn needs_acceptance(&self) -> bool {
        self.safety == Safety::Harmful || self.change.blocks() && !self.is_unknown
    }
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub deployed: Deployed,
    /// The worst first.
    pub entries: Vec<PlanEntry>,
    /// The entries that Eigent refuses on either side, which cannot be judged.
    pub invalid: Vec<InvalidEntry>,
    /// `None` if no journal was read, and for an override, which no journal can judge.
    pub runs: Option<RunsImpact>,
    /// Eigent would refuse the file.
    pub is_refused: bool,
    /// The file would replace Eigent's own entries with Modelcap's stand-ins.
    pub deploys_stand_in: bool,
    pub(super) are_runs_outdated: bool,
    /// One for each deployed version.
    comparisons: Vec<Comparison>,
    by_scope: HashMap<Scope, usize>,
}

impl Plan {
    pub fn new<'a>(deployed: Deployed, after: impl Into<ComparedFile<'a>>) -> Self {
        Self::of_some(deployed, after.into(), None)
    }

    /// The part of the plan that concerns some models. `None` is all of them.
    pub fn of_some(deployed: Deployed, after: ComparedFile, only: Option<&HashSet<Scope>>) -> Self {
        let is_wanted = |scope: &Scope| only.is_none_or(|only| only.contains(scope));
        let rules = deployed.strictest();
        let compare = |version: &Arc<Version>| Comparison::new(&version.checked, after, rules);
        let comparisons: Vec<_> = deployed.versions.iter().map(compare).collect();
        let is_override = deployed.baseline().checked.is_override;
        let runs = (!deployed.journals.is_empty() && !is_override).then(|| {
            let runs =
                deployed.runs().filter(|run| only.is_none() || run.scope().is_none_or(|it| is_wanted(&it)));
            RunsImpact::new(runs, &deployed, (!after.is_refused).then_some(after.catalog))
        });
        let are_runs_outdated = deployed.oldest_journal().is_some_and(|time| now() - time > FRESH_SECONDS);

        let has_unjudged = runs.as_ref().is_some_and(|runs| runs.unjudged() > 0);
        let (mut entries, mut by_scope) = (Vec::<PlanEntry>::new(), HashMap::<Scope, usize>::default());
        let mut judge = TaskJudge::new(&deployed.releases, &deployed.models, is_override);
        for (version, comparison) in comparisons.iter().enumerate() {
            for change in comparison.changes().iter().filter(|change| is_wanted(change.scope())) {
                let mut entry = PlanEntry {
                    tasks: judge.judge(change),
                    stranded: runs.as_ref().map(|runs| runs.stranded_on(change.scope())),
                    is_unknown: deployed.versions[version].is_built_in
                        && change.replaces_stand_in()
                        && change.fields == [Field::Revision]
                        && comparison.moved_revision().is_none(),
                    safety: Safety::Safe,
                    must_wait: false,
                    change: change.clone(),
                    order: entries.len(),
                    version,
                };
                entry.safety = safety_of(&entry, are_runs_outdated || has_unjudged);
                entry.must_wait = entry.safety == Safety::Harmful || has_unjudged && entry.could_strand();
                let weight =
                    |entry: &PlanEntry| (entry.safety, entry.change.blocks(), entry.tasks.stops.len());
                let at = *by_scope.entry(change.scope().clone()).or_insert(entries.len());
                match entries.get_mut(at) {
                    None => entries.push(entry),
                    Some(known) if weight(&entry) > weight(known) => *known = entry,
                    Some(_) => {}
                }
            }
        }
        entries.sort_by_key(|entry| (std::cmp::Reverse(entry.safety), entry.change.kind()));
        by_scope.extend(entries.iter().map(|entry| entry.scope().clone()).zip(0..));

        let mut seen = HashSet::default();
        let invalid = comparisons.iter().flat_map(Comparison::invalid);
        let invalid = invalid.filter(|it| is_wanted(&it.scope) && seen.insert(&it.scope)).cloned().collect();
        let mut shipped =
            deployed.versions.iter().filter(|it| it.is_built_in).flat_map(|it| it.checked.preview.entries());
        let deploys_stand_in = rules.release().reads_catalogs
            && shipped.any(|entry| {
                let is_kept =
                    after.catalog.get(&entry.scope).is_some_and(|kept| kept.revision == UNCONFIRMED_REVISION);
                is_kept && entry.revision == UNCONFIRMED_REVISION && is_wanted(&entry.scope)
            });
        let is_refused = after.is_refused;
        Self {
            deployed,
            entries,
            invalid,
            runs,
            is_refused,
            deploys_stand_in,
            are_runs_outdated,
            comparisons,
            by_scope,
        }
    }

    pub fn find(&self, scope: &Scope) -> Option<&PlanEntry> {
        self.entries.get(*self.by_scope.get(scope)?)
    }

    /// Against the first deployed version.
    pub fn comparison(&self) -> &Comparison {
        &self.comparisons[0]
    }

    /// The one that an entry's change is from.
    pub fn comparison_of(&self, entry: &PlanEntry) -> &Comparison {
        &self.comparisons[entry.version]
    }

    /// What to go back to, for taking an entry's change back.
    pub fn version_of(&self, entry: &PlanEntry) -> &Version {
        &self.deployed.versions[entry.version]
    }

    pub fn waiting(&self) -> impl Iterator<Item = &PlanEntry> {
        self.entries.iter().filter(|entry| entry.must_wait)
    }

    pub fn stranded(&self) -> usize {
        self.runs.as_ref().map_or(0, |runs| runs.stranded)
    }

    /// The model of each stranded Run.
    pub fn stranded_scopes(&self) -> impl Iterator<Item = Scope> {
        self.runs.iter().flat_map(|runs| &runs.runs[..runs.stranded]).filter_map(|it| it.run.scope())
    }

    /// Entries that were invalid and are gone. Runs may have started on them before they broke.
    pub fn removed_invalid(&self) -> impl Iterator<Item = &Scope> {
        self.invalid.iter().filter(|it| it.sides.after == Presence::Absent).map(|it| &it.scope)
    }
}

fn safety_of(entry: &PlanEntry, may_miss_runs: bool) -> Safety {
    let tasks = &entry.tasks;
    if entry.stranded > Some(0) || !tasks.failing.is_empty() {
        return Safety::Harmful;
    }
    let loses_efforts = !tasks.rejected.is_empty() || !tasks.unsent.is_empty() || !tasks.untried.is_empty();
    let may_strand = entry.could_strand() && (entry.stranded.is_none() || may_miss_runs);
    let is_removed = entry.change.kind() == ChangeKind::Removed && entry.change.blocks();
    if loses_efforts || may_strand || is_removed || entry.is_unknown { Safety::Caution } else { Safety::Safe }
}
