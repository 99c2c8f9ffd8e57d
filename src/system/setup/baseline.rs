//! Finding the version that an open file is compared with.

use std::sync::Arc;

use super::Setup;
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::catalog::plan::Version;
use crate::system::project::OtherVersion;
use crate::system::{git, paths};

#[derive(Clone)]
pub struct FoundBaseline {
    pub source: OtherVersion,
    /// `None` where that is the file as opened, or can't be read.
    pub version: Option<Arc<Version>>,
    /// The file has no past, and is compared with what Eigent would use without it.
    pub is_first: bool,
    /// The revision or file that was asked for, even if the catalog isn't there yet.
    pub past: Option<OtherVersion>,
    /// Why it can't be read, as a sentence.
    pub gap: Option<Shown>,
}

impl Default for FoundBaseline {
    fn default() -> Self {
        Self { source: OtherVersion::Opened, version: None, is_first: false, past: None, gap: None }
    }
}

impl Setup {
    /// The `chosen` version, or else the project's, or else the file at git's `HEAD`, or else the file as opened.
    pub fn find_baseline(&self, chosen: Option<&OtherVersion>, is_catalog: bool) -> FoundBaseline {
        let mut found = FoundBaseline::default();
        found.gap = self
            .fill_baseline(&mut found, chosen, is_catalog)
            .err()
            .map(|why| why.to_sentence());
        found
    }

    fn fill_baseline(
        &self,
        found: &mut FoundBaseline,
        chosen: Option<&OtherVersion>,
        is_catalog: bool,
    ) -> Result<(), ErrorMessage> {
        let path = self.catalog.as_deref();
        let deployed = path.and_then(|path| self.project.deployed_for(path));
        found.past = match (chosen.cloned().or(deployed.clone()), path) {
            (Some(source), _) => Some(source),
            (None, None) => None,
            (None, Some(path)) => {
                match git::has_commit(path).map_err(|why| format!("can't read git HEAD: {why}"))? {
                    None => Some(OtherVersion::Opened),
                    Some(has_commit) => has_commit.then(|| OtherVersion::Git("HEAD".to_owned())),
                }
            }
        };
        if let Some(source) = found.past.clone() {
            self.read_baseline(found, source, is_catalog)?;
            if found.version.is_some() || found.source == OtherVersion::Opened {
                return Ok(());
            }
        }
        found.is_first = true;
        let eigent = self.local.home.configuration(&self.local.installation);
        let source = match eigent.catalog_files().next() {
            _ if !is_catalog => OtherVersion::Opened,
            // CI compares it with this, so the window must too.
            _ if deployed.is_some() => OtherVersion::BuiltIn,
            Some(file) if path.is_some_and(|path| paths::real(path) == paths::real(&file)) => {
                OtherVersion::Opened
            }
            Some(file) => OtherVersion::File(file),
            None => OtherVersion::BuiltIn,
        };
        self.read_baseline(found, source, is_catalog)
    }

    fn read_baseline(
        &self,
        found: &mut FoundBaseline,
        source: OtherVersion,
        is_catalog: bool,
    ) -> Result<(), ErrorMessage> {
        found.source = source;
        let (source, path) = (&found.source, self.catalog.as_deref());
        let cannot = |why: ErrorMessage| why.context(format!("can't compare with {}", source.label()));
        let Some(version) = source.read(path, &self.rules).map_err(cannot)? else {
            return Ok(());
        };
        if version.document.is_catalog() != is_catalog {
            return Err(cannot("one is a catalog and the other an override".into()));
        }
        found.version = Some(Arc::new(Version { changed_at: source.changed_at(path), ..version }));
        Ok(())
    }
}
