//! Puts into words what the change to one entry does to interrupted tasks.
//!
//! An interrupted task is *blocked* from resuming if its entry's *digest*, a hash, changes. *Journals*,
//! Eigent's databases of tasks, show which interrupted tasks there are. For example, if they show two blocked
//! tasks in the project Atlas, the label is "2 won't resume", and the full text is "2 won't resume: Atlas".
//!
//! Most functions return the text with the tone to show it in. Credentials in the text aren't masked yet.

use std::collections::BTreeSet;

use super::entry::{PlanEntry, ResumeRisk};
use super::verdict::Plan;
use crate::base::report::Tone;
use crate::base::text::join_at_most;
use crate::upstream::eigent::Scope;
use crate::upstream::eigent::resume::ResumeVerdict;

/// How many projects with blocked tasks are named before "and 3 more".
const MAX_PROJECT_NAMES: usize = 3;

impl PlanEntry {
    /// What happens to the interrupted tasks on this entry's model, in a few words.
    pub fn resume_label(&self) -> (Tone, String) {
        let (tone, label) = match self.resume_risk {
            ResumeRisk::Known => {
                return (Tone::Bad, format!("{} won't resume", self.blocked_task_count.unwrap_or_default()));
            }
            // The old entry is a built-in one whose real digest Modelcap doesn't know.
            _ if self.is_digest_change_unknown => (Tone::Warn, "Not known"),
            ResumeRisk::IfThereAreAny => (Tone::Warn, "Won't resume, if there are any"),
            ResumeRisk::IfAlreadyUsed => (Tone::Warn, "Won't resume, if you already use this model"),
            ResumeRisk::None => (Tone::Neutral, self.why_no_task_is_at_risk()),
        };
        (tone, label.to_owned())
    }

    fn why_no_task_is_at_risk(&self) -> &'static str {
        if self.change.verdict() != ResumeVerdict::Blocked {
            "Will still resume"
        } else if self.is_guarded_by_use {
            // Every machine gets the change through `modelcap use`, which waits for that machine's tasks.
            "Each machine waits for its own"
        } else if self.is_cleared_by_journals() {
            "None would be affected"
        } else {
            "None, since no task can start on it yet"
        }
    }

    /// Whether the change would block interrupted tasks, but the journals show none on this model.
    fn is_cleared_by_journals(&self) -> bool {
        self.resume_risk == ResumeRisk::None && self.could_block_a_task() && !self.is_guarded_by_use
    }

    /// The reason for [`Self::resume_label`]. `None` if the label says it all.
    ///
    /// The reason is the change's note, which says in general whether a task on this model would resume. The
    /// label is about the tasks that there really are, so the note is left out where the two would clash.
    pub fn resume_reason(&self) -> Option<&'static str> {
        if self.is_digest_change_unknown || self.is_guarded_by_use {
            return None;
        }
        let note_says_resumes = self.change.verdict() != ResumeVerdict::Blocked;
        let clashes = match self.resume_risk {
            // The label is "2 won't resume", and the note would say that tasks do.
            ResumeRisk::Known => note_says_resumes,
            // The label is "None would be affected", and the note would say that tasks don't resume. For a
            // cosmetic change, which alters the digest but no request, the note is worth having anyway.
            ResumeRisk::None => !note_says_resumes && !self.change.is_cosmetic(),
            // The label is as general as the note.
            ResumeRisk::IfAlreadyUsed | ResumeRisk::IfThereAreAny => false,
        };
        if clashes { None } else { Some(self.change.note()) }
    }
}

impl Plan {
    /// The entry's [`PlanEntry::resume_label`], followed by what the journals add to it.
    pub fn interrupted_tasks_text(&self, entry: &PlanEntry) -> (Tone, String) {
        let scope = entry.scope();
        let (tone, mut text) = entry.resume_label();
        // A live journal is this machine's own, as opposed to a copy or a report from elsewhere.
        if entry.is_cleared_by_journals() && self.journals().has_only_live_journals() {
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
        let tone = match entries.iter().map(|entry| entry.resume_risk).max() {
            Some(ResumeRisk::None) if self.journals().is_every_machine_guarded() => {
                let sentence = "Digest changed: each machine waits for its own interrupted tasks.";
                return (Tone::Neutral, sentence.to_owned());
            }
            Some(ResumeRisk::None) if entries.iter().all(|entry| !entry.is_digest_change_unknown) => {
                return (Tone::Neutral, "Digest changed: no interrupted task is affected.".to_owned());
            }
            Some(ResumeRisk::Known) => Tone::Bad,
            // A task may be blocked, a digest's change isn't known, or the plan has none of these models.
            _ => Tone::Warn,
        };

        let models = match entries.as_slice() {
            [entry] if entry.is_removed() => entry.scope().to_string(),
            [] | [_] => "this model".to_owned(),
            several => format!("{} models", several.len()),
        };
        (tone, format!("Digest changed: interrupted tasks on {models} won't resume."))
    }
}
