//! Merges the catalog that this machine should have from its three [`Layers`]: the team's file, Eigent's
//! built-in entries, and the *personal* entries that only this machine has. The result is a [`WantedState`].
//!
//! A new team's file may bring changes that are known to fail. Those entries stay as they were, so the result
//! comes in two forms: `with_all_changes`, which is shown to the user, and `without_failing_changes`, which
//! is the most that may be written.
//!
//! `self.in_use` is the catalog that Eigent reads today. `self.applied` is Modelcap's record of what it last
//! wrote.

use std::path::PathBuf;

use super::built_in::BuiltIn;
use super::catalog_setting::CatalogSetting;
use super::editing::{rewritten_as, with_entries_from};
use super::source_change::{LeftBehind, settle_left_behind};
use super::target::WantedStateFinder;
use super::team_update::TeamUpdate;
use super::waiting::Waits;
use super::wanted_state::WantedState;
use crate::base::error::ErrorMessage;
use crate::catalog::check::CheckedCatalog;
use crate::catalog::document::Document;
use crate::system::applied::{CatalogSource, Layers};

const NEEDS_REPAIR: &str =
    "the catalog that this machine is set to is missing or broken. Repair it first: modelcap use FILE";

impl WantedStateFinder<'_> {
    /// The wanted state for a request that leaves the team's layer as it is.
    pub(super) fn with_same_team_file(
        &self,
        layers: Layers,
        built_in: &BuiltIn,
    ) -> Result<WantedState, ErrorMessage> {
        let team = Document::new(layers.team.as_ref().unwrap_or(&built_in.text));

        if self.is_team_file_lost() || CheckedCatalog::on_any_release(&team).report.is_rejected() {
            return Err(NEEDS_REPAIR.into());
        }

        let merged = built_in.merged_with(&team.valid_catalog(), &layers.personal);
        Ok(WantedState {
            shared_file: self.shared_file(&layers),
            layers,
            team,
            with_all_changes: merged.clone(),
            without_failing_changes: merged,
            failing_changes: Waits::default(),
            made_personal: Vec::new(),
            unapproved_removals: Vec::new(),
        })
    }

    /// Whether Eigent's catalog is broken, and there is no good text of the team's file to make it again
    /// from.
    fn is_team_file_lost(&self) -> bool {
        // If the user has since pointed Eigent at another file, the record is about the wrong catalog.
        let reads_file_directly = matches!(self.in_use.setting, CatalogSetting::File(_));
        let has_recorded_team_file = self.applied.layers().is_some() && !reads_file_directly;
        self.in_use.is_broken && !has_recorded_team_file
    }

    /// The wanted state for a request that makes `text` the team's layer.
    pub(super) fn with_new_team_file(
        &self,
        source: &CatalogSource,
        text: &str,
        mut layers: Layers,
        built_in: &BuiltIn,
    ) -> WantedState {
        let document = Document::new(text);
        let new_team = document.valid_catalog();
        let old_team = Document::new(layers.team.as_deref().unwrap_or_default()).valid_catalog();
        let update = TeamUpdate::new(&old_team, &new_team, built_in, self.setup, self.approval);
        // The machine may have entries that the new file lacks. Each is added to `layers.personal`, or else
        // its removal needs approval.
        let LeftBehind { made_personal, unapproved_removals } =
            settle_left_behind(self.in_use, source, &update, &mut layers);

        // An entry whose change is known to fail stays as the old file had it.
        let failing_changes = update.failing_changes();
        let working_team = with_entries_from(&new_team, &old_team, failing_changes.entries.keys());
        // The file's text is kept as it is, unless some of its changes had to be taken out.
        let team_document = if failing_changes.is_empty() {
            document
        } else {
            Document::new(rewritten_as(&document, &working_team))
        };
        layers.source = Some(source.clone());
        layers.team = Some(team_document.text().to_owned());

        WantedState {
            with_all_changes: built_in.merged_with(&new_team, &layers.personal),
            without_failing_changes: built_in.merged_with(&working_team, &layers.personal),
            shared_file: self.shared_file(&layers),
            layers,
            team: team_document,
            failing_changes,
            made_personal,
            unapproved_removals,
        }
    }

    /// The team's file, if Eigent has been reading it directly. The user is told that edits to it won't
    /// arrive by themselves any more.
    fn shared_file(&self, layers: &Layers) -> Option<PathBuf> {
        match (&self.in_use.setting, &layers.source) {
            (CatalogSetting::File(Some(file)), Some(source)) if source.is_same_file(file) => {
                Some(file.clone())
            }
            _ => None,
        }
    }
}
