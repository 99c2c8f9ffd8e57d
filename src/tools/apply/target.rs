//! Works out which catalog a command such as `modelcap use team.json` would give this machine, if no
//! interrupted task held anything up.
//!
//! Eigent reads *the copy*, which Modelcap merges from three [`Layers`]: the team's file (the *source*),
//! Eigent's built-in entries, and the *personal* entries that only this machine has. An [`ApplyRequest`]
//! changes one of them. The layers to start from depend on what Eigent reads today:
//!
//! | Eigent reads         | The team's layer is                                               |
//! | -------------------- | ----------------------------------------------------------------- |
//! | The copy             | what the last run recorded, or the copy itself if that is lost    |
//! | Another file         | that file                                                         |
//! | Its built-in catalog | what the last run recorded, if there was one                      |
//!
//! A [`Scope`] is the platform and model that identify an entry.

use std::path::PathBuf;
use std::sync::Arc;

use super::approval::EntryApproval;
use super::built_in::BuiltIn;
use super::editing::{rewritten_as, with_entries_from};
use super::in_use::{CatalogSetting, InUse};
use super::personal::put_personal;
use super::request::ApplyRequest;
use super::source_change::{LeftBehind, make_personal, settle_left_behind};
use super::team_update::TeamUpdate;
use super::waiting::Waits;
use crate::base::error::ErrorMessage;
use crate::catalog::check::CheckedCatalog;
use crate::catalog::document::Document;
use crate::system::applied::{AppliedState, CatalogSource, Layers};
use crate::system::setup::Setup;
use crate::upstream::eigent::{Catalog, Entry, Scope};

const NO_SOURCE: &str = "this machine has no source yet. Name the team's catalog: modelcap use FILE";
const NEEDS_REPAIR: &str =
    "the catalog that this machine is set to is missing or broken. Repair it first: modelcap use FILE";

/// What the machine should have once no task holds anything up.
pub struct WantedState {
    /// The layers to record for the next request.
    pub layers: Layers,
    /// The team's file without the failing changes. Eigent's built-in catalog if there is no team.
    pub team: Document,
    /// The team's changes that are known to fail, and that nobody has approved. Those entries stay as they
    /// were.
    pub failing_changes: Waits,
    /// All layers merged.
    pub with_all_changes: Catalog,
    pub without_failing_changes: Catalog,
    /// The entries of the earlier catalog that have become personal.
    pub made_personal: Vec<Scope>,
    /// The entries that a file from another source would remove without approval.
    pub unapproved_removals: Vec<Scope>,
    /// The file that Eigent has read directly until now, if that file becomes the source.
    pub shared_file: Option<PathBuf>,
}

/// Finds the [`WantedState`] of a request on one machine.
pub struct WantedStateFinder<'a> {
    pub setup: &'a Setup,
    /// The copy and Modelcap's record of it, as they are before the request.
    pub applied: &'a AppliedState,
    /// The catalog that Eigent is set to read today: its built-in one, the copy or another file.
    pub in_use: &'a InUse,
    /// Which entries' changes the user has approved.
    pub approval: &'a EntryApproval<'a>,
}

impl WantedStateFinder<'_> {
    /// Applies `request` to the layers of the catalog in use, and merges them.
    pub fn find(&self, request: &ApplyRequest) -> Result<WantedState, ErrorMessage> {
        let mut layers = self.in_use.layers(self.applied);
        let built_in = BuiltIn::find(self.setup, &layers);
        // The installed built-in catalog is recorded for a later request that can't find Eigent's files.
        layers.built_in.clone_from(&built_in.installed_text);

        let mut made_personal = Vec::new();
        match request {
            // The copy can't be its own source, so what somebody changed in it becomes personal.
            ApplyRequest::Catalog { source, text } if self.is_copy_or_backup(source) => {
                made_personal = make_personal(&mut layers, &self.hand_edits(text, &built_in));
            }
            ApplyRequest::Catalog { source, text } => {
                return Ok(self.with_new_team_file(source, text, layers, &built_in));
            }
            ApplyRequest::AddPersonal(entries) => {
                for entry in entries {
                    put_personal(&mut layers, entry);
                }
            }
            ApplyRequest::DropPersonal(scope) => remove_personal(&mut layers, scope)?,
            ApplyRequest::Refresh if !self.has_copy_to_refresh() => return Err(NO_SOURCE.into()),
            // A refresh only merges the layers again. An undo is worked out elsewhere, and never gets here.
            ApplyRequest::Refresh | ApplyRequest::Undo => {}
        }

        let wanted = self.with_same_team_file(layers, &built_in)?;
        Ok(WantedState { made_personal, ..wanted })
    }

    fn is_copy_or_backup(&self, source: &CatalogSource) -> bool {
        let home = &self.setup.local().home;
        source.path().is_some_and(|path| home.is_copy_or_backup(path))
    }

    fn has_copy_to_refresh(&self) -> bool {
        self.applied.layers().is_some() || self.in_use.setting == CatalogSetting::Copy
    }

    /// The wanted state for a request that leaves the team's layer as it is.
    fn with_same_team_file(&self, layers: Layers, built_in: &BuiltIn) -> Result<WantedState, ErrorMessage> {
        let team = Document::new(layers.team.as_ref().unwrap_or(&built_in.text));

        // A broken copy can be merged again from the recorded team's file. But in the table's other cases,
        // the team's layer is the broken catalog itself.
        let reads_file_directly = matches!(self.in_use.setting, CatalogSetting::File(_));
        let has_recorded_team_file = self.applied.layers().is_some() && !reads_file_directly;
        let is_team_file_lost = self.in_use.is_broken && !has_recorded_team_file;
        if is_team_file_lost || CheckedCatalog::on_any_release(&team).report.is_rejected() {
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

    /// The wanted state for a request that makes `text` the team's layer.
    fn with_new_team_file(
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
        let LeftBehind { made_personal, unapproved_removals } =
            settle_left_behind(self.in_use, source, &update, &mut layers);

        // An entry whose change is known to fail stays as the old file had it.
        let failing_changes = update.failing_changes();
        let working_team = with_entries_from(&new_team, &old_team, failing_changes.entries.keys());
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

    /// The file that Eigent reads directly today, if `layers` has it as the source.
    fn shared_file(&self, layers: &Layers) -> Option<PathBuf> {
        match (&self.in_use.setting, &layers.source) {
            (CatalogSetting::File(Some(file)), Some(source)) if source.is_same_file(file) => {
                Some(file.clone())
            }
            _ => None,
        }
    }

    /// The entries in `copy_text` that came from none of the copy's layers, so somebody must have edited
    /// them.
    fn hand_edits(&self, copy_text: &str, built_in: &BuiltIn) -> Vec<Arc<Entry>> {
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

fn remove_personal(layers: &mut Layers, scope: &Scope) -> Result<(), ErrorMessage> {
    let Some(index) = layers.personal.iter().position(|entry| entry.scope == *scope) else {
        let message =
            format!("{scope} isn't one of this machine's personal entries. `modelcap doctor` lists them");
        return Err(message.into());
    };
    layers.personal.remove(index);
    Ok(())
}
