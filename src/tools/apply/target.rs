//! Works out which catalog a command such as `modelcap use team.json` would give this machine, if no
//! interrupted task held anything up.
//!
//! Eigent reads *the copy*, which Modelcap merges from three [`Layers`]: the team's file (the *source*),
//! Eigent's built-in entries, and the *personal* entries that only this machine has. An [`ApplyRequest`]
//! changes one of them. This file changes that layer, and `merging` merges them again. A [`Scope`] is an
//! entry's platform and model.

use std::path::PathBuf;

use super::approval::EntryApproval;
use super::built_in::BuiltIn;
use super::in_use::{CatalogSetting, InUse};
use super::personal::put_personal;
use super::request::ApplyRequest;
use super::source_change::make_personal;
use super::waiting::Waits;
use crate::base::error::ErrorMessage;
use crate::catalog::document::Document;
use crate::system::applied::{AppliedState, CatalogSource, Layers};
use crate::system::setup::Setup;
use crate::upstream::eigent::{Catalog, Scope};

const NO_SOURCE: &str = "this machine has no source yet. Name the team's catalog: modelcap use FILE";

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
