//! A proposal that fits a document, with what it would bring.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use serde_json::json;

use super::draft::{ProposalError, StagedEntry, StagedPosition, Staging};
use super::steps::{EntryContent, EntryRef, Proposal, Step};
use crate::base::json::Splice;
use crate::base::text::some_of;
use crate::catalog::check::{Checked, Checker, Code};
use crate::catalog::document::{Document, EntryEdit, Slot};
use crate::catalog::impact::ComparedFile;
use crate::catalog::plan::{Baseline, Deployed, Plan};
use crate::upstream::eigent::{Catalog, Entry, Rules, Scope};
use crate::upstream::models::Models;

/// What `check` would say of an entry that the proposal writes, such as that it fails in its client.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryWarning {
    pub scope: Scope,
    pub code: Code,
    pub message: String,
}

pub struct Vetted<'a> {
    draft: Staging<'a>,
    pub warnings: Vec<EntryWarning>,
}

impl Proposal {
    /// Refused if it would bring an error. One that the document has already is no obstacle.
    pub fn vet<'a>(
        &self,
        document: &'a Document,
        rules: &Rules,
        models: &Models,
    ) -> Result<Vetted<'a>, ProposalError> {
        let mut draft = Staging::new(document, &self.steps)?;
        draft
            .places
            .retain(|place, written| match (slot_at(document, *place), &*written) {
                (None, written) => written.is_some(),
                (Some(_), None) => true,
                (Some(slot), Some(StagedEntry { content: EntryContent::Entry(entry), .. })) => {
                    slot.reading.entry() != Some(entry)
                }
                (Some(slot), Some(StagedEntry { content: EntryContent::Text(text), .. })) => {
                    document.node(slot).text != text.0
                }
            });
        let (mut warnings, mut checker) = (Vec::new(), Checker::knowing(models));
        for (place, written) in &draft.places {
            let Some(written) = written else { continue };
            let old = slot_at(document, *place).map(|slot| &slot.reading);
            let scope = written.scope.as_ref().or(old.and_then(|old| old.scope()));
            let scope = scope.cloned().unwrap_or_else(|| Scope::new("?", "?"));
            let was_invalid = old.is_some_and(|old| old.entry().is_none());
            let is_still_invalid = was_invalid && matches!(written.content, EntryContent::Text(_));
            for problem in checker.run(&Document::new(written.text().0), rules).by_severity() {
                let (scope, message) = (scope.clone(), problem.finding.message.clone());
                if problem.is_error() && !is_still_invalid {
                    return Err(ProposalError::Invalid { scope, why: message });
                }
                warnings.push(EntryWarning { scope, code: problem.finding.code, message });
            }
        }
        Ok(Vetted { draft, warnings })
    }

    /// The catalog as it would be, for trying a cure where there is no file. Steps must name their entries.
    pub fn tried_on(&self, catalog: &Catalog, rules: &Rules) -> Result<Catalog, ProposalError> {
        let mut named = HashSet::default();
        for step in &self.steps {
            match step {
                Step::Add(entry) | Step::Put(entry) => named.extend([entry.scope.clone()]),
                Step::Remove(EntryRef::Named(scope)) | Step::Edit(EntryRef::Named(scope), _) => {
                    named.extend([scope.clone()])
                }
                Step::Rename { target: EntryRef::Named(scope), model, .. } => {
                    named.extend([scope.clone(), Scope::new(&scope.platform, model)]);
                }
                _ => {}
            }
        }
        let models: Vec<_> = named.iter().filter_map(|scope| catalog.get(scope)).collect();
        let excerpt = json!({"schema_version": 1, "revision": catalog.revision, "models": models});
        let document = Document::new(excerpt.to_string());
        Ok(self.vet(&document, rules, Models::built_in())?.applied_to(catalog))
    }
}

fn slot_at(document: &Document, place: StagedPosition) -> Option<&Slot> {
    let StagedPosition::Slot(index) = place else { return None };
    document.slots().get(index)
}

impl Vetted<'_> {
    /// Whether the document already is as the proposal would make it.
    pub fn is_empty(&self) -> bool {
        self.draft.places.is_empty() && self.draft.revision.is_none()
    }

    /// The valid entries that it writes.
    pub fn entries(&self) -> impl Iterator<Item = &Arc<Entry>> {
        self.draft
            .places
            .values()
            .filter_map(|written| written.as_ref()?.entry.as_ref())
    }

    /// The names that it writes, then those that it takes away.
    pub fn scopes(&self) -> Vec<Scope> {
        let mut seen = HashSet::default();
        let written = self.entries().map(|entry| &entry.scope);
        written
            .chain(self.replaced())
            .filter(|scope| seen.insert(*scope))
            .cloned()
            .collect()
    }

    /// The names of the valid entries that it overwrites or removes.
    fn replaced(&self) -> impl Iterator<Item = &Scope> {
        let slots = self
            .draft
            .places
            .keys()
            .filter_map(|place| slot_at(self.draft.document, *place));
        slots.filter_map(|slot| Some(&slot.reading.entry()?.scope))
    }

    /// The new top-level revision, if it sets one.
    pub fn revision(&self) -> Option<&str> {
        self.draft.revision.as_deref()
    }

    /// `catalog` holds the document's entries, or some of them.
    pub(super) fn applied_to(&self, catalog: &Catalog) -> Catalog {
        let mut gone: HashSet<_> = self.replaced().collect();
        // Of two entries with one name, one may be removed and the other left.
        let slots = self.draft.document.slots().iter().enumerate().filter(|_| !gone.is_empty());
        let left = slots.filter(|(index, _)| !self.draft.places.contains_key(&StagedPosition::Slot(*index)));
        let survivors: Vec<_> = left
            .filter_map(|(_, slot)| slot.reading.entry())
            .filter(|entry| gone.contains(&entry.scope))
            .collect();
        gone.extend(self.entries().map(|entry| &entry.scope));
        let kept = catalog.entries().iter().filter(|entry| !gone.contains(&entry.scope));
        let revision = self.revision().unwrap_or(&catalog.revision).to_owned();
        Catalog::new(revision, kept.chain(self.entries()).chain(survivors).cloned())
    }

    /// The part of the plan that it would have a hand in. `now` is the document that it was vetted against.
    pub fn plan(&self, deployed: Deployed, mut baseline: Baseline, now: &Checked) -> Plan {
        // The top-level revision touches them all.
        let touched = self.revision().is_none().then(|| HashSet::from_iter(self.scopes()));
        if now.report.is_rejected_once_saved() {
            baseline = baseline.with_gaps(["This holds only once the file's errors are fixed.".into()]);
        }
        let after = self.applied_to(&now.preview);
        deployed.plan(baseline, ComparedFile::accepted(&after, now.is_override), touched.as_ref())
    }

    /// Each distinct warning once, with the entries that it is about if there are several in all.
    pub fn warning_lines(&self) -> Vec<String> {
        let (mut groups, mut places) = (Vec::<(&str, Vec<&Scope>)>::new(), HashMap::default());
        for warning in &self.warnings {
            let place = *places.entry(&warning.message).or_insert_with(|| {
                groups.push((&warning.message, Vec::new()));
                groups.len() - 1
            });
            groups[place].1.push(&warning.scope);
        }
        let is_single = self.draft.places.len() == 1;
        let line = |(message, scopes): (&str, Vec<&Scope>)| {
            if is_single { message.to_owned() } else { format!("{}: {message}", some_of(scopes, 3)) }
        };
        groups.into_iter().map(line).collect()
    }

    /// The whole proposal as one change to the text. Bytes that it does not concern stay as they are.
    pub fn splice(&self) -> Splice {
        let document = self.draft.document;
        let edits = self.draft.places.iter().filter_map(|(place, written)| {
            Some(match (*place, written.as_ref().map(|written| &written.content)) {
                (StagedPosition::Slot(index), None) => EntryEdit::Remove(index),
                (StagedPosition::Slot(index), Some(EntryContent::Entry(entry))) => {
                    EntryEdit::Replace(index, entry)
                }
                (StagedPosition::Slot(index), Some(EntryContent::Text(text))) => {
                    EntryEdit::Rewrite(index, text.clone())
                }
                (StagedPosition::New { before, .. }, content) => match content? {
                    EntryContent::Entry(entry) => EntryEdit::Insert(before, entry),
                    EntryContent::Text(text) => EntryEdit::InsertText(before, text.clone()),
                },
            })
        });
        let entries = (!self.draft.places.is_empty()).then(|| document.edit_entries(edits)).flatten();
        let revision = self
            .revision()
            .and_then(|revision| document.set_top_level("revision", &json!(revision)));
        Splice::combined(document.text(), entries.into_iter().chain(revision))
    }
}
