//! Finds the catalog that Eigent uses on this machine today, which its interrupted tasks depend on.
//!
//! A line in Eigent's `.env` decides that. Without the line, Eigent reads its built-in catalog. After
//! `modelcap use`, the line names *the copy*, a catalog file that Modelcap writes and keeps a record of in
//! [`AppliedState`]. The user may also have made it name any other file.

use std::path::PathBuf;
use std::sync::Arc;

use super::editing::with_entries_from;
use crate::catalog::document::Document;
use crate::catalog::plan::{Baseline, BaselineVersion};
use crate::system::applied::{AppliedState, CatalogSource, Layers};
use crate::system::deployed;
use crate::system::installation::{Configuration, InstalledCatalog};
use crate::system::setup::{LocalEigent, Setup};
use crate::upstream::eigent::resume::Task;
use crate::upstream::eigent::{Catalog, Rules, Scope};

/// Which catalog Eigent is set to read.
#[derive(PartialEq)]
pub enum CatalogSetting {
    /// Its built-in catalog. `is_seen` says whether Modelcap found that file, and found it valid.
    BuiltIn { is_seen: bool },
    /// Modelcap's copy.
    Copy,
    /// Some other file. The path is `None` if the variable is set but names no file.
    File(Option<PathBuf>),
}

impl CatalogSetting {
    fn find(local: &LocalEigent, configuration: &Configuration) -> Self {
        if configuration.uses(&local.home.copy_path()) {
            return Self::Copy;
        }
        // The candidates are the catalogs that may be in use. An inner `None` is the built-in catalog.
        if let Some(Some(setting)) = configuration.candidates().first() {
            return Self::File(setting.file.clone());
        }
        let is_seen = matches!(local.installation.built_in, Some(InstalledCatalog::Valid { .. }));
        Self::BuiltIn { is_seen }
    }
}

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
    pub fn find(setup: &Setup, applied: &AppliedState) -> Self {
        let local = setup.local();
        let rules = setup.rules();
        let configuration = local.home.configuration(&local.installation);
        let setting = CatalogSetting::find(local, &configuration);

        // There is one version for each catalog that may be in use, and always at least one. As in
        // `CatalogSetting::find`, the first is taken.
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

    /// The catalog that `tasks` need in order to resume. That is normally the one in use.
    ///
    /// If the line of `.env` that names the copy was lost, the tasks that started on the copy can still be
    /// saved. Their entries are then taken from the copy, unless that would block another task.
    pub fn catalog_needed_by(&self, tasks: &[Arc<Task>], applied: &AppliedState, rules: &Rules) -> Catalog {
        // Recorded layers show that Modelcap has made a copy here.
        let is_copy_out_of_use = self.setting != CatalogSetting::Copy && applied.layers().is_some();
        if is_copy_out_of_use && let Some(copy_text) = applied.last_written_text() {
            let copy = Document::new(copy_text).preview();
            if let Some(catalog) = catalog_saving_tasks(tasks, self.catalog(), &copy, rules) {
                return catalog;
            }
        }
        self.catalog().clone()
    }

    /// What a plan compares the new catalog with.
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

/// `current` with the top-level revision of `copy`, and with the entries of `copy` that let blocked tasks
/// resume. `None` if that saves no task, or blocks one that resumes today.
fn catalog_saving_tasks(
    tasks: &[Arc<Task>],
    current: &Catalog,
    copy: &Catalog,
    rules: &Rules,
) -> Option<Catalog> {
    let (resumable, blocked): (Vec<_>, Vec<_>) =
        tasks.iter().partition(|task| task.may_resume(current, rules));

    let mut restored_scopes: Vec<Scope> = blocked
        .iter()
        .filter(|task| task.may_resume(copy, rules))
        .filter_map(|task| task.scope())
        .collect();
    // An entry stays as it is if a task resumes on it today.
    restored_scopes.retain(|scope| resumable.iter().all(|task| task.scope().as_ref() != Some(scope)));
    if restored_scopes.is_empty() {
        return None;
    }

    let restored = with_entries_from(current, copy, &restored_scopes);
    let catalog = Catalog::new(copy.revision.clone(), restored.entries().iter().cloned());
    let blocks_no_task = resumable.iter().all(|task| task.may_resume(&catalog, rules));
    if blocks_no_task { Some(catalog) } else { None }
}
