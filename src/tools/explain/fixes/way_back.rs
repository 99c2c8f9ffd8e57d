//! Finds the catalog that an interrupted task started with, so that the task can resume.
//!
//! The task's record, an `Attempt`, has only a *digest*: a hash of the model's entry and of the catalog's
//! top-level revision. So this tries what the two may have been, the likeliest first, until the digest
//! matches. For example, if the revision is `r7` today, it tries `r6`, `r5` and so on. The result is a
//! *trial*, a copy of the customer's setup, with that catalog.

use std::sync::{Arc, LazyLock};

use jiff::ToSpan;
use jiff::civil::Date;
use regex::Regex;

use super::trial_setup::TrialSetup;
use crate::base::text::regex;
use crate::catalog::document::first_revision;
use crate::system::journal::TaskRecord;
use crate::upstream::eigent::resume::{Attempt, ResumeVerdict};
use crate::upstream::eigent::{
    Capability, CapabilitySource, Catalog, Entry, FIRST_CATALOG_REVISION, Release, Rules, Scope, Transport,
};

/// How many days a date in a revision is counted back.
const DAYS_BACK: usize = 370;
/// The highest number that is tried after such a date, as the 5 in `2026-09-11.5`.
const MAX_NUMBER_AFTER_DATE: u32 = 5;
/// How far a number at the end of a revision is counted back.
const NUMBERS_BACK: u64 = 30;
/// How far that number is counted back when other things are varied too.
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

/// Tries the model's entry in each catalog at hand, and then variations of the present catalog.
fn search(attempt: &Attempt, trial: &TrialSetup) -> Option<Original> {
    let scope = attempt.scope();
    let present_catalog = &*trial.setup.catalog;
    let rules_of_each_release: Vec<Rules> = Release::all().map(Rules::of).collect();

    let mut catalogs = vec![present_catalog];
    if let Some(earlier_file) = &trial.customer.evidence.earlier_catalog {
        // The customer also sent the catalog that they had before.
        catalogs.push(&earlier_file.checked.valid_entries);
    }
    catalogs.extend(rules_of_each_release.iter().map(Rules::built_in));

    let catalog_revisions = likely_catalog_revisions(&catalogs, &present_catalog.revision);
    for entry in catalogs.iter().filter_map(|catalog| catalog.get(&scope)) {
        if let Some(original) = try_entry(attempt, Entry::clone(entry), &catalog_revisions) {
            return Some(original);
        }
    }

    let Some(present_entry) = present_catalog.get(&scope) else {
        return search_neighbours(attempt, present_catalog, &catalog_revisions);
    };
    if let Some(original) = search_earlier_revisions(attempt, present_entry, &present_catalog.revision) {
        return Some(original);
    }
    search_earlier_settings(attempt, present_entry, task_with_entry(trial, &scope), &catalog_revisions)
}

/// The top-level revisions that the task most likely started under: those of the catalogs at hand, the first
/// revision of a catalog, and the few before the present one.
fn likely_catalog_revisions(catalogs: &[&Catalog], present_revision: &str) -> Vec<String> {
    let mut revisions: Vec<String> = catalogs.iter().map(|catalog| catalog.revision.clone()).collect();
    revisions.push(FIRST_CATALOG_REVISION.to_owned());
    revisions.extend(with_lower_numbers(present_revision).into_iter().take(LIKELY_NUMBERS_BACK));
    revisions.dedup();
    revisions
}

/// Checks whether the entry gives the task's digest under one of these top-level revisions.
fn try_entry(attempt: &Attempt, entry: Entry, catalog_revisions: &[String]) -> Option<Original> {
    let entry = Arc::new(entry);
    for revision in catalog_revisions {
        if Capability::of_entry(&entry, Some(revision), attempt.transport).digest() == attempt.digest {
            return Some(Original { catalog_revision: revision.clone(), entry: Entry::clone(&entry) });
        }
    }
    None
}

/// The entry was removed or renamed, so another entry of the same platform may still have its settings.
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

/// Assumes that only one revision was raised: the top-level one, or else the entry's own.
fn search_earlier_revisions(attempt: &Attempt, entry: &Entry, catalog_revision: &str) -> Option<Original> {
    if let Some(original) = try_entry(attempt, entry.clone(), &earlier_revisions(catalog_revision)) {
        return Some(original);
    }
    let same_catalog_revision = [catalog_revision.to_owned()];
    earlier_revisions(&entry.revision)
        .into_iter()
        .find_map(|revision| try_entry(attempt, Entry { revision, ..entry.clone() }, &same_catalog_revision))
}

/// The journal's newest task that ran on this model with an entry from the catalog.
fn task_with_entry<'a>(trial: &TrialSetup<'a>, scope: &Scope) -> Option<&'a TaskRecord> {
    let history = trial.customer.evidence.past_tasks?;
    history
        .tasks
        .iter()
        .find(|task| task.scope == *scope && task.source == Some(CapabilitySource::Catalog))
}

/// Assumes that the entry was edited. This takes its efforts from the journal's task, and tries each choice
/// of transports and each default effort, under the entry's revision and the few before it.
fn search_earlier_settings(
    attempt: &Attempt,
    present_entry: &Entry,
    task: Option<&TaskRecord>,
    catalog_revisions: &[String],
) -> Option<Original> {
    let mut entry = present_entry.clone();
    if let Some(task) = task
        && !task.efforts.is_empty()
    {
        entry.efforts = task.efforts.clone();
        entry.mapping = task.mapping;
    }

    let mut entry_revisions = vec![entry.revision.clone()];
    entry_revisions.extend(with_lower_numbers(&entry.revision).into_iter().take(LIKELY_NUMBERS_BACK));
    // A revision such as `r7.1` may have been `r7`.
    if let Some((stem, _)) = entry.revision.rsplit_once('.') {
        entry_revisions.push(stem.to_owned());
    }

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

/// What a revision may have been before it was raised: with a lower number, without its last part, or with an
/// earlier date.
fn earlier_revisions(revision: &str) -> Vec<String> {
    let mut revisions = with_lower_numbers(revision);
    if let Some((stem, _)) = revision.rsplit_once(['.', '-', '_']) {
        revisions.push(stem.to_owned());
    }
    revisions.extend(with_earlier_dates(revision));
    revisions
}

/// The revision with the date in it counted back, starting with that date itself. A number at the end is
/// varied too, so `2026-09-11.3` gives `2026-09-11.1` to `2026-09-11.5`, then `2026-09-10.1` and so on.
fn with_earlier_dates(revision: &str) -> Vec<String> {
    static DATE: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?<year>20\d\d)(?<separator>[-._]?)(?<month>\d\d)[-._]?(?<day>\d\d)"));
    let Some(parts) = DATE.captures(revision) else {
        return Vec::new();
    };
    let Ok(date) = format!("{}-{}-{}", &parts["year"], &parts["month"], &parts["day"]).parse::<Date>() else {
        return Vec::new();
    };
    let prefix = &revision[..parts.get_match().start()];
    let suffix = &revision[parts.get_match().end()..];

    let suffix_without_number = suffix.trim_end_matches(|c: char| c.is_ascii_digit());
    let suffixes: Vec<String> = if suffix_without_number == suffix {
        vec![suffix.to_owned()]
    } else {
        (1..=MAX_NUMBER_AFTER_DATE)
            .map(|number| format!("{suffix_without_number}{number}"))
            .collect()
    };

    let separator = &parts["separator"];
    let mut revisions = Vec::new();
    for day in date.series(-1.day()).take(DAYS_BACK) {
        let written_day = day.to_string().replace('-', separator);
        for suffix in &suffixes {
            revisions.push(format!("{prefix}{written_day}{suffix}"));
        }
    }
    revisions
}

/// The revision with the number at its end counted back: `r7` gives `r6`, `r5` and so on, and `r07` gives
/// `r06`.
fn with_lower_numbers(revision: &str) -> Vec<String> {
    let stem = revision.trim_end_matches(|c: char| c.is_ascii_digit());
    let digits = &revision[stem.len()..];
    let Ok(number) = digits.parse::<u64>() else {
        return Vec::new();
    };
    let width = if digits.starts_with('0') { digits.len() } else { 0 };
    let lowest = number.saturating_sub(NUMBERS_BACK);
    (lowest..number).rev().map(|lower| format!("{stem}{lower:0width$}")).collect()
}
