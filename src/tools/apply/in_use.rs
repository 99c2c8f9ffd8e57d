//! Finds the catalog that Eigent uses on this machine today, which its interrupted tasks depend on.
//!
//! A line in Eigent's `.env` decides that. Without the line, Eigent reads its built-in catalog. After
//! `modelcap use`, the line names *the copy*, a catalog file that Modelcap writes and keeps a record of in
//! [`AppliedState`]. The user may also have made it name any other file.
//!
//! For example, if the line names the copy but somebody has deleted that file, the setting is `Copy`, the
//! catalog is *broken*, and its entries are taken from the record.

use std::sync::Arc;

use super::catalog_setting::CatalogSetting;
use crate::catalog::document::Document;
use crate::catalog::plan::{Baseline, BaselineVersion};
use crate::system::applied::{AppliedState, CatalogSource, Layers};
use crate::system::deployed;
use crate::system::setup::Setup;
use crate::upstream::eigent::Catalog;

/// The catalog that Eigent is set to read.
pub struct InUse {
    pub setting: CatalogSetting,
    /// Whether Eigent can't load it, so that every model fails.
    pub is_broken: bool,
    /// Its content. For a broken catalog this is whatever is still known of it, because its tasks resume
    /// again once those entries are back.
    version: Arc<BaselineVersion>,
}

impl InUse {
    /// Reads Eigent's settings, and the catalog that they name.
    pub fn find(setup: &Setup, applied: &AppliedState) -> Self {
        let local = setup.local();
        let rules = setup.rules();
        let configuration = local.home.configuration(&local.installation);
        let setting = CatalogSetting::find(local, &configuration);

        // If the catalog depends on who is signed in, there are several versions, and the first is taken.
        // There is always at least one.
        let (mut versions, read_failures) = deployed::catalogs_in_use(&configuration, rules);
        let mut version = versions.swap_remove(0);
        let is_broken = !read_failures.is_empty() || version.checked.report.is_rejected();

        // The record still has the text of a copy that was damaged or deleted.
        if is_broken
            && setting == CatalogSetting::Copy
            && let Some(recorded_text) = applied.last_written_text()
        {
            version =
                BaselineVersion::new("this machine's catalog", Document::new(recorded_text), rules).into();
        }
        Self { setting, is_broken, version }
    }

    /// The catalog's valid entries.
    pub fn catalog(&self) -> &Catalog {
        &self.version.checked.valid_entries
    }

    /// This catalog as the "before" of a plan, which judges the change to a new catalog.
    pub fn baseline(&self) -> Baseline {
        if self.is_broken {
            Baseline::of_broken_catalog(self.catalog())
        } else {
            Baseline::of_machine(self.version.clone())
        }
    }

    /// The parts that the catalog is merged from: the team's file, Eigent's built-in entries and the user's
    /// personal entries.
    pub fn layers(&self, applied: &AppliedState) -> Layers {
        let text = self.version.document.text();
        let recorded = applied.layers().cloned();
        match &self.setting {
            // The built-in catalog is no team's file, so only an earlier `modelcap use` can have left parts.
            CatalogSetting::BuiltIn { .. } => recorded.unwrap_or_default(),
            // Without a record of its parts, the copy's whole text counts as the team's file.
            CatalogSetting::Copy => {
                recorded.unwrap_or_else(|| Layers { team: Some(text.to_owned()), ..Layers::default() })
            }
            // Modelcap didn't put this file together, so it counts as the team's. Other recorded parts stay.
            CatalogSetting::File(file) => Layers {
                source: file.as_deref().map(CatalogSource::from_path),
                team: Some(text.to_owned()),
                ..recorded.unwrap_or_default()
            },
        }
    }
}
