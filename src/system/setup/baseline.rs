//! Finds the baseline of an open file, which is the version that the file's changes are compared with.
//!
//! For a catalog in git, that is usually the same file at `HEAD`. The user can choose another version, and
//! the team's `modelcap.toml` (the *project*) can name the one that is deployed.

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

impl Setup {
    /// Finds and reads the baseline. `chosen` is the user's choice, if any. `is_catalog` is false if the open
    /// file is an override, which is a single entry.
    pub fn find_baseline(&self, chosen: Option<&OtherVersion>, is_catalog: bool) -> FoundBaseline {
        let requested = match self.source_to_request(chosen) {
            Ok(requested) => requested,
            Err(error) => {
                return FoundBaseline { read_failure: Some(error.to_sentence()), ..FoundBaseline::default() };
            }
        };

        if let Some(source) = &requested {
            let baseline = self.read_baseline(source, is_catalog);
            // The search ends with a version, with an error, or with `Opened`, which needs nothing read. It
            // goes on only for a git revision that doesn't have the file.
            let ends_search = baseline.version.is_some()
                || baseline.read_failure.is_some()
                || *source == OtherVersion::Opened;
            if ends_search {
                return FoundBaseline { requested_version: requested, ..baseline };
            }
        }

        // The file has no earlier version. A catalog is then compared with what Eigent would use without it,
        // and an override with itself as it was opened.
        let source = if is_catalog { self.source_for_new_catalog() } else { OtherVersion::Opened };
        FoundBaseline {
            is_first_version: true,
            requested_version: requested,
            ..self.read_baseline(&source, is_catalog)
        }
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

    /// What to compare a catalog with if it has no earlier version, which is what Eigent would
    /// use without it.
    fn source_for_new_catalog(&self) -> OtherVersion {
        // CI compares a project's new catalog with the built-in one, so the window must too.
        if let Some(catalog) = &self.catalog
            && self.project.deployed_for(catalog).is_some()
        {
            return OtherVersion::BuiltIn;
        }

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

    /// Reads one version. A failure is returned as a sentence in the result.
    fn read_baseline(&self, source: &OtherVersion, is_catalog: bool) -> FoundBaseline {
        match self.read_version(source, is_catalog) {
            Ok(version) => FoundBaseline { version, ..FoundBaseline::default() },
            Err(error) => {
                let error = error.context(format!("can't compare with {}", source.label()));
                FoundBaseline { read_failure: Some(error.to_sentence()), ..FoundBaseline::default() }
            }
        }
    }

    /// Returns `None` for `Opened`, and for a git revision that doesn't have the file.
    fn read_version(
        &self,
        source: &OtherVersion,
        is_catalog: bool,
    ) -> Result<Option<Arc<BaselineVersion>>, ErrorMessage> {
        let catalog = self.catalog.as_deref();
        let Some(mut version) = source.read(catalog, &self.rules)? else {
            return Ok(None);
        };
        if version.document.is_catalog() != is_catalog {
            return Err("one is a catalog and the other an override".into());
        }
        version.changed_at = source.changed_at(catalog);
        Ok(Some(Arc::new(version)))
    }
}
