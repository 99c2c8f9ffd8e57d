//! Works out which catalog a command such as `modelcap use team.json` would give this machine, if no
//! interrupted task held anything up.
//!
//! Eigent reads *the copy*, which Modelcap merges from three [`Layers`]:
//!
//! 1. the team's file, which is called the *source*;
//! 2. Eigent's built-in entries;
//! 3. the *personal* entries that only this machine has.
//!
//! An [`ApplyRequest`] changes one of them. This file changes that layer. The two `with_…_team_file` methods,
//! in `merging.rs`, then merge the layers again.

use super::approval::EntryApproval;
use super::built_in::BuiltIn;
use super::catalog_setting::CatalogSetting;
use super::in_use::InUse;
use super::personal::put_personal;
use super::request::ApplyRequest;
use super::source_change::make_personal;
use super::wanted_state::WantedState;
use crate::base::error::ErrorMessage;
use crate::system::applied::{AppliedState, CatalogSource, Layers};
use crate::system::setup::Setup;
use crate::upstream::eigent::Scope;

const NO_SOURCE: &str = "this machine has no source yet. Name the team's catalog: modelcap use FILE";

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
