//! The way back: for each entry, the earlier version that frees most Runs.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::History;
use crate::catalog::check::Checked;
use crate::catalog::proposal::{Proposal, Step};
use crate::system::git::Commit;
use crate::upstream::eigent::resume::{Run, Verdict};
use crate::upstream::eigent::{Catalog, Entry, Scope};

/// Going back to an earlier value, and what that does to the Runs.
#[derive(Clone, Debug)]
pub struct Earlier<T> {
    pub value: T,
    /// The last commit that had it. `None` for what was there before the first.
    pub commit: Option<Commit>,
    pub frees: usize,
    pub strands: usize,
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub scope: Scope,
    /// The Runs that are blocked on it now.
    pub blocked: usize,
    /// Those that free most come first. `None` is no entry.
    pub versions: Vec<Earlier<Option<Arc<Entry>>>>,
    /// It starts as the best one that strands no Run. `None` leaves the entry alone.
    pub chosen: Option<usize>,
}

impl Choice {
    pub fn taken(&self) -> Option<&Earlier<Option<Arc<Entry>>>> {
        self.versions.get(self.chosen?)
    }
}

pub struct Restoration {
    /// With the top-level revision as it is, and with the earlier one.
    choices: [Vec<Choice>; 2],
    /// Set if that would free Runs which no entry does. Its counts are of the whole restoration.
    pub revision: Option<Earlier<String>>,
    /// It moves every digest, so only the user sets this.
    pub takes_revision: bool,
}

impl Restoration {
    /// `now` is the file that is to change.
    pub fn new(history: &History, now: &Checked) -> Self {
        let mut runs = BTreeMap::<Scope, Vec<(&Run, bool)>>::from_iter(
            now.invalid.iter().map(|it| (it.clone(), Vec::new())),
        );
        for (run, scope) in history.setup.journals().runs().iter().filter_map(|run| Some((run, run.scope()?)))
        {
            let resumes =
                !now.invalid.contains(&scope) && history.verdict(run, &now.preview) != Some(Verdict::Blocked);
            runs.entry(scope).or_default().push((run, resumes));
        }
        let search = Search { history, now, runs };
        let (staying, as_it_is) = search.under(&now.preview.revision);
        let mut best = (Vec::new(), None::<Earlier<String>>);
        let mut seen = foldhash::HashSet::from_iter([&now.preview.revision]);
        for (commit, catalog) in
            search.past().filter(|(_, it)| !it.revision.is_empty() && seen.insert(&it.revision))
        {
            let (choices, [frees, strands]) = search.under(&catalog.revision);
            if frees > best.1.as_ref().map_or(as_it_is[0], |it| it.frees) {
                best = (
                    choices,
                    Some(Earlier {
                        value: catalog.revision.clone(),
                        commit: commit.cloned(),
                        frees,
                        strands,
                    }),
                );
            }
        }
        Self { choices: [staying, best.0], revision: best.1, takes_revision: false }
    }

    fn side(&self) -> usize {
        usize::from(self.takes_revision && self.revision.is_some())
    }

    pub fn choices(&self) -> &[Choice] {
        &self.choices[self.side()]
    }

    pub fn choices_mut(&mut self) -> &mut [Choice] {
        &mut self.choices[self.side()]
    }

    /// The entries that would be replaced, and that no commit has as they are.
    pub fn uncommitted(&self, history: &History, now: &Checked) -> Vec<&Scope> {
        let commits =
            || history.milestones.iter().filter(|it| it.commit.is_some()).map(|it| &it.version.checked);
        let is_new = |scope: &&Scope| match now.preview.get(scope) {
            _ if now.invalid.contains(*scope) => {
                commits().next_back().is_none_or(|last| !last.invalid.contains(*scope))
            }
            entry => entry.is_some() && commits().all(|it| it.preview.get(scope) != entry),
        };
        self.choices()
            .iter()
            .filter(|choice| choice.taken().is_some())
            .map(|choice| &choice.scope)
            .filter(is_new)
            .collect()
    }

    pub fn proposal(&self) -> Proposal {
        let step = |choice: &Choice| {
            Some(match &choice.taken()?.value {
                Some(entry) => Step::Put(Entry::clone(entry)),
                None => Step::Remove(choice.scope.clone().into()),
            })
        };
        let revision =
            self.revision.as_ref().filter(|_| self.takes_revision).map(|it| Step::Revision(it.value.clone()));
        Proposal {
            label: "Restore from history".to_owned(),
            steps: self.choices().iter().filter_map(step).chain(revision).collect(),
        }
    }
}

struct Search<'a> {
    history: &'a History,
    now: &'a Checked,
    /// Each with whether it resumes now.
    runs: BTreeMap<Scope, Vec<(&'a Run, bool)>>,
}

impl<'a> Search<'a> {
    /// Newest first.
    fn past(&self) -> impl Iterator<Item = (Option<&'a Commit>, &'a Catalog)> + use<'a> {
        let commits = self.history.milestones.iter().rev().filter(|it| it.commit.is_some());
        let first = (!self.history.is_cut_short).then(|| (None, &self.history.built_in.checked.preview));
        commits.map(|it| (it.commit.as_ref(), &it.version.checked.preview)).chain(first)
    }

    /// How many Runs it frees, and how many it strands.
    fn counts(&self, runs: &[(&Run, bool)], revision: &str, entry: Option<&Arc<Entry>>) -> [usize; 2] {
        let (alone, mut counts) = (Catalog::new(revision.to_owned(), entry.cloned()), [0; 2]);
        for &(run, resumes) in runs {
            counts[usize::from(resumes)] +=
                usize::from(resumes == (self.history.verdict(run, &alone) == Some(Verdict::Blocked)));
        }
        counts
    }

    /// The choices under one top-level revision, and the counts of those that are made to start with.
    fn under(&self, revision: &str) -> (Vec<Choice>, [usize; 2]) {
        let (mut choices, mut total) = (Vec::new(), [0; 2]);
        for (scope, runs) in &self.runs {
            let (present, is_invalid) = (self.now.preview.get(scope), self.now.invalid.contains(scope));
            let blocked = runs.iter().filter(|(_, resumes)| !resumes).count();
            let left_alone = if is_invalid { [0; 2] } else { self.counts(runs, revision, present) };
            let mut seen = Vec::from_iter((!is_invalid).then_some(present));
            let mut versions = Vec::new();
            for (commit, catalog) in self.past().filter(|_| blocked > left_alone[0] || is_invalid) {
                let entry = catalog.get(scope);
                if !seen.contains(&entry) {
                    seen.push(entry);
                    let [frees, strands] = self.counts(runs, revision, entry);
                    versions.push(Earlier { value: entry.cloned(), commit: commit.cloned(), frees, strands });
                }
            }
            // An entry that Eigent refuses blocks every Run, so any valid version of it is better.
            versions.retain(|it| it.frees > left_alone[0] || is_invalid);
            versions.sort_by_key(|it| (std::cmp::Reverse(it.frees), it.strands, it.value.is_none()));
            let chosen = versions.iter().position(|it| it.strands <= left_alone[1]);
            let counts = chosen.map_or(left_alone, |at| [versions[at].frees, versions[at].strands]);
            total = [total[0] + counts[0], total[1] + counts[1]];
            if !versions.is_empty() {
                choices.push(Choice { scope: scope.clone(), blocked, versions, chosen });
            }
        }
        (choices, total)
    }
}
