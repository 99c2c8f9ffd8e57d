//! Adds and lists personal entries, which the user applied to this machine only. They take the place of the
//! team's and Eigent's entries for the same model, and stay through the team's updates.
//!
//! They are kept in [`Layers`], beside the other parts that this machine's catalog is merged from.

use crate::system::applied::Layers;
use crate::system::doctor_report::ReportedPersonal;
use crate::upstream::eigent::{Catalog, Entry, Scope};

/// A personal entry, as it is listed for the user.
#[derive(Clone, Debug)]
pub struct PersonalEntry {
    pub scope: Scope,
    /// Whether the team's file has a different entry for this model, which this machine doesn't get.
    pub hides_team_entry: bool,
}

impl PersonalEntry {
    /// The form that JSON output has, with the names masked.
    pub fn reported(&self) -> ReportedPersonal {
        let scope = self.scope.masked();
        ReportedPersonal {
            platform: scope.platform.to_string(),
            model: scope.model.to_string(),
            hides_team_entry: self.hides_team_entry,
        }
    }
}

/// Adds a personal entry, or replaces the one for the same model.
pub fn put_personal(layers: &mut Layers, entry: &Entry) {
    match layers.personal.iter_mut().find(|existing| existing.scope == entry.scope) {
        Some(existing) => existing.clone_from(entry),
        None => layers.personal.push(entry.clone()),
    }
}

/// Lists the personal entries in `layers`. `team` is the team's catalog, parsed. It is ignored if `layers`
/// has no team's file.
pub fn personal_entries(layers: &Layers, team: &Catalog) -> Vec<PersonalEntry> {
    let has_team = layers.team.is_some();
    let mut listed = Vec::new();
    for entry in &layers.personal {
        let differs_from_team = team.get(&entry.scope).is_some_and(|team_entry| **team_entry != *entry);
        listed.push(PersonalEntry {
            scope: entry.scope.clone(),
            hides_team_entry: has_team && differs_from_team,
        });
    }
    listed
}
