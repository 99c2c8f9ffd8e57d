//! Finds the baseline of an open file, which is the version that the file's changes are compared with.
//!
//! For example, for a `catalog.json` in git the baseline is the same file at `HEAD`, unless the user chooses
//! another or the team's `modelcap.toml` (the *project*) names the deployed one. If `HEAD` doesn't have the
//! file, it is a *first version*, and is compared with what Eigent would use without it.
//!
//! A *source* ([`OtherVersion`]) says where a version is, and a [`BaselineVersion`] is what was read there.

use std::sync::Arc;

use super::Setup;
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::catalog::plan::BaselineVersion;
use crate::system::git::{self, RepositoryState};
use crate::system::paths;
use crate::system::project::OtherVersion;

/// The result of looking for a baseline.
#[derive(Clone, Default)]
pub struct FoundBaseline {
    /// The baseline's content. `None` if the baseline is the file as it was opened, or can't be read.
    pub version: Option<Arc<BaselineVersion>>,
    /// Whether the file has no earlier version, and so is compared with what Eigent would use without it.
    pub is_first_version: bool,
    /// The revision or file that was asked for. It is set even if the catalog isn't there yet.
    pub requested_version: Option<OtherVersion>,
    /// A sentence that says why the baseline can't be read.
    pub read_failure: Option<Shown>,
}

impl FoundBaseline {
    fn unreadable(error: &ErrorMessage) -> Self {
        Self { read_failure: Some(error.to_sentence()), ..Self::default() }
    }
}

impl Setup {
    /// Finds and reads the baseline. `chosen` is the user's choice, if any. `is_catalog` is false if the open
    /// file is an override, which is a single entry.
    pub fn find_baseline(&self, chosen: Option<&OtherVersion>, is_catalog: bool) -> FoundBaseline {
        let source = match self.source_to_request(chosen) {
            Ok(Some(source)) => source,
            Ok(None) => return self.baseline_of_first_version(is_catalog),
            Err(error) => return FoundBaseline::unreadable(&error),
        };
        let baseline = self
            .read_baseline(&source, is_catalog)
            .unwrap_or_else(|| self.baseline_of_first_version(is_catalog));
        FoundBaseline { requested_version: Some(source), ..baseline }
    }

    /// Picks the user's choice, or else the project's deployed version, or else git's `HEAD`, or else the
    /// file as opened.
    ///
    /// Returns `None` if the file can't have an earlier version: it has no path, or its
    /// repository has no commit.
    fn source_to_request(&self, chosen: Option<&OtherVersion>) -> Result<Option<OtherVersion>, ErrorMessage> {
        if let Some(chosen) = chosen {
            return Ok(Some(chosen.clone()));
        }
        let Some(catalog) = &self.catalog else {
            return Ok(None);
        };
        if let Some(deployed) = self.project.deployed_for(catalog) {
            return Ok(Some(deployed));
        }

        let state =
            git::repository_state(catalog).map_err(|error| format!("can't read git HEAD: {error}"))?;
        match state {
            RepositoryState::HasCommits => Ok(Some(OtherVersion::Git("HEAD".to_owned()))),
            RepositoryState::NoCommits => Ok(None),
            RepositoryState::NoRepository => Ok(Some(OtherVersion::Opened)),
        }
    }

    /// Reads the baseline at `source`. Returns `None` if that is a git revision that doesn't have the file.
    fn read_baseline(&self, source: &OtherVersion, is_catalog: bool) -> Option<FoundBaseline> {
        // The caller has the file as it was opened, so there is nothing to read.
        if *source == OtherVersion::Opened {
            return Some(FoundBaseline::default());
        }

        let catalog = self.catalog.as_deref();
        let error: ErrorMessage = match source.read(catalog, &self.rules) {
            Ok(None) => return None,
            Ok(Some(mut version)) if version.document.is_catalog() == is_catalog => {
                version.changed_at = source.changed_at(catalog);
                return Some(FoundBaseline { version: Some(Arc::new(version)), ..FoundBaseline::default() });
            }
            Ok(Some(_)) => "one is a catalog and the other an override".into(),
            Err(error) => error,
        };
        Some(FoundBaseline::unreadable(&error.context(format!("can't compare with {}", source.label()))))
    }

    /// The baseline of a file that has no earlier version. An override is compared with itself as opened.
    fn baseline_of_first_version(&self, is_catalog: bool) -> FoundBaseline {
        let source = if is_catalog { self.source_for_new_catalog() } else { OtherVersion::Opened };
        // That source is never a git revision, so the default isn't needed.
        let baseline = self.read_baseline(&source, is_catalog).unwrap_or_default();
        FoundBaseline { is_first_version: true, ..baseline }
    }

    /// What to compare a catalog with if it has no earlier version, which is what Eigent would
    /// use without it.
    fn source_for_new_catalog(&self) -> OtherVersion {
        // CI compares a project's new catalog with the built-in one, so the window must too.
        if let Some(catalog) = &self.catalog
            && self.project.deployed_for(catalog).is_some()
        {
            return OtherVersion::BuiltIn;
        }

        // Eigent's `.env` files may name a catalog to use in place of the built-in one.
        let configuration = self.local.home.configuration(&self.local.installation);
        let Some(file_in_use) = configuration.catalog_files().next() else {
            return OtherVersion::BuiltIn;
        };
        // If Eigent reads the open file itself, reading that file again would give nothing to compare with.
        if let Some(catalog) = &self.catalog
            && paths::real(catalog) == paths::real(&file_in_use)
        {
            return OtherVersion::Opened;
        }
        OtherVersion::File(file_in_use)
    }
}
