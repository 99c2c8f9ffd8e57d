//! Finds the catalog that an interrupted task started with, so that the task can resume.
//!
//! The task's record, an `Attempt`, has only a *digest*: a hash of the model's entry and of the catalog's
//! revision. So this guesses the two until the digest matches, in this order:
//!
//! 1. Another catalog at hand, such as an earlier one that the customer sent, has the very entry.
//! 2. The entry is gone, but was like one of its neighbours.
//! 3. Only a revision was raised. If it is `r7` today, then `r6`, `r5` and so on are tried.
//! 4. The entry was edited.
//!
//! It works on a *trial*, in which `setup` is a copy of the customer's setup, and `customer.evidence` is all
//! that they sent. A *revision* is a label that is raised after an edit. The catalog has one, and each entry
//! has its own.

use super::edited_entry_search::{last_task_on_model, search_earlier_settings};
use super::original_search::{Original, likeliest_earlier_revisions, try_entry};
use super::revision_guesses::earlier_revisions;
use super::trial_setup::TrialSetup;
use crate::catalog::document::first_revision;
use crate::upstream::eigent::resume::{Attempt, ResumeVerdict};
use crate::upstream::eigent::{CapabilitySource, Catalog, Entry, FIRST_CATALOG_REVISION, Release, Rules};

/// How many other entries of the platform are tried as the pattern for an entry that is gone.
const MAX_NEIGHBOURS: usize = 200;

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
    revisions.extend(likeliest_earlier_revisions(present_revision));
    revisions.dedup();
    revisions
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
