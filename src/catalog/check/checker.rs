//! Running every rule over a document, and over the next version of it for much less.

use std::sync::Arc;

use foldhash::HashMap;

use super::code::Code;
use super::finding::Finding;
use super::report::{EntryStatus, MAX_LISTED, Problem, Report, listed};
use super::{catalog, entry, syntax};
use crate::base::report::Severity;
use crate::catalog::document::{Document, ParsedEntry, Slot};
use crate::upstream::eigent::{FileKind, Release, Rules};
use crate::upstream::models::Models;
use crate::upstream::wire::{Arrival, TripCache};

/// Remembers what each entry's own text decides, from one version to the next.
#[derive(Clone, Debug, Default)]
pub struct Checker {
    /// What else the findings depend on.
    context: Option<(FileKind, Release)>,
    /// One for each entry of the last whole version.
    known: Vec<CachedEntry>,
    entry_rules: EntryRules,
    is_built_in_supplied: bool,
}

/// Checks one entry at a time.
#[derive(Clone, Debug, Default)]
struct EntryRules {
    models: Models,
    trips: TripCache,
}

impl EntryRules {
    fn knowing(models: &Models) -> Self {
        Self { models: models.clone(), trips: TripCache::default() }
    }

    fn check(&mut self, document: &Document, slot: &Slot, rules: &Rules) -> CheckedEntry {
        let trips = slot.reading.entry().map(|entry| self.trips.of(entry, rules, &self.models));
        CheckedEntry {
            findings: entry::check(document, slot, trips, rules, &self.models),
            arrivals: trips.map(|trips| trips.arrivals),
            fails_every_task: rules.release().reads_catalogs
                && trips.is_some_and(|trips| trips.fails_every_task()),
        }
    }
}

struct CheckedEntry {
    findings: Vec<Finding>,
    arrivals: Option<[Arrival; 5]>,
    fails_every_task: bool,
}

#[derive(Clone, Debug)]
struct CachedEntry {
    reading: Arc<ParsedEntry>,
    tally: ProblemCounts,
    arrivals: Option<[Arrival; 5]>,
    /// Kept only if they may be listed, since a file can have millions.
    findings: Option<Arc<[Arc<Finding>]>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct ProblemCounts {
    errors: usize,
    warnings: usize,
    failing: usize,
}

impl ProblemCounts {
    fn of(findings: &[Finding]) -> Self {
        let errors = findings.iter().filter(|finding| finding.is_error()).count();
        Self { errors, warnings: findings.len() - errors, failing: 0 }
    }

    fn add(&mut self, other: Self) {
        self.errors += other.errors;
        self.warnings += other.warnings;
        self.failing += other.failing;
    }

    /// Whether any of `next` can still be listed after these.
    fn has_room_for(self, next: Self) -> bool {
        (next.errors > 0 && self.errors < MAX_LISTED)
            || (next.warnings > 0 && self.errors + self.warnings < MAX_LISTED)
    }

    fn severity(self) -> Option<Severity> {
        (self.errors > 0)
            .then_some(Severity::Error)
            .or((self.warnings > 0).then_some(Severity::Warning))
    }
}

impl Checker {
    pub fn knowing(models: &Models) -> Self {
        Self { entry_rules: EntryRules::knowing(models), ..Self::default() }
    }

    /// For a catalog to which each machine adds its own Eigent's entries.
    pub fn with_built_in_supplied(self, is_built_in_supplied: bool) -> Self {
        Self { is_built_in_supplied, ..self }
    }

    /// Whether both would find the same.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.entry_rules.models == other.entry_rules.models
            && self.is_built_in_supplied == other.is_built_in_supplied
    }

    pub fn run(&mut self, document: &Document, rules: &Rules) -> Report {
        let whole = whole_file(document, rules);
        let mut total = ProblemCounts::of(&whole);
        let mut problems: Vec<_> = whole.into_iter().map(|finding| Problem::new(finding, 0, None)).collect();
        let mut entries = Vec::new();
        if !document.is_broken() {
            self.catch_up(document, rules);
            entries.extend(
                self.known
                    .iter()
                    .map(|known| EntryStatus { severity: known.tally.severity(), arrivals: known.arrivals }),
            );
            let twins = document.twins();
            twins.keys().for_each(|&index| entries[index].severity = Some(Severity::Error));
            total.errors += twins.len();
            problems.extend(catalog::duplicates(document, twins.keys().copied().take(MAX_LISTED)));

            let mut own = ProblemCounts::default();
            for (known, slot) in self.known.iter_mut().zip(document.slots()) {
                if own.has_room_for(known.tally) {
                    let findings = known.findings.get_or_insert_with(|| {
                        shared(self.entry_rules.check(document, slot, rules).findings)
                    });
                    problems.extend(findings.iter().map(|finding| placed(finding.clone(), slot)));
                }
                own.add(known.tally);
            }
            total.add(own);
        }
        let ProblemCounts { errors, warnings, failing: failing_entries } = total;
        let mut report = Report {
            problems: listed(problems, document.text()),
            errors,
            warnings,
            failing_entries,
            entries,
        };
        if self.is_built_in_supplied {
            report.forget_warning(Code::MissingBuiltIn, document);
            report.forget_warning(Code::UnconfirmedRevision, document);
        }
        report
    }

    /// Checks the entries that are new since the last run.
    fn catch_up(&mut self, document: &Document, rules: &Rules) {
        let context = Some((document.kind(), rules.release()));
        if std::mem::replace(&mut self.context, context) != context {
            self.known.clear();
        }
        let slots = document.slots();
        let is_same = |(known, slot): &(&CachedEntry, &Slot)| Arc::ptr_eq(&known.reading, &slot.reading);
        let head = self.known.iter().zip(slots).take_while(is_same).count();
        let tail = self.known[head..]
            .iter()
            .rev()
            .zip(slots[head..].iter().rev())
            .take_while(is_same)
            .count();
        let between = head..self.known.len() - tail;
        let moved: HashMap<_, _> = self.known[between.clone()]
            .iter()
            .map(|known| (Arc::as_ptr(&known.reading), known))
            .collect();
        let mut seen = ProblemCounts::default();
        let know = |slot: &Slot| {
            if let Some(&known) = moved.get(&Arc::as_ptr(&slot.reading)) {
                return known.clone();
            }
            let CheckedEntry { findings, arrivals, fails_every_task } =
                self.entry_rules.check(document, slot, rules);
            let tally =
                ProblemCounts { failing: usize::from(fails_every_task), ..ProblemCounts::of(&findings) };
            let findings = seen.has_room_for(tally).then(|| shared(findings));
            seen.add(tally);
            CachedEntry { reading: slot.reading.clone(), tally, arrivals, findings }
        };
        let fresh: Vec<_> = slots[head..slots.len() - tail].iter().map(know).collect();
        self.known.splice(between, fresh);
    }
}

fn whole_file(document: &Document, rules: &Rules) -> Vec<Finding> {
    let mut found = Vec::from_iter(syntax::encoding(document.encoding));
    found.extend(catalog::unread(rules));
    found.extend(if document.is_broken() {
        syntax::check(document, rules)
    } else {
        catalog::check(document, rules)
    });
    found
}

fn shared(findings: Vec<Finding>) -> Arc<[Arc<Finding>]> {
    findings.into_iter().map(Arc::new).collect()
}

fn placed(finding: impl Into<Arc<Finding>>, slot: &Slot) -> Problem {
    Problem::new(finding, slot.span.start, Some(slot.id))
}

/// Every problem but duplicates, with no limit and no positions.
pub(super) fn each_problem<'a>(
    document: &'a Document,
    rules: &'a Rules,
) -> impl Iterator<Item = Problem> + 'a {
    let slots = if document.is_broken() { &[] } else { document.slots() };
    // No fix for what a provider does is certain, so the team's own rows would change nothing here.
    let mut entry_rules = EntryRules::default();
    let own = slots.iter().flat_map(move |slot| {
        entry_rules
            .check(document, slot, rules)
            .findings
            .into_iter()
            .map(|finding| placed(finding, slot))
    });
    whole_file(document, rules)
        .into_iter()
        .map(|finding| Problem::new(finding, 0, None))
        .chain(own)
}

impl Report {
    /// Knowing only the built-in models.
    pub fn of(document: &Document, rules: &Rules) -> Self {
        Checker::default().run(document, rules)
    }

    /// The problems of the entry at `index`, also if the report had no room for them.
    pub fn of_entry(
        &self,
        document: &Document,
        index: usize,
        rules: &Rules,
        models: &Models,
    ) -> Vec<Problem> {
        let Some(slot) = self.severity_of(index).and(document.slots().get(index)) else { return Vec::new() };
        if self.unlisted() == 0 {
            return self
                .problems
                .iter()
                .filter(|problem| problem.entry == Some(slot.id))
                .cloned()
                .collect();
        }
        let mut problems = catalog::duplicates(document, [index]);
        let findings = EntryRules::knowing(models).check(document, slot, rules).findings;
        problems.extend(findings.into_iter().map(|finding| placed(finding, slot)));
        listed(problems, document.text())
    }
}
