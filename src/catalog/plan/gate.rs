//! Whether a change may go on: what in it needs a yes, and who has given one.

use foldhash::{HashMap, HashSet};

use super::accepted::{AcceptLine, Accepted};
use super::interrupted::TaskImpact;
use super::judge::{Plan, PlanEntry, Safety};
use crate::base::redact::Shown;
use crate::catalog::impact::ChangeKind;
use crate::upstream::eigent::Scope;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Gate {
    /// Status 0, and no prompt.
    Go,
    /// Status 1, or a prompt.
    Stop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consent {
    /// By the accepted file or `--accept`.
    Accepted,
    /// Just this once. Nothing records it.
    Allowed,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Consents {
    by_scope: HashMap<Scope, Consent>,
    allows_gaps: bool,
}

/// What somebody has said yes to, so that they aren't asked about it again.
#[derive(Clone, Debug, Default)]
pub struct Agreement {
    lines: HashSet<AcceptLine>,
    gaps: HashSet<Shown>,
}

impl Agreement {
    pub fn add(&mut self, plan: &Plan) {
        self.lines
            .extend(plan.needing_yes().iter().flat_map(|scope| plan.lines_for(scope, "")));
        self.gaps.extend(plan.gaps().cloned());
    }
}

impl Plan {
    /// Nothing opens the gate for a file that Eigent rejects.
    pub fn gate(&self) -> Gate {
        let has_open_gap = self.gaps().next().is_some() && !self.consents.allows_gaps;
        if self.is_rejected || has_open_gap || !self.unanswered().is_empty() { Gate::Stop } else { Gate::Go }
    }

    /// The models whose change needs a yes, each once, whether or not it has one.
    pub fn needing_yes(&self) -> Vec<Scope> {
        let changed = self.entries.iter().filter(|entry| entry.needs_yes).map(PlanEntry::scope);
        let blocked_tasks = self
            .runs
            .iter()
            .flat_map(|runs| runs.blocked_tasks())
            .filter_map(|it| it.run.scope());
        let mut seen = HashSet::default();
        let all = changed.chain(self.removed_invalid()).cloned().chain(blocked_tasks);
        all.filter(|scope| seen.insert(scope.clone())).collect()
    }

    /// Whether it goes on only because it has been accepted.
    pub fn is_accepted(&self) -> bool {
        let needing = self.needing_yes();
        let is_accepted = |scope| self.consent_to(scope) == Some(Consent::Accepted);
        !needing.is_empty()
            && needing.iter().all(is_accepted)
            && self.gaps().next().is_none()
            && !self.is_rejected
    }

    fn unanswered(&self) -> Vec<Scope> {
        let mut scopes = self.needing_yes();
        scopes.retain(|scope| self.consent_to(scope).is_none());
        scopes
    }

    /// The changes that the gate holds back.
    pub fn waiting(&self) -> impl Iterator<Item = &PlanEntry> {
        self.entries
            .iter()
            .filter(|entry| entry.needs_yes && self.consent_to(entry.scope()).is_none())
    }

    pub fn consent_to(&self, scope: &Scope) -> Option<Consent> {
        self.consents.by_scope.get(scope).copied()
    }

    /// Gives a yes for the models that `agrees` picks, unless they have one.
    fn consent(&mut self, consent: Consent, mut agrees: impl FnMut(&Self, &Scope) -> bool) {
        let changed = self.entries.iter().map(|entry| entry.scope().clone());
        let agreed: Vec<_> = changed.chain(self.needing_yes()).filter(|scope| agrees(self, scope)).collect();
        for scope in agreed {
            self.consents.by_scope.entry(scope).or_insert(consent);
        }
    }

    /// `--accept`.
    pub fn accept(&mut self, mut matches: impl FnMut(&Scope) -> bool) {
        self.consent(Consent::Accepted, |_, scope| matches(scope));
    }

    /// `--allow-breaking`.
    pub fn allow_all(&mut self) {
        self.consent(Consent::Allowed, |_, _| true);
        self.consents.allows_gaps = true;
    }

    /// Asking to restore is itself the yes, unless the result is harmful or removes an entry.
    pub fn allow_restoring(&mut self) {
        let is_mild =
            |entry: &PlanEntry| entry.safety != Safety::Harmful && entry.change.kind() != ChangeKind::Removed;
        self.consent(Consent::Allowed, |plan, scope| plan.find(scope).is_some_and(is_mild));
    }

    /// Asking to undo is itself the yes, but not for the tasks that have started since.
    pub fn allow_undoing(&mut self) {
        self.consent(Consent::Allowed, |plan, scope| plan.blocked_on(scope).next().is_none());
        self.consents.allows_gaps = true;
    }

    /// On one machine, everything goes on but what is held there. What a team has accepted doesn't speak for that.
    pub fn hold_only(&mut self, is_held: impl Fn(&Scope) -> bool) {
        self.allow_all();
        self.consents.by_scope.retain(|scope, _| !is_held(scope));
    }

    /// `catalog` is what the file's lines call this catalog.
    pub fn honour(&mut self, accepted: &Accepted, catalog: &str) {
        if accepted.is_empty() {
            return;
        }
        self.consent(Consent::Accepted, |plan, scope| {
            // A laptop that is behind meets changes that were accepted long ago.
            let is_past = plan.find(scope).is_none() && plan.blocked_on(scope).any(|it| it.is_behind);
            let lines = plan.lines_for(scope, catalog);
            !lines.is_empty()
                && lines
                    .iter()
                    .all(|line| accepted.has(line) || is_past && accepted.once_left(line))
        });
    }

    pub fn honour_agreement(&mut self, agreement: &Agreement) {
        self.consent(Consent::Allowed, |plan, scope| {
            let lines = plan.lines_for(scope, "");
            !lines.is_empty() && lines.iter().all(|line| agreement.lines.contains(line))
        });
        let are_gaps_known = self.gaps().all(|gap| agreement.gaps.contains(gap));
        self.consents.allows_gaps |= are_gaps_known;
    }

    /// The lines that would accept what has no yes yet.
    pub fn missing_lines(&self, catalog: &str) -> Vec<AcceptLine> {
        if self.is_rejected {
            return Vec::new();
        }
        self.unanswered()
            .iter()
            .flat_map(|scope| self.lines_for(scope, catalog))
            .collect()
    }

    fn blocked_on<'a>(&'a self, scope: &'a Scope) -> impl Iterator<Item = &'a TaskImpact> {
        self.runs
            .iter()
            .flat_map(move |runs| runs.on(scope))
            .filter(|it| it.is_stranded())
    }

    /// Empty if nothing about this model needs a yes.
    fn lines_for(&self, scope: &Scope, catalog: &str) -> Vec<AcceptLine> {
        let line = |old: &str, new: &str| AcceptLine::new(catalog, scope, old, new);
        if let Some(entry) = self.find(scope) {
            if !entry.needs_yes {
                return Vec::new();
            }
            let digests = self.comparison_of(entry).digests(&entry.change);
            return vec![line(
                digests.before.as_deref().unwrap_or("absent"),
                digests.after.as_deref().unwrap_or("removed"),
            )];
        }
        if self.removed_invalid().any(|removed| removed == scope) {
            return vec![line("invalid", "removed")];
        }
        // The entry is as it was, so only its tasks show that a digest goes.
        let mut lines = Vec::new();
        for judged in self.blocked_on(scope) {
            let pinned = judged
                .run
                .attempt()
                .map(|attempt| &*attempt.digest)
                .filter(|_| judged.is_behind);
            let next = match pinned {
                Some(old) => line(old, self.deployed_digest(scope).as_deref().unwrap_or("removed")),
                None => line("unknown", "stand-in"),
            };
            if !lines.contains(&next) {
                lines.push(next);
            }
        }
        lines
    }

    fn deployed_digest(&self, scope: &Scope) -> Option<String> {
        self.comparison().old_digest(self.baseline.first().checked.preview.get(scope))
    }
}
