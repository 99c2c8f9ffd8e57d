//! What one entry's change does, in words.

use std::collections::BTreeSet;

use super::interrupted::DEPENDS;
use super::judge::{Plan, PlanEntry, ResumeRisk};
use crate::base::report::Tone;
use crate::base::text::{join, some_of};
use crate::upstream::eigent::resume::Verdict;
use crate::upstream::eigent::{Effort, Entry, Scope};
use crate::upstream::wire::Arrival;

impl PlanEntry {
    /// What happens to the interrupted tasks on its model, in a few words.
    pub fn resume_label(&self) -> (Tone, String) {
        let (tone, label) = match (self.resume_risk, self.change.verdict()) {
            (ResumeRisk::Known, _) => {
                return (Tone::Bad, format!("{} won't resume", self.blocked_tasks.unwrap_or_default()));
            }
            _ if self.is_unknown => (Tone::Warn, "Not known"),
            (ResumeRisk::IfThereAreAny, _) => (Tone::Warn, "Won't resume, if there are any"),
            (ResumeRisk::IfAlreadyUsed, _) => (Tone::Warn, "Won't resume, if you already use this model"),
            (ResumeRisk::None, Verdict::Blocked) if self.is_by_use => {
                (Tone::Neutral, "Each machine waits for its own")
            }
            _ if self.is_cleared_by_journals() => (Tone::Neutral, "None would be affected"),
            (ResumeRisk::None, Verdict::Blocked) => {
                (Tone::Neutral, "None, since no task can start on it yet")
            }
            (ResumeRisk::None, _) => (Tone::Neutral, "Will still resume"),
        };
        (tone, label.to_owned())
    }

    /// The change would stop interrupted tasks, but the journals show none on its model.
    fn is_cleared_by_journals(&self) -> bool {
        self.resume_risk == ResumeRisk::None && self.could_block_a_task() && !self.is_by_use
    }

    /// Why, unless the label says it all.
    pub fn resume_reason(&self) -> Option<&'static str> {
        let is_ruled_out = self.resume_risk == ResumeRisk::None && self.change.verdict() == Verdict::Blocked;
        let is_unforeseen =
            self.resume_risk == ResumeRisk::Known && self.change.verdict() != Verdict::Blocked;
        let is_needless =
            self.is_unknown || self.is_by_use || is_unforeseen || is_ruled_out && !self.change.is_cosmetic();
        (!is_needless).then(|| self.change.note())
    }
}

impl Plan {
    /// The one sentence for an edit that changes the digests of these models.
    pub fn digest_warning<'a>(&self, scopes: impl IntoIterator<Item = &'a Scope>) -> (Tone, String) {
        let entries: Vec<_> = scopes.into_iter().filter_map(|scope| self.find(scope)).collect();
        let on = match &entries[..] {
            [] => "this model".to_owned(),
            [only] if only.change.after().is_some() => "this model".to_owned(),
            [removed] => removed.scope().to_string(),
            several => format!("{} models", several.len()),
        };
        let (tone, effect) = match entries.iter().map(|entry| entry.resume_risk).max() {
            Some(ResumeRisk::Known) => (Tone::Bad, format!("interrupted tasks on {on} won't resume")),
            Some(ResumeRisk::None) if self.journals().is_all_by_use() => {
                (Tone::Neutral, "each machine waits for its own interrupted tasks".to_owned())
            }
            Some(ResumeRisk::None) if entries.iter().all(|entry| !entry.is_unknown) => {
                (Tone::Neutral, "no interrupted task is affected".to_owned())
            }
            _ => (Tone::Warn, format!("interrupted tasks on {on} won't resume")),
        };
        (tone, format!("Digest changed: {effect}."))
    }

    /// The label, with what the journals add to it.
    pub fn interrupted_tasks_text(&self, entry: &PlanEntry) -> (Tone, String) {
        let runs = || self.runs.iter().flat_map(|runs| runs.on(entry.scope()));
        let (tone, mut text) = entry.resume_label();
        if entry.is_cleared_by_journals() && self.journals().is_only_this_machines() {
            text += " on this machine";
        }
        let projects: BTreeSet<_> = runs().filter(|it| it.is_stranded()).map(|it| &it.run.project).collect();
        if !projects.is_empty() {
            text += &format!(": {}", some_of(projects, 3));
        }
        if runs().any(|it| it.notes.contains(&DEPENDS)) {
            text += ". That depends on their api_mode";
        }
        if runs().any(|it| it.run.is_running) {
            text += ". A task is running, and reads the change for its next agent";
        }
        (tone, text)
    }

    /// What the change does to new tasks on its model.
    pub fn new_tasks_text(&self, entry: &PlanEntry) -> (Tone, String) {
        let tasks = &entry.tasks;
        if entry.is_gone {
            return (Tone::Neutral, "None of your lists has this deployment".to_owned());
        }
        if entry.breaks_new_tasks() {
            let what = if tasks.fails_every_task {
                "Every task".to_owned()
            } else {
                efforts_text(&tasks.failing.efforts)
            };
            return (Tone::Bad, format!("{what} would fail. {}", tasks.failing.reason.trim_end_matches('.')));
        }
        let mut losses = Vec::new();
        for (release, efforts) in &tasks.rejected {
            let efforts = efforts_text(&efforts.iter().copied().map(Some).collect());
            losses.push(format!("{efforts} would be rejected by Eigent {}", release.label));
        }
        if !tasks.unsent.is_empty() {
            losses.push(format!("{} would no longer be sent", join(&tasks.unsent)));
        }
        let tone = if losses.is_empty() && tasks.untried.is_empty() { Tone::Neutral } else { Tone::Warn };
        let mut parts = [losses, differences(entry)].concat();
        if !tasks.untried.is_empty() {
            parts.push(format!("Not known to work. {}", tasks.untried.reason.trim_end_matches('.')));
        }
        if parts.is_empty() {
            let effect = match (tasks.failed_already, tasks.fails_every_task) {
                (true, true) => "They still fail",
                (true, false) => "They fail today, and this fixes that",
                (false, _) => "No change",
            };
            parts.push(effect.to_owned());
        }
        (tone, parts.join(". "))
    }
}

/// "xhigh and max". Default is named only where it stands alone.
pub(super) fn efforts_text(efforts: &BTreeSet<Option<Effort>>) -> String {
    match efforts.iter().flatten().count() {
        0 => "The default effort".to_owned(),
        5 => "Every effort".to_owned(),
        _ => join(efforts.iter().flatten()),
    }
}

/// What a task would send otherwise than today.
fn differences(entry: &PlanEntry) -> Vec<String> {
    let mut parts = Vec::from_iter(newly_sent(entry));
    let (Some(before), Some(after)) = (entry.change.before(), entry.change.after()) else {
        let moved = entry
            .tasks
            .moved_tools
            .map(|it| format!("With tools: {} → {}", it.before.label(), it.after.label()));
        return parts.into_iter().chain(moved).collect();
    };
    let transports = |entry: &Entry| join(entry.transports.iter().map(|transport| transport.label()));
    let facts = |entry: &Entry| {
        [
            ("Default effort", entry.default_effort.to_string()),
            ("With tools", entry.transport(true, None).label().to_owned()),
            ("Without tools", entry.transport(false, None).label().to_owned()),
            ("Transports", transports(entry)),
        ]
    };
    for ((name, was), (_, is)) in facts(before).into_iter().zip(facts(after)) {
        if was != is {
            parts.push(format!("{name}: {was} → {is}"));
        }
    }
    parts
}

fn newly_sent(entry: &PlanEntry) -> Option<String> {
    let sent = |arrival: Arrival| match arrival {
        Arrival::Works(sent) | Arrival::NotKnown(sent) => sent,
        Arrival::Rejected | Arrival::Fails => None,
    };
    let (mut as_asked, mut parts) = (Vec::new(), Vec::new());
    for (effort, arrival) in Effort::ALL.into_iter().zip(entry.tasks.arrivals?) {
        match sent(arrival.after) {
            now if now == sent(arrival.before) => {}
            Some(sent) if sent == effort => as_asked.push(effort),
            Some(sent) => parts.push(format!("{effort} as {sent}")),
            None => {}
        }
    }
    if !as_asked.is_empty() {
        parts.insert(0, format!("{} as asked", join(as_asked)));
    }
    (!parts.is_empty()).then(|| format!("Now sends {}", parts.join(", ")))
}
