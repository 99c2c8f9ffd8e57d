//! Tells from Eigent's settings which catalog it reads: its built-in one, another file, or *the copy*, which
//! is the file that `modelcap use` writes.

use std::path::PathBuf;

use crate::system::installation::{Configuration, InstalledCatalog};
use crate::system::setup::LocalEigent;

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
    pub(super) fn find(local: &LocalEigent, configuration: &Configuration) -> Self {
        if configuration.uses(&local.home.copy_path()) {
            return Self::Copy;
        }
        // Each user who may be signed in can have another candidate, and the first is taken. A candidate of
        // `None` is the built-in catalog.
        let first_candidate = configuration.candidates().first().and_then(Option::as_ref);
        if let Some(setting) = first_candidate {
            return Self::File(setting.file.clone());
        }
        let is_seen = matches!(local.installation.built_in, Some(InstalledCatalog::Valid { .. }));
        Self::BuiltIn { is_seen }
    }
}
