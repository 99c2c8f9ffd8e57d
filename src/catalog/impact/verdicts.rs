//! Asks `eigent::resume` about changes, once for each kind of change, since asking hashes.

use super::change::{BeforeAfter, ChangeKind, EntryChange, Sides, is_never_matched};
use crate::upstream::eigent::resume::{Attempt, Verdict};
use crate::upstream::eigent::{Catalog, ModelChoice, Rules, Transport, admit, is_legacy};

/// All that Resume can tell of a change besides that the digest moved. Changes that agree in it share a verdict.
#[derive(PartialEq)]
struct Class {
    kind: ChangeKind,
    is_legacy: bool,
    transport: Transport,
}

pub struct Judge<'a> {
    /// `None` for overrides.
    revisions: Option<&'a BeforeAfter<String>>,
    rules: &'a Rules,
    known: Vec<(Class, Verdict)>,
}

impl<'a> Judge<'a> {
    pub fn new(revisions: Option<&'a BeforeAfter<String>>, rules: &'a Rules) -> Self {
        Self { revisions, rules, known: Vec::new() }
    }

    /// The digests of the two sides must differ.
    pub fn judge(&mut self, sides: Sides) -> EntryChange {
        let entry = sides.entry();
        if is_never_matched(&entry.scope) {
            return EntryChange::new(sides, Verdict::Resumes, self.revisions.is_none());
        }
        let class = Class {
            kind: sides.kind(),
            is_legacy: is_legacy(&entry.scope),
            transport: entry.transport(true, None),
        };
        let known = self
            .known
            .iter()
            .find(|(other, _)| *other == class)
            .map(|(_, verdict)| *verdict);
        let verdict = known.unwrap_or_else(|| {
            let verdict = self.ask(&sides);
            self.known.push((class, verdict));
            verdict
        });
        EntryChange::new(sides, verdict, self.revisions.is_none())
    }

    /// Admits a task before the change, and resumes it afterwards.
    fn ask(&self, sides: &Sides) -> Verdict {
        let (entries, plain) = (sides.entries(), ModelChoice::of_scope(&sides.entry().scope));
        let (catalogs, selections) = match self.revisions {
            Some(BeforeAfter { before, after }) => (
                BeforeAfter {
                    before: Catalog::new(before.clone(), entries.before.cloned()),
                    after: Catalog::new(after.clone(), entries.after.cloned()),
                },
                entries.map(|_| plain.clone()),
            ),
            None => (
                BeforeAfter::default(),
                entries.map(|entry| ModelChoice {
                    capability_override: entry.map(|entry| entry.to_value()).unwrap_or_default(),
                    ..plain.clone()
                }),
            ),
        };
        admit(Some(&catalogs.before), &selections.before, None, self.rules).map_or(
            Verdict::Blocked,
            |admission| {
                Attempt::new(&selections.before, &admission).resume(
                    Some(&catalogs.after),
                    &selections.after,
                    self.rules,
                )
            },
        )
    }
}
