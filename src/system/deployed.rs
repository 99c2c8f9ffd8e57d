//! Reading a catalog's other versions: in git, in another file, and in use on this machine.

use std::path::Path;
use std::sync::Arc;

use super::git::{self, CommittedFile};
use super::installation::{CatalogSetting, Configuration};
use super::project::OtherVersion;
use super::{files, paths};
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::catalog::plan::Version;
use crate::upstream::eigent::{Catalog, FileKind, Rules};

impl OtherVersion {
    pub fn label(&self) -> Shown {
        match self {
            Self::Opened => "the file as opened".into(),
            Self::BuiltIn => "the built-in catalog".into(),
            Self::File(path) => Shown::path(path.file_name().map_or(path, Path::new)),
            Self::Git(revision) => Shown::from("git ") + &Shown::id(revision),
        }
    }

    /// `of` is the catalog that it is a version of. `None` if that has no such past.
    pub fn read(&self, of: Option<&Path>, rules: &Rules) -> Result<Option<Version>, ErrorMessage> {
        let mut label = self.label();
        let document = match (self, of) {
            (Self::BuiltIn, _) => return Ok(Some(Version::built_in(rules))),
            (Self::File(path), _) => files::open(path, None),
            (Self::Git(revision), Some(path)) => match git::baseline(path, revision)
                .map_err(ErrorMessage::new)?
            {
                CommittedFile::File { text, renamed_from } => {
                    label += &renamed_from
                        .map_or_else(Shown::default, |old| Shown::from(", renamed from ") + &Shown::id(old));
                    text.into_document(None)
                }
                CommittedFile::Absent => return Ok(None),
            },
            _ => return Ok(None),
        };
        Ok(Some(Version::new(label, document.map_err(ErrorMessage::new)?, rules).readable()?))
    }

    /// In Unix seconds.
    pub fn changed_at(&self, of: Option<&Path>) -> Option<f64> {
        match self {
            Self::File(path) => paths::changed_at(path),
            Self::Git(revision) => git::committed_at(of?, revision),
            _ => None,
        }
    }
}

/// Every catalog that Eigent may be reading here. One that cannot be read has no entries, and is a gap.
pub fn in_use(eigent: &Configuration, rules: &Rules) -> (Vec<Arc<Version>>, Vec<Shown>) {
    let mut gaps = Vec::new();
    let mut lacking = |why: String| {
        gaps.push(Shown::new(why));
        Version { label: "no catalog".into(), ..Version::of_catalog(&Catalog::default()) }
    };
    let mut versions = Vec::new();
    for setting in eigent.candidates() {
        let read = |setting: &CatalogSetting| {
            let file = setting.file.as_ref().ok_or("it names no file".to_owned())?;
            let document = files::open(file, Some(FileKind::Catalog)).map_err(|error| error.to_string())?;
            let version = Version::new("this machine's catalog", document, rules)
                .readable()
                .map_err(|_| "its JSON is broken, or is no catalog")?;
            Ok(Version { changed_at: paths::changed_at(file), ..version })
        };
        let version = setting.as_ref().map_or(Ok(Version::built_in(rules)), read);
        versions.push(version.unwrap_or_else(|why: String| {
            lacking(format!("The catalog that this machine is set to can't be read: {why}."))
        }));
    }
    if versions.is_empty() {
        versions.push(lacking(
            "Which catalog this machine uses isn't known, since a .env can't be read.".to_owned(),
        ));
    }
    (versions.into_iter().map(Arc::new).collect(), gaps)
}
