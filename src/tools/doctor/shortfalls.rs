//! Finds the *shortfalls* of a catalog file: the weaknesses that it has although Eigent accepts it.
//!
//! The file replaces Eigent's built-in catalog, so it is compared with that. For example, a file that leaves
//! out two built-in entries gives one [`Shortfall`] of the kind `LacksBuiltIn`, which lists both by their
//! [`Scope`] (platform and model).
//!
//! A *placeholder* is a built-in entry as Modelcap has it where Eigent isn't installed. It is like the real
//! one, except for its `revision`, which isn't public.

use super::finding::{Shortfall, ShortfallKind};
use crate::catalog::impact::{ChangeKind, Comparison, EntryChange};
use crate::upstream::eigent::{Catalog, Entry, Field, PLACEHOLDER_REVISION, Release, Rules, Scope};
use crate::upstream::models::Models;
use crate::upstream::wire::{ClientTrouble, SimulationCache};

/// One shortfall for each kind that some entry has.
pub(super) fn find_shortfalls(catalog: &Catalog, rules: &Rules) -> Vec<Shortfall> {
    let mut lacking = Vec::new();
    let mut outdated = Vec::new();
    for change in Comparison::new(rules.built_in(), catalog, rules).changed_or_removed() {
        if change.kind() == ChangeKind::Removed {
            lacking.push(change.scope().clone());
        } else if is_outdated(change) {
            outdated.push(change.scope().clone());
        }
    }

    let mut shortfalls = vec![
        Shortfall { kind: ShortfallKind::FailsInClient, entries: failing_in_client(catalog, rules) },
        Shortfall { kind: ShortfallKind::LacksBuiltIn, entries: lacking },
        Shortfall { kind: ShortfallKind::Outdated, entries: outdated },
        Shortfall { kind: ShortfallKind::Placeholder, entries: placeholders(catalog) },
    ];
    shortfalls.retain(|shortfall| !shortfall.entries.is_empty());
    shortfalls
}

/// Whether the catalog has another version of a built-in entry, and not a change that the team made itself.
/// `change` leads from the built-in entry to the catalog's.
fn is_outdated(change: &EntryChange) -> bool {
    let built_in_is_placeholder = change.before().is_some_and(|entry| is_placeholder(entry));
    let catalog_has_placeholder = change.after().is_some_and(|entry| is_placeholder(entry));
    let involves_placeholder = built_in_is_placeholder || catalog_has_placeholder;
    match change.fields.as_slice() {
        // The entries are equal, and only the catalogs' top-level revisions differ.
        [] => false,
        // A placeholder's made-up revision can't be compared with the real one.
        [_] if involves_placeholder => false,
        [Field::Revision] => true,
        // Any other difference is the team's own, unless some release had this very entry built in.
        _ => change.after().is_some_and(|entry| was_shipped(entry)),
    }
}

fn is_placeholder(entry: &Entry) -> bool {
    entry.revision == PLACEHOLDER_REVISION
}

/// Whether some release of Eigent had exactly this entry built in.
fn was_shipped(entry: &Entry) -> bool {
    Release::all().any(|release| {
        let rules = Rules::of(release);
        rules.built_in().get(&entry.scope).is_some_and(|shipped| **shipped == *entry)
    })
}

/// The entries whose tasks fail in Eigent's client library, before any request is sent.
fn failing_in_client(catalog: &Catalog, rules: &Rules) -> Vec<Scope> {
    let mut simulations = SimulationCache::default();
    let mut failing = Vec::new();
    for entry in catalog.entries() {
        let trouble = &simulations.simulations_of(entry, rules, Models::built_in()).client_trouble;
        if matches!(trouble, Some(ClientTrouble::UnknownPlatform { .. } | ClientTrouble::Fails { .. })) {
            failing.push(entry.scope.clone());
        }
    }
    failing
}

fn placeholders(catalog: &Catalog) -> Vec<Scope> {
    catalog
        .entries()
        .iter()
        .filter(|entry| is_placeholder(entry))
        .map(|entry| entry.scope.clone())
        .collect()
}
