//! What the change to one entry does to interrupted tasks and to new tasks, in words such as "2 won't resume"
//! or "max would no longer be sent".
//!
//! An interrupted task is *blocked* from resuming if its entry's *digest*, a hash, changes. *Journals*,
//! Eigent's databases of tasks, show which interrupted tasks there are.
//!
//! Most functions return the text with the tone to show it in. Credentials in the text aren't masked yet.

use std::collections::BTreeSet;

use super::entry::{PlanEntry, ResumeRisk};
use super::new_tasks::NewTaskImpact;
use super::verdict::Plan;
use crate::base::report::Tone;
use crate::base::text::{join, join_at_most};
use crate::upstream::eigent::resume::ResumeVerdict;
use crate::upstream::eigent::{Effort, Entry, Scope};

/// How many projects with blocked tasks are named before "and 3 more".
const MAX_PROJECT_NAMES: usize = 3;

impl PlanEntry {
    /// What happens to the interrupted tasks on this entry's model, in a few words.
    pub fn resume_label(&self) -> (Tone, String) {
        if self.resume_risk == ResumeRisk::Known {
            return (Tone::Bad, format!("{} won't resume", self.blocked_task_count.unwrap_or_default()));
        }
        let (tone, label) = if self.is_digest_change_unknown {
            // Only a revision that Modelcap made up is replaced, perhaps by the one that Eigent really has.
            (Tone::Warn, "Not known")
        } else if self.resume_risk == ResumeRisk::IfThereAreAny {
            (Tone::Warn, "Won't resume, if there are any")
        } else if self.resume_risk == ResumeRisk::IfAlreadyUsed {
            (Tone::Warn, "Won't resume, if you already use this model")
        } else {
            (Tone::Neutral, self.why_no_task_is_at_risk())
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
    pub fn resume_reason(&self) -> Option<&'static str> {
        if self.is_digest_change_unknown || self.is_guarded_by_use {
            return None;
        }

        // The change's note is about tasks in general, so it is left out where the known tasks fare
        // otherwise.
        let blocks_in_general = self.change.verdict() == ResumeVerdict::Blocked;
        let shows_note = match self.resume_risk {
            // A journal shows a blocked task, so the note has to say that tasks are blocked.
            ResumeRisk::Known => blocks_in_general,
            // "Tasks won't resume" would contradict a label such as "None would be affected". The note of a
            // cosmetic change, which alters the digest but no request, is worth showing even so.
            ResumeRisk::None if blocks_in_general => self.change.is_cosmetic(),
            ResumeRisk::None | ResumeRisk::IfAlreadyUsed | ResumeRisk::IfThereAreAny => true,
        };
        if shows_note { Some(self.change.note()) } else { None }
    }
}

impl Plan {
    /// The one sentence for an edit that changes the digests of these models.
    pub fn digest_warning<'a>(&self, scopes: impl IntoIterator<Item = &'a Scope>) -> (Tone, String) {
        let entries: Vec<_> = scopes.into_iter().filter_map(|scope| self.find(scope)).collect();
        let worst_risk = entries.iter().map(|entry| entry.resume_risk).max();

        if worst_risk == Some(ResumeRisk::None) {
            if self.journals().is_every_machine_guarded() {
                let sentence = "Digest changed: each machine waits for its own interrupted tasks.";
                return (Tone::Neutral, sentence.to_owned());
            }
            // Where a placeholder revision is replaced, the effect isn't known, so the warning below is used.
            if entries.iter().all(|entry| !entry.is_digest_change_unknown) {
                return (Tone::Neutral, "Digest changed: no interrupted task is affected.".to_owned());
            }
        }

        let models = match entries.as_slice() {
            [entry] if entry.is_removed() => entry.scope().to_string(),
            [] | [_] => "this model".to_owned(),
            several => format!("{} models", several.len()),
        };
        let tone = if worst_risk == Some(ResumeRisk::Known) { Tone::Bad } else { Tone::Warn };
        (tone, format!("Digest changed: interrupted tasks on {models} won't resume."))
    }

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

    /// What the change does to new tasks on the entry's model. The text has no final full stop.
    pub fn new_tasks_text(&self, entry: &PlanEntry) -> (Tone, String) {
        let impact = &entry.new_tasks;
        if entry.is_deployment_gone {
            return (Tone::Neutral, "None of your lists has this deployment".to_owned());
        }
        if entry.breaks_new_tasks() {
            return (Tone::Bad, failure_text(impact));
        }

        let mut parts = lost_efforts(impact);
        if let Some(text) = newly_sent_efforts(impact) {
            parts.push(text);
        }
        parts.extend(changed_settings(entry));
        if !impact.untried.is_empty() {
            parts.push(format!("Not known to work. {}", impact.untried.reason.trim_end_matches('.')));
        }
        if parts.is_empty() {
            parts.push(overall_effect(impact).to_owned());
        }

        let tone = if impact.may_lose_efforts() { Tone::Warn } else { Tone::Neutral };
        (tone, parts.join(". "))
    }
}

/// Names some efforts, as in "xhigh and max". `None` stands for a task that leaves its effort at Default,
/// which is named only if the set has nothing else.
pub(super) fn efforts_text(efforts: &BTreeSet<Option<Effort>>) -> String {
    let named_count = efforts.iter().flatten().count();
    if named_count == 0 {
        "The default effort".to_owned()
    } else if named_count == Effort::ALL.len() {
        "Every effort".to_owned()
    } else {
        join(efforts.iter().flatten())
    }
}

fn failure_text(impact: &NewTaskImpact) -> String {
    let subject =
        if impact.fails_every_task { "Every task".to_owned() } else { efforts_text(&impact.failing.efforts) };
    format!("{subject} would fail. {}", impact.failing.reason.trim_end_matches('.'))
}

/// Says which efforts would be rejected, and which would no longer be sent.
fn lost_efforts(impact: &NewTaskImpact) -> Vec<String> {
    let mut parts = Vec::new();
    for (release, efforts) in &impact.rejected {
        let efforts = efforts_text(&efforts.iter().copied().map(Some).collect());
        parts.push(format!("{efforts} would be rejected by Eigent {}", release.label));
    }
    if !impact.unsent.is_empty() {
        parts.push(format!("{} would no longer be sent", join(&impact.unsent)));
    }
    parts
}

/// Gives, for example, "Now sends low and high as asked, max as high". `None` if no effort is sent in a new
/// way.
fn newly_sent_efforts(impact: &NewTaskImpact) -> Option<String> {
    let mut sent_as_asked = Vec::new();
    let mut parts = Vec::new();
    for (asked, task_result) in Effort::ALL.into_iter().zip(impact.task_results?) {
        let Some(sent) = task_result.after.sent() else { continue };
        if task_result.before.sent() == Some(sent) {
            continue;
        }
        if sent == asked {
            sent_as_asked.push(asked);
        } else {
            parts.push(format!("{asked} as {sent}"));
        }
    }

    if !sent_as_asked.is_empty() {
        parts.insert(0, format!("{} as asked", join(sent_as_asked)));
    }
    if parts.is_empty() { None } else { Some(format!("Now sends {}", parts.join(", "))) }
}

/// Says how the default effort and the transports change, as in "Default effort: medium → max".
fn changed_settings(entry: &PlanEntry) -> Vec<String> {
    let mut parts = Vec::new();
    if let (Some(before), Some(after)) = (entry.change.before(), entry.change.after()) {
        for (old, new) in settings(before).into_iter().zip(settings(after)) {
            if old.value != new.value {
                parts.push(format!("{}: {} → {}", old.label, old.value, new.value));
            }
        }
    } else if let Some(transport) = entry.new_tasks.changed_tools_transport {
        // An added or removed entry has no other side to compare with, so this comes from the simulated
        // requests.
        parts.push(format!("With tools: {} → {}", transport.before.label(), transport.after.label()));
    }
    parts
}

/// One of an entry's settings, as the user sees it.
struct Setting {
    label: &'static str,
    value: String,
}

fn settings(entry: &Entry) -> [Setting; 4] {
    let transport_with_tools = entry.transport_with_tools();
    let transport_without_tools = entry.default_transport;
    let all_transports = join(entry.transports.iter().map(|transport| transport.label()));
    [
        Setting { label: "Default effort", value: entry.default_effort.to_string() },
        Setting { label: "With tools", value: transport_with_tools.label().to_owned() },
        Setting { label: "Without tools", value: transport_without_tools.label().to_owned() },
        Setting { label: "Transports", value: all_transports },
    ]
}

/// What to say of new tasks if no effort and no setting differs.
fn overall_effect(impact: &NewTaskImpact) -> &'static str {
    if !impact.failed_already {
        "No change"
    } else if impact.fails_every_task {
        "They still fail"
    } else {
        "They fail today, and this fixes that"
    }
}
