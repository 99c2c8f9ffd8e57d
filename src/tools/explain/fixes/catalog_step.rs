//! Works out the step of a fix that changes the customer's catalog: what has changed, and how the customer
//! gets that.
//!
//! The fix has been tried on a copy of the customer's setup, the *trial*. `trial.original_catalog` is their
//! catalog before the fix, `trial.original_document` is its text if we have that, and `trial.setup.catalog`
//! is the catalog after the fix.

use serde_json::Value;

use super::trial_setup::TrialSetup;
use crate::base::redact::{Hide, mask_json};
use crate::catalog::proposal::{self, Proposal};
use crate::tools::explain::fix::{Attachment, CatalogChange, CatalogDelivery, NEW_CATALOG_NAME};
use crate::upstream::eigent::Entry;

/// How the trial's catalog differs from the one that it started with.
pub fn changes(trial: &TrialSetup) -> Vec<CatalogChange> {
    let old_catalog = &trial.original_catalog;
    let new_catalog = &trial.setup.catalog;

    let mut changes = Vec::new();
    if old_catalog.revision != new_catalog.revision {
        changes.push(CatalogChange::Revision {
            before: old_catalog.revision.clone(),
            after: new_catalog.revision.clone(),
        });
    }

    let mut restored_built_ins = Vec::new();
    for scope in &trial.touched_scopes {
        match (old_catalog.get(scope), new_catalog.get(scope)) {
            (None, Some(entry)) if trial.setup.rules.built_in().get(scope) == Some(entry) => {
                restored_built_ins.push(Entry::clone(entry));
            }
            (None, Some(entry)) => {
                changes.push(CatalogChange::Added(Entry::clone(entry), trial.entry_source.clone()))
            }
            (Some(_), None) => changes.push(CatalogChange::Removed(scope.clone())),
            (Some(before), Some(after)) if before != after => {
                changes
                    .push(CatalogChange::Edited { before: Entry::clone(before), after: Entry::clone(after) });
            }
            _ => {}
        }
    }
    if !restored_built_ins.is_empty() {
        changes.push(CatalogChange::BuiltIns(restored_built_ins));
    }
    changes
}

/// How the customer gets the changes: as an attached file, or as edits to make by hand. Returns `None` if
/// Eigent would reject the changed file, or if the reply would have to mask a part of an entry.
pub fn delivery(trial: &TrialSetup, changes: &[CatalogChange]) -> Option<CatalogDelivery> {
    if !changes.iter().flat_map(CatalogChange::written_entries).all(can_be_shown) {
        return None;
    }
    let their_file_name = trial.customer.evidence.catalog.as_ref().map(|file| file.name.clone());
    // Without the catalog's text, there is no file to attach.
    let Some(document) = &trial.original_document else {
        return Some(CatalogDelivery::ByHand(their_file_name));
    };

    let vetted = proposal_for(changes)
        .vet(document, &trial.setup.rules, &trial.setup.models)
        .ok()?;
    let text = vetted.splice().applied_to(document.text());
    match their_file_name {
        Some(name) => Some(CatalogDelivery::Corrected(Attachment { name, text })),
        None => Some(CatalogDelivery::New(Attachment { name: NEW_CATALOG_NAME.into(), text })),
    }
}

/// The proposal that makes these changes in a catalog's text.
fn proposal_for(changes: &[CatalogChange]) -> Proposal {
    let mut steps = Vec::new();
    for change in changes {
        match change {
            CatalogChange::Revision { after, .. } => {
                steps.push(proposal::ProposalStep::Revision(after.clone()))
            }
            CatalogChange::Removed(scope) => steps.push(proposal::ProposalStep::Remove(scope.clone().into())),
            CatalogChange::Added(..) | CatalogChange::Edited { .. } | CatalogChange::BuiltIns(_) => {
                steps.extend(change.written_entries().iter().cloned().map(proposal::ProposalStep::Put));
            }
        }
    }
    Proposal { steps, ..Proposal::default() }
}

/// Whether the reply can quote the entry whole. With a part masked, Eigent would reject it or never match it.
pub fn can_be_shown(entry: &Entry) -> bool {
    holds_no_secret(&entry.to_value())
}

pub fn holds_no_secret(value: &Value) -> bool {
    mask_json(value, Hide::Credentials) == *value
}
