//! Puts into words what the change to one entry does to interrupted tasks.
//!
//! An interrupted task is *blocked* from resuming if its entry's *digest*, a hash, changes. *Journals*,
//! Eigent's databases of tasks, show which interrupted tasks there are. For example, if they show two blocked
//! tasks in the project Atlas, the label is "2 won't resume", and the full text is "2 won't resume: Atlas".
//!
//! Most functions return the text with the tone to show it in. Credentials in the text aren't masked yet.

use std::collections::BTreeSet;

use super::entry::{PlanEntry, ResumeRisk};
use super::outlook::Outlook;
use super::verdict::Plan;
use crate::base::report::Tone;
use crate::base::text::join_at_most;
use crate::upstream::eigent::Scope;

/// How many projects with blocked tasks are named before "and 3 more".
const MAX_PROJECT_NAMES: usize = 3;

impl PlanEntry {
    /// What happens to the interrupted tasks on this entry's model, in a few words.
    pub fn resume_label(&self) -> (Tone, String) {
        let (tone, label) = match self.outlook() {
            Outlook::Blocks(task_count) => return (Tone::Bad, format!("{task_count} won't resume")),
            Outlook::NotKnown => (Tone::Warn, "Not known"),
            Outlook::BlocksIfThereAreAny => (Tone::Warn, "Won't resume, if there are any"),
            Outlook::BlocksIfAlreadyUsed => (Tone::Warn, "Won't resume, if you already use this model"),
            Outlook::KeepsTasks => (Tone::Neutral, "Will still resume"),
            Outlook::MachinesWait => (Tone::Neutral, "Each machine waits for its own"),
            Outlook::JournalsShowNone => (Tone::Neutral, "None would be affected"),
            Outlook::NoTaskCanExist => (Tone::Neutral, "None, since no task can start on it yet"),
        };
        (tone, label.to_owned())
    }

    /// A sentence on why a task would or wouldn't resume, to go under the label. `None` if it adds nothing,
    /// or would seem to contradict the label.
    pub fn resume_reason(&self) -> Option<&'static str> {
        if self.is_digest_change_unknown || self.is_guarded_by_use {
            return None;
        }
        let fits_label = match self.outlook() {
            // A task that started under a still older entry can be blocked by a change that is harmless in
            // general.
            Outlook::Blocks(_) => self.would_block_in_general(),
            Outlook::BlocksIfThereAreAny | Outlook::BlocksIfAlreadyUsed | Outlook::KeepsTasks => true,
            // The user should still learn of an edit that changes the digest and nothing else.
            Outlook::JournalsShowNone | Outlook::NoTaskCanExist => self.change.is_cosmetic(),
            Outlook::NotKnown | Outlook::MachinesWait => false,
        };
        if fits_label { Some(self.change.note()) } else { None }
    }
}

impl Plan {
    /// The entry's [`PlanEntry::resume_label`], followed by what the journals add to it.
    pub fn interrupted_tasks_text(&self, entry: &PlanEntry) -> (Tone, String) {
        let scope = entry.scope();
        let (tone, mut text) = entry.resume_label();
        // A live journal is this machine's own, as opposed to a copy or a report from elsewhere.
        if entry.outlook() == Outlook::JournalsShowNone && self.journals().has_only_live_journals() {
            text += " on this machine";
        }

        let projects: BTreeSet<_> = self.newly_blocked_on(scope).map(|impact| &impact.task.project).collect();
        if !projects.is_empty() {
            text += &format!(": {}", join_at_most(projects, MAX_PROJECT_NAMES));
        }
        // `api_mode` is a setting of the task's model that the journal doesn't record.
        if self.tasks_on(scope).any(|impact| impact.depends_on_api_mode) {
            text += ". That depends on their api_mode";
        }
        if self.tasks_on(scope).any(|impact| impact.task.is_running) {
            text += ". A task is running, and reads the change for its next agent";
        }
        (tone, text)
    }

    /// The one sentence for an edit that changes the digests of these models.
    pub fn digest_warning<'a>(&self, scopes: impl IntoIterator<Item = &'a Scope>) -> (Tone, String) {
        let entries: Vec<_> = scopes.into_iter().filter_map(|scope| self.find(scope)).collect();
        let worst_risk = entries.iter().map(|entry| entry.resume_risk).max();

        if worst_risk == Some(ResumeRisk::None) {
            if self.journals().is_every_machine_guarded() {
                let sentence = "Digest changed: each machine waits for its own interrupted tasks.";
                return (Tone::Neutral, sentence.to_owned());
            }
            if entries.iter().all(|entry| !entry.is_digest_change_unknown) {
                return (Tone::Neutral, "Digest changed: no interrupted task is affected.".to_owned());
            }
        }

        let tone = if worst_risk == Some(ResumeRisk::Known) { Tone::Bad } else { Tone::Warn };
        let models = match entries.as_slice() {
            [entry] if entry.is_removed() => entry.scope().to_string(),
            [] | [_] => "this model".to_owned(),
            several => format!("{} models", several.len()),
        };
        (tone, format!("Digest changed: interrupted tasks on {models} won't resume."))
    }
}
