//! The way back to a task that won't resume.

use std::sync::Arc;

use super::planner::Planner;
use super::way_back;
use crate::tools::explain::blocked::{blocked, is_blocked};
use crate::tools::explain::causes::NamedAdvice;
use crate::tools::explain::finding::{Cause, Detail, EigentNotice};
use crate::tools::explain::fix::{Fix, Gain, Harm, Merit, Missing, Step, TaskCounts};
use crate::tools::explain::insight::Insight;
use crate::tools::explain::situation::Situation;
use crate::tools::explain::task_setup::TaskSetup;
use crate::tools::explain::their_catalog::CatalogUse;
use crate::tools::explain::ticket::{Message, only};
use crate::upstream::eigent::Scope;
use crate::upstream::eigent::resume::{Pinned, Task};

/// The search for a way back is made for no more kinds of task than this.
const MAX_SEARCHES: usize = 20;

pub fn fix(planner: &mut Planner) {
    let (finding, situation) = (planner.finding, planner.situation);
    let runs = situation.evidence.runs.unwrap_or_default();
    if finding.cause == Cause::DetailsHidden {
        if finding.detail == Detail::Notice(EigentNotice::Resume)
            && runs.iter().any(|run| run.unresolved_tool_call)
        {
            planner.insights.push(Insight::OpenToolCall);
            planner.advise(NamedAdvice::NewMessage, Merit::GivesUp, Harm::None);
        }
        return;
    }
    let blocked = blocked(situation);
    let mut draft = planner.start.clone();
    if finding.cause == Cause::ResumeModelChanged {
        let Some(original) = original_model(runs, situation) else { return };
        draft.last_steps.push(Step::SelectModel(original));
    } else if blocked.is_empty()
        && runs.is_empty()
        && let Some(original) = original_model(runs, situation)
    {
        // Eigent compares digests before names, so another model gets this message too.
        planner.insights.push(Insight::SwitchedModel);
        draft.last_steps.push(Step::SelectModel(original));
    }
    let mut freed = Vec::new();
    let mut searches = 0;
    for pinned in &blocked {
        if let Pinned::Attempt(attempt) = pinned
            && is_blocked(pinned, &draft.setup)
            && situation.catalog_use != CatalogUse::Unseen
            && searches < MAX_SEARCHES
        {
            searches += 1;
            let back = way_back::find(attempt, &draft)
                .filter(|back| freed.iter().all(|it| !is_blocked(it, &back.setup)));
            draft = back.unwrap_or(draft);
        }
        if !is_blocked(pinned, &draft.setup) {
            freed.push(pinned.clone());
        }
    }
    let has_way_back = !freed.is_empty() || !draft.last_steps.is_empty() || !draft.first_steps.is_empty();
    match draft.to_fix(Merit::Wanted, true).filter(|_| has_way_back) {
        Some(fix) => {
            let changes = fix.catalog_step().map(|step| step.changes.clone()).unwrap_or_default();
            planner
                .insights
                .extend((!changes.is_empty()).then_some(Insight::Undoes(changes)));
            let is_simulated =
                !freed.is_empty() && draft.first_steps.is_empty() && !draft.setup.is_catalog_rejected;
            let tasks = situation.evidence.runs.map(|runs| counts(runs, &situation.setup, &draft.setup));
            planner.push(Fix { is_simulated, tasks, ..fix });
            offer_update(planner, &blocked);
            planner.advise(NamedAdvice::NewMessage, Merit::GivesUp, Harm::None);
        }
        None => without_way_back(planner, &blocked),
    }
}

fn counts(runs: &[Arc<Task>], before: &TaskSetup, after: &TaskSetup) -> TaskCounts {
    let mut counts = TaskCounts { unblocks: 0, blocks: 0 };
    for run in runs {
        match (is_blocked(&run.pinned, before), is_blocked(&run.pinned, after)) {
            (true, false) => counts.unblocks += 1,
            (false, true) => counts.blocks += 1,
            _ => {}
        }
    }
    counts
}

/// That of the interrupted tasks, if there is just one besides what the engineer says is selected now.
fn original_model(runs: &[Arc<Task>], situation: &Situation) -> Option<Scope> {
    if runs.is_empty() {
        let (before, _) = situation
            .evidence
            .written_today(|it: &Message| it.model_before_switch(&situation.setup.catalog))?;
        return Some(Scope::new(before.platform.unwrap_or(&situation.setup.choice.platform), &before.model));
    }
    let scopes = || runs.iter().filter_map(|run| run.scope());
    only(scopes()).or_else(|| only(scopes().filter(|scope| Some(scope) != situation.facts.scope().as_ref())))
}

/// A newer Eigent lets a model gain an entry while one of its tasks is interrupted.
fn offer_update(planner: &mut Planner, blocked: &[Pinned]) {
    let mut draft = planner.start.clone();
    let is_newer = draft.setup.rules.release().reads_catalogs && draft.update(Gain::ResumeException);
    if is_newer
        && !blocked.is_empty()
        && blocked.iter().all(|pinned| !is_blocked(pinned, &draft.setup))
        && let Some(fix) = draft.to_fix(Merit::Nearest, true)
    {
        planner.push(Fix { is_simulated: true, ..fix });
    }
}

/// A new message gives the task up, so the reply says to send one only where no file could still help.
fn without_way_back(planner: &mut Planner, blocked: &[Pinned]) {
    let situation = planner.situation;
    let has_files = situation.evidence.runs.is_some() && situation.catalog_use != CatalogUse::Unseen;
    let mut merit = Merit::Guess;
    match blocked.first() {
        Some(Pinned::OlderDigest { .. }) => {
            planner.insights.push(Insight::StartedOnOlderEigent);
            merit = Merit::GivesUp;
        }
        Some(Pinned::Attempt(attempt)) if situation.catalog_use != CatalogUse::Assumed => {
            planner.insights.push(Insight::EntryChanged(attempt.scope()));
            planner.ask(Missing::EarlierCatalog);
            merit = Merit::GivesUp;
        }
        _ if has_files && situation.catalog_use != CatalogUse::Assumed => {
            planner.ask(Missing::EnvLine);
            merit = Merit::GivesUp;
        }
        _ => {}
    }
    planner.advise(NamedAdvice::NewMessage, merit, Harm::None);
}
