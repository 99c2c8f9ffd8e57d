//! Turns the reports of the Verify dialog into what the user can keep: entries for the open file, and
//! `[[model]]` rows for `modelcap.toml`. A *report* has what one deployment answered.
//!
//! Say that a deployment accepts only the efforts `low` and `high`, and the open file has no entry for it.
//! The proposed entry sends those two as they are, and *clamps* each other effort: it sends the nearest of
//! the two in its place.

use std::rc::Rc;

use super::scene::{ProposalPreview, Scene};
use super::verification::Verification;
use crate::catalog::document::{Edit, entry_after_edits};
use crate::catalog::proposal::{Proposal, ProposalError};
use crate::tools::verify;
use crate::upstream::eigent::{Entry, Mapping};
use crate::upstream::models::{ModelRow, Models};

impl Verification {
    /// The entries that match the answers, except those that the open file has already.
    pub fn proposed_entries(&self, scene: &Scene) -> Vec<Entry> {
        let mut proposed = Vec::new();
        // Several accounts may have a deployment of the same name, and one entry has to work in all of them.
        for same_name in verify::group_by_name(&self.reports(scene)) {
            // A clamp in an existing entry is *needless* if the deployment takes that effort after all.
            let Some(entry) = &same_name.common_entry(self.drops_needless_clamps) else { continue };

            // The reports are in the order in which the deployments were asked.
            let deployment = &self.run.asked[same_name.first_report_index].deployment;
            match self.entry_in_document(deployment, scene) {
                Some(existing) if **existing == *entry => {}
                // An existing entry may reject an effort on purpose, so it gains none.
                Some(_) => proposed.push(entry.clone()),
                None => {
                    if let Some(first_entry) = with_every_effort(entry) {
                        proposed.push(first_entry);
                    }
                }
            }
        }
        proposed
    }

    /// The edit that puts the proposed entries into the open document.
    pub fn proposal(&self, scene: &Scene) -> Proposal {
        let proposal = match &self.proposed_entries(scene)[..] {
            // A document that isn't a catalog is an override, which is a single entry.
            [only] if !scene.session.document.is_catalog() => Proposal::replace_override(only.clone()),
            all => Proposal::put(all.to_vec()),
        };
        proposal.labelled("Update entries to match")
    }

    /// What that edit would do, judged with all that the deployments answered. The result is cached.
    pub fn preview(&self, scene: &Scene) -> Rc<Result<ProposalPreview, ProposalError>> {
        let proposal = self.proposal(scene);
        self.preview.get((proposal.clone(), scene.stamps()), || {
            let mut models = self.models(scene).clone();
            for report in self.reports(scene) {
                models = report.add_observed_row_to(models);
            }
            scene.preview_with_models(&proposal, &models)
        })
    }

    /// Whether findings can go into `modelcap.toml`. That file goes beside a saved catalog.
    pub fn can_record(scene: &Scene) -> bool {
        scene.session.path.is_some() && scene.session.document.is_catalog()
    }

    /// The `[[model]]` rows for what was found, except those that `modelcap.toml` has already.
    pub fn rows_to_record(&self, scene: &Scene) -> Vec<ModelRow> {
        if !Self::can_record(scene) {
            return Vec::new();
        }
        let project_models = &scene.session.deployed.setup.project().models;
        let mut rows = verify::model_rows(&self.reports(scene));
        rows.retain(|row| !is_recorded(row, project_models));
        rows
    }
}

/// Adds the efforts that `entry` lacks, each clamped to the nearest that it sends. A model without an entry
/// runs at every effort, so its first entry must not reject any. `None` if the result isn't a valid entry.
fn with_every_effort(entry: &Entry) -> Option<Entry> {
    let nearest = Mapping::clamping_to(&entry.mapping.sent_efforts());
    let missing = nearest.iter().filter(|(effort, _)| entry.mapping.get(*effort).is_none());
    entry_after_edits(entry, missing.flat_map(Edit::support_and_send_as))
}

/// Whether `modelcap.toml`, whose rows are `project_models`, already says all that `row` says.
fn is_recorded(row: &ModelRow, project_models: &Models) -> bool {
    let Some(scope) = row.deployment() else { return false };
    project_models
        .row_for(&scope)
        .is_some_and(|recorded| recorded.has_all_values_of(row))
}
