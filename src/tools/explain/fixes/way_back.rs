//! Finds the catalog that an interrupted task started with, so that the task can resume.
//!
//! The task's record, an `Attempt`, has only a *digest*: a hash of the model's entry and of the catalog's
//! revision. So this guesses the two, the likeliest first, until the digest matches. For example, if the
//! catalog's revision is `r7` today, it tries `r6`, `r5` and so on. It works on a *trial*, in which `setup`
//! is a copy of the customer's setup, and `customer.evidence` is all that they sent.
//!
//! A *revision* is a label that is raised after an edit. The catalog has one, and each entry has its own.

use std::sync::Arc;

use super::revision_guesses::{earlier_revisions, with_lower_numbers};
use super::trial_setup::TrialSetup;
use crate::catalog::document::first_revision;
use crate::system::journal::TaskRecord;
use crate::upstream::eigent::resume::{Attempt, ResumeVerdict};
use crate::upstream::eigent::{
    Capability, CapabilitySource, Catalog, Entry, FIRST_CATALOG_REVISION, Release, Rules, Scope, Transport,
};

/// How far the number at the end of a revision is counted back when other things are varied too.
const LIKELY_NUMBERS_BACK: usize = 2;
/// How many other entries of the platform are tried as the pattern for an entry that is gone.
const MAX_NEIGHBOURS: usize = 200;

/// The parts of a catalog that give a task's digest.
struct Original {
    catalog_revision: String,
    entry: Entry,
}

/// Returns a copy of the trial with the least change under which the task resumes, if one is found.
pub fn find<'a>(attempt: &Attempt, trial: &TrialSetup<'a>) -> Option<TrialSetup<'a>> {
    let scope = attempt.scope();
    let mut restored = trial.clone();
    if attempt.source == CapabilitySource::Catalog {
        let original = search(attempt, trial)?;
        restored.set_catalog_revision(original.catalog_revision);
        restored.set_catalog_entry(&scope, Some(original.entry));
    } else {
        // The task didn't start with an entry from the catalog, so any entry that the model has now is
        // removed.
        restored.set_catalog_entry(&scope, None);
    }

    let verdict = attempt.predict(Some(&restored.setup.catalog), &restored.setup.rules);
    if verdict == ResumeVerdict::Blocked { None } else { Some(restored) }
}

/// Searches for the entry and the catalog's revision that give the task's digest.
fn search(attempt: &Attempt, trial: &TrialSetup) -> Option<Original> {
    let scope = attempt.scope();
    let present_catalog = &*trial.setup.catalog;
    let rules_of_each_release: Vec<Rules> = Release::all().map(Rules::of).collect();
    let catalogs = catalogs_at_hand(trial, &rules_of_each_release);
    let catalog_revisions = likely_catalog_revisions(&catalogs, &present_catalog.revision);

    // One of those catalogs may still have the very entry.
    for entry in catalogs.iter().filter_map(|catalog| catalog.get(&scope)) {
        if let Some(original) = try_entry(attempt, Entry::clone(entry), &catalog_revisions) {
            return Some(original);
        }
    }

    // Otherwise the entry is gone, or a revision was raised, or the entry was edited.
    let Some(present_entry) = present_catalog.get(&scope) else {
        return search_neighbours(attempt, present_catalog, &catalog_revisions);
    };
    if let Some(original) = search_earlier_revisions(attempt, present_entry, &present_catalog.revision) {
        return Some(original);
    }
    search_earlier_settings(attempt, present_entry, last_task_on_model(trial, &scope), &catalog_revisions)
}

/// The present catalog, the earlier one if the customer sent that too, and each release's built-in catalog.
fn catalogs_at_hand<'a>(trial: &'a TrialSetup, rules_of_each_release: &'a [Rules]) -> Vec<&'a Catalog> {
    let mut catalogs = vec![&*trial.setup.catalog];
    if let Some(earlier_file) = &trial.customer.evidence.earlier_catalog {
        catalogs.push(&earlier_file.checked.valid_entries);
    }
    for rules in rules_of_each_release {
        catalogs.push(rules.built_in());
    }
    catalogs
}

/// The catalog revisions that the task most likely started under: those of the catalogs at hand, the first
/// revision of a catalog, and the few before the present one.
fn likely_catalog_revisions(catalogs: &[&Catalog], present_revision: &str) -> Vec<String> {
    let mut revisions: Vec<String> = catalogs.iter().map(|catalog| catalog.revision.clone()).collect();
    revisions.push(FIRST_CATALOG_REVISION.to_owned());
    revisions.extend(with_lower_numbers(present_revision).into_iter().take(LIKELY_NUMBERS_BACK));
    revisions.dedup();
    revisions
}

/// Checks whether the entry gives the task's digest under one of these catalog revisions.
fn try_entry(attempt: &Attempt, entry: Entry, catalog_revisions: &[String]) -> Option<Original> {
    let entry = Arc::new(entry);
    for revision in catalog_revisions {
        if Capability::of_entry(&entry, Some(revision), attempt.transport).digest() == attempt.digest {
            return Some(Original { catalog_revision: revision.clone(), entry: Entry::clone(&entry) });
        }
    }
    None
}

/// Tries the settings of the platform's other entries, for an entry that was removed or renamed.
fn search_neighbours(attempt: &Attempt, catalog: &Catalog, catalog_revisions: &[String]) -> Option<Original> {
    let platform = attempt.scope().platform;
    let neighbours = catalog.entries().iter().filter(|entry| entry.scope.platform == platform);
    for neighbour in neighbours.take(MAX_NEIGHBOURS) {
        // The lost entry may have had its neighbour's revision, or the one that Modelcap gives a new entry.
        for revision in [neighbour.revision.clone(), first_revision(&attempt.model)] {
            let entry = Entry { revision, ..neighbour.renamed(&attempt.platform, &attempt.model) };
            if let Some(original) = try_entry(attempt, entry, catalog_revisions) {
                return Some(original);
            }
        }
    }
    None
}

/// Assumes that only one revision was raised: the catalog's, or else the entry's own.
fn search_earlier_revisions(attempt: &Attempt, entry: &Entry, catalog_revision: &str) -> Option<Original> {
    if let Some(original) = try_entry(attempt, entry.clone(), &earlier_revisions(catalog_revision)) {
        return Some(original);
    }
    let same_catalog_revision = [catalog_revision.to_owned()];
    earlier_revisions(&entry.revision)
        .into_iter()
        .find_map(|revision| try_entry(attempt, Entry { revision, ..entry.clone() }, &same_catalog_revision))
}

/// The newest task in Eigent's database of tasks that ran on this model with an entry from the catalog.
/// Unlike an `Attempt`, its record has that entry's efforts.
fn last_task_on_model<'a>(trial: &TrialSetup<'a>, scope: &Scope) -> Option<&'a TaskRecord> {
    let history = trial.customer.evidence.past_tasks?;
    history
        .tasks
        .iter()
        .find(|task| task.scope == *scope && task.source == Some(CapabilitySource::Catalog))
}

/// Assumes that the entry was edited. This takes the efforts that the journal has for `past_task`, and tries
/// each choice of transports and each default effort, under the entry's revision and the few before it.
fn search_earlier_settings(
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
    revisions.extend(with_lower_numbers(present_revision).into_iter().take(LIKELY_NUMBERS_BACK));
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
