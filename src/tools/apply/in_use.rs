//! Finds the catalog that Eigent uses on this machine today, which its interrupted tasks depend on.
//!
//! A line in Eigent's `.env` decides that. Without the line, Eigent reads its built-in catalog. After
//! `modelcap use`, the line names *the copy*, a catalog file that Modelcap writes and keeps a record of in
//! [`AppliedState`]. The user may also have made it name any other file.
//!
//! For example, if the line names the copy but somebody has deleted that file, the setting is `Copy`, the
//! catalog is *broken*, and its entries are taken from the record.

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

    /// The catalog that `tasks` need in order to resume, and whose entries `modelcap use` therefore keeps
    /// until they have finished. That is normally the one in use.
    ///
    /// But somebody may have deleted the line of `.env` that names the copy. The tasks that started on the
    /// copy can then be rescued by taking their entries from it, unless that would block another task.
    pub fn catalog_needed_by(&self, tasks: &[Arc<Task>], applied: &AppliedState, rules: &Rules) -> Catalog {
        self.copy_out_of_use(applied)
            .and_then(|copy| catalog_that_rescues(tasks, self.catalog(), &copy, rules))
            .unwrap_or_else(|| self.catalog().clone())
    }

    /// The valid entries of the copy, if Modelcap has made one here but Eigent isn't set to read it.
    fn copy_out_of_use(&self, applied: &AppliedState) -> Option<Catalog> {
        let was_copy_made = applied.layers().is_some();
        if self.setting == CatalogSetting::Copy || !was_copy_made {
            return None;
        }
        Some(Document::new(applied.last_written_text()?).valid_catalog())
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
        // Each user who may be signed in can have another candidate, and the first is taken. A candidate of
        // `None` is the built-in catalog.
        if let Some(Some(setting)) = configuration.candidates().first() {
            return Self::File(setting.file.clone());
        }
        let is_seen = matches!(local.installation.built_in, Some(InstalledCatalog::Valid { .. }));
        Self::BuiltIn { is_seen }
    }
}

/// `current` with the top-level revision of `copy`, and with the entries of `copy` that let blocked tasks
/// resume. `None` if that rescues no task, or blocks one that resumes today.
fn catalog_that_rescues(
    tasks: &[Arc<Task>],
    current: &Catalog,
    copy: &Catalog,
    rules: &Rules,
) -> Option<Catalog> {
    let (resumable, blocked): (Vec<_>, Vec<_>) =
        tasks.iter().partition(|task| task.may_resume(current, rules));

    // A scope is the platform and model that identify an entry.
    let is_needed_as_it_is =
        |scope: &Scope| resumable.iter().any(|task| task.scope().as_ref() == Some(scope));
    let restored_scopes: Vec<Scope> = blocked
        .iter()
        .filter(|task| task.may_resume(copy, rules))
        .filter_map(|task| task.scope())
        .filter(|scope| !is_needed_as_it_is(scope))
        .collect();
    if restored_scopes.is_empty() {
        return None;
    }

    let restored = with_entries_from(current, copy, &restored_scopes);
    let catalog = Catalog::new(copy.revision.clone(), restored.entries().iter().cloned());
    let blocks_no_task = resumable.iter().all(|task| task.may_resume(&catalog, rules));
    if blocks_no_task { Some(catalog) } else { None }
}
