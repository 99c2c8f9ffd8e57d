//! Finds the entries that somebody has edited by hand in *the copy*, which is the catalog file that Modelcap
//! writes for Eigent to read.
//!
//! The copy is merged from *layers*: the team's file, Eigent's built-in catalog and this machine's personal
//! entries. So an entry that is in none of them must be an edit.

use std::sync::Arc;

use super::built_in::BuiltIn;
use super::target::WantedStateFinder;
use crate::catalog::document::Document;
use crate::upstream::eigent::Entry;

impl WantedStateFinder<'_> {
    /// The entries in `copy_text` that came from none of the copy's layers, so somebody must have edited
    /// them.
    pub(super) fn hand_edits(&self, copy_text: &str, built_in: &BuiltIn) -> Vec<Arc<Entry>> {
        let mut known_catalogs: Vec<_> = self
            .applied
            .team_texts()
            .map(|text| Document::new(text).valid_catalog())
            .collect();
        known_catalogs.push(built_in.catalog.clone());
        let mut personal: &[Entry] = &[];
        match self.applied.layers() {
            Some(layers) => personal = &layers.personal,
            // Without recorded layers, only the catalog in use shows what the copy held.
            None => known_catalogs.push(self.in_use.catalog().clone()),
        }

        let mut edited = Vec::new();
        for entry in Document::new(copy_text).valid_catalog().entries() {
            let is_from_a_layer = personal.contains(entry)
                || known_catalogs.iter().any(|catalog| catalog.get(&entry.scope) == Some(entry));
            if !is_from_a_layer {
                edited.push(entry.clone());
            }
        }
        edited
    }
}
