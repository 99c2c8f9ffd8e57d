//! Putting the copy together: the team's file, Eigent's built-in entries, and personal entries on top.

use std::sync::Arc;

use foldhash::HashMap;

use crate::base::json::Splice;
use crate::catalog::document::{Document, EntryEdit};
use crate::catalog::impact::behaves_like;
use crate::system::applied::Layers;
use crate::system::doctor_report::ReportedPersonal;
use crate::system::installation::InstalledCatalog;
use crate::system::setup::Setup;
use crate::upstream::eigent::{Catalog, Entry, Release, Rules, Scope, UNCONFIRMED_REVISION};

#[derive(Clone, Debug)]
pub struct PersonalEntry {
    pub scope: Scope,
    /// The team's file has another entry of these names, which this machine doesn't get.
    pub hides_team_entry: bool,
}

impl PersonalEntry {
    pub fn reported(&self) -> ReportedPersonal {
        let scope = self.scope.masked();
        ReportedPersonal {
            platform: scope.platform.to_string(),
            model: scope.model.to_string(),
            hides_team_entry: self.hides_team_entry,
        }
    }
}

/// Eigent's own entries, as well as they are known on this machine.
pub struct BuiltIn {
    pub catalog: Catalog,
    /// The installed catalog, now or when it was last seen.
    pub seen: Option<String>,
    /// For a copy that has no team's file to take its layout from.
    pub text: String,
}

impl BuiltIn {
    pub fn find(setup: &Setup, layers: &Layers) -> Self {
        let rules = setup.rules();
        let installed = match &setup.local().installation.built_in {
            Some(InstalledCatalog::Valid { rules: installed, .. })
                if installed.built_in_text() == rules.built_in_text() =>
            {
                Some(installed.clone())
            }
            Some(InstalledCatalog::Valid { .. }) => None,
            // After an upgrade, Modelcap's copy for the new release knows more than what was seen of the old.
            _ => layers
                .built_in
                .as_deref()
                .and_then(Rules::of_built_in)
                .filter(|seen| seen.release() >= rules.release()),
        };
        // An Eigent that reads no catalog gets one that is ready for its upgrade.
        let upgraded = if rules.release().reads_catalogs { None } else { rules.upgraded() };
        let known = installed.as_ref().or(upgraded.as_ref()).unwrap_or(rules);
        Self {
            catalog: known.built_in().clone(),
            text: known.built_in_text().to_owned(),
            seen: installed.as_ref().map(|installed| installed.built_in_text().to_owned()),
        }
    }

    /// The team's entries, then the built-in ones that it lacks, with personal entries in the place of either.
    pub fn under(&self, team: &Catalog, personal: &[Entry]) -> Catalog {
        let both =
            Catalog::new(team.revision.clone(), team.entries().iter().chain(self.catalog.entries()).cloned());
        let all = replaced(
            &both,
            personal
                .iter()
                .map(|entry| (entry.scope.clone(), Some(Arc::new(entry.clone())))),
        );
        Catalog::new(all.revision.clone(), all.entries().iter().map(|entry| self.without_placeholder(entry)))
    }

    /// A placeholder that somebody has edited is theirs, and stays.
    fn without_placeholder(&self, entry: &Arc<Entry>) -> Arc<Entry> {
        let is_placeholder = entry.revision == UNCONFIRMED_REVISION && is_like_a_shipped_entry(entry);
        match self.catalog.get(&entry.scope) {
            Some(own) if is_placeholder => own.clone(),
            _ => entry.clone(),
        }
    }

    /// Whether Eigent's own entry does the same as this one, or is its successor.
    pub fn stands_in_for(&self, entry: &Entry) -> bool {
        self.catalog
            .get(&entry.scope)
            .is_some_and(|own| behaves_like(own, entry) || is_like_a_shipped_entry(entry))
    }
}

fn is_like_a_shipped_entry(entry: &Entry) -> bool {
    Release::all().any(|release| {
        Rules::of(release)
            .built_in()
            .get(&entry.scope)
            .is_some_and(|shipped| behaves_like(shipped, entry))
    })
}

/// `catalog` with other entries for some names. `None` takes an entry away, and new ones go to the end.
pub fn replaced(
    catalog: &Catalog,
    changes: impl IntoIterator<Item = (Scope, Option<Arc<Entry>>)>,
) -> Catalog {
    let changes: Vec<_> = changes.into_iter().collect();
    let by_scope: HashMap<_, _> = changes.iter().map(|(scope, entry)| (scope, entry)).collect();
    let in_place = catalog.entries().iter().filter_map(|entry| match by_scope.get(&entry.scope) {
        Some(other) => (*other).clone(),
        None => Some(entry.clone()),
    });
    // Of two entries with the same names, a catalog keeps the first.
    let added = changes.iter().filter_map(|(_, entry)| entry.clone());
    Catalog::new(catalog.revision.clone(), in_place.chain(added))
}

/// The text of a valid catalog, changed no more than it takes to say `wanted`.
pub fn written_as(document: &Document, wanted: &Catalog) -> String {
    let present = document.preview();
    let mut edits = Vec::new();
    for (index, slot) in document.slots().iter().enumerate() {
        match slot.reading.scope().and_then(|scope| wanted.get(scope)) {
            None => edits.push(EntryEdit::Remove(index)),
            Some(entry) if slot.reading.entry() != Some(entry) => {
                edits.push(EntryEdit::Replace(index, entry))
            }
            Some(_) => {}
        }
    }
    let added = wanted.entries().iter().filter(|entry| present.get(&entry.scope).is_none());
    edits.extend(added.map(|entry| EntryEdit::Insert(document.slots().len(), entry)));
    let mut splices = Vec::new();
    if !edits.is_empty() {
        splices.extend(document.edit_entries(edits));
    }
    if present.revision != wanted.revision {
        splices.extend(document.set_top_level("revision", &wanted.revision.as_str().into()));
    }
    Splice::combined(document.text(), splices).applied_to(document.text())
}

pub fn put_personal(layers: &mut Layers, entry: &Entry) {
    match layers.personal.iter_mut().find(|known| known.scope == entry.scope) {
        Some(known) => known.clone_from(entry),
        None => layers.personal.push(entry.clone()),
    }
}

pub fn personal_entries(layers: &Layers, team: &Catalog) -> Vec<PersonalEntry> {
    let listed = |entry: &Entry| PersonalEntry {
        scope: entry.scope.clone(),
        hides_team_entry: layers.team.is_some()
            && team.get(&entry.scope).is_some_and(|theirs| **theirs != *entry),
    };
    layers.personal.iter().map(listed).collect()
}
