//! Words what makes a change to a catalog call for *caution*: something is lost, or couldn't be checked. For
//! example, "azure/east would have no entry."
//!
//! One sentence covers all the models of which it is true. `models_where` gives the name of one such model,
//! or a count such as "3 models". `grouped_sentences` does the same for each [`Template`], which is the text
//! before and after the models.
//!
//! A deployment is *gone* if its entry is removed and the team's lists of deployments no longer have it.

use std::collections::BTreeSet;

use super::blind_spot::BlindSpot;
use super::entry::{PlanEntry, ResumeRisk};
use super::entry_words::efforts_text;
use super::model_groups::{Template, grouped_sentences, models_where};
use super::reasons::MAX_NAMES;
use super::verdict::Plan;
use crate::base::text::{count, join_at_most};
use crate::catalog::impact::Presence;

/// The reasons that make a change call for caution.
pub fn cautions(plan: &Plan) -> Vec<String> {
    let mut sentences = grouped_sentences(plan, rejected_efforts_template);
    sentences.extend(grouped_sentences(plan, untried_efforts_template));
    sentences.extend(unseen_tasks_sentence(plan));
    sentences.extend(lost_entry_sentences(plan));
    sentences.extend(already_used_sentence(plan));
    sentences.extend(unknown_revision_sentence(plan));
    sentences.extend(unsent_effort_sentence(plan));
    sentences.extend(invalid_entry_sentences(plan));
    sentences
}

/// For efforts that Eigent itself would reject. They don't matter if the deployment is gone.
fn rejected_efforts_template(entry: &PlanEntry) -> Option<Template> {
    let new_tasks = &entry.new_tasks;
    // If every task would fail, one of the harms says so already.
    let is_among_harms = entry.breaks_new_tasks() && new_tasks.fails_every_task;
    if new_tasks.rejected.is_empty() || entry.is_deployment_gone || is_among_harms {
        return None;
    }

    let mut rejected_by_any_release = BTreeSet::new();
    for (_release, efforts) in &new_tasks.rejected {
        // `efforts_text` takes options, in which `None` stands for the default effort.
        rejected_by_any_release.extend(efforts.iter().copied().map(Some));
    }
    let efforts = efforts_text(&rejected_by_any_release);
    Some(Template { start: format!("{efforts} would stop working on "), end: "." })
}

/// For efforts that work today, and might not afterwards. They don't matter if the deployment is gone.
fn untried_efforts_template(entry: &PlanEntry) -> Option<Template> {
    let untried = &entry.new_tasks.untried;
    if untried.is_empty() || entry.is_deployment_gone {
        return None;
    }
    let efforts = efforts_text(&untried.efforts);
    Some(Template {
        start: format!("{efforts} would be sent to "),
        end: " in a way that isn't known to work.",
    })
}

/// For changes that would block tasks, where the journals (Eigent's databases of tasks) may not show all.
fn unseen_tasks_sentence(plan: &Plan) -> Option<String> {
    let models = models_where(plan, |entry| entry.resume_risk == ResumeRisk::IfThereAreAny)?;
    Some(match blind_spot_text(plan) {
        Some(reason) => format!("Interrupted tasks on {models} won't resume, if there are any: {reason}."),
        None => format!("Interrupted tasks on {models} won't resume, if there are any."),
    })
}

/// Why the journals that were read don't rule out interrupted tasks. `None` if they do, or if none was read.
fn blind_spot_text(plan: &Plan) -> Option<String> {
    let text = match plan.blind_spot? {
        BlindSpot::NoJournal => return None,
        BlindSpot::Unreadable => "a journal or report can't be read".to_owned(),
        BlindSpot::Outdated => "a journal or report is over a day old".to_owned(),
        BlindSpot::NoEigent => "no report is from a machine that has Eigent".to_owned(),
        BlindSpot::OnlyThisMachine => "only this machine's journal was read".to_owned(),
        BlindSpot::Unjudged { task_count } => {
            format!("{} in the journals can't be judged", count(task_count, "task", "tasks"))
        }
    };
    Some(text)
}

/// For removed entries that may have been of use. Deployments that are gone get a sentence of their own.
fn lost_entry_sentences(plan: &Plan) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some(models) = models_where(plan, |entry| entry.loses_entry() && !entry.is_deployment_gone) {
        sentences.push(format!("{models} would have no entry."));
    }
    if let Some(models) = models_where(plan, |entry| entry.loses_entry() && entry.is_deployment_gone) {
        sentences.push(format!("{models}, which no inventory lists, would have no entry."));
    }
    sentences
}

/// For new entries, which would block tasks that started while their model had no entry.
fn already_used_sentence(plan: &Plan) -> Option<String> {
    let models = models_where(plan, |entry| entry.resume_risk == ResumeRisk::IfAlreadyUsed)?;
    Some(match models.count {
        1 => format!("Already using {models}? Finish its interrupted tasks first."),
        count => format!("Already using any of {count} new models? Finish their interrupted tasks first."),
    })
}

/// For built-in entries whose `revision` Modelcap doesn't know. The revision is part of the digest, so it
/// can't tell whether that changes.
fn unknown_revision_sentence(plan: &Plan) -> Option<String> {
    let models = models_where(plan, |entry| entry.is_digest_change_unknown)?;
    Some(format!("Eigent's own files weren't found here, so the built-in revision of {models} isn't known."))
}

/// For efforts that are sent today and would be left out. They don't matter if the deployment is gone.
fn unsent_effort_sentence(plan: &Plan) -> Option<String> {
    let models = models_where(plan, |entry| !entry.new_tasks.unsent.is_empty() && !entry.is_deployment_gone)?;
    Some(format!("{models} would stop receiving an effort."))
}

/// For entries that Eigent rejects: first those that the change removes, and then those that stay.
fn invalid_entry_sentences(plan: &Plan) -> Vec<String> {
    let mut sentences = Vec::new();

    let removed: Vec<_> = plan.removed_invalid().collect();
    if !removed.is_empty() {
        let names = join_at_most(removed, MAX_NAMES);
        sentences.push(format!(
            "An invalid entry goes, and tasks that started on it before it broke won't resume: {names}."
        ));
    }

    let remaining: Vec<_> = plan
        .invalid
        .iter()
        .filter(|entry| entry.presence.after != Presence::Absent)
        .map(|entry| &entry.scope)
        .collect();
    if !remaining.is_empty() {
        let names = join_at_most(remaining, MAX_NAMES);
        sentences.push(format!("Not compared, because they're invalid before or after: {names}."));
    }
    sentences
}
