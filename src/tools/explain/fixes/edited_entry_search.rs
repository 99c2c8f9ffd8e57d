//! Guesses what an entry was before somebody edited it, so that a task which started with it can resume.
//!
//! The task's record, an [`Attempt`], has only a hash of the old entry. But the *journal*, Eigent's database
//! of tasks, also keeps a [`TaskRecord`] of each past task, with the efforts that its entry had. The other
//! fields have so few possible values that all are tried.
//!
//! A *revision* is a label that is raised after an edit. The catalog has one, and each entry has its own.

use super::original_search::{Original, likeliest_earlier_revisions, try_entry};
use super::trial_setup::TrialSetup;
use crate::system::journal::TaskRecord;
use crate::upstream::eigent::resume::Attempt;
use crate::upstream::eigent::{CapabilitySource, Entry, Scope, Transport};

/// The journal's newest task that ran on this model with an entry from the catalog.
/// Unlike an `Attempt`, its record has that entry's efforts.
pub(super) fn last_task_on_model<'a>(trial: &TrialSetup<'a>, scope: &Scope) -> Option<&'a TaskRecord> {
    let history = trial.customer.evidence.past_tasks?;
    history
        .tasks
        .iter()
        .find(|task| task.scope == *scope && task.source == Some(CapabilitySource::Catalog))
}

/// Assumes that the entry was edited. This takes the efforts that the journal has for `past_task`, and tries
/// each choice of transports and each default effort, under the entry's revision and the few before it.
pub(super) fn search_earlier_settings(
    attempt: &Attempt,
    present_entry: &Entry,
    past_task: Option<&TaskRecord>,
    catalog_revisions: &[String],
) -> Option<Original> {
    let mut entry = present_entry.clone();
    if let Some(past_task) = past_task
        && !past_task.efforts.is_empty()
    {
        entry.efforts = past_task.efforts.clone();
        entry.mapping = past_task.mapping;
    }

    let entry_revisions = likely_entry_revisions(&entry.revision);
    for variant in with_each_choice_of_transports(&entry) {
        for &default_effort in &entry.efforts {
            for revision in &entry_revisions {
                let candidate = Entry { revision: revision.clone(), default_effort, ..variant.clone() };
                if let Some(original) = try_entry(attempt, candidate, catalog_revisions) {
                    return Some(original);
                }
            }
        }
    }
    None
}

/// The entry's revision and the few before it: `r7.2` gives `r7.2`, `r7.1`, `r7.0` and `r7`.
fn likely_entry_revisions(present_revision: &str) -> Vec<String> {
    let mut revisions = vec![present_revision.to_owned()];
    revisions.extend(likeliest_earlier_revisions(present_revision));
    if let Some((stem, _)) = present_revision.rsplit_once('.') {
        revisions.push(stem.to_owned());
    }
    revisions
}

/// Copies of the entry with each valid choice of transports, default transport and transport for tools.
fn with_each_choice_of_transports(entry: &Entry) -> Vec<Entry> {
    let transport_lists: [&[Transport]; 3] = [&Transport::ALL, &[Transport::Chat], &[Transport::Responses]];
    let mut variants = Vec::new();
    for transports in transport_lists {
        for &default_transport in transports {
            let variant = Entry { transports: transports.to_vec(), default_transport, ..entry.clone() };
            variants.push(Entry { tools_transport: None, ..variant.clone() });
            for &for_tools in transports {
                variants.push(Entry { tools_transport: Some(for_tools), ..variant.clone() });
            }
        }
    }
    variants
}
