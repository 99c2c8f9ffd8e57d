//! Tries a [`Proposal`], a list of steps that edit a catalog, on a parsed catalog that has no file.
//!
//! For example, "remove `azure/east`" gives the same catalog without the entry of that *scope* (platform and
//! model), or an error if it has no such entry.

use std::collections::BTreeSet;

use serde_json::json;

use super::error::ProposalError;
use super::steps::{EntryRef, Proposal, ProposalStep};
use crate::catalog::document::Document;
use crate::upstream::eigent::{Catalog, Rules, Scope};
use crate::upstream::models::Models;

impl Proposal {
    /// The catalog as it would be after the proposal. This is for trying a fix where there is no file.
    ///
    /// The steps must name their entries by scope, because only a document gives its entries ids.
    pub fn simulated_on(&self, catalog: &Catalog, rules: &Rules) -> Result<Catalog, ProposalError> {
        // Vetting needs a document, and one with only the entries that the steps name is enough.
        let scopes = self.named_scopes();
        let entries: Vec<_> = scopes.iter().filter_map(|scope| catalog.get(scope)).collect();
        let excerpt = json!({"schema_version": 1, "revision": catalog.revision, "models": entries});
        let document = Document::new(excerpt.to_string());

        // The warnings aren't used here, so the built-in table of models will do.
        let vetted = self.vet(&document, rules, Models::built_in())?;
        Ok(vetted.applied_to(catalog))
    }

    /// The scopes that the steps name, including the new name in a rename.
    fn named_scopes(&self) -> BTreeSet<Scope> {
        let mut scopes = BTreeSet::default();
        for step in &self.steps {
            match step {
                ProposalStep::Add(entry) | ProposalStep::Put(entry) => {
                    scopes.insert(entry.scope.clone());
                }
                ProposalStep::Remove(EntryRef::Named(scope))
                | ProposalStep::Edit(EntryRef::Named(scope), _) => {
                    scopes.insert(scope.clone());
                }
                ProposalStep::Rename { target: EntryRef::Named(scope), model, .. } => {
                    scopes.insert(scope.clone());
                    scopes.insert(Scope::new(&scope.platform, model));
                }
                _ => {}
            }
        }
        scopes
    }
}
