//! Cures for a refused Resume, with the change that caused it when the case has the earlier catalog.

use std::sync::Arc;

use super::plan::CurePlanner;
use crate::catalog::impact::{Comparison, EntryChange};
use crate::catalog::proposal::{Proposal, Step};
use crate::tools::explain::cure::{Advice, CureAction, Gain, Harm, InfoRequest};
use crate::tools::explain::explanation::{CatalogChanges, Changed, Insight};
use crate::tools::explain::trial::Trial;
use crate::upstream::eigent::resume::{Attempt, Run, Verdict};
use crate::upstream::eigent::{Catalog, Entry, ModelChoice, Rules, Scope, admit};

/// The most changed entries that are named.
const MAX_NAMED: usize = 5;

pub fn capability(plan: &mut CurePlanner) {
    plan.advise(Advice::NewMessage, Harm::None);
    match blame(plan) {
        Some(true) => {}
        Some(false) => plan.otherwise(Advice::UndoChange),
        None => {
            plan.otherwise(Advice::UndoChange);
            plan.ask_for_catalog();
            plan.ask(InfoRequest::EarlierCatalog);
        }
    }
}

pub fn model(plan: &mut CurePlanner) {
    plan.advise(Advice::OriginalModel, Harm::None);
    plan.advise(Advice::NewMessage, Harm::None);
}

/// Whether a change to the catalog blocks Resume. `None` without both catalogs.
pub fn blame(plan: &mut CurePlanner) -> Option<bool> {
    let of = plan.of;
    let (earlier, now) = (of.evidence.earlier.as_ref()?, of.evidence.catalog.as_ref()?);
    let comparison = Comparison::new(earlier.checked, now.checked, of.rules);
    let only = of.facts.selection().map(|selection| selection.scope());
    let is_meant = |scope: &Scope| only.as_ref().is_none_or(|only| only == scope);
    // An addition blocks only a task that ran on that very model, so without the model it is presumed innocent.
    let is_guilty = |change: &&EntryChange| {
        is_meant(change.scope())
            && change.verdict() == Verdict::Blocked
            && (only.is_some() || change.blocks())
    };
    let guilty: Vec<_> = comparison.changes().iter().filter(is_guilty).collect();
    let revision =
        comparison.moved_revision().filter(|_| guilty.iter().any(|change| change.before().is_some()));
    let own: Vec<_> = guilty
        .into_iter()
        .filter(|change| !change.fields.is_empty() || change.before().is_none() || change.after().is_none())
        .collect();
    let named = |change: &&EntryChange| Changed {
        scope: change.scope().clone(),
        kind: change.kind(),
        fields: change.fields.clone(),
    };
    let invalid =
        now.checked.invalid.iter().filter(|scope| is_meant(scope)).take(MAX_NAMED).cloned().collect();
    let changes = CatalogChanges {
        revision: revision.cloned(),
        entries: own.iter().take(MAX_NAMED).map(named).collect(),
        unlisted: own.len().saturating_sub(MAX_NAMED),
        invalid,
    };
    if now.is_refused() {
        plan.mend(now);
    }
    let is_blocked = |run: &&Arc<Run>| run.predict(Some(of.catalog()), of.rules) == Some(Verdict::Blocked);
    let blocked = Vec::from_iter(
        of.evidence.runs.into_iter().flatten().filter(is_blocked).filter_map(|run| run.scope()),
    );
    let culprits = match own[..] {
        [change] if only.is_some() || revision.is_none() => vec![change],
        // Several can be undone only in a file to attach.
        _ => Vec::from_iter(
            own.iter().copied().filter(|change| blocked.contains(change.scope()) && !now.is_refused()),
        ),
    };
    if revision.is_some() || !culprits.is_empty() {
        undo(plan, &earlier.checked.preview, revision.map(|both| both.before.clone()), &culprits);
    }
    let is_found = changes != CatalogChanges::default();
    if only.is_none()
        && (!own.is_empty()
            || comparison
                .changes()
                .iter()
                .any(|it| it.before().is_none() && it.verdict() == Verdict::Blocked))
    {
        plan.ask_for_names();
    }
    plan.insight = Insight::Changed(changes);
    Some(is_found)
}

fn undo(plan: &mut CurePlanner, earlier: &Catalog, revision: Option<String>, changes: &[&EntryChange]) {
    let (of, change) = (plan.of, changes.first().copied());
    let entry = change.and_then(EntryChange::before).map(|entry| Entry::clone(entry));
    let scope = change.map(|change| change.scope().clone());
    let back = |change: &&EntryChange| {
        change.before().map_or_else(
            || Step::Remove(change.scope().clone().into()),
            |entry| Step::Put(Entry::clone(entry)),
        )
    };
    let steps = revision.clone().map(Step::Revision).into_iter().chain(changes.iter().map(back)).collect();
    let proposal = Proposal { label: "Undo the change that blocks Resume".to_owned(), steps };
    // With no model, any entry that only the revision moved stands for the task's.
    let unchanged = || {
        earlier
            .entries()
            .iter()
            .find(|entry| of.catalog().get(&entry.scope) == Some(entry))
            .map(|entry| entry.scope.clone())
    };
    let stand_in = || scope.clone().or_else(unchanged).map(|scope| ModelChoice::of_scope(&scope));
    let Some(selection) = of.facts.selection().or_else(stand_in) else { return };
    let Ok(admission) = admit(Some(earlier), &selection, None, of.rules) else { return };
    let attempt = Attempt::new(&selection, &admission);
    let resumes = |catalog: &Catalog, rules: &Rules| match attempt.resume(Some(catalog), &selection, rules) {
        Verdict::Blocked => Trial::Fails,
        _ => Trial::Works,
    };
    plan.add(
        CureAction::Update(Gain::ResumeException),
        Harm::None,
        of.rules.upgraded().map_or(Trial::Fails, |newer| resumes(of.catalog(), &newer)),
    );
    let location = of.location(scope.as_ref().unwrap_or(&selection.scope()));
    let setup = of.setup_of(selection.clone());
    plan.propose(&setup, CureAction::Undo { revision, scope, entry, location }, proposal, |after| {
        resumes(&after.catalog, of.rules)
    });
}
