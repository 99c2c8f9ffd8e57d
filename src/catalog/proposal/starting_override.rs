//! Makes the *override* that the user starts from. An override is one entry, kept in a model's settings, that
//! takes the catalog's place for that model.
//!
//! For example, if the settings choose `azure/east` and have no override, and the catalog has an entry for
//! that model, the result is a copy of that entry with the revision `override-1`.
//!
//! `starting_entry` makes the entry. Its [`StartingPoint`] says where the efforts come from: another entry, a
//! model that Modelcap knows, or a plain list.

use super::base::StartingPoint;
use super::new_entry::{NewEntry, starting_entry};
use crate::catalog::document::{Edit, entry_after_edits};
use crate::upstream::eigent::{Catalog, Effort, Entry, Field, ModelChoice, Rules, Transport};
use crate::upstream::models::Models;

/// The efforts that Eigent sends with a Codex subscription. It sends `max` as `xhigh`.
const CODEX_EFFORTS: [Effort; 4] = [Effort::Low, Effort::Medium, Effort::High, Effort::Xhigh];

impl NewEntry {
    /// The override that `choice` (a model's settings) has, or else a new one for its model. Without a
    /// `catalog`, Eigent's built-in catalog is used.
    ///
    /// `None` if nothing says which efforts the model takes, or if no entry can have these names.
    pub fn starting_override(
        catalog: Option<&Catalog>,
        choice: &ModelChoice,
        rules: &Rules,
        models: &Models,
    ) -> Option<Self> {
        let catalog = catalog.unwrap_or(rules.built_in());
        let Self { entry, notes } = match Entry::from_value(&choice.capability_override) {
            // An override's spelling and transports are part of its digest, the fingerprint that a task needs
            // unchanged to resume. So an override that is for this very model stays as it is.
            Some(given) if given.scope == choice.scope() => {
                return Some(Self { entry: given, notes: Vec::new() });
            }
            Some(given) => copy_for_chosen_model(given, choice, models),
            // There is no override, or Eigent would reject it.
            None => first_override(choice, catalog, models)?,
        };
        // Even without edits, this checks that Eigent accepts the entry.
        let entry = entry_after_edits(&entry, codex_edits(choice))?;
        Some(Self { entry, notes })
    }
}

/// Copies an override that names another model than the chosen one. The copy keeps its revision.
fn copy_for_chosen_model(given: Entry, choice: &ModelChoice, models: &Models) -> NewEntry {
    let revision = given.revision.clone();
    let start = StartingPoint::Entry(given.into());
    let mut copy = starting_entry(&start, &choice.platform, &choice.model, models);
    copy.entry.revision = revision;
    copy
}

/// An override for a model that has no valid one. `None` if nothing says which efforts it takes.
fn first_override(choice: &ModelChoice, catalog: &Catalog, models: &Models) -> Option<NewEntry> {
    let start = start_without_override(choice, catalog, models)?;
    let mut new_entry = starting_entry(&start, &choice.platform, &choice.model, models);
    // A revision like `runs_gpt-6-luna_1` is how Modelcap remembers which model this is, so that one stays.
    let may_revision_name_model = matches!(start, StartingPoint::Model(_));
    if !may_revision_name_model {
        new_entry.entry.revision = "override-1".to_owned();
    }
    Some(new_entry)
}

/// What says which efforts a model takes while it has no override.
fn start_without_override(choice: &ModelChoice, catalog: &Catalog, models: &Models) -> Option<StartingPoint> {
    if choice.codex {
        return Some(StartingPoint::of_efforts(&CODEX_EFFORTS));
    }
    let scope = choice.scope();
    match catalog.get(&scope) {
        Some(entry) => Some(StartingPoint::Entry(entry.clone())),
        None => StartingPoint::known_for(&scope, catalog, models),
    }
}

/// The edits that put a Codex subscription's entry on Responses, which it always uses. There are none if the
/// settings have an override already, even an invalid one.
fn codex_edits(choice: &ModelChoice) -> Vec<Edit> {
    let mut edits = Vec::new();
    if choice.codex && choice.capability_override.is_null() {
        edits.extend(Edit::declare_and_select(Field::DefaultTransport, Transport::Responses));
        edits.extend(Edit::declare_and_select(Field::ToolsTransport, Transport::Responses));
    }
    edits
}
