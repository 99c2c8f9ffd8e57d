//! Running every rule over a document, and over the next version of it for much less.

use std::sync::Arc;

use foldhash::HashMap;

use super::finding::Finding;
use super::report::{MAX_LISTED, Problem, Report, listed};
use super::{catalog, entry, syntax};
use crate::base::report::Severity;
use crate::catalog::document::{Document, ParsedEntry, Slot};
use crate::upstream::eigent::{FileKind, Release, Rules};
use crate::upstream::wire::Bases;

/// Remembers what each entry's own text decides, from one version to the next.
#[derive(Clone, Debug, Default)]
pub struct Checker {
    /// What else the findings depend on.
    context: Option<(FileKind, Release)>,
    /// One for each entry of the last whole version.
    known: Vec<CachedEntry>,
    bases: Arc<Bases>,
}

#[derive(Clone, Debug)]
struct CachedEntry {
    reading: Arc<ParsedEntry>,
    tally: ProblemCounts,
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
        let failing = findings.iter().filter(|finding| finding.fails_every_task).count();
        Self { errors, warnings: findings.len() - errors, failing }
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
        (self.errors > 0).then_some(Severity::Error).or((self.warnings > 0).then_some(Severity::Warning))
    }
}

impl Checker {
    /// With what a team's inventories say each deployment runs.
    pub fn knowing(bases: Arc<Bases>) -> Self {
        Self { bases, ..Self::default() }
    }

    pub fn run(&mut self, document: &Document, rules: &Rules) -> Report {
        let whole = whole_file(document, rules);
        let mut total = ProblemCounts::of(&whole);
        let mut problems: Vec<_> = whole.into_iter().map(|finding| Problem::new(finding, 0, None)).collect();
        let mut severities = Vec::new();
        if !document.is_broken() {
            self.catch_up(document, rules);
            severities.extend(self.known.iter().map(|known| known.tally.severity()));
            let twins = document.twins();
            twins.keys().for_each(|&index| severities[index] = Some(Severity::Error));
            total.errors += twins.len();
            problems.extend(catalog::duplicates(document, twins.keys().copied().take(MAX_LISTED)));

            let mut own = ProblemCounts::default();
            for (known, slot) in self.known.iter_mut().zip(document.slots()) {
                if own.has_room_for(known.tally) {
                    let findings = known
                        .findings
                        .get_or_insert_with(|| shared(entry::check(document, slot, rules, &self.bases)));
                    problems.extend(findings.iter().map(|finding| placed(finding.clone(), slot)));
                }
                own.add(known.tally);
            }
            total.add(own);
        }
        let ProblemCounts { errors, warnings, failing: failing_entries } = total;
        Report { problems: listed(problems, document.text()), errors, warnings, failing_entries, severities }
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
        let tail =
            self.known[head..].iter().rev().zip(slots[head..].iter().rev()).take_while(is_same).count();
        let between = head..self.known.len() - tail;
        let moved: HashMap<_, _> =
            self.known[between.clone()].iter().map(|known| (Arc::as_ptr(&known.reading), known)).collect();
        let mut seen = ProblemCounts::default();
        let know = |slot: &Slot| {
            if let Some(&known) = moved.get(&Arc::as_ptr(&slot.reading)) {
                return known.clone();
            }
            let findings = entry::check(document, slot, rules, &self.bases);
            let tally = ProblemCounts::of(&findings);
            let findings = seen.has_room_for(tally).then(|| shared(findings));
            seen.add(tally);
            CachedEntry { reading: slot.reading.clone(), tally, findings }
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
    let own = slots.iter().flat_map(|slot| {
        entry::check(document, slot, rules, &Bases::default())
            .into_iter()
            .map(|finding| placed(finding, slot))
    });
    whole_file(document, rules).into_iter().map(|finding| Problem::new(finding, 0, None)).chain(own)
}

impl Report {
    pub fn of(document: &Document, rules: &Rules) -> Self {
        Checker::default().run(document, rules)
    }

    /// The problems of the entry at `index`, also if the report had no room for them.
    pub fn of_entry(&self, document: &Document, index: usize, rules: &Rules) -> Vec<Problem> {
        let Some(slot) = self.severity_of(index).and(document.slots().get(index)) else { return Vec::new() };
        if self.unlisted() == 0 {
            return self.problems.iter().filter(|problem| problem.entry == Some(slot.id)).cloned().collect();
        }
        let mut problems = catalog::duplicates(document, [index]);
        problems.extend(
            entry::check(document, slot, rules, &Bases::default())
                .into_iter()
                .map(|finding| placed(finding, slot)),
        );
        listed(problems, document.text())
    }
}
