//! Reads the versions that a catalog can be compared with: the same file at a git revision, another file, the
//! built-in catalog, or whichever catalogs this machine's Eigent is using.
//!
//! An [`OtherVersion`] says where a version is, such as at git's `HEAD`. Reading it gives a
//! [`BaselineVersion`], which is its parsed and checked content.

use std::path::Path;
use std::sync::Arc;

use super::git::{self, CommittedFile};
use super::installation::{CatalogSetting, Configuration};
use super::project::OtherVersion;
use super::{files, paths};
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::catalog::document::Document;
use crate::catalog::plan::BaselineVersion;
use crate::upstream::eigent::{Catalog, FileKind, Rules};

/// Lets a file's content decide whether it is read as a catalog or as an override (a single entry).
const KIND_FROM_CONTENT: Option<FileKind> = None;

impl OtherVersion {
    /// What messages call this version, such as "git HEAD".
    pub fn label(&self) -> Shown {
        match self {
            Self::Opened => "the file as opened".into(),
            Self::BuiltIn => "the built-in catalog".into(),
            Self::File(path) => match path.file_name() {
                Some(name) => Shown::path(Path::new(name)),
                None => Shown::path(path),
            },
            Self::Git(revision) => Shown::from("git ") + &Shown::id(revision),
        }
    }

    /// Reads this version of the file at `catalog`.
    ///
    /// Returns `None` if there is nothing to read: for [`Self::Opened`], which only the caller has, and for a
    /// git revision if the catalog has no path or didn't exist then.
    pub fn read(
        &self,
        catalog: Option<&Path>,
        rules: &Rules,
    ) -> Result<Option<BaselineVersion>, ErrorMessage> {
        match self {
            Self::Opened => Ok(None),
            Self::BuiltIn => Ok(Some(BaselineVersion::built_in(rules))),
            Self::File(path) => {
                let document = files::open(path, KIND_FROM_CONTENT).map_err(ErrorMessage::new)?;
                comparable_version(self.label(), document, rules).map(Some)
            }
            Self::Git(revision) => match catalog {
                Some(catalog) => read_from_git(catalog, revision, self.label(), rules),
                None => Ok(None),
            },
        }
    }

    /// When this version of the file at `catalog` was written or committed, in Unix seconds.
    pub fn changed_at(&self, catalog: Option<&Path>) -> Option<f64> {
        match self {
            Self::File(path) => paths::changed_at(path),
            Self::Git(revision) => git::committed_at(catalog?, revision),
            Self::Opened | Self::BuiltIn => None,
        }
    }
}

fn read_from_git(
    catalog: &Path,
    revision: &str,
    mut label: Shown,
    rules: &Rules,
) -> Result<Option<BaselineVersion>, ErrorMessage> {
    let committed = git::baseline(catalog, revision).map_err(ErrorMessage::new)?;
    let CommittedFile::File { text, renamed_from } = committed else {
        return Ok(None);
    };

    if let Some(old_name) = renamed_from {
        label += ", renamed from ";
        label += &Shown::id(old_name);
    }
    let document = text.into_document(KIND_FROM_CONTENT).map_err(ErrorMessage::new)?;
    comparable_version(label, document, rules).map(Some)
}

/// Fails if the document is neither a catalog nor an override.
fn comparable_version(
    label: Shown,
    document: Document,
    rules: &Rules,
) -> Result<BaselineVersion, ErrorMessage> {
    BaselineVersion::new(label, document, rules)
        .require_readable()
        .map_err(ErrorMessage::from)
}

/// Reads every catalog that Eigent may be using on this machine. There are several if the choice depends on
/// who is signed in.
///
/// Returns at least one version, and a *gap* for each catalog that can't be read, which is a sentence that
/// says why. Such a catalog is still among the versions, with no entries.
pub fn catalogs_in_use(
    configuration: &Configuration,
    rules: &Rules,
) -> (Vec<Arc<BaselineVersion>>, Vec<Shown>) {
    let candidates = configuration.candidates();
    if candidates.is_empty() {
        let gap = Shown::new("Which catalog this machine uses isn't known, since a .env can't be read.");
        return (vec![Arc::new(version_without_entries())], vec![gap]);
    }

    let mut versions = Vec::new();
    let mut gaps = Vec::new();
    for candidate in candidates {
        let version = match candidate {
            Some(setting) => read_configured_catalog(setting, rules),
            None => Ok(BaselineVersion::built_in(rules)),
        };
        match version {
            Ok(version) => versions.push(Arc::new(version)),
            Err(reason) => {
                let gap = format!("The catalog that this machine is set to can't be read: {reason}.");
                gaps.push(Shown::new(gap));
                versions.push(Arc::new(version_without_entries()));
            }
        }
    }
    (versions, gaps)
}

/// Reads the file that Eigent's catalog variable names. The error is a reason that fits after a colon.
fn read_configured_catalog(setting: &CatalogSetting, rules: &Rules) -> Result<BaselineVersion, String> {
    let Some(file) = &setting.file else {
        return Err("it names no file".to_owned());
    };
    let document = files::open(file, Some(FileKind::Catalog)).map_err(|error| error.to_string())?;
    let Ok(version) = BaselineVersion::new("this machine's catalog", document, rules).require_readable()
    else {
        return Err("its JSON is broken, or is no catalog".to_owned());
    };
    Ok(BaselineVersion { changed_at: paths::changed_at(file), ..version })
}

/// What takes the place of a catalog that can't be read.
fn version_without_entries() -> BaselineVersion {
    BaselineVersion { label: "no catalog".into(), ..BaselineVersion::of_catalog(&Catalog::default()) }
}
