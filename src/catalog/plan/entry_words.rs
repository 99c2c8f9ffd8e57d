//! Puts into words what the change to one entry does to new tasks. `resume_words` covers interrupted ones.
//!
//! The text has a sentence for each thing that differs. For example, an edit that sends `max` as `high` and
//! raises the default gives "Now sends max as high. Default effort: medium → high". The facts come from a
//! [`NewTaskImpact`], which compares simulated requests from before and after the change.
//!
//! Credentials in the text aren't masked yet.

use std::collections::BTreeSet;

use super::entry::PlanEntry;
use super::new_tasks::NewTaskImpact;
use super::verdict::Plan;
use crate::base::report::Tone;
use crate::base::text::join;
use crate::upstream::eigent::{Effort, Entry};

impl Plan {
    /// What the change does to new tasks on the entry's model, with the tone to show it in. The text has no
    /// final full stop.
    pub fn new_tasks_text(&self, entry: &PlanEntry) -> (Tone, String) {
        let impact = &entry.new_tasks;
        if entry.is_deployment_gone {
            return (Tone::Neutral, "None of your lists has this deployment".to_owned());
        }
        if entry.breaks_new_tasks() {
            return (Tone::Bad, failure_text(impact));
        }

        let mut parts = lost_efforts(impact);
        parts.extend(newly_sent_efforts(impact));
        parts.extend(changed_settings(entry));
        parts.extend(untried_efforts(impact));
        if parts.is_empty() {
            parts.push(overall_effect(impact).to_owned());
        }

        let tone = if impact.calls_for_caution() { Tone::Warn } else { Tone::Neutral };
        (tone, parts.join(". "))
    }
}

/// Says what would fail and why, as in "xhigh and max would fail", followed by the reason.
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

/// Says that an effort that works today would be sent in a way that isn't known to work, if there is one.
fn untried_efforts(impact: &NewTaskImpact) -> Option<String> {
    if impact.untried.is_empty() {
        return None;
    }
    Some(format!("Not known to work. {}", impact.untried.reason.trim_end_matches('.')))
}

/// What to say of new tasks if no effort and no setting differs.
fn overall_effect(impact: &NewTaskImpact) -> &'static str {
    // Whether every task fails today, and whether every task fails after the change.
    match (impact.failed_already, impact.fails_every_task) {
        (false, _) => "No change",
        (true, true) => "They still fail",
        (true, false) => "They fail today, and this fixes that",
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
