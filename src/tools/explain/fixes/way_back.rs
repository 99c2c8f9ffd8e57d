//! Finding what a task started with from its digest alone, by trying what the catalog may have been.

use std::sync::{Arc, LazyLock};

use jiff::ToSpan;
use jiff::civil::Date;
use regex::Regex;

use super::draft::Draft;
use crate::base::text::regex;
use crate::catalog::document::first_revision;
use crate::system::journal::TaskRecord;
use crate::upstream::eigent::resume::{Attempt, Verdict};
use crate::upstream::eigent::{
    Capability, Effort, Entry, FIRST_CATALOG_REVISION, Release, Rules, Source, Transport,
};

/// How far a date or a number in a revision is counted back.
const DAYS_BACK: usize = 370;
const NUMBERS_BACK: u64 = 30;

/// The draft with the least change under which the task resumes.
pub fn find<'a>(attempt: &Attempt, draft: &Draft<'a>) -> Option<Draft<'a>> {
    let (scope, mut back) = (attempt.scope(), draft.clone());
    if attempt.source == Source::Catalog {
        let (revision, entry) = search(attempt, draft)?;
        back.set_revision(revision);
        back.replace(&scope, Some(entry));
    } else {
        back.replace(&scope, None);
    }
    let verdict = attempt.predict(Some(&back.setup.catalog), &back.setup.rules);
    (verdict != Verdict::Blocked).then_some(back)
}

/// The top-level revision and the entry that give the task's digest.
fn search(attempt: &Attempt, draft: &Draft) -> Option<(String, Entry)> {
    let (scope, catalog) = (attempt.scope(), &draft.setup.catalog);
    let earlier = draft.situation.evidence.earlier.as_ref().map(|file| &file.checked.preview);
    let shipped: Vec<_> = Release::all().map(Rules::of).collect();
    let catalogs = || {
        [&**catalog]
            .into_iter()
            .chain(earlier)
            .chain(shipped.iter().map(Rules::built_in))
    };

    let mut likely: Vec<_> = catalogs().map(|it| it.revision.clone()).collect();
    likely.push(FIRST_CATALOG_REVISION.to_owned());
    likely.extend(with_lower_number(&catalog.revision).into_iter().take(2));
    likely.dedup();
    let with_any = |revisions: &[String], entry: Entry| {
        let entry = Arc::new(entry);
        let gives_digest = |it: &&String| {
            Capability::of_entry(&entry, Some(it), attempt.transport).digest() == attempt.digest
        };
        revisions
            .iter()
            .find(gives_digest)
            .map(|revision| (revision.clone(), Entry::clone(&entry)))
    };
    let mut known = catalogs().filter_map(|it| it.get(&scope)).map(|entry| Entry::clone(entry));
    if let Some(found) = known.find_map(|entry| with_any(&likely, entry)) {
        return Some(found);
    }
    let task = draft.situation.evidence.history.and_then(|history| {
        history
            .tasks
            .iter()
            .find(|task| task.scope == scope && task.source == Some(Source::Catalog))
    });
    match catalog.get(&scope).map(|entry| Entry::clone(entry)) {
        Some(now) => {
            let redated = || {
                earlier_revisions(&now.revision)
                    .into_iter()
                    .map(|revision| Entry { revision, ..now.clone() })
            };
            with_any(&earlier_revisions(&catalog.revision), now.clone())
                .or_else(|| redated().find_map(|entry| with_any(&likely[..1], entry)))
                .or_else(|| earlier_forms(&now, task).find_map(|entry| with_any(&likely, entry)))
        }
        // It was removed or renamed, so a neighbour may still have its form.
        None => {
            let (platform, model) = (&attempt.platform, &attempt.model);
            let neighbours = catalog
                .entries()
                .iter()
                .filter(|it| it.scope.platform == scope.platform)
                .take(200);
            let copies = neighbours.flat_map(|it| {
                [it.revision.clone(), first_revision(model)]
                    .map(|revision| Entry { revision, ..it.renamed(platform, model) })
            });
            copies.into_iter().find_map(|entry| with_any(&likely, entry))
        }
    }
}

/// The entry with each default, each choice of transports, the efforts that the journal has, and a revision or two back.
fn earlier_forms(now: &Entry, task: Option<&TaskRecord>) -> impl Iterator<Item = Entry> {
    let mut entry = now.clone();
    if let Some(task) = task.filter(|task| !task.efforts.is_empty()) {
        entry.efforts.clone_from(&task.efforts);
        entry.mapping = task.mapping;
    }
    let mut revisions = vec![now.revision.clone()];
    revisions.extend(with_lower_number(&now.revision).into_iter().take(2));
    revisions.extend(now.revision.rsplit_once('.').map(|(stem, _)| stem.to_owned()));

    let mut forms = Vec::new();
    for transports in [&Transport::ALL[..], &[Transport::Chat], &[Transport::Responses]] {
        for &default_transport in transports {
            for tools_transport in [None].into_iter().chain(transports.iter().copied().map(Some)) {
                forms.push(Entry {
                    transports: transports.to_vec(),
                    default_transport,
                    tools_transport,
                    ..entry.clone()
                });
            }
        }
    }
    let defaults: Vec<Effort> = entry.efforts.clone();
    let with_defaults = forms.into_iter().flat_map(move |form| {
        defaults
            .clone()
            .into_iter()
            .map(move |default_effort| Entry { default_effort, ..form.clone() })
    });
    with_defaults.flat_map(move |form| {
        revisions
            .clone()
            .into_iter()
            .map(move |revision| Entry { revision, ..form.clone() })
    })
}

/// What a revision may have been before it was raised.
fn earlier_revisions(revision: &str) -> Vec<String> {
    static DATE: LazyLock<Regex> = LazyLock::new(|| regex(r"(20\d\d)([-._]?)(\d\d)[-._]?(\d\d)"));
    let mut earlier = with_lower_number(revision);
    earlier.extend(revision.rsplit_once(['.', '-', '_']).map(|(stem, _)| stem.to_owned()));
    let Some(found) = DATE.captures(revision) else { return earlier };
    let Ok(date) = format!("{}-{}-{}", &found[1], &found[3], &found[4]).parse::<Date>() else {
        return earlier;
    };
    let (span, separator) = (found.get_match().range(), &found[2]);
    let (start, end) = (&revision[..span.start], &revision[span.end..]);
    let stem = end.trim_end_matches(|c: char| c.is_ascii_digit());
    let ends: Vec<_> =
        if stem == end { vec![end.to_owned()] } else { (1..=5).map(|n| format!("{stem}{n}")).collect() };
    for day in date.series(-1.day()).take(DAYS_BACK) {
        let day = day.to_string().replace('-', separator);
        earlier.extend(ends.iter().map(|end| format!("{start}{day}{end}")));
    }
    earlier
}

/// `r7` gives `r6`, `r5` and so on.
fn with_lower_number(revision: &str) -> Vec<String> {
    let stem = revision.trim_end_matches(|c: char| c.is_ascii_digit());
    let digits = &revision[stem.len()..];
    let Ok(number) = digits.parse::<u64>() else { return Vec::new() };
    let width = if digits.starts_with('0') { digits.len() } else { 0 };
    (number.saturating_sub(NUMBERS_BACK)..number)
        .rev()
        .map(|lower| format!("{stem}{lower:0width$}"))
        .collect()
}
